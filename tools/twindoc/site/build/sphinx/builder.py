"""Sphinx's HTML builder, made to report its progress and to outlive a faulty page."""

import os
import pickle
from collections.abc import Callable, Iterator, Set
from functools import cache
from pathlib import Path
from typing import Any

from sphinx import version_info
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment
from sphinx.util._files import FilenameUniqDict
from sphinx.util.build_phase import BuildPhase

from twindoc.project.files import SAVE_AS_UTF8, error_at, first_line_not_utf8, read_source
from twindoc.project.messages import Text, TwindocError
from twindoc.readers.rst.syntax import heading
from twindoc.site.build import footprint
from twindoc.site.build.forks import spread
from twindoc.site.build.job import BuildJob, Progress, Stage
from twindoc.site.build.output import files_under, remove
from twindoc.site.build.sphinx.freshness import has_changed, look_digest, note_inputs, state_of
from twindoc.site.build.sphinx.internals import clashes_between, has_foreign_resolvers
from twindoc.site.build.sphinx.moving import moved
from twindoc.site.build.sphinx.sources import Sources
from twindoc.site.build.sphinx.translating import translating
from twindoc.site.build.sphinx.warning_log import WarningLog, is_disk_full
from twindoc.site.build.twins.numbering import number_parts
from twindoc.site.build.twins.parts import twin_script
from twindoc.site.extension.notes import Notes, all_notes, changed_for, log_problem
from twindoc.site.extension.workspaces import page_language, workspace_of
from twindoc.site.theme.sections import sections_of

_BROKEN = Text("This page could not be built.", "本页构建失败。")


