"""Does to a project's English what its authors do: moves, deletes and reorders."""

import random
import re
from pathlib import Path

_MOST_PAGES = 150
_PLAIN_PARAGRAPH = re.compile(r"[A-Z][^\n]*(?:\n[A-Za-z][^\n]*)*\.")
_MARK = re.compile(r"[-_.](?:cn|zh|en|zh[-_]cn)$", re.IGNORECASE)


def disturb(english: list[Path], chinese: list[Path], seed: int = 0) -> None:
    """Of the pages named like a Chinese one, a tenth is renamed, a tenth deleted and the rest edited."""
    chance = random.Random(seed)
    translated = {_MARK.sub("", page.stem) for page in chinese}
    twins = [page for page in english if _MARK.sub("", page.stem) in translated]
    for page in chance.sample(twins, min(len(twins), _MOST_PAGES)):
        fate = chance.randrange(10)
        if fate == 0:
            page.rename(page.with_stem(f"renamed-{page.stem}"))
        elif fate == 1:
            page.unlink()
        else:
            page.write_bytes(_reordered(page.read_bytes().decode(), chance).encode())


def _reordered(text: str, chance: random.Random) -> str:
    blocks = text.rstrip("\n").split("\n\n")
    for _ in range(chance.randint(1, 3)):
        plain = [index for index, block in enumerate(blocks) if _PLAIN_PARAGRAPH.fullmatch(block)]
        if len(plain) < 2:
            break
        first, second = chance.sample(plain, 2)
        change = chance.choice(("swap", "move", "delete"))
        if change == "swap":
            blocks[first], blocks[second] = blocks[second], blocks[first]
        elif change == "move":
            blocks.insert(second, blocks.pop(first))
        else:
            del blocks[first]
    return "\n\n".join(blocks) + "\n"
