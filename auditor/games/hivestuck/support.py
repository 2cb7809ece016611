"""Reads whether a post uses a support ability, and on whom."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from auditor.games.hivestuck.fighters import Troll
from auditor.games.hivestuck.kit import Ability
from auditor.games.hivestuck.mentions import Strength
from auditor.games.hivestuck.state import Fight, Turn
from auditor.games.hivestuck.tables import Kind
from auditor.games.hivestuck.words import first_type, is_about_another_post, is_aside, places, spans
from auditor.reading.claims import Span

_AIMING = ("TO", "HEAL", "FOR", "ARROW", "AT")


@dataclass(frozen=True)
class Support:
    ability: Ability
    patients: list[Troll]  # everyone it could be for
    patient: Troll | None  # when the post says so plainly
    sure: bool  # False when the post may only be speaking of a heal


def read_support(fight: Fight, turn: Turn) -> Support | None:
    """Being healed is not using a support ability."""
    heals_another = any(_heals_another(word, turn) for word in places(turn.post.mechanics, "HEAL"))
    ability = _named_ability(turn, heals_another) or _implied_ability(turn, heals_another)
    if ability is None:
        return None
    patient = next(_named_patients(fight, turn, ability), None)
    # In an aside to an attack, a bare name may only be talk.
    attacks = turn.roll is not None and turn.figures.claims_attack
    chatty = attacks and not heals_another and any(map(is_aside, spans(turn.span(ability))))
    needed = Strength.USED if chatty else Strength.NAMED
    only_for_healing = turn.dice == "1d4" and not turn.troll.has_fighting_lusus
    shown = only_for_healing or turn.strength(ability) >= needed or any(one.sure for one in turn.figures.heals)
    return Support(ability, [patient] if patient else _possible_patients(fight, turn), patient, shown)


def doubt_own_hp(turn: Turn, support: Support) -> None:
    """In "heals Vex, who is back on 15" the HP is the patient's, and a pronoun does not say whose it is."""
    heal_words = [*spans(turn.mentions[support.ability].span), *places(turn.post.mechanics, "HEAL")]
    for stated in list(turn.figures.hp):
        span = stated.span
        own = span.clause.find("ME") is not None or turn.troll.name in span.clause.names
        start = span.cell.start if span.find("HP") else 0  # a cell of its own, labelled HP, is the poster's
        after_heal = any(span.line is word.line and start <= word.start < span.start for word in heal_words)
        if after_heal and not own:
            turn.figures.hp.remove(stated)
            turn.figures.maybe_hp.append(replace(stated, sure=False))


def _named_ability(turn: Turn, heals_another: bool) -> Ability | None:
    rolled_for = turn.abilities(Kind.SUPPORT_B) if turn.dice == "1d4" else []
    # A kid's d4 is otherwise its lusus's attack.
    if rolled_for and (turn.strength(rolled_for[0]) >= Strength.HINTED or heals_another or not turn.troll.is_kid):
        return rolled_for[0]
    amounts = [one for one in turn.figures.heals if not one.span.clause.find("AGE", "GRADE", "DAMAGE")]
    gives_heal = heals_another or (bool(amounts) and not turn.figures.claims_attack)
    for ability in turn.abilities(Kind.SUPPORT_A, at_least=Strength.NAMED):
        aimed = any(_names_a_patient(span, turn.troll) or _aims_after_comma(span) for span in spans(turn.span(ability)))
        if turn.strength(ability) is Strength.USED or aimed or gives_heal:
            return ability
    return None


def _names_a_patient(mention: Span, healer: Troll) -> bool:
    return (
        mention.says("oneself")
        or mention.find("LUSUS") is not None
        or any(name != healer.name for name in mention.names)
    )


def _aims_after_comma(mention: Span) -> bool:
    """As in "Second support A, on Vex"."""
    return [token.type for token in mention.after[:3]] == ["COMMA", "TO", "NAME"]


def _implied_ability(turn: Turn, heals_another: bool) -> Ability | None:
    if not heals_another or turn.dice not in (None, "1d4"):
        return None
    kind = Kind.SUPPORT_B if turn.dice else Kind.SUPPORT_A
    if turn.dice or (turn.figures.heals and not turn.troll.profile.kit):
        turn.assume(kind)
    return next(iter(turn.abilities(kind)), None)


def _heals_another(word: Span, turn: Turn) -> bool:
    clause = word.clause
    others = [one for one in word.cell.tokens if one.type in ("NAME", "LUSUS") and one.meaning != turn.troll.name]
    if not others or is_about_another_post(word) or clause.says("negation") or clause.says("ahead"):
        return False
    if others[0].start < word.start and others[0].text.endswith("'s"):
        return False  # as in "Vex's heal"
    has_object = any(token in others for token in word.after[:1])
    return has_object or not (turn.troll.heals or clause.find("FROM"))


def _named_patients(fight: Fight, turn: Turn, ability: Ability) -> Iterator[Troll]:
    troll, mention = turn.troll, spans(turn.span(ability))
    close = [*mention, *(one.span.clause for one in turn.figures.heals)]
    wide = [*(word.line.whole for word in places(turn.post.mechanics, "HEAL")), *(span.sentence for span in mention)]
    kids = [other for other in fight.others(troll) if other.has_fighting_lusus]
    for place in (*close, *wide):
        for at, token in enumerate(place.tokens):
            aimed = first_type(place.tokens[:at][-1:]) in _AIMING
            if aimed and (token.meaning == troll.name or place.line.is_cue(token, "oneself")):
                yield troll
            elif token.type == "NAME" and token.meaning != troll.name and token.meaning in fight.trolls:
                if aimed or place in close:
                    yield fight.trolls[token.meaning]
            elif token.type == "LUSUS" and (aimed or place in mention) and len(kids) == 1:
                yield kids[0]


def _possible_patients(fight: Fight, turn: Turn) -> list[Troll]:
    """The troll's friends, those whom the post mentions first."""
    others, foes = fight.others(turn.troll), fight.foes(turn.troll)
    mentioned = {name for line in turn.post.lines for name in line.whole.names}
    friends = [other for other in others if other not in foes] or others
    return sorted(friends, key=lambda other: other.name not in mentioned)
