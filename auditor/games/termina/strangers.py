"""Notices a fighter whose set-up was not read, so that their attacks and wounds are not given to another."""

from collections.abc import Sequence

from auditor.games.termina.attacks import Attack
from auditor.games.termina.items import Item, first_of, kind_at, of_kind
from auditor.games.termina.pairing import AIMS, VERBS
from auditor.reading.mentions import is_inflected


def stranger_in(attack: Attack) -> str | None:
    """A word that stands where the attacker's or the target's name would, and is nobody's."""
    head = [item for item in attack.head if item.kind not in ("LP", "RP")]
    if len(of_kind(head, "NAME")) > 1:
        return None
    for at, item in enumerate(head):
        if item.kind == "WORD" and _may_be_a_name(item) and (_attacks(head, at) or _is_attacked(head, at)):
            return item.span.line.source.text[item.span.start : item.span.end].removesuffix("'s")
    return None


def _may_be_a_name(item: Item) -> bool:
    line, word = item.span.line, item.span.text.removesuffix("'s")
    marked = not is_inflected(word) if line.caseless else line.source.text[item.span.start].isupper()
    return marked and not (line.vocabulary.is_common(word) or line.is_cue(word, "attack_label"))


def _attacks(head: Sequence[Item], at: int) -> bool:
    word, after = head[at], kind_at(head, at + 1)
    before = head[at - 1] if at and head[at - 1].beside(word) and head[at - 1].tokens[-1].is_word else None
    if before and before.span.says("done_by"):
        return True
    named_acts = any(one.kind == "NAME" and kind_at(head, place + 1) in VERBS for place, one in enumerate(head))
    if named_acts or first_of(head[:at], "NAME"):
        return False
    if before:  # in mid-sentence a capital is enough
        return word.span.line.has_capital(word.span.start) and after != "NAME"
    is_label = after in ("COLON", "DASH", "") and not first_of(head, "NAME")
    aims = after == "WORD" and kind_at(head, at + 2) in AIMS and kind_at(head, at + 3) == "NAME"
    return after in (*VERBS, "ARROW", "VS", "TURN") or is_label or aims


def _is_attacked(head: Sequence[Item], at: int) -> bool:
    word = head[at].span
    return word.line.has_capital(word.start) and kind_at(head, at - 1) in (
        "TARGET",
        "AT",
        "VS",
        "FOR",
        "ATTACKS",
        "ARROW",
    )
