"""What landscapes are made of. Each thing stands on the origin unless it is given a place."""

import math
from random import Random

from canvas import Canvas, mix, outline


def peak(c: Canvas, rng: Random, x: float, base: float, width: float, height: float, color: str, mist: str) -> None:
    lean, phase = rng.uniform(-0.18, 0.18), rng.uniform(0, 6)
    ridge = []
    for step in range(41):
        t = step / 20 - 1
        rise = math.exp(-((abs(t) * 1.75) ** 2.4)) * (1 + 0.05 * math.sin(t * 11 + phase)) + rng.uniform(-0.012, 0.012)
        ridge.append((x + (t + lean * rise) * width, base - rise * height))
    shape = outline([(x - width, base + 40), *ridge, (x + width, base + 40)])
    c.path(shape, c.linear(color, mix(color, mist, 0.2), mix(color, mist, 0.65), mist + "00"))
    with c.group(clip_path=c.clip(shape)):
        for start in (19, 22, 25):
            top = ridge[start]
            crease = [(top[0] + rng.uniform(-6, 6) + i * 2, top[1] + i * height / 9) for i in range(8)]
            shade = c.linear(mix(color, "#10142c", 0.5), color + "00")
            c.path(outline([*crease, (x + width, base), (x + width, top[1])]), shade, opacity=0.2)
    for px, py in ridge[14:27]:
        c.ellipse(px, py + 2, rng.uniform(3, 7), rng.uniform(2, 4), color)


def mountain_range(c: Canvas, rng: Random, base: float, height: float, color: str, mist: str, count: int) -> None:
    for index in rng.sample(range(count), count):
        x = (index + rng.uniform(0.1, 0.9)) * c.width / count
        # The range dips in the middle, which leaves the sky open.
        dip = 0.55 + 0.45 * min(1, abs(x - c.width * 0.47) / 420)
        peak(c, rng, x, base, rng.uniform(85, 150), height * rng.uniform(0.6, 1) * dip, color, mist)
    for _ in range(7):
        c.glow(rng.uniform(0, c.width), base - rng.uniform(0, 24), 380, 38, mist, 0.55)


def cloud(c: Canvas, rng: Random, x: float, y: float, width: float, color: str) -> None:
    for row in range(3):
        length = width * rng.uniform(0.5, 1)
        fade = c.linear(color + "00", color, color, color + "00", to=(1, 0))
        c.rect(x + rng.uniform(-0.3, 0.3) * width - length / 2, y + row * 9, length, 10, fade, rx=5, opacity=0.3)


def roof(c: Canvas, y: float, half: float, color: str) -> None:
    eave = f"M{-half} {y - 7}Q{-half + 6} {y + 2} {-half + 16} {y + 2}H{half - 16}Q{half - 6} {y + 2} {half} {y - 7}"
    c.path(f"{eave}Q{half - 18} {y - 4} {half - 26} {y - 17}H{26 - half}Q{18 - half} {y - 4} {-half} {y - 7}Z", color)


def pagoda(c: Canvas, wall: str, tiles: str) -> None:
    c.glow(0, -80, 130, 150, "#ffb866", 0.3)
    for floor in range(5):
        half, y = 27 - floor * 3.5, -floor * 31
        c.rect(-half, y - 30, half * 2, 32, wall)
        for column in (-1, 0, 1):
            c.rect(column * half * 0.58 - 3, y - 19, 6, 11, "#ffd489", rx=3)
        roof(c, y - 23, half + 22, tiles)
    c.path("M-9 -163L0 -174 9 -163ZM-1.5 -170L0 -198 1.5 -170Z", tiles)


def lantern(c: Canvas) -> None:
    c.glow(0, 0, 40, 40, "#ffa24a", 0.75)
    c.ellipse(0, 0, 9, 10, c.radial("#fff0b8", "#ff9448", "#d93d2c"))
    c.ellipse(0, 0, 4.5, 10, "none", stroke="#c8402860", stroke_width=0.7)
    c.line("M-4 -10H4M-4 10H4", "#5a2a1c", 2.2)
    c.line("M0 11V20", "#e8563a", 1.6)


