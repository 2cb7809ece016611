"""Which of a post's figures give the damage of its attack."""

from collections.abc import Sequence
from dataclasses import replace

from auditor.games.hivestuck.figures import changed_from
from auditor.games.hivestuck.state import Fight, Turn
from auditor.games.hivestuck.strikes import Strike
from auditor.games.hivestuck.tables import Kind
from auditor.games.hivestuck.words import first_type, is_noun
from auditor.reading.claims import Span
from auditor.replay.bout import Stated

_MOST_USES = 4


def stated_damage(fight: Fight, turn: Turn, fair: Sequence[Strike]) -> list[Stated]:
    """`fair` is all that the dice could be worth, the likeliest first."""
    stated = _with_last_word(turn, _candidates(turn))
    if mended := _mended(turn, fair):
        return mended
    if not fair[0].hits and _only_reports_dice(turn):
        stated = [replace(one, sure=False) if one.value == turn.faces[-1] else one for one in stated]
    sure, misses = [one for one in stated if one.sure], turn.figures.misses
    if sure and turn.dice == "4d6":
        return _volley(turn, stated, fair)
    if sure:
        return [*_less_ongoing(fight, turn, sure, fair), *stated]
    if misses:
        expected = fair[0].working.total
        one_may_land = turn.dice == "4d6" and (turn.post.says("landing") or not misses[-1].clause.says("both_miss"))
        # The miss may be another's, when the right damage is there under a label that is not known.
        contradicted = bool(expected) and any(one.value == expected for one in turn.figures.loose)
        miss = Stated(0, misses[-1], _plainly_misses(misses[-1]) and not one_may_land and not contradicted)
        if miss.sure or not expected:
            return [miss, *stated]
    return stated


def _mended(turn: Turn, fair: Sequence[Strike]) -> list[Stated]:
    """As in "EDIT: make that 5", which outranks a first figure that some weapon would allow."""
    right = fair[0].working.total
    if not any(one.sure and one.value > right for one in turn.figures.damage):
        return []
    notes = {cue.line for cue in turn.post.saying("correction") if cue.line.aside and not cue.line.holds("HP", "YOU")}
    bare = (one for one in turn.figures.loose if one.span.line in notes and not one.span.lead_up.says("negation"))
    alone = (one for one in bare if not is_noun(one.span.line, one.span.token_after))
    return [replace(one, sure=True) for one in alone if one.value == right]


def _candidates(turn: Turn) -> list[Stated]:
    figures = turn.figures
    stated = [replace(one, sure=False) if _may_be_incoming(turn, one) else one for one in figures.damage]
    if any(one.sure and not _is_open_sum(one) for one in stated):
        stated = [replace(one, sure=False) if _is_open_sum(one) else one for one in stated]
    sums = [one for one in figures.loose if _works_from_dice(one.span, turn) or _ends_a_worded_sum(one.span, turn)]
    sums += [one for one in figures.loose if one not in sums and _is_headed_by_its_ability(one.span, turn)]
    if not any(one.sure for one in stated):
        stated += [replace(one, sure=True) for one in sums]
    others = (one for one in (*figures.loose, *figures.someone_takes) if one not in sums)
    unlabelled = [one for one in others if changed_from(one.span) is None]
    # A label that is known only by habit does not outweigh the word "miss".
    return stated + (unlabelled if figures.misses else turn.troll.by_habit("damage", unlabelled))


def _only_reports_dice(turn: Turn) -> bool:
    """On a miss, "damage 6" may only be the second die: beside the word miss, or beside the first die."""
    if turn.dice != "2d6":
        return False
    if any(_plainly_misses(miss) for miss in turn.figures.misses):
        return True
    gives_accuracy = any(claim.find("ACCURACY") and len(claim.amounts) == 1 for claim in turn.post.claims("rolled"))
    return gives_accuracy and not any(line.whole.find("HIT", "DEALS", "DEALT") for line in turn.post.mechanics)


def _may_be_incoming(turn: Turn, stated: Stated) -> bool:
    """A bare "5 dmg" or "that hit for 5" that is just what the troll took says nothing sure of what it dealt."""
    if stated.value not in turn.incoming:
        return False
    lead = stated.span.lead_up
    anothers = lead.says("that_one") or lead.says("thing") or first_type(lead.tokens) == "YOU"
    return stated in turn.figures.either_way or (anothers and stated.span.find("FOR") is not None)


def _is_open_sum(stated: Stated) -> bool:
    return any(not amount.concluded for amount in stated.span.amounts[:1])


