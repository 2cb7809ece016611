"""Walks a Hivestuck thread: finds where each fight starts and ends, and hands every post to its troll."""

from collections.abc import Sequence

from auditor.games.hivestuck import faulty, health, moves, rounds, tables
from auditor.games.hivestuck.casting import speaker
from auditor.games.hivestuck.enemy import Block, read_block
from auditor.games.hivestuck.figures import Figures, Viewpoint, read_figures
from auditor.games.hivestuck.mentions import Mentions
from auditor.games.hivestuck.profile import Profile, gather, possible_bonuses
from auditor.games.hivestuck.state import Fight, Hit, Mode, Troll, Turn
from auditor.reading.claims import ReadPost
from auditor.replay.bout import Bout
from auditor.replay.docket import Docket
from auditor.replay.ledger import Life
from auditor.replay.roster import Roster
from auditor.results import Fact, Origin, Stat, Verdict
from auditor.site import Site


def replay(docket: Docket, roster: Roster, site: Site) -> None:
    _Walk(docket, roster, site).run()


class _Walk:
    def __init__(self, docket: Docket, roster: Roster, site: Site) -> None:
        self._docket, self._roster, self._site = docket, roster, site
        self._speakers = {post: who for post in docket.posts if (who := speaker(post, roster))}
        self._blocks = {post: block for post in docket.posts if (block := read_block(post))}
        self._profiles = gather(roster.characters, self._speakers, docket.posts)
        self._mentions = {
            name: Mentions(profile.kit, [post for post, who in self._speakers.items() if who.name == name])
            for name, profile in self._profiles.items()
        }

    def run(self) -> None:
        if not self._docket.posts:
            return
        fight = self._begin(self._docket.posts[0])
        for post in self._docket.posts:
            if post in self._docket.after_gap:
                _forget(fight)
            if (block := self._blocks.get(post)) and not _repeats(fight, block):
                fight = self._meet(fight, block)
            elif post in self._speakers:
                fight = self._play(fight, post)
            elif fight.enemy and fight.turns.taken:
                self._keepers_tally(fight, post)
        _end(fight)
        self._check_sheets()

    def _begin(self, first: ReadPost, block: Block | None = None) -> Fight:
        """A fight among the trolls who post from here until another enemy appears."""
        later = self._docket.posts[first.number - 1 :]
        end = next((at for at, post in enumerate(later) if at and _new_enemy(self._blocks.get(post), block)), None)
        names = dict.fromkeys(self._speakers[post].name for post in later[:end] if post in self._speakers)
        trolls = {name: _troll(self._profiles[name]) for name in names}
        for kid in (troll for troll in trolls.values() if troll.is_kid):
            kid.protector = self._protector(kid, trolls)
        return Fight(Bout(self._docket, first, self._site.pins), trolls)

    def _protector(self, kid: Troll, trolls: dict[str, Troll]) -> Troll | None:
        for post, who in self._speakers.items():
            for cue in post.saying("shielding"):
                named = [token.meaning for token in cue.sentence.tokens if token.type == "NAME"]
                subjects = [
                    token.meaning
                    for token in cue.clause.tokens
                    if token.type == "NAME" and (token.start < cue.start or who.name == kid.name)
                ]
                shields = [name for name in (*subjects, who.name) if name != kid.name and name in trolls]
                if shields and (kid.name in named or who.name == kid.name):
                    return trolls[shields[0]]
        return None

    def _meet(self, fight: Fight, block: Block) -> Fight:
        post = block.post
        if fight.enemy and not fight.over and not _new_enemy(block, fight.enemy.block):
            self._keepers_tally(fight, post)
            fight.enemy.blocks.append(block)
            fight.mode, fight.round = Mode.BOSS, fight.round + 1
        else:
            _end(fight)
            carried = fight.trolls if fight.turns.taken else {}
            fight = self._begin(post, block)
            for name, troll in fight.trolls.items():
                # Whether HP carries over between encounters is not stated, so either will do.
                troll.possible_hp += carried[name].possible_hp if name in carried else []
            by_keeper = post not in self._speakers or self._roster.is_staff(post.post)
            timed = any(later.says("half_hour") for later in self._docket.posts[post.number - 1 :])
            is_boss = by_keeper and (block.numbered_round or timed) and not post.says("mini_boss", in_story=True)
            fight.mode, fight.enemy = Mode.BOSS if is_boss else Mode.MINI_BOSS, rounds.summon(fight, block)
        rounds.record_table(fight, block)
        if post in self._speakers and post.post.roll and post.post.roll.dice == "2d6":
            turn = self._turn(fight, post)
            moves.play(fight, turn) if turn.figures.claims_damage else None
        return fight

    def _play(self, fight: Fight, post: ReadPost) -> Fight:
        if self._speakers[post].name not in fight.trolls:
            return fight
        turn = self._turn(fight, post)
        if fight.over and _starts_afresh(fight, turn):
            _end(fight)
            fight = self._begin(post)
            turn = self._turn(fight, post)
        exploring = (
            not fight.enemy and not fight.turns.taken and any(later.number > post.number for later in self._blocks)
        )
        aftermath = fight.over and not turn.troll.pending and not turn.troll.life.down
        if turn.roll and not turn.figures.claims_damage and (exploring or aftermath) or (aftermath and fight.enemy):
            return fight
        moves.play(fight, turn)
        return fight

    def _turn(self, fight: Fight, post: ReadPost) -> Turn:
        troll = fight.trolls[self._speakers[post].name]
        header = None if post.post.roll else faulty.typed_header(post)
        turn = Turn(post, troll, post.post.roll, self._figures(fight, post, troll), self._mentions[troll.name].of(post))
        if (
            header
            and (turn.figures.claims_attack or turn.figures.hp)
            and not _echoes_real_roll(post, header[0].faces, self._docket.posts)
        ):
            turn.roll, turn.typed = header
        turn.incoming = frozenset(
            amount for event in troll.pending if isinstance(event, Hit) for amount in event.amounts
        )
        return turn

    def _figures(self, fight: Fight, post: ReadPost, troll: Troll | None) -> Figures:
        enemy = fight.enemy
        maxima = [*enemy.blocks[0].starting_hp, enemy.life.start or 0] if enemy else []
        view = Viewpoint(
            troll.name if troll else "",
            bool(troll and troll.is_kid),
            [*troll.max_hp, troll.life.start or 0] if troll and troll.max_hp else [],
            maxima,
            enemy is not None,
            {word for ability in troll.profile.kit for word in ability.words} if troll else (),
        )
        rows = {row.span.line for row in self._blocks[post].rows.values()} if post in self._blocks else set()
        return read_figures(ReadPost(post.post, post.number, [line for line in post.lines if line not in rows]), view)

    def _keepers_tally(self, fight: Fight, post: ReadPost) -> None:
        """The HP of a boss, as given by the account that runs it."""
        enemy = fight.enemy
        if enemy and post.post.account == enemy.block.post.post.account:
            figures = self._figures(fight, post, None)
            stated = [one for one in (*figures.enemy_hp, *figures.hp) if "starting" not in one.span.words]
            rounds.tally(fight, enemy, post, stated)

    def _check_sheets(self) -> None:
        for profile in self._profiles.values():
            sheet = profile.character.sheet
            for traits, name, rule, ranks in (
                (profile.ages, "age", "HS-23", tables.AGE_BONUS),
                (profile.weapons, "weapon", "HS-25", tables.WEAPON_BONUS),
            ):
                for trait in [trait for trait in traits if trait.sure][:1]:
                    self._docket.read(trait.post, f"{profile.character.name}'s {name}", trait.span)
                    self._docket.lock(
                        trait.post, Fact(f"{profile.character.name}'s {name}", trait.value, rule, trait.span.excerpt)
                    )
                    approved = getattr(sheet, name, None)
                    if approved and ranks[trait.value] > ranks[approved] and not self._docket.has_finding(trait.post):
                        message = f"The {name} is given as {trait.value}, and the sheet says {approved}."
                        self._docket.report(trait.post, Verdict.NOTE, rule, message, [trait.span])
            if sheet is None and self._docket.encounters:
                self._docket.limit(
                    "Ages and weapons are as the players declare them, or inferred: no sheet was supplied."
                )


