// Making elements. Strings always become text nodes, so nobody's words can become markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */
/**
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) =>
 * unknown)>} Attributes
 */

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, String(value));
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  return children
    .flat(2)
    .filter((child) => child !== false && child != null)
    .map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * An HTML element. Attributes named `on…` are listeners.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * An SVG element.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export function s(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {Attributes} more */
export function button(label, onclick, more = {}) {
  let busy = false;
  // While one press waits for the server, a second would open a second dialog or write twice.
  const press = async (/** @type {MouseEvent} */ event) => {
    if (busy) return;
    const work = onclick(event);
    busy = work instanceof Promise;
    try {
      await work;
    } finally {
      busy = false;
    }
  };
  return h("button", { type: "button", onclick: press, ...more }, label);
}

/**
 * Replace an element's children. Focus stays on the control with the same `data-key`.
 * A child that is there already is left alone, and keeps its style, layout and scroll.
 * @param {Element} parent @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");
  const wanted = nodes(children);
  if (wanted.some((node) => node instanceof Node && node.parentNode === parent))
    rearrange(parent, wanted);
  else parent.replaceChildren(...wanted);
  const heir = key ? parent.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
  if (heir instanceof HTMLElement || heir instanceof SVGElement)
    heir.focus({ preventScroll: true });
}

/** @param {Element} parent @param {(Node | string)[]} wanted */
function rearrange(parent, wanted) {
  for (const child of [...parent.childNodes]) if (!wanted.includes(child)) child.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node instanceof Node ? node : new Text(node), next);
  }
}

/** Class names, leaving out the false ones. @param {unknown[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/**
 * The attributes that make a shape on the chart a button.
 * @param {string} label @param {() => void} press @returns {Attributes}
 */
export function pressable(label, press) {
  return {
    role: "button",
    tabindex: 0,
    "aria-label": label,
    onclick: (event) => {
      event.stopPropagation();
      press();
    },
    onkeydown: (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      press();
    },
  };
}

/**
 * A row of radio buttons that looks like one control.
 * @param {string} legend @param {[value: string, label: Child][]} options
 * @param {string} chosen @param {(value: string) => void} choose
 */
export function choice(legend, options, chosen, choose) {
  return h(
    "fieldset",
    { class: "choice" },
    h("legend", {}, legend),
    options.map(([value, label]) =>
      h(
        "label",
        {},
        h("input", {
          type: "radio",
          name: legend,
          value,
          checked: value === chosen,
          "data-key": `${legend} ${value}`,
          onchange: () => choose(value),
        }),
        h("span", {}, label),
      ),
    ),
  );
}

/**
 * @param {string} label @param {boolean} checked @param {(on: boolean) => void} change
 * @param {Attributes} more for the box itself
 */
export function checkbox(label, checked, change, more = {}) {
  const box = h("input", { type: "checkbox", checked, ...more });
  box.addEventListener("change", () => change(box.checked));
  return h("label", { class: "check" }, box, label);
}

/** A table whose rows begin with their heading. @param {Child[]} head @param {Child[][]} rows */
export function grid(head, rows) {
  const top = head.map((cell) => (cell ? h("th", { scope: "col" }, cell) : h("td")));
  const body = rows.map(([first, ...rest]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      rest.map((cell) => h("td", {}, cell)),
    ),
  );
  return h("table", { class: "grid" }, h("thead", {}, h("tr", {}, top)), h("tbody", {}, body));
}

/**
 * Items by key, in the order first met.
 * @template T, K
 * @param {Iterable<T>} items @param {(item: T) => K} keyOf
 */
export function groups(items, keyOf) {
  /** @type {Map<K, T[]>} */
  const found = new Map();
  for (const item of items) {
    const key = keyOf(item);
    found.set(key, [...(found.get(key) ?? []), item]);
  }
  return found;
}
