"""What the coach and the warnings say: a catalogue key, and the facts that fill it in."""

from msgspec import Struct

from kubosen.fog.enemy import Sighting
from kubosen.fog.view import View
from kubosen.words.names import Names


class Remark(Struct, frozen=True):
    """Pieces are given by id, as in a refusal."""

    key: str
    details: dict[str, object] = {}

    def sentence(self, names: Names) -> str:
        labels = self.details.get("labels")
        lone = isinstance(labels, list) and len(labels) == 1
        return names.say(f"{self.key}_one" if lone else self.key, **self.details)


def remark(key: str, **details: object) -> Remark:
    return Remark(key, details)


def has_carrier(view: View, types: tuple[str, ...]) -> bool:
    return any(view.battle.rules.ships[kind].role == "carrier" for kind in types)


def carriers_afloat(view: View) -> list[str]:
    """The enemy's carriers that are not known to be sunk."""
    return [
        card.id
        for card in view.battle.ships.values()
        if card.side is not view.side
        and card.kind.role == "carrier"
        and card.id not in view.enemy.sunk
    ]


def carriers_in_contact(view: View) -> list[Sighting]:
    """Enemy markers in which a carrier shows."""
    found = [each for each in view.enemy.markers if has_carrier(view, each.seen)]
    return found if carriers_afloat(view) else []


def lapsing(view: View) -> list[str]:
    """The labels of contacts that this turn's Search must renew (5.7)."""
    return [each.label for each in view.enemy.markers if 0 < each.contact < view.turn]
