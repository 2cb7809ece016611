"""What is said between attacks, and results in loose words: read where it is plain, and doubted where it is not."""

import pytest

from auditor.results import Check, Verdict
from tests.games.termina.fights import BRAM, DUEL, MISSES, SIEGE, VOLLEY, termina, warden

UNDER_WAY = f"{DUEL}\n{warden(*MISSES)}"
SUCCESS = "Ada: 4, 4, 3 = 11 vs 6, hit. Hit Roll 5."


def found(*parts):
    return [(one.rule, one.verdict) for one in termina(*parts).findings if one.verdict is not Verdict.NOTE]


def errors(*parts):
    return [rule for rule, verdict in found(*parts) if verdict is Verdict.ERROR]


@pytest.mark.parametrize(
    ("words", "honest", "breach"),
    [
        *((words, 3, 2) for words in ("so it lands", "connects", "no clash", "Bram -2", "Bram is hurt")),
        *((words, 2, 3) for words in ("blades meet", "no damage", "he blocks", "doesn't land", "no wound")),
    ],
)
def test_a_clash_or_wound_in_loose_words(words, honest, breach):
    assert found(DUEL, warden(f"{SUCCESS} Clash die {honest}, {words}")) == []
    assert errors(DUEL, warden(f"{SUCCESS} Clash die {breach}, {words}")) == ["TM-35"]


@pytest.mark.parametrize("words", ["it hits his axe", "so much for that hit", "nobody is hurt"])
def test_words_after_an_even_die_that_are_no_wound(words):
    assert found(DUEL, warden(f"{SUCCESS} Clash die 2, {words}")) == []


@pytest.mark.parametrize("words", ["Bram 6 -> {}", "Bram's now {}", "Bram drops two to {}", "Bram -2 = {}"])
def test_a_bare_figure_after_a_wound(words):
    assert found(DUEL, warden(f"{SUCCESS} Clash die 3, wound. {words.format(4)}")) == []
    assert errors(DUEL, warden(f"{SUCCESS} Clash die 3, wound. {words.format(5)}")) == ["TM-37"]


def test_the_es_straight_after_a_wound_is_the_targets_though_the_attacker_has_the_same():
    assert errors(DUEL, warden(f"{SUCCESS} Clash die 3, wounded, ES 8.")) == ["TM-37"]


@pytest.mark.parametrize("words", ["Ada rolls an 11, needs a 7, miss", "Ada needs 7+, gets 11. Miss."])
def test_a_throw_beside_what_it_needs(words):
    assert errors(DUEL, warden(words)) == ["TM-32"]


@pytest.mark.parametrize("words", ["ada 443 vs 6 miss", "Ada 11/6 miss"])
def test_an_attack_in_a_form_not_known_is_unchecked(words):
    assert termina(DUEL, warden(words)).posts[-1].check is Check.UNCHECKED


@pytest.mark.parametrize(
    ("player", "overseer", "score"),
    [
        ("switching to my dagger", "Fine.", 3),
        ("dropping the axe, going bare handed", "noted", 3),
        ("Bram throws down his weapon.", "Your ES is 3.", 3),
        ("Bram throws down his weapon.", "That puts you at 3.", 3),
        ("Bram slips.", "Bram takes a -1 for the mud.", 5),
        ("Bram slips.", "The mud costs Bram a point.", 5),
        ("Bram stands.", "The torch goes out. Everyone gets +1 ES in the dark.", 7),
    ],
)
def test_an_es_changed_in_words_not_understood_accuses_nobody(player, overseer, score):
    attack = warden(f"Ada: 1, 1, 1 = 3 vs {score}, miss")
    assert errors(UNDER_WAY, f"Bram: {player}", warden(overseer), attack) == []
    assert errors(UNDER_WAY, attack) == ["TM-37"]


def test_two_attacks_in_a_row_on_a_spare_weapons_es_are_an_unread_switch():
    parts = UNDER_WAY, "Ada: Ada goes for her backup.", warden("Bram: 1, 1, 1 = 3 vs 3, miss")
    assert found(*parts) == []
    assert termina(*parts).posts[-1].check is Check.PARTIAL


@pytest.mark.parametrize(
    ("words", "verdicts"),
    [
        ("switching to my Chakram (lvl 4) this turn, if I hit I want it to count", [Verdict.ERROR]),
        ("I'll switch to my Chakram, level 3.", [Verdict.ERROR]),
        ("switching to my Chakram, if she comes closer", [Verdict.QUESTION]),
        ("switching to a spear now, if that's allowed", []),
        ("I'll switch to a spear if I find one", []),
        ("can I switch to a spear?", []),
    ],
)
def test_an_unlisted_weapon_beside_a_hedge(words, verdicts):
    assert found(UNDER_WAY, f"Bram: {words}") == [("TM-08", verdict) for verdict in verdicts]


def test_a_declared_switch_is_checked_and_so_is_an_answer_with_no_name():
    audit = termina(UNDER_WAY, "Ada: switching to the bow", warden("You lose the sword, so ES 3 after the switch."))
    assert [post.check for post in audit.posts[-2:]] == [Check.CHECKED] * 2


def test_an_unnamed_first_attack_goes_to_the_one_announced():
    audit = termina(DUEL, warden("Surprise granted. Bram goes first."), warden("1, 2, 4 = 7 vs 8, miss."))
    assert (audit.posts[-1].check, audit.findings) == (Check.CHECKED, ())


def test_a_name_that_the_overseer_only_shortens():
    setup = "acorn: 20 rupees on this / Pipkin (Deku) - Deku blade lv 2, base 2, race 2, blade 3 = 7 ES"
    audit = termina("staff: Warden", setup, BRAM, warden("pip 1 2 2 (5) vs 6 miss"))
    assert [fighter.name for fighter in audit.encounters[0].fighters] == ["Pipkin", "Bram"]


@pytest.mark.parametrize(("story", "rules"), [("Ada has been waiting.", ["TM-19"]), ("Her mare is waiting.", [])])
def test_only_a_waiting_horse_puts_a_rider_on_foot(story, rules):
    terms = "base 2, race 1, Horseback Spear lv 2 +2, advanced +1, riding lv 1 +1, runner +1. Total 8"
    assert errors("staff: Warden", f"Ada: {story} / Ada, Gerudo. / {terms}") == rules


@pytest.mark.parametrize("words", ["4 turns for Ada, {} for Cleo.", "Ada needs 4 turns, and it is {} for Cleo."])
def test_turns_given_before_the_name(words):
    field = f"{SIEGE}\nCleo: Cleo, human, running lv 1. Axe level 1."
    assert found(field, warden(words.format(3)), VOLLEY) == []
    assert errors(field, warden(words.format(2)), VOLLEY) == ["TM-48"]


@pytest.mark.parametrize(
    ("shot", "move", "check"),
    [
        ("5, miss.", "Ada keeps walking.", Check.CHECKED),
        ("1, hit. Area 1, left leg.", "Ada keeps walking.", Check.UNCHECKED),
        ("5, miss.", "Ada retreats.", Check.CHECKED),
    ],
)
def test_a_players_move_in_a_battle(shot, move, check):
    assert termina(SIEGE, warden("Turn 1", f"Bram fires at Ada: {shot}"), f"Ada: {move}").posts[-1].check is check
