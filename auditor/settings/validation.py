"""From TOML tables to `Settings`, or to the first mistake in plain words."""

import json
import re
from dataclasses import fields, is_dataclass
from difflib import get_close_matches
from typing import Any, get_args, get_type_hints

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from auditor.errors import SettingsError
from auditor.settings.shape import Settings, plain_host
from auditor.settings.syntax import hide_url

Location = tuple[int | str, ...]

WANTED = {
    "bool": "true or false, without quotes",
    "int": "a whole number, without quotes",
    "float": "a number, without quotes",
    "string": 'words in quotes, as in "this"',
    "path": "a file's name in quotes",
    "date": "a day, as in 2024-03-01",
    "tuple": 'a list, as in ["one", "two"], or entries that each start with a [[double-bracketed]] heading',
    "dict": "a table, under a [single-bracketed] heading",
    "dataclass": "a table of keys, under a heading of its own",
}
ENTRY_KEYS = ("name", "game", "setting", "since")  # what makes two pins, techniques or sheets the same one

_SETTINGS = TypeAdapter(Settings)  # slow to build, and a scan reads the settings for every thread


def validate(tables: dict[str, Any]) -> Settings:
    def check(document: dict[str, Any]) -> Settings:
        # By way of JSON, strict mode takes a list for a tuple and a table for a dataclass, but never true for 1.
        return _SETTINGS.validate_json(json.dumps(document, default=str), strict=True)

    try:
        hosts = [plain_host(name) for name in check(tables).sites]
    except ValidationError as error:
        # A mistyped key is also a missing one, and the mistyping is the more useful half.
        first = min(error.errors(), key=lambda problem: problem["type"] != "unexpected_keyword_argument")
        raise SettingsError(_explain(first)) from None
    if twice := next((host for host in hosts if hosts.count(host) > 1), None):
        raise SettingsError(f"two [sites] tables are for {twice}. Join them.")
    sites = {host: _layer(tables.get("site", {}), own) for host, own in tables.get("sites", {}).items()}
    return check({**tables, "sites": sites})


def _layer(below: Any, above: Any) -> Any:
    """Tables and lists add up. Where both give one value or one entry, the upper stands."""
    if isinstance(below, dict):
        return below | {key: _layer(below.get(key), value) for key, value in above.items()}
    if isinstance(below, list):
        replaced = [_identity(entry) for entry in above]
        return [entry for entry in below if _identity(entry) not in replaced] + above
    return above


def _identity(entry: Any) -> Any:
    return [str(entry.get(key)).casefold() for key in ENTRY_KEYS] if isinstance(entry, dict) else entry


def _explain(problem: ErrorDetails) -> str:
    location, kind = _without_secrets(problem["loc"]), problem["type"]
    if location[-1:] == ("[key]",):
        return f"{_place(location[:-2])}, a key is empty. Fill it in, or leave the line out."
    if kind == "value_error":
        return f"{_place(location)}, {problem['ctx']['error']}."
    if kind == "unexpected_keyword_argument":
        return f"{_place(location[:-1])}, there is no key {location[-1]}. {_advice(location, problem['input'])}"
    last_key = max(index for index, step in enumerate(location) if isinstance(step, str))
    subject = f"{_place(location[:last_key])}, {'each of ' if last_key < len(location) - 1 else ''}{location[last_key]}"
    if kind == "missing":
        return f"{subject} is missing. Add it."
    if kind == "string_too_short":
        return f"{subject} must have something between its quotes. Fill it in, or leave it out."
    if kind == "literal_error":
        return f"{subject} must be {problem['ctx']['expected']}, not {hide_url(repr(problem['input']))}."
    return f"{subject} must be {WANTED.get(kind.split('_')[0], 'written as in the example')}."


def _without_secrets(location: Location) -> Location:
    """A forum's link is told by its host."""
    if location[:1] == ("sites",) and len(location) > 1 and re.match(r"https?://[^@]*$", str(location[1])):
        location = ("sites", plain_host(str(location[1])), *location[2:])
    return tuple(hide_url(step) if isinstance(step, str) else step for step in location)


def _place(location: Location) -> str:
    if not location:
        return "at the top"
    heading = ".".join(f'"{step}"' if "." in step else step for step in location if isinstance(step, str))
    numbers = [step + 1 for step in location if isinstance(step, int)]
    return f"in [[{heading}]] number {numbers[0]}" if numbers else f"in [{heading}]"


def _advice(location: Location, value: object) -> str:
    key, known = str(location[-1]), _keys_at(location[:-1])
    if location == ("mail", "password"):
        return "The password comes from the AUDITOR_MAIL_PASSWORD environment variable."
    if len(location) > 1 and key in _keys_at(()):
        return "It belongs at the top of the file, above every [heading]."
    if key in _keys_at(("site",)):
        return "It belongs directly under [site]."
    if nearest := get_close_matches(key.lower(), known, n=1, cutoff=0.7):
        return f"Did you mean {nearest[0]}?"
    if len(location) == 3 and location[0] == "sites" and "." not in str(location[1]) and isinstance(value, dict):
        return 'Put the host in quotes, as in [sites."example.proboards.com"].'
    return f"The keys there are {', '.join(known)}."


def _keys_at(location: Location) -> list[str]:
    shape: Any = Settings
    for step in location:
        shape = get_type_hints(shape)[str(step)] if is_dataclass(shape) else _table_in(shape)
        if type(None) in get_args(shape):
            shape = _table_in(shape)
    return [field.name for field in fields(shape)]


def _table_in(container: Any) -> Any:
    return next(shape for shape in get_args(container) if is_dataclass(shape))
