"""Each lab as courses usually write it: `interact`, a scikit-learn refit, `plt.show()`.

The picture is the lab's own, on a new pyplot figure. The refit is of scikit-learn's
nearest model, on as many rows and rounds as the picture needs. Its predictions are
not timed, which favours the peer.
"""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from ipywidgets import interact
from sklearn import ensemble
from sklearn.datasets import make_friedman1
from sklearn.tree import DecisionTreeRegressor

from teachboost import datasets, labs, views
from teachboost.datasets.greenhouse import make_greenhouse
from teachboost.labs.penguins_lab import split_bills

Booster, Classifier = (
    ensemble.GradientBoostingRegressor,
    ensemble.GradientBoostingClassifier,
)


def stumps(rounds, kind=Booster, **settings):
    return kind(n_estimators=rounds, **{"max_depth": 1} | settings)


def leaves(rounds, count, **settings):
    return stumps(rounds, max_depth=None, max_leaf_nodes=count, **settings)


def bank_as_numbers():
    """As many rows as one of the lab's four folds trains on."""
    bank = datasets.load_bank().drop(columns="duration")[:3089]
    y = bank.pop("subscribed")
    return pd.get_dummies(bank).fillna(-1), y


def refit_for(name):
    """A model and its rows, or None where the lab fits nothing."""
    sine, dosage = datasets.load_sine(), datasets.load_dosage()
    X_als, _, y_als, _ = datasets.make_als_like()
    return {
        "threshold": (DecisionTreeRegressor(max_depth=1), sine),
        "sine": (stumps(41), sine),
        "shrinkage": (leaves(500, 4), sine),
        "weak_learner": (stumps(41), sine),
        "outliers": (
            stumps(101, loss="huber", min_samples_leaf=10),
            datasets.make_sine(200),
        ),
        "adaboost": (
            ensemble.AdaBoostClassifier(n_estimators=3),
            datasets.make_nested_spheres(200, 2),
        ),
        "pull": (
            stumps(400, Classifier, loss="exponential"),
            datasets.make_nested_spheres(),
        ),
        "penguins": (stumps(51, Classifier), split_bills()[::2]),
        "forest": (
            ensemble.RandomForestRegressor(max_features=2),
            make_friedman1(200, 5, random_state=0),
        ),
        "dosage_split": (DecisionTreeRegressor(max_depth=1), dosage),
        "pruning": (stumps(1, max_depth=2), dosage),
        "greenhouse": (leaves(100, 6, min_samples_leaf=5), make_greenhouse()),
        # Refitting this one takes many seconds, which no course would put on a slider.
        "als": None,
        "model": None,
        "bins": (leaves(20, 4, learning_rate=0.25), datasets.make_sine(1000)),
        "gaps": (leaves(60, 3, learning_rate=0.2), datasets.make_sine(400)),
        "shapley": None,
        "rare_class": (stumps(80, Classifier, max_depth=2), bank_as_numbers()),
        "quantile": (leaves(40, 8, loss="quantile"), datasets.make_sine(1500)),
        "own_data": (
            leaves(300, 4, min_samples_leaf=10),
            (np.array(X_als)[:256, :18], y_als[:256]),
        ),
    }.get(name)


class EmptyLab(labs.Lab):
    """What Jupyter, the browser and one picture cost, with a single dot to draw."""

    controls = (labs.Slider("place", "Place", range(3), 0),)

    def background(self, figure):
        return figure.add_subplot(xlim=(-1, 3), ylim=(-1, 1))

    def draw(self, axes, place):
        axes.plot(place, 0, "o")
        return f"At {place}."


def usual(name):
    views.use_style()
    lab, refit = getattr(labs, name)(), refit_for(name)

    @interact(move=(0, 100))
    def picture(move):
        if refit:
            refit[0].fit(*refit[1])
        figure = plt.figure(figsize=lab.size)
        axes = lab._call(lab.background, figure=figure)
        lab._call(lab.scene, axes=axes)
        lab._call(lab.draw, axes=axes)
        for ax in figure.axes:
            ax.set_animated(False)
        figure.text(0, 0, move, size=4)  # so that each picture is a new one
        plt.show()
