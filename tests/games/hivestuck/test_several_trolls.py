"""One account that plays two trolls."""

import pytest

from auditor.results import Verdict
from tests.rules.battles import assert_found, assert_passes, hivestuck, serious, troll

LISTED = "Oskar and Jubel stood guard. / Oskar: 20/20, starter spear / Jubel: 20/20, starter fans"
UNLISTED = "Oskar stood guard, and so did Jubel."
NAMED_HP = "{name} swings hard at him. / (( 1 to Bram. {name} {hp}/20 ))"
NAMED_LATE = "With a yell, {name} swings hard at him. / (( 1 to Bram. {name} {hp}/20 ))"
BARE_HP = "It was {name}'s turn to swing at him. / 1 dmg to Bram, HP {hp}/20"


def doubles(introduction, style):
    def turn(name, hp):
        return f"Pat [2d6: 4 1]: {style.format(name=name, hp=hp)}"

    return [
        f"Pat: {introduction}",
        troll("Bram"),
        troll("Cleo"),
        turn("Oskar", 20),
        "Bram [2d6: 4 5]: Hits Oskar for 5. HP 19/20",
        turn("Jubel", 20),
        "Cleo [2d6: 4 3]: Hits Oskar for 3. HP 20/20",
        turn("Oskar", 12),
        "Bram [2d6: 4 2]: Hits Jubel for 2. HP 17/20",
        turn("Jubel", 18),
        "Cleo [2d6: 1 3]: Misses. HP 20/20",
    ]


@pytest.mark.parametrize(("introduction", "style"), [(LISTED, NAMED_HP), (UNLISTED, NAMED_HP), (LISTED, NAMED_LATE)])
def test_a_second_troll_is_known_by_its_stats_or_by_its_name_over_its_hp(introduction, style):
    audit = hivestuck(*doubles(introduction, style))
    assert_passes(audit)
    assert {fighter.name: fighter.hp for fighter in audit.encounters[0].fighters}["Jubel"] == 18


@pytest.mark.parametrize(
    ("introduction", "style", "posts"),
    [
        (UNLISTED, BARE_HP, 11),
        (f"{UNLISTED} / ((both of mine are teens))", BARE_HP, 6),
        (f"{UNLISTED} / Oskar 20/20", NAMED_HP, 6),
    ],
    ids=["twice the turns", "talk of two trolls", "HP under another name"],
)
def test_signs_of_a_troll_that_was_not_recognised_leave_only_questions(introduction, style, posts):
    audit = hivestuck(*doubles(introduction, style)[:posts])
    assert {found.verdict for found in serious(audit)} == {Verdict.QUESTION}


def test_a_post_that_gives_one_troll_as_out_is_the_other_s():
    audit = hivestuck(
        *doubles(LISTED, NAMED_HP),
        "Bram [2d6: 4 6]: Hits Oskar for 6. HP 16/20",
        "Pat [2d6: 4 1]: Oskar fell over. Jubel avenged him. / (( 1 to Bram. Jubel 18/20, Oskar 0/20 ))",
    )
    assert audit.encounters[0].actions[-1].fighter == "Jubel"


def test_a_slip_in_a_post_that_could_be_for_either_troll_is_a_question():
    audit = hivestuck(*doubles(LISTED, NAMED_HP), "Pat [2d6: 4 1]: A wild swing at him. / 6 dmg to Bram")
    assert_found(audit, "HS-29", verdict=Verdict.QUESTION)