class SiteBuilder(StandaloneHTMLBuilder):
    use_message_catalog = False  # `read_page` sees to the catalogues
    warning_log: WarningLog
    sources: Sources
    parts: dict[str, bytes]  # of each page, as it was last written
    last_published: set[str]
    job: BuildJob
    tell: Callable[[Progress], None]

    def __init__(self, app: Sphinx, env: BuildEnvironment) -> None:
        super().__init__(app, env)
        self.application = app
        self.done: dict[str, set[str]] = {}  # by stage, the pages that this build took
        self.events.connect("env-get-outdated", self._outdated, 400)  # before others go by what has changed
        self.events.connect("env-updated", self._restyled, 500)
        self.events.connect("env-updated", self._name_images, 100)

    def get_outdated_docs(self) -> Iterator[str]:
        """None for its time. A page is written when it has been read, or when a hook asks for it."""
        return (page for page in self.env.found_docs if not os.path.exists(self.get_outfilename(page)))

    def _outdated(
        self, _app: Sphinx, _env: BuildEnvironment, _added: set[str], changed: set[str], removed: set[str]
    ) -> list[str]:
        """Before reading: forget what is gone, and tell the changed pages by content instead of by time."""
        self.images.clear()
        changed -= {page for page in changed - self.env.reread_always if self._tree_file(page).exists()}
        pages, now = self.sources.files, cache(state_of)
        outdated = {page for page in pages if has_changed(self.env, page, self.sources.inputs(page), now)}
        outdated |= self._clashing_with(removed)
        outdated.update(*(self.env.files_to_rebuild.get(page, ()) for page in removed))  # their toctrees
        for page in self.parts.keys() - self.sources.files.keys():
            self.warning_log.forget(page)
            del self.parts[page]
        return sorted(outdated)

    def _tree_file(self, page: str) -> Path:
        return Path(self.doctreedir, f"{page}.doctree")

    def _clashing_with(self, pages: Set[str]) -> set[str]:
        """Pages that declare the same name. The last one read gets it, so they are read together."""
        clashes = [
            {page, *(other for other in self.env.all_docs if other in message)}
            for page, message in self.warning_log.of_kind("sphinx.duplicate")  # it names the other page
        ]
        everyone = set().union(*clashes)
        return set() if everyone.isdisjoint(pages) else everyone & self.sources.files.keys()

    def _restyled(self, _app: Sphinx, _env: BuildEnvironment) -> set[str]:
        """All pages, if a setting, a template or a static file has changed."""
        return changed_for(self.env, "look", dict.fromkeys(self.sources.files, look_digest(self)))

    def _name_images(self, _app: Sphinx, env: BuildEnvironment) -> set[str]:
        """Sphinx numbers the images of one name in the order in which it happened to read them."""
        found, env.images = env.images, FilenameUniqDict()
        names: dict[str, list[str]] = {page: [] for page in env.all_docs}
        for file, (pages, _) in sorted(found.items()):
            for page in pages:
                names[page].append(env.images.add_file(page, file))
        return changed_for(env, "images", names)

    def published(self) -> set[str]:
        """The files that come from the sources, by their paths in this language's folder."""
        folder, config = Path(self.confdir), self.config
        return {
            *(page + self.out_suffix for page in (*self.sources.files, *config.html_additional_pages)),
            *map(twin_script, self.sources.files),
            *(f"_images/{name}" for _, name in self.env.images.values()),
            *(f"_downloads/{Path(name).as_posix()}" for _, name in self.env.dlfiles.values()),
            *(f"_static/{name}" for name in files_under(folder, config.html_static_path)),
            *files_under(folder, config.html_extra_path),
        }

    def prepare_writing(self, docnames: Set[str]) -> None:
        before, self.last_published = self.last_published, self.published()
        for name in before - self.last_published:
            remove(Path(self.outdir), name)
        super().prepare_writing(docnames)

    def preview(self, page: str) -> None:
        """Read and write one page, and leave the builder as a whole build expects it."""
        self.images.clear()
        self.read_page(page)
        self.write_page(page)
        self.copy_image_files()
        self._js_files[:] = self._orig_js_files  # or this page's MathJax would go into every page
        note_inputs(self.env, page, {})  # so the next whole build reads it again

    def _read_serial(self, docnames: list[str]) -> None:
        docnames[:] = sorted({*docnames, *self._clashing_with(set(docnames))})
        jobs = (self.job.jobs + 1) // 2 if self._is_safe("read") else 1  # both languages read at once
        apart = self._read_pages(docnames, jobs)
        clashing = apart | self._clashing_with(set(docnames))
        while apart or not clashing.issubset(docnames):
            docnames[:] = sorted({*docnames, *clashing})  # Sphinx goes on to write these
            apart = self._read_pages(sorted(clashing), 1)
            clashing = self._clashing_with(set(docnames))
        for page, _ in self.warning_log.of_kind("toc.not_readable"):
            # Sphinx would read it at every build. Only a new page can mend its toctree.
            self.env.reread_always.discard(page)
            self.env.glob_toctrees.add(page)

    def _read_pages(self, pages: list[str], jobs: int) -> set[str]:
        """Gives those that clash, and were read by different processes."""
        for page in self.env.all_docs.keys() & pages:  # or a label that has moved would seem a duplicate
            self._clear(page)
        self.env.clear_doc("")  # some domains make their tables only now, and merging needs them
        apart: set[str] = set()
        for share, env in self._spread("reading", pages, jobs):
            apart.update(clashes_between(self.env, env))
            self.env.merge_info_from(share, env, self.application)
        return apart & self.sources.files.keys()

    def write_documents(self, docnames: Set[str]) -> None:
        is_safe = self._is_safe("write") and not has_foreign_resolvers(self.application)
        jobs = self.job.jobs if is_safe else 1  # all, since one language ends well before the other
        for parts, images in self._spread("writing", sorted(docnames), jobs):
            self.parts |= parts
            self.images |= images

    def _is_safe(self, verb: str) -> bool:
        """To do in parallel. The hooks of a `setup` in conf.py have no way to say so."""
        extensions = self.application.extensions.values()
        return not self.config.setup and all(getattr(each, f"parallel_{verb}_safe") for each in extensions)

    def _spread(self, stage: Stage, pages: list[str], jobs: int) -> Iterator[Any]:
        """Gives what each fork has made."""

        def tell(done: int) -> None:
            self.tell(Progress(stage, done, len(pages)))

        def hand_back(share: list[str]) -> Any:
            with workspace_of(self.env) as workspace:
                footprint.note_library(workspace.library)
            steps = {(stage, page): self.warning_log.steps[stage, page] for page in share}
            if stage == "reading":
                return (share, self.env), steps, footprint.stamps
            return ({page: self.parts[page] for page in share}, self.images), steps, footprint.stamps

        self.done.setdefault(stage, set()).update(pages)
        work = self.read_page if stage == "reading" else self.write_page
        for made, steps, stamps in spread(pages, jobs, work, hand_back, tell, stage == "reading"):
            self.warning_log.steps |= steps
            footprint.stamps.update(stamps | footprint.stamps)
            yield made

    def read_page(self, page: str) -> None:
        self.phase = BuildPhase.READING
        states = {file: state_of(file) for file in self.sources.inputs(page)}
        footprint.opened.clear()
        with self.warning_log.step("reading", page):
            try:
                with translating(self.sources.catalogues[page], self.config, Path(self.doctreedir)):
                    self._read(page)
            except BaseException as error:  # of docutils, an extension or the file: none may stop the rest
                if is_disk_full(error):
                    raise
                self._read_apology(page, error)
        note_inputs(self.env, page, states)

    def write_page(self, page: str) -> None:
        with self.warning_log.step("writing", page):
            try:
                self._write(page)
            except OSError:  # such as a full disk: not the page's fault
                raise
            except Exception:
                self.read_page(page)  # its cached form may be damaged
                try:
                    self._write(page)
                except Exception as error:
                    self._read_apology(page, error)
                    self._write(page)

    def _clear(self, page: str) -> None:
        self.events.emit("env-purge-doc", self.env, page)
        self.env.clear_doc(page)

    def _read(self, page: str) -> None:
        if page in all_notes(self.env):  # not always, for clearing is slow
            self._clear(page)
        top = os.fsencode(self.job.top)  # under which its tree is made; `moved` leaves bytes alone
        all_notes(self.env)[page] = Notes(extras={"top": top})
        self.env.ref_context.clear()
        self.env._pickled_doctree_cache.pop(page, None)
        source = read_source(self.sources.files[page])
        if source.is_guessed:
            guess = error_at(source.path, first_line_not_utf8(source.encoded()), SAVE_AS_UTF8)
            log_problem(self.config, "warning", "page", guess.text)
        usual, unusual = self.config.source_encoding, "utf-16" if source.byte_order_mark else source.encoding
        self.env.settings["input_encoding"] = usual if source.encoding == "utf-8" else unusual
        self.read_doc(page, _cache=False)

    def _read_apology(self, page: str, error: BaseException) -> None:
        name = type(error).__name__
        text = Text(f"cannot build this page: {name}: {error}", f"无法构建此页面：{name}：{error}")
        if isinstance(error, TwindocError):
            text = error.text
        log_problem(self.config, "error", "page", text)
        file = self.sources.files[page]
        apology = f":nosearch:\n\n{heading(file.stem, '=')}\n\n{_BROKEN.say(page_language(self.config))}\n"
        self.sources.files[page] = self.sources.keep(f"{page}.broken", apology)
        try:
            self._read(page)
        finally:
            self.sources.files[page] = file

    def _write(self, page: str) -> None:
        self.phase = BuildPhase.RESOLVING
        tree, top = self._tree_file(page), all_notes(self.env)[page].extras["top"]
        self.env._pickled_doctree_cache[page] = moved(tree.read_bytes(), os.fsdecode(top), self.job.top)
        tags = {"tags": self.tags} if version_info >= (9,) else {}
        doctree = self.env.get_and_resolve_doctree(page, self, **tags)  # type: ignore[arg-type]
        self.env._pickled_doctree_cache.pop(page, None)  # it would outlive the page's next edit
        self.phase = BuildPhase.WRITING
        self.write_doc_serialized(page, doctree)
        parts = number_parts(sections_of(doctree, workspace_of(self.env).style))
        self.write_doc(page, doctree)
        is_notice = page in self.sources.generated and "nosearch" in self.env.metadata[page]
        self.parts[page] = pickle.dumps([] if is_notice else parts)  # nothing to set beside its twin
