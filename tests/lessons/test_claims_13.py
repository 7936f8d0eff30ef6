"""What lesson 13 says of its labs, of the libraries, and of other seeds."""

from itertools import combinations
from pathlib import Path
from types import SimpleNamespace

import nbformat
import numpy as np
import pandas as pd
import pytest
from lightgbm import LGBMRegressor
from xgboost import XGBRegressor

from teachboost import LSBoost, SimilarityTree, datasets, labs, read_model
from teachboost.labs import bins_lab
from teachboost.labs.bins_lab import BINS
from tests.lessons.published import as_published

NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "13_bins_gaps_and_labels.ipynb"


@pytest.fixture(scope="module")
def lesson():
    """The lesson's own variables, from every cell that draws nothing."""
    names = {}
    for cell in nbformat.read(NOTEBOOK, as_version=4).cells:
        if cell.cell_type == "code" and "alt" not in cell.metadata:
            exec(cell.source.replace("use_style()", ""), names)
    return SimpleNamespace(**names)


def all_fits(result):
    return {bins: result.fit(bins) for bins in BINS}


def test_the_best_threshold_of_all_lies_inside_a_bin(lesson):
    exact = SimilarityTree(max_depth=1, reg_lambda=0).fit(lesson.x[:, None], lesson.r)
    assert (exact.tree_.threshold[0], exact.tree_.gain[0]) == pytest.approx((3.5, 120))


def test_subtraction_gives_the_histogram_of_the_other_rows(lesson):
    right = ~lesson.left
    added = lesson.histogram(lesson.bins[right], lesson.r[right], lesson.h[right], 4)
    assert np.array_equal(added, [lesson.R_right, lesson.H_right])


def test_both_ends_give_the_gains_that_the_package_tries(lesson):
    stump = SimilarityTree(max_depth=1, reg_lambda=0, max_bins=4)
    tried = stump.fit(lesson.ten_rows, [*lesson.r, 3, 7]).candidates()["gain"]
    assert [*lesson.gaps_first, *lesson.gaps_last[:-1]] == pytest.approx(list(tried))
    assert (lesson.gaps_first[0], lesson.gaps_last[-1]) == pytest.approx((40, 40))


def error_with(lab, **values):
    return as_published(lab, **values).result.fit(lab.values["bins"]).test_mse


def test_the_errors_quoted_from_the_bins_lab():
    lab = labs.bins()
    wave = [error_with(lab, bins=n) for n in (1000, 32, 16, 8, 2)]
    assert wave[:4] == pytest.approx([0.260, 0.256, 0.259, 0.280], abs=5e-4)
    assert wave[4] > wave[3]
    exact, fine, coarse = (
        error_with(lab, bins=n, shape="spike") for n in (1000, 256, 32)
    )
    assert (coarse, exact) == pytest.approx((0.398, 0.272), abs=5e-4)
    assert fine - exact < (coarse - exact) / 4


def test_the_lab_counts_the_thresholds_that_the_root_tries():
    result = labs.bins().result
    for bins, fit in all_fits(result).items():
        model = LSBoost(max_bins=bins, grower="numpy")
        tried = next(model.fit_steps(result.X, result.y)).candidates()
        assert len(tried["gain"]) == len(fit.edges) == bins - 1


def test_32_bins_are_enough_for_the_wave_on_every_sample():
    samples = [all_fits(labs.bins(sample=n).result) for n in range(1, 21)]
    ratios = np.array([fits[32].test_mse / fits[1000].test_mse for fits in samples])
    assert (ratios < 1).sum() == 15
    assert ratios.max() < 1.01


@pytest.mark.parametrize("sample", range(1, 7))
def test_32_bins_flatten_the_spike(sample):
    fits = all_fits(labs.bins(shape="spike", sample=sample).result)
    assert fits[32].test_mse > 1.2 * fits[1000].test_mse
    assert fits[32].curve.max() < fits[1000].curve.max()
    assert fits[256].test_mse < (fits[32].test_mse + fits[1000].test_mse) / 2


def test_the_spike_holds_about_16_rows_in_1000():
    X = bins_lab.GRID
    in_spike = bins_lab.truth(X, "spike") != bins_lab.truth(X, "wave")
    assert 1000 * in_spike.mean() == pytest.approx(16, abs=1)


def left_and_filled(lab, round=-1):
    return lab.result.left_alone.test_mse[round], lab.result.filled.test_mse[round]


def test_the_errors_quoted_from_the_gaps_lab():
    lab = labs.gaps()
    as_published(lab, cause="large")
    assert left_and_filled(lab) == pytest.approx((0.33, 0.62), abs=5e-3)
    assert np.nanmedian(lab.result.X) == 4
    as_published(lab, cause="changing", share=0.3)
    assert left_and_filled(lab) == pytest.approx((1.32, 1.05), abs=5e-3)


@pytest.mark.parametrize("sample", range(1, 6))
class TestGapsOnOtherSamples:
    def test_under_chance_they_tie_and_worsen_with_the_share(self, sample):
        lab = labs.gaps(sample=sample)
        shares = (0.0, 0.1, 0.3, 0.5)
        errors = np.array([left_and_filled(as_published(lab, share=s)) for s in shares])
        assert errors[:, 0] == pytest.approx(errors[:, 1], rel=0.03)
        assert (np.diff(errors, axis=0) > 0).all()

    def test_with_fine_values_the_filled_model_catches_up(self, sample):
        lab = as_published(labs.gaps(sample=sample), cause="large", whole=False)
        left, filled = left_and_filled(lab, round=8)
        assert filled > 1.1 * left
        left, filled = left_and_filled(lab)
        assert filled == pytest.approx(left, rel=0.05)

    def test_when_the_cause_changes_leaving_them_is_worse(self, sample):
        lab = as_published(labs.gaps(sample=sample), cause="changing")
        left, filled = left_and_filled(lab)
        assert left > filled


