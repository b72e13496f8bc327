"""The key under a picture. It lists only the marks that the picture can hold."""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageDraw

from .palette import (
    BLACK,
    BLANK_RGB,
    FRONT_RGB,
    OUTLINE_RGB,
    REACH_RGB,
    RED_RGB,
    RGB,
    ROUTE_RGB,
    RULE_RGB,
    WALK_RGB,
    WHITE,
    YELLOW_RGB,
    heat,
)
from .panel import MARGIN, PanelLayout, font, mark_illegal, mark_price, mark_spell

_ROW, _ICON, _GAP, _RAMP = 26, 22, 14, 140  # in pixels
_ICON_CENTRE = 9, _ROW // 2


def render_legend(layout: PanelLayout, width: int, *, front: bool) -> Image.Image:
    """At least `width` wide, in as many rows as that takes."""
    entries = list(_entries(layout, front))
    width = max(width, *(entry.width + 2 * MARGIN for entry in entries))
    image = Image.new("RGB", (width, _ROW * len(entries) + MARGIN), WHITE)
    x, y = MARGIN, 0
    for entry in entries:
        if x + entry.width > width - MARGIN:
            x, y = MARGIN, y + _ROW
        image.paste(entry, (x, y))
        x += entry.width + _GAP
    return image.crop((0, 0, width, y + _ROW + MARGIN // 2))


def _entries(layout: PanelLayout, front: bool) -> Iterator[Image.Image]:
    scene, scale = layout.scene, layout.blocks.scale
    if scale is None or layout.is_labelled:
        yield from (_swatch("red", RED_RGB), _swatch("yellow", YELLOW_RGB))
    if scale is None:
        yield _swatch("blank", BLANK_RGB)
        if scene.reach is not None:
            yield _swatch("can be reached", REACH_RGB, OUTLINE_RGB)
    else:
        if layout.blocks.reached.any():
            yield _ramp(*scale)
        yield _swatch("pale: not reached", BLANK_RGB)
        if front:
            yield _swatch("reached at this cost", WHITE, FRONT_RGB, thickness=3)
    trails = [trail for trail in scene.trails() if trail is not None]
    if layout.is_ruled and any(len(trail.spells(scene.board)[0]) for trail in trails):
        image, pen = _entry("spell, in its paint")
        mark_spell(pen, _ICON_CENTRE, 8, YELLOW_RGB)
        yield image
    if layout.is_priced and any(len(trail.step_costs) for trail in trails):
        image, pen = _entry("cost of a step")
        mark_price(pen, _ICON_CENTRE, "1", WALK_RGB if scene.route is None else ROUTE_RGB)
        yield image
    if scene.walk is not None and scene.walk.fault is not None:
        image, pen = _entry(f"rule broken: {scene.walk.fault.rule}")
        mark_illegal(pen, _ICON_CENTRE, 6)
        yield image


def _entry(text: str, indent: int = _ICON) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGB", (indent + round(font(14).getlength(text)) + 1, _ROW), WHITE)
    pen = ImageDraw.Draw(image)
    pen.text((indent, _ROW // 2), text, BLACK, font(14), anchor="lm")
    return image, pen


def _swatch(text: str, colour: RGB, outline: RGB = RULE_RGB, thickness: int = 1) -> Image.Image:
    image, pen = _entry(text)
    x, y = _ICON_CENTRE
    pen.rectangle((x - 7, y - 7, x + 7, y + 7), colour, outline, thickness)
    return image


def _ramp(lowest: int, highest: int) -> Image.Image:
    before = _entry(f"least cost {lowest:,}", indent=0)[0]
    image = _entry(f"{highest:,}", indent=before.width + _RAMP + 12)[0]
    shares = np.linspace(0, highest > lowest, _RAMP)
    ramp = np.stack([heat(shares, channel) for channel in range(3)], axis=1).round()
    image.paste(before)
    image.paste(Image.fromarray(np.tile(ramp.astype(np.uint8), (14, 1, 1))), (before.width + 6, 6))
    return image
