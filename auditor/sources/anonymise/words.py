"""Text with every word swapped for nonsense, but for dice, small numbers and the wording that readers look for."""

import hmac
import re
import secrets
from collections.abc import Collection

from auditor.sources.body.expressions import DICE_EXPRESSION, EXPRESSION
from auditor.sources.dates import DATE
from auditor.sources.platforms.gaia import DICE, RANDOM_NUMBER

_WORDING = (
    r"Posted:|Goto\s+Page|Post by\b|Last Edit:|\b(?:said|Wrote|Quote):|\b(?:by|on)\b|['’]s avatar|^next page$"
    r"|You must login|permission"
)
_FIGURE_LABELS = frozenset({"attack", "damage", "defense", "dice", "dmg", "hit", "hp", "miss", "roll", "total"})
_CONTACT = re.compile(r"(?<!\S)\S*(?:\w@\w|://|www\.)\S*|(?:[0-9][ .():-]{0,2}){7,}")
_WORD = re.compile(r"[^\x00-/:-@\[-`{-\xbf×–—‘’“”…−\s]+")  # symbols too: a name can be all emoji


class Disguise:
    """One word always gets the same nonsense, from a secret that is never written down."""

    def __init__(self, names: Collection[str], keys: Collection[str]) -> None:
        self._secret = secrets.token_bytes(16)
        self._name_words = {word.casefold() for name in names for word in _WORD.findall(name)}
        headers = (pattern.pattern.replace(" ?", r"\s*").replace(" ", r"\s+") for pattern in (DICE, RANDOM_NUMBER))
        keyed = (rf"{re.escape(key)}(?:{EXPRESSION})?" for key in keys)
        kept = "|".join([*headers, *keyed, rf"(?<![^\W\d]){DICE_EXPRESSION}(?![^\W\d])", _WORDING])
        self._kept = re.compile(kept)
        self._kept_in_stamps = re.compile(f"{kept}|(?i:{DATE.pattern})")

    def text(self, text: str, *, stamp: bool = False, numbers: bool = True) -> str:
        """`stamp` keeps dates, which elsewhere may be birthdays."""
        parts, end = [], 0
        for kept in (self._kept_in_stamps if stamp else self._kept).finditer(text):
            parts += [self._prose(text[end : kept.start()], numbers), kept[0]]
            end = kept.end()
        return "".join([*parts, self._prose(text[end:], numbers)])

    def nonsense(self, word: str) -> str:
        code = hmac.digest(self._secret, word.casefold().encode(errors="replace"), "sha256")
        made_up = "".join("bdfgklmnprstvz"[byte % 14] + "aeiou"[byte // 14 % 5] for byte in code[:4])
        return made_up.title() if word[:1].isupper() else made_up

    def _prose(self, text: str, numbers: bool) -> str:
        def swap(found: re.Match[str]) -> str:
            word = found[0].casefold()
            harmless = word in _FIGURE_LABELS or (numbers and re.fullmatch(r"[0-9]{1,4}", word))
            return (
                found[0] if harmless and (word not in self._name_words or word.isdigit()) else self.nonsense(found[0])
            )

        return _WORD.sub(swap, _CONTACT.sub("contact ", text))
