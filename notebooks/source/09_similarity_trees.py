# %% [markdown] tags=["slide"]
r"""
# 9. Similarity trees

On the training rows, another split never hurts. So a least-squares tree splits until we stop it.

What if a tree had to **pay** for its leaves?
"""

# %% [markdown]
r"""
That is the idea inside XGBoost, one of the most widely used boosting libraries. Its loop is the one you know: fit a tree to what is left, and add a share of it. What is new is the tree. Two prices, $\lambda$ ("lambda") and $\gamma$ ("gamma"), are written into the error that the tree tries to lower, and its leaf values, its splits and its size all follow from them.

By the end of this lesson you will be able to grow and prune such a tree with a pencil, for regression or for two classes, and get the numbers that XGBoost gets. You do not need XGBoost installed.

**To bring this lesson to life in Jupyter, choose *Run ▸ Run All Cells*.** Until then its labs are still pictures.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np

from teachboost import (
    SimilarityBoostClassifier,
    SimilarityBoostRegressor,
    SimilarityTree,
    datasets,
    labs,
)
from teachboost.exercises import catalog
from teachboost.views import show_source, sketch_growth, style, table, use_style

use_style()

# %% [markdown] tags=["slide"]
r"""
## Four doses

A made-up drug helps at middling doses, and harms at low and high ones. Every score starts at $F_0 = 0.5$.
"""

# %%
X, y = datasets.load_dosage()
x = X["dosage"].to_numpy()
r = y.to_numpy() - 0.5

# %% tags=["same-slide", "hide-code"] alt="Four doses and their effects, each joined to the starting score of 0.5. The residuals are −10.5, 6.5, 7.5 and −7.5."
_, ax = plt.subplots(figsize=(7.5, 3.4))
ax.axhline(0.5, color=style.MODEL, label="start")
ax.vlines(x, 0.5, y, color=style.DATA, linewidth=1)
ax.plot(x, y, "o", color=style.DATA, markersize=10)
for dose, residual in zip(x, r, strict=True):
    label = f"r = {residual:g}".replace("-", "−")
    ax.text(dose + 0.3, 0.5 + residual / 2, label, va="center", fontsize="small")
ax.set(xlabel="dosage", ylabel="effect", xlim=(5, 40), ylim=(-12, 10))
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
r"""
The example, and the name *similarity*, come from Josh Starmer's StatQuest videos on XGBoost. So does the start of 0.5, which was the library's default for years. It now starts at the mean, as we did in lesson 1, but any start will do. The first tree is to be fitted to the four residuals $r_i = y_i - F_0$.
"""

# %% [markdown] tags=["slide"]
r"""
## The first price: $\lambda$

A leaf with $n$ rows and leaf value $v$ pays for its errors, and also for the size of $v$:

$$\text{cost} = \sum_i (r_i - v)^2 + \lambda v^2 = \sum_i r_i^2 - 2Rv + (n + \lambda)\,v^2,$$

where $R = \sum_i r_i$, and the sums run over the leaf's rows.
"""

# %% [markdown]
r"""
We choose $\lambda \ge 0$; with $\lambda = 0$ the cost is plain squared error. The second form comes from multiplying out the square, and shows that the cost is a parabola in $v$. Its slope is $-2R + 2(n + \lambda)v$, which is zero at $v = R/(n + \lambda)$. Put that $v$ back in, and the last two terms come to $-R^2/(n + \lambda)$.
"""

# %% [markdown] tags=["slide"]
r"""
### The best value, and what it saves

$$\text{leaf value} = \frac{R}{n + \lambda} \qquad\qquad \text{similarity} = \frac{R^2}{n + \lambda}$$

The **similarity** is how much that value lowers the cost, compared with adding nothing.
"""

# %% [markdown]
r"""
The leaf value is a mean, taken as if the leaf held $\lambda$ extra rows whose residuals are zero. It takes many real rows to outvote them.

