"""The full reports that go with a mail."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace

from auditor.digests.shape import Digest
from auditor.reporting.formats import Format, render
from auditor.reporting.plain import count
from auditor.results import Audit
from auditor.reviewing import review
from auditor.store import Store

MOST_BYTES = 7_000_000  # under 10 MB once encoded, which is Postfix's default limit
MOST_REPORTS = 25
LONGEST_NAME = 40


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    content: bytes


def threads_to_report(digest: Digest) -> list[int]:
    """Those with news, in the digest's order."""
    entries = (entry for section in digest.sections for entry in section.entries)
    return list(dict.fromkeys(entry.report for entry in entries if entry.report))


def reports(store: Store, threads: Iterable[int], room: int) -> list[Attachment]:
    attached: list[Attachment] = []
    for number in list(threads)[:MOST_REPORTS] if room > 0 else ():
        try:
            thread = store.thread(number)
            content = thread and _report(review(store, thread.key))
        except Exception:  # the mail says that a report is missing, and matters more than the report
            continue
        if thread and content and len(content) <= room:
            attached.append(Attachment(file_name(number, thread.title), content))
            room -= len(content)
    return attached


def _report(audit: Audit) -> bytes:
    return render(without_dismissed(audit), Format.HTML, on_desk=True).encode()


def without_dismissed(audit: Audit) -> Audit:
    """The staff record quotes dismissed findings, so it stays on the desk."""
    left_out = f"{count(len(audit.dismissed), 'finding')} that staff dismissed, and the staff record: see the desk."
    return replace(
        audit, record=(), dismissed=(), limits=(*audit.limits, *[f"Left out: {left_out}"] * bool(audit.dismissed))
    )


def file_name(number: int, title: str) -> str:
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    words = "-".join(re.findall("[a-z0-9]+", letters))[:LONGEST_NAME]
    return f"thread-{number}-{words}".rstrip("-") + ".html"
