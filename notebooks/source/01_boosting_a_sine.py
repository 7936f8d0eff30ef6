# %% [markdown] tags=["slide"]
r"""
# 1. Boosting a sine

A **stump** is a tree with one split. It can draw a single step, and nothing else.

Can a heap of them draw a wave?
"""

# %% [markdown]
r"""
They can, and the way they do it is the whole idea of boosting: fit something crude, look at what it got wrong, and fit the next crude thing *to the mistakes*. By the end of this lesson you will be able to find a stump's best split, carry out a round of boosting with a pencil, and write the algorithm in ten lines.

Cells that only draw a picture are folded away. Click on one to read it.

**To bring this lesson to life in Jupyter, choose *Run ▸ Run All Cells*.** Until then its labs are still pictures.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.tree import DecisionTreeRegressor

from teachboost import LSBoost, datasets, labs
from teachboost.exercises import catalog
from teachboost.views import plot_fit, show_source, style, table, use_style

use_style()

# %% [markdown] tags=["slide"]
r"""
## The problem

100 simulated points: $y = \sin x + \text{noise}$. The model sees the dots, never the curve.
"""

# %% tags=["same-slide", "hide-code"] alt="One hundred noisy points scattered around one period of a sine wave."
X, y = datasets.load_sine()

plot_fit(X, y, truth=np.sin).legend()
plt.show()

# %% [markdown]
r"""
The noise is normal, with standard deviation 0.5. `X` is a table with one column, $x$, and `y` holds the 100 targets.

We write $F(x)$ for the model's output, and call it the **score**. In this lesson the score is simply the prediction of $y$. What the model misses at row $i$ is that row's **residual**, $r_i = y_i - F(x_i)$, and we judge a model by its **mean squared error** (MSE), the mean of $r_i^2$.
"""

# %% [markdown] tags=["slide"]
r"""
## The best constant

Give every row the same score $c$. The squared error is least where its slope is zero:

$$\frac{d}{dc}\sum_i (y_i - c)^2 = -2\sum_i (y_i - c) = 0 \quad\Longrightarrow\quad c = \bar y,$$

the mean of the targets.
"""

# %% [markdown]
r"""
This small fact does two jobs. It says where boosting should start: at the mean, the best that can be done without looking at $x$. And it says what a stump should predict. A stump asks one question, "is $x$ below the **threshold** $t$?", and gives one constant to the rows that answer yes and another to the rest. Each of those two groups is a **leaf**, and the best constant for each is its own mean. So the only thing left to choose is $t$.
"""

# %% [markdown] tags=["slide"]
r"""
## How a stump picks its split

It tries them all. Between six different values of $x$ there are only five gaps.
"""

# %% tags=["same-slide", "show-code"]
x6 = np.array([1, 2, 3, 4, 5, 6])
y6 = np.array([1, 3, 2, 8, 9, 13])


def error_after_split(x, y, threshold):
    leaves = y[x < threshold], y[x >= threshold]
    return sum(np.sum((leaf - leaf.mean()) ** 2) for leaf in leaves)


thresholds = (x6[:-1] + x6[1:]) / 2
errors = [error_after_split(x6, y6, t) for t in thresholds]
table({"threshold": thresholds, "sum of squared errors": errors})

# %% [markdown]
r"""
Any threshold in the same gap divides the rows in the same way, so by convention we take the midpoint. The winner is 3.5. Check it: the left leaf holds 1, 3 and 2, with mean 2 and squared errors $1 + 1 + 0 = 2$; the right holds 8, 9 and 13, with mean 10 and squared errors $4 + 1 + 9 = 14$. Together, 16.

With no split at all the mean is 6 and the squared errors sum to 112. The fall from 112 to 16, which is 96, is the split's **gain**.

The sine data have 99 gaps, and the search is the same.
"""

# %% [markdown] tags=["slide"]
r"""
### Where will the best threshold be?

At the wave's crest, in its trough, or where it crosses zero? Decide, then slide to the right.
"""

# %% tags=["same-slide"]
labs.threshold()

# %% [markdown]
r"""
The error is least, 28.1, at $x = 3.11$: almost exactly $\pi$, where the wave crosses zero. A stump does not look for where $y$ is extreme. It looks for two large groups with very different means, and "the hump" against "the dip" is the best such pair. Near either end of the axis a split peels off a few points and gains next to nothing.

Even the best stump is a poor picture of a sine. Look at its misses, though. They are not random: the points lie above the step at the crest, and below it towards $x = 0$. Misses with a pattern can be predicted, and that is a job for a second stump.
"""

# %% [markdown] tags=["slide"]
r"""
## Fit the next stump to what is left

Start at $F_0 = \bar y$. Then, in **round** $m = 1, 2, \dots$

1. Find the residuals, $r_i = y_i - F_{m-1}(x_i)$.
2. Fit a stump $h_m$ to the *residuals*.
3. Add a share of it: $F_m(x) = F_{m-1}(x) + \nu\, h_m(x)$.

