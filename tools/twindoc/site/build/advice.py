"""What to do when conf.py needs what twindoc's environment lacks."""

from __future__ import annotations

import sys

from sphinx.errors import ThemeError

from twindoc.project.messages import Text
from twindoc.site.build.job import BuildProblem

_NO_CONF = Text(
    "To build without conf.py, in twindoc's own theme, add --no-conf.",
    "加上 --no-conf 可以不读 conf.py，用 twindoc 自带的主题构建。",
)
_IMPORTS_HERE = Text(
    f"conf.py, autodoc and autosummary import in the Python that runs twindoc ({sys.executable}), whatever"
    " --python names. Install what is missing there, or run twindoc from the environment that has it. ",
    f"conf.py、autodoc 和 autosummary 在运行 twindoc 的 Python（{sys.executable}）中导入模块，与 --python"
    " 无关。请在其中安装缺少的包，或改在装有这些包的环境中运行 twindoc。",
)
_THEME = Text(
    f"Install the theme for the Python that runs twindoc ({sys.executable}), or take html_theme out of"
    " conf.py. ",
    f"请为运行 twindoc 的 Python（{sys.executable}）安装该主题，或删去 conf.py 中的 html_theme。",
)
_FAILED_IMPORTS = ("autodoc.import_object", "autosummary.import", "sphinx.failed_to_import")


def advice_on(error: BaseException) -> Text | None:
    if isinstance(error, ThemeError):
        return _THEME.then(_NO_CONF)
    return _IMPORTS_HERE.then(_NO_CONF) if isinstance(error, ImportError) else None


def advice_on_problems(problems: list[BuildProblem]) -> Text | None:
    """Once, however many names failed."""
    return _IMPORTS_HERE if any(each.kind.startswith(_FAILED_IMPORTS) for each in problems) else None
