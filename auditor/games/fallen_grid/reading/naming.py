"""What an action or a described ability is called."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from auditor.games.fallen_grid.reading.effects import KNOWN
from auditor.games.fallen_grid.reading.parts import Part
from auditor.games.fallen_grid.reading.words import depths, is_capital, may_be_capital
from auditor.reading.claims import Span
from auditor.reading.lettering import ordinary
from auditor.reading.lines import WORD, plain, words_of
from auditor.reading.recall import remembered
from auditor.reading.tokens import Token

_LONGEST_NAME = 4  # words
_ENDS_NAME = ("TO", "AT", "FROM", "FOR", "NAME", "SLOT", "ACCURACY", "AND")
_RIDERS = ("bashing", "rushing")  # these go with an attack, and are not one


@lru_cache(maxsize=1024)
def key_of(name: str) -> str:
    """What stays the same however a name is typed."""
    words = WORD.findall(plain(ordinary(name)))
    return "_".join(words) if "_".join(words) in KNOWN else " ".join(words)


def title_of(technique: str) -> str:
    return technique.replace("_", " ").title()


def action_name(part: Part) -> tuple[str | None, str | None]:
    """The action's name as written, and which of the rulebook's techniques it is."""
    span, tokens = part.spans[0], _outside_brackets(part.spans[0])
    if not tokens and len(part.spans) > 1:
        span, tokens = part.spans[1], part.spans[1].tokens
    run = _name_run(span, tokens[_name_start(span, tokens) :])
    known = next(filter(_is_technique, part.tokens), None)
    if not run:
        return _as_technique(known) if known else (None, None)
    if known and known.meaning != "strike" and (known.meaning == "flee" or not is_capital(span, run[0])):
        return _as_technique(known)
    if _is_technique(run[0]) and all(token.type != "WORD" for token in run[1:]):
        return _as_technique(run[0])
    return span.line.source.text[run[0].start : run[-1].end], None


def is_title(name: str, span: Span) -> bool:
    """Where capitals cannot tell "Tin Wall" from "catching her breath", the doubt goes to the player."""
    if not span.line.caseless:
        return name[0].isupper()
    if any(span.line.is_cue(word, "resting") for word in words_of(name)[:1]):
        return False
    # "a word from our sponsors (nothing)", "she leaves her bonus action unused"
    return not any(span.line.is_cue(word, "unused") for word in span.sentence.words[-1:])


def _is_technique(token: Token) -> bool:
    return token.type == "TECHNIQUE" and token.meaning not in _RIDERS


def _as_technique(token: Token) -> tuple[str, str]:
    return title_of(token.meaning), token.meaning


def _name_start(span: Span, tokens: Sequence[Token]) -> int:
    """In a sentence, such as "for her bonus she raises Tin Wall", the name is the first word with a capital."""
    for at, token in enumerate(tokens):
        if token.type in ("COLON", "DASH", "BAR", "EQUALS"):
            break
        nameable = token.type in ("WORD", "TECHNIQUE") or (token.type in ("STAT", "REACH") and _in_title(span, token))
        if at and nameable and is_capital(span, token) and token.text not in span.line.vocabulary.stop_words:
            return at if at > 1 and tokens[at - 1].is_word else 0
    return 0


def _name_run(span: Span, tokens: Sequence[Token]) -> list[Token]:
    run: list[Token] = []
    for token in tokens:
        if run and _ends_name(span, token, run):
            break
        if run or _opens_name(span, token):
            run.append(token)
    return run


def _opens_name(span: Span, token: Token) -> bool:
    if token.type == "TECHNIQUE" or (token.type == "WORD" and not _is_ordinary(span, token)):
        return True
    return token.type in ("STAT", "REACH", "WORD") and _in_title(span, token)


def _ends_name(span: Span, token: Token, run: Sequence[Token]) -> bool:
    if not token.is_word or token.type in _ENDS_NAME or len(run) == _LONGEST_NAME:
        return True
    if span.line.is_cue(token, "not_a_name"):
        return True
    needs_capital = _is_ordinary(span, token) or token.type in ("STAT", "REACH") or run[0].type == "TECHNIQUE"
    return needs_capital and not is_capital(span, token)


def _is_ordinary(span: Span, token: Token) -> bool:
    common = token.text in span.line.vocabulary.stop_words
    return common or len(token.text) == 1 or span.line.is_cue(token, "not_a_name")


def _in_title(span: Span, token: Token) -> bool:
    """Whether it and the next word both have capitals, as in "Energy Bolt"."""
    words = (one for one in span.line.span_of(token).after[:1] if one.type == "WORD")
    titled = any(may_be_capital(span, one) and not span.line.is_cue(one, "not_a_name") for one in words)
    return titled and may_be_capital(span, token)


def _outside_brackets(span: Span) -> list[Token]:
    """The words before the first roll. Empty if none of them could be a name."""
    tokens = span.tokens[1:] if span.tokens[0].type == "LP" else span.tokens
    kept = []
    for token, depth in zip(tokens, depths(tokens), strict=True):
        if token.type == "ROLL":
            break
        if depth == 0 or (depth == 1 and token.type == "LP"):
            kept.append(token)
    return kept if any(token.type in ("WORD", "TECHNIQUE") for token in kept) else []


def credited_names(span: Span) -> Iterator[str]:
    """The first word of each name in "halved by Second Skin", "thanks to grit" or "Afterimage makes it miss"."""
    vocabulary = span.line.vocabulary
    for token in span.tokens:
        if token.type != "WORD" or vocabulary.is_common(token.text) or span.line.is_cue(token, "bookkeeping_word"):
            continue
        here = span.line.span_of(token)
        lead = Span(span.line, here.before[:3][-1].start if here.before else token.start, token.start)
        acts = Span(span.line, token.end, here.clause.end).says("intervening")
        describes = span.line.caseless and here.precedes("TECHNIQUE")  # "with a quick deflect"
        titled = may_be_capital(span, token) and not describes and (acts or lead.says("crediting"))
        if titled or lead.says("thanking"):
            yield here.excerpt.words


@remembered
def ability_name(span: Span) -> str:
    """The first run of words in a description that are not jargon."""
    line = span.line
    run: list[re.Match[str]] = []
    for word in WORD.finditer(line.plain, span.start, span.end):
        heading = any(span.line.is_cue(word[0], cue) for cue in ("possession", "heading", "field_name"))
        jargon = heading or word[0] in line.vocabulary.stop_words
        if run:
            joined = line.plain[run[-1].end() : word.start()] in (" ", "-")
            lower_jargon = jargon and not line.has_capital(word.start())
            if lower_jargon or not joined or len(run) == _LONGEST_NAME:
                break
        if run or not jargon:
            run.append(word)
    return line.source.text[run[0].start() : run[-1].end()] if run else ""
