"""The one rulebook as blocks to typeset. The player aid is picked from the same blocks."""

import re
from itertools import product
from typing import Any, Final

from markdown_it.tree import SyntaxTreeNode
from msgspec.structs import replace

from kubosen.model.battle import Battle
from kubosen.model.hexes import centre, distance, hex_at, within
from kubosen.model.terms import DIE_FACES, SIDES
from kubosen.rules.position import ask_of_turn
from kubosen.words.messages import say
from kubosen.words.rulebook import rulebook_tree

Run = tuple[str, str]  # plain, strong, origin or a side, and the text
_NUMBER: Final = re.compile(r"[\d.]+ ?")
_COMBAT: Final = range(8, 12)  # the chapters whose lists the aid has too
# The tables whose rules have no title of their own, with their keys under `kit.table`.
_TABLES: Final = {
    "1.5": "aircraft",
    "5.4": "contact",
    "5.5": "composition",
    "6.1": "speed",
    "9.1": "ships",
    "9.3": "bombs",
    "9.4": "repairs",
    "10.4": "refusing",
    "11.4": "points",
}
_RESULTS: Final = "8.6"  # whose tables each have a title in the paragraph before
_WEATHER: Final = "14.2"
_WIDEST_DIAGRAM: Final = 12  # hexes


def blocks_of(battle: Battle, language: str) -> list[dict[str, Any]]:
    """Each has its `kind`, the `rule` that it is part of, and a `caption` if it is for the aid."""
    blocks: list[dict[str, Any]] = []
    rule = chapter = title = ""
    afloat = {card.type for card in battle.ships.values()}
    aloft = {unit.type for unit in battle.units.values()} or battle.rules.aircraft
    rules = replace(
        battle.rules,
        ships={k: v for k, v in battle.rules.ships.items() if k in afloat},
        aircraft={k: v for k, v in battle.rules.aircraft.items() if k in aloft},
    )
    for node in rulebook_tree(rules, language).children:
        block = _block(node)
        if anchor := str(node.attrs.get("id", "")):
            rule = anchor.removeprefix("rule-").replace("-", ".")
            if node.type == "heading":
                chapter = _NUMBER.sub("", block["runs"][0][1], count=1)
            named = [text.rstrip(".") for style, text in block["runs"][1:5] if style == "strong"]
            title = named[0] if named else chapter
            if rule in _TABLES:
                title = say(f"kit.table.{_TABLES[rule]}", language)
        elif node.type == "heading":
            rule = ""  # what follows is about the rules, and is not one of them
        combat = bool(rule) and int(rule.partition(".")[0]) in _COMBAT
        if rule and (block["kind"] == "table" or (block["kind"] == "list" and combat)):
            block["caption"] = title
        if rule == _RESULTS and block["kind"] == "table" and blocks[-1]["kind"] == "p":
            block["title"] = blocks.pop()["runs"]
        blocks.append(block | {"rule": rule})
    if weather := [n for n, block in enumerate(blocks) if block["rule"] == _WEATHER]:
        blocks.insert(weather[-1] + 1, _lot(battle, language))
    return blocks


def _lot(battle: Battle, language: str) -> dict[str, Any]:
    """Every label once, in rows that are equally likely."""
    labels: list[list[Run]] = [[(side, label)] for side in SIDES for label in battle.labels[side]]
    rows = [labels[n : n + DIE_FACES] for n in range(0, len(labels), DIE_FACES)]
    faces = [str(n + 1) for n in range(DIE_FACES)]
    dice: list[list[str]] = []
    left = len(rows)
    while left > DIE_FACES:
        dice, left = [faces, *dice], -(-left // DIE_FACES)
    # Fewer rolls are wasted if the first die has only as many results as are needed.
    span = DIE_FACES // next(n for n in range(left, DIE_FACES + 1) if DIE_FACES % n == 0)
    first = [f"{n + 1}–{n + span}" for n in range(0, DIE_FACES, span)] if span > 1 else faces
    rolls = [say("page.comma", language).join(roll) for roll in product(first, *dice)]
    head = [[("plain", text)] for text in (say("kit.table.lot", language), *faces)]
    body = [
        [[("strong", roll)], *row, *[[("plain", "–")]] * (DIE_FACES - len(row))]
        for roll, row in zip(rolls, rows, strict=False)
    ]
    caption = say("kit.table.labels", language)
    return {"kind": "table", "rule": _WEATHER, "caption": caption, "rows": [head, *body]}


def _block(node: SyntaxTreeNode) -> dict[str, Any]:
    if node.type == "table":
        rows = [row for part in node.children for row in part.children]
        return {"kind": "table", "rows": [[_runs(cell) for cell in row.children] for row in rows]}
    if node.type in ("bullet_list", "ordered_list"):
        items = [_runs(item) for item in node.children]
        return {"kind": "list", "numbered": node.type == "ordered_list", "items": items}
    return {"kind": node.tag, "runs": _runs(node)}


def _runs(node: SyntaxTreeNode, style: str = "plain") -> list[Run]:
    if node.type == "html_inline":
        return [("origin", node.meta["origin"])]
    if node.type == "softbreak":
        return [(style, " ")]
    if not node.children:
        return [(style, node.content)] if node.content else []
    inner = "strong" if node.type == "strong" else style
    return [run for child in node.children for run in _runs(child, inner)]


def ranges_of(battle: Battle) -> dict[str, Any]:
    """The numbers of the diagrams: by day, in the open sea, at each range from 0."""
    days = (turn for turn in range(1, battle.scenario.turns + 1) if not battle.is_night(turn))
    rules = ask_of_turn(battle, next(days, 1))
    reach = {"search": rules.search_range("air"), "strike": rules.strike_range()}
    shown = {key: range(min(hexes, _WIDEST_DIAGRAM) + 1) for key, hexes in reach.items()}
    clearance, here = battle.rules.movement.dummy_clearance, hex_at(20, 20)
    x, y = centre(here)
    return {
        "search": [rules.search_need_at("air", n, False) for n in shown["search"]],
        "strike": [rules.approach_need_at(n, True) for n in shown["strike"]],
        "clearance": [
            (centre(there)[0] - x, centre(there)[1] - y, distance(here, there) <= clearance)
            for there in sorted(here + step for step in within(clearance + 1))
        ],
    }
