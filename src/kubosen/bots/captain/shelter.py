"""What cloud is worth to a fleet that sails under it."""

from kubosen.bots.captain.situation import Situation
from kubosen.model.hexes import Hex
from kubosen.rules.questions import Questions

_TODAY = 0.75  # of the danger, while the enemy may still strike in this turn
_UNSEEN = 1.5  # a power above 1, since a fleet that is hard to reach is hard to find too


def arriving(rules: Questions, penalty: int) -> float:
    """The share of a strike that still finds its target."""
    if not penalty:
        return 1.0
    need = max(1, rules.approach_need_at(rules.rules.strikes.range, True))
    return max(1, need - penalty) / need


def exposed(now: Situation) -> dict[Hex, float]:
    """The share of the danger from the air that is left, in each hex where it is less than all."""
    if not (later := now.ask.shelter(next_turn=True)):
        return {}
    to_come = not now.view.night and not {"carrier", "base"} <= {*now.enemy.chits}
    today = (_TODAY if now.day_next else 1.0) * to_come
    shares: dict[Hex, float] = {}
    for weight, penalties in ((today, now.ask.shelter()), (1 - today, later)):
        saved = {n: weight * (1 - arriving(now.ask, n) ** _UNSEEN) for n in {*penalties.values()}}
        for place, penalty in penalties.items():
            shares[place] = shares.get(place, 1.0) - saved[penalty]
    return shares
