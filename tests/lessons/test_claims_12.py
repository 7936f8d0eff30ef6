"""What lesson 12 says beyond its outputs. Its own cells, code and table are run here."""

import re
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import matplotlib as mpl
import nbformat
import numpy as np
import pandas as pd
import pytest
from lightgbm import LGBMRegressor
from matplotlib.text import Text
from sklearn.base import clone
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.model_selection import train_test_split
from xgboost import XGBRegressor

from teachboost import LSBoost, labs
from teachboost.labs.controls import UploadedFile

pytestmark = pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "12_your_own_data.ipynb"
CELLS = nbformat.read(NOTEBOOK, as_version=4).cells
CODE = "\n".join(cell.source for cell in CELLS if cell.cell_type == "code")
PROSE = "\n".join(cell.source for cell in CELLS if cell.cell_type == "markdown")
AWKWARD = ["<b>x</b>", "$a_$", "=1+1"]


def run(code):
    names = {}
    with mpl.rc_context():
        exec(code, names)
        for block in re.findall(r"```python\n(.*?)```", PROSE, re.DOTALL):
            exec(block, names)
    return SimpleNamespace(**names)


@pytest.fixture(scope="module")
def lesson():
    return run(CODE)


def test_the_cells_need_neither_library():
    assert not re.search("xgboost|lightgbm", CODE, re.IGNORECASE)


@pytest.mark.parametrize("name", ["in_xgboost", "in_lightgbm"])
def test_the_printed_code_fits_our_model(lesson, name):
    theirs = getattr(lesson, name).predict(lesson.Z_train.to_numpy())
    assert theirs == pytest.approx(lesson.model.predict(lesson.X_train), abs=0.01)


def names_in(library):
    """One column of the printed table, as {idea: (name, what is added to it)}."""
    lines = [line for line in PROSE.splitlines() if line.startswith("| ")]
    header, *rows = ([c.strip() for c in line.strip("|").split("|")] for line in lines)
    cells = {row[0]: row[header.index(library)] for row in rows}
    return {
        idea: (cell.split("`")[1], int(cell.split("`")[2].replace(" ", "") or 0))
        for idea, cell in cells.items()
        if cell != "none"
    }


def in_words_of(library, settings):
    names = names_in(library)
    return {names[idea][0]: value - names[idea][1] for idea, value in settings.items()}


# No value is any library's default, and each one changes the fit.
SETTINGS = {"rounds": 12, "learning rate": 0.2, "leaves": 7, "smallest leaf": 14}
LIBRARIES = {
    "teachboost": LSBoost(grower="numpy"),
    "scikit-learn": GradientBoostingRegressor(max_depth=None, random_state=0),
    "XGBoost": XGBRegressor(
        grow_policy="lossguide", max_depth=0, reg_lambda=0, max_bin=1024, n_jobs=1
    ),
    "LightGBM": LGBMRegressor(
        max_bin=1024, min_data_in_bin=1, subsample_freq=1, verbose=-1, n_jobs=1
    ),
}


def fitted(lesson, library, settings, **others):
    model, Z = clone(LIBRARIES[library]), lesson.Z_train.to_numpy()
    parameters = in_words_of(library, settings) | others
    assert parameters.keys() <= model.get_params().keys()
    return model.set_params(**parameters).fit(Z, lesson.y_train).predict(Z)


@pytest.mark.parametrize("library", list(LIBRARIES)[1:])
def test_the_table_of_names(lesson, library):
    assert set(names_in(library)) == {*SETTINGS, "depth", "share of rows"}
    shallow = {"rounds": 12, "learning rate": 0.2, "smallest leaf": 14, "depth": 2}
    for settings in SETTINGS, shallow:
        ours = fitted(lesson, "teachboost", settings)
        assert fitted(lesson, library, settings) == pytest.approx(ours, abs=0.01)


