"""A looping GIF, streamed: each frame holds only the pixels that changed."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import GifImagePlugin, Image

from tracer.pages import Walkthrough
from tracer.renderers.look import Look
from tracer.renderers.paint.film import Film
from tracer.renderers.paint.palette import CLEAR, Palette, sample_pages
from tracer.renderers.paint.patches import patches

_FPS = 20
_FASTEST = 50  # browsers slow down a frame that is shorter than 2 hundredths of a second


def write(decks: Sequence[Walkthrough], path: Path, look: Look) -> None:
    film = Film(decks, look, min(look.fps or _FPS, _FASTEST))
    palette = Palette(look.palette, sample_pages(decks, look))
    screen = Image.new("P", look.size)
    screen.putpalette(palette.colors.tobytes().ljust(768, b"\0"))
    with path.open("wb") as file:
        # Pillow's own save would keep every frame in memory.
        file.writelines(GifImagePlugin.getheader(screen, info={"loop": 0})[0])
        for n, (pixels, x, y, seconds) in enumerate(
            patches(film, np.uint8(CLEAR), palette.indices)
        ):
            patch, hundredths = Image.fromarray(pixels), min(max(round(seconds * 100), 2), 0xFFFF)
            clear = {"transparency": CLEAR} if n else {}
            file.writelines(
                GifImagePlugin.getdata(patch, (x, y), duration=hundredths * 10, disposal=1, **clear)
            )
        file.write(b";")
