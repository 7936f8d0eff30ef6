"""Fitting, against the exact boosters and against those that bin."""

from functools import partial
from statistics import geometric_mean

import lightgbm
import xgboost
from sklearn import ensemble
from sklearn.tree import DecisionTreeClassifier

import teachboost as tb
from benchmarks import workloads
from benchmarks.report import Report, duration, markdown, spread, times
from benchmarks.timing import race

REGRESSOR, CLASSIFIER = (
    ensemble.GradientBoostingRegressor,
    ensemble.GradientBoostingClassifier,
)

# Our model, the number of classes, scikit-learn's model, and XGBoost's nearest objective.
FAMILIES = {
    "squared": (tb.LSBoost, 0, REGRESSOR, "reg:squarederror"),
    "absolute": (
        tb.LADBoost,
        0,
        partial(REGRESSOR, loss="absolute_error"),
        "reg:absoluteerror",
    ),
    "Huber": (
        tb.HuberBoost,
        0,
        partial(REGRESSOR, loss="huber"),
        "reg:pseudohubererror",
    ),
    "deviance": (tb.GradientBoostClassifier, 2, CLASSIFIER, "binary:logistic"),
    "exponential": (
        partial(tb.GradientBoostClassifier, "exponential"),
        2,
        partial(CLASSIFIER, loss="exponential"),
        "binary:logistic",
    ),
    "3 classes": (tb.GradientBoostClassifier, 3, CLASSIFIER, "multi:softprob"),
    "AdaBoost": (tb.AdaBoost, 2, None, "binary:logistic"),
    "similarity": (tb.SimilarityBoostRegressor, 0, None, "reg:squarederror"),
    "similarity, classes": (tb.SimilarityBoostClassifier, 2, None, "binary:logistic"),
}
FOUR_FAMILIES = ["squared", "deviance", "AdaBoost", "similarity"]


def runners(family, work, grower="numpy"):
    """Fits by us, by scikit-learn (None if it has no such model) and by XGBoost."""
    ours, n_classes, theirs, objective = FAMILIES[family]
    shared = {"n_estimators": work.rounds, "learning_rate": work.rate}
    boosted = {"max_depth": work.level_depth(), "min_child_weight": 1}
    if family.startswith("similarity"):
        models = [ours(**shared, **boosted), None]
    else:
        # The smallest leaf, in the units of XGBoost's cover at the start.
        boosted["min_child_weight"] = work.min_rows * (0.25 if n_classes else 1)
        if theirs:
            peer = theirs(**shared, **work.tree_settings())
        else:
            tree = DecisionTreeClassifier(**work.tree_settings())
            peer = ensemble.AdaBoostClassifier(tree, **shared)
        models = [ours(**shared, **work.tree_settings(), grower=grower), peer]
    if family == "Huber":  # at its default of 1, XGBoost's trees often stop splitting
        boosted["huber_slope"] = 2 * work.y.std()
    kind = xgboost.XGBClassifier if n_classes else xgboost.XGBRegressor
    models.append(
        kind(objective=objective, tree_method="exact", n_jobs=1, **shared, **boosted)
    )
    return [
        None if m is None else partial(m.fit, work.X, work.target(n_classes))
        for m in models
    ]


def against_exact_peers(works, families, with_sklearn=FAMILIES):
    """The table, and the ratios to XGBoost and to scikit-learn."""
    rows, to_xgboost, to_sklearn = [], {family: [] for family in families}, []
    for work in works:
        rows.append([work.name])
        for family in families:
            ours, sklearn, xgb = runners(family, work)
            own, exact, *peer = race(
                ours, xgb, *[sklearn] * bool(sklearn and family in with_sklearn)
            )
            own *= (
                work.rounds / ours.func.__self__.n_estimators_
            )  # AdaBoost may end early
            to_xgboost[family].append(exact / own)
            to_sklearn += (time / own for time in peer)
            first = times(peer[0] / own, 5) if peer else "–"
            rows[-1].append(f"{first} / {times(exact / own, 1)}")
    means = [times(geometric_mean(ratios), 2) for ratios in to_xgboost.values()]
    headers = ["scikit-learn / XGBoost", *families]
    table = markdown(headers, [*rows, ["geometric mean, XGBoost", *means]])
    overall = sum(to_xgboost.values(), [])
    return (
        f"{table}\n\nAgainst XGBoost, over all: {spread(overall, 2)}.",
        overall,
        to_sklearn,
    )


def drawn_shapes():
    table, to_xgboost, to_sklearn = against_exact_peers(
        workloads.drawn(16), FOUR_FAMILIES, ["squared"]
    )
    work = "Fits on 16 drawn shapes"
    return Report(
        table,
        [
            [f"{work}, against XGBoost's exact method", spread(to_xgboost, 2), "2×"],
            [f"{work}, against scikit-learn", spread(to_sklearn, 5), "5×"],
        ],
    )


def tuned_shapes():
    return against_exact_peers(workloads.standard(), list(FAMILIES))[0]


def hard_shapes():
    return against_exact_peers(workloads.others(), FOUR_FAMILIES)[0]


def default_grower():
    families = [family for family in FAMILIES if not family.startswith("similarity")]
    rows = []
    for work in workloads.standard():
        if work.X.size > 50_000:  # the time is all in the trees, so a few rounds tell
            work = work._replace(rounds=max(work.rounds // 3, 10))
        target = 2 if work.name.startswith("sine") else 1 / 1.1
        pairs = (race(*runners(family, work, "sklearn")[:2]) for family in families)
        rows.append([work.name, *(times(peer / own, target) for own, peer in pairs)])
    return markdown(["", *families], rows)


def histogram_peers():
    rows = []
    for work in workloads.standard():
        shared = {"n_estimators": work.rounds, "learning_rate": work.rate, "n_jobs": 1}
        leaves = work.leaves or 2**work.depth
        peers = [
            xgboost.XGBRegressor(
                tree_method="hist", grow_policy="lossguide", max_leaves=leaves,
                max_depth=work.depth or 0, min_child_weight=work.min_rows, **shared,
            ),
            lightgbm.LGBMRegressor(
                num_leaves=leaves, max_depth=work.depth or -1,
                min_child_samples=work.min_rows, verbose=-1, **shared,
            ),
        ]  # fmt: skip
        own, *others = race(
            runners("squared", work)[0],
            *(partial(peer.fit, work.X, work.y) for peer in peers),
        )
        rows.append(
            [work.name, work.rounds, duration(own), *(times(t / own) for t in others)]
        )
    return markdown(["", "rounds", "our fit", "XGBoost hist", "LightGBM"], rows)
