"""Tells a board's fights from its rules pages, sheets and plain roleplay."""

import re
from enum import StrEnum

from auditor.referee import audit_thread
from auditor.reporting.plain import count
from auditor.results import Check
from auditor.site import Site
from auditor.thread import Post, Thread

_REFERENCE = re.compile(
    r"\b(?:(?<!no )rules|rulebook|guide(?:lines)?|faq|how to|read (?:me|first)|tutorial|templates?|sheets?|profiles?"
    r"|(?:battle|combat|dice) system)\b",
    re.IGNORECASE,
)
_TYPED_DICE = re.compile(r"\b\d{0,2}d(?:2|3|4|6|8|10|12|20|100)\b|\[(?:roll|dice)\b|\broll(?:ed|s|:) (?:an? )?\d", re.I)
_STAT = re.compile(r"\b(?:hp|health|mod(?:ifier)?|defen[cs]e|wins|injur(?:y|ies)|min|maj)\W{1,3}\d|\d ?hp\b", re.I)
_EXAMPLES = 2  # turns that one account may post, in a rules page that others have answered
_OPENING_ROLLS = 3  # posts with dice, beside the openings, that may only be settling who goes first
_IN_DOUBT = "Dice or turns in"
_WAY_OUT = "If it is a fight, watch the thread itself and name its game."


class Sort(StrEnum):
    FIGHT = "fight"
    SET_UP = "set-up"  # or anything else that may become a fight, and so is copied
    REFERENCE = "reference"
    PLAIN = "plain"

    @property
    def copied(self) -> bool:
        return self in (Sort.FIGHT, Sort.SET_UP)


def sort_thread(thread: Thread, rules: str | None, site: Site, *, pinned: bool = False) -> tuple[Sort, str]:
    """What it is and, unless it is a fight, why it is skipped. Dice that went unchecked are always owned up to."""
    audit = audit_thread(thread, rules, site)
    turns = [result.post for result in audit.posts if result.check is not Check.NO_ACTION]
    figures = [result for result in audit.posts if result.check is not Check.NO_ACTION or _has_dice(result.post)]
    unchecked = f"{_IN_DOUBT} {count(len(figures), 'post')} were not checked. {_WAY_OUT}" if figures else ""
    titled, alone = _REFERENCE.search(thread.title), _has_one_author(thread)
    examples = alone or (len({post.account for post in turns}) <= 1 and len(turns) <= _EXAMPLES)
    if (titled and examples) or (pinned and alone and turns):
        return Sort.REFERENCE, f"It looks like a rules page or a sheet. {unchecked}".strip()
    if turns:
        return Sort.FIGHT, ""
    set_up = audit.encounters or any(result.opening or _has_stats(result.post) for result in audit.posts)
    if set_up and sum(not result.opening for result in figures) <= _OPENING_ROLLS:
        doubt = "" if audit.rules else f" No game was recognised. {_WAY_OUT}"
        return Sort.SET_UP, f"It is a sheet, or a set-up with no turn yet. It was copied, and not checked.{doubt}"
    if figures:
        return Sort.SET_UP, f"No turn was recognised, and a copy is kept. {unchecked}"
    return Sort.PLAIN, "It is roleplay or talk: no dice, stats or turns were recognised."


def in_doubt(remark: str) -> bool:
    """A thread that was skipped with this remark may be a fight after all."""
    return _IN_DOUBT in remark


def turns_decide(thread: Thread, *, pinned: bool) -> bool:
    """It will be copied whatever a replay shows, and is a fight if it has a turn. Knowing so saves a replay."""
    doubtful = _REFERENCE.search(thread.title) or (pinned and _has_one_author(thread))
    return not doubtful and any(map(_has_dice, thread.posts))


def _has_one_author(thread: Thread) -> bool:
    return len({post.account for post in thread.posts}) == 1


def _has_stats(post: Post) -> bool:
    """Some games take a post for an opening only once a turn has followed it."""
    return any(_STAT.search(line.text) for line in post.lines)


def _has_dice(post: Post) -> bool:
    return bool(post.rolls) or any(_TYPED_DICE.search(line.text) for line in post.lines)
