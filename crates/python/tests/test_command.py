"""The `loyd` command that the wheel installs."""

import http.client
import json
import re
import signal
import subprocess
import sys

from common import COMMAND, PATIENCE

import loyd


def test_it_has_the_packages_version() -> None:
    for command in ([COMMAND], [sys.executable, "-m", "loyd"]):
        assert subprocess.check_output([*command, "--version"], text=True) == f"loyd {loyd.__version__}\n"


def test_exit_statuses() -> None:
    arguments = [["solve", "1 2/0 3"], ["solve", "2 1/0 3"], ["solve", "???"], ["--no-such-flag"]]
    statuses = [subprocess.run([COMMAND, *each], capture_output=True, check=False).returncode for each in arguments]
    assert statuses == [0, 1, 2, 2]


def test_it_serves_the_app_until_ctrl_c() -> None:
    with subprocess.Popen(
        [COMMAND, "serve", "--port", "0", "--no-open"],
        stdout=subprocess.PIPE,
        text=True,
        # A background job ignores Ctrl-C, and so would its child.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        try:
            assert server.stdout is not None
            address = re.search(r"http://([^/\s]+)", server.stdout.readline())
            assert address
            connection = http.client.HTTPConnection(address[1], timeout=PATIENCE)
            connection.request("GET", "/")
            assert b"<title>" in connection.getresponse().read()
            connection.request("POST", "/api/solve", '{"puzzle": "1 2/0 3"}', {"Content-Type": "application/json"})
            assert json.load(connection.getresponse())["moves"] == "R"
            connection.close()
            server.send_signal(signal.SIGINT)
            assert server.wait(PATIENCE) == -signal.SIGINT
        finally:
            server.kill()
