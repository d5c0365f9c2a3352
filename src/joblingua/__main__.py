"""`python -m joblingua` is the `joblingua` command."""

import sys

from joblingua.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
