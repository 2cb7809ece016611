"""Openings that many rulings share, and the two things that a ruling can say: it passes, or it is found."""

from textwrap import dedent

from auditor.results import Check, Verdict
from tests.script import audit_script

_START_HP = {"Teen": 20, "Adult": 40, "Ancestor": 60}


def troll(name, age="Teen", weapon="starter", power=None):
    kit = f" Power: {power}." if power else ""
    return f"{name}: {age}, {weapon} weapon.{kit} HP {_START_HP[age]}/{_START_HP[age]}"


def dodge_table(*damage, on_a_six=""):
    rows = [f"If you rolled a {face}, take {amount} dmg." for face, amount in enumerate(damage, 1)]
    rows[-1] = f"{rows[-1][:-1]}{on_a_six}."
    return "".join(f"\n  {one} / {other}" for one, other in zip(rows[::2], rows[1::2], strict=True))


def mini_boss(hp=30, damage=(5, 4, 3, 2, 1, 0), on_a_six=""):
    return f"Mira: Mini-boss: Rust Crab / STARTING HP: {hp}{dodge_table(*damage, on_a_six=on_a_six)}"


def boss(hp=100, damage=(5, 4, 3, 2, 1, 0), on_a_six=""):
    table = dodge_table(*damage, on_a_six=on_a_six)
    return f"staff: Mule\nMule: Boss: Iron Eel / STARTING HP: {hp}/{hp} / ROUND 1{table}"


def next_round(wait="+2h", damage=(8, 7, 6, 5, 4, 3)):
    return f"Mule {wait}: ROUND 2{dodge_table(*damage)}"


def ranger(name, roll, *, bp=1000, hp=50, accuracy=20, defense=50, modifier=1, dr=0, more=""):
    return (
        f"{name}: BP {bp}, HP {hp}/{hp}, Melee Accuracy +{accuracy}, Defense {defense}, "
        f"Damage Modifier +{modifier}, DR {dr}\n  {more and more + ' / '}Starting Roll: [1d100: {roll}]"
    )


def waits(*names):
    return "\n".join(f"{name}: Standard Actions: none / Bonus Action: none" for name in names)


def opening(ada=None, bram=None):
    """Two introductions and two quiet first turns, after which Ada may attack."""
    return "\n".join([ranger("Ada", 70, **ada or {}), ranger("Bram", 30, **bram or {}), waits("Ada", "Bram")])


def strike(total, damage, *, accuracy=20, modifier=1, action="Standard"):
    return f"{action}: Strike [1d100+{accuracy}: {total}], damage [1d8+{modifier}: {damage}]"


def hivestuck(*parts, site=None):
    return audit_script("\n".join(dedent(part) for part in parts), "hivestuck", site)


def fallen_grid(*parts, site=None):
    return audit_script("\n".join(dedent(part) for part in parts), "fallen-grid", site)


def serious(audit):
    return [found for found in audit.findings if found.verdict is not Verdict.NOTE]


def number(audit, found):
    """The place of a finding's post in the thread, or None for a post that is gone."""
    return next((result.number for result in audit.posts if result.post.id == found.post_id), None)


def told(findings):
    return [f"{found.verdict} {found.rule} on {found.author}: {found.message}" for found in findings]


def hp(audit, name):
    return next(fighter.hp for fighter in audit.encounters[-1].fighters if fighter.name.endswith(name))


def assert_passes(audit):
    """Nothing above a note, and not for want of reading the posts."""
    assert not serious(audit), told(serious(audit))
    unread = [
        (post.number, [one.reason for one in post.skipped]) for post in audit.posts if post.check is Check.UNCHECKED
    ]
    assert not unread, f"unchecked: {unread}"
    assert audit.encounters, "no fight was recognised"
    assert any(post.check in (Check.CHECKED, Check.PARTIAL) for post in audit.posts), "no post was checked"


def assert_found(audit, *rules, verdict=Verdict.ERROR, post=None):
    """One finding, under one of these rules, on the last post unless another is named."""
    findings, post = serious(audit), post or len(audit.posts)
    wanted = f"wanted {verdict} {'/'.join(rules)} on post {post}, got {told(findings)}"
    assert [(found.verdict, number(audit, found)) for found in findings] == [(verdict, post)], wanted
    assert findings[0].rule in rules, wanted
