"""Tells an Overseer's plain figures from recaps, forecasts and story, whose figures look the same.

Talk is known by holding any word that a plain statement has no use for, so its wording need not be foreseen.
"""

from itertools import pairwise, takewhile

from auditor.games.termina.items import Item
from auditor.reading.claims import Span

_LONGEST_MARCH = 9  # turns
_DICE = ("dice", "hit_roll", "contact")
_OTHER_MATTERS = ("BONUS", "TARGET", "ATTACKS", "VS")


def has_other_words(span: Span, plain_words: str) -> bool:
    """`plain_words` is the cue that lists those which are no sign of talk."""
    return any(token.type == "WORD" and not span.line.is_cue(token, plain_words) for token in span.tokens)


def may_be_no_score(figure: Span, name: str, due: int) -> bool:
    """Whether it may be something else than this character's ES as it now stands."""
    sentence = figure.sentence
    if figure.claims("against"):
        return False
    own = takewhile(lambda token: token.type != "NAME", figure.after)
    goes_on = any(token.amount and token.amount.value == due for token in own)
    if sentence.claims(*_DICE) or sentence.find("ROLL"):
        return goes_on and not any(claim.start > figure.start for claim in sentence.claims(*_DICE))
    if goes_on or any(map(sentence.says, ("hedged", "other_time", "limits"))) or figure.precedes("DASH", "MINUS"):
        return True
    of_another = bool(sentence.names) and name not in sentence.names
    before_wounds = figure.bracketed and any(token.type == "WOUND" for token in figure.after[:3])
    if of_another or before_wounds or sentence.find(*_OTHER_MATTERS):
        return True
    return has_other_words(sentence, "tallying") or _is_jumbled(sentence)


def _is_jumbled(sentence: Span) -> bool:
    """It has several names, and not simply one figure after each."""
    shape = [token.type for token in sentence.tokens if token.type in ("NAME", "AMOUNT")]
    return len(set(sentence.names)) > 1 and (shape[0] != "NAME" or ("NAME", "NAME") in pairwise(shape))


def is_a_share(fraction: Item) -> bool:
    """As in "1/2 way", "2/3 of the kegs" and the date 5/12, and unlike the 2/4 that counts turns."""
    after = fraction.span.token_after
    counts_other_things = (
        after is not None and after.type == "WORD" and not fraction.span.line.is_cue(after, "part_way")
    )
    return counts_other_things or fraction.span.precedes("OF") or fraction.value > _LONGEST_MARCH
