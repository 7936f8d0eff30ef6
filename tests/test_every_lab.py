import math
import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

from teachboost import LADBoost, LSBoost, datasets, labs

NOT_A_NUMBER = re.compile(r"(?i)\b(nan|inf)\b|[-−]0(\.0+)?(?![.\d]*\d)")


@pytest.fixture(params=labs.names())
def lab(request):
    return getattr(labs, request.param)()


def test_draws_at_both_ends_of_each_control_and_leaves_nothing_behind(lab):
    first = lab.frame()
    assert first.caption
    for control in lab.controls:
        options = list(control.options)
        pictures = set()
        for value in (options[0], options[-1], control.default):
            lab.set(**{control.name: value})
            frame = lab.frame()
            assert frame.image.size == first.image.size
            assert not NOT_A_NUMBER.search(frame.caption)
            pictures.add(frame.image.tobytes())
        assert len(pictures) > 1 or len(options) == 1, f"{control.name} changes nothing"
        lab.reset()
    assert lab.frame().caption == first.caption
    assert np.array_equal(lab.frame().image, first.image)


@pytest.mark.parametrize("end", [0, -1])
def test_draws_with_every_control_at_one_end(lab, end):
    for name in lab.values:
        options = next(c.options for c in lab.controls if c.name == name)
        lab.set(**{name: list(options)[end]})
    assert np.array_equal(lab.frame().image, type(lab)(**lab.values).frame().image)


def test_a_saved_picture_is_the_one_on_the_screen(lab, tmp_path):
    shown = lab.frame().image.convert("L").resize((45, 18), Image.Resampling.BOX)
    saved = Image.open(lab.save(tmp_path / "lab.png")).convert("L")
    difference = np.subtract(
        saved.resize(shown.size, Image.Resampling.BOX), shown, dtype=int
    )
    assert np.abs(difference).mean() < 2


def test_published_grid_is_coarse_and_made_of_real_options(lab):
    assert 1 <= len(lab.published) <= 4
    options = {control.name: control.options for control in lab.controls}
    for name, values in lab.published.items():
        assert all(value in options[name] for value in values)
    assert math.prod(map(len, lab.published_grid().values())) <= 100


def test_the_pattern_for_bad_numbers_can_fail():
    for bad in ("It is nan.", "(NaN)", "inf%", "mean −0.00 and", "is -0."):
        assert NOT_A_NUMBER.search(bad)
    assert not NOT_A_NUMBER.search("An infant's banana: −0.01, −0.5 or 0.00.")


def test_every_stop_of_the_first_slider_has_a_sound_caption(lab):
    control = lab.controls[0]
    for value in list(control.options)[:: math.ceil(len(control.options) / 100)]:
        lab.set(**{control.name: value})
        assert not NOT_A_NUMBER.search(lab.frame().caption)


def test_a_threshold_near_a_whole_number_keeps_its_decimals():
    lab = labs.sine()
    for round in range(151):
        lab.set(round=round)
        assert re.search(r"x = \d\.\d\d\.$", lab.frame().caption)


def test_the_users_matplotlib_style_does_not_reach_the_picture(lab):
    with plt.style.context("dark_background"):
        dark = type(lab)().frame().image
    assert np.array_equal(dark, lab.frame().image)


@pytest.mark.parametrize(
    ("kind", "name", "power"), [(LSBoost, "MSE", 2), (LADBoost, "MAE", 1)]
)
def test_the_als_lab_names_the_error_that_it_shows(kind, name, power):
    X, y = datasets.load_sine()
    model = kind(n_estimators=10).fit(X, 4 * y)
    error = np.mean(np.abs(4 * y - model.predict(X)) ** power)
    assert f"test {name} {error:.3f}" in labs.als(model, X, 4 * y).frame().caption
