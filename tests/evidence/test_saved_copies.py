from tests.evidence.builders import at, copies, edit, findings, post, thread, verdicts, weigh

ONE, TWO, THREE = post(1, "Wren", "jab <1d100=40>"), post(2, "Ash", "kick <1d100=8>"), post(3, "Wren", "HP: 30")
FILLED = edit(TWO, "kick <1d100=8> damage <1d8=4>\nHP: 26\nUses guard")


def test_older_saved_pages_are_neither_deletions_nor_rewrites() -> None:
    audit = weigh(copies(thread(ONE, FILLED, THREE), thread(ONE, TWO), saved=(2,)))
    assert audit.findings == ()
    assert "look older than copy 1" in audit.limits[0]


def test_older_saved_pages_spoil_no_later_audit() -> None:
    whole = thread(ONE, FILLED, THREE)
    assert verdicts(whole, thread(ONE, TWO), whole, saved=(2,)) == []


def test_saved_pages_of_unknown_age_lose_no_roll() -> None:
    audit = weigh(copies(thread(ONE, FILLED), thread(ONE, TWO), saved=(2,)))
    assert audit.findings == ()
    assert "older or newer" in audit.limits[0]


def test_a_new_post_or_stamp_shows_saved_pages_to_be_later() -> None:
    assert verdicts(thread(ONE, FILLED), thread(ONE, TWO, THREE), saved=(1, 2)) == [("changed", "2")]
    assert verdicts(thread(ONE, TWO), thread(ONE, edit(TWO, "rests", 30)), saved=(1, 2)) == [("changed", "2")]


def test_an_older_page_brought_later_still_shows_a_changed_die_the_right_way_round() -> None:
    (finding,) = findings(thread(ONE, edit(TWO, "kick <1d100=71>", 30), THREE), thread(ONE, TWO), saved=(2,))
    assert (finding.verdict, finding.favours) == ("changed", "Ash")
    assert "Copy 2 came from saved files" in finding.message
    assert finding.change
    assert (finding.change.last_seen, finding.change.first_seen) == (at(22), at(1441))


def test_a_die_that_differs_in_copies_of_unknown_order_favours_nobody() -> None:
    (finding,) = findings(thread(ONE, TWO), thread(ONE, edit(TWO, "kick <1d100=71>")), saved=(1, 2))
    assert (finding.verdict, finding.favours) == ("changed", None)


def test_older_saved_pages_do_not_bring_a_vanished_post_back() -> None:
    before, after = thread(ONE, TWO), thread(ONE, THREE)
    assert verdicts(before, after, after, before, saved=(4,)) == [("changed", "2")]


def test_pasted_text_is_never_compared_with_real_pages() -> None:
    audit = weigh(copies(thread(ONE, TWO, THREE), thread(edit(TWO, "kick <1d100=71>"), transcript=True), saved=(2,)))
    assert audit.findings == ()
    assert "Pasted text" in audit.limits[0]


def test_two_pasted_texts_can_only_raise_a_question() -> None:
    before, after = thread(ONE, TWO, transcript=True), thread(ONE, edit(TWO, "kick <1d100=71>"), transcript=True)
    assert verdicts(before, after, saved=(1, 2)) == [("question", "2")]


def test_a_change_is_found_between_long_runs_of_alike_copies() -> None:
    before, after = thread(ONE, TWO), thread(ONE, edit(TWO, "kick <1d100=71>", 30), THREE)
    for saved in ((), range(1, 41)):
        (finding,) = findings(*[before] * 20, *[after] * 20, saved=saved)
        assert (finding.verdict.value, finding.post_id, finding.change.first_seen) == (
            "changed",
            "2",
            at(1440 * 21 + 1),
        )
