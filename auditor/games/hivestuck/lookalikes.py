"""Signs that a figure which was read as a troll's HP is something else, or someone else's."""

from collections.abc import Collection

from auditor.games.hivestuck import tables
from auditor.games.hivestuck.figures import label_before
from auditor.games.hivestuck.state import Fight, Turn
from auditor.games.hivestuck.toll import Toll
from auditor.games.hivestuck.words import first_type, is_noun
from auditor.reading.claims import Span
from auditor.reading.lines import words_of
from auditor.replay.bout import Ruling, Stated


def may_not_be_own_hp(fight: Fight, turn: Turn, ruling: Ruling[Toll], stated: Stated) -> bool:
    return (
        _may_be_anothers(fight, turn, stated) or _may_not_be_hp(turn, ruling, stated) or _may_be_a_thing(turn, stated)
    )


def is_something_else(fight: Fight, turn: Turn, stated: Stated, possible: Collection[int]) -> bool:
    """For a figure that does not fit: so plainly not this troll's HP that it is no finding at all."""
    return _is_anothers(fight, turn, stated) or _is_the_loss(turn, stated, possible) or _ends_a_label(stated, possible)


def _is_anothers(fight: Fight, turn: Turn, stated: Stated) -> bool:
    """Just what another troll is on, and out of that troll's maximum or under its name."""
    span, troll = stated.span, turn.troll
    if troll.name in span.clause.names or span.clause.find("ME"):
        return False
    place = turn.post.lines.index(span.line)
    headings = [line.whole for line in turn.post.lines[max(0, place - 1) : place] if not line.holds("WORD", "AMOUNT")]
    named = {name for heading in headings for name in heading.names} | {span.line.tokens[0].meaning}
    most = next((amount.out_of for amount in span.amounts), None)
    changes = {0, *(one.value for one in turn.figures.damage), *turn.faces[1:]}
    for other in fight.others(troll):
        has_its_maximum = most in other.max_hp and bool(troll.max_hp) and most not in troll.max_hp
        is_headed = other.name in named and troll.name not in named and not span.lead_up.find("HIT", "DEALS")
        if has_its_maximum and any(hp - stated.value in changes for hp in other.possible_hp[:1]):
            return True
        if is_headed and stated.value in other.possible_hp[:1]:
            return True
    return False


def _is_the_loss(turn: Turn, stated: Stated, possible: Collection[int]) -> bool:
    """Just what the troll has lost, written as "HP -5" or "drops 5 HP" and not as "HP 5" or "at 5"."""
    span = stated.span
    if any(amount.out_of or amount.operands for amount in span.amounts) or span.find("AT", "TO", "LEFT"):
        return False
    if stated.value <= 0 and min(possible) <= 0:
        return False  # the troll may well be down
    losses = {before - after for before in turn.troll.possible_hp[:1] for after in possible if after < before}
    return abs(stated.value) in losses and (stated.value < 0 or first_type(span.tokens) == "AMOUNT")


def _ends_a_label(stated: Stated, possible: Collection[int]) -> bool:
    """As in "Round 7 HP: 10", where the word belongs to the figure after it."""
    following = next((token.amount for token in stated.span.after if token.type != "COLON"), None)
    return stated.span.tokens[-1].type == "HP" and following is not None and following.value in possible


def names_a_stranger(turn: Turn, stated: Stated) -> bool:
    """The figure stands under an unknown name from the story, where the player used to put the troll's own."""
    label = _untried_label(turn, stated)
    in_story = any(label in line.whole.words for line in turn.post.lines if not line.mechanical)
    return in_story and any(turn.troll.labels["hp", word] for word in words_of(turn.troll.name))


def _may_not_be_hp(turn: Turn, ruling: Ruling[Toll], stated: Stated) -> bool:
    """It is just the HP lost, a count of something, or the HP before in a post that leads to the right figure."""
    before = ruling.value.working.terms[0].amount
    lost, most = before - ruling.expected, next((amount.out_of for amount in stated.span.amounts), None)
    if most not in turn.troll.max_hp and (stated.value == lost or (most and most < ruling.expected)):
        return True  # out of less than the troll has, it is likelier hearts, a fraction or a decoy
    if stated.value == before and stated.span.figure_after("DASH") == lost:
        return True  # "HP 15 - 5", a sum left unfinished
    labelled = first_type(stated.span.tokens) == "HP" or most
    drop = ruling.expected - stated.value
    if not labelled and 0 < stated.value <= tables.MOST_USES and drop > max(lost, tables.MOST_USES):
        return True
    has_rival = any(one.value == ruling.expected for one in (*turn.figures.loose, *turn.figures.hp))
    return has_rival and (stated.value == before or not stated.span.find("HP"))


def _may_be_a_thing(turn: Turn, stated: Stated) -> bool:
    """As in "Ammo: 3/20" and "dinner at 7", where nothing calls it HP."""
    span, clause = stated.span, stated.span.clause
    if span.find("HP") or not _untried_label(turn, stated):
        return False
    worked = any(amount.operands for amount in span.amounts)
    return not (worked or clause.find("NAME", "ME", "TAKES") or clause.says("pronoun"))


def _may_be_anothers(fight: Fight, turn: Turn, stated: Stated) -> bool:
    """A figure that is not tied to this troll, and is just what someone else is on."""
    span, clause = stated.span, stated.span.clause
    if turn.troll.name in clause.names or clause.find("ME"):
        return False
    earlier = Span(span.line, span.sentence.start, span.start)
    if set(earlier.names) == {turn.troll.name} and earlier.find("TAKES") and not earlier.find("DEALS", "HIT"):
        return False  # as in "Vex takes 5, which leaves him at 14"
    nicknamed = any(is_noun(span.line, token) for token in span.lead_up.tokens)
    has_subject = nicknamed or clause.says("pronoun") or clause.says("thing")
    return (has_subject or not span.find("HP")) and stated.value in _hp_of_others(fight, turn)


def _hp_of_others(fight: Fight, turn: Turn) -> Collection[int]:
    """Before and after this post's damage."""
    changes = {0, *(one.value for one in turn.figures.damage)}
    return {
        hp - change for other in fight.other_tracks(turn.troll) for hp in other.possible_hp[:1] for change in changes
    }


def _untried_label(turn: Turn, stated: Stated) -> str | None:
    """The word before the figure, when it is the player's own and never stood by this troll's HP."""
    label = label_before(stated.span)
    return (
        label.text if label and is_noun(stated.span.line, label) and not turn.troll.labels["hp", label.text] else None
    )
