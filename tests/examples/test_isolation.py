import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from filelock import FileLock

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


def is_alive(pid):
    return Path(f"/proc/{pid}").exists()


def daemon(file):
    """An example that starts a process in another session, and writes down its id."""
    return f"""
        >>> import pathlib, subprocess, threading, time
        >>> child = subprocess.Popen(['sleep', '600'], start_new_session=True)
        >>> threading.Thread(target=time.sleep, args=[600]).start()
        >>> _ = pathlib.Path({str(file)!r}).write_text(str(child.pid))
        """


@pytest.mark.parametrize("isolation", ["fork", "process"])
def test_a_mishap_fails_its_own_example_only(project, isolation):
    project.module(
        head="state = []",
        fail_exit=">>> import os\n>>> os._exit(0)",
        fail_sys_exit=">>> raise SystemExit(0)",
        fail_abort=">>> import os\n>>> os.abort()",
        fail_hang=">>> # doctest: +TIMEOUT(0.2)\n>>> while True: pass",
        fail_flood=">>> while True: print('x' * 9999)",
        fail_one_huge_print=">>> print('x' * 5_000_000)",
        fail_stdin=">>> input()",
        pass_closes_stdout=">>> import sys\n>>> sys.stdout.close()",
        pass_leaks=">>> import lib\n>>> lib.state.append(open('left', 'w'))",
        pass_clean=">>> import lib, os\n>>> lib.state, os.listdir()\n([], [])",
    )
    results = project.check_verdicts("lib.py", "--isolation", isolation, "--jobs", "1")
    assert results["fail_exit"]["line"] == 5
    for name, words in {
        "abort": "the process",
        "hang": "timed out",
        "flood": "MiB",
        "one_huge_print": "MiB",
        "stdin": "EOFError",
    }.items():
        assert words in results[f"fail_{name}"]["reason"]
    assert not (project.root / "left").exists()


@linux
@pytest.mark.parametrize("isolation", ["fork", "process"])
def test_an_example_may_fork_and_be_ended_by_a_signal(project, isolation):
    project.module(
        fail_crash=">>> import ctypes\n>>> ctypes.string_at(0)",
        fail_kills_group=">>> import os\n>>> os.killpg(0, 9)",
        pass_forks=">>> import os\n>>> _ = os.fork()\n>>> 1\n1",
        pass_pool="""
            >>> import multiprocessing
            >>> def double(n): return 2 * n
            >>> with multiprocessing.get_context('fork').Pool(1) as pool: print(pool.map(double, [1]))
            [2]
            """,
    )
    assert "SIGSEGV" in project.check_verdicts("lib.py", "--isolation", isolation)["fail_crash"]["reason"]


def test_a_child_ends_with_an_example_that_runs_out_of_time(project):
    """The child holds a lock, which is free again only when it has ended."""
    lock, held = project.root / "lock", project.root / "held"
    child = project.write(
        "child.py",
        f"""
        import filelock, time
        with filelock.FileLock({str(lock)!r}):
            open({str(held)!r}, "w").close()
            time.sleep(600)
        """,
    )
    project.module(f=f">>> import subprocess, sys\n>>> subprocess.run([sys.executable, {str(child)!r}])")
    for seconds in ("2", "10", "50"):  # for a machine on which the child is slow to start
        assert "timed out" in project.entries("lib.py", "--timeout", seconds)[0]["reason"]
        if held.exists():
            break
    with FileLock(lock, timeout=30):
        assert held.exists()


@linux
@pytest.mark.parametrize("isolation", ["fork", "process"])
def test_no_process_survives_its_example(project, isolation):
    project.module(pass_daemon=daemon(project.root / "pid"))
    project.check_verdicts("lib.py", "--isolation", isolation)
    assert not is_alive((project.root / "pid").read_text("utf-8"))


