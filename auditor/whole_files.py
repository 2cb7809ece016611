"""Writes a file whole or not at all, so that a full disk leaves neither half a report nor a ruined older one."""

import os
import shutil
import threading
from pathlib import Path


def write_whole(path: Path, text: str, *, private: bool = False) -> None:
    if path.exists() and not path.is_file():  # a device or a pipe
        path.write_text(text, encoding="utf-8", errors="replace")
        return
    path = path.resolve()
    unfinished = path.with_name(f".unfinished-{os.getpid()}-{threading.get_native_id()}")
    try:
        unfinished.touch(mode=0o600 if private else 0o666)
        unfinished.write_text(text, encoding="utf-8", errors="replace")
        if path.exists():
            shutil.copymode(path, unfinished)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
