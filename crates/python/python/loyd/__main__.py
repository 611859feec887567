"""The `loyd` command, which `python -m loyd` also runs."""

import signal
import sys

from . import _native


def main() -> int:
    """Runs the command line, and returns its exit status."""
    # The command takes Ctrl-C over only from the default action, so that it stays ignored in a background job.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["loyd", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
