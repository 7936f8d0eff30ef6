"""A figure in three layers: a still background, a scene, and what moves in each frame."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image


class Stage:
    """The two lower layers are kept as pixels, each with the key that it depended on."""

    def __init__(self, key: tuple[Any, ...], figure: Figure, axes: Any) -> None:
        self.key, self.figure, self.axes = key, figure, axes
        self._canvas = FigureCanvasAgg(figure)
        self._canvas.draw()
        figure.set_layout_engine("none")  # from here on, the axes hold still
        for ax in figure.axes:
            ax.set_autoscale_on(False)
        self._still = set(self._children())
        self._background = self._scene = self._canvas.copy_from_bbox(figure.bbox)
        self._scene_key: tuple[Any, ...] | None = None

    def set_scene(self, key: tuple[Any, ...], arrange: Callable[[], None]) -> None:
        if key == self._scene_key:
            return
        self._scene_key = None
        self._keep_only(self._still)
        arrange()
        self._canvas.restore_region(self._background)
        self._paint(
            child
            for child in self._children()
            if (child.get_animated() or child not in self._still)
            # Animated axes draw all that is on them.
            and (child.axes in (None, child) or not child.axes.get_animated())
        )
        self._scene, self._scene_key = (
            self._canvas.copy_from_bbox(self.figure.bbox),
            key,
        )

    @contextmanager
    def adding(self, draw: Callable[[], str]) -> Iterator[tuple[list[Artist], str]]:
        """Call `draw`, hand over what it added and said, and then take that off again."""
        before = set(self._children())
        try:
            caption = draw()
            yield [child for child in self._children() if child not in before], caption
        finally:
            self._keep_only(before)

    def picture_with(self, moving: Iterable[Artist]) -> Image.Image:
        self._canvas.restore_region(self._scene)
        self._paint(moving)
        size, pixels = self._canvas.get_width_height(), self._canvas.buffer_rgba()
        return Image.frombytes("RGB", size, pixels, "raw", "RGBX")

    def save(self, file: Any, kind: str) -> None:
        for child in self._children():
            child.set_animated(False)  # or matplotlib would leave out animated axes
        self.figure.savefig(file, format=kind, dpi=200)

    def _paint(self, artists: Iterable[Artist]) -> None:
        for artist in sorted(artists, key=Artist.get_zorder):
            self.figure.draw_artist(artist)

    def _children(self) -> list[Any]:
        holders: list[Any] = [self.figure, *self.figure.axes]
        return [child for holder in holders for child in holder.get_children()]

    def _keep_only(self, kept: set[Artist]) -> None:
        for child in self._children():
            if child not in kept:
                child.remove()
        for ax in self.figure.axes:
            ax.containers.clear()
            ax.set_prop_cycle(None)
