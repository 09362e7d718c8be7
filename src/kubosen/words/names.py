"""Sentences for one side's player, with pieces called by name and not by id."""

from typing import Final

from kubosen.fog.view import View
from kubosen.model.battle import piece_id
from kubosen.model.terms import ENEMY
from kubosen.rules.options.submarines import patrols_of
from kubosen.words.messages import local, say, short_type

# The details of a message that hold the id of a piece, or a list of them.
_PIECES: Final = {"base", "fleet", "fleets", "home", "homes", "marker", "other", "ship", "unit"}


class Names:
    """A word that names nothing stays as it was typed."""

    def __init__(self, view: View, language: str) -> None:
        self._battle = view.battle
        self._side = view.side
        self._markers = view.own.markers
        self._language = language

    def say(self, key: str, /, **details: object) -> str:
        named = {}
        for detail, value in details.items():
            words = value if isinstance(value, list) else [value]
            named[detail] = self._plain("page.comma").join(self._word(detail, w) for w in words)
        return self._plain(key, **named)

    def _plain(self, key: str, /, **details: object) -> str:
        return say(key, self._language, **details)

    def _word(self, detail: str, value: object) -> str:
        word = str(value)
        if detail in _PIECES:
            return self._piece(word)
        if detail == "target":
            return self._target(word)
        if detail == "route" and (route := self._battle.routes.get(word)):
            return self._piece(route.target or word.partition(":")[2])
        return self._plain(f"page.step.{word}") if detail == "step" else word

    def _piece(self, word: str) -> str:
        battle = self._battle
        if marker := battle.markers[self._side].get(word):
            if marker.fleet:
                return local(marker.fleet, self._language)
            # A dummy's counter shows nothing but its label.
            number = self._markers[word].label if word in self._markers else word[1:]
            return self._plain("page.marker.dummy", number=number)
        if word in battle.spares[self._side]:
            return self._plain("page.marker.detachment", number=word[1:])
        if word in patrols_of(battle, self._side):
            return self._plain("page.submarine.name", number=word[1:])
        if unit := battle.units.get(word):
            kind = short_type(unit.type, self._language)
            return self._plain("page.unit", home=self._piece(unit.home), type=kind)
        card = battle.ships.get(piece_id(word)) or battle.bases.get(piece_id(word))
        return local(card.entry, self._language) if card else word

    def _target(self, word: str) -> str:
        enemy = ENEMY[self._side]
        if word in self._battle.labels[enemy]:
            return self._plain(f"page.marker.{enemy}", label=word)
        return self._word("route" if word in self._battle.routes else "base", word)
