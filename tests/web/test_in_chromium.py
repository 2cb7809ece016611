"""The desk as staff use it."""

import re
import ssl
import threading
from dataclasses import replace
from urllib.parse import unquote

import pytest
import trustme
from playwright.sync_api import expect

from auditor.demo.forum import Forum, Reply
from auditor.demo.skins import page_path
from auditor.demo.threads import pages
from auditor.web import accounts, collecting
from tests.review.cases import FERRY, SIGNAL_BOX, SPAR, edited
from tests.web.desks import PASSWORD, until

CHATTER = tuple(replace(SPAR.posts[-1], id=str(900 + number), body="The kettle boiled.") for number in range(10))
LONG_SPAR = replace(SPAR, posts=(*SPAR.posts, *CHATTER))  # two pages
# Stands in for a dice plugin: the page as served has no number in it.
DRAW_DICE = """<script>for (const value of document.querySelectorAll("[data-rolled]")) {
  value.textContent = value.dataset.rolled;
}</script></body>"""


def paste(page, text):
    page.goto("/")
    page.get_by_label("A link to any page").fill(text)
    page.get_by_role("button", name="Audit").click()


def headline(page):
    return page.locator("#headline")


@pytest.fixture
def https_forum():
    """Its pages are at https://forum.test:PORT."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("forum.test").configure_cert(context)
    with Forum(tls=context) as forum:
        forum.origin = forum.origin.replace("127.0.0.1", "forum.test")
        served = (
            re.sub(r'(class="vdice-value")>(\d+)', r'\1 data-rolled="\2">', html)
            for html in pages(LONG_SPAR, origin=forum.origin)
        )
        forum.publish(LONG_SPAR, html=[html.replace("</body>", DRAW_DICE) for html in served])
        yield forum


def bookmark_then_open(page, address):
    page.goto("/browser")
    bookmark = page.get_by_role("link", name="Send to the auditor").get_attribute("href")
    page.goto(address)
    return unquote(bookmark.removeprefix("javascript:"))


def send_page(page, script):
    with page.context.expect_page() as opened:
        page.evaluate(script)
    return opened.value


def test_a_pasted_link_shows_its_pages_being_read_and_ends_on_the_report(page, forum):
    link, second, go_on = forum.publish(LONG_SPAR), pages(LONG_SPAR, origin=forum.origin)[1], threading.Event()
    forum.replies[page_path(LONG_SPAR, 2)] = lambda _request: go_on.wait(15) and Reply(second)
    paste(page, link)
    expect(page.get_by_text("Read 1 of 2 pages")).to_be_visible()
    go_on.set()
    expect(headline(page)).to_have_text("Nothing wrong in any turn")
    expect(page.get_by_label("Game, guessed from the posts")).to_have_value("fallen-grid")
    page.get_by_label("Game").select_option("hivestuck")
    page.get_by_role("button", name="Replay").click()
    expect(headline(page)).to_have_text("Not enough was checked to call this clean")


def test_a_finding_is_dismissed_from_the_queue_by_keyboard_and_outlives_another_audit(page, forum):
    page.goto("/")
    page.keyboard.insert_text(forum.publish(FERRY))
    page.keyboard.press("Enter")
    expect(headline(page)).to_have_text("2 errors for staff to look at")
    page.get_by_role("link", name="Queue").press("Enter")
    page.get_by_role("link", name=re.compile("post 10$")).press("Enter")
    page.locator(":target").get_by_label("Reason").fill("They agreed on a heal in chat")
    page.keyboard.press("Enter")  # which must not confirm it
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".dismissed")).to_contain_text("They agreed on a heal in chat")
    page.get_by_role("button", name="Audit again").click()
    expect(page.get_by_text("The thread has 2 copies")).to_be_visible()
    expect(headline(page)).to_have_text("1 error for staff to look at")
    page.locator(".dismissed").get_by_role("button", name="Undo").click()
    expect(headline(page)).to_have_text("2 errors for staff to look at")


def test_a_ruling_is_copied_as_bbcode_and_the_evidence_downloaded(page, forum):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    paste(page, forum.publish(FERRY))
    finding = page.locator("article.finding").first
    finding.get_by_label("Reason").fill("Redo it from [b]post 10")
    finding.get_by_role("button", name="Confirm").click()
    expect(finding).to_contain_text("Confirmed by")
    finding.get_by_text("Copy as BBCode").click()
    finding.get_by_role("button", name="Copy").click()
    expect(finding.get_by_text("Copied.")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("[b]Ruling on[/b] [url=")
    assert "Redo it from (b)post 10" in copied
    with page.expect_download() as download:
        page.get_by_role("link", name="Evidence").click()
    assert download.value.suggested_filename == "thread-1-evidence.zip"


def test_a_misread_value_is_corrected_and_the_fight_replayed(page, forum):
    paste(page, forum.publish(edited(FERRY, 10, "HP: 6/20", "HP: 16/20")))
    page.locator("article.finding", has_text="given as 16").get_by_role("link", name="Correct it").click()
    line = page.locator("details", has_text="HP: 16/20").last
    line.locator("summary").click()
    line.get_by_label("Read it as").fill("HP: 6/20")
    line.get_by_role("button", name="Correct and replay").click()
    expect(page.get_by_role("status")).to_contain_text("Had “HP: 16/20” read as “HP: 6/20”.")
    expect(page.locator(".reckoning")).to_contain_text("is given as 6, and comes to 3")


def test_auditing_again_shows_a_changed_die_side_by_side(page, forum):
    paste(page, forum.publish(SIGNAL_BOX, later=False))
    expect(headline(page)).to_have_text("Nothing wrong in any turn")
    forum.publish(SIGNAL_BOX)
    page.get_by_role("button", name="Audit again").click()
    expect(headline(page)).to_have_text("1 change and 1 error for staff to look at")
    page.get_by_role("link", name="Compare the copies").click()
    expect(page.locator(".pair mark")).to_have_text(["42", "111"])


def test_saved_pages_are_dropped_in_any_order(page):
    page.goto("/")
    dropped = page.evaluate_handle(
        """(pages) => {
          const files = new DataTransfer();
          pages.forEach((html, number) => files.items.add(new File([html], `${number}.html`)));
          return files;
        }""",
        pages(LONG_SPAR)[::-1],
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": dropped})
    page.get_by_role("button", name="Audit").click()
    expect(headline(page)).to_have_text("Nothing wrong in any turn")
    expect(page.locator("#about")).to_contain_text("supplied by")


def test_a_draft_is_checked_in_place(page, forum):
    paste(page, forum.publish(replace(FERRY, posts=FERRY.posts[:3])))
    page.get_by_role("link", name="Check my post").click()
    page.get_by_label("The draft").fill("Takes 3 damage. [b]Hits for 6 damage.[/b]\nHP: 17/20")
    page.get_by_label("Its dice").fill("2d6: 5 5")
    page.get_by_role("button", name="Check it").click()
    expect(page.locator("#checked")).to_contain_text("The damage is given as 6, and comes to 5.")


def test_the_bookmark_brings_a_thread_from_an_https_forum_page_by_page(page, desk, https_forum):
    script = bookmark_then_open(page, https_forum.origin + page_path(LONG_SPAR, 2))
    tab = send_page(page, script)
    expect(tab.locator("#preview")).to_contain_text(https_forum.origin.removeprefix("https://"))
    tab.get_by_role("button", name="Add this page").click()
    expect(tab.get_by_text("Still missing: page 1.")).to_be_visible()
    page.goto(tab.get_by_role("link", name="Open page 1").get_attribute("href"))
    page.evaluate(script)  # the desk's tab is used again
    tab.get_by_role("button", name="Add this page").click()
    expect(tab.get_by_text("Every page is here.")).to_be_visible()
    tab.get_by_role("button", name="Audit").click()
    expect(headline(tab)).to_have_text("Nothing wrong in any turn")
    (copy,) = desk.store.copies(desk.store.threads()[0].key)
    assert (copy.fetched, copy.thread.complete, bool(copy.supplied_by)) == (False, True, True)


def test_the_bookmark_works_through_a_sign_in_and_keeps_nothing_unconfirmed(page, desk, https_forum):
    script = bookmark_then_open(page, https_forum.origin + page_path(LONG_SPAR))
    accounts.add_account(desk.store, "Wren", PASSWORD)
    tab = send_page(page, script)
    tab.get_by_label("Name").fill("wren")
    tab.get_by_label("Password").fill(PASSWORD)
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("button", name="Add this page")).to_be_enabled()
    assert collecting.collections_of(desk.store, "Wren") == []
    tab.get_by_role("button", name="Add this page").click()
    tab.get_by_role("button", name="Audit without them").click()
    expect(tab.get_by_text("Part of the thread is missing from this copy.")).to_be_visible()
    expect(tab.locator("#about")).to_contain_text("supplied by Wren")


def test_a_page_cannot_pass_itself_off_as_another_forums(page, desk, https_forum):
    script = bookmark_then_open(page, https_forum.origin + page_path(LONG_SPAR))
    tab = send_page(page, script.replace("location.href", '"https://other.test/thread/1"'))
    expect(tab.get_by_text("No page has arrived")).to_be_visible()
    expect(tab.get_by_role("button", name="Add this page")).to_have_count(0)


def test_signing_in_leads_to_the_page_asked_for_and_signing_out_ends_it(page, desk):
    accounts.add_account(desk.store, "Wren", PASSWORD)
    page.goto("/queue")
    page.get_by_label("Name").fill("Wren")
    page.get_by_label("Password").fill("not the password")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("do not match")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Queue")
    page.get_by_role("link", name="Wren").click()
    page.get_by_role("button", name="Sign out").click()
    page.goto("/queue")
    expect(page.get_by_role("heading", level=1)).to_have_text("Sign in")


def test_a_board_is_watched_and_scanned_and_its_digest_leads_to_the_finding(page, forum):
    story = replace(SPAR, id=77, title="Tea on the roof", posts=CHATTER[:2])
    paste(page, forum.publish_board(3, "The arena", [SIGNAL_BOX, story]))
    page.get_by_role("link", name="Watch this board").click()
    page.get_by_label("Overseers").fill("wren@forum.example")
    page.get_by_role("button", name="Watch it").click()
    page.get_by_role("button", name="Scan now").click()
    page.get_by_role("link", name="The arena").click()
    expect(page.locator("section", has_text="Skipped")).to_contain_text("Tea on the roof")
    page.get_by_role("link", name="Digests").click()
    expect(page.get_by_text("1 digest could not be sent yet.")).to_be_visible()
    page.locator(".rows a").click()
    page.locator("main a[href*='#finding-']").first.click()
    expect(page.locator(":target")).to_contain_text("HP is given as 11, and comes to 9")


def test_no_page_is_wider_than_a_phone(page, desk, forum):
    desk.audit(forum.publish(replace(SIGNAL_BOX, title="W" * 90), later=False))
    desk.audit(forum.publish(replace(SIGNAL_BOX, title="W" * 90)))
    page.set_viewport_size({"width": 340, "height": 700})
    desk.send_form("/watches", url=forum.publish(SIGNAL_BOX), overseers="a-long-name-of-an-overseer@forum.example")
    desk.send_form("/scans")
    until(lambda: desk.get("/digests/1").is_success)
    tabs = ("", "/posts", "/posts/9", "/copies", "/roster", "/record", "/draft")
    others = ("/", "/queue", "/threads", "/browser", "/account", "/watches", "/watches/1", "/digests", "/digests/1")
    for path in (*others, *(f"/threads/1{tab}" for tab in tabs)):
        assert page.goto(path).ok
        page.evaluate("document.querySelectorAll('details').forEach((part) => { part.open = true; })")
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, path
