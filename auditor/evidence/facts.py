"""Opening stats, HP, declared abilities and enemy blocks that read differently in a later copy."""

import re
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches

from auditor.evidence.case import Case
from auditor.evidence.excuses import judge_rewrite
from auditor.evidence.text import lines_of, wording, wording_of
from auditor.evidence.versions import Difference, Step
from auditor.results import Audit, Fact, PostResult, Verdict
from auditor.thread import Post

PLACEHOLDER = re.compile(
    r"\b(?:place ?holder|wip|tba|tbd|rolling (?:now|first|early)|will (?:edit|write|fill|add|finish)"
    r"|(?:edit|rp|post|words|prose|story|write|fill)\b[^.!?]{0,20}\b(?:later|soon|tomorrow|in a (?:sec|bit)))\b",
    re.IGNORECASE,
)
SENTENCE_OF_STORY = re.compile(r"(?!OOC|Ooc)[A-Z]\D{30,}[.!?\"”]")
LONGEST_PLACEHOLDER = 60  # words; in a finished post the same phrases are story
SHORTEST_STORY = 12
SHORTEST_DECLARATION = 4  # characters; anything shorter is a mark for an unused action


def fact_differences(case: Case, step: Step) -> list[Difference]:
    # Most edits end here, which saves replaying the two copies.
    if not step.after.answered or _only_filled_in(step.before.post, step.after.post):
        return []
    if wording_of(step.before.post) == wording_of(step.after.post) and not _newly_struck(step):
        return []
    old, new = (_without_dice(case.result(seen)) for seen in (step.before, step.after))
    placeholder = not old.facts or _is_placeholder(old.post, new.post)
    found = list(_rewritten(step, old, new))
    if placeholder:
        remark = "The earlier post looks like a placeholder."
        found = [replace(difference, verdict=Verdict.QUESTION, remark=remark) for difference in found]
    elif step.in_order:
        found += [*_added(case, step, old, new), *_withdrawn(step, old, new)]
    judged = (judge_rewrite(case, difference) for difference in found)
    return [difference for difference in judged if difference]


def _without_dice(result: PostResult) -> PostResult:
    return replace(result, facts=tuple(fact for fact in result.facts if not fact.attested))


def _rewritten(step: Step, old: PostResult, new: PostResult) -> Iterator[Difference]:
    earlier = {fact.name: fact for fact in old.facts}
    for now in new.facts:
        was = earlier.get(now.name)
        if not was or wording(was.value) == wording(now.value):
            continue
        # Words that are still there were not rewritten, though an appended round may now be read in their place.
        if _still_there(was, old.post, new.post) and not _newly_struck(step):
            continue
        rise = _rise(was, now) if was.more_is_better is not None else 0
        yield Difference(
            step,
            now.name,
            Verdict.CHANGED,
            was.rule,
            f"{_capital(now.name)} was {was.value} and is {now.value} in copy {step.after.copy.number}.",
            before=f"{was.name}: {was.value}",
            after=f"{now.name}: {now.value}",
            excerpt=now.excerpt,
            helps_author=(rise > 0) == was.more_is_better if rise else None,
            gain=f"{abs(rise)} on {now.name}" if rise else None,
        )


def _added(case: Case, step: Step, old: PostResult, new: PostResult) -> Iterator[Difference]:
    for fact in _only_in(new, old):
        sentence = f"Copy {step.after.copy.number} states something that the post did not before: {fact.name}."
        after = f"{fact.name}: {fact.value}"
        added = Difference(step, fact.name, Verdict.CHANGED, fact.rule, sentence, "not stated", after, fact.excerpt)
        if not _undoes_a_reply(case, step):
            remark = "No reply is affected, so it may only name what the post already did."
            added = replace(added, verdict=Verdict.QUESTION, remark=remark)
        elif old.skipped:
            remark = "Part of the earlier post could not be read, and may have said the same."
            added = replace(added, verdict=Verdict.QUESTION, remark=remark)
        yield replace(added, helps_author=True)


def _withdrawn(step: Step, old: PostResult, new: PostResult) -> Iterator[Difference]:
    """Only a question, and only of a post that is still read in full: the same thing may be said in other words."""
    for fact in _only_in(old, new) if new.facts and not new.skipped else ():
        sentence = f"Copy {step.after.copy.number} no longer states something that the post did: {fact.name}."
        before = f"{fact.name}: {fact.value}"
        yield Difference(step, fact.name, Verdict.QUESTION, fact.rule, sentence, before, None, fact.excerpt)


def _only_in(one: PostResult, other: PostResult) -> Iterator[Fact]:
    """Declarations whose very words the other form lacks, and which did not just become readable or unreadable."""
    names, text = {fact.name for fact in other.facts}, wording_of(other.post)
    for fact in one.facts:
        words = wording(fact.excerpt.words)
        declared = fact.guards_adding and len(words) >= SHORTEST_DECLARATION
        if declared and fact.name not in names and words not in text and not _misspelt(fact, other.post):
            yield fact


def _misspelt(fact: Fact, post: Post) -> bool:
    length = len(fact.excerpt.words.split())
    lines = [line.text.split() for line in post.lines]
    phrases = [wording("".join(words[at : at + length])) for words in lines for at in range(len(words))]
    return bool(get_close_matches(wording(fact.excerpt.words), phrases, cutoff=0.8))


def _still_there(fact: Fact, old: Post, new: Post) -> bool:
    line = wording(fact.excerpt.line)
    return 0 < lines_of(old)[line] <= lines_of(new)[line]


def _newly_struck(step: Step) -> bool:
    before, after = (sum(len(line.struck) for line in seen.post.lines) for seen in (step.before, step.after))
    return after > before


def _only_filled_in(old: Post, new: Post) -> bool:
    """It was a placeholder, and each of its lines with a figure is still there."""
    lost = lines_of(old) - lines_of(new)
    return (not old.lines or _is_placeholder(old, new)) and not any(re.search(r"\d", line) for line in lost)


def _is_placeholder(old: Post, new: Post) -> bool:
    """Short, and either says so or has had its story written in since."""
    before, after = ([word for line in post.lines for word in line.text.split()] for post in (old, new))
    had_story = any(SENTENCE_OF_STORY.fullmatch(line.text) for line in old.lines)
    filled_in = not had_story and len(after) - len(before) >= max(len(before), SHORTEST_STORY)
    return len(before) <= LONGEST_PLACEHOLDER and (filled_in or bool(PLACEHOLDER.search(" ".join(before))))


def _undoes_a_reply(case: Case, step: Step) -> bool:
    """With the later form of the post in the earlier copy, someone else's post no longer adds up."""
    thread = step.before.copy.thread
    others = {post.id for post in thread.posts if post.account != step.before.post.account}

    def faulted(audit: Audit) -> set[str]:
        return others & {finding.post_id for finding in audit.findings if finding.verdict is not Verdict.NOTE}

    posts = list(thread.posts)
    posts[step.before.position] = replace(step.before.post, lines=step.after.post.lines)
    return bool(faulted(case.replay(replace(thread, posts=tuple(posts)))) - faulted(case.audit_of(step.before.copy)))


def _rise(was: Fact, now: Fact) -> int:
    try:
        return int(now.value) - int(was.value)
    except ValueError:
        return 0


def _capital(name: str) -> str:
    return name[:1].upper() + name[1:]
