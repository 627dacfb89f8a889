"""Sorting series into low, medium and high demand, with PCA and K-means."""

from dataclasses import dataclass

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import StandardScaler

from shelfcast.arrays import Floats, Ints
from shelfcast.classes.traits import Traits

UNKNOWN, LOW, MEDIUM, HIGH = range(4)
CLASS_NAMES = ("unknown", "low", "medium", "high")
LEAST_STEP = 1.3  # times the demand of the class below; K-means would split even series that sell alike
_CLASSES = {3: (LOW, MEDIUM, HIGH), 2: (LOW, HIGH)}
_SILHOUETTE_SAMPLE = 3_000


@dataclass(frozen=True)
class Classes:
    of_series: Ints  # (series,): UNKNOWN to HIGH
    # For the series that have a class:
    features: Floats  # (known series, features), standardised
    components: Floats  # (known series, 2): the first rises with demand, and decides the class
    explained: float | None  # the first component's share of the variance


@dataclass(frozen=True)
class Silhouettes:
    """From -1 to 1. None where there are too few series or classes."""

    with_pca: float | None  # on the first component
    without_pca: float | None  # of K-means on all the features
    with_pca_on_all_features: float | None  # the classes of the first, measured as the second is


def classify(traits: Traits) -> Classes:
    raw = np.stack(list(traits.features.values()), axis=1, dtype=np.float64)[traits.known].round(5)
    of_series, components = np.where(traits.known, MEDIUM, UNKNOWN), np.zeros((len(raw), 2))
    if not (raw != raw[:1]).any():
        return Classes(of_series, raw, components, None)
    features, rate = StandardScaler().fit_transform(raw), traits.rate[traits.known]
    pca = PCA(2, svd_solver="full")
    components = pca.fit_transform(features)
    components[:, 0] *= np.copysign(1, pca.components_[0].sum())
    of_series[traits.known] = _clusters(components[:, :1].round(5), rate)
    return Classes(of_series, features, components, float(pca.explained_variance_ratio_[0]))


def silhouettes(traits: Traits, classes: Classes) -> Silhouettes:
    found = classes.of_series[traits.known]
    plain = _clusters(classes.features, traits.rate[traits.known])
    return Silhouettes(
        _silhouette(classes.components[:, :1], found),
        _silhouette(classes.features, plain),
        _silhouette(classes.features, found),
    )


def _clusters(points: Floats, rate: Floats) -> Ints:
    """Three classes, or as many as differ in demand by LEAST_STEP. Shapes (series, dims) and (series,)."""
    distinct = len(np.unique(points, axis=0))
    for count, names in _CLASSES.items():
        if count <= distinct:
            cluster = KMeans(count, n_init=4, random_state=0).fit_predict(points)
            means = np.bincount(cluster, rate) / np.bincount(cluster)
            rising = np.sort(means)
            if (rising[1:] > LEAST_STEP * rising[:-1]).all():
                return np.array(names)[means.argsort().argsort()][cluster]
    return np.full(len(points), MEDIUM)


def _silhouette(points: Floats, labels: Ints) -> float | None:
    sample = np.random.default_rng(0).permutation(len(points))[:_SILHOUETTE_SAMPLE]
    if not 1 < len(set(labels[sample])) < len(sample):
        return None
    return float(silhouette_score(points[sample], labels[sample]))
