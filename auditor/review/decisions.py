"""What staff can decide about a thread. These are stored by `kind` and field name, so neither may be renamed."""

from collections.abc import Hashable
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, Literal, get_args

Role = Literal["fighter", "staff", "dice-bot", "onlooker"]


@dataclass(frozen=True)
class Judge:
    """Confirms or dismisses a finding."""

    kind: ClassVar[str] = "judge"
    post_id: str
    finding: str  # its key
    upheld: bool
    rule: str
    message: str  # as it read at the time


@dataclass(frozen=True)
class Reword:
    """Has some words of a post read as others. With no `words`, adds a line; with no `reading`, passes over them."""

    kind: ClassVar[str] = "reword"
    post_id: str
    words: str
    reading: str
    occurrence: int = 0  # which of them in the post


@dataclass(frozen=True)
class LeaveOut:
    kind: ClassVar[str] = "leave-out"
    post_id: str


@dataclass(frozen=True)
class Reassign:
    """The post was made on another account's behalf."""

    kind: ClassVar[str] = "reassign"
    post_id: str
    account: str  # as `Post.account`
    author: str


@dataclass(frozen=True)
class Cast:
    kind: ClassVar[str] = "cast"
    account: str  # as `Post.account`
    author: str
    role: Role
    character: str = ""


@dataclass(frozen=True)
class PinReading:
    kind: ClassVar[str] = "pin"
    game: str
    setting: str
    reading: str
    onward: bool = False  # it also binds the same forum's fights that start after it


@dataclass(frozen=True)
class ChooseGame:
    kind: ClassVar[str] = "game"
    game: str


@dataclass(frozen=True)
class Grade:
    """Staff have credited the result, so scans stop reading the thread."""

    kind: ClassVar[str] = "grade"


Correction = Reword | LeaveOut | Reassign
Act = Judge | Correction | Cast | PinReading | ChooseGame | Grade
ACTS: dict[str, type[Act]] = {act.kind: act for act in get_args(Act)}


@dataclass(frozen=True)
class Decision:
    number: int
    act: Act
    copy: int  # the copy that they had before them
    reason: str
    made_by: str
    made_at: datetime
    undone_by: str | None = None
    undone_at: datetime | None = None
    borrowed: bool = False  # made on another thread of the same forum

    @property
    def post_id(self) -> str | None:
        return self.act.post_id if isinstance(self.act, Judge | Correction) else None

    @property
    def subject(self) -> Hashable:
        """A later decision on the same subject takes this one's place."""
        match self.act:
            case Judge(finding=finding):
                return finding
            case Reword():
                return self.number
            case Cast(account=account):
                return self.act.kind, account
            case PinReading(game=game, setting=setting):
                return self.act.kind, game, setting
            case _:
                return self.act.kind, self.post_id
