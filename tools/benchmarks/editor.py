"""From a keystroke to its diagnostics, beside the first release's lint of the same file. For Linux.

    python tools/benchmarks/editor.py PAGES --package NAME --python PYTHON

Each page of a sample is opened, and a sentence is typed into it once the server shows all that `lint` finds.
Then the page is saved, and the first release lints it with the package's descriptions already cached.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import re
import shutil
import signal
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

from costs import CHECKOUT, FIRST_RELEASE, measure, release, twindoc_from

SENTENCE = "如果输入的Tensor是4-D的,那么结果的形状与 ``x`` 相同，数据类型也不会改变（详见下文）。"
PATIENCE = 300  # seconds for one page


class Server:
    """No client library, whose own time would be counted."""

    def __init__(self, command: list[str], folder: Path) -> None:
        self.process = subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        capabilities = {"general": {"positionEncodings": ["utf-32"]}}
        self.send("initialize", {"capabilities": capabilities, "rootUri": folder.resolve().as_uri()}, id=1)
        self.receive()

    def send(self, method: str, params: Any, **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Any:
        length = int(self.process.stdout.readline().partition(b":")[2])
        while self.process.stdout.readline().strip():
            pass
        return json.loads(self.process.stdout.read(length))

    def diagnostics(self, uri: str, version: int) -> list[tuple[int, int, str, str]]:
        while True:
            said = self.receive()["params"]
            if (said["uri"], said.get("version")) == (uri, version):
                starts = ((each["range"]["start"], each) for each in said["diagnostics"])
                return [
                    (at["line"] + 1, at["character"] + 1, each.get("code"), each["message"])
                    for at, each in starts
                ]

    @property
    def cpu(self) -> float:
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(each.read_text().split()[0]) for each in threads) / 1e9

    @property
    def megabytes(self) -> float:
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    def close(self) -> None:
        self.process.stdin.close()
        self.process.wait()


def type_into(
    server: Server, page: Path, expected: list[Any], rng: random.Random, costs: dict[str, list[float]]
) -> str:
    """Gives the text as typed."""
    uri, text = page.as_uri(), page.read_text("utf-8-sig")
    server.send(
        "textDocument/didOpen", {"textDocument": {"uri": uri, "languageId": "", "version": 0, "text": text}}
    )
    signal.alarm(PATIENCE)  # ends the run if the two never agree
    while server.diagnostics(uri, 0) != expected:
        pass
    lines = text.split("\n")
    number = rng.choice([n for n, line in enumerate(lines) if re.search("。$", line)] or [len(lines) - 1])
    for version, character in enumerate(SENTENCE, 1):
        at = {"line": number, "character": len(lines[number])}
        change = {"range": {"start": at, "end": at}, "text": character}
        lines[number] += character
        cpu, start = server.cpu, time.perf_counter()
        server.send(
            "textDocument/didChange",
            {"textDocument": {"uri": uri, "version": version}, "contentChanges": [change]},
        )
        server.diagnostics(uri, version)
        costs["seconds"].append(time.perf_counter() - start)
        costs["cpu"].append(server.cpu - cpu)
        costs["megabytes"].append(server.megabytes)
    server.send("textDocument/didClose", {"textDocument": {"uri": uri}})
    return "\n".join(lines)


def findings(lint: list[str], folder: Path) -> dict[str, list[Any]]:
    done = subprocess.run([*lint, "--format", "json"], cwd=folder, stdout=subprocess.PIPE, check=False)
    by_page = defaultdict(list)
    for each in json.loads(done.stdout)["findings"]:
        by_page[each["path"]].append((each["line"], each["column"], each["rule"], each["message"]))
    return by_page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path)
    parser.add_argument("--package", required=True)
    parser.add_argument("--python", required=True)
    parser.add_argument("--sample", type=int, default=200)
    args = parser.parse_args()
    flags, rng = ["--package", args.package, "--python", args.python], random.Random(7)
    names = sorted(page.relative_to(args.pages).as_posix() for page in args.pages.rglob("*.rst"))
    sample = rng.sample(names, args.sample)
    typing: dict[str, list[float]] = defaultdict(list)
    linting = []
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary).resolve()
        first, today = release(FIRST_RELEASE, folder), twindoc_from(CHECKOUT / "tools")
        for name in ("first", "today"):
            shutil.copytree(args.pages, folder / name, copy_function=shutil.copyfile)
        findings([*first, "lint", *flags, *sample], folder / "first")
        expected = findings([*today, "lint", *flags, *sample], folder / "today")
        server = Server([*today, "lsp", *flags], folder / "today")
        for name in sample:
            typed = type_into(server, folder / "today" / name, expected[name], rng, typing)
            (folder / "first" / name).write_text(typed, "utf-8")
            linting.append(measure([*first, "lint", *flags, name], folder / "first"))
        server.close()

    edits = len(typing["seconds"])
    print(f"{edits} keystrokes in {len(sample)} pages, each of which first showed just what lint finds")
    for clock in ("seconds", "cpu"):
        lint = statistics.median(getattr(cost, clock) for cost in linting)
        median, worst = (statistics.quantiles(typing[clock], n=100)[n - 1] for n in (50, 99))
        print(
            f"{clock:8} first release: median {lint * 1000:.0f} ms; keystroke: median {median * 1000:.1f} ms "
            f"({median / lint:.3f}), 99th percentile {worst * 1000:.1f} ms ({worst / lint:.3f})"
        )
    print("MB after each tenth:", *(f"{typing['megabytes'][edits * n // 10 - 1]:.0f}" for n in range(1, 11)))


if __name__ == "__main__":
    main()
