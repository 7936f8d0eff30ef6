# %% [markdown] tags=["slide"]
r"""
# 6. Losses for classification

Gradient boosting descends a loss. AdaBoost shifts weights and counts votes.

Are they two ideas, or one?
"""

# %% [markdown]
r"""
One. We shall find the loss that AdaBoost descends, and once we have it we can ask things that the recipe could not answer. What does the score mean? Is there a better loss? Must a leaf vote $\pm 1$? By the end you will be able to derive AdaBoost from its loss, work out a leaf value under the deviance, and judge whether a booster's probabilities can be believed.

This lesson builds on lessons 3 and 5. Lesson 0 has a primer on log-odds.

**To bring this lesson to life in Jupyter, choose *Run ▸ Run All Cells*.** Until then its labs are still pictures.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import StratifiedKFold
from sklearn.tree import DecisionTreeRegressor

from teachboost import AdaBoost, GradientBoostClassifier, datasets, labs, losses
from teachboost.exercises import catalog
from teachboost.views import style, table, use_style

use_style()

# %% [markdown] tags=["slide"]
r"""
## What are we aiming at?

Write the class as $s = \pm 1$, and predict the sign of the score $F$. A row is right when its **margin** $sF$ is positive.

The best possible rule, the **Bayes classifier**, predicts whichever class is the more probable at $x$.
"""

# %% [markdown]
r"""
As in lesson 5, the class $y$ is 0 or 1, and $s = 2y - 1$. Let $p$ be the true probability of class 1 at some $x$. Predicting 1 there is wrong with probability $1 - p$, and predicting 0 is wrong with probability $p$. So nobody can do better than to predict 1 just where $p > \frac12$. We do not know $p$, but we would like the sign of our score to agree with that rule.

Why not descend the number of mistakes itself? Because a small change in a score almost never changes its sign. The gradient is zero, and there is no downhill to follow. We need a smooth loss that falls as the margin grows.
"""

# %% [markdown] tags=["slide"]
r"""
## A count of mistakes has no slope

So use a smooth function of the margin $sF$: the **exponential loss** $\exp(-sF)$, or the **deviance** $\ln(1 + \exp(-sF))$.
"""

# %% tags=["same-slide", "hide-code"] alt="Three losses against the margin. The count of mistakes is a step at zero. Both smooth losses fall as the margin grows; to the left the exponential loss climbs ever faster, and the deviance becomes a straight line."
LOSSES = {"exponential": losses.Exponential(), "deviance": losses.BinomialDeviance()}
margin = np.linspace(-3, 3, 601)

_, ax = plt.subplots(figsize=(7.5, 3.3))
ax.plot(margin, margin <= 0, color=style.MARK, linewidth=1.5, label="a mistake")
for name, loss in LOSSES.items():
    cost = loss.value(np.ones_like(margin), margin)
    ax.plot(margin, cost, color=style.LOSSES[name], label=name)
ax.set(xlabel="margin sF (wrong below 0, right above)", ylabel="loss", ylim=(-0.1, 5))
ax.legend()
plt.show()

# %% [markdown]
r"""
Both still slope to the right of zero, so both go on rewarding a wider margin when a row is already right. That is why AdaBoost kept working after its training error reached zero. They differ on the left, and that will matter when labels are wrong. We take the exponential loss first.
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "AdaBoost is unrelated to gradient boosting"

Add a stump $h$, which votes $\pm 1$, to the score, with a multiplier $a$. The exponential loss becomes

$$\sum_i \exp\big(-s_i (F_i + a\,h_i)\big) = \sum_i \underbrace{\exp(-s_i F_i)}_{\text{a weight}}\ \exp(-a\, s_i h_i).$$
"""

# %% [markdown]
r"""
Here $F_i$ is row $i$'s score so far, and $h_i$ is short for the vote $h(x_i)$. This is forward stagewise fitting, from lesson 3: the old trees stay as they are, and we choose $h$ and $a$ to make the loss least.

