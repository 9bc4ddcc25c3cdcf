"""A small vector canvas that is saved as WebP."""

import io
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import resvg_py
from PIL import Image

OUTPUT = Path(__file__).parent.parent / "showcase" / "art"
INK = "#1a1626"
GOLD = ("#fff0bd", "#e2b762", "#96692c")

Point = tuple[float, float]
Attribute = str | float


def mix(a: str, b: str, share: float) -> str:
    """The colour `share` of the way from `a` to `b`."""
    channels = (round(int(a[i : i + 2], 16) * (1 - share) + int(b[i : i + 2], 16) * share) for i in (1, 3, 5))
    return "#" + "".join(f"{channel:02x}" for channel in channels)


def outline(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points) + "Z"


def star(x: float, y: float, outer: float, inner: float, tips: int = 4) -> str:
    radii = [outer, inner] * tips
    angles = (math.pi * i / tips for i in range(tips * 2))
    return outline((x + r * math.sin(a), y - r * math.cos(a)) for r, a in zip(radii, angles, strict=True))


def _spell(attributes: dict[str, Attribute]) -> str:
    return " ".join(f'{name.replace("_", "-")}="{value}"' for name, value in attributes.items())


class Canvas:
    """Collects SVG elements. Sizes are in the UI's logical units."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._parts: list[str] = []

    def _define(self, tag: str, attributes: str, content: str) -> str:
        name = f"d{len(self._parts)}"
        self._parts.append(f'<defs><{tag} id="{name}" {attributes}>{content}</{tag}></defs>')
        return f"url(#{name})"

    def _gradient(self, tag: str, attributes: str, colors: tuple[str, ...]) -> str:
        stops = (f'<stop offset="{i / (len(colors) - 1)}" stop-color="{color}"/>' for i, color in enumerate(colors))
        return self._define(tag, attributes, "".join(stops))

    def linear(self, *colors: str, to: Point = (0, 1)) -> str:
        return self._gradient("linearGradient", f'x2="{to[0]}" y2="{to[1]}"', colors)

    def radial(self, *colors: str, at: Point = (0.5, 0.5), reach: float = 0.5) -> str:
        return self._gradient("radialGradient", f'cx="{at[0]}" cy="{at[1]}" r="{reach}"', colors)

    def blur(self, radius: float) -> str:
        area = f'filterUnits="userSpaceOnUse" x="-60" y="-60" width="{self.width + 120}" height="{self.height + 120}"'
        return self._define("filter", area, f'<feGaussianBlur stdDeviation="{radius}"/>')

    def clip(self, path: str) -> str:
        return self._define("clipPath", "", f'<path d="{path}"/>')

    def path(self, d: str, fill: str, **attributes: Attribute) -> None:
        self._parts.append(f'<path d="{d}" fill="{fill}" {_spell(attributes)}/>')

    def line(self, d: str, color: str, width: float, **attributes: Attribute) -> None:
        self.path(d, "none", stroke=color, stroke_width=width, **attributes)

    def ellipse(self, x: float, y: float, rx: float, ry: float, fill: str, **attributes: Attribute) -> None:
        self._parts.append(f'<ellipse cx="{x}" cy="{y}" rx="{rx}" ry="{ry}" fill="{fill}" {_spell(attributes)}/>')

    def circle(self, x: float, y: float, radius: float, fill: str, **attributes: Attribute) -> None:
        self.ellipse(x, y, radius, radius, fill, **attributes)

    def rect(self, x: float, y: float, width: float, height: float, fill: str, **attributes: Attribute) -> None:
        size = f'width="{width}" height="{height}"'
        self._parts.append(f'<rect x="{x}" y="{y}" {size} fill="{fill}" {_spell(attributes)}/>')

    def fill(self, fill: str) -> None:
        self.rect(0, 0, self.width, self.height, fill)

    def glow(self, x: float, y: float, rx: float, ry: float, color: str, opacity: float = 1) -> None:
        fade = self.radial(color, color + "90", color + "38", color + "10", color + "00")
        self.ellipse(x, y, rx, ry, fade, opacity=opacity, stroke="none")

    @contextmanager
    def group(self, **attributes: Attribute) -> Iterator[None]:
        self._parts.append(f"<g {_spell(attributes)}>")
        yield
        self._parts.append("</g>")

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, turn: float = 0) -> Iterator[None]:
        with self.group(transform=f"translate({x} {y}) rotate({turn}) scale({scale})"):
            yield

    def save(self, name: str, densities: tuple[int, ...] = (2,), quality: int = 92) -> None:
        for density in densities:
            size = f'width="{self.width * density}" height="{self.height * density}"'
            svg = (
                f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {self.width} {self.height}" '
                f'stroke-linejoin="round" stroke-linecap="round">{"".join(self._parts)}</svg>'
            )
            png = bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True))
            path = OUTPUT / f"{name}{'' if density == 1 else f'@{density}x'}.webp"
            path.parent.mkdir(parents=True, exist_ok=True)
            Image.open(io.BytesIO(png)).save(path, quality=quality, lossless=quality == 100)
