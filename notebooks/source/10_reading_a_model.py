# %% [markdown] tags=["slide"]
r"""
# 10. Reading a model

A linear model has a coefficient for each feature. A boosted model has hundreds of splits.

**Which** features does it use, and **what** does it do with them? And can we believe the answers?
"""

# %% [markdown]
r"""
The usual answer to the first question is *importance*, and to the second, *partial dependence*. By the end of this lesson you will be able to work out both with a pencil, and to say when each will mislead you. With real data nobody can check such a reading, because nobody knows the truth. So we shall simulate a greenhouse, where we do.

**To bring this lesson to life in Jupyter, choose *Run ▸ Run All Cells*.** Until then its labs are still pictures.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from teachboost import (
    LSBoost,
    additive_components,
    labs,
    partial_dependence,
    relative_importance,
    views,
)
from teachboost.datasets.greenhouse import make_greenhouse, true_crop, true_dependence
from teachboost.exercises import catalog
from teachboost.views import style, table, use_style

use_style()

# %% [markdown] tags=["slide"]
r"""
## Ten plants

Each made-up plant is dim (0) or bright (1), and cold (0) or warm (1). One tree predicts its crop.
"""

# %%
plants = pd.DataFrame(
    {"light": [0, 0, 0, 0, 0, 1, 1, 1, 1, 1], "warmth": [0, 0, 0, 0, 1, 0, 1, 1, 1, 1]}
)
crop = np.array([0, 0, 0, 0, 0, 1, 5, 5, 5, 5])

small = LSBoost(n_estimators=1, learning_rate=1, max_depth=2, grower="numpy")
tree = small.fit(plants, crop).trees_[0]

# %% tags=["same-slide", "hide-code"]
from teachboost.views.tree_drawing import question, rows_in


def describe(node):
    lines = [rows_in(tree, node), f"mean crop {small.init_ + tree.value[node]:z.3g}"]
    if tree.is_leaf[node]:
        return lines
    return [*lines, question(tree, node), f"gain {tree.gain[node]:.3g}"]


views.sketch(tree, describe)

# %% [markdown]
r"""
With one round and a learning rate of 1, a plant's score is just the mean crop in its leaf. Dim plants give nothing. Bright ones give 1 if they are cold, and 5 if they are warm. Notice that light and warmth tend to go together: only two plants have one without the other. That will matter later.
"""

# %% [markdown] tags=["slide"]
r"""
## Importance: add up the gains

$$\text{gain} = \frac{n_L\, n_R}{n_L + n_R}\,(\bar r_L - \bar r_R)^2$$

A feature's **importance** is the total gain of all the splits on it, in all the trees. We scale the totals so that the largest is 100.
"""

# %% [markdown]
r"""
This is the gain of lesson 1, the fall in squared error that a split brings. It sends $n_L$ rows with mean residual $\bar r_L$ to the left, and $n_R$ rows with mean residual $\bar r_R$ to the right. (Under another loss, read *pseudo-residual*.) In round 1 the residuals are the crops less a constant, so the gap in mean crop will do.

The split on light gains $\frac{5 \times 5}{10}(0 - 4.2)^2 = 44.1$, and the split on warmth $\frac{1 \times 4}{5}(1 - 5)^2 = 12.8$. So light gets 100, and warmth $100 \times 12.8/44.1 = 29.0$.
"""

# %% tags=["same-slide"]
scales = {
    "largest is 100": relative_importance(small),
    "sum is 100": relative_importance(small, scale="sum"),
    "square roots": relative_importance(small, root=True),
}
table(scales, digits=1)

# %% [markdown]
r"""
We use the first column. R's gbm reports the second, and *The Elements of Statistical Learning* plots the third. The order is the same in all three, but warmth looks a good deal more important in the last, so check the scale before you compare two charts.
"""

# %% [markdown] tags=["slide"]
r"""
## A greenhouse where we know the truth

$$y = 10 \cdot \text{light} \cdot \text{warmth} + 2\sin(\pi \cdot \text{water}) + 0.4 \cdot \text{feed} + \text{noise}$$

400 simulated plants. Two more features do nothing: the gardener's **tan**, and a raffle **ticket**.

Which two of the six will be the least important?
"""

# %% [markdown]
r"""
Light and warmth help only together. Water is best in moderation. Feed is 0 or 1, and helps a little. Every other feature is spread evenly from 0 to 1, and for now all six are independent. The noise is normal, with standard deviation 1.

