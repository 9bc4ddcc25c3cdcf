"""People, creatures and effects. A sheet has two rows of two frames, and a figure stands on its frame's foot."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from canvas import GOLD, INK, Canvas, mix, star

FRAMES = 4
SKIN = "#ffe2c8"


@dataclass(frozen=True)
class Look:
    robe: str
    trim: str
    hair: str
    style: str


PEOPLE = {
    "hero": Look("#f4f6f8", "#2f86b8", "#2b2a44", "tail"),
    "healer": Look("#ffd9e0", "#d4507a", "#5a3040", "buns"),
    "ranger": Look("#5c9a6c", "#e0b45c", "#4a3428", "hat"),
    "elder": Look("#7a5aa6", "#ecd089", "#eceaf0", "beard"),
}


def head(c: Canvas, look: Look, sway: float) -> None:
    hair = c.linear(mix(look.hair, "#ffffff", 0.16), look.hair)
    if look.style == "tail":
        c.path(f"M-4 -24Q-24 -36 -29 -12Q-30 6 {-36 + sway} 22Q-16 12 -16 -12Z", hair)
        c.line(f"M-8 -24Q-26 -28 {-38 + sway} {-18 + sway}", look.trim, 2.4)
    if look.style == "buns":
        for x in (-18, 18):
            c.circle(x, -17, 9, hair)
            c.path(star(x * 1.2, -10, 5.5, 3.4, 5), "#fff0f4", stroke_width=0.7)
    if look.style in ("tail", "beard"):
        c.circle(-3, -24, 7, hair)
        c.line("M-14 -24L8 -27", GOLD[1], 2.4)
    c.ellipse(0, -1, 22, 21, hair)
    c.ellipse(1.5, 3, 18.5, 16, SKIN)
    for x in (-6, 10):
        c.ellipse(x * 1.5 - 1, 11, 3.6, 2, "#ff9d9480", stroke="none")
        if look.style == "beard":
            c.line(f"M{x - 3} 6Q{x} 3 {x + 3} 6", INK, 1.4)
        else:
            c.ellipse(x, 5.5, 2.7, 3.8, c.linear(INK, mix(look.trim, INK, 0.35)), stroke="none")
            c.circle(x + 0.9, 4, 1.1, "#fff", stroke="none")
    if look.style == "beard":
        c.path(f"M-7 13Q2 7 11 13Q11 26 {2 + sway / 2} 36Q-7 26 -7 13Z", hair)
        c.path("M-21 4Q-22 -21 0 -21Q22 -21 21 4Q17 -11 2 -11Q-15 -11 -21 4Z", hair)
    else:
        c.line("M0 13Q2 14.6 4 13", "#a8504c", 1.1)
        c.path("M-20 14Q-26 -21 0 -21Q26 -21 20 12Q19 -2 12 -8Q10 -2 5 1Q5 -4 2 -8Q-4 -1 -14 0Q-16 6 -20 14Z", hair)
    if look.style == "hat":
        c.path("M-33 -7Q-12 -18 0 -33Q12 -18 33 -7Q0 -1 -33 -7Z", c.linear("#f0d494", "#b58a48"))
        c.line("M0 -32L-13 -5M0 -32L13 -5", "#8a623060", 1)


def person(look: Look, stride: float, c: Canvas, phase: float) -> None:
    step, bob = math.sin(phase) * stride, math.sin(phase * (2 if stride else 1)) * 1.2
    cloth = c.linear(look.robe, mix(look.robe, "#3a4070", 0.35), to=(0.6, 1))
    for side in (-1, 1):
        c.ellipse(side * (6 - step), -3 - max(0, step * side) * 0.4, 5.5, 3.5, "#34304a")
    with c.at(0, bob):
        c.path(f"M-9 -48H9Q13 -26 {19 + step / 2} -7Q0 0 {-20 - step / 2} -7Q-13 -26 -9 -48Z", cloth)
        c.line("M-17 -9Q0 -3 16 -9M-6 -46L4 -34M7 -46L-3 -33", look.trim, 2.8)
        c.rect(-11.5, -32, 23, 5.5, look.trim, rx=1.5)
        c.line(f"M3 -27Q4 -20 {1 - step / 2} -14", "#e0523f", 2)
        with c.at(-10, -44, 1, 12 + step * 3):
            c.path("M2 -2Q-8 2 -10 22Q-2 25 5 19Z", cloth)
        with c.at(10, -44, 1, -14 - step * 3):
            with c.at(6, 19, 1, 62 if look.style == "tail" else 18):
                if look.style == "tail":
                    c.path("M-2.6 -5V-34L0 -40 2.6 -34V-5Z", c.linear("#ffffff", "#8fd0ee", to=(1, 0)))
                    c.rect(-6, -7, 12, 3.5, GOLD[1], rx=1.5)
                else:
                    c.rect(-1.5, -44, 3, 66, "#9a6a40", rx=1.5)
                    c.glow(0, -47, 15, 15, look.trim)
                    c.circle(0, -47, 4.5, mix(look.trim, "#ffffff", 0.55))
            c.path("M-2 -2Q8 2 10 18Q2 24 -5 19Z", cloth)
            c.circle(6, 19, 3.2, SKIN)
        with c.at(0, -63):
            head(c, look, math.cos(phase) * 2.5)


def moss(c: Canvas, phase: float) -> None:
    with c.group(transform=f"scale({1 + math.sin(phase) * 0.07} {1 - math.sin(phase) * 0.09})"):
        c.path("M0 -42Q-4 -58 -18 -56Q-14 -44 0 -44Q4 -62 20 -58Q16 -44 0 -42Z", "#a6dc62")
        body = c.radial("#c8fff0", "#54cfc0", "#2a80a0", at=(0.35, 0.25), reach=0.85)
        c.path("M-29 -10Q-28 -42 0 -43Q28 -42 29 -10Q28 1 0 1Q-28 1 -29 -10Z", body)
        c.ellipse(-13, -32, 6, 3.2, "#ffffffb0", stroke="none", transform="rotate(-28 -13 -32)")
        for x in (-14, 4):
            c.ellipse(x, -19, 2.8, 4, INK, stroke="none")
            c.circle(x - 0.8, -20.5, 1.1, "#fff", stroke="none")
        c.line("M-8 -12Q-5 -9 -2 -12", INK, 1.3)


def fox(c: Canvas, phase: float) -> None:
    fur = c.linear("#ffb066", "#e0622f")
    for turn in (50, 18, -14):
        with c.at(12, -14, 1, turn + math.sin(phase + turn) * 7):
            c.path("M0 0Q-16 -22 4 -48Q24 -20 0 0Z", c.linear("#ffffff", "#ffe9c8", "#f58a40", "#e0622f"))
    c.path("M-18 0Q-22 -20 -14 -32H2Q22 -18 18 0Z", fur)
    c.path("M-16 -28Q-16 -12 -9 -6Q0 -14 -1 -28Z", "#fff6e8", stroke="none")
    c.line("M-14 -1H-10M-3 -1H1", "#4a2a30", 4)
    with c.at(-10, -41 + math.sin(phase)):
        c.path("M-16 -4L-18 -27 -4 -13H4L18 -27 16 -4L22 5Q10 15 -2 16Q-12 15 -22 5Z", fur)
        c.path("M-14 -10L-15 -21 -8 -13ZM14 -10L15 -21 8 -13Z", "#5a2a34", stroke="none")
        c.path("M-20 5Q-8 2 -2 10Q6 2 20 5Q10 14 -2 15Q-12 14 -20 5Z", "#fff6e8", stroke="none")
        c.line("M-12 -1L-6 2M9 -1L3 2", INK, 2)
        c.circle(-2, 10, 1.8, INK)
        c.path(star(-1.5, -6, 4, 1.4), "#fff6e8", stroke="none")


def guardian(c: Canvas, phase: float) -> None:
    stone, light, lift = c.linear("#b4b8b4", "#586274", to=(0.7, 1)), "#7ff0ff", math.sin(phase) * 1.8
    c.path("M-28 0L-24 -32H-6L-5 0ZM6 0L7 -32H25L30 0Z", stone)
    with c.at(0, lift):
        c.path("M-36 -92L0 -100 38 -92 30 -48 20 -26H-20L-29 -48Z", stone)
        c.line("M-22 -36Q0 -26 22 -36", "#d04a38", 5)
        c.path("M-5 -31L-7 -14 0 -18 7 -14 5 -31Z", "#f6ecd0")
        c.glow(0, -62, 30, 30, light, 0.7)
        c.line("M-11 -52V-73H11V-52H-4V-66H4V-59", light, 2.6)
        for side in (-1, 1):
            with c.group(transform=f"scale({side} 1) translate(0 {lift})"):
                c.path("M38 -72H54L57 -48H40Z", stone)
                c.path("M36 -50L60 -52 64 -26 54 -16 37 -22Z", stone)
                c.path("M28 -98L48 -102 61 -86 57 -68 33 -70Z", stone)
                c.path("M28 -98L48 -102 61 -86 50 -88 44 -83 38 -90Z", "#79b05c")
                c.path("M10 -114L24 -132 21 -108Z", c.linear(*GOLD))
        c.path("M-19 -112L-2 -119 17 -112 16 -88 -2 -82 -19 -88Z", stone)
        c.glow(-2, -100, 24, 12, light, 0.7)
        c.line("M-14 -103L-7 -99M10 -103L3 -99", "#eaffff", 3.2)


def sheet(name: str, width: int, height: int, figure: Callable[[Canvas, float], None]) -> None:
    c = Canvas(width * 2, height * 2)
    for frame in range(FRAMES):
        with c.at((frame % 2 + 0.5) * width, (frame // 2 + 1) * height - 10):
            c.glow(0, 0, min(width * 0.44, height * 0.36), 9, "#0c2420", 0.9)
            with c.group(stroke=INK, stroke_width=1.3):
                figure(c, frame * math.tau / FRAMES)
    c.save(f"figures/{name}")


def portrait(name: str, color: str, y: float, scale: float, figure: Callable[[Canvas, float], None]) -> None:
    c = Canvas(72, 72)
    c.fill(c.radial(mix(color, "#ffffff", 0.45), mix(color, INK, 0.6), at=(0.5, 0.35), reach=0.7))
    with c.at(44 if name == "fox" else 36, y, scale), c.group(stroke=INK, stroke_width=1):
        figure(c, 0)
    c.save(f"faces/{name}")


def slash() -> None:
    c = Canvas(256, 256)
    for frame in range(FRAMES):
        age = frame / FRAMES
        with (
            c.at(frame % 2 * 128 + 64, frame // 2 * 128 + 64, 0.7 + age * 0.35, age * 70 - 30),
            c.group(opacity=1 - age**2),
        ):
            c.glow(0, 0, 52, 52, "#ffffff", 0.8 - age * 0.7)
            c.path(f"M-48 28Q-16 -54 52 -22Q{-4 - age * 10} {-24 - age * 20} -48 28Z", "#fff")
            c.path(star(0, 0, 40 * (1 - age), 3), "#fff")
            for spark in range(9):
                c.line(f"M0 {14 + age * 36}v{10 - age * 8}", "#fff", 2, transform=f"rotate({spark * 40 + 9})")
    c.save("figures/slash")


def draw() -> None:
    for name, look in PEOPLE.items():
        sheet(name, 112 if name == "hero" else 76, 116, partial(person, look, 0))
        portrait(name, look.trim, 113, 1.2, partial(person, look, 0))
    sheet("hero-walk", 112, 116, partial(person, PEOPLE["hero"], 7))
    for name, figure, size, color, y, scale in (
        ("moss", moss, (80, 80), "#4a9a70", 68, 1),
        ("fox", fox, (120, 88), "#a04a60", 88, 1.15),
        ("guardian", guardian, (140, 150), "#40508a", 138, 1),
    ):
        sheet(name, *size, figure)
        portrait(name, color, y, scale, figure)
    slash()
