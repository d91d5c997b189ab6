"""Whether each page and each public API is current, unreviewed, stale, missing or an orphan."""

from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from twindoc.alignment.passages import runs_of
from twindoc.document import PENDING
from twindoc.language.sentences import sentences
from twindoc.library import Description
from twindoc.project.files import error_at, shown
from twindoc.project.messages import Language, Text, TwindocError
from twindoc.readers.catalogue import fuzzy_entries
from twindoc.translate.places import Places
from twindoc.translate.status.in_step import in_step, with_todays_marks
from twindoc.translate.status.parts import EXAMPLES_PART, OWNER, Parts, changes, unbroken
from twindoc.translate.status.records import VERSION, Record, broken_like, is_garbled_form_of
from twindoc.translate.status.report import Fuzzy, State, StatusReport, StatusRow
from twindoc.translate.translations import Translation, Translations
from twindoc.workspace.changes import Changes
from twindoc.workspace.workspace import content, twin_files

_NO_ENGLISH = Text("no English was found for it", "没有找到对应的英文")
_NOT_FOLLOWED = Text(
    "\n  warning: its English has changed, but the Chinese has not",
    "\n  警告：英文已经改动，但中文没有任何改动",
)


def status_of(translations: Translations, language: Language, touched: Changes | None = None) -> StatusReport:
    """With changes, only the pages that they touch can fail."""
    workspace, options = translations.workspace, translations.options
    status = StatusReport(language, fail_on_missing=options.fail_on_missing, root=workspace.settings.root)
    for translation in translations.all:
        try:
            row = row_of(translation)
            status.rows.append(row)
            if touched and row.state != "current" and not _is_touched(translation, touched):
                status.untouched.add(row.path)
        except TwindocError as error:
            status.unreadable.append(error)
    if workspace.settings.package:
        places = Places(translations)
        for name in without_page(translations, workspace.settings.package):
            row = StatusRow(name, shown(places.pair_for(name)[0]), "missing")
            status.rows.append(row)
            if touched and not (touched.has(Path(row.path)) or touched.affects(name, workspace.library)):
                status.untouched.add(row.path)
    if not (status.unreadable or touched):
        status.examined = ("fuzzy", "missing", "orphan")
    status.rows.sort(key=lambda row: (row.module, row.object or row.path))
    return status


def _is_touched(translation: Translation, touched: Changes) -> bool:
    workspace = translation.workspace
    with workspace.noting() as evidence:
        row_of(replace(translation))  # a copy, which has worked nothing out yet
        workspace.ask(twin_files, str(translation.file("zh")))
        workspace.ask(content, str(translation.record_file))
    return touched.touch(evidence, workspace.library)


def row_of(translation: Translation) -> StatusRow:
    name, page = next(iter(translation.names), None), translation.pair.zh.file
    if page is None:
        return StatusRow(name, shown(translation.file("zh")), "missing")
    if not translation.has_english() and translation.parts("zh"):
        return StatusRow(name, shown(page), "missing", _NO_ENGLISH)
    if reason := orphaned(translation):
        return StatusRow(name, shown(page), "orphan", reason)
    fuzzy = [
        Fuzzy(shown(catalogue.path), catalogue.line_number(original.start), original.text)
        for catalogue in translation.catalogues
        for original in (entry.text("msgid") for entry in fuzzy_entries(catalogue))
    ]
    record, reason = translation.read_record(), translation.out_of_reach()
    drafted = record.drafted if record else ()
    if not (reason or fuzzy or translation.has_english()):
        return StatusRow(name, shown(page), "unpaired", _NO_ENGLISH, drafted=drafted)
    changed = changes_since(record, translation) if record else None
    state: State = "stale" if changed or fuzzy else "unreviewed" if changed is None or drafted else "current"
    line = _first_stale_line(translation, changed) if changed else 1
    return StatusRow(name, shown(page), state, reason, changed or {}, fuzzy, drafted, line)


def _first_stale_line(translation: Translation, changed: dict[str, list[str]]) -> int:
    if not (page := translation.chinese):
        return 1
    new = {line[2:] for lines in changed.values() for line in lines if line[0] == "+"}
    for chinese, english, *_ in translation.workspace.passages(page):
        said = (each for unit in (*chinese, *english) for each in sentences(" ".join(unit.text.split())))
        if runs_of(chinese) and not new.isdisjoint(said):
            return page.source.line_number(runs_of(chinese)[0].start)
    return 1


def changes_since(record: Record, translation: Translation) -> dict[str, list[str]] | None:
    """None if the record has nothing to say, as when twindoc could not yet find this English."""
    if translation.out_of_reach():
        return None
    english, chinese = (accepted_parts(record, translation, each) for each in ("en", "zh"))
    if not (chinese or (english and record.english)):
        return None
    changed = changes(english, translation.english)
    return changed | changes(chinese, translation.parts("zh")) if chinese else changed


