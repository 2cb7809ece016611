from tests.delivery.servers import dead_port
from tests.digests.nights import SLIPS, WREN, findings


def test_the_test_goes_to_an_address_or_to_the_sender(auditor, nights, inbox):
    nights.configure(inbox.settings())
    assert [auditor("mail", "test", WREN).code, auditor("mail", "test").code] == [0, 0]
    assert inbox.asked == [WREN, "auditor@example.org"]


def test_a_test_that_fails_says_why(auditor, nights):
    assert "Fill in [mail]" in auditor("mail", "test").refusal
    with dead_port() as dead:
        nights.configure(dead.settings())
        assert "did not answer" in auditor("mail", "test").refusal


def test_the_outbox_is_seen_and_sent(auditor, nights, inbox):
    assert auditor("mail", "outbox").out == "The outbox is empty.\n"
    nights.night(nights.read(SLIPS, posts=5))
    stuck = auditor("mail", "send")
    assert (stuck.code, "No mail server is set" in stuck.err) == (1, True)
    listing = auditor("mail", "outbox").out
    assert all(words in listing for words in (f"Digest 1, for {WREN}", "1 decision needed", "No mail server is set"))
    nights.configure(inbox.settings())
    assert auditor("mail", "send") == (0, "Sent 1 digest. Still in the outbox: 0.\n", "")


def test_a_dropped_digests_findings_are_not_lost(auditor, nights):
    duel = nights.read(SLIPS, posts=5)
    told = findings(nights.night(duel))
    assert auditor("mail", "drop", 1).code == 0
    assert "not in the outbox" in auditor("mail", "drop", 1).refusal
    assert (findings(nights.night(duel)), len(told)) == (told, 1)
