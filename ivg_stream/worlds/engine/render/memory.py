"""The layout of the tables that Python hands to compiled code, and the way that code reads them.

A frame is one call, with no copying and without the GIL, so meshes and textures are passed by address.
Whoever builds a table must keep the arrays that it points to alive until the call returns.
"""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import structlog
from numba.extending import intrinsic
from numpy.typing import NDArray

from ivg_stream.common.logs import configure_logs_once

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Ints = NDArray[np.int64]
Indices = NDArray[np.int32]

# A vertex of a mesh: position, normal, colour, texture coordinates and finish. Each number has a row of its own,
# padded so that sixteen vertices can be read at once.
NORMAL, COLOUR, UV, FINISH, VERTEX_SIZE = 3, 6, 9, 11, 12
GLOW, METAL = -1.0, 2.0
"""Finishes. From 0 to 1 is matt to glossy."""

# A face of a mesh: three vertices, then the address of its texture, plus this if it is the rim of a plate.
RIM = 1

# A piece of a frame. It starts with a 3 by 4 matrix from the mesh to the world.
VERTICES, VERTEX_COUNT, FACES, FACE_COUNT, CLUSTERS, CLUSTER_COUNT, BAKED = range(12, 19)
SPHERE, LAMP, OPACITY, PIECE_SIZE = 19, 23, 26, 27
SOLID = 2.0
"""The opacity of a piece that is not blended."""

EVEN = 0x00FF00FF
"""Red and blue, in a colour."""

NEAR = 0.03
"""Nothing nearer to the camera than this is drawn."""

F = TypeVar("F", bound=Callable[..., Any])
_SOURCE_DIGEST = hashlib.sha256(
    b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
).hexdigest()[:8]


def compiled(inline: bool = False) -> Callable[[F], F]:
    """Arithmetic is exact, so that no pixel depends on the processor.

    Compiled code makes no arrays. That spares it reference counting, which would cost more than its work.
    An `inline` function can be called only from compiled code.
    """
    options: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "no_cpython_wrapper": inline}
    jit = numba.njit(nogil=True, error_model="numpy", forceinline=inline, **options)

    def compile_function(function: F) -> F:
        # Numba notices a change only in a function's own file, and would mix stale code with new constants.
        function.__qualname__ += f"_{_SOURCE_DIGEST}"
        dispatcher: Any = jit(function)
        try:
            if not inline and hasattr(dispatcher, "enable_caching"):
                dispatcher.enable_caching()
        except RuntimeError:
            _warn_of_no_cache()
        return cast(F, dispatcher)

    return compile_function


@cache
def _warn_of_no_cache() -> None:
    configure_logs_once()
    structlog.get_logger().warning(
        "the renderer is compiled anew at each start: set NUMBA_CACHE_DIR to a folder that can be written to"
    )


def _pointer_to(element: Any) -> Any:
    def pointer(context: Any, address: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.inttoptr(arguments[0], context.get_value_type(signature.return_type))

        return numba.types.CPointer(element)(numba.types.int64), generate  # type: ignore[no-untyped-call]

    return intrinsic(pointer)


floats_at = _pointer_to(numba.types.float64)
singles_at = _pointer_to(numba.types.float32)
ints_at = _pointer_to(numba.types.int64)
texels_at = _pointer_to(numba.types.int32)
