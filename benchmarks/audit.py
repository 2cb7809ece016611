"""Times whole audits against what BeautifulSoup takes only to parse the same pages. docs/measurements.md tells more."""

import argparse
import os
import platform
from collections.abc import Callable
from functools import cache
from statistics import median

from benchmarks.cases import Case, Result, measure
from benchmarks.costs import cost_of_python, typical

FORUM_GAMES = ("fallen-grid", "hivestuck")
_START_RUNS = 9


def start(_posts: int, _runs: int) -> None:
    commands = (("-m", "auditor", "--help"), ("-c", "import fastapi, sqlmodel"))
    pairs = [[cost_of_python(*command) for command in commands] for _ in range(_START_RUNS)]
    ours, theirs = map(typical, zip(*pairs, strict=True))
    print(
        f"--help {ours.wall:.2f} s ({ours.cpu:.2f} CPU); importing fastapi and sqlmodel {theirs.wall:.2f} s "
        f"({theirs.cpu:.2f} CPU); ratio {ours.wall / theirs.wall:.2f} ({ours.cpu / theirs.cpu:.2f} CPU)"
    )


def small(_posts: int, runs: int) -> None:
    for game in FORUM_GAMES:
        _timed(Case(game), 30, runs)


def first(posts: int, runs: int) -> None:
    for game in FORUM_GAMES:
        for case in (Case(game), Case(game, named=True), Case(game, fetched=True)):
            _timed(case, posts, runs)


def reports(posts: int, runs: int) -> None:
    for report in ("json", "html"):
        _timed(Case("fallen-grid", report=report), posts, runs)


def others(posts: int, runs: int) -> None:
    for game in ("halcyon", "helluva", "termina"):
        _timed(Case(game), posts, runs)


def again(posts: int, runs: int) -> None:
    for game in FORUM_GAMES:
        _timed(Case(game, copies=1, changed=True), posts, runs)
    _timed(Case("hivestuck", copies=365), posts, runs)


def growth(posts: int, runs: int) -> None:
    for game in FORUM_GAMES:
        usual, long = _timed(Case(game), posts, runs), _timed(Case(game), 10 * posts, runs)
        # The two are timed minutes apart, so the baseline shows how the machine's speed moved meanwhile.
        ours, theirs = long.audit.wall / usual.audit.wall, long.baseline.wall / usual.baseline.wall
        print(f"  ten times the posts take {ours:.1f} times as long, and the baseline {theirs:.1f} times")


PARTS: dict[str, Callable[[int, int], None]] = {
    part.__name__: part for part in (start, small, first, reports, others, again, growth)
}


@cache
def _timed(case: Case, posts: int, runs: int) -> Result:
    result = measure(case, posts, runs)
    soup, audit = result.baseline, result.audit
    print(
        f"{case!s:<44} {posts:>6} posts  audit {audit.wall:5.1f} s ({audit.cpu:5.1f} CPU)  "
        f"baseline {soup.wall:4.1f} s ({soup.cpu:4.1f} CPU)  ratio {median(result.ratios):4.2f} "
        f"({min(result.ratios):4.2f} to {max(result.ratios):4.2f})  {audit.megabytes:4.0f} MB  "
        f"turns checked {result.checked}/{result.turns}  findings {result.findings}",
        flush=True,
    )
    return result


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.audit", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all if none is named")
    parser.add_argument("--posts", type=int, default=1_500)
    parser.add_argument("--runs", type=int, default=3, help="each figure is the median of this many")
    chosen = parser.parse_args()
    if unknown := [name for name in chosen.parts if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    for name in chosen.parts or PARTS:
        PARTS[name](chosen.posts, chosen.runs)


if __name__ == "__main__":
    main()
