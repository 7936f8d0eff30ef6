"""What a lab lets its user change. A control lists every value that it can take."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import ipywidgets as widgets
from traitlets import Int


@dataclass(frozen=True)
class Control:
    """`options` is a list of values, or a mapping from each value to its caption."""

    name: str
    label: str
    options: Sequence[Any] | Mapping[Any, str]
    default: Any

    def caption(self, value: Any) -> str:
        if isinstance(self.options, Mapping):
            return self.options[value]
        return f"{value:g}" if isinstance(value, float) else str(value)

    def accepts(self, value: Any) -> bool:
        return value in self.options

    def captioned_options(self) -> list[tuple[str, Any]]:
        return [(self.caption(value), value) for value in self.options]

    def widget(self, value: Any) -> widgets.ValueWidget:
        raise NotImplementedError

    def offer(self, widget: widgets.ValueWidget) -> None:
        """Give a widget this control's options, in place of another's."""
        widget.options = self.captioned_options()

    def read(self, widget: widgets.ValueWidget) -> Any:
        return widget.value

    def write(self, widget: widgets.ValueWidget, value: Any) -> None:
        widget.value = value


class UnechoedSlider(widgets.SelectionSlider):
    """Does not send each move back to the browser, which saves a message a frame."""

    index = Int().tag(sync=True, echo_update=False)


@dataclass(frozen=True)
class Slider(Control):
    """Steps through fixed options, so that both ends can always be reached."""

    play: bool = False

    def widget(self, value: Any) -> widgets.ValueWidget:
        return UnechoedSlider(options=self.captioned_options(), value=value)


@dataclass(frozen=True)
class Choice(Control):
    def widget(self, value: Any) -> widgets.ValueWidget:
        return widgets.Dropdown(options=self.captioned_options(), value=value)


@dataclass(frozen=True)
class Switch(Control):
    options: Mapping[Any, str] = field(
        default_factory=lambda: {False: "off", True: "on"}, init=False
    )
    default: bool = False

    def widget(self, value: Any) -> widgets.ValueWidget:
        return widgets.Checkbox(value=value, indent=False)


class Picker(widgets.HBox, widgets.ValueWidget):
    """Tags, beside a menu that adds one. Alone, they would have to be typed."""

    value: Any

    def __init__(self) -> None:
        self.menu = widgets.Dropdown(layout={"width": "90px", "flex": "none"})
        tags = widgets.TagsInput(allow_duplicates=False)
        super().__init__([self.menu, tags], value=[])
        widgets.link((self, "value"), (tags, "value"))
        self.menu.observe(self._add, "value")

    def _add(self, change: Any) -> None:
        if isinstance(change.new, str):
            self.value = list(dict.fromkeys([*self.value, change.new]))
            self.menu.index = 0

    def close(self) -> None:
        for child in self.children:
            child.layout.close()
            child.style.close()
            child.close()
        super().close()


@dataclass(frozen=True)
class Several(Control):
    """Any of some names, as a tuple. Each is a tag, to add from a list or to cross off."""

    def caption(self, value: Any) -> str:
        return ", ".join(value) or "none"

    def accepts(self, value: Any) -> bool:
        return isinstance(value, tuple) and set(value) <= set(self.options)

    def widget(self, value: Any) -> widgets.ValueWidget:
        self.offer(picker := Picker())
        self.write(picker, value)
        return picker

    def offer(self, widget: widgets.ValueWidget) -> None:
        widget.menu.options = [("Add…", 0), *((name, name) for name in self.options)]
        widget.menu.index, widget.menu.tooltip = 0, self.label

    def read(self, widget: widgets.ValueWidget) -> Any:
        return tuple(widget.value)

    def write(self, widget: widgets.ValueWidget, value: Any) -> None:
        widget.value = list(value)


class UploadedFile(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True, eq=False)
class GivenFrame:
    """A DataFrame, where a file is expected."""

    frame: Any
    name = "your table"


@dataclass(frozen=True)
class Upload(Control):
    """A file from the user's computer. Its value is an `UploadedFile`, or None."""

    options: Sequence[Any] = field(default=(None,), init=False)
    default: None = field(default=None, init=False)
    accept: str = ""

    def caption(self, value: Any) -> str:
        return value.name if value else "none"

    def accepts(self, value: Any) -> bool:
        return value is None or isinstance(value, UploadedFile | GivenFrame)

    def widget(self, value: Any) -> widgets.ValueWidget:
        return widgets.FileUpload(accept=self.accept)

    def read(self, widget: widgets.ValueWidget) -> Any:
        files = [UploadedFile(file.name, bytes(file.content)) for file in widget.value]
        return files[0] if files else None

    def write(self, widget: widgets.ValueWidget, value: Any) -> None:
        if value is None:
            widget.value = ()
