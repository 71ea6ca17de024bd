"""The animation as arrays, and as WebP."""

import imageio.v3 as iio
import numpy as np
import pytest
from PIL import Image, ImageSequence

import tracer
from tests.renderers.picture_decks import filling
from tracer.renderers import webp
from tracer.renderers.look import Look
from tracer.renderers.paint.film import Film, frames

SIZE = (480, 320)


@pytest.mark.parametrize("fps", [None, 7, 30])
def test_frames_at_an_even_rate_last_as_long_as_the_film(fps):
    look = Look(SIZE, fps)
    seconds = sum(frame.seconds for frame in Film([filling()], look, fps or 10))
    assert len(list(frames([filling()], look))) == round(seconds * (fps or 10))


def test_frames_can_be_kept_and_imageio_takes_them(tmp_path):
    trace = tracer.run("p1-p6", steps="1..2", size="480x320")
    kept = list(trace.frames(pace=4))
    assert {(frame.shape, frame.dtype.name) for frame in kept} == {((320, 480, 3), "uint8")}
    trace.save(tmp_path / "{n}.png")
    assert np.array_equal(kept[0], iio.imread(tmp_path / "1.png"))
    assert np.array_equal(kept[-1], iio.imread(tmp_path / "2.png"))
    iio.imwrite(tmp_path / "a.gif", kept, duration=100)
    with Image.open(tmp_path / "a.gif") as gif:
        assert sum(f.info["duration"] for f in ImageSequence.Iterator(gif)) == 100 * len(kept)


@pytest.mark.parametrize("look", [Look(SIZE), Look((481, 321), theme="dark")])
def test_webp_holds_every_frame_exactly_and_for_its_time(tmp_path, look):
    webp.write([filling()], tmp_path / "a.webp", look)
    with Image.open(tmp_path / "a.webp") as image:
        assert image.info["loop"] == 0
        film = Film([filling()], look, 20)
        for read, frame in zip(ImageSequence.Iterator(image), film, strict=True):
            assert np.array_equal(read.convert("RGB"), frame.pixels[..., :3])
            assert read.info["duration"] == round(frame.seconds * 1000)
