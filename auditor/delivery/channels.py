"""A digest as one short message, on Discord or wherever else apprise can post."""

import logging
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from auditor.delivery.failure import DeliveryError
from auditor.delivery.recipients import channel_named
from auditor.digests.cutting import Fitted, fit
from auditor.digests.entries import clip
from auditor.digests.layout import heading_of, links_of
from auditor.digests.shape import Digest, Entry, Link, Section
from auditor.settings import FILE_NAME, Settings

SHORTEST, LONGEST = 1500, 4000  # a service that takes less than the shortest gets it in pieces
LONGEST_TEXT, LONGEST_URL = 280, 250
# No service reads these look-alikes as a ping or as markup, and unlike an escape they survive any conversion.
LOOK_ALIKES = str.maketrans("@<>`|*~\\", "＠‹›ˋ¦∗∼⧵")
MARKUP = {r"\]\(": "] (", r"://": ":∕∕", r"&(?=#?\w+;)": "＆", r"(?<![^\W_])_|_(?![^\W_])": "‗"}


def send_to_channel(settings: Settings, digest: Digest) -> Fitted:
    name = digest.overseer
    service = _service(settings, name)
    limit = min(max(service.body_maxlen, SHORTEST), LONGEST)
    # Services count a character outside the basic plane as two.
    fitted = fit(_brief(digest), lambda short: len(channel_text(short).encode("utf-16-le")) <= 2 * limit, least=1)
    text = channel_text(fitted.digest)
    if service.body_max_line_count:  # apprise would drop the later lines
        text = re.sub(r"\n+", " / ", text)
    from apprise import Apprise

    sender = Apprise()
    sender.add(service)
    if not sender.notify(body=text, body_format="text"):
        raise DeliveryError(
            f"The channel {name} did not take the message. Check its URL in [channels], and that the service is up.",
            "recipient",
        )
    return fitted


def channel_text(digest: Digest) -> str:
    blocks = [[_inert(digest.subject), *(_inert(banner.text) for banner in digest.banners)]]
    blocks += [list(_section(section)) for section in digest.sections]
    # Said once here, where a mail says it in each section.
    blocks.append([_inert(digest.cut), _link(digest.link) if digest.link else ""])
    return "\n\n".join(filter(None, ("\n".join(filter(None, block)) for block in blocks)))


def _brief(digest: Digest) -> Digest:
    """Without the entries that only repeat what was told, or that a thread was read."""
    sections = (
        replace(one, entries=tuple(entry for entry in one.entries if not entry.routine)) for one in digest.sections
    )
    return replace(digest, sections=tuple(sections))


def _section(section: Section) -> Iterator[str]:
    figures = ", ".join(f"{figure.number} {figure.label}" for figure in section.figures if figure.number)
    if section.entries or figures or section.closing:
        yield f"{section.title}: {figures}".strip()
    for entry in section.entries:
        yield from _entry(entry)
    yield _inert(section.closing)


def _entry(entry: Entry) -> Iterator[str]:
    yield f"• {_inert(heading_of(entry))}"
    yield from (_inert(clip(text, LONGEST_TEXT)) for text in (entry.text, entry.byline))
    if not entry.finding:
        yield from (_inert(clip(text, LONGEST_TEXT)) for text in entry.remarks)
    yield from map(_link, links_of(entry)[:1])


def _link(link: Link) -> str:
    url = quote(link.url, safe="%/:?=&#+,;", errors="replace")
    return f"{_inert(link.text)}: {url}" if len(url) <= LONGEST_URL else ""


def _inert(text: str) -> str:
    for pattern, replacement in MARKUP.items():
        text = re.sub(pattern, replacement, text)
    return text.translate(LOOK_ALIKES)


def _service(settings: Settings, name: str) -> Any:
    known = channel_named(name, settings)
    if known is None:
        raise DeliveryError(f"There is no channel {name}. Add it to [channels] in {FILE_NAME}.", "recipient")
    for logger in ("apprise", "urllib3.connectionpool"):  # their lines hold the URLs
        logging.getLogger(logger).disabled = True
    try:
        from apprise import Apprise, OverflowMode
    except ImportError:
        raise DeliveryError(
            f"The channel {name} needs apprise, which is not installed. Run: pip install apprise", "recipient"
        ) from None
    service = Apprise.instantiate(settings.channels[known])
    if service is None:
        raise DeliveryError(f"apprise cannot use the URL of the channel {name}. Check it in [channels].", "recipient")
    service.overflow_mode = OverflowMode.SPLIT
    return service
