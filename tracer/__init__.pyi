# Written by scripts/declared.py from the algorithms' declarations. Do not edit.
# ruff: noqa
# fmt: off

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, TypeAlias, TypedDict, Unpack, overload

from tracer.api.comparing import Comparison
from tracer.loading import Source
from tracer.core.errors import InputError as InputError
from tracer.api.trace import Trace as Trace
from tracer.api.listing import listing as _listing
list = _listing
from tracer.api.sheets import sheet as sheet
from tracer.api.checking import check as check
from tracer.api.quiz import quiz as quiz
from tracer.api.explaining import explain as explain
from tracer.api.exercises import exercise as exercise
from tracer.api.comparing import compare as compare
from tracer.course import lesson as lesson
from tracer.api.extending import register as register
from tracer.problem.declaration import Algorithm as Algorithm
from tracer.problem.options import Option as Option
from tracer.problem import options as _options
kinds = _options
from tracer.measures.metrics import Metric as Metric
from tracer.core.data import Data as Data
from tracer.core.data import NOISE as NOISE
from tracer.core.events import Axis as Axis
from tracer.core.events import Event as Event
from tracer.core.events import Outcome as Outcome
from tracer.core.events import Role as Role
from tracer.core.events import Shape as Shape

__version__: str

class _Array(Protocol):
    def __array__(self) -> Any: ...

class _Estimator(Protocol):
    def get_params(self) -> Any: ...

Table: TypeAlias = Source | Iterable[Any] | _Array

class _Shared(TypedDict, total=False):
    matrix: bool | None
    similarity: bool | None
    columns: str | Iterable[str | int] | None
    truth: str | Iterable[Any] | None
    encoding: str | None
    sheet: str | None
    decimal: Literal['point', 'comma'] | None
    missing: Literal['refuse', 'drop']
    points: int | None
    spread: float | str | None
    blobs: int | None
    transpose: bool | None
    standardize: bool | None
    deviation: Literal['sample', 'population']
    pca: int | None
    seed: int
    digits: int | None
    carry: Literal['exact', 'rounded']
    lang: Literal['en', 'zh', 'zh-TW']
    detail: Literal['cell', 'step', 'round'] | None
    axes: str | Iterable[str | int] | None
    group_names: Literal['numbers', 'letters']
    center_names: Literal['numbers', 'primes']
    center_rows: bool
    title: str | None
    rounds: int | str | Sequence[int] | None
    steps: int | str | Iterable[int | str] | None
    size: str | Sequence[int] | None
    fps: int | None
    pace: float | str
    theme: Literal['light', 'dark', 'print']
    show: Literal['both', 'figure', 'table']
    pseudocode: bool | None
    plot: str | None
    bare: bool | None
    template: str | PathLike[str] | None
    style: str | PathLike[str] | Mapping[str, Any] | None
    rubric: str | Mapping[str, int] | None

class _Clustering(_Shared, total=False):
    predict: Table | None
    target: str | None

@overload
def run(problem: Literal['iris-pca', 'merge-split', 'non-spherical', 'salaries'], /, **options: Any) -> Comparison: ...
@overload
def run(problem: Source | _Estimator, data: Table | None = None, /, **options: Any) -> Trace:
    """Trace an example, a problem file, a saved trace, a comparison, or an algorithm on data.

    The algorithm may be a scikit-learn estimator, whose settings are then followed.
    """

@overload
def example(problem: Literal['iris-pca', 'merge-split', 'non-spherical', 'salaries'], /, **options: Any) -> Comparison: ...
@overload
def example(problem: Source | _Estimator, data: Table | None = None, /, **options: Any) -> Trace:
    """Trace an example, a problem file, a saved trace, a comparison, or an algorithm on data.

    The algorithm may be a scikit-learn estimator, whose settings are then followed.
    """