@pytest.mark.parametrize("library", LIBRARIES)
def test_the_share_of_rows(lesson, library):
    whole = fitted(lesson, library, SETTINGS)
    same, half = (
        fitted(lesson, library, SETTINGS | {"share of rows": s}) for s in (1, 0.5)
    )
    assert same == pytest.approx(whole)
    assert np.abs(half - whole).max() > 10


def test_lightgbm_ignores_subsample_by_default(lesson):
    default = LGBMRegressor().subsample_freq
    half = fitted(lesson, "LightGBM", SETTINGS, subsample=0.5, subsample_freq=default)
    assert half == pytest.approx(fitted(lesson, "LightGBM", SETTINGS))


def test_the_table_of_names_in_gbm(lesson, tmp_path):
    def r(code):
        command = ["Rscript", "-e", f"library(gbm); {code}"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    if not shutil.which("Rscript") or r("1").returncode:
        pytest.skip("needs R with the gbm package")
    rows = np.column_stack([lesson.y_train, lesson.Z_train])
    np.savetxt(tmp_path / "rows.txt", rows)
    arguments = in_words_of("R's gbm", SETTINGS | {"share of rows": 1})
    listed = ", ".join(f"{name} = {value}" for name, value in arguments.items())
    done = r(
        f"fit <- gbm(V1 ~ ., 'gaussian', read.table('rows.txt'), {listed});"
        "cat(format(fit$fit, digits = 15))"
    )
    theirs = np.array(done.stdout.split(), float)
    assert theirs == pytest.approx(fitted(lesson, "teachboost", SETTINGS), abs=1e-6)


def test_the_lead_over_linear_regression_changes_hands(lesson):
    leads = []
    for seed in range(1, 11):
        X, X_test, y, y_test = train_test_split(lesson.X, lesson.y, random_state=seed)
        linear, boosted = (
            lesson.rmse(clone(model).fit(X, y), X_test, y_test)
            for model in (lesson.linear, lesson.model)
        )
        leads.append(linear - boosted)
    assert 3 <= sum(lead > 0 for lead in leads) <= 7


def test_shuffled_targets_are_fitted_but_not_predicted(lesson):
    for seed in range(1, 5):
        shuffle = np.random.default_rng(seed).permutation
        y, y_test = shuffle(lesson.y_train), shuffle(lesson.y_test)
        model = clone(lesson.greedy).fit(lesson.X_train, y)
        assert model.score(lesson.X_train, y) > 0.995
        assert model.score(lesson.X_test, y_test) < 0


def test_what_the_figures_are_said_to_show(lesson):
    leaders = lesson.rise.nlargest(3).index.tolist()
    assert leaders == ["Species", "Flipper Length (mm)", "Sex"]
    assert lesson.curves.iloc[0].tolist() == pytest.approx([800] * 3, abs=15)


def test_the_lab_fits_the_lessons_model(lesson):
    error = lesson.rmse(lesson.model, lesson.X_test, lesson.y_test)
    assert labs.own_data().result.held_out[lesson.best_round] == pytest.approx(error)


def test_the_lab_with_sixteen_leaves():
    real = labs.own_data(leaves=16).result
    assert real.training[-1] == pytest.approx(50, abs=3)
    assert real.held_out.argmin() < 100
    shuffled = labs.own_data(leaves=16, shuffled=True).result
    assert shuffled.training[-1] / shuffled.training[0] == pytest.approx(0.2, abs=0.02)
    assert shuffled.held_out[-1] > shuffled.held_out[0]
    assert shuffled.importance.iloc[-1].sum() == pytest.approx(100)


def test_a_text_target_switches_the_losses():
    lab = labs.own_data(loss="huber")
    lab.set(target="Sex")
    assert lab.values["loss"] == "deviance"
    lab.set(loss="exponential")
    assert lab.result.held_out[-1] < 15


def own_table(n=80):
    random = np.random.default_rng(0)
    x, label = random.normal(size=n), random.choice(["$b_$", "<i>"], n)
    y = 3 * x + (label == "<i>") + random.normal(0, 0.1, n)
    return pd.DataFrame(dict(zip(AWKWARD, [label, x, y], strict=True)))


def uploaded(frame):
    return UploadedFile("$my_$.csv", frame.to_csv(index=False).encode())


def test_the_notebook_runs_on_another_file(tmp_path):
    frame = own_table().assign(id=range(80))
    frame.iloc[3, 2] = frame.iloc[5, 1] = np.nan
    frame.to_csv(path := tmp_path / "own.csv", sep=";", decimal=",", index=False)
    own = run(CODE.replace('penguin_file(), "Body Mass (g)"', f"{str(path)!r}, '=1+1'"))
    assert own.rise.index.tolist() == AWKWARD[:2]
    assert own.model.score(own.X_test, own.y_test) > 0.7
    own.ax.figure.canvas.draw()
    assert own.ax.get_xlabel() == r"\$a_\$"


def test_the_lab_shows_names_as_typed(tmp_path):
    own_table().to_csv(path := tmp_path / "$my_$.csv", index=False)
    lab = labs.own_data(file=path)
    lab.frame()
    shown = {t.get_text().replace(r"\$", "$") for t in lab._stage.figure.findobj(Text)}
    assert {"<b>x</b>", "$a_$", "=1+1, as a quantity, from $my_$.csv"} <= shown
    assert lab.result.importance.columns.tolist() == ["$a_$", "<b>x</b>"]
    with pytest.raises(ValueError, match='nearest names are "=1.1"'):
        lab.set(target="=1+2")


def test_the_lab_leaves_out_an_unclear_column_and_says_why():
    lab = labs.own_data(file=uploaded(own_table().assign(t=["A/5", *range(79)])))
    assert 'Column "t" has "A/5" in row 2' in lab.frame().caption
    lab.set(target="=1+1")
    assert 'Left out "t"' in lab.result.notes[0]


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        (own_table(19), "needs 20 usable rows"),
        (own_table().assign(y=1), "nothing to learn"),
        (own_table().assign(y=[f"n{i % 11}" for i in range(80)]), "at most 10 classes"),
        (own_table().assign(y=["a"] * 79 + ["b"]), "Nearly every row"),
        (pd.DataFrame(np.random.default_rng(0).random((20, 502))), "at most 500"),
        (own_table()[["$a_$"]], "$my_$.csv: The table has only one column"),
    ],
)
def test_the_lab_names_what_it_cannot_use(frame, words):
    assert words in labs.own_data(file=uploaded(frame)).frame().caption


