"""A reviewer that knows a list of faults, and pages for it to read."""

import json
from pathlib import Path

from tests.support import write

EN, ZH, MENDED = "Pass the relative path of the file.", "请传入文件的相当路径。", "请传入文件的相对路径。"
TYPO = {"quote": "相当路径", "fix": "相对路径", "why": "Wrong word.", "why_zh": "用词有误。", "sure": True}


def twins(chinese=ZH, english=EN, name="a.md"):
    if english:
        write(f"docs/en/{name}", f"{english}\n")
    return write(f"docs/zh/{name}", f"{chinese}\n")


def many_twins(number):
    steps = range(number)
    return twins(
        "\n\n".join(f"第 {n} 步：{ZH}" for n in steps), "\n\n".join(f"Step {n}: {EN}" for n in steps)
    )


def question_in(body):
    return json.loads(body["messages"][-1]["content"])


def finding(*faults):
    """Answers with each fault for each passage that has its quote."""

    def answer(body):
        found = [
            fault | {"id": passage["id"]}
            for passage in question_in(body)["passages"]
            for fault in faults
            if fault["quote"] in (passage["zh"].replace("\n", "") + passage["en"])
        ]
        return json.dumps({"faults": found})

    return answer


def exported(here, *flags):
    assert here.run("review", "--export", "requests.jsonl", *flags).status == 0
    return [json.loads(line) for line in Path("requests.jsonl").read_text("utf-8").splitlines()]


def asked(here, *flags):
    return [each for line in exported(here, *flags) for each in question_in(line["body"])["passages"]]


def results(requests, answer):
    lines = []
    for request in requests:
        choice = {"finish_reason": "stop", "message": {"content": answer(request["body"])}}
        response = {"status_code": 200, "body": {"choices": [choice]}}
        lines.append(json.dumps({"custom_id": request["custom_id"], "response": response, "error": None}))
    return write("replies.jsonl", "\n".join(lines) + "\n")


def reviewed(here, *faults, flags=()):
    replies = results(exported(here, *flags), finding(*faults))
    return here.run("review", "--import", replies, "--format", "json", *flags)


def stored(here, *arguments):
    return here.run("lint", "--select", "review", "--format", "json", *arguments).json["findings"]


def fixed(here, file, *flags):
    here.run("lint", "--fix", "--unsafe-fixes", *flags)
    return Path(file).read_bytes().decode()