def _with_last_word(turn: Turn, stated: list[Stated]) -> list[Stated]:
    """In "4 dmg, plus 3 from the bite = 7" the figure after the equals sign is the damage."""
    for result in (one for one in turn.figures.loose if _concludes(one, stated)):
        span, sure = result.span, [one for one in stated if one.sure]
        concludes = any(one.span.line is span.line and span.cell.start <= one.span.start < span.start for one in sure)
        if concludes and result.value > max(one.value for one in sure):
            stated = [replace(result, sure=True)]
    return stated


def _concludes(result: Stated, parts: Sequence[Stated]) -> bool:
    """After an equals sign, or after "so" when it is the sum of what came before."""
    lead = result.span.token_before
    sure = [one.value for one in parts if one.sure]
    sums_up = len(sure) > 1 and sum(sure) == result.value and result.span.line.is_cue(lead, "summing_up")
    return sums_up or result.span.follows("EQUALS")


def _less_ongoing(fight: Fight, turn: Turn, sure: Sequence[Stated], fair: Sequence[Strike]) -> list[Stated]:
    """The attacker may count the ongoing damage in with the hit."""
    expected = fair[0]
    ticks = sum(wound.maker is turn.troll for target in fight.trolls.values() for wound in target.wounds)
    if fight.enemy:
        ticks += len(fight.enemy.wounds)
    if expected.ability and expected.ability.kind is Kind.OFFENSIVE_B:
        ticks += 1
    totals = list(dict.fromkeys(strike.working.total for strike in fair))
    strays = (one for one in sure if one.value not in totals)
    says_so = any(line.whole.find("ONGOING") for line in turn.post.mechanics)
    meant = totals if says_so else totals[:1]
    return [replace(one, value=total) for one in strays for total in meant if 0 < one.value - total <= ticks]


def _works_from_dice(span: Span, turn: Turn) -> bool:
    """A sum that starts with a damage die and adds to it."""
    amount = span.amounts[0]
    if not amount.operands or not amount.concluded or amount.worked is None:
        return False
    if span.clause.find("TAKES", "TAKEN") or span.sentence.find("ACCURACY"):
        return False
    return amount.operands[0] in turn.faces[len(turn.faces) // 2 :] and amount.worked >= amount.operands[0]


def _ends_a_worded_sum(span: Span, turn: Turn) -> bool:
    """As in "4 doubled plus 2 = 10", where 4 is the damage die."""
    clause = span.clause
    is_result = "=" in span.text or span.follows("EQUALS")
    from_the_die = turn.dice == "2d6" and clause.amounts[0].value == turn.faces[1] and clause.says("doubling")
    return is_result and from_the_die and not clause.find("TAKES", "TAKEN", "HP")


def _is_headed_by_its_ability(span: Span, turn: Turn) -> bool:
    """As in "Hex: 7", beside that ability's own dice. A small figure could be its uses, and a die's face its roll."""
    amount = span.amounts[0]
    if turn.dice != "1d6" or amount.value <= _MOST_USES or amount.value in turn.faces or amount.out_of:
        return False
    names = {word for ability in turn.abilities(Kind.OFFENSIVE_A) for word in ability.words}
    return span.follows("COLON") and any(token.text in names for token in span.before[1:2])


def _plainly_misses(miss: Span) -> bool:
    """Tells "misses" from "that missed", "Vex's miss", "your attack missed" and "didn't miss"."""
    if any(miss.line.is_cue(token, "that_one") or token.text.endswith("'s") for token in miss.before[:1]):
        return False
    clause = miss.clause
    if miss.lead_up.says("negation") or clause.says("hypothetical") or clause.says("correction"):
        return False
    return clause.find("YOU") is None


def _volley(turn: Turn, stated: list[Stated], fair: Sequence[Strike]) -> list[Stated]:
    """Agility B's damage may be given blow by blow."""
    expected = fair[0]
    sure = [one for one in stated if one.sure]
    whole = sum(one.value for one in sure)
    sums_of_the_rest = [one for one in sure if len(sure) > 2 and one.value * 2 == whole]
    if totals := [one for one in sure if one in sums_of_the_rest or one.span.find("TOTAL")]:
        return totals
    only_blows = len(expected.hits) == 2 and all(one.value in expected.hits for one in sure)
    both_shown = set(expected.hits) <= turn.post.numbers or turn.post.says("landing")
    if only_blows and both_shown and not turn.figures.misses:
        return [replace(sure[-1], value=expected.working.total)]
    if len(sure) != 2:
        return stated
    # Two figures are the two blows, or one blow and the total, or one figure said twice.
    together = replace(sure[-1], value=whole)
    smaller, larger = sorted(sure, key=lambda one: one.value)
    return [together, larger] if smaller.value in (larger.value, *expected.hits) else [together]
