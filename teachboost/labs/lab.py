"""A lab declares its controls, a cached computation and one frame. This does the rest.

A frame is quick because only its moving parts are drawn: they go onto a saved picture
of the axes, ticks and labels, on one figure that pyplot never sees.
"""

import copy
import inspect
import io
import itertools
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from PIL import Image

from teachboost.files import write_new
from teachboost.labs.controls import Control, Slider
from teachboost.labs.gif import frame_places, write_gif
from teachboost.labs.png import quick_png
from teachboost.labs.stage import Stage
from teachboost.views import style
from teachboost.views.saving import kind_of

CACHED_RESULTS = 16
# Jupyter may handle widgets on several threads, and matplotlib's settings are global.
DRAWING = threading.RLock()


class Frame(NamedTuple):
    image: Image.Image
    caption: str

    def png(self) -> bytes:
        return quick_png(self.image)


class Lab:
    """Subclasses set `controls` and `published`, and write three methods, or four.

    Each method is handed, by name, just what its signature asks for: any control, and
    `figure`, `axes` or `result`. That is also how the lab knows what to do again.

    - ``compute(self, <controls>)``: the slow part. Its results are cached.
    - ``background(self, figure, …)``: make the axes, fix their limits, draw what holds
      still, and return the axes.
    - ``scene(self, axes, …)``: optional, for what changes seldom and is slow to draw. It
      may add artists, or change those that `background` marked as animated, such as an axis.
    - ``draw(self, axes, result, …)``: plot what moves, and return a sentence with the
      frame's key numbers. What it adds is removed before the next frame.
    """

    controls: Sequence[Control] = ()
    # For pages without Python: the controls that carry the point, on a coarse grid.
    published: Mapping[str, Sequence[Any]] = {}
    size: tuple[float, float] = (9, 3.7)  # inches

    compute: Callable[..., Any] = staticmethod(lambda: None)
    background: Callable[..., Any]
    scene: Callable[..., None] = staticmethod(lambda: None)
    draw: Callable[..., str]

    def __init__(self, **values: Any) -> None:
        self.values = {control.name: control.default for control in self.controls}
        self._results: dict[tuple[Any, ...], Any] = {}
        self._stage: Stage | None = None
        self.listeners: list[Callable[[], None]] = []
        self.set(**values)
        self.start = dict(self.values)

    def controls_for(self, values: Mapping[str, Any]) -> Sequence[Control]:
        """Override this where one control's options depend on another's value."""
        return self.controls

    def set(self, **values: Any) -> None:
        """Move controls by name, as a user would."""
        if unknown := values.keys() - self.values.keys():
            raise ValueError(f"No control {min(unknown)!r}: use {list(self.values)}.")
        with DRAWING:
            wanted = self.values | values
            controls = self.controls_for(wanted)
            for control in controls:
                if control.accepts(wanted[control.name]):
                    continue
                if control.name in values:
                    options = list(control.options)
                    shown = (
                        options
                        if len(options) < 25
                        else [*options[:3], "…", options[-1]]
                    )
                    raise ValueError(
                        f"{control.name} must be one of {shown}, "
                        f"not {values[control.name]!r}."
                    )
                wanted[control.name] = control.default
            self.controls, self.values = controls, wanted
            for listener in self.listeners:
                listener()

    def notes(self) -> list[str]:
        """Override this to list remarks under the caption."""
        return []

    def reset(self) -> None:
        self.set(**self.start)

    def frame(self) -> Frame:
        """The picture and caption for the current values."""
        with DRAWING, mpl.rc_context(style.current()):
            stage = self._current_stage()
            with self._drawn(stage) as (artists, caption):
                image = stage.picture_with(artists)
            return Frame(image, caption)

    def frames(self) -> Iterator[tuple[dict[str, Any], Frame]]:
        """The frame for every combination of the published values."""
        before, grid = dict(self.values), self.published_grid()
        slow = self._parameters(self.compute) + self._parameters(self.background)
        names = sorted(grid, key=lambda name: name not in slow)  # to refit least often
        try:
            for combination in itertools.product(*(grid[name] for name in names)):
                values = dict(zip(names, combination, strict=True))
                self.set(**values)
                yield values, self.frame()
        finally:
            self.set(**before)

    def smallest_type(self) -> float:
        """The size, in points, of the smallest text in the current picture."""
        with DRAWING, mpl.rc_context(style.current()):
            stage = self._current_stage()
            with self._drawn(stage):
                return style.smallest_type(stage.figure)

    def published_grid(self) -> dict[str, list[Any]]:
        """`published`, with each control's current value among its options."""
        return {
            c.name: [
                v
                for v in c.options
                if v in (*self.published[c.name], self.values[c.name])
            ]
            for c in self.controls
            if c.name in self.published
        }

    def save(self, path: str | Path) -> Path:
        """Write the picture to a new .png, .pdf or .svg file, or its rounds to a .gif."""
        path = Path(path).expanduser()
        kind, picture = kind_of(path, "png", "pdf", "svg", "gif"), io.BytesIO()
        with DRAWING, mpl.rc_context(style.current()):
            if kind == "gif":
                write_gif(self._along_the_rounds(), picture)
            else:
                stage = self._with_scene(self._new_stage(()))
                with self._drawn(stage):
                    stage.save(picture, kind)
        write_new(path, picture.getvalue())
        return path

    def _along_the_rounds(self) -> list[Frame]:
        """Frames along the slider that plays, or else along the first."""
        sliders = [control for control in self.controls if isinstance(control, Slider)]
        if not sliders:
            raise ValueError("This lab has no slider, so there is nothing to animate.")
        slider = max(sliders, key=lambda each: each.play or each.name == "round")
        options, twin = list(slider.options), copy.copy(self)
        twin.listeners = []  # so that the lab on the screen holds still
        frames = []
        for place in frame_places(len(options)):
            twin.set(**{slider.name: options[place]})
            frames.append(twin.frame())
        return frames

    @property
    def result(self) -> Any:
        """What `compute` gives for the current values."""
        key = self._key(self.compute)
        result = (
            self._results.pop(key) if key in self._results else self._call(self.compute)
        )
        self._results[key] = result
        if len(self._results) > CACHED_RESULTS:
            del self._results[next(iter(self._results))]  # the least recently used
        return result

    def _current_stage(self) -> Stage:
        key = (style.on_projector(), *self._key(self.background))
        if self._stage is None or self._stage.key != key:
            self._stage = self._new_stage(key)
        return self._with_scene(self._stage)

    def _new_stage(self, key: tuple[Any, ...]) -> Stage:
        figure = Figure(figsize=self.size)
        return Stage(key, figure, self._call(self.background, figure=figure))

    def _with_scene(self, stage: Stage) -> Stage:
        stage.set_scene(
            self._key(self.scene), lambda: self._call(self.scene, axes=stage.axes)
        )
        return stage

    def _drawn(self, stage: Stage) -> AbstractContextManager[tuple[list[Artist], str]]:
        return stage.adding(lambda: self._call(self.draw, axes=stage.axes))

    def _call(self, method: Callable[..., Any], **given: Any) -> Any:
        names = self._parameters(method)
        known = (
            self.values | given | ({"result": self.result} if "result" in names else {})
        )
        return method(**{name: known[name] for name in names})

    def _key(self, method: Callable[..., Any]) -> tuple[Any, ...]:
        names = self._parameters(method)
        if "result" in names:
            names += self._parameters(self.compute)
        return tuple(self.values[name] for name in names if name in self.values)

    @staticmethod
    def _parameters(method: Callable[..., Any]) -> tuple[str, ...]:
        return _parameter_names(getattr(method, "__func__", method))

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """A live kernel shows the widget. Everything else shows the picture."""
        from teachboost.labs.panel import Panel, live_view

        frame = self.frame()
        widget = live_view(Panel(self, frame).box)
        shown = {"width": self.width_on_screen(), "alt": frame.caption}
        return widget | {"image/png": frame.png(), "text/plain": frame.caption}, {
            "image/png": shown
        }

    def width_on_screen(self) -> int:
        return round(self.size[0] * (135 if style.on_projector() else 100))

    def __repr__(self) -> str:
        values = ", ".join(
            f"{c.name}={c.caption(self.values[c.name])}" for c in self.controls
        )
        return f"{type(self).__name__}({values})"


@lru_cache(256)
def _parameter_names(function: Callable[..., Any]) -> tuple[str, ...]:
    return tuple(
        name for name in inspect.signature(function).parameters if name != "self"
    )
