"""Task, chore and layout files. A case carries the text of those that it names."""

from ivg_stream.common.errors import InputError
from ivg_stream.worlds.cases import Case


def names_a_file(name: str) -> bool:
    return name.lower().endswith((".yaml", ".yml"))


def text_of(case: Case, name: str) -> str | None:
    """None if the name is not a file's."""
    if not names_a_file(name):
        return None
    if name not in case.files:
        raise InputError(f"the text of {name} is not among the case's `files`")
    return case.files[name]
