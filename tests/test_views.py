import base64
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.text import Text

import teachboost as tb
from teachboost import views
from teachboost.views.tables import numbers
from tests.engine.helpers import column, in_classes, tie_free

AWKWARD = ["<b>x</b>", "$a_$", "=1+1", r"\(y\) $ & $"]
X, Y = tie_free(0, n=40)
X = pd.DataFrame(X, columns=AWKWARD)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.pieces, self.drawn = set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "img":
            svg = base64.b64decode(dict(attributes)["src"].partition(",")[2])
            self.drawn += ElementTree.fromstring(svg).itertext()

    def handle_data(self, data):
        self.pieces.append(data)


def test_a_step_shows_each_rows_arithmetic_and_its_tree():
    step = next(tb.LSBoost(learning_rate=0.5).fit_steps(column(1, 2, 3), [1, 2, 9]))
    lines = [
        re.split(r"\s{2,}", line.strip())
        for line in views.show_step(step).text.splitlines()
    ]
    assert lines[1] == [
        "x",
        "y",
        "score",
        "pseudo-residual",
        "leaf",
        "leaf value",
        "new score",
    ]
    assert lines[2] == ["1", "1", "4", "−3", "1", "−2.5", "2.75"]
    assert lines[4] == ["3", "9", "4", "5", "2", "5.0", "6.50"]
    assert "x < 2.5?" in Page(step._repr_html_()).drawn


def test_long_tables_and_large_trees_are_cut():
    step = next(tb.LSBoost(max_depth=None).fit_steps(*tie_free(0, n=2000)))
    html = step._repr_html_()
    assert "1,988 of 2,000 rows not shown" in html
    assert "(more below)" in Page(html).drawn
    assert len(html) < 30_000
    assert views.show_step(step, max_rows=None).html.count("<tr>") == 2001


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize(
    ("model", "n_classes"),
    [
        (tb.LSBoost(subsample=0.5), 0),
        (tb.LADBoost(), 0),
        (tb.HuberBoost(), 0),
        (tb.GradientBoost(weak_learner=tb.OneColumnLeastSquares()), 0),
        (tb.GradientBoostClassifier(), 2),
        (tb.GradientBoostClassifier(), 7),
        (tb.AdaBoost(resample=True), 2),
        (tb.AdaBoost(), 3),
        (tb.SimilarityBoostRegressor(gamma=1), 0),
        (tb.SimilarityBoostClassifier(), 2),
    ],
)
def test_names_and_labels_stay_text_in_every_step(model, n_classes, name):
    y = [f"{name}{k}" for k in in_classes(Y, n_classes)] if n_classes else Y
    page = Page(next(model.fit_steps(X[[name]], y))._repr_html_())
    assert name in "".join(page.pieces)
    assert page.tags <= {
        "p",
        "div",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
        "span",
        "img",
    }
    assert all(piece in "$\\" or not {*piece} & {*"$\\"} for piece in page.pieces)
    assert not page.drawn or any(line.startswith(f"{name} <") for line in page.drawn)


@pytest.mark.parametrize("name", AWKWARD)
def test_names_stay_text_in_every_figure(name):
    labels = [f"_{name}{k}" for k in in_classes(Y, 3)]
    model = tb.LSBoost(n_estimators=5).fit(X, X[name])
    classifier = tb.GradientBoostClassifier(n_estimators=2).fit(X, labels)
    other = AWKWARD[AWKWARD.index(name) - 1]
    tree_axes = Figure().add_subplot()
    views.sketch(model.trees_[0]).draw(tree_axes)
    figures = [
        views.plot_importance(tb.relative_importance(model)).figure,
        views.plot_dependence(tb.partial_dependence(model, X, name), X[name]).figure,
        views.plot_dependence(tb.partial_dependence(classifier, X, other)).figure,
        views.plot_dependence_map(
            tb.partial_dependence(model, X, (other, name))
        ).figure,
        views.plot_components(tb.additive_components(model, X)),
        views.plot_error_curves({name: model.train_loss_}, chosen=3).figure,
        tree_axes.figure,
    ]
    for figure in figures:
        figure.draw_without_rendering()
        drawn = [
            text._preprocess_math(text.get_text()) for text in figure.findobj(Text)
        ]
        assert any(name in shown and not is_math for shown, is_math in drawn)


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ([1.0, -2.0], ["1", "−2"]),
        ([0.5, 1 / 3], ["0.5000", "0.3333"]),
        ([1.0, -1e-17], ["1", "0"]),
        ([1e-9, 2.5e-9], ["1e-09", "2.5e-09"]),
        ([1e12, np.nan], ["1e+12", ""]),
    ],
)
def test_numbers(values, shown):
    assert numbers(values) == shown


def test_source_is_live():
    view = views.show_source(tb.losses.AbsoluteError.pseudo_residuals)
    assert view.text.startswith("def pseudo_residuals")
    assert "return np.sign(y - score)" in "".join(Page(view.html).pieces)


def test_an_index_is_hidden_only_if_it_counts_the_rows():
    assert "2021" in repr(views.table(pd.Series([1.5, 2.5], index=[2021, 2022])))
    assert repr(views.table(pd.DataFrame({"a": [7, 5]}).sort_values("a"))) == "a\n5\n7"


def test_gaps_do_not_blank_a_rug():
    rug = np.append(np.linspace(0, 1, 300), np.nan)
    ticks = views.plot_dependence(pd.Series([0.0, 1.0]), rug).lines[-1].get_xdata()
    assert (ticks.min(), ticks.max()) == (0, 1)


def test_the_courses_style_replaces_a_dark_one():
    with plt.style.context("dark_background"):
        views.use_style()
        ax = plt.subplots()[1]
        assert to_hex(ax.xaxis.label.get_color()) == "#000000"
        assert to_hex(ax.get_facecolor()) == "#ffffff"


def test_what_is_left_when_residuals_cancel_is_shown_as_zero():
    y = np.array([0.1, 0.7, 0.2, 1.3, 0.4, 2.9]) * 1000 / 7
    X = column(1, 2, 3, 4, 5, 6)
    steps = [
        next(tb.SimilarityBoostRegressor().fit_steps(X, y)),
        next(tb.SimilarityBoostRegressor(gamma=1e9).fit_steps(X, y)),
        list(tb.LSBoost(learning_rate=1, max_depth=None).fit_steps(X, y))[1],
        next(tb.LSBoost().fit_steps(0 * X, y)),
    ]
    for step in steps:
        assert not re.search(r"\de-\d", views.show_step(step).text)


@pytest.mark.parametrize(
    "pair",
    [
        (51.507352, 51.507353),
        (1, 1 + 1e-15),
        (1e15, 1e15 + 2),
        (-0.1234567, -0.1234566),
    ],
)
def test_a_shown_threshold_parts_the_shown_rows(pair):
    text = views.show_step(next(tb.LSBoost().fit_steps(column(*pair), [0, 1]))).text
    lines = text.replace("−", "-").splitlines()
    below, above = (float(line.split()[0]) for line in lines[2:4])
    threshold = float(re.search(r"x < (\S+)\?", "".join(lines))[1])
    assert below < threshold <= above
    assert pair[0] < threshold <= pair[1]
