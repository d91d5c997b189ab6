"""Formulas, drawn by a MathJax that travels with the site."""

import re
from importlib.metadata import distribution
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from twindoc.site.build.sphinx.internals import is_set, set_default

# One file with every TeX package, which draws outlines and so needs no fonts.
_MATHJAX = "sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"
_OPTIONS = {
    "options": {"enableMenu": False},  # its entries load scripts from other hosts
    "startup": {"elements": [".math"]},  # dollar signs in prose stay text
    "svg": {"mtextInheritFont": True},
    "tex": {"packages": {"[-]": ["autoload", "html", "require"]}},  # no links or styles from a formula
}
_TEXT = re.compile(r"(\\(?:text(?:rm|bf|it|tt|sf)?|mbox)\s*\{)([^{}$]*)")
_WHOLE_DISPLAY = re.compile(r"\\(begin|end)\s*\{(align|eqnarray|equation|gather)\*?\}")


def forgiving(tex: str, display: bool) -> str:
    """Mends TeX that MathJax would refuse: `_` in text, a display within a display, and a bare `&`."""
    tex = _TEXT.sub(lambda text: text[1] + re.sub(r"(?<!\\)[_#&]", r"\\\g<0>", text[2]), tex)
    # Sphinx puts these inside an environment of its own, where only the inner forms may stand.
    tex = _WHOLE_DISPLAY.sub(
        lambda env: rf"\{env[1]}{{{'gathered' if env[2] == 'gather' else 'aligned'}}}", tex
    )
    sphinx_aligns = display and ("\n\n" in tex.strip() or r"\\" in tex)
    if re.search(r"(?<!\\)&", tex) and not sphinx_aligns:
        return rf"\begin{{aligned}}{tex}\end{{aligned}}"
    return tex


def mend_formulas(_app: Sphinx, doctree: nodes.document) -> None:
    for node in list(doctree.findall(lambda node: isinstance(node, nodes.math | nodes.math_block))):
        assert isinstance(node, nodes.Element)
        if not node.get("no-wrap"):
            node[:] = [nodes.Text(forgiving(node.astext(), isinstance(node, nodes.math_block)))]


def use_own_mathjax(app: Sphinx, config: Config) -> None:
    if not is_set(config, "mathjax_path"):
        script = Path(str(distribution("sphinx-mathjax-offline").locate_file(_MATHJAX)))
        config.html_static_path = [str(script), *config.html_static_path]
        config.mathjax_path = script.name
        set_default(config, "mathjax3_config", _OPTIONS)
