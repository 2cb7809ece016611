"""Runs a command, and prints what it cost as JSON. On Linux and macOS only.

A process inherits its parent's peak memory, so the command is started from this small one and not from the benchmark.
"""

import json
import resource
import subprocess
import sys
import time

if __name__ == "__main__":
    start = time.perf_counter()
    done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=False)
    wall, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(json.dumps([done.returncode, wall, used.ru_utime + used.ru_stime, peak / 1e6]))
