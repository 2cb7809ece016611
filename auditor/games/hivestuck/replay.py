"""Walks a Hivestuck thread: finds where each fight starts and ends, and hands every post to its troll."""

from itertools import islice

from auditor.games.hivestuck import boss, enemy_hp, faulty, moves, replies, rounds
from auditor.games.hivestuck.ending import end
from auditor.games.hivestuck.enemy import Block, read_block
from auditor.games.hivestuck.fighters import Enemy, Troll
from auditor.games.hivestuck.figures import Figures
from auditor.games.hivestuck.lineup import check_declarations, line_up
from auditor.games.hivestuck.mentions import Mentions
from auditor.games.hivestuck.profile import gather
from auditor.games.hivestuck.sorting import read_figures
from auditor.games.hivestuck.speakers import is_a_guess, speaker
from auditor.games.hivestuck.state import Fight, Mode, Turn
from auditor.games.hivestuck.whose import Viewpoint
from auditor.reading.claims import ReadPost
from auditor.replay.bout import Bout
from auditor.replay.docket import Docket
from auditor.replay.roster import Roster
from auditor.site import Site
from auditor.thread import Roll


def replay(docket: Docket, roster: Roster, site: Site) -> None:
    if docket.posts:
        _Walk(docket, roster, site).run()


class _Walk:
    def __init__(self, docket: Docket, roster: Roster, site: Site) -> None:
        self._docket, self._roster, self._site = docket, roster, site
        characters = {post: who for post in docket.posts if (who := speaker(post, roster))}
        self._profiles = gather(roster.characters, characters, docket.posts)
        self._speakers = {post: self._profiles[who.name] for post, who in characters.items()}
        self._blocks = {post: block for post in docket.posts if (block := read_block(post))}
        self._last_block = max((post.number for post in self._blocks), default=0)
        self._mentions = {
            profile: Mentions(name, profile.kit, [post for post, who in self._speakers.items() if who is profile])
            for name, profile in self._profiles.items()
        }
        self._last_roll: Roll | None = None

    def run(self) -> None:
        fight = self._begin(self._docket.posts[0])
        for post in self._docket.posts:
            if post in self._docket.after_gap:
                _forget(fight)
            if (block := self._blocks.get(post)) and not _repeats(fight, block):
                fight = self._meet(fight, block)
            elif post in self._speakers:
                fight = self._play(fight, post)
            elif fight.turns.taken:
                self._hear_outsider(fight, post)
            self._last_roll = post.post.roll or self._last_roll
        end(fight)
        for profile in self._profiles.values():
            check_declarations(self._docket, profile)

    def _begin(self, first: ReadPost, block: Block | None = None) -> Fight:
        """A fight among the trolls who post from here until another enemy appears."""
        later = (one for post, one in self._blocks.items() if post.number > first.number)
        after = next((one.post.number for one in later if _is_new_enemy(one, block)), len(self._docket.posts) + 1)
        posts = self._docket.posts[first.number - 1 : after - 1]
        profiles = filter(None, dict.fromkeys(map(self._speakers.get, posts)))
        shielding = self._docket.posts_saying("shielding", first.number, after - 1)
        trolls = line_up(profiles, {post: self._speakers[post] for post in shielding if post in self._speakers})
        return Fight(Bout(self._docket, first, self._site.pins), trolls, posts)

    def _meet(self, fight: Fight, block: Block) -> Fight:
        post = block.post
        if fight.enemy and not fight.over and not _is_new_enemy(block, fight.enemy.block):
            self._keepers_tally(fight, fight.enemy, post)
            boss.open_round(fight, fight.enemy, block)
        else:
            end(fight)
            fight = self._next_encounter(fight, block)
        rounds.record_table(fight, block)
        rolled = post.post.roll is not None and post.post.roll.dice == "2d6"
        # Without damage, a roll beside the block may only have picked the enemy.
        if rolled and (turn := self._turn(fight, post)) and turn.figures.claims_damage:
            moves.play(fight, turn)
        return fight

    def _next_encounter(self, previous: Fight, block: Block) -> Fight:
        post = block.post
        fight = self._begin(post, block)
        for name, troll in fight.trolls.items():
            if previous.turns.taken and name in previous.trolls:
                # Whether HP carries over between encounters is not stated, so either will do.
                troll.possible_hp += previous.trolls[name].possible_hp
                troll.labels = previous.trolls[name].labels
        by_keeper = post not in self._speakers or self._roster.is_staff(post.post)
        in_rounds = block.numbered_round or bool(fight.posts_saying("half_hour"))
        is_boss = by_keeper and in_rounds and not post.says("mini_boss", in_story=True)
        fight.mode = Mode.BOSS if is_boss else Mode.MINI_BOSS
        fight.enemy = enemy_hp.summon(fight, block)
        return fight

    def _play(self, fight: Fight, post: ReadPost) -> Fight:
        turn = self._turn(fight, post)
        if turn and _is_rematch(fight, turn):
            end(fight)
            fight = self._begin(post)
            turn = self._turn(fight, post)
        if turn and not self._is_outside_the_fight(fight, turn):
            moves.play(fight, turn)
            if turn.roll and is_a_guess(post, self._roster):
                fight.unfollowed.add(post)
                fight.docket.doubt_errors_in([post], f"The post may be for another of {post.post.author}'s trolls.")
        return fight

    def _is_outside_the_fight(self, fight: Fight, turn: Turn) -> bool:
        aftermath = fight.over and not turn.troll.pending and not turn.troll.life.down
        if aftermath and fight.enemy:
            # Where its HP is only worked out, the players may know it to be standing still.
            may_stand = max(fight.enemy.possible_hp, default=0) > 0
            return not (may_stand and turn.roll and turn.figures.claims_damage)
        exploring = not fight.enemy and not fight.turns.taken and turn.post.number < self._last_block
        idle_roll = turn.roll is not None and not turn.figures.claims_damage
        return idle_roll and (exploring or aftermath)

    def _turn(self, fight: Fight, post: ReadPost) -> Turn | None:
        profile = self._speakers.get(post)
        if profile is None or (troll := fight.trolls.get(profile.character.name)) is None:
            return None
        turn = Turn(post, troll, post.post.roll, self._figures(fight, post, troll), self._mentions[profile].of(post))
        turn.incoming = frozenset(amount for hit in troll.hits for amount in hit.amounts)
        reads_as_turn = turn.figures.claims_attack or bool(turn.figures.hp)
        if reads_as_turn and turn.roll is None and (header := faulty.typed_header(post)):
            quotes_real_roll = self._last_roll is not None and self._last_roll.faces == header[0].faces
            if not quotes_real_roll:
                turn.roll, turn.typed = header
        return turn

    def _figures(self, fight: Fight, post: ReadPost, troll: Troll | None = None) -> Figures:
        enemy = fight.enemy
        enemy_maxima = [*enemy.blocks[0].starting_hp, enemy.life.start or 0] if enemy else []
        view = Viewpoint(enemy_maxima=enemy_maxima, has_enemy=enemy is not None)
        if troll:
            own_maxima = [*troll.max_hp, troll.life.start or 0] if troll.max_hp else []
            words = {word for ability in troll.profile.kit for word in ability.words}
            view = Viewpoint(troll.name, own_maxima, enemy_maxima, view.has_enemy, words)
        rows = {row.span.line for row in self._blocks[post].rows.values()} if post in self._blocks else set()
        return read_figures(ReadPost(post.post, post.number, [line for line in post.lines if line not in rows]), view)

    def _hear_outsider(self, fight: Fight, post: ReadPost) -> None:
        """A post by an account that plays no troll: the enemy's keeper, staff, or an onlooker."""
        if self._roster.is_staff(post.post):
            replies.follow_ruling(fight, post, self._figures(fight, post))
        if fight.enemy and post.post.account == fight.enemy.block.post.post.account:
            self._keepers_tally(fight, fight.enemy, post)
            if post.claims("row", "taken", "heal"):
                fight.unfollowed.add(post)
        elif _may_intervene(post) and not self._roster.is_staff(post.post):
            fight.unfollowed.add(post)

    def _keepers_tally(self, fight: Fight, enemy: Enemy, post: ReadPost) -> None:
        """The HP of a boss, as given by the account that runs it."""
        figures = self._figures(fight, post)
        stated = [one for one in (*figures.enemy_hp, *figures.hp) if not one.span.says("starting")]
        enemy_hp.tally(fight, enemy, post, stated)