The similarity earns its name because the residuals are summed *before* they are squared. With $\lambda = 0$, residuals of 7 and 7 have similarity $14^2/2 = 98$: they agree, and one value corrects both. Residuals of 7 and −7 are just as large, but have similarity 0: whatever helps one harms the other.
"""

# %% [markdown] tags=["slide"]
r"""
## The gain of a split

Two leaves take the place of one. The **gain** is how much more they save.
"""


# %% tags=["same-slide", "show-code"]
def similarity(r, reg_lambda):
    return r.sum() ** 2 / (len(r) + reg_lambda)


def gain(x, r, threshold, reg_lambda):
    left = similarity(r[x < threshold], reg_lambda)
    right = similarity(r[x >= threshold], reg_lambda)
    return left + right - similarity(r, reg_lambda)


thresholds = (x[:-1] + x[1:]) / 2
table({"threshold": thresholds, "gain": [gain(x, r, t, 0) for t in thresholds]}, 2)

# %% [markdown]
r"""
The $\sum r_i^2$ in the cost is the same however the rows are divided, which is why only similarities appear. (The code says `reg_lambda`, as XGBoost does, because `lambda` is a Python keyword.)

Check the winner, with $\lambda = 0$. All four residuals sum to −4, so the root's similarity is $16/4 = 4$. Splitting at 15 puts −10.5 on the left, with similarity 110.25. The other three sum to 6.5, with similarity $6.5^2/3 = 14.08$. The gain is $110.25 + 14.08 - 4 = 120.33$. At $\lambda = 0$ this is exactly lesson 1's gain, the fall in squared error.
"""

# %% [markdown] tags=["slide"]
r"""
### Which leaf will $\lambda$ shrink more?

The left leaf has one row, and the right has three. Decide, then raise $\lambda$ to 1.
"""

# %% tags=["same-slide"]
labs.dosage_split()

# %% [markdown]
r"""
The left leaf loses half of its value, from −10.5 to −5.25. The right loses only a quarter, from 2.167 to 1.625. Each keeps the share $n/(n + \lambda)$, so $\lambda$ bears hardest on the leaves with the least evidence behind them. A learning rate, by contrast, shrinks every leaf alike. The gain falls too, from 120.33 to 62.49.

Now move the threshold to 22.5. It looks like a fair split, two rows each way, but each side holds one positive and one negative residual. They cancel, and there is almost nothing to gain.
"""

# %% [markdown] tags=["slide"]
r"""
## Split again

The left leaf has one row, and is finished. The right leaf, node 2, has two thresholds to try.
"""

# %% tags=["same-slide", "show-code"]
tree = SimilarityTree(max_depth=2, reg_lambda=0).fit(X, r)

columns = ["threshold", "left similarity", "right similarity", "gain"]
table(tree.candidates(node=2)[columns], digits=2)

# %% [markdown]
r"""
`SimilarityTree` does the search that we have just done, in every node. Here the parent is node 2, whose similarity we found to be 14.08, so splitting at 30 gains $98 + 56.25 - 14.08 = 140.17$. We allowed two levels of splits, and so the tree is complete.
"""

# %% [markdown] tags=["slide"]
r"""
### The grown tree
"""

# %% tags=["same-slide"]
sketch_growth(tree.growth_)

# %% [markdown]
r"""
Notice that the second split gains *more* than the first. The root could cut off only one end of the hump, and its right leaf was still a mixture. Its real service was to make the second split possible.
"""

# %% [markdown] tags=["slide"]
r"""
## The second price: $\gamma$

Every leaf also pays a flat fee, $\gamma$. A split adds one leaf, so it pays its way if

$$\text{gain} - \gamma \ge 0.$$

Our root gains 120.33, and the split beneath it 140.17. With $\gamma = 130$, how many leaves will the tree have?
"""

# %% [markdown]
r"""
It is natural to reason that the root cannot pay, so it is never split, and the tree is a single leaf. Decide whether you agree before you read on.
"""

# %% [markdown] tags=["slide"]
r"""
### Misconception: "$\gamma$ stops growth from the top"
"""

# %% tags=["same-slide"]
SimilarityTree(max_depth=2, reg_lambda=0, gamma=130).fit(X, r).show()

# %% [markdown]
r"""
All three leaves are still there. (For now, read *cover* in the table as the number of rows.) The tree is first grown to its full depth, with no regard to $\gamma$, and only then **pruned**, from the leaves up. A split can be removed only when both of its children are leaves. The split at 30 pays its way and stays, so the root never comes up for removal.

