"""Lets a ProBoards forum's own dice plugin show its numbers, in headless Chromium.

The browser has no network. It is handed the page that the plain fetch was given, and every script that the page
asks for goes through the fetcher. So it can neither pass a challenge nor reach where the fetcher would not.
"""

import shutil
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Self

from auditor.errors import SourceError
from auditor.sources.options import ReadOptions
from auditor.sources.page import ThreadPage
from auditor.sources.recognise import read_page
from auditor.sources.refusals import SAVE_IT
from auditor.sources.web.download import Answer
from auditor.sources.web.fetcher import USER_AGENT, Fetcher
from auditor.thread import Post

if TYPE_CHECKING:
    from playwright.sync_api import Browser, BrowserType, Route

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge")
_NO_NETWORK = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    # WebRTC asks no resolver. The full browser ignores the second of these, which is for Playwright's headless shell.
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
)
_SCRIPT_REQUESTS = 60  # for one thread; its pages share their scripts
_QUIET_MILLISECONDS = 300
_PATIENCE_MILLISECONDS = 3000
# The page's markup, once it has stopped changing and its dice have shown up; or once it has had long enough.
_SETTLED = """([quiet, patience, value, expected]) => {
  const now = performance.now(), html = document.documentElement.outerHTML;
  const state = (window.auditorState ??= { start: now });
  if (html !== state.html) Object.assign(state, { html, since: now });
  let shown = expected;
  try { shown = document.querySelectorAll(value).length; } catch {}
  return (now - state.start > patience || (shown >= expected && now - state.since > quiet)) && html;
}"""


def find_browser() -> str | None:
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


class Renderer:
    def __init__(self, fetcher: Fetcher, options: ReadOptions) -> None:
        self._fetcher = fetcher
        self._options = options
        self._scripts: dict[str, Answer | None] = {}
        self._cleanup = ExitStack()
        self._browser: Browser | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def with_dice(self, answer: Answer, plain: ThreadPage) -> tuple[ThreadPage, str | None]:
        """The page with its dice shown, and the markup that showed them. Only bodies are taken from the browser."""
        html = self._render(answer, expected=sum(len(post.rolls) for post in plain.posts))
        shown: dict[str, Post] = {}
        with suppress(SourceError):
            shown = {post.id: post for post in read_page(html or "", answer.url, self._options.dice).posts}
        posts = tuple(_with_numbers(post, shown.get(post.id, post)) for post in plain.posts)
        if all(post.id in shown for post in plain.posts):
            return replace(plain, posts=posts), html
        flaw = f"The browser could not show page {plain.number}, so its dice may be missing. Try again, or {SAVE_IT}."
        return replace(plain, posts=posts, flaws=(*plain.flaws, flaw)), None

    def _render(self, answer: Answer, expected: int) -> str | None:
        browser = self._browser = self._browser or self._start()
        from playwright.sync_api import Error

        delivered = False

        def serve(route: "Route") -> None:
            nonlocal delivered
            with suppress(Error):  # the page may have closed meanwhile
                if delivered:
                    self._serve_script(route, answer.url)
                else:
                    delivered = True
                    route.fulfill(body=answer.text, content_type="text/html; charset=utf-8")

        try:
            with browser.new_context(user_agent=USER_AGENT, service_workers="block", accept_downloads=False) as context:
                context.set_default_timeout(self._options.limits.page_seconds * 1000)
                context.route("**/*", serve)
                page = context.new_page()
                page.goto(answer.url)
                settings = [_QUIET_MILLISECONDS, _PATIENCE_MILLISECONDS, self._options.dice.value, expected]
                # Not page.content(), which waits for ever on a script that never ends.
                html = str(page.wait_for_function(_SETTLED, arg=settings, polling=50).json_value())
        except Error:
            return None
        return html if len(html) <= self._options.limits.page_bytes else None

    def _serve_script(self, route: "Route", page: str) -> None:
        request = route.request
        wanted = request.method == "GET" and request.resource_type in ("script", "xhr", "fetch")
        if wanted and request.url not in self._scripts and len(self._scripts) < _SCRIPT_REQUESTS:
            self._scripts[request.url] = None
            with suppress(SourceError):
                self._scripts[request.url] = self._fetcher.script(request.url, page)
        script = self._scripts.get(request.url) if wanted else None
        if script and script.status == 200:
            route.fulfill(body=script.content, content_type=script.headers.get("Content-Type"))
        else:
            route.abort("aborted")  # any other code would put an error page in the thread's place

    def _start(self) -> "Browser":
        try:
            from playwright.sync_api import Error, sync_playwright
        except ImportError as error:
            raise SourceError(
                f"--render needs Playwright: install the auditor's [render] extra, or {SAVE_IT}."
            ) from error
        try:
            return self._cleanup.enter_context(_launch(self._cleanup.enter_context(sync_playwright()).chromium))
        except Error as error:
            raise SourceError(
                f"--render could not start a browser: put Chromium or Chrome on the PATH, or {SAVE_IT}."
            ) from error


def _launch(chromium: "BrowserType") -> "Browser":
    from playwright.sync_api import Error

    try:
        return chromium.launch(executable_path=find_browser(), args=_NO_NETWORK, chromium_sandbox=True)
    except Error:
        # Containers have no sandbox to offer; this is Playwright's own default.
        return chromium.launch(executable_path=find_browser(), args=_NO_NETWORK, chromium_sandbox=False)


def _with_numbers(plain: Post, shown: Post) -> Post:
    """The plugin drops the keys that tell rolls apart, so they are carried over from the server's copy."""
    keyed = [placed.roll for line in plain.lines for placed in line.rolls]
    rolled = [placed.roll for line in shown.lines for placed in line.rolls]
    if len(rolled) < len(keyed):
        return plain  # a roll that the browser lost must not look removed
    if len(rolled) > len(keyed) or any(
        a.sides and b.sides and a.dice != b.dice for a, b in zip(keyed, rolled, strict=True)
    ):
        return replace(plain, lines=shown.lines)
    keys = (roll.fingerprint for roll in keyed)
    lines = (
        replace(line, rolls=tuple(replace(p, roll=replace(p.roll, fingerprint=next(keys))) for p in line.rolls))
        for line in shown.lines
    )
    return replace(plain, lines=tuple(lines))