The first factor does not depend on either choice. It just says how much row $i$ counts. Scale these factors to sum to 1, and call them $w_i$. In the second factor, $s_i h_i$ is $+1$ on a right row and $-1$ on a wrong one. If the wrong rows have total weight $e$, the loss has therefore been multiplied by $Z = (1 - e)\exp(-a) + e\exp(a)$.
"""

# %% [markdown] tags=["slide"]
r"""
### All of AdaBoost falls out

A round multiplies the loss by $Z = (1 - e)\exp(-a) + e\exp(a)$.

- **The stump.** For any $a > 0$, $Z$ is least when the weighted error $e$ is least.
- **The say.** $dZ/da = 0$ gives $a = \frac12 \ln\frac{1 - e}{e}$.
- **The update.** Each weight $\exp(-sF)$ is multiplied by $\exp(\mp a)$.
"""

# %% [markdown]
r"""
The derivative is $-(1 - e)\exp(-a) + e\exp(a)$, and setting it to zero gives the very equation by which lesson 5 balanced the right rows against the wrong. So the amount of say is an exact line search.

And the gradient? The pseudo-residual is $\tilde r = -\partial L/\partial F = s\exp(-sF)$: up to scale, the row's sign times its weight. To reweight the rows and to hand the tree pseudo-residuals are two ways of passing on the same information.

The package's AdaBoost only ever multiplies weights by $\exp(\pm a)$. Let us see whether it agrees, on the eight rows of lesson 5.
"""

# %% [markdown] tags=["slide"]
r"""
### The recipe and the loss agree
"""

# %% tags=["same-slide"]
X8, y8 = np.arange(1, 9)[:, None], np.array([1, 1, 1, 1, 0, 0, 1, 0])
exponential = losses.Exponential()

report = []
for step in AdaBoost(n_estimators=4, grower="numpy").fit_steps(X8, y8):
    row_losses = exponential.value(y8, step.before)
    votes = step.tree.predict(X8)
    report.append(
        {
            "round": step.round,
            "weights ∝ exp(−sF)?": np.allclose(
                step.weights, row_losses / row_losses.sum()
            ),
            "say": step.say,
            "line search": exponential.line_search(y8, step.before, votes),
            "mean loss after": exponential.mean(y8, step.after),
            "training error": np.mean((step.after > 0) != y8),
        }
    )
table(report)

# %% [markdown]
r"""
The numerical line search finds the say, every time. The table shows something else, too. A wrong row has $\exp(-sF) \ge 1$, so the training error can never exceed the mean loss. That loss starts at 1 and is multiplied each round by $Z$, which is below 1 whenever $e < \frac12$. If the stumps always beat a coin by some fixed amount, the training error is forced down to zero, although, as round 4 shows, it need not fall at every step.

One part of the recipe does not match. The derivation asks for the stump of least weighted error, and our AdaBoost takes the stump of least Gini impurity. Gini only stands in for the error, so a round may lower the loss by less than it could. The say and the update are exact for whichever stump is chosen. We shall measure the effect of the stand-in shortly.
"""

# %% [markdown] tags=["slide"]
r"""
## What does the score estimate?

Where class 1 has probability $p$, the expected loss is $p\exp(-F) + (1 - p)\exp(F)$. It is least at

$$F = \frac12 \ln\frac{p}{1 - p}, \qquad\text{so}\qquad p = \frac{1}{1 + \exp(-2F)}.$$

AdaBoost's score estimates **half the log-odds**.
"""

# %% [markdown]
r"""
The slope is $-p\exp(-F) + (1 - p)\exp(F)$, which is zero when $\exp(2F) = p/(1 - p)$. This best score is positive just when $p > \frac12$, so its sign is the Bayes classifier. We gave up counting mistakes and have lost nothing by it. We have even gained a probability: a score of 1 means $p = 0.88$.

## The deviance