def test_the_lab_says_when_it_samples_rows_or_drops_a_class():
    frame = own_table(2500).assign(
        y=lambda rows: np.where(rows["=1+1"] > 0, "up", "down")
    )
    assert (
        "2,000 of 2,500"
        in labs.own_data(file=uploaded(frame), leaves=2).result.notes[0]
    )
    frame = own_table().assign(y=["a", "b"] * 39 + ["c"] * 2)
    assert 'class "c"' in labs.own_data(file=uploaded(frame), leaves=2).result.notes[0]


def test_the_traps_in_other_libraries():
    import xgboost
    from sklearn import ensemble

    X = np.random.default_rng(0).normal(size=(90, 2))
    for n_classes, cover in (2, 1 / 4), (3, 2 * (1 / 3) * (2 / 3)):
        model = xgboost.XGBClassifier(n_estimators=1).fit(X, np.arange(90) % n_classes)
        root = model.get_booster().trees_to_dataframe().iloc[0]
        assert root["Cover"] == pytest.approx(90 * cover, rel=1e-5)
    for method, is_heeded in ("hist", True), ("exact", False):
        model = xgboost.XGBRegressor(n_estimators=1, max_leaves=3, tree_method=method)
        leaves = model.fit(X, X[:, 0]).get_booster().get_dump()[0].count("leaf")
        assert (leaves == 3) == is_heeded
    names = ensemble.HistGradientBoostingRegressor().get_params().keys()
    assert names & {"max_iter", "n_estimators", "subsample"} == {"max_iter"}
