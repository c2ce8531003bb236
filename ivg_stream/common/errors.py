"""The errors that a person sees as one clear message, with no traceback."""


class IvgStreamError(Exception):
    """Something went wrong whose cause the message names. Commands exit with status 1."""


class InputError(IvgStreamError, ValueError):
    """Bad usage or a bad file. Commands exit with status 2."""


def first_cause(error: BaseException) -> BaseException:
    """Unwrap the groups that task groups put around an error."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error
