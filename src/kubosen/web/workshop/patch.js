// Drawing a form again without replacing its controls, so that an answer from the server never
// takes away the caret, a half-composed word or a button that is being pressed.

import { h } from "../common/dom.js";

/** @typedef {import("../common/dom.js").Child} Child */
/** @typedef {import("../common/dom.js").Attributes} Attributes */

const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onchange", "onblur", "ontoggle"]);

/**
 * Like `h`, but its listeners and `value` are properties, which `patch` hands on.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Child[]} children
 */
export function live(tag, attributes, ...children) {
  const isOwn = (/** @type {string} */ name) => name === "value" || name.startsWith("on");
  const part = (/** @type {boolean} */ own) =>
    Object.fromEntries(Object.entries(attributes).filter(([name]) => isOwn(name) === own));
  return Object.assign(h(tag, part(false), ...children), /** @type {{}} */ (part(true)));
}

/** @param {Child} label @param {() => unknown} onclick @param {Attributes} more */
export function press(label, onclick, more = {}) {
  return live("button", { type: "button", onclick: () => void onclick(), ...more }, label);
}

/** Make an element's children like these. @param {Element} parent @param {Child[]} children */
export function patch(parent, ...children) {
  patchChildren(parent, h("div", {}, ...children));
}

/** @param {Node} node */
function identity(node) {
  const key = node instanceof Element && (node.getAttribute("data-key") ?? node.classList[0]);
  return `${node.nodeName} ${key}`;
}

/** @param {Node} old @param {Node} fresh */
function patchChildren(old, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of old.childNodes) {
    const alike = spare.get(identity(node));
    if (alike) alike.push(node);
    else spare.set(identity(node), [node]);
  }
  const pairs = [...fresh.childNodes].map((node) => ({
    node,
    heir: spare.get(identity(node))?.shift(),
  }));
  for (const node of [...spare.values()].flat()) node.remove();
  let next = old.firstChild;
  for (const { node, heir } of pairs) {
    if (heir) patchNode(heir, node);
    if (heir === next) next = heir.nextSibling;
    else old.insertBefore(heir ?? node, next);
  }
}

/** @param {any} old @param {any} fresh nodes of one kind */
function patchNode(old, fresh) {
  if (!(old instanceof Element)) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  const { value, checked } = fresh;
  // A fold stays as the designer left it.
  for (const name of old.getAttributeNames())
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  Object.assign(old, Object.fromEntries(HANDLERS.map((name) => [name, fresh[name]])));
  patchChildren(old, fresh);
  if (old instanceof HTMLInputElement && old.type === "checkbox") old.checked = checked;
  else if (old instanceof HTMLSelectElement || old instanceof HTMLOptionElement) {
    if (old.value !== value) old.value = value;
  } else if (old instanceof HTMLInputElement || old instanceof HTMLTextAreaElement) {
    if (old !== document.activeElement && old.value !== value) old.value = value;
  }
}