There is good reason to work in this order. We have just seen that a modest split can open the way to a better one, and the only way to find out is to grow it and look.

Raise $\gamma$ past 140.17 and the lower split goes. That exposes the root, which goes too:
"""

# %%
bare = SimilarityTree(max_depth=2, reg_lambda=0, gamma=150).fit(X, r)

print("node 2 was", bare.why(2))
print("node 0 was", bare.why(0))
print(f"leaves: {bare.tree_.n_leaves}, with value {bare.tree_.value[0]:g}")

# %% [markdown] tags=["slide"]
r"""
## The whole tree: grow down, prune up
"""


# %% tags=["same-slide", "show-code"]
def grow(x, r, depth, reg_lambda, gamma):
    """Each row's leaf value, and whether this node stays split. x is sorted."""
    as_leaf = np.full(len(r), r.sum() / (len(r) + reg_lambda))
    gains = {t: gain(x, r, t, reg_lambda) for t in (x[:-1] + x[1:]) / 2}
    if depth == 0 or not gains or max(gains.values()) < 0:
        return as_leaf, False
    t = max(gains, key=gains.get)
    left, left_split = grow(x[x < t], r[x < t], depth - 1, reg_lambda, gamma)
    right, right_split = grow(x[x >= t], r[x >= t], depth - 1, reg_lambda, gamma)
    if gains[t] < gamma and not (left_split or right_split):
        return as_leaf, False
    return np.concatenate([left, right]), True


# %% [markdown]
r"""
To stay short, this takes the values of `x` to be sorted and all different, as ours are. Look at where `gamma` is first tested: *after* both children have been grown.

One thing does stop growth on the way down, and that is a negative gain. It cannot happen when $\lambda = 0$, but with $\lambda = 1$ it can. The residuals 6.5 and 7.5 together have similarity $14^2/3 = 65.33$. Apart, they have only $6.5^2/2 + 7.5^2/2 = 49.25$, because now each of them has an imaginary zero to outvote. So $\lambda$ turns some splits down even when $\gamma = 0$.

Boosting goes on as before. In round $m$ we grow a tree $T_m$: not $h_m$, since we shall soon need the letter $h$ for something else. Then $F_m = F_{m-1} + \nu\,T_m$. XGBoost calls the learning rate $\eta$ ("eta"), and sets it to 0.3 unless told otherwise.
"""

# %% [markdown] tags=["slide"]
r"""
### Three rounds, by our code and by the package's
"""

# %% tags=["same-slide", "show-code"]
scores = {"effect": y, "start": np.full(4, 0.5)}
score = scores["start"]
for m in (1, 2, 3):
    values, _ = grow(x, y.to_numpy() - score, depth=2, reg_lambda=0, gamma=0)
    score = scores[f"round {m}"] = score + 0.3 * values

model = SimilarityBoostRegressor(
    n_estimators=3, max_depth=2, reg_lambda=0, base_score=0.5
)
table(scores | {"package": model.fit(X, y).predict(X)})

# %% [markdown]
r"""
In round 1 the first row moves to $0.5 + 0.3 \times (-10.5) = -2.65$, and the two middle rows to $0.5 + 0.3 \times 7 = 2.6$. Each round closes three tenths of the gap between a leaf's score and its mean effect. The last two columns agree.
"""

# %% [markdown] tags=["slide"]
r"""
## Both prices at once

With $\gamma = 130$, the first tree is kept whole. What will happen to the second? Decide, then move to round 2.
"""

# %% tags=["same-slide"]
labs.pruning()

