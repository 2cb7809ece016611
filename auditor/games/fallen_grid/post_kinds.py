"""Whether a fighter's post is part of an introduction, a turn, or neither."""

from auditor.games.fallen_grid.reading.blocks import is_wording
from auditor.games.fallen_grid.reading.layout import Layout
from auditor.games.fallen_grid.state import Battle, Turn
from auditor.reading.claims import ReadPost


def declares_actions(turn: Turn) -> bool:
    acts = any(
        one.part.slot or one.part.reactive or one.deals_damage or one.technique == "flee" for one in turn.actions
    )
    return acts or _declines_actions(turn.layout) or _idles(turn)


def _idles(turn: Turn) -> bool:
    """As in "nothing on all three", above a stat block."""
    said = turn.post.saying("idling", in_story=True)
    if not any(not span.line.aside and not span.sentence.says("ability_kind") for span in said):
        return False
    return "hp" in turn.stats or any(claim.meaning("STAT") == "hp" for claim in turn.post.claims())


def _declines_actions(layout: Layout) -> bool:
    """As in "No standards this turn", and "She took no action", which opens as a report of damage does."""
    if any(span.says("taking_no_action") for span in layout.taken):
        return True
    remarks = (span for span in layout.remarks if not span.line.aside and not span.says("ability_kind"))
    return any(span.find("SLOT") and span.says("unused") for span in remarks)


def has_begun(battle: Battle, turn: Turn) -> bool:
    """Whether this is the fighter's first turn, rather than more of the introduction."""
    fighter = turn.fighter
    if fighter.introduced_in is None:
        return bool(battle.docket.after_gap) and declares_actions(turn)
    bare_roll = any(not swing.damage and not one.part.slot for one in turn.actions for swing in one.swings)
    if bare_roll and fighter.initiative is None:
        return False
    return declares_actions(turn) or bool(fighter.pending)


def is_turn(turn: Turn) -> bool:
    post = turn.post
    has_story = any(not line.mechanical for line in post.lines)
    if declares_actions(turn) or (has_story and "hp" in turn.stats):
        return True
    if not turn.fighter.pending or (post.says("correction") and not has_story):
        return False
    in_character = any(not line.aside for line in post.lines)
    mentions_hp = in_character and any(
        claim.meaning("STAT") == "hp" and not is_wording(claim) for claim in post.claims()
    )
    return bool(turn.layout.taken) or "hp" in turn.stats or mentions_hp


def may_be_quiet_turn(battle: Battle, turn: Turn) -> bool:
    """A post with no action, once everyone is introduced, may be a first turn spent on nothing."""
    fighter = turn.fighter
    if fighter.initiative is None or "hp" not in fighter.opening or len(battle.joined) < len(battle.fighters):
        return False
    # A line that opens with "//" is a remark to the other player.
    story = [line for line in turn.post.lines if not (line.mechanical or line.aside or line.plain.startswith("//"))]
    gives_way = any(line.whole.says("giving_way") for line in turn.post.lines)
    return (bool(story) or _repeats_stats(turn)) and not gives_way


def may_be_unread_turn(battle: Battle, turn: Turn) -> bool:
    """For a post that is taken for part of an introduction: whether anything shows that it was no turn."""
    fighter, post = turn.fighter, turn.post
    others = {other.character.account for other in battle.fighters if other is not fighter}
    if not any(one.post.account in others for one in battle.docket.posts[: post.number]):
        return False
    if post.says("idling", in_story=True) or any(one.idle and one.part.slot for one in turn.actions):
        return True
    if fighter.introduced_in is None or post.says("giving_way", in_story=True):
        return False
    is_late_roll = fighter.initiative is None and len(post.post.rolls) == 1
    return not is_late_roll and may_be_a_turn(post)


def may_be_a_turn(post: ReadPost) -> bool:
    """Anything but a remark to the other player, and even that if it has dice or may pass the turn."""
    if any(not (line.aside or line.plain.startswith("//")) for line in post.lines):
        return True
    return bool(post.post.rolls) or post.says("idling", in_story=True) or post.says("passing", in_story=True)


def _repeats_stats(turn: Turn) -> bool:
    opening = turn.fighter.opening
    same = all(opening.get(name, stated.value) == stated.value for name, stated in turn.stats.items())
    return "hp" in turn.stats and same and not turn.post.says("correction", in_story=True)


def is_quiet_turn(battle: Battle, turn: Turn) -> bool:
    """The same stats again and nothing else, from the fighter who is next, who then leaves the thread to the others."""
    fighter, post = turn.fighter, turn.post
    if post.post.rolls or not _repeats_stats(turn) or not may_be_quiet_turn(battle, turn):
        return False
    waiting = (other for other in battle.joined if not (other.turns or other.may_have_had_turn or other is fighter))
    is_next = all(other.initiative is not None and other.initiative < (fighter.initiative or 0) for other in waiting)
    return is_next and all(one.post.account != post.post.account for one in battle.docket.after(post, 1))