A statistician would start from the other end. Let the score be the whole log-odds, as in logistic regression, so that the model's probability of class 1 is $p = 1/(1 + \exp(-F))$. From here on $p$ means this estimate. Charge each row minus the logarithm of the probability given to its true class. That probability is $1/(1 + \exp(-sF))$ for either class, so the charge is $\ln(1 + \exp(-sF))$. This is the binomial **deviance**, also called log loss or cross-entropy. (Some books double it.)

Written with $y$, the same loss is $L = \ln(1 + \exp F) - yF$; try $y = 0$ and $y = 1$. Its first derivative is $p - y$, and its second, the **curvature**, is $p(1 - p)$. The mean of $p - y$ is zero when $p$ is the true probability. So the best score is the true log-odds, and once more its sign is the Bayes classifier.

A tree fitted to the pseudo-residuals $\tilde r = y - p$ groups the rows. What value $v$ should a leaf add to their scores? No formula gives the best one, so we replace the leaf's loss by the parabola with the same slope and curvature, and go to the bottom of that. This is one step of **Newton's method**.
"""

# %% [markdown] tags=["slide"]
r"""
## Deviance, and the Newton leaf

The score is the log-odds, the pseudo-residual is $y - p$, and the curvature is $p(1 - p)$. Over one leaf's rows,

$$\sum L(y, F + v) \approx \sum L(y, F) - v \sum (y - p) + \frac{v^2}{2} \sum p(1 - p),$$

which is least at

$$v = \frac{\sum (y - p)}{\sum p(1 - p)}.$$
"""

# %% [markdown]
r"""
The numerator is in units of probability, and the denominator converts it into units of score. Near $p = 0$ or $1$ it takes a large change of score to move the probability at all, so the step is long.

Here is one round on the eight rows, with learning rate $\nu = 1$. Five of them are in class 1, so every score starts at $\ln(5/3) = 0.511$. The stump will put four rows of class 1, and nothing else, in its left leaf. What value will that leaf hold?
"""

# %% [markdown] tags=["slide"]
r"""
### Misconception: "leaves hold probabilities"
"""

# %% tags=["same-slide"]
next(GradientBoostClassifier(learning_rate=1, grower="numpy").fit_steps(X8, y8))

# %% [markdown]
r"""
The leaves hold 1.6 and −1.6, and neither could be a probability. On the left, $v = (4 \times 0.375)/(4 \times 0.2344) = 1.6$. It is a *change in the log-odds*. Those rows move to a score of 2.11, and only then do we convert: $p = 1/(1 + \exp(-2.11)) = 0.89$. Scores can be added without limit, whereas a sum of probabilities would soon leave the range from 0 to 1.

The exponential loss can have Newton leaves as well. Its curvature is $\exp(-sF)$, the weight, so $v = \sum ws / \sum w$: the leaf's weighted mean sign. Unlike a vote, this is near 0 in an evenly mixed leaf, and near $\pm 1$ only in a pure one.
"""

# %% [markdown] tags=["slide"]
r"""
## Boosting the deviance
"""

# %% tags=["same-slide", "show-code"]
X, y = datasets.make_nested_spheres(2000, random_state=0)
score = np.full(len(y), np.log(y.mean() / (1 - y.mean())))

for _ in range(20):
    p = 1 / (1 + np.exp(-score))
    stump = DecisionTreeRegressor(max_depth=1, random_state=0).fit(X, y - p)
    leaves = stump.apply(X)
    for leaf in np.unique(leaves):
        rows = leaves == leaf
        value = np.sum((y - p)[rows]) / np.sum((p * (1 - p))[rows])
        score[rows] += 0.5 * value  # the learning rate is 0.5

# %% [markdown]
r"""
This is the loop of lesson 1, with a new pseudo-residual and a new leaf value, run on the simulated spheres that ended lesson 5. `GradientBoostClassifier` adds one safeguard: a parabola can be a poor guide far from where it was drawn, so a step that would raise its leaf's loss is halved until it does not. That is not needed here, and the two agree.
"""

# %%
model = GradientBoostClassifier(n_estimators=20, learning_rate=0.5, grower="numpy")

np.allclose(model.fit(X, y).decision_function(X), score)

# %% [markdown] tags=["slide"]
r"""
## The nested spheres

