"""Rolls that are told in a sentence, as in "rolled a 14 to defend, plus 1 makes 15"."""

import re

from auditor.reading.claims import ReadLine, Span
from auditor.thread import Roll

_FACES = range(1, 21)
_TOLD_SUM = re.compile(
    r"(?<![\w+])(\d\d?)(?: (?:to|on|for) [a-z]+)?,? (?:plus |\+ ?)(\d),? (?:[a-z'=]+ ){1,4}(\d\d?)\b"
)
_FURTHEST_ROLE = 2  # words from the sum


def told_rolls(line: ReadLine) -> dict[int, tuple[Roll, Span, Span, int]]:
    """By where each begins. Only a sum that comes out is taken, since a wrong one may be no sum."""
    found = {}
    for match in _TOLD_SUM.finditer(line.plain):
        die, modifier, total = map(int, match.groups())
        figures = Span(line, *match.span())
        if die in _FACES and die + modifier == total and _is_own(figures) and (role := _role(figures)):
            found[figures.start] = Roll(1, 20, modifier, total), role, figures, total
    return found


def _is_own(figures: Span) -> bool:
    if not figures.find("NUMBER"):  # in dialogue, or struck out
        return False
    so_far = Span(figures.line, figures.sentence.start, figures.end)
    return not (so_far.find("YOU", "VS") or so_far.says("retelling") or figures.sentence.says("supposing"))


def _role(figures: Span) -> Span | None:
    words = [word for cue in ("attack", "defence") for word in figures.sentence.saying(cue)]
    near = [word for word in words if _labels(word, figures)]
    return near[0] if len(near) == 1 else None


def _labels(word: Span, figures: Span) -> bool:
    line = figures.line
    if word.start >= figures.end:
        return line.is_cue(line.plain[figures.end : word.start].strip(), "before_a_told_role")
    if word.start > figures.start:
        return True
    before, between = line.plain[: word.start].split()[-1:], line.plain[word.end : figures.start]
    of_another = any(one.endswith("'s") or line.is_cue(one, "anothers_role") for one in before)
    return not of_another and len(re.findall(r"\w+", between)) <= _FURTHEST_ROLE
