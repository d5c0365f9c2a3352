"""pytest also collects the examples of the README and the manual."""

from manual import MANUAL

pytest_collect_file = MANUAL.pytest()
