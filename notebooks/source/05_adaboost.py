# %% [markdown] tags=["slide"]
r"""
# 5. AdaBoost

You have a way of finding rules that are only a little better than tossing a coin.

Can you make from them one rule that is nearly always right?
"""

# %% [markdown]
r"""
Not by asking again and again: the same data give the same rule every time. AdaBoost's answer is to change the question. After each rule it makes the rows that went wrong count for more, so that the next rule has to attend to them. At the end all the rules vote, and the better ones get more say.

By the end of this lesson you will be able to do a round with a pencil, explain where its one formula comes from, and say why it can pay to go on when every training row is already right. You need only stumps (lesson 1) and the primer on trees and log-odds in lesson 0.

**To bring this lesson to life in Jupyter, choose *Run ▸ Run All Cells*.** Until then its labs are still pictures.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from sklearn.tree import DecisionTreeClassifier

from teachboost import AdaBoost, datasets, labs
from teachboost.boosting.adaboost import adaboost_round, amount_of_say
from teachboost.exercises import catalog
from teachboost.views import plot_error_curves, show_source, style, table, use_style

use_style()

# %% [markdown] tags=["slide"]
r"""
## Eight rows

The target $y$ is now a class, 0 or 1. Each leaf of a stump **votes** for one class.

Where would you put the threshold? Can any stump get all eight right?
"""

# %% tags=["same-slide", "hide-code"] alt="Eight points along x. Those at 1, 2, 3, 4 and 7 are in class 1, and those at 5, 6 and 8 in class 0."
x8 = np.arange(1, 9)
y8 = np.array([1, 1, 1, 1, 0, 0, 1, 0])

_, ax = plt.subplots(figsize=(7.5, 1.8))
for k in (0, 1):
    look = {"marker": style.CLASS_MARKERS[k], "color": style.CLASSES[k], "ms": 14}
    ax.plot(x8[y8 == k], y8[y8 == k], linestyle="", **look)
ax.set(xlabel="x", ylabel="class y", yticks=[0, 1], ylim=(-0.5, 1.5))
plt.show()

# %% [markdown]
r"""
None can. The class changes three times along the axis, and a stump changes its vote once at most.

Give each row $i$ a **weight** $w_i$, which is how much it matters to get that row right. The weights always sum to 1, and with $n$ rows they start at $1/n$. A leaf votes for the class that has more weight in it. A stump's **weighted error** $e$ is the total weight of the rows that it gets wrong. (Since the letter $e$ is taken, we write the exponential function as $\exp$.)
"""

# %% [markdown] tags=["slide"]
r"""
## Choosing a stump: Gini impurity

If class 1 has a share $p$ of a leaf's weight, the leaf's **Gini impurity** is

$$2p(1 - p).$$

It is 0 for a pure leaf and ½ for an even mixture. A split's impurity is the sum, over its two leaves, of the leaf's weight × its impurity.
"""

# %% [markdown]
r"""
Draw two rows from the leaf, with replacement and with chances in proportion to their weights. The first is in class 1 and the second in class 0 with probability $p(1 - p)$, and the other way round is as likely. So the impurity is the chance that the two disagree.

As in lesson 1, we try every gap. Here are the impurity and the weighted error of each.
"""


# %%
def try_every_gap(x, y, weights):
    values = np.unique(x)
    for threshold in (values[:-1] + values[1:]) / 2:
        impurity = error = 0
        for leaf in (x < threshold, x >= threshold):
            p = np.average(y[leaf], weights=weights[leaf])
            impurity += weights[leaf].sum() * 2 * p * (1 - p)
            error += weights[leaf].sum() * min(p, 1 - p)  # the outvoted class
        yield threshold, impurity, error


# %% [markdown] tags=["slide"]
r"""
### Seven gaps, and the least impurity wins
"""

# %% tags=["same-slide"]
thresholds, impurities, errors = np.transpose(
    list(try_every_gap(x8, y8, np.full(8, 1 / 8)))
)
table({"threshold": thresholds, "Gini impurity": impurities, "weighted error": errors})

# %% [markdown]
r"""
The winner is 4.5. Its left leaf is pure. Its right leaf holds half of the weight, and has $p = 1/4$, so the split's impurity is $\frac12 \times 2 \times \frac14 \times \frac34 = 0.1875$. The left leaf votes 1 and the right leaf votes 0, which is wrong only at $x = 7$. So $e = 1/8$.

