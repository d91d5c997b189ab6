import re

import pytest

from twindoc.language import cues, tex
from twindoc.language.lexicon import Lexicon
from twindoc.language.numerals import whole_number
from twindoc.language.sentences import sentences, spans_between
from twindoc.language.stems import stem
from twindoc.text.patterns import lazy


@pytest.mark.parametrize(
    ("cue", "with_it", "without"),
    [
        (cues.IF, "如果为空|当x为0时|若不存在|If empty|unless set", "应当为空|当前目录|若干个|a diff"),
        (
            cues.NOT,
            "不保留|没有值|cannot be|isn't|no bias",
            "不同的值|是不是|不超过 3|not only|no more than|未知",
        ),
        (cues.DENIAL, "不保留|未启用|without bias", "不同的值|notes"),
        (cues.OTHERWISE, "否则为 0|Otherwise 0", "是否为 0|elsewhere"),
    ],
)
def test_a_cue_is_told_from_words_that_look_like_it(cue, with_it, without):
    found = [text for text in f"{with_it}|{without}".split("|") if re.search(cue, text, re.ASCII)]
    assert found == with_it.split("|")


def test_a_numeral_has_its_value_in_either_language():
    assert [whole_number(word) for word in ("两", "二", "Two", "2", "十")] == [2, 2, 2, 2, 10]


def test_marks_within_brackets_part_nothing():
    text = "a, [N, (C, 2)],,[0, 1), b"
    assert [text[start:end] for start, end in spans_between(",", text)] == [
        "a",
        " [N, (C, 2)]",
        "",
        "[0, 1)",
        " b",
    ]


def test_a_sentence_may_open_with_a_setting():
    assert sentences("The image. shape=[N, C].") == ["The image.", "shape=[N, C]."]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (r"\mathrm{out} = \dfrac{x}{2} \cdot \left( y \right)", r"out=\frac{x}{2} * (y)"),
        (r"H_{out} \leq 3", "H_out <= 3"),
        (
            r"\begin{cases} 0 & \text{其他} \end{cases}",
            r"\left\{\begin{array}{ll} 0 & else \end{array}\right.",
        ),
        ("lib.exp(x)", r"\exp(x)"),
    ],
)
def test_tex_that_is_only_set_differently_has_the_same_tokens(one, other):
    assert tex.tokenize(one) == tex.tokenize(other)


def test_words_of_a_formula_take_names_apart():
    assert tex.words(r"H_{out} \ne \begin{bmatrix} 1.5 \end{bmatrix}") == ["h", "out", "!=", "1.5"]


def test_the_glossary_comes_before_what_is_learnt_and_that_before_what_is_shipped():
    lexicon = Lexicon([(["文件"], "dossiers")], {"文件": ["packag"]})
    assert lexicon.translations("文件")[:3] == [stem("dossier"), stem("packages"), stem("file")]


def test_stems_stay_as_projects_have_stored_them():
    words = "packages derivative normalization convolution generator classes"
    assert list(map(stem, words.split())) == ["packag", "derivativ", "normal", "convolut", "gener", "clas"]


def test_a_lazy_pattern_is_compiled_on_first_use():
    broken = lazy("(")
    with pytest.raises(re.error):
        broken.search("")
    assert lazy("a", re.IGNORECASE).findall("aA") == ["a", "A"]
