"""The quick reader gives what the careful one does, or leaves the file to it."""

import random

import pandas as pd

from teachboost.datasets import bulk, tables

ODD = [
    "", "NA", "?", "inf", "1e400", "007", "1.234", "1,234", " 5 ", "−3.5", "+.5", "5.",
    "1_0", "0x1F", "1d3", "NAN", "true", "Total", "5 kg", '"', '"a"b', 'a"b', '"x,y"',
    '"x;y"', '"a\nb"', '"a ""b"""', '" 2.5"', "\t", "\u00a0", "\r", "#", "-999",
    "1 234.5", "5.000", "-0", "1e3", "12345678901234567", "1e", "-",
]  # fmt: skip


def untidy_file(seed):
    chance = random.Random(seed)
    separator, mark = chance.choice([",.", ",.", ";,", ";.", "\t.", "|,"])
    kinds = [
        lambda: repr(chance.gauss(0, 100)).replace(".", mark),
        lambda: f"{chance.uniform(1, 99):.3f}".replace(".", mark),
        lambda: f"{chance.uniform(0, 9):.1f}".replace(".", mark),
        lambda: str(chance.randrange(500)),
        lambda: chance.choice(["red", "Red", " blue", '"green"', ""]),
        lambda: f"2024-03-{chance.randint(10, 28)}",
    ]
    columns = chance.choices(kinds, k=chance.randint(2, 4))
    rows = [[kind() for kind in columns] for _ in range(chance.choice([5, 30]))]
    for _ in range(chance.choice([0, 1, 1, 2])):
        chance.choice(rows)[chance.randrange(len(columns))] = chance.choice(ODD)
    if chance.random() < 0.3:
        row = chance.choice(rows)
        row[:] = chance.choice([row[:-1], [*row, ""], [*row, "1"], [], [""] * len(row)])
    lines = [
        *chance.choice([[], ["A title", ""]]),
        separator.join("abcd"[: len(columns)]),
    ]
    end = chance.choice(["\n", "\n", "\r\n", "\r"])
    text = end.join([*lines, *map(separator.join, rows)]) + end * chance.randrange(3)
    options = [{}, {}, {}, {"text": ["A"]}, {"gaps": [-999, "-"]}, {"decimal": ","}]
    return text.encode(), chance.choice(options)


def outcome(content, options):
    try:
        return tables.parse_table(content, **options)
    except ValueError as problem:
        return tables.Table(pd.DataFrame(), [str(problem)], {})


def test_both_readers_agree_on_untidy_files(monkeypatch):
    seeds = range(500)
    quick, taken = bulk.in_bulk, []

    def watched(*arguments):
        taken.append(quick(*arguments))
        return taken[-1]

    for seed in seeds:
        monkeypatch.setattr(tables, "in_bulk", watched)
        frame, *remarks = outcome(*untidy_file(seed))
        monkeypatch.setattr(tables, "in_bulk", lambda *_: None)
        expected, *expected_remarks = outcome(*untidy_file(seed))
        assert remarks == expected_remarks, (seed, untidy_file(seed))
        pd.testing.assert_frame_equal(
            frame, expected, check_exact=True, obj=f"seed {seed}"
        )
    assert sum(map(bool, taken)) > len(seeds) / 3
