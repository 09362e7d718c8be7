"""Checks on a scenario's what-ifs, and reporting a mistake where it stands in the file."""

import re
from collections.abc import Iterator

from kubosen.files.errors import Key, Mistakes, brief, suggestion
from kubosen.model.ruleset import Section
from kubosen.model.scenario import Piece, Scenario, pieces_in
from kubosen.model.terms import SIDES

WORD = re.compile(r"\w[\w.-]*")


def check_what_ifs(scenario: Scenario, mistakes: Mistakes) -> None:
    ids = [what_if.id for what_if in scenario.what_ifs]
    named: list[tuple[Key, str]] = [(("chosen", n), name) for n, name in enumerate(scenario.chosen)]
    for key, piece in _pieces(scenario):
        named += [
            ((*key, tag), name) for tag in ("only_if", "unless") if (name := getattr(piece, tag))
        ]
    for key, name in named if mistakes.is_read(("what_ifs",)) else ():
        if name not in ids:
            mistakes.add(key, "unknown_what_if", name=brief(name), hint=suggestion(name, ids))
    used = {name for key, name in named if key[0] != "chosen"}
    for n, what_if in enumerate(scenario.what_ifs):
        if not WORD.fullmatch(what_if.id):
            mistakes.add(("what_ifs", n, "id"), "bad_id")
        elif what_if.id in ids[:n]:
            mistakes.add(("what_ifs", n, "id"), "what_if_twice", name=brief(what_if.id))
        elif what_if.id not in used and not what_if.par:
            mistakes.advise(("what_ifs", n), "idle_what_if", name=brief(what_if.id))


def _pieces(scenario: Scenario) -> Iterator[tuple[Key, Piece]]:
    def within(holder: Section, key: Key) -> Iterator[tuple[Key, Piece]]:
        for name, pieces in pieces_in(holder).items():
            for n, piece in enumerate(pieces):
                yield (*key, name, n), piece
                yield from within(piece, (*key, name, n))

    for side in SIDES:
        yield from within(getattr(scenario, side), (side.value,))


def choices(scenario: Scenario) -> list[Scenario]:
    """As it stands, and then with no what-if, each one alone, and all together."""
    ids = tuple(what_if.id for what_if in scenario.what_ifs)
    others = dict.fromkeys([(), *((name,) for name in ids), ids])
    return [scenario, *(scenario.choosing(each) for each in others if each != scenario.chosen)]


class AsWritten(Mistakes):
    """Takes the keys of `scenario.of(side)`, in which some pieces are left out, for the file's.

    A mistake that is there under several choices is reported for the first.
    """

    def __init__(self, scenario: Scenario, file: Mistakes, told: set[tuple[Key, str]]) -> None:
        super().__init__(file.file, advice=file.advice)
        self._scenario, self._file, self._told = scenario, file, told

    def add(self, key: Key, sentence: str, /, **words: object) -> None:
        if self._is_new(key := self._written(key), sentence):
            self._file.add(key, sentence, **words)

    def advise(self, key: Key, sentence: str, /, **words: object) -> None:
        if self._is_new(key := self._written(key), sentence):
            self._file.advise(key, sentence, **words)

    def is_read(self, *keys: Key) -> bool:
        return self._file.is_read(*map(self._written, keys))

    def spell(self, key: Key) -> str:
        return self._file.spell(self._written(key))

    def _is_new(self, key: Key, sentence: str) -> bool:
        new = (key, sentence) not in self._told
        self._told.add((key, sentence))
        return new

    def _written(self, key: Key) -> Key:
        here: object = self._scenario
        parts, chosen = list(key), self._scenario.chosen
        for depth, part in enumerate(key):
            if isinstance(part, str):
                here = getattr(here, part, None)
            elif isinstance(here, tuple) and here and isinstance(here[0], Piece):
                parts[depth] = n = [n for n, piece in enumerate(here) if piece.is_in(chosen)][part]
                here = here[n]
        return tuple(parts)
