"""The after-action report: a part of the page, or one HTML file that needs nothing else."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kubosen.afteraction import bundle, losses
from kubosen.afteraction.chances import ChanceChart, chances
from kubosen.afteraction.counsel import Counsel, Reviews, counsel
from kubosen.afteraction.decisions import NAMED
from kubosen.afteraction.engagements import engagements_of
from kubosen.afteraction.ledger import ledger_in_words
from kubosen.afteraction.moments import Moment, turning_points
from kubosen.afteraction.phases import Phase, phases_of
from kubosen.afteraction.score_chart import ScoreChart
from kubosen.afteraction.sheet import NARROW, WIDE, xy
from kubosen.afteraction.sketch import Sketch
from kubosen.afteraction.tallies import tallies
from kubosen.afteraction.track_chart import track_charts
from kubosen.afteraction.words import Words
from kubosen.model.terms import SIDES, Side
from kubosen.rules.ledger import ledger
from kubosen.saves.luck import luck
from kubosen.umpire.umpire import Umpire
from kubosen.words.messages import DEFAULT_LANGUAGE


def report_body(game: Umpire, language: str = DEFAULT_LANGUAGE, reader: Side | None = None) -> str:
    """One `<article>`, with no script or style, for web/replay/report.css."""
    return _templates().get_template("report.html").render(_facts(game, language, reader, None))


def second_thoughts(
    game: Umpire, language: str, reader: Side | None, reviews: Reviews
) -> tuple[list[Counsel], str]:
    """The costliest decisions, and the part of the report to put in once they are known."""
    words, phases = Words(game.battle, language, reader), phases_of(game)
    moments = turning_points(words, phases, engagements_of(game.battle, phases))
    facts = _thoughts(words, game, phases, moments, reviews)
    part = _templates().get_template("second_thoughts.html").render(facts)
    return [each for each, _ in facts["told"]], part


def report_file(
    game: Umpire,
    language: str = DEFAULT_LANGUAGE,
    reader: Side | None = None,
    reviews: Reviews | None = None,
) -> str:
    """A whole document, with the replay inside. `reader` is the side that it calls "you"."""
    facts, templates = _facts(game, language, reader, reviews), _templates()
    told = [each for each, _ in facts["told"]]
    parts = bundle.replay_parts(game, facts["t"].language, reader, told)
    replay = templates.get_template("replay.html").render(facts | parts)
    style = bundle.web_file("css/colours.css") + bundle.web_file("replay/report.css")
    return templates.get_template("file.html").render(facts, replay=replay, style=style)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: round(value, 1) if isinstance(value, float) else value,
    )
    templates.filters["xy"] = xy
    return templates


def _thoughts(
    words: Words, game: Umpire, phases: list[Phase], moments: list[Moment], reviews: Reviews | None
) -> dict[str, Any]:
    told, japans = counsel(words, game, reviews or {}), chances(game.battle, phases)
    return {
        "t": words,
        "graphs": [ChanceChart(words, phases, japans, moments, told, w) for w in (WIDE, NARROW)],
        "reviews": reviews,
        "told": [(each, Sketch(each)) for each in told],
        "named": NAMED,
        "taken_up": bool(game.table.dice.earlier),
    }


def _facts(
    game: Umpire, language: str, reader: Side | None, reviews: Reviews | None
) -> dict[str, Any]:
    battle, phases, dice = game.battle, phases_of(game), game.table.dice
    words, end = Words(battle, language, reader), phases[-1].after
    fights = engagements_of(battle, phases)
    moments = turning_points(words, phases, fights)
    history = {side: losses.in_history(words, side) for side in SIDES}
    return {
        **_thoughts(words, game, phases, moments, reviews),
        "sides": SIDES,
        "scenario": battle.scenario,
        "name": words.local(battle.scenario),
        "dates": words.dates(battle.time(1), battle.time(end.turn)),
        "result": end.result,
        "moments": moments,
        "charts": [track_charts(words, phases, fights, moments, w) for w in (WIDE, NARROW)],
        "scores": ScoreChart(words, phases, moments),
        "ledger": ledger_in_words(words, ledger(battle, end, game.history.events)),
        "losses": {side: losses.in_the_game(words, end.forces[side]) for side in SIDES},
        "history": history if any(any(record) for record in history.values()) else None,
        "tallies": tallies(battle, phases, fights),
        "luck": luck(game),
        "submarines": battle.rules.options.submarines,
        "key": game.key,
        "fingerprint": game.fingerprint,
        "scripted": any(each.script for each in (dice, *(spent.dice for spent in dice.earlier))),
    }
