"""Posts that quote, recap or imagine figures, most of them the opponent's."""

from typing import NamedTuple

import pytest

from tests.rules.battles import assert_found, serious
from tests.script import audit_script


class Battle(NamedTuple):
    game: str
    script: str  # its last post but one is the one that varies
    own: str
    wrong: str
    rule: str

    def audit(self, own, above="", below=""):
        script = self.script.format(own=own, above=above and f"{above} / ", below=below and f" / {below}")
        return audit_script(script, self.game)


PIER = Battle(
    "fallen-grid",
    """
Kettle: Ada Voss steps onto the pier and bows.
    BP 1200 | Fighting 30 | Energy Power 10 | Reflexes 10 | Resilience 20
    HP 60/60 | Pool 100 | Melee +30 | Ranged +10 | Defense 50 | Damage +1 | DR 1
    Starting roll [1d100: 80]
Moth: Bram Oake rolls his shoulders and waits.
    BP 1500 | Fighting 40 | Energy Power 20 | Reflexes 25 | Resilience 30
    HP 90/90 | Pool 130 | Melee +40 | Ranged +20 | Defense 65 | Damage +2 | DR 2
    Starting roll [1d100: 20]
Kettle: Ada circles.
    Standard: none
    Standard: none
    Bonus: none
    BP 1200 | HP 60/60 | Pool 100 | Melee +30 | Ranged +10 | Defense 50 | Damage +1 | DR 1
Moth: Bram waits.
    Standard: none
    Standard: none
    Bonus: none
    BP 1500 | HP 90/90 | Pool 130 | Melee +40 | Ranged +20 | Defense 65 | Damage +2 | DR 2
Kettle: Ada jabs.
    Standard: Strike [1d100+30: 80] damage [1d8+1: 7]
    BP 1200 | HP 60/60 | Pool 100 | Melee +30 | Ranged +10 | Defense 50 | Damage +1 | DR 1
Moth: Bram answers.
    Took 5 from Ada
    Standard: Strike [1d100+40: 90] damage [1d8+2: 9]
    BP 1500 | HP 85/90 | Pool 130 | Melee +40 | Ranged +20 | Defense 65 | Damage +2 | DR 2
Kettle: Ada reels and kicks.
    {above}Took 8 from Bram
    Standard: Strike [1d100+30: 75] damage [1d8+1: 6]
    {own}{below}
Moth: Bram grunts.
    Took 4 from Ada
    Standard: Strike [1d100+40: 70] damage [1d8+2: 5]
    BP 1500 | HP 81/90 | Pool 130 | Melee +40 | Ranged +20 | Defense 65 | Damage +2 | DR 2
""",
    "HP: 52 / Pool: 100 / Defense: 50 / DR: 1",
    "HP: 58 / Pool: 100 / Defense: 50 / DR: 1",
    "FG-53",
)
STRIFE = Battle(
    "hivestuck",
    """
Kettle: Adrava Vossik steps onto the pier and bows. / Adrava: teen, 20/20 HP
Moth [2d6: 5 3]: Bramik Oakken swings first. Bramik is an adult with 40/40 HP. / 4 damage
Kettle [2d6: 4 3]: Adrava jabs back. / 3 damage / HP: 16/20
Moth [2d6: 6 1]: Bramik shoves her. / 2 damage / HP: 37/40
Kettle [2d6: 5 5]: Adrava reels and kicks. / {above}{own}{below}
Moth [2d6: 4 1]: Bramik grunts. / 2 damage / HP: 32/40
""",
    "5 damage / HP: 14/20",
    "5 damage / HP: 15/20",
    "HS-33",
)
REMARKS = [
    (PIER, '[quote author="Moth" source="/post/6/thread" timestamp="1"]HP 85/90, BP 1500[/quote]'),
    (PIER, "[quote=Bram]HP 85/90, BP 1500, DR 2[/quote]"),
    (PIER, "[quote]HP 85/90 | Pool 130[/quote]"),
    (PIER, "[quote]BP 1500 ... Defense 65[/quote]"),
    (PIER, '"HP 85/90" lol'),
    (PIER, "Recap: Bram is on 85/90 HP with Defense 65 and DR 2."),
    (PIER, "you're on 85 HP, Defense 65, DR 2 right?"),
    (PIER, "He's at HP 85/90, Defense 65, DR 2"),
    (PIER, "His stats: HP 85/90, Pool 130, Defense 65, DR 2"),
    (PIER, "Enemy stats / HP: 85/90 / Defense: 65 / DR: 2 / My stats"),
    (PIER, "Bram: / HP: 85/90 / Defense: 65 / DR: 2 / Ada:"),
    (PIER, "Tracker: Bram HP 85/90, Pool 130, DR 2"),
    (PIER, "HP 85/90 for Bram"),
    (PIER, "If you Power Up you'd have BP 1875 and Edge 1, so DR 4, Damage +4"),
    (PIER, "If I had Defense 65, DR 2 and HP 90 I'd be fine"),
    (PIER, "Next turn I'll Power Up: BP 1500, Pool 90, HP 52/60"),
    (PIER, "Defense 65?? HP 85/90?? DR 2?? how"),
    (PIER, "BP 1500 vs my 1200, no Edge"),
    (PIER, "Last post you had HP 90/90, Pool 130, Defense 65"),
    (PIER, "You used Standard: Strike and Bonus: nothing, so you still have Pool 130"),
    (PIER, "Bram takes 4 if that hits, HP 81/90"),
    (STRIFE, "[quote=Bramik]HP: 37/40, 2 dmg[/quote]"),
    (STRIFE, "[quote]HP: 37/40[/quote]"),
    (STRIFE, ">HP: 37/40"),
    (STRIFE, '"HP: 37/40" lol'),
    (STRIFE, "Recap: Bramik is on 37/40 and dealt 2 damage."),
    (STRIFE, "Recap: Bramik hit for 4, Adrava hit for 3, Bramik hit for 2."),
    (STRIFE, "So far: 4 damage, 3 damage, 2 damage"),
    (STRIFE, "Last round I did 3 damage and you did 2"),
    (STRIFE, "He's at 32/40"),
    (STRIFE, "Bramik: / HP: 37/40 / Adrava:"),
    (STRIFE, "Bramik (adult) - HP 37"),
    (STRIFE, "HP: 37 (Bramik), 14 (Adrava)"),
    (STRIFE, "Tip: roll a 6 and you'd deal 6 damage"),
    (STRIFE, "Thanks for only doing 2 damage"),
    (STRIFE, "Next turn I'll be on 8 HP at worst"),
    (STRIFE, "Worst case I drop to 8 HP"),
]
EDITED = [
    (PIER, "HP 54/60 / EDIT: took 8 not 6, so two lower"),
    (PIER, "HP 54/60 / EDIT: knock 2 more off my HP"),
    (PIER, "HP 54/60 / EDIT: / HP 52/60"),
    (PIER, "HP 54/60 / *52"),
    (STRIFE, "5 damage / HP: 15/20 / *14"),
    (STRIFE, "5 damage / HP: 15/20 / EDIT: one lower, sorry"),
    (STRIFE, "6 damage / HP: 14/20 / EDIT: make that 5"),
    (STRIFE, "6 damage / HP: 14/20 / edit: misread the die, it's a 5"),
]


@pytest.mark.parametrize(("battle", "remark"), REMARKS)
def test_they_are_not_taken_for_the_writers_own(battle, remark):
    for own in (battle.own, ""):
        assert serious(battle.audit(own, above=remark)) == []
        assert serious(battle.audit(own, below=remark)) == []


@pytest.mark.parametrize(("battle", "remark"), REMARKS)
def test_they_hide_no_slip_of_the_writers(battle, remark):
    audit = battle.audit(battle.wrong, above=remark)
    assert_found(audit, battle.rule, post=len(audit.posts) - 1)


@pytest.mark.parametrize(("battle", "own"), EDITED)
def test_a_note_in_the_post_mends_its_own_figure(battle, own):
    assert serious(battle.audit(own)) == []
