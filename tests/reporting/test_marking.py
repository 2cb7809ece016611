from auditor.reporting.marking import Marked, mark_differences, mark_excerpts
from tests.reporting.audits import excerpt


def shown(line: Marked) -> str:
    return "".join(f"<{run.text}>" if run.marked else run.text for run in line)


def test_excerpts_of_one_line_share_it_even_when_they_overlap():
    line = "Damage: 12\tHP: 19/30"
    marked = mark_excerpts(excerpt(line, words) for words in ("12", "HP: 19", "19/30"))
    assert [shown(one) for one in marked] == ["Damage: <12> | <HP: 19/30>"]


def test_long_prose_round_the_words_is_cut_between_words():
    (line,) = mark_excerpts([excerpt("waves " * 100 + "HP: 4" + " crash" * 100, "HP: 4")])
    assert shown(line) == "… " + "waves " * 14 + "<HP: 4>" + " crash" * 14 + " …"


def test_a_changed_number_is_marked_whole():
    before, after = mark_differences("Defense: 45, HP: 120", "Defense: 55, HP: 120")
    assert (shown(before), shown(after)) == ("Defense: <45>, HP: 120", "Defense: <55>, HP: 120")
