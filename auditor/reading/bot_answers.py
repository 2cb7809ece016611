"""Reads the answer of a dice bot, by grammars/dice-bots.lark."""

import re
from dataclasses import dataclass
from functools import cache

import lark

from auditor import bundled
from auditor.reading.parsing import Phrase
from auditor.thread import Roll

_FORMATS = ("avrae", "maiden", "sidekick")
_LONGEST_ANSWER = 2_000  # characters, as for any Discord message
_DICE = re.compile(r"(\d*)d(\d+)(.*)", re.IGNORECASE)
_SHOWS_FACES = re.compile(r"\dd\d+\w* \(\d|rolls?: ?\[\d|request:|= ?\(\d", re.IGNORECASE)
_DIE_EMOJI = re.compile(":game_die:|🎲", re.IGNORECASE)
_UNREADABLE = Roll(None, None)


@dataclass(frozen=True, slots=True)
class Answer:
    addressee: str  # all that comes before the roll, which starts with the player's name if the bot gives one
    roll: Roll
    comment: str = ""


@cache
def _parser(start: str) -> lark.Lark:
    """One for each format, so that the free text of one cannot swallow the words of another."""
    path = bundled.folder("grammars") / "dice-bots.lark"
    return lark.Lark.open(str(path), parser="lalr", start=start, maybe_placeholders=False)


def read_answer(message: str) -> Answer | None:
    """None for a refusal or any other message without dice. Dice in a form not known here have no value."""
    text = " ".join(re.sub("[*`\ufe0f]", "", message[:_LONGEST_ANSWER]).split()).lstrip("🎲 ")
    text = re.sub("[‐-―−]", "-", text)  # a word processor lengthens the minus
    if not _SHOWS_FACES.search(text):
        return None
    for start in _FORMATS:
        try:
            return _answer(_parser(start).parse(text))
        except lark.UnexpectedInput:
            continue
    return Answer(text, _UNREADABLE)


def _answer(phrase: Phrase) -> Answer:
    words = {leaf.type: str(leaf).strip() for leaf in phrase.children if isinstance(leaf, lark.Token)}
    lead = next((text for kind, text in words.items() if kind.startswith("BEFORE")), "")
    addressee, *label = _DIE_EMOJI.split(lead, maxsplit=1)
    comment = "".join(label).strip(" :") or words.get("COMMENT") or words.get("REASON", "")
    return Answer(
        addressee.strip(" :"), _roll(words["DICE"], phrase), "" if comment.casefold() == "result" else comment
    )


def _roll(expression: str, phrase: Phrase) -> Roll:
    [(count, sides, selection)] = _DICE.findall(expression)
    faces = tuple(int(str(face)) for part in phrase.find_data("faces") for face in part.children)
    modifier, total = (sum(map(_signed, phrase.find_data(part))) for part in ("modifier", "total"))
    if not selection and sum(faces) + modifier != total:
        return Roll(int(count or 1), int(sides), modifier)
    return Roll(int(count or 1), int(sides), modifier, total, faces if len(faces) > 1 else ())


def _signed(part: Phrase) -> int:
    return int("".join(map(str, part.children)))
