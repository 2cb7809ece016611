"""A fight typed in all capitals, or in none, is judged the same, or the report says what may have been missed."""

from dataclasses import replace

import pytest

from auditor.demo.threads import load_fixture
from auditor.reading.capitals import Case, case_of
from auditor.results import Verdict
from auditor.thread import Line
from tests.games.halcyon.scraps import MATCH_UP
from tests.games.helluva.fights import ADA, BRAM, rolls
from tests.labelled import THREADS
from tests.robustness.restyling import COPIED, SEEDS, audit_of, gist, retyped
from tests.rules.battles import opening, serious, strike, troll
from tests.script import parse_script
from tests.simulation.games import simulate

in_each_case = pytest.mark.parametrize("change", [str.upper, str.lower])

THREAD_OF_EACH_KIND = {
    "a way to pass is no ability": "fallen-grid/scrapyard-magnet",
    "a pass in a short line": "fallen-grid/observatory",
    "a pass at the end of its sentence": "fallen-grid/glasshouse-2",
    "a pass in brackets": "fallen-grid/radio-mast",
    "a second attack in one paragraph": "fallen-grid/greenhouse",
    "a fighter who does not open the story": "fallen-grid/boathouse",
    "a fighter whose two names head the stats": "fallen-grid/glasshouse-3",
    "a fighter whom the others name": "hivestuck/raft-race",
    "a fighter who is only the target": "hivestuck/stowaways",
    "a surname before a listing": "hivestuck/leviathan-pup",
    "an ability after a weapon": "hivestuck/comet-moth",
    "an ability after the word power": "hivestuck/laundromat",
    "an ability after its description": "hivestuck/laundry-block",
    **{
        f"an ability in {name}": f"hivestuck/{name}"
        for name in ("bridge-toll", "compost-heap", "night-train", "seed-vault-2", "tannery-roof")
    },
    "two pools in a profile": "helluva/last-tram",
    "several fighters who share a listing": "termina/stone-tower-road",
    "a fighter named before a race": "termina/ikana-castle-wall",
    "a fighter named late in the line": "termina/smugglers-cove",
}
HIT = f"{opening()}\nAda: {strike(75, 9)}"
ROUND = f"staff: Mod\n{MATCH_UP}\nMod: Round 1"
SCRIPT_OF_EACH_KIND = {
    "an ability that is only named": ("fallen-grid", f"{HIT}\nBram: Bonus: Tin Wall / HP 45/50"),
    "an ability that is given credit": ("fallen-grid", f"{HIT}\nBram: Took 9, halved by Thickskin. / HP 45/50"),
    "a reaction in the story": (
        "fallen-grid",
        f"{HIT}\nBram: He turns it aside with a quick Deflect, and the blow only grazes his arm as it goes. / HP 43/50",
    ),
    "a letter for an action": (
        "fallen-grid",
        f"{opening()}\nAda: " + " / ".join([strike(75, 6).replace("tandard:", "")] * 4),
    ),
    "a cat by a name not known": (
        "halcyon",
        f"{ROUND} / Ashfur rolls 2 for 2 damage / Briarpelt rolls 4 for 3 damage"
        " / Ashfur is at 17 and Prickles is at 18",
    ),
    "initials": ("halcyon", f"{ROUND} / A rolls a 3, deals 7 / B rolls a 4, deals 3 / A 17, B 13"),
    "a roll run into its dice": (
        "halcyon",
        f"{ROUND} / Ashfur: 31d5 +4 -4 = 3 / Briarpelt: 41d5 +2 -3 = 3 / Ashfur 17, Briarpelt 17",
    ),
    "a verb is no part of a name": (
        "hivestuck",
        f"{troll('Mira')}\nBram: Teen, starter weapon. Flicker (adept agility A power). HP 20/20\n"
        "Bram [2d6: 1 1]: Bram pops Flicker / Misses. HP 20/20\nMira [2d6: 4 5]: Hits for 5.",
    ),
    "two pools by their initials": ("helluva", f"{ADA}\n{BRAM}\n{rolls(1, 5)}\nAda: 9m 3M"),
    "an article is no style": (
        "hivestuck",
        f"{troll('Mira')}\n{troll('Bram')}\nMira [2d6: 4 5]: She knocks it off a shelf. / Hits for 5.",
    ),
    "another's race": (
        "termina",
        "staff: Mod\nAda: Ada. Axe level 2, here to fight the Deku. ES: 2 base + 1 race + 3 axe = 6",
    ),
}


def thread(name):
    return load_fixture(THREADS / f"{name}.toml")


def audit_typed(rules, text, change):
    script = parse_script(text, rules)
    return replace(script, posts=[replace(post, body=change(post.body)) for post in script.posts]).audit()


def warns(audit):
    return any("all capitals or in none" in limit for limit in audit.limits)


@in_each_case
@pytest.mark.parametrize("kind", THREAD_OF_EACH_KIND)
def test_a_thread_is_judged_the_same(kind, change):
    fixture = thread(THREAD_OF_EACH_KIND[kind])
    assert gist(audit_of(retyped(fixture, change))) == gist(audit_of(fixture))


@in_each_case
@pytest.mark.parametrize("kind", SCRIPT_OF_EACH_KIND)
def test_a_phrasing_is_judged_the_same(kind, change):
    clean = audit_typed(*SCRIPT_OF_EACH_KIND[kind], str)
    assert clean.posts[-1].read or clean.findings
    assert gist(audit_typed(*SCRIPT_OF_EACH_KIND[kind], change)) == gist(clean)


@in_each_case
def test_a_short_name_is_traced_to_the_long_one(change):
    fixture = simulate("hivestuck", 8).fixture
    assert gist(audit_of(retyped(fixture, change))) == gist(audit_of(fixture))


def test_a_line_that_repeats_is_read_by_the_case_of_its_own_post():
    line = "bonus: energy wall (4 mp)"
    audit = audit_typed("fallen-grid", f"{opening()}\nAda: She waits. / {line}\nBram: {line}", str)
    assert [meaning for meaning, _ in audit.posts[-1].read] == ["energy wall"]


def test_a_bots_answer_may_be_in_capitals():
    fixture = thread("helluva/bingo-night")
    assert gist(audit_of(fixture, COPIED["all upper case"])) == gist(audit_of(fixture))


@in_each_case
def test_a_word_that_may_be_an_ability_draws_no_error_and_is_listed(change):
    text = f"{HIT}\nBram: Bonus: tacet / HP 45/50"
    assert [found.verdict for found in serious(audit_typed("fallen-grid", text, str))] == [Verdict.ERROR]
    audit = audit_typed("fallen-grid", text, change)
    assert not serious(audit)
    assert [ability.name.lower() for ability in audit.unknown_abilities] == ["tacet"]
    assert warns(audit)


@in_each_case
@pytest.mark.parametrize("name", SEEDS)
def test_the_report_warns_only_of_a_thread_in_one_case(name, change):
    assert not warns(audit_of(thread(name)))
    assert warns(audit_of(retyped(thread(name), change)))


@pytest.mark.parametrize(
    ("text", "case"),
    [
        ("Vex swings. HP 20", Case.MIXED),
        ("Émile swings", Case.MIXED),
        ("vex swings. HP 20", Case.LOWER),
        ("VEX SWINGS FOR 1d8 x2", Case.UPPER),
        ("vex swings at @Bram https://example.org/Sheet", Case.LOWER),
    ],
)
def test_labels_dice_mentions_and_links_do_not_decide_a_posts_case(text, case):
    assert case_of([Line(text)]) is case
