"""A thread and a site that use every field, and short ways to store them."""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta, timezone
from pathlib import Path
from typing import NamedTuple

from auditor.site import Dice, Pin, Sheet, Site, Technique
from auditor.store import Store
from auditor.thread import Capture, Gap, InlineRoll, Line, Page, Post, Quote, Roll, Thread

NOON = datetime(2025, 5, 1, 12, tzinfo=UTC)
ROLL = Roll(2, 6, 1, 8, (3, 4), "Ab3x_Y9z")
LINE = Line("Jab [2d6+1: 3, 4]", (InlineRoll(4, 17, ROLL),), ((0, 3),), (Quote(1, "Wren", "6"),), True, True, True)
POST = Post(
    id="7",
    author="Åsa",
    lines=(LINE, Line("HP 12")),
    roll=Roll(None, None),
    posted_at=NOON.astimezone(timezone(timedelta(hours=-8))),
    edited_at=NOON + timedelta(minutes=5),
    editor="Warden",
    author_id="41",
    url="https://rp.example/post/7",
    lasting_id=False,
)
THREAD = Thread(
    key="proboards:rp.example/12",
    title="Tide pool",
    platform="proboards",
    posts=(POST, Post("8", "Wren")),
    url="https://rp.example/thread/12/tide-pool",
    gaps=(Gap("Page 2 is missing.", "8"),),
    transcript=True,
)
SITE = Site(
    staff=("Warden",),
    dice_bots=("Rollo",),
    render=True,
    dice=Dice(".box", ".value", "die"),
    pins=(Pin("hivestuck", "heal_rounding", "down", date(2024, 1, 2)),),
    techniques=(Technique("Jab", "attack", "bonus", True, "melee", "1d8", 2, 3, "gain 6 temp HP"),),
    sheets=(Sheet("Ola", "Åsa", date(2024, 1, 2), ("O",), {"hp": 20}, "teen", "military", ("Jab",), (), {"Jab": 2}),),
    labels={"hp": ("vigour",)},
    nicknames={"Ola": ("Olly",)},
)


class Place(NamedTuple):
    data: Path
    url: str | None


def capture(words: str = "HP 12", page: bytes = b"<html>", key: str = THREAD.key, *, fetched: bool = True) -> Capture:
    thread = replace(THREAD, key=key, posts=(replace(POST, lines=(Line(words),)),))
    return Capture(thread, (Page("https://rp.example/thread/12", page),), fetched)


def add(store: Store, taken: Capture, hours: int = 0) -> int:
    at = NOON + timedelta(hours=hours)
    return store.add(taken, started_at=at - timedelta(seconds=3), taken_at=at, rules="hivestuck", site=SITE)
