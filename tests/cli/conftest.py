from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import pytest

from auditor.cli import main
from auditor.demo.forum import Forum


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def refusal(self) -> str:
        """The one line of a run that gave no report."""
        assert (self.code, self.out, self.err.count("\n")) == (2, "", 1)
        return self.err


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch) -> Path:
    """No test sees the real data folder, or writes into the checkout."""
    folder = tmp_path / "data"
    folder.mkdir()
    monkeypatch.setenv("AUDITOR_DATA", str(folder))
    monkeypatch.delenv("AUDITOR_DEBUG", raising=False)
    monkeypatch.chdir(tmp_path)
    return folder


@pytest.fixture
def auditor(capsys) -> Callable[..., Run]:
    def run(*arguments: object) -> Run:
        code = main([str(argument) for argument in arguments])
        return Run(code, *capsys.readouterr())

    return run


@pytest.fixture
def forum() -> Iterator[Forum]:
    with Forum() as running:
        yield running
