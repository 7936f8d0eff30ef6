# %% [markdown] tags=["slide"]
r"""
# 3. Gradient descent on functions

The method is called *gradient* boosting, yet we have boosted for two lessons by fitting residuals.

Where is the gradient, and what is it that descends?
"""

# %% [markdown]
r"""
The answer is worth having, because it frees the algorithm from squared error and from trees. By the end of this lesson you will be able to take a loss that you have never seen, differentiate it once, and boost with it. You will also be able to read every line of the package's round.

**To bring this lesson to life in Jupyter, choose *Run ▸ Run All Cells*.** Until then its labs are still pictures.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy.optimize import minimize_scalar
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor
from sklearn.tree import DecisionTreeRegressor

from teachboost import (
    GradientBoost,
    Loss,
    LSBoost,
    OneColumnLeastSquares,
    datasets,
    labs,
    steepest_descent,
)
from teachboost.boosting.gradient import gradient_round
from teachboost.exercises import catalog
from teachboost.losses import AbsoluteError, SquaredError
from teachboost.views import plot_fit, show_source, style, table, use_style

use_style()

# %% [markdown] tags=["slide"]
r"""
## A model is $n$ numbers

A **loss** $L(y, F)$ is the price of giving the score $F$ to a row whose target is $y$. Over $n$ training rows the total is

$$J = \sum_{i=1}^{n} L(y_i, F_i), \qquad F_i = F(x_i).$$

To $J$, a model is only its $n$ scores.
"""

# %% [markdown]
r"""
Two losses will do to begin with. **Squared loss** is $\frac12 (y - F)^2$, where the half is there to cancel when we differentiate. **Absolute loss** is $|y - F|$.

$J$ cannot tell whether the scores came from trees, from a straight line or from a guess. So forget the model for a moment. Think of $F_1, \dots, F_n$ as $n$ dials that we may turn as we please, and ask which way to turn them.
"""

# %% [markdown] tags=["slide"]
r"""
## Which way is downhill?

Row $i$'s **pseudo-residual** is minus the slope of its loss, at its present score:

$$\tilde r_i = -\frac{\partial L(y_i, F_i)}{\partial F_i}.$$

| Loss | $L(y, F)$ | $\tilde r$ |
|---|---|---|
| squared | $\frac12 (y - F)^2$ | $y - F$ |
| absolute | $\lvert y - F \rvert$ | $\operatorname{sign}(y - F)$ |
"""

# %% [markdown]
r"""
Each dial appears in just one term of $J$, so the slope of $J$ along dial $i$ is the slope of row $i$'s own loss. The list of all $n$ slopes is the **gradient** of $J$, and the list of pseudo-residuals is the *negative* gradient. A positive $\tilde r_i$ says "raise this score", and its size says how quickly the loss would fall.

Now look at the table's first line. Under squared loss, the negative gradient is the residual. Lesson 1 was following a gradient all along. Under any other loss $\tilde r$ is not the residual, but it takes the residual's place in the algorithm, and that is why it is called *pseudo*. Under absolute loss it is $+1$ if the score is too low and $-1$ if it is too high. (At $F = y$ that loss has a corner and no slope. We use 0 there.)

Why is this the best way to go? Turn each dial by a small amount $d_i$. Each row's loss changes by about its slope times $d_i$, so

$$\text{change in } J \approx -\sum_i \tilde r_i\, d_i.$$

The sum is the dot product of the vectors $\tilde r$ and $d$: their lengths multiplied together, times the cosine of the angle between them. Among steps of one length, $J$ falls furthest when that angle is zero.
"""

# %% [markdown] tags=["slide"]
r"""
## Steepest descent

