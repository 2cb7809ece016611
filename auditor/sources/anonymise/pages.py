"""Rewrites a page's tree. Attributes and scripts are kept only where they are known to be harmless."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress

from lxml import etree

from auditor.errors import SourceError
from auditor.site import Dice
from auditor.sources.anonymise.words import Disguise
from auditor.sources.bounds import bounded_document
from auditor.sources.document import Document, Element, classes_of
from auditor.sources.options import Limits
from auditor.sources.platforms import gaia, proboards
from auditor.sources.platforms.proboards_data import InlineData
from auditor.sources.recognise import read_page
from auditor.sources.text import visible
from auditor.sources.unpack import unpack
from auditor.thread import Page, Post

_ORIGIN = "https://forum.example"
_REMOVED = ("script", "style", "meta", "link", "base", "iframe", "object", "embed", "svg", "noscript", "template")
_PLAIN_ATTRIBUTES = frozenset({"align", "colspan", "data-id", "data-timestamp", "rowspan", "timestamp", "type"})
_WORDY_ATTRIBUTES = frozenset({"alt", "author", "title"})
_STYLE = re.compile(r"(?:text-decoration(?:-line)?|text-align|font-weight|white-space|display)\s*:[a-z0-9 -]+", re.I)
_LINK_PARTS = re.compile(
    r"/(?:thread|post|user|board)/\d+|view(?:topic|forum)\.php|/t\.\d+(?:_\d+)?|(?<=[?&;])(?:[tf]|page)=\d+|#(?:post-|p)?\d+$"
)
_STAMPS = (".postdetails", ".timestamp", "abbr")
_PERSONAL = (".mini-profile", ".signature", ".gaiaSig", ".post-signature", ".user_info_wrapper", ".user_name")
_READ_CLASSES = frozenset(
    {"avatar", "container", "content", "forums", "guilds", "message", "quoted", "signature", "spoiler"}
)


def anonymise(pages: Sequence[Page], dice: Dice) -> list[str]:
    """Works on pages that cannot be read too. A name is the same on every page."""
    unpacked = [unpack(page) for page in pages]
    if not all(content.is_html for content in unpacked):
        raise SourceError("Only web pages can be anonymised, not copied text: give the link or the saved pages.")
    posts: list[Post] = []
    for content in unpacked:
        with suppress(SourceError):
            posts += read_page(content.text, content.address, dice).posts
    names = {name for post in posts for name in (post.author, post.editor) if name}
    keys = {placed.roll.fingerprint for post in posts for line in post.lines for placed in line.rolls} - {""}
    disguise = Disguise(names, keys)
    documents = (bounded_document(content.text, content.address, Limits()) for content in unpacked)
    return [_Rewrite(document, disguise, names).html() for document in documents]


class _Rewrite:
    def __init__(self, document: Document, disguise: Disguise, names: set[str]) -> None:
        self._document = document
        self._disguise = disguise
        self._stamps, self._personal = (
            {place for name in group for box in document.all(name) for place in document.inside(box)}
            for group in (_STAMPS, _PERSONAL)
        )
        spellings = ("[-_]?".join(re.findall(r"[a-z0-9]+", name.lower())) for name in names)
        telling = [spelling for spelling in spellings if len(spelling) > 5 and spelling not in _READ_CLASSES]
        self._names = re.compile(rf"(?<![a-z])(?:{'|'.join(telling) or '(?!)'})(?![a-z])", re.IGNORECASE)

    def html(self) -> str:
        document, head = self._document, self._head()
        etree.strip_elements(document.root, *_REMOVED, with_tail=False)
        for element in document.root.iter(etree.Element):
            element.text = self._text(element.text, element)
            element.tail = self._text(element.tail, element.getparent())
            kept = {name: self._attribute(element, name, value) for name, value in element.items()}
            element.attrib.clear()
            element.attrib.update({name: value for name, value in kept.items() if value is not None})
        markup = etree.tostring(document.root, method="html", encoding=str)
        if document.cut_off:
            markup = markup.removesuffix("</html>").removesuffix("</body>")
        return f"<!DOCTYPE html>\n{head}\n{markup}\n"

    def _head(self) -> str:
        """In place of what is removed, the few facts that the readers use."""
        own = next(filter(_LINK_PARTS.search, self._document.own_links()), "")
        head = f'<meta charset="utf-8"><link rel="canonical" href="{_ORIGIN}{_link(own)}">'
        if not proboards.recognises(self._document):
            return head
        data = InlineData(self._document)
        facts: dict[str, object] = {key: data.number(key) for key in ("thread_id", "lm_total", "lm_limit", "lm_page")}
        ids = (element.get("id", "").removeprefix("post-") for element in self._document.elements)
        facts["proboards.post"] = {
            post: {key: data.number("proboards.post", post, key) for key in ("created_by", "created_on")}
            for post in filter(str.isdecimal, ids)
        }
        pairs = ",".join(f"['{key}',{json.dumps(value)}]" for key, value in facts.items())
        return f"{head}<script>proboards.data([{pairs}]);</script>"

    def _text(self, text: str | None, holder: Element | None) -> str | None:
        if not text or holder is None:
            return None
        place = self._document.place(holder)
        text = re.sub("[\v\f\ufffe\uffff]", " ", visible(text))  # lxml refuses these
        return self._disguise.text(text, stamp=place in self._stamps, numbers=place not in self._personal)

    def _attribute(self, element: Element, name: str, value: str) -> str | None:
        if name in ("class", "id") or (name == "name" and element.tag == "a"):
            return self._names.sub(lambda found: self._disguise.nonsense(found[0]), re.sub(r"[^\w -]", " ", value))
        if name in _PLAIN_ATTRIBUTES:
            return value if re.fullmatch(r"[0-9]{1,15}|left|right|center|password", value) else None
        if name in ("href", "source"):
            return _link(value, profile="avatar" in classes_of(element))
        if name == "style":
            return ";".join(_STYLE.findall(value)) or None
        if name in _WORDY_ATTRIBUTES:
            return self._text(value, element)
        # A dice selector may name one of these, but what they hold is anyone's guess.
        return "" if re.fullmatch(r"data-[a-z-]+", name) else None


def _link(link: str, profile: bool = False) -> str:
    """Only the numbers that say which thread, page, post or member is meant."""
    if profile and (member := gaia.PROFILE.search(link)):
        return f"/profiles/member/{member[1]}/"
    parts = _LINK_PARTS.findall(link)
    path = next((part for part in parts if part.startswith(("/", "view"))), "")
    path = f"/guilds/{path}" if path.startswith("view") else f"/forum/fights{path}/" if path.startswith("/t.") else path
    query = "&".join(part for part in parts if "=" in part)
    return (path + f"?{query}".rstrip("?") + "".join(part for part in parts if part.startswith("#"))) or "/"
