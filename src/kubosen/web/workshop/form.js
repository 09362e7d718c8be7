// A control for any key of the scenario or the rules, from the server's account of its type.

import { clamp } from "../chart/room.js";
import { notice } from "../common/dialog.js";
import { classes, h } from "../common/dom.js";
import { t } from "../common/words.js";
import { alike, begins, changed, fieldAt } from "./keys.js";
import { live, press } from "./patch.js";
import { followers, optionsFor, pattern } from "./references.js";

/** @typedef {import("./keys.js").Key} Key */
/** @typedef {import("../common/dom.js").Child} Child */

const LONGEST_LINE = 500;

export class Form {
  /** The findings that have a place in this drawing. @type {Set<PlacedFinding>} */
  #shown = new Set();
  /** What names the value that is being typed, as it was before the first letter. @type {Key[] | null} */
  #followers = null;

  /** @param {import("./draft.js").Draft} draft @param {Forms} forms @param {() => void} redraw */
  constructor(draft, forms, redraw) {
    this.draft = draft;
    this.forms = forms;
    this.redraw = redraw;
  }

  begin() {
    this.#shown.clear();
  }

  /** @param {Key} key */
  spec(key) {
    const [form, way] = key[0] === "rules" ? ["rules", key.slice(1)] : ["scenario", key];
    return /** @type {FormField} */ (fieldAt(this.forms[/** @type {"rules"} */ (form)], way));
  }

  /** @param {Key} key */
  value(key) {
    return this.draft.at(key) ?? this.spec(key).default;
  }

  /** The file says only what is not the usual. @param {Key} key @param {unknown} value @returns {Edit} */
  change(key, value) {
    const listed = key.findIndex((part) => typeof part === "number");
    if (key[0] === "rules" && listed > 0) {
      // A list of the rules is written whole.
      const [list, inner] = [key.slice(0, listed), key.slice(listed)];
      const edit = /** @type {Edit} */ ({
        do: value === undefined ? "remove" : "set",
        key: inner,
        value,
      });
      return this.change(list, changed(this.value(list), edit));
    }
    const spec = this.spec(key);
    const usual = this.draft.usual(key) ?? (spec.required ? undefined : spec.default);
    return value === undefined || alike(value, usual)
      ? { do: "remove", key }
      : { do: "set", key, value };
  }

  /** @param {Key} key @param {unknown} value @param {string} [run] */
  write(key, value, run) {
    this.draft.edit([this.change(key, value)], run);
  }

  /** @param {Key} list @param {unknown[]} items */
  add(list, items) {
    if (list[0] === "rules") this.write(list, [...this.value(list), ...items]);
    else this.draft.edit([{ do: "add", key: list, value: items }]);
  }

  /** The findings under a key, whether or not they are shown. @param {Key} key */
  faults(key) {
    return this.draft.findings.filter((finding) => begins(finding.key, key));
  }

  /** Those under a key that nothing drawn so far has shown. @param {Key} key */
  findings(key, exactly = false) {
    const own = this.faults(key).filter(
      (each) => !this.#shown.has(each) && (!exactly || each.key.length === key.length),
    );
    return own.map((finding) => {
      this.#shown.add(finding);
      const remove = () => this.draft.edit([{ do: "remove", key: finding.key }]);
      return h(
        "p",
        { class: classes("finding", finding.advice && "advice") },
        finding.stray && [h("code", {}, finding.key.at(-1)), " "],
        finding.text,
        finding.stray && press(t("workshop.remove"), remove, { class: "link" }),
      );
    });
  }

  /** Labelled fields of a table. @param {Key} key @param {string[]} names */
  fields(key, names) {
    const known = names.filter((name) => this.spec([...key, name]));
    return h(
      "div",
      { class: "fields" },
      known.map((name) => this.field([...key, name])),
    );
  }

  /** The names of all the other fields, so that a new key has a place. @param {Key} key @param {string[]} shown */
  others(key, shown) {
    return (this.spec(key).fields ?? [])
      .map((field) => field.key)
      .filter((n) => !shown.includes(n));
  }

  /** @param {Key} key @param {string[]} shown */
  rest(key, shown) {
    const names = this.others(key, shown).filter((name) => this.#applies([...key, name]));
    const wrong = names.some((name) => this.faults([...key, name]).length);
    return names.length > 0 && fold(key, t("workshop.more"), this.fields(key, names), wrong);
  }

  /** For values that count only with an optional rule, while it is off. @param {string} option */
  dormant(option) {
    const key = ["rules", "options", option];
    const wake = press(t("workshop.rules.switch_on"), () => this.write(key, true), {
      class: "link",
    });
    return (
      !this.value(key) && h("p", { class: "aside dormant" }, t("workshop.rules.off"), " ", wake)
    );
  }

  /** With no what-if, there is none to name. @param {Key} key */
  #applies(key) {
    return this.#options(key)?.length !== 0 || this.spec(key).required || Boolean(this.value(key));
  }

