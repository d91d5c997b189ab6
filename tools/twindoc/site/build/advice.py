"""Why Sphinx stopped, and what to do when conf.py needs what twindoc's environment lacks."""

import sys
import traceback
from pathlib import Path

from sphinx.errors import ThemeError

from twindoc.project.files import file_error, shown
from twindoc.project.messages import Text, TwindocError
from twindoc.site.build.job import BuildProblem

_NO_CONF = Text(
    " To build without conf.py, in twindoc's own theme, add --no-conf.",
    "加上 --no-conf 可以不读 conf.py，用 twindoc 自带的主题构建。",
)
_IMPORTS_HERE = Text(
    f"conf.py, autodoc and autosummary import in the Python that runs twindoc ({sys.executable}), whatever"
    " --python names. Install what is missing there, or run twindoc from the environment that has it.",
    f"conf.py、autodoc 和 autosummary 在运行 twindoc 的 Python（{sys.executable}）中导入模块，与 --python"
    " 无关。请在其中安装缺少的包，或改在装有这些包的环境中运行 twindoc。",
)
_THEME = Text(
    f"Install the theme for the Python that runs twindoc ({sys.executable}), or take html_theme out of"
    " conf.py.",
    f"请为运行 twindoc 的 Python（{sys.executable}）安装该主题，或删去 conf.py 中的 html_theme。",
)
_FAILED_IMPORTS = ("autodoc.import_object", "autosummary.import", "sphinx.failed_to_import")


def _advice_on(error: BaseException) -> Text | None:
    if isinstance(error, ThemeError):
        return _THEME.then(_NO_CONF)
    return _IMPORTS_HERE.then(_NO_CONF) if isinstance(error, ImportError) else None


def advice_on_problems(problems: list[BuildProblem]) -> Text | None:
    """Once, however many names failed."""
    return _IMPORTS_HERE if any(each.kind.startswith(_FAILED_IMPORTS) for each in problems) else None


def explained(error: BaseException, out: Path) -> Text:
    """Sphinx wraps what went wrong; the first cause is the one to tell."""
    advice, extension = _advice_on(error), getattr(error, "modname", None)
    while not isinstance(error, TwindocError) and (cause := _cause_of(error)):
        error = cause
        advice = advice or _advice_on(error)
    if isinstance(error, TwindocError):
        return error.text
    place = _place_in_conf(error)
    if isinstance(error, OSError) and error.strerror and not place:
        # A copy that fails names its source first, and a failed write names nothing.
        return file_error(Path(error.filename2 or error.filename or out), error).text
    said = ": ".join(filter(None, [place or extension, type(error).__name__, str(error)]))
    stopped = Text(f"Sphinx stopped: {said}", f"Sphinx 无法继续：{said}")
    return stopped.then(Text("\n", "\n")).then(advice) if advice else stopped


def _cause_of(error: BaseException) -> BaseException | None:
    first_of_group = next(iter(getattr(error, "exceptions", ())), None)
    return first_of_group or error.__cause__ or getattr(error, "orig_exc", None)


def _place_in_conf(error: BaseException) -> str:
    frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno))
    return next((f"{shown(file)}:{line}" for file, line in reversed(frames) if file.endswith("conf.py")), "")
