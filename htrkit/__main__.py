"""`python -m htrkit` is `htr`."""

import sys

from htrkit.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