  /** @param {Key} key @returns {HTMLElement | false} */
  field(key, label = this.spec(key).label) {
    if (!this.#applies(key)) return false;
    const { kind, hint, most = 0 } = this.spec(key);
    const [control, grouped] = [
      this.control(key, label),
      ["table", "list", "entries"].includes(kind),
    ];
    const wide =
      grouped ||
      kind === "truth" ||
      hint.length > 40 ||
      (kind === "text" && most > LONGEST_LINE && isProse(key));
    const caption = h("span", { class: "caption" }, label);
    return h(
      "div",
      { class: classes("field", kind, wide && "wide"), "data-key": `field ${key}` },
      grouped
        ? h("div", { role: "group", "aria-label": label }, caption, control)
        : h("label", {}, kind === "truth" ? [control, caption] : [caption, control]),
      hint && h("small", {}, hint),
      this.findings(key),
    );
  }

  /** @param {Key} key @param {string} label @returns {HTMLElement} */
  control(key, label = this.spec(key).label) {
    const [spec, value, options] = [this.spec(key), this.value(key), this.#options(key)];
    const about = {
      "data-key": key.join("."),
      "aria-label": label,
      "aria-invalid": this.faults(key).length > 0 || null,
    };
    if (spec.kind === "table") return this.fields(key, this.others(key, []));
    if (spec.kind === "list") return this.#list(key, label);
    if (spec.kind === "entries") return this.#entries(key);
    if (spec.kind === "truth") {
      const onchange = (/** @type {any} */ { target }) => this.write(key, target.checked);
      return live("input", { type: "checkbox", checked: Boolean(value), onchange, ...about });
    }
    if (options) {
      const all = new Map(
        [...(spec.required ? [] : spec.default ? [] : [["", "–"]]), ...options].map(([a, b]) => [
          a,
          b,
        ]),
      );
      if (!all.has(value)) all.set(value, value);
      const onchange = (/** @type {any} */ { target }) => this.write(key, target.value);
      const listed = [...all].map(([each, text]) => h("option", { value: each }, text));
      return live("select", { value, onchange, ...about }, listed);
    }
    const typing = {
      value: value ?? "",
      oninput: (/** @type {any} */ { target }) => this.#typed(key, target),
      onblur: (/** @type {any} */ { target }) => this.#left(key, target),
      ...about,
    };
    if (spec.kind === "time")
      return live("input", {
        type: "datetime-local",
        ...typing,
        value: String(value).slice(0, 16),
      });
    if (spec.kind !== "text") {
      const step = spec.kind === "whole" ? 1 : "any";
      const placeholder = this.#typical(key);
      return live("input", {
        type: "number",
        min: spec.least,
        max: spec.most,
        step,
        placeholder,
        ...typing,
      });
    }
    const lang = String(key.at(-1)).endsWith("_ja") ? "ja" : null;
    const text = { maxlength: spec.most, lang, autocomplete: "off", ...typing };
    return isProse(key)
      ? live("textarea", { rows: String(key.at(-1)).startsWith("summary") ? 2 : 5, ...text })
      : live("input", { type: "text", ...text });
  }

  /** @param {Key} key */
  #options(key) {
    return this.spec(key).words ?? optionsFor(this.draft.battle, key, this.forms.roster);
  }

  /** The figure that holds while this one is blank, such as that of a ship's type. @param {Key} key */
  #typical(key) {
    if (begins(key, ["victory", "par_under"])) return this.draft.at(["victory", "par"]);
    if (pattern(key) === "*.submarines") return this.draft.at(["rules", "submarines", "patrols"]);
    if (!/^\*\.fleets\.\*\.ships\.\*\.\w+$/.test(pattern(key))) return null;
    const type = this.draft.at([...key.slice(0, -1), "type"]);
    const figure = this.draft.at(["rules", "ships", type, key[key.length - 1]]);
    return figure?.[key[0]] ?? figure;
  }

