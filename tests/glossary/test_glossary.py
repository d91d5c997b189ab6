import pytest

from tests.support import write


@pytest.fixture
def glossary(here):
    write("twindoc.toml", 'glossaries = ["terms.toml"]')
    return lambda text: write("terms.toml", f"version = 1\n{text}")


def test_one_line_adds_a_term(here, glossary):
    glossary('[wording]\n"张量核心" = ["张量核"]\n"显存" = ["GPU 内存"]')
    (finding,) = here.lint("会占用 GPU 内存。").json["findings"]
    assert (finding["rule"], finding["column"], finding["end_column"]) == ("terms/wording", 5, 11)
    assert '"显存"' in finding["message"]


def test_the_preferred_term_is_not_reported_for_holding_its_variant(here, glossary):
    glossary('[wording]\n"张量核心" = ["张量核"]')
    assert here.lint("使用张量核心。").rules == []
    assert here.lint("使用张量核。").rules == ["terms/wording"]


def test_a_project_may_prefer_the_other_word(here, glossary):
    glossary('[wording]\n"步幅" = ["步长"]')
    assert here.lint("步幅为 1。").rules == []
    assert here.lint("步长为 1。").rules == ["terms/wording"]


def test_an_empty_list_switches_a_term_off(here, glossary):
    glossary('[wording]\n"步长" = []')
    assert here.lint("步幅为 1。").rules == []


def test_context_decides(here, glossary):
    glossary(
        '[wording]\n"核" = { variants = ["内核"], when = ["卷积"], unless = ["Linux"], reason = "Why." }'
    )
    found = here.lint("卷积的内核。系统的内核。卷积依赖 Linux 内核。").json["findings"]
    assert [(finding["column"], finding["message"][-4:]) for finding in found] == [(4, "Why.")]


def test_editing_the_glossary_outdates_the_cache(here, glossary):
    glossary("")
    assert here.lint("占用内存。").rules == []
    glossary('[wording]\n"显存" = ["内存"]')
    assert here.lint("占用内存。").rules == ["terms/wording"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version = 2", "terms.toml:1: this twindoc reads version 1 of this file, not 2"),
        ("[typo]", "begin the file with version = 1"),
        ("version = 1\n[typos]", "terms.toml:2: unknown setting typos; did you mean typo?"),
        (
            'version = 1\n[typo]\n"甲" = ["乙"]\n"丙" = { variant = [] }',
            "terms.toml:4: unknown setting variant",
        ),
        ('version = 1\n[typo]\n"甲" = [""]', "terms.toml:3: a variant is empty"),
    ],
)
def test_a_bad_glossary_names_its_line(here, glossary, text, message):
    write("terms.toml", text)
    outcome = here.lint("正文。")
    assert (outcome.status, message in outcome.err) == (2, True), outcome.err
