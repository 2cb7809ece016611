"""The report for programs. Each field is written out, so that renaming one in the code cannot rename it here."""

from datetime import datetime

from auditor.reporting.json_text import indented
from auditor.reporting.provenance import version
from auditor.reporting.summary import summarise
from auditor.results import Audit, Change, Decided, Encounter, Excerpt, Fighter, Finding, History, PostResult, Sum
from auditor.thread import Roll, Thread

SCHEMA = 1

Fields = dict[str, object]


def render(audit: Audit) -> str:
    return indented(document(audit)) + "\n"


def document(audit: Audit) -> Fields:
    numbers = {result.post.id: result.number for result in audit.posts}
    summary = summarise(audit)
    return {
        "schema": SCHEMA,
        "version": version(),
        "status": audit.status,
        "headline": summary.headline,
        "rules": audit.rules,
        "game_title": audit.game_title,
        "guessed_from": audit.guessed_from,
        "thread": _thread(audit.thread),
        "coverage": {
            "posts": summary.coverage.posts,
            "checked": summary.coverage.checked,
            "partial": summary.coverage.partial,
            "unchecked": summary.coverage.unchecked,
        },
        "findings": [_finding(finding, numbers.get(finding.post_id)) for finding in audit.findings],
        "encounters": [_encounter(encounter) for encounter in audit.encounters],
        "posts": [_post(result) for result in audit.posts],
        "roster": [{"account": one.account, "role": one.role, "characters": one.characters} for one in audit.roster],
        "readings": [
            {
                "setting": met.setting,
                "question": met.question,
                "reading": met.reading,
                "meaning": met.meaning,
                "post_id": met.post_id,
            }
            for met in audit.readings
        ],
        "unknown_abilities": [
            {"name": ability.name, "fighter": ability.fighter, "post_id": ability.post_id, "gain": ability.gain}
            for ability in audit.unknown_abilities
        ],
        "limits": audit.limits,
        "history": audit.history and _history(audit.history),
        "dismissed": [_finding(finding, numbers.get(finding.post_id)) for finding in audit.dismissed],
        "decisions": [_decided(decided) for decided in audit.record],
        "graded": audit.graded,
    }


def _thread(thread: Thread) -> Fields:
    return {
        "title": thread.title,
        "platform": thread.platform,
        "url": thread.url,
        "key": thread.key,
        "transcript": thread.transcript,
        "complete": thread.complete,
        "gaps": [{"message": gap.message, "before_post_id": gap.before_post} for gap in thread.gaps],
    }


def _post(result: PostResult) -> Fields:
    post = result.post
    labels = dict(enumerate(result.roll_labels))
    return {
        "id": post.id,
        "number": result.number,
        "url": post.url,
        "author": post.author,
        "author_id": post.author_id,
        "posted_at": _time(post.posted_at),
        "edited_at": _time(post.edited_at),
        "editor": post.editor,
        "check": result.check,
        "rolls": [_roll(roll, labels.get(index)) for index, roll in enumerate(post.rolls)],
        "read": [{"meaning": meaning, "excerpt": _excerpt(excerpt)} for meaning, excerpt in result.read],
        "skipped": [{"reason": one.reason, "excerpt": one.excerpt and _excerpt(one.excerpt)} for one in result.skipped],
    }


def _roll(roll: Roll, label: str | None) -> Fields:
    return {"expression": roll.expression, "total": roll.total, "faces": roll.faces, "label": label or None}


def _finding(finding: Finding, number: int | None) -> Fields:
    return {
        "verdict": finding.verdict,
        "category": finding.category,
        "rule": finding.rule,
        "rule_text": finding.rule_text,
        "post_id": finding.post_id,
        "post_number": number,
        "url": finding.url,
        "author": finding.author,
        "message": finding.message,
        "excerpts": [_excerpt(excerpt) for excerpt in finding.excerpts],
        "sum": finding.working and _sum(finding.working),
        "favours": finding.favours,
        "gain": finding.gain,
        "stakes": finding.stakes,
        "change": finding.change and _change(finding.change),
        "key": finding.key,
        "decision": finding.ruling and finding.ruling.number,
    }


def _decided(decided: Decided) -> Fields:
    return {
        "number": decided.number,
        "kind": decided.kind,
        "text": decided.text,
        "post_id": decided.post_id,
        "reason": decided.reason,
        "made_by": decided.made_by,
        "made_at": _time(decided.made_at),
        "force": decided.force,
        "undone_by": decided.undone_by,
        "undone_at": _time(decided.undone_at),
    }


def _change(change: Change) -> Fields:
    return {
        "before": change.before,
        "after": change.after,
        "last_seen": _time(change.last_seen),
        "first_seen": _time(change.first_seen),
        "editor": change.editor,
        "replied": change.replied,
        "related_post_id": change.related_post_id,
    }


def _encounter(encounter: Encounter) -> Fields:
    return {
        "kind": encounter.kind,
        "measure": encounter.measure,
        "winners": encounter.winners,
        "stakes": encounter.stakes,
        "fighters": [_fighter(fighter) for fighter in encounter.fighters],
        "actions": [
            {
                "post_id": action.post_id,
                "fighter": action.fighter,
                "summary": action.summary,
                "sum": action.working and _sum(action.working),
            }
            for action in encounter.actions
        ],
        "ledger": [
            {
                "post_id": entry.post_id,
                "fighter": entry.fighter,
                "sum": _sum(entry.working),
                "claimed": entry.claimed,
                "played": entry.played,
                "corrected": entry.corrected,
            }
            for entry in encounter.entries
        ],
    }


def _fighter(fighter: Fighter) -> Fields:
    gauge = fighter.gauge
    return {
        "name": fighter.name,
        "account": fighter.account,
        "hp": fighter.hp,
        "corrected_hp": fighter.corrected_hp,
        "starting_hp": fighter.starting_hp,
        "gauge": gauge and {"start": gauge.start, "played": gauge.played, "corrected": gauge.corrected},
        "condition": fighter.condition,
        "stats": [{"name": stat.name, "value": stat.value, "origin": stat.origin} for stat in fighter.stats],
    }


def _history(history: History) -> Fields:
    return {
        "copies": history.copies,
        "first_copied_at": _time(history.first_copied_at),
        "this_copy_at": _time(history.this_copy_at),
        "this_copy_hash": history.this_copy_hash,
        "supplied_by": history.supplied_by,
    }


def _sum(working: Sum) -> Fields:
    terms = [{"amount": term.amount, "label": term.label, "origin": term.origin} for term in working.terms]
    return {"terms": terms, "total": working.total}


def _excerpt(excerpt: Excerpt) -> Fields:
    return {"line": excerpt.line, "start": excerpt.start, "end": excerpt.end, "words": excerpt.words}


def _time(time: datetime | None) -> str | None:
    return time.isoformat() if time else None
