# %% [markdown] tags=["slide"]
r"""
# 8. Forests and boosting

A booster adds up hundreds of trees. So does a **random forest**.

One of them must be stopped in time, and the other may grow for ever. Why?
"""

# %% [markdown]
r"""
Because they cure opposite faults. Boosting starts with trees that are too simple, and builds them up. A forest starts with trees that are too jumpy, and calms them down. In this lesson you will build a forest out of single trees, get an estimate of its test error without a test set, tune it by that estimate, and measure which fault each method cures.

**To bring this lesson to life in Jupyter, choose *Run ▸ Run All Cells*.** Until then its labs are still pictures.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.datasets import make_friedman1
from sklearn.ensemble import RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from teachboost import LSBoost, labs
from teachboost.exercises import catalog
from teachboost.labs.forest_lab import LINE, friedman, running_mean
from teachboost.views import style, table, use_style
from teachboost.views.figures import log_rounds

use_style()

# %% [markdown] tags=["slide"]
r"""
## A noisy problem

200 simulated rows, with five features, each uniform between 0 and 1:

$$y = 10 \sin(\pi x_1 x_2) + 20 (x_3 - 0.5)^2 + 10 x_4 + 5 x_5 + \text{noise}.$$

The noise has standard deviation 4, so no model can expect a mean squared error (MSE) below 16.
"""


# %% tags=["same-slide"]
def simulate(seed, n=200):
    return make_friedman1(n, n_features=5, noise=4, random_state=seed)


def mse(y, predictions):
    return np.mean((y - predictions) ** 2)


X, y = simulate(seed=0)
X_test, y_test = simulate(seed=100, n=2000)

deep_tree = DecisionTreeRegressor(random_state=0).fit(X, y)
print(f"the mean of y: test MSE {mse(y_test, y.mean()):.0f}")
print(f"one deep tree: test MSE {mse(y_test, deep_tree.predict(X_test)):.0f}")
print(f"one deep tree: training MSE {mse(y, deep_tree.predict(X)):.0f}")

# %% [markdown]
r"""
This is Friedman's first problem, with a lot of noise so that there is plenty to overfit. We call the part without the noise $f$, the truth.

A *deep* tree is one grown until every row has a leaf to itself. It is perfect on its training rows, and on new rows a little worse than ignoring the features. Has it learned nothing? Since the data are simulated, we can draw new training sets and see what else it might have said.
"""

# %% [markdown] tags=["slide"]
r"""
## Two ways to be wrong

Trees fitted to 100 simulated training sets. Three are drawn, with the mean of all 100.
"""

# %% tags=["same-slide", "hide-code"] alt="Stumps are nearly flat and miss the rising true curve, and so does their mean. Deep trees jump far above and below the curve, but their mean lies close to it."
training_sets = [simulate(seed) for seed in range(100)]

figure, axes = plt.subplots(1, 2, figsize=(9, 3.7), sharey=True)
for ax, depth, title in zip(axes, [1, None], ["Stumps", "Deep trees"], strict=True):
    tree = DecisionTreeRegressor(max_depth=depth, random_state=0)
    curves = np.array([tree.fit(*rows).predict(LINE) for rows in training_sets])
    ax.plot(LINE[:, 0], curves[:3].T, color=style.TREE, linewidth=1)
    ax.lines[0].set_label("one tree")
    ax.plot(LINE[:, 0], curves.mean(axis=0), color=style.MODEL, label="mean of 100")
    ax.plot(LINE[:, 0], friedman(LINE), "--", c=style.TRUTH, lw=1.5, label="truth")
    ax.set(title=title, xlabel="$x_1$, with the other features at 0.5")
axes[0].set_ylabel("prediction")
figure.legend(*ax.get_legend_handles_labels(), loc="outside upper center", ncols=3)
plt.show()

# %% [markdown]
r"""
The stumps are too simple, and even their mean misses the truth. That fault is **bias**. The deep trees are nearly right on average, but each is thrown about by the noise in its own rows. That fault is **variance**.

