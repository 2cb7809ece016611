"""Whether a labelled figure is the writer's own, and as it stands now."""

from itertools import takewhile

from auditor.reading.claims import Claim, Span
from auditor.reading.other_times import is_of_another_time, is_still_to_go
from auditor.reading.recall import remembered
from auditor.reading.tokens import Token


def is_own(claim: Claim, own_name: str | None) -> bool:
    """Not another fighter's figure, nor a bonus in "Edge 2 (+3 DR)"."""
    if is_of_another_time(claim):
        return False
    before = claim.before
    if not before:
        return not is_about_another(claim, own_name)
    if claim.line.holds("EDGE") and claim.bracketed:
        in_cell = takewhile(lambda token: token.type != "BAR", before)
        if any(token.type == "EDGE" for token in in_cell):
            return False
    if (before[0].type == "YOU" or _comes_after("opposing", claim)) and claim.tokens[0].is_word:
        return False
    if claim.line.may_say("imagining") and is_supposed(Span(claim.line, claim.sentence.start, claim.start)):
        return False
    if not claim.line.holds("NAME", "YOU"):
        return True
    if is_about_another(claim, own_name):
        return False
    owner = next((token for token in before[:2] if token.type == "NAME"), None) or _heading(claim)
    return owner is None or owner.meaning == own_name or any(token.type == "TO" for token in before[:3])


def is_supposed(words: Span) -> bool:
    """As in "if I had" and "next turn I'll", which say what is not so yet."""
    lead = next(words.saying("imagining"), None)
    return lead is not None and not any(token.amount for token in Span(words.line, words.start, lead.start).tokens)


def is_about_another(claim: Claim, own_name: str | None) -> bool:
    """It goes on from a figure of someone else's, as in "you're on 40 HP, DR 2", or is followed by "(Vex)"."""
    match claim.after[:3]:
        case [Token(type="LP"), Token(type="NAME") as name, Token(type="RP")]:
            return name.meaning != own_name
    line = claim.line
    lead = list(takewhile(lambda token: token.type not in ("NAME", "YOU", "ME", "STOP"), claim.before))
    party = claim.before[len(lead) : len(lead) + 1]
    if not party or party[0].type in ("ME", "STOP") or party[0].meaning == own_name:
        return False
    since = Span(line, party[0].end, claim.start)
    if line.span_of(party[0]).follows("FROM", "TO", "AT", "TECHNIQUE") or since.says("own"):
        return False
    first = next(iter(Span(line, party[0].end, claim.end).claims("stat", "level", "taken")), claim)
    if Span(line, party[0].end, first.start).find("WORD", "COMMA", "AMOUNT", "TECHNIQUE"):
        return False
    if first.kind == "taken":  # "you took 5 from me, so 40 HP" is about the one who took it
        return first.tokens[0].type == "TAKES" and not since.find("BAR") and claim.meaning("STAT") == "hp"
    # One who gives a stat twice has gone on to their own.
    label = claim.meaning("STAT", "REACH")
    repeats = any(one.meaning("STAT", "REACH") == label for one in since.claims("stat", "level"))
    return first.meaning("STAT") != "damage" and not repeats and not since.find("BAR")


def _heading(claim: Claim) -> Token | None:
    """The name at the head of a row such as "Vex's stats: HP 50, Defense 60"."""
    first, before = claim.line.tokens[0], claim.before
    if first.type not in ("NAME", "YOU") or any(token.type in ("NAME", "ME", "STOP") for token in before[:-1]):
        return None
    lead = Span(claim.line, first.end, claim.line.claims[0].start)
    is_heading = all(claim.line.is_cue(word, "stats_heading") for word in lead.words) and lead.find("COMMA") is None
    return first if is_heading and not Span(claim.line, first.end, claim.start).says("own") else None


def is_not_current(claim: Claim) -> bool:
    """As in "Max HP 50", "was on 50 HP", "10 HP lost" and "30 HP to go"."""
    label = claim.find("STAT")
    if label is None or label.meaning not in ("hp", "temp", "pool"):
        return False
    if any(claim.line.is_cue(word, "not_current") for word in claim.line.span_of(label).words):
        return True
    trailing = label == claim.tokens[-1] and (claim.line.is_cue(claim.token_after, "lost") or is_still_to_go(claim))
    return trailing or _comes_after("not_current", claim)


def _comes_after(cue: str, claim: Claim) -> bool:
    line = claim.line
    return line.may_say(cue) and len(line.plain[: claim.start].rstrip()) in _ends_of(line.whole, cue)


@remembered
def _ends_of(whole: Span, cue: str) -> tuple[int, ...]:
    return tuple(one.end for one in whole.saying(cue))
