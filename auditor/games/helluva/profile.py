"""A fighter as their own posts introduce them, before their first roll."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from auditor.games.helluva.figures import denied, numbers
from auditor.games.helluva.levels import Level, bare_pairs, level_of, levels, paired_levels
from auditor.games.helluva.tables import SPECIES
from auditor.games.helluva.terms import Term, Use, terms
from auditor.reading.claims import Claim, ReadPost, Span

_LEAST_FIELDS = 2
_TALLEST = 30  # feet


@dataclass(frozen=True, slots=True)
class Given:
    value: int
    post: ReadPost
    span: Span


@dataclass
class Profile:
    posts: Sequence[ReadPost] = ()
    kind: str | None = None  # "casual" or "pvp"
    species: str | None = None
    feet: Given | None = None
    wins: Given | None = None
    hp: Given | None = None
    pools: dict[int, tuple[ReadPost, Level]] = field(default_factory=dict)
    pairs_pools: bool = False  # it writes them as "HP 8/2"
    terms: list[tuple[ReadPost, Term]] = field(default_factory=list)

    def figures(self, *uses: Use) -> list[int]:
        return [term.value for _, term in self.terms if term.use in uses]

    def says(self, cue: str) -> bool:
        return any(post.says(cue, in_story=True) for post in self.posts)


def is_profile(post: ReadPost) -> bool:
    """It says what a character is, which a tally or a remark on a round does not."""
    kinds = {claim.kind for claim in post.claims() if claim.kind != "height" or _is_height(claim)}
    has_figures = kinds & {"pool", "pools", "split", "hp", "total", "signed"}
    fields = len(kinds & {"kind", "height"}) + bool(has_figures) + ("total" in kinds and len(has_figures) > 1)
    return bool(has_figures) and fields >= _LEAST_FIELDS and not kinds & {"versus", "natural"}


def read_profile(posts: Sequence[ReadPost]) -> Profile:
    """A later figure replaces an earlier one, as a correction does."""
    profile = Profile(posts)
    for post in posts:
        profile.terms += ((post, term) for term in terms(post))
        in_full = is_profile(post)
        given = [level for line in post.lines for level in levels(line) if in_full or level.sure]
        given = [level for level in given if not (level.may_be_count and level.span.clause.says("wounded"))]
        if in_full and not given and not profile.pools:
            given = _pools_as_hp(post)
            profile.pairs_pools = bool(given)
        profile.pools |= {level.pool: (post, level) for level in reversed(given)}
        if in_full and (given or profile.kind is None):
            _read_particulars(profile, post)
    return profile


def _pools_as_hp(post: ReadPost) -> list[Level]:
    """Nobody starts on 8 out of 2, so "HP 8/2" gives the two pools."""
    pairs = (paired_levels(claim) for claim in post.claims("hp")[:1])
    full = next((pair for pair in pairs if pair and pair[0].value >= 2 * pair[1].value > 0), [])
    starts = (pair for line in post.lines for pair in bare_pairs(line) if pair[0].span.clause.says("starting"))
    if full and (start := next(starts, None)):  # "full HP 10/2, starting 8/2"
        return [replace(level, out_of=whole.value) for level, whole in zip(start, full, strict=True)]
    return full


def _read_particulars(profile: Profile, post: ReadPost) -> None:
    kinds = [claim.meaning("KIND") for claim in post.claims("kind") if not _of_another(claim)]
    profile.kind = profile.kind or next(iter(kinds), None)
    named = {term.trait for term in terms(post) if not denied(term.span)}
    species = [name for name in SPECIES if name in named]
    if species and (len(species) == 1 or species[1:] == ["hellborn"]):
        profile.species = species[0]
    if height := next(filter(_is_height, post.claims("height", "number")), None):
        profile.feet = Given(numbers(height.tokens)[0], post, height)
    for claim in post.claims("wins")[:1]:
        profile.wins = Given(next(iter(numbers(claim.tokens)), 0), post, claim)
    for claim in post.claims("hp")[:1]:
        profile.hp = Given(level_of(claim.tokens)[0], post, claim)


def _of_another(claim: Claim) -> bool:
    return any(token.type == "YOU" or token.text in ("not", "no") for token in claim.before[:1])


def _is_height(claim: Claim) -> bool:
    first = claim.tokens[0]
    marked = claim.find("FEET") is not None or claim.line.plain[first.end :].startswith("'")
    return marked and numbers(claim.tokens)[0] <= _TALLEST
