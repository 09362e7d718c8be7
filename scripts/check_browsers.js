// Checks the page against the oldest browsers in package.json, by MDN's compatibility data:
// script syntax, JavaScript built-ins, Web APIs and CSS.
//
//     node scripts/check_browsers.js [FOLDER]

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { parse } from "acorn";
import * as css from "css-tree";
import ts from "typescript";

const require = createRequire(import.meta.url);
const data = require("@mdn/browser-compat-data");
const { oldestBrowsers } = require("../package.json");
const { compilerOptions } = require("../tsconfig.json");

/** The last edition whose syntax all of them read. */
const ECMA_VERSION = 2023;

/** Finery that the page works without. */
const OPTIONAL = [
  "css.at-rules.page",
  "css.properties.-webkit-tap-highlight-color",
  "css.properties.cursor",
  "css.properties.break-after.avoid",
  "css.properties.scrollbar-color",
  "css.properties.word-break.auto-phrase",
];

/** @param {string} version such as "16.4" or "≤37" */
function number(version) {
  const [major, minor = 0] = version.replace("≤", "").split(".").map(Number);
  return major + minor / 100;
}

/** The oldest browsers that lack a feature. @param {string} key such as "api.AbortSignal.any_static" */
function lacking(key) {
  const support = key.split(".").reduce((node, name) => node?.[name], data)?.__compat?.support;
  if (!support || OPTIONAL.some((each) => `${key}.`.startsWith(`${each}.`))) return [];
  const has = (statement, oldest) =>
    typeof statement.version_added === "string" &&
    number(statement.version_added) <= number(oldest) &&
    !(statement.version_removed && number(statement.version_removed) <= number(oldest)) &&
    !(statement.flags || statement.prefix || statement.alternative_name);
  return Object.entries(oldestBrowsers)
    .filter(([browser, oldest]) => ![support[browser]].flat().some((each) => has(each, oldest)))
    .map((browser) => browser.join(" "));
}

/** Where the data may list a name that TypeScript's own library declares. */
function keysOf(name, declaration, receivers) {
  const owner = declaration.parent?.name?.text ?? declaration.parent?.parent?.name?.text;
  if (!owner) return [`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`];
  const builtin = owner.replace(/^Readonly|Constructor$|Object$(?<!^Object)/g, "");
  const statics = ts.isTypeLiteralNode(declaration.parent) ? `${name}_static` : name;
  return [
    ...[owner, ...receivers].map((each) => `api.${each}.${statics}`),
    `javascript.builtins.${builtin}.${name}`,
    `javascript.builtins.Intl.${builtin}.${name}`,
  ];
}

function* scriptFeatures(files) {
  const { options } = ts.convertCompilerOptionsFromJson(compilerOptions, ".");
  const lib = ["lib.esnext.d.ts", "lib.dom.d.ts", "lib.dom.iterable.d.ts"];
  const program = ts.createProgram(files, { ...options, lib });
  const checker = program.getTypeChecker();
  // The data lists a mixin's members under each interface that has them.
  const lineage = (type) => [
    type.symbol?.name,
    ...(type.isUnion() ? type.types : (type.getBaseTypes() ?? [])).flatMap(lineage),
  ];

  function* visit(node, file) {
    for (const child of node.getChildren(file)) yield* visit(child, file);
    if (!ts.isIdentifier(node)) return;
    const { parent, text } = node;
    const member = ts.isPropertyAccessExpression(parent) && parent.name === node;
    const receivers = member ? lineage(checker.getTypeAtLocation(parent.expression)) : [];
    const place = `${file.fileName}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
    for (const declaration of checker.getSymbolAtLocation(node)?.declarations ?? []) {
      if (!program.isSourceFileDefaultLibrary(declaration.getSourceFile())) continue;
      for (const key of keysOf(text, declaration, receivers)) yield [place, key];
    }
  }

  for (const name of files.filter((each) => each.endsWith(".js"))) {
    const file = program.getSourceFile(name);
    yield* visit(file, file);
  }
}

function styleFeatures(name) {
  const found = [];
  const use = (node, ...keys) =>
    found.push(...keys.map((key) => [`${name}:${node.loc.start.line}`, `css.${key}`]));
  const tree = css.parse(readFileSync(name, "utf8"), {
    positions: true,
    parseCustomProperty: true,
  });
  css.walk(tree, function (node) {
    const [word, property] = [node.name, node.property ?? this.declaration?.property];
    const twin = (each) => each.property === `-webkit-${property}`;
    if (property && this.block?.children.some(twin)) return;
    if (node.type === "Declaration") use(node, `properties.${property}`);
    else if (node.type === "Identifier") use(node, `properties.${property}.${word}`);
    else if (node.type === "Atrule") use(node, `at-rules.${word}`);
    else if (node.type === "Feature") use(node, `at-rules.${this.atrule.name}.${word}`);
    else if (node.type.startsWith("Pseudo")) use(node, `selectors.${word}`);
    else if (node.type === "Dimension") use(node, `types.length.${node.unit}`);
    else if (node.type === "Function")
      use(node, ...["", "color.", "gradient.", "image."].map((kind) => `types.${kind}${word}`));
    else if (node.type === "NestingSelector" || (node.type === "Rule" && this.rule))
      use(node, "selectors.nesting");
  });
  return found;
}

function syntaxFaults(name) {
  try {
    parse(readFileSync(name, "utf8"), { ecmaVersion: ECMA_VERSION, sourceType: "module" });
    return [];
  } catch (error) {
    return [`${name}:${error.loc.line}: syntax newer than ES${ECMA_VERSION}: ${error.message}`];
  }
}

const folder = relative(".", process.argv[2] ?? "src/kubosen/web");
const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const ending = (pattern) => files.filter((name) => pattern.test(name));
const features = [
  ...scriptFeatures(ending(/\.[jt]s$/)),
  ...ending(/\.css$/).flatMap(styleFeatures),
];
const faults = new Set(ending(/\.js$/).flatMap(syntaxFaults));
for (const [place, key] of features) {
  const browsers = lacking(key);
  if (browsers.length) faults.add(`${place}: ${key} is missing in ${browsers.join(", ")}`);
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.size ? 1 : 0;