The share $\nu$ ("nu") is the **learning rate**.
"""

# %% [markdown]
r"""
Why add? If a stump could predict the residuals perfectly, then $F + h = F + (y - F) = y$, and we would be finished. A stump catches only part of them, so we go round again. And why only a share? Residuals are part pattern and part noise, and a stump cannot tell which it has caught. Small steps keep any one stump from doing much harm. Lesson 2 measures how much that helps.

This algorithm is **least-squares boosting**, or LSBoost. Here are its first two rounds on the six rows, with $\nu = 0.5$ to keep the arithmetic easy. `fit_steps` hands back each round's arithmetic as a *step*. The tables say *pseudo-residual*, a more general word that lesson 3 explains; here it is just the residual.
"""

# %% [markdown] tags=["slide"]
r"""
### Round 1
"""

# %% tags=["same-slide"]
first, second = LSBoost(n_estimators=2, learning_rate=0.5).fit_steps(x6[:, None], y6)
first

# %% [markdown]
r"""
Every score starts at the mean, 6. Taking 6 from every target does not change which split is best, so the stump again splits at 3.5. Its left **leaf value** is the mean of −5, −3 and −4, which is −4, and those rows move to $6 + 0.5 \times (-4) = 4$.
"""

# %% [markdown] tags=["slide"]
r"""
### Round 2: new residuals, so a new split
"""

# %% tags=["same-slide"]
second

# %% [markdown]
r"""
Now the largest miss is the last row's, and the stump gives that row a leaf to itself. Notice the row with $x = 4$: its score was exactly right, and this round makes it wrong. A round lowers the *total* error, and individual rows may pay for that.

Two stumps have made three levels: 3.5, 7.5 and 10.5. Each new threshold adds a stair.
"""

# %% [markdown] tags=["slide"]
r"""
## The whole algorithm
"""

# %% tags=["same-slide", "show-code"]
learning_rate = 0.1
score = np.full(len(y), y.mean())
stumps = []

for _ in range(50):
    residuals = y - score
    stump = DecisionTreeRegressor(max_depth=1).fit(X, residuals)
    score = score + learning_rate * stump.predict(X)
    stumps.append(stump)

# %% [markdown]
r"""
That is 50 rounds on the sine data, with scikit-learn finding each split. The model is the starting value and the list of stumps. To predict at any $x$, ask the stumps and add up their answers:

$$F_M(x) = \bar y + \nu \sum_{m=1}^{M} h_m(x).$$

Earlier stumps are never changed, so the first 40 stumps of this fit *are* the 40-round model. One fit gives us every shorter one for free.
"""


# %%
def predict(X_new, rounds):
    answers = [stump.predict(X_new) for stump in stumps[:rounds]]
    return y.mean() + learning_rate * np.sum(answers, axis=0)


print(f"start: {y.mean():.6f}")
print(f"first threshold: {stumps[0].tree_.threshold[0]:.5f}")
print(f"training MSE at the start: {np.var(y):.6f}")
print(f"training MSE at round 40: {np.mean((y - predict(X, 40)) ** 2):.6f}")

# %% [markdown] tags=["slide"]
r"""
### Forty stumps
"""

# %% tags=["same-slide", "hide-code"] alt="After 40 rounds the model is a staircase that follows the sine wave, but falls short of its crest and its trough."
plot_fit(X, y, lambda grid: predict(grid, rounds=40), truth=np.sin).legend()
plt.show()

# %% [markdown]
r"""
A wave, made of steps. It falls short of the crest and of the trough, because each round goes only a tenth of the way and 40 rounds have not finished the job.

The package's `LSBoost` is this same loop. We can check that:
"""

# %%
model = LSBoost(n_estimators=50, learning_rate=0.1).fit(X, y)

np.allclose(model.predict(X, rounds=40), predict(X, 40), rtol=0, atol=1e-12)

# %% [markdown]
r"""
Here is the round that it runs, straight from its source. It is a little more general than ours, since it asks a `loss` for the residuals and the leaf values. Read the four numbered comments, and leave the details until lesson 3.
"""

# %%
from teachboost.boosting.gradient import gradient_round

show_source(gradient_round)

# %% [markdown] tags=["slide"]
r"""
## Watch it learn

Go back to round 0 and press play. What will happen to the height of the green stump?
"""

# %% tags=["same-slide"]
labs.sine()

# %% [markdown]
r"""
The left panel is the model. The right panel is all that the next stump gets to see: the residuals.

At round 0 the residuals are the data, wave and all, and the stump is tall. For the first seven rounds it splits at the same place, because taking a tenth of a step leaves nine tenths of it still to take. Only when that big step has worn down do other splits get their turn. By round 100 the residuals are a shapeless band, and the stumps are nearly flat, or else chase a point or two at one end.

Now set $\nu = 1$ and go back to round 0. The wave is there within six rounds. Carry on to round 150, and the model grows spikes that reach for single points. Its training MSE is then 0.09, though the noise alone has variance $0.5^2 = 0.25$. A model that beats the noise has memorised some of it. With $\nu = 0.01$ there is the opposite trouble: 150 rounds are too few.
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "each tree predicts $y$"

