"""What a process costs, and what the baseline does."""

import gc
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bs4 import BeautifulSoup

_REPORTED = (0, 1, 3)  # the exit codes of an audit that gave a report


class Cost(NamedTuple):
    wall: float  # seconds
    cpu: float  # user and system
    megabytes: float = 0  # peak resident memory


def typical(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


def cost_of_python(*arguments: str | Path) -> Cost:
    """A whole process. It may keep its bytecode, as any installed program does."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    command = [sys.executable, Path(__file__).with_name("stopwatch.py"), sys.executable, *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    code, *figures = json.loads(done.stdout)
    if code not in _REPORTED or "Traceback" in done.stderr:
        raise SystemExit(f"This failed: python {' '.join(map(str, arguments))}\n{done.stderr}")
    return Cost(*figures)


def cost_of_soup(pages: Sequence[str]) -> Cost:
    """The baseline: parsing alone, with no start-up and no reading of files."""
    gc.collect()
    gc.freeze()  # so that the baseline does not pay for going through the benchmark's own objects
    wall, cpu = time.perf_counter(), time.process_time()
    for page in pages:
        BeautifulSoup(page, "html.parser")
    return Cost(time.perf_counter() - wall, time.process_time() - cpu)
