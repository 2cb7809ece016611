"""A long list, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")

PAGE_SIZE = 50


@dataclass(frozen=True)
class Paged(Generic[T]):
    items: Sequence[T]
    first: int  # counted from 1
    total: int

    @staticmethod
    def of(items: Sequence[T], at: int) -> "Paged[T]":
        """The page that holds item number `at`."""
        start = (max(1, min(at, len(items))) - 1) // PAGE_SIZE * PAGE_SIZE
        return Paged(items[start : start + PAGE_SIZE], start + 1, len(items))

    @property
    def last(self) -> int:
        return self.first + len(self.items) - 1
