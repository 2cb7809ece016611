"""What may explain an HP figure that disagrees, other than a slip."""

from collections.abc import Sequence

from auditor.games.fallen_grid import borrowed, doubts
from auditor.games.fallen_grid.post_kinds import declares_actions
from auditor.games.fallen_grid.reading.blocks import PLAIN_BLOCK
from auditor.games.fallen_grid.reading.effects import KNOWN
from auditor.games.fallen_grid.reading.words import figures, means
from auditor.games.fallen_grid.state import Attack, Turn
from auditor.games.fallen_grid.toll import Toll
from auditor.reading.other_times import is_under_a_strange_heading, may_be_small_talk
from auditor.replay.bout import Ruling


def excusing_ability(turn: Turn, ruling: Ruling[Toll]) -> str | None:
    boon = doubts.excusing(turn, "hp")
    if boon and (ruling.excess > 0 or boon.since == turn.fighter.turns):
        return boon.name
    return None if ruling.slip else _credited(turn, abs(ruling.excess))


def _credited(turn: Turn, amount: int) -> str | None:
    """An ability of the player's own devising, which the post names beside just the amount that is unexplained."""
    fighter = turn.fighter
    described = [key.title() for key, effect in fighter.abilities.items() if effect.protects and key not in KNOWN]
    in_force = [boon.name for boon in fighter.live_boons]
    for span in (span for span in turn.workings if amount in figures(span)):
        words = {token.text for token in span.tokens if token.type == "WORD"}
        names = in_force if span.says("ability_kind") else [*in_force, *described]
        if name := next((name for name in names if words.intersection(name.casefold().split())), None):
            return name
    return None


def doubt_about_hp(turn: Turn, ruling: Ruling[Toll], could_be_higher: bool) -> str | None:
    if not ruling.value.aimed and not any(action.effect.hp_cost for action in turn.deeds):
        return "No attack was found that it could follow from."
    if doubt := _doubt_about_figure(turn, ruling):
        return doubt
    if any(attack.unclear for attack in ruling.value.aimed):
        return "One of the attacks was not fully understood."
    if ruling.excess < 0 and any(turn.fighter in attack.ruled_out for attack in turn.fighter.pending):
        return "An attack whose target was not read was counted against someone else."
    if doubt := doubts.doubt_about(turn, "hp"):
        return doubt
    if doubt := doubts.also_given(turn, ruling, turn.fighter.life.played):
        return doubt
    if _is_announced(-ruling.excess, ruling.value.hits):
        return "The attacker's post speaks of extra damage of that size, whose source was not found."
    own_change = "healing" if ruling.excess > 0 else "paying"
    if any(span.says(own_change) and abs(ruling.excess) in figures(span) for span in turn.workings):
        return "The post speaks of a change of that size, whose source was not found."
    if ruling.slip:
        return None
    if ruling.excess > 0 and could_be_higher:
        return "Which of the fighter's abilities applied decides whom it favours."
    unread = (
        line.whole for line in turn.post.lines if line.unread and line not in {span.line for span in turn.layout.taken}
    )
    if any(means(line, "hp", "temp", "dr", "defense") or abs(ruling.excess) in figures(line) for line in unread):
        return "A line of the post could not be read, and may explain it."
    return doubts.credit_for(ruling.excess, turn.workings)


def _doubt_about_figure(turn: Turn, ruling: Ruling[Toll]) -> str | None:
    """It may not be meant for the fighter's HP after this turn."""
    if ruling.stated and borrowed.may_be_a_foes_hp(turn, ruling.stated.span, ruling.played, ruling.expected):
        return "The figure may be an opponent's."
    if ruling.played == turn.fighter.life.played and _is_only_a_tally(turn):
        return "The post declares no action, and may only repeat the last figures."
    if ruling.stated and not ruling.slip and is_under_a_strange_heading(ruling.stated.span, turn.fighter.introduced_in):
        return "The heading of its row may be of some other time."
    if _may_be_small_talk(turn, ruling):
        return "The figure stands in a remark, which may be about something else."
    return None


def _is_only_a_tally(turn: Turn) -> bool:
    named = {name for line in turn.post.mechanics if line.holds("AMOUNT") for name in line.whole.names}
    return any(foe.name in named for foe in turn.foes) and not declares_actions(turn) and not turn.layout.taken


def _may_be_small_talk(turn: Turn, ruling: Ruling[Toll]) -> bool:
    stated, fighter = ruling.stated, turn.fighter
    if stated is None or ruling.slip or stated.span.sentence.claims("taken"):
        return False
    in_a_row = len(stated.span.line.whole.claims("stat")) >= PLAIN_BLOCK or stated.span.sentence.says("most")
    return not in_a_row and may_be_small_talk(stated.span, ruling.excess, tuple(fighter.maxima.values()))


def _is_announced(damage: int, hits: Sequence[Attack]) -> bool:
    extras = {extra for attack in hits for extra in attack.extras}
    return any(damage in (extra, extra * len(hits)) for extra in extras)
