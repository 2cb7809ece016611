"""The geometry of the charts of HP, or of whatever else a fight measures.

Each fighter has a panel with a scale of its own, so a boss does not flatten the trolls round it,
and no fighter has to be told from another by colour.
"""

from dataclasses import dataclass
from math import ceil

from auditor.reporting.fights import Fight
from auditor.results import Entry, Fighter

WIDTH, HEIGHT = 340, 150
LEFT, RIGHT, TOP, BOTTOM = 38, 330, 10, 124
MOST_TICKS = 7


@dataclass(frozen=True, slots=True)
class Label:
    at: float
    text: str


@dataclass(frozen=True, slots=True)
class Dot:
    x: float
    y: float
    title: str
    parts: bool  # the two ledgers move apart here; later posts only inherit the difference


@dataclass(frozen=True, slots=True)
class Panel:
    played: str  # an SVG path, as is `corrected`
    corrected: str
    left: float  # where both paths start
    dots: list[Dot]
    levels: list[Label]
    ticks: list[Label]


def panel(fight: Fight, fighter: Fighter) -> Panel | None:
    turns = [turn for turn in fight.turns if turn.entries]
    own = {step: entry for step, turn in enumerate(turns, 1) for entry in turn.entries if entry.fighter == fighter.name}
    start = fighter.measured.start
    figures = [hp for entry in own.values() for hp in (entry.played, entry.corrected, entry.claimed) if hp is not None]
    # Entries go by name, so two fighters of one name would be drawn as one.
    namesakes = [other.name for other in fight.encounter.fighters].count(fighter.name) > 1
    if namesakes or not turns or (start is None and not own):
        return None
    top = max(1, start or 0, *figures)

    def x(step: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * step / (len(turns) + 0.5), 1)

    def y(hp: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * max(0, hp) / top, 1)

    def steps(hps: dict[int, int]) -> str:
        first, *rest = (hps if start is None else {0: start} | hps).items()
        return f"M{x(first[0])} {y(first[1])}{''.join(f'H{x(step)}V{y(hp)}' for step, hp in rest)}H{RIGHT}"

    dots, gap = [], 0
    for step, entry in own.items():
        previous, gap = gap, max(0, entry.played) - max(0, entry.corrected)
        parts = abs(gap) > abs(previous) or gap * previous < 0
        if entry.claimed is not None or parts:
            shown = entry.played if entry.claimed is None else entry.claimed
            title = f"{turns[step - 1].post}: {_both(entry, fight.encounter.measure)}"
            dots.append(Dot(x(step), y(shown), title, parts))
    return Panel(
        played=steps({step: entry.played for step, entry in own.items()}),
        corrected=steps({step: entry.corrected for step, entry in own.items()}),
        left=x(min(own) if start is None else 0),
        dots=dots,
        levels=[Label(y(hp), str(hp)) for hp in sorted({0, top // 2, top})],
        ticks=[Label(x(step), str(turn.post.number)) for step, turn in enumerate(turns, 1)][
            :: ceil(len(turns) / MOST_TICKS)
        ],
    )


def _both(entry: Entry, measure: str) -> str:
    claimed = f"no {measure} stated" if entry.claimed is None else f"claimed {entry.claimed}"
    return f"{claimed}, computed {entry.corrected}"
