"""Cuts text copied from Gaia into time stamps, dice headers, profiles and everything else."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from auditor.sources.text import one_line

_STAMP = re.compile(r"(?:Report Post )?(?:Post ?)?Posted: (?P<when>\w{3},? .{6,40}\d:\d\d.{0,16}|.{1,20} ago)")
_HEADER = re.compile(
    r"^(?P<name>[^\n]{1,40}?)\s+(?:rolled \d+ \d+[-‐-―−]sided dic?e:[\d,\s]{1,400}Total: ?\d+(?:\s*\(\d+[-‐-―−]\d+\))?"
    r"|generated a random number between [-‐-―−]?\d+ and \d+\s*[.…]+\s*[-‐-―−]?\d+!?)$",
    re.MULTILINE,
)
_AVATAR = re.compile(r"(?P<name>.{1,40})'s avatar")
_POINTS = re.compile(r"[\d,]+ Points")
_RANK = re.compile(r"Captain|Vice Captain|Crew")
_TITLE = re.compile(r"[A-Z][\w-]+(?: [A-Z][\w-]+){1,2}")
_BADGE = re.compile(r"(?:[•*] )?[A-Z][^:/]{2,40} \d+0|O(?:ff|n)line|Report Post|Quote|Edit|Profile")


class Kind(Enum):
    STAMP = auto()
    DICE = auto()
    PROFILE = auto()
    TEXT = auto()


@dataclass(frozen=True)
class Part:
    kind: Kind
    text: str
    name: str = ""


def has_stamp(text: str) -> bool:
    return any(_STAMP.fullmatch(one_line(line)) for line in text.splitlines())


def split_parts(lines: list[str]) -> list[Part]:
    # A table's cells are copied with tabs between them, so a stamp may share a line with a profile.
    text = re.sub(r"(?<!\t)\t+(?=(?:Post ?)?Posted: )", "\n", "\n".join(line.strip() for line in lines))
    lines = _HEADER.sub(lambda found: one_line(found[0]), text.replace("’s avatar", "'s avatar")).split("\n")
    lines = [line for line in lines if line]
    names = _names(lines)
    parts: list[Part] = []
    at = 0
    while at < len(lines):
        line, length = lines[at], 1
        if stamp := _STAMP.fullmatch(one_line(line)):
            parts.append(Part(Kind.STAMP, stamp["when"]))
        elif header := _HEADER.fullmatch(line):
            parts.append(Part(Kind.DICE, re.sub("[‐-―−]", "-", line), header["name"]))
        elif length := _profile_length(lines, at, names):
            parts.append(Part(Kind.PROFILE, line, line.removesuffix("'s avatar")))
        else:
            parts.append(Part(Kind.TEXT, line))
        at += length or 1
    return parts


def _names(lines: list[str]) -> set[str]:
    """Accounts that roll, that have an avatar, or that head a guild rank or a count of points."""
    names = {found["name"] for line in lines if (found := _HEADER.fullmatch(line) or _AVATAR.fullmatch(line))}
    for at, line in enumerate(lines):
        above = lines[max(0, at - 4) : at][::-1]
        if above and _RANK.fullmatch(line):
            names.add(above[0])
        elif above and _POINTS.fullmatch(line) and names.isdisjoint(above) and not any(map(_AVATAR.fullmatch, above)):
            names.add(above[1] if len(above) > 1 and _TITLE.fullmatch(above[0]) else above[0])
    return names


def _profile_length(lines: list[str], start: int, names: set[str]) -> int:
    """0 where no profile starts. A name with nothing of a profile under it may head a quote."""
    name = lines[start].removesuffix("'s avatar")
    if name not in names:
        return 0
    end, sure, counted = start + 1, name != lines[start], False
    for line in lines[start + 1 : start + 12]:
        if line in (name, f"{name}'s avatar") or _RANK.fullmatch(line) or _POINTS.fullmatch(line):
            if counted:
                break
            sure, counted = True, bool(_POINTS.fullmatch(line))
        elif not (sure and _BADGE.fullmatch(line)) and (counted or line in names or not _TITLE.fullmatch(line)):
            break
        end, sure = end + 1, True
    following = one_line(lines[end]) if end < len(lines) else ""
    at_a_border = not following or following in names or _STAMP.fullmatch(following) or _HEADER.fullmatch(following)
    return end - start if sure or at_a_border else 0
