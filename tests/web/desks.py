"""A real desk on a free loopback port, and a client that fills in its forms."""

import re
import threading
import time
from contextlib import contextmanager

import httpx
from bs4 import BeautifulSoup

from auditor.sources.addresses import site_of
from auditor.web.server import serving
from auditor.workspace import open_workspace

PASSWORD = "seven herons wading"


def allow(data, *origins, more=""):
    data.mkdir(exist_ok=True)
    hosts = ", ".join(f'"{site_of(origin)}"' for origin in origins)
    (data / "auditor.toml").write_text(f"delay = 0\n{more}\n[desk]\nallow_hosts = [{hosts}]\n", encoding="utf-8")


@contextmanager
def running(data):
    with open_workspace(data) as workspace, serving(workspace, "127.0.0.1", 0) as desk:
        thread = threading.Thread(target=desk.run)
        thread.start()
        try:
            with Staff(desk.origin) as staff:
                staff.workspace, staff.store = workspace, workspace.store
                yield staff
        finally:
            desk.stop()
            thread.join()


def until(condition):
    deadline = time.monotonic() + 90
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return outcome


def soup(response):
    return BeautifulSoup(response.text, "lxml")


def words(response):
    return " ".join(soup(response).get_text(" ").split())


class Staff(httpx.Client):
    def __init__(self, origin):
        super().__init__(base_url=origin, follow_redirects=True, trust_env=False, timeout=90)
        self.origin = origin

    @property
    def csrf(self):
        return re.search(r'name="csrf" value="(\w+)"', self.get("/").text)[1]

    def send_form(self, path, files=None, **fields):
        return self.post(path, data={"csrf": self.csrf, **fields}, files=files)

    def sign_in(self, name="Wren", password=PASSWORD, **more):
        return self.send_form("/sign-in", name=name, password=password, **more)

    def audit(self, text="", files=None, **fields):
        """The page that the audit ends on."""
        page = self.send_form("/audits", files, text=text, **fields)
        return until(lambda: "hx-get" not in (now := self.get(page.url)).text and now) if page.is_success else page
