"""All that a report for people says, in order. The terminal, BBCode and HTML writers share it."""

from dataclasses import dataclass, replace

from auditor.reporting.advice import for_desk
from auditor.reporting.fights import Fight, fights
from auditor.reporting.findings import Card, Detail, cards
from auditor.reporting.plain import join, moment, sentence, web_link
from auditor.reporting.posts import PostLinks
from auditor.reporting.provenance import product
from auditor.reporting.sections import RECORD, Section, sections
from auditor.reporting.summary import Summary, summarise
from auditor.results import Audit, History, Participant, Verdict

PLATFORMS = {"discord": "Discord", "gaia": "Gaia Online", "proboards": "ProBoards"}
ROLES = {"fighter": "Fighters", "staff": "Staff", "onlooker": "Onlookers"}
CAVEAT = "This report says what the posts show, not why. A finding is no proof of intent. Staff make the ruling."


@dataclass(frozen=True, slots=True)
class Outline:
    title: str
    url: str | None
    setting: str  # the game and the forum
    summary: Summary
    copies: str
    findings: list[Card]
    notes: list[Card]
    fights: list[Fight]
    sections: list[Section]
    about: list[Detail]
    caveat: str = CAVEAT
    on_desk: bool = False  # its readers have no command line


def outline(audit: Audit, *, on_desk: bool = False) -> Outline:
    posts = PostLinks(audit)
    every_card = cards(audit.findings, posts)
    game = f"{audit.game_title}{' (guessed)' if audit.guessed_from else ''}" if audit.rules else "Unknown game"
    told = Outline(
        title=audit.thread.title or "Untitled thread",
        url=web_link(audit.thread.url),
        setting=f"{game} on {PLATFORMS.get(audit.thread.platform, audit.thread.platform)}",
        summary=summarise(audit),
        copies=_copies(audit.history),
        findings=[card for card in every_card if card.verdict is not Verdict.NOTE],
        notes=[card for card in every_card if card.verdict is Verdict.NOTE],
        fights=fights(audit, posts),
        sections=sections(audit, posts),
        about=[Detail("Game", _game(audit)), *_roster(audit.roster), *_provenance(audit.history)],
    )
    return _advising_the_desk(told) if on_desk else told


def _advising_the_desk(told: Outline) -> Outline:
    def reworded(section: Section) -> Section:
        return replace(section, items=tuple(replace(item, text=for_desk(item.text)) for item in section.items))

    return replace(
        told,
        summary=replace(told.summary, remarks=tuple(map(for_desk, told.summary.remarks))),
        sections=[one if one.anchor == RECORD else reworded(one) for one in told.sections],  # staff's words stay theirs
        about=[replace(detail, text=for_desk(detail.text)) for detail in told.about],
        on_desk=True,
    )


def _copies(history: History | None) -> str:
    if history is None:
        return "No copy of the thread was kept, so changes to posts were not checked."
    first = moment(history.first_copied_at)
    kept = f"The thread has {history.copies} copies, kept since {first}"
    if history.copies == 1:
        kept = f"This is the first copy, made {first}"
    return f"{kept}. Edits and deletions before then cannot be seen."


def _game(audit: Audit) -> str:
    if audit.rules is None:
        return "Not recognised. Name it with --rules NAME; 'auditor rules' lists the names."
    if audit.guessed_from is None:
        return f"{audit.game_title}, as staff named it."
    guess = sentence(f"{audit.game_title}, guessed from {audit.guessed_from}")
    return f"{guess} If that is wrong, name the game with --rules NAME."


def _roster(roster: tuple[Participant, ...]) -> list[Detail]:
    by_role: dict[str, list[str]] = {role: [] for role in ROLES}
    for one in roster:
        name = f"{one.account} (as {join(one.characters)})" if one.characters else one.account
        by_role.setdefault(one.role, []).append(name)
    return [Detail(ROLES.get(role, role.capitalize()), ", ".join(names)) for role, names in by_role.items() if names]


def _provenance(history: History | None) -> list[Detail]:
    made = Detail("Made by", f"{product()}. Times are in UTC, which is assumed where a page names no time zone.")
    if history is None:
        return [made]
    supplier = f", supplied by {history.supplied_by}" if history.supplied_by else ""
    return [Detail("This copy", f"{moment(history.this_copy_at)}{supplier}, hash {history.this_copy_hash[:16]}"), made]
