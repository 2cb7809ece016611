"""A troll's powers and trinkets, as its player describes them: "Blur (adept agility A power)"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from auditor.games.hivestuck.tables import TIERS, Kind
from auditor.reading.claims import WORD, ReadLine, Span
from auditor.reading.tokens import Token
from auditor.results import Origin

_QUALIFIERS = ("TIER", "SOURCE")
_LINKS = ("COLON", "DASH", "EQUALS", "ARROW")
_NEVER_IN_A_NAME = ("NAME", "ABILITY", "TIER", "SOURCE", "AGE", "GRADE", "AND", "NONE", "YOU", "ME")
_LONGEST_NAME = 4  # words


@dataclass(eq=False)
class Ability:
    kind: Kind
    tier: int | None = None  # index into the tables
    trinket: bool | None = None  # artifacts count; None when the player never says
    name: str | None = None
    origin: Origin = Origin.DECLARED
    words: set[str] = field(default_factory=set)  # those of its name, by which posts refer to it

    @property
    def tiers(self) -> Sequence[int]:
        return range(len(TIERS)) if self.tier is None else (self.tier,)

    def __str__(self) -> str:
        kind = self.kind.title_case if self.tier is None else f"{TIERS[self.tier].title()} {self.kind.title_case}"
        return f"{self.name} ({kind})" if self.name else kind

    def could_be(self, other: "Ability") -> bool:
        if self.kind is not other.kind:
            return False
        if self.words & other.words:
            return True
        pairs = ((self.tier, other.tier), (self.trinket, other.trinket))
        return all(None in pair or pair[0] == pair[1] for pair in pairs) and not (
            self.words and other.words and other.tier is not None
        )


def is_ability(token: Token, line: ReadLine) -> bool:
    """Tells "off A" from "knocks it off a shelf"."""
    if token.type != "ABILITY":
        return False
    article = token.text.endswith(" a") and line.source.text[token.end - 1] == "a"
    clause = Span(line, token.start, token.end).clause
    return not article or clause.find(*_QUALIFIERS) is not None or (line.mechanical and token.text != "off a")


def described(line: ReadLine) -> Iterator[tuple[Ability, Span]]:
    """Each ability that the line names by family and style, with whatever else the line says of it."""
    tokens = line.tokens
    cores = [at for at, token in enumerate(tokens) if is_ability(token, line)]
    floor = 0
    for number, core in enumerate(cores):
        ceiling = cores[number + 1] if number + 1 < len(cores) else len(tokens)
        first, last = _description(tokens, core, floor, ceiling)
        span = Span(line, tokens[first].start, tokens[last].end)
        tier = span.meaning("TIER")
        ability = Ability(Kind(tokens[core].meaning), TIERS.index(tier) if tier else None, _is_trinket(span))
        declares = tier is not None or span.bracketed or span.find("SOURCE") is not None
        if declares and (name := _name(line, first, last, floor)):
            ability.name = line.source.text[name[0].start : name[-1].end]
            words = WORD.findall(line.plain[name[0].start : name[-1].end])
            ability.words = {word.removesuffix("'s") for word in words}
        yield ability, span
        floor = last + 1


def _description(tokens: Sequence[Token], core: int, floor: int, ceiling: int) -> tuple[int, int]:
    """The run of tier and source words round an ability. In a list, those after a comma open the next item."""
    first = last = core
    for at in range(core - 1, floor - 1, -1):
        opens_bracket = at > 0 and tokens[at - 1].type == "LP"
        if tokens[at].type in _QUALIFIERS and (at == first - 1 or tokens[at].type == "TIER" or opens_bracket):
            first = at
        elif tokens[at].type not in ("COMMA", "STOP", "SLASH") or at < first - 1:
            break
    for at in range(core + 1, ceiling):
        if tokens[at].type in _QUALIFIERS:
            opens_next = ceiling < len(tokens) and all(token.type in _QUALIFIERS for token in tokens[at:ceiling])
            heads_list = at > last + 1 and at + 1 < len(tokens) and tokens[at + 1].type == "COLON"
            if (opens_next and at > core + 1) or heads_list:
                break
            last = at
        elif tokens[at].type not in ("COMMA", "LP", "DASH", "SLASH", "AT") or at > last + 1:
            break
    return first, last


def _is_trinket(description: Span) -> bool | None:
    """From the description itself, or from a heading before it such as "Trinkets:"."""
    for word in description.words:
        if (term := description.line.vocabulary.terms.get((word,))) and term.terminal == "SOURCE":
            return term.meaning == "trinket"
    before = description.before
    for place, token in enumerate(before):
        if token.type == "SOURCE":
            denied = place + 1 < len(before) and before[place + 1].type == "NONE"
            ends_another = place + 1 < len(before) and before[place + 1].type == "ABILITY"
            return None if denied or ends_another else token.meaning == "trinket"
    return None


def _name(line: ReadLine, first: int, last: int, floor: int) -> list[Token]:
    tokens = line.tokens
    lead = tokens[first - 1].type if first > floor else ""
    following = last + 1 + (last + 1 < len(tokens) and tokens[last + 1].type == "RP")
    trail = tokens[following].type if following < len(tokens) else ""
    before = _name_run(line, tokens[floor : first - (not tokens[first - 1].is_word)][::-1])[::-1] if lead else []
    after = _name_run(line, tokens[following + (trail in (*_LINKS, "LP", "COMMA")) :])
    beyond = tokens[tokens.index(after[-1]) + 1 :][:1] if after else []
    after_ends = not beyond or beyond[0].type in ("RP", "COMMA", "STOP", "BAR", "AND", "DASH")
    if before and (lead == "LP" or (lead in _LINKS and not (trail == "LP" and after and after_ends))):
        return before
    if after and (trail == "LP" or trail in _LINKS) and after_ends:
        return after
    if before and lead != "STOP" and _capitalised(line, before[0]):
        return before
    if beyond and beyond[0].type in ("LP", "COLON", "EQUALS"):
        return []  # it names the next item
    return (
        after
        if after
        and (_capitalised(line, after[0]) or (trail == "COMMA" and not beyond))
        and trail not in ("STOP", "BAR")
        else []
    )


def _name_run(line: ReadLine, tokens: Sequence[Token]) -> list[Token]:
    """The words from the first token on that could be a name. Capitals, where there are any, mark its extent."""
    run: list[Token] = []
    for token in tokens:
        if not run and (token.text in ("called", "named") or token.type == "SOURCE"):
            continue
        if (
            token.type == "DASH"
            and run
            and token.end - token.start == 1
            and " " not in line.plain[token.start - 1 : token.end + 1]
        ):
            continue
        ordinary = token.text in line.vocabulary.stop_words or Span(line, token.start, token.end).says("use")
        verb = Span(line, token.start, token.end).says("owning")
        apart = (
            bool(run)
            and len(line.plain[min(run[-1].end, token.end) : max(run[-1].start, token.start)].strip(" -'s")) > 0
        )
        if not token.is_word or token.type in _NEVER_IN_A_NAME or verb or apart or len(run) == _LONGEST_NAME:
            break
        if not _capitalised(line, token) and (ordinary or (run and _capitalised(line, run[0]))):
            if token.text == "of":
                continue
            break
        run.append(token)
    return run if any(token.type == "WORD" and token.text not in line.vocabulary.stop_words for token in run) else []


def _capitalised(line: ReadLine, token: Token) -> bool:
    return line.source.text[token.start].isupper()


def learn(kit: list[Ability], ability: Ability) -> Ability:
    """Adds an ability to a kit, or fills in what was not known of the one that it repeats."""
    known = next((known for known in kit if known.could_be(ability)), None)
    if known is None:
        kit.append(ability)
        return ability
    known.tier = ability.tier if known.tier is None else known.tier
    known.trinket = ability.trinket if known.trinket is None else known.trinket
    if not known.words:
        known.name, known.words = ability.name, ability.words
    return known
