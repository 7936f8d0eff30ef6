# %% [markdown] tags=["slide"]
r"""
# 2. Shrinkage and stopping

Every round of boosting lowers the training error.

So when should we stop?
"""

# %% [markdown]
r"""
Lesson 1 took a learning rate of 0.1 and 50 rounds on trust. This lesson is about choosing them, along with two more settings: how large each tree is, and how many of the rows it sees. By the end you will be able to read a pair of error curves, say what a change of learning rate will do to them, and choose the number of rounds from the training rows alone.

**To bring this lesson to life in Jupyter, choose *Run ▸ Run All Cells*.** Until then its labs are still pictures.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import to_rgb
from sklearn.datasets import make_friedman1
from sklearn.model_selection import KFold

from teachboost import LSBoost, cross_validate_rounds, datasets, labs
from teachboost.exercises import catalog
from teachboost.views import (
    plot_error_curves,
    plot_fit,
    style,
    table,
    use_style,
)

use_style()

# %% [markdown] tags=["slide"]
r"""
## The training error cannot tell us

A leaf holds $n_\ell$ rows, and its value is their mean residual, $\bar r$. A round with learning rate $\nu$ takes $\nu \bar r$ from each residual $r_i$:

$$\sum_i (r_i - \nu \bar r)^2 = \sum_i r_i^2 - \nu(2 - \nu)\, n_\ell\, \bar r^2$$

The error falls, whether $\bar r$ is pattern or noise.
"""

# %% [markdown]
r"""
To see this, expand the square. The sum over the leaf's rows becomes $\sum r_i^2 - 2\nu \bar r \sum r_i + n_\ell \nu^2 \bar r^2$, and $\sum r_i = n_\ell \bar r$. For $0 < \nu \le 1$, the amount taken away cannot be negative. That is so in every leaf of every tree, and so the training error never rises. Ask it when to stop, and it will always say "not yet".

What we care about is the error on rows that the model has not seen. Take the six rows of lesson 1, with $x = 1, \dots, 6$ and $y = 1, 3, 2, 8, 9, 13$, and boost stumps at $\nu = 1$. Suppose that two new rows then arrive: one at $x = 2$ with $y = 3$, and one at $x = 6$ with $y = 11$.
"""

# %% [markdown] tags=["slide"]
r"""
### New rows can tell us

Six training rows, and two new ones: $(x, y) = (2, 3)$ and $(6, 11)$.
"""

# %% tags=["same-slide", "hide-code"]
X6, y6 = np.arange(1, 7)[:, None], np.array([1, 3, 2, 8, 9, 13])
X_new, y_new = np.array([[2], [6]]), np.array([3, 11])

small = LSBoost(n_estimators=2, learning_rate=1, grower="numpy").fit(X6, y6)
scores = np.array([small.predict(X_new, rounds=m) for m in range(3)])
by_round = {
    "round": range(3),
    "training MSE": 2 * small.train_loss_,
    "score at x = 2": scores[:, 0],
    "score at x = 6": scores[:, 1],
    "MSE on the new rows": 2 * small.staged_loss(X_new, y_new),
}
table(by_round, digits=2)

# %% [markdown]
r"""
Round 1 finds the jump between $x = 3$ and $x = 4$. Both new rows are then missed by 1, so their mean squared error (MSE) is 1. Round 2 gives the training row with $y = 13$ a leaf to itself, and fits it exactly. The training MSE falls again, but the new rows are now missed by 1.6 and by 2, and $(1.6^2 + 2^2)/2 = 3.28$. The second stump learned something that was true of one row, and not of the rows to come. That is **overfitting**.

Two made-up rows prove nothing, so let us go back to the 100 simulated points around $\sin x$, and simulate 2,000 more as a **test set**: rows that play no part in the fit. We will also let each tree have four leaves. It grows as a stump does, and then twice more makes the best split that any of its leaves offers.

