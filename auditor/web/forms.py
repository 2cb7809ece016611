"""A posted form, once its token has shown that it came from one of the desk's own pages."""

import secrets
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException

from auditor.errors import RequestError
from auditor.sources.options import Limits
from auditor.sources.text import one_line
from auditor.thread import Page
from auditor.web.desk import TheVisitor
from auditor.web.guard import LARGEST_UPLOAD

STALE = "This page has been open too long, so nothing was done. Go back, reload it, and try again."
LONGEST_LINE = 2000


@dataclass(frozen=True)
class Form:
    _data: FormData

    def text(self, name: str) -> str:
        value = self._data.get(name)
        return value if isinstance(value, str) else ""

    def line(self, name: str) -> str:
        line = one_line(self.text(name))
        if len(line) > LONGEST_LINE:
            raise RequestError(f"The {name} is over {LONGEST_LINE} characters. Go back and shorten it.")
        return line

    def number(self, name: str) -> int:
        text = self.line(name)
        if not (text.isascii() and text.isdecimal() and len(text) < 10):
            raise RequestError(f"The {name} must be a whole number. Go back and check it.")
        return int(text)

    def files(self, name: str) -> list[Page]:
        uploads = (one for one in self._data.getlist(name) if isinstance(one, UploadFile) and one.filename)
        return [Page(one_line(upload.filename or "")[:200], upload.file.read()) for upload in uploads]


async def _posted(request: Request, visitor: TheVisitor) -> AsyncIterator[Form]:
    async with request.form(max_files=Limits().pages, max_part_size=LARGEST_UPLOAD) as data:
        form = Form(data)
        if not secrets.compare_digest(form.text("csrf").encode(errors="replace"), visitor.csrf.encode()):
            raise HTTPException(403, STALE)
        yield form


Posted = Annotated[Form, Depends(_posted)]