# %% [markdown]
r"""
The second tree is pruned to a single leaf. Round 1 took three tenths off the residuals, and gains go as their square, so each gain is about half what it was. The price has not changed. All that the later rounds can do is to shift the four scores together.

- Set $\gamma = 0$, and play the rounds. The model closes in on the data.
- Set $\gamma = 10$, and play again. Four trees keep their splits, and then the model stalls well short of the data. So $\gamma$ also acts as a kind of early stopping.
- Go back to round 1 and $\gamma = 130$, and raise $\lambda$ to 1. The gains fall to 62.49 and 82.90, and the tree that survived before is gone. The two prices work together: a larger $\lambda$ makes the same $\gamma$ harsher.

Four rows can show what the prices do, but not what they ought to be. On real data, choose them by cross-validation, as in lesson 2.
"""

# %% [markdown] tags=["slide"]
r"""
## Any smooth loss is nearly a parabola

$$L(y_i, F_i + v) \;\approx\; L(y_i, F_i) - \tilde r_i\,v + \tfrac12 h_i\,v^2$$

The pseudo-residual $\tilde r_i = -\partial L/\partial F$ says which way is downhill. The **cover** $h_i = \partial^2 L/\partial F^2$ says how soon the slope levels off.
"""

# %% [markdown]
r"""
Our formulas came from the cost being a parabola in $v$. For a loss $L$ other than squared error it is not one, but Taylor's expansion to second order supplies the parabola that fits best near $v = 0$. Both derivatives are taken at row $i$'s current score, $F_i$.

Here is the fit for the deviance of lesson 6, in a leaf with three rows of class 1 and one of class 0, all at a score of 0.
"""

# %% tags=["same-slide", "hide-code"] alt="The deviance of a leaf against its leaf value, with the parabola that touches it at zero. The parabola is lowest at 1 and the deviance at 1.1."
from teachboost.losses import BinomialDeviance

deviance, classes, now = BinomialDeviance(), np.array([1.0, 1, 1, 0]), np.zeros(4)
v = np.linspace(-1, 3, 200)
exact = [deviance.value(classes, now + step).sum() for step in v]
R, H = (
    deviance.pseudo_residuals(classes, now).sum(),
    deviance.curvature(classes, now).sum(),
)
parabola = deviance.value(classes, now).sum() - R * v + H * v**2 / 2

_, ax = plt.subplots(figsize=(7.5, 3))
ax.plot(v, exact, color=style.LOSSES["deviance"], label="deviance")
ax.plot(v, parabola, "--", color=style.TREE, label="parabola")
ax.axvline(R / H, color=style.MARK, linestyle=":", linewidth=1.5)
ax.set(xlabel="leaf value v", ylabel="the leaf's loss")
ax.legend(loc="upper left", bbox_to_anchor=(0.17, 1))
plt.show()

# %% [markdown]
r"""
The parabola is lowest at $v = 1$, and the true loss at $\ln 3 = 1.10$. That is near enough, for we take only a share of the step, and the next round fits a new parabola.

Now sum the expansion over a leaf's rows, and write $R = \sum \tilde r_i$ and $H = \sum h_i$. Double it, since our squared *loss* is $\tfrac12 r^2$ while our cost used $r^2$, and add the price $\lambda v^2$. What we get is the cost that we began with, but with $H$ in place of $n$.
"""

# %% [markdown] tags=["slide"]
r"""
### The same formulas, with cover for rows

$$\text{cost} \approx \text{constant} - 2Rv + (H + \lambda)\,v^2, \qquad R = \sum_i \tilde r_i, \quad H = \sum_i h_i$$

$$\text{leaf value} = \frac{R}{H + \lambda} \qquad\qquad \text{similarity} = \frac{R^2}{H + \lambda}$$

| Loss | $\tilde r$ | $h$ |
|---|---|---|
| squared | $y - F$ | $1$ |
| deviance | $y - p$ | $p(1 - p)$ |
"""

# %% [markdown]
r"""
Under squared loss each row's cover is 1, so $H = n$ and nothing has changed. For two classes the score is the log-odds, the probability of class 1 is $p = 1/(1 + e^{-F})$, and lesson 6 found $\tilde r = y - p$. Since $dp/dF = p(1 - p)$, differentiating once more gives $h = p(1 - p)$. In both cases $\tilde r$ is the target less its prediction, so the displays simply say *residual*.

With $\lambda = 0$ the leaf value is lesson 6's Newton step. But there the splits were chosen by least squares, and the second derivative came in only afterwards. Here it helps to choose the splits as well.

Let us ask of each dose only whether it helped: $y = 0, 1, 1, 0$. We start at $p = 0.5$, which is a score of 0.
"""