Step along the negative gradient, $F_i \leftarrow F_i + \nu\, \tilde r_i$, and repeat. Here are two rows, under squared loss, with learning rate $\nu = 0.3$.
"""

# %% tags=["same-slide", "show-code"]
steps = list(steepest_descent([4, 2], SquaredError(), start=0, learning_rate=0.3))
steps[0]

# %%
steps[1]

# %% [markdown]
r"""
The first score goes from 0 to $0 + 0.3 \times 4 = 1.2$, and then to $1.2 + 0.3 \times 2.8 = 2.04$. (The multiplier $\rho$ is 1 for now. We come to it shortly.)

With only two rows we can draw everything. A model is a point in the plane, with one axis for each score, and $J$ is the height of a landscape over that plane. The grey contours below join points of equal height.
"""

# %% [markdown] tags=["slide"]
r"""
### Walk down the bowl

Which $\nu$ reaches the star in one round? What will $\nu = 2$ do? Will the path still head for the star under absolute loss?
"""

# %% tags=["same-slide"]
labs.descent()

# %% [markdown]
r"""
Under squared loss the contours are circles, and the arrow, which crosses them at right angles, points straight at the targets. A round turns each residual $r$ into $r - \nu r = (1 - \nu)\, r$. So $\nu = 1$ arrives at once, $\nu = 1.5$ overshoots but closes in, and $\nu = 2$ leaps from one side of the bowl to the other for ever.

Go back to $\nu = 0.3$, choose absolute loss and press play. The contours are diamonds, and the path sets off along the diagonal, *not* towards the star. Both pseudo-residuals are $+1$, although one row has twice as far to go. Nor do the steps shorten as the star comes near, so the path ends up rattling around it. In general a gradient says which way to go, but not how far.
"""

# %% [markdown] tags=["slide"]
r"""
## A perfect score, and no model

The same descent on the 100 points of the sine data. What does it predict *between* them?
"""

# %% tags=["same-slide", "hide-code"] alt="After steepest descent the model has a spike to every training point, and is flat at the mean everywhere between them."
X, y = datasets.load_sine()
*_, last = steepest_descent(y, rounds=30, learning_rate=0.3)

ax = plot_fit(X, y, truth=np.sin)
ax.axhline(y.mean(), color=style.MODEL, label="model")
ax.vlines(X[:, 0], y.mean(), last.after, color=style.MODEL, linewidth=1)
ax.set_title(f"Training MSE after 30 rounds: {np.mean((y - last.after) ** 2):.6f}")
ax.legend()
plt.show()

# %% [markdown]
r"""
Every training score has reached its target, noise and all, and we have learned nothing. $J$ does not depend on the score at any other $x$, so the gradient there is zero, and a new row gets the starting value.

We need a step that is defined at *every* $x$, and that moves similar rows alike. A model fitted to the pseudo-residuals is just such a step. In this job it is called the **weak learner**, since a rough fit will do.
"""

# %% [markdown] tags=["slide"]
r"""
## A learner stands in for the gradient

Of all the functions $h$ that the weak learner can draw, take the one nearest to the negative gradient:

$$h_m = \arg\min_h \sum_i \big(\tilde r_i - h(x_i)\big)^2.$$

This fit is by least squares, *whatever the loss*.
"""

# %% [markdown]
r"""
Here $m$ is the round, and $\arg\min_h$ means "the $h$ that makes this least". The loss has already had its say, in the pseudo-residuals. The squares here only measure how far one vector of $n$ numbers is from another.

A stump is a poor copy of the gradient. Does it even point downhill? Write $h_i$ for $h(x_i)$. We saw that a small step along $h$ lowers $J$ if $\sum_i \tilde r_i h_i$ is positive. Take one leaf, with $n_\ell$ rows whose mean pseudo-residual is $\bar r$. All of them have $h_i = \bar r$, so the leaf contributes $\bar r \sum \tilde r_i = n_\ell\, \bar r^2$, which is also the sum of its $h_i^2$. Adding up the leaves,

$$\sum_i \tilde r_i\, h_i = \sum_i h_i^2,$$

and this is positive unless the tree is zero everywhere. A tree does not take the steepest way, but wherever the loss has a slope it takes a way *down*. That is why weak learners are enough.
"""

# %% [markdown] tags=["slide"]
r"""
## How far? Search the line

