"""What a line gives for the two pools."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from auditor.games.helluva.figures import numbers
from auditor.games.helluva.tables import MOST_IN_A_ROUND, POOL_WORDS
from auditor.reading.claims import Claim, ReadLine, Span
from auditor.reading.tokens import Token

_YIELDS = ("EQUALS", "ARROW", "TO")
_SUBTRACTIONS = (["MINUS", "NUMBER"], ["DASH", "NUMBER"])
_INITIALS = re.compile(r"\b(\d\d?)m[ ,/|]+(\d)m\b")
_BARE_PAIR = re.compile(r"(?<![\w/.+-])(\d\d?) ?/ ?(\d)(?![\w/]|\.\d)|(?<=still (?:on|at) )(\d\d?) and (\d)\b")


@dataclass(frozen=True, slots=True)
class Level:
    """What a post gives for one pool."""

    pool: int  # its place in `Pools`
    value: int
    out_of: int | None
    span: Span
    sure: bool
    worked: bool = False  # the sum behind it is shown
    may_be_count: bool = False  # "2 majors": perhaps what was dealt


def levels(line: ReadLine) -> Iterator[Level]:
    yield from _initialled(line)
    claims = line.whole.claims("pools", "pool", "split")
    both_given = len({token.type for claim in claims for token in claim.tokens if token.type in POOL_WORDS}) > 1
    for claim in claims:
        if claim.kind == "split":
            yield from (Level(pool, figure, None, claim, True) for pool, figure in enumerate(numbers(claim.tokens)))
        else:
            yield from (_level(claim, label, tokens, both_given) for label, tokens in _labelled(claim))


def _initialled(line: ReadLine) -> Iterator[Level]:
    """As in "6m 2M", where the case tells the pools apart. In one case no word may follow, and the larger leads."""
    for found in _INITIALS.finditer(line.plain):
        span = Span(line, *found.span())
        letters = "".join(filter(str.isalpha, span.excerpt.words))
        alone = line.caseless and letters != "Mm" and not (span.after and span.after[0].is_word)
        told_apart = letters == "mM" or (alone and int(found[1]) > int(found[2]))
        if told_apart and span.find("NUMBER"):
            yield from (Level(pool, int(figure), None, span, sure=True) for pool, figure in enumerate(found.groups()))


def bare_pairs(line: ReadLine) -> Iterator[list[Level]]:
    """An unlabelled "7/2" that ends its clause. The larger figure leads, which a post numbered "1/2" never has."""
    for found in _BARE_PAIR.finditer(line.plain):
        span, (minor, major) = Span(line, *found.span()), (int(figure) for figure in found.groups() if figure)
        if minor > major and span.find("NUMBER") and not (span.after and span.after[0].is_word):
            yield [Level(pool, figure, None, span, sure=True) for pool, figure in enumerate((minor, major))]


def paired_levels(claim: Claim) -> list[Level]:
    """The two figures of "HP 8/2" as Min and Maj, if that is all that the phrase holds."""
    figures = numbers(claim.tokens)
    if len(figures) != len(POOL_WORDS) or not claim.find("SLASH"):
        return []
    return [Level(pool, figure, None, claim, sure=not _goes_on(claim)) for pool, figure in enumerate(figures)]


def level_of(tokens: Sequence[Token]) -> tuple[int, int | None]:
    """The figure that "10 -> 9/10" or "8 (4 + 4)" ends on, and what it is out of."""
    first = next(at for at, token in enumerate(tokens) if token.type == "NUMBER")
    start = max((at for at, token in enumerate(tokens) if token.type in _YIELDS and at > first), default=first)
    figures = numbers(tokens[start:])
    is_ratio = any(token.type == "SLASH" and after.type == "NUMBER" for token, after in pairwise(tokens[start:]))
    return figures[0], figures[1] if is_ratio else None


def _labelled(claim: Claim) -> list[tuple[Token, list[Token]]]:
    """Each pool's word with its figures, which stand all before their words or all after them."""
    tokens = [token for token in claim.tokens if token.type != "LEFT"]
    places = [at for at, token in enumerate(tokens) if token.type in POOL_WORDS]
    if places[-1] == len(tokens) - 1:
        pairs = [(tokens[end], tokens[start + 1 : end]) for start, end in pairwise([-1, *places])]
    else:
        pairs = [(tokens[start], tokens[start + 1 : end]) for start, end in pairwise([*places, len(tokens)])]
    return pairs[-2:]


def _is_plainly_a_pool(label: Token, figure: int) -> bool:
    """Nobody is dealt "7 minors", but "5 mins" may be a wait."""
    return label.text in ("minors", "majors") and not 0 < figure <= MOST_IN_A_ROUND.minor


def _level(claim: Claim, label: Token, tokens: Sequence[Token], both_given: bool) -> Level:
    figure, out_of = level_of(tokens)
    figure_first, short_word = tokens[0].start < label.start, label.meaning.endswith("_pool")
    marked = out_of is not None or _is_marked(claim)
    small = figure_first and not short_word and figure > 0 and max(numbers(claim.tokens)) <= MOST_IN_A_ROUND.minor
    may_be_count = small and not marked and (claim.kind == "pool" or claim.find("AND") is not None)
    labelled = not figure_first and (short_word or label.text.endswith("s") or "\t" in claim.text)
    sure = marked or labelled or (both_given and not small) or _is_plainly_a_pool(label, figure)
    worked = any(token.type in ("PLUS", "BASE") for token in tokens)
    no_tally = may_be_count or (figure_first and _is_no_quantity(claim, tokens[-1], label))
    return Level(POOL_WORDS.index(label.type), figure, out_of, claim, sure and not _goes_on(claim), worked, no_tally)


def _is_marked(claim: Claim) -> bool:
    """As what is left, rather than what was dealt."""
    unchanged = claim.line.plain.endswith(("still ", "still has "), 0, claim.start)
    return unchanged or claim.find("LEFT", "AT", "ARROW", "EQUALS") is not None


def _is_no_quantity(claim: Claim, figure: Token, label: Token) -> bool:
    """As in "19 is a Major" and "-1 Min"."""
    signed = claim.follows("MINUS", "PLUS") and claim.before[0].end == claim.start
    return signed or bool(claim.line.plain[figure.end : label.start].strip())


def _goes_on(claim: Claim) -> bool:
    """As "Min 8 - 1" does."""
    return claim.tokens[-1].type == "NUMBER" and [token.type for token in claim.after[:2]] in _SUBTRACTIONS