Ten normal features; class 1 is outside the sphere that holds half of the points. We simulate 2,000 rows for training and 10,000 for testing.

*The Elements of Statistical Learning* reports a test error of **5.8%** for AdaBoost with 400 stumps. Shall we get that?
"""

# %% [markdown]
r"""
The class is a function of $x$ here, so the Bayes classifier makes no mistakes at all. The difficulty is that a sphere is a very awkward shape to build from straight cuts. The experiment is figure 10.2 of that book, which also gives the errors of one stump and of one large tree. We use $\nu = 1$ throughout, as AdaBoost does. Beside AdaBoost's votes we run gradient boosting under each loss, whose Newton leaves are **real-valued**: they may hold any number.
"""

# %%
X_test, y_test = datasets.make_nested_spheres(10_000, random_state=100)

settings = {"n_estimators": 400, "learning_rate": 1, "grower": "numpy"}
boosters = {
    "AdaBoost, ±1 votes": AdaBoost(**settings),
    "exponential, real leaves": GradientBoostClassifier("exponential", **settings),
    "deviance, real leaves": GradientBoostClassifier("deviance", **settings),
}
curves = {
    name: [100 * np.mean(p != y_test) for p in booster.fit(X, y).staged_predict(X_test)]
    for name, booster in boosters.items()
}

for name, depth, published in [("one stump", 1, 45.8), ("one large tree", None, 24.7)]:
    tree = AdaBoost(n_estimators=1, max_depth=depth, grower="numpy").fit(X, y)
    error = 1 - tree.score(X_test, y_test)
    print(f"{name + ':':26}{error:.1%}  (the book has {published}%)")
for name, curve in curves.items():
    print(f"{name + ':':26}{curve[-1]:.1f}%")

# %% [markdown] tags=["slide"]
r"""
### ±1 votes do not reach 5.8%. Real-valued leaves do.
"""

# %% tags=["same-slide", "hide-code"] alt="Test error over 400 rounds. AdaBoost with votes of plus or minus one ends near 12 per cent. Both losses with real-valued leaves end just under the book's 5.8 per cent."
colours = [style.MARK, style.LOSSES["exponential"], style.LOSSES["deviance"]]
_, ax = plt.subplots()
for (name, curve), colour in zip(curves.items(), colours, strict=True):
    label = f"{name}: {curve[-1]:.1f}%"
    ax.plot(range(1, 401), curve, color=colour, linewidth=1.6, label=label)
ax.axhline(5.8, color=style.MARK, linestyle=":", linewidth=1.5, label="the book: 5.8%")
ax.set(xlabel="round", ylabel="test error (%)", ylim=(0, 50))
ax.legend()
plt.show()

# %% [markdown]
r"""
The single trees come out close to the book's, and boosting beats them easily. But AdaBoost as we have learned it, and as the book sets it out, makes about twice the published error. That is no unlucky sample. On ten samples in the course's tests, votes give 10.9% to 12.8% and real-valued leaves 5.0% to 6.4%, on either side of the book's figure. We cannot tell from this what program drew the book's curve, only which of ours matches it.

