"""`read_table`, against `pandas.read_csv`, each in a process of its own."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.report import Report, duration, markdown
from benchmarks.workloads import SEED
from teachboost import datasets

# Linux alone lets a process forget its peak, which importing has already raised.
MEASURE = """
import re, sys, time, pandas
from pathlib import Path
from teachboost.datasets import read_table
def kilobytes(name):
    return int(re.search(name + r":\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
Path("/proc/self/clear_refs").write_text("5")
before, times = kilobytes("VmRSS"), []
for turn in range(3):
    began = time.perf_counter()
    {}
    times.append(time.perf_counter() - began)
    peak = peak if turn else kilobytes("VmHWM")
print(min(times), max(peak - before, 1) / 1000)
"""


def tables():
    """Each one's name, its frame, and how it is saved."""
    random = np.random.default_rng(SEED)

    def numbers(rows, columns):
        return pd.DataFrame(random.normal(50, 20, (rows, columns))).add_prefix("x")

    yield "the bank's 4,000 rows", datasets.load_bank(), {}
    yield "the bikes, 20 times over", pd.concat([datasets.load_bikes()] * 20), {}
    yield "100,000 × 25 numbers, to 4 decimals", numbers(100_000, 25).round(4), {}
    yield (
        "the same, with ; and decimal commas",
        numbers(100_000, 25).round(4),
        {"sep": ";", "decimal": ","},
    )
    whole = (20 * numbers(200_000, 10).abs()).astype(int)
    yield "200,000 × 10 whole numbers, and an identifier", whole.reset_index(), {}
    wide = numbers(2000, 500)
    yield "2,000 × 500 in full, with gaps", wide.mask(wide > 80), {"na_rep": "NA"}


def measured(statement, path):
    printed = subprocess.check_output(
        [sys.executable, "-c", MEASURE.format(statement), path]
    )
    return map(float, printed.split())


def at_most(ratio, limit=5):
    return f"{ratio:.1f}×" if ratio <= limit else f"**{ratio:.1f}×**"


def against_pandas():
    rows, ratios = [], []
    with tempfile.TemporaryDirectory() as folder:
        for name, frame, options in tables():
            frame.to_csv(path := Path(folder, "table.csv"), index=False, **options)
            options.pop("na_rep", None)
            own_time, own_memory = measured("read_table(sys.argv[1], None)", path)
            time, memory = measured(f"pandas.read_csv(sys.argv[1], **{options})", path)
            ratios.append([own_time / time, own_memory / memory])
            rows.append(
                [
                    f"{name}: {path.stat().st_size / 1e6:.1f} MB",
                    f"{duration(own_time)}, {at_most(own_time / time)}",
                    f"{own_memory:.0f} MB, {at_most(own_memory / memory)}",
                ]
            )
    headlines = [
        [
            f"`read_table`'s {what}, over `pandas.read_csv`'s, on {len(rows)} files",
            f"{min(own):.1f}× to {at_most(max(own))}",
            "At most 5×",
        ]
        for what, own in zip(["time", "memory"], zip(*ratios, strict=True), strict=True)
    ]
    return Report(
        markdown(["", "time, and ours over pandas'", "peak memory"], rows), headlines
    )