To make this exact, fix a point $x$. Let $F$ be the model's prediction there, and $\bar F$ the mean of $F$ over all possible training sets. The miss on a new row comes in three parts:

$$y - F = (y - f) + (f - \bar F) + (\bar F - F).$$

Square this and take the mean, written $\mathrm{E}$. The middle part is a constant. The first and last have mean zero and are independent, since the new row's noise played no part in the training. So all the cross terms vanish.
"""

# %% [markdown] tags=["slide"]
r"""
## Error = noise + bias² + variance

$$\mathrm{E}(y - F)^2 = \underbrace{\mathrm{E}(y - f)^2}_{\text{noise}} + \underbrace{(f - \bar F)^2}_{\text{bias}^2} + \underbrace{\mathrm{E}(F - \bar F)^2}_{\text{variance}}$$

$f$ is the truth, $F$ our prediction, and $\bar F$ its mean over training sets.

Averaging deep trees would remove their variance. But we have only one training set.
"""

# %% [markdown] tags=["slide"]
r"""
## The bootstrap: new training sets from old

Draw $n$ rows from our $n$, **with replacement**. Grow a tree on each such sample, and let the trees vote. That is **bagging**.
"""

# %% tags=["same-slide"]
x6 = np.array([[1], [2], [4], [8], [16], [32]])
y6 = np.array(["no", "no", "yes", "no", "yes", "yes"])
samples6 = {
    "A": [0, 1, 1, 2, 4, 5],
    "B": [0, 0, 1, 3, 3, 4],
    "C": [1, 2, 2, 3, 4, 4],
    "D": [0, 3, 4, 4, 5, 5],
    "E": [0, 0, 2, 2, 2, 5],
}

six_rows = pd.DataFrame({"x": x6[:, 0], "y": y6}).rename_axis("row")
times_drawn = pd.DataFrame(
    {name: np.bincount(rows, minlength=6) for name, rows in samples6.items()}
)
table(six_rows.join(times_drawn.add_prefix("times in ")))

# %% [markdown]
r"""
Bagging is short for *bootstrap aggregating*. We try it first on six made-up rows with two classes, where votes are easy to count. The table gives five **bootstrap samples**, A to E, by how often each row was drawn. Every column sums to 6, so when some rows come twice, others must be missing. A missing row is **out of bag** for that sample.

Now grow a deep tree on each sample. Sample B, for instance, holds "no" at $x$ = 1, 2 and 8, and "yes" at 16. Its tree splits midway between 8 and 16, at 12.
"""

# %% [markdown] tags=["slide"]
r"""
### The vote

A star marks a vote on a row that the tree never saw.
"""

# %% tags=["same-slide"]
votes = pd.DataFrame(
    {
        name: DecisionTreeClassifier().fit(x6[rows], y6[rows]).predict(x6)
        for name, rows in samples6.items()
    }
)
unseen = times_drawn == 0


def majority(votes):
    lead = (votes == "yes").sum(axis=1) - (votes == "no").sum(axis=1)
    return np.sign(lead).map({1: "yes", 0: "tie", -1: "no"})


verdicts = {"all five": majority(votes), "stars only": majority(votes[unseen])}
table(six_rows.join(votes.mask(unseen, votes + "*")).assign(**verdicts))

# %% [markdown]
r"""
The vote of all five trees gets every row right, which proves nothing. A deep tree repeats the class of any row that it has seen, and each row was seen by most of the trees.

The starred votes are honest, because to those trees the row is new. Count only them, and rows 2 and 3 come out wrong: each sits between neighbours of the other class, so no tree gets it right unless it has been told. Two wrong out of six is the **out-of-bag error**. It is like cross-validation, except that it needs no extra fits.
"""

# %% [markdown] tags=["slide"]
r"""
### How many rows does a sample leave out?

