"""Walks a Fallen Grid thread, from one battle to the next."""

from sys import intern

from auditor.games.fallen_grid import abilities, borrowed, double_posts, fleeing, opening, rulings
from auditor.games.fallen_grid.casting import lists_stats
from auditor.games.fallen_grid.post_kinds import has_begun, is_quiet_turn, is_turn, may_be_unread_turn
from auditor.games.fallen_grid.reading.actions import read_actions
from auditor.games.fallen_grid.reading.dice import can_give
from auditor.games.fallen_grid.reading.layout import lay_out, take_in_gauges
from auditor.games.fallen_grid.reading.stats import STAT_NAMES, read_stats
from auditor.games.fallen_grid.reading.words import means
from auditor.games.fallen_grid.state import Battle, Combatant, Survey, Turn
from auditor.games.fallen_grid.turn import take_turn
from auditor.reading.claims import ReadPost
from auditor.replay.bout import Bout
from auditor.replay.docket import Docket
from auditor.replay.ledger import Life
from auditor.replay.roster import Roster
from auditor.results import LIFE_OR_DEATH, Origin, Stat
from auditor.site import Site

_OPENING_POSTS = 5


def replay(docket: Docket, roster: Roster, site: Site) -> None:
    if not roster.characters:
        return
    survey, table = _survey(docket), abilities.site_table(site)

    def begin(first: ReadPost) -> Battle:
        playing = (one for one in roster.characters if survey.last_post[one.account] >= first.number)
        fighters = [Combatant(one, Life(one.name, one.author), dict(table)) for one in playing]
        return Battle(Bout(docket, first, site.pins), survey, fighters, _is_life_or_death(docket, first))

    battle = begin(docket.posts[0])
    for post in docket.posts:
        if post in docket.after_gap:
            _forget(battle)
        if _opens_another(battle, post):
            _end(battle)
            battle = begin(post)
        if fighter := _fighter_of(battle, post):
            _play(battle, fighter, post)
        elif roster.is_staff(post.post):
            rulings.honour(battle, post)
    _end(battle)


def _fighter_of(battle: Battle, post: ReadPost) -> Combatant | None:
    return next((one for one in battle.fighters if one.character.account == post.post.account), None)


def _survey(docket: Docket) -> Survey:
    rolls = [roll for post in docket.posts for roll in post.post.rolls]
    impossible = next((roll for roll in rolls if not can_give(roll, roll.natural)), None)
    if impossible:
        docket.limit(
            f"A roll of {impossible.expression} shows {impossible.total}, which those dice cannot give, so no roll "
            'with a modifier was relied on. Set `shows` in the dice settings: "die" if the box holds the bare die, '
            '"total" if it includes the modifier.'
        )
    last_post = {post.post.account: post.number for post in docket.posts}
    last_roll = {post.post.account: post.number for post in docket.posts if _has_dice(post)}
    return Survey(last_post, last_roll, bool(rolls), impossible is not None)


def _has_dice(post: ReadPost) -> bool:
    return bool(post.post.rolls) or any(line.holds("ROLL") for line in post.lines)


def _is_life_or_death(docket: Docket, first: ReadPost) -> bool:
    """The title decides; failing that, whichever the opening posts speak of."""
    if (deadly := docket.title_says("life_or_death")) != docket.title_says("spar"):
        return deadly
    posts = docket.posts[first.number - 1 : first.number - 1 + _OPENING_POSTS]
    said = [span for post in posts for span in post.saying("life_or_death", in_story=True)]
    needed = 2 if any(post.says("spar", in_story=True) for post in posts) else 1
    return sum(not span.clause.says("negation") for span in said) >= needed


def _opens_another(battle: Battle, post: ReadPost) -> bool:
    """Whether this is a fresh introduction, with its Starting Roll, after turns have been taken."""
    fighter = _fighter_of(battle, post)
    if fighter is None or not battle.turns.taken or not (fighter.turns or battle.decided):
        return False
    rolling = [line.whole for line in post.lines if line.holds("ROLL")]
    sizes = [token.dice.roll.sides for line in rolling for token in line.tokens if token.type == "ROLL" and token.dice]
    if sizes != [100] or rolling[0].find("SLOT", "TECHNIQUE"):
        return False
    if rolling[0].says("starting_roll"):
        return battle.decided or lists_stats(post)
    return battle.decided and lists_stats(post)


