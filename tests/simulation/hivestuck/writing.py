"""A Hivestuck battle as a Gaia thread."""

from tests.simulation.forum import Board
from tests.simulation.hivestuck.style import Style
from tests.simulation.hivestuck.turns import EnemyPost

_MULE = "Hivestuck"
_MISHAPS = ("it lands on you with all 4 feet", "a girder swings into you", "you are dragged 20 yards",
            "shrapnel finds you", "you bark a shin", "you slip clear")  # fmt: skip


def write(battle, rng):
    board = Board(rng, [troll.account for troll in battle.trolls])
    styles = {troll: Style(rng, board.voices[troll.account], battle) for troll in battle.trolls}
    introduced = set()
    for turn in battle.log:
        if isinstance(turn, EnemyPost):
            board.post(_MULE if battle.kind == "boss" else battle.trolls[0].account, turn.at, _enemy(battle, turn))
            continue
        troll, voice = turn.troll, board.voices[turn.troll.account]
        introducing = troll not in introduced
        introduced.add(troll)
        foe = battle.enemy or next(other for other in battle.trolls if other.side != troll.side)
        story = voice.story(
            f"{troll.name} {troll.surname}" if introducing else voice.call(troll),
            f"the {foe.name}" if battle.enemy else voice.call(foe),
        )
        figures = styles[troll].figures(turn, introducing)
        board.play(
            troll.account,
            turn.at,
            figures if turn.role == "faulty" else f"{story}\n\n{figures}",
            dice=f"{len(turn.faces)}d{turn.sides}: {' '.join(map(str, turn.faces))}" if turn.faces else None,
            turn=turn.role not in ("intro", "faulty"),
            fault=turn.fault,
        )
    return board.fixture(f"=> [{battle.kind.upper()}] Trouble at the depot", "gaia-guild", "hivestuck", (_MULE,))


def _enemy(battle, post):
    enemy = battle.enemy
    if not post.table:
        return f"The {enemy.name} goes quiet. The battle is over!\n[b]HP: {max(post.hp, 0)}/{enemy.max_hp}[/b]"
    rows = "\n".join(
        f"If you rolled a {number}, {mishap}. Take {row.damage} dmg"
        + (" and deal double damage with your attack." if row.doubles else ".")
        for number, (mishap, row) in enumerate(zip(_MISHAPS, post.table, strict=True), 1)
    )
    hp = f"{'HP' if (post.round or 1) > 1 else 'STARTING HP'}: {post.hp}/{enemy.max_hp}"
    if post.round:
        return f"[center][b]{enemy.name}[/b]\n{hp}\n[b]ROUND {post.round}[/b][/center]\n{rows}"
    return f"[quote][b]{enemy.name}[/b]\nIt has not been fed in 9 sweeps.\nMINIBOSS {hp}\n{rows}[/quote]"