This stump also has the least error. That will not always be so, and we shall come back to it.
"""

# %% [markdown] tags=["slide"]
r"""
## Shift the weight to the mistakes

Multiply wrong rows' weights by $\exp(a)$, and right rows' by $\exp(-a)$. Choose $a$ so that the two groups balance:

$$e \exp(a) = (1 - e)\exp(-a) \quad\Longrightarrow\quad a = \frac12 \ln\frac{1 - e}{e}.$$

Then **normalise**: divide the weights by their sum.
"""

# %% [markdown]
r"""
To solve the equation, multiply both sides by $\exp(a)/e$. That gives $\exp(2a) = (1 - e)/e$, and taking logarithms gives $a$. The ½ is there because the weights move twice: the wrong rows' go up *and* the right rows' go down.

Why balance? Under the new weights, the stump that we have just used has an error of exactly ½. It has become a coin toss. Any stump that does better than a coin in the next round must therefore know something that this one did not.

The number $a$ has a second job. It is the stump's **amount of say** in the final vote. For now, see that it is a sensible choice; lesson 6 shows in what sense it is the best one.
"""

# %% [markdown] tags=["slide"]
r"""
### The amount of say

It is half the log-odds that the stump is right.
"""

# %% tags=["same-slide", "hide-code"] alt="The amount of say falls as the weighted error rises. It is very large near an error of 0, is zero at one half, and is negative beyond."
possible = np.linspace(0.005, 0.995, 199)
_, ax = plt.subplots(figsize=(7.5, 3.3))
ax.axhline(0, color=style.DATA, linewidth=0.8)
ax.plot(possible, [amount_of_say(e) for e in possible], color=style.TREE)
for e, name in [(1 / 8, "our first stump"), (1 / 2, "a coin toss")]:
    ax.plot(e, amount_of_say(e), "o", color=style.MARK)
    ax.annotate(name, (e, amount_of_say(e)), (6, 8), textcoords="offset points")
ax.set(xlabel="weighted error e", ylabel="amount of say a")
plt.show()

# %% [markdown]
r"""
A coin toss gets no say. A stump that is usually wrong would get a negative say, which reverses its votes; that does not arise here, since each leaf votes for its heavier class. A perfect stump would get an infinite say, so the package gives it a large finite one and stops.

To count the votes, write a vote for class 1 as $+1$ and a vote for class 0 as $-1$. If $h_m(x)$ is the vote of round $m$'s stump and $a_m$ is its say, the **score** after $M$ rounds is

$$F_M(x) = \sum_{m=1}^{M} a_m h_m(x),$$

and the model predicts class 1 where the score is positive.
"""

# %% [markdown] tags=["slide"]
r"""
### Round 1
"""

# %% tags=["same-slide"]
model8 = AdaBoost(n_estimators=3, grower="numpy")
round_1, round_2, round_3 = model8.fit_steps(x8[:, None], y8)
round_1

# %% [markdown]
r"""
The say is $\frac12 \ln 7 = 0.973$, so $\exp(a) = \sqrt 7$. The wrong row's weight becomes $\sqrt 7/8 = 0.3307$, and each of the others becomes $1/(8\sqrt 7) = 0.0472$. After normalising, the row at $x = 7$ holds ½, and the other seven hold $1/14$ each. The next stump can hardly afford to get that row wrong.
"""

# %% [markdown] tags=["slide"]
r"""
### Round 2: this stump gets the heavy row right
"""

# %% tags=["same-slide"]
round_2

# %% [markdown]
r"""
The threshold moves to 7.5. This stump gets two rows wrong, but they are light: $e = 2/14$. Its say is a little less than the first stump's, so wherever the two disagree the first still wins, and the score at $x = 7$ is still just below zero. Two voters are no better than the stronger of them. It takes a third to settle their disputes.
"""

# %% [markdown] tags=["slide"]
r"""
### Round 3: five rows wrong, and still useful
"""

# %% tags=["same-slide"]
round_3

# %% [markdown]
r"""
By a count of rows this stump is worse than a coin: it gets five of the eight wrong. But those five have been right twice, and weigh only $5/24$ together. It is right on the three rows that the first two stumps dispute, and that is what was needed.
"""

# %% [markdown] tags=["slide"]
r"""
## The weighted vote

