"""A game's rules as data: the wording that reports quote, and the examples that the tests run."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

from auditor.results import Category


@dataclass(frozen=True, slots=True)
class Rule:
    id: str
    text: str
    category: Category
    coverage: Literal["checked", "sheet", "person"]  # checked from the thread; needs a sheet or table; left to staff
    implied: bool = False  # the rulebook does not state it, so a breach is never an error
    good: str = ""
    bad: str = ""


@cache
def load_rules(package: str) -> dict[str, Rule]:
    """The rules in the `rules.toml` of a package, by id."""
    tables = tomllib.loads(files(package).joinpath("rules.toml").read_text(encoding="utf-8"))
    return {code: Rule(code, **{**table, "category": Category(table["category"])}) for code, table in tables.items()}
