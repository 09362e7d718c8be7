"""Putting the report together. Jinja escapes every name from a designer's files."""

from collections import Counter
from pathlib import Path
from typing import Any, get_args

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kubosen.lab import words
from kubosen.lab.aims import aim_name, aims
from kubosen.lab.outcome import NAMES
from kubosen.lab.pairing import Pairing
from kubosen.lab.par import even_par
from kubosen.lab.printing import HEADINGS
from kubosen.lab.report import chart, plots, reading
from kubosen.lab.report.canvas import COLOURS, house_style
from kubosen.lab.report.examples import examples
from kubosen.lab.report.findings import Findings
from kubosen.lab.report.usage import RULES, features
from kubosen.lab.strikes import Mark
from kubosen.lab.summary import Summary
from kubosen.lab.telling import Teller, Told, opening
from kubosen.model.battle import Battle, piece_id
from kubosen.model.terms import SIDES, Side

_SHIPS_SHOWN = 12
_SOURCES = {"sunk": "Ships sunk", "damaged": "Ships damaged", "aircraft": "Aircraft destroyed"}


def _real_fates(battle: Battle, side: Side) -> dict[str, str]:
    """Only ships that are in the battle, since no game can sink the others."""
    past = battle.scenario.of(side).history
    fates = dict.fromkeys(map(piece_id, past.damaged), "damaged")
    fates |= dict.fromkeys(map(piece_id, past.sunk), "sunk")
    return {name: fate for name, fate in fates.items() if name in battle.ships}


def _real_losses(battle: Battle) -> dict[str, int]:
    pasts = [battle.scenario.of(side).history for side in SIDES]
    losses = {}
    for side, past in zip(SIDES, pasts, strict=True):
        if any(either.sunk or either.damaged for either in pasts):
            fates = _real_fates(battle, side)
            sunk = [battle.ships[name].kind.role for name in fates if fates[name] == "sunk"]
            losses[f"{side}_carriers_lost"] = sunk.count("carrier")
            losses[f"{side}_ships_lost"] = len(sunk)
        if any(either.aircraft for either in pasts):
            losses[f"{side}_aircraft_lost"] = past.aircraft
    return losses


def _ships(battle: Battle, findings: Findings, side: Side, games: int) -> list[dict[str, Any]]:
    """Carriers and the ships hit in history, then those most often hit in play."""
    past, fates = _real_fates(battle, side), findings.fates
    cards = [card for card in battle.ships.values() if card.side is side]
    cards.sort(key=lambda card: (-fates[card.id, "sunk"], -fates[card.id, "damaged"]))
    shown = [card for card in cards if card.id in past or card.kind.role == "carrier"]
    shown += [card for card in cards if card not in shown][: max(0, _SHIPS_SHOWN - len(shown))]
    return [
        {
            "name": card.entry.name,
            "type": card.type,
            "sunk": fates[card.id, "sunk"] / games,
            "damaged": fates[card.id, "damaged"] / games,
            "past": past.get(card.id, ""),
        }
        for card in sorted(shown, key=lambda card: -card.kind.value)
    ]


def _points(battle: Battle, findings: Findings, games: int) -> dict[Side, list[dict[str, Any]]]:
    """Mean points by source. An objective also has the share of games that it scored in."""
    rows: dict[Side, list[dict[str, Any]]] = {
        side: [
            {"name": name, "mean": findings.points[side, source] / games, "scored": None}
            for source, name in _SOURCES.items()
        ]
        for side in SIDES
    }
    for aim in aims(battle):
        shares = {"mean": findings.aims[aim] / games, "scored": findings.aims_scored[aim] / games}
        rows[aim.side].append({"name": opening(aim_name(battle, aim, Teller()))} | shares)
    return rows


def _strikes(findings: Findings, games: int) -> list[dict[str, Any]]:
    rows = []
    for side in SIDES:
        for blind in (False, True):
            marks: Counter[str] = Counter()
            for sortie, times in findings.sorties.items():
                if (sortie.side, sortie.blind) == (side, blind):
                    marks[sortie.mark] += times
                    marks["wrong"] += times * sortie.wrong
            kinds = [mark for mark in get_args(Mark) if mark != "base"]
            if sent := sum(marks[mark] for mark in kinds):
                shares = {mark: marks[mark] / sent for mark in kinds}
                row = {"side": side, "blind": blind, "shares": shares}
                rows.append(row | {"each": sent / games, "wrong": marks["wrong"] / sent})
    return rows


def _rules(battle: Battle, findings: Findings, games: int) -> list[dict[str, Any]]:
    has = features(battle)
    return [
        {
            "number": rule.number,
            "name": rule.name,
            "share": findings.games_used[rule.trace] / games,
            "each": findings.times_used[rule.trace] / games,
            "possible": has >= set(rule.needs.split()) or rule.trace in findings.games_used,
        }
        for rule in RULES
    ]


def render(
    pairing: Pairing,
    seed: int,
    asked: int,
    summary: Summary,
    findings: Findings,
    replays: dict[str, str],
    verdict: Told | None,
) -> str:
    """`replays` has the names of the examples' files. A balance has a `verdict`."""
    battle, games = pairing.battle, summary.games
    levels, points = battle.scenario.victory, _points(battle, findings, games)
    leads = (margin + levels.par for margin in findings.spreads["margin"].elements())
    history, rules = _real_losses(battle), _rules(battle, findings, games)
    possible = [rule for rule in rules if rule["possible"]]
    idle = [rule for rule in possible if not rule["share"]]
    score = summary.score.share()
    with house_style():
        figures = {
            "margins": plots.margins(battle, findings),
            "losses": plots.losses(battle, findings, history),
            "maps": chart.maps(battle, findings),
            "firsts": plots.firsts(battle, findings),
            "striking_first": plots.striking_first(findings, score.value),
            "twins": plots.twins(findings),
            "chit_order": plots.chit_order(findings, score.value),
            "dummies": any(findings.dummies.values()) and plots.dummies(battle, findings),
        }
    says = {
        "balance": reading.balance(summary),
        "history": reading.history(findings, history, battle.scenario.start.year),
        "timing": reading.timing(findings),
        "striking_first": reading.striking_first(findings),
        "chit_order": reading.chit_order(findings),
        "best_order": reading.best_order(findings),
        "dummies": reading.dummies(findings),
        "wrong_fleets": reading.wrong_fleets(findings),
        "idle_rules": reading.idle_rules(len(idle), len(possible)),
    }
    pages = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {
        "percent": words.percent,
        "percent_range": words.percent_range,
        "count": words.count,
    }
    return pages.get_template("page.html").render(
        pairing=pairing,
        scenario=battle.scenario,
        ruleset=words.rules_name(battle.rules),
        seed=seed,
        asked=asked,
        games=games,
        summary=summary,
        score=score,
        even_par=even_par(leads, levels),
        points=points,
        most_points=max(row["mean"] for rows in points.values() for row in rows) or 1,
        verdict=verdict,
        headings=HEADINGS,
        examples=examples(findings),
        replays=replays,
        twins=len(findings.chits.twins),
        ships={side: _ships(battle, findings, side, games) for side in SIDES},
        has_history=bool(history),
        strikes=_strikes(findings, games),
        rules=rules,
        idle=idle,
        figures=figures,
        says=says,
        names=NAMES,
        colours=COLOURS,
    )
