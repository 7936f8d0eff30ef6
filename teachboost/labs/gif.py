"""A lab's frames as an animation, each with its caption beneath it."""

import textwrap
from collections.abc import Sequence
from typing import BinaryIO

import numpy as np
from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

MOST_FRAMES = 60
FRAME_MS, LAST_FRAME_MS = 200, 2000


def frame_places(n_options: int) -> list[int]:
    """Every stop of a short slider. Of a long one, more early, where most happens."""
    if n_options <= MOST_FRAMES:
        return list(range(n_options))
    places = np.geomspace(10, n_options + 9, MOST_FRAMES).round() - 10
    return np.unique(places).astype(int).tolist()


def write_gif(frames: Sequence[tuple[Image.Image, str]], file: BinaryIO) -> None:
    width, height = frames[0][0].size
    size = width // 55
    font = ImageFont.truetype(findfont("DejaVu Sans"), size)
    captions = [textwrap.fill(caption, 95) for _, caption in frames]
    n_lines = max(caption.count("\n") for caption in captions) + 1
    pages = []
    for (picture, _), caption in zip(frames, captions, strict=True):
        page = Image.new(
            "RGB", (width, height + int(size * (1.3 * n_lines + 1))), "white"
        )
        page.paste(picture)
        ImageDraw.Draw(page).text((size, height + size // 3), caption, "black", font)
        pages.append(page)
    durations = [FRAME_MS] * (len(pages) - 1) + [LAST_FRAME_MS]
    pages[0].save(
        file, "gif", save_all=True, append_images=pages[1:], duration=durations, loop=0
    )
