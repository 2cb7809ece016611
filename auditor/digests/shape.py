"""A digest in words, ready to lay out. The mail, its plain text, a channel and the desk add none of their own."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

Topic = tuple[int, str]  # a thread's number, and a thing in it that an overseer is told once


class Kind(StrEnum):
    """The most pressing first."""

    DECISIONS = "decisions"
    UNREAD = "unread"  # a thread could not be read, or not all of it
    MISSED = "missed"  # a scan did not run
    UNCHECKED = "unchecked"  # read, but some turns could not be checked
    NEWS = "news"  # that needs no ruling
    QUIET = "quiet"  # nothing new, which is no all-clear: earlier findings wait, or nothing was there to read
    CLEAR = "clear"


@dataclass(frozen=True, slots=True)
class Link:
    text: str
    url: str


@dataclass(frozen=True, slots=True)
class Banner:
    kind: Kind
    label: str
    headline: str
    text: str = ""


@dataclass(frozen=True, slots=True)
class Figure:
    number: int
    label: str
    warning: bool = False


@dataclass(frozen=True, slots=True)
class Entry:
    label: str
    tone: str  # a class of theme.css: "changed", "error", "question", "incomplete" or "clean"; or "plain"
    title: str
    text: str = ""
    url: str | None = None  # of the title
    tags: tuple[str, ...] = ()  # beside the label
    byline: str = ""
    remarks: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    finding: str | None = None  # its key, when the entry sets out a finding
    report: int | None = None  # the thread whose full report should go with it
    routine: bool = False  # neither news nor trouble; these come last in their section
    topics: tuple[Topic, ...] = ()  # what counts as told once the reader has this entry


@dataclass(frozen=True, slots=True)
class Section:
    anchor: str
    title: str
    lead: str
    entries: tuple[Entry, ...]
    figures: tuple[Figure, ...] = ()
    closing: str = ""
    links: tuple[Link, ...] = ()  # after `closing`
    cut: str = ""  # what a mail had no room for, and where it is


@dataclass(frozen=True, slots=True)
class Digest:
    number: int
    run: int
    overseer: str  # empty for the watches that have none
    at: datetime
    subject: str  # never holds a forum's words
    dateline: str
    banners: tuple[Banner, ...]  # at least one
    sections: tuple[Section, ...]
    link: Link | None  # to itself on the desk
    footer: tuple[str, ...]
    cut: str = ""  # as in a section, for all of them together

    @property
    def kind(self) -> Kind:
        return self.banners[0].kind
