"""What each figure in an ability's description is: a cost, a boost, a share, a duration or a limit."""

from fractions import Fraction
from itertools import takewhile

from auditor.games.fallen_grid.reading.effects import Effect
from auditor.games.fallen_grid.reading.words import means
from auditor.reading.claims import Claim, Span

POWERS = ("bp", "base_bp", "current_bp")
_BOOSTED = {
    **dict.fromkeys(("melee", "ranged", "fighting", "energy", "accuracy"), "accuracy"),
    **dict.fromkeys(("damage", "damage_mod"), "damage"),
    "defense": "defense",
    "dr": "dr",
}
_LARGEST_FACTOR = 10
_LARGEST_DISCOUNT = 5
_LEAST_BP = 100


def read_quantity(claim: Claim, span: Span, effect: Effect, attack: bool) -> None:
    amount = claim.amount
    caps_stacks = claim.line.whole.find("STACKS") and claim.clause.says("most") and not amount.signed
    if amount.percent:
        _read_percent(claim, effect, attack)
    elif claim.kind in ("stat", "accuracy"):
        _read_stat(claim, effect, attack)
    elif claim.kind == "turns":
        effect.turns = amount.out_of or amount.value
    elif claim.kind == "uses" and not claim.clause.says("every_turn"):
        states_limit = claim.clause.says("limit_stated") and not claim.clause.says("limit_counted")
        effect.limit = amount.out_of or (amount.value if states_limit else effect.limit)
    elif claim.kind == "stacks" or caps_stacks:
        _read_stacks(claim, effect)
    elif amount.signed and claim.clause.says("starting_roll"):
        effect.starting_bonus = amount.value
    elif _is_bare_price(claim) and not effect.costs:
        effect.costs = (amount.value,)
    elif not attack:
        _read_bare_figure(claim, span, effect)


def _read_stat(claim: Claim, effect: Effect, attack: bool) -> None:
    label, amount = claim.meaning("STAT", "REACH") or "accuracy", claim.amount
    in_hp = any(token.meaning == "hp" for token in claim.after[:1])
    if label == "pool" or (label == "cost" and not in_hp):
        _read_pool(claim, label, effect)
    elif label in ("hp", "hp_cost", "cost"):
        _read_hp(claim, label, effect, attack)
    elif label == "temp":
        effect.temp = effect.temp or abs(amount.value)
    elif label in POWERS:
        _read_factor(claim, effect)
    elif label == "defense" and not (amount.signed or claim.find("FROM") or claim.tokens[0].amount):
        effect.defense_becomes = effect.defense_becomes or amount.value
    elif label in _BOOSTED:
        _read_boost(claim, _BOOSTED[label], effect, attack)
    elif label in ("reflexes", "resilience"):
        effect.vague |= {"hp"}  # the rulebook does not say what a skill does to a stat


def _read_pool(claim: Claim, label: str, effect: Effect) -> None:
    amount, clause = claim.amount, claim.clause
    restored = Span(claim.line, clause.start, claim.end).says("healing") or clause.says("returned")
    each_turn = clause.says("every_turn") and clause.meaning("STAT") != "cost"
    if label == "pool" and (restored or each_turn or _is_plus(claim)):
        effect.regen = abs(amount.value)
    elif amount.out_of is None and not effect.costs and not claim.find("AT", "IN"):
        effect.costs = (abs(amount.value), *_discounted(claim))


def _discounted(claim: Claim) -> list[int]:
    """The smaller figure in "12 MP (11 for me)" or "12 MP so 11"."""
    nearby = takewhile(lambda token: token.type not in ("STOP", "BAR", "RP"), claim.after[:4])
    labelled = {token.start for other in claim.line.claims if other.kind != "number" for token in other.tokens}
    token = next((token for token in nearby if token.amount), None)
    if token is None or token.amount is None or token.amount.signed:
        return []
    following = token.amount
    if token.start in labelled and not means(claim.line.span_of(token).clause, "pool"):
        return []  # "9 Pool, costs 5 HP"
    return [following.value] if 0 < abs(claim.amount.value) - following.value <= _LARGEST_DISCOUNT else []


def _read_hp(claim: Claim, label: str, effect: Effect, attack: bool) -> None:
    amount, clause = claim.amount, claim.clause
    is_level = amount.out_of is not None or claim.find("AT") or claim.follows("TO", "AT")  # "puts him on 22 HP"
    is_cost = attack or label != "hp" or clause.says("paying") or amount.value < 0
    if label == "hp" and (clause.says("healing") or _is_plus(claim)):
        effect.heal = effect.heal or abs(amount.value)
    elif is_cost and not is_level:
        effect.hp_cost = effect.hp_cost or (amount.operands[0] if amount.operands else abs(amount.value))
    elif not is_level:
        effect.unclear = True


