"""A scene as the bytes of a picture file."""

import io

import numpy as np
from PIL import Image

from .image import joined, render_image
from .palette import WHITE
from .panel import PanelLayout
from .scene import Scene

_MOST_LEVELS = 60
_WHOLE_SEARCH_MS, _SLOWEST_FRAME_MS, _LAST_FRAME_MS = 6000, 700, 3000


def picture_bytes(scene: Scene, extension: str) -> bytes:
    layout, file = PanelLayout(scene), io.BytesIO()
    if extension == ".gif":
        first, *rest = _frames(layout)
        pause = min(_SLOWEST_FRAME_MS, _WHOLE_SEARCH_MS // len(rest))
        pauses = [pause] * len(rest) + [_LAST_FRAME_MS]
        first.save(file, "GIF", save_all=True, append_images=rest, duration=pauses, loop=0)
    elif extension == ".pdf":  # it holds a JPEG, whose usual settings would smear thin lines
        render_image(layout).save(file, "PDF", resolution=144, quality=95, subsampling=0)
    else:
        render_image(layout).save(file, "PNG")
    return file.getvalue()


def _frames(layout: PanelLayout) -> list[Image.Image]:
    """The search cost by cost, then the answer. One palette keeps a cell's colour steady."""
    lowest, highest = layout.blocks.scale or (0, 0)
    levels = np.unique(np.linspace(lowest, highest, _MOST_LEVELS).round().astype(int)).tolist()
    answer = render_image(layout)
    extremes = (
        render_image(layout, lowest, trails=False),
        render_image(layout, highest, trails=False),
    )
    palette = joined([answer, *extremes], across=False).quantize(255)
    size = max(image.width for image in (answer, *extremes)), max(answer.height, extremes[0].height)

    def frame(image: Image.Image) -> Image.Image:
        page = Image.new("RGB", size, WHITE)  # titles differ in length
        page.paste(image)
        return page.quantize(palette=palette, dither=Image.Dither.NONE)

    return [*(frame(render_image(layout, level, trails=False)) for level in levels), frame(answer)]
