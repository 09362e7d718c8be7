"""What import-linter cannot see: reaching a game's secrets through an umpire's attributes.

An umpire can be given any name, so the server may use these words on nothing at all.
"""

import ast
from pathlib import Path

import pytest

import kubosen
from kubosen.umpire.umpire import Umpire

SECRETS = {*Umpire.__slots__, "shown", "_umpire"}
LOOKUPS = {"getattr", "attrgetter", "methodcaller", "__getattribute__"}


def names_used(node):
    match node:
        case ast.Attribute(attr=name):
            return [name]
        case ast.MatchClass(kwd_attrs=names):
            return names
        case ast.Call(func=ast.Name(id=called) | ast.Attribute(attr=called)) if called in LOOKUPS:
            texts = [str(each.value) for each in node.args if isinstance(each, ast.Constant)]
            return ".".join(texts).split(".")
    return []


def reaches_in(source):
    return [node.lineno for node in ast.walk(ast.parse(source)) if SECRETS & {*names_used(node)}]


@pytest.mark.parametrize(
    "source",
    [
        "x = match.umpire.table.state",
        "u = match.umpire; x = u.table.state",
        "def peek(game): return game.history",
        "x = [u.shown for u in (match.umpire,)]",
        "x = getattr(u, 'pending')",
        "x = operator.attrgetter('umpire.table.state')(match)",
        "match u:\n case Umpire(table=x): pass",
    ],
)
def test_the_check_sees_a_reach_into_the_umpire_by_any_name(source):
    assert reaches_in(source)


def test_the_server_asks_the_umpire_and_never_looks_at_its_table():
    files = sorted((Path(kubosen.__file__).parent / "server").rglob("*.py"))
    assert files
    found = {str(path): reaches_in(path.read_text(encoding="utf-8")) for path in files}
    assert {path: lines for path, lines in found.items() if lines} == {}
