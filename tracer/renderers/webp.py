"""A looping WebP, in full colour and without loss: each frame holds only the pixels that changed.

imageio would hold a whole animation in memory, so it is given one frame at a time.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import imageio.v3 as iio
import numpy as np

from tracer.pages import Walkthrough
from tracer.renderers.look import Look
from tracer.renderers.paint.film import Film
from tracer.renderers.paint.patches import Patch, patches

_FPS = 20
# Method 0 is no faster and seven times as large.
_ENCODING: dict[str, Any] = {"lossless": True, "method": 1, "quality": 25}
_ANIMATED = b"\x12\0\0\0"  # and with clear pixels
_HEADER = 12  # the bytes before a file's first chunk


def write(decks: Sequence[Walkthrough], path: Path, look: Look) -> None:
    film = Film(decks, look, look.fps or _FPS)
    with path.open("wb") as file:
        file.seek(_HEADER)
        file.write(_chunk(b"VP8X", _ANIMATED + _numbers(*(side - 1 for side in look.size))))
        file.write(_chunk(b"ANIM", bytes(6)))  # no background, and no end of loops
        file.writelines(map(_frame, patches(film, np.uint32(0), lambda colors: colors)))
        size = file.tell() - 8
        file.seek(0)
        file.write(b"RIFF" + size.to_bytes(4, "little") + b"WEBP")


def _frame(patch: Patch) -> bytes:
    (h, w), milliseconds = patch.pixels.shape, min(round(patch.seconds * 1000), 0xFFFFFF)
    rgba = patch.pixels.view("u1").reshape(h, w, 4)
    still = iio.imwrite("<bytes>", rgba, plugin="pillow", extension=".webp", **_ENCODING)
    place = _numbers(patch.x // 2, patch.y // 2, w - 1, h - 1, milliseconds)
    return _chunk(b"ANMF", place + b"\0" + still[_HEADER:])  # blended, and left in place


def _chunk(name: bytes, content: bytes) -> bytes:
    return name + len(content).to_bytes(4, "little") + content


def _numbers(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)