What holds the votes back? There are two suspects: the choice of stump by Gini, and the $\pm 1$ in its leaves. To separate them, we write one loop in which either can be changed. For speed it looks at every cut at once, by keeping running totals of each class's weight along each sorted feature.
"""

# %%
s, order, sorted_X = 2 * y - 1, X.argsort(axis=0), np.sort(X, axis=0)
CRITERIA = {  # what a leaf costs, from the weights of its two classes
    "Gini": lambda w0, w1: 2 * w0 * w1 / (w0 + w1),
    "weighted error": np.minimum,
}


def spheres_error(criterion, real_leaves):
    score, test_score = np.zeros(len(y)), np.zeros(len(y_test))
    for _ in range(400):
        w = np.exp(-s * score) / np.exp(-s * score).sum()
        running = np.array([(w * (y == k))[order].cumsum(axis=0) for k in (0, 1)])
        below, above = running[:, :-1], running[:, -1:] - running[:, :-1]
        cost = (criterion(*below) + criterion(*above)).round(10)  # so that ties tie
        gap, j = np.unravel_index(cost.argmin(), cost.shape)
        threshold = sorted_X[gap : gap + 2, j].mean()

        w0, w1 = np.transpose([below[:, gap, j], above[:, gap, j]])
        if real_leaves:
            values = (w1 - w0) / (w1 + w0)
        else:
            e = np.minimum(w0, w1).sum()
            values = 0.5 * np.log((1 - e) / e) * np.where(w1 > w0, 1, -1)
        score += np.where(X[:, j] < threshold, *values)
        test_score += np.where(X_test[:, j] < threshold, *values)
    return f"{np.mean((test_score > 0) != y_test):.1%}"


# %% [markdown] tags=["slide"]
r"""
### Is it the choice of stump, or the leaves?

Test error after 400 rounds under exponential loss, changing one thing at a time.
"""

# %% tags=["same-slide"]
trials = [("Gini", False), ("weighted error", False), ("Gini", True)]
table(
    {
        "stump chosen by": [name for name, _ in trials],
        "leaves": ["real-valued" if real else "±1 votes" for _, real in trials],
        "test error": [spheres_error(CRITERIA[name], real) for name, real in trials],
    }
)

# %%
stumps = boosters["AdaBoost, ±1 votes"].trees_
one_way = sum(stump.value[1] == stump.value[2] for stump in stumps)
print(f"{one_way} of AdaBoost's {len(stumps)} stumps vote the same class on both sides")

# %% [markdown]
r"""
The first row is AdaBoost again. Nearly half of its stumps vote the same class on both sides, which looks like the culprit. Yet the exact stump of least weighted error, in the second row, does no better. It is the leaves that matter.

Think what one cut can know about a sphere. A row with a very large $x_1$ is almost surely outside. About all the other rows, the cut says next to nothing. The right move is a long step for the small pure leaf, and a very short one for the large mixed leaf. Real-valued leaves make that move in one round. A vote must move both leaves by the same distance $a$, which the large leaf keeps short, so the same work takes many rounds. Votes are slow here, not stuck: ten times as many rounds bring them to about 6%.

There is even a sense in which Gini is the right measure. Fit the signs $s$ by weighted least squares. A leaf of weight $W$, with a share $q$ of it in class 1, has mean $2q - 1$ and squared error $4Wq(1 - q)$, which is twice its weight × its impurity. So Gini picks the best stump for leaves that hold the weighted mean sign. AdaBoost finds that stump, and then rounds its leaves to $\pm 1$.
"""

# %% [markdown] tags=["slide"]
r"""
## When labels are wrong

A row's **pull** is the size of its pseudo-residual: $\exp(-sF)$, or $|y - p|$ for the deviance. Which rows pull hardest? What will change under the deviance?
"""

# %% tags=["same-slide"]
labs.pull()

# %% [markdown]
r"""
These are the same spheres, with some training labels flipped at random. The test labels stay true. Each mark on the left is a training row, placed by its distance from the centre. The real-valued leaves use $\nu = 0.5$, and the votes $\nu = 1$.

Start with no label noise, and play the rounds. Under either loss the pull gathers in a peak at the sphere, just where the model has something to learn.