With the direction fixed, one number is left to choose: the multiplier $\rho$ ("rho").

$$\rho_m = \arg\min_\rho \sum_i L\big(y_i,\ F_{m-1}(x_i) + \rho\, h_m(x_i)\big),$$

$$F_m = F_{m-1} + \nu\, \rho_m\, h_m.$$
"""

# %% [markdown]
r"""
This is a **line search**. It finds the lowest point along the direction $h_m$, and then, as before, we go only a share $\nu$ of the way there. Here is a whole round on five rows, under absolute loss. It starts at 6, the median, which lesson 4 shows to be the best constant for this loss.
"""

# %% [markdown] tags=["slide"]
r"""
### One round under absolute loss
"""

# %% tags=["same-slide"]
X5 = np.array([[1], [2], [3], [4], [5]])
y5 = np.array([1, 3, 10, 6, 14])
stump = DecisionTreeRegressor(max_depth=1)

booster = GradientBoost("absolute", weak_learner=stump, learning_rate=0.5)
step = next(booster.fit_steps(X5, y5))
step

# %% [markdown]
r"""
The residuals are −5, −3, 4, 0 and 8, but the stump sees only their signs. It splits after the second row, and its leaves hold the mean signs, $-1$ and $(1 + 0 + 1)/3 = 2/3$. That is a fine direction, but far too short a step for misses of this size. The line search supplies the scale.
"""

# %% [markdown] tags=["slide"]
r"""
### The loss along the stump's direction
"""


# %% tags=["same-slide", "hide-code"] alt="The total absolute loss falls from 20 at rho 0 to its lowest point, 10.67, at rho 5, and then rises."
def total_loss(rho):
    return AbsoluteError().value(y5, step.before + rho * step.direction).sum()


rhos = np.arange(0, 10.5, 0.5)
_, ax = plt.subplots(figsize=(7.5, 3.2))
ax.plot(rhos, [total_loss(rho) for rho in rhos], color=style.TREE)
ax.axvline(step.rho, color=style.MARK, linestyle=":", linewidth=1.5)
ax.set(xlabel="multiplier ρ", ylabel="total loss J")
ax.set_title(f"Lowest at ρ = {step.rho:.0f}, where J = {total_loss(step.rho):.2f}")
plt.show()

# %% [markdown]
r"""
Check the lowest point. At $\rho = 5$ the first two scores would be $6 - 5 = 1$, and the others $6 + 5 \times \frac23 = 9\frac13$. The misses add up to $0 + 2 + \frac23 + 3\frac13 + 4\frac23 = 10\frac23$. With $\nu = 0.5$ we go half of that way, to the 3.5 and 7.6667 in the table.

Under squared loss the search along a tree always gives $\rho = 1$, as you will prove in exercise 3. That is why lesson 1 could do without it.
"""

# %% [markdown] tags=["slide"]
r"""
### Change the stand-in

Which learner will have the lowest training loss at round 40? Which will do best on new rows? Can 40 straight lines make a wave?
"""

# %% tags=["same-slide"]
labs.weak_learner()

# %% [markdown]
r"""
On the right, the grey dots are the negative gradient, and the green line is the learner's copy of it. Keep squared loss and $\nu = 0.3$, move to round 40, and try each learner.

- **None.** The copy is perfect. The training loss goes to 0.000, and on new rows the loss stays at 0.365, where it began.
- **Straight line.** A sum of straight lines is a straight line. Once the model is the best one, the green line lies flat, though the dots still show a wave. The descent has stopped at 0.237 because the learner cannot point the way that is left.
- **Stump.** A sum of steps can take any shape, so the descent goes on. On new rows it does best of the four, at 0.153.
- **Tree with 8 leaves.** It copies the gradient more closely, noise included. The training loss is 0.008, but on new rows the loss is 0.203, up from 0.160 at round 10.

