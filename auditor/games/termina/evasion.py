"""Compares a stated Evasiveness Score with the one that the fight has reached, and carries on from it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.games.termina.items import Item, kind_at
from auditor.games.termina.state import Warrior
from auditor.games.termina.tables import HIGHEST_SCORE, LOWEST_SCORE, SWITCH_PENALTY, WOUND, within_limits
from auditor.games.termina.talk import may_be_no_score
from auditor.reading.claims import ReadPost, Span
from auditor.replay.bout import Bout, Figure, Ruling, Stated
from auditor.replay.docket import Gain
from auditor.replay.hindsight import suspend
from auditor.replay.readings import Ask
from auditor.results import Verdict

_BEFORE_A_FIGURE = ("LP", "COLON", "DASH", "COMMA", "EQUALS")


def stated_scores(items: Sequence[Item], default: str | None) -> dict[str, list[Stated]]:
    """Each ES in these items, by the name that it follows. A bare figure beside a name can only confirm."""
    stated: dict[str, list[Stated]] = {}
    for at, item in enumerate(items):
        if item.kind not in ("score", "against", "AMOUNT") or item.value < LOWEST_SCORE - 1:
            continue
        left_on = kind_at(items, at - 1) == "ON" and _is_left_on(items, at)
        lead = at - 2 if left_on or kind_at(items, at - 1) in _BEFORE_A_FIGURE else at - 1
        beside = items[lead].meaning if kind_at(items, lead) == "NAME" else None
        owner = item.holds("NAME") or beside or (None if item.kind == "AMOUNT" else default)
        by_so_much = len(item.numbers) == 1 and (item.holds("FROM") or (item.value == WOUND and item.tokens[0].amount))
        if owner is not None and not by_so_much and not (item.value < LOWEST_SCORE and not item.holds("ES")):
            bracketed = kind_at(items, at - 1) == "LP" and kind_at(items, at + 1) == "RP"
            sure = (item.kind != "AMOUNT" or bracketed or left_on) and not item.span.clause.says("hedged")
            stated.setdefault(owner, []).append(Stated(item.value, item.span, sure))
    return stated


def _is_left_on(items: Sequence[Item], at: int) -> bool:
    """As in "leaves Bram on 4", and unlike "on 2 wounds"."""
    return at > 2 and items[at - 3].span.says("leaves") and kind_at(items, at + 1) in ("", "STOP", "COMMA")


def bare_scores_after_wound(after: Sequence[Item], warrior: Warrior, before: set[int]) -> Iterator[Stated]:
    """Figures that only a wound makes an ES: "6 -> 4", "drops two to 4", "-2 = 4" and "Bram is now 4"."""
    for at, item in enumerate(after):
        if item.kind != "AMOUNT" or at < 2 or item.value < LOWEST_SCORE or item.hedged:
            continue
        clause, origin, link = item.span.clause, after[at - 2], after[at - 1]
        ends_clause = item.span.end == clause.tokens[-1].end and set(item.span.sentence.names) <= {warrior.name}
        leads = link.kind in ("ARROW", "TO", "EQUALS") and origin.kind in ("AMOUNT", "penalty")
        worked = leads and origin.value in (*before, WOUND) and item.span.sentence.names
        if ends_clause and (worked or (link.kind == "NAME" and clause.says("right_now"))):
            yield Stated(item.value, item.span)


def check_wound_cost(bout: Bout, post: ReadPost, warrior: Warrior, after: Sequence[Item], before: set[int]) -> None:
    """A wound given only as what it costs: "-3 ES", "loses 1 ES". Near a limit or in a switch it may differ."""
    costs = [
        item
        for at, item in enumerate(after)
        if item.holds("ES")
        and (item.kind == "penalty" or (item.kind == "score" and at and after[at - 1].span.says("loses")))
    ]
    clear_of_limits = all(LOWEST_SCORE + WOUND <= score < HIGHEST_SCORE for score in before)
    if len(costs) != 1 or not (clear_of_limits and warrior.sure and costs[0].happens) or warrior.switch:
        return
    if costs[0].value not in (WOUND, WOUND * warrior.wounds):
        message = f"{warrior.name}'s wound is said to cost {costs[0].value} ES, and a wound costs {WOUND}."
        bout.docket.report(post, Verdict.QUESTION, "TM-37", message, [costs[0].span])
        warrior.sure = False


def score_now(bout: Bout, warrior: Warrior) -> Figure:
    return bout.likeliest(lambda ask: warrior.score(ask, penalised=False))


def raw_now(bout: Bout, warrior: Warrior) -> int:
    return bout.likeliest(lambda ask: warrior.raw_score(ask, penalised=False)).total


def possible_scores(bout: Bout, warrior: Warrior) -> set[int]:
    return set(bout.totals(warrior.score))


def compare(
    bout: Bout, post: ReadPost, warrior: Warrior, stated: Sequence[Stated], rule: str, verdict: Verdict
) -> int | None:
    """The figure that play goes on from, if the post gives one."""
    if not stated:
        return None
    what = f"{warrior.name}'s ES"
    uncapped = any(one.value > HIGHEST_SCORE or one.span.sentence.says("limits") for one in stated)

    def compute(ask: Ask) -> Figure:
        return Figure(warrior.raw_score(ask)) if uncapped and ask.maybe("before the limits") else warrior.score(ask)

    if warrior.start is None or not warrior.sure:
        return _take_as_written(bout, post, warrior, stated)
    ruling = bout.weigh(post, what, compute, stated)
    if ruling.stated is None:
        return None
    in_doubt, warrior.in_doubt = warrior.in_doubt, False
    if ruling.agrees:
        chosen = ruling.outcome.chose("drift")
        if warrior.suspended and not may_be_no_score(ruling.stated.span, warrior.name, ruling.expected):
            warrior.suspended.decide(played_on=chosen == warrior.suspended_drift)
            warrior.suspended = None
        warrior.drifts.sort(key=lambda drift: drift != chosen)
    else:
        _report(bout, post, warrior, ruling, rule, Verdict.QUESTION if in_doubt else verdict)
        in_talk = all(may_be_no_score(one.span, warrior.name, ruling.expected) for one in stated if one.sure)
        warrior.suspended = suspend(bout.docket) if in_talk else None
        _carry_on(bout, warrior, ruling.stated.value)
        warrior.suspended_drift = warrior.drifts[0]
        warrior.slipped_drifts.add(warrior.drifts[0])
    return within_limits(ruling.stated.value)


def _take_as_written(bout: Bout, post: ReadPost, warrior: Warrior, stated: Sequence[Stated]) -> int | None:
    figure = next((one for one in reversed(stated) if one.sure), None)
    if figure is None:
        return None
    if warrior.start is None:
        warrior.start, warrior.first_arm = figure.value + WOUND * warrior.wounds, warrior.arm
    elif figure.value not in possible_scores(bout, warrior):
        bout.docket.skip(post, f"{warrior.name}'s ES could not be followed here, and is taken as written.", figure.span)
        _carry_on(bout, warrior, figure.value)
    bout.docket.read(post, f"{warrior.name}'s ES", figure.span)
    # At a limit the figure behind it is still hidden.
    warrior.sure = LOWEST_SCORE < figure.value < HIGHEST_SCORE
    return within_limits(figure.value)


def _carry_on(bout: Bout, warrior: Warrior, figure: int) -> None:
    drift = warrior.drifts[0] + figure - raw_now(bout, warrior)
    during_switch = [drift + SWITCH_PENALTY] if warrior.switch else []
    warrior.drifts = list(dict.fromkeys([drift, *during_switch, *warrior.drifts]))[:6]


def _report(bout: Bout, post: ReadPost, warrior: Warrior, ruling: Ruling[Figure], rule: str, verdict: Verdict) -> None:
    raw = raw_now(bout, warrior)
    if warrior.arm is not warrior.first_arm:
        rule = "TM-40" if ruling.excess == -SWITCH_PENALTY and not warrior.switch else "TM-16"
    elif ruling.played < LOWEST_SCORE:
        rule = "TM-27"
    elif (warrior.start or 0) > HIGHEST_SCORE and raw > ruling.played:
        rule = "TM-28"
    gain = Gain(warrior.name, f"{ruling.excess} ES") if ruling.excess > 0 else None
    if warrior.own_figure and warrior.own_figure[2] == ruling.played:
        # The Overseer only copied the player's sum.
        post, span, value = warrior.own_figure
        ruling = Ruling(ruling.outcome, Stated(value, span), agrees=False)
    if ruling.stated:
        message = f"{warrior.name}'s ES is given as {ruling.played}, and comes to {ruling.expected}."
        bout.docket.report(post, verdict, rule, message, [ruling.stated.span], working=ruling.value.working, gain=gain)


def take_back(bout: Bout, post: ReadPost, warrior: Warrior, note: Span) -> None:
    """Play goes on from the right ES, if a note in the post that got it wrong gives it."""
    entries = bout.ledger.entries
    at = next((at for at in reversed(range(len(entries))) if entries[at].fighter == warrior.name), None)
    if at is None or entries[at].post_id != post.post.id or warrior.drifts[0] not in warrior.slipped_drifts:
        return
    if len(warrior.drifts) > 1 and (right := entries[at].corrected) in (amount.value for amount in note.amounts):
        warrior.slipped_drifts.remove(warrior.drifts.pop(0))
        entries[at] = replace(entries[at], claimed=right, played=right)


def enter(bout: Bout, post: ReadPost, warrior: Warrior, due: Figure, claimed: int | None) -> None:
    if warrior.start is not None:
        bout.ledger.entries.append(warrior.entry(post, due.working, claimed, raw_now(bout, warrior)))
