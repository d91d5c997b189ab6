"""The time that `review` itself takes, and that of a lint with stored verdicts, at ten times the passages.

    python tools/benchmarks/review.py

The pages are generated, and so are the replies: one passage in ten has a fault. The peer is a lint of the
same pages before any verdict is stored. No run has a cache, and start-up is taken off.
"""

from __future__ import annotations

import argparse
import json
import shutil
import tempfile
from pathlib import Path

from costs import CHECKOUT, measure, twindoc_from

ENGLISH = "Step {n} passes the relative path of file {n}, and then saves model {n}."
CHINESE = "第 {n} 步传入文件 {n} 的{word}路径，然后保存模型 {n}。"
FAULT = {"quote": "相当路径", "fix": "相对路径", "why": "Wrong word.", "sure": True}
STEPS = {
    "lint, no verdicts": ["lint"],
    "review --export": ["review", "--export", "requests.jsonl"],
    "review --import": ["review", "--import", "replies.jsonl"],
    "lint, with verdicts": ["lint"],
}


def write_project(folder: Path, pages: int, per_page: int) -> None:
    (folder / "twindoc.toml").write_text("")
    for language, form in (("en", ENGLISH), ("zh", CHINESE)):
        (folder / language).mkdir()
        for page in range(pages):
            numbers = range(page * per_page, (page + 1) * per_page)
            paragraphs = (form.format(n=n, word="相对" if n % 10 else "相当") for n in numbers)
            (folder / language / f"{page}.md").write_text("\n\n".join(paragraphs) + "\n", "utf-8")


def write_replies(folder: Path) -> None:
    with (folder / "replies.jsonl").open("w") as replies:
        for request in map(json.loads, (folder / "requests.jsonl").read_text("utf-8").splitlines()):
            passages = json.loads(request["body"]["messages"][-1]["content"])["passages"]
            faults = [FAULT | {"id": each["id"]} for each in passages if FAULT["quote"] in each["zh"]]
            choice = {"finish_reason": "stop", "message": {"content": json.dumps({"faults": faults})}}
            result = {"custom_id": request["custom_id"], "response": {"body": {"choices": [choice]}}}
            print(json.dumps(result), file=replies)


def cpu_seconds(twindoc: list[str], pages: int, per_page: int) -> dict[str, float]:
    seconds = {}
    with tempfile.TemporaryDirectory() as name:
        write_project(folder := Path(name), pages, per_page)
        for step, arguments in STEPS.items():
            shutil.rmtree(folder / ".twindoc_cache", ignore_errors=True)
            if "--import" in arguments:
                write_replies(folder)
            seconds[step] = measure([*twindoc, *arguments, "--jobs", "1"], folder).cpu
    return seconds


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    twindoc = twindoc_from(CHECKOUT / "tools")
    start_up = cpu_seconds(twindoc, 1, 1)
    for shape, sizes in (("more pages", [(100, 20), (1000, 20)]), ("longer pages", [(20, 100), (20, 1000)])):
        small, large = (cpu_seconds(twindoc, *size) for size in sizes)
        print(f"{shape}: CPU seconds for 2,000 and 20,000 passages, the growth, and the ratio to the peer")
        peer = large["lint, no verdicts"] - start_up["lint, no verdicts"]
        for step, fixed in start_up.items():
            few, many = small[step] - fixed, large[step] - fixed
            print(f"  {step:22}{few:7.2f}{many:7.2f}{many / few:7.1f}{many / peer:7.2f}")


if __name__ == "__main__":
    main()
