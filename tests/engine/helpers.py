import numpy as np
import pandas as pd

from teachboost import LSBoost


def column(*values):
    return np.array(values, dtype=float).reshape(-1, 1)


def one_round(X, y, kind=LSBoost, **parameters):
    return kind(n_estimators=1, learning_rate=1, **parameters).fit(X, y)


def tie_free(seed, n=300, p=4):
    """Continuous rows that float32 holds exactly, as the other libraries need."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(n, p)).astype(np.float32).astype(float)
    return X, np.sin(2 * X[:, 0]) + X[:, 1] * X[:, 2] + 0.5 * random.normal(size=n)


def in_classes(y, n_classes):
    return np.searchsorted(np.quantile(y, np.arange(1, n_classes) / n_classes), y)


def rows_of_nodes(tree, X, rows=None):
    found = {0: np.arange(len(X)) if rows is None else rows}
    for node in np.flatnonzero(~tree.is_leaf):
        left = X[found[node], tree.feature[node]] < tree.threshold[node]
        found[tree.left[node]], found[tree.right[node]] = (
            found[node][left],
            found[node][~left],
        )
    return found


def every_split(X, r, h=None, reg_lambda=0, min_rows=1, min_cover=0):
    """(gain, feature, threshold) for each allowed split, straight from the definition."""
    h = np.ones(len(r)) if h is None else h

    def similarity(rows):
        return r[rows].sum() ** 2 / (h[rows].sum() + reg_lambda)

    for j in range(X.shape[1]):
        values = np.unique(X[:, j])
        for threshold in (values[:-1] + values[1:]) / 2:
            left = X[:, j] < threshold
            if all(
                s.sum() >= min_rows and h[s].sum() >= min_cover for s in (left, ~left)
            ):
                yield (
                    similarity(left) + similarity(~left) - similarity(left | ~left),
                    j,
                    threshold,
                )


def awkward_table(seed):
    """Continuous, coarse, mostly zero, mirrored and constant columns; ties in y too."""
    random = np.random.default_rng(seed)
    n = random.integers(2, 45)
    x = random.normal(size=n)
    columns = [x, -x, x.round(), random.integers(0, 2, n), random.normal(size=n)]
    columns += [np.ones(n), random.normal(size=n) * (random.random(n) < 0.2)]
    if seed % 4 == 0:  # no column repeats a value, which the search treats apart
        return np.column_stack([x, columns[4], -x]), random.normal(size=n).round(
            seed % 8
        )
    X = np.column_stack(columns)[:, random.permutation(7)[: random.integers(1, 8)]]
    return X, random.normal(size=n).round(random.choice([0, 8]))


def messy_table(seed, n, n_colours=5):
    """Numbers and labels, each with and without gaps, and a target that needs them all."""
    random = np.random.default_rng(seed)
    age, dose = random.normal(size=(2, n)).astype(np.float32).astype(float)
    colour, size = random.integers(0, n_colours, n), random.integers(0, 3, n)
    no_age, no_colour, paid = random.random((3, n)) < [[0.2], [0.15], [0.5]]
    X = pd.DataFrame(
        {
            "age": np.where(no_age, np.nan, age),
            "colour": pd.Series([f"c{k}" for k in colour], dtype=object).mask(
                no_colour
            ),
            "dose": dose,
            "size": np.array(["S", "M", "L"])[size],
            "paid": paid,
        }
    )
    y = np.where(no_age, 1, age) + 2 * (no_colour | (colour == 1)) + dose * (size == 1)
    return X, y + paid + 0.5 * random.normal(size=n)
