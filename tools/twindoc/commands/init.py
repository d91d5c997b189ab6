"""`twindoc init`."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from pathlib import Path

from twindoc.commands.init_survey import Survey, import_trouble, survey
from twindoc.commands.options import add_library_options
from twindoc.project.files import shown, write_atomically
from twindoc.project.messages import LANGUAGES, Language, Text, TwindocError
from twindoc.project.tables import quoted
from twindoc.workspace.settings import Settings

_COMMENTS = {
    "source": Text("the pages", "页面所在的目录"),
    "package": Text("the documented library", "要编写文档的库"),
    "python": Text("the Python that can import it", "能导入这个库的 Python"),
    "path": Text("where to import it from", "从哪里导入这个库"),
    "spacing": Text(
        "between Chinese and Latin: always, never or any", "中英文之间的空格：always、never 或 any"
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
_NEXT_FOR_PAGES = Text(
    """Next:
  twindoc lint --fix              mend what is safe to mend
  twindoc lint --write-baseline   accept the rest for now
  twindoc accept                  record today's English
  twindoc check                   what CI runs
  twindoc build                   both languages, into build/html""",
    """接下来：
  twindoc lint --fix              自动修复可以安全修复的问题
  twindoc lint --write-baseline   暂时接受其余问题
  twindoc accept                  记录当前的英文
  twindoc check                   CI 中运行的检查
  twindoc build                   把两种语言生成到 build/html""",
)
_NEXT_FOR_STARTER = Text(
    """Next:
  twindoc new NAME   write the pages of a function, a class or a whole module
  twindoc check      what CI runs
  twindoc serve      look at the site as you write""",
    """接下来：
  twindoc new 名称   为函数、类或整个模块生成页面
  twindoc check      CI 中运行的检查
  twindoc serve      边写边预览""",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path(), metavar="DIR", help="the project (default: here)"
    )
    add_library_options(parser)


def run(args: argparse.Namespace) -> int:
    root, language = args.folder.resolve(), args.lang
    if (
        root.is_dir()
        and (existing := Settings.find(root).table).path.parent == root
        and existing.path.exists()
    ):
        where = shown(existing.path)
        raise TwindocError(Text(f"{where} holds settings already", f"{where} 中已有设置"))
    found = survey(root) if root.exists() else Survey()
    found.package = args.package or found.package
    python = (
        str(Path(args.python).absolute())
        if args.python and Path(args.python).name != args.python
        else args.python
    )
    trouble = import_trouble(found, root, python)
    if python and Path(python).is_relative_to(root):
        python = Path(python).relative_to(root).as_posix()

    files = {root / "twindoc.toml": "\n".join([*_settings(found, python, bool(trouble), language), ""])}
    if not found.pages:
        starter = Path(__file__).with_name("starter")
        files |= {
            root / found.source / each / "index.rst": (starter / f"{each}.txt").read_text("utf-8")
            for each in LANGUAGES
        }
    for file, text in files.items():
        if not file.exists():
            write_atomically(file, text.encode())
            print(Text("wrote", "已生成").say(language), shown(file))
    if found.pages:
        print(
            Text(
                f"The style follows {found.pages} Chinese pages.",
                f"写作风格根据 {found.pages} 个中文页面推断。",
            ).say(language)
        )
    if trouble:
        advice = Text(
            ". Set python and package in twindoc.toml to check signatures and run examples.",
            "。请在 twindoc.toml 中设置 python 和 package，才能核对签名和运行示例。",
        )
        print(trouble.then(advice).say(language))
    print((_NEXT_FOR_PAGES if found.pages else _NEXT_FOR_STARTER).say(language))
    return 0


def _settings(found: Survey, python: str | None, lacks_package: bool, language: Language) -> Iterator[str]:
    def line(key: str, value: object, off: bool = False) -> str:
        written = str(value).lower() if isinstance(value, bool) else quoted(value)
        return f"{'# ' if off else ''}{key} = {written}  # {_COMMENTS[key].say(language)}"

    yield line("source", found.source)
    yield line("package", found.package or "mylib", off=lacks_package)
    yield line("python", python or ".venv/bin/python", off=not python)
    if found.path:
        yield line("path", found.path)
    style = vars(found.house.style)
    headings = style.pop("headings")
    yield from (
        "",
        "[style]",
        *(
            line(key.replace("_", "-"), value)
            for key, value in style.items()
            if key.replace("_", "-") in _COMMENTS
        ),
    )
    if headings:
        yield from ("", "[style.headings]", *(f"{role} = {quoted(word)}" for role, word in headings.items()))
    yield from ("", "[lint]", line("ignore", found.house.ignored))
