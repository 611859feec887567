"""Puzzles and child processes that several test files use."""

import json
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[3]
COMMAND = str(Path(sysconfig.get_path("scripts"), "loyd"))
# No test waits this long unless something hangs.
PATIENCE = 60

EASY = [[0, 1, 3], [4, 2, 5], [7, 8, 6]]
HARDEST_EIGHT = "8 6 7/2 5 4/3 0 1"
FIFTEEN = [[13, 6, 8, 12], [15, 14, 0, 10], [11, 7, 4, 5], [9, 1, 3, 2]]
# Under these options, a search of FIFTEEN takes years and little memory.
ENDLESS: dict[str, Any] = {"algorithm": "idastar", "heuristic": "misplaced"}


def command_json(*arguments: str) -> dict[str, Any]:
    done = subprocess.run([COMMAND, *arguments, "--json"], capture_output=True, timeout=PATIENCE, check=False)
    answer: dict[str, Any] = json.loads(done.stdout)
    return answer


def run_python(code: str) -> str:
    """What `code` prints in a new interpreter, which must end well."""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=PATIENCE, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout
