"""Documents the sample library `signals` with twindoc, autodoc and mkdocstrings, and says what each shows.

    python tools/benchmarks/reference/compare.py PYTHON [--keep FOLDER]

PYTHON has sphinx, mkdocs, mkdocs-material and mkdocstrings[python]. The other two get the options that
show the most. The docstrings are reST, which mkdocstrings reads as Markdown.
"""

from __future__ import annotations

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path

from bs4 import BeautifulSoup

OUTSIDE = "https://example.org/python/"

TWINDOC = {
    "docs/zh/index.rst": "首页\n====\n",
    "docs/en/index.rst": "Home\n====\n",
    "twindoc.toml": f"""source = "docs"
package = "signals"
path = ["."]
site.repository = "https://example.org/blob/main"
reference.inherited = ["signals.Scaler"]
reference.intersphinx.python = ["{OUTSIDE}", "python.inv"]
""",
}
AUTODOC = {
    "conf.py": f"""import sys
sys.path.insert(0, ".")
extensions = [f"sphinx.ext.{{each}}" for each in "autodoc autosummary intersphinx napoleon viewcode".split()]
autodoc_typehints = "both"
autodoc_default_options = {{
    "members": True, "undoc-members": True, "show-inheritance": True, "special-members": "__len__"
}}
intersphinx_mapping = {{"python": ("{OUTSIDE}", "python.inv")}}
""",
    "index.rst": """API
===

.. autosummary::

   signals.Scaler
   signals.scale

.. automodule:: signals
   :inherited-members: ValueError, Exception, BaseException, Enum

.. automodule:: signals.filters
""",
}
MKDOCSTRINGS = {
    "mkdocs.yml": """site_name: API
theme: {name: material, font: false}
plugins:
- mkdocstrings:
    handlers:
      python:
        paths: [.]
        inventories: [{url: "INVENTORY", base_url: "OUTSIDE"}]
        options:
          docstring_style: auto
          inherited_members: true
          merge_init_into_class: true
          separate_signature: true
          show_if_no_docstring: true
          show_root_heading: true
          show_signature_annotations: true
          signature_crossrefs: true
          summary: true
""",
    "docs/index.md": "::: signals\n\n::: signals.filters\n",
}


class Site:
    def __init__(self, folder: Path) -> None:
        pages = (page for page in sorted(folder.rglob("*.html")) if "_modules" not in page.parts)
        self.folder = folder
        self.soup = BeautifulSoup("".join(page.read_text("utf-8") for page in pages), "html.parser")
        self.has_source = bool(self.soup.select(".viewcode-link, .mkdocstrings-source"))
        for listing in self.soup.select(".mkdocstrings-source, .headerlink, .viewcode-link"):
            listing.decompose()  # or the code itself would answer every question
        self.text = re.sub(r"\s", "", self.soup.get_text()).replace("->", "→")

    def says(self, *patterns: str) -> bool:
        return all(re.search(pattern.replace(" ", ""), self.text) for pattern in patterns)

    def links(self, text: str, address: str, after: str = "") -> bool:
        """`after` is the end of the text before the link."""
        found = (
            link for link in self.soup.select(f"a[href*='{address}']") if link.get_text().startswith(text)
        )
        return any(link.parent.get_text().partition(text)[0].endswith(after) for link in found)

    def lists(self, name: str) -> bool:
        return f"\n{name} ".encode() in b"\n" + zlib.decompress(
            (self.folder / "objects.inv").read_bytes().split(b"\n", 4)[4]
        )


