"""Lesson 12: training and held-out error, on the penguins or on an uploaded table."""

import inspect
import textwrap
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from teachboost.datasets.preparation import penguin_file
from teachboost.datasets.tables import Table, parse_table, read_file
from teachboost.labs import Choice, Lab, Slider, Switch, Upload
from teachboost.labs.controls import Control, GivenFrame, Several, UploadedFile
from teachboost.labs.own_data_study import (
    CLASSES,
    QUANTITY,
    ROUNDS,
    Study,
    left_out_at_first,
    losses_for,
    readings_of,
    study,
)
from teachboost.losses import TWO_CLASS_LOSSES
from teachboost.views import style
from teachboost.views.style import literal

EXAMPLE_TARGET = "Body Mass (g)"
EXAMPLE_UNWANTED = ["Comments", "studyName"]
BARS = 6
NOTE_WIDTH = 92  # characters of 12-point type
READER_OPTIONS = list(inspect.signature(parse_table).parameters)[1:]

Source = UploadedFile | GivenFrame | None


def opened(file: Source, **options: Any) -> Table | str:
    """The file's table, or the reason that it has none."""
    if file is None:
        example = parse_table(read_file(penguin_file()))
        return example._replace(frame=example.frame.drop(columns=EXAMPLE_UNWANTED))
    try:
        if isinstance(file, GivenFrame):
            table = Table(file.frame, [], {})
        else:
            table = parse_table(file.content, **options)
        if table.frame.shape[1] < 2 or not table.frame.columns.is_unique:
            raise ValueError("The table has only one column, or repeats a name.")
    except ValueError as problem:
        return f"{file.name}: {problem}"
    return table


class OwnDataLab(Lab):
    """`file` may be a path or a DataFrame: ``labs.own_data("sales.csv", target="price")``.

    It also takes the options of `read_table`, for that file and for any upload.
    """

    published = {
        "round": (0, 10, 25, 50, 100, 200, 300),
        "leaves": (2, 4, 16),
        "shuffled": (False, True),
    }
    size = (9, 3.9)

    def __init__(self, file: Any = None, **values: Any) -> None:
        options = {name: values.pop(name) for name in READER_OPTIONS if name in values}
        self._opened = lru_cache(2)(lambda file: opened(file, **options))
        self._left_out = lru_cache(4)(
            lambda file, target: left_out_at_first(self._opened(file), target)
        )
        self.controls = self.controls_for({"file": None})
        super().__init__(**values, **({} if file is None else {"file": file}))

    def controls_for(self, values: Mapping[str, Any]) -> Sequence[Control]:
        names, usual, readings = ["none"], "none", [QUANTITY]
        target, losses = usual, ["squared"]
        left_out: tuple[str, ...] = ()
        if not isinstance(table := self._opened(values["file"]), str):
            names = list(table.frame)
            usual = EXAMPLE_TARGET if EXAMPLE_TARGET in names else names[-1]
            target = values["target"] if values.get("target") in names else usual
            readings = readings_of(table.frame[target])
            reading = (
                values["reading"] if values.get("reading") in readings else readings[0]
            )
            losses = losses_for(table.frame[target], reading)
            left_out = self._left_out(values["file"], target)
        return (
            Upload("file", "File", accept=".csv,.tsv,.txt,.dat,.xlsx,.xlsm,.xls,.ods"),
            Choice("target", "Target", names, usual),
            Slider("round", "Round", range(ROUNDS + 1), 100),
            Choice("reading", "Target is", readings, readings[0]),
            Choice("loss", "Loss", losses, losses[0]),
            Slider("leaves", "Leaves", (2, 4, 8, 16), 4),
            Switch("shuffled", "Shuffle target"),
            Several(
                "left_out", "Left out", [n for n in names if n != target], left_out
            ),
        )

    def set(self, **values: Any) -> None:
        if isinstance(file := values.get("file", self.values["file"]), str | Path):
            file = values["file"] = UploadedFile(Path(file).name, read_file(file))
        elif isinstance(file, pd.DataFrame):
            frame = file.rename(columns=str).reset_index(drop=True).infer_objects()
            file = values["file"] = GivenFrame(frame)
        if isinstance(table := self._opened(file), str):  # the picture will say why
            values = {
                k: v
                for k, v in values.items()
                if k not in ("target", "left_out", "reading", "loss")
            }
        else:
            if "target" in values:
                values["target"] = table.column(values["target"])
            if "left_out" in values:
                names = values["left_out"]
                values["left_out"] = tuple(
                    map(table.column, [names] if isinstance(names, str) else names)
                )
        if "loss" in values:
            values.setdefault(
                "reading", CLASSES if values["loss"] in TWO_CLASS_LOSSES else QUANTITY
            )
        if any(
            values.get(k, self.values[k]) != self.values[k] for k in ("file", "target")
        ):
            anew = self.values | {"reading": None} | values
            usual = {c.name: c.default for c in self.controls_for(anew)}
            values = {k: usual[k] for k in ("reading", "left_out")} | values
        super().set(**values)

    def compute(
        self, file: Source, target: str, loss: str, leaves: int, shuffled: bool,
        left_out: tuple[str, ...],
    ) -> Study | str:  # fmt: skip
        # A problem is a result too, or the last table's picture would stay on show.
        if isinstance(table := self._opened(file), str):
            return table
        try:
            return study(table, target, left_out, loss, leaves, shuffled)
        except ValueError as problem:
            return str(problem)

    def notes(self) -> list[str]:
        return [] if isinstance(self.result, str) else self.result.notes

    def background(self, figure: Figure) -> Any:
        figure.set_layout_engine("none")  # which would take longer than the drawing
        curves, bars = figure.subplots(1, 2, subplot_kw={"animated": True})
        curves.set(
            xlabel="round", xlim=(-4, ROUNDS + 4), xticks=range(0, ROUNDS + 1, 100)
        )
        bars.set(xlabel="share of gain, %", xlim=(0, 100), ylim=(BARS - 0.4, -0.6))
        bars.set_xticks([0, 50, 100])
        return curves, bars

    def scene(
        self, axes: Any, result: Study | str, file: Source, target: str, shuffled: bool,
        left_out: tuple[str, ...],
    ) -> None:  # fmt: skip
        curves, bars = axes
        figure = curves.figure
        for ax in axes:
            ax.set_visible(not isinstance(result, str))
        if isinstance(result, str):
            message = literal(textwrap.fill(result, 70, max_lines=12))
            figure.text(0.04, 0.9, message, va="top", color=style.MARK)
            return
        source = _short(file.name, 24) if file else "the penguins"
        title = f"{_short(target, 24)}, as {result.reading}, from {source}"
        if shuffled:
            title = f"SHUFFLED {title}"
        figure.text(
            0.01, 0.985, title, va="top", color=style.TEST if shuffled else "black"
        )
        curves.plot(result.training, "--", color=style.TRAIN, label="training")
        curves.plot(result.held_out, color=style.HELD_OUT, label="held out")
        curves.set_ylabel(result.yardstick)
        curves.locator_params(axis="y", nbins=5)
        curves.set_ylim(0, 1.22 * max(*result.training, *result.held_out) or 1)
        tight = {"borderaxespad": 0, "columnspacing": 1, "handletextpad": 0.4}
        curves.legend(loc="upper right", ncols=2, **tight)
        leaders = result.importance.iloc[:, :BARS]
        names = [_short(name, 20) for name in leaders]
        bars.set_yticks(range(len(names)), names)
        figure.text(0.01, 0.01, _footnote(left_out, result.notes), va="bottom")
        _make_room(curves, bars)

    def draw(self, axes: Any, result: Study | str, round: int) -> str:
        if isinstance(result, str):
            return result
        curves, bars = axes
        training, held_out = result.training[round], result.held_out[round]
        curves.plot(
            [round] * 2, [0, curves.get_ylim()[1] / 1.2], ":", c=style.MARK, lw=1.5
        )
        curves.plot(round, training, "s", color=style.TRAIN)
        curves.plot(round, held_out, "o", color=style.HELD_OUT)
        shares = result.importance.to_numpy()[round, :BARS]
        bars.hlines(range(len(shares)), 0, shares, color=style.MODEL, linewidth=14)
        best = int(result.held_out.argmin())
        auc = f" That is an AUC of {1 - result.held_out[best] / 100:.2f}."
        return (
            f"Round {round}, {result.yardstick}: {_rough(training)} in training, "
            f"{_rough(held_out)} held out. Held out, it starts at "
            f"{_rough(result.held_out[0])} and is least, "
            f"{_rough(result.held_out[best])}, at round {best}."
        ) + auc * (result.reading != QUANTITY)


