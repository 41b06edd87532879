"""The pool, in a program of its own: this one has threads, and so would not fork."""

import os
import signal
import subprocess
import sys

import pytest

OPENING = "import os, sys, threading, time\nfrom htrkit.parallel import parallel_map\n"


def program(text):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", OPENING + text], **pipes)


@pytest.mark.parametrize(("threaded", "apart"), [(False, True), (True, False)])
def test_it_keeps_the_order_and_forks_only_if_that_is_safe(threaded, apart):
    start = "threading.Thread(target=time.sleep, args=[99], daemon=True).start()\n" * threaded
    work = "lambda n: (n, os.getpid() != own)"
    text = f"{start}own = os.getpid()\nprint(list(parallel_map({work}, range(20), 3, True)))"
    assert program(text).communicate(timeout=60)[0] == f"{[(n, apart) for n in range(20)]}\n"


def test_a_killed_worker_is_an_error():
    text = "list(parallel_map(lambda n: os.kill(os.getpid(), 9), range(9), 2, True))"
    assert "HtrError: a worker process was killed" in program(text).communicate(timeout=60)[1]


def test_workers_end_with_a_killed_parent():
    work = "lambda n: (os.write(1, b'at work\\n'), time.sleep(999))"
    parent = program(f"list(parallel_map({work}, range(9), 3, True))")
    assert [parent.stdout.readline() for _ in range(3)] == ["at work\n"] * 3
    os.kill(parent.pid, signal.SIGKILL)
    assert parent.communicate(timeout=60)[0] == ""  # they hold the pipe for as long as they live
