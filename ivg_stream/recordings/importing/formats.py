"""Tells a file's format from what is in it, and reads it."""

from collections.abc import Callable
from pathlib import Path

from ivg_stream.common.errors import InputError
from ivg_stream.common.files import MAX_BYTES, read_text
from ivg_stream.recordings.importing import captaincook, datasets, elan, label_studio, sheets, subtitles
from ivg_stream.recordings.importing.annotations import Annotations, Hints
from ivg_stream.recordings.importing.videos import files_among

MOST_JSON_BYTES = 256 * 2**20
"""HoloAssist's file is over 100 MB."""
SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".eaf", ".vtt", ".srt")
Reader = Callable[[str, str, Hints, Annotations], None]
"""A reader gets a file's text, and the name of the video that the file is about if it names none itself."""
_BY_KEY: dict[str, tuple[str, Reader]] = {
    "step_annotations": ("CaptainCook4D", captaincook.read_errors),
    "output_types": ("Qualcomm Interactive Cooking", datasets.read_qualcomm),
    "video_name": ("HoloAssist", datasets.read_holoassist),
    "annotations": ("Label Studio", label_studio.read_label_studio),
    "recording_id": ("CaptainCook4D", captaincook.read_steps),
}
_BY_TEST: tuple[tuple[Callable[[str], bool], str, Reader], ...] = (
    (lambda text: "<ANNOTATION_DOCUMENT" in text[:4000], "ELAN", elan.read_eaf),
    (subtitles.is_subtitles, "subtitles", subtitles.read_subtitles),
    (captaincook.is_table, "CaptainCook4D", captaincook.read_table),
    (datasets.is_assembly, "Assembly101", datasets.read_assembly),
    (elan.is_elan_text, "ELAN", elan.read_elan_text),
    (lambda text: True, "CSV", sheets.read_sheet),
)
DATA_SETS = {"CaptainCook4D", "Qualcomm Interactive Cooking", "HoloAssist", "Assembly101"}


def read_marks(path: Path, hints: Hints) -> Annotations:
    """Reads one file, or each file of marks in a folder."""
    files = files_among(path.iterdir(), SUFFIXES) if path.is_dir() else [path]
    if not files:
        raise InputError(f"{path} has no file of marks ({', '.join(SUFFIXES)})")
    if path / captaincook.ERRORS_FILE in files:
        files = [path / captaincook.ERRORS_FILE]  # The others there tell of the same recordings.
    found = Annotations()
    for file in files:
        text = read_text(file, MOST_JSON_BYTES if file.suffix.lower().startswith(".json") else MAX_BYTES)
        try:
            name, reader = _format_of(text)
            found.formats.add(name)
            reader(text, file.stem, hints, found)
            steps = file.with_name(captaincook.STEPS_FILE)
            if reader is captaincook.read_errors and steps.is_file():
                captaincook.name_recipes(read_text(steps), found)
        except InputError as error:
            raise InputError(f"{file}: {error}") from None
    return found


def _format_of(text: str) -> tuple[str, Reader]:
    if not (opening := text[:1000].lstrip()):
        raise InputError("it is empty")
    if opening.startswith(("PAR1", "PK\x03\x04")):
        raise InputError("save a workbook as CSV, and Parquet as JSON Lines, before importing it")
    if opening.removeprefix("[").lstrip().startswith(("{", "[", "]")):
        if known := next((known for key, known in _BY_KEY.items() if f'"{key}"' in text), None):
            return known
        raise InputError(
            "it is not the JSON of CaptainCook4D, Qualcomm's benchmark, HoloAssist or Label Studio"
        )
    return next((name, reader) for fits, name, reader in _BY_TEST if fits(text))
