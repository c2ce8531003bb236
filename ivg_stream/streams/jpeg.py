"""Pictures to JPEG and back."""

import io
import os
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]
"""Height by width by RGB."""


def encode_jpeg(pixels: Pixels, quality: int = 80) -> bytes:
    with _scratch_file() as file:
        Image.fromarray(pixels).save(file, "JPEG", quality=quality)
        file.seek(0)
        return file.read()


def _scratch_file() -> BinaryIO:
    # Pillow lets go of the GIL only when it writes to a real file, and the loop that stamps replies needs it.
    return os.fdopen(os.memfd_create("jpeg"), "w+b", 0) if hasattr(os, "memfd_create") else io.BytesIO()


def decode_jpeg(data: bytes) -> Pixels:
    with Image.open(io.BytesIO(data), formats=["JPEG"]) as image:
        return np.asarray(image.convert("RGB"))
