"""Finding a stored thread by its number in the list or by any link to it, without the network."""

import re

from auditor.errors import StoreError
from auditor.sources.addresses import FORUM_THREAD, GUILD_THREAD, PROBOARDS_THREAD, as_link, site_of
from auditor.store.records import StoredThread
from auditor.store.store import Store

THREAD_LINKS = {
    "proboards": (PROBOARDS_THREAD, re.compile(r"/threads/recent/(\d+)"), re.compile(r"index\.cgi.*[?&]thread=(\d+)")),
    "gaia-guild": (GUILD_THREAD,),
    "gaia-forum": (FORUM_THREAD,),
}
POST_LINK = re.compile(r"/post/(\d+)")


def find_thread(store: Store, name: str) -> StoredThread:
    link = as_link(name)
    for thread in store.threads():
        if _leads_to(link, thread, store) if link else name.strip().removeprefix("#") == str(thread.number):
            return thread
    raise StoreError(f"No stored thread is {name!r}. Give its link, or its number in: auditor copies list")


def _leads_to(link: str, thread: StoredThread, store: Store) -> bool:
    layout, _, place = thread.key.partition(":")
    site, _, thread_id = place.rpartition("/")
    if site_of(link) not in (site, thread.url and site_of(thread.url)):
        return False
    if post := POST_LINK.search(link):
        return any(held.id == post[1] for copy in store.copies(thread.key) for held in copy.thread.posts)
    return any((found := pattern.search(link)) and found[1] == thread_id for pattern in THREAD_LINKS.get(layout, ()))