Every stump is wrong somewhere. Their sum is right everywhere.
"""

# %% tags=["same-slide", "hide-code"]
ballot = {"x": x8, "y": y8}
for m, (tree, say) in enumerate(zip(model8.trees_, model8.tree_weights_, strict=True)):
    ballot[f"say × vote {m + 1}"] = say * tree.predict(x8[:, None])
ballot["score"] = model8.decision_function(x8[:, None])
ballot["prediction"] = model8.predict(x8[:, None])
table(ballot, digits=3)

# %% [markdown]
r"""
Read along the row for $x = 7$: $-0.973 + 0.896 + 0.668$ is about $0.59$, so the first stump is outvoted. Each row is misjudged by just one of the three, and any two have more say than the third.
"""

# %% [markdown] tags=["slide"]
r"""
## Resampling: weights without weights

If a learner (the method that finds each rule) cannot take weights, draw $n$ rows with replacement, using the weights as chances. Fit it to the draw.
"""

# %% tags=["same-slide", "hide-code"]
resampler = AdaBoost(n_estimators=2, resample=True, grower="numpy", random_state=2)
_, drawn = resampler.fit_steps(x8[:, None], y8)
table(
    {
        "x": x8,
        "weight in round 2": drawn.weights,
        "draws expected": 8 * drawn.weights,
        "times drawn": drawn.draws,
    },
    digits=2,
)

# %% [markdown]
r"""
To draw a row by hand, lay the weights end to end along the line from 0 to 1, pick a random number in that range, and see whose stretch it lands in. The row at $x = 7$ owns half of the line. We expect it four times in eight draws, and this time it came up five times. A learner that counts all rows alike now meets that row five times over, which has much the same effect as a weight.

The error $e$ is still measured on the original eight rows, with their weights. Resampling adds chance, so another seed can give other stumps. Trees take weights directly, and from here on we let them.
"""

# %% [markdown] tags=["slide"]
r"""
## The whole algorithm
"""

# %% tags=["same-slide", "show-code"]
X, y = datasets.make_nested_spheres(200, n_features=2)
s = 2 * y - 1  # the classes as −1 and +1
weights = np.full(len(y), 1 / len(y))
score = np.zeros(len(y))

for _ in range(50):
    stump = DecisionTreeClassifier(max_depth=1, random_state=0)
    votes = stump.fit(X, s, sample_weight=weights).predict(X)
    error = weights[votes != s].sum()
    say = 0.5 * np.log((1 - error) / error)
    score += say * votes
    weights = weights * np.exp(-say * s * votes)
    weights /= weights.sum()

# %% [markdown]
r"""
These 200 simulated rows have two features. Class 0 fills a disc, and class 1 lies outside it. Writing the class as $s = 2y - 1$ saves an `if`: the product `s * votes` is $+1$ on a right row and $-1$ on a wrong one, so one line multiplies both.

The package's `AdaBoost` gives the same scores:
"""

# %%
model = AdaBoost(n_estimators=50, grower="numpy")
disc_steps = list(model.fit_steps(X, y))

np.allclose(model.decision_function(X), score)

# %% [markdown]
r"""
It also takes a learning rate $\nu$, which multiplies every say and is 1 unless you change it. If you compare it with scikit-learn's `AdaBoostClassifier`, you will find that library's says twice as large. It leaves out the ½ and multiplies only the wrong rows, which comes to the same weights and the same predictions.

