"""Dice that someone who is not fighting throws for a fighter, as in "Ada attacks: 1d20 (9) + 4 = 13"."""

from collections.abc import Mapping, Sequence

from auditor.games.helluva.throws import Throw
from auditor.reading.nicknames import is_short_for


def thrown_for(throw: Throw, names: Mapping[str, set[str]]) -> str | None:
    """The account whose character opens the roll's label. `names` has the words of each account's character."""
    for word in (word for span in throw.label for word in span.words[:1]):
        meant = [
            account for account, parts in names.items() if any(word == one or is_short_for(word, one) for one in parts)
        ]
        if len(meant) == 1:
            return meant[0]
    return None


def credit_by_handle(throws: Sequence[Throw], handles: Mapping[str, set[str]]) -> None:
    """Where one account rolls for players who post no profile, and every label opens with one of their handles."""
    meant = [thrown_for(throw, handles) for throw in throws]
    if None not in meant and len(set(meant)) > 1:
        for throw, account in zip(throws, meant, strict=True):
            throw.made_for = account
