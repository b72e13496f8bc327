"""A scene as a Pillow image. Its words are English, since Pillow's font has only Latin letters."""

from PIL import Image

from .drawn_walk import DrawnWalk
from .legend import render_legend
from .palette import WHITE
from .panel import PanelLayout, render_panel
from .scene import Scene

_NARROWEST = 440  # pixels, which the legend needs


def render_image(
    layout: PanelLayout, level: int | None = None, *, trails: bool = True
) -> Image.Image:
    """With a `level`, the costs above it are left out."""
    panels = []
    for trail in layout.scene.trails():
        titles = [_title(layout.scene, trail)] if trails else []
        titles += [] if level is None else [f"costs up to {level:,}"]
        title = "; ".join(filter(None, titles))
        panels.append(render_panel(layout, title, trail if trails else None, level))
    boards = joined(panels, across=layout.width <= 1.5 * layout.height)
    legend = render_legend(layout, max(boards.width, _NARROWEST), front=level is not None)
    return joined([boards, legend], across=False)


def joined(images: list[Image.Image], *, across: bool) -> Image.Image:
    widths, heights = zip(*(image.size for image in images), strict=True)
    size = (sum(widths), max(heights)) if across else (max(widths), sum(heights))
    whole = Image.new("RGB", size, WHITE)
    for index, image in enumerate(images):
        whole.paste(image, (sum(widths[:index]), 0) if across else (0, sum(heights[:index])))
    return whole


def _title(scene: Scene, trail: DrawnWalk | None) -> str:
    if trail is None:
        return "no route" if scene.has_no_route else ""
    if not trail.is_users:
        return f"route, cost {trail.cost:,}"
    if trail.fault is None:
        return f"your walk, cost {trail.cost:,}"
    step = trail.fault.step
    return f"your walk, illegal at step {step:,}" if step else "your walk, illegal from the start"