Here is the round that the package runs. Its four numbered steps are the body of our loop.
"""

# %%
show_source(adaboost_round)

# %% [markdown]
r"""
`previous` is the last round's step, which holds the scores and the weights that it left. `draws` and `sample` matter only under resampling. One thing is new: step 2 ends the fit if the tree is no better than guessing, since its say would be zero and the weights would never change again.
"""

# %% [markdown] tags=["slide"]
r"""
## Straight cuts, round data

A stump cuts the plane once, across or down. Which rows will be heaviest after 50 rounds: the central ones, the outermost, or those at the disc's rim?
"""

# %% tags=["same-slide"]
labs.adaboost()

# %% [markdown]
r"""
On the left is one round's tree, with its cut in green, each side shaded by its vote, and each row's area in proportion to the weight that the tree was given. In the middle is the vote of all the trees so far. The test error is measured on 2,000 fresh rows.

Press play. Three rounds make a band, round 8 closes it into a box, and later rounds work on the corners. The weight gathers at the rim, where rows are most often misjudged, and the rows at the centre fade. The errors do not fall at every round: one new vote can tip a whole region. By round 150 the test error is 4.7%.

Then try these, deciding first what you expect.

- **Label noise at 10%**, at round 150. Some training labels are now flipped at random, and marked with a cross; the test labels stay true. A flipped row among honest neighbours is wrong again and again, so its weight keeps growing. The flipped 11% of the rows hold 31% of the weight, and the test error is 13.1%. AdaBoost cannot tell a hard row from a mislabelled one.
- **The chessboard**, with no noise. After 150 stumps the test error is still 40%. A sum of stumps is a function of $x_1$ plus a function of $x_2$, but here the meaning of one feature depends on the other. At **depth** 2 a tree can ask about both, and the error drops to 1%. The fit then ends early, on a tree that gets every training row right.
- **Resample**, on the moons. The left panel now sizes each row by the times it was drawn, and in late rounds most rows are missing. The trees differ, but the vote ends up about as good.

Last, reset the lab and go to round 2. Both sides of the cut are the same colour. Is that a bug?
"""

# %% [markdown] tags=["slide"]
r"""
## A stump that votes one way on both sides

In round 2 on the disc, one leaf is pure and the other is almost evenly mixed. Class 1 is the heavier in both.
"""

# %% tags=["same-slide", "hide-code"]
second = disc_steps[1]
table(
    {
        "leaf": ["below the cut", "above the cut"],
        "weight of class 0": second.class_weights[1:, 0],
        "weight of class 1": second.class_weights[1:, 1],
        "votes for class": (second.tree.value[1:] > 0).astype(int),
    },
    digits=3,
)

# %% [markdown]
r"""
It is no bug. What AdaBoost really wants is the stump of least weighted *error*, since that one earns the most say. **Gini stands in for the error**, because it is what ordinary tree-growing code minimises, and the two can disagree. Gini rewards a split for making a leaf purer, whether or not any vote changes. The error notices only a change of vote. Here are both, for every cut that round 2 could have made.
"""

# %% [markdown] tags=["slide"]
r"""
### Gini stands in for the error

