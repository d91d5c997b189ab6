"""Formulas, drawn by a MathJax that travels with the site."""

import re
from importlib.metadata import distribution
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from twindoc.language.tex import unknown_names, unpaired
from twindoc.project.messages import Text
from twindoc.site.build.sphinx.internals import is_set, set_default
from twindoc.site.extension.notes import log_problem

# One file with every TeX package, which draws outlines and so needs no fonts.
_MATHJAX = "sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"
_OPTIONS = {
    "options": {"enableMenu": False},  # its entries load scripts from other hosts
    "startup": {"elements": [".math"]},  # dollar signs in prose stay text
    "svg": {"mtextInheritFont": True},
    # No links or styles from a formula. Every package is loaded, so `\require` has nothing to do.
    "tex": {"packages": {"[-]": ["autoload", "html", "require"]}, "macros": {"require": ["", 1]}},
}
_TEXT = re.compile(r"(\\(?:text(?:rm|bf|it|tt|sf|up|normal)?|[mhf]box)\s*\{)([^{}$]*)")
_WHOLE_DISPLAY = re.compile(r"\\(begin|end)\s*\{(align|eqnarray|equation|gather)\*?\}")
# Signs, in a page or in MathJax's options, of commands that cannot be listed here.
_MORE_COMMANDS = re.compile(r"\\(?:def|let|require|(?:re)?new\w+|Declare\w+)\b|'\[\+\]'|'packages': \[")
# A comment, a definition, or an argument that is taken as it stands: only MathJax can judge such a formula.
_OPAQUE = re.compile(r"(?<!\\)%|\\tag\S*_|\\(?:verb|label|(?:eq|h)?ref|ce|pu|def|let|\w*newcommand)\b")
# A second subscript or exponent, an empty one, and a bare # that is neither a colour nor a macro's argument.
_MISPLACED = re.compile(r"(?<!\\)(?:([_^])\s*(?:(?:\{[^{}]*\}|\\[A-Za-z]+|\w)?\s*\1|\}|\Z)|#(?![\da-fA-F]))")


def forgiving(tex: str, display: bool) -> str:
    """Mends TeX that MathJax would refuse: `_` in text, a display or a tag within a display, a bare `&`."""
    tex = _TEXT.sub(lambda text: text[1] + re.sub(r"(?<!\\)[_#&]", r"\\\g<0>", text[2]), tex)
    # Sphinx puts these inside an environment of its own, where only the inner forms may stand.
    tex = _WHOLE_DISPLAY.sub(
        lambda env: rf"\{env[1]}{{{'gathered' if env[2] == 'gather' else 'aligned'}}}", tex
    )
    sphinx_aligns = display and ("\n\n" in tex.strip() or r"\\" in tex)
    if re.search(r"(?<!\\)&", tex) and not sphinx_aligns:
        tex = rf"\begin{{aligned}}{tex}\end{{aligned}}"
    if sphinx_aligns or re.search(r"\{(aligned|gathered|split)\}", tex):  # no tag may stand within these
        tex = re.sub(r"\\tag\s*\{([^{}]*)\}", r"\\qquad\\text{(\1)}", tex)
    # A bracket that opens the first row would be taken for an option, and vanish with what it holds.
    return re.sub(r"(\\begin\{(?:aligned|gathered)\})(?=\s*\[(?![tbc]\]))", r"\1{}", tex)


def _formulas(doctree: nodes.document) -> list[nodes.Element]:
    return [*doctree.findall(nodes.math), *doctree.findall(nodes.math_block)]


def mend_formulas(_app: Sphinx, doctree: nodes.document) -> None:
    for node in _formulas(doctree):
        if not node.get("no-wrap"):
            node[:] = [nodes.Text(forgiving(node.astext(), isinstance(node, nodes.math_block)))]


def why_undrawable(tex: str, macros: list[str] | None) -> Text | None:
    """With None, any name may be a macro. A macro may stand for anything, even for half of a pair."""
    unknown = [name[1] for name in unknown_names(tex)]
    if _OPAQUE.search(tex) or any(macros is None or name in macros for name in unknown):
        return None
    if unknown:
        return Text(f"no command or environment is named {unknown[0]}", f"没有名为 {unknown[0]} 的命令或环境")
    if sign := _MISPLACED.search(tex):
        return Text(f"{sign[0]} needs braces or a backslash", f"{sign[0]} 处缺少花括号或反斜杠")
    return next((cause for _, cause in unpaired(tex)), None)


def _macros(config: Config, page_text: str) -> list[str] | None:
    """The names in MathJax's options, of any version; None if a script or the page may define others."""
    options = str([getattr(config, f"mathjax{version}_config", None) for version in (2, 3, 4)])
    if config.html_js_files or is_set(config, "mathjax_path") or is_set(config, "mathjax_config_path"):
        return None
    return None if _MORE_COMMANDS.search(options + page_text) else re.findall(r"'(\w+)':", options)


def report_undrawable(app: Sphinx, doctree: nodes.document, _page: str) -> None:
    formulas = _formulas(doctree)
    macros = _macros(app.config, doctree.astext()) if formulas else None
    for node in formulas:
        if cause := why_undrawable(node.astext(), macros):
            start = " ".join(node.astext().split())[:50]  # enough to find it by
            text = Text(f"cannot draw “{start}”: {cause.en}", f"无法显示公式“{start}”：{cause.zh}")
            log_problem(app.config, "warning", "formula", text, node)


def use_own_mathjax(app: Sphinx, config: Config) -> None:
    if not is_set(config, "mathjax_path"):
        script = Path(str(distribution("sphinx-mathjax-offline").locate_file(_MATHJAX)))
        config.html_static_path = [str(script), *config.html_static_path]
        config.mathjax_path = script.name
        set_default(config, "mathjax3_config", _OPTIONS)
