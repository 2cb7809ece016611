"""Whole invented threads, written and labelled by a model that had not seen the grammars."""

import pytest

from auditor import bundled
from tests.labelled import THREADS, score

FIXTURES = sorted([*THREADS.rglob("*.toml"), *bundled.folder("fixtures").rglob("*.toml")])


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_thread_is_judged_as_it_is_labelled(path):
    assert score(path).misses == []
