"""One palette for a run of pictures, chosen from a sample of them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from tracer.pages import Walkthrough
from tracer.renderers.layout.items import Pixels
from tracer.renderers.layout.page import Layout
from tracer.renderers.layout.sampling import spread
from tracer.renderers.look import Look
from tracer.renderers.paint.raster import Canvas
from tracer.renderers.theme import Theme, rgb

CLEAR = 255  # the index kept for transparency
Packed = NDArray[np.uint32]  # a pixel's four bytes as one number
_RGB = np.uint32(0xFFFFFF)


def packed(pixels: Pixels) -> Packed:
    return pixels.view("<u4")[..., 0]


def _unpacked(colors: Packed) -> Pixels:
    return colors.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]


class Palette:
    """The theme's colours and those of flat areas are exact; the rest serve the soft edges."""

    def __init__(self, theme: Theme, samples: Iterable[Pixels]) -> None:
        named = [theme.paper, theme.ink, theme.muted, theme.grid, theme.band, theme.lit, theme.glow]
        named += [pick(cluster) for cluster in range(8) for pick in (theme.color, theme.text_color)]
        flat, edges = _colors(samples)
        exact = [*map(rgb, named), *map(tuple, _unpacked(flat[:110]).tolist())]
        exact = list(dict.fromkeys(exact))
        blends = Image.fromarray(_unpacked(edges)[None]).quantize(
            CLEAR - len(exact), Image.Quantize.MAXCOVERAGE
        )
        soft = np.reshape(blends.getpalette() or [], (-1, 3))
        self.colors = np.vstack([exact, soft])[:CLEAR].astype(np.uint8)
        # Index plus one, filled as colours turn up: most of its 16 MB is never touched.
        self._table = np.zeros(1 << 24, np.uint8)

    def indices(self, pixels: Packed) -> Pixels:
        colors = pixels & _RGB
        found = self._table.take(colors)
        if not found.all():
            new = np.unique(colors[found == 0])
            known = self.colors.astype(np.float32)
            # The squared distance, less the part that is the same for every entry.
            far = (known**2).sum(axis=1) - 2 * np.einsum("ik,jk->ij", _unpacked(new), known)
            self._table[new] = far.argmin(axis=1) + 1
            found = self._table.take(colors)
        return found - np.uint8(1)


def sample_pages(decks: Sequence[Walkthrough], look: Look) -> Iterator[Pixels]:
    """Parts of a few pages, which between them hold most of an animation's colours."""
    canvas = Canvas(look.size)
    for deck in spread(decks, 6):
        layout = Layout(deck, look)
        last_of_stage = {page.stage: i for i, page in enumerate(deck.pages)}
        for index in sorted({*spread(range(len(deck.pages)), 3), *[*last_of_stage.values()][:6]}):
            for left, top, right, bottom in canvas.paint(
                layout.layers(index), layout.pen, layout.scale
            ):
                yield canvas.pixels[top:bottom, left:right]


def _colors(samples: Iterable[Pixels]) -> tuple[Packed, Packed]:
    """The colours of flat areas, commonest first, and all the colours seen."""
    flat: Counter[int] = Counter()
    seen = []
    for pixels in samples:
        colors = packed(pixels)[::2].ravel() & _RGB
        starts = np.flatnonzero(np.r_[True, colors[1:] != colors[:-1]])
        wide = colors[starts[np.diff(starts, append=len(colors)) > 4]]
        flat.update(wide.tolist())
        seen.append(np.unique(colors[starts]))
    common = [color for color, count in flat.most_common() if count > 3]
    return np.array(common, np.uint32), np.unique(np.concatenate(seen))