Other samples give other numbers, but nearly always this order on new rows: stump first, and no learner last. The better copy of the gradient need not make the better model. What the learner *cannot* draw is what keeps the noise out.

Now go back to the stump, choose absolute loss, and play from round 0. The dots collapse onto $+1$ and $-1$, and the stump goes looking for stretches where one sign is in the majority. From those signs alone, and the line search, the wave still appears.
"""

# %% [markdown] tags=["slide"]
r"""
## A loss of your own

Suppose that $y$ is a count, such as calls to a help desk in an hour. Let the score be the *logarithm* of the expected count. Then **Poisson loss** is

$$L(y, F) = e^F - yF, \qquad \tilde r = y - e^F.$$
"""

# %% [markdown]
r"""
A sum of trees can be negative, and an expected count cannot. Predicting $e^F$ settles that. The loss comes from the Poisson distribution, under which a count with mean $\mu$ takes the value $y$ with probability $e^{-\mu} \mu^y / y!$. A good model makes the observed counts probable, so we charge minus the logarithm of that: $\mu - y \ln \mu + \ln y!$. Put in $\mu = e^F$, and drop the last term, which no score can change.

The slope of $e^F - yF$ is $e^F - y$. So the pseudo-residual is the count observed minus the count expected. To teach this to the package, write the two formulas as a subclass of `Loss`.
"""

# %% [markdown] tags=["slide"]
r"""
### Two formulas are all it takes
"""


# %% tags=["same-slide", "show-code"]
class PoissonLoss(Loss):
    def value(self, y, score):
        return np.exp(score) - y * score

    def pseudo_residuals(self, y, score):
        return y - np.exp(score)


loss = PoissonLoss()

# %% [markdown]
r"""
The easiest mistake to make here is to return the gradient and forget the minus, which sends every round uphill. So test any new loss: nudge the score up and down, and see whether the loss *falls* at the rate that you claim.
"""

# %%
count, score, nudge = np.array([0, 2, 7]), np.array([0.5, 1.0, 1.5]), 1e-6
fall = loss.value(count, score - nudge) - loss.value(count, score + nudge)

table({"claimed": loss.pseudo_residuals(count, score), "measured": fall / (2 * nudge)})

# %% [markdown]
r"""
They agree. Now for some data: 200 simulated counts, whose true mean is $e^{1 + \sin x}$. The best constant score is where the pseudo-residuals sum to zero, which means $e^F = \bar y$, so we start at $\ln \bar y$.
"""


# %%
def true_mean(x):
    return np.exp(1 + np.sin(x))


random = np.random.default_rng(0)
X_calls = random.uniform(0, 2 * np.pi, (200, 1))
calls = random.poisson(true_mean(X_calls[:, 0]))

# %% [markdown] tags=["slide"]
r"""
## The whole algorithm
"""


# %% tags=["same-slide", "show-code"]
def line_search(y, score, h):
    return minimize_scalar(lambda rho: loss.value(y, score + rho * h).sum()).x


score = np.full(len(calls), np.log(calls.mean()))

for _ in range(50):
    pseudo_residuals = loss.pseudo_residuals(calls, score)
    h = stump.fit(X_calls, pseudo_residuals).predict(X_calls)
    rho = line_search(calls, score, h)
    score = score + 0.2 * rho * h

# %% [markdown]
r"""
This is **gradient boosting**. Set it beside lesson 1's loop: the residuals have become pseudo-residuals, and there is a line search. Nothing in the loop knows which loss it has, or that the learner is a tree. `GradientBoost` takes both as arguments, finds the start numerically, and arrives at the same scores.
"""

# %%
model = GradientBoost(loss, weak_learner=stump, n_estimators=50, learning_rate=0.2)
model.fit(X_calls, calls)

np.allclose(model.predict(X_calls), score, rtol=0, atol=1e-6)

# %% [markdown] tags=["slide"]
r"""
### Fifty stumps under Poisson loss

