"""Sets trolls up for a fight, and compares what their players declare with the site's sheets."""

from collections.abc import Iterable, Mapping, Sequence

from auditor.games.hivestuck import tables
from auditor.games.hivestuck.fighters import Troll
from auditor.games.hivestuck.maximum import restart
from auditor.games.hivestuck.profile import Profile, Trait
from auditor.reading.claims import ReadPost
from auditor.replay.docket import Docket
from auditor.replay.ledger import Life
from auditor.results import Fact, Verdict


def line_up(profiles: Iterable[Profile], shielding: Mapping[ReadPost, Profile]) -> dict[str, Troll]:
    """`shielding` has the posts that speak of it, each with its troll."""
    trolls = {profile.character.name: _troll(profile) for profile in profiles}
    for kid in (troll for troll in trolls.values() if troll.is_kid):
        kid.protector = _protector(kid, trolls, shielding)
    return trolls


def _troll(profile: Profile) -> Troll:
    character = profile.character
    troll = Troll(Life(character.name, character.author), profile=profile)
    by_age = tables.LONE_KID_HP if troll.is_kid and profile.lone else tables.STARTING_HP.get(profile.age or "")
    if start := character.sheet.stats.get("hp", by_age) if character.sheet else by_age:
        restart(troll, start)
    return troll


def _protector(kid: Troll, trolls: Mapping[str, Troll], speakers: Mapping[ReadPost, Profile]) -> Troll | None:
    for post, speaker in speakers.items():
        own = speaker is kid.profile
        for cue in post.saying("shielding"):
            subjects = (cue.clause if own else cue.lead_up).names
            shields = [name for name in (*subjects, speaker.character.name) if name != kid.name and name in trolls]
            if shields and (own or kid.name in cue.sentence.names):
                return trolls[shields[0]]
    return None


def check_declarations(docket: Docket, profile: Profile) -> None:
    sheet = profile.character.sheet
    _check_trait(docket, profile, profile.ages, "age", sheet.age if sheet else None)
    _check_trait(docket, profile, profile.weapons, "weapon", sheet.weapon if sheet else None)
    if sheet is None and docket.encounters:
        docket.limit("Ages and weapons are as the players declare them, or inferred: no sheet was supplied.")


def _check_trait(docket: Docket, profile: Profile, traits: Sequence[Trait], name: str, approved: str | None) -> None:
    trait = next((trait for trait in traits if trait.sure), None)
    if trait is None:
        return
    rule, ranks = ("HS-23", tables.AGE_BONUS) if name == "age" else ("HS-25", tables.WEAPON_BONUS)
    what = f"{profile.character.name}'s {name}"
    docket.read(trait.post, what, trait.span)
    docket.lock(trait.post, Fact(what, trait.value, rule, trait.span.excerpt))
    if approved and ranks[trait.value] > ranks[approved] and not docket.has_finding(trait.post):
        message = f"The {name} is given as {trait.value}, and the sheet says {approved}."
        docket.report(trait.post, Verdict.NOTE, rule, message, [trait.span])