# %% [markdown] tags=["slide"]
r"""
## Two classes: did the dose help?
"""

# %% tags=["same-slide"]
helped = (y > 0).astype(int)
classifier = SimilarityBoostClassifier(max_depth=2, reg_lambda=0, base_score=0.5)
next(classifier.fit_steps(X, helped))

# %% [markdown]
r"""
Nothing happened! The verdict says why. XGBoost has a third control, `min_child_weight`, the least cover that a leaf may have, and its default is 1. In regression that asks for one row, which is no demand at all. But here a row covers only $0.5 \times 0.5 = 0.25$, so a leaf needs four rows, and we have only four in all.

A row that the model is already sure of counts for still less. At $p = 0.99$ its cover is 0.0099, and it takes about a hundred such rows to make a leaf. That is deliberate: where $H$ is tiny the parabola is nearly flat, and $R/H$ can be a wild leap. $\lambda$ guards against the same danger. For our toy we lift the limit.
"""

# %% [markdown] tags=["slide"]
r"""
### With `min_child_weight=0`
"""

# %%
classifier.set_params(min_child_weight=0, n_estimators=1)
(step,) = classifier.fit_steps(X, helped)

# %% tags=["same-slide"]
sketch_growth(step.growth)

# %%
p = classifier.predict_proba(X)[:, 1]
table({"dosage": x, "y": helped, "new score": step.after, "new p": p})

# %% [markdown]
r"""
The two middle rows have $R = 0.5 + 0.5 = 1$ and $H = 0.25 + 0.25 = 0.5$, so their leaf value is 2. That is a step in log-odds, not a probability. Their score becomes $0 + 0.3 \times 2 = 0.6$, and $p = 1/(1 + e^{-0.6}) = 0.6457$. (At the root, 15 and 30 tie. Either leads to the same three leaves.)

One round serves for quantities and for classes. Here it is, from the package's source.
"""

# %%
from teachboost.boosting.similarity import similarity_round

show_source(similarity_round)

# %% [markdown]
r"""
Only step 1 knows which loss we have; a cover of `None` stands for 1 in every row. Set it beside the round of lesson 3, and you will see that a step has gone. There the tree was grown first, and the loss was then asked for each leaf's value. Here the cover carries the loss into the search, so the same two sums choose the splits and fill the leaves.
"""

# %% [markdown] tags=["slide"]
r"""
## Is this really XGBoost?

Ten rounds with both prices in play, here by teachboost:
"""

# %% tags=["same-slide", "show-code"]
settings = {"n_estimators": 10, "max_depth": 2, "learning_rate": 0.3}
settings |= {"base_score": 0.5, "reg_lambda": 1, "min_child_weight": 0}

effect = SimilarityBoostRegressor(gamma=10, **settings).fit(X, y)
helps = SimilarityBoostClassifier(gamma=0.4, **settings).fit(X, helped)

print("effect:", *(f"{value:.3f}" for value in effect.predict(X)))
print("p:", *(f"{value:.3f}" for value in helps.predict_proba(X)[:, 1]))

# %% [markdown] tags=["slide"]
r"""
### XGBoost prints the same two lines

```python
from xgboost import XGBClassifier, XGBRegressor

effect = XGBRegressor(tree_method="exact", gamma=10, **settings).fit(X, y)
helps = XGBClassifier(tree_method="exact", gamma=0.4, **settings).fit(X, helped)

print("effect:", *(f"{value:.3f}" for value in effect.predict(X)))
print("p:", *(f"{value:.3f}" for value in helps.predict_proba(X)[:, 1]))
```

But keep `tree_method="exact"`. The default method applies $\gamma$ from the top.
"""

