from random import Random

import pytest

from kubosen.lab.stats import Sums, holm, rate


def sums(values):
    found = Sums()
    for value in values:
        found.add(value)
    return found


@pytest.mark.parametrize(
    ("hits", "trials", "interval"),  # Newcombe's examples of Wilson's interval
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611))],
)
def test_rates_have_wilsons_interval(hits, trials, interval):
    assert rate(hits, trials).interval == pytest.approx(interval, abs=1e-4)
    scores = sums([1] * hits + [0] * (trials - hits))
    assert scores.share().interval == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (6, 2.571), (10, 2.262), (100, 1.984)])
def test_means_have_students_interval(count, t):
    error = (1 / (count - 1)) ** 0.5
    assert sums([1, -1] * (count // 2)).mean().interval[1] == pytest.approx(t * error, rel=1e-3)


def test_one_game_gives_a_mean_no_interval_and_a_count_never_reaches_below_zero():
    assert sums([3]).mean().interval is None
    assert sums([0, 0, 0, 1]).mean_count().interval[0] == 0


@pytest.mark.parametrize("shared_luck", [0, 0.7])
@pytest.mark.parametrize("each", [1, 2, 8])
def test_score_intervals_cover_the_truth_even_when_games_share_luck(each, shared_luck):
    rng, covered = Random(1), 0

    def seed_score():
        luck = rng.random()
        rolls = [luck if rng.random() < shared_luck else rng.random() for _ in range(each)]
        return sum(1 if roll < 0.6 else 0.5 if roll < 0.8 else 0 for roll in rolls) / each

    for _ in range(500):
        low, high = sums(seed_score() for _ in range(30)).share(each).interval
        covered += low <= 0.7 <= high
    assert 0.92 <= covered / 500 < 1


def test_the_paired_test_is_mcnemars_and_is_not_fooled_by_three_equal_differences():
    assert sums([1] * 15 + [-1] * 5 + [0] * 80).p_value() == pytest.approx(0.02535, abs=1e-4)
    assert sums([5, 5, 5]).p_value() > 0.05
    assert sums([0, 0, 0]).p_value() == 1


def test_a_score_that_never_changed_still_has_an_interval():
    assert sums([0] * 98).score_change().interval == pytest.approx((-0.0196, 0.0196), abs=1e-4)


def test_holm():
    assert holm([0.04, 0.01, 0.03, 0.9]) == pytest.approx([0.09, 0.04, 0.09, 0.9])
