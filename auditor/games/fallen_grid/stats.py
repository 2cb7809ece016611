"""A post's stat block, wherever and however it is laid out."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from auditor.reading.claims import Claim, Span
from auditor.reading.tokens import Token
from auditor.replay.bout import Stated

STAT_NAMES = {
    "fighting": "Fighting",
    "energy": "Energy Power",
    "reflexes": "Reflexes",
    "resilience": "Resilience",
    "hp": "HP",
    "temp": "temporary HP",
    "pool": "Morphing Pool",
    "bp": "Battle Power",
    "base_bp": "Base BP",
    "melee": "melee accuracy",
    "ranged": "ranged accuracy",
    "defense": "Defense",
    "damage_mod": "Damage Modifier",
    "cost_mod": "cost modifier",
    "dr": "DR",
}
_IN_A_BLOCK = {"damage": "damage_mod", "cost": "cost_mod"}
_UNSIGNED = ("dr", "cost_mod")  # the rulebook's model post writes DR 1 as "-1"
_PLAIN_BLOCK = 3  # stats in one sentence

Stats = dict[str, Stated]


def _stat_claims(sentence: Span) -> list[Claim]:
    return [
        claim
        for claim in sentence.claims("stat", "pair", "accuracy", "level")
        if claim.kind != "level" or claim.find("STAT")
    ]


def is_stat_block(sentence: Span) -> bool:
    """Whether a sentence states the fighter's stats, rather than what some ability does to them."""
    claims = _stat_claims(sentence)
    labels = {claim.meaning("STAT", "REACH") for claim in claims}
    if is_damage_report(sentence):
        return False
    if len(labels) >= _PLAIN_BLOCK and not (
        sentence.says("gain") and "hp" not in labels and sentence.says("ability_kind")
    ):
        return True
    if not claims or sentence.says("gain") or sentence.says("ability_kind"):
        return False
    lead = [token for token in sentence.tokens if token.start < claims[0].start and (token.is_word or token.amount)]
    opens = all(token.type in ("NAME", "ME", "ACCURACY", "STAT", "REACH") for token in lead) or (
        len(lead) <= 2
        and not any(token.amount for token in lead)
        and claims[0].meaning("STAT", "REACH") in ("hp", "bp")
    )
    opens = opens or any(claim.find("AT") and claim.tokens[0].meaning == "pool" for claim in claims)
    lone_damage = labels == {"damage"} and not claims[0].amount.signed
    return (
        opens and not lone_damage and (len(labels) > 1 or not claims[0].tokens[0].amount or not claims[0].amount.signed)
    )


def is_damage_report(sentence: Span) -> bool:
    """As in "Damage: 8 + 7 - 1 = 14 from Vex", where "Damage: +1" is a stat."""
    first = next(iter(sentence.claims()), None)
    opens = first is not None and first.kind == "stat" and first.tokens[0].meaning == "damage" and not first.before
    return (
        opens
        and first is not None
        and not first.amount.signed
        and not any(token.meaning in ("defense", "cost_mod") for token in sentence.tokens)
    )


def read_stats(sentences: Iterable[Span], own_name: str | None) -> tuple[Stats, dict[str, int]]:
    """The first figure given for each stat, and the maximum where one follows a slash."""
    stats: Stats = {}
    maxima: dict[str, int] = {}
    claims = [claim for sentence in sentences for claim in _stat_claims(sentence)]
    claims = [
        claim
        for claim in claims
        if not (
            claim.bracketed
            and any(token.type == "EDGE" for token in takewhile(lambda token: token.type != "BAR", claim.before))
        )
    ]
    if True:
        # A figure before its label, in brackets, is usually part of a sum: "30 damage (10 temp, 20 HP)".
        for claim in sorted(claims, key=lambda claim: claim.bracketed and claim.tokens[0].amount is not None):
            named = next((token for token in claim.before[:2] if token.type == "NAME"), None)
            if named and named.meaning != own_name and not any(token.type == "TO" for token in claim.before[:3]):
                continue
            for label, token in _labelled(claim):
                for name, value in _values(label, token, claim):
                    stats.setdefault(name, Stated(abs(value) if name in _UNSIGNED else value, claim))
                if token.amount and token.amount.out_of and label in ("hp", "pool"):
                    maxima.setdefault(label, token.amount.out_of)
    if (
        "ranged" not in stats
        and "energy" in stats
        and "melee" in stats
        and stats["energy"].span.line is stats["melee"].span.line
        and "fighting" not in stats
    ):
        stats["ranged"] = stats.pop("energy")
    if "current_bp" in stats:
        stats.setdefault("base_bp", stats.get("bp", stats["current_bp"])) if "bp" in stats else None
        stats["bp"] = stats.pop("current_bp")
    return stats, maxima


def _labelled(claim: Claim) -> Iterator[tuple[str, Token]]:
    figures = [token for token in claim.tokens if token.amount or token.dice or token.type == "NONE"]
    labels = [
        _IN_A_BLOCK.get(token.meaning, token.meaning) for token in claim.tokens if token.type in ("STAT", "REACH")
    ]
    if claim.kind == "accuracy":
        first = claim.tokens[claim.tokens.index(figures[0]) + 1 :][:2]
        ranged_first = any(token.meaning in ("ranged", "energy") or token.text == "r" for token in first)
        labels = ["ranged", "melee"] if ranged_first else ["melee", "ranged"]
        if figures[0].amount and figures[0].amount.out_of is not None:
            labels = ["accuracies"]
    elif claim.kind == "pair" and len(figures) < len(labels):
        labels = ["/".join(labels[at : at + 2]) for at in range(0, len(labels), 2)]
    elif labels[0] in ("bp", "base_bp"):
        # In "BP 900 base -> 1125 current" each figure has its label after it.
        trailing = claim.after[0] if claim.after else None
        stands_free = trailing is not None and not any(other.start == trailing.start for other in claim.line.claims)
        if (
            trailing
            and trailing.meaning in ("base_bp", "current_bp")
            and stands_free
            and figures[0].amount
            and figures[0].amount.out_of is None
        ):
            labels = [trailing.meaning]
    yield from zip(labels, figures, strict=False)


def _values(label: str, token: Token, claim: Claim) -> Iterator[tuple[str, int]]:
    amount = token.amount
    if token.dice:
        yield label, token.dice.roll.modifier
    elif amount is None:
        yield label, 0
    elif amount.percent:
        return
    elif label == "accuracies" or "/" in label:
        names = label.split("/") if "/" in label else ["melee", "ranged"]
        yield from zip(names, (amount.value, amount.out_of or 0), strict=True)
    elif label == "bp" and amount.out_of:
        base_first = "base" in claim.words[:-1] and claim.words.index("base") == len(claim.words) - 2
        yield from zip(
            ("base_bp", "bp") if base_first else ("bp", "other_bp"), (amount.value, amount.out_of), strict=True
        )
    elif label == "bp" and len(amount.operands) == 1:
        yield from (("bp", amount.value), ("other_bp", amount.operands[0]))
    elif label == "hp" and not amount.concluded and claim.after and claim.after[0].meaning == "temp":
        yield from zip(("hp", "temp"), amount.operands, strict=False)
    elif label == "dr" and amount.operands and claim.tokens[0].amount:
        return  # the last term of a sum: "12 + 4 - 3 DR"
    elif amount.concluded or label not in ("hp", "pool"):
        yield label, amount.value
