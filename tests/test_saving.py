"""A blackboard table goes into each family, and its steps go onto slides."""

import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pypdf
import pytest
from PIL import Image

import teachboost as tb
from teachboost import labs, views
from teachboost.views import projector

X = pd.DataFrame(
    {
        "height_m": [1.6, 1.6, 1.5, 1.8, np.nan, 1.4],
        "R&D 5%": ["blue", "green", "blue", "red", "green", "blue"],
        r"$a^b$ #{\x}~": ["[yes]", "no", "no", "[yes]", "[yes]", "no"],
        "age": [30, 41, 25, 52, 38, 29],
    }
)
WEIGHT = pd.Series([88, 76, 56, 73, 77, 57], name="weight_kg")
LIKES = pd.Series(["yes", "no", "no", "yes", "no", "yes"], name="likes_it")
FAMILIES = {
    "squared": (tb.LSBoost(max_depth=2), WEIGHT),
    "absolute": (tb.LADBoost(), WEIGHT),
    "huber": (tb.HuberBoost(), WEIGHT),
    "deviance": (tb.GradientBoostClassifier(), LIKES),
    "classes": (tb.GradientBoostClassifier(), pd.Series([*"abcabc"], name="kind")),
    "adaboost": (tb.AdaBoost(), LIKES),
    "similarity": (tb.SimilarityBoostRegressor(max_depth=2, gamma=50), WEIGHT),
    "covers": (tb.SimilarityBoostClassifier(min_child_weight=0), LIKES),
}


def first_step(family):
    model, y = FAMILIES[family]
    return next(model.fit_steps(X, y))


def cells(line):
    return re.split(r"\s{2,}", line.strip())


@pytest.mark.parametrize("family", FAMILIES)
def test_a_step_speaks_the_tables_own_words(family):
    y = FAMILIES[family][1]
    lines = list(map(cells, first_step(family).show(digits=1).text.splitlines()))
    header = next(n for n, line in enumerate(lines) if line[:5] == [*X, y.name])
    assert lines[header + 5][:5] == ["(gap)", "green", "[yes]", "38", str(y[4])]
    # A number too small for one decimal keeps its first digit.
    assert not re.search(r"\.[1-9]\d", " ".join(lines[header + 1]))


def test_the_splits_that_lost_can_be_shown():
    shown = first_step("squared").show(candidates=True, max_rows=None).text
    lines = [" | ".join(cells(line)) for line in shown.splitlines()]
    assert "R&D 5% is red? | 1 | 1.8333 | 5 | −0.3667 | 4.0333" in lines
    assert "height_m < 1.55? | right | 2 | −14.6667 | 4 | 7.3333 | 645.3333" in lines
    assert "left Gini" in first_step("adaboost").show(candidates=True).text


@pytest.mark.parametrize("family", ["squared", "similarity"])
def test_pictures_of_steps_and_trees(tmp_path, family):
    step = first_step(family)
    for name, thing in ("step", step), ("tree", step.tree), ("table", views.table(X)):
        for kind in ("svg", "png", "pdf", "tex"):
            path = thing.save(tmp_path / f"{name}.{kind}")
            before = path.read_bytes()
            with pytest.raises(FileExistsError):
                thing.save(path)
            assert path.read_bytes() == before
        assert ElementTree.parse(tmp_path / f"{name}.svg").getroot().tag.endswith("svg")
        assert Image.open(tmp_path / f"{name}.png").width > 400
    text = pypdf.PdfReader(tmp_path / "step.pdf").pages[0].extract_text()
    assert "$a^b$" in text and "height_m" in text
    with pytest.raises(ValueError, match=".pdf or .tex"):
        step.save(tmp_path / "step.docx")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex, with Beamer")
@pytest.mark.parametrize("shape", ["169", "43"])
def test_every_fragment_compiles_in_beamer_and_fits_its_frame(tmp_path, shape):
    for family in FAMILIES:
        first_step(family).save(tmp_path / f"{family}.tex", digits=2, candidates=True)
    first_step("squared").tree.save(tmp_path / "tree.tex")
    frames = (
        rf"\begin{{frame}}{{A}}\input{{{n}}}\end{{frame}}" for n in [*FAMILIES, "tree"]
    )
    start = rf"\documentclass[aspectratio={shape}]{{beamer}}\begin{{document}}"
    (tmp_path / "deck.tex").write_text("\n".join([start, *frames, r"\end{document}"]))
    command = ["pdflatex", "-interaction=nonstopmode", "deck"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert done.returncode == 0 and "Overfull" not in done.stdout, done.stdout[-2000:]
    pages = [
        page.extract_text() for page in pypdf.PdfReader(tmp_path / "deck.pdf").pages
    ]
    assert "R&D" in pages[0] and "5%" in pages[0] and "[yes]" in pages[0]
    assert len(pages) > 3 * len(FAMILIES)


def test_a_lab_as_an_animation_and_as_vectors(tmp_path):
    lab = labs.sine(round=7)
    before = lab.frame()
    with Image.open(lab.save(tmp_path / "sine.gif")) as gif:
        assert 40 < gif.n_frames <= 60
        for place, round in (0, 0), (gif.n_frames - 1, 150):
            gif.seek(place)
            expected = labs.sine(round=round).frame().image
            found = gif.convert("RGB").crop((0, 0, *expected.size))
            assert np.abs(np.subtract(found, expected, dtype=int)).mean() < 0.5
    assert lab.values["round"] == 7 and np.array_equal(lab.frame().image, before.image)
    assert (
        ElementTree.parse(lab.save(tmp_path / "sine.svg")).getroot().tag.endswith("svg")
    )
    with pytest.raises(FileExistsError):
        lab.save(tmp_path / "sine.gif")


def test_steps_and_trees_are_larger_on_a_projector():
    step = first_step("squared")
    shown = [step, step.tree, step.candidates()]
    projector()
    try:
        assert all("zoom:1.5" in each._repr_html_() for each in shown)
    finally:
        projector(False)
    assert not any("zoom" in each._repr_html_() for each in shown)
