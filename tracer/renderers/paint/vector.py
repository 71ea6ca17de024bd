"""Painting layers as the vector pages of a PDF. What a page repeats is worked out once."""

import zlib
from collections.abc import Sequence
from functools import cache, lru_cache
from io import BytesIO
from typing import Any

from pydyf import PDF, Array, Dictionary, Object, Stream, String

from tracer.renderers.layout.items import (
    OUTLINES,
    Bitmap,
    Box,
    Dot,
    Dots,
    Item,
    Layer,
    Pixels,
    Rect,
    Shape,
    Text,
)
from tracer.renderers.paint.lettering import Lettering
from tracer.renderers.paint.paths import joined, operators, rounded
from tracer.renderers.theme import rgb


class Document:
    def __init__(self, title: str) -> None:
        self._pdf, self._lettering = PDF(), Lettering()
        self._pdf.info.update(Title=String(title), Creator=String("Tracer"))
        self._objects, self._opacities = Dictionary(), Dictionary()
        self._resources = Dictionary({"XObject": self._objects, "ExtGState": self._opacities})
        self._add(self._resources)
        self._line, self._stamp = lru_cache(20_000)(self._lettering.line), cache(self._new_stamp)
        self._before: dict[Item, str] = {}

    def add_page(self, layers: Sequence[Layer], sheet: Rect, points: float, lang: str) -> None:
        """A pixel of the layout is `points` long."""
        width, height = sheet.w * points, sheet.h * points
        corner = f"{-sheet.x * points:.3f} {sheet.bottom * points:.3f}"
        content = [f"{points:.6f} 0 0 {-points:.6f} {corner} cm 1 j 1 J"]
        now = {}
        for layer in layers:
            content.append(f"q {_rectangle(layer.clip)} W n" if layer.clip else "q")
            for item in layer.items:
                now[item] = drawn = self._before.get(item) or self._drawn(item, lang)
                content.append(drawn)
            content.append("Q")
        self._before = now
        page = {
            "Type": "/Page",
            "Parent": self._pdf.pages.reference,
            "MediaBox": Array([0, 0, round(width, 3), round(height, 3)]),
            "Resources": self._resources.reference,
            "Contents": self._add(_packed("\n".join(content).encode())),
        }
        self._pdf.add_page(Dictionary(page))

    def finished(self) -> bytes:
        self._resources["Font"] = self._lettering.fonts(self._add)
        self._pdf.write(file := BytesIO(), compress=True)
        return file.getvalue()

    def _add(self, thing: Object) -> bytes:
        self._pdf.add_object(thing)
        return bytes(thing.reference)

    def _named(self, thing: Object) -> str:
        name = f"X{len(self._objects)}"
        self._objects[name] = self._add(thing)
        return name

    def _drawn(self, item: Item, lang: str) -> str:
        match item:
            case Text(x, y, text, size, color, style, turned):
                s = f"{size:.3f}"
                place = f"0 -{s} -{s} 0" if turned else f"{s} 0 0 -{s}"
                line = self._line(text, style, lang)
                return f"BT {_color(color)} rg {place} {x:.2f} {y:.2f} Tm {line} ET"
            case Box(rect, fill, edge, radius, opacity, width):
                path = operators(rounded(rect, radius)) if radius else _rectangle(rect)
                return self._painted(path, fill, opacity, edge, width)
            case Shape(paths, color, width, dash, fill, closed):
                path = operators(joined(paths, closed))
                return self._painted(path, color if fill else None, fill, color, width, dash)
            case Dots(xy, kinds, looks):
                stamps = [self._stamp(look) for look in looks]
                return "\n".join(
                    f"q 1 0 0 1 {x:.2f} {y:.2f} cm /{stamps[kind]} Do Q"
                    for (x, y), kind in zip(xy.tolist(), kinds.tolist(), strict=True)
                )
            case Bitmap(Rect(x, y, w, h), pixels):
                mask = self._add(_image(pixels[..., 3], "/DeviceGray"))
                name = self._named(_image(pixels[..., :3], "/DeviceRGB", SMask=mask))
                return f"q {w:.2f} 0 0 {-h:.2f} {x:.2f} {y + h:.2f} cm /{name} Do Q"

    def _painted(
        self,
        path: str,
        fill: str | None,
        opacity: float,
        edge: str | None,
        width: float,
        dash: Sequence[float] = (),
    ) -> str:
        """Only the fill can be seen through."""
        state = [f"{_color(fill)} rg"] if fill else []
        if fill and opacity < 1:
            name = f"A{opacity * 1000:.0f}"
            self._opacities[name] = Dictionary({"ca": round(opacity, 3)})
            state.append(f"/{name} gs")
        if edge := edge if width else None:
            state.append(f"{_color(edge)} RG {width:.2f} w")
        if dash:
            state.append(f"[{' '.join(f'{length:.2f}' for length in dash)}] 0 d 0 J")
        paint = ("B" if edge else "f") if fill else "S" if edge else "n"
        return " ".join(["q", *state, path, paint, "Q"])

    def _new_stamp(self, dot: Dot) -> str:
        reach = round(2 * dot.radius + dot.width, 2)
        path = operators(joined([OUTLINES[dot.shape] * dot.radius], closed=True))
        drawn = self._painted(path, dot.fill, 1, dot.edge, dot.width)
        box = Array([-reach, -reach, reach, reach])
        return self._named(_packed(drawn.encode(), Type="/XObject", Subtype="/Form", BBox=box))


@lru_cache(1000)
def _color(color: str) -> str:
    return " ".join(f"{part / 255:.3f}" for part in rgb(color))


def _rectangle(rect: Rect) -> str:
    return "{:.2f} {:.2f} {:.2f} {:.2f} re".format(*rect)


def _packed(data: bytes, **entries: Any) -> Stream:
    """At once: a long deck's pages would otherwise all wait in memory as they are."""
    return Stream([zlib.compress(data, 4)], {"Filter": "/FlateDecode", **entries})


def _image(pixels: Pixels, space: str, **entries: Any) -> Stream:
    height, width = pixels.shape[:2]
    entries |= {"Width": width, "Height": height, "ColorSpace": space, "BitsPerComponent": 8}
    return _packed(pixels.tobytes(), Type="/XObject", Subtype="/Image", **entries)
