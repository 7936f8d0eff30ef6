"""Solves a printed sheet from its words and numbers, in plain Python, without teachboost."""

import re
from fractions import Fraction
from itertools import permutations
from math import exp, log
from statistics import mean, median


class Sheet:
    def __init__(self, section):
        self.rows = {}
        for line in section.table.find_all("tr"):
            name, *cells = (cell.text for cell in line.find_all(["th", "td"]))
            self.rows[name] = [
                None if cell == "gap" else Fraction(int(cell.replace("−", "-")))
                for cell in cells
            ]
        self.x, self.y = self.rows.get("x"), self.rows["y"]
        self.text = " ".join(part.text for part in section.select(".method, li"))

    def numbers_after(self, words):
        return [Fraction(n) for n in re.findall(words + r" (\d+(?:\.\d+)?)", self.text)]

    @property
    def rate(self):
        return self.numbers_after("learning rate of")[0]

    @property
    def row(self):
        (asked,) = set(self.numbers_after("x ="))
        return self.x.index(asked)


def sse(values):
    return sum((v - mean(values)) ** 2 for v in values)


def sides(x, values, threshold):
    pairs = list(zip(x, values, strict=True))
    return [v for u, v in pairs if u < threshold], [
        v for u, v in pairs if u > threshold
    ]


def thresholds(x):
    distinct = sorted(set(x))
    return [(a + b) / 2 for a, b in zip(distinct, distinct[1:], strict=False)]


def only_best(scored):
    """The highest-scoring entry, which must not be tied."""
    best, *others = sorted(scored, reverse=True)
    assert not others or best[0] - others[0][0] > 1e-4, "a tied split"
    return best


def least_squares_split(columns, r):
    return only_best(
        (sse(r) - sum(map(sse, sides(x, r, t))), t, j)
        for j, x in enumerate(columns)
        for t in thresholds(x)
    )


def least_squares_rounds(columns, y, rate, rounds):
    F = [mean(y)] * len(y)
    for _ in range(rounds):
        r = [a - b for a, b in zip(y, F, strict=True)]
        gain, t, j = least_squares_split(columns, r)
        left, right = map(mean, sides(columns[j], r, t))
        F = [
            f + rate * (left if u < t else right)
            for f, u in zip(F, columns[j], strict=True)
        ]
        yield {"gain": gain, "threshold": t, "feature": j, "left": left, "F": F}


def own_leaf(sheet, values, threshold):
    return sides(sheet.x, values, threshold)[sheet.x[sheet.row] > threshold]


def lsboost(sheet):
    one, two = least_squares_rounds([sheet.x], sheet.y, sheet.rate, 2)
    return (
        mean(sheet.y),
        one["threshold"],
        one["left"],
        two["threshold"],
        two["F"][sheet.row],
    )


def lad(sheet):
    start = median(sheet.y)
    r = [v - start for v in sheet.y]
    assert sheet.y[sheet.row] > 3 * sorted(sheet.y)[-2], "no outlier"
    t = least_squares_split([sheet.x], [Fraction((v > 0) - (v < 0)) for v in r])[1]
    leaf = own_leaf(sheet, r, t)
    return start, t, median(leaf), start + sheet.rate * median(leaf), mean(leaf)


def huber(sheet):
    start = median(sheet.y)
    r = [v - start for v in sheet.y]
    delta = sorted(map(abs, r))[-2]

    def clipped(values):
        return [max(-delta, min(delta, v)) for v in values]

    assert clipped(r) != r, "no outlier"
    t = least_squares_split([sheet.x], clipped(r))[1]
    leaf = own_leaf(sheet, r, t)
    value = median(leaf) + mean(clipped(v - median(leaf) for v in leaf))
    return start, delta, t, value, start + sheet.rate * value


def adaboost(sheet):
    x, y = sheet.x, sheet.y
    counts = sheet.rows["count"]
    w, score, rounds = [float(c / sum(counts)) for c in counts], 0, []

    def impurity(side):
        total, plus = sum(v for v, _ in side), sum(v for v, s in side if s > 0)
        return total * (1 - (plus / total) ** 2 - (1 - plus / total) ** 2)

    for _ in range(2):
        rows = list(zip(w, y, strict=True))
        t = only_best(
            (-sum(map(impurity, sides(x, rows, t))), t) for t in thresholds(x)
        )[1]
        balances = [sum(v * s for v, s in side) for side in sides(x, rows, t)]
        assert min(map(abs, balances)) > 1e-6, "a tied vote"
        votes = [1 if balances[u > t] > 0 else -1 for u in x]
        error = sum(v for (v, s), vote in zip(rows, votes, strict=True) if s != vote)
        say = log((1 - error) / error) / 2
        w = [v * exp(-say * s * vote) for (v, s), vote in zip(rows, votes, strict=True)]
        w = [v / sum(w) for v in w]
        score += say * votes[sheet.row]
        rounds.append((t, say, w[sheet.row], error))
    return *rounds[0][:3], rounds[1][3], score


