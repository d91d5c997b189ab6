"""Times the judging of long outputs that are wrong, at one size and at eight times that.

    python tools/benchmarks/examples_output.py [KILOBYTES]

Each shape is one that a simple search would take quadratic time over.
"""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from pathlib import Path

from twindoc.examples.model import Example
from twindoc.examples.options import Options
from twindoc.examples.report.text import explain
from twindoc.examples.run.requests import Job, JobRecord
from twindoc.examples.run.verdicts import judge
from twindoc.text.lines import source_lines
from twindoc.text.source import Source

# From a number of characters to what is shown and what is printed.
SHAPES: dict[str, Callable[[int], tuple[str, str]]] = {
    "rounded floats": lambda n: ("0.33\n" * (n // 6) + "1", "0.333\n" * (n // 6) + "2"),
    "wrapped anew": lambda n: ("1 2\n" * (n // 4) + "3", "1\n2\n" * (n // 4) + "4"),
    "between wildcards": lambda n: ("x ... " + "0. " * (n // 6) + "1 ...", "x " + "0. " * (n // 3)),
    "many wildcards": lambda n: ("0 ... " * (n // 6) + "1", "0 " * (n // 2)),
    "in strings": lambda n: ("x ... 'a...b' ...", "x " + "'aaac' " * (n // 7)),
    "paragraphs": lambda n: ("It is so\n\n" * (n // 10), "It is no\n\n" * (n // 10)),
    "comments": lambda n: ("1\n" + "# c\n" * (n // 4), "# d\n" * (n // 4)),
    "one word": lambda n: ("a...b", "a" * n),
    "digits": lambda n: ("1...2", "1" * n),
    "spaces": lambda n: ("a #", "a" + " " * n + ", # '"),
    "quotes": lambda n: ("'a'", "'\\" * (n // 2)),
    "brackets": lambda n: ("{1}", "{" * (n // 2) + "}" * (n // 2)),
}


def seconds(shown: str, printed: str) -> float:
    source = Source(Path("page.rst"), f">>> f()\n{shown}")
    job = Job([Example("page.rst", "1", source, source_lines(source))], Options())
    events = [{"pieces": [printed], "stderr": "", "error": None}, {"seconds": 0.0, "used": True}]
    start = time.process_time()
    (result,) = judge(job, JobRecord(events, {}))
    explain(result, "en")
    assert result.verdict == "fail"
    return time.process_time() - start


def main() -> None:
    size = 1024 * int(sys.argv[1]) if sys.argv[1:] else 1 << 18
    print(f"{'CPU seconds':20}{size >> 10:>7} kB{size >> 7:>7} kB{'ratio':>8}")
    for name, shape in SHAPES.items():
        small, large = seconds(*shape(size)), seconds(*shape(8 * size))
        print(f"{name:20}{small:10.2f}{large:10.2f}{large / small:8.1f}", flush=True)


if __name__ == "__main__":
    main()
