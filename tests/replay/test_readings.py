import pytest

from auditor.replay.readings import Readings, Setting, TooOpenError

ROUNDING = Setting("rounding", "Which way?", {"up": "up", "down": "down"})
BONUS = Setting("bonus", "Is it added?", {"yes": "added", "no": "not added"})


def half_of(amount):
    def compute(ask):
        odd = amount % 2 and ask.reading(ROUNDING) == "up"
        return amount // 2 + odd + (10 if ask.reading(BONUS) == "yes" else 0)

    return compute


def values(readings, compute, **how):
    return [outcome.value for outcome in readings.outcomes(compute, **how)]


def test_the_default_comes_first_and_the_furthest_from_it_last():
    assert values(Readings(), half_of(5)) == [13, 12, 3, 2]


def test_a_setting_that_a_figure_does_not_consult_is_not_varied():
    assert values(Readings(), half_of(4)) == [12, 2]


def test_a_pinned_setting_has_one_reading():
    assert values(Readings({"bonus": "no"}), half_of(5)) == [3, 2]


def test_a_reading_that_fitted_becomes_the_default_and_another_is_then_a_switch():
    readings = Readings()
    readings.narrow_to(outcome for outcome in readings.outcomes(half_of(4)) if outcome.value == 2)
    kept, other = readings.outcomes(half_of(8))
    assert (kept.value, readings.switches(kept)) == (4, [])
    assert (other.value, readings.switches(other)) == (14, [BONUS])


def test_every_reading_that_fits_is_kept():
    readings = Readings()
    readings.narrow_to(outcome for outcome in readings.outcomes(half_of(5)) if outcome.value > 10)
    assert readings.fitting == {ROUNDING: {"up", "down"}, BONUS: {"yes"}}


def test_no_more_ways_are_tried_once_they_could_rule_out_no_reading():
    readings = Readings(fitting={ROUNDING: {"up"}, BONUS: {"yes"}})
    outcomes = readings.outcomes(half_of(5))
    assert readings.narrow_to(outcomes).value == 13
    assert [outcome.value for outcome in outcomes] == [12, 3, 2]


def test_a_figure_that_only_a_switch_explains_narrows_nothing():
    readings = Readings(fitting={BONUS: {"yes"}})
    assert readings.narrow_to(one for one in readings.outcomes(half_of(5)) if one.value == 2).value == 2
    assert readings.fitting == {BONUS: {"yes"}}


def test_slips_are_tried_only_when_asked_for_and_one_at_a_time():
    def compute(ask):
        return 100 + 10 * ask.slip("X-1", "ten too many") + ask.slip("X-2", "one too many")

    assert values(Readings(), compute) == [100]
    assert values(Readings(), compute, with_slips=True) == [100, 110, 101]


def test_a_figure_with_too_much_in_doubt_is_given_up():
    with pytest.raises(TooOpenError):
        values(Readings(), lambda ask: sum(ask.maybe(number) for number in range(40)))