Now flip 10%, and go to round 400. A flipped row far from the sphere has a very negative margin, since the model has rightly learned from its neighbours. Under exponential loss its pull has no upper limit, and the crosses rise on both sides, to 9.7 times the mean. The next stump listens hardest to the rows that are most surely mislabelled. Switch to the deviance, and the crosses meet a ceiling, at 4.5 times the mean: $|y - p|$ cannot exceed 1. This is the contrast between squared and absolute loss in lesson 4, over again. The test error falls from 10.8% to 9.1%.

Do not make too much of one sample. On ten of them, with 10% flipped, the deviance wins every time, by about a point on average. And it limits the harm without removing it: at 20% noise, the test error under either loss passes its best and climbs again.
"""

# %% [markdown] tags=["slide"]
r"""
## Can the probabilities be believed?

A model is **calibrated** if, of the rows to which it gives $p = 0.8$, about 80% are in class 1.

We try 569 breast tumours, each predicted by a model that never saw it. Will more rounds give better probabilities?
"""

# %% [markdown]
r"""
These are real measurements: the Wisconsin diagnostic breast cancer data of Wolberg, Street and Mangasarian, which come with scikit-learn. Thirty features describe the cell nuclei in an image of each sample, and we make "malignant" class 1. Five-fold cross-validation gives every row a held-out score.

There is a simple check on a set of probabilities. A row given $p = 0.9$ is predicted to be in class 1, and the model itself says that this is wrong one time in ten. Adding up $\min(p, 1 - p)$ over the rows gives the number of mistakes that the model *expects* to make.
"""

# %%
tumours, benign = load_breast_cancer(return_X_y=True)
malignant = 1 - benign
scores = {rounds: np.zeros(len(malignant)) for rounds in (5, 50, 400)}

folds = StratifiedKFold(5, shuffle=True, random_state=0)
for seen, unseen in folds.split(tumours, malignant):
    model = GradientBoostClassifier(n_estimators=400, learning_rate=0.5, grower="numpy")
    model.fit(tumours[seen], malignant[seen])
    for rounds, held_out in scores.items():
        held_out[unseen] = model.decision_function(tumours[unseen], rounds)

deviance = losses.BinomialDeviance()
chances = {rounds: deviance.probabilities(F)[:, 1] for rounds, F in scores.items()}

# %% [markdown] tags=["slide"]
r"""
### First too timid, then too sure
"""

# %% tags=["same-slide", "hide-code"]
table(
    {
        "rounds": list(scores),
        "mistakes expected": [
            round(np.minimum(p, 1 - p).sum()) for p in chances.values()
        ],
        "mistakes made": [np.sum((F > 0) != malignant) for F in scores.values()],
        "mean deviance": [deviance.mean(malignant, F) for F in scores.values()],
    },
    digits=2,
)

# %% [markdown]
r"""
After 5 rounds the model makes far fewer mistakes than it expects: its scores have not yet had time to grow. After 50 the two counts are close. After 400 it expects 5 mistakes and makes 13. The training rows have long been separated, so the only way left to lower their loss is to push the scores outwards, and the held-out mistakes are pushed out with the rest.

To see where the probabilities go wrong, line the rows up from the surest prediction to the least sure, and keep both counts running. In a calibrated model the two stay together all the way along.
"""

# %% [markdown] tags=["slide"]
r"""
### Mistakes expected, and mistakes made

For a calibrated model, the two curves rise together.
"""

# %% tags=["same-slide", "hide-code"] alt="Running counts of expected and actual mistakes, surest rows first. After 5 rounds the model makes fewer than it expects, after 50 about as many, and after 400 more, some of them on rows where it expects none."
_, axes = plt.subplots(1, 3, figsize=(9, 3.3), sharey=True)
for ax, (rounds, F) in zip(axes, scores.items(), strict=True):
    surest_first = np.argsort(-np.abs(F), kind="stable")
    expected = np.minimum(chances[rounds], 1 - chances[rounds])
    made = (F > 0) != malignant
    ax.plot(expected[surest_first].cumsum(), color=style.MODEL, label="expected")
    ax.plot(made[surest_first].cumsum(), color=style.HELD_OUT, label="made")
    ax.set(title=f"{rounds} rounds", xlabel="rows, surest first")
axes[0].set_ylabel("mistakes so far")
axes[0].legend()
plt.show()

# %% [markdown]
r"""
On the left, the model doubts hundreds of rows that it nearly always gets right. On the right it has the opposite fault: the mistakes begin while the expected count is still flat at zero. Those are tumours about which the model was all but certain, and wrong. Even the middle model has a few. Such small counts are noisy, so the course's tests check both faults on five different sets of folds.

