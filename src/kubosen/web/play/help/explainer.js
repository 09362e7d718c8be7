// One slip of paper that explains whatever term is under the mouse, the finger or the focus.

import { button, fill, h } from "../../common/dom.js";
import { kept } from "../../common/shelf.js";
import { t } from "../../common/words.js";
import { meaning, ruleLink, shipFigures } from "./glossary.js";
import { markProse } from "./prose.js";
import { selectorOf, termAt, TERMS } from "./terms.js";

const HOVER_MS = 650;
const GAP = 8;
const CONTROLS = "button, a, label, summary, [role=button]";
const HARMLESS = ".bar, [role=tab]";

export class Explainer {
  #slip = h("div", {
    class: "explanation",
    id: "explanation",
    role: "note",
    "aria-live": "polite",
  });
  /** @type {Element | null} */
  #shown = null;
  /** @type {Element | undefined} */
  #hovered;
  /** It was asked for, so it stays when the mouse leaves. */
  #pinned = false;
  #timer = 0;
  /** A press on a control explains it and gives no order, and Tab stops at every term. */
  #asking = false;
  #tabbing = false;
  button = button("?", () => this.#ask(!this.#asking), {
    class: "menu-button ask-button",
    "aria-label": t("help.ask"),
    "aria-pressed": false,
    "aria-keyshortcuts": "?",
  });

  /** @param {import("./glossary.js").Game} game */
  constructor(game) {
    this.game = game;
    const options = { capture: true, signal: game.seat.signal };
    document.addEventListener("pointermove", (event) => this.#hover(event), options);
    document.addEventListener("click", (event) => this.#press(event), options);
    document.addEventListener("keydown", (event) => this.#key(event), options);
    document.addEventListener("focusin", (event) => this.#focus(event), options);
    document.addEventListener("wheel", () => this.#hide(), { ...options, passive: true });
    document.addEventListener("touchmove", () => this.#hide(), { ...options, passive: true });
    markProse(game.seat.signal);
    game.seat.signal.addEventListener("abort", () => this.#ask(false));
  }

  /** @param {PointerEvent} event */
  #hover({ target, pointerType, buttons, x, y }) {
    if (pointerType !== "mouse" || this.#pinned) return;
    // The mouse may cross the gap to reach the link.
    const box = this.#slip.getBoundingClientRect();
    if (
      this.#shown &&
      x > box.left - GAP &&
      x < box.right + GAP &&
      y > box.top - 2 * GAP &&
      y < box.bottom + 2 * GAP
    )
      return;
    const found = buttons ? null : termAt(target);
    if (found?.element === this.#hovered) return;
    this.#hide();
    this.#hovered = found?.element;
    if (found && (this.#asking || kept("explain") !== "off")) {
      this.#timer = setTimeout(() => this.#show(found, false), this.#asking ? 0 : HOVER_MS);
    }
  }

  /** @param {MouseEvent} event */
  #press(event) {
    const { target } = event;
    if (!(target instanceof Element) || target === this.button) return;
    if (this.#slip.contains(target)) return target.closest("button") ? undefined : this.#hide();
    const [found, was] = [termAt(target), this.#pinned && this.#shown];
    this.#hide();
    this.#tabbing = false;
    if (this.#asking) {
      if (found || !target.closest(HARMLESS)) swallow(event);
      if (found) this.#show(found, true);
      else this.#ask(false);
    } else if (found && found.element !== was && !target.closest(`${CONTROLS}, .plot`)) {
      // A click on the chart is an order, even if it falls on a wreck.
      this.#show(found, true);
    }
  }

  /** @param {FocusEvent} event */
  #focus({ target }) {
    if (!this.#tabbing) return;
    const found = termAt(target);
    this.#hide();
    if (found && (this.#asking || kept("explain") !== "off")) this.#show(found, false);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, target } = event;
    this.#tabbing = key === "Tab";
    if (event.ctrlKey || event.metaKey || key === "Shift" || key === "Tab") return;
    if (
      target instanceof Element &&
      target.closest("input[type=text], input[type=search], textarea")
    )
      return;
    if (key === "?") this.#ask(!this.#asking);
    else if (key.toLowerCase() === "r" && this.#shown) this.#slip.querySelector("button")?.click();
    else if (key === "Escape" && (this.#asking || (this.#pinned && this.#shown))) this.#ask(false);
    else if (!this.#asking) return this.#hide();
    else if (
      (target === this.button && (key === "Enter" || key === " ")) ||
      key.startsWith("Arrow") ||
      /^F\d/.test(key)
    )
      return;
    swallow(event);
  }

  /** @param {boolean} on */
  #ask(on) {
    this.#asking = on;
    this.#hide();
    this.button.setAttribute("aria-pressed", String(on));
    document.body.classList.toggle("asking", on);
    for (const element of document.querySelectorAll("[data-askable]")) {
      element.removeAttribute("data-askable");
      if (element.getAttribute("data-stop") !== null)
        for (const name of ["tabindex", "data-stop"]) element.removeAttribute(name);
    }
    if (!on) return;
    for (const element of document.querySelectorAll(
      Object.keys(TERMS).map(selectorOf).join(", "),
    )) {
      element.setAttribute("data-askable", "");
      if (element.matches(`${CONTROLS}, [tabindex], [aria-hidden=true] *, [aria-hidden=true]`))
        continue;
      element.setAttribute("tabindex", "0");
      element.setAttribute("data-stop", "");
    }
    this.#lay(this.button, h("p", {}, t("help.asking")));
  }

  /** @param {{element: Element, term: string}} found @param {boolean} pinned */
  #show({ element, term }, pinned) {
    if (!element.isConnected) return;
    const { name, text } = meaning(this.game, term);
    const title = takeTitle(element);
    const particular = term === "ship" ? shipFigures(this.game, element, title) : title;
    const link = ruleLink(this.game, TERMS[term][0], () => this.#ask(false));
    link.append(h("kbd", { "aria-hidden": true }, "R"));
    link.tabIndex = -1;
    this.#lay(
      element,
      h("b", {}, name),
      particular && h("i", {}, particular),
      h("p", {}, text),
      link,
    );
    [this.#shown, this.#pinned] = [element, pinned];
    this.#slip.classList.toggle("asked", pinned);
    element.setAttribute("aria-describedby", this.#slip.id);
    // What it explains may be redrawn, or go.
    const watch = () =>
      element.isConnected ? (this.#timer = setTimeout(watch, 250)) : this.#hide();
    watch();
  }

  /** Under the element if there is room, and in the dialog if one is open. @param {Element} element @param {import("../../common/dom.js").Child[]} content */
  #lay(element, ...content) {
    const slip = this.#slip;
    fill(slip, ...content);
    ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(slip);
    const [at, { width, height }] = [element.getBoundingClientRect(), slip.getBoundingClientRect()];
    const below = at.bottom + GAP + height < innerHeight;
    slip.style.left = `${Math.max(GAP, Math.min(at.left + at.width / 2 - width / 2, innerWidth - width - GAP))}px`;
    slip.style.top = `${Math.max(GAP, below ? at.bottom + GAP : at.top - GAP - height)}px`;
  }

  #hide() {
    clearTimeout(this.#timer);
    this.#shown?.removeAttribute("aria-describedby");
    [this.#shown, this.#pinned] = [null, false];
    this.#slip.remove();
    this.#slip.classList.remove("asked");
  }
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** An element's own tooltip moves onto the slip, or the browser would show both. @param {Element} element */
function takeTitle(element) {
  const [holder, child] = [
    element.matches("[title]") ? element : element.querySelector("abbr[title]"),
    element.querySelector(":scope > title"),
  ];
  const title = holder?.getAttribute("title") ?? child?.textContent;
  if (title) element.setAttribute("data-title", title);
  holder?.removeAttribute("title");
  child?.remove();
  return (
    element.getAttribute("data-title") ??
    (element.matches(".counter") ? (element.getAttribute("aria-label") ?? "") : "")
  );
}
