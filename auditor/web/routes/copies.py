"""A thread's stored copies: two side by side, and all of them for an appeal."""

import io
from itertools import groupby, pairwise

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

from auditor.evidence.diff import diff_threads, summarise_diff
from auditor.store.archive import pack
from auditor.web.desk import TheDesk
from auditor.web.pages import download, page
from auditor.web.post_views import side_by_side
from auditor.web.routes.lookup import TheCase

router = APIRouter(prefix="/threads/{thread}")


@router.get("/copies")
def compare(request: Request, case: TheCase, desk: TheDesk, first: int = 0, second: int = 0) -> Response:
    copies = desk.store.copies(case.thread.key)
    if not (0 <= first <= len(copies) and 0 <= second <= len(copies)):
        raise HTTPException(404, f"This thread's copies are numbered from 1 to {len(copies)}. Choose from those.")
    # A watched thread is copied every night, mostly unchanged.
    runs = [list(alike) for _, alike in groupby(copies, lambda copy: (copy.hash, copy.source))]
    new = copies[second - 1]
    earlier = (run[-1] for run in reversed(runs) if run[-1].number < new.number and run[-1].hash != new.hash)
    old = copies[first - 1] if first else next(earlier, copies[0])
    changes = [summarise_diff(was[0].thread, now[0].thread) for was, now in pairwise(runs)]
    return page(
        request,
        "copies",
        case=case,
        runs=list(zip(runs, [None, *changes], strict=True)),
        choices=sorted({copy.number: copy for run in runs for copy in (run[0], run[-1], old, new)}.items()),
        old=old,
        new=new,
        diffs=[(diff, list(side_by_side(diff))) for diff in diff_threads(old.thread, new.thread)],
    )


@router.get("/evidence.zip")
def evidence(case: TheCase, desk: TheDesk) -> Response:
    archive = io.BytesIO()
    pack(archive, desk.store, case.thread, case.audit, on_desk=True)
    return download(archive.getvalue(), f"thread-{case.thread.number}-evidence.zip", "application/zip")
