"""Whether a state could have come about: all that the rules take for granted."""

from kubosen.model.battle import Battle
from kubosen.model.hexes import distance
from kubosen.model.state import Arms, Force, Marker, State, Strike
from kubosen.model.terms import CHITS, ENEMY, RETURN_PHASE
from kubosen.rules.options.arming import ROLES
from kubosen.rules.options.submarines import patrols_of, waters
from kubosen.rules.position import ask_of_turn
from kubosen.rules.search import searcher_of
from kubosen.rules.setup import chart_columns, fresh_force
from kubosen.saves.errors import require


def check_state(battle: Battle, state: State, pending: bool = False) -> None:
    """Raises `Fault`. Only a state with `pending` orders may have a step's work half done."""
    _check_clock(battle, state)
    _check_weather(battle, state)
    for side, force in state.forces.items():
        busy = state.step if pending and side is state.to_move else ""
        _check_ships(battle, force, state.turn)
        _check_markers(battle, state, force, busy)
        _check_aircraft(battle, force, state.turn, scuttling=busy == "reorganise")
        _check_bases(battle, state, force)
        _check_arms(battle, force)
        _check_submarines(battle, state, force)
    for side, force in state.forces.items():
        for strike in force.strikes:
            _check_strike(battle, state, force, strike)
        searching = pending and side is state.to_move and state.step == "search"
        require(searching or not (force.searches or force.scouts), "search", side)
        require(battle.rules.options.scouting or not force.scouts, "search", side)
        out = {name for name, unit in force.air.items() if unit.status == "landing"}
        require(len(out.intersection(force.scouts)) == len(force.scouts), "search", side)
        _check_searches(battle, state, force)
    if result := state.result:
        require((result.winner is None) == (result.level == "draw"), "result")
        require(result.level == "resigned" or state.phase == RETURN_PHASE, "result")


def check_step(battle: Battle, state: State, pending: bool) -> None:
    """What a game that goes on remembers of the step that it is in."""
    require(state.phase < RETURN_PHASE, "clock")
    for side, force in state.forces.items():
        moving, before = side is state.to_move, {marker.id: marker for marker in force.before}
        for marker in force.before:
            _check_marker(battle, state, force, marker)
        require(len({marker.label for marker in force.before}) == len(before), "step", side)
        require(moving or not (force.acted or force.ordered or force.arms.ordered), "step", side)
        _check_acted(state, force)
        if state.step == "reorganise" and moving and pending:
            hexes = {marker.hex for marker in force.before}
            require(all(m.hex in hexes for m in force.markers.values()), "step", side)
            continue
        for marker in force.markers.values():
            if state.step == "search" and marker.id in force.acted:
                require(pending and marker.id not in before and marker.dummy, "step", side)
                continue
            old = before.pop(marker.id, None)
            require(old and (old.label, old.ships) == (marker.label, marker.ships), "step", side)
            sailed = state.step in ("setup", "fleet") and marker.id in force.acted
            require(old and (sailed or old.hex == marker.hex), "step", side)
        # Only a dummy that a fleet has run into leaves the map in the middle of a step.
        run_into = state.step == "fleet" and not moving
        require(all(run_into and m.dummy for m in before.values()), "step", side)


def _check_acted(state: State, force: Force) -> None:
    pieces = {*force.markers, *(patrol.id for patrol in force.submarines)}
    if state.step in ("reorganise", "carrier", "base"):
        pieces = {*force.ships, *force.bases}
    require(force.acted <= pieces, "step", force.side)


def _check_clock(battle: Battle, state: State) -> None:
    require(1 <= state.turn <= battle.scenario.turns and state.phase <= RETURN_PHASE, "clock")
    require(state.night == battle.is_night(state.turn), "clock")
    acting = 0 < state.phase < RETURN_PHASE
    require(acting == (state.first is not None), "clock")
    require((state.step in CHITS) == bool(state.phase), "clock")
    require(state.step != "setup" or state.turn == 1, "clock")
    for side, force in state.forces.items():
        waits = acting and state.to_move is state.first and side is not state.first
        drawn = min(state.phase, len(CHITS)) - waits
        require(len(force.chits) == len(set(force.chits)) == drawn, "chits", side)
    require(not acting or state.forces[state.to_move].chits[-1] == state.step, "clock")


