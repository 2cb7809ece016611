import pytest

from auditor.delivery import check_recipient
from auditor.errors import AuditorError
from auditor.settings import Settings
from auditor.settings.validation import validate

SETTINGS = Settings(channels={"Staff-room": "discord://1/secret"})


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (" Wren@Example.ORG ", "wren@example.org"),
        ("Wren O'Hara <wren.o'hara+rp@example.org>", "wren.o'hara+rp@example.org"),
        ("mailto:wren@example.org", "wren@example.org"),
        ("wren@bücher.example", "wren@xn--bcher-kva.example"),
        ("root@localhost", "root@localhost"),
        ("staff-ROOM", "Staff-room"),
    ],
)
def test_a_recipient_is_kept_in_one_spelling(typed, kept):
    assert check_recipient(typed, SETTINGS) == kept


@pytest.mark.parametrize(
    ("typed", "way_out"),
    [
        ("", "The channels are Staff-room"),
        ("wren", "The channels are Staff-room"),
        ("wren@", "not one mail address"),
        ("@everyone", "not one mail address"),
        ("wren@example..org", "not one mail address"),
        ("a@example.org, b@example.org", "Give each by itself"),
        ("a@example.org <b@example.org>", "Give each by itself"),
        ("a@example.org\r\nBcc: b@example.org", "not one mail address"),
        (f"{'a' * 250}@example.org", "not one mail address"),
        ("discord://name@1/secret", "under [channels]"),
    ],
)
def test_anything_else_is_refused_in_one_line(typed, way_out):
    with pytest.raises(AuditorError) as refusal:
        check_recipient(typed, SETTINGS)
    message = str(refusal.value)
    assert (way_out in message, "\n" in message, "secret" in message) == (True, False, False)


@pytest.mark.parametrize(
    "channels",
    [
        {"a@b": "x://secret"},
        {"staff": "secret"},
        {"x://secret": "staff"},
        {"staff": ["x://secret"]},
    ],
)
def test_a_mistyped_channel_is_refused_without_its_url(channels):
    with pytest.raises(AuditorError, match=r"\[channels\]") as refusal:
        validate({"channels": channels})
    assert "secret" not in str(refusal.value)
