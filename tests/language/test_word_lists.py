from pathlib import Path

import pytest

from tests.support import write
from tools import word_lists
from twindoc.language.lexicon import WORDS_FILE, read_words


def test_the_shipped_words_are_as_the_generator_leaves_them(tmp_path):
    word_lists.main(["words", "--out", str(tmp_path / "words.txt")])
    assert (tmp_path / "words.txt").read_text("utf-8") == WORDS_FILE.read_text("utf-8")


@pytest.mark.parametrize("name", ["sounds", "homophones"])
def test_the_shipped_sounds_are_as_the_generator_leaves_them(tmp_path, name):
    word_lists.main([name, "--out", str(tmp_path / "made.txt")])
    shipped = word_lists.TABLES / f"{name}.txt"
    assert (tmp_path / "made.txt").read_text("utf-8") == shipped.read_text("utf-8")


def test_a_project_adds_words_and_not_stems(here):
    verbs = {"删除": "Deletes", "创建": "Creates", "复制": "Copies", "检查": "Checks"}
    write("a.po", "".join(f'msgid "{en} the beehive."\nmsgstr "{zh}蜂箱。"\n\n' for zh, en in verbs.items()))
    word_lists.main(["words", ".", "--out", "words.txt"])
    assert read_words(Path("words.txt")) == read_words(WORDS_FILE) | {"蜂箱": "beehive"}


def test_phrases_are_dropped():
    listed = dict.fromkeys(["一个", "一个三维", "模型", "对模型", "模型的", "对角线"], "")
    assert list(word_lists.word_lines(listed, set())) == ["一个", "对角线", "模型"]


def test_followers_are_sorted_by_how_often_they_follow(here):
    write("a.md", "返回返回返回返回，返还返还，返航。\n")
    word_lists.main(["followers", ".", "--out", "followers.txt"])
    assert "返 还,回" in Path("followers.txt").read_text("utf-8").splitlines()