We fit 100 trees of six leaves, list every split, and add up the gains by feature.
"""

# %%
X, y = make_greenhouse()
settings = {"max_leaf_nodes": 6, "min_samples_leaf": 5, "grower": "numpy"}
model = LSBoost(**settings).fit(X, y)

# %% [markdown] tags=["slide"]
r"""
### Misconception: "importance means relevance"
"""

# %% tags=["same-slide", "show-code"]
found = pd.DataFrame(0.0, index=X.columns, columns=["splits", "total gain"])
for tree in model.trees_:
    for node in np.flatnonzero(~tree.is_leaf):
        found.iloc[tree.feature[node]] += [1, tree.gain[node]]

found["importance"] = 100 * found["total gain"] / found["total gain"].max()
found["package"] = relative_importance(model)
table(found.sort_values("importance", ascending=False), digits=1)

# %% [markdown]
r"""
Our sums agree with the package's, and the top three are right. But the raffle ticket has beaten the feed, which really does help the plants. That is no fluke: it happens in 19 of the first 20 samples from this greenhouse.

There are two reasons. A gain is measured on the *training* rows, where fitting noise counts as much as fitting the truth, so any feature that is ever used scores above zero. And the contest is unfair. Feed offers one threshold, while the ticket offers hundreds, and the best of hundreds of useless splits can look quite good. Importance favours features with many distinct values.

To do better, we should ask the question of rows that the model has never seen.
"""

# %% [markdown] tags=["slide"]
r"""
## Permutation importance

Shuffle one column of the *test* rows. How much worse do the predictions get?
"""

# %% tags=["same-slide", "show-code"]
X_test, y_test = make_greenhouse(n_samples=2000, random_state=100)
random = np.random.default_rng(0)


def mse(model, rows):
    return np.mean((y_test - model.predict(rows)) ** 2)


def rise_in_mse(name):
    shuffled = X_test.assign(**{name: random.permutation(X_test[name].to_numpy())})
    return mse(model, shuffled) - mse(model, X_test)


rise = pd.Series({j: np.mean([rise_in_mse(j) for _ in range(5)]) for j in X.columns})

# %% [markdown]
r"""
`assign` returns a copy of the table with one column replaced. Shuffling keeps a column's values but cuts their link with the crop, and nothing is refitted. If the model was getting real information from that column, its error goes up. The rise, here averaged over five shuffles, is the feature's **permutation importance**. scikit-learn's `permutation_importance` does the same job, and accepts our models.
"""

# %% [markdown] tags=["slide"]
r"""
### The two measures side by side
"""

# %% tags=["same-slide", "hide-code"] alt="Two bar charts. Both put light, warmth and water first. By gain the ticket is fourth; by permutation, feed is fourth, and tan and ticket are at about zero."
_, axes = plt.subplots(1, 2, figsize=(9, 3.2))
measures = relative_importance(model), rise.rename("rise in test MSE")
titles = "By gain, on training rows", "By permutation, on test rows"
for ax, measure, title, digits in zip(axes, measures, titles, (1, 2), strict=True):
    views.plot_importance(measure, ax=ax).set_title(title)
    for place, value in enumerate(sorted(measure, reverse=True)):
        ax.text(
            max(value, 0), place, f" {value:z.{digits}f}", va="center", size="small"
        )
    ax.set_xlim(0, 1.25 * measure.max())
plt.show()

# %%
print(f"test MSE before shuffling: {mse(model, X_test):.2f}")
print("rises:", ", ".join(f"{name} {value:z.2f}" for name, value in rise.items()))

# %% [markdown]
r"""
Now feed is ahead of both impostors, as it is in all 20 of those samples. Splits on the ticket fitted noise, and new rows have new noise, so spoiling those splits costs nothing.

Both measures, though, describe *the model*. Neither says what would happen to a plant if you changed its feature. And neither has a direction: they tell us that water matters, but not whether to give more. For that we need a curve.
"""

# %% [markdown] tags=["slide"]
r"""
## Partial dependence

Give *every* row the value $u$ for feature $j$, leave its other features alone, and average the scores:

