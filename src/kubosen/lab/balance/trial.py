"""One game, as the balance sees it. Par can be changed afterwards."""

from collections.abc import Iterable
from math import inf

from msgspec import Struct

from kubosen.bots.tricks import TRICKS
from kubosen.lab.aims import Aim, points_by_aim
from kubosen.lab.pairing import Entrant, Pairing, play
from kubosen.lab.par import score
from kubosen.lab.report.findings import Details, details_with_twin
from kubosen.lab.stats import Sums
from kubosen.model.battle import Battle
from kubosen.model.events import Encounter, Landed, Raid, SurfaceBattle
from kubosen.model.scenario import VictoryLevels
from kubosen.model.terms import JAPAN, SIDES, Side
from kubosen.umpire.umpire import Umpire

CAPTAIN = "captain"
_TWINS = 100  # fewer than a simulation's, to keep the whole within its time


class Trial(Struct, frozen=True):
    lead: int  # Japan's points less the US's, before par
    points: dict[Aim, int]
    landed: frozenset[Side | None]
    fought: bool  # a fleet was raided, or met another
    carriers_raided: bool
    carriers_shelled: bool  # one of the largest type was in a surface battle
    encounter: bool


def against_the_captain(battle: Battle, player: str = CAPTAIN, side: Side = JAPAN) -> Pairing:
    """`player` is a trick or a shipped bot. None hangs, and a server may pause them all."""
    one = Entrant.named(f"kubosen.bots.tricks:{player}" if player in TRICKS else player)
    other = Entrant.named(CAPTAIN)
    return Pairing(battle, *((one, other) if side is JAPAN else (other, one)), patience=inf)


def trial_of(umpire: Umpire) -> Trial:
    assert umpire.result
    events, kinds = umpire.history.events, umpire.battle.rules.ships
    raided = [t for e in events if isinstance(e, Raid) for t in e.ships]
    met = [t for e in events if isinstance(e, SurfaceBattle) for s in SIDES for t in e.ships[s]]
    largest = max(kind.launch for kind in kinds.values())
    return Trial(
        lead=umpire.result.japan.total - umpire.result.us.total,
        points=points_by_aim(umpire),
        landed=frozenset(e.side for e in events if isinstance(e, Landed)),
        fought=bool(raided or met),
        carriers_raided=any(kinds[type_].launch for type_ in raided),
        carriers_shelled=any(0 < kinds[type_].launch == largest for type_ in met),
        encounter=any(isinstance(e, Encounter) for e in events),
    )


def play_trial(pairing: Pairing, seed: int, number: int) -> tuple[Trial, Details | None]:
    return trial_of(play(pairing, seed, number)), None


def play_for_report(pairing: Pairing, seed: int, number: int) -> tuple[Trial, Details | None]:
    umpire = play(pairing, seed, number)
    return trial_of(umpire), details_with_twin(umpire, pairing, seed, number, _TWINS)


def scores(trials: Iterable[Trial], levels: VictoryLevels, side: Side = JAPAN) -> Sums:
    return Sums.of(score(trial.lead, levels, side) for trial in trials)
