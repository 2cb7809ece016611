"""Finds what a CSS selector from the settings stands for, in a post's body."""

import re
from collections.abc import Iterable

from lxml import etree

from auditor.errors import SettingsError
from auditor.sources.document import Element, classes_of

_ONE_CLASS = re.compile(r"\.[A-Za-z_][\w-]*")
_classed = etree.XPath("descendant-or-self::*[@class]")


def select(css: str, roots: Iterable[Element]) -> set[Element]:
    """Among the roots and all that they hold."""
    if _ONE_CLASS.fullmatch(css):
        name = css[1:]
        return {found for root in roots for found in _classed(root) if name in classes_of(found)}
    return _select_in_soup(css, roots)


def _select_in_soup(css: str, roots: Iterable[Element]) -> set[Element]:
    """Soup Sieve knows every selector, but only in a BeautifulSoup tree, which is slow to import and to build."""
    from bs4 import BeautifulSoup, Tag
    from soupsieve import SelectorSyntaxError

    soup = BeautifulSoup("", "html.parser")
    tags: dict[Element | None, Tag] = {}
    for element in (element for root in roots for element in root.iter()):
        tags[element] = soup.new_tag(str(element.tag), attrs=dict(element.items()), string=element.text)
        tags.get(element.getparent(), soup).extend([tags[element], element.tail or ""])
    try:
        found = set(map(id, soup.select(css)))
    except (SelectorSyntaxError, NotImplementedError) as error:
        raise SettingsError(f"The dice setting {css!r} is not a CSS selector: write one like .vdice-box") from error
    return {element for element, tag in tags.items() if element is not None and id(tag) in found}