If so, each stump would look roughly like the data, and their average would be a fair model.
"""

# %% tags=["same-slide", "hide-code"] alt="Stumps 1, 10 and 50 over the data. The first is a tall step that follows the data, the tenth is a lower step, and the fiftieth is nearly flat."
grid = np.linspace(0, 2 * np.pi, 800)[:, None]
_, axes = plt.subplots(1, 3, figsize=(9, 3), sharey=True)
for ax, m in zip(axes, [1, 10, 50], strict=True):
    plot_fit(X, y, ax=ax).set_title(f"Stump {m}")
    ax.plot(grid, stumps[m - 1].predict(grid), color=style.TREE)
    ax.label_outer()
plt.show()

# %%
guesses = {
    "the mean of y": y.mean(),
    "stump 50 alone": stumps[49].predict(X),
    "the average of the 50 stumps": np.mean([s.predict(X) for s in stumps], axis=0),
    "the boosted sum": predict(X, 50),
}
for name, guess in guesses.items():
    print(f"training MSE of {name + ':':30}{np.mean((y - guess) ** 2):.3f}")

# %% [markdown]
r"""
Only the first stump resembles the data. The fiftieth, taken alone, is hardly better than a flat line, and the average of all 50 is far worse than their boosted sum. A boosted tree is a *correction*, and means something only on top of the trees before it. A random forest is different: there each tree does predict $y$, and they are averaged (lesson 8).
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "it has learned the sine"

Then it should know how the wave goes on. What will it predict at $x = 11$?
"""

# %% tags=["slide", "hide-code"] alt="Outside the range of the data the model is flat on both sides, while the sine wave carries on."
ax = plot_fit(X, y, model.predict, truth=np.sin, span=(-4, 13))
ax.set_title("Beyond the data, the model is flat")
ax.legend(loc="lower left", ncols=3, bbox_to_anchor=(0.55, 0.85), columnspacing=0.8)
plt.show()

# %%
far_away = np.array([X.max(), 7, 11, 1000])
table({"x": far_away, "prediction": model.predict(far_away[:, None])}, digits=3)

# %% [markdown]
r"""
Every threshold lies between two training values. So any $x$ beyond the largest of them answers every stump's question just as that last point did, and gets the same prediction. Boosted trees cannot extrapolate, not even a straight line. Remember this when a feature is a date: all of the future looks like the last day of the training data.

## Exercises

Replace each `...` with your answer, and run the cell. If you are stuck, `catalog["name"].hint()` says a little more each time you run it, and `catalog["name"].solution()` shows the working.

### 1. A round by hand

Four rows have $x = 1, 2, 3, 4$ and $y = 2, 4, 12, 14$. Start at the mean, and do one round with a stump and $\nu = 0.2$. What are the four new scores?
"""

# %%
new_scores = ...

catalog["one-round"].check(new_scores)

# %% [markdown]
r"""
### 2. Predict: a straight line

The data are $y = x$ for $x = 0, 1, \dots, 10$, with no noise. After 1,000 rounds at $\nu = 0.1$, the prediction at $x = 20$ is closest to

(a) 5, (b) 10, (c) 20.
"""

# %%
choice = "..."  # a letter, inside the quotes

catalog["straight-line"].check(choice)

# %% [markdown]
r"""
### 3. On paper: a short cut for the gain

A split sends $n_L$ rows with mean $\bar y_L$ to the left, and $n_R$ rows with mean $\bar y_R$ to the right. Show that its gain depends on those four numbers alone, and hand in your formula. The six rows above give you a case to try.
"""


# %%
def gain(n_left, mean_left, n_right, mean_right):
    return ...


catalog["gain-formula"].check(gain)

# %% [markdown]
r"""
### 4. Write the split search

This is the first piece of a booster of your own. Given arrays `x` and `r`, return the best stump for predicting `r`, as `(threshold, left value, right value)`. Real data are not sorted, and values of `x` may repeat.
"""


# %%
def best_stump(x, r):
    return ...


catalog["best-stump"].check(best_stump)

# %% [markdown]
r"""
### 5. Write the loop

Using your `best_stump` and no library of trees, return the scores of the training rows after `rounds` rounds of LSBoost.
"""


# %%
def boost(x, y, rounds, learning_rate):
    return ...


catalog["boosting-loop"].check(boost)

# %% [markdown] tags=["slide"]
r"""
## Recap

- A stump tries every threshold, and gives each leaf its mean.
- LSBoost starts at the mean of $y$. Each round fits a tree to the residuals, and adds a share $\nu$ of it.
- The trees are corrections. Only their sum predicts $y$.
- Beyond the training data, the model is flat.
"""

# %% [markdown]
r"""
The lab left a question open: too few rounds miss the wave, and too many learn the noise. Lesson 2 is about finding the right number without knowing the truth.

**Read on.** The algorithm is LS_Boost in Friedman, "Greedy function approximation: a gradient boosting machine" (*Annals of Statistics*, 2001). Chapter 17 of Efron and Hastie, *Computer Age Statistical Inference*, is about boosting too, and supplies the data of lesson 11.
"""
