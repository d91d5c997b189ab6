"""`llms.txt`: the pages, each with a line on what it says, in the form that language models look for."""

import posixpath
import re
from urllib.parse import quote

from sphinx.application import Sphinx

from twindoc.project.messages import Text
from twindoc.site.build.output import files_under
from twindoc.site.extension.workspaces import page_language
from twindoc.site.theme.extracts import first_sentence
from twindoc.site.theme.navigation import Navigation
from twindoc.site.theme.tree import TreeNode

_PAGES = Text("Pages", "页面")


def _as_text(words: str) -> str:
    return re.sub(r"[\\\[\]<*`]|(?<!\w)_", r"\\\g<0>", " ".join(words.split()))


def _item(app: Sphinx, entry: TreeNode) -> str:
    address = posixpath.join(app.config.html_baseurl, quote(app.builder.get_target_uri(entry.target), "/%"))
    link = f"- [{_as_text(entry.title)}]({address or './'})"
    summary = _as_text(first_sentence(app.env, entry.target))
    return f"{link}: {summary}" if summary else link


def write_llms_txt(navigation: Navigation, app: Sphinx, error: Exception | None) -> None:
    if error or "llms.txt" in files_under(app.confdir, app.config.html_extra_path):
        return
    tree = navigation.tree
    groups: dict[TreeNode, list[str]] = {}
    for entry in tree.order:
        head = entry if entry.children else entry.parent or entry
        groups.setdefault(head, []).append(_item(app, entry))
    blocks = [f"# {_as_text(app.config.project)}"]
    if summary := first_sentence(app.env, tree.root.target):
        blocks.append(f"> {_as_text(summary)}")
    for head, items in groups.items():
        title = _PAGES.say(page_language(app.config)) if head is tree.root else head.title
        blocks += [f"## {_as_text(title)}", "\n".join(items)]
    (app.outdir / "llms.txt").write_text("\n\n".join(blocks) + "\n", "utf-8", "replace")
