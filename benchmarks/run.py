"""Measure speed beside rivals, memory, growth and limits, for docs/performance.md.

python benchmarks/run.py [animation] [memory] [text] [scale] [growth] [limits] [--only PATTERN]
"""

import re
import subprocess
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from measuring import ROOT, in_turn, measure, parser, points, python, table, tracer, workshop
from works import LARGE, MOONS, WORKS, Work

Rows = Iterator[Sequence[object]]

SKLEARN = """
import sys, numpy, sklearn.cluster
x = numpy.loadtxt(sys.argv[1], delimiter=",", skiprows=1, usecols=(1, 2))
print(sklearn.cluster.KMeans(8, init=x[:8], n_init=1, tol=0).fit(x).inertia_)
"""


def run(words: str) -> list[str]:
    return tracer(f"run {words}")


def frames(problem: str, fps: int) -> int:
    """How many distinct frames we draw: a GIF holds each once."""
    measure(run(f"{problem} --fps {fps} -o out/a.gif"))
    count = "from PIL import Image; print(Image.open('out/a.gif').n_frames)"
    return int(subprocess.check_output(python(count)))


def chosen(asked: Namespace) -> Iterator[tuple[str, Work]]:
    return ((name, work) for name, work in WORKS.items() if re.search(asked.only, name))


def animation(asked: Namespace) -> Rows:
    """Work | Frames | Tracer s | Baseline s | Ratio | Tracer MiB | Baseline MiB"""
    six, moons, large = points("six", 6), points("moons", 300), points("blobs", 10**5)
    works = (
        ("six", six, "`p1-p6`", "p1-p6"),
        ("moons", moons, "DBSCAN, 300 points", f"dbscan {moons} {MOONS}"),
        ("large", large, "K-Means, 100,000 points", f"kmeans {large} {LARGE}"),
    )
    rates = ("gif", 20), ("mp4", 30)  # the formats' own
    for (suffix, fps), (work, file, title, problem) in product(rates, works):
        if not re.search(asked.only, name := f"{suffix.upper()} of {title}"):
            continue
        count, out = frames(problem, fps), f"out/a.{suffix}"
        plain = [sys.executable, str(ROOT / "benchmarks/baseline.py"), work, file, str(count), out]
        rivals = partial(measure, run(f"{problem} -o {out}")), partial(measure, plain)
        ours, theirs = in_turn(rivals, asked.runs)
        times = f"{ours.seconds:.1f}", f"{theirs.seconds:.1f}"
        ratio = f"{theirs.seconds / ours.seconds:.1f}×"
        yield name, count, *times, ratio, f"{ours.mib:.0f}", f"{theirs.mib:.0f}"


def memory(asked: Namespace) -> Rows:
    """Frames of `p1-p6` | GIF MiB | MP4 MiB | WebP MiB"""
    for fps in 5, 50:
        commands = (
            run(f"p1-p6 --fps {fps} -o out/a.{suffix}") for suffix in ("gif", "mp4", "webp")
        )
        yield frames("p1-p6", fps), *(f"{measure(command).mib:.0f}" for command in commands)


def text(asked: Namespace) -> Rows:
    """Work | Seconds | Against | Its seconds | Ours ÷ theirs"""
    numpy = "`import numpy`", python("import numpy")
    sheet, large = ROOT / "lessons/sheets/p1-p6-slide.csv", points("blobs", 10**5)
    sklearn = "`loadtxt` and scikit-learn", python(SKLEARN, large)
    for title, command, status, (rival, theirs) in (
        ("`tracer run p1-p6`", run("p1-p6"), 0, numpy),
        ("`tracer check` on it", [*tracer("check p1-p6 --answers"), str(sheet)], 1, numpy),
        ("K-Means, 100,000 points from a CSV", run(f"kmeans {large} {LARGE}"), 0, sklearn),
    ):
        rivals = partial(measure, command, status=status), partial(measure, theirs)
        ours, other = in_turn(rivals, 3 * asked.runs)
        ratio = f"{ours.seconds / other.seconds:.1f}"
        yield title, f"{ours.seconds:.2f}", rival, f"{other.seconds:.2f}", ratio


def scale(asked: Namespace) -> Rows:
    """Work | Seconds | MiB | Lines of walkthrough"""
    for name, n, options in (
        ("kmeans", 1_000_000, "--k 8"),
        ("dbscan", 100_000, "--eps 0.2 --min-pts 5"),
        ("agnes", 5000, "--k 8 --linkage ward"),
    ):
        used = measure(run(f"{name} {points('blobs', n)} {options}"), capped=True)
        figures = f"{used.seconds:.1f}", f"{used.mib:.0f}", used.printed.count("\n")
        yield f"`{name} {options}`, {n:,} points", *figures


def growth(asked: Namespace) -> Rows:
    """Algorithm | n | Seconds at n | at 10 n | MiB at n | at 10 n | Its work grows as"""
    for name, (kind, n, options, order, _) in chosen(asked):
        both = [measure(run(f"{name} {points(kind, size)} {options}")) for size in (n, 10 * n)]
        figures = *(f"{u.seconds:.1f}" for u in both), *(f"{u.mib:.0f}" for u in both)
        yield f"`{name}`", f"{n:,}", *figures, order


def limits(asked: Namespace) -> Rows:
    """Algorithm | Most points | Seconds to refuse one more"""
    ask = "import sys, tracer.catalog as c; print(c.algorithm(sys.argv[1]).most_points)"
    for name, work in chosen(asked):
        most = int(measure(python(ask, name)).printed)
        command = run(f"{name} {points(work.data, most + 1)} {work.options}")
        yield f"`{name}`", f"{most:,}", f"{measure(command, status=2, capped=True).seconds:.1f}"


def main() -> None:
    parts = {part.__name__: part for part in (animation, memory, text, scale, growth, limits)}
    options = parser(__doc__, runs=3)
    options.add_argument("parts", nargs="*", help=", ".join(parts))
    asked = options.parse_args()
    with workshop():
        for part in (parts[name] for name in asked.parts or parts):
            table(str(part.__doc__).split(" | "), part(asked))


if __name__ == "__main__":
    main()
