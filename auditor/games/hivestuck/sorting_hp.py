"""Decides whether a figure is HP, and whose."""

from dataclasses import replace

from auditor.games.hivestuck.figures import Figures, changed_from, label_before, stands_alone
from auditor.games.hivestuck.tables import MOST_USES
from auditor.games.hivestuck.whose import ENEMY, PARTIES, SELF, Viewpoint
from auditor.games.hivestuck.words import follows_cue, is_noun
from auditor.reading.claims import Claim, Span
from auditor.reading.other_times import is_of_another_time
from auditor.replay.bout import Stated

_SMALLEST_MAX_HP = 7  # a ratio out of less is a counter or a pair of dice
_WORDS_IN_A_SUBJECT = 2


def may_count_uses(claim: Claim, entry: Span, view: Viewpoint) -> bool:
    """A small figure, after an ability in the same entry."""
    amount = claim.amount
    if amount.value > MOST_USES or amount.operands or amount.signed:
        return False
    lead = Span(claim.line, entry.start, claim.start)
    return lead.find("ABILITY", "TIER", "SOURCE") is not None or any(word in view.ability_words for word in lead.words)


def _is_ratio(claim: Claim) -> bool:
    return (claim.amount.out_of or 0) >= _SMALLEST_MAX_HP


def sort_level(claim: Claim, whose: str | None, view: Viewpoint, figures: Figures) -> None:
    amount = claim.amount
    small_ratio = bool(amount.out_of) and not _is_ratio(claim)
    if amount.percent or (small_ratio and claim.kind != "hp"):
        return
    if _is_change(claim):
        (figures.heals if amount.value > 0 else figures.loose).append(Stated(amount.value, claim, sure=False))
        return
    if _is_loss(claim) or _counts_something_else(claim, view):
        figures.loose.append(Stated(amount.value, claim, sure=False))
        return
    if whose is None and view.has_enemy and _has_strange_subject(claim):
        # It may be a nickname for the enemy, or a player's own word for HP.
        figures.enemy_hp.append(Stated(amount.value, claim, sure=False))
        figures.hp.append(figures.enemy_hp[-1])
        return
    if whose is None and view.has_enemy and _is_enemys(claim, view):
        whose = ENEMY
    if claim.kind == "number" and not _is_ratio(claim) and not _is_labelled_by_party(claim, whose):
        figures.loose.append(Stated(amount.value, claim, sure=False))
        return
    stated = Stated(amount.value, claim, (_is_ratio(claim) and not is_of_another_time(claim)) or stands_alone(claim))
    if whose is None or whose == SELF:
        _sort_own_hp(claim, stated, view, figures, named=whose == SELF)
        return
    (figures.enemy_hp if whose == ENEMY else figures.others_hp[whose]).append(stated)
    if amount.operands:
        figures.dealt.append(Stated(abs(amount.operands[-1]), claim, sure=False))  # as in "Boss: 30 - 5 = 25"


def _sort_own_hp(claim: Claim, stated: Stated, view: Viewpoint, figures: Figures, *, named: bool) -> None:
    maximum = claim.amount.out_of or 0
    too_large = view.has_enemy and maximum > max(view.own_maxima, default=maximum)
    if not named and (too_large or _is_vague(claim, view)):
        stated = replace(stated, sure=False)
    figures.hp.append(stated)
    if not named and (too_large or claim.kind == "level"):
        figures.enemy_hp.append(replace(stated, sure=False))
    if maximum:
        figures.max_hp.append(replace(stated, value=maximum))


def _is_change(claim: Claim) -> bool:
    """Tells "+5 HP" and "-3 HP" from "HP: -3" and "at -3"."""
    if not claim.amount.signed or claim.find("AT"):
        return False
    return claim.amount.value > 0 or claim.tokens[0].amount is not None


def _is_loss(claim: Claim) -> bool:
    """Tells "5 HP gone" and "is down 5 HP" from "5 HP left" and "down to 5 HP"."""
    opens_with_figure = claim.kind == "hp" and claim.tokens[0].amount is not None
    if not opens_with_figure or _is_ratio(claim) or claim.amount.operands or claim.amount.value <= 0:
        return False
    # As in "cost him 5 HP", an object may stand between.
    reach = 2 if claim.line.is_cue(label_before(claim), "pronoun") else 1
    return any(claim.line.is_cue(token, "loss") for token in (*claim.before[:reach], *claim.after[:1]))


def _counts_something_else(claim: Claim, view: Viewpoint) -> bool:
    """As "round 2 of 10" and "6/7 battles" do, which are out of nobody's maximum."""
    maxima = (*view.own_maxima, *view.enemy_maxima)
    if claim.kind != "number" or not _is_ratio(claim) or claim.amount.out_of in maxima:
        return False
    label = label_before(claim)
    has_unit = is_noun(claim.line, claim.token_after) and not (label and label.type in PARTIES)
    return has_unit or claim.line.is_cue(label, "numbering")


def _is_enemys(claim: Claim, view: Viewpoint) -> bool:
    """For a figure with no known subject: by its maximum, or by "it"."""
    if _is_ratio(claim):
        return claim.amount.out_of in view.enemy_maxima and claim.amount.out_of not in view.own_maxima
    if claim.kind == "number":
        return False
    return follows_cue(claim, "thing_is") or claim.line.is_cue(label_before(claim), "thing")


def _has_strange_subject(claim: Claim) -> bool:
    if claim.kind == "number" or _is_ratio(claim) or claim.find("TO") or claim.clause.says("pronoun"):
        return False
    opens_clause = sum(token.is_word for token in claim.lead_up.tokens) <= _WORDS_IN_A_SUBJECT
    return opens_clause and is_noun(claim.line, label_before(claim))


def _is_labelled_by_party(claim: Claim, whose: str | None) -> bool:
    """As in "Vex: 12" and "me 12". A troll's own name before a bare figure may as well head its damage."""
    label = label_before(claim)
    if label is None or label.type not in PARTIES:
        return False
    return label.type == "ME" or changed_from(claim) is not None or whose not in (None, SELF)


def _is_vague(claim: Claim, view: Viewpoint) -> bool:
    if claim.kind != "level":
        return False
    # As in "second use of defensive A, one to go" and "Blur is down to 2".
    entry = claim.cell if claim.find("LEFT") else Span(claim.line, (label_before(claim) or claim).start, claim.end)
    if may_count_uses(claim, entry, view) or (claim.amount.value <= MOST_USES and claim.cell.says("counting_uses")):
        return True
    strange_subject = view.has_enemy and is_noun(claim.line, label_before(claim))
    return strange_subject or _changes_a_figure(claim) or claim.clause.find("MAX") is not None


def _changes_a_figure(claim: Claim) -> bool:
    """Tells "cuts the 5 to 3" and "bumps it to 4" from "takes her to 8" and "and is on 12"."""
    if not claim.before:
        return False
    lead = claim.before[0]
    if claim.line.is_cue(lead, "thing"):
        return claim.tokens[0].text != "at"
    opens = lead.type in ("AND", "NAME", "ME", "TAKES", "COMMA", "STOP", "LP")
    return claim.find("TO") is not None and not opens and not claim.line.is_cue(lead, "pronoun")
