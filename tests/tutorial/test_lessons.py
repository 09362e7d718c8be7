"""The tutorial as its coach would have it, and as a pupil who does not listen plays it."""

import gzip
import re
from pathlib import Path
from random import Random

import kubosen.tutorial
from kubosen.files.battles import shipped_scenarios
from kubosen.model import events
from kubosen.model.actions import END
from kubosen.model.hexes import distance
from kubosen.model.terms import JAPAN, US
from kubosen.rules.pieces import home_hex, labelled
from kubosen.saves import file
from kubosen.tutorial.lessons import lesson
from kubosen.tutorial.recap import debrief, recap, skills
from kubosen.words.messages import catalogue
from kubosen.words.names import Names
from tests.tutorial.pupil import is_idle, obedient, positions

STRAYS = 60
RELEASED = Path(__file__).with_name("samples") / "tutorial-format-1.json.gz"


def names(remarks):
    return [each.key.rpartition(".")[2] for each in remarks]


def test_an_obedient_pupil_meets_everything_sinks_the_carrier_and_wins():
    taught = []
    for umpire in positions():
        view = umpire.view(US)
        if not view.result and not is_idle(view):
            taught.append(lesson(view).topic)
    assert list(dict.fromkeys(taught)) == [
        *("cap", "chit", "search", "strike", "objective", "sail", "renew", "service", "staff"),
        *("night", "blunder"),
    ]
    log = umpire.log(US)
    assert all(skills(view, log).values())
    assert [(e.ship, e.turn) for e in log if isinstance(e, events.Sunk)] == [("ryujo", 2)]
    assert names(recap(view, log)) == ["surprised", "station"]
    assert (umpire.result.winner, umpire.result.level) == (US, "decisive")
    assert names(debrief(view)) == ["sunk", "station", "no_landing", "losses"]
    assert umpire.battle.scenario.id not in shipped_scenarios()


def test_a_pupil_who_does_nothing_is_credited_with_nothing():
    *_, umpire = positions(lambda view: END)
    met = skills(umpire.view(US), umpire.log(US))
    assert [skill for skill, done in met.items() if done] == ["chit"]


def sailing_away(view):
    east = [a for a in view.actions if a.verb == "move"]
    return max(east, key=lambda action: action.target, default=END)


def test_sailing_away_and_never_searching_is_reproved_and_loses():
    said = set()
    for umpire in positions(sailing_away):
        view = umpire.view(US)
        said |= set(names(recap(view, umpire.log(US))))
        if not view.result and view.step != "setup":
            said |= set(names([lesson(view).text]))
    assert {"astray", "no_search", "landed"} <= said
    assert not {"on_course", "on_station"} & said
    assert (umpire.result.winner, umpire.result.level) == (JAPAN, "decisive")
    assert names(debrief(view)) == ["afloat", "no_station", "landed", "losses"]


def test_sinking_the_carrier_and_neglecting_the_objective_is_a_lesser_victory():
    *_, umpire = positions(lambda view: END if view.step == "fleet" else obedient(view))
    assert (umpire.result.winner, umpire.result.level) == (US, "marginal")
    assert names(debrief(umpire.view(US)))[:3] == ["sunk", "no_station", "landed"]


def test_a_tutorial_begun_in_the_first_release_goes_on_under_its_own_rules():
    old = file.loads(gzip.decompress(RELEASED.read_bytes())).umpire
    assert (old.turn, old.battle.scenario.japan.objectives) == (1, ())
    said = set()
    for umpire in positions(umpire=old):
        if not umpire.result:
            said |= set(names([lesson(umpire.view(US)).text]))
    assert umpire.result.winner is US
    # It has no landing to speak of.
    assert "objective" not in said
    assert not {"landed", "no_landing"} & set(names(debrief(umpire.view(US))))


def test_a_reloaded_game_goes_on_with_the_same_lessons_and_dice():
    for number, umpire in enumerate(positions()):
        if number % 8 == 0 and not umpire.result:
            pair = [umpire.clone(), file.loads(file.dumps(umpire, {})).umpire]
            for each in pair:
                for order in lesson(each.view(US)).orders:
                    each.play(order)
            assert pair[0].log(US) == pair[1].log(US)


