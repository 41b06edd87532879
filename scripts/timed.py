"""Run a command, and end its stderr with its seconds and its peak megabytes. It needs Linux.

A process starts with its parent's peak on its record, so a benchmark has this small one between.
"""

import os
import sys
import threading
import time
from pathlib import Path


def kilobytes(process: str) -> int:
    """Of a process and its descendants. A shared page is divided among those that share it."""
    try:
        own = int(Path(f"/proc/{process}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
        lists = [path.read_text() for path in Path(f"/proc/{process}/task").glob("*/children")]
    except (OSError, IndexError):  # it has just ended
        return 0
    return own + sum(map(kilobytes, " ".join(lists).split()))


def watch() -> None:
    while True:
        time.sleep(0.5)
        samples.append(kilobytes(str(child)))


samples, began = [], time.perf_counter()
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ)
threading.Thread(target=watch, daemon=True).start()
_, status, usage = os.wait4(child, 0)
print(f"\n{time.perf_counter() - began} {max([usage.ru_maxrss, *samples]) / 1024}", file=sys.stderr)
sys.exit(status > 0)
