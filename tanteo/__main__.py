"""`python -m tanteo`."""

from tanteo.cli import main

main(prog_name="tanteo")