$$\bar F_j(u) = \frac1n \sum_{i=1}^n F(x_i \text{ with feature } j \text{ set to } u).$$
"""


# %% tags=["same-slide", "show-code"]
def dependence(model, X, name, grid):
    return [model.predict(X.assign(**{name: u})).mean() for u in grid]


table({"light": [0, 1], "mean score": dependence(small, plants, "light", [0, 1])})

# %% [markdown]
r"""
Follow it on the ten plants. Make them all dim, and they all score 0. Make them all bright, and the five cold ones score 1 while the five warm ones score 5, for a mean of 3.

This is *not* the mean score of the plants that really are bright, which is 4.2. Those plants are mostly warm as well, so 4.2 gives light some of the credit for warmth. Setting the feature for everyone compares like with like.

In the greenhouse we can apply the same definition to the true formula, and see how near the model comes.
"""

# %% [markdown] tags=["slide"]
r"""
### The model's curves, and the true ones
"""

# %% tags=["same-slide", "hide-code"] alt="Partial dependence on light is a rising line, on water a hump, and on the ticket nearly flat. Each is close to the dashed true curve."
grid = np.linspace(0, 1, 41)
_, axes = plt.subplots(1, 3, figsize=(9, 3.2), sharey=True)
for ax, name in zip(axes, ["light", "water", "ticket"], strict=True):
    views.plot_dependence(partial_dependence(model, X, name, grid), X[name], ax=ax)
    ax.plot(grid, true_dependence(X, name, grid), "--", color=style.TRUTH, lw=1.5)
    ax.label_outer()
keys = style.key("model", style.MODEL), style.key("truth", style.TRUTH, ls="--", lw=1.5)
axes[2].legend(handles=keys, loc="upper right")
plt.show()

# %%
ours = dependence(model, X, "water", grid)

np.allclose(partial_dependence(model, X, "water", grid), ours, rtol=0, atol=1e-12)

# %% [markdown]
r"""
On a `grid` of 41 values from 0 to 1, the package's `partial_dependence` gives our numbers. And the model has found the line, the hump and the flat. The ticks along the bottom, the *rug*, show where the training rows lie. Always draw such curves on one vertical scale: stretched to fill its own panel, the ticket's wiggle would look like a discovery.

An average can hide things, though. The true slope for light is $10 \times \text{warmth}$: nothing for the coldest plant, and 10 for the warmest. The curve shows only the mean slope, about 5. To see such an **interaction**, set two features at once.
"""

# %% [markdown] tags=["slide"]
r"""
### Two features at once
"""

# %% tags=["same-slide", "hide-code"] alt="A map of the mean score over light and warmth. It is low along the bottom and the left edge, and high only in the corner where both are high."
pair = partial_dependence(model, X, ("light", "warmth"), (grid, grid))
views.plot_dependence_map(pair, ax=plt.subplots(figsize=(6, 3.8))[1])
plt.show()

# %% [markdown]
r"""
Along the bottom edge, in the cold, more light does little. Along the top it does a great deal.
"""

# %% [markdown] tags=["slide"]
r"""
## A short cut: walk the tree

Go down each tree once, carrying $u$.

- At a split on feature $j$, go the way that $u$ says.
- At any other split go **both** ways, weighted by the shares of training rows that went each way.

Does that equal the average?
"""

# %% [markdown]
r"""
The definition asks for $n$ predictions at every value of $u$. Friedman's **tree walk** needs no data at all, only the row counts that each tree already holds. Add up the walks of all the trees, times the learning rate, and add the start. R's gbm draws its curves this way, and by default so does scikit-learn for its own gradient boosters.

It looks like the same sum in a different order. Try it on the ten plants, with light set to 1, before you read on.
"""

# %% [markdown] tags=["slide"]
r"""
### Misconception: "the tree walk equals the average"
"""

# %% tags=["same-slide", "show-code"]
average = partial_dependence(small, plants, "light", method="average")
walk = partial_dependence(small, plants, "light", method="tree_walk")

table({"average": average, "tree walk": walk})

# %% [markdown]
r"""
The walk goes right at the root, and meets the split on warmth. One of the five rows *there* was cold and four were warm, so it returns $\frac15 \times 1 + \frac45 \times 5 = 4.2$. The average used the shares among all ten plants, half and half, and got 3.

The counts in a node come only from rows that passed the splits above it. If brightness told us nothing about warmth, they would be in about the same proportions as in the whole table, and the two methods would nearly agree. When the features are correlated, they need not.

So let us bring in the weather. On sunny days a greenhouse is bright *and* warm, and the gardener gets a tan. The lab's slider sets the correlation between any two of those three. The formula for the crop stays exactly as it was.
"""

# %% [markdown] tags=["slide"]
r"""
## Let the features move together

