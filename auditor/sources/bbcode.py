"""BBCode as each forum would show it, for drafts and for fixtures.

`[roll=1d100+25]87[/roll]` is a dice plugin's box for a natural 87. `[roll=1d100+25]?Ab3x_Y9z[/roll]` is a roll
as the server sends it, with that key and no number; a bare `?` makes a key up.
"""

import base64
import hashlib
import re
from html import escape

from auditor.sources.body.expressions import added_to_dice

_TAG = re.compile(
    r"\[roll=\"?(?P<expression>[^\]\"]{1,200})\"?\](?P<result>-?\d{1,9}|\?[\w|]*)\[/roll\]"
    r"|\[img\].*?\[/img\]"
    r"|\[(?P<name>/?[a-z]+|\*)"
    r"(?:=\"?(?P<argument>[^\]\"]*)\"?|(?:(?<=\[quote)|(?<=\[font))(?P<attributes> [^\[\]]{1,300}))?\]",
    re.IGNORECASE,
)
_AUTHOR = re.compile(r' (?:author|name)=(?:"([^"]*)"|(.*?)(?= \w+=|$))', re.IGNORECASE)  # as the Quote button writes it
_TABLE_SPACE = re.compile(r"\s*(\[/?(?:table|tr)\])\s*|(?<=\[/t[dh]\])\s+", re.IGNORECASE)

_SAME_IN_HTML = ("b", "i", "u", "table", "tr", "td", "th", "ul", "ol", "li")
# A tag's markup; {} is its argument, and "name=" is the form that has one.
_SHARED = {
    **{f"{slash}{tag}": f"<{slash}{tag}>" for tag in _SAME_IN_HTML for slash in ("", "/")},
    "list": "<ul>",
    "/list": "</ul>",
    "*": "<li>",
    "hr": "<hr>",
    "color": '<font color="{}">',
    "/color": "</font>",
    "size": '<font size="{}">',
    "/size": "</font>",
    "font": "<font>",
    "/font": "</font>",
    **dict.fromkeys(("align", "left", "right", "justify"), "<div>"),
    **dict.fromkeys(("/align", "/left", "/right", "/justify"), "</div>"),
    "/center": "</div>",
}
PROBOARDS = _SHARED | {
    "s": "<s>",
    "/s": "</s>",
    "center": '<div style="text-align:center">',
    "quote": '<div class="no_header quote"><div class="quote_body">',
    "quote=": '<div author="{}" class="quote"><div class="quote_body"><div class="quote_header">{} said:</div>',
    "/quote": "</div></div>",
    "spoiler": '<div class="spoiler_header"><a href="#">Show the spoiler</a></div><div class="spoiler">',
    "/spoiler": "</div>",
}
GAIA = _SHARED | {
    "s": '<span style="text-decoration: line-through">',
    "/s": "</span>",
    "center": "<div class='postcontent-align-center'>",
    "quote": "<div class='quote'><div class='cite'>Quote:</div><div class='quoted'>",
    "quote=": "<div class='quote'><div class='cite'>{}</div><div class='quoted'>",
    "/quote": "</div></div>",
    "spoiler": "<div class='spoiler-wrapper'><div class='spoiler-title'>Reveal</div><div class='spoiler'>",
    "/spoiler": "</div></div>",
}
TEXT = dict.fromkeys(PROBOARDS, "") | {
    "quote=": "\n{} said:\n",
    "/quote": "\n",
    "/td": "\t",
    "/th": "\t",
    "/tr": "\n",
    "table": "\n",
    "*": "\n",
    "li": "\n",
}


def to_html(body: str, tags: dict[str, str], post_id: str = "") -> str:
    unrolled: list[str] = []

    def markup(tag: re.Match[str]) -> str:
        expression = tag["expression"]
        if not expression:
            return _plain_tag(tag, tags) if tag["name"] else '<img alt="User Image" src="data:,">'
        if tag["result"].startswith("?"):
            unrolled.append(expression)
            key = tag["result"][1:] or _made_up_key(f"{post_id} {len(unrolled)}")
            return f'<span class="unrolled">{key}{expression}</span>'
        value = f'<b class="vdice-value">{_total(tag)}</b>'
        return f'<span class="vdice-box">{value} <small>{expression}</small></span>'

    html = _TAG.sub(markup, escape(_tidy(body), quote=False)).replace("\n", "<br>")
    return f"{html}<span hidden>{'·'.join(unrolled)}</span>" if unrolled else html


def to_text(body: str) -> str:
    """What selecting the post in a browser copies."""

    def text(tag: re.Match[str]) -> str:
        if tag["expression"]:
            return tag["expression"] if tag["result"].startswith("?") else f"{_total(tag)}{tag['expression']}"
        return _plain_tag(tag, TEXT) if tag["name"] else ""

    return _TAG.sub(text, _tidy(body))


def _tidy(body: str) -> str:
    return _TABLE_SPACE.sub(lambda space: space[1] or "", body.strip("\n"))


def _plain_tag(tag: re.Match[str], tags: dict[str, str]) -> str:
    name = tag["name"].lower()
    author = _AUTHOR.search(tag["attributes"] or "")
    argument = tag["argument"] or (author and (author[1] or author[2])) or ""
    template = tags.get(f"{name}=" if argument else name, tags.get(name))
    return tag[0] if template is None else template.replace("{}", argument.replace('"', ""))


def _total(roll: re.Match[str]) -> int:
    return int(roll["result"]) + added_to_dice(roll["expression"])


def _made_up_key(seed: str) -> str:
    return base64.b64encode(hashlib.sha256(seed.encode()).digest(), b"|_").decode()[:6] + "_k"
