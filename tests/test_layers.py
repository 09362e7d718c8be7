"""What import-linter cannot see: reaching a game's secrets through an umpire's attributes."""

import ast
from pathlib import Path

import kubosen

SECRETS = {"table", "shown", "history", "pending"}


def reaches_in(source):
    return [
        node.lineno
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute)
        and node.attr in SECRETS
        and "umpire" in ast.unparse(node.value)
    ]


def test_the_check_sees_a_reach_into_the_umpire():
    assert reaches_in("x = match.umpire.table.state") == [1]


def test_the_server_asks_the_umpire_and_never_looks_at_its_table():
    files = sorted((Path(kubosen.__file__).parent / "server").rglob("*.py"))
    assert files
    found = {str(path): reaches_in(path.read_text(encoding="utf-8")) for path in files}
    assert {path: lines for path, lines in found.items() if lines} == {}
