// Finding phrases in text that is already on the page.

/** A pattern that matches just this text. @param {string} text */
export function literal(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/**
 * Put what `make` gives in the place of each match.
 * @param {Node} root @param {RegExp} pattern with one group, round the whole of it
 * @param {string} spared a selector for the elements to leave alone
 * @param {(phrase: string) => Node | string} make
 */
export function wrapPhrases(root, pattern, spared, make) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = root instanceof Text ? [root] : [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts) {
    const parts = text.data.split(pattern);
    if (parts.length === 1 || !text.parentElement || text.parentElement.closest(spared)) continue;
    // One element for one node, so that a row or a grid keeps its items. No style rule names it.
    const whole = document.createElement("k-phrase");
    whole.append(...parts.map((part, n) => (n % 2 ? make(part) : part)));
    text.replaceWith(whole);
  }
}