def _is_plus(claim: Claim) -> bool:
    return claim.amount.signed and claim.amount.value > 0


def _read_boost(claim: Claim, stat: str, effect: Effect, attack: bool) -> None:
    amount, clause = claim.amount, claim.clause
    if clause.find("EDGE") and not clause.says("ability_kind"):
        return
    if stat == "dr" and effect.hp_cost and clause.says("lessening"):
        return  # "8 HP, less my 4 DR" is a working, and a wrong one
    lowers = amount.value < 0 or (clause.says("lessening") and not amount.signed)
    ongoing_damage = stat == "damage" and clause.says("every_turn") and not amount.signed
    if stat == "damage" and lowers and not attack:
        effect.flat_off = effect.flat_off or abs(amount.value)
    elif lowers and stat in ("accuracy", "damage"):
        # A penalty on the opponent's attacks comes to the same as a better defence.
        effect.boosts.setdefault("defense" if stat == "accuracy" else "dr", abs(amount.value))
        effect.harmful = True
    elif ongoing_damage or (lowers and stat == "defense"):
        effect.harmful = True
    elif amount.signed or not attack or claim.find("FROM") or clause.says("adding"):
        first = effect.boosts.setdefault(stat, abs(amount.value))
        effect.unclear |= amount.signed and first != abs(amount.value)  # "+2 damage, or +5 when wounded"


def _read_factor(claim: Claim, effect: Effect) -> None:
    """From "x2 BP", or from "900 x 1.5 = 1350"."""
    amount, factor = claim.amount, Fraction()
    if claim.follows("TIMES") or claim.precedes("TIMES"):
        factor = amount.exact
    elif len(amount.operands) == 2 and amount.worked and amount.operands[0] >= _LEAST_BP:
        factor = amount.worked / amount.operands[0]
    if 1 < factor <= _LARGEST_FACTOR:
        effect.bp_factor = effect.bp_factor or factor


def _read_percent(claim: Claim, effect: Effect, attack: bool) -> None:
    sentence, value = claim.sentence, abs(claim.amount.value)
    if sentence.says("on_miss") or means(sentence, "rushing"):
        effect.on_miss = value
    elif means(sentence, *POWERS, "power_up", "bashing"):
        if claim.amount.value > 0 and not effect.bashing:
            effect.bp_factor = effect.bp_factor or 1 + Fraction(value, 100)
    elif attack or _is_plus(claim) or claim.clause.says("adding") or claim.clause.says("draining"):
        effect.vague |= {"damage", "accuracy", "hp"}
    else:
        effect.percent_off = value


def _read_stacks(claim: Claim, effect: Effect) -> None:
    if word := claim.find("WORD", "USES"):
        effect.stack_name = effect.stack_name or word.text
    if claim.clause.says("most"):
        effect.most_stacks = claim.amount.out_of or claim.amount.value
        return
    if claim.sentence.says("every_turn"):
        effect.stacks_a_turn = claim.amount.value
    effect.most_stacks = claim.amount.out_of or effect.most_stacks


def _is_bare_price(claim: Claim) -> bool:
    """As in "Foxfire (10)"."""
    plain = claim.kind == "number" and not claim.amount.signed and not claim.amount.out_of
    return plain and claim.follows("LP") and claim.precedes("RP")


def _read_bare_figure(claim: Claim, span: Span, effect: Effect) -> None:
    amount = claim.amount
    about_power = effect.transforms or means(claim.sentence, *POWERS)
    multiplies = claim.follows("TIMES") or claim.precedes("TIMES")
    if (multiplies and about_power) or (amount.operands and (effect.transforms or span.find("TECHNIQUE"))):
        _read_factor(claim, effect)
    elif amount.operands or amount.out_of or claim.kind not in ("number", "taken"):
        return
    elif claim.line.is_cue(claim.token_before, "heal_verb"):
        effect.heal = effect.heal or amount.value
    elif _is_plus(claim) and _follows_dealing(claim):
        _read_boost(claim, "damage", effect, attack=False)
    elif claim.clause.says("lessening"):
        effect.flat_off = effect.flat_off or abs(amount.value)
    elif amount.signed or multiplies or claim.clause.says("adding"):
        effect.unclear = True


def _follows_dealing(claim: Claim) -> bool:
    """As in "my next Strike deals +3", with no unit after it."""
    has_unit = any(token.is_word for token in claim.after[:1])
    return not has_unit and claim.line.is_cue(claim.token_before, "deal_verb")