def gate(c: Canvas) -> None:
    c.glow(0, 2, 130, 16, "#12302c", 0.7)
    for x, height in ((-82, 76), (82, 76), (-42, 112), (42, 112)):
        c.rect(x - 5, -height, 10, height, c.linear("#e2603f", "#8e2a26", to=(1, 0)))
        c.rect(x - 8, -13, 16, 15, c.linear("#c4c6bb", "#7d8683"), rx=2)
    c.rect(-92, -70, 184, 7, "#a5352b")
    c.rect(-52, -106, 104, 8, "#a5352b")
    c.rect(-17, -100, 34, 24, "#203a4c", stroke="#e9c273", stroke_width=2)
    c.line("M-9 -93H9M0 -93V-82M-7 -83H7", "#e9c273", 2)
    for x, y, half in ((-68, -76, 40), (68, -76, 40), (0, -112, 76)):
        with c.at(x, 0):
            roof(c, y, half, c.linear("#3d7180", "#1b3b4c"))
    for x in (-62, 62):
        with c.at(x, -50, 0.8):
            lantern(c)


def stone_lamp(c: Canvas) -> None:
    c.glow(0, 1, 30, 8, "#12302c", 0.7)
    stone = c.linear("#c9cbbd", "#6d7a7a", to=(1, 0))
    c.path("M-13 0V-5H-5V-26H-12V-31H-9V-45H9V-31H12V-26H5V-5H13V0Z", stone)
    c.path("M-19 -48Q-8 -49 0 -60Q8 -49 19 -48L15 -43H-15Z", stone)
    c.glow(0, -37, 34, 34, "#ffc66b", 0.7)
    c.rect(-5, -42, 10, 10, "#fff0b5", rx=2)


def tree(c: Canvas, rng: Random, dark: str, light: str) -> None:
    c.glow(6, 2, 120, 22, "#12302c", 0.7)
    c.path("M-17 2Q-4 -30 -10 -62Q-14 -84 -50 -112L-45 -116Q-16 -98 -3 -80Q2 -112 -6 -140H1Q12 -112 9 -88"
           "Q26 -108 56 -116L58 -111Q18 -94 10 -60Q5 -26 20 2Z", c.linear("#5a3d3f", "#2c2230", to=(1, 0)))  # fmt: skip
    for x, y, size in ((0, -168, 56), (-58, -134, 48), (60, -138, 50), (-8, -132, 38), (-92, -104, 26), (92, -108, 26)):
        for layer in range(4):
            for _ in range(22):
                angle, reach = rng.uniform(0, math.tau), math.sqrt(rng.random()) * size * (1 - layer * 0.14)
                px, py = x + math.cos(angle) * reach - layer * 3, y + math.sin(angle) * reach * 0.55 - layer * 6
                c.circle(px, py, rng.uniform(7, 14) - layer * 1.7, mix(dark, light, layer / 3.3 + rng.uniform(0, 0.09)))


def rock(c: Canvas) -> None:
    c.glow(2, 1, 44, 10, "#12302c", 0.8)
    c.path("M-28 0L-22 -18 -6 -28 14 -23 26 -8 28 1Q0 7 -28 0Z", "#66787c")
    c.path("M-28 0L-22 -18 -6 -28 14 -23 2 -12 -10 2Z", "#a3b0a8")
    c.path("M-22 -18L-6 -28 14 -23 4 -19 -8 -20 -14 -15Z", "#7fae62")


def grass(c: Canvas, rng: Random, color: str) -> None:
    for blade in range(-2, 3):
        x, tip, height = blade * 2.2, blade * rng.uniform(3, 5), rng.uniform(8, 15) - abs(blade) * 1.5
        c.path(f"M{x - 1.3} 0Q{x} {-height * 0.6} {tip} {-height}Q{x + 1} {-height * 0.4} {x + 1.3} 0Z", color)


def blossom(c: Canvas, color: str) -> None:
    for petal in range(5):
        c.ellipse(0, -4.2, 3.2, 4.2, color, transform=f"rotate({petal * 72})")
    c.circle(0, 0, 1.8, "#ffe9a8")


def bough(c: Canvas, rng: Random, x: float, y: float, angle: float, width: float) -> None:
    """A branch in bloom that grows from a point."""
    length = 34 + width * 5
    end = (x + math.cos(angle) * length, y + math.sin(angle) * length)
    c.line(f"M{x} {y}L{end[0]} {end[1]}", "#171229", width)
    if width > 1.8:
        bough(c, rng, *end, angle + rng.uniform(-0.4, 0.3), width * 0.72)
        bough(c, rng, *end, angle + rng.choice((-1, 1)) * rng.uniform(0.5, 1), width * 0.36)
    for _ in range(4 if width < 6 else 0):
        along = rng.random()
        px, py = x + (end[0] - x) * along + rng.uniform(-8, 8), y + (end[1] - y) * along + rng.uniform(-8, 8)
        with c.at(px, py, rng.uniform(0.6, 1.15), rng.uniform(0, 72)):
            blossom(c, mix("#c9628f", "#ffd0dc", rng.random()))
