"""From a link to any page of a board, the threads on all its pages and those of its sub-boards."""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress

from auditor.errors import SourceError
from auditor.sources import addresses
from auditor.sources.boards.listing import Board, ListedThread, Listing, SubBoard
from auditor.sources.boards.recognise import read_listing
from auditor.sources.bounds import bounded_document
from auditor.sources.errors import HostRefusesError, WallError
from auditor.sources.options import ReadOptions
from auditor.sources.web.fetcher import Fetcher, OffSiteError
from auditor.sources.web.walk import SETBACKS


def fetch_board(link: str, options: ReadOptions) -> Board:
    with Fetcher(link, options) as fetcher:
        return _Walk(fetcher, options).board(link)


class _Walk:
    def __init__(self, fetcher: Fetcher, options: ReadOptions) -> None:
        self._fetcher = fetcher
        self._options = options
        self._threads: dict[str, ListedThread] = {}
        self._gaps: list[str] = []
        self._refusal: str | None = None
        self._asked = 0
        self._failures = 0  # in a row
        self._known: set[str] = set()  # the ids of boards that were read or are waiting, and of those above
        self._waiting: deque[SubBoard] = deque()
        self._taken: set[str] = set()
        self._marked: set[str] = set()  # as sub-boards, by a board that was taken
        self._unplaced: dict[str, tuple[SubBoard, Listing, bool]] = {}  # read, but not yet shown to belong
        self._listed_at: dict[str, set[str]] = {}  # the boards that a board outside links to, by its address

    def board(self, link: str) -> Board:
        named = addresses.board_at(link)
        top, whole = self._read(named.url if named else link, same_site=False)
        self._known |= {top.id, *top.parents}
        self._take(top, whole)
        while self._waiting:
            self._read_sub_board(self._waiting.popleft())
            self._take_placed()
        for sub, first, _ in self._unplaced.values():
            if not self._stands_outside(first):
                self._gaps.append(
                    f'"{first.title}" may be a sub-board, and was left out. If it is one, add {sub.url} too.'
                )
        return Board(top.key, top.title, top.url, tuple(self._threads.values()), tuple(self._gaps), self._refusal)

    def _read(self, link: str, same_site: bool = True) -> tuple[Listing, bool]:
        """A page, and whether it came whole."""
        self._asked += 1
        try:
            answer = self._fetcher.page(link, same_site)
            document = bounded_document(answer.text, answer.url, self._options.limits)
            listing = read_listing(document, answer.url)
        except SourceError as error:
            self._refusal = str(error) if isinstance(error, HostRefusesError) else None
            # Closed boards, however many, do not mean that the forum is failing.
            self._failures += not isinstance(error, WallError | OffSiteError)
            raise
        self._failures = 0
        if self._options.progress:
            self._options.progress(self._asked, None)
        return listing, not document.cut_off

    def _why_stop(self) -> str | None:
        if self._refusal or self._failures >= SETBACKS:
            return "The auditor stopped asking. Try again later."
        if self._asked >= self._options.limits.pages:
            return f"The auditor stops at {self._options.limits.pages} pages of a board: use its sub-boards one by one."
        return None

    def _read_sub_board(self, sub: SubBoard) -> None:
        name = f'The sub-board "{sub.title}"'
        if reason := self._why_stop():
            self._gaps.append(f"{name} was not read. {reason}")
            return
        try:
            first, whole = self._read(sub.url)
        except SourceError as error:
            self._gaps.append(f"{name} could not be read. {error}")
            return
        if first.id != sub.id:
            self._gaps.append(f'{name} leads to another board, "{first.title}", which was not followed.')
        else:
            self._unplaced[sub.id] = sub, first, whole

    def _take_placed(self) -> None:
        """A board may be met before its parent, so each that is taken may place others."""
        while placed := [first.id for _, first, _ in self._unplaced.values() if self._belongs(first)]:
            _, first, whole = self._unplaced.pop(placed[0])
            self._take(first, whole)

    def _belongs(self, board: Listing) -> bool:
        return board.id in self._marked or not self._taken.isdisjoint(board.parents)

    def _stands_outside(self, board: Listing) -> bool:
        """Breadcrumbs may skip a level, so they are believed only if the board that they end in lists this one."""
        if any(below.certain and below.id in self._taken for below in board.sub_boards):
            return True
        if board.parent_url is None:
            return False
        if board.parent_url not in self._listed_at:
            listed = self._listed_at[board.parent_url] = set()
            if not self._why_stop():
                with suppress(SourceError):
                    listed.update(sub.id for sub in self._read(board.parent_url)[0].sub_boards)
        return board.id in self._listed_at[board.parent_url]

    def _take(self, first: Listing, whole: bool) -> None:
        self._taken.add(first.id)
        gaps_before = len(self._gaps)
        seen: set[str] = set()
        self._keep(first, whole, f'Page 1 of "{first.title}"', seen)
        self._take_later_pages(first, seen)
        if len(self._gaps) == gaps_before and len(seen) < (first.thread_count or 0):
            self._gaps.append(
                f'The forum counts {first.thread_count} threads in "{first.title}", but its pages show {len(seen)}. '
                "Read the board again."
            )

    def _take_later_pages(self, first: Listing, seen: set[str]) -> None:
        pages, position, number, repeats = dict(first.pages), 1, 1, 0
        while position := min((later for later in pages if later > position), default=0):
            number += 1
            if reason := self._why_stop() or (repeats >= SETBACKS and "Its pages repeat one another."):
                self._gaps.append(f'"{first.title}" was not read from page {number} on. {reason}')
                return
            name = f'Page {number} of "{first.title}"'
            try:
                page, whole = self._read(pages[position])
                if page.id != first.id:
                    raise SourceError("The forum sent another board in its place: read the board again.")
            except WallError as error:
                self._gaps.append(f'"{first.title}" could not be read from page {number} on. {error}')
                return
            except SourceError as error:
                self._gaps.append(f"{name} could not be read. {error}")
                continue
            if seen.issuperset(thread.key for thread in page.threads):
                repeats += 1
                self._gaps.append(f"{name} is empty or repeats an earlier page. Read the board again.")
            else:
                repeats = 0
            self._keep(page, whole, name, seen)
            pages.update(page.pages)

    def _keep(self, page: Listing, whole: bool, name: str, seen: set[str]) -> None:
        if not whole:
            self._gaps.append(f"{name} breaks off before its end. Read the board again.")
        for thread in page.threads if whole else page.threads[:-1]:  # half of a row may name another thread
            seen.add(thread.key)
            # The row that a moved thread leaves behind is stale.
            earlier = self._threads.setdefault(thread.key, thread)
            if (thread.replies or 0) > (earlier.replies or 0):
                self._threads[thread.key] = thread
        self._queue(page.sub_boards)

    def _queue(self, sub_boards: Iterable[SubBoard]) -> None:
        for sub in sorted(sub_boards, key=lambda each: not each.certain):
            if sub.certain:
                self._marked.add(sub.id)
            if sub.id not in self._known:
                self._known.add(sub.id)
                self._waiting.append(sub)