One draw misses a given row with probability $1 - 1/n$. All $n$ draws miss it with probability

$$\left(1 - \frac1n\right)^n \;\longrightarrow\; \frac1e = 0.368 \quad\text{as } n \text{ grows.}$$
"""

# %% [markdown]
r"""
For the limit, take logarithms: $n \ln(1 - 1/n) \approx n \cdot (-1/n) = -1$. So about 37% of the trees are free to judge each row.

Back to the 200 simulated rows. Their target is a number, so the trees are averaged where before they voted. Ignore `columns` for now: we shall set it to 5, all of them, and then it has no effect.
"""

# %% [markdown] tags=["slide"]
r"""
## The whole algorithm
"""


# %% tags=["same-slide", "show-code"]
def grow_forest(X, y, n_trees, columns):
    random = np.random.RandomState(0)
    trees, samples = [], []
    for m in range(n_trees):
        rows = random.randint(len(y), size=len(y))  # with replacement
        tree = DecisionTreeRegressor(max_features=columns, random_state=m)
        trees.append(tree.fit(X[rows], y[rows]))
        samples.append(rows)
    return trees, samples


def average(trees, X):
    return np.mean([tree.predict(X) for tree in trees], axis=0)


# %% [markdown]
r"""
Compare this with lesson 1's loop. There are no residuals, no score and no learning rate. Every tree is fitted to $y$ itself, and none depends on another, so they could all be grown at the same time.

For the out-of-bag prediction of a row, we average only the trees whose samples left it out.
"""


# %%
def out_of_bag(trees, samples, X):
    predictions = np.array([tree.predict(X) for tree in trees])
    left_out = np.array([np.bincount(rows, minlength=len(X)) == 0 for rows in samples])
    return (predictions * left_out).sum(axis=0) / left_out.sum(axis=0)


trees, samples = grow_forest(X, y, n_trees=100, columns=5)

missing = np.mean([1 - len(set(rows)) / len(y) for rows in samples])
print(f"share of rows left out of a sample: {missing:.2f}")
print(f"training MSE:   {mse(y, average(trees, X)):.0f}")
print(f"out-of-bag MSE: {mse(y, out_of_bag(trees, samples, X)):.0f}")
print(f"test MSE:       {mse(y_test, average(trees, X_test)):.0f}")

# %% [markdown]
r"""
Bagging has roughly halved the single tree's test error, with no new data. The training error is far below the noise, and tells us nothing. The out-of-bag error, from the same 200 rows, is close to the test error. It is still a mean of only 200 squared misses, so from one training set to another it is typically off by about 2, either way.

Why did the error stop short of 16? Our trees were grown on overlapping rows, so they share some of their mistakes. At a fixed $x$, let each tree's prediction $h_m$ have variance $\sigma^2$, and let any two have correlation $c$, and so covariance $c\sigma^2$. The variance of a sum of $M$ trees is the sum of their $M$ variances and their $M(M-1)$ covariances: $M\sigma^2 + M(M-1)\,c\sigma^2$. For the average, divide by $M^2$ and rearrange.
"""

# %% [markdown] tags=["slide"]
r"""
## What averaging cannot remove

For $M$ trees, each of variance $\sigma^2$, with correlation $c$ between any two:

$$\text{variance of the average} = c\,\sigma^2 + \frac{(1 - c)\,\sigma^2}{M}.$$

More trees remove the second term. To lower the first, make the trees **less alike**.
"""

# %% [markdown]
r"""
Averaging does not touch the bias: the trees all have the same expected value, so their average has it too.

A random forest makes its trees less alike by denying them features. At *each split* it draws a few columns at random, and searches only those. The next split draws again, so one tree still gets to use every feature. That is `max_features`, and it is the only difference between a random forest and bagging.
"""

# %% [markdown] tags=["slide"]
r"""
## Random forest = bagging + random columns

