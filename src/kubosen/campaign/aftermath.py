"""What a finished battle hands on."""

from collections import Counter

from kubosen.campaign.muster import Muster
from kubosen.campaign.progress import BattleOutcome, Condition, Progress, WarPlan
from kubosen.model.battle import Battle
from kubosen.model.campaign import Campaign
from kubosen.model.state import Result, Score, State
from kubosen.model.terms import ENEMY, JAPAN, SIDES, US, AirRole, Side
from kubosen.rules.victory import damage_points, verdict
from kubosen.umpire.umpire import Umpire


def conclude(campaign: Campaign, progress: Progress, game: Umpire | None) -> Progress:
    """After the battle that was under way. With no game, a side had no ship to send to it."""
    muster = Muster(campaign, progress, progress.plans)
    before = muster.condition
    after = _left(muster, game.battle, game.table.state) if game else before
    sunk = [name for name in muster.due.ships if name in after.lost and name not in before.lost]
    sent = [name for name, berth in muster.berths.items() if berth == "sent"]
    outcome = BattleOutcome(
        plans=progress.plans,
        result=game.result if game and game.result else _walkover(muster),
        fought=game is not None,
        absent=tuple([n for n, berth in muster.berths.items() if berth in ("held", "docked")]),
        sent=tuple(sent),
        sunk=tuple(sunk),
        damaged=_damaged(game, after) if game else (),
        aircraft={side: _aircraft_lost(game, side) if game else 0 for side in SIDES},
        scored_before={
            side: sum(
                damage_points(muster.due, name, before.damage[name])
                for name in sent
                if name in sunk and muster.due.ships[name].side is ENEMY[side]
            )
            for side in SIDES
        },
        after=after,
    )
    return Progress((*progress.outcomes, outcome))


def concede(progress: Progress, side: Side) -> Progress:
    """Resigning between battles. The next is not fought, and no sealed plan is shown."""
    outcome = BattleOutcome(
        plans=dict.fromkeys(SIDES, WarPlan()),
        result=Result(ENEMY[side], "resigned", 0, Score(), Score()),
        fought=False,
        absent=(),
        sent=(),
        sunk=(),
        damaged=(),
        aircraft=dict.fromkeys(SIDES, 0),
        scored_before=dict.fromkeys(SIDES, 0),
        after=progress.condition,
    )
    return Progress((*progress.outcomes, outcome))


def _walkover(muster: Muster) -> Result:
    margin = (muster.at_sea(JAPAN) - muster.at_sea(US)) * muster.due.scenario.victory.decisive
    return Result(*verdict(muster.due, margin), margin, Score(), Score())


def _left(muster: Muster, battle: Battle, state: State) -> Condition:
    before, stage = muster.condition, muster.campaign.script.battles[muster.number]
    lost, damage = list(before.lost), dict(before.damage)
    for force in state.forces.values():
        lost += [name for name, ship in force.ships.items() if ship.wreck is not None]
        lost += [name for name, base in force.bases.items() if base.taken]
        damage |= {name: ship.damage for name, ship in force.ships.items()}
        damage |= {name: base.damage for name, base in force.bases.items()}
    return Condition(
        tuple(lost),
        {name: points for name, points in damage.items() if points and name not in lost},
        {home: air for home, air in _air(before, battle, state).items() if home not in lost},
        {s: before.men[s] + state.forces[s].landed * stage.of(s).men_per_load for s in SIDES},
    )


def _air(before: Condition, battle: Battle, state: State) -> dict[str, dict[AirRole, int]]:
    """Aircraft that landed elsewhere go back to their own group."""
    came: Counter[tuple[str, AirRole]] = Counter()
    left: Counter[tuple[str, AirRole]] = Counter()
    for name, card in battle.units.items():
        if card.arrives <= state.turn:
            unit = state.forces[card.side].air.get(name)
            came[card.home, card.role] += card.steps
            left[card.home, card.role] += unit.steps if unit else 0
    air = {home: dict(groups) for home, groups in before.air.items()}
    for (home, role), steps in came.items():
        air.setdefault(home, {})[role] = before.strength(home, role) * left[home, role] // steps
    return air


def _damaged(game: Umpire, after: Condition) -> tuple[str, ...]:
    cards = game.battle.ships.values()
    return tuple([card.id for card in cards if after.damage.get(card.id, 0) > card.entry.damage])


def _aircraft_lost(game: Umpire, side: Side) -> int:
    force = game.table.state.forces[side]
    return (force.shot_down + force.written_off) * game.battle.rules.pieces.step_aircraft
