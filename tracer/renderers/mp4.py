"""H.264 video for PowerPoint and browsers.

Frames go to ffmpeg with their times, in IVF, the simplest container that has any. So a page held
for seconds is encoded a few times, not thirty times a second.
"""

import errno
import math
import struct
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import imageio_ffmpeg
import numpy as np
from PIL import Image

from tracer.core.errors import InputError
from tracer.pages import Walkthrough
from tracer.renderers.layout.items import Pixels
from tracer.renderers.look import Look
from tracer.renderers.paint.film import Film
from tracer.renderers.paint.raster import Window

_FPS = 30
_LONGEST_FRAME = 1.0  # seconds; players seek and show progress badly within a longer one
# H.264's level 5.1, where Windows' decoder stops: blocks of 16 × 16 pixels in a frame and a second.
_MOST_BLOCKS, _MOST_BLOCKS_A_SECOND = 36_864, 983_040
# A coarser or varying quantiser would leave ghosts of the page before. Deblocking blurs the text.
_ENCODING = (
    "-fps_mode passthrough -c:v libx264 -preset superfast -qp 19 -pix_fmt yuv420p -bf 0 -g 120"
    " -force_key_frames expr:gte(t,n_forced*5)"  # some players seek to keyframes only
    " -threads 1 -movflags +faststart -f mp4 -x264-params scenecut=0:weightp=0:no-deblock=1"
    ":subme=0:dct-decimate=0:psy=0:partitions=i4x4:ipratio=1"
    ":colorprim=bt709:transfer=bt709:colormatrix=bt709"
)
# BT.709 in video range: Y, Cb and Cr from red, green and blue, in 256ths.
_Y, *_CHROMA = (
    (red / 256, green / 256, blue / 256, offset)
    for red, green, blue, offset in [
        (46.742, 157.243, 15.874, 16),
        (-25.765, -86.674, 112.439, 128),
        (112.439, -102.129, -10.31, 128),
    ]
)


def write(decks: Sequence[Walkthrough], path: Path, look: Look) -> None:
    width, height = (side + side % 2 for side in look.size)  # H.264 takes even sizes only
    film = Film(decks, replace(look, size=(width, height)), look.fps or _FPS)
    film.fps = min(film.fps, _most_fps(width, height))
    try:
        command = [imageio_ffmpeg.get_ffmpeg_exe(), "-y", "-loglevel", "error"]
    except RuntimeError:
        raise InputError("picture.no_ffmpeg") from None
    command += ["-probesize", "32", "-f", "ivf", "-i", "-", *_ENCODING.split(), f"file:{path}"]
    with tempfile.TemporaryFile() as log:
        ffmpeg = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=log)
        try:
            with ffmpeg:
                assert ffmpeg.stdin
                ffmpeg.stdin.writelines(_ivf(film))
        except OSError as failure:
            # A closed pipe, as POSIX and Windows say it: ffmpeg has given up, and its log says why.
            if failure.errno not in (errno.EPIPE, errno.EINVAL) or not ffmpeg.returncode:
                raise
        if ffmpeg.returncode:
            log.seek(0)
            said = log.read().decode(errors="replace").strip().partition("\n")[0]
            said = said.rpartition(": ")[2]  # the cause, without ffmpeg's inner workings
            raise InputError("picture.ffmpeg_failed", reason=said or ffmpeg.returncode)


def _most_fps(width: int, height: int) -> int:
    blocks = math.ceil(width / 16) * math.ceil(height / 16)
    if blocks > _MOST_BLOCKS:
        raise InputError("picture.video_size", w=width, h=height)
    return _MOST_BLOCKS_A_SECOND // blocks


def _ivf(film: Film) -> Iterator[bytes | memoryview]:
    width, height = film.look.size
    yield struct.pack("<4sHH4sHHIIQ", b"DKIF", 0, 32, b"I420", width, height, film.fps, 1, 0)
    picture = np.empty(width * height * 3 // 2, np.uint8)
    luma = picture[: width * height].reshape(height, width)
    chroma = picture[width * height :].reshape(2, height // 2, width // 2)
    tick = 0
    for frame in film:
        for window in frame.changed:
            _convert(frame.pixels, window, luma, chroma)
        end = tick + max(round(frame.seconds * film.fps), 1)
        for time in range(tick, end, round(_LONGEST_FRAME * film.fps)):
            yield from (struct.pack("<IQ", len(picture), time), picture.data)
        tick = end
    # The last frame lasts one tick, so it is sent again to close its hold.
    yield from (struct.pack("<IQ", len(picture), tick), picture.data)


def _convert(pixels: Pixels, window: Window, luma: Pixels, chroma: Pixels) -> None:
    """Only the changed window: ffmpeg would convert the whole of every frame."""
    left, top, right, bottom = (
        window[0] // 2,
        window[1] // 2,
        -(-window[2] // 2),
        -(-window[3] // 2),
    )
    size, rows = (2 * (right - left), 2 * (bottom - top)), pixels.strides[0]
    start = pixels.ravel()[2 * top * rows + 8 * left :].data
    image = Image.frombytes("RGB", size, start, "raw", "RGBX", rows)
    luma[2 * top : 2 * bottom, 2 * left : 2 * right] = np.asarray(image.convert("L", _Y))
    half = image.reduce(2)
    for plane, row in zip(chroma, _CHROMA, strict=True):
        plane[top:bottom, left:right] = half.convert("L", row)
