"""A cat's Strength bonus and mitigation, from its sheet or from what was posted."""

from auditor.errors import SettingsError
from auditor.games.halcyon.reading.events import Trait
from auditor.games.halcyon.state import Cat, Duel, Skill
from auditor.games.halcyon.tables import MITIGATION, RANKS, STATED_MITIGATION, STRENGTH, STRENGTH_BONUS, VITALITY
from auditor.reading.claims import ReadPost
from auditor.replay.docket import Gain
from auditor.results import Fact, Origin, Verdict
from auditor.site import Site

OVERALL = "rank"
SHEET_STATS = frozenset({STRENGTH, VITALITY, OVERALL, "hp"})
WORTH = {STRENGTH: "Strength bonus", VITALITY: "mitigation"}
RULE = {STRENGTH: "HC-09", VITALITY: "HC-10"}


def check_site(site: Site) -> None:
    for rank in site.mitigation:
        if rank not in RANKS:
            raise SettingsError(f"{rank!r} in the mitigation table is not a rank. Choose from: {', '.join(RANKS)}.")


def by_rank(site: Site, stat: str, rank: str, origin: Origin = Origin.RULE) -> Skill:
    if stat == STRENGTH:
        return Skill(rank, STRENGTH_BONUS[rank], origin, firm=True)
    firm = rank in site.mitigation or rank == STATED_MITIGATION
    return Skill(rank, site.mitigation.get(rank, MITIGATION[rank]), origin if firm else Origin.INFERRED, firm)


def sheet_rank(cat: Cat, stat: str) -> str | None:
    """A sheet gives a rank by its number, from Beginner at 0."""
    number = cat.sheet.stats.get(stat) if cat.sheet else None
    return RANKS[number] if number is not None and 0 <= number < len(RANKS) else None


def take_from_sheet(site: Site, cat: Cat) -> None:
    for stat in cat.skills:
        if rank := sheet_rank(cat, stat):
            cat.skills[stat] = by_rank(site, stat, rank, Origin.SHEET)
    if cat.sheet and "hp" in cat.sheet.stats:
        cat.life.begin(cat.sheet.stats["hp"])
        cat.hp = {cat.sheet.stats["hp"]}


def take_trait(duel: Duel, post: ReadPost, trait: Trait, *, by_staff: bool) -> None:
    cat, docket = duel.cat(trait.cat), duel.docket
    skill = cat.skills[trait.stat]
    docket.read(post, f"{cat.name}'s {trait.stat.title()}", trait.span)
    if duel.rounds and skill.worth is not None:
        if trait.rank and trait.rank != skill.rank and by_staff:
            skill.risen = by_rank(duel.site, trait.stat, trait.rank).worth
        return
    docket.records[post].opening |= not duel.rounds
    if trait.rank:
        _compare_with_sheet(duel, post, trait, cat)
        docket.lock(post, Fact(f"{cat.name}'s {trait.stat.title()}", trait.rank.title(), "HC-08", trait.span.excerpt))
        if by_staff or skill.worth is None:
            skill = cat.skills[trait.stat] = by_rank(duel.site, trait.stat, trait.rank)
            skill.firm &= trait.sure and by_staff
            if "exp" in trait.span.words and trait.worth is None:  # Experienced, or Expert
                skill.also.add(by_rank(duel.site, trait.stat, "expert").worth or 0)
    if trait.worth is not None and by_staff:
        _take_worth(duel, post, trait, cat)


def _compare_with_sheet(duel: Duel, post: ReadPost, trait: Trait, cat: Cat) -> None:
    approved = sheet_rank(cat, trait.stat)
    if approved and trait.rank and trait.sure and trait.rank != approved:
        higher = RANKS.index(trait.rank) > RANKS.index(approved)
        message = (
            f"{cat.name}'s {trait.stat.title()} is given as {trait.rank.title()}. The sheet has {approved.title()}."
        )
        gain = Gain(cat.name if higher else duel.rival(cat).name)
        duel.report(post, Verdict.QUESTION, "HC-08", message, trait.span, gain=gain)


def _take_worth(duel: Duel, post: ReadPost, trait: Trait, cat: Cat) -> None:
    skill = cat.skills[trait.stat]
    if skill.rank is None:
        cat.skills[trait.stat] = Skill(worth=trait.worth, firm=trait.sure)
    elif trait.worth == skill.worth:
        skill.firm = True
    elif trait.worth is not None:
        skill.also.add(trait.worth)
        # A bare number beside a rank may be the rank's own, and one that stands apart may be anyone's.
        numbered = trait.stat == STRENGTH and not trait.span.find("PLUS")
        if trait.rank and trait.sure and not numbered:
            message = (
                f"{cat.name}'s {WORTH[trait.stat]} is given as {trait.worth}. "
                f"{skill.rank.title()} {trait.stat.title()} gives {skill.worth}.{inferred_remark(skill)}"
            )
            duel.report(post, Verdict.ERROR if skill.firm else Verdict.QUESTION, RULE[trait.stat], message, trait.span)


def inferred_remark(skill: Skill) -> str:
    if skill.firm or skill.origin is not Origin.INFERRED or not skill.rank:
        return ""
    return " The rulebook does not list that rank's mitigation: confirm it in the settings."
