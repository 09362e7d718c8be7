"""The whole ledger in words, for its template."""

from itertools import groupby, product
from typing import NamedTuple

from kubosen.afteraction.words import Words
from kubosen.model.hexes import Hex, hex_number
from kubosen.model.terms import ENEMY, RETURN_PHASE, SIDES
from kubosen.rules.ledger import Line


class Occasion(NamedTuple):
    title: str
    time: str
    lines: list[tuple[str, Line]]


class Ledger(NamedTuple):
    occasions: list[Occasion]
    notes: list[str]
    totals: dict[str, int]  # by side, with the handicap


def ledger_in_words(words: Words, lines: list[Line]) -> Ledger:
    totals = {str(s): sum(line.points for line in lines if line.side is s) for s in SIDES}
    notes = [words("ledger.sum", **totals)]
    for side, scorer in product(SIDES, SIDES):
        if count := sum(n.points for n in lines if (n.hidden_from, n.side) == (side, scorer)):
            names = {"side": words(f"ledger.to.{side}"), "whose": words(f"ledger.whose.{scorer}")}
            notes.append(words("ledger.learnt", count=count, **names))
    if any(line.hidden_from for line in lines):
        notes.append(words("ledger.hidden"))
    return Ledger(_occasions(words, lines), notes, totals)


def _occasions(words: Words, lines: list[Line]) -> list[Occasion]:
    return [
        Occasion(*heading[:2], [(_text(words, line), line) for line in alike])
        for heading, alike in groupby(lines, lambda line: (*_heading(words, line), line.report))
    ]


def _heading(words: Words, line: Line) -> tuple[str, str]:
    if line.kind == "handicap" or line.at_the_end:
        return words("ledger.end" if line.at_the_end else "ledger.start"), ""
    time = words.time("moment", line.turn)
    if not (report := line.report):
        if line.kind == "written_off" and 0 < line.phase < RETURN_PHASE:
            return words("ledger.way_home"), time
        return words("ledger.return" if line.phase else "ledger.reorganise"), time
    kind, whose = report.__struct_config__.tag, report.side and words(f"ledger.whose.{report.side}")
    return words(f"ledger.in.{kind}", whose=whose, place=_place(words, report.hex)), time


def _text(words: Words, line: Line) -> str:
    return words(
        f"ledger.for.{'taken_back' if line.points < 0 else line.kind}",
        count=line.count,
        aircraft=line.count * words.battle.rules.pieces.step_aircraft,
        whose=words(f"ledger.whose.{ENEMY[line.side]}"),
        ships=_on_station(words, line),
        ship=line.ship and words.piece(line.ship),
        place="" if line.hex is None else _place(words, line.hex),
    )


def _on_station(words: Words, line: Line) -> str:
    """A line counts no more ships than can score."""
    battle = words.battle
    stations = [o for o in battle.scenario.of(line.side).objectives if o.kind == "station"]
    full = any((battle.board.hexes[o.hex], o.most) == (line.hex, line.count) for o in stations)
    return words("ledger.ships.full" if full else "ledger.ships.all", count=line.count)


def _place(words: Words, place: Hex) -> str:
    bases = [base.id for base in words.battle.bases.values() if base.hex == place]
    return words.piece(bases[0]) if bases else words("ledger.hex", hex=hex_number(place))