def accepted_parts(record: Record, translation: Translation, language: Language) -> Parts:
    """What the other language is known to translate. `translate` may have left some of a change."""
    today = translation.parts(language)
    if language not in translation.workspace.settings.originals or not (today or language == "en"):
        return today
    if language == "en":
        recorded = _recorded_english(record, translation)
    else:
        recorded = with_todays_marks(record.chinese_parts, today)
    return recorded if record.drafted or not recorded else in_step(translation, language, recorded, today)


def _recorded_english(record: Record, translation: Translation) -> Parts:
    """In today's form. What an older record could not hold is taken to be as it is today."""
    english = translation.english
    if record.version > 2 or not record.english:
        return record.english
    unknown = {name: text for name, text in english.items() if name.endswith(EXAMPLES_PART)}
    if record.version == 2:
        return record.english | unknown
    known = {name: text for name, text in translation.english_of_pages().items() if name not in unknown}
    if is_garbled_form_of(record.english, unbroken(known)):
        return english
    if translation.twin and all(map(OWNER.match, record.english)):  # that twin was not found then
        return {}
    changed = changes(record.english, known)
    unchanged = {name: text for name, text in english.items() if name not in changed}
    stale = (name for name in changed if name in record.english)
    return unchanged | {name: broken_like(record.english[name], english.get(name, "")) for name in stale}


def orphaned(translation: Translation) -> Text | None:
    """Why the page has no English. A guide needs a twin only in a project that has a folder of them."""
    if names := translation.names or translation.modules:
        gone = translation.workspace.describe(names[0])
        return gone if isinstance(gone, Text) else None
    needs_twin = translation.layout.split and translation.layout.folder("en").is_dir()
    if not translation.pair.en.file and not translation.catalogues and needs_twin:
        return Text("it has no English page", "没有对应的英文页面")
    record = translation.read_record() if translation.pair.zh.file else None
    if not (record and record.english) or translation.has_english():
        return None
    file = shown(translation.record_file)
    return Text(
        f"its English page has gone; if for good, delete {file}",
        f"对应的英文页面已不存在；如果不再需要，请删除 {file}",
    )


def accept(translation: Translation) -> tuple[bool, Text | None]:
    """Whether a record was written, and what to say. What is missing, orphaned or unchanged needs neither."""
    if translation.pair.zh.file is None or orphaned(translation):
        return False, None
    path, reason = shown(translation.pair.zh.file), translation.out_of_reach()
    if reason or not translation.has_english():
        return False, Text(f"passed over {path}: ", f"已跳过 {path}：").then(reason or _NO_ENGLISH)
    for page in filter(None, (translation.chinese, translation.twin)):
        if mark := next((run for run in page.runs if PENDING in run.masked), None):
            cause = Text("not accepted, for this is not translated yet", "这里还没有翻译，无法确认")
            raise error_at(page.source.path, page.source.line_number(mark.start), cause)
    try:
        record = translation.read_record()
    except TwindocError:  # a damaged one, as after a conflict, is replaced
        record = None
    today, reviewed = record_of(translation), None if record and record.drafted else record
    if reviewed and reviewed.has_originals_of(today):
        return False, None
    translation.write_record(today)
    is_behind = reviewed and changes_since(reviewed, translation) and reviewed.chinese == today.chinese
    done = Text(f"accepted {path}", f"已确认 {path}")
    return True, done.then(_NOT_FOLLOWED) if is_behind else done


def record_of(translation: Translation) -> Record:
    chinese = translation.chinese_checksum()
    originals = () if translation.catalogues else translation.workspace.settings.originals
    texts: dict[str, str] = {each: text for each in originals if (text := translation.text(each))}
    return Record(VERSION, translation.english, chinese, (), translation.parts("zh"), texts)


def without_page(translations: Translations, module: str) -> Iterator[str]:
    """The public functions and classes of a module that no page declares, under any of their names."""
    declared = {name for each in translations.all for name in each.names}
    chinese = {name for each in translations.all if each.pair.zh.file for name in each.names}
    described = (translations.workspace.describe(name) for name in chinese)
    covered = {_identity(each) for each in described if isinstance(each, Description)}
    for name in translations.workspace.library.ask("describe.public:top_level", module):
        if name in declared or any(fnmatchcase(name, pattern) for pattern in translations.options.ignore):
            continue
        if _identity(translations.workspace.library.describe(name)) not in covered:
            yield name


def _identity(description: Description) -> tuple[str, str, str]:
    """Generated functions may share a name and a module, but not a docstring."""
    return description.module, description.qualname, description.docstring