At correlation 0.8 the two methods disagree. Which will follow the truth at 0.95: the average, the walk, both or neither? Decide, then try 0 and 0.95.
"""

# %% tags=["same-slide"]
labs.greenhouse()

# %% [markdown]
r"""
At correlation 0 the two curves lie on top of each other, and close to the truth. At 0.8 they have parted, and the walk is too high for bright plants, just as it was for the ten. At 0.95 **neither** is right. Both give plants with no light about twice their true crop, and say that the first half of the light does next to nothing. Move *Sample* to draw another 400 plants. In every one of the 20 samples, both curves are further from the truth at 0.95 than at 0.

Now choose the feature *tan*, with sample 0 at correlation 0.99. Its importance is 42.6, far above that of water, and its curve rises though the true one is flat. A split on tan divides the plants almost as a split on light does, so the trees take whichever happens to gain a little more. That is luck: over the 20 samples its importance runs from 5 to 100, and it beats water in 17. Yet sending the gardener to the beach would not grow one more tomato.

Last, go back to correlation 0, choose *ticket*, and play the rounds. The first trees ignore it. It earns its importance late, when little but noise is left to fit.
"""

# %% [markdown] tags=["slide"]
r"""
### Why both fail: plants that do not exist

Correlation 0.95. The dots are the training rows.
"""

# %%
X_sunny, y_sunny = make_greenhouse(correlation=0.95)
sunny = LSBoost(**settings).fit(X_sunny, y_sunny)
learned = partial_dependence(sunny, X_sunny, ("light", "warmth"), (grid, grid))

# %% tags=["same-slide", "hide-code"] alt="The true map over light and warmth beside the model's. The training rows lie along the diagonal, where the maps agree. In the two empty corners the model is much too high."
truth = [true_dependence(X_sunny.assign(warmth=w), "light", grid) for w in grid]
figure, axes = plt.subplots(1, 2, figsize=(9, 3.6), sharey=True)
maps = {"The truth": truth, "The model": learned.T}
for ax, (title, heights) in zip(axes, maps.items(), strict=True):
    mesh = ax.pcolormesh(grid, grid, heights, vmin=0, vmax=12)
    ax.plot(X_sunny["light"], X_sunny["warmth"], "o", color="white", markersize=1.5)
    ax.set(title=title, xlabel="light", ylabel="warmth")
    ax.label_outer()
figure.colorbar(mesh, ax=axes, label="mean score")
plt.show()

# %%
corners = pd.DataFrame({"light": [0.1, 0.9, 0.1, 0.9], "warmth": [0.1, 0.9, 0.9, 0.1]})
moved = [X_sunny.assign(**corner) for corner in corners.to_dict("records")]
corners["truth"] = [true_crop(rows).mean() for rows in moved]
corners["model"] = [sunny.predict(rows).mean() for rows in moved]
table(corners, digits=1)

# %% [markdown]
r"""
Along the diagonal, where the plants are, the model is near the truth. (It falls short at the bright end, partly because it has given some of the credit to tan, which we did not move.) Off the diagonal there are no plants, so the loss never asked what the score should be, and in the empty corners the model's guess is more than double the truth. Yet setting light to 0.1 for *every* row creates dark, hot plants, and averages the model's guesses about them. The average is a faithful report on a model that is being asked about places it has never seen. Shuffling a column invents the same impossible plants, so permutation importance deserves the same caution.

No rug would warn you of this, since each feature alone covers its whole range. Before you trust a curve, plot its feature against the other important ones.
"""

# %% [markdown] tags=["slide"]
r"""
## A model that can be read exactly

A stump looks at one feature. Gather the stumps by feature, and

$$F(x) = F_0 + \sum_j f_j(x_j),$$

where the **component** $f_j$ is $\nu$ times the sum of the stumps that split on feature $j$.
"""

# %%
stumps = LSBoost(n_estimators=500, min_samples_leaf=5, grower="numpy").fit(X, y)
additive = additive_components(stumps, X)

# %% tags=["same-slide", "hide-code"] alt="Three components of the stump model: a rising staircase for light, a hump for water, and a nearly flat line for the ticket."
views.plot_components(additive, ["light", "water", "ticket"])
plt.show()

# %% [markdown]
r"""
Such a model is called **additive**. These are three of its six components, fitted to the independent plants. To predict, read one number off each curve and add them to the start, $F_0$. Nothing has been averaged away: the curves *are* the model.

