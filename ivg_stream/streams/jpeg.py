"""Pictures to JPEG and back."""

import io

import numpy as np
import simplejpeg
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]
"""Height by width by RGB."""


def encode_jpeg(pixels: Pixels, quality: int = 80) -> bytes:
    # Unlike Pillow, it copies nothing and lets go of the GIL, which the loop that stamps replies needs.
    return bytes(simplejpeg.encode_jpeg(np.ascontiguousarray(pixels), quality, "RGB", "420", fastdct=False))


def decode_jpeg(data: bytes) -> Pixels:
    with Image.open(io.BytesIO(data), formats=["JPEG"]) as image:
        return np.asarray(image.convert("RGB"))
