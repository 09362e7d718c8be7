"""A whole state that fits one side's view and log, drawn at random.

Beyond what the log shows, it takes the enemy to keep his battle orders, and to fly full strikes
and half his fighters on CAP.
"""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from kubosen.belief import Belief
from kubosen.belief.aircraft import draw_aircraft
from kubosen.belief.markers import draw_markers
from kubosen.belief.submarines import draw_submarines, sinkings
from kubosen.fog.view import View
from kubosen.model.events import Event
from kubosen.model.state import Force, State
from kubosen.model.terms import SPEEDS
from kubosen.rules import damage, setup
from kubosen.rules.dice import KEY_BYTES, Dice
from kubosen.rules.table import Table


class Guesser:
    """Reads the log once, for as many guesses as are wanted."""

    def __init__(self, view: View, log: Sequence[Event]) -> None:
        self.belief = Belief(view, log)
        self._view, self._traces = view, self.belief.traces
        self._outline, self._patrols_sunk = view.outline(), sinkings(view, log)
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
            draw_markers(self.belief, force, rng)
            self._take_up_the_step(state, force, rng)
            self._damage(table, force)
            self._keep_up(force)
            draw_aircraft(table, force, self._traces, rng)
            if view.enemy.submarines:
                draw_submarines(view, force, self._patrols_sunk, rng)
        return state

    def _take_up_the_step(self, state: State, force: Force, rng: Random) -> None:
        """Which markers may still move, and how they stood when the step began."""
        traces = self._traces
        for labels in traces.merged:
            idle = [m for m in force.markers.values() if m.label in labels - traces.sailed]
            if fleets := [marker for marker in idle if not marker.dummy]:
                fleet = rng.choice(fleets)
                force.markers[fleet.id] = replace(fleet, halted=True)
        markers = force.markers.values()
        force.before = tuple(
            [replace(m, contact=0) if m.label in traces.just_met else m for m in markers]
        )
        if state.step == "fleet" and state.to_move is force.side:
            force.acted = frozenset([m.id for m in markers if m.label in traces.sailed])

    def _add_what_is_known(self, force: Force) -> None:
        traces, battle = self._traces, self._view.battle
        loads = {name: ship.loads for name, ship in force.ships.items() if ship.loads}
        for landed, there in traces.landings:
            for _ in range(landed):
                # Ships unload side by side.
                loads[max(loads, key=lambda n: (loads[n] > 0, n in there, loads[n]))] -= 1
        for name, ship in force.ships.items():
            force.ships[name] = replace(
                ship,
                loads=loads.get(name, 0),
                damage=ship.damage if ship.wreck is None else battle.ships[name].kind.hull,
                dashed=name in traces.dashed,
                torpedoes_fired=name in traces.torpedoes_fired,
                bombarded=name in traces.bombarded,
            )
        for name, field in self._view.enemy.airfields.items():
            seen = traces.base_damage.get(name, 0)
            if field.closed == (seen >= battle.bases[name].entry.closes_at):
                force.bases[name] = replace(force.bases[name], damage=seen)

    def _damage(self, table: Table, force: Force) -> None:
        """Deal the hits that were seen again, with the Returns since. None sinks a ship."""
        for name, weapons in self._traces.hits.items():
            # Fires are guessed against full hangars, but cost no aircraft.
            air = {unit: force.air[unit] for unit in force.air if force.air[unit].home == name}
            fleets = {m.id: m for m in force.markers.values() if name in m.ships}
            alone = Force(force.side, fleets, {name: force.ships[name]}, air, {})
            for weapon in weapons:
                damage.take_hit(table, alone, damage.Hit(name, weapon))
            ship, hull = alone.ships[name], table.battle.ships[name].kind.hull
            alone.ships[name] = replace(ship, damage=min(ship.damage, hull - 1))
            for _ in range(table.state.turn - self._traces.last_hit.get(name, table.state.turn)):
                damage.repair(table, alone)
            force.ships[name] = alone.ships[name]

    def _keep_up(self, force: Force) -> None:
        """No ship is slower than her fleet has been seen to sail since it was hit."""
        for marker in force.markers.values():
            slowest = self._traces.speed.get(marker.label, SPEEDS[-1])
            for name in marker.ships:
                ship, best = force.ships[name], self._view.battle.ships[name].speed
                if ship.damage and ship.speed > slowest >= best:
                    force.ships[name] = replace(ship, speed=slowest)


def guess(view: View, log: Sequence[Event], rng: Random) -> State:
    return Guesser(view, log).draw(rng)
