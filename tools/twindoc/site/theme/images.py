"""Images that a reader cannot get: those that are missing, and those on other hosts."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from twindoc.project.messages import Text
from twindoc.site.extension.workspaces import page_language, workspace_of
from twindoc.site.settings import SiteSettings


def _stand_in(env: BuildEnvironment, image: nodes.image) -> nodes.Element | None:
    uri, language = image["uri"], page_language(env.config)
    name = image.get("alt") or uri.rpartition("/")[2]
    if "://" in uri and workspace_of(env).settings.section("site", SiteSettings).remote_images == "link":
        label = Text(f"Image: {name}", f"图片：{name}").say(language)
        if isinstance(image.parent, nodes.reference):
            return nodes.inline(text=label)
        return nodes.reference(text=label, refuri=uri)
    if "*" in image["candidates"] and not (env.srcdir / uri).is_file():
        label = Text(f"Missing image: {name}", f"图片暂缺：{name}").say(language)
        return nodes.inline(text=label, classes=["twindoc-missing"])
    return None


def replace_unavailable(app: Sphinx, doctree: nodes.document) -> None:
    for image in list(doctree.findall(nodes.image)):
        if (text := _stand_in(app.env, image)) is not None:
            image.replace_self(text)
            # Only an image may stand outside a paragraph, with or without a link round it.
            whole = text.parent if isinstance(text.parent, nodes.reference) else text
            if not isinstance(holder := whole.parent, nodes.TextElement):
                holder[holder.index(whole)] = nodes.paragraph("", "", whole)
