"""Indented JSON, to the byte as the standard library writes it. That library indents only in its slow encoder."""

import json
import re
from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter

_BEYOND_ASCII = re.compile("[^\x00-\x7e]")


def indented(fields: Mapping[str, object]) -> str:
    """All ASCII, so that no code page or shell can spoil it. Not for floats, which pydantic spells its own way."""
    try:
        text = TypeAdapter[Any](Any).dump_json(fields, indent=2).decode()
    except ValueError:  # a lone surrogate, from a file's name or a form
        return json.dumps(fields, indent=2)
    return _BEYOND_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], text)