The model gives the score $F$. The expected count is $e^F$.
"""

# %% tags=["same-slide", "hide-code"] alt="Simulated counts, high on the left and low on the right. The exponential of the boosted score is a staircase that follows their true mean and stays above zero."
ax = plot_fit(X_calls, calls, lambda grid: np.exp(model.predict(grid)), true_mean)
ax.set(ylabel="count", yticks=range(0, 15, 2))
ax.legend()
plt.show()

# %% [markdown] tags=["slide"]
r"""
## With trees, search each leaf

No row is in two leaves, so each leaf can have a line search of its own. Its **leaf value** is

$$v = \arg\min_c \sum_{i \text{ in the leaf}} L(y_i,\ F_i + c).$$

The pseudo-residuals choose the groups. The loss chooses how far each moves.
"""

# %% [markdown]
r"""
The round can only gain by this, since the leaves are still free to choose the values that one shared $\rho$ gave them. On our five rows the shared search found $-5$ and $3\frac13$, with $J = 10\frac23$. Left to themselves the leaves do a little better:
"""

# %%
by_leaf = next(GradientBoost("absolute", learning_rate=1).fit_steps(X5, y5))
left, right = by_leaf.tree.value[1:]

print(f"leaf values {left:g} and {right:g}; J = {np.abs(y5 - by_leaf.after).sum():g}")

# %% [markdown]
r"""
This is what the package does unless you pass a `weak_learner`, and it is the round that lesson 1 showed you without explanation. Here it is again.
"""

# %%
show_source(gradient_round)

# %% [markdown]
r"""
- **Before step 1.** `fit` holds what stays the same all through the fit, and `previous.after` holds the scores that the last round left. `sample` lists the rows drawn for this round, if you subsample as in lesson 2. `fit.group` picks out some rows' targets and scores, and their weights if they have any. `for_round` lets a loss adjust itself to the present misses. Only Huber's does so (lesson 4).
- **Step 1** is the negative gradient, with a check that it has one finite number for each row.
- **Step 2** is the stand-in: a least-squares tree, whatever the loss. `partition` records which rows fell in which leaf.
- **Step 3** gives each group its leaf value $v$, which makes the partition into a tree. The built-in losses have a formula for `leaf_value`, and one like our `PoissonLoss` inherits a numerical search. `damped` returns the value untouched, except for the classification losses of lesson 6, whose formula is approximate and can overshoot.
- **Step 4** adds `rate`, which is $\nu$, times each row's leaf value. There is no $\rho$, because the leaf values have taken over its job.

The `GradientStep` at the end is only a record, from which the tables in these lessons are drawn.
"""

# %% [markdown] tags=["slide"]
r"""
## Forward stagewise fitting

Boosting builds a sum, $F_M = F_0 + \nu \sum_{m=1}^{M} \rho_m h_m$, one term at a time, and *never goes back* to adjust an earlier term.

What if each term is a straight line in just one feature?
"""

# %% [markdown]
r"""
Choosing all $M$ terms together would be a hopeless search. Choosing the best next term, with the others frozen, is called **forward stagewise** fitting. For most losses even that is hard, and gradient boosting is a cheap way to do it approximately: least squares picks the term, and the line search sizes it.

It is easiest to watch with a learner whose sum we can read. `OneColumnLeastSquares` regresses the pseudo-residuals on each feature in turn, and keeps the one line that fits best. The boosted sum is then a linear model, and each round changes just one of its slopes.