def _may_intervene(post: ReadPost) -> bool:
    """As a moderator whom the site has not listed might, or a troll that was not recognised."""
    names_a_fighter = any(line.whole.find("NAME", "ENEMY") for line in post.mechanics)
    return post.says("ruling", in_story=True) or (names_a_fighter and bool(post.claims("heal", "dealt")))


def _is_new_enemy(block: Block, current: Block | None) -> bool:
    if current is None:
        return True
    if block.same_table(current) and block.name in (None, current.name) and not block.numbered_round:
        return False
    same_keeper = block.post.post.account == current.post.post.account
    return not (same_keeper and (block.numbered_round or current.numbered_round))


def _repeats(fight: Fight, block: Block) -> bool:
    """Players paste the table into their own posts for reference."""
    if fight.enemy is None or fight.over or block.numbered_round:
        return False
    return block.same_table(fight.enemy.block)


def _is_rematch(fight: Fight, turn: Turn) -> bool:
    """After the end, a troll who was hurt is whole again, and more dice follow."""
    life = turn.troll.life
    if fight.enemy or life.played == life.start or not fight.over:
        return False
    whole = any(one.sure and one.value == life.start for one in turn.figures.hp)
    rolling = (post for post in islice(fight.docket.posts, turn.post.number - 1, None) if post.post.roll)
    return whole and len(list(islice(rolling, 2))) > 1


def _forget(fight: Fight) -> None:
    """After a missing page, the next figures have to be taken as written."""
    for troll in fight.trolls.values():
        troll.possible_hp, troll.pending, troll.guard = [], [], None
        troll.has_stated_hp, troll.settled_at = True, 0
        for wound in troll.wounds:
            wound.doubtful = True
    fight.turns.taken.clear()
    if fight.enemy:
        fight.enemy.possible_hp = []
