"""Which troll a post is for, when its account plays several."""

from collections import Counter
from collections.abc import Collection

from auditor.games.hivestuck.words import places
from auditor.reading.claims import ReadPost, Span
from auditor.replay.roster import Character, Roster

_HEADS_A_LINE, _COMES_FIRST = 4, 2  # what a name's place adds to the likelihood that the post is that troll's


def speaker(post: ReadPost, roster: Roster) -> Character | None:
    own = {character.name: character for character in roster.played_by(post.post)}
    if len(own) < 2:
        return next(iter(own.values()), None)
    scores = _scores(post, own)
    return own[max(own, key=lambda name: scores[name])]


def is_a_guess(post: ReadPost, roster: Roster) -> bool:
    """Whether the post could nearly as well be for another of the account's trolls."""
    own = [character.name for character in roster.played_by(post.post)]
    if len(own) < 2:
        return False
    scores = _scores(post, own)
    best, second, *_ = sorted((scores[name] for name in own), reverse=True)
    return best - second < _COMES_FIRST


def _scores(post: ReadPost, own: Collection[str]) -> Counter[str]:
    scores: Counter[str] = Counter()
    for line in post.lines:
        named = [(name, span) for span in places([line], "NAME") if (name := span.tokens[0].meaning) in own]
        for name, span in named:
            heads = not span.before or (span is named[0][1] and line.mechanical and _opens_sentence(span))
            scores[name] += 1 + (_HEADS_A_LINE if heads else 0) + (0 if scores else _COMES_FIRST)
            if len(named) > 1 and post.post.roll and _is_out(span):
                scores[name] -= _HEADS_A_LINE
        # A line of pure story has no tokens.
        for opening in [] if line.tokens else line.whole.words[:1]:
            for name in (name for name in own if name.casefold().startswith(opening) and len(opening) > 2):
                scores[name] += _HEADS_A_LINE + (0 if scores else _COMES_FIRST)
    return scores


def _opens_sentence(name: Span) -> bool:
    return name.follows("STOP", "BAR", "LP")


def _is_out(name: Span) -> bool:
    """As in "Vex 0/20"."""
    figures = Span(name.line, name.end, name.clause.end).claims("hp", "level", "number")
    return any(claim.amount.value <= 0 and not claim.amount.signed for claim in figures[:1])
