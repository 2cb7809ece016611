"""How the dice of one post differ between two copies. Rolls added later are allowed."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from difflib import SequenceMatcher

from auditor.evidence.case import Case
from auditor.evidence.copies import Sighting
from auditor.evidence.rolls import Placed, below_average, key_of, own_rolls, placed_rolls, same_die, same_roll, shown
from auditor.evidence.text import squeezed, wording, wording_of
from auditor.evidence.versions import DICE, Difference, Step
from auditor.results import Verdict
from auditor.thread import Post

Fits = Callable[[Placed, Placed], bool]

SAME_ROLL: tuple[Fits, ...] = (
    lambda old, new: old.roll == new.roll and old.label == new.label and _same_line(old, new),
    lambda old, new: old.roll == new.roll and old.label == new.label,
    lambda old, new: old.roll == new.roll,
    lambda old, new: same_roll(old.roll, new.roll),
)
IN_ITS_PLACE: tuple[Fits, ...] = (
    lambda old, new: same_die(old.roll, new.roll),
    lambda old, new: old.label == new.label and old.roll.dice == new.roll.dice,
    lambda old, new: old.label == new.label != "",
    lambda old, new: old.roll.dice == new.roll.dice,
    lambda old, new: old.label == new.label,
)


def dice_comparable(before: Sighting, after: Sighting) -> bool:
    """A raw page and a rendered one show the same roll differently, and so do two dice settings."""
    if before.post.roll or after.post.roll:
        return True
    return before.copy.dice == after.copy.dice and {_numbered(before), _numbered(after)} != {True, False}


def _numbered(seen: Sighting) -> bool | None:
    """Whether its rolls show numbers. A post with no roll goes by the rest of its copy."""
    numbered = None
    for roll in seen.post.rolls or (roll for post in seen.copy.thread.posts for roll in post.rolls):
        if numbered := roll.total is not None:
            break
    return numbered


def dice_differences(case: Case, step: Step) -> list[Difference]:
    if _untouched(step.before.post, step.after.post) or not dice_comparable(step.before, step.after):
        return []
    old = own_rolls(step.before, case.result(step.before).roll_labels)
    new = placed_rolls(step.after.post, case.result(step.after).roll_labels)
    kept = _pair(old, new, SAME_ROLL)
    lost = [placed for placed in old if placed not in kept]
    replaced = _pair(lost, [placed for placed in new if placed not in kept.values() and not placed.cited], IN_ITS_PLACE)
    report = _Report(step, case.rulebook.changed_roll)
    found = [report.replaced(was, now) for was, now in replaced.items()]
    if step.in_order:  # the other way round, a lost roll is one that was added
        found += [report.lost(placed) for placed in lost if placed not in replaced and not _unread(placed, step)]
    return found or list(report.repurposed(kept, new))


def _untouched(old: Post, new: Post) -> bool:
    """The lines with dice are as they were, and in the same order. This saves replaying the two copies."""
    old_lines, new_lines = ([line for line in post.lines if line.rolls] for post in (old, new))
    return not old.rolls or (old.roll == new.roll and old_lines == new_lines[: len(old_lines)])


def _unread(placed: Placed, step: Step) -> bool:
    """A raw roll whose key is still in the post's text has only stopped being recognised."""
    key = key_of(placed.roll)
    return bool(key) and any(key in line.text for line in step.after.post.lines)


def _pair(old: list[Placed], new: list[Placed], tests: tuple[Fits, ...]) -> dict[Placed, Placed]:
    """Pairs rolls in order, by the surest test first."""
    pairs: dict[Placed, Placed] = {}
    for fits in tests:
        for was in old:
            free = (now for now in new if now not in pairs.values() and fits(was, now))
            if was not in pairs and (now := next(free, None)):
                pairs[was] = now
    return {was: pairs[was] for was in old if was in pairs}


def _same_line(old: Placed, new: Placed) -> bool:
    if not (old.excerpt and new.excerpt):
        return old.excerpt is new.excerpt
    return all(
        squeezed(one) == squeezed(other)
        for one, other in (
            (old.excerpt.line, new.excerpt.line),
            (old.excerpt.line[: old.excerpt.start], new.excerpt.line[: new.excerpt.start]),
        )
    )


def _frame(post: Post) -> list[str]:
    """The words of the lines that hold dice."""
    return [wording(line.text) for line in post.lines if line.rolls]


