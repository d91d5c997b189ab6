"""`twindoc init`."""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from twindoc.api.style import Style
from twindoc.commands.init.package import Package, find_package
from twindoc.commands.init.settings import settings_lines
from twindoc.commands.init.survey import Survey, survey
from twindoc.commands.options import python_from
from twindoc.lint.passed_over import say_passed_over
from twindoc.project.files import shown, write_atomically
from twindoc.project.messages import LANGUAGES, Text, TwindocError, count
from twindoc.project.tables import quoted, read_texts
from twindoc.workspace.dialects import SPHINX, Dialect, dialect_in
from twindoc.workspace.settings import Settings

_NEXT = read_texts(Path(__file__).with_name("next.toml"))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path(), metavar="DIR", help="the project (default: here)"
    )


def run(args: argparse.Namespace) -> int:
    root, language = args.folder.resolve(), args.lang
    existing = Settings.find(root).table.path if root.is_dir() else None
    if existing and existing.parent == root and existing.exists():
        raise TwindocError(Text(f"{shown(existing)} holds settings already", f"{shown(existing)} 中已有设置"))
    found, python = survey(root), python_from(args.python)
    package = find_package(root, args.package or found.house.package, found.documented, python)
    if python and Path(python).is_relative_to(root):
        python = Path(python).relative_to(root).as_posix()

    files = {root / "twindoc.toml": "\n".join([*settings_lines(found, package, python, language), ""])}
    dialect = dialect_in(root)
    is_new = not (found.own_pages or found.source == Path() or dialect != SPHINX)  # catalogues lie at the top
    if is_new:
        starter = Path(__file__).with_name("starter")
        for each in LANGUAGES:
            files[root / found.source / each / "index.rst"] = (starter / f"{each}.txt").read_text("utf-8")
    for file, text in files.items():
        write_atomically(file, text.encode())
        print(Text("wrote", "已生成").say(language), shown(file))
    for remark in (*_account(found, package, dialect), _NEXT["starter" if is_new else "pages"]):
        print(remark.say(language))
    if found.own_pages and dialect == SPHINX:
        print(_NEXT["build"].say(language))
    return 0


def _account(found: Survey, package: Package, dialect: Dialect) -> Iterator[Text]:
    if dialect != SPHINX:
        yield Text(f"{dialect.name} builds the site, as before.", f"站点仍由 {dialect.name} 生成。")
    if pages := found.own_pages:
        twins, where = sum(found.has_twin.values()), found.source.as_posix()
        kinds = Counter(page.suffix.lower() for page in pages).most_common()
        formats = ", ".join(f"{number} {suffix}" for suffix, number in kinds)
        yield Text(
            f"Found {count(len(pages), 'page')} in {where} ({formats}): {count(twins, 'pair')} of twins.",
            f"在 {where} 中找到 {len(pages)} 个页面（{formats}），中英文对应的有 {twins} 组。",
        )
    style, usual = vars(found.house.style), vars(Style())
    learnt = (f"{key.replace('_', '-')} = {quoted(style[key])}" for key in style if style[key] != usual[key])
    if habits := "; ".join(learnt):
        yield Text(f"The pages have habits of their own: {habits}.", f"页面有自己的写作习惯：{habits}。")
    if catalogues := ", ".join(found.marks.catalogues):
        yield Text(f"Found gettext catalogues in {catalogues}.", f"在 {catalogues} 中找到 gettext 翻译文件。")
    if elsewhere := ", ".join(found.elsewhere):
        yield Text(f"Lint also reads the Chinese in {elsewhere}.", f"lint 还会检查 {elsewhere} 中的中文。")
    if found.passed_over:
        yield say_passed_over(found.passed_over)
    if package.trouble:
        advice = Text(
            ". Set python and package in twindoc.toml to check signatures and run examples.",
            "。请在 twindoc.toml 中设置 python 和 package，才能核对签名和运行示例。",
        )
        yield package.trouble.then(advice)
    elif not package.path:
        yield Text(f"The installed {package.name} is used.", f"将使用已安装的 {package.name}。")
