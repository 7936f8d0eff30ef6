import re

import pytest
from matplotlib.text import Text

import teachboost as tb
from teachboost import labs
from tests.libraries.fitted import LIBRARIES, fitted, raw


def scores_in(caption):
    found = re.search(r"from (\S+) to (\S+), by adding (\S+) × (\S+)\.$", caption)
    return [float(each.replace("−", "-")) for each in found.groups()]


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize("depth", [1, 5])
def test_the_path_ends_in_the_leaf_that_gives_the_librarys_score(library, depth):
    model, X, y, _ = fitted(library, 3, 0, max_depth=depth)
    lab = labs.model(model, X, y, round=6, row=17, of_class=2)
    before, after, rate, value = scores_in(lab.frame().caption)
    assert after == pytest.approx(raw(model, X)[17, 2], abs=1e-4)
    assert before + rate * value == pytest.approx(after, abs=2e-4)
    with lab._drawn(lab._stage) as (artists, _):
        texts = [a for a in artists if isinstance(a, Text) and a.get_color() == "black"]
        assert [t.get_text() for t in texts if t.get_text().startswith("value")] == [
            "value " + lab.frame().caption.split("× ")[1].rstrip(".")
        ]


def test_adaboost_with_three_classes_and_missing_rows():
    _, X, y, _ = fitted("binned", 3, 0)
    model = tb.AdaBoost(n_estimators=3).fit(X, y)
    after = scores_in(labs.model(model, X, y, round=3, of_class=1).frame().caption)[1]
    assert after == pytest.approx(model.scores(X)[0, 1], abs=1e-4)
    with pytest.raises(ValueError, match="a y for each"):
        labs.model(model, X, y[:5])