# %% [markdown]
r"""
If you have XGBoost (`pip install xgboost`), paste that into a new cell and run it. The course's tests run this very code and compare the lines. Beyond about six digits the two would differ, because XGBoost computes in single precision.

The warning matters. This lesson has described XGBoost's *exact* method. Since version 2.0 the library's default is `tree_method="hist"`, which is much faster on large tables because it sorts each feature into bins and tries only the thresholds between them. It uses the same similarities, gains and leaf values, but it does refuse a split that gains less than $\gamma$ on the way down. Given our first tree with $\lambda = 0$ and $\gamma = 130$, `"exact"` keeps three leaves and `"hist"` keeps one. So what was a misconception about the algorithm in this lesson is the truth about that one, and the same $\gamma$ can give you two different models.

## Exercises

Replace each `...` with your answer. `catalog["name"].hint()` and `catalog["name"].solution()` are there if you need them.

### 1. A split by hand

In a regression, four rows at $x = 1, 2, 3, 4$ have residuals −7, −5, 2 and 4. They are split at 2.5, with $\lambda = 2$. Give three numbers: the gain, the left leaf value and the right leaf value.
"""

# %%
gain_and_leaf_values = ...

catalog["similarity-gain"].check(gain_and_leaf_values)

# %% [markdown]
r"""
### 2. Predict: new units

With $\lambda = 0$, a $\gamma$ of 200 prunes the first dosage tree to a single leaf. Now the effect is recorded in smaller units, so that every $y$, and the start, is 10 times as large. To keep up, we set $\gamma = 2000$. The first tree will have

(a) one leaf, (b) two leaves, (c) three leaves.
"""

# %%
choice = "..."  # a letter, inside the quotes

catalog["gamma-in-new-units"].check(choice)

# %% [markdown]
r"""
### 3. Write the similarity, for any loss

The lesson's `similarity` knew only squared loss. Write the general one. The arrays `r` and `h` hold the pseudo-residuals and the covers of a node's rows.
"""


# %%
def node_similarity(r, h, reg_lambda):
    return ...


catalog["similarity"].check(node_similarity)

# %% [markdown]
r"""
### 4. On paper: a loss for counts

When $y$ is a count, such as a day's calls to a help line, it is usual to predict its mean as $e^F$ and to use the Poisson loss, $L(y, F) = e^F - yF$. Derive the leaf value of a similarity tree under this loss. The arrays `y` and `score` hold the leaf's rows.
"""


# %%
def count_leaf_value(y, score, reg_lambda):
    return ...


catalog["count-leaf-value"].check(count_leaf_value)

# %% [markdown]
r"""
### 5. Write the pruning

A grown tree comes as two arrays, with an entry for each node. Node 0 is the root. If `left[node]` is −1 the node is a leaf; otherwise its children are `left[node]` and `left[node] + 1`, and `gain[node]` is its split's gain. Children always have higher numbers than their parent.

Return `True` or `False` for each node: is it still a split after pruning? The dosage tree has `left = [1, -1, 3, -1, -1]` and `gain = [120.33, 0, 140.17, 0, 0]`, and for $\gamma = 130$ the answer is `[True, False, True, False, False]`.
"""


# %%
def survivors(left, gain, gamma):
    return ...


catalog["pruning"].check(survivors)

# %% [markdown] tags=["slide"]
r"""
## Recap

- Leaf value $= R/(H + \lambda)$, and similarity $= R^2/(H + \lambda)$.
- Gain = left + right − parent.
- $\lambda$ shrinks small leaves most.
- The exact method grows first, then prunes by $\gamma$ from the leaves up.
- A loss supplies just two derivatives.
"""

# %% [markdown]
r"""
Every split in a fitted model has a gain. Lesson 10 adds them up, to ask which features the model has relied on.

**Read on.** Section 2 of Chen and Guestrin, "XGBoost: a scalable tree boosting system" (*KDD*, 2016), derives these formulas. It works with the gradient $g_i = -\tilde r_i$, so its leaf value has a minus sign. It also does not double the loss, so its gain has a factor of ½ that the library's, like ours, does not.
"""
