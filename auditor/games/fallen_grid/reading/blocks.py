"""Tells a stat block from other sentences that name stats."""

from auditor.games.fallen_grid.reading.words import means
from auditor.reading.claims import Claim, Span
from auditor.reading.recall import remembered

PLAIN_BLOCK = 3  # stats in one sentence
_SELDOM_ZERO = ("hp", "pool", "bp", "defense")


def stat_claims(sentence: Span) -> list[Claim]:
    claims = sentence.claims("stat", "pair", "accuracy", "level")
    return [claim for claim in claims if (claim.kind != "level" or claim.find("STAT")) and not is_wording(claim)]


def is_wording(claim: Claim) -> bool:
    """As "no life in her eyes" and "no HP change" are, where "no HP left" and "no DR this turn" give a 0."""
    if claim.amounts or claim.tokens[0].type != "NONE" or claim.meaning("STAT") not in _SELDOM_ZERO:
        return False
    following = claim.token_after
    runs_on = following is not None and following.is_word and following.type not in ("AND", "STAT", "REACH", "NONE")
    return runs_on or claim.line.is_cue(claim.token_before, "existential")


@remembered
def is_stat_block(sentence: Span) -> bool:
    """Whether a sentence states the fighter's stats, rather than what some ability does to them."""
    claims = stat_claims(sentence)
    if not claims or is_damage_report(sentence):
        return False
    labels = {claim.meaning("STAT", "REACH") for claim in claims}
    gives, describes = sentence.says("gain"), sentence.says("ability_kind")
    if len(labels) >= PLAIN_BLOCK:
        return "hp" in labels or not (gives and describes)
    if gives or describes:
        return False
    first = claims[0]
    lone_damage = labels == {"damage"} and not first.amount.signed
    lone_boost = len(labels) == 1 and first.tokens[0].amount is not None and first.amount.signed
    return not lone_damage and not lone_boost and _opens_with_stat(sentence, claims)


def _opens_with_stat(sentence: Span, claims: list[Claim]) -> bool:
    lead = [token for token in sentence.tokens if token.start < claims[0].start and (token.is_word or token.amount)]
    if all(token.type in ("NAME", "ME", "ACCURACY", "STAT", "REACH") for token in lead):
        return True
    has_defense = any(claim.meaning("STAT") == "defense" and not claim.amount.signed for claim in claims)
    if len(lead) == 1 and len(claims) > 1 and has_defense and not means(sentence, "pool", "cost"):
        return True  # under a heading, as in "Protection: Defense 55, DR 1"
    may_be_name = len(lead) <= 2 and not any(token.amount for token in lead)
    if may_be_name and claims[0].meaning("STAT", "REACH") in ("hp", "bp"):
        return True
    return any(claim.find("AT") and claim.tokens[0].meaning == "pool" for claim in claims)


def holds_only_stats(sentence: Span) -> bool:
    """As "+1 damage" and "She has a DR of 1" do, which are stats only in the company of others."""
    claims = stat_claims(sentence)
    claimed = {token.start for claim in claims for token in claim.tokens}
    rest = (token for token in sentence.tokens if token.is_word and token.start not in claimed)
    return bool(claims) and all(token.text in sentence.line.vocabulary.stop_words for token in rest)


def is_damage_report(sentence: Span) -> bool:
    """As in "Damage: 8 + 7 - 1 = 14 from Vex", where "Damage: +1" is a stat."""
    first = next(iter(sentence.claims()), None)
    if first is None or first.kind != "stat" or first.tokens[0].meaning != "damage":
        return False
    return not (first.before or first.amount.signed or means(sentence, "defense", "cost_mod"))