Each split may search only a few columns, drawn afresh. How many of 100 trees open with each feature?
"""

# %% tags=["same-slide"]
openings = {}
for columns in [5, 2, 1]:
    trees, _ = grow_forest(X, y, n_trees=100, columns=columns)
    openings[columns] = np.bincount([t.tree_.feature[0] for t in trees], minlength=5)

names = ["x₁", "x₂", "x₃", "x₄", "x₅"]
table(pd.DataFrame(openings, index=names).T.rename_axis("columns per split"))

# %% [markdown]
r"""
With all five columns on offer, every tree opens with $x_4$: the bootstrap alone has not made them very different. With one column, the choice is a lottery. That variety has a price, since a split is often made on a poor feature, and poorer trees have more bias. The best number of columns depends on the data.

From here on we use scikit-learn's forest. It draws its own samples, but we can hand its trees and samples to our functions, and check that it does what we did.
"""

# %%
forest = RandomForestRegressor(100, max_features=2, oob_score=True, random_state=0)
forest.fit(X, y)
trees, samples = forest.estimators_, forest.estimators_samples_

print(np.allclose(forest.predict(X_test), average(trees, X_test)))
print(np.allclose(forest.oob_prediction_, out_of_bag(trees, samples, X)))

# %% [markdown]
r"""
Two things may surprise you in the library. `RandomForestRegressor` searches *all* the columns unless you set `max_features`, so by default it is plain bagging. And `RandomForestClassifier` averages its trees' class probabilities, which is the same as counting votes when each leaf holds one class.
"""

# %% [markdown] tags=["slide"]
r"""
## Grow a forest

Play from one tree. Then set the depth to 1. Stumps served boosting well: will 100 of them make a good forest?
"""

# %% tags=["same-slide"]
labs.forest()

# %% [markdown]
r"""
On the right, each new tree is as wild as the first, while their average settles down. On the left, the test MSE falls from about 49 with one tree to 23 with ten, and only to 21 with a hundred. That is the $1/M$ in the formula: ten trees remove nine tenths of all that averaging can remove.

The out-of-bag curve lags behind. In a forest of ten, a row is judged by only three or four trees, so the estimate is of a smaller, worse forest. (With very few trees it is also erratic, as it covers only the rows left out so far.) By 100 trees it has caught up.

At depth 1 the test MSE stays above 30, however many trees there are. Every stump is fitted to the same $y$, makes the same kind of mistake, and is never corrected. Averaging does nothing for bias. Move the depth back up, and the error falls at each step.

Last, try the columns. With deep trees, 2 does a little better than either 1 or 5. In real life we could not see the test curve, so could we have found that out?
"""

# %% [markdown] tags=["slide"]
r"""
## Tune by the out-of-bag error

One fit for each setting, and no rows set aside.
"""

# %% tags=["same-slide"]
errors = {}
for columns in range(1, 6):
    forest.set_params(n_estimators=300, max_features=columns).fit(X, y)
    errors[columns] = {
        "out-of-bag MSE": mse(y, forest.oob_prediction_),
        "test MSE": mse(y_test, forest.predict(X_test)),
    }

table(pd.DataFrame(errors).T.rename_axis("columns per split"), digits=1)

# %% [markdown]
r"""
The out-of-bag error picks 2 columns, and the test set has 2 and 3 level in first place. Do not count on such agreement. The differences are small, and on other training sets the out-of-bag error often misses the best setting. But little is lost: on average, under 0.5 in test MSE. Forests are forgiving.

The best number is small here because all five features are useful, so any draw offers something. Where most features are irrelevant, a small draw often holds nothing useful, and more columns do better.
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "more trees overfit a forest, as they do a booster"

