"""Decides what each figure in a post is: HP, damage dealt or taken, a heal or only rule text."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from auditor.games.hivestuck.whose import ENEMY, LEVELS, PARTIES, SELF, Viewpoint, subject_of
from auditor.games.hivestuck.words import first_type, is_cue, is_noun, lead_up
from auditor.reading.claims import Claim, ReadPost, Span
from auditor.reading.tokens import Token
from auditor.replay.bout import Stated

_LINKS = ("COLON", "DASH", "EQUALS", "ARROW", "LP")
_MOST_USES = 5
_SMALLEST_MAX_HP = 7  # a ratio out of less is a counter or a pair of dice
_WORDS_IN_A_SUBJECT = 2


@dataclass
class Figures:
    hp: list[Stated] = field(default_factory=list)
    max_hp: list[Stated] = field(default_factory=list)
    enemy_hp: list[Stated] = field(default_factory=list)
    others_hp: dict[str, list[Stated]] = field(default_factory=lambda: defaultdict(list))
    dealt: list[Stated] = field(default_factory=list)
    either_way: list[Stated] = field(default_factory=list)  # "5 dmg": dealt, most likely
    taken: list[Stated] = field(default_factory=list)
    heals: list[Stated] = field(default_factory=list)
    misses: list[Span] = field(default_factory=list)
    someone_takes: list[Stated] = field(default_factory=list)
    knocked_out: list[Stated] = field(default_factory=list)
    maybe_hp: list[Stated] = field(default_factory=list)  # HP that may be another troll's, whatever its label
    loose: list[Stated] = field(default_factory=list)  # figures with no known label

    @property
    def damage(self) -> list[Stated]:
        return [*self.dealt, *self.either_way]

    @property
    def claims_damage(self) -> bool:
        return any(stated.sure and stated.value for stated in self.damage)

    @property
    def claims_attack(self) -> bool:
        return self.claims_damage or bool(self.misses)


def read_figures(post: ReadPost, view: Viewpoint) -> Figures:
    figures = Figures(knocked_out=[Stated(0, span, sure=False) for span in post.saying("knocked_out")])
    for claim in post.claims():
        worth_reading = claim.line.mechanical or claim.kind in ("dealt", "level")
        if not worth_reading or _is_rule_text(claim) or _is_counter(claim, view):
            continue
        whose = subject_of(claim, view)
        if claim.kind in LEVELS:
            _sort_level(claim, whose, view, figures)
        elif claim.kind in ("dealt", "taken", "damage"):
            _sort_damage(claim, whose, view, figures)
        elif claim.kind == "maximum" and whose in (None, SELF):
            figures.max_hp.append(Stated(claim.amount.value, claim))
        elif claim.kind == "heal":
            figures.heals.append(Stated(claim.amount.value, claim, _stands_alone(claim)))
        elif claim.kind == "miss" and whose in (None, SELF):
            figures.misses.append(claim)
    return figures


def label_of(span: Span) -> str:
    """The word or sign that a player puts with a figure, by which the same figure is known in later posts."""
    beside = [token for token in (_label(span), *span.after[:1]) if token]
    words = [token.text for token in beside if token.is_word]
    return words[0] if words else "".join(token.text for token in beside)


def _label(span: Span) -> Token | None:
    return next((token for token in span.before if token.type not in _LINKS), None)


def _is_rule_text(claim: Claim) -> bool:
    pasted = claim.kind not in ("hp", "number") and claim.sentence.says("rule_text")
    return pasted or claim.clause.words[:1] == ["if"]


def _is_counter(claim: Claim, view: Viewpoint) -> bool:
    """As in "Lucky Coin (adept agility B): 2 left"."""
    amount = claim.amount
    if claim.kind not in ("level", "number") or claim.find("AT", "TO"):
        return False
    if amount.value > _MOST_USES or amount.operands or amount.signed:
        return False
    entry = claim.cell if claim.cell.find("TIER") else claim.clause
    lead = Span(claim.line, entry.start, claim.start)
    return lead.find("ABILITY", "TIER", "SOURCE") is not None or any(word in view.ability_words for word in lead.words)


def _stands_alone(claim: Claim) -> bool:
    """Whether the figure has a unit or no other noun: "takes 3" and "takes 3 damage", but not "takes 3 steps"."""
    if not claim.amount.concluded or claim.clause.says("hypothetical"):
        return False
    if claim.find("HP", "DAMAGE"):
        return True
    return claim.line.mechanical and not is_noun(claim.line, next(iter(claim.after), None))


def _is_ratio(claim: Claim) -> bool:
    return (claim.amount.out_of or 0) >= _SMALLEST_MAX_HP


def _sort_level(claim: Claim, whose: str | None, view: Viewpoint, figures: Figures) -> None:
    amount = claim.amount
    small_ratio = bool(amount.out_of) and not _is_ratio(claim)
    if amount.percent or (small_ratio and claim.kind != "hp"):
        return
    if _is_change(claim):
        (figures.heals if amount.value > 0 else figures.loose).append(Stated(amount.value, claim, sure=False))
        return
    if _is_loss(claim):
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
    stated = Stated(amount.value, claim, _is_ratio(claim) or _stands_alone(claim))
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
    reach = 2 if is_cue(claim.line, _label(claim), "pronoun") else 1
    return any(is_cue(claim.line, token, "loss") for token in (*claim.before[:reach], *claim.after[:1]))


def _is_enemys(claim: Claim, view: Viewpoint) -> bool:
    """For a figure with no known subject: by its maximum, or by "it"."""
    if _is_ratio(claim):
        return claim.amount.out_of in view.enemy_maxima and claim.amount.out_of not in view.own_maxima
    return claim.kind != "number" and is_cue(claim.line, _label(claim), "thing")


def _has_strange_subject(claim: Claim) -> bool:
    if claim.kind == "number" or _is_ratio(claim) or claim.find("TO") or claim.clause.says("pronoun"):
        return False
    opens_clause = sum(token.is_word for token in lead_up(claim).tokens) <= _WORDS_IN_A_SUBJECT
    return opens_clause and is_noun(claim.line, _label(claim))


def _is_labelled_by_party(claim: Claim, whose: str | None) -> bool:
    """As in "Vex: 12" and "me 12". A troll's own name before a bare figure may as well head its damage."""
    label = _label(claim)
    if label is None or label.type not in PARTIES:
        return False
    is_change = bool(claim.amount.operands) and claim.amount.worked is None  # as in "20 -> 17"
    return label.type == "ME" or is_change or whose not in (None, SELF)


