"""Images that a reader cannot get: those that are missing, and those on other hosts."""

from __future__ import annotations

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from twindoc.project.messages import Text
from twindoc.site.build.sphinx.internals import drop_dependency
from twindoc.site.extension.notes import consult
from twindoc.site.extension.workspaces import page_language, workspace_of
from twindoc.site.settings import SiteSettings
from twindoc.workspace.workspace import existence


def _stand_in(env: BuildEnvironment, image: nodes.image) -> nodes.Element | None:
    uri, language = image["uri"], page_language(env.config)
    name = image.get("alt") or uri.rpartition("/")[2]
    if "://" in uri and workspace_of(env).settings.section("site", SiteSettings).remote_images == "link":
        label = Text(f"Image: {name}", f"图片：{name}").say(language)
        if isinstance(image.parent, nodes.reference):
            return nodes.inline(text=label)
        return nodes.reference(text=label, refuri=uri)
    if "*" in image["candidates"] and not (file := Path(env.srcdir, uri)).is_file():
        # Sphinx would read the page again at every build; this waits until the image is there.
        drop_dependency(env, file)
        consult(env, existence, str(file))
        label = Text(f"Missing image: {name}", f"图片暂缺：{name}").say(language)
        return nodes.inline(text=label, classes=["twindoc-missing"])
    return None


def replace_unavailable(app: Sphinx, doctree: nodes.document) -> None:
    for image in list(doctree.findall(nodes.image)):
        if (text := _stand_in(app.env, image)) is not None:
            inline = isinstance(image.parent, nodes.TextElement)
            image.replace_self(text if inline else nodes.paragraph("", "", text))