The dots mark each measure's best cut.
"""

# %% tags=["same-slide", "hide-code"] alt="Gini impurity and weighted error against the threshold, for each of the two features. The error is flat over wide ranges. The two measures are least at different cuts."
cuts = np.array([list(try_every_gap(x, y, second.weights)) for x in X.T])
figure, axes = plt.subplots(1, 2, figsize=(9, 3.4), sharey=True)
measures = [(1, "Gini impurity", style.TREE), (2, "weighted error", style.MARK)]
for column, name, colour in measures:
    for j, ax in enumerate(axes):
        (line,) = ax.plot(cuts[j, :, 0], cuts[j, :, column], color=colour, lw=1.8)
        ax.set_xlabel(f"threshold on $x_{j + 1}$")
    line.set_label(name)
    j, gap = np.unravel_index(cuts[..., column].argmin(), cuts.shape[:2])
    axes[j].plot(*cuts[j, gap, [0, column]], "o", color=colour, markersize=9)
axes[0].set_ylabel("impurity or error")
figure.legend(loc="outside upper center", ncols=2)
plt.show()

# %%
one_way = sum(tree.value[1] == tree.value[2] for tree in model.trees_)
print(f"error of Gini's stump in round 2: {second.error:.3f}")
print(f"least error of any stump:         {cuts[..., 2].min():.3f}")
print(f"stumps that vote one way:         {one_way} of {len(model.trees_)}")

# %% [markdown]
r"""
Wherever the black line is flat, the cut leaves class 1 the heavier on both sides, and the error is just the weight of class 0. Gini's choice is one of those cuts, though a better one lies a little to its right. And stumps that vote one way are common: 22 of the first 50. They do no harm to the algorithm, which needs only an error below ½. A stump that votes 1 everywhere adds the same amount to every score, and shifts weight to class 0. Step on to round 3 in the lab: the very same cut comes back, and under the new weights its leaves disagree.

That is two rounds spent on one cut. Lesson 6 measures what this costs, and finds a better use for a stump.
"""

# %% [markdown] tags=["slide"]
r"""
## Misconception: "zero training error means learning is over"

Take 500 simulated rows with ten features, and trees of depth 3. Class 0 lies inside a sphere, and class 1 outside.

Soon every training row is right. If we carry on, will the test error rise, stay level, or fall?
"""

# %%
X_train, y_train = datasets.make_nested_spheres(500, random_state=0)
X_test, y_test = datasets.make_nested_spheres(5000, random_state=100)
deep = AdaBoost(n_estimators=300, max_depth=3, grower="numpy").fit(X_train, y_train)


def error_by_round(X, y):
    stages = [deep.predict(X, rounds=0), *deep.staged_predict(X)]
    return np.array([np.mean(predicted != y) for predicted in stages])


train_error = error_by_round(X_train, y_train)
test_error = error_by_round(X_test, y_test)
perfect = np.flatnonzero(train_error)[-1] + 1  # no training mistake from here on

for m in (perfect, 300):
    print(f"round {m:3}: training error {train_error[m]:.1%}, test {test_error[m]:.1%}")

# %% [markdown] tags=["slide"]
r"""
### The test error goes on falling
"""

# %% tags=["same-slide", "hide-code"] alt="The training error is zero from round 62 on, and the test error goes on falling until round 300."
curves = {"training": 100 * train_error, "test": 100 * test_error}
plot_error_curves(curves, perfect, ylabel="rows wrong (%)")
plt.show()

# %% [markdown]
r"""
What is there left to learn? The *vote* makes no training mistakes, but each new *tree* still does, so the weights keep moving. And the training error records only who won each vote, not by how much.

A row's **margin** is $sF$: positive if the row is classified rightly, and larger the more clearly. Scores grow simply because more trees have voted, so to compare rounds we divide by the total say, $\sum_m a_m$. The result runs from $-1$, where every tree is wrong, to $+1$, where every tree is right.
"""

# %% [markdown] tags=["slide"]
r"""
### Narrow wins become clear wins

Margin $= sF$. Each curve gives the share of training rows at or below a margin.
"""

# %% tags=["same-slide", "hide-code"] alt="Cumulative distributions of the training margins at rounds 10, 62 and 300. At round 10 some are negative, at round 62 the least is just above zero, and at round 300 the least has moved well to the right."
_, ax = plt.subplots(figsize=(7.5, 3.5))
for m, dashes in [(10, ":"), (perfect, "--"), (300, "-")]:
    margins = (2 * y_train - 1) * deep.decision_function(X_train, rounds=m)
    margins /= deep.tree_weights_[:m].sum()
    label = f"round {m}: least {margins.min():.3f}".replace("-", "−")
    ax.ecdf(margins, color=style.TRAIN, linestyle=dashes, label=label)
ax.axvline(0, color=style.DATA, linewidth=0.8)
ax.set(xlabel="margin ÷ total say", ylabel="share of rows", xlim=(-0.4, 1))
ax.legend(loc="lower right", fontsize="small")
plt.show()

# %% [markdown]
r"""
Look at the foot of each curve. At round 62 every margin is positive, but some only just. By round 300 the narrowest win is much wider, and the easy rows have given up some of their lead to pay for it. A test row is like a training row moved a little, so it is more likely to land on the right side when its neighbours win clearly.

