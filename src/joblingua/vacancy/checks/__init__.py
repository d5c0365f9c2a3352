"""Does a text state a vacancy's facts? `joblingua.vacancy.checks.text` is the way in; each section has a module."""
