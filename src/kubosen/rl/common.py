"""What the two environments share."""

from os import PathLike, fspath

from kubosen.files.battles import read_battle
from kubosen.fog.view import View
from kubosen.model.battle import Battle
from kubosen.model.hexes import hex_number
from kubosen.model.terms import JAPAN

Source = str | PathLike[str]


def battle_of(scenario: Source, rules: Source | None) -> Battle:
    return read_battle(fspath(scenario), None if rules is None else fspath(rules))


def checked_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, "ansi"):
        raise ValueError(f"render_mode must be None or 'ansi', not {render_mode!r}")
    return render_mode


def win(view: View) -> float:
    winner = view.result and view.result.winner
    return 0.0 if winner is None else 1.0 if winner is view.side else -1.0


def margin(view: View) -> int:
    """This side's lead less par, once the game is over."""
    if view.result is None:
        return 0
    return view.result.margin if view.side is JAPAN else -view.result.margin


def text(view: View) -> str:
    """The clock and the map. Contacted markers have a star."""
    lines = [f"Turn {view.turn}, phase {view.phase}: {view.step}, {view.side} to move"]
    own = [(m.label, m.hex, m.contact) for m in view.own.markers.values()]
    enemy = [(m.label, m.hex, m.contact) for m in view.enemy.markers]
    for side, markers in ((view.side, sorted(own)), (view.enemy.side, enemy)):
        places = [f"{name}{'*' * bool(seen)} {hex_number(at)}" for name, at, seen in markers]
        lines.append(f"{side}: {', '.join(places)}")
    return "\n".join(lines)