def _make_room(curves: Axes, bars: Axes) -> None:
    """Margins for the labels beside each plot, and for a title and two lines of footnote."""
    page: Any = curves.figure
    line = 1.25 * style.current()["font.size"] / 72 * page.dpi  # pixels
    first, second = (
        max(label.get_window_extent().width for label in ax.get_yticklabels())
        for ax in (curves, bars)
    )
    left, between = (
        (first + 2 * line) / page.bbox.width,
        (second + 1.2 * line) / page.bbox.width,
    )
    low, top = 4.9 * line / page.bbox.height, 1 - 1.6 * line / page.bbox.height
    width = 0.975 - left - between
    curves.set_position((left, low, 0.6 * width, top - low))
    bars.set_position((0.975 - 0.4 * width, low, 0.4 * width, top - low))


def _rough(value: float) -> str:
    return f"{value:,.0f}" if 999 < value < 1e9 else f"{value:.3g}"


def _short(name: str, width: int) -> str:
    return literal(name if len(name) <= width else name[: width - 1] + "…")


def _footnote(left_out: tuple[str, ...], notes: list[str]) -> str:
    """A line for the columns left out, and one for the first of the other notes."""
    width = NOTE_WIDTH * 12 // style.current()["font.size"]
    lines = [_short(f"Left out {', '.join(left_out)}.", width)] if left_out else []
    others = notes[: len(notes) - len(left_out)]  # those columns' reasons come last
    if len(others) == 1 and len(others[0]) <= width:
        lines.append(literal(others[0]))
    elif others:
        pointer = " (More under the lab.)"
        lines.append(_short(others[0], width - len(pointer)) + pointer)
    return "\n".join(lines)