The data are real: 442 diabetes patients, from Efron, Hastie, Johnstone and Tibshirani (2004), as shipped with scikit-learn. The target measures how far the disease had progressed a year later. We take five of the features, each scaled to standard deviation 1: age, body mass index, blood pressure, and two blood measurements, `s3` and `s5`.
"""

# %%
patients, progress = load_diabetes(return_X_y=True, as_frame=True)
patients = patients[["age", "bmi", "bp", "s3", "s5"]]
patients = patients / patients.std()

linear = GradientBoost(weak_learner=OneColumnLeastSquares(), n_estimators=500)
slopes = np.zeros((501, 5))  # row m holds the five slopes after round m
for each in linear.fit_steps(patients, progress):
    line = each.tree  # a step calls its learner "tree", whatever it is
    slopes[each.round :, line.feature_] += each.weight * line.slope_  # weight is ν × ρ

least_squares = LinearRegression().fit(patients, progress).coef_

# %% [markdown] tags=["slide"]
r"""
### Linear regression, in slow motion
"""

# %% tags=["same-slide", "hide-code"] alt="Five slopes against the round. Those of bmi and s5 leave zero first, then bp and s3, and age last. Each ends on its least-squares value."
_, ax = plt.subplots()
rounds = np.arange(1, 501)
for name, path, goal in zip(patients, slopes.T, least_squares, strict=True):
    (curve,) = ax.step(rounds, path[1:], where="post", label=name)
    ax.plot(560, goal, "<", color=curve.get_color())
ax.set(xscale="log", xlabel="round", ylabel="slope")
ax.set_xticks([1, 10, 100, 500], ["1", "10", "100", "500"])
ax.set_title("Triangles mark the slopes of ordinary least squares")
ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))
plt.show()

# %%
columns = {f"round {m}": slopes[m] for m in (10, 30, 500)}
table({"feature": patients.columns, **columns, "least squares": least_squares}, 1)

# %% [markdown]
r"""
The features enter one by one, the most useful first, and by round 500 the slopes are those of ordinary least squares. Stop at round 30 and you have a different model: every slope is shrunk towards zero, and age has not been used at all. If you know the lasso, you will recognise the picture. It also shows what lesson 2's early stopping does: it halts on the road from the simplest model to the closest fit.
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "the descent is over the trees' parameters"

A neural network is trained by nudging its weights down their gradient. Does boosting nudge thresholds and leaf values?

Take a fitted model, and slide its first threshold.
"""

# %% tags=["slide", "hide-code"] alt="The training loss against the first stump's threshold is a staircase: flat between neighbouring training points, with a jump at each."
sine = LSBoost(n_estimators=20, learning_rate=0.3).fit(X, y)
first = sine.trees_[0]
the_rest = sine.predict(X) - 0.3 * first.predict(X)

thresholds = np.linspace(2.6, 3.6, 1000)
moved = [the_rest + 0.3 * np.where(X[:, 0] < t, *first.value[1:]) for t in thresholds]

_, ax = plt.subplots(figsize=(7.5, 3.4))
ax.plot(thresholds, [SquaredError().value(y, F).sum() for F in moved], c=style.MODEL)
ax.axvline(first.threshold[0], color=style.MARK, linestyle=":", linewidth=1.5)
ax.set(xlabel="threshold of stump 1 (dotted: as fitted)", ylabel="total loss J")
ax.set_title("A threshold has no slope to follow")
plt.show()

# %% [markdown]
r"""
Until the threshold crosses a training point no score changes, and then the loss jumps. Its slope is zero or undefined, so gradient descent could not move a threshold if it tried. Leaf values do have slopes, but once its round is over a tree is never touched again. Boosting makes progress by *adding* parameters, not by adjusting those it has.

Here is a sharper test. A nearest-neighbour regressor has no weights or thresholds at all: it just averages the targets of the nearest training rows, 30 of them here. If boosting descended on parameters, it would have nothing to work with.
"""

# %% [markdown] tags=["slide"]
r"""
### Boosting a learner with no parameters to adjust
"""

# %% tags=["same-slide", "show-code"]
neighbours = KNeighborsRegressor(n_neighbors=30)
boosted = GradientBoost(weak_learner=neighbours, n_estimators=10, learning_rate=0.3)
boosted.fit(X, y)

shown = [0, 1, 2, 5, 10]
table({"round": shown, "mean training loss": boosted.train_loss_[shown]}, digits=3)

# %% [markdown]
r"""
The loss falls just the same. The gradient is taken with respect to the *scores*, and each step adds a whole function to the model. Hence the title of this lesson.

