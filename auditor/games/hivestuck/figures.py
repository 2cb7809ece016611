"""Decides what each figure in a post is: whose HP, dealt or taken, a heal or only rule text."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from auditor.reading.claims import Claim, ReadPost, Span
from auditor.reading.tokens import Token
from auditor.replay.bout import Stated

_PARTIES = ("NAME", "ENEMY", "LUSUS", "YOU", "ME")
_LINKS = ("COLON", "DASH", "EQUALS", "ARROW", "LP")
_OBJECT_MARKS = ("TO", "AT", "HIT", "ATTACK", "MISS", "FROM", "FOR")
_MOST_USES = 5
_SMALLEST_MAX_HP = 7  # a ratio out of less is a counter or a pair of dice
_PRONOUNS = frozenset({"he", "she", "they", "him", "her", "them", "i", "me"})
ENEMY, SELF, FOE = "<enemy>", "<self>", "<foe>"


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
    loose: list[Stated] = field(default_factory=list)  # figures with no known label

    @property
    def claims_damage(self) -> bool:
        return any(stated.sure and stated.value for stated in (*self.dealt, *self.either_way))

    @property
    def claims_attack(self) -> bool:
        return self.claims_damage or bool(self.misses)


@dataclass(frozen=True)
class Viewpoint:
    """What is known of the fight that bears on whose figure is whose."""

    name: str
    is_kid: bool
    own_maxima: Collection[int]
    enemy_maxima: Collection[int]
    has_enemy: bool
    ability_words: Collection[str]


def read_figures(post: ReadPost, view: Viewpoint) -> Figures:
    figures = Figures()
    for claim in post.claims():
        if _is_rule_text(claim) or not (claim.line.mechanical or claim.kind in ("dealt", "level")):
            continue
        if claim.kind in ("level", "number") and _is_counter(claim, view):
            continue
        whose = _whose(claim, view)
        if claim.kind in ("hp", "level", "number"):
            _sort_hp(claim, whose, view, figures)
        elif claim.kind in ("dealt", "taken", "damage"):
            _sort_damage(claim, whose, view, figures)
        elif claim.kind == "maximum" and whose in (None, SELF):
            figures.max_hp.append(Stated(claim.amount.value, claim))
        elif claim.kind == "heal":
            figures.heals.append(Stated(claim.amount.value, claim, _stands_alone(claim)))
        elif claim.kind == "miss" and whose in (None, SELF):
            figures.misses.append(claim)
    figures.knocked_out = [Stated(0, span, sure=False) for span in post.saying("knocked_out")]
    return figures


def _is_rule_text(claim: Claim) -> bool:
    words = claim.sentence.words
    return "per" in words and "battle" in words and claim.kind not in ("hp", "number") or "if" in claim.clause.words[:1]


def _is_counter(claim: Claim, view: Viewpoint) -> bool:
    """As in "Lucky Coin (adept agility B): 2 left"."""
    clause = claim.clause
    lead = Span(claim.line, claim.cell.start if claim.cell.find("TIER") else clause.start, claim.start)
    about_ability = lead.find("ABILITY", "TIER", "SOURCE") is not None or bool(
        set(lead.words) & set(view.ability_words)
    )
    return (
        about_ability
        and abs(claim.amount.value) <= _MOST_USES
        and not claim.amount.operands
        and not claim.find("AT", "TO")
        and not claim.amount.signed
    )


def _stands_alone(claim: Claim) -> bool:
    """Whether the figure has a unit or no other noun: "takes 3" and "takes 3 damage", but not "takes 3 steps"."""
    following = claim.after[:1]
    noun = bool(following) and following[0].type == "WORD" and following[0].text not in claim.line.vocabulary.stop_words
    has_unit = claim.find("HP", "DAMAGE") is not None
    hypothetical = bool({"would", "should", "could"} & set(claim.clause.words))
    return claim.amount.concluded and not hypothetical and (has_unit or (claim.line.mechanical and not noun))


def _whose(claim: Claim, view: Viewpoint) -> str | None:
    """The party that the clause makes its subject; None when it names none."""
    before = claim.before
    if claim.kind in ("hp", "level", "number") and len(before) > 1 and before[0].type == "LP":
        # In "the golem loses 4 (7 left)" the brackets go on about the same party.
        earlier_claim = next((other for other in claim.line.claims if other.end == before[1].end), None)
        if earlier_claim and earlier_claim.kind == "taken":
            return _whose(earlier_claim, view)
    crossed = 0
    for place, token in enumerate(before):
        earlier = before[place + 1] if place + 1 < len(before) else None
        if token.type in _PARTIES:
            if token.type == "LUSUS" and earlier and earlier.type == "NAME":
                token, earlier = earlier, before[place + 2] if place + 2 < len(before) else None
            is_object = earlier is not None and (
                earlier.type in _OBJECT_MARKS or claim.find("FOR") is not None and earlier.is_word
            )
            if not is_object or (
                claim.kind in ("hp", "level", "number") and earlier and earlier.type != "FROM" and crossed
            ):
                return _party(token, view)
        elif (
            token.type == "BAR"
            and place == 0
            and earlier
            and earlier.type in _PARTIES
            and _is_whole_cell(earlier, claim)
        ):
            continue
        elif (
            token.amount
            or token.type in ("COMMA", "STOP", "BAR", "RP")
            or (token.type == "AND" and claim.kind != "level")
        ):
            return None
        crossed += token.type == "LP"
    return None


def _is_whole_cell(token: Token, claim: Claim) -> bool:
    return len(Span(claim.line, token.start, token.end).cell.tokens) == 1


def _party(token: Token, view: Viewpoint) -> str:
    if token.type == "ENEMY":
        return ENEMY if view.has_enemy else FOE
    if token.type == "NAME":
        return SELF if token.meaning == view.name else token.meaning
    return FOE if token.type == "YOU" else SELF


def _sort_hp(claim: Claim, whose: str | None, view: Viewpoint, figures: Figures) -> None:
    amount = claim.amount
    ratio = (amount.out_of or 0) >= _SMALLEST_MAX_HP
    if amount.percent or (amount.out_of and not ratio and claim.kind != "hp"):
        return
    label = next((token for token in claim.before if token.type not in _LINKS), None)
    a_change = amount.signed and not claim.find("AT") and (amount.value > 0 or claim.tokens[0].amount is not None)
    if a_change:
        (figures.heals if amount.value > 0 else figures.loose).append(Stated(amount.value, claim, sure=False))
        return
    stranger = label is not None and label.type == "WORD" and label.text not in claim.line.vocabulary.stop_words
    if whose is None and view.has_enemy:
        if ratio and amount.out_of not in view.own_maxima:
            whose = ENEMY if amount.out_of in view.enemy_maxima else None
        elif not ratio and claim.kind != "number" and label and (label.text == "it" or stranger):
            opens_clause = (
                len([token for token in claim.clause.tokens if token.is_word and token.start < claim.start]) <= 2
            )
            about_troll = bool(_PRONOUNS & set(claim.clause.words))
            whose = ENEMY if label.text == "it" or (opens_clause and not about_troll and not claim.find("TO")) else None
    named = label is not None and label.type in _PARTIES and (whose not in (None, SELF) or label.type == "ME")
    if claim.kind == "number" and not (ratio or named):
        figures.loose.append(Stated(amount.value, claim, sure=False))
        return
    others_maximum = (
        view.has_enemy
        and ratio
        and whose is None
        and amount.out_of not in view.own_maxima
        and (amount.out_of or 0) > max(view.own_maxima, default=999)
    )
    vague = claim.kind == "level" and (
        (stranger and view.has_enemy) or _changes_a_figure(claim) or claim.clause.find("MAX") is not None
    )
    stated = Stated(
        amount.value, claim, (ratio or _stands_alone(claim)) and not others_maximum and not (vague and whose is None)
    )
    if whose not in (None, SELF) and amount.operands:
        figures.dealt.append(Stated(abs(amount.operands[-1]), claim, sure=False))  # as in "Boss: 30 - 5 = 25"
    if whose == ENEMY:
        figures.enemy_hp.append(stated)
    elif whose in (None, SELF):
        figures.hp.append(stated)
        figures.enemy_hp += [Stated(amount.value, claim, sure=False)] * (
            whose is None and (claim.kind == "level" or others_maximum)
        )
        figures.max_hp += [Stated(amount.out_of, claim, stated.sure)] if amount.out_of else []
    else:
        figures.others_hp[whose].append(stated)


def _changes_a_figure(claim: Claim) -> bool:
    """Tells "cuts the 5 to 3" and "bumps it to 4" from "takes her to 8" and "and is on 12"."""
    lead = claim.before[:1]
    about_troll = (
        not lead or lead[0].type in ("AND", "NAME", "ME", "TAKES", "COMMA", "STOP", "LP") or lead[0].text in _PRONOUNS
    )
    return (
        claim.find("TO") is not None
        and not about_troll
        or bool(lead)
        and lead[0].text == "it"
        and claim.tokens[0].text != "at"
    )


def _sort_damage(claim: Claim, whose: str | None, view: Viewpoint, figures: Figures) -> None:
    amount = claim.amount
    if amount.percent or (amount.signed and (amount.value > 0 or claim.kind != "taken" or claim.find("DAMAGE"))):
        return  # a modifier, such as "+1 DMG"
    stated = Stated(abs(amount.value), claim, _stands_alone(claim) and claim.line.mechanical)
    if not amount.concluded and min(amount.operands) >= 0 and amount.value >= max(amount.operands):
        # "4 + 2" comes to 6, and the last term of "4 + 1 ongoing" is not part of the hit.
        following = claim.after[0].type if claim.after else None
        stated = Stated(amount.value - amount.operands[-1] * (following == "ONGOING"), claim, following != "WORD")
    theirs = whose not in (None, SELF)
    after = claim.after[:2]
    to_self = any(
        token.type == "ME" or token.meaning == view.name
        for token in (*claim.tokens[1:], *after[1:] * (after[0].type == "TO" if after else 0))
    )
    from_other = (
        bool(after)
        and after[0].type == "FROM"
        and not (after[1:] and (after[1].text in view.ability_words or after[1].meaning == view.name))
    )
    if claim.kind == "taken" and claim.find("FROM") and claim.tokens[-1].meaning == view.name:
        figures.dealt.append(stated)
    elif claim.kind == "taken" and whose is None and claim.before and claim.before[0].text in _PRONOUNS:
        # "He takes 5" may be about either troll.
        figures.taken.append(Stated(stated.value, claim, sure=False))
        figures.someone_takes.append(figures.taken[-1])
    elif claim.kind == "taken":
        (figures.dealt if theirs else figures.taken).append(stated)
    elif (
        to_self
        or from_other
        or (theirs and claim.find("DEALS", "FOR") is not None and claim.before[0].type not in _PARTIES + _LINKS)
    ):
        figures.taken.append(stated)
    elif theirs and claim.find("DEALS"):
        figures.taken.append(Stated(stated.value, claim, sure=False))
    elif claim.kind == "dealt" and not claim.clause.find("HEAL"):
        vague = claim.find("FOR") and not claim.clause.find("HIT", "ATTACK", "NAME", "ENEMY", "ABILITY")
        (figures.either_way if vague else figures.dealt).append(stated)
    elif claim.kind == "dealt":
        figures.heals.append(stated)
    elif amount.value or not claim.find("NONE"):
        figures.either_way.append(stated)
    else:
        figures.either_way.append(Stated(0, claim, sure=False))


def label_of(span: Span) -> str:
    """The word or sign that a player puts with a figure, by which the same figure is known in later posts."""
    beside = [token for token in span.before if token.type not in _LINKS][:1] + span.after[:1]
    words = [token.text for token in beside if token.is_word]
    return words[0] if words else "".join(token.text for token in beside)