def _check_weather(battle: Battle, state: State) -> None:
    rules, weather = battle.rules, state.weather
    require((weather is not None) == (rules.options.weather and state.step != "setup"), "weather")
    most = rules.weather.squalls + rules.weather.fronts
    require(not weather or len(weather.clouds) <= most, "weather")


def _check_ships(battle: Battle, force: Force, turn: int) -> None:
    cards = {name: battle.ships[name] for name in fresh_force(battle, force.side, turn).ships}
    _same_pieces(set(cards), set(force.ships))
    sailing = [name for marker in force.markers.values() for name in marker.ships]
    in_fleets = set(sailing)
    require(len(sailing) == len(in_fleets) and in_fleets <= cards.keys(), "fleets", force.side)
    for name, ship in force.ships.items():
        card, afloat = cards[name], ship.wreck is None
        require(afloat == (name in in_fleets), "ship_place", name)
        require(afloat or ship.wreck in battle.board.sailing, "ship_place", name)
        require(card.entry.damage <= ship.damage <= card.kind.hull - afloat, "ship", name)
        require(ship.speed >= card.speed and ship.loads <= card.entry.loads, "ship", name)
    ashore = sum(card.entry.loads - force.ships[name].loads for name, card in cards.items())
    require(force.landed == ashore, "loads", force.side)


def _same_pieces(wanted: set[str], found: set[str]) -> None:
    require(found <= wanted, "no_piece", min(found - wanted, default=""))
    require(found == wanted, "missing", min(wanted - found, default=""))


def _check_markers(battle: Battle, state: State, force: Force, busy: str) -> None:
    side, markers = force.side, force.markers.values()
    cards = {n: card for n, card in battle.markers[side].items() if card.arrives <= state.turn}
    for marker in markers:
        _check_marker(battle, state, force, marker)
        split = busy == "reorganise" and marker.parent in force.markers
        require(split or not marker.parent, "marker_state", marker.id)
    require(len({marker.label for marker in markers}) == len(markers), "labels", side)
    fleets = [(m.id, m.column) for m in markers if not m.dummy]
    fleets += [(spare.id, spare.column) for spare in force.spares]
    names = [name for name, card in cards.items() if card.fleet] + [*battle.spares[side]]
    require(sorted(name for name, _ in fleets) == sorted(names), "fleets", side)
    columns = {n for _, n in fleets}
    require(
        len(columns) == len(fleets) and columns <= {*chart_columns(battle, side)}, "fleets", side
    )
    lost = force.lost_dummies
    for name in lost:
        dummy = name in cards and not cards[name].fleet
        require(dummy and name not in force.markers and lost.count(name) == 1, "marker", name)
    if state.step == "setup":
        _same_pieces(set(cards), set(force.markers))
        for marker in markers:
            zone = battle.zones[side][cards[marker.id].zone]
            require(marker.hex in zone and not marker.contact, "marker_state", marker.id)


def _check_marker(battle: Battle, state: State, force: Force, marker: Marker) -> None:
    name, card = marker.id, battle.markers[force.side].get(marker.id)
    require(
        (card and card.arrives <= state.turn) or name in battle.spares[force.side], "marker", name
    )
    require(marker.label in battle.labels[force.side], "labels", force.side)
    require(marker.hex in battle.board.sailing, "aground", name)
    require(all(ship in force.ships for ship in marker.ships), "fleets", force.side)
    dummy, face_up = card is not None and card.fleet is None, set(marker.face_up)
    sound = (
        dummy == marker.dummy
        and not (dummy and (marker.contact or marker.column))
        and marker.contact <= state.turn
        and (marker.contact or not (face_up or marker.blanks_up))
        and len(face_up) == len(marker.face_up)
        and face_up <= set(marker.ships)
        and len(marker.ships) + marker.blanks_up <= battle.rules.pieces.fleet_ships
    )
    require(sound, "marker_state", name)
    if report := marker.report:
        allowed = battle.rules.options.wrong_reports and state.step != "setup"
        require(allowed and 1 <= report.turn <= state.turn, "marker_state", name)


def _can_be_home(battle: Battle, force: Force, home: str) -> bool:
    return home in force.bases or (home in force.ships and battle.ships[home].capacity > 0)


