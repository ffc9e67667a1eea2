"""The cost of a process of its own (POSIX only)."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

# A new process's peak memory starts at its parent's, so a small process stands between.
LAUNCHER = """
import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(status != 0)
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.wall:.2f} s, {self.cpu:.2f} CPU-s, {self.megabytes:,.0f} MB"


def run_python(*arguments: object, cwd: os.PathLike[str] | None = None) -> Cost:
    call = [sys.executable, "-c", LAUNCHER, sys.executable, *map(str, arguments)]
    start = time.perf_counter()
    result = subprocess.run(call, cwd=cwd, capture_output=True, encoding="utf-8", check=False)
    if result.returncode:
        sys.exit(f"{arguments} failed:\n{result.stderr}")
    cpu, peak = map(float, result.stdout.split())
    return Cost(time.perf_counter() - start, cpu, peak / (2**20 if sys.platform == "darwin" else 2**10))


def run_command(*arguments: object, cwd: os.PathLike[str] | None = None) -> Cost:
    return run_python("-m", "timeline", *arguments, cwd=cwd)
