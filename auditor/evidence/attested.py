"""Dice that staff typed or a bot posted. As with the forum's own, they are fixed from the moment they are posted."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from auditor.evidence.case import Case
from auditor.evidence.excuses import judge_reroll
from auditor.evidence.text import wording_of
from auditor.evidence.versions import Difference, Step
from auditor.reading.lettering import ordinary
from auditor.results import Fact, PostResult, Verdict
from auditor.thread import Post


def attested_dice(result: PostResult) -> list[Fact]:
    return [fact for fact in result.facts if fact.attested]


def attested_differences(case: Case, step: Step) -> list[Difference]:
    before, after = step.before.post, step.after.post
    if wording_of(after).startswith(wording_of(before)) and _figures(before) <= _figures(after):
        return []  # at most added to, which saves replaying the two copies
    old, new = case.result(step.before), case.result(step.after)
    # The same dice under other names, as when a round is renumbered or a name is respelt.
    if _values(old) <= _values(new) and not _names(old) <= _names(new):
        return []
    found = [*_rerolled(step, old, new), *(_removed(step, old, new) if step.in_order else ())]
    return [judge_reroll(case, difference) for difference in found]


def _rerolled(step: Step, old: PostResult, new: PostResult) -> Iterator[Difference]:
    later = {fact.name: fact for fact in attested_dice(new)}
    only_moved = _lines(old) <= _lines(new)
    for was in attested_dice(old):
        now = later.get(was.name)
        if now and now.value != was.value:
            sentence = f"In copy {step.after.copy.number}, {was.name} is {now.value}. It was {was.value}."
            before, after = f"{was.name}: {was.value}", f"{now.name}: {now.value}"
            difference = Difference(step, was.name, Verdict.CHANGED, was.rule, sentence, before, after, now.excerpt)
            if only_moved:
                remark = "Every earlier line of dice is still there, so they may only have been rearranged."
                difference = replace(difference, verdict=Verdict.QUESTION, remark=remark)
            yield replace(difference, attested=True)


def _removed(step: Step, old: PostResult, new: PostResult) -> Iterator[Difference]:
    lost = _figures(old.post) - _figures(new.post)
    only_cut = not _figures(new.post) - _figures(old.post) and not new.skipped
    # Reworded dice that can no longer be read leave their line behind.
    surely = only_cut and len(new.post.lines) < len(old.post.lines)
    for was in attested_dice(old):
        if was.name not in _names(new) and lost.keys() & set(re.findall(r"\d+", was.excerpt.words)):
            yield Difference(
                step,
                was.name,
                Verdict.CHANGED if surely else Verdict.QUESTION,
                was.rule,
                f"Copy {step.after.copy.number} no longer shows {was.name}, which was {was.value}.",
                f"{was.name}: {was.value}",
                None,
                was.excerpt,
                remark="" if surely else "It may only have been put in other words.",
                attested=True,
            )


def _figures(post: Post) -> Counter[str]:
    return Counter(figure for line in post.lines for figure in re.findall(r"\d+", ordinary(line.text)))


def _names(result: PostResult) -> set[str]:
    return {fact.name for fact in attested_dice(result)}


def _values(result: PostResult) -> Counter[str]:
    return Counter(fact.value for fact in attested_dice(result))


def _lines(result: PostResult) -> Counter[str]:
    return Counter(fact.excerpt.line for fact in attested_dice(result))
