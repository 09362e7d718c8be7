"""Which messages the source asks for: Python, JavaScript, Typst and templates, read and not run.

A key built at run time is a pattern, with `{}` for each part that varies. It can stand for a
message only if each such part is a word that the source holds somewhere, or is built in its turn.
"""

import ast
import re
from functools import cache
from string import Formatter

from jinja2 import Environment, nodes

HOLE = "{}"
# The Python calls that take a key: which argument it is, and what is put before it.
CALLS = {
    "say": (0, ""),
    "_plain": (0, ""),
    "remark": (0, ""),
    "words": (0, "report."),
    "_words": (0, "report."),
    "Refusal": (0, "refusal."),
    "Problem": (0, "server."),
    "CannotStart": (0, "serve."),
    "propose": (1, "staff."),
    "SaveError": (0, "save."),
    "Fault": (0, "save.fault."),
    "require": (1, "save.fault."),
}
# These would otherwise pass for nearly any key.
NARROWER = {
    "{}_{}": ("{}_made", "{}_failed"),
    "page.{}.{}": ("page.place.{}", "page.move.{}"),
    "mail.{}.{}": ("mail.ask.{}", "mail.alert.{}", "mail.staff.{}"),
}


def placeholders(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name}


@cache
def _regex(pattern):
    return re.compile("(.+)".join(map(re.escape, pattern.split(HOLE))))


class Source:
    """`files` maps a file's name to its text."""

    def __init__(self, files):
        self.texts = set()  # every string, and the names in JavaScript's tables
        self.asked = set()  # those that are surely meant as keys
        for name, text in files.items():
            readers = {"py": self._python, "js": self._script, "html": self._template}
            (readers | {"typ": self._typeset})[name.rpartition(".")[2]](text)
        patterns = {
            t for t in self.texts if HOLE in t and re.fullmatch(r"[\w.{}]*[a-z_][\w.{}]*", t)
        }
        self._patterns = [each for p in patterns for each in NARROWER.get(p, (p,))]

    def missing(self, keys):
        return {
            key
            for key in self.asked - set(keys)
            if HOLE not in key or not any(_regex(key).fullmatch(each) for each in keys)
        }

    def unused(self, keys):
        stems = {key.removesuffix("_one") if key[:-4] in keys else key for key in keys}
        return {key for key in stems if not self._can_make(key)}

    def _can_make(self, text):
        return text in self.texts or any(
            self._fills(pattern.split(HOLE), text)
            for pattern in self._patterns
            if _regex(pattern).fullmatch(text)
        )

    def _fills(self, fixed, text):
        first, *rest = fixed
        if not rest or not text.startswith(first):
            return text == first
        text = text[len(first) :]
        return any(
            self._fills(rest, text[cut:]) and self._can_make(text[:cut])
            for cut in range(1, len(text) + 1)
        )

    def _python(self, text):
        own_say = re.search(r"from kubosen\.files\.errors import (\([^)]*|[^\n]*)\bsay\b", text)
        calls = CALLS | ({"say": (0, "files.")} if own_say or '"files.{' in text else {})
        for node in ast.walk(ast.parse(text)):
            self.texts.update(_strings(node))
            if isinstance(node, ast.Call):
                name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
                place, prefix = (CALLS if isinstance(node.func, ast.Attribute) else calls).get(
                    name, (len(node.args), "")
                )
                for argument in node.args[place : place + 1]:
                    self.asked.update(prefix + key for key in _strings(argument))

    def _script(self, text):
        text = re.sub(r"/\*\*.*?\*/|^\s*//[^\n]*", "", text, flags=re.S | re.M)
        self.texts.update(re.findall(r'"([\w.]+)"', text), re.findall(r"(\w+): ", text))
        built = re.findall(r"`([\w.]*\$\{[^`\n]*)`", text)
        self.texts.update(re.sub(r"\$\{[^}]*\}", HOLE, each) for each in built)
        called = re.findall(r'\bt\(\s*["`]([\w.]+(?:\$\{[^}]*\}[\w.]*)*)["`]', text)
        chosen = re.findall(r'"((?:page|log|mail|help|replay|tutorial|warning)\.[\w.]+)"', text)
        chosen = [key for key in chosen if not key.endswith(".css")]
        self.asked.update(re.sub(r"\$\{[^}]*\}", HOLE, each) for each in called + chosen)

    def _typeset(self, text):
        """The kit's pages, which build a key as `"stem." + part`."""
        found = [re.sub(r"\.$", f".{HOLE}", each) for each in re.findall(r'"([\w.]+)"', text)]
        self.texts.update(found)
        self.asked.update(key for key in found if key.startswith(("kit.", "page.")))

    def _template(self, text):
        tree = Environment().parse(text)
        for node in tree.find_all((nodes.Const, nodes.Concat)):
            self.texts.update(_template_strings(node))
        for call in tree.find_all(nodes.Call):
            if getattr(call.node, "name", "") == "t":
                self.asked.update(f"report.{key}" for key in _template_strings(call.args[0]))


def _strings(node):
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.JoinedStr(values=parts):
            return ["".join(p.value if isinstance(p, ast.Constant) else HOLE for p in parts)]
        case ast.IfExp():
            return _strings(node.body) + _strings(node.orelse)
    return []


def _template_strings(node):
    match node:
        case nodes.Const(value=str(text)):
            return [text]
        case nodes.Concat(nodes=parts):
            return ["".join(str(p.value) if isinstance(p, nodes.Const) else HOLE for p in parts)]
        case nodes.CondExpr():
            return _template_strings(node.expr1) + _template_strings(node.expr2)
    return []
