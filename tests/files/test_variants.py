import pytest

from kubosen.files.battles import read_battle, shipped_scenarios
from kubosen.files.rulesets import read_ruleset, ruleset_from_bytes, shipped_rulesets
from kubosen.files.variants import variant_of


@pytest.mark.parametrize("name", shipped_rulesets())
def test_a_shipped_ruleset_is_its_own_basis(name):
    rules = read_ruleset(name)
    assert variant_of(rules) == {"basis": rules.name, "changes": [], "switched": []}


@pytest.mark.parametrize("name", shipped_scenarios())
def test_no_shipped_battle_has_unusual_options(name):
    assert variant_of(read_battle(name).rules)["switched"] == []


def test_house_rules_list_every_value_that_they_change_and_the_options_apart():
    text = b"[options]\nblind_strikes = false\n[strikes]\nrange = 7\n[raid]\nlevel = [2, 3]\n"
    usual = read_ruleset()
    variant = variant_of(ruleset_from_bytes(text, "mine"))
    assert variant["switched"] == ["blind_strikes"]
    assert variant["changes"] == [
        {"key": "strikes.range", "value": "7", "usual": str(usual.strikes.range)},
        {"key": "raid.level", "value": "[2, 3]", "usual": str(list(usual.raid.level))},
    ]