Two short functions will serve for the whole lesson. The package records the loss $\frac12 r^2$, for a reason that lesson 3 gives, so the MSE is twice its numbers. (`grower="numpy"` picks the package's own split search, which is quicker than scikit-learn's.)
"""

# %%
X, y = datasets.load_sine()
X_test, y_test = datasets.make_sine(2000, random_state=1000)


def booster(rounds=500, rate=0.1, leaves=4, **more):
    return LSBoost(
        n_estimators=rounds,
        learning_rate=rate,
        max_leaf_nodes=leaves,
        grower="numpy",
        **more,
    )


def mse_by_round(model, X, y):
    return 2 * model.staged_loss(X, y)  # entry m follows round m


model = booster().fit(X, y)
training, test = mse_by_round(model, X, y), mse_by_round(model, X_test, y_test)

# %% [markdown] tags=["slide"]
r"""
## Misconception: "boosting never overfits"

Each tree is small, and we add only a tenth of it. Surely more rounds can do no harm?

Sketch the test error that you expect over 500 rounds.
"""

# %% tags=["slide", "hide-code"] alt="Over 500 rounds the training error falls to nearly zero. The test error falls until round 26, stays above the noise variance, and then climbs."
curves = {"training": training, "test": test}
ax = plot_error_curves(curves, test.argmin(), ylabel="MSE", log=True)
ax.axhline(0.25, color=style.DATA, linestyle="--", linewidth=1.5)
ax.text(1, 0.23, "noise variance, 0.25", va="top", fontsize="small")
ax.set(title="The test error falls, and then climbs", ylim=(0, 0.8))
ax.get_legend().set_loc("upper right")
plt.show()

# %% [markdown] tags=["slide"]
r"""
### Too few, enough, too many
"""

# %% tags=["same-slide", "hide-code"] alt="The fit at three rounds. At round 3 it is nearly flat, at round 26 it follows the sine, and at round 500 it zigzags through the points."
_, axes = plt.subplots(1, 3, figsize=(9, 3.4), sharey=True)
for ax, m in zip(axes, [3, test.argmin(), 500], strict=True):
    plot_fit(X, y, lambda grid, m=m: model.predict(grid, rounds=m), np.sin, ax=ax)
    ax.set_title(f"Round {m}\ntest MSE {test[m]:.3f}")
    ax.label_outer()
plt.show()

# %% [markdown]
r"""
Note the logarithmic axis of the curves: the useful work is over by round 26, and the other 474 rounds do harm. The wave is the largest pattern in the residuals, so the trees take it first. After that they have little left to fit but noise, and they fit that just as willingly.

Why does the test curve stay above the dashed line? A new row has $y = \sin x + \varepsilon$, where the noise $\varepsilon$ has mean 0 and standard deviation $\sigma = 0.5$. Write $E$ for the average over all possible new rows, and $F$ for the model's score. Then

$$E\,(y - F)^2 = E\,(\sin x - F + \varepsilon)^2 = E\,(\sin x - F)^2 + \sigma^2.$$

The cross term, $2\varepsilon(\sin x - F)$, averages to zero, because a new row's noise has nothing to do with the model. So no model can expect a test MSE below $\sigma^2 = 0.25$, and the height of the curve above that floor is the model's squared distance from the truth. The training curve goes straight through the floor, because there the model *has* seen the noise. (It starts above the test curve only because these 100 targets happen to be more spread out than the 2,000.)

The same formula says where the climb will end. A model that passes through every training point gives a new $x$ the $y$ of a close neighbour, noise included. It then misses $\sin x$ by about $\sigma$, for a test MSE of about $\sigma^2 + \sigma^2 = 0.5$.

The misconception has a root in fact: with stumps, the climb can be so slow that nobody waits to see it.
"""

# %%
stumps = booster(rounds=10_000, leaves=2).fit(X, y)
slow = mse_by_round(stumps, X_test, y_test)

rounds = [slow.argmin(), 500, 10_000]
table({"rounds of stumps": rounds, "test MSE": slow[rounds]}, digits=3)

# %% [markdown]
r"""
The stumps are at their best at round 110, and 500 rounds cost very little more. But they too get worse in the end.

Multiplying each tree by $\nu$ is called **shrinkage**. Can more of it cure the trouble?
"""

# %% [markdown] tags=["slide"]
r"""
## The learning rate

Take $\nu$ from 0.1 down to 0.01. Will the dip in the test curve move left or right? Will it get deeper? Decide, then slide.
"""

# %% tags=["same-slide"]
labs.shrinkage()

# %% [markdown]
r"""
The dot on each curve marks the round that the left panel shows, and the shading begins where overfitting does.