def _troll(profile: Profile) -> Troll:
    troll = Troll(profile, Life(profile.character.name, profile.character.author))
    sheet = profile.character.sheet
    start = tables.LONE_KID_HP if profile.age == "kid" and profile.lone else tables.STARTING_HP.get(profile.age or "")
    if start := (sheet.stats.get("hp") if sheet else None) or start:
        troll.life.begin(start)
        troll.possible_hp, troll.max_hp = [start], [start]
    return troll


def _new_enemy(block: Block | None, current: Block | None) -> bool:
    if block is None or current is None:
        return block is not None
    if block.same_table(current) and block.name in (None, current.name) and not block.numbered_round:
        return False
    next_round = block.post.post.account == current.post.post.account and (
        block.numbered_round or current.numbered_round
    )
    return not next_round


def _repeats(fight: Fight, block: Block) -> bool:
    """Players paste the table into their own posts for reference."""
    enemy = fight.enemy
    return enemy is not None and block.same_table(enemy.block) and not block.numbered_round and not fight.over


def _echoes_real_roll(post: ReadPost, faces: Sequence[int], posts: Sequence[ReadPost]) -> bool:
    earlier = [other.post.roll for other in posts[: post.number - 1] if other.post.roll]
    return any(roll.faces == tuple(faces) for roll in earlier[-1:])


