"""What is wrong with a design, in plain words. A fault misses a mark; a doubt is worth a look."""

from collections import Counter
from collections.abc import Iterator
from typing import Final, get_args

from kubosen.lab.aims import aim_name
from kubosen.lab.balance import figures
from kubosen.lab.balance.study import RIVALS, Balance
from kubosen.lab.balance.tricks import CHEAP_WIN, LOOK
from kubosen.lab.par import is_even, is_lopsided
from kubosen.lab.stats import rate
from kubosen.lab.telling import Gravity, LabFinding, Teller, Told
from kubosen.lab.words import percent
from kubosen.model.terms import JAPAN, SIDES, US, Side

_FOREGONE: Final = 0.95  # of games
_MOST_DRAWN: Final = 0.2
_MOST_SHELLED: Final = 0.1
_FEWEST_FOUGHT: Final = 0.8
_FEWEST_RAIDED: Final = 0.2
_DECISIVE: Final = (0.05, 0.6)
_DUMMIES_WORTH: Final = 0.1
_FEWEST_GAMES: Final = 20  # to say anything of how the battle goes
_TRICKS_TOLD: Final = 4
_PAID_FOR_LANDING: Final = ("land", "take")


def verdict(study: Balance, tell: Teller) -> Told:
    found: list[LabFinding] = []
    if figures.has_captains(study):
        if len(study.captains.trials) >= _FEWEST_GAMES:
            found += [*_foregone(study, tell), *_course(study, tell)]
        found += _par(study, tell)
    found += [*_tricks(study, tell), *_others(study, tell)]
    found.sort(key=lambda finding: get_args(Gravity).index(finding.level))
    return Told(found, figures.tables(study, tell), study.par)


def _foregone(study: Balance, tell: Teller) -> Iterator[LabFinding]:
    """Objectives that come out the same whatever happens."""
    games, tallies = len(study.captains.trials), figures.tallies(study)
    points = figures.aim_points(study)
    convoys = set()
    for side in SIDES:
        landed = tallies.get(f"landed_{side}", 0)
        # Troops may always get ashore and still be too few to take a base.
        kinds = ("land",) if 2 * landed > games else _PAID_FOR_LANDING
        paid = any(aim.side is side and aim.kind in kinds for aim in points)
        if paid and max(landed, games - landed) >= _FOREGONE * games:
            convoys.add(side)
            code = "always_lands" if 2 * landed > games else "never_lands"
            yield tell.finding(
                "fault", code, whose=tell(f"whose.{side}"), times=landed, games=games
            )
    for aim, each in points.items():
        ((usual, times),) = Counter(each).most_common(1)
        # What follows from a convoy that is already told of is no news.
        follows = aim.side in convoys and aim.kind in _PAID_FOR_LANDING
        follows |= aim.kind == "stop" and bool(convoys - {aim.side})
        if times >= _FOREGONE * games and not follows:
            yield tell.finding(
                "doubt",
                "always_scores" if usual else "never_scores",
                side=tell(f"side.{aim.side}"),
                aim=aim_name(study.battle, aim, tell),
                points=usual,
                times=times,
                games=games,
            )


