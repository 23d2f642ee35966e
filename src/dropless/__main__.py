"""`python -m dropless`."""

from dropless.cli import main

main()
