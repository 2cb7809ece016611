"""Names and pools that come with the first round, and tallies that come before their round."""

import pytest

from tests.games.helluva.fights import ADA, BRAM, audit, raised, rolls

ATTACK, DEFENCE = "Ada: Attack [1d20+2: 17]", "Defend [1d20+2: 5]"
SECOND_HIT = rolls(8, 9, first="Bram"), rolls(15, 3)


def test_a_profile_may_share_its_post_with_the_first_tally():
    opening = ADA, ATTACK, f"{BRAM} / {DEFENCE} / A Minor. Min 7"
    assert raised(*opening, *SECOND_HIT, "Bram: Min 6") == []
    assert raised(*opening, *SECOND_HIT, "Bram: Min 7") == ["error HH-11"]


@pytest.mark.parametrize("left", [6, 7])
def test_pools_first_given_under_the_dice_may_hold_the_injury(left):
    opening = ADA, ATTACK, f"Bram: {DEFENCE} / Min 7, Maj 2"
    assert raised(*opening, rolls(8, 9, first="Bram"), f"Bram: Min {left}, Maj 2") == []


def test_staffs_list_names_the_fighters():
    listed = "staff: Host\nHost: Orla: PvP, modifier +2, Min 6, Maj 1 / Pike: PvP, modifier +2, Min 7, Maj 2"
    posts = "Ada: Jeered! Orla's claws come out. / Attack [1d20+2: 9]", "Bram: [1d20+2: 12] def, fine. pike min 7 maj 2"
    assert [one.name for one in audit(listed, *posts).encounters[0].fighters] == ["Orla", "Pike"]


def test_a_natural_1_may_be_paid_early_after_a_plain_hit():
    fumble = "Bram: Attack [1d20+2: 3] / Min 7, Maj 2", "Ada: Defend [1d20+2: 8]"
    assert raised(ADA, BRAM, rolls(12, 8), *fumble, rolls(15, 3), "Bram: Min 6, Maj 2") == []


def test_the_word_health_is_no_healing():
    assert raised(ADA, BRAM, rolls(15, 3), "Bram: Health: Min 8, Maj 2") == ["error HH-11"]


def test_a_total_is_not_excused_by_a_later_roll():
    assert raised(ADA, BRAM, f"{rolls(11, 10)} / 15 vs 13", rolls(13, 5, first="Bram")) == ["question HH-02"]
