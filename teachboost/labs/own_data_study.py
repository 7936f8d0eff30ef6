"""The quick first look that lesson 12's lab takes at any table."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split

from teachboost import GradientBoost, GradientBoostClassifier
from teachboost.arrays import Matrix, Vector
from teachboost.datasets.cells import as_text
from teachboost.datasets.preparation import Tidied, make_encoder, tidy
from teachboost.datasets.tables import Table
from teachboost.interpret import gains_by_round
from teachboost.losses import REGRESSION_LOSSES, TWO_CLASS_LOSSES

ROUNDS = 300
MIN_ROWS, MAX_ROWS = 20, 2000
MAX_COLUMNS = 500
MAX_CLASSES = 10
MIN_ROWS_IN_A_CLASS = 4  # so that a quarter of it can be held out
RMSE, ABSOLUTE, WRONG = "RMSE", "mean absolute error", "% wrong"


class Study(NamedTuple):
    yardstick: str
    training: Vector  # entry m follows round m
    held_out: Vector
    importance: pd.DataFrame  # % of the gain: a row a round, the leading feature first
    notes: list[str]


def losses_for(y: pd.Series) -> list[str]:
    """Text, or numbers with only two values, are classes."""
    if y.nunique() == 2:
        return list(TWO_CLASS_LOSSES)
    return list(REGRESSION_LOSSES) if y.dtype.kind == "f" else ["deviance"]


def study(table: Table, target: str, loss: str, leaves: int, shuffled: bool) -> Study:
    """Fit on three quarters of the rows, and follow the error on the rest."""
    has_classes = loss in TWO_CLASS_LOSSES
    X, y, notes = _usable(table, target, has_classes)
    if shuffled:
        y = y.sample(frac=1, random_state=0)
    # Numbered names lead each encoded column back to its feature, whatever its name.
    numbered = X.set_axis([f"c{j}" for j in range(X.shape[1])], axis=1)
    X_train, X_held, y_train, y_held = train_test_split(
        numbered, y.to_numpy(), random_state=0, stratify=y if has_classes else None
    )
    X_train = X_train.dropna(axis=1, how="all")
    encoder = make_encoder().fit(X_train)
    sources = [
        int(re.findall(r"c(\d+)", n)[0]) for n in encoder.get_feature_names_out()
    ]
    _require_narrow(len(sources))
    train, held = encoder.transform(X_train), encoder.transform(X_held[list(X_train)])
    model = (GradientBoostClassifier if has_classes else GradientBoost)(
        loss,
        n_estimators=ROUNDS,
        learning_rate=0.05,
        max_leaf_nodes=leaves,
        min_samples_leaf=min(10, len(train) // 10),
        grower="numpy",
    )
    for _ in model.fit_steps(train, y_train):  # unlike fit, this shows no bar
        pass
    gains = gains_by_round(model) @ np.eye(X.shape[1])[sources]
    so_far = pd.DataFrame(gains, columns=X.columns)
    shares = 100 * so_far.div(so_far.sum(axis=1), axis=0).fillna(0)
    yardstick = WRONG if has_classes else RMSE if loss == "squared" else ABSOLUTE
    return Study(
        yardstick,
        _errors(model, train, y_train, yardstick),
        _errors(model, held, y_held, yardstick),
        shares.sort_values(ROUNDS, axis=1, ascending=False, kind="stable"),
        notes,
    )


def _usable(table: Table, target: str, has_classes: bool) -> Tidied:
    if target in table.unclear:
        raise ValueError(table.unclear[target])
    X, y, notes = tidy(
        table.frame.drop(columns=[target, *table.unclear]), table.frame[target]
    )
    _require_narrow(X.shape[1])
    unclear = [
        f'Left out "{n}": choose it as the target to see why.' for n in table.unclear
    ]
    notes = unclear + table.notes + notes
    if len(y) > MAX_ROWS:
        notes.insert(0, f"Used a random {MAX_ROWS:,} of {len(y):,} rows.")
        y = y.sample(MAX_ROWS, random_state=0)
    if has_classes:
        y = y.map(as_text)
        if y.nunique() > MAX_CLASSES:
            raise ValueError(
                f'"{target}" has {y.nunique():,} different labels, and the lab takes '
                f"at most {MAX_CLASSES} classes. Choose another target."
            )
        is_rare = y.map(y.value_counts()) < MIN_ROWS_IN_A_CLASS
        for label in y[is_rare].unique():
            notes.insert(0, f'Left out the class "{label}": it has too few rows.')
        y = y[~is_rare]
    if len(y) < MIN_ROWS:
        raise ValueError(
            f"The lab needs {MIN_ROWS} usable rows, so that it can hold some out, and "
            f'for "{target}" it has {len(y)}.'
        )
    if y.nunique() < 2:
        raise ValueError(f'Nearly every row has the same "{target}". Choose another.')
    return Tidied(X.loc[y.index], y, notes)


def _require_narrow(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise ValueError(
            f"The model would need {columns:,} columns or more, and the lab takes at "
            f"most {MAX_COLUMNS}. Use the lesson's cells for this table."
        )


def _errors(
    model: GradientBoost | GradientBoostClassifier, X: Matrix, y: Vector, yardstick: str
) -> Vector:
    predictions = np.array([model.predict(X, rounds=0), *model.staged_predict(X)])
    if yardstick == WRONG:
        return 100 * np.mean(predictions != y, axis=1)
    misses = np.abs(predictions - y)
    return np.sqrt(np.mean(misses**2, axis=1)) if yardstick == RMSE else misses.mean(1)