def _check_aircraft(battle: Battle, force: Force, turn: int, scuttling: bool) -> None:
    come = fresh_force(battle, force.side, turn).air
    for name, unit in force.air.items():
        card = battle.units[name]
        require(name in come, "no_piece", name)
        require(1 <= unit.steps <= card.steps, "unit", name)
        require(_can_be_home(battle, force, unit.home), "unit", name)
        require(unit.status != "cap" or card.role == "fighter", "unit", name)
        if unit.home in force.ships:
            parked, ship = unit.status in ("ready", "unserviced"), force.ships[unit.home]
            require(not card.land_based, "unit", name)
            require(ship.wreck is None or scuttling or not parked, "unit", name)
    flying = sorted(name for strike in force.strikes for name in strike.units)
    away = sorted(name for name, unit in force.air.items() if unit.status == "strike")
    require(flying == away, "strike", force.side)
    steps = sum(unit.steps for unit in come.values())
    left = sum(unit.steps for unit in force.air.values())
    require(left + force.shot_down + force.written_off == steps, "steps", force.side)


def _check_arms(battle: Battle, force: Force) -> None:
    arms = force.arms
    if arms == Arms():
        return
    bombers = {n for n, u in battle.units.items() if u.side is force.side and u.role in ROLES}
    homes = all(_can_be_home(battle, force, h) for h in arms.wanted | arms.ordered | arms.at_risk)
    require(battle.rules.options.arming and homes and arms.for_land <= bombers, "arms", force.side)


def _check_bases(battle: Battle, state: State, force: Force) -> None:
    _same_pieces({c.id for c in battle.bases.values() if c.side is force.side}, set(force.bases))
    for name, base in force.bases.items():
        most = battle.bases[name].entry.most_damage
        require(base.damage <= most and base.turns_closed <= state.turn, "base", name)
        falls_to = battle.bases[name].falls_to
        require(base.taken == (0 < falls_to <= base.invaders), "base", name)
        require(falls_to or not base.invaders, "base", name)
    invaders = sum(base.invaders for base in force.bases.values())
    require(invaders <= state.forces[ENEMY[force.side]].landed, "loads", ENEMY[force.side])


def _check_submarines(battle: Battle, state: State, force: Force) -> None:
    names, placing = patrols_of(battle, force.side), state.step == "setup"
    require(not placing or len(force.submarines) == len(names), "patrols", force.side)
    for fix in force.fixes:
        fresh = not placing and state.turn - 1 <= fix.turn <= state.turn
        require(names and fresh and fix.hex in battle.board.sailing, "patrols", force.side)
    for patrol in force.submarines:
        require(patrol.id in names, "no_piece", patrol.id)
        names.remove(patrol.id)
        sea = waters(battle, force.side) if placing else battle.board.sailing
        require(patrol.hex in sea, "patrols", force.side)


def _check_strike(battle: Battle, state: State, force: Force, strike: Strike) -> None:
    side, enemy = force.side, state.forces[ENEMY[force.side]]
    require(strike.units and 1 <= strike.turn <= state.turn, "strike", side)
    require(all(force.air[name].home == strike.home for name in strike.units), "strike", side)
    if strike.kind in ("route", "shipping"):
        route = battle.routes.get(strike.target)
        require(route and route.base == strike.home, "strike", side)
        require(route and (route.target or strike.kind == "shipping"), "strike", side)
        return
    # Any other strike is flown in the phase in which it is launched.
    launching = 0 < state.phase == len(force.chits) and force.chits[-1] in ("carrier", "base")
    require(launching and strike.turn == state.turn and not state.night, "strike", side)
    targets = {base.id: base.hex for base in battle.airfields[enemy.side]}
    if strike.kind == "fleet":
        targets = {marker.label: marker.hex for marker in enemy.markers.values()}
    require(strike.target in targets, "strike", side)


def _check_searches(battle: Battle, state: State, force: Force) -> None:
    if not force.searches:
        return
    rules = ask_of_turn(battle, state.turn)
    targets = {m.label: m.hex for m in state.forces[ENEMY[force.side]].markers.values()}
    searchers = {name: battle.bases[name].hex for name in force.bases}
    searchers |= {marker.id: marker.hex for marker in force.markers.values()}
    for search in force.searches:
        require(search.by in searchers and search.label in targets, "search", force.side)
        here, there = searchers[search.by], targets.pop(search.label)
        most = rules.search_range(search.method, here, searcher_of(battle, force, search.by))
        require(distance(here, there) <= most, "search", force.side)
