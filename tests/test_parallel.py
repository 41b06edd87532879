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


THREAD = "threading.Thread(target=time.sleep, args=[99], daemon=True).start()\n"


@pytest.mark.parametrize(("start", "forked"), [("", True), (THREAD, False)])
def test_it_keeps_the_order_and_forks_only_if_that_is_safe(start, forked):
    work = "lambda n: (n, os.getpid() != parent, hasattr(sys, 'inherited'))"
    text = f"{start}parent = sys.inherited = os.getpid()\n"
    text += f"print(list(parallel_map({work}, range(20), 2, True)))"
    expected = [(n, True, forked) for n in range(20)]
    assert program(text).communicate(timeout=60)[0] == f"{expected}\n"


def test_fresh_workers_do_not_run_the_script_again_and_log_to_its_logger(tmp_path):
    text = f"""{OPENING}{THREAD}import logging
logging.basicConfig(stream=sys.stdout, format="%(message)s")
print("begun", flush=True)
for folder in ("a", "b"):
    os.chdir(os.path.join(sys.argv[1], folder))
    work = lambda n: logging.getLogger("htrkit").warning(os.path.basename(os.getcwd()))
    list(parallel_map(work, range(2), 2, True))
"""
    for name in "ab":
        (tmp_path / name).mkdir()
    (script := tmp_path / "script.py").write_text(text)
    printed = subprocess.check_output([sys.executable, script, tmp_path], text=True, timeout=60)
    assert printed.split() == ["begun", "a", "a", "b", "b"]


@pytest.mark.parametrize("start", ["", THREAD])
def test_a_killed_worker_is_an_error(start):
    text = start + "list(parallel_map(lambda n: os.kill(os.getpid(), 9), range(9), 2, True))"
    assert "HtrError: a worker process was killed" in program(text).communicate(timeout=60)[1]


def test_workers_end_with_a_killed_parent():
    work = "lambda n: (os.write(1, b'at work\\n'), time.sleep(999))"
    parent = program(f"list(parallel_map({work}, range(9), 3, True))")
    assert [parent.stdout.readline() for _ in range(3)] == ["at work\n"] * 3
    os.kill(parent.pid, signal.SIGKILL)
    assert parent.communicate(timeout=60)[0] == ""  # they hold the pipe for as long as they live
