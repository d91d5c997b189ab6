"""Plants one fault in each of some true claims of Chinese pages, and counts those that then fail.

    python tools/benchmarks/claims_planted.py PROJECT REPORT

REPORT is what claims.py wrote. Each fault goes into a copy of its page.
The dtypes of a function's inputs are left out.
"""

from __future__ import annotations

import argparse
import json
import random
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from claims import judged

from twindoc import readers
from twindoc.api.dtypes import NAME
from twindoc.api.record import read_apis
from twindoc.examples.claims.claim import Claim
from twindoc.examples.claims.kinds import KINDS
from twindoc.examples.claims.reading.page import Page
from twindoc.project.files import read_source

Edit = tuple[str, str]  # a pattern, which is looked for from the claim's place on, and its replacement

CLAUSE = r"^[^，。；\n]*"
NEXT_RANK = [
    (rf"^(\D{{0,8}}){old}", rf"\g<1>{new}")
    for old, new in zip("012345一二三四五", "123456二三四五六", strict=True)
]
EDITS: dict[str, list[Edit]] = {
    "LayerDtype": [(rf"^{NAME}", "int16")],
    "Rank": NEXT_RANK,
    "ListedValue": [
        (r"^(\W?[A-Z_]+)\b", r"\1S"),
        (r"^(\W?[A-Za-z_]*[a-z])", r"\1s"),
        (r"^(\W?)\d+", r"\g<1>7"),
    ],
    "AxisRange": [(r"^(.[^,，]*)([,，])", r"\1 - 1\2")],
    "SameShape": [(CLAUSE, "形状为 [1]")],
    "NamedAxes": [
        *NEXT_RANK,
        (r"^([^[(（\n]*[\[(（])([^,，\])）]+)([,，] ?)([^,，\])）]+)", r"\1\4\3\2"),  # two axes swapped
        (r"^([^[(（\n]*[\[(（])", r"\g<1>1, "),
    ],
    "SameDtype": [(CLAUSE, "数据类型为 int32")],
    "FixedDtype": [(rf"^(\W*){NAME}(?:[`、，, 或者]+{NAME})*", r"\1int16")],
    "SharedMemory": [("共享", "不共享"), ("视图", "副本")],
}
IN_FORMULAS: list[Edit] = [
    (r"\+", "-"),
    ("-", "+"),
    (r"(?<![\w.])[1-9](?![\w.])", "7"),
    ("max", "min"),
    ("sin", "cos"),
    (r"(?<=if)([^<>\n]*)>", r"\1<"),
    (r"(?<![<>=])=(?!=)", "= 2 *"),
]


def planted(text: str, claim: Claim, chance: random.Random) -> str | None:
    """None if no edit fits."""
    start = claim.offset
    if claim.topic == "formula":
        start = text.index("=", start)
    end = start + len(re.split(r"\n\s*\n", text[start:])[0])
    edits = IN_FORMULAS if claim.topic == "formula" else EDITS[type(claim).__name__]
    fitting = [edit for edit in edits if re.search(edit[0], text[start:end])]
    if not fitting:
        return None
    old, new = chance.choice(fitting)
    changed = re.sub(old, new, text[start:end], count=1)
    return text[:start] + changed + text[end:] if changed != text[start:end] else None


def claims_of(path: Path) -> Iterator[tuple[str, int, Claim]]:
    source = read_source(path)
    for page in map(Page, read_apis(readers.read(source)[0])):
        for claim in (claim for kind in KINDS for claim in kind.read(page)):
            yield f"{claim.name}{claim.condition}", source.line_number(claim.offset), claim


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("project", type=Path)
    parser.add_argument("report", type=Path)
    parser.add_argument("--pages", default="docs", help="within the project (default: docs)")
    parser.add_argument("--number", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    chance = random.Random(args.seed)
    before = [each for each in json.loads(args.report.read_text())["examples"] if each["kind"] == "claim"]
    known = {(each["object"], each["block"], each["verdict"]) for each in before}
    true = [each for each in before if each["verdict"] == "pass" and each["claim"] != "input-dtype"]
    true.sort(key=lambda each: (each["path"], each["line"], each["block"]))
    chance.shuffle(true)
    chosen = {}
    with tempfile.TemporaryDirectory(dir=args.project / args.pages) as folder:
        for entry in true:
            path = args.project / entry["path"]
            claim = next(c for *place, c in claims_of(path) if place == [entry["block"], entry["line"]])
            if len(chosen) == args.number:
                break
            if text := planted(read_source(path).text, claim, chance):
                name = f"{len(chosen)}{path.suffix}"
                chosen[name] = entry
                Path(folder, name).write_text(text, "utf-8")
        entries, _ = judged(args.project, str(Path(folder).absolute()), "--claims")
    after = [each for each in entries if each["kind"] == "claim"]

    outcomes: Counter[tuple[str, str]] = Counter()
    for name, entry in chosen.items():
        place = name, entry["line"], entry["claim"]
        new = [
            each
            for each in after
            if (Path(each["path"]).name, each["line"], each["claim"]) == place
            and (each["object"], each["block"], each["verdict"]) not in known
        ]
        verdicts = {each["verdict"] for each in new}
        # These pass only if the call ran: an op that takes any string makes a misspelt value true.
        is_true = verdicts == {"pass"} and entry["claim"] in ("value", "rank", "layer-dtype")
        outcome = "caught" if "fail" in verdicts else "still true" if is_true else "missed"
        outcomes.update([(entry["claim"], outcome), ("all", outcome)])
        if outcome != "caught":
            print(f"{outcome}: {entry['object']}:{entry['block']}")
            print(
                "".join(f"    {each['block']}: {each['verdict']} {each['reason'][:160]}\n" for each in new),
                end="",
            )
    columns = "caught", "missed", "still true"
    print(f"{'':14}", *(f"{column:>10}" for column in columns))
    for kind in sorted({kind for kind, _ in outcomes}):
        print(f"{kind:14}", *(f"{outcomes[kind, column]:10}" for column in columns))


if __name__ == "__main__":
    main()
