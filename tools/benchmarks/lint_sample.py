"""A seeded sample of each rule's findings, to be read and judged.

twindoc lint PAGES --package NAME --python PYTHON --format json | python tools/benchmarks/lint_sample.py
"""

from __future__ import annotations

import argparse
import json
import random
import sys
from collections import defaultdict
from pathlib import Path

from twindoc.project.files import read_source


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--context", type=int, default=20, help="characters on each side of the fault")
    args = parser.parse_args()
    by_rule = defaultdict(list)
    for finding in json.load(sys.stdin)["findings"]:
        by_rule[finding["rule"]].append(finding)
    for rule, findings in sorted(by_rule.items()):
        sample = random.Random(args.seed).sample(findings, min(args.count, len(findings)))
        print(f"## {rule} ({findings[0]['severity']}): {len(sample)} of {len(findings)}")
        for finding in sample:
            source = read_source(Path(finding["path"]))
            line, start = source.lines[finding["line"] - 1], finding["column"] - 1
            end = min(
                finding["end_column"] - 1 if finding["end_line"] == finding["line"] else len(line), start + 50
            )
            marked = f"{line[:start][-args.context :]}⟦{line[start:end]}⟧{line[end:][: args.context]}"
            print(f"{finding['path']}:{finding['line']}\t{marked.strip()}\t{finding['message']}")


if __name__ == "__main__":
    main()