**Lower $\nu$.** The dip moves to the right, from round 26 to round 53 at $\nu = 0.05$, and to round 266 at $\nu = 0.01$. It hardly changes in depth. The model at round 26, which was the best, is now nearly flat; drag the round to 270 and the wave is back. A smaller rate puts overfitting off, but does not prevent it.

**Raise $\nu$ to 1.** Now the best round is 3, and the best is worse: 0.332 against 0.292. Go back to round 1, press play, and watch the test curve level off near the 0.5 that we predicted.

**Press Reset, and lower the noise to 0.2.** The floor sinks and the dip moves right, to round 51: with less noise to be misled by, it pays to follow the points more closely. With no noise, the test curve never turns up.

**Reset, and try new samples.** Each is another 100 points around the same sine. The best round wanders between 18 and 44. It depends on the rows at hand, so there is no right number to memorise.

We will come back for the other two sliders. First, why did a tenth of the rate need ten times the rounds?
"""

# %% [markdown] tags=["slide"]
r"""
### Half the rate, twice the rounds

Suppose that the same split is chosen again and again. Each round takes the share $\nu$ of a leaf's mean residual, so after $M$ rounds the share left is

$$(1 - \nu)^M \approx e^{-\nu M}.$$

For small $\nu$, only the product $\nu M$ matters.
"""

# %% [markdown]
r"""
The approximation uses $1 - \nu \approx e^{-\nu}$, which is good when $\nu$ is small. Think of $\nu$ as the length of a stride, and of $\nu M$ as the distance walked. Real trees do change their splits, so this is a rule of thumb and not a proof. But we can test it: drawn against $\nu M$, the curves for different rates should fall on top of one another.
"""

# %% [markdown] tags=["slide"]
r"""
### Small rates all walk the same path
"""

# %% tags=["same-slide", "hide-code"] alt="Test curves for four learning rates. Against rounds, their dips lie far apart. Against rate times rounds, the curves for 0.1 and 0.01 coincide, 0.5 is close to them, and 1 lies higher at the dip."
rates = [1, 0.5, 0.1, 0.01]
by_rate = {
    rate: mse_by_round(booster(round(20 / rate), rate).fit(X, y), X_test, y_test)
    for rate in rates
}

# Four test curves in one picture: the test colour, from dark to light.
colour = np.array(to_rgb(style.TEST))
shades = [0.35 * colour, 0.7 * colour, colour, 0.55 * colour + 0.45]
looks = [
    {"color": c, "ls": ls} for c, ls in zip(shades, [":", "-.", "-", "--"], strict=True)
]

_, axes = plt.subplots(1, 2, figsize=(9, 3.7), sharey=True)
for (rate, curve), look in zip(by_rate.items(), looks, strict=True):
    m = np.arange(1, len(curve))
    for ax, along in zip(axes, [m, rate * m], strict=True):
        ax.semilogx(along, curve[m], label=f"ν = {rate}", **look)
        ax.xaxis.set_major_formatter("{x:,g}")
axes[0].set(xlabel="rounds, M", ylabel="test MSE")
axes[1].set(xlabel="rate × rounds, νM")
axes[1].legend(loc="upper right", fontsize="small")
plt.show()

# %% [markdown] tags=["slide"]
r"""
### So the return diminishes
"""

# %% tags=["same-slide", "hide-code"]
best_rounds = [by_rate[rate].argmin() for rate in rates]
summary = {
    "learning rate ν": rates,
    "best round M": best_rounds,
    "νM": np.multiply(rates, best_rounds),
    "test MSE there": [by_rate[rate].min() for rate in rates],
}
table(summary, digits=3)

# %% [markdown]
r"""
At $\nu = 1$ each tree's splits, accidents and all, go into the model at full strength. Shorter strides let later trees split a little differently, so that many rough steps blend into a smoother curve. But once the strides are short enough to follow the path, shortening them further gives the same path at a higher price. Going from 1 to 0.1 removes about half of the error above the floor. Going on to 0.01 takes ten times the work, and gains nothing.

