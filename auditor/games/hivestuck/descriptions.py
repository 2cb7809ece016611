"""Reads a power or trinket as its player describes it: "Blur (adept agility A power)"."""

from collections.abc import Iterator, Sequence

from auditor.games.hivestuck.kit import Ability
from auditor.games.hivestuck.tables import TIERS, Kind
from auditor.games.hivestuck.words import first_type, follows_cue, is_noun
from auditor.reading.capitals import Case
from auditor.reading.claims import ReadLine, Span
from auditor.reading.tokens import Token

_QUALIFIERS = ("TIER", "SOURCE")
_LINKS = ("COLON", "DASH", "EQUALS", "ARROW")
_ENDINGS = (None, "RP", "COMMA", "STOP", "BAR", "AND", "DASH")
_NEVER_IN_A_NAME = ("NAME", "ABILITY", "TIER", "SOURCE", "AGE", "GRADE", "AND", "NONE", "YOU", "ME")
_BESIDE_A_NAME = ("naming", "vague_noun")  # cues, as in "called Blur" and "her blur thing"
_LONGEST_NAME = 4  # words


def described(line: ReadLine) -> Iterator[tuple[Ability, Span]]:
    """Each ability that the line names by family and style, with whatever else the line says of it."""
    tokens = line.tokens if line.holds("ABILITY") else []
    cores = [at for at, token in enumerate(tokens) if token.type == "ABILITY" and _is_ability(token, line)]
    floor = 0
    for core, ceiling in zip(cores, [*cores[1:], len(tokens)], strict=False):
        first, last = _first_qualifier(tokens, core, floor), _last_qualifier(tokens, core, ceiling)
        span = Span(line, tokens[first].start, tokens[last].end)
        tier = span.meaning("TIER")
        ability = Ability(Kind(tokens[core].meaning), TIERS.index(tier) if tier else None, _is_trinket(span))
        declares = span.find(*_QUALIFIERS) is not None or span.bracketed
        if declares and (name := _name(line, tokens[floor:first], tokens[last + 1 :])):
            named = Span(line, name[0].start, name[-1].end)
            ability.name, ability.words = named.excerpt.words, set(named.words)
        yield ability, span
        floor = last + 1


def _is_ability(token: Token, line: ReadLine) -> bool:
    """Tells "off A" from "knocks it off a shelf"."""
    may_be_article = token.text.endswith(" a") and (line.case is Case.UPPER or line.source.text[token.end - 1] == "a")
    if not may_be_article or line.span_of(token).clause.find(*_QUALIFIERS):
        return True
    return line.mechanical and not (token.text == "off a" and is_noun(line, line.span_of(token).token_after))


def _first_qualifier(tokens: Sequence[Token], core: int, floor: int) -> int:
    """Where the run of tier and source words before an ability starts."""
    first = core
    for at in range(core - 1, floor - 1, -1):
        kind, adjoins = tokens[at].type, at == first - 1
        opens_item = at > 0 and tokens[at - 1].type == "LP"
        tiered = at > floor and tokens[at - 1].type == "TIER"  # as in "novice trinket, offensive A"
        if kind == "TIER" or (kind == "SOURCE" and (adjoins or opens_item or tiered)):
            first = at
        elif kind not in ("COMMA", "STOP", "SLASH") or not adjoins:
            break
    return first


def _last_qualifier(tokens: Sequence[Token], core: int, ceiling: int) -> int:
    """Where the run after it ends. In a list, those after a comma open the next item."""
    last = core
    for at in range(core + 1, ceiling):
        adjoins = at == last + 1
        if tokens[at].type in _QUALIFIERS:
            opens_next = ceiling < len(tokens) and all(token.type in _QUALIFIERS for token in tokens[at:ceiling])
            heads_list = not adjoins and first_type(tokens[at + 1 :]) == "COLON"
            if heads_list or (opens_next and at > core + 1):
                break
            last = at
        elif tokens[at].type not in ("COMMA", "LP", "DASH", "SLASH", "AT") or not adjoins:
            break
    return last