def test_filling_does_harm_unless_the_median_is_between_whole_numbers():
    between = 0
    for sample in range(1, 21):
        lab = labs.gaps(cause="large", sample=sample)
        left, filled = left_and_filled(lab)
        if np.nanmedian(lab.result.X) % 1:
            between += 1
            assert filled == pytest.approx(left, rel=0.05)
        else:
            assert filled > 1.5 * left
    assert 1 <= between <= 4


@pytest.mark.parametrize("seed", range(20))
def test_no_set_of_labels_beats_the_sorted_order(lesson, seed):
    random = np.random.default_rng(seed)
    R, H = random.normal(0, 5, 6), random.uniform(0.2, 9, 6)
    sets = [list(c) for size in range(1, 6) for c in combinations(range(6), size)]
    best = max(
        lesson.gains(
            np.array([R[left].sum(), np.delete(R, left).sum()]),
            np.array([H[left].sum(), np.delete(H, left).sum()]),
        )[0]
        for left in sets
    )
    order = np.argsort(R / H)
    assert lesson.gains(R[order], H[order]).max() == pytest.approx(best)


def test_the_faulty_exercise_is_right_for_the_districts(lesson):
    R, H = lesson.by_label["R"].to_numpy(), lesson.by_label["H"].to_numpy()
    assert lesson.best_label_gain(R, H) == pytest.approx(120)


def test_sorting_by_hand_finds_the_hours_from_22_round_to_6(lesson):
    assert set(lesson.order[: lesson.n_quiet]) == {22, 23, *range(7)}
    assert len(lesson.bikes) == 17_379


def test_the_three_programs_agree_on_trees_that_use_every_column(lesson):
    splits = [split for tree in lesson.ours.trees_ for split in tree.splits]
    assert {split.feature for split in splits} >= {0, 1, 2, 3}
    assert {split.gaps_left for split in splits} >= {True, False}
    assert lesson.X.nunique().max() <= 50


@pytest.mark.parametrize(("rows", "is_sorted"), [(8, False), (12, True)])
def test_lightgbm_leaves_rare_labels_out_of_the_sorting(rows, is_sorted):
    """Label 0 has few rows, but a target that would put it first in the order."""
    labels = np.repeat(range(7), [rows] + [100] * 6)
    X = pd.DataFrame({"label": pd.Categorical(labels)})
    model = LGBMRegressor(n_estimators=1, max_depth=1, n_jobs=1, verbose=-1)
    model.fit(X, np.array([40.0, 10, 0, 0, 0, 0, 0])[labels])
    root = model.booster_.dump_model()["tree_info"][0]["tree_structure"]
    assert ("0" in root["threshold"].split("||")) == is_sorted


def mse_by_encoding(seed, effect):
    """(training, test) with no postcode, its target mean and its ordered mean."""
    random = np.random.default_rng(100 + seed)
    X, y = datasets.make_sine(1200, random_state=seed)
    postcode = random.integers(300, size=1200)
    y = y + effect * random.normal(size=300)[postcode]
    known, overall = pd.Series(y[:600]).groupby(postcode[:600]), y[:600].mean()
    by_postcode = (known.sum() + overall) / (known.count() + 1)
    mean = by_postcode.reindex(postcode, fill_value=overall).to_numpy()
    earlier = (known.cumsum() - y[:600] + overall) / (known.cumcount() + 1)
    errors = []
    for column in 0 * mean, mean, np.append(earlier, mean[600:]):
        features = np.column_stack([X, column])
        model = LSBoost(max_leaf_nodes=4, grower="numpy").fit(features[:600], y[:600])
        squared = (y - model.predict(features)) ** 2
        errors.append((squared[:600].mean(), squared[600:].mean()))
    return np.transpose(errors)


@pytest.mark.parametrize("seed", range(8))
def test_a_target_mean_leaks_and_the_ordered_mean_mends_most_of_it(seed):
    training, (without, leaky, ordered) = mse_by_encoding(seed, effect=0)
    assert training[1] < training[0]
    assert leaky > 1.1 * without
    assert ordered - without < (leaky - without) / 2


@pytest.mark.parametrize("seed", range(4))
def test_where_postcodes_matter_the_ordered_mean_is_worth_having(seed):
    _, (without, _, ordered) = mse_by_encoding(seed, effect=1)
    assert ordered < 0.8 * without


def test_where_each_way_of_growing_spends_its_splits(lesson):
    def splits_at_night(name):
        (tree,) = read_model(lesson.growers[name]).trees[0]
        hour = lesson.numbers["hour"].to_numpy()
        reached = tree.route(lesson.numbers.to_numpy(float))
        return sum(hour[rows].max() <= 6 for n, rows in reached if not tree.is_leaf[n])

    assert splits_at_night("XGBoost, level-wise") == 3
    assert splits_at_night("XGBoost, leaf-wise") == 0


def test_with_a_limit_on_depth_alone_both_ways_grow_one_tree(lesson):
    level_wise, leaf_wise = (
        XGBRegressor(n_estimators=1, max_depth=4, grow_policy=policy, n_jobs=1)
        .fit(lesson.numbers, lesson.hires)
        .predict(lesson.numbers)
        for policy in ("depthwise", "lossguide")
    )
    assert level_wise == pytest.approx(leaf_wise)