@linux
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_stopping_twindoc_stops_everything(project, name):
    how, pid = getattr(signal, name), project.root / "pid"
    project.module(f=daemon(pid) + ">>> time.sleep(600)")
    process = subprocess.Popen(
        [sys.executable, "-m", "twindoc", "examples", "lib.py"],
        env=os.environ | {"TMPDIR": str(project.root)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell ignores it
    )
    wait_until(lambda: pid.exists() and pid.read_text("utf-8"))
    process.send_signal(how)
    assert process.communicate(timeout=60)[1] == b""
    assert process.returncode == (130 if how == signal.SIGINT else -how)
    wait_until(lambda: not is_alive(pid.read_text("utf-8")))


@linux
@pytest.mark.parametrize("command", ["lint", "examples"])
def test_a_worker_that_hangs_in_the_library_ends_with_twindoc(project, command):
    pids, temporary = project.root / "pids", project.write("tmp/kept", "").parent
    project.write("page.rst", "Text.")
    project.write(
        "lib.py",
        f"""
        import ctypes, os, pathlib, subprocess
        child = subprocess.Popen(['sleep', '600'], start_new_session=True)
        pathlib.Path({str(pids)!r}).write_text(f'{{os.getpid()}} {{child.pid}}')
        ctypes.PyDLL(None).sleep(600)  # with the GIL held
        """,
    )
    arguments = [sys.executable, "-m", "twindoc", command, "--package", "lib"]
    with subprocess.Popen(arguments, env=os.environ | {"TMPDIR": str(temporary)}) as process:
        wait_until(lambda: pids.exists() and pids.read_text("utf-8"))
        process.kill()
    wait_until(lambda: not any(map(is_alive, pids.read_text("utf-8").split())))
    wait_until(lambda: os.listdir(temporary) == ["kept"])


@linux
def test_no_process_survives_the_worker(project):
    project.module(
        f=daemon(project.root / "pid") + ">>> import os; os.kill(os.getppid(), 9); time.sleep(600)"
    )
    assert project.run("lib.py") == 2
    assert not is_alive((project.root / "pid").read_text("utf-8"))


def test_carriage_returns_before_a_line_end_are_not_output(project):
    file = project.write("a.rst", ">>> import os\n>>> _ = os.write(1, b'a\\r\\r\\nb\\r\\n')\nc\n")
    assert project.run("a.rst", "--update") == 0
    assert file.read_bytes().endswith(b")\na\nb\n")


def test_examples_run_side_by_side(project):
    meet = ">>> import os, time\n>>> os.mkdir({!r})\n>>> while not os.path.exists({!r}): time.sleep(0.01)"
    one, two = str(project.root / "one"), str(project.root / "two")
    project.module(pass_one=meet.format(one, two), pass_two=meet.format(two, one))
    project.check_verdicts("lib.py", "--jobs", "2")


@linux
def test_the_library_is_imported_once_unless_an_example_is_solo(project):
    asks = ">>> import lib, os\n>>> lib.importer == os.getpid()\n"
    project.module(
        head="import os; importer = os.getpid()",
        pass_fork=asks + "False",
        pass_solo=">>> # doctest: +SOLO\n" + asks + "True",
    )
    project.check_verdicts("lib.py")


def test_describing_a_submodule_does_not_import_it_for_the_examples(project):
    project.write("pkg/__init__.py", "")
    project.module("pkg/sub.py", fail_forgot_import=">>> import pkg\n>>> pkg.sub.fail_forgot_import()")
    project.check_verdicts("pkg.sub.fail_forgot_import")


def test_a_fresh_process_is_not_charged_for_its_imports(project):
    project.module(head="import time; time.sleep(1.2)", pass_slow_import=">>> import lib")
    project.check_verdicts("lib.py", "--isolation", "process", "--timeout", "1")


def test_a_library_that_starts_a_thread_gets_fresh_processes(project):
    project.module(
        head="import concurrent.futures as c; pool = c.ThreadPoolExecutor(1); pool.submit(int).result()",
        pass_thread=">>> import lib\n>>> lib.pool.submit(int).result()\n0",
    )
    project.check_verdicts("lib.py", "--timeout", "10")


def test_a_library_that_has_run_a_parallel_op_does_not_hang(project):
    pytest.importorskip("torch")
    project.module(
        head="import torch; torch.set_num_threads(2); big = torch.ones(1 << 20); big.sum()",
        pass_parallel=">>> import lib\n>>> lib.big.sum()\ntensor(1048576.)",
    )
    project.check_verdicts("lib.py", "--timeout", "20")


def test_forks_do_not_share_random_numbers(project):
    pytest.importorskip("torch")
    draw = ">>> from lib import *\n>>> raise ValueError(numpy.random.rand(), torch.rand(1), random.random())"
    project.module(head="import numpy.random, random, torch", a=draw, b=draw)
    first, second = (entry["reason"].split(",") for entry in project.entries("lib.py"))
    assert len(first) == 3 and set(first).isdisjoint(second)


@pytest.mark.parametrize("isolation", ["fork", "process"])
def test_an_exception_in_a_thread_fails_its_example(project, isolation):
    head = ">>> import sys, threading, time\n"
    joined = head + ">>> t = threading.Thread(target={})\n>>> t.start(); t.join()\n"
    project.module(
        fail_joined=joined.format("lambda: 1 / 0") + ">>> 1\n1",
        fail_not_joined=head + ">>> threading.Thread(target=lambda: 1 / 0, daemon=True).start()",
        fail_timer=head + ">>> threading.Timer(0.01, lambda: 1 / 0).start()",
        fail_beside_output=joined.format("lambda: print(1) or 1 / 0") + "1",
        pass_shown=joined.format("lambda: 1 / 0")
        + "Traceback (most recent call last):\nZeroDivisionError: ...",
        pass_exits=joined.format("sys.exit"),
        pass_serves=head + ">>> threading.Thread(target=time.sleep, args=[600]).start()",
    )
    failure = project.check_verdicts("lib.py", "--isolation", isolation)["fail_joined"]
    assert "ZeroDivisionError" in failure["reason"] and "Exception in thread" in failure["detail"]


@pytest.mark.parametrize(
    ("seeding", "draw"),
    [
        ("import random; random.seed(1)", "random.random()"),
        ("import numpy; numpy.random.seed(1)", "numpy.random.rand()"),
        ("import torch; torch.manual_seed(1)", "torch.rand(1).item()"),
    ],
)
def test_a_seed_that_the_library_sets_as_it_loads_holds_in_a_fork(project, seeding, draw):
    pytest.importorskip(draw.partition(".")[0])
    names = {}
    exec(seeding, names)
    project.module(head=seeding, pass_seeded=f">>> import lib\n>>> lib.{draw}\n{eval(draw, names)}")
    project.check_verdicts("lib.py")
