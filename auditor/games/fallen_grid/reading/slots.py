"""Where each action begins in a line: at "SA1" or "Bonus:", or with the sentence that says "as my bonus action"."""

import re
from collections.abc import Iterator

from auditor.games.fallen_grid.reading.words import depths, may_be_capital
from auditor.reading.claims import ReadLine, Span
from auditor.reading.other_times import is_of_another_time
from auditor.reading.tokens import Token

BREAKS = ("STOP", "BAR", "COMMA", "AND", "SLASH")
_LETTERS = {"a": "action", "s": "standard", "b": "bonus"}
# "S: Strike", "B1 - none", "S Strike". A lone "A" is the article, so it needs its number.
_LETTER = re.compile(r"[ *>•\[(‐-―−-]*(?:([aAsSbB])[123]+(?![^\W_])|([sSbB]) *[-‐-―−:=>)\]|~→➤,]|([SB]) [A-Z][a-z])")
_LETTER_AFTER_A_REMARK = re.compile(r"^[^\d]{1,40}?[.!] ([SB])1(?![^\W_])")  # "Thanks. S1 nothing"
_CASELESS_LETTER = re.compile(r"[ *>•\[(-]*([sb]) [a-z]{2}")


def action_starts(line: ReadLine) -> Iterator[tuple[int, str]]:
    """Each action's place in the line, and its slot."""
    last = -1
    if letter := _LETTER.match(line.source.text) or (line.caseless and _CASELESS_LETTER.match(line.plain)):
        last = 0
        yield 0, _LETTERS[letter[letter.lastindex or 0].lower()]
    elif line.mechanical and (letter := _LETTER_AFTER_A_REMARK.search(line.source.text)):
        last = letter.start(1)
        yield last, _LETTERS[letter[1].lower()]
    if not line.holds("SLOT", "REACTIVE"):
        return
    whole, border, has_content = line.whole, 0, False
    outermost = next(depths(line.tokens), 0)  # some players put every line in brackets
    for token, depth in zip(line.tokens, depths(line.tokens), strict=True):
        outside = depth <= outermost
        if outside and border > last and _is_label(whole, token) and not _refines(whole, token, last):
            if not has_content or _heads_field(whole, token):
                last = token.start
                yield (last if border or has_content else 0), slot_of(token)
            elif _is_spelled_out(whole, token) and not _is_only_talk(whole.line.span_of(token)):
                last = border
                yield last, slot_of(token)
        if outside and token.type in (BREAKS if last >= 0 else ("STOP", "BAR")):
            border, has_content = token.end, False
        elif not has_content and token.is_word and token.type not in ("ME", "NONE"):
            has_content = not whole.line.is_cue(token, "lead_in")


def slot_of(token: Token) -> str:
    return token.meaning.removesuffix("_action")


def is_requirement(span: Span, token: Token) -> bool:
    """As in "Standard 1: Hammer, melee, Standard Action only, 2d6", where it is one of a technique's terms."""
    here = span.line.span_of(token)
    listed = here.follows("COMMA") and here.precedes("COMMA", "RP")
    return token.meaning == "standard_action" and (listed or Span(span.line, token.end, span.end).opens_with("solely"))


def names_its_use(label: Span) -> bool:
    """As in "a Standard to a Bonus for her Tin Wall"."""
    match label.after[:2]:
        case [Token(type="FOR"), Token(type="WORD" | "TECHNIQUE") as name]:
            return label.follows("TO") and may_be_capital(label, name)
    return False


def _heads_field(whole: Span, token: Token) -> bool:
    """As in "swapping my bonus for standard 3: Hammer"."""
    after = [one.type for one in whole.line.span_of(token).after[:2]]
    return token.meaning == "standard" and after in (["AMOUNT", "COLON"], ["COLON", "WORD"], ["COLON", "TECHNIQUE"])


def _is_label(whole: Span, token: Token) -> bool:
    if whole.line.may_say("plan_heading") and _is_for_next_turn(whole, token):
        return False
    if token.type in ("SLOT", "REACTIVE") and whole.says("not_now") and not whole.find("ROLL"):
        # "I should have used Deflect as my bonus action"
        return not Span(whole.line, whole.line.span_of(token).sentence.start, token.start).says("not_now")
    if token.meaning == "bonus":
        return not whole.line.span_of(token).precedes("STAT", "ACCURACY", "FROM")  # "bonus damage"
    return token.type in ("SLOT", "REACTIVE")


def _is_for_next_turn(whole: Span, token: Token) -> bool:
    """As in "Standard action next round: Tin Wall"."""
    later = Span(whole.line, token.end, whole.end).saying("plan_heading")
    return not whole.find("ROLL") and any(cue.token_before == token and cue.says("next_turn") for cue in later)


def _refines(whole: Span, token: Token, last: int) -> bool:
    """Whether it says more of the action already begun, as the second word of "Reactive, Bonus: Deflect" does."""
    if last < 0:
        return False
    here, so_far = whole.line.span_of(token), Span(whole.line, last, token.start)
    if not here.before or here.follows("STOP") or so_far.find("ROLL"):
        return False
    if is_requirement(whole, token) and Span(whole.line, token.end, whole.end).find("ROLL"):
        return True
    return token.type == "REACTIVE" or (so_far.find("REACTIVE") is not None and not so_far.find("SLOT"))


def _is_only_talk(label: Span) -> bool:
    """A plan, a recap, a reminder or a question, in a line without dice."""
    if label.line.holds("ROLL"):
        return False
    if label.asked or is_of_another_time(label):
        return True
    # In "for my bonus action I raise Tin Wall, which lasts until next turn" the time is the effect's.
    clause = label.clause
    return clause.says("planning") and not clause.says("lasting") and not clause.says("this_turn")


def _is_spelled_out(whole: Span, token: Token) -> bool:
    """As in "for her bonus action", or "Power Up as my bonus"."""
    if token.meaning.endswith("_action"):
        return True
    sentence = whole.line.span_of(token).sentence
    if token.meaning == "bonus" and sentence.says("converting") and names_its_use(whole.line.span_of(token)):
        return not whole.opens_with("note_head")
    lead = " ".join(Span(whole.line, 0, token.start).words[-2:])
    owned = token.type == "SLOT" and whole.line.is_cue(lead, "owning") and sentence.find("TECHNIQUE", "ROLL")
    return bool(owned) and not (whole.opens_with("note_head") or sentence.says("converting") or sentence.find("TAKES"))
