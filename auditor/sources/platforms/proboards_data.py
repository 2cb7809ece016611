"""The facts that ProBoards puts in a page's inline script."""

import json
import re
from contextlib import suppress

from auditor.sources.document import Document

_KEY = re.compile(r"\[\s*['\"](lm_total|lm_limit|lm_page|thread_id|page|proboards\.post)['\"]\s*,\s*")
_MOST_KEYS = 100  # each that cannot be decoded may cost a pass over the script


class InlineData:
    """Only scripts are searched: the same words in a post prove nothing."""

    def __init__(self, document: Document) -> None:
        scripts = [script.text for script in document.all("script") if "proboards.data(" in (script.text or "")]
        self.present = bool(scripts)
        self._values: dict[str, object] = {}
        decoder = json.JSONDecoder(strict=False)
        tries = _MOST_KEYS
        for script in filter(None, scripts):
            position = 0
            while (tries := tries - 1) > 0 and (key := _KEY.search(script, position)):
                position = key.end()
                with suppress(ValueError, RecursionError):
                    value, position = decoder.raw_decode(script, position)
                    self._values.setdefault(key[1], value)

    def text(self, *path: str) -> str:
        value: object = self._values
        for key in path:
            value = value.get(key) if isinstance(value, dict) else None
        return str(value) if isinstance(value, str | int) else ""

    def number(self, *path: str) -> int | None:
        text = self.text(*path)
        return int(text) if re.fullmatch(r"[0-9]{1,12}", text) else None