Give each 1,000 trees, on the same noisy rows. Which test curve will turn upwards?
"""

# %% tags=["slide", "hide-code"] alt="Error against the number of trees, up to 1,000. The forest's test error falls and then stays level. The booster's falls to about the same level near 40 trees and then rises, while its training error goes to zero."
forest = RandomForestRegressor(1000, max_features=2, random_state=0).fit(X, y)
booster = LSBoost(n_estimators=1000, max_leaf_nodes=6, grower="numpy").fit(X, y)


def error_curves(X, y):
    averages = running_mean(np.array([tree.predict(X) for tree in forest]))
    return {
        "Forest of deep trees": np.mean((y - averages) ** 2, axis=1),
        "Booster, 6 leaves, ν = 0.1": 2 * booster.staged_loss(X, y)[1:],
    }


training, test = error_curves(X, y), error_curves(X_test, y_test)
counts = np.arange(1, 1001)

figure, axes = plt.subplots(1, 2, figsize=(9, 3.8), sharey=True)
for ax, name in zip(axes, test, strict=True):
    ax.plot(counts, training[name], color=style.TRAIN, label="training")
    ax.plot(counts, test[name], color=style.TEST, label="test")
    ax.axhline(16, color=style.TRUTH, linestyle="--", linewidth=1.5, label="noise")
    log_rounds(ax)
    ax.set(title=name, xlabel="trees")
axes[0].set_ylabel("MSE")
axes[0].legend()
plt.show()

# %%
at = np.array([10, 40, 100, 1000])
table({"trees": at} | {name: curve[at - 1] for name, curve in test.items()}, digits=1)

# %% [markdown]
r"""
The table gives the test errors. The booster's turns upwards. Each of its trees is aimed at what is left in the residuals, and after about 40 rounds that is mostly noise. The forest's levels off. Its thousandth tree is grown by the same recipe as its first, and knows nothing of the errors so far. In the formula, $M$ appears only in a term that shrinks: more trees make the average steadier, and no more flexible. The curve may wobble by chance, but its expected value never rises.

So the number of rounds must be tuned, while the number of trees in a forest need only be large enough. This does not mean that a forest cannot fit noise. Its training error is about 3, far below 16, so it plainly has. But that comes from the depth of its trees, and adding trees makes it no worse.

We can now measure both cures. We fit each model to 20 training sets. At 500 test points, the spread of its 20 predictions gives the variance, and the rest of its squared distance from the truth is the bias².
"""

# %% [markdown] tags=["slide"]
r"""
## Forests cut variance, and boosting cuts bias
"""

# %% tags=["same-slide", "hide-code"] alt="Stacked bars of squared bias and variance. One deep tree is nearly all variance, which bagging and the forest cut sharply. One stump is mostly bias, which bagging leaves and boosting removes."
models = {
    "one deep tree": DecisionTreeRegressor(random_state=0),
    "50 bagged deep trees": RandomForestRegressor(50, random_state=0),
    "forest of 50, 2 columns": RandomForestRegressor(
        50, max_features=2, random_state=0
    ),
    "one stump": DecisionTreeRegressor(max_depth=1, random_state=0),
    "50 bagged stumps": RandomForestRegressor(50, max_depth=1, random_state=0),
    "150 boosted stumps": LSBoost(n_estimators=150, grower="numpy"),
}
points = X_test[:500]

parts = pd.DataFrame(index=list(models), columns=["bias²", "variance"], dtype=float)
for name, model in models.items():
    guesses = np.array(
        [model.fit(*rows).predict(points) for rows in training_sets[:20]]
    )
    variance = guesses.var(axis=0, ddof=1).mean()
    parts.loc[name] = mse(friedman(points), guesses) - variance, variance

_, ax = plt.subplots(figsize=(9, 3.8))
places = [0, 1, 2, 3.5, 4.5, 5.5]
bias, variance = parts["bias²"], parts["variance"]
ax.barh(places, bias, color=style.MARK, label="bias²")
ax.barh(places, variance, left=bias, color="lightgrey", label="variance")
ax.set_yticks(places, parts.index)
ax.invert_yaxis()
ax.set_xlabel("test MSE above the noise")
ax.legend(loc="lower right")
plt.show()

# %%
table(parts, digits=1)

# %% [markdown]
r"""
Read the top three bars downwards. Bagging removes most of a deep tree's variance, and leaves its bias about where it was. Random columns remove some more, in exchange for a little bias.