This is no quirk of one sample. On each of 20 others, 0.1 beats 1, and 0.01 is within 0.005 of 0.1. Here even 0.5 is nearly small enough, though a harder problem may repay a rate well below 0.1. So we do not search for a best $\nu$. We fix it as low as we can afford, and then choose the number of rounds.

So far we have chosen it by looking at 2,000 test rows. With real data we would not have them to spare. And a test set that has been used to make a choice no longer gives a fair estimate of the chosen model's error, since we picked whatever happened to suit those rows. The choice has to come from the 100 training rows.
"""

# %% [markdown] tags=["slide"]
r"""
## Early stopping

1. **Hold out** a tenth of the rows, and boost on the rest.
2. After each round, measure the error on the held-out rows.
3. Give up after 20 rounds without a new lowest error.
4. Keep the model up to its best round.
"""

# %% [markdown]
r"""
The wait in step 3 is the **patience**. Without it, the first small bump in the curve would end the fit. The package follows scikit-learn in calling it `n_iter_no_change`, and calls the share held out `validation_fraction`. Which rows are held out is a matter of chance, fixed by the seed `random_state`. Let us try 20 seeds, and look at the first three.
"""

# %%
seeds = range(20)
stopped = [booster(n_iter_no_change=20, random_state=s).fit(X, y) for s in seeds]

# %% [markdown] tags=["slide"]
r"""
### The same data, three different tenths
"""

# %% tags=["same-slide", "hide-code"] alt="Held-out error curves for three seeds. They lie at different heights and are lowest at different rounds: 44, 20 and 35."
_, axes = plt.subplots(1, 3, figsize=(9, 3.2), sharex=True, sharey=True)
for seed, ax in enumerate(axes):
    kept = stopped[seed].n_estimators_
    held_out = {"held-out": 2 * stopped[seed].validation_loss_}
    plot_error_curves(
        held_out, kept, ylabel="held-out MSE", ax=ax
    ).get_legend().remove()
    ax.set_title(f"Seed {seed}: round {kept}")
    ax.label_outer()
axes[0].set_ylim(bottom=0)
plt.show()

# %% [markdown]
r"""
Each curve runs 20 rounds past its lowest point, and ends. They disagree about the best round, and about how large the error is, because each rests on just ten rows. Two of them even sink far below the floor of 0.25, as ten lucky rows can. With so few, one or two rows can decide where the fit stops.

The remedy is to let every row have a turn at being held out.
"""

# %% [markdown] tags=["slide"]
r"""
## Cross-validation

Deal the rows at random into ten **folds**. Hold out each in turn, and average the ten curves.
"""

# %% tags=["same-slide", "show-code"]
fold_curves = []
for kept, held in KFold(10, shuffle=True, random_state=0).split(X):
    fold_model = booster(rounds=120).fit(X[kept], y[kept])
    fold_curves.append(mse_by_round(fold_model, X[held], y[held]))

mean_curve = np.mean(fold_curves, axis=0)
chosen = mean_curve.argmin()
final = booster(rounds=chosen).fit(X, y)  # on all the rows

print(f"chosen round: {chosen}")
print(f"test MSE: {mse_by_round(final, X_test, y_test)[-1]:.3f}")

# %% [markdown]
r"""
This is ten-fold **cross-validation**. Books call the general method *K-fold*, and five folds are common too. It takes ten fits, and not ten for every candidate round, because one fit contains all of the shorter ones. Those ten models are then thrown away. Their only job was to choose the round, and the final model learns from all 100 rows. The shuffle matters: if the rows came sorted by $x$, each fold would be a whole stretch of the axis about which its model knew nothing.

