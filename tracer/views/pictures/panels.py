"""Several plots on one page."""

from dataclasses import replace

from tracer.pages import Areas, Plot

MOST_PLOTS = 6


def panel(plot: Plot, key: str, title: str, *captions: str) -> Plot:
    """One of several plots on a page, with a few words in place of its legend."""
    legend = [(Areas("caption", (), fill=0), caption) for caption in captions]
    x, y = (replace(s, title="") if s.title in ("x", "y") else s for s in (plot.x, plot.y))
    return replace(plot, key=key, x=x, y=y, title=title, legend=legend)
