"""The one error that the command reports without a traceback."""


class DataError(Exception):
    """A source or a label cannot be used. The message says which, and what to do."""