def _name(placed: Placed) -> str:
    return f"The roll for {placed.label}" if placed.label else "A roll"


class _Report:
    def __init__(self, step: Step, rule: str) -> None:
        self.step, self.rule = step, rule

    def replaced(self, old: Placed, new: Placed) -> Difference:
        sentence = f"{_name(old)} was {shown(old.roll)} and is {shown(new.roll)} in copy {self.step.after.copy.number}."
        difference = self._difference(sentence, old, new)
        if same_die(old.roll, new.roll):
            remark = "The die is the same and only the tag's modifier differs, so this is a matter of procedure."
            return replace(difference, remark=remark)
        return difference

    def lost(self, old: Placed) -> Difference:
        sentence = f"{_name(old)}, {shown(old.roll)}, is gone from copy {self.step.after.copy.number}."
        difference = self._difference(sentence, old, None)
        if not self.step.newly_stamped and not any(post.rolls for post in self.step.after.copy.thread.posts):
            remark = "That copy shows no dice at all and no new edit, so the forum may have stopped showing them."
            return replace(difference, verdict=Verdict.QUESTION, remark=remark)
        return (
            replace(difference, helps_author=True, gain="losing a low roll") if below_average(old.roll) else difference
        )

    def repurposed(self, kept: dict[Placed, Placed], new: list[Placed]) -> Iterator[Difference]:
        """Dice that are all still there, but serve something else. A roll that moved with its line has not."""
        renamed = {was: now for was, now in kept.items() if "" != was.label != now.label != ""}
        moved = {was: now for was, now in kept.items() if not _same_line(was, now)}
        if wording_of(self.step.before.post) == wording_of(self.step.after.post):
            moved |= renamed  # its line moved to stand under another technique's name
        relabelled = {was: now for was, now in moved.items() if was in renamed}
        if swaps := self._swaps(moved, relabelled, new):
            for was, heir in swaps:
                sentence = f"{_name(was)} was {shown(was.roll)} and is now the post's other {shown(heir.roll)}."
                # One die's gain is the other's loss, and only the author knows which mattered.
                yield replace(self._difference(sentence, was, heir), helps_author=None, gain=None)
            return
        for was, now in relabelled.items():
            heirs = [other for other in new if other.label == was.label and other not in kept.values()]
            retyped = SequenceMatcher(None, was.label, now.label).ratio() > 0.8 or was.label in now.label
            if heirs or (self.step.before.answered and not retyped and now.label not in was.label):
                sentence = f"{_name(was)}, {shown(was.roll)}, is now the roll for {now.label}."
                sentence += f" A new roll, {shown(heirs[0].roll)}, has its place." if heirs else ""
                difference = self._difference(sentence, was, heirs[0] if heirs else now)
                yield replace(difference, verdict=Verdict.QUESTION)

    def _swaps(
        self, moved: dict[Placed, Placed], relabelled: dict[Placed, Placed], new: list[Placed]
    ) -> list[tuple[Placed, Placed]]:
        """Each roll whose place went to another of the post's old dice, with that die."""
        before, after = self.step.before.post, self.step.after.post
        if _frame(before) == _frame(after):  # the words stood still, so any die that moved has a new use
            places = zip(placed_rolls(before), new, strict=False)
            heirs = {was.excerpt: now for was, now in places if not same_roll(was.roll, now.roll)}
            if swaps := [(was, heirs[was.excerpt]) for was in moved if was.excerpt in heirs]:
                return swaps
        return [
            (was, heir)
            for was, now in relabelled.items()
            for other, heir in relabelled.items()
            if (heir.label, other.label) == (was.label, now.label)
            and heir.roll.dice == was.roll.dice
            and not same_roll(was.roll, heir.roll)
        ]

    def _difference(self, sentence: str, old: Placed, new: Placed | None) -> Difference:
        rise = 0
        if new and old.roll.total is not None and new.roll.total is not None:
            rise = new.roll.total - old.roll.total
        return Difference(
            self.step,
            DICE,
            Verdict.CHANGED,
            self.rule,
            sentence,
            before=f"{old.label} {old.roll}".strip(),
            after=f"{new.label} {new.roll}".strip() if new else None,
            excerpt=(new or old).excerpt,
            helps_author=rise > 0 if rise else None,
            gain=f"{abs(rise)} on the roll" if rise else None,
        )