## Exercises

As before, replace each `...` and run the cell. `catalog["name"].hint()` and `.solution()` are there if you need them.

### 1. A step by hand

The loss is $L = \frac14 (y - F)^4$. Three rows have targets 3, 0, 7 and scores 1, 1, 4. Take one step of steepest descent with $\nu = 0.1$, no learner and no line search. What are the new scores?
"""

# %%
new_scores = ...

catalog["descent-step"].check(new_scores)

# %% [markdown]
r"""
### 2. Predict: a loss in other units

You boost stumps under squared loss, with a line search. A friend does the same, but with the loss $100 \times \frac12 (y - F)^2$. In the first round your friend's scores move

(a) 100 times as far as yours, (b) exactly as far, (c) a hundredth as far.
"""

# %%
choice = "..."  # a letter, inside the quotes

catalog["rescaled-loss"].check(choice)

# %% [markdown]
r"""
### 3. On paper: the line search for squared loss

The rows have residuals $r_i$, and the learner gives any values $h_i$. Find the $\rho$ that makes the total squared loss least, and hand in your formula for arrays `r` and `h`. Then show that it equals 1 when $h$ is a tree fitted to $r$.
"""


# %%
def best_rho(r, h):
    return ...


catalog["line-search-formula"].check(best_rho)

# %% [markdown]
r"""
### 4. Write a loss

A baker loses more by running out of bread than by baking too much. **Quantile loss** prices the two kinds of miss differently, by a number $\tau$ ("tau") between 0 and 1:

$$L(y, F) = \begin{cases} \tau\, (y - F) & \text{if } y > F, \\ (1 - \tau)\, (F - y) & \text{otherwise.} \end{cases}$$

Write it, with its pseudo-residuals. Both methods take arrays and return one number for each row. The check tries your formulas, and then plugs your class into `GradientBoost`.
"""


# %%
class QuantileLoss(Loss):
    def __init__(self, tau):
        self.tau = tau

    def value(self, y, score):
        return ...

    def pseudo_residuals(self, y, score):
        return ...


verdict = catalog["quantile-loss"].check(QuantileLoss)
verdict

# %% [markdown]
r"""
Once that passes, the next cell boosts with your loss at $\tau = 0.1$ and at $\tau = 0.9$. Before you run it, guess what share of the points will lie between the two fits.
"""

# %% alt="Once the exercise is solved: two staircases that enclose most of the sine data, one along its lower edge and one along its upper edge."
if verdict.correct:
    low, high = (
        GradientBoost(QuantileLoss(tau), learning_rate=0.2).fit(X, y).predict
        for tau in (0.1, 0.9)
    )
    ax = plot_fit(X, y, low)
    plot_fit(X, y, high, ax=ax)
    ax.set_title(f"{np.mean((low(X) <= y) & (y <= high(X))):.0%} lie between the fits")
    plt.show()

# %% [markdown] tags=["slide"]
r"""
## Recap

- Boosting is gradient descent on the scores.
- The pseudo-residual is the negative gradient. Under squared loss, it is the residual.
- A weak learner copies it, so that the step reaches new rows.
- A line search sizes the step. Trees get one for each leaf.
"""

# %% [markdown]
r"""
We can now boost with any loss that has a slope. Lesson 4 asks which one to choose when some of the targets are wrong.

**Read on.** The argument of this lesson is that of Friedman, "Greedy function approximation: a gradient boosting machine" (*Annals of Statistics*, 2001). Chapter 10 of Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*, retells it. For boosting one feature at a time, see Bühlmann and Hothorn, "Boosting algorithms: regularization, prediction and model fitting" (*Statistical Science*, 2007). The diabetes data are from the paper "Least angle regression" (*Annals of Statistics*, 2004), which connects forward stagewise fitting to the lasso.
"""
