"""Writes a file whole or not at all, so that a full disk leaves neither half a report nor a ruined older one."""

import os
import shutil
from pathlib import Path


def write_whole(path: Path, text: str) -> None:
    if path.exists() and not path.is_file():  # a device or a pipe
        path.write_text(text, encoding="utf-8", errors="replace")
        return
    path = path.resolve()
    unfinished = path.with_name(f".unfinished-{os.getpid()}")
    try:
        unfinished.write_text(text, encoding="utf-8", errors="replace")
        if path.exists():
            shutil.copymode(path, unfinished)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
