"""Every example that `auditor rules` shows is run here."""

import pytest

from auditor.games import GAMES
from auditor.results import Verdict
from auditor.rules import load_rules
from tests.rules.battles import assert_passes, number, serious, told
from tests.script import parse_script

RULES = [(name, rule) for name in GAMES for rule in GAMES[name].rules.values()]
RULES += [("hivestuck", rule) for rule in load_rules("auditor.replay").values()]

every_example = pytest.mark.parametrize(
    ("game", "rule"), [pytest.param(game, rule, id=rule.id) for game, rule in RULES if rule.coverage != "person"]
)


def posts_that_differ(good, bad):
    kept, broken = ({*script.posts, *(script.earlier or ())} for script in (good, bad))
    return {post.id for post in (kept ^ broken) | (set(good.posts) ^ set(bad.posts))}


def test_a_rule_has_both_examples_unless_it_is_left_to_a_person():
    assert not [rule.id for _, rule in RULES if {bool(rule.good), bool(rule.bad)} != {rule.coverage != "person"}]


@every_example
def test_the_good_example_is_replayed_and_passes(game, rule):
    audit = parse_script(rule.good, game).audit()
    assert_passes(audit)
    assert not told(found for found in audit.findings if found.rule == rule.id)


@every_example
def test_the_bad_example_gives_one_finding_on_the_post_at_fault(game, rule):
    good, bad = parse_script(rule.good, game), parse_script(rule.bad, game)
    audit = bad.audit()
    findings = serious(audit)
    if bad.reported_as_note:
        assert not findings, told(findings)
        # The short posts of an example earn other notes, on their bookkeeping.
        findings = [found for found in audit.findings if found.rule == rule.id]
    assert [found.rule for found in findings] == [bad.reported_as or rule.id], f"got {told(findings)}"
    place = number(audit, findings[0])
    at_fault = bad.posts[place - 1] if place else next(post for post in bad.earlier if post not in bad.posts)
    assert at_fault.id in posts_that_differ(good, bad), f"on an honest post: {told(findings)}"
    assert not (rule.implied and findings[0].verdict is Verdict.ERROR), f"implied, yet {told(findings)}"