def agnes(
    data: Table,
    *,
    linkage: Literal['single', 'complete', 'average', 'weighted', 'centroid', 'median', 'ward'] = 'single',
    k: int | None = None,
    height: float | str | None = None,
    ward_scale: Literal['scipy', 'squared', 'sse'] = 'scipy',
    metric: Literal['euclidean', 'sqeuclidean', 'manhattan', 'chebyshev', 'minkowski', 'seuclidean', 'cosine', 'correlation', 'spearman', 'chi-square', 'matching', 'jaccard', 'hamming'] = 'euclidean',
    p: float | str | None = None,
    weights: str | Iterable[float] | None = None,
    **options: Unpack[_Clustering],
) -> Trace:
    """AGNES: merge the two closest clusters again and again, building a tree from below.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        linkage: The distance between two clusters.
        k: Cut the tree into this many clusters.
        height: Cut the tree at this height.
        ward_scale: What Ward's matrix holds: SciPy's distance, its square, or the rise in SSE.
        metric: How distance is measured.
        p: The power of the Minkowski distance.
        weights: A weight for each column, such as 1,2.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def birch(
    data: Table,
    *,
    threshold: float | str = 0.5,
    branching: int = 50,
    measure: Literal['radius', 'diameter'] = 'radius',
    k: int | None = None,
    metric: Literal['euclidean'] = 'euclidean',
    p: float | str | None = None,
    weights: str | Iterable[float] | None = None,
    **options: Unpack[_Clustering],
) -> Trace:
    """BIRCH: sum the points up in a CF tree in one scan, then cluster its leaf entries.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        threshold: The greatest radius or diameter of a leaf entry, T.
        branching: The most entries in a node, B.
        measure: What the threshold limits.
        k: Cluster the leaf entries into this many; without it, each is a cluster.
        metric: How distance is measured.
        p: The power of the Minkowski distance.
        weights: A weight for each column, such as 1,2.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def clique(
    data: Table,
    *,
    intervals: int,
    density: float | str,
    **options: Unpack[_Clustering],
) -> Trace:
    """CLIQUE: find dense grid units one dimension at a time, and the clusters of every subspace.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        intervals: How many equal intervals each column is cut into.
        density: The count of points that a dense cell exceeds.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def cure(
    data: Table,
    *,
    k: int,
    representatives: int = 10,
    alpha: float | str = 0.3,
    sample: int | None = None,
    outliers: Literal['auto', 'prune', 'keep'] = 'auto',
    metric: Literal['euclidean', 'sqeuclidean', 'manhattan', 'chebyshev', 'minkowski', 'seuclidean'] = 'euclidean',
    p: float | str | None = None,
    weights: str | Iterable[float] | None = None,
    **options: Unpack[_Clustering],
) -> Trace:
    """CURE: merge clusters by a few scattered representatives, shrunk towards the mean.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        k: The number of clusters.
        representatives: The most representatives of a cluster, c.
        alpha: The share of the way to the mean that a representative moves, from 0 to 1.
        sample: How many points to draw and cluster; by default all, up to 2,500.
        outliers: Prune small clusters in the paper's two phases, keep them, or (auto) prune
            only as far as it takes to end without stragglers.
        metric: How distance is measured.
        p: The power of the Minkowski distance.
        weights: A weight for each column, such as 1,2.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def dbscan(
    data: Table,
    *,
    eps: float | str,
    min_pts: int,
    core: Literal['at-least', 'more-than'] = 'at-least',
    order: str | Iterable[str | int] | None = None,
    metric: Literal['euclidean', 'sqeuclidean', 'manhattan', 'chebyshev', 'minkowski', 'seuclidean', 'cosine', 'correlation', 'spearman', 'chi-square', 'matching', 'jaccard', 'hamming'] = 'euclidean',
    p: float | str | None = None,
    weights: str | Iterable[float] | None = None,
    **options: Unpack[_Clustering],
) -> Trace:
    """DBSCAN: clusters grow through dense neighbourhoods, and what they never reach is noise.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        eps: The radius of a neighbourhood.
        min_pts: How many points, itself included, make a core point's neighbourhood.
        core: Whether a core point has at least MinPts neighbours, or more.
        order: The points to visit first, such as P3,P1.
        metric: How distance is measured.
        p: The power of the Minkowski distance.
        weights: A weight for each column, such as 1,2.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def denclue(
    data: Table,
    *,
    sigma: float | str,
    xi: float | str,
    kernel: Literal['sum', 'normalized'] = 'sum',
    delta: float | str | None = None,
    **options: Unpack[_Clustering],
) -> Trace:
    """DENCLUE: points climb a smooth density to its peaks, and peaks joined by high ground are one
    cluster.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        sigma: The width σ of each point's Gaussian influence.
        xi: The least density ξ of an attractor, and of a path that joins two.
        kernel: Whether the density is the plain sum of influences, or normalised to a
            probability density.
        delta: Climb in steps of this fixed length, as in the 1998 paper.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def diana(
    data: Table,
    *,
    k: int | None = None,
    rule: Literal['average', 'nearest'] = 'average',
    metric: Literal['euclidean', 'sqeuclidean', 'manhattan', 'chebyshev', 'minkowski', 'seuclidean', 'cosine', 'correlation', 'spearman', 'chi-square', 'matching', 'jaccard', 'hamming'] = 'euclidean',
    p: float | str | None = None,
    weights: str | Iterable[float] | None = None,
    **options: Unpack[_Clustering],
) -> Trace:
    """DIANA: split the widest cluster again and again, building a tree from above.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        k: Cut the tree into this many clusters.
        rule: A point's distance to a group: the average, or that to its nearest member.
        metric: How distance is measured.
        p: The power of the Minkowski distance.
        weights: A weight for each column, such as 1,2.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def distance(
    data: Table,
    *,
    versus: Literal['euclidean', 'sqeuclidean', 'manhattan', 'chebyshev', 'seuclidean', 'cosine', 'correlation', 'spearman', 'chi-square', 'matching', 'jaccard', 'hamming'] | None = None,
    pairs: str | Iterable[str | Iterable[str | int]] | None = None,
    axioms: Literal['require', 'check'] = 'require',
    metric: Literal['euclidean', 'sqeuclidean', 'manhattan', 'chebyshev', 'minkowski', 'seuclidean', 'cosine', 'correlation', 'spearman', 'chi-square', 'matching', 'jaccard', 'hamming'] = 'euclidean',
    p: float | str | None = None,
    weights: str | Iterable[float] | None = None,
    **options: Unpack[_Shared],
) -> Trace:
    """Distances: from the data matrix to the dissimilarity matrix, in any of 13 metrics.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        versus: A second metric to set beside the first.
        pairs: The pairs to work out in full, such as "A,B;C,D".
        axioms: Refuse a matrix that is asymmetric, negative or not 0 on its diagonal (require),
            or report it (check).
        metric: How distance is measured.
        p: The power of the Minkowski distance.
        weights: A weight for each column, such as 1,2.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def elbow(
    data: Table,
    *,
    k: int | str | Sequence[int] | None = None,
    rule: Literal['peak', 'chord'] | None = None,
    indices: str | Iterable[str] | None = None,
    init: Literal['greedy', 'kmeans++'] = 'greedy',
    restarts: int = 10,
    metric: Literal['euclidean', 'seuclidean'] = 'euclidean',
    p: float | str | None = None,
    weights: str | Iterable[float] | None = None,
    **options: Unpack[_Shared],
) -> Trace:
    """Choose k: K-Means for each k, with the elbow of the SSE and the k that each index prefers.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        k: The range of k, such as 1..8; by default from 1 to a little past the last elbow.
        rule: peak: the SSE's sharpest turn, and each index's best peak inside the range. chord:
            the SSE farthest below the line between its ends. By default peak; with --k, chord
            unless it would fall short of a plain elbow.
        indices: Have a sheet ask for the best clusters and only these indices, as in
            sse,silhouette.
        init: How each start is drawn: greedy k-means++, or plain.
        restarts: How many starts of K-Means to try for each k.
        metric: How distance is measured.
        p: The power of the Minkowski distance.
        weights: A weight for each column, such as 1,2.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def entropy(
    data: Table,
    *,
    labels: str | Iterable[Any] | None = None,
    **options: Unpack[_Shared],
) -> Trace:
    """Entropy: how mixed a column of classes is, in bits.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        labels: The column of classes.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def fcm(
    data: Table,
    *,
    k: int | None = None,
    m: float | str | None = None,
    init: str | Iterable[Any] = 'greedy',
    groups: str | Iterable[Iterable[str | int]] | None = None,
    restarts: int | None = None,
    max_rounds: int = 300,
    tol: float | str | None = None,
    coinciding: Literal['join', 'split'] = 'join',
    metric: Literal['euclidean', 'seuclidean'] = 'euclidean',
    p: float | str | None = None,
    weights: str | Iterable[float] | None = None,
    **options: Unpack[_Clustering],
) -> Trace:
    """Fuzzy c-means: each point belongs partly to every cluster, and centres are weighted means.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        k: The number of clusters.
        m: The fuzzifier, above 1: the larger, the more points are shared; by default 2, or less
            where 2 would draw the centres together.
        init: The start: greedy (k-means++ with several draws a centre), kmeans++, random,
            first, partition, point names such as P1,P2, or coordinates such as "(0,0) (1,2)".
        groups: Start from a partition, such as "A,B;C,D".
        restarts: Try this many random starts and trace the best; by default 10, or 1 if --init
            names another rule than greedy.
        max_rounds: Stop after this many rounds.
        tol: Stop when every centre moves less than this; by default about a millionth of the
            data's range.
        coinciding: Whether centres that end on one spot make one cluster, or split its points
            by their last digits.
        metric: How distance is measured.
        p: The power of the Minkowski distance.
        weights: A weight for each column, such as 1,2.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def gmm(
    data: Table,
    *,
    k: int | None = None,
    init: str | Iterable[Any] = 'greedy',
    groups: str | Iterable[Iterable[str | int]] | None = None,
    restarts: int | None = None,
    variance: float | str | None = None,
    start_weights: str | Iterable[float] | None = None,
    start_covariances: str | Iterable[Any] | None = None,
    max_rounds: int = 300,
    tol: float | str | None = None,
    **options: Unpack[_Clustering],
) -> Trace:
    """Gaussian mixture: EM fits a weight, a mean and a covariance for each cluster.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        k: The number of clusters.
        init: The start: greedy (k-means++ with several draws a centre), kmeans++, random,
            first, partition, point names such as P1,P2, or coordinates such as "(0,0) (1,2)".
        groups: Start from a partition, such as "A,B;C,D".
        restarts: Try this many random starts and trace the best; by default 10, or 1 if --init
            names another rule than greedy.
        variance: Each covariance starts as this times the identity; 1 by default, or less for
            data of a small spread.
        start_weights: The first weights, such as 0.3,0.7; equal by default.
        start_covariances: The first covariances, each row by row, such as "(2,0,0,1)
            (1,0,0,1)".
        max_rounds: Stop after this many rounds.
        tol: Stop when every mean and standard deviation moves less than this; by default about
            a millionth of the data's range.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def hopkins(
    data: Table,
    *,
    sample: int | None = None,
    picks: str | Iterable[str | int] | None = None,
    probes: str | Iterable[Iterable[float]] | None = None,
    power: Literal['dimension', 'one'] = 'dimension',
    metric: Literal['euclidean', 'manhattan', 'chebyshev', 'minkowski', 'seuclidean'] = 'euclidean',
    p: float | str | None = None,
    weights: str | Iterable[float] | None = None,
    **options: Unpack[_Shared],
) -> Trace:
    """The Hopkins statistic: do the data have any clusters to find?.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        sample: How many points and random places to draw; by default as many as there are
            points, up to 100.
        picks: The sampled points, such as P1,P4, in place of a draw.
        probes: The random places, such as "(4,6) (5,4)", in place of a draw.
        power: Add the distances raised to the number of columns, or as they are.
        metric: How distance is measured.
        p: The power of the Minkowski distance.
        weights: A weight for each column, such as 1,2.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def kdistance(
    data: Table,
    *,
    k: int | None = None,
    min_pts: int | None = None,
    metric: Literal['euclidean', 'sqeuclidean', 'manhattan', 'chebyshev', 'minkowski', 'seuclidean', 'cosine', 'correlation', 'spearman', 'chi-square', 'matching', 'jaccard', 'hamming'] = 'euclidean',
    p: float | str | None = None,
    weights: str | Iterable[float] | None = None,
    **options: Unpack[_Shared],
) -> Trace:
    """Choose DBSCAN's eps: each point's distance to its k-th nearest neighbour, sorted.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        k: Which nearest other point to measure to; 4 by default.
        min_pts: The MinPts that DBSCAN is to use, in place of --k: k is MinPts − 1.
        metric: How distance is measured.
        p: The power of the Minkowski distance.
        weights: A weight for each column, such as 1,2.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def kmeans(
    data: Table,
    *,
    k: int | None = None,
    init: str | Iterable[Any] = 'greedy',
    groups: str | Iterable[Iterable[str | int]] | None = None,
    max_rounds: int = 300,
    tol: float | str = 0.0,
    restarts: int | None = None,
    empty: Literal['keep', 'farthest'] = 'keep',
    update: Literal['batch', 'each-point'] = 'batch',
    metric: Literal['euclidean', 'sqeuclidean', 'manhattan', 'chebyshev', 'minkowski', 'seuclidean'] = 'euclidean',
    p: float | str | None = None,
    weights: str | Iterable[float] | None = None,
    **options: Unpack[_Clustering],
) -> Trace:
    """K-Means: each point joins its nearest centre, and each centre moves to its members' mean.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        k: The number of clusters.
        init: The start: greedy (k-means++ with several draws a centre), kmeans++, random,
            first, partition, point names such as P1,P2, or coordinates such as "(0,0) (1,2)".
        groups: Start from a partition, such as "A,B;C,D".
        max_rounds: Stop after this many rounds.
        tol: Stop when every centre moves less than this.
        restarts: Try this many random starts and trace the best; by default 10, or 1 if --init
            names another rule than greedy.
        empty: An empty cluster keeps its centre, or takes the point farthest from its own.
        update: Move the centres after each round, or after each point.
        metric: How distance is measured.
        p: The power of the Minkowski distance.
        weights: A weight for each column, such as 1,2.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def kmedians(
    data: Table,
    *,
    k: int | None = None,
    init: str | Iterable[Any] = 'greedy',
    groups: str | Iterable[Iterable[str | int]] | None = None,
    max_rounds: int = 300,
    tol: float | str = 0.0,
    restarts: int | None = None,
    empty: Literal['keep', 'farthest'] = 'keep',
    update: Literal['batch', 'each-point'] = 'batch',
    metric: Literal['manhattan', 'euclidean', 'sqeuclidean', 'chebyshev', 'minkowski', 'seuclidean'] = 'manhattan',
    p: float | str | None = None,
    weights: str | Iterable[float] | None = None,
    **options: Unpack[_Clustering],
) -> Trace:
    """K-Medians: K-Means with medians, which outliers cannot drag.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        k: The number of clusters.
        init: The start: greedy (k-means++ with several draws a centre), kmeans++, random,
            first, partition, point names such as P1,P2, or coordinates such as "(0,0) (1,2)".
        groups: Start from a partition, such as "A,B;C,D".
        max_rounds: Stop after this many rounds.
        tol: Stop when every centre moves less than this.
        restarts: Try this many random starts and trace the best; by default 10, or 1 if --init
            names another rule than greedy.
        empty: An empty cluster keeps its centre, or takes the point farthest from its own.
        update: Move the centres after each round, or after each point.
        metric: How distance is measured.
        p: The power of the Minkowski distance.
        weights: A weight for each column, such as 1,2.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def kmedoids(
    data: Table,
    *,
    k: int | None = None,
    init: str | Iterable[str | int] = ['build'],
    method: Literal['pam', 'alternate'] = 'pam',
    metric: Literal['euclidean', 'sqeuclidean', 'manhattan', 'chebyshev', 'minkowski', 'seuclidean', 'cosine', 'correlation', 'spearman', 'chi-square', 'matching', 'jaccard', 'hamming'] = 'euclidean',
    p: float | str | None = None,
    weights: str | Iterable[float] | None = None,
    **options: Unpack[_Clustering],
) -> Trace:
    """K-Medoids: each cluster is represented by one of its own points, found by PAM's swaps.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        k: The number of clusters.
        init: The start: build, or point names such as P1,P2.
        method: pam makes the best swap of each round; alternate updates each medoid within its
            cluster.
        metric: How distance is measured.
        p: The power of the Minkowski distance.
        weights: A weight for each column, such as 1,2.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def mst(
    data: Table,
    *,
    k: int | None = None,
    metric: Literal['euclidean', 'sqeuclidean', 'manhattan', 'chebyshev', 'minkowski', 'seuclidean', 'cosine', 'correlation', 'spearman', 'chi-square', 'matching', 'jaccard', 'hamming'] = 'euclidean',
    p: float | str | None = None,
    weights: str | Iterable[float] | None = None,
    **options: Unpack[_Clustering],
) -> Trace:
    """Minimum spanning tree: join the points by the shortest edges, then cut the longest.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        k: The number of clusters.
        metric: How distance is measured.
        p: The power of the Minkowski distance.
        weights: A weight for each column, such as 1,2.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def optics(
    data: Table,
    *,
    min_pts: int,
    eps: float | str | None = None,
    cut: float | str | None = None,
    xi: float | str | None = None,
    min_size: int | None = None,
    order: str | Iterable[str | int] | None = None,
    metric: Literal['euclidean', 'sqeuclidean', 'manhattan', 'chebyshev', 'minkowski', 'seuclidean', 'cosine', 'correlation', 'spearman', 'chi-square', 'matching', 'jaccard', 'hamming'] = 'euclidean',
    p: float | str | None = None,
    weights: str | Iterable[float] | None = None,
    **options: Unpack[_Clustering],
) -> Trace:
    """OPTICS: order the points so that clusters of any density show as valleys of the reachability
    plot.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        min_pts: How many points, itself included, lie within a point's core distance.
        eps: The largest radius of a neighbourhood; unbounded by default.
        cut: The height at which the reachability plot is cut into clusters; eps by default.
        xi: In place of a cut, part the clusters where the plot falls or rises by this share,
            such as 0.05.
        min_size: With --xi, the fewest points of a cluster; MinPts by default.
        order: The points to start from whenever the queue is empty, such as P3,P1.
        metric: How distance is measured.
        p: The power of the Minkowski distance.
        weights: A weight for each column, such as 1,2.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def ordered(
    data: Table,
    *,
    k: int,
    **options: Unpack[_Clustering],
) -> Trace:
    """Fisher's optimal partition: cut a sequence into runs with the least sum of squares.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        k: The number of clusters.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def pca(
    data: Table,
    *,
    components: int | None = None,
    **options: Unpack[_Shared],
) -> Trace:
    """PCA: turn the axes to the directions of greatest variance, and keep the first few.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        components: How many components to keep, 2 by default.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def rock(
    data: Table,
    *,
    k: int,
    theta: float | str = 0.5,
    neighbors: Literal['others', 'with-self'] = 'others',
    metric: Literal['jaccard'] = 'jaccard',
    p: float | str | None = None,
    weights: str | Iterable[float] | None = None,
    **options: Unpack[_Clustering],
) -> Trace:
    """ROCK: cluster baskets or categories by the neighbours that they share.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        k: Merge until this many clusters are left, or no links are.
        theta: The least Jaccard similarity of neighbours, from 0 to below 1.
        neighbors: Whether a point is its own neighbour.
        metric: How distance is measured.
        p: The power of the Minkowski distance.
        weights: A weight for each column, such as 1,2.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def score(
    data: Table,
    *,
    labels: str | Iterable[Any],
    noise: Literal['apart', 'cluster'] = 'apart',
    metric: Literal['euclidean', 'sqeuclidean', 'manhattan', 'chebyshev', 'minkowski', 'seuclidean', 'cosine', 'correlation', 'spearman', 'chi-square', 'matching', 'jaccard', 'hamming'] = 'euclidean',
    p: float | str | None = None,
    weights: str | Iterable[float] | None = None,
    **options: Unpack[_Shared],
) -> Trace:
    """Judge given clusters: SSE, CH, silhouette, DB and Dunn and, against true classes, Rand, ARI,
    NMI and more.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        labels: The column that holds each point's cluster.
        noise: Whether the labels -1 and noise mark noise, or a cluster like any other.
        metric: How distance is measured.
        p: The power of the Minkowski distance.
        weights: A weight for each column, such as 1,2.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def sting(
    data: Table,
    *,
    levels: int,
    density: float | str,
    **options: Unpack[_Clustering],
) -> Trace:
    """STING: keep statistics in a hierarchy of grids, and find the dense regions from the top
    down.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        levels: How many levels: level 1 is one cell, and each level halves every axis.
        density: The count of points that a dense cell exceeds.

    Returns:
        The trace: print it, save it, or read its `result`.
    """

def sweep(
    data: Table,
    *,
    eps: float | str | Iterable[float] | None = None,
    min_pts: int | str | Iterable[int] = [3, 5, 10],
    core: Literal['at-least', 'more-than'] = 'at-least',
    metric: Literal['euclidean', 'sqeuclidean', 'manhattan', 'chebyshev', 'minkowski', 'seuclidean', 'cosine', 'correlation', 'spearman', 'chi-square', 'matching', 'jaccard', 'hamming'] = 'euclidean',
    p: float | str | None = None,
    weights: str | Iterable[float] | None = None,
    **options: Unpack[_Shared],
) -> Trace:
    """Choose DBSCAN's parameters: its clusters for every eps with every MinPts.

    Args:
        data: A path, typed points, a built-in set, bytes, a dict, rows, an array or a
            DataFrame.
        eps: The radii to try, such as 0.2,0.3,0.5; by default six around the k-distance plot's
            knee.
        min_pts: The counts to try, such as 3,5,10 or 3..6.
        core: Whether a core point has at least MinPts neighbours, or more.
        metric: How distance is measured.
        p: The power of the Minkowski distance.
        weights: A weight for each column, such as 1,2.

    Returns:
        The trace: print it, save it, or read its `result`.
    """