Set feature $j$ to $u$ for every row, and only the term $f_j$ changes. The others average to a constant, so $\bar F_j(u) = f_j(u) + \text{constant}$. And a stump's only split is at its root, where the counts are those of all the training rows, so this time the walk does equal the average, whatever the correlation. We can check all three claims.
"""

# %%
total = additive.start + additive.components.sum(axis=1)
component = additive.curve("water")
average = partial_dependence(stumps, X, "water", component.index)
walk = partial_dependence(stumps, X, "water", component.index, method="tree_walk")

print("the components add up to the score:", np.allclose(total, stumps.predict(X)))
print("dependence − component is constant:", np.ptp(average - component) < 1e-9)
print("the walk equals the average:", np.allclose(walk, average))
print(f"test MSE with stumps: {mse(stumps, X_test):.2f}")
print(f"test MSE with six leaves: {mse(model, X_test):.2f}")

# %% [markdown]
r"""
There is a price. No sum of one curve for light and one for warmth can make their *product*, so the stumps predict worse. (The noise alone accounts for a test MSE of 1.) On your own data, fit both. If the stumps do about as well, use them, and you can show your whole model on one page.

## Exercises

Replace each `...` with your answer. `catalog["name"].hint()` and `catalog["name"].solution()` are there if you need them.

### 1. Importance by hand

A model has just three splits. Give the importances of A, B and C, with the largest at 100.

| Feature | Rows on the left | Their mean residual | Rows on the right | Their mean residual |
|---|---|---|---|---|
| A | 4 | −4 | 4 | 4 |
| B | 2 | −7 | 2 | −1 |
| C | 3 | 3 | 1 | 7 |
"""

# %%
importances = ...

catalog["importance-by-hand"].check(importances)

# %% [markdown]
r"""
### 2. Predict: twin columns

A table has one feature, which predicts $y$ well. By accident it is pasted in again as a second column. Our trees break a tie in favour of the earlier column. If the original has importance 100, the copy has

(a) 100, (b) about 50, (c) 0.
"""

# %%
choice = "..."  # a letter, inside the quotes

catalog["twin-columns"].check(choice)

# %% [markdown]
r"""
### 3. On paper: what does importance share out?

In a round of LSBoost the residuals have mean zero, and the gains of the tree's splits add up to $G$. Adding the whole tree would lower the training rows' sum of squared errors by $G$. By how much does adding $\nu$ times the tree lower it?
"""


# %%
def fall_in_error(gain, learning_rate):
    return ...


catalog["gain-and-training-error"].check(fall_in_error)

# %% [markdown]
r"""
### 4. Write importance

A tree is a few arrays, with an entry for each node. Node 0 is the root. `model.trees_[0]` is one to experiment on.

| Array | Its entry for a node |
|---|---|
| `tree.left` | the left child, or −1 at a leaf; the right child is the next node after the left |
| `tree.feature`, `tree.threshold` | a row goes left if its value in that column is below the threshold |
| `tree.n_rows` | how many training rows reached the node |
| `tree.value` | their mean residual |

Given a list of trees, return each feature's importance, in column order, with the largest at 100. Work the gains out from these arrays, without looking at `tree.gain`.
"""


# %%
def importance(trees, n_features):
    return ...


catalog["importance"].check(importance)

# %% [markdown]
r"""
### 5. Write the tree walk

Return the result of walking one tree, with column number `feature` set to `u`. Use the leaves' values as they are, with no start and no learning rate.
"""


# %%
def tree_walk(tree, feature, u):
    return ...


catalog["tree-walk"].check(tree_walk)

# %% [markdown] tags=["slide"]
r"""
## Recap

- Importance adds up training gains. Noise and stand-ins earn it too.
- Permuting test rows exposes the noise.
- Partial dependence sets a feature for every row, and averages.
- Under correlation the tree walk differs, and both can mislead.
- Stumps are exactly additive.
"""

# %% [markdown]
r"""
Lesson 11 puts these readings to work on a problem with 369 features.

**Read on.** Importance, partial dependence and the tree walk are in section 8 of Friedman, "Greedy function approximation: a gradient boosting machine" (*Annals of Statistics*, 2001), and the first two are also in section 10.13 of Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*. Permutation importance comes from Breiman, "Random forests" (*Machine Learning*, 2001).
"""
