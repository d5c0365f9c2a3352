"""Does a text state a vacancy's facts? `joblingua.writer.checks.text` is the way in; each section has a module."""