Notice that the 400-round model makes the fewest mistakes here, while the 50-round model has the lowest deviance. A count of mistakes sees only signs. If the probabilities will be used, as they would be by anyone weighing a missed cancer against a false alarm, choose the number of rounds by held-out deviance.

## Exercises

Replace each `...` with your answer. `catalog["name"].hint()` gives a nudge, and `catalog["name"].solution()` the working.

### 1. From votes to a probability

An AdaBoost model has three stumps, with says 0.9, 0.6 and 0.4. For one row they vote for classes 1, 0 and 1. What probability does the model give to class 1?
"""

# %%
probability = ...

catalog["vote-to-probability"].check(probability)

# %% [markdown]
r"""
### 2. A Newton leaf by hand

Under the deviance, a leaf holds four rows with $y = 1, 1, 0, 1$ and current probabilities $p = 0.2, 0.5, 0.5, 0.8$. Give two numbers: the leaf value, and the first row's new probability when $\nu = 0.5$.
"""

# %%
value_and_probability = ...

catalog["newton-leaf"].check(value_and_probability)

# %% [markdown]
r"""
### 3. Predict: louder scores

A deviance model is fitted to the spheres, with 10% of the labels flipped in both the training and the test rows. We then multiply all its scores by 10. On the test rows,

(a) the error rate changes, (b) the error rate stays and the deviance falls, (c) the error rate stays and the deviance rises.
"""

# %%
choice = "..."  # a letter, inside the quotes

catalog["louder-scores"].check(choice)

# %% [markdown]
r"""
### 4. On paper: a third loss

Take the loss $(1 - sF)^2$. Where class 1 has true probability $p$, which score has the least expected loss? Hand in your formula. Is its sign the Bayes classifier? Sketch this loss against the margin, and say what is odd about it.
"""


# %%
def best_score(p):
    return ...


catalog["squared-margin"].check(best_score)

# %% [markdown]
r"""
### 5. Write a round of the deviance

A stump has been chosen, and `goes_left` is `True` for the rows of its left leaf. Given the classes `y` (0 or 1) and the current scores, give each leaf its Newton value, and return the new scores.
"""


# %%
def deviance_round(y, score, goes_left, learning_rate):
    return ...


catalog["deviance-round"].check(deviance_round)

# %% [markdown] tags=["slide"]
r"""
## Recap

| | exponential loss | deviance |
|---|---|---|
| the score estimates | half the log-odds | the log-odds |
| pseudo-residual | $s\exp(-sF)$, unbounded | $y - p$, at most 1 in size |

- AdaBoost descends the exponential loss. Its say is a line search.
- Leaves hold changes of score. Real values learn the spheres faster than votes.
- Check probabilities on held-out rows.
"""

# %% [markdown]
r"""
Lesson 7 carries the deviance over to more than two classes. The Newton leaf returns in lesson 9, where the same parabola chooses the splits as well.

**Read on.** AdaBoost's link with the exponential loss and the log-odds is set out in Friedman, Hastie and Tibshirani, "Additive logistic regression: a statistical view of boosting" (*Annals of Statistics*, 2000). They call the version with $\pm 1$ votes Discrete AdaBoost, and our loop with weighted means in its leaves Gentle AdaBoost. Chapter 10 of Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*, has the nested spheres.
"""
