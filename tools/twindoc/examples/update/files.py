"""Plans the edits for some results, and writes them."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from twindoc.api.examples import may_hold_examples
from twindoc.document import Kind
from twindoc.examples.model import Example, Failure, Result
from twindoc.examples.update.lines import line_edits
from twindoc.examples.update.outputs import CANNOT_HOLD, printed_by
from twindoc.project.files import read_source, shown
from twindoc.project.messages import Text, TwindocError
from twindoc.readers import is_code
from twindoc.readers.notebook_outputs import replace_outputs
from twindoc.readers.python.strings import parse_python
from twindoc.readers.python.trees import parse_quietly
from twindoc.text.source import Edit, Source, unified_diff
from twindoc.workspace.saving import save


class Update:
    """`refused` says why a failure was left as it is, and `unwritten` why a file could not be saved."""

    def __init__(self, results: Iterable[Result]) -> None:
        self.refused: dict[Example, Text] = {}
        self.unwritten: list[Text] = []
        self._edits: dict[Path, dict[Example, list[Edit]]] = defaultdict(dict)
        places = set()  # a block comes again under another name, or in another page that includes it
        for result in results:
            example = result.example
            if not example or not result.failures or example.place in places:
                continue
            places.add(example.place)
            try:
                edits = _edits(example, result.failures)
                _edited(example.source, edits)
                self._edits[example.file][example] = edits
            except TwindocError as error:
                self.refused[example] = error.text

    def apply(self) -> Iterator[tuple[Path, str]]:
        """Write each file, and give its diff."""
        for path, planned in self._edits.items():
            old = next(iter(planned)).source
            try:
                if {example.source.text for example in planned} != {read_source(path).text}:
                    raise TwindocError(Text("the file changed during the run", "运行期间文件已被修改"))
                new = _edited(old, [edit for edits in planned.values() for edit in edits])
            except TwindocError as error:
                self.refused |= dict.fromkeys(planned, error.text)
                continue
            try:
                save(new, old)
            except TwindocError as error:
                self.unwritten.append(error.text)
                continue
            yield path, unified_diff(shown(path), old, new)


def _edits(example: Example, failures: Iterable[Failure]) -> list[Edit]:
    if {"site-packages", "dist-packages"} & set(example.file.parts):
        raise TwindocError(Text("the file belongs to an installed package", "该文件属于已安装的包"))
    if example.node and example.node.kind is Kind.CELL:
        return [_cell_edit(example, failure) for failure in failures]
    return line_edits(example, failures)


def _cell_edit(example: Example, failure: Failure) -> Edit:
    step, _ = printed_by(failure)
    stdout, value = "".join(failure.pieces[::2]), "".join(failure.pieces[1::2]).removesuffix("\n")
    edit = replace_outputs(example.source, example.lines[step.end].start, stdout, value)
    if edit is None:
        raise TwindocError(Text("its value is also stored in another form", "它的值还以其他形式保存着"))
    return edit


def _edited(old: Source, edits: list[Edit]) -> Source:
    new = old.edited(edits)
    if is_code(old.path) and not _is_same_program(old, new):
        raise TwindocError(CANNOT_HOLD)
    return new


def _is_same_program(old: Source, new: Source) -> bool:
    """A Python file must stay the same program, read as Python reads it: by its declared encoding."""
    try:
        saved = parse_quietly(new.encoded())
        reads_as_meant = ast.dump(saved) == ast.dump(parse_python(new))
        return reads_as_meant and _skeleton(saved) == _skeleton(parse_python(old))
    except (SyntaxError, ValueError, TwindocError):
        return False


def _skeleton(tree: ast.Module) -> str:
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and may_hold_examples(node.value):
            node.value = ""
    return ast.dump(tree)