QUESTIONS: dict[str, Callable[[Site], object]] = {
    "types in signatures": lambda site: site.says(r"size: int,?\) → Iterator"),
    "types beside parameters": lambda site: site.says(r"size \(?int\)? .{0,8}The length of a piece"),
    "links to own types": lambda site: site.links("Mode", "#signals.Mode"),
    "links to outside types": lambda site: site.links("Fraction", OUTSIDE),
    "types imported for checkers": lambda site: site.links("Path", OUTSIDE),
    "overloads": lambda site: site.says(r"x: list\[float\], factor: float = 2.0,?\) → list"),
    "base classes": lambda site: site.says("(Bases:|基类：) Base"),
    "enum members": lambda site: site.says("WRAP = 'wrap'", "It is moved to the nearer end"),
    "#: comments": lambda site: site.says("It comes in at the other end", "The greatest sample so far"),
    "dataclass fields": lambda site: site.says("high: float = 1.5.{0,60}The upper end"),
    "re-exported constants": lambda site: site.says("EPSILON: float = 0.125"),
    "async, class and static methods, properties": lambda site: site.says(
        "async", "classmethod", "static", "property"
    ),
    "inherited members": lambda site: site.lists("signals.Scaler.reset"),
    "module docstring": lambda site: site.says("Filters that work on whole signals"),
    "summary table": lambda site: site.says(r"scale.{0,40}Multiply by a factor\..*Multiply by a factor"),
    "general index": lambda site: (site.folder / "genindex.html").exists(),
    "source": lambda site: site.has_source,
    "Raises, Yields, Warns, Notes": lambda site: site.says(
        "If it cannot be read", "The next piece", "If the last piece is short", "The recurrence is"
    ),
    "See Also, linked": lambda site: any(
        "Changes the level" in link.find_parent(["dl", "p", "tr"]).get_text()
        for link in site.soup.select(":is(dl, p, tr) a[href*='#signals.scale']")
    ),
    "citations": lambda site: site.links("[Brown56]", "#", "that of "),
    "footnote 1 in two docstrings": lambda site: site.links("[2]", "#", "as in "),
    "version notes": lambda site: site.soup.select(".versionadded") and site.soup.select(".deprecated"),
    "prose between examples": lambda site: site.says(r"3\.0.{0,8}A list gives a list:>>>"),
    "short references": lambda site: site.links("fit", "#signals.Scaler.fit", "Call "),
    "members in objects.inv": lambda site: (
        site.lists("signals.Scaler.fit") and site.lists("signals.Mode.CLIP")
    ),
}


def build(folder: Path, files: dict[str, str], *commands: list[str]) -> Path:
    shutil.copytree(Path(__file__).with_name("signals"), folder / "signals")
    names = "".join(f"{name} py:class 1 all.html#$ -\n" for name in ("pathlib.Path", "fractions.Fraction"))
    header = b"# Sphinx inventory version 2\n# Project: Python\n# Version: 3\n# zlib\n"
    (inventory := folder / "python.inv").write_bytes(header + zlib.compress(names.encode()))
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        filled = text.replace("INVENTORY", inventory.as_uri()).replace("OUTSIDE", OUTSIDE)
        (folder / name).write_text(filled, "utf-8")
    for command in commands:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode:
            sys.exit(done.stdout + done.stderr)
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("--keep", type=Path, help="copy the three sites here, to read them")
    args = parser.parse_args()
    ours, theirs = [sys.executable, "-m", "twindoc"], [str(Path(args.python).absolute()), "-m"]
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary)
        both = build(root / "twindoc", TWINDOC, [*ours, "new", "signals"], [*ours, "build"]) / "build/html"
        folders = {
            "English": both / "en",
            "Chinese": both / "zh",
            "autodoc": build(root / "autodoc", AUTODOC, [*theirs, "sphinx", ".", "site"]) / "site",
            "mkdocstrings": build(root / "mkdocstrings", MKDOCSTRINGS, [*theirs, "mkdocs", "build"]) / "site",
        }
        sites = list(map(Site, folders.values()))
        print(" " * 45, *(f"{name:<8}" for name in folders))
        for name, question in QUESTIONS.items():
            print(f"{name:<45}", *(f"{'yes' if question(site) else 'no':<8}" for site in sites))
        if args.keep:
            shutil.copytree(root, args.keep, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
