"""Errors that users can act on. Commands and stages print them without a traceback."""


class JoblinguaError(Exception):
    """A failure whose message names the place, the cause and the way out."""


class InputError(JoblinguaError):
    """A file, param or model that cannot be used."""


class TrainingError(JoblinguaError):
    """Training went wrong, and no model was saved."""
