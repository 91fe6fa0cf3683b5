import signal
import subprocess
import sys

import pytest

# The signal comes from a Python thread, which can run only if the GIL was released.
SCRIPT = """
import os, signal, threading, taquin
signal.signal(signal.SIGINT, signal.default_int_handler)
boards = taquin.scramble(4, size=6, seed=0)
taquin.distances([])
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    {}
except KeyboardInterrupt:
    print("stopped", taquin.distance(boards[0], goal=boards[0], timeout=None))
"""


@pytest.mark.parametrize(
    "endless",
    [
        "taquin.solve(boards[0], timeout=None)",
        "taquin.distances(boards, timeout=None)",
        "taquin.evaluate('zero', searches='all')",
    ],
)
def test_long_work_releases_the_gil_and_stops_at_ctrl_c(endless):
    script = SCRIPT.format(endless)
    run = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=60, check=True
    )
    assert run.stdout == "stopped 0\n"


def test_the_command_stops_at_ctrl_c():
    arguments = [sys.executable, "-m", "taquin", "distance"]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b"867254301\n")
        assert process.stdout.readline() == b"31\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT
