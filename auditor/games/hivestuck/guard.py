"""Agility A, which makes the next attack on a troll harder, or its next dodge easier."""

from auditor.games.hivestuck import tables
from auditor.games.hivestuck.events import Guard, Use
from auditor.games.hivestuck.kit import Ability
from auditor.games.hivestuck.mentions import Strength
from auditor.games.hivestuck.state import Fight, Turn
from auditor.games.hivestuck.tables import Kind
from auditor.reading.claims import Claim, Span
from auditor.reading.other_times import is_of_another_time


def raise_guard(fight: Fight, turn: Turn, *, just_dodged: bool) -> None:
    """Notes agility A. Naming it right after it has worked may only be looking back."""
    warning = next((claim for claim in turn.post.claims("threshold") if _warns(claim)), None)
    owned = turn.abilities(Kind.AGILITY_A, at_least=Strength.ABSENT if warning else Strength.HINTED)
    if not owned:
        return
    ability = owned[0]
    strength, mention = turn.strength(ability), turn.span(ability)
    if warning and strength < Strength.NAMED:
        if strength is Strength.LISTED and mention and mention.line is warning.line and mention.sentence.find("TIER"):
            return  # the footer's own description of it
        strength, mention = Strength.NAMED, warning
    elif strength is Strength.HINTED and mention and _spells_it_out(turn, mention):
        strength = Strength.USED
    plainly_used = strength is Strength.USED and not fight.enemy
    looks_back = just_dodged and not plainly_used and not _announces(turn, mention)
    qualified = strength is Strength.NAMED and not warning and _is_qualified(turn, ability, mention)
    sure = strength >= Strength.NAMED and not looks_back and not qualified
    one_attacker = sum(not foe.is_surely_kid for foe in fight.foes(turn.troll)) < 2  # a kid rolls no accuracy
    for_anyone = any(set(cue.sentence.names) <= {turn.troll.name} for cue in turn.post.saying("any_attacker"))
    turn.troll.guard = Guard(ability, sure and (one_attacker or for_anyone), fight.round)
    turn.uses.append(Use(ability, mention, sure))


def _spells_it_out(turn: Turn, mention: Span) -> bool:
    """Its use and the roll that it calls for, in one sentence of the story: "Using Blur, so he needs a 4"."""
    sentence = mention.sentence
    if not mention.clause.says("use") or mention.asked or is_of_another_time(mention):
        return False
    if any(map(sentence.says, ("negation", "hypothetical", "past_need", "looking_back", "rule_text", "supposing"))):
        return False
    if set(Span(mention.line, sentence.start, mention.start).names) - {turn.troll.name} or mention.lead_up.find("YOU"):
        return False
    needs = (claim for claim in sentence.claims("threshold") if claim.amount.value > tables.HITS_ON)
    return any(claim.clause.says("ahead") or claim.clause.find("YOU") for claim in needs)


def _is_qualified(turn: Turn, ability: Ability, mention: Span | None) -> bool:
    """Words beside its name, as in "Blur wore off", may say anything, and a guard accuses the other player."""
    if mention is None or _announces(turn, mention) or mention.find("TIER"):
        return False
    others = (token for token in mention.tokens if token.type == "WORD" and token.text not in ability.words)
    return not all(mention.line.is_cue(token, "switched_on") for token in others)


def _announces(turn: Turn, mention: Span | None) -> bool:
    if mention is None or turn.post.says("past_need", in_story=True):
        return False
    return mention.sentence.says("ahead") or bool(mention.sentence.claims("threshold"))


def _warns(threshold: Claim) -> bool:
    """As in "you need a 5" and "he'll need a five", but not "I needed a 5"."""
    clause = threshold.clause
    if not threshold.line.mechanical or threshold.amount.value <= tables.HITS_ON or clause.says("past_need"):
        return False
    if threshold.sentence.says("rule_text"):
        return False  # a footer that pastes what the ability does
    return clause.find("YOU") is not None or clause.says("ahead")
