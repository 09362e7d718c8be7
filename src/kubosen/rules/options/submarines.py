"""14.6: patrols, placed in secret, that sight what passes and may attack it."""

from collections.abc import Iterator
from functools import lru_cache, partial

from msgspec.structs import replace

from kubosen.model.actions import Action
from kubosen.model.battle import Battle
from kubosen.model.events import Engaged, Searched, SubmarineAttack, Surfaced
from kubosen.model.hexes import APART, Hex
from kubosen.model.rolls import Volley
from kubosen.model.ruleset import adjusted
from kubosen.model.state import Fix, Force, Marker, Submarine
from kubosen.model.terms import ENEMY, QUARRIES, FleetKind, Side, Step
from kubosen.rules import contact, damage
from kubosen.rules.dice import chance
from kubosen.rules.moments import Verb
from kubosen.rules.pieces import by_label, fleet_kind, types_of
from kubosen.rules.questions import Questions
from kubosen.rules.table import Refusal, Table
from kubosen.rules.targets import pick

RULE = "14.6"
_STEPS: tuple[Step, ...] = ("setup", "fleet")


def patrols_of(battle: Battle, side: Side) -> list[str]:
    """The ids of those that the side starts with."""
    given, rules = battle.scenario.of(side).submarines, battle.rules
    count = rules.submarines.patrols if given is None else given
    return [f"S{n}" for n in range(1, count * rules.options.submarines + 1)]


@lru_cache(maxsize=64)
def waters(battle: Battle, side: Side) -> tuple[Hex, ...]:
    """Where the side's patrols may start."""
    board, radius = battle.board, battle.rules.submarines.waters
    aims = [o.hex for each in Side for o in battle.scenario.of(each).objectives if o.hex]
    centres = {board.hexes[number] for number in aims}
    barred = {place for zone in battle.zones[ENEMY[side]].values() for place in zone}
    near = {h for h in board.sailing for centre in centres if APART[h - centre] <= radius}
    own = {place for zone in battle.zones[side].values() for place in zone}
    return tuple(sorted(near - barred | own))


@lru_cache(maxsize=4096)
def cruise(battle: Battle, here: Hex, hexes: int) -> tuple[Hex, ...]:
    """The hexes within so many by sea."""
    found = {here}
    for _ in range(hexes):
        found |= {there for place in found for there in battle.board.sailing[place]}
    return tuple(sorted(found))


def _berths(table: Table, side: Side, patrol: Submarine) -> tuple[Hex, ...]:
    if table.state.step == "setup":
        return waters(table.battle, side)
    return cruise(table.battle, patrol.hex, table.rules.submarines.move)


@lru_cache(maxsize=1024)
def _moves(battle: Battle, name: str, here: Hex, berths: tuple[Hex, ...]) -> list[Action]:
    return [Action("patrol", name, battle.board.numbers[h]) for h in berths if h != here]


def _legal_moves(table: Table, force: Force) -> list[Action]:
    actions = []
    for patrol in force.submarines:
        if patrol.id not in force.acted:
            berths = _berths(table, force.side, patrol)
            actions += _moves(table.battle, patrol.id, patrol.hex, berths)
    return actions


def _legal_hunts(_table: Table, force: Force) -> list[Action]:
    free = [patrol for patrol in force.submarines if patrol.id not in force.ordered]
    return [Action("hunt", p.id, quarry) for p in free for quarry in QUARRIES if quarry != p.quarry]


def _every(verb: str, battle: Battle, side: Side) -> Iterator[Action]:
    sea = [battle.board.numbers[place] for place in battle.board.sailing]
    words = QUARRIES if verb == "hunt" else sea
    return (Action(verb, name, word) for name in patrols_of(battle, side) for word in words)


def _own(force: Force, name: str) -> Submarine:
    for patrol in force.submarines:
        if patrol.id == name:
            return patrol
    raise Refusal("no_patrol", marker=name)


def _update(force: Force, patrol: Submarine) -> None:
    force.submarines = tuple([patrol if p.id == patrol.id else p for p in force.submarines])


def _move(table: Table, force: Force, action: Action) -> None:
    patrol, rules = _own(force, action.piece), table.rules.submarines
    there, placing = table.battle.board.hexes.get(action.target), table.state.step == "setup"
    details = {"marker": patrol.id, "hex": action.target}
    if patrol.id in force.acted:
        raise Refusal("already_placed" if placing else "already_moved", marker=patrol.id)
    if there is None or there not in table.battle.board.sailing:
        raise Refusal("not_sea", hex=action.target)
    if there == patrol.hex:
        raise Refusal("already_there", **details)
    if there not in _berths(table, force.side, patrol):
        reason = "outside_waters" if placing else "patrol_too_far"
        raise Refusal(reason, **details, most=rules.waters if placing else rules.move)
    _update(force, replace(patrol, hex=there))
    force.acted |= {patrol.id}


def _hunt(_table: Table, force: Force, action: Action) -> None:
    patrol = _own(force, action.piece)
    if action.target not in QUARRIES:
        raise Refusal("bad_word", word=action.target, choices=", ".join(QUARRIES))
    if patrol.id in force.ordered:
        raise Refusal("already_ordered", marker=patrol.id)
    if action.target == patrol.quarry:
        raise Refusal("no_change")
    _update(force, replace(patrol, quarry=action.target))
    force.ordered |= {patrol.id}