def _is_vague(claim: Claim, view: Viewpoint) -> bool:
    if claim.kind != "level":
        return False
    strange_subject = view.has_enemy and is_noun(claim.line, _label(claim))
    return strange_subject or _changes_a_figure(claim) or claim.clause.find("MAX") is not None


def _changes_a_figure(claim: Claim) -> bool:
    """Tells "cuts the 5 to 3" and "bumps it to 4" from "takes her to 8" and "and is on 12"."""
    if not claim.before:
        return False
    lead = claim.before[0]
    if is_cue(claim.line, lead, "thing"):
        return claim.tokens[0].text != "at"
    opens = lead.type in ("AND", "NAME", "ME", "TAKES", "COMMA", "STOP", "LP")
    return claim.find("TO") is not None and not opens and not is_cue(claim.line, lead, "pronoun")


def _sort_damage(claim: Claim, whose: str | None, view: Viewpoint, figures: Figures) -> None:
    if _is_modifier(claim):
        return
    stated = _damage_figure(claim)
    theirs = whose not in (None, SELF)
    if claim.kind == "taken":
        _sort_taken(claim, stated, whose, view, figures)
    elif _is_aimed_at_self(claim, view) or _comes_from_another(claim, view):
        figures.taken.append(stated)
    elif theirs and claim.find("DEALS", "FOR") and first_type(claim.before) not in PARTIES + _LINKS:
        figures.taken.append(stated)  # as in "Vex hit him for 5"
    elif theirs and claim.find("DEALS"):
        figures.taken.append(replace(stated, sure=False))
    elif claim.kind == "damage":
        figures.either_way.append(replace(stated, sure=False) if claim.find("NONE") and not stated.value else stated)
    elif claim.clause.find("HEAL"):
        figures.heals.append(stated)
    elif claim.find("FOR") and not claim.clause.find("HIT", "ATTACK", "NAME", "ENEMY", "ABILITY"):
        figures.either_way.append(stated)
    else:
        figures.dealt.append(stated)


def _sort_taken(claim: Claim, stated: Stated, whose: str | None, view: Viewpoint, figures: Figures) -> None:
    from_self = claim.find("FROM") is not None and claim.tokens[-1].meaning == view.name
    if from_self or whose not in (None, SELF):
        figures.dealt.append(stated)
    elif whose is None and is_cue(claim.line, next(iter(claim.before), None), "pronoun"):
        # "He takes 5" may be about either troll.
        figures.taken.append(replace(stated, sure=False))
        figures.someone_takes.append(figures.taken[-1])
    else:
        figures.taken.append(stated)


def _is_modifier(claim: Claim) -> bool:
    """Tells "+1 DMG" and "-2 damage taken" from "took -2"."""
    amount = claim.amount
    plain_loss = amount.value <= 0 and claim.kind == "taken" and not claim.find("DAMAGE")
    return amount.percent or (amount.signed and not plain_loss)


def _damage_figure(claim: Claim) -> Stated:
    amount = claim.amount
    adds_up = not amount.concluded and min(amount.operands) >= 0 and amount.value >= max(amount.operands)
    if not adds_up:
        return Stated(abs(amount.value), claim, _stands_alone(claim) and claim.line.mechanical)
    # "4 + 2" comes to 6, and the last term of "4 + 1 ongoing" is not part of the hit.
    following = first_type(claim.after)
    ongoing = amount.operands[-1] if following == "ONGOING" else 0
    return Stated(amount.value - ongoing, claim, following != "WORD")


def _is_aimed_at_self(claim: Claim, view: Viewpoint) -> bool:
    beyond = claim.after[1:2] if first_type(claim.after) == "TO" else []
    return any(token.type == "ME" or token.meaning == view.name for token in (*claim.tokens[1:], *beyond))


def _comes_from_another(claim: Claim, view: Viewpoint) -> bool:
    if first_type(claim.after) != "FROM":
        return False
    return not any(token.text in view.ability_words or token.meaning == view.name for token in claim.after[1:2])
