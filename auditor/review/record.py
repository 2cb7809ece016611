"""Names each finding, sets aside the dismissed ones, and writes down what staff decided."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from auditor.games import GAMES
from auditor.results import UPSETS, Audit, Decided, Finding, Force, Stakes, Verdict
from auditor.review.decisions import Act, Cast, ChooseGame, Decision, Grade, Judge, LeaveOut, PinReading, Reassign

ROLES = {"fighter": "a fighter", "staff": "staff", "dice-bot": "a dice bot", "onlooker": "an onlooker"}
STILL_COUNTED = "The corrected ledger still counts figures whose findings were dismissed."


def with_record(audit: Audit, force: Mapping[Decision, Force]) -> Audit:
    record = {one: _decided(one, state) for one, state in force.items() if _concerns(one, state, audit)}
    standing = [one for one in record if force[one] is Force.STANDS]
    judged = {one.act.finding: one for one in standing if isinstance(one.act, Judge)}
    kept: list[Finding] = []
    dismissed: list[Finding] = []
    for finding in _keyed(audit.findings):
        decision = judged.get(finding.key)
        is_dismissed = decision and isinstance(decision.act, Judge) and not decision.act.upheld
        (dismissed if is_dismissed else kept).append(replace(finding, ruling=record[decision] if decision else None))
    audit = replace(
        audit,
        findings=tuple(kept),
        dismissed=tuple(dismissed),
        record=tuple(record.values()),
        graded=any(isinstance(one.act, Grade) for one in standing),
    )
    return _without_dismissed_stakes(audit) if any(one.gain and not one.change for one in dismissed) else audit


def _concerns(decision: Decision, force: Force, audit: Audit) -> bool:
    """A reading pinned on another thread is on this one's record if it may bind a fight here."""
    if not (decision.borrowed and isinstance(decision.act, PinReading)):
        return True
    later = any(post.posted_at and post.posted_at.date() > decision.made_at.date() for post in audit.thread.posts)
    return force is Force.STANDS and decision.act.game == audit.rules and later


def _without_dismissed_stakes(audit: Audit) -> Audit:
    """The corrected ledger cannot take a dismissed slip back, so it no longer says who would have won."""
    slips = any(one.verdict is not Verdict.NOTE and not one.change for one in audit.findings)
    unsure = Stakes.UNKNOWN if slips else Stakes.UNDECIDED
    return replace(
        audit,
        encounters=tuple(replace(one, stakes=unsure) if one.stakes in UPSETS else one for one in audit.encounters),
        findings=tuple(replace(one, stakes=unsure) if one.stakes in UPSETS else one for one in audit.findings),
        limits=(*audit.limits, STILL_COUNTED),
    )


def _keyed(findings: Sequence[Finding]) -> Iterator[Finding]:
    """A key rests on the post, the rule and the figures at fault. Story, wording and post numbers may all change."""
    uses: Counter[str] = Counter()
    for finding in findings:
        words = " ".join(excerpt.words for excerpt in finding.excerpts)
        if finding.change:
            words = "gone 0" if finding.change.after is None else f"1 {finding.change.after}"
        name = "\n".join([finding.post_id, finding.rule, *re.findall(r"\d+", words)])
        uses[name] += 1
        yield replace(finding, key=hashlib.sha256(f"{name}\n#{uses[name]}".encode(errors="replace")).hexdigest()[:12])


def _decided(decision: Decision, force: Force) -> Decided:
    act = decision.act
    return Decided(
        decision.number,
        ("confirm" if act.upheld else "dismiss") if isinstance(act, Judge) else act.kind,
        f"On another thread: {_in_words(act)}" if decision.borrowed else _in_words(act),
        decision.post_id,
        decision.reason,
        decision.made_by,
        decision.made_at,
        force,
        decision.undone_by,
        decision.undone_at,
        decision.borrowed,
    )


def _in_words(act: Act) -> str:
    match act:
        case Judge():
            return f"{'Confirmed' if act.upheld else 'Dismissed'} the finding under {act.rule}: {act.message}"
        case LeaveOut():
            return "Left the post out of the replay."
        case Reassign():
            return f"Had the post read as one by {act.author}."
        case Cast():
            return f"Listed {act.author} as {ROLES[act.role]}{f', playing {act.character}' if act.character else ''}."
        case PinReading():
            scope = "that fight and the forum's later ones" if act.onward else "this thread"
            return f"Pinned a reading for {scope}. {_reading(act)}"
        case ChooseGame():
            return f"Set the game to {GAMES[act.game].title}."
        case Grade():
            return "Marked the fight as graded."
    if not act.words:
        return f"Supplied the line “{act.reading}”."
    return f"Had “{act.words}” read as “{act.reading}”." if act.reading else f"Had “{act.words}” passed over."


def _reading(pin: PinReading) -> str:
    """By its key, if a later release has reworded the setting away."""
    settings = (one for one in GAMES[pin.game].settings if one.key == pin.setting and pin.reading in one.readings)
    return next(
        (f"{one.question} “{one.readings[pin.reading]}”." for one in settings), f"{pin.setting}: {pin.reading}."
    )
