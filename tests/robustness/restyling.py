"""The same fight, typed or saved another way. `python -m tests.robustness.restyling` tries every thread."""

import re
import string
import sys
from collections import Counter
from dataclasses import replace

from auditor.demo.threads import load_fixture, pages
from auditor.errors import SourceError
from auditor.reading.lines import plain
from auditor.referee import audit_thread
from auditor.results import Verdict
from auditor.site import Site
from auditor.sources import read_saved
from auditor.thread import Page
from tests.labelled import THREADS

SEEDS = (  # one of each game, each with a slip
    "fallen-grid/bakery-alley",
    "halcyon/barn-loft-2",
    "helluva/bingo-night",
    "hivestuck/ash-matron",
    "termina/east-wall-2",
)
# Tags, mentions and commands to a bot work in plain letters only.
_MARKUP = re.compile(r"(?im)(^[!/]r\w* .*|\[roll=.*?\[/roll\]|\[/?[a-z]+(?:=[^\]]*)?\]|<@!?\d+>|:game_die:)")


def font(upper, lower, digits=string.digits):
    """Each alphabet is given whole, or as the code point of its first character."""
    alphabets = {string.ascii_uppercase: upper, string.ascii_lowercase: lower, string.digits: digits}
    table = {
        ord(character): chr(fancy + place) if isinstance(fancy, int) else fancy[place]
        for ordinary, fancy in alphabets.items()
        for place, character in enumerate(ordinary)
    }
    return lambda text: text.translate(table)


def swap(pattern, replacement):
    return lambda text: re.sub(pattern, replacement, text)


SMALL_CAPITALS = "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘǫʀꜱᴛᴜᴠᴡxʏᴢ"
# What a player does to the words of a post.
TYPED = {
    "bold": font(0x1D400, 0x1D41A, 0x1D7CE),
    "italic": font(0x1D608, 0x1D622),
    "monospace": font(0x1D670, 0x1D68A, 0x1D7F6),
    "fullwidth": swap(r"[!$-)+-=?-\[\]a-{}]", lambda found: chr(ord(found[0]) + 0xFEE0)),
    "small capitals": font(string.ascii_uppercase, SMALL_CAPITALS),
    "circled": font(0x24B6, 0x24D0, "⓪①②③④⑤⑥⑦⑧⑨"),
    "black circled": font(0x1F150, string.ascii_lowercase, "⓿❶❷❸❹❺❻❼❽❾"),
    "underlined": swap(r"([A-Za-z0-9])", "\\1\u0332"),
    "keycaps": swap(r"([0-9])", "\\1\ufe0f\u20e3"),
    "upper case": str.upper,
    "lower case": str.lower,
    "non-breaking spaces": swap(" ", "\xa0"),
    "narrow spaces": swap(" ", "\u202f"),
    "zero-width spaces": swap(r"(?<=\w)", "\u200b"),
    "joiners": swap(r"(?<=\w)", "\u200d"),
    "minus signs": swap("-", "−"),
    "en dashes": swap("-", "–"),
    "em dashes": swap("-", "—"),
    "non-breaking hyphens": swap("-", "‑"),
    "curly quotes": lambda text: re.sub(r'"([^"\n]*)"', r"“\1”", text).replace("'", "’"),
    "thousands": swap(r"(?<![\w,.@#/])(\d{1,3})(\d{3})(?![\w,])", r"\1,\2"),
    "dotted thousands": swap(r"(?<![\w,.@#/])(\d{1,3}),?(\d{3})(?![\w,]|\.\d)", r"\1.\2"),  # not 2.512.5
    "thin thousands": swap(r"(?<![\w,.@#/])(\d{1,3}),?(\d{3})(?![\w,])", "\\1\u202f\\2"),
}
# What an editor, or the way through a mail or a chat, does to the whole of a copied text.
COPIED = {
    "title": lambda text: f"Evidence for the staff\n\n{text}",
    "dated title": lambda text: f"Round 2 - saved 3/4/2024\n=====\n\n{text}",
    "indented": swap(r"(?m)^", "  "),
    "trailing spaces": swap(r"(?m)$", " \t"),
    "double spacing": swap("\n", "\n\n"),
    "CR": swap("\n", "\r"),
    "CR CR LF": swap("\n", "\r\r\n"),
    "line separators": swap("\n", "\u2028"),
    **{f"all {name}": TYPED[name] for name in ("non-breaking spaces", "zero-width spaces", "joiners", "curly quotes")},
    **{f"all {name}": TYPED[name] for name in ("upper case", "lower case")},
    "all en dashes": swap(r"(?<![A-Za-z])-|—", "–"),
    "opened as ANSI": lambda text: "".join(
        bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in text.encode()
    ),
    "saved as ANSI": lambda text: text.replace("−", "-").encode("cp1252", "replace").decode("cp1252"),
    "hyphens": swap("[–—−]", "-"),
}


def retyped(fixture, change):
    def body(post):
        parts = _MARKUP.split(post.body)
        return "".join(part if index % 2 else change(part) for index, part in enumerate(parts))

    posts = (post if post.author in fixture.dice_bots else replace(post, body=body(post)) for post in fixture.posts)
    return replace(fixture, posts=tuple(posts))


def audit_of(fixture, change=str, encoding="utf-8"):
    """Of the first copy, saved in this encoding after the change."""
    shown = enumerate(pages(fixture, later=False))
    files = [Page(f"page-{number}", change(text).encode(encoding)) for number, text in shown]
    return audit_thread(read_saved(files).thread, fixture.rules, Site(staff=fixture.staff, dice_bots=fixture.dice_bots))


def gist(audit):
    """Findings, coverage and outcome, whatever the spelling of the names."""
    number = {result.post.id: result.number for result in audit.posts}
    return {
        "findings": sorted((number[found.post_id], found.verdict.value, found.rule) for found in audit.findings),
        "coverage": [result.check.value for result in audit.posts],
        "outcome": [
            [(plain(one.account or ""), one.measured.played, one.name in fight.winners) for one in fight.fighters]
            for fight in audit.encounters
        ],
        "complete": audit.thread.complete,
    }


def _difference(clean, audit_restyled):
    try:
        restyled = gist(audit_restyled())
    except SourceError:
        return "refused"
    accused = {number for number, verdict, _ in restyled["findings"] if verdict == Verdict.ERROR}
    if accused - {number for number, verdict, _ in clean["findings"] if verdict == Verdict.ERROR}:
        return "FALSE ERROR"
    return next((f"other {part}" for part in reversed(clean) if clean[part] != restyled[part]), "same")


def main(step, *names):
    counts = {name: Counter() for name in TYPED | COPIED if name in names or not names}
    for path in sorted(THREADS.rglob("*.toml"))[:: int(step)]:
        fixture = load_fixture(path)
        clean = gist(audit_of(fixture))
        for name in counts:
            if name in TYPED:
                result = _difference(clean, lambda: audit_of(retyped(fixture, TYPED[name])))  # noqa: B023
            elif fixture.platform.endswith("-text"):
                result = _difference(clean, lambda: audit_of(fixture, COPIED[name]))  # noqa: B023
            else:
                continue
            counts[name][result] += 1
            if result != "same":
                print(f"{name}: {path.parent.name}/{path.stem} ({fixture.platform}): {result}", file=sys.stderr)
    for name, count in counts.items():
        print(f"{name}: {', '.join(f'{result} {times}' for result, times in count.most_common())}")


if __name__ == "__main__":
    main(*sys.argv[1:] or ["1"])
