"""Turning back from a Battle, and the turns that it takes to get out of range."""

from collections.abc import Sequence

from auditor.games.termina import ambiguities
from auditor.games.termina.items import Item, kind_at, of_kind, sentence_of
from auditor.games.termina.siege import Siege
from auditor.games.termina.state import Warrior
from auditor.games.termina.talk import has_other_words, is_a_share
from auditor.reading.claims import ReadPost, Span
from auditor.replay.bout import Figure, Stated
from auditor.replay.docket import Gain
from auditor.replay.readings import Ask
from auditor.results import Origin, Sum, Verdict


def turn_back(siege: Siege, warrior: Warrior) -> None:
    march = siege.march(warrior)
    if march.retreats_after is None:
        march.retreats_after = siege.turn


def declare(siege: Siege, post: ReadPost, warrior: Warrior, span: Span) -> None:
    """A player's own word. Anyone alive may turn back."""
    turn_back(siege, warrior)
    siege.march(warrior).asked_to_retreat = True
    if warrior.fate != "dead":
        siege.docket.checked(post, f"{warrior.name}'s retreat", span)


def check_unnamed(siege: Siege, post: ReadPost, sentence: Sequence[Item], last_named: Warrior | None) -> None:
    """As in "Ada turns back. That will take 2 turns", where the figure has no name before it."""
    leaving = [one for one, march in siege.marches.items() if march.retreats_after and not one.fate]
    names: set[Warrior | None] = {one for item in sentence for one in siege.meant_by(item)}
    span = sentence_of(sentence)
    on_topic = span.says("out_of_range") or of_kind(sentence, "FLEE") or (last_named and span.says("that_takes"))
    if len(leaving) == 1 and on_topic and (names or {last_named}) <= {leaving[0], None}:
        check_turns(siege, post, leaving[0], sentence)


def _figures(said: Sequence[Item]) -> list[Item]:
    """The turns still to be taken, and not those spent on the way in."""
    single = [
        item
        for at, item in enumerate(said)
        if item.kind == "AMOUNT" and kind_at(said, at + 1) == "TURN" and item.span.clause.says("out_of_range")
        if not item.span.sentence.says("refused") and not item.span.clause.says("part_way")
    ]
    turns = [item for item in (*of_kind(said, "turns"), *single) if not _is_spent(item)]
    stated = [item for item in of_kind(said, "needs", "progress") if not _is_for_a_shot(item)]
    return [item for item in stated if item.kind != "progress" or not is_a_share(item)] or turns


def _is_for_a_shot(item: Item) -> bool:
    """As in "needs 2 to hit her"."""
    return item.kind == "needs" and bool(item.holds("OR_LESS") or item.span.clause.find("SUCCESS", "FIRES"))


def _is_spent(item: Item) -> bool:
    return item.span.clause.says("spent") and not item.span.clause.says("out_of_range")


def _may_be_talk(item: Item) -> bool:
    clause = item.span.clause
    names_no_unit = item.kind == "needs" and not (clause.find("TURNS", "TURN", "NAME") or clause.says("out_of_range"))
    return names_no_unit or has_other_words(clause, "plain_turns")


def check_turns(siege: Siege, post: ReadPost, warrior: Warrior, said: Sequence[Item]) -> None:
    march, figures = siege.march(warrior), _figures(said)
    spent = march.retreats_after
    if not spent or not figures or warrior.fate:
        return
    warrior.fate = "fled"
    counts_down = not of_kind(figures, "progress")

    def due(ask: Ask) -> Figure:
        # One who is down turns back only on getting up, and the turns until then count too.
        turns = ask.doubt("turned back", range(spent, max(spent, siege.turn) + 1)) if siege.delayed else spent
        if (siege.delayed or spent > (march.turns or spent)) and ask.reading(ambiguities.RETREAT_TURNS) == "distance":
            turns = ask.doubt("distance", [march.covered] if march.covered else range(1, spent + 1))
        working = Sum().plus(turns, "turns in the Battle so far", Origin.INFERRED)
        if counts_down and any(item.span.clause.says("remaining") for item in figures):
            gone = ask.doubt("turns gone", range(max(1, siege.turn - spent) + 1))
            working = working.plus(-gone, "already taken", Origin.INFERRED)
        return Figure(working)

    what = f"the number of turns that {warrior.name} needs to retreat"
    ruling = siege.bout.weigh(post, what, due, [Stated(item.value, item.span) for item in figures])
    if not ruling.agrees:
        under_way = counts_down and siege.turn > spent  # the figure may be what is left
        certain = march.asked_to_retreat and not under_way and not all(map(_may_be_talk, figures))
        verdict = Verdict.ERROR if ruling.excess < 0 and certain else Verdict.QUESTION
        siege.bout.fault(post, ruling, "TM-66", what, Gain(warrior.name) if ruling.excess < 0 else None, verdict)
