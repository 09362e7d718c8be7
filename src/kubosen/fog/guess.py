"""A whole state that fits one side's view and log, drawn at random.

It always agrees with the view. Beyond that it takes the enemy to keep his fleets as they sailed,
to keep their battle orders, and to fly full strikes and half his fighters on CAP.
"""

from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from kubosen.fog.guess_air import draw_air
from kubosen.fog.guess_fleets import FleetGuesser
from kubosen.fog.plot import Plot
from kubosen.fog.tally import Tally
from kubosen.fog.view import View
from kubosen.model.events import Event
from kubosen.model.state import Force, State
from kubosen.rules import damage, setup
from kubosen.rules.dice import KEY_BYTES, Dice
from kubosen.rules.table import Table


class Guesser:
    """Reads the log once, for as many guesses as are wanted."""

    def __init__(self, view: View, log: Iterable[Event]) -> None:
        self._view = view
        self._plot = plot = Plot(view.battle, view.enemy.side)
        self._tally = tally = Tally(plot)
        for event in log:
            tally.note(event)
            plot.note(event)
        self._fleets = FleetGuesser(plot, view.enemy.markers, view.enemy.sunk)
        self._outline = view.outline()
        self._add_what_is_known(self._outline.forces[view.enemy.side])

    def draw(self, rng: Random) -> State:
        view, state = self._view, self._outline.copy()
        side, dice = view.enemy.side, Dice(rng.randbytes(KEY_BYTES))
        if view.revealed:
            state.forces[side] = view.revealed.copy()
        elif view.step == "setup":
            state.forces[side] = setup.lay_out(view.battle, dice).state.forces[side]
        else:
            table, force = Table(view.battle, state, dice), state.forces[side]
            self._fleets.draw(force, rng)
            met = self._plot.just_met
            force.before = tuple(
                [replace(m, contact=0) if m.label in met else m for m in force.markers.values()]
            )
            self._damage(table, force, rng)
            draw_air(table, force, self._tally, rng)
        return state

    def _add_what_is_known(self, force: Force) -> None:
        tally, battle, ashore = self._tally, self._view.battle, force.landed
        for name, ship in sorted(force.ships.items(), key=lambda item: item[1].wreck is not None):
            unloaded = min(ashore, ship.loads)
            ashore -= unloaded
            force.ships[name] = replace(
                ship,
                loads=ship.loads - unloaded,
                damage=0 if ship.wreck is None else battle.ships[name].kind.hull,
                torpedoes_fired=name in tally.torpedoes_fired,
                bombarded=name in tally.bombarded,
            )
        for name, field in self._view.enemy.airfields.items():
            closes_at = battle.bases[name].entry.closes_at
            if field.closed == (tally.runways[name] >= closes_at):
                force.bases[name] = replace(force.bases[name], damage=tally.runways[name])

    def _damage(self, table: Table, force: Force, rng: Random) -> None:
        """Deal the hits that were seen again, with the Returns between them. None sinks a ship."""
        blows = self._tally.blows
        if not blows:
            return
        # Fires are guessed against full hangars, but cost no aircraft.
        air, written_off, turn = force.air.copy(), force.written_off, blows[0].turn
        for blow in blows:
            for _ in range(blow.turn - turn):
                damage.repair(table, force)
            turn, name = blow.turn, rng.choice(blow.ships)
            for _ in range(blow.hits):
                damage.take_hit(table, force, damage.Hit(name, blow.weapon))
            hull, ship = table.battle.ships[name].kind.hull, force.ships[name]
            if ship.damage >= hull:
                force.ships[name] = replace(ship, damage=hull - 1)
        for _ in range(table.state.turn - turn):
            damage.repair(table, force)
        force.air, force.written_off = air, written_off


def guess(view: View, log: Iterable[Event], rng: Random) -> State:
    return Guesser(view, log).draw(rng)
