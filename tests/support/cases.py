"""Numbered games for the property tests: every shipped battle, ruleset and style of play."""

from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from kubosen.bots.bot import shipped_bot
from kubosen.files.battles import battle_from_bytes, shipped_scenarios
from kubosen.files.rulesets import shipped_rulesets
from kubosen.model.actions import END, parse_action
from kubosen.model.hexes import within
from kubosen.rules.dice import Dice
from kubosen.rules.position import ask
from kubosen.rules.steps import STEPS, legal_actions
from kubosen.umpire.umpire import Umpire
from tests.support.brawl import brawling_order

SCENARIOS = tuple(shipped_scenarios())
# A small battle with every key that a scenario can have.
EVERYTHING = Path(__file__).with_name("everything.toml")
RULESETS = tuple(shipped_rulesets())


def _at_random(umpire, rng):
    while umpire.to_move:
        yield rng.choice(legal_actions(umpire.table))


def _by_verb(umpire, rng):
    """Rare verbs come up as often as those with hundreds of orders."""
    while umpire.to_move:
        actions = legal_actions(umpire.table)
        verb = rng.choice(sorted({action.verb for action in actions}))
        yield rng.choice([action for action in actions if action.verb == verb])


def _brawling(umpire, rng):
    while umpire.to_move:
        yield brawling_order(umpire, rng)


def _as_captain(umpire, rng):
    captain = shipped_bot("captain")
    while side := umpire.to_move:
        for index, order in enumerate(captain.orders(umpire.view(side), umpire.log(side), rng)):
            action = parse_action(str(order))
            if index and action not in legal_actions(umpire.table):
                break
            yield action
            if action == END:
                break


# Each yields the next order for an umpire, which the caller must play before asking again.
STYLES = {"random": _at_random, "brawl": _brawling, "verbs": _by_verb, "captain": _as_captain}


@cache
def _battle(scenario, rules, other_options):
    scenario = EVERYTHING.read_bytes() if scenario == EVERYTHING.stem else scenario
    plain = battle_from_bytes(scenario, rules, {})
    options = plain.rules.options
    flipped = {name: not getattr(options, name) for name in options.__struct_fields__}
    return battle_from_bytes(scenario, rules, flipped) if other_options else plain


class Case(NamedTuple):
    scenario: str
    style: str
    seed: int
    other_options: bool = False  # every option of the ruleset is set the other way
    rules: str = "standard"

    @classmethod
    def numbered(cls, number):
        """The first `ROUND` numbers take each battle in each style, and under each ruleset."""
        rest, scenario = divmod(number, len(SCENARIOS))
        style = list(STYLES)[rest % len(STYLES)]
        # Each round moves the rulesets on by one, so that a long run meets every pairing.
        rules = RULESETS[(rest + scenario + number // ROUND) % len(RULESETS)]
        return cls(SCENARIOS[scenario], style, number, number % 7 == 6, rules)

    def __str__(self):
        return f"{self.scenario}-{self.rules}-{self.style}-{self.seed}"

    def begin(self):
        battle = _battle(self.scenario, self.rules, self.other_options)
        return Umpire.begin(battle, Dice.from_seed(self.seed))

    def orders(self, umpire):
        return STYLES[self.style](umpire, Random(f"orders {self.seed}"))


ROUND = len(SCENARIOS) * max(len(STYLES), len(RULESETS))


def odd_orders(view, rng, count):
    """Orders made of words that mean something to this side. Nearly all are illegal."""
    battle, own = view.battle, view.own
    markers = [name for side in battle.markers for name in battle.markers[side]]
    markers += battle.spares[view.side]
    hexes = [battle.board.numbers[m.hex] for m in view.enemy.markers] + ["0000"]
    ships, units, bases = [*battle.ships], [*battle.units] or ["none"], [*battle.bases]
    labels, routes = [*battle.labels[view.enemy.side]], [*battle.routes, "nowhere"]
    priorities = ["carriers", "cripples", "admirals"]
    grammar = {
        "place": (markers, hexes),
        "split": (ships,),
        "transfer": (ships, markers),
        "merge": (markers, markers),
        "scuttle": (ships,),
        "cap": (units,),
        "search": (markers + bases, labels, ["air", "fleet"]),
        "recall": (markers,),
        "scout": (units,),
        "arm": (ships + bases, ["land", "ships", "moon"]),
        "move": (markers, hexes),
        "dash": (markers, hexes),
        "strike": (units, labels + bases),
        "send": (units, routes, ["base", "shipping"]),
        "aim": (ships + bases, labels + routes, priorities),
        "hold": (ships + bases,),
        "orders": (markers, ["press", "avoid"], priorities, ["", "bombard"]),
        "patrol": (["S1", "S2", "S13"], hexes),
        "hunt": (["S1", "S2", "F1"], ["any", "carriers", "whales"]),
    }
    apt = [*STEPS[view.step].verbs, "orders"]
    apt += [verb.name for verb in ask(view).verbs() if view.step in verb.steps]
    for _ in range(count):
        verb = rng.choice(apt if rng.random() < 0.8 else [*grammar])
        words = [rng.choice(choices) for choices in grammar[verb]]
        if hexes in grammar[verb] and words[0] in own.markers and rng.random() < 0.9:
            near = own.markers[words[0]].hex + rng.choice(sorted(within(3)))
            words[1] = battle.board.numbers.get(near, "0000")
        if rng.random() < 0.1:
            words = rng.sample([*words, "end"], rng.randrange(len(words) + 2))
        yield parse_action(" ".join([verb, *words]).strip())
