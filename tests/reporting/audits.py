"""Invented audits that between them use every part of a report."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from auditor import results as r
from auditor.results import Gauge
from auditor.thread import Gap, Post, Roll, Thread

URL = "https://forum.example/thread/7/the-salt-stair"
START = datetime(2024, 3, 1, 10, tzinfo=UTC)
MARROW, ONDINE = "Marrow Tessik", "Ondine Varrak"
ACCOUNTS = {MARROW: "saltmarsh", ONDINE: "kelp and kin"}


def excerpt(line: str, words: str) -> r.Excerpt:
    return r.Excerpt(line, line.index(words), line.index(words) + len(words))


def post(number: int, author: str, check: r.Check = r.Check.CHECKED) -> r.PostResult:
    roll = Roll(2, 6, total=7, faces=(3, 4))
    at = START + timedelta(hours=number)
    return r.PostResult(Post(f"p{number}", author, (), roll, at, url=f"{URL}#p{number}"), number, check)


def hit(number: int, target: str, before: int, damage: int, slip: int = 0, carried: int = 0) -> r.Entry:
    working = r.Sum().plus(before, "HP before", r.Origin.DECLARED).plus(-damage, "damage", r.Origin.DICE)
    claimed = working.total + slip
    return r.Entry(f"p{number}", target, working, claimed, claimed, working.total - carried)


def duel(slip: int = 0) -> r.Audit:
    """Ondine loses. In post 4 she gives herself `slip` HP too many."""
    entries = (
        hit(2, ONDINE, 30, 7),
        hit(3, MARROW, 30, 5),
        hit(4, ONDINE, 23, 8, slip=slip),
        hit(5, MARROW, 25, 9),
        hit(6, ONDINE, 15 + slip, 6, carried=slip),
        hit(7, MARROW, 16, 4),
        hit(8, ONDINE, 9 + slip, 14, carried=slip),
    )
    damage = r.Sum().plus(5, "damage die", r.Origin.DICE).plus(2, "adult", r.Origin.RULE)
    stats = (r.Stat("Age", "adult", r.Origin.SHEET), r.Stat("Weapon bonus", "+1", r.Origin.INFERRED))
    fighters = tuple(r.Fighter(name, ACCOUNTS[name], hp, hp, 30, stats) for name, hp in ((MARROW, 12), (ONDINE, 0)))
    actions = (r.Action("p1", MARROW, f"attacks {ONDINE}", damage),)
    posts = tuple(post(number, ACCOUNTS[MARROW if number % 2 else ONDINE]) for number in range(1, 9))
    return r.Audit(
        thread=Thread("proboards:7", "The salt stair", "proboards", tuple(one.post for one in posts), URL),
        rules="hivestuck",
        game_title="Hivestuck",
        guessed_from=None,
        posts=posts,
        encounters=(r.Encounter("duel", fighters, (MARROW,), entries, actions, r.Stakes.SAME_WINNER),),
        roster=tuple(r.Participant(account, "fighter", (name,)) for name, account in ACCOUNTS.items()),
        history=r.History(1, START, START, "5f2c" * 16),
    )


def disputed() -> r.Audit:
    audit = duel(slip=4)
    error = r.Finding(
        r.Verdict.ERROR,
        r.Category.WRONG_MATH,
        "HS-60",
        "Damage comes off the target's HP.",
        "p4",
        ACCOUNTS[ONDINE],
        f"{ONDINE} should be at 15 HP, and the post says 19.",
        excerpts=(excerpt("She spits out brine and gets up. HP: 19/30", "HP: 19/30"),),
        working=audit.encounters[0].entries[2].working,
        favours=ONDINE,
        gain="4 HP",
        stakes=r.Stakes.SAME_WINNER,
    )
    bare = replace(error, excerpts=(), working=None, favours=None, gain=None, stakes=None)
    later = START + timedelta(days=2)
    change = r.Change("[2d6: 1, 4]", "[2d6: 6, 4]", START, later, editor="saltmarsh", replied=True)
    changed = replace(bare, verdict=r.Verdict.CHANGED, rule="HS-05", rule_text="A post's dice never change.")
    gone = r.Change("[2d6: 1, 1]", None, START, later, related_post_id="p7")
    findings = (
        replace(error, verdict=r.Verdict.NOTE, post_id="p2", message="The post leaves out the maximum HP."),
        error,
        replace(bare, verdict=r.Verdict.QUESTION, post_id="p6", message="Two rolls were made. Which one counts?"),
        replace(changed, post_id="p3", author="saltmarsh", message="A die differs between two copies.", change=change),
        replace(changed, post_id="p99", message="A post with dice is no longer visible.", change=gone),
    )
    skipped = (r.Skipped("the line could not be read", excerpt("dmg is like 4ish?", "4ish")),)
    posts = tuple(
        replace(one, check=r.Check.PARTIAL, skipped=skipped, read=(("HP", error.excerpts[0]),))
        if one.number in (5, 7)
        else one
        for one in audit.posts
    )
    return replace(
        audit,
        guessed_from="the 2d6 rolls",
        posts=posts,
        findings=findings,
        roster=(*audit.roster, r.Participant("Referee Wren", "staff"), r.Participant("lurker", "onlooker")),
        readings=(r.ReadingMet("heal_rounding", "How is a heal rounded?", "down", "It is rounded down", "p6"),),
        unknown_abilities=(r.UnknownAbility("Tide Ward", ONDINE, "p6", "2 HP"),),
        limits=("Ability tiers need character sheets.",),
        history=r.History(2, START, later, "5f2c" * 16),
    )


def cut_short() -> r.Audit:
    audit = duel()
    thread = replace(audit.thread, gaps=(Gap("Page 2 is missing. Save it too."),))
    return replace(audit, thread=thread, posts=(*audit.posts, post(9, "saltmarsh", r.Check.UNCHECKED)))


def no_fight() -> r.Audit:
    chat = post(1, "lurker", r.Check.NO_ACTION)
    return r.Audit(Thread("gaia:1", "", "gaia", (chat.post,)), None, None, None, (chat,))


def boss_fight() -> r.Audit:
    hps = {"The Dredger": 400} | {f"Troll {letter}": 20 for letter in "ABCDEFG"}
    starting, trolls, entries = dict(hps), list(hps)[1:], []
    for number in range(1, 43):
        for name, damage in (("The Dredger", 9), (trolls[number % 7], number % 4)):
            entries.append(hit(number, name, hps[name], damage))
            hps[name] -= damage
    fighters = tuple(
        r.Fighter(name, name.lower() if name in trolls else None, hp, hp, starting[name]) for name, hp in hps.items()
    )
    posts = tuple(post(number, trolls[number % 7].lower()) for number in range(1, 43))
    return replace(duel(), posts=posts, encounters=(r.Encounter("boss", fighters, entries=tuple(entries)),))


def without_hp():
    """A fight that is measured in something else."""
    audit = disputed()
    fight = audit.encounters[0]
    gauged = tuple(replace(one, hp=None, gauge=Gauge(12, 10, 8), condition="1 wound") for one in fight.fighters)
    return replace(audit, encounters=(replace(fight, fighters=gauged, measure="Evasiveness Score"),))


def ruled_on() -> r.Audit:
    audit = disputed()
    *kept, last = audit.findings
    decided = r.Decided(
        1, "dismiss", "Dismissed a finding.", last.post_id, "Staff removed it", "Wren", START, r.Force.STANDS
    )
    return replace(audit, findings=tuple(kept), dismissed=(replace(last, ruling=decided),), record=(decided,))


EVERY = (duel(), disputed(), ruled_on(), cut_short(), no_fight(), boss_fight(), without_hp())