def stray(rng):
    heed = rng.random()

    def choose(view):
        if rng.random() < heed:
            return obedient(view)
        verb = rng.choice(sorted({action.verb for action in view.actions}))
        return rng.choice([action for action in view.actions if action.verb == verb])

    return choose


def check_lesson(umpire, name, label=None, hexes=None, home=None, fleet=None, hex=None, **_):
    """Each claim in a lesson's text, against the umpire's own state."""
    state, battle = umpire.table.state, umpire.battle
    own, target = state.forces[US], labelled(state.forces[JAPAN], label)
    here = [(battle.units[n].role, u.status) for n, u in own.air.items() if u.home == home]
    bombers = {status for role, status in here if role != "fighter"}
    assert (target is None) == (label is None)
    if name in ("welcome", "cap", "cap_more"):
        assert ("fighter", "ready") in here
    if name in ("strike_carrier", "strike_base", "strike_other"):
        assert target.ships
        assert distance(home_hex(battle, own, home), target.hex) <= hexes
        assert "ready" in bombers
        assert ("ryujo" in target.ships) or name == "strike_other"
    if name.startswith("service"):
        assert "unserviced" in bombers
    if name in ("blunder", "search_night", "service_night", "sailed_night"):
        assert state.night
    if name == "blunder":
        assert not target.contact
        assert battle.board.hexes[hex] == target.hex
        assert "fleet" in state.forces[JAPAN].chits
    if name == "on_station":
        assert own.markers[fleet].hex == battle.bases["henderson-field"].hex
    if name in ("too_early", "blind"):
        assert not any(marker.contact for marker in state.forces[JAPAN].markers.values())
        assert ("search" in own.chits) == (name == "blind")
    if name == "renew":
        assert 0 < target.contact < state.turn
    if name == "roll":
        assert own.searches
    if name == "strike_away":
        assert own.strikes
    if name == "surprised":
        assert isinstance(
            next(e for e in reversed(umpire.log(US)) if e.rule == "6.4"), events.Blundered
        )
    if fleet:
        assert own.markers[fleet].ships


def check_recap(umpire, name, label=None, ship=None, **_):
    japan = umpire.table.state.forces[JAPAN]
    if name == "dummy":
        assert labelled(japan, label) is None
    if name == "sunk":
        assert japan.ships[ship].wreck is not None
    if name == "carrier":
        assert "ryujo" in labelled(japan, label).ships or japan.ships["ryujo"].wreck is not None


def test_a_stray_is_told_only_the_truth_and_given_only_legal_orders():
    keys = set()
    for seed in range(STRAYS):
        for umpire in positions(stray(Random(seed))):
            view = umpire.view(US)
            remarks = recap(view, umpire.log(US))
            for each in remarks:
                check_recap(umpire, each.key.rpartition(".")[2], **each.details)
            if not view.result and view.step != "setup":
                now = lesson(view)
                check_lesson(umpire, now.text.key.rpartition(".")[2], **now.text.details)
                trial = umpire.clone()
                for order in now.orders:
                    trial.play(order)
                assert now.orders[-1] == END
                remarks.append(now.text)
                keys.add(f"tutorial.title.{now.topic}")
            # No id, and no English, is left in the Japanese.
            told = " ".join(each.sentence(Names(view, "ja")) for each in remarks)
            assert not re.search(r"[a-z{]|[FD]\d", re.sub(r"\]\(\w+\)", "", told))
            keys |= {each.key for each in remarks}
        assert umpire.result
    assert len(keys) > 35
    assert keys <= set(catalogue("en"))


def test_every_lesson_and_recap_in_the_catalogue_is_one_that_the_coach_can_give():
    source = "".join(
        p.read_text("utf-8") for p in Path(kubosen.tutorial.__file__).parent.glob("*.py")
    )
    words = set(re.findall(r'[".](\w+)"', source)) | {"strike_carrier", "strike_base"}
    spoken = [
        k for k in catalogue("en") if re.match(r"tutorial\.(lesson|recap|debrief|title|skill)\.", k)
    ]
    assert [key for key in spoken if key.rpartition(".")[2] not in words] == []