  /** @param {Key} key @param {HTMLInputElement} input */
  #typed(key, input) {
    const { kind } = this.spec(key);
    const required = this.spec(key).required && this.#typical(key) === null;
    const counted = kind === "whole" || kind === "number";
    if (!input.validity.valid || (!input.value && kind !== "text" && required)) return;
    const value = !counted ? input.value : input.value ? input.valueAsNumber : undefined;
    this.#followers ??= followers(this.draft.battle, key, this.value(key));
    const following = this.#followers.map(
      (there) => /** @type {Edit} */ ({ do: "set", key: there, value }),
    );
    this.draft.edit([this.change(key, value), ...following], key.join("."));
  }

  /** @param {Key} key @param {HTMLInputElement} input */
  #left(key, input) {
    if (input.type === "number" && input.value && !input.validity.valid) this.#mend(key, input);
    this.#followers = null;
    this.draft.endRun();
    setTimeout(this.redraw);
  }

  /** A number that is not allowed becomes the nearest that is, and he is told. @param {Key} key @param {HTMLInputElement} input */
  #mend(key, input) {
    const { kind, least = -Infinity, most = Infinity } = this.spec(key) ?? {};
    const typed = input.valueAsNumber;
    const value = clamp(kind === "whole" ? Math.round(typed) : typed, least, most);
    this.write(key, value, key.join("."));
    const why = typed < least || typed > most ? "range" : "whole";
    const name = input.getAttribute("aria-label") ?? "";
    notice(t(`workshop.nearest.${why}`, { name, least, most, typed, value }));
  }

  /** @param {Key} key @param {string} label */
  #list(key, label) {
    const { item, least = 0, most = 0 } = this.spec(key);
    /** @type {unknown[]} */
    const items = this.value(key) ?? [];
    const rows = items.map((_, n) =>
      h(
        "div",
        { class: classes("item", item?.kind) },
        this.control([...key, n], `${label} ${n + 1}`),
        items.length > least && this.remover([...key, n], `${label} ${n + 1}`),
      ),
    );
    const more = () => this.add(key, [items.at(-1) ?? this.blank([...key, 0])]);
    const name = t("workshop.add_to", { name: label });
    const adder = press("+", more, { class: "small", "aria-label": name, title: name });
    return h("div", { class: "items" }, rows, items.length < most && adder);
  }

  /** A table whose keys are the designer's own. @param {Key} key */
  #entries(key) {
    const entries = Object.keys(this.value(key) ?? {}).map((name) => {
      const inner = [...key, name];
      const own = this.draft.usual(inner) === undefined;
      const altered = !alike(this.value(inner), this.draft.usual(inner));
      const title = [
        name,
        altered &&
          key[0] === "rules" &&
          h("mark", {}, t(own ? "workshop.rules.new" : "workshop.rules.changed")),
      ];
      const undo = press(
        t(own ? "workshop.remove" : "workshop.rules.restore"),
        () => this.write(inner, undefined),
        { class: "small" },
      );
      return fold(
        inner,
        title,
        [this.control(inner, name), this.findings(inner), altered && undo],
        this.faults(inner).length > 0,
      );
    });
    const add = (/** @type {any} */ { target }) => {
      const input = target.previousSibling;
      const name = input.value.trim();
      if (!name || this.value([...key, name])) return input.focus();
      input.value = "";
      this.write([...key, name], this.blank([...key, name]));
    };
    const about = t("workshop.new_name");
    const adder = [
      h("input", { type: "text", maxlength: 40, placeholder: about, "aria-label": about }),
      live("button", { type: "button", onclick: add }, t("workshop.add")),
    ];
    return h("div", { class: "entries" }, entries, h("div", { class: "link-box" }, adder));
  }

  /** @param {Key} key @param {string} name */
  remover(key, name) {
    const about = t("workshop.remove_named", { name });
    return press("×", () => this.write(key, undefined), {
      class: "remove",
      "aria-label": about,
      title: about,
    });
  }

  /** The least that a new value must have. @param {Key} key @returns {unknown} */
  blank(key) {
    const { kind, fields = [], least = 0 } = this.spec(key);
    const required = fields.filter((field) => field.required);
    if (kind === "table")
      return Object.fromEntries(required.map((f) => [f.key, this.blank([...key, f.key])]));
    if (kind === "list") return Array.from({ length: least }, (_, n) => this.blank([...key, n]));
    if (kind === "whole" || kind === "number") return Math.max(0, least);
    return kind === "entries"
      ? {}
      : kind === "truth"
        ? false
        : (this.#options(key)?.[0]?.[0] ?? "");
  }
}

/** @param {Key} key */
function isProse(key) {
  return /^(summary|history|briefing)/.test(String(key.at(-1)));
}

/** @param {Key} key @param {Child} title @param {Child} body @param {boolean} open */
export function fold(key, title, body, open = false) {
  return h("details", { "data-key": `fold ${key}`, open }, h("summary", {}, title), body);
}