We ran 120 rounds, which is well past the choice. Had the mean curve been lowest at its very end, we would run more. The package does all this in one call:
"""

# %%
cv = cross_validate_rounds(booster(rounds=120), X, y, cv=10)

print(f"chosen round: {cv.best_round}")
print(f"the same curve as ours: {np.allclose(2 * cv.mean, mean_curve)}")

# %% [markdown] tags=["slide"]
r"""
### Ten curves that disagree, and their mean
"""

# %% tags=["same-slide", "hide-code"] alt="Ten faint fold curves at very different heights. Their mean has a broad, flat valley with its lowest point at round 38, near the valley of the test curve."
curves = {"cross-validation": mean_curve, "test": test[:121]}
ax = plot_error_curves(curves, chosen, ylabel="MSE")
ax.plot(np.transpose(fold_curves), color=style.HELD_OUT, lw=0.8, alpha=0.45, zorder=1)
ax.legend(
    ax.lines[:4], [*curves, f"round {chosen}", "one fold"], ncols=2, loc="upper right"
)
ax.set_ylim(bottom=0)
plt.show()

# %% [markdown]
r"""
Cross-validation chooses round 38, where the test set would have chosen 26. That sounds like a bad miss, but the valley is flat: the test MSE is 0.296 in place of 0.292. We need to land in the valley, not on its lowest point. The mean curve also lies a little below the test curve. A hundred rows give only a rough idea of the error's size, but it is the curve's shape that makes the choice.

The folds are dealt by chance too, so one result could be luck. Here are both methods on the same 100 rows, with 20 seeds each.
"""

# %%
choices = [
    cross_validate_rounds(booster(rounds=120), X, y, cv=10, random_state=s).best_round
    for s in seeds
]
methods = {
    "early stopping": stopped,
    "cross-validation": [booster(m).fit(X, y) for m in choices],
}

# %% [markdown] tags=["slide"]
r"""
### Early stopping is erratic on few rows

The same 100 rows, and one mark for each of 20 seeds.
"""

# %% tags=["same-slide", "hide-code"] alt="Chosen round against test error for 20 seeds, in two panels. Early stopping scatters from round 16 to round 107. Cross-validation clusters between rounds 30 and 54, near the bottom of the test curve."
_, axes = plt.subplots(1, 2, figsize=(9, 3.5), sharex=True, sharey=True)
outcomes = []
for ax, (name, models) in zip(axes, methods.items(), strict=True):
    kept = [each.n_estimators_ for each in models]
    errors = [mse_by_round(each, X_test, y_test)[-1] for each in models]
    outcomes.append([name, min(kept), max(kept), np.mean(errors), max(errors)])
    ax.plot(test[:121], color=style.TEST, lw=1.2, label="test curve, all 100 rows")
    ax.plot(kept, errors, "o", color=style.HELD_OUT, mec="k", label="one seed's model")
    ax.set(
        title=name.capitalize(), xlabel="round", ylabel="test MSE", ylim=(0.28, 0.35)
    )
    ax.label_outer()
axes[1].legend(loc="upper right", fontsize="small")
plt.show()

# %% tags=["hide-code"]
headings = ["method", "fewest rounds", "most rounds", "mean test MSE", "worst test MSE"]
table(dict(zip(headings, zip(*outcomes, strict=True), strict=True)), digits=3)

# %% [markdown]
r"""
By the luck of the draw alone, early stopping keeps anything from 16 to 107 rounds. Cross-validation stays between 30 and 54, and its worst model is about as good as early stopping's average one. Early stopping's marks lie off the curve because each of its models learned from a different 90 rows. That can help as well as hurt: its luckiest seeds beat every cross-validated model, but without a test set we could not know which those were.

On 20 new samples the pattern holds. Cross-validation's choices are far less scattered, and it gives the better model on most of the samples, though not on all. Its price is ten more fits. With many thousands of rows, that price is high and a tenth is plenty to judge by, so early stopping becomes the sensible choice. With a few hundred, cross-validate.

That settles $\nu$ and the rounds. Next come the trees. Their size is measured in three ways that are easily confused.
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "depth, splits and leaves are the same thing"

One book says "trees of size 4", and so does another. Do they mean the same tree?
"""

# %% tags=["same-slide", "hide-code"]
limits = {
    "4 leaves: max_leaf_nodes=4": {"leaves": 4},
    "4 splits: max_leaf_nodes=5": {"leaves": 5},
    "depth 4: max_depth=4": {"leaves": None, "max_depth": 4},
}
trees = [booster(1, **limit).fit(X, y).trees_[0] for limit in limits.values()]
sizes = {
    "asked for": list(limits),
    "leaves": [tree.n_leaves for tree in trees],
    "splits": [np.sum(~tree.is_leaf) for tree in trees],
    "depth": [tree.depth for tree in trees],
}
table(sizes)

# %% [markdown]
r"""
These are first trees on the sine data. Every split turns one leaf into two, so a tree with $Q$ leaves has $Q - 1$ splits. Its **depth** is the number of questions on the longest path from the top to a leaf. Each level can double the leaves, so depth $d$ allows up to $2^d$ of them: 16 at depth 4. Beware of R's gbm package, whose `interaction.depth` counts *splits*, despite its name.

