"""CPU time for each character of Markdown and of reST, beside AutoCorrect, in one run.

    python tools/benchmarks/markups.py REPOSITORY

autocorrect must be on PATH. A seeded draw of its Chinese pages is linted with no cache, in one process.
"""

from __future__ import annotations

import argparse
import random
import statistics
import sys
import tempfile
from pathlib import Path

from costs import measure

from twindoc.text.characters import count_han

LINT = [sys.executable, "-m", "twindoc", "lint", "--no-cache", "--jobs", "1"]


def draw(repository: Path, suffix: str, characters: int) -> list[str]:
    texts = [file.read_text("utf-8") for file in sorted(repository.rglob(f"*{suffix}"))]
    texts = [text for text in texts if count_han(text) > 20]
    random.Random(0).shuffle(texts)
    drawn = []
    while texts and characters > 0:
        drawn.append(texts.pop())
        characters -= len(drawn[-1])
    return drawn


def written(folder: Path, texts: list[str], suffix: str) -> Path:
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / f"{number}{suffix}").write_text(text, "utf-8")
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--characters", type=int, default=500_000)
    args = parser.parse_args()
    for suffix, kind in ((".rst", "txt"), (".md", "md")):
        with tempfile.TemporaryDirectory() as folder:
            once, tenfold = (draw(args.repository, suffix, times * args.characters) for times in (1, 10))
            for name, texts, rounds in (("once", once, 3), ("tenfold", tenfold, 1)):
                pages, size = written(Path(folder, name), texts, suffix), sum(map(len, texts))
                ours, theirs = (
                    statistics.median(measure(command, pages).cpu for _ in range(rounds)) / size * 1e6
                    for command in (LINT, ["autocorrect", "--lint", "--type", kind, "."])
                )
                print(f"{suffix:5}{len(texts):6} files {size:9} characters:", end=" ")
                print(f"twindoc {ours:.2f} µs each, AutoCorrect {theirs:.2f}")


if __name__ == "__main__":
    main()
