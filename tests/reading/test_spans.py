from auditor.reading.reader import Reader
from auditor.reading.vocabulary import load_vocabulary
from auditor.thread import Line


def read(text):
    return Reader(load_vocabulary("hivestuck")).line(Line(text))


def figure_in(text):
    line = read(text)
    return line.span_of(line.whole.find("AMOUNT"))


def test_a_span_knows_the_tokens_on_either_side():
    figure = figure_in("HP: 13, then")
    assert (figure.token_before.text, figure.token_after.text) == (":", ",")
    assert figure.follows("STOP", "COLON")
    assert figure.precedes("COMMA")
    assert not figure.follows("COMMA")
    assert not figure.precedes("COLON")


def test_nothing_stands_beyond_the_ends_of_a_line():
    figure = figure_in("13")
    assert (figure.token_before, figure.token_after) == (None, None)
    assert not figure.follows("AMOUNT")
    assert not figure.precedes("AMOUNT")
    assert not figure.line.is_cue(figure.token_after, "negation")


def test_a_cue_is_found_only_inside_the_span():
    lead_up = figure_in("not yet, never down to 13 and not lower").lead_up
    assert lead_up.words == ["never", "down", "to"]
    assert [cue.text for cue in lead_up.saying("negation")] == ["never"]
    assert lead_up.opens_with("negation")


def test_a_word_is_a_cue_only_as_a_whole():
    line = read("")
    assert line.is_cue("not", "negation")
    assert not line.is_cue("not today", "negation")


def test_only_its_own_sentence_makes_a_span_a_question():
    assert figure_in("Is it 13, then? Fine.").asked
    assert not figure_in("HP 13. Is that right?").asked