def _course(study: Balance, tell: Teller) -> Iterator[LabFinding]:
    games, tallies, levels = len(study.captains.trials), figures.tallies(study), study.levels
    margins = sorted(abs(trial.lead - levels.par) for trial in study.captains.trials)

    def off(level: Gravity, code: str, key: str, least: float, most: float) -> list[LabFinding]:
        if key not in tallies or least <= tallies[key] / games <= most:
            return []
        low, high = rate(tallies[key], games).interval or (0, 1)
        sure = low > most or high < least
        # The levels at which a tenth of the games would be drawn, and a third decisive.
        marginal, decisive = max(1, margins[games // 10]), max(1, margins[2 * games // 3])
        details = {
            "times": tallies[key],
            "games": games,
            "marginal": marginal,
            "decisive": decisive,
        }
        return [tell.finding(level if sure else "doubt", code, **details)]

    yield from off("fault", "no_fight", "fought", _FEWEST_FOUGHT, 1)
    yield from off("fault", "carriers_shelled", "carriers_shelled", 0, _MOST_SHELLED)
    yield from off("fault", "drawn", "drawn", 0, _MOST_DRAWN)
    yield from off("doubt", "seldom_decisive", "decisive", _DECISIVE[0], 1)
    yield from off("doubt", "often_decisive", "decisive", 0, _DECISIVE[1])
    if all(_decks(study, side) for side in SIDES):
        yield from off("doubt", "carriers_safe", "carriers_raided", _FEWEST_RAIDED, 1)


def _decks(study: Balance, side: Side) -> int:
    return sum(card.side is side for card in study.battle.ships.values() if card.kind.launch)


def _par(study: Balance, tell: Teller) -> Iterator[LabFinding]:
    own, par = study.own_score, study.par
    said = {
        "par": study.battle.scenario.victory.par,
        "score": tell.share(own),
        "games": len(study.captains.trials),
    }
    if is_lopsided(own):
        favoured = tell(f"side.{JAPAN if own.value > 0.5 else US}")
        advice = ""
        if par and par.value != par.current:
            way = "raise" if par.value > par.current else "lower"
            advice = tell(f"advice.{way}", by=abs(par.value - par.current), par=par.value)
        yield tell.finding("fault", "lopsided", side=favoured, advice=advice, **said)
    elif is_even(own):
        yield tell.finding("good", "even", **said)
    else:
        yield tell.finding("doubt", "too_few", **said)
    if not (par and study.confirming):
        return
    said = {
        "par": par.value,
        "span": tell("span", low=par.low, high=par.high),
        "fitted": study.fitted_on,
        "games": len(study.confirming),
        "score": tell.share(study.confirmation),
    }
    if is_lopsided(study.confirmation):
        yield tell.finding("fault", "par_fails", **said)
    elif is_even(study.confirmation):
        yield tell.finding("good", "par_holds", **said)
    else:
        yield tell.finding("doubt", "par_unsure", **said)


def _tricks(study: Balance, tell: Teller) -> Iterator[LabFinding]:
    tried = [each for each in figures.tried(study) if study.finished or len(each.trials) >= LOOK]
    if not (study.race and tried):
        return
    cheap = [each for each in tried if each.standing == "cheap"]
    unsure = [each for each in tried if each.standing == "open"]
    mark, par = percent(CHEAP_WIN), study.levels.par
    names = {each: figures.trick_name(each, tell) for each in tried}
    for attempt in cheap[:_TRICKS_TOLD]:
        yield tell.finding(
            "fault",
            "cheap_win",
            side=tell(f"side.{attempt.side}"),
            idea=tell(f"trick.{attempt.name}"),
            name=tell(f"trick_name.{attempt.name}"),
            score=tell.share(attempt.score),
            games=len(attempt.trials),
            par=par,
        )
    if more := [names[each] for each in cheap[_TRICKS_TOLD:]]:
        yield tell.finding("fault", "more_cheap_wins", mark=mark, names=tell.listed(more))
    best = {"name": names[tried[0]], "score": tell.share(tried[0].score)}
    if unsure:
        best = {"name": names[unsure[0]], "score": tell.share(unsure[0].score)}
        yield tell.finding("doubt", "tricks_open", count=len(unsure), mark=mark, **best)
    elif not cheap and not study.race.games_left():
        yield tell.finding("good", "no_cheap_win", mark=mark, par=par, **best)


def _others(study: Balance, tell: Teller) -> Iterator[LabFinding]:
    carrier_battle = min(_decks(study, side) for side in SIDES) > 1
    for side, (worth, games) in figures.dummies_worth(study).items():
        enough = worth.value >= _DUMMIES_WORTH
        sure = carrier_battle and (worth.interval or (0, 1))[1] < _DUMMIES_WORTH
        yield tell.finding(
            "good" if enough else "fault" if sure else "doubt",
            "dummies_matter" if enough else "dummies_idle",
            side=tell(f"side.{side}"),
            score=tell.share(worth),
            games=games,
        )
    for (rival, side), (scored, games) in figures.against_rivals(study).items():
        least = RIVALS[rival][0]
        enough, sure = scored.value >= least, (scored.interval or (0, 1))[1] < least
        yield tell.finding(
            "good" if enough else "fault" if sure else "doubt",
            "skill_pays" if enough else "skill_idle",
            side=tell(f"side.{side}"),
            rival=tell(f"rival.{rival}"),
            score=tell.share(scored),
            games=games,
        )
