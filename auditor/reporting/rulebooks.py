"""Every rule that a finding can cite, and the wording that the terminal and the Markdown pages share."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from auditor.errors import SettingsError
from auditor.games import GAMES
from auditor.replay.readings import Setting
from auditor.rules import Rule, load_rules

COVERAGE = {"checked": "checked", "sheet": "needs a sheet", "person": "left to a person"}
COVERAGE_KEY = (
    "A checked rule is judged from the thread alone. One that needs a sheet is judged where the settings hold the "
    "character's sheet or the site's table. One that is left to a person is never judged."
)
IMPLIED = "The rulebook only implies this rule, so a breach is never reported as an error."
AMBIGUITIES_TITLE = "Where the rulebook can be read in several ways"
AMBIGUITIES_LEAD = (
    "A post that fits any listed reading is never an error. To settle one for future fights, pin it in the settings:"
)


@dataclass(frozen=True, slots=True)
class Rulebook:
    name: str
    title: str
    rules: Mapping[str, Rule]
    settings: Sequence[Setting] = ()

    @property
    def tally(self) -> str:
        kinds: list[str] = [rule.coverage for rule in self.rules.values()]
        return ", ".join(f"{words}: {kinds.count(kind)}" for kind, words in COVERAGE.items())

    @property
    def pin_example(self) -> str:
        first = self.settings[0]
        keys = {"game": self.name, "setting": first.key, "reading": next(iter(first.readings))}
        return "\n".join(
            ["[[site.pins]]", *(f'{key} = "{value}"' for key, value in keys.items()), "since = 2024-03-01"]
        )


def rulebooks() -> dict[str, Rulebook]:
    books = [Rulebook(game.name, game.title, game.rules, game.settings) for game in GAMES.values()]
    common = Rulebook(
        "common", "Checks common to all games", load_rules("auditor.replay") | load_rules("auditor.evidence")
    )
    return {book.name: book for book in (*books, common)}


def look_up(code: str) -> Rulebook | Rule:
    """A game or a rule, however it is spaced: "hs 5" finds HS-05."""
    books = rulebooks()
    known: dict[str, Rulebook | Rule] = {**books, **{r.id: r for book in books.values() for r in book.rules.values()}}
    names = {_bare(name): name for name in known}
    if _bare(code) in names:
        return known[names[_bare(code)]]
    nearest = get_close_matches(_bare(code), list(books), n=1)
    way_out = f"Did you mean {nearest[0]}?" if nearest else "'auditor rules' lists them all."
    raise SettingsError(f"There is no game or rule {code}. {way_out}")


def examples(rule: Rule) -> list[tuple[str, str]]:
    scripts = (("Keeps the rule", rule.good), ("Breaks the rule", rule.bad))
    return [(label, script.strip("\n")) for label, script in scripts if script]


def readings(setting: Setting) -> list[tuple[str, str]]:
    pairs = enumerate(setting.readings.items())
    return [(name, meaning if place else f"{meaning} (the default)") for place, (name, meaning) in pairs]


def _bare(code: str) -> str:
    return re.sub(r"[\W_]|(?<!\d)0+", "", code.casefold())