def _starts_afresh(fight: Fight, turn: Turn) -> bool:
    """A rematch: a troll who was hurt is whole again."""
    troll = turn.troll
    whole = any(one.sure and one.value == troll.life.start for one in turn.figures.hp)
    later_rolls = sum(bool(post.post.roll) for post in fight.docket.posts[turn.post.number - 1 :])
    return whole and troll.life.played != troll.life.start and later_rolls > 1 and not fight.enemy


def _forget(fight: Fight) -> None:
    """After a missing page, the next figures have to be taken as written."""
    for troll in fight.trolls.values():
        troll.possible_hp, troll.pending, troll.guard = [], [], None
        troll.has_stated_hp = True
        for wound in troll.wounds:
            wound.doubtful = True
    fight.turns.taken.clear()
    if fight.enemy:
        fight.enemy.possible_hp = []


def _end(fight: Fight) -> None:
    if not fight.turns.taken and not fight.bout.ledger.actions:
        return
    last = fight.turns.taken[-1][1] if fight.turns.taken else fight.docket.posts[-1]
    for troll in fight.joined:
        if (
            troll.pending
            and troll.possible_hp
            and not troll.life.down
            and all(event.amounts for event in troll.pending)
        ):
            # Hits that nobody answered still count.
            unanswered = Turn(ReadPost(last.post, last.number, []), troll, None, Figures(), {})
            toll = fight.bout.readings.default(lambda ask, turn=unanswered: health.toll(ask, fight, turn)).value  # type: ignore[misc]
            fight.bout.ledger.enter(last, troll.life, toll.working, toll.working.total, None, toll.owed)
    trolls = [troll for troll in fight.joined if fight.turns.last(troll) or troll.foes or troll.is_lone_kid]
    winners, losers = _sides(fight, trolls)
    fighters = [troll.life.result(_stats(troll)) for troll in trolls]
    kind = fight.mode if fight.enemy else "duel" if len(trolls) <= 2 else "group fight"
    fight.bout.close(kind, [*fighters, *([fight.enemy.life.result()] if fight.enemy else [])], winners, losers)


def _sides(fight: Fight, trolls: list[Troll]) -> tuple[list[Life], list[Life]]:
    lives = [troll.life for troll in trolls]
    if fight.enemy:
        beaten = bool(trolls) and all(troll.life.down or troll.is_lone_kid for troll in trolls)
        return (
            (lives, [fight.enemy.life])
            if fight.enemy.life.down
            else ([fight.enemy.life], lives)
            if beaten
            else ([], [])
        )
    fallen = [troll for troll in trolls if troll.life.down]
    standing = [troll for troll in trolls if not troll.life.down]
    if not fight.over:
        # The rulebook also lets a battle stop at the first troll down.
        called = (
            bool(fallen)
            and any(
                post.says("ended", in_story=True) for post in fight.docket.posts[fight.turns.taken[-1][1].number - 1 :]
            )
            if fight.turns.taken
            else False
        )
        standing = [troll for troll in standing if troll.foes & set(fallen)] if called else []
    beaten_foes = {foe for troll in standing for foe in troll.foes}
    winners = [troll for troll in standing if troll.foes or not beaten_foes] if fallen else []
    winners += [troll for troll in fallen if winners and troll not in beaten_foes and troll.foes & beaten_foes]
    return [troll.life for troll in winners], [troll.life for troll in fallen if troll not in winners]


def _stats(troll: Troll) -> list[Stat]:
    profile = troll.profile
    bonuses = possible_bonuses(profile, troll.life.start)
    weapon = getattr(profile.character.sheet, "weapon", None) or (profile.weapon.value if profile.weapon else None)
    stats = [Stat("Age", profile.age, profile.origin("age"))] if profile.age else []
    stats += [Stat("Weapon", weapon, profile.origin("weapon"))] if weapon else []
    stats += [Stat("Bonus", f"+{bonuses[0]}", Origin.RULE)] if len(bonuses) == 1 else []
    return stats + [Stat("Ability", str(ability), ability.origin) for ability in profile.kit]