def _is_trinket(description: Span) -> bool | None:
    """From the description itself, or from a heading before it such as "Trinkets:"."""
    for word in description.words:
        if (term := description.line.vocabulary.terms.get((word,))) and term.terminal == "SOURCE":
            return term.meaning == "trinket"
    before = description.before
    for place, token in enumerate(before):
        if token.type == "SOURCE":
            not_a_heading = first_type(before[place + 1 :]) in ("NONE", "ABILITY")
            return None if not_a_heading else token.meaning == "trinket"
    return None


def _name(line: ReadLine, earlier: Sequence[Token], later: Sequence[Token]) -> list[Token]:
    """The name that stands before a description or after it. Punctuation decides first, and then capitals."""
    later = later[1:] if first_type(later) == "RP" else later
    lead, trail = first_type(earlier[-1:]), first_type(later)
    earlier = earlier if earlier and earlier[-1].is_word else earlier[:-1]
    before = _name_run(line, earlier[::-1])[::-1]
    after = _name_run(line, later[1:] if trail in (*_LINKS, "LP", "COMMA") else later)
    beyond = first_type(line.span_of(after[-1]).after) if after else None
    set_off_after = bool(after) and trail in ("LP", *_LINKS) and beyond in _ENDINGS
    bracketed_after = set_off_after and trail == "LP"
    if before and (lead == "LP" or (lead in _LINKS and not bracketed_after)):
        return before
    proper_before = bool(before) and lead != "STOP" and _is_proper(line, before[0])
    if set_off_after and (line.has_capital(after[0].start) or trail == "LP" or not proper_before):
        return after
    if proper_before:
        return before
    names_next_item = beyond in ("LP", "COLON", "EQUALS")
    if not after or names_next_item or trail in ("STOP", "BAR"):
        return []
    ends_line = trail == "COMMA" and beyond is None
    return after if ends_line or line.has_capital(after[0].start) or _is_announced(line, after[0]) else []


def _is_proper(line: ReadLine, first: Token) -> bool:
    """Where capitals say nothing, any words may be a name but those of a weapon, as in "military spade"."""
    name = line.span_of(first)
    if name.follows("SOURCE") and line.plain.endswith(" is ", 0, first.start):
        return True  # as in "her power is rubber skin"
    if not line.in_one_case:
        return line.has_capital(first.start)
    joints = [token.end for token in name.lead_up.tokens if token.type == "AND"]
    return not Span(line, max(joints, default=name.clause.start), name.clause.end).find("GRADE", "AGE", "NAME")


def _is_announced(line: ReadLine, first: Token) -> bool:
    """As in "a trinket, her get well card" and "a trinket, the washboard"."""
    name = line.span_of(first)
    if not (line.in_one_case and name.follows("COMMA")):
        return False
    return follows_cue(name, "owner") or line.plain.endswith(" the ", 0, first.start)


def _name_run(line: ReadLine, tokens: Sequence[Token]) -> list[Token]:
    """The words from the first token on that could be a name."""
    run: list[Token] = []
    for token in tokens:
        introduces = not run and (token.type == "SOURCE" or any(line.is_cue(token, cue) for cue in _BESIDE_A_NAME))
        if introduces or (run and _is_hyphen(line, token)):
            continue
        if _ends_name(line, token, run):
            break
        announced = token.start >= tokens[0].start and _is_announced(line, tokens[0])
        if announced or not _is_too_plain(line, token, run):
            run.append(token)
        elif token.type != "OF":
            break
    return run if any(is_noun(line, token) for token in run) else []


def _is_hyphen(line: ReadLine, token: Token) -> bool:
    return token.text == "-" and " " not in line.plain[token.start - 1 : token.end + 1]


def _ends_name(line: ReadLine, token: Token, run: Sequence[Token]) -> bool:
    if not token.is_word or token.type in _NEVER_IN_A_NAME or line.span_of(token).says("owning"):
        return True
    gap = line.plain[min(run[-1].end, token.end) : max(run[-1].start, token.start)] if run else ""
    return bool(gap.strip(" -'s")) or len(run) == _LONGEST_NAME


def _is_too_plain(line: ReadLine, token: Token, run: Sequence[Token]) -> bool:
    """Capitals, where a name has any, mark its extent."""
    if line.has_capital(token.start):
        return False
    after_capital = bool(run) and line.has_capital(run[0].start)
    return after_capital or token.text in line.vocabulary.stop_words or line.span_of(token).says("use")
