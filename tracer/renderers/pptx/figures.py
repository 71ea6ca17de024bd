"""A slide's plots: grouped shapes while the points are few, and a picture beyond that."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tracer.pages import Centers, Heat, Plot, Points
from tracer.renderers.layout.alone import lay_out_plots
from tracer.renderers.layout.items import Layer, Rect
from tracer.renderers.pptx import shapes
from tracer.renderers.pptx.drawing import Drawing
from tracer.renderers.pptx.words import Type

_MOST_POINTS = 50
_PIXELS_A_POINT = 2.2
Figure = str | bytes  # the members of a group, or a PNG


def figures(wanted: Sequence[tuple[Sequence[Plot], Rect]], type: Type) -> Iterator[Figure]:
    """Each in turn. Those that share a frame are laid out together, and so hold still."""
    kinds = [(frame, len(plots), _few(plots)) for plots, frame in wanted]
    alike = defaultdict(list)
    for kind, (plots, _) in zip(kinds, wanted, strict=True):
        alike[kind].append(plots)
    makers = {
        (frame, count, few): (_groups if few else _pictures)(pages, _drawing(type, frame, count))
        for (frame, count, few), pages in alike.items()
    }
    return (next(makers[kind]) for kind in kinds)


def _drawing(type: Type, frame: Rect, plots: int) -> Drawing:
    """Labels are as large as the plots leave room for."""
    side = (frame.w * frame.h / plots) ** 0.5
    return Drawing(type, frame, min(max(side / 350, 0.84), 1))


def _few(plots: Sequence[Plot]) -> bool:
    return all(
        len(mark.shades if isinstance(mark, Heat) else mark.xy) <= _MOST_POINTS
        for plot in plots
        for mark in plot.marks
        if isinstance(mark, Points | Heat)
    )


def _pictures(pages: Sequence[Sequence[Plot]], drawing: Drawing) -> Iterator[Figure]:
    from tracer.renderers.paint.alone import plots_pngs

    size = round(drawing.frame.w * _PIXELS_A_POINT), round(drawing.frame.h * _PIXELS_A_POINT)
    return plots_pngs(pages, size, replace(drawing.type.pen, scale=drawing.scale * _PIXELS_A_POINT))


def _groups(pages: Sequence[Sequence[Plot]], drawing: Drawing) -> Iterator[Figure]:
    frame, pen = drawing.frame, drawing.type.pen
    size = frame.w / drawing.scale, frame.h / drawing.scale
    paper = shapes.panel("paper", frame, pen.theme.paper)
    for plots, layers in zip(pages, lay_out_plots(pages, size, pen), strict=True):
        labels = {
            f"{plot.key}/{mark.key}": mark.labels
            for plot in plots
            for mark in plot.marks
            if isinstance(mark, Points | Centers)
        }
        yield paper + "".join(_layer(layer, labels.get(layer.key, ()), drawing) for layer in layers)


def _layer(layer: Layer, labels: Sequence[str], drawing: Drawing) -> str:
    name = layer.key.partition("/")[2].replace("/", " ") or "axes"
    drawn = [one for item in layer.items for one in drawing.draw(item, name, layer.clip, labels)]
    if len(drawn) < 2:
        return "".join(xml for _, xml in drawn)
    return shapes.group(name, shapes.bounds(rect for rect, _ in drawn), (xml for _, xml in drawn))