class Rule(Questions):
    def verbs(self) -> list[Verb]:
        return [
            *super().verbs(),
            Verb("patrol", 2, _STEPS, _move, _legal_moves, partial(_every, "patrol", self.battle)),
            Verb("hunt", 2, _STEPS, _hunt, _legal_hunts, partial(_every, "hunt", self.battle)),
        ]

    def submarine_toll(self, force: Force, fleet: Marker) -> float:
        rules, side = self.rules.submarines, ENEMY[force.side]
        attacks = chance(rules.sighting.at(self.night)) * (1 - chance(self._screen(fleet)))
        hits = rules.torpedoes * chance(self._aim(side, slow=False))
        return attacks * hits * damage.damage_of(self.rules, "torpedo", side)

    def laid_out(self, table: Table) -> None:
        super().laid_out(table)
        for side, force in table.state.forces.items():
            force.submarines = tuple(
                Submarine(name, table.cup(side, "setup", name).draw([*waters(self.battle, side)]))
                for name in patrols_of(self.battle, side)
            )

    def turn_began(self, table: Table) -> None:
        super().turn_began(table)
        for force in table.state.forces.values():
            force.fixes = tuple([fix for fix in force.fixes if fix.turn == self.turn - 1])

    def combat_ended(self, table: Table) -> None:
        state = table.state
        for side in (ENEMY[state.to_move], state.to_move):
            force, enemy = state.forces[side], state.forces[ENEMY[side]]
            if enemy.chits[-1] == "fleet":
                # By hex, since which patrol is which is the owner's secret.
                for patrol in sorted(force.submarines, key=lambda p: (p.hex, p.quarry)):
                    self._watch(table, force, enemy, patrol)
        super().combat_ended(table)

    def _watch(self, table: Table, force: Force, enemy: Force, patrol: Submarine) -> None:
        rules, side, sighted = self.rules.submarines, force.side, []
        need, when = rules.sighting.at(self.night), table.now(side, RULE)
        for m in by_label(enemy):
            if APART[m.hex - patrol.hex] <= rules.reach:
                roll = table.cup(side, "periscope", m.label).roll(need)
                table.tell(Searched(*when, patrol.id, m.label, m.hex, "submarine", roll, need, 0))
                sighted += [m] * (roll <= need)
        if not sighted:
            return
        table.tell(Surfaced(*when, patrol.hex))
        for marker in sighted:
            if marker.dummy:
                contact.remove_dummy(table, enemy, marker, RULE, returns=True)
            else:
                contact.reveal(table, enemy, marker, RULE)
        fleets = [m for m in sighted if m.ships]
        if fleets := [m for m in fleets if patrol.quarry in ("any", self._kind(m))]:
            self._attack(table, force, enemy, patrol, max(fleets, key=self._prize))
        force.fixes = self._fixes(force, patrol)

    def _fixes(self, force: Force, patrol: Submarine) -> tuple[Fix, ...]:
        """After it has signalled. If it was sunk, the enemy cannot tell what other fix was its."""
        if patrol in force.submarines:
            return tuple(sorted({*force.fixes, Fix(self.turn, patrol.hex)}))
        stale = Fix(self.turn - 1, patrol.hex)
        return tuple([fix for fix in force.fixes if force.submarines and fix != stale])

    def _kind(self, fleet: Marker) -> FleetKind:
        return fleet_kind(self.battle, fleet.ships)

    def _prize(self, fleet: Marker) -> int:
        return max([self.battle.ships[name].kind.value for name in fleet.ships])

    def _screen(self, fleet: Marker) -> int:
        rules, kinds = self.rules.submarines, [self.battle.ships[n].kind for n in fleet.ships]
        destroyers = sum([kind.nimble and kind.role == "warship" for kind in kinds])
        return min(rules.screen_best, -(-destroyers // rules.screen_ships))

    def _aim(self, side: Side, slow: bool) -> int:
        rules = self.rules.submarines
        quality = self.battle.scenario.of(side).submarine_quality
        return adjusted(rules.hit, quality + rules.slow_bonus * slow)

    def _attack(
        self, table: Table, force: Force, enemy: Force, patrol: Submarine, fleet: Marker
    ) -> None:
        side, screen, when = force.side, self._screen(fleet), table.now(force.side, RULE)
        roll = table.cup(enemy.side, "screen", fleet.label).roll(screen) if screen else 0
        ships = types_of(self.battle, fleet.ships)
        attacks = [(e.side, e.target) for e in table.events if isinstance(e, SubmarineAttack)]
        earlier, where = attacks.count((side, fleet.label)), (fleet.hex, patrol.hex)

        def report(*volleys: Volley) -> SubmarineAttack:
            return SubmarineAttack(
                *when, fleet.label, *where, ships, roll, screen, volleys, earlier=earlier
            )

        if 0 < roll <= screen:
            force.submarines = tuple([p for p in force.submarines if p is not patrol])
            table.tell(report())
            return
        mark = pick(table, enemy, fleet.ships, self._kind(fleet))[0]
        need = (self._aim(side, enemy.ships[mark].speed >= "D"),)
        cup, type_ = table.cup(side, "torpedoes", fleet.label), self.battle.ships[mark].type
        rolls, hits = cup.fire(self.rules.submarines.torpedoes, need)
        table.tell(report(Volley("attack", side, "", type_, "torpedo", need, rolls, hits)))
        table.tell(Engaged(*table.now(enemy.side, RULE), (mark,)))
        damage.take_hits(table, enemy, [damage.Hit(mark, "torpedo")] * hits)
