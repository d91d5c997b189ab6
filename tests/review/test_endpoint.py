"""`review` against a scripted server, which behaves as real ones are known to."""

import json
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.review.reviewer import TYPO, asked, finding, many_twins, stored, twins
from tests.scripted import Reply
from tests.support import edit
from twindoc.review.review import Review

CLEAN = '{"faults": []}'


def test_nothing_is_sent_by_default(here, monkeypatch):
    twins()
    monkeypatch.setitem(sys.modules, "openai", None)
    outcome = here.run("review")
    assert outcome.status == 2 and "nothing was sent" in outcome.err and "1 not reviewed" in outcome.out
    assert len(asked(here)) == 1


def test_it_says_the_cost_and_asks_concurrently_and_once(here, server):
    many_twins(40)
    together = threading.Barrier(4, timeout=20)
    server.script = {"*": lambda body: (together.wait(), finding(TYPO)(body))[1]}
    outcome = here.run("review")
    assert outcome.status == 0 and "40 passages to review, in 4 requests" in outcome.err
    assert "0 passages reviewed now, 40 before." in here.run("review").out
    assert (len(server.requests), len(stored(here))) == (4, 40)


@pytest.mark.parametrize(
    "wrapped",
    [
        lambda text: f"Here you are:\n```json\n{text}\n```",
        lambda text: f"<think>Perhaps {CLEAN}?</think>{text}",
        lambda text: f"Perhaps {CLEAN}?\n</think>\n\n{text}",
        lambda text: text.replace("Wrong word.", "Near </think>."),
        lambda text: Reply([{"type": "thinking", "thinking": []}, {"type": "text", "text": text}]),
        lambda text: Reply(text, "eos"),
    ],
)
def test_the_answer_is_found_in_what_servers_send(here, server, wrapped):
    twins()
    server.script = {"*": lambda body: wrapped(finding(TYPO)(body))}
    assert here.run("review", "--format", "json").rules == ["review/fault"]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (Reply(CLEAN, "length"), "cut off"),
        (Reply(CLEAN, "tool_calls"), "cut off"),
        (Reply(CLEAN, None), "cut off"),
        (Reply(CLEAN, "content_filter"), "refused"),
        (Reply(body=json.dumps({"choices": [{"message": {"refusal": "No."}}]}).encode()), "refused"),
        (Reply(f"<think>Perhaps {CLEAN}"), "empty"),
        (Reply("All is well."), "not the JSON"),
        (Reply("{}"), "not the JSON"),
        (Reply('{"faults": null}'), "not the JSON"),
        (Reply('{"faults": [{"id": 1}, "typo"]}'), "not the JSON"),
        (Reply('{"faults": ' + "[" * 100_000 + "}"), "not the JSON"),
        (Reply(body=b"<html>"), "no chat completion"),
        (Reply(body=b'{"choices": []}'), "no chat completion"),
        (Reply(status=500), "replied 500"),
    ],
)
def test_a_bad_reply_never_counts_as_clean(here, server, reply, reason):
    twins()
    server.script = {"*": reply}
    outcome = here.run("review")
    assert (
        outcome.status == 1
        and "docs/zh/a.md:1: 1 passage not reviewed" in outcome.out
        and reason in outcome.out
    )
    assert len(asked(here)) == 1


@pytest.mark.parametrize("unknown", [{"max_tokens"}, {"max_completion_tokens", "response_format"}])
def test_a_key_that_the_server_rejects_is_sent_no_more(here, server, unknown):
    many_twins(30)
    edit("twindoc.toml", "retries = 1", "max-tokens = 99\nconcurrency = 1")
    server.script = {"*": lambda body: Reply(status=400) if unknown & set(body) else CLEAN}
    assert here.run("review").status == 0
    assert all(99 in body.values() and not unknown & set(body) for body in server.requests[-3:])


def test_a_rate_limit_is_waited_out(here, server):
    twins()
    server.script = {"*": [Reply(status=429), CLEAN]}
    assert here.run("review").status == 0


def test_a_refused_key_stops_the_run(here, server):
    many_twins(100)
    server.script = {"*": Reply(status=401)}
    outcome = here.run("review")
    assert outcome.status == 2 and len(server.requests) <= 4 and "100 not reviewed" in outcome.out


def test_an_interruption_keeps_what_has_come(here, server, monkeypatch):
    many_twins(40)
    server.script, take = {"*": [CLEAN, *[Reply(hangs=True)] * 9]}, Review.take

    def interrupted(*arguments):
        take(*arguments)
        raise KeyboardInterrupt

    monkeypatch.setattr(Review, "take", interrupted)
    outcome = here.run("review")
    assert outcome.status == 130 and "10 passages reviewed now" in outcome.err
    assert len(asked(here)) == 30


def relay_once(listener, port):
    """A SOCKS5 proxy with no password, for one request to a port of this machine."""
    client, _ = listener.accept()
    with client, socket.create_connection(("127.0.0.1", port)) as target:
        for reply in (b"\5\0", b"\5\0\0\1" + bytes(6)):
            client.recv(1024)
            client.sendall(reply)

        def send_on():
            while data := client.recv(1 << 16):
                target.sendall(data)

        threading.Thread(target=send_on, daemon=True).start()
        while data := target.recv(1 << 16):
            client.sendall(data)
        client.shutdown(socket.SHUT_RDWR)


@pytest.mark.parametrize("scheme", ["socks5", "socks"])
def test_a_socks_proxy_is_used(here, server, monkeypatch, scheme):
    twins()
    server.script = {"*": CLEAN}
    for name in ("no_proxy", "http_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False), monkeypatch.delenv(name.upper(), raising=False)
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        listener.settimeout(20)
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{listener.getsockname()[1]}/")
        relayed = pool.submit(relay_once, listener, server.server_port)
        assert here.run("review").status == 0
        relayed.result()


def test_a_proxy_of_another_kind_is_refused_without_its_password(here, server, monkeypatch):
    twins()
    monkeypatch.setenv("all_proxy", "socks4://me:made-up@127.0.0.1:1")
    outcome = here.run("review")
    assert outcome.status == 2 and "socks5" in outcome.err and "made-up" not in outcome.err
