"""Markdown and notebooks show what GitHub and Jupyter show, in the original and through gettext."""

import json

import pytest

GUIDE = """
# Guide

See [below](#start), [the terms](terms.md#any) and [the notes](notes.ipynb#Set-Up-CUDA).

## Quick start {#start}

```math
x + 1
```

## 示例

## 示例

[![Badge](https://example.invalid/a.svg)](https://example.invalid/)
"""
BADGES = """
Badges
======

.. image:: https://example.invalid/a.svg
   :target: https://example.invalid/a

.. figure:: absent.png
   :target: https://example.invalid/b

   Its caption.
"""
CELLS = [
    {"cell_type": "markdown", "source": "# Notes\n\nSo:\n$$\nx\n=\ny\n- z\n$$\n\n```\n$$\nkept\n$$\n```"},
    {"cell_type": "markdown", "source": "## Set Up CUDA\n\n[Here](#Set-Up-CUDA)"},
    {"cell_type": "raw", "metadata": {"format": "text/html"}, "source": "<aside>HTML</aside>"},
    {"cell_type": "raw", "metadata": {"raw_mimetype": "text/markdown"}, "source": "**Markdown**"},
    {"cell_type": "raw", "metadata": {"format": "text/restructuredtext"}, "source": ".. note:: reST"},
]
ORIGINAL = """
# Home

See [the site][site] and [below](#1-overview).

## 1. Overview {#top-down}

```python
if ready:
    size = 8  # per device
```

[site]: https://example.invalid/a_(b)
"""
TRANSLATIONS = {
    "See [the site][site] and [below](#1-overview).": "见[网站][site]和[下文](#1-概述)。",
    "1. Overview {#top-down}": "1. 概述 {#top-down}",
    "if ready:\n    size = 8  # per device\n": "if ready:\n    size = 8  # 每个设备\n",
}


@pytest.fixture(scope="module")
def built(shared_project):
    project = shared_project
    project.write("docs/en/guide.md", GUIDE)
    project.write("docs/en/badges.rst", BADGES)
    project.write("docs/en/notes.ipynb", json.dumps({"cells": CELLS}))
    project.write("docs/zh/terms.md", "# 条款\n")
    problems = json.loads(project.build("--format", "json").out)["problems"]
    assert [each["kind"] for each in problems] == ["image.not_readable"]
    return project


def links(article):
    return {link.get_text(): link["href"] for link in article.select("a.reference")}


def test_headings_have_the_anchors_that_their_authors_link_to(built):
    article = built.html("en/guide").article
    assert [each["id"] for each in article.select("section section")] == ["start", "示例", "示例-1"]
    assert article.h2.get_text() == "Quick start#" and links(article)["below"] == "#start"
    assert links(article)["the notes"] == "notes.html#set-up-cuda"
    assert links(built.html("en/notes").article) == {"Here": "#set-up-cuda"}


def test_a_link_to_an_untranslated_page_leads_to_its_notice(built):
    assert links(built.html("en/guide").article)["the terms"] == "terms.html"


def test_formulas(built):
    assert "x + 1" in built.html("en/guide").select_one("div.math").get_text()
    notes = built.html("en/notes")
    assert "x = y - z" in " ".join(notes.select_one(".math").get_text().split())
    assert built.code("en/notes") == ["$$\nkept\n$$"]


def test_raw_cells_are_shown_in_their_format(built):
    article = built.html("en/notes").article
    shown = [article.select_one(each).get_text() for each in ("aside", "strong", ".note p:last-child")]
    assert shown == ["HTML", "Markdown", "reST"]


def test_an_image_that_cannot_be_shown_keeps_its_link(built):
    assert links(built.html("en/guide").article)["Image: Badge"] == "https://example.invalid/"
    assert links(built.html("en/badges").article) == {
        "Image: a.svg": "https://example.invalid/a",
        "Missing image: absent.png": "https://example.invalid/b",
    }


def test_gettext_keeps_code_numbered_headings_and_reference_links(project):
    conf = "extensions = ['myst_parser']\ngettext_additional_targets = ['literal-block']\n"
    project.write("docs/conf.py", conf)
    project.write("docs/index.md", ORIGINAL)
    quoted = ([json.dumps(text, ensure_ascii=False) for text in entry] for entry in TRANSLATIONS.items())
    entries = "\n".join("msgid {}\nmsgstr {}\n".format(*entry) for entry in quoted)
    project.write("docs/locales/zh_CN/LC_MESSAGES/index.po", entries)
    assert project.build("--strict").status == 0
    article = project.html("zh/index").article
    assert article.h2.get_text() == "1. 概述#" and article.select("#top-down")
    assert links(article) == {"网站": "https://example.invalid/a_(b)", "下文": "#top-down"}
    assert project.code("zh/index") == ["if ready:\n    size = 8  # 每个设备"]
