"""The text of a project's first `twindoc.toml`."""

from collections.abc import Iterator
from pathlib import Path

from twindoc.commands.init.package import Package
from twindoc.commands.init.survey import Survey
from twindoc.project.messages import Language, Text
from twindoc.project.tables import quoted
from twindoc.workspace.marks import USUAL

_COMMENTS = {
    "source": Text("the pages", "页面所在的目录"),
    "package": Text("the documented library", "要编写文档的库"),
    "python": Text("the Python that can import it", "能导入这个库的 Python"),
    "path": Text("where to import it from", "从哪里导入这个库"),
    "spacing": Text(
        "between Chinese and Latin: always, never or any", "中英文之间的空格：always、never 或 any"
    ),
    "after-latin": Text(
        "marks after English words: full, or any to allow half-width",
        "英文之后的标点：full，或 any（允许半角）",
    ),
    "between-latin": Text("the comma of `a, b`: full or any", "“a, b”中的逗号：full 或 any"),
    "brackets": Text("full, or any to allow half-width", "括号：full，或 any（允许半角）"),
    "after-stop": Text("nothing, or any to allow a space", "句号之后：nothing，或 any（允许空格）"),
    "after-name": Text("the colon of `name: 说明`: full or any", "“名称: 说明”中的冒号：full 或 any"),
    "spellings": Text("your own letter case of terms", "本项目惯用的大小写"),
    "zh": Text("what marks a folder or a name as Chinese", "表示中文的目录名或名称后缀"),
    "en": Text("and as English", "表示英文的目录名或名称后缀"),
    "catalogues": Text("gettext's folders", "gettext 翻译文件所在的目录"),
    "original": Text("whose change makes the other stale: en, zh or both", "原文的语言：en、zh 或 both"),
    "paths": Text("all that holds Chinese", "所有含有中文的位置"),
    "setup": Text("what the examples assume", "示例默认已经执行的代码"),
    "module-globals": Text(
        "a docstring's example sees its module", "文档字符串中的示例可以使用所在模块的名称"
    ),
    "separator": Text("after a parameter's type", "参数类型之后的分隔符"),
    "label": Text("of an API page; empty for none", "API 页面的标签，留空表示不用"),
    "title": Text("of an API page: {short} or {name}", "API 页面的标题：{short} 或 {name}"),
    "sections": Text(
        "titles, plain (参数： on its own line) or any", "小节写法：titles、plain（单独一行的“参数：”）或 any"
    ),
    "mark-optional": Text("must a parameter with a default say 可选?", "有默认值的参数是否必须标注“可选”"),
    "ignore": Text("see `twindoc rule`", "规则说明见 `twindoc rule`"),
}


def settings_lines(found: Survey, package: Package, python: str | None, language: Language) -> Iterator[str]:
    def line(key: str, value: object, off: bool = False) -> str:
        return f"{'# ' if off else ''}{key} = {quoted(value)}  # {_COMMENTS[key].say(language)}"

    def table(name: str, values: dict[str, object]) -> list[str]:
        lines = [line(key, value) for key, value in values.items() if key in _COMMENTS]
        return ["", f"[{name}]", *lines] if lines else []

    yield line("source", found.source.as_posix())
    yield line("package", package.name or "mylib", off=bool(package.trouble))
    yield line("python", python or ".venv/bin/python", off=not python)
    if package.path:
        yield line("path", package.path)
    unusual = {key: words for key, words in vars(found.marks).items() if words != vars(USUAL)[key]}
    yield from table("pairing", unusual)
    yield from table("translations", {"original": found.original})
    style = {key.replace("_", "-"): value for key, value in vars(found.house.style).items()}
    yield from table("style", style)
    if headings := style["headings"]:
        yield from ("", "[style.headings]", *(f"{role} = {quoted(word)}" for role, word in headings.items()))
    read = dict.fromkeys([*found.own_folders, *map(Path, found.elsewhere)] if found.elsewhere else [])
    paths = [path.as_posix() for path in read if read.keys().isdisjoint(path.parents)]
    yield from table("lint", _given({"paths": paths}) | {"ignore": found.house.ignored})
    assumed = found.assumptions(package.name)
    yield from table("examples", _given({"setup": assumed.setup, "module-globals": assumed.module_globals}))


def _given(values: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in values.items() if value}
