import pytest

from twindoc.alignment.matching import align
from twindoc.glossary import load_glossary
from twindoc.language.lexicon import Lexicon
from twindoc.language.sentences import sentences
from twindoc.language.stems import stem

LEXICON = Lexicon(load_glossary([]).word_pairs())


def linked(chinese, english):
    links = align(sentences(chinese), sentences(english), LEXICON)
    return [(list(link.chinese), list(link.english)) for link in links]


@pytest.mark.parametrize(
    "parts",
    [
        ["读取文件。", "失败时返回 0.5！"],
        ["Reads a file, e.g. a log.", "It calls ``a. B`` first.", "See os.path (or so. Maybe)."],
        ["One axis.", "x is its size."],
    ],
)
def test_sentences_end_at_stops_outside_code_and_asides(parts):
    assert sentences(" ".join(parts)) == parts


def test_forms_of_a_word_share_a_stem():
    for forms in ("use used using", "class classes", "normalize normalization", "specify specified"):
        assert len({stem(form) for form in forms.split()}) == 1
    assert stem("The") == ""


def test_a_moved_sentence_is_followed():
    english = "Opens the file. Returns the number of bytes."
    assert linked("返回字节数。打开文件。", english) == [([0], [1]), ([1], [0])]


def test_merged_sentences_make_one_link():
    assert linked("打开文件，并返回字节数。", "Opens the file. Returns the number of bytes.") == [
        ([0], [0, 1])
    ]


def test_a_dropped_sentence_is_in_no_link():
    english = "Opens the file. A timeout raises an exception. Returns the number of bytes."
    assert linked("打开文件。返回字节数。", english) == [([0], [0]), ([1], [2])]


def test_unknown_words_pair_by_their_place():
    english = "Opens the file. Zebras graze. Returns the number of bytes."
    assert linked("打开文件。斑马吃草。返回字节数。", english) == [([0], [0]), ([1], [1]), ([2], [2])]


def test_an_empty_side_has_no_links():
    assert align([], ["Text."], LEXICON) == align(["文本。"], [], LEXICON) == []


def test_the_lexicon_answers_both_ways_and_knows_the_glossary():
    assert stem("files") in LEXICON.english("文件")
    assert "文件" in LEXICON.chinese(stem("file"))
    assert stem("stride") in LEXICON.english("步幅")
    assert LEXICON.words("打开 file 文件") == ["打开", "文件"]