def _play(battle: Battle, fighter: Combatant, post: ReadPost) -> None:
    turn = _read(battle, fighter, post, introduction=False)
    if battle.abandoned:
        if turn.actions or turn.stats:
            battle.docket.cannot_follow(post, battle.abandoned)
    elif not fighter.turns and is_quiet_turn(battle, turn):
        take_turn(battle, turn)
    elif not fighter.turns and not has_begun(battle, turn):
        if may_be_unread_turn(battle, turn):
            fighter.unread_turn = post
        turn = _read(battle, fighter, post, introduction=True)
        opening.introduce(battle, turn)
    elif is_turn(turn):
        _take_whole_turn(battle, turn)
    elif post.post.rolls:
        _stray_dice(battle, turn)
    elif post.says("correction") and any(means(line.whole, "hp") for line in post.lines):
        fighter.allow_hp(sorted(post.numbers))
    _label_rolls(battle, turn)
    fleeing.note_walking_out(battle, turn)


def _take_whole_turn(battle: Battle, turn: Turn) -> None:
    if not (double_posts.is_preamble(battle, turn) or double_posts.is_postscript(battle, turn)):
        take_turn(battle, turn)
    elif turn.stats or turn.actions:
        battle.docket.skip(turn.post, "This post was taken for a remark on its writer's turn, or a part of it.")
        double_posts.carry_over(turn)


def _read(battle: Battle, fighter: Combatant, post: ReadPost, *, introduction: bool) -> Turn:
    layout = lay_out(post, introduction=introduction)
    actions = read_actions(layout, fighter.abilities)
    for die in (die for action in actions for die in action.dice):
        die.distrusted = battle.survey.dice_misread and die.dice.forum and die.dice.roll.modifier != 0
    if introduction:
        take_in_gauges(layout)
    stats, maxima = read_stats(layout.stat_block, fighter.name)
    turn = Turn(
        post, fighter, layout, actions, stats, maxima, dict(fighter.shown), fighter.power, battle.foes_of(fighter)
    )
    if fighter.opening and not introduction and borrowed.may_show_a_foe(turn):
        borrowed.set_aside(turn)
    return turn


def _stray_dice(battle: Battle, turn: Turn) -> None:
    """Dice in a post that is no turn: damage that was forgotten, or an attack that was not understood."""
    battle.docket.cannot_follow(turn.post, "This post has dice, and no action was found for them.")
    for foe in turn.foes:
        foe.afflicted = foe.was_attacked = True
        for attack in foe.pending:
            if attack.attacker is turn.fighter:
                attack.damages = ()


def _label_rolls(battle: Battle, turn: Turn) -> None:
    """Says what each of the forum's rolls is for, so that two copies can show labels that moved."""
    record = battle.docket.records[turn.post]
    labels = {}
    for action in turn.actions:
        for die in action.dice:
            if record.opening:
                labels[id(die.dice.roll)] = "starting roll"
            elif action.name:
                labels[id(die.dice.roll)] = f"{action.name.casefold()} {'accuracy' if die.is_aim else 'damage'}"
    record.roll_labels = [intern(labels.get(id(roll), "")) for roll in turn.post.post.rolls]


def _forget(battle: Battle) -> None:
    """After a missing page, the next figures have to be taken as written."""
    for fighter in battle.fighters:
        fighter.possible_hp, fighter.possible_pool, fighter.pending, fighter.power = [], [], [], None
        fighter.may_have_had_turn, fighter.initiative = True, None
    battle.turns.taken.clear()


def _end(battle: Battle) -> None:
    for fighter in battle.joined:
        opening.note_omissions(battle, fighter)
    if not battle.turns.taken:
        return
    if waiting := " and ".join(one.name for one in battle.joined if one.pending and not one.life.out):
        battle.docket.limit(f"The last attacks on {waiting} have no reply yet, and are not in the HP shown.")
    fighters = [fighter.life.result(_stats(fighter)) for fighter in battle.joined]
    winners, losers = battle.bout.sides.result([fighter.life for fighter in battle.joined])
    battle.bout.close(LIFE_OR_DEATH if battle.life_or_death else "spar", fighters, winners, losers)


def _stats(fighter: Combatant) -> list[Stat]:
    sheet = fighter.character.sheet.stats if fighter.character.sheet else {}
    given = ((name, fighter.opening[name]) for name in STAT_NAMES if name in fighter.opening)
    return [
        Stat(STAT_NAMES[name], str(value), Origin.SHEET if sheet.get(name) == value else Origin.DECLARED)
        for name, value in given
    ]