def deviance(sheet):
    p = mean(sheet.y)
    start, r = log(p / (1 - p)), [v - p for v in sheet.y]
    t = least_squares_split([sheet.x], r)[1]
    value = mean(own_leaf(sheet, r, t)) / (p * (1 - p))
    return start, t, value, 1 / (1 + exp(-start - sheet.rate * value))


def similarity(sheet):
    (start,), (penalty,) = sheet.numbers_after("starts at"), sheet.numbers_after("λ =")
    r, asked = [v - start for v in sheet.y], sheet.x[sheet.row]

    def score(values):
        return sum(values) ** 2 / (len(values) + penalty)

    def grow(x, r, depth):
        node = {"output": sum(r) / (len(r) + penalty)}
        options = [
            (sum(map(score, sides(x, r, t))) - score(r), t) for t in thresholds(x)
        ]
        if depth and options and max(options)[0] >= 0:
            gain, t = only_best(options)
            halves = zip(sides(x, x, t), sides(x, r, t), strict=True)
            node |= {
                "gain": gain,
                "t": t,
                "below": [grow(*h, depth - 1) for h in halves],
            }
        return node

    def stays(node, gamma):
        return "t" in node and (
            node["gain"] >= gamma or any(stays(n, gamma) for n in node["below"])
        )

    def predict(node, gamma):
        while stays(node, gamma):
            node = node["below"][asked > node["t"]]
        return start + sheet.rate * node["output"]

    root = grow(sheet.x, r, 2)
    low, high = (predict(root, gamma) for gamma in sheet.numbers_after("γ ="))
    assert low == predict(root, 0) != high, "one γ should prune, and the other not"
    return score(r), root["t"], root["gain"], low, high


def importance(sheet):
    rounds = list(
        least_squares_rounds([sheet.rows["u"], sheet.rows["w"]], sheet.y, sheet.rate, 3)
    )
    totals = [sum(r["gain"] for r in rounds if r["feature"] == j) for j in (0, 1)]
    assert min(totals) > 0
    return (
        rounds[0]["gain"],
        rounds[1]["gain"],
        totals[0],
        100 * min(totals) / max(totals),
    )


def softmax(sheet):
    (k,) = set(sheet.numbers_after("(?:residual for|stump for|probability of) class"))
    answers, powers = [], {}
    for c in 1, 2, 3:
        p = Fraction(sheet.y.count(c), len(sheet.y))
        r = [(v == c) - p for v in sheet.y]
        t = least_squares_split([sheet.x], r)[1]
        assert (f"threshold {float(t):g} for class {c}" in sheet.text) == (c != k)
        value = mean(own_leaf(sheet, r, t)) / (p * (1 - p)) * 2 / 3
        powers[c] = p * exp(sheet.rate * value)
        answers += [r[sheet.row], t, value] * (c == k)
    return *answers, powers[k] / sum(powers.values())


def gaps(sheet):
    (start,), (penalty,) = sheet.numbers_after("starts at"), sheet.numbers_after("λ =")
    (asked,) = set(sheet.numbers_after("At the threshold"))
    r = [v - start for v in sheet.y]
    x = [u for u in sheet.x if u is not None]
    known, lost = r[: len(x)], r[len(x) :]

    def score(values):
        return sum(values) ** 2 / (len(values) + penalty)

    def tried(t, side):
        both = sides(x, known, t)
        with_gaps = both[side] + lost
        return score(with_gaps) + score(both[1 - side]) - score(r), with_gaps

    ways = [(0, 0), *((t, side) for t in thresholds(x) for side in (0, 1))]
    gain, leaf = only_best(tried(*way) for way in ways)
    new = start + sheet.rate * sum(leaf) / (len(leaf) + penalty)
    return score(r), tried(asked, 0)[0], tried(asked, 1)[0], gain, new


def shapley(sheet):
    rows = [
        dict(zip(sheet.rows, row, strict=True))
        for row in zip(*sheet.rows.values(), strict=True)
    ]
    own = {name: sheet.numbers_after(f"{name} =")[0] for name in "ABC"}

    def worth(known):
        total = 0
        for u, then in (0, "B"), (1, "C"):
            side = [row for row in rows if row["A"] == u]
            share = own["A"] == u if "A" in known else Fraction(len(side), len(rows))
            total += share * mean(
                r["y"] for r in side if then not in known or r[then] == own[then]
            )
        return total

    def value(name):
        before = ("".join(order).partition(name)[0] for order in permutations("ABC"))
        return mean(worth(known + name) - worth(known) for known in before)

    return worth(""), worth("B"), *map(value, "ABC")
