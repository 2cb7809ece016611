"""A battle in a few lines, as `auditor rules CODE` shows it, audited by way of real forum pages.

One line is one post. ` / ` breaks a line inside it, and an indented line carries it on:

    Mira [2d6: 4 3]: Hits for 3. / HP 20/20        Gaia's dice, in the order rolled
    Mira [2d6: 4 3] +35m: Hits for 3.              35 minutes after the last post (or +2h, +3d); otherwise 5
    Ada: Strike [1d100+25: 87]                     a ProBoards roll as the page shows it, so a natural 62

What the site knows, in the keys of its settings file:

    title: [Spar] Behind the depot
    staff: Mule, Marshal
    sheet: Mira, age = "teen", abilities = ["novice offensive B"]
    table: Arc Lance, dice = "2d8", cost = 10
    pin: heal_rounding, reading = "up", since = 2024-01-01

What a second visit finds. Posts are counted from 1, and those below such a line are new in the second copy:

    later, post 3 reads: Hits for 6.
    later, post 3 has [2d6: 6 6]
    later, post 3 is gone

A last line may say how the slip is reported: `Reported as HS-28.` or `Reported as a note.`
Every battle starts on 1 March 2024.
"""

import re
import tomllib
from dataclasses import dataclass, field, fields, replace
from datetime import UTC, datetime, timedelta
from textwrap import dedent

from auditor.demo.threads import Fixture, FixturePost, as_thread
from auditor.games import check_site
from auditor.hearing import audit_copies
from auditor.referee import audit_thread
from auditor.results import Audit
from auditor.settings.validation import validate
from auditor.site import Site
from auditor.store import StoredCopy

START = datetime(2024, 3, 1, 10, tzinfo=UTC)

_PLATFORMS = {
    "hivestuck": "gaia-guild",
    "fallen-grid": "proboards",
    "helluva": "proboards",
    "termina": "proboards",
    "halcyon": "proboards",
}
_UNITS = {"m": "minutes", "h": "hours", "d": "days"}
_POST = re.compile(r"(?P<author>\w[\w ]*?)(?: \[(?P<dice>[^\]]+)\])?(?: \+(?P<wait>\d+)(?P<unit>[mhd]))?:(?P<text>.*)")
_SETTING = re.compile(r"(?P<key>title|staff|sheet|table|pin): (?P<value>.+)")
_LATER = re.compile(r"later, post (?P<number>\d+) (?:reads:(?P<text>.*)|has \[(?P<dice>[^\]]+)\]|is gone)")
_REPORTED = re.compile(r"Reported as (?:a note|(?P<rule>[A-Z]+-\d+))\.")
_ROLL = re.compile(r"\[(?P<dice>\d+d\d+(?:[+-][\dd]+)*): (?P<total>-?\d+)\]")


@dataclass
class Script:
    rules: str
    title: str = "A fight"
    posts: list[FixturePost] = field(default_factory=list)  # as the last visit finds them
    earlier: list[FixturePost] | None = None  # as the first of two visits found them
    settings: dict[str, list] = field(default_factory=dict)
    reported_as: str | None = None
    reported_as_note: bool = False

    def audit(self, site: Site | None = None) -> Audit:
        site = self._site(site or Site())
        thread = self._thread(self.posts)
        if self.earlier is None:
            return audit_thread(thread, self.rules, site)
        first = self.earlier[-1].at + timedelta(minutes=1)
        second = max(post.at for post in [*self.earlier, *self.posts]) + timedelta(hours=1)
        return audit_visits((self._thread(self.earlier), first), (thread, second), self.rules, site)

    def _thread(self, posts):
        return as_thread(Fixture(1, self.title, _PLATFORMS[self.rules], tuple(posts)))

    def _site(self, given):
        own = validate({"site": self.settings}).site
        lists = [one.name for one in fields(Site) if one.name in self.settings]
        site = replace(given, **{name: getattr(given, name) + getattr(own, name) for name in lists})
        check_site(site)
        return site


def audit_visits(first, second, rules, site):
    """Audits two copies of a thread, each given with its time."""
    # As in a real audit, a post counts as gone only when a further fetch lacks it too.
    visits = [first, second, (second[0], second[1] + timedelta(minutes=1))]
    return audit_copies(
        [
            StoredCopy(number, seen, at, at, True, rules, site, hash=str(number), pages_from=number)
            for number, (seen, at) in enumerate(visits, 1)
        ]
    )


def audit_script(text: str, rules: str, site: Site | None = None) -> Audit:
    return parse_script(text, rules).audit(site)


def parse_script(text: str, rules: str) -> Script:
    script = Script(rules)
    for line in re.sub(r"\n +(?=\S)", " / ", dedent(text).strip()).splitlines():
        if found := _SETTING.fullmatch(line):
            _set(script, found["key"], found["value"])
        elif found := _LATER.fullmatch(line):
            _change(script, found)
        elif found := _REPORTED.fullmatch(line):
            script.reported_as, script.reported_as_note = found["rule"], not found["rule"]
        elif found := _POST.fullmatch(line):
            _post(script, found)
        elif line.strip():
            raise ValueError(f"Not a line of a script: {line}")
    return script


def _set(script, key, value):
    if key == "title":
        script.title = value
    elif key == "staff":
        script.settings.setdefault("staff", []).extend(value.split(", "))
    else:
        name, _, keys = value.partition(", ")
        entry = {"game": script.rules, "setting": name} if key == "pin" else {"name": name}
        entry |= tomllib.loads(f"keys = {{ {keys} }}")["keys"]
        script.settings.setdefault("techniques" if key == "table" else f"{key}s", []).append(entry)


def _post(script, found):
    before = [*(script.earlier or ()), *script.posts]
    wait = timedelta(**{_UNITS[found["unit"] or "m"]: int(found["wait"] or 5)})
    at = max(post.at for post in before) + wait if before else START
    number = len({post.id for post in before}) + 1
    script.posts.append(FixturePost(str(number), found["author"], at, _body(found["text"]), found["dice"]))


def _change(script, found):
    script.earlier = script.earlier or list(script.posts)
    place = [post.id for post in script.posts].index(found["number"])
    if found["dice"]:
        script.posts[place] = replace(script.posts[place], dice=found["dice"])
    elif found["text"] is not None:
        edited = script.earlier[-1].at + timedelta(minutes=2)
        script.posts[place] = replace(script.posts[place], body=_body(found["text"]), edited=edited)
    else:
        del script.posts[place]


def _body(text):
    return _ROLL.sub(_roll_tag, text.strip().replace(" / ", "\n"))


def _roll_tag(roll):
    modifier = sum(int(term) for term in re.findall(r"[+-]\d+", roll["dice"]))
    return f"[roll={roll['dice']}]{int(roll['total']) - modifier}[/roll]"
