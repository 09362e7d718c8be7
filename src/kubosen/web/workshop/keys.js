// A key is the way to a value in the battle's file: tables by name, and items counted from 0.

/** @typedef {(string | number)[]} Key */

/** @param {any} document @param {Key} key @returns {any} */
export function valueAt(document, key) {
  return key.reduce((here, part) => here?.[part], document);
}

/** @param {Key} key @param {Key} start */
export function begins(key, start) {
  return start.every((part, n) => key[n] === part);
}

/** @param {unknown} a @param {unknown} b */
export function alike(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** The document as the server will have it after an edit. @param {any} here @param {Edit} edit @returns {any} */
export function changed(here, edit, depth = 0) {
  const part = edit.key[depth];
  if (part === undefined) return edit.do === "add" ? (here ?? []).concat(edit.value) : edit.value;
  const copy = Array.isArray(here) ? [...here] : { ...here };
  if (edit.do !== "remove" || depth < edit.key.length - 1)
    copy[part] = changed(copy[part], edit, depth + 1);
  else if (Array.isArray(copy)) copy.splice(Number(part), 1);
  else delete copy[part];
  return copy;
}

/** The form's field for a key. @param {FormField} form @param {Key} key */
export function fieldAt(form, key) {
  /** @type {FormField | undefined} */
  let field = form;
  for (const part of key) field = field?.item ?? field?.fields?.find((each) => each.key === part);
  return field;
}

/** A name like this that is not taken. @param {string} name @param {string[]} taken */
export function unused(name, taken) {
  let [fresh, number] = [name, 1];
  while (taken.includes(fresh)) fresh = `${name} ${(number += 1)}`;
  return fresh;
}
