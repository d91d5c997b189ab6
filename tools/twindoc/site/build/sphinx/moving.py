"""Sphinx's cache is full of absolute paths. This brings it to a checkout in another folder."""

import os
import pickle
from io import BytesIO
from pathlib import Path, PurePath


def can_move(site: Path, old: str, new: str) -> bool:
    """Not if a page shows the old path: it may be the author's own words."""
    files = filter(Path.is_file, site.rglob("*")) if old != new else ()
    return not any(os.fsencode(old + os.sep) in file.read_bytes() for file in files)


def moved(data: bytes, old: str, new: str) -> bytes:
    """A pickle, with the folder `new` in place of `old` in every string and path."""
    if old == new:
        return data
    within, found = old + os.sep, []

    class Finder(pickle.Pickler):
        def persistent_id(self, value: object) -> int | None:
            is_text = type(value) is str or isinstance(value, PurePath)
            if not is_text or within not in (text := f"{value}{os.sep}"):
                return None
            found.append(type(value)(text.replace(within, new + os.sep)[:-1]))  # type: ignore[call-arg]
            return len(found) - 1

    class Replacer(pickle.Unpickler):
        def persistent_load(self, number: int) -> object:
            return found[number]

    Finder(marked := BytesIO()).dump(pickle.loads(data))
    return pickle.dumps(Replacer(BytesIO(marked.getvalue())).load())
