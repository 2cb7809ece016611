"""Where the grammars, report templates and fixtures are, in a checkout and in an installed wheel."""

from pathlib import Path
from typing import Literal


def folder(name: Literal["grammars", "reports", "fixtures"]) -> Path:
    package = Path(__file__).parent
    installed = package / "_bundled" / name
    return installed if installed.is_dir() else package.parent / name