The lower three start from the other end. A stump's trouble is bias, which bagging cannot touch. Boosting removes most of it, and keeps the variance modest by taking small steps and stopping early.

The two roads end close together. Boosted stumps are a little ahead of the forest here, and the six-leaf booster was behind it at every round. That is the practical difference: a forest is near its best with almost no tuning, while a booster needs its rounds and its tree size chosen with care. A forest therefore makes a good first model, and a fair yardstick for a booster.

## Exercises

Replace each `...` with your answer, and run the cell. `catalog["name"].hint()` and `catalog["name"].solution()` are there if you need them.

### 1. Out of bag, by hand

Rows 0 to 3 have $x = 1, 2, 4, 8$ and $y = 2, 6, 8, 14$. Four deep trees were grown on bootstrap samples.

| Tree | Rows in its sample | Its predictions for rows 0 to 3 |
|---|---|---|
| A | 0, 0, 1, 3 | 2, 6, 6, 14 |
| B | 1, 2, 2, 3 | 6, 6, 8, 14 |
| C | 0, 2, 2, 2 | 2, 2, 8, 8 |
| D | 2, 2, 3, 3 | 8, 8, 8, 14 |

What are the four rows' out-of-bag predictions?
"""

# %%
four_predictions = ...

catalog["out-of-bag-by-hand"].check(four_predictions)

# %% [markdown]
r"""
### 2. Predict: a forest without chance

We grow 100 trees of depth 4 on this lesson's data, with `bootstrap=False` and all five columns at every split. The test MSE of their average is closest to

(a) the noise, 16, (b) that of 100 bagged trees of depth 4, (c) that of one tree of depth 4.
"""

# %%
choice = "..."  # a letter, inside the quotes

catalog["forest-without-chance"].check(choice)

# %% [markdown]
r"""
### 3. On paper: a row with no judge

Our `out_of_bag` divides by zero if some row is in every sample. With $n$ rows and $M$ trees, what is the exact probability that this happens to a given row? Hand in your formula, and then use it to see why 100 trees were safe.
"""


# %%
def never_left_out(n, trees):
    return ...


catalog["never-out-of-bag"].check(never_left_out)

# %% [markdown]
r"""
### 4. Write the out-of-bag error

`samples[m]` lists the rows that tree `m` was grown on, and `predictions[m, i]` is its prediction for row `i`. Return the out-of-bag MSE. These forests are small, so some rows have no out-of-bag prediction. Leave those rows out of the mean.
"""


# %%
def out_of_bag_error(y, samples, predictions):
    return ...


catalog["out-of-bag-error"].check(out_of_bag_error)

# %% [markdown] tags=["slide"]
r"""
## Recap

| | Random forest | Boosting |
|---|---|---|
| A tree is fitted to | $y$, on a bootstrap sample | the pseudo-residuals |
| Trees are | deep, and averaged | small, and added |
| It mainly cuts | variance | bias |
| With more trees it | levels off | can overfit |
| Tune it by | out-of-bag error | cross-validation |
"""

# %% [markdown]
r"""
The two families borrow from each other. Lesson 2's subsampling brought a little of bagging's randomness into boosting, and XGBoost, whose trees are the subject of lesson 9, can draw random columns too.

**Read on.** Breiman, "Bagging predictors" (*Machine Learning*, 1996) and "Random forests" (*Machine Learning*, 2001). Chapter 15 of Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*, builds on the formula for the variance of an average. The simulated problem is from Friedman, "Multivariate adaptive regression splines" (*Annals of Statistics*, 1991).
"""