Go back to the lab, press Reset, and move **Leaves**. From 2 leaves to 8, the best round falls from 110 to 18 and the climb gets steeper, but the dip gets no deeper. With one feature, a large tree can draw nothing that a few stumps could not. To see what size is for, we need more features.
"""

# %% [markdown] tags=["slide"]
r"""
## What larger trees are for

A stump asks about one feature, so a sum of stumps is **additive**:

$$F(x) = f_1(x_1) + f_2(x_2) + \cdots$$

In an **interaction**, one feature's effect depends on another. That needs a tree that asks about both on one path.
"""

# %% [markdown]
r"""
Here $x_j$ is feature $j$, and $f_j$ collects all the stumps that split on it. However many rounds we run, changing $x_1$ changes such a score by the same amount whatever $x_2$ may be. A tree with $Q$ leaves has at most $Q - 1$ questions on a path, so it can combine up to $Q - 1$ features. That number is the highest **interaction order** that the model can express, and adding more trees does not raise it.

A standard test, from Friedman's 1991 paper on regression splines, has ten features drawn uniformly between 0 and 1, and

$$y = 10 \sin(\pi x_1 x_2) + 20\,(x_3 - \tfrac12)^2 + 10\,x_4 + 5\,x_5 + \text{noise}.$$

The last five features are irrelevant, and the only interaction is between $x_1$ and $x_2$. We simulate 300 training rows, with noise of variance 1. Which will do best: trees with 2, 4, 8 or 32 leaves?
"""

# %%
training_rows = make_friedman1(300, noise=1, random_state=0)
test_rows = make_friedman1(2000, noise=1, random_state=1000)

by_size = {
    leaves: mse_by_round(booster(300, leaves=leaves).fit(*training_rows), *test_rows)
    for leaves in [2, 4, 8, 32]
}

# %% [markdown] tags=["slide"]
r"""
### Large enough for the interaction, and no larger

Ten simulated features, of which two interact.
"""

# %% tags=["same-slide", "hide-code"] alt="Test curves for trees with 2, 4, 8 and 32 leaves. Four leaves reach the lowest error, then eight, then stumps. Trees with 32 leaves level off early and highest."
_, ax = plt.subplots()
for (leaves, curve), look in zip(by_size.items(), looks, strict=True):
    ax.plot(curve, label=f"{leaves} leaves: lowest {curve.min():.2f}", **look)
ax.set(xlabel="round", ylabel="test MSE", ylim=(2.5, 8))
ax.legend()
plt.show()

# %% [markdown]
r"""
On this problem no curve climbs much within these 300 rounds. What differs is where they settle. Stumps cannot express the interaction, and level off above the four-leaf trees, which can. Trees with 32 leaves can too, yet they do worst of all. They have about nine rows to a leaf, so their leaf values are noisy, and they use up the residuals on accidents of the sample before the pattern has been learned. On five more samples, four leaves beat both 2 and 32 every time.

Many problems are like this one in being ruled by single features and by interactions of low order. Hence the usual advice: start with 4 to 8 leaves, and try stumps as well. If stumps do just as well, you have learned that an additive model is enough.
"""

# %% [markdown] tags=["slide"]
r"""
## Subsampling

Each round, draw half of the rows at random, and fit the tree to those alone. Then update *every* row's score.

