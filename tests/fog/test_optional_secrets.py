"""The twin-worlds test reaches each optional rule: a leak that is planted in one is caught."""

from functools import cache

import pytest
from msgspec.structs import replace

from kubosen.fog import enemy, view
from kubosen.model import events
from kubosen.model.state import Fix
from kubosen.model.terms import JAPAN, SIDES
from kubosen.rules.options import weather
from kubosen.umpire import history
from tests.fog.test_planted_leaks import wrap
from tests.support import twins
from tests.support.cases import Case
from tests.support.observers import OBSERVERS
from tests.support.positions import fleet, position, ship


@cache
def trials_of(seed):
    return list(twins.trials(Case("coral-sea", "verbs", seed, rules="advanced"), 14))


def told_to_both(is_leaked):
    def plant(patch):
        def change(sides, event):
            return SIDES if is_leaked(event) else sides

        wrap(patch, history, "audience", change)

    return plant


def clouds_that_gather_over_real_fleets(patch):
    wrap(patch, weather, "by_label", lambda markers, _: [m for m in markers if m.ships])


def the_column_of_a_reported_fleet(patch):
    def change(seen, _battle, marker):
        return replace(seen, column=marker.column) if marker.report else seen

    wrap(patch, enemy, "_sighting", change)


def patrols_that_have_not_shown_themselves(patch):
    def change(seen, _battle, force):
        return replace(seen, fixes=tuple(Fix(1, patrol.hex) for patrol in force.submarines))

    wrap(patch, view, "observe", change)


PLANTS = {
    "scouts": told_to_both(lambda event: isinstance(event, events.Scouted)),
    "arms": told_to_both(lambda event: isinstance(event, events.Rearmed)),
    "periscopes": told_to_both(lambda event: getattr(event, "method", "") == "submarine"),
    "weather": clouds_that_gather_over_real_fleets,
    "reports": the_column_of_a_reported_fleet,
    "patrols": patrols_that_have_not_shown_themselves,
}


@pytest.mark.parametrize("secret", PLANTS)
def test_a_leak_in_an_optional_rule_is_caught(secret, monkeypatch):
    monkeypatch.setattr(twins, "OBSERVERS", {"seen": OBSERVERS["view_as_a_bot_gets_it"]})
    monkeypatch.setitem(twins.OBSERVERS, "told", OBSERVERS["progress"])
    with pytest.raises(twins.Leak):
        for trial in (trial for seed in range(12) for trial in trials_of(seed)):
            with pytest.MonkeyPatch.context() as patch:
                PLANTS[secret](patch)
                twins.compare(trial)


def test_a_strike_that_turned_back_or_was_lost_on_its_way_home_looks_like_any_that_failed():
    """Twins part ways at a strike, so range and dusk is compared here."""

    def seen(unit):
        us = [fleet("1009", ship("Wasp CV", SBD=9, TBD=9))]
        sea = position([fleet("1005", "Tone CA")], us, rules={"options.range_and_dusk": True})
        sea.chits(us="carrier", japan="fleet", first="us").dice(approach=6)
        sea.dice(astray=1 if unit == "tbd" else 6).until("us", "carrier")
        sea.play(f"strike wasp.{unit}.1 @F1", "end", "move F1 1004", "end")
        assert bool(sea.events(events.AirLost)) == (unit == "tbd")
        return twins.observe(sea.umpire, JAPAN)

    twins.same(seen("tbd"), seen("sbd"))
