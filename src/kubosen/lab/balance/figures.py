"""What a balance measured: as tables for people, and as plain data for programs."""

from typing import Any

from msgspec import to_builtins

from kubosen.lab.aims import Aim, aim_name, aims
from kubosen.lab.balance.study import Balance, Part
from kubosen.lab.balance.trial import scores
from kubosen.lab.balance.tricks import Attempt
from kubosen.lab.par import score
from kubosen.lab.stats import Estimate, Sums, rate
from kubosen.lab.summary import plain
from kubosen.lab.telling import LabTable, Teller, opening
from kubosen.lab.words import figure, percent
from kubosen.model.hexes import hex_number
from kubosen.model.terms import ENEMY, SIDES, Side


def tallies(study: Balance) -> dict[str, int]:
    """The captains' games in which each thing happened, of those that the battle allows."""
    trials, levels, ships = study.captains.trials, study.levels, study.battle.ships.values()
    margins = [abs(trial.lead - levels.par) for trial in trials]
    found = {
        "drawn": sum(margin < levels.marginal for margin in margins),
        "decisive": sum(margin >= levels.decisive for margin in margins),
        "fought": sum(trial.fought for trial in trials),
    }
    for side in SIDES:
        if any(card.entry.loads for card in ships if card.side is side):
            found[f"landed_{side}"] = sum(side in trial.landed for trial in trials)
    if any(card.kind.launch for card in ships):
        found["carriers_raided"] = sum(trial.carriers_raided for trial in trials)
        found["carriers_shelled"] = sum(trial.carriers_shelled for trial in trials)
    return found | {"encounter": sum(trial.encounter for trial in trials)}


def aim_points(study: Balance) -> dict[Aim, list[int]]:
    return {aim: [t.points[aim] for t in study.captains.trials] for aim in aims(study.battle)}


def tried(study: Balance) -> list[Attempt]:
    """The tricks that changed anything, the best first."""
    attempts = study.race.attempts if study.race else []
    return sorted((a for a in attempts if a.trials and not a.idle), key=lambda a: -a.score.value)


def dummies_worth(study: Balance) -> dict[Side, tuple[Estimate, int]]:
    """The score that a side loses without them, seed by seed, and the games."""
    worth, levels = {}, study.levels
    for side, bare in study.bare.items():
        pairs = zip(study.captains.trials, bare.trials, strict=False)
        lost = Sums.of(score(a.lead, levels, side) - score(b.lead, levels, side) for a, b in pairs)
        if lost.count:
            worth[side] = lost.mean(), lost.count
    return worth


def against_rivals(study: Balance) -> dict[tuple[Part, Side], tuple[Estimate, int]]:
    """The captain's score and games, by the rival and the captain's side."""
    return {
        (rival, ENEMY[side]): (scores(trials, study.levels, ENEMY[side]).share(), len(trials))
        for (rival, side), series in study.rivals.items()
        if (trials := series.trials)
    }


def has_captains(study: Balance) -> bool:
    return "captains" in study.plan.parts and bool(study.captains.trials)


def trick_name(attempt: Attempt, tell: Teller) -> str:
    name, side = tell(f"trick_name.{attempt.name}"), tell(f"side.{attempt.side}")
    return tell("row.trick", name=name, side=side)


def tables(study: Balance, tell: Teller) -> list[LabTable]:
    def row(name: str, estimate: Estimate, games: int) -> list[str]:
        return [opening(name), percent(estimate.value), tell.span(estimate), str(games)]

    def side(which: Side) -> str:
        return tell(f"side.{which}")

    rows: dict[str, list[list[str]]] = {"captains": [], "aims": [], "tricks": [], "others": []}
    games, par = len(study.captains.trials), study.par
    if has_captains(study):
        own = tell("row.own_par", par=study.battle.scenario.victory.par)
        rows["captains"].append(row(own, study.own_score, games))
        if par and study.confirming:
            name = tell("row.new_par", par=par.value)
            rows["captains"].append(row(name, study.confirmation, len(study.confirming)))
        for key, times in tallies(study).items():
            rows["captains"].append(row(tell(f"row.{key}"), rate(times, games), games))
        for aim, points in aim_points(study).items():
            name = tell("row.aim", side=side(aim.side), aim=aim_name(study.battle, aim, tell))
            mean, scored = sum(points) / games, sum(map(bool, points)) / games
            reach = tell("span", low=min(points), high=max(points))
            rows["aims"].append([opening(name), percent(scored), figure(mean), reach])
    for attempt in tried(study):
        rows["tricks"].append(row(trick_name(attempt, tell), attempt.score, len(attempt.trials)))
    for which, measured in dummies_worth(study).items():
        rows["others"].append(row(tell("row.dummies", side=side(which)), *measured))
    for (rival, which), measured in against_rivals(study).items():
        name = tell("row.rival", side=side(which), rival=tell(f"rival.{rival}"))
        rows["others"].append(row(name, *measured))
    return [tell.table(name, each) for name, each in rows.items() if each]


def to_dict(study: Balance) -> dict[str, Any]:
    battle, games = study.battle, len(study.captains.trials)
    data: dict[str, Any] = {
        "scenario": battle.scenario.id,
        "rules": battle.rules.name,
        "what_ifs": battle.scenario.chosen,
        "seed": study.plan.seed,
        "games": study.played,
        "interrupted": not study.finished,
        "par": to_builtins(study.par),
        "judged_at_par": study.levels.par,
    }
    if study.confirming:
        confirmed = {"games": len(study.confirming), "japan_score": plain(study.confirmation)}
        data["par"] |= {"games": study.fitted_on, "confirmation": confirmed}
    if has_captains(study):
        rates = {key: plain(rate(times, games)) for key, times in tallies(study).items()}
        data["captains"] = {"games": games, "japan_score": plain(study.own_score)} | rates
        data["objectives"] = [
            aim._asdict()
            | {"hex": None if aim.hex is None else hex_number(aim.hex)}
            | {"scored": plain(rate(sum(map(bool, points)), games))}
            | {"points": plain(Sums.of(points).mean_count())}
            for aim, points in aim_points(study).items()
        ]
    data["tricks"] = [
        {"trick": a.name, "side": a.side, "games": len(a.trials), "score": plain(a.score)}
        | {"verdict": a.standing}
        for a in tried(study)
    ]
    data["dummies"] = [
        {"side": side, "games": count, "worth": plain(worth)}
        for side, (worth, count) in dummies_worth(study).items()
    ]
    data["rivals"] = [
        {"rival": rival, "side": side, "games": count, "score": plain(scored)}
        for (rival, side), (scored, count) in against_rivals(study).items()
    ]
    return data
