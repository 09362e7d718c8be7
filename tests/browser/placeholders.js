// Complains on the console of anything shown that was meant to be filled in. A test then fails.
{
  const KEY = String.raw`\b(page|log|mail|help|line|refusal|replay|tutorial)(\.[a-z_]+){2,}`;
  const UNFILLED = new RegExp(String.raw`\{\w+\}|\b(undefined|null|NaN)\b|\[object |${KEY}`);
  const READ_OUT = ["aria-label", "title", "placeholder", "alt"];
  const told = new Set();

  const check = (text) => {
    if (!UNFILLED.test(text) || told.has(text)) return;
    told.add(text);
    console.error(`A placeholder is on the screen: ${text}`);
  };

  const search = (node) => {
    if (node instanceof Text) return check(node.data);
    if (!(node instanceof Element) || node.matches("script, style, code, pre")) return;
    for (const name of READ_OUT) check(node.getAttribute(name) ?? "");
    node.childNodes.forEach(search);
  };

  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes)
      (type === "childList" ? addedNodes : [target]).forEach(search);
  }).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: READ_OUT,
  });
}
