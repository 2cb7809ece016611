"""Times `auditor scan` of a board of fights on loopback: the first night, and nights on which nothing has changed."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from auditor.demo.forum import Forum
from auditor.scanning.runs import recent_runs
from auditor.scanning.watches import add_watch
from auditor.store.sqlite import FILE_NAME
from auditor.store.standings import last_standings
from auditor.workspace import Workspace, open_workspace
from benchmarks.costs import cost_of_python
from benchmarks.theme import heavy_pages
from benchmarks.threads import one_fight


def publish(forum: Forum, game: str, threads: int) -> str:
    fights = [one_fight(game, number) for number in range(1, threads + 1)]
    board = forum.publish_board(1, "Arena", fights, platform=fights[0].platform)
    for fight in fights:
        forum.publish(fight, html=heavy_pages(fight))
    print(f"{threads} {game} fights, with {sum(len(fight.posts) for fight in fights)} posts")
    return board


def night(workspace: Workspace, forum: Forum, name: str, threads: int) -> None:
    before, asked = _megabytes(workspace), len(forum.requests)
    cost = cost_of_python("-m", "auditor", "scan", "--data", workspace.data, "--delay", "0")
    (run,) = recent_runs(workspace.store, 1)
    if run.counts != {"read": threads}:  # a quick scan that read nothing would prove nothing
        raise SystemExit(f"The scan did not read every thread: {run.counts}")
    checked = sum(one.checked + one.partial for one in last_standings(workspace.store).values())
    print(
        f"{name:<10} {cost.wall:6.1f} s ({cost.cpu:5.1f} CPU)  {cost.megabytes:4.0f} MB  "
        f"{len(forum.requests) - asked} requests  database +{_megabytes(workspace) - before:.2f} MB  "
        f"turns checked {checked}",
        flush=True,
    )


def _megabytes(workspace: Workspace) -> float:
    return sum(path.stat().st_size for path in workspace.data.glob(f"{FILE_NAME}*")) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scan", description=__doc__)
    parser.add_argument("--threads", type=int, default=500)
    parser.add_argument("--game", default="hivestuck")
    parser.add_argument("--nights", type=int, default=3)
    chosen = parser.parse_args()
    with TemporaryDirectory() as folder, Forum() as forum, open_workspace(Path(folder)) as workspace:
        board = publish(forum, chosen.game, chosen.threads)
        add_watch(workspace, board, rules=chosen.game, overseers=(), by="benchmark", from_desk=False)
        for number in range(1, chosen.nights + 1):
            night(workspace, forum, f"night {number}", chosen.threads)


if __name__ == "__main__":
    main()
