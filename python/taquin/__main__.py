"""The `taquin` command."""

import signal
import sys

from . import _core


def main() -> None:
    # Python's own handler would only take note of Ctrl-C until the command had finished.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_core.run(sys.argv))


if __name__ == "__main__":
    main()