The course's tests repeat this experiment on 20 samples, and the test error falls after the training error reaches zero in all of them. It is no law, though. These labels are free of noise, and with 500 rows in ten dimensions there was much left to learn. In the lab, the disc at depth 2 has no training error by round 11, and its test error is higher at round 150 than it was then. Choose the number of rounds on held-out data, as in lesson 2. The training error cannot tell you either way.

## Exercises

Replace each `...` with your answer. `catalog["name"].hint()` gives a nudge, and `catalog["name"].solution()` the working.

### 1. A round by hand

Five rows have $x = 1, 2, 3, 4, 5$ and $y = 0, 0, 1, 1, 0$. The first stump votes 0 below 2.5, and 1 above. Give three numbers: its amount of say, the new weight of a row that it gets wrong, and the new weight of a row that it gets right.
"""

# %%
say_wrong_right = ...

catalog["say-and-weights"].check(say_wrong_right)

# %% [markdown]
r"""
### 2. Predict: ten misses

Of 1,000 rows, the first stump gets just 10 wrong. In round 2, those 10 together hold about what share of the weight?

(a) 2%, (b) 10%, (c) 50%, (d) 99%.
"""

# %%
choice = "..."  # a letter, inside the quotes

catalog["ten-misses"].check(choice)

# %% [markdown]
r"""
### 3. On paper: the sum before normalising

After the multiplication, the weights sum to some number $Z$. Show that $Z$ depends on the weighted error alone, and simplify it until no logarithm is left. The three rounds on the eight rows each print a sum that you can check against.
"""


# %%
def total_weight(error):
    return ...


catalog["total-weight"].check(total_weight)

# %% [markdown]
r"""
### 4. Write the weighted impurity

Without looking back, return the Gini impurity of a split. The array `weights` sums to 1, `y` holds the classes 0 and 1, and `goes_left` is `True` for the rows of the left leaf. Neither leaf is empty.
"""


# %%
def split_gini(weights, y, goes_left):
    return ...


catalog["split-gini"].check(split_gini)

# %% [markdown]
r"""
### 5. Write AdaBoost's update

This is the next piece of your own booster. The array `wrong` is `True` for the rows that a stump gets wrong, and their weight is between 0 and ½. Return `(say, new_weights)`. Try your function on round 2 of the eight rows, where the weights are no longer equal.
"""


# %%
def adaboost_update(weights, wrong):
    return ...


catalog["adaboost-update"].check(adaboost_update)

# %% [markdown] tags=["slide"]
r"""
## Recap

- Each round fits a stump to weighted rows. Gini stands in for its weighted error $e$, and often picks a stump that votes one way.
- Its say is $\frac12 \ln\frac{1 - e}{e}$. Its mistakes then get half of the weight.
- The model is the sign of $\sum$ say × vote.
- Margins can go on growing after the training error is zero.
"""

# %% [markdown]
r"""
There has been no loss, no gradient and no residual in this lesson, and AdaBoost may seem to share nothing with lessons 1 to 4 but the word "boosting". Lesson 6 finds the loss that it has been descending all along.

**Read on.** AdaBoost is due to Freund and Schapire, "A decision-theoretic generalization of on-line learning and an application to boosting" (*Journal of Computer and System Sciences*, 1997). The account by margins is from Schapire, Freund, Bartlett and Lee, "Boosting the margin" (*Annals of Statistics*, 1998).
"""