Each tree knows less. Will the model be worse?
"""

# %% tags=["slide", "hide-code"] alt="Test curves for eight-leaf trees fitted to all of the rows and to a random half each round. The subsampled curve is a little rougher, and ends clearly lower."
halves = booster(300, leaves=8, subsample=0.5).fit(*training_rows)
by_share = {
    "all of the rows": by_size[8],
    "a random half": mse_by_round(halves, *test_rows),
}

_, ax = plt.subplots()
for (name, curve), look in zip(by_share.items(), [looks[2], looks[0]], strict=True):
    ax.plot(curve, label=f"{name}: lowest {curve.min():.2f}", **look)
ax.set(xlabel="round", ylabel="test MSE", ylim=(2.5, 8))
ax.set_title("Eight leaves, on the same ten features")
ax.legend()
plt.show()

# %% [markdown]
r"""
It is better. When every tree sees the same rows, a misleading row misleads them all in the same direction. When each sees a new half, drawn without replacement, the real pattern is in every half but any one row is missing from about every second one. The trees make different mistakes, and those partly cancel in the sum. The method is called **stochastic gradient boosting**. It wins on each of the five other samples of this problem too. On the sine the gain is small, and on a few samples in 20 there is none.

Mistakes can cancel only if no single tree counts for much, so subsampling needs shrinkage. Try it in the lab: press Reset, set **Subsample** to 0.5, and the dip deepens a little. Now set $\nu = 1$, and the test error soon climbs far past 0.5, the error of a model that has memorised every point. Even the *training* curve has bumps. Our proof that it never rises took the leaf value to be the mean residual of all the rows in the leaf, and now it is the mean of only some. With a quarter of the rows, both curves leave the picture.

## Exercises

Replace each `...` with your answer, and run the cell. `catalog["name"].hint()` gives a nudge, and `catalog["name"].solution()` shows the working.

### 1. Predict: stumps on a product

Each of $x_1$ and $x_2$ takes ten evenly spaced values from −1 to 1. The 100 rows hold every pair, and $y = x_1 x_2$, with no noise. After 1,000 rounds of stumps at $\nu = 0.1$, the *training* MSE is

(a) nearly 0, (b) about half of what it was at the start, (c) what it was at the start.
"""

# %%
choice = "..."  # a letter, inside the quotes

catalog["stumps-on-a-product"].check(choice)

# %% [markdown]
r"""
### 2. Cross-validation by hand

Fold A holds the rows $(x, y) = (1, 0)$ and $(5, 16)$. Fold B holds $(2, 8)$ and $(6, 12)$. With stumps and $\nu = 0.5$, find the cross-validated MSE after 0, 1 and 2 rounds. Give the three numbers as a list, and see which round they choose.
"""

# %%
cross_validated_mse = ...

catalog["two-folds"].check(cross_validated_mse)

# %% [markdown]
r"""
### 3. On paper: the exact exchange rate

Suppose again that every round makes the same split. How many rounds $M'$ at a new rate $\nu'$ leave exactly the same share of a leaf's mean residual as $M$ rounds at rate $\nu$? Both rates are below 1. Do not round your answer to a whole number.
"""


# %%
def matching_rounds(rounds, rate, new_rate):
    return ...


catalog["matching-rounds"].check(matching_rounds)

# %% [markdown]
r"""
### 4. Write early stopping

Your booster from lesson 1 needs to know when to stop. `losses[m]` is the held-out loss after round `m`, and `losses[0]` is that of the start. Go through them in order, and give up once `patience` rounds in a row have failed to get *below* the lowest loss so far, or when the list ends. Return the round to keep.
"""


# %%
def round_to_keep(losses, patience):
    return ...


catalog["early-stopping"].check(round_to_keep)

# %% [markdown] tags=["slide"]
r"""
## Recap

- Boosting overfits. Only unseen rows show when.
- Half the learning rate needs twice the rounds, for a diminishing return.
- Choose the rounds by cross-validation or, with many rows, by early stopping.
- $Q$ leaves can combine $Q - 1$ features. Start with 4 to 8.
- Subsampling often helps, if $\nu$ is small.
"""

# %% [markdown]
r"""
We have been speaking of strides along a path. Lesson 3 shows that this is more than a figure of speech: boosting is gradient descent, and $\nu$ is its step size.

**Read on.** Shrinkage is studied in Friedman, "Greedy function approximation: a gradient boosting machine" (*Annals of Statistics*, 2001), and subsampling in his "Stochastic gradient boosting" (*Computational Statistics & Data Analysis*, 2002). The ten-feature problem is from his "Multivariate adaptive regression splines" (*Annals of Statistics*, 1991). The advice of 4 to 8 leaves is from chapter 10 of Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*, whose chapter 7 explains cross-validation.
"""
