"""Tiny threads, and a toy referee whose reading of them is plain to see.

In a body, `strike <1d100+5=8>` is a forum roll for "strike" with a natural 8, and `<1d100 Ab3x_Y9z>` is a raw one.
`HP: 26` and `Defense: 45` are facts, `Uses guard` declares an ability, and `Intro` marks an opening post.
A line that starts with `Name>` is in a quote box that cites Name, and one that starts with `>` is in a bare box.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from auditor.evidence import Copy, Rulebook, add_evidence
from auditor.results import Audit, Category, Check, Excerpt, Fact, Finding, Participant, PostResult, Verdict
from auditor.rules import Rule
from auditor.thread import Gap, InlineRoll, Line, Post, Quote, Roll, Thread

START = datetime(2025, 3, 1, 9, tzinfo=UTC)
GAP = (Gap("Page 2 is missing."),)
RULES = {code: Rule(code, f"Text of {code}", Category.TAMPERING, "checked") for code in ("DIE", "KEEP", "FACT")}
LENIENT = Rulebook(RULES, {"changed_roll": "DIE", "vanished_roll": "DIE"})
STRICT = Rulebook(RULES, {"changed_roll": "DIE", "vanished_post": "KEEP"})
_ROLL = re.compile(r"<(\d+)d(\d+)([+-]\d+)?(?:=(\d+)| (\w+))>")


def at(minutes: float) -> datetime:
    return START + timedelta(minutes=minutes)


def line(source: str) -> Line:
    quote = re.match(r"(\w*)> ", source)
    text, rolls = source[quote.end() if quote else 0 :], []
    while found := _ROLL.search(text):
        modifier = int(found[3] or 0)
        total = int(found[4]) + modifier if found[4] else None
        roll = Roll(int(found[1]), int(found[2]), modifier, total, fingerprint=found[5] or "")
        text = f"{text[: found.start()]}{roll}{text[found.end() :]}"
        rolls.append(InlineRoll(found.start(), found.start() + len(str(roll)), roll))
    return Line(text, tuple(rolls), quotes=(Quote(1, quote[1] or None),) if quote else ())


def post(number: int, author: str, body: str = "", faces: tuple[int, ...] = (), **fields: Any) -> Post:
    """Post N is made at N x 11 minutes. `faces` are six-sided dice that head it."""
    roll = Roll(len(faces), 6, 0, sum(faces), faces) if faces else None
    return Post(str(number), author, tuple(map(line, body.splitlines())), roll, at(11 * number), **fields)


def edit(original: Post, body: str, minutes: float | None = None, editor: str | None = None) -> Post:
    edited = replace(original, lines=tuple(map(line, body.splitlines())))
    return edited if minutes is None else replace(edited, edited_at=at(minutes), editor=editor or original.author)


def thread(*posts: Post, **fields: Any) -> Thread:
    return Thread("key", "A fight", "proboards", posts, **fields)


def by_position(*posts: Post, hours: float = 0, **fields: Any) -> Thread:
    """As Gaia's main forum shows it to a viewer whose zone is `hours` ahead."""
    shift = timedelta(hours=hours)
    placed = (
        replace(one, id=str(number), lasting_id=False, posted_at=one.posted_at and one.posted_at + shift)
        for number, one in enumerate(posts, 1)
    )
    return thread(*placed, **fields)


def _facts(one: Post) -> Iterator[Fact]:
    for text in (line.text for line in one.lines if not line.quotes):
        if found := re.search(r"(HP|Defense): (\d+)", text):
            yield Fact(found[1], found[2], "FACT", Excerpt(text, *found.span()), more_is_better=True)
        if found := re.search(r"Uses (guard|dodge)\b", text):
            yield Fact(f"use of {found[1]}", found[1], "FACT", Excerpt(text, *found.span()), guards_adding=True)


def toy_referee(fight: Thread) -> Audit:
    results = []
    for number, one in enumerate(fight.posts, 1):
        labels = [""] if one.roll else []
        for own in (line for line in one.lines if not any(quote.cited for quote in line.quotes)):
            labels += [re.findall(r"(\w*)\s*$", own.text[: placed.start])[0] for placed in own.rolls]
        facts = tuple({fact.name: fact for fact in _facts(one)}.values())
        check = Check.CHECKED if facts or one.rolls else Check.NO_ACTION
        opening = any("Intro" in line.text for line in one.lines)
        results.append(PostResult(one, number, check, facts=facts, roll_labels=tuple(labels), opening=opening))
    roster = tuple(Participant(name, "fighter") for name in {one.author for one in fight.posts})
    return Audit(fight, "toy", "Toy", None, tuple(results), roster=roster)


def faulting(wrong: Callable[[Thread], Sequence[str]]) -> Callable[[Thread], Audit]:
    """A referee that also finds an error in each post whose id `wrong` names."""

    def referee(fight: Thread) -> Audit:
        errors = (Finding(Verdict.ERROR, Category.WRONG_MATH, "SUM", "", name, "", "Wrong.") for name in wrong(fight))
        return replace(toy_referee(fight), findings=tuple(errors))

    return referee


def copies(*threads: Thread, saved: Sequence[int] = ()) -> list[Copy]:
    """One a day. Those whose numbers are in `saved` came from files."""
    return [
        Copy(number, one, at(1440 * number), at(1440 * number + 1), fetched=number not in saved)
        for number, one in enumerate(threads, 1)
    ]


def weigh(
    stored: Sequence[Copy],
    rulebook: Rulebook = STRICT,
    referee: Callable[[Thread], Audit] = toy_referee,
    staff: tuple[str, ...] = (),
) -> Audit:
    return add_evidence(referee(stored[-1].thread), stored, referee, rulebook, staff)


def findings(*threads: Thread, saved: Sequence[int] = (), **options: Any) -> tuple[Finding, ...]:
    return weigh(copies(*threads, saved=saved), **options).findings


def verdicts(*threads: Thread, **options: Any) -> list[tuple[str, str]]:
    return [(finding.verdict.value, finding.post_id) for finding in findings(*threads, **options)]
