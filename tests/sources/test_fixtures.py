import pytest

from auditor.demo.threads import Fault, as_thread, parse_fixture
from auditor.errors import SourceError
from tests.sources.samples import texts

TWO_COPIES = """
[[post]]
author = "Vex"
body = "before"
later_body = "after"
fault = { verdict = "changed", also = [2] }
[[post]]
author = "Oro"
body = "gone"
later_deleted = true
[[post]]
author = "Oro"
body = "new"
later_only = true
"""


def test_the_later_keys_make_two_copies():
    fixture = parse_fixture(TWO_COPIES)
    earlier, later = (as_thread(fixture, later).posts for later in (False, True))
    assert [(texts(post.lines), bool(post.edited_at)) for post in earlier] == [(["before"], False), (["gone"], False)]
    assert [(texts(post.lines), bool(post.edited_at)) for post in later] == [(["after"], True), (["new"], False)]
    assert (fixture.has_two_copies, fixture.posts[0].fault) == (True, Fault("changed", also=(2,)))


@pytest.mark.parametrize("text", ["title = ", "[[post]]\nbody = 'no author'", "[[post]]\nauthor = 'a'\nbdoy = 'b'"])
def test_a_mistyped_fixture_is_refused(text):
    with pytest.raises(SourceError, match="mistyped"):
        parse_fixture(text)
