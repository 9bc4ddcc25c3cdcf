"""Items and skills, 48 units a side, drawn around the origin."""

from collections.abc import Callable

from canvas import GOLD, INK, Canvas, mix, star

Drawing = Callable[[Canvas, str], None]


def shaded(c: Canvas, color: str) -> str:
    return c.linear(mix(color, "#ffffff", 0.55), color, mix(color, INK, 0.5), to=(0.8, 1))


def shine(c: Canvas, x: float, y: float, size: float = 4) -> None:
    c.path(star(x, y, size, size / 4), "#fff", stroke="none")


def sword(c: Canvas, color: str) -> None:
    with c.at(0, 0, 1, 45):
        c.path("M-3.6 9V-20L0 -27 3.6 -20V9Z", mix(color, "#ffffff", 0.7))
        c.path("M0 9V-26L3.2 -20V9Z", color, stroke="none")
        c.rect(-2, 11, 4, 11, "#7a3530")
        c.path("M-9 7Q0 11 9 7L7 12Q0 15 -7 12Z", c.linear(*GOLD))
        c.circle(0, 23, 2.8, c.linear(*GOLD))
        c.circle(0, 11, 2, color, stroke_width=0.6)
    shine(c, 9, -13)


def robe(c: Canvas, color: str) -> None:
    c.path("M-6 -18L-14 -14 -21 4 -13 8 -10 -2 -13 19H13L10 -2 13 8 21 4 14 -14 6 -18Q0 -13 -6 -18Z", shaded(c, color))
    c.line("M-5 -16L3 -5M5 -16L-4 -3M-11 17H11M-19 3L-14 6M19 3L14 6", GOLD[0], 2)
    c.rect(-10, -2, 20, 4.5, "#b23a34")


def hat(c: Canvas, color: str) -> None:
    c.line("M-9 6Q0 26 9 6", "#d04a38", 1.6)
    c.path("M-22 6Q-8 -3 0 -15Q8 -3 22 6Q0 13 -22 6Z", shaded(c, color))
    c.line("M0 -14L-9 8M0 -14L9 8M0 -14V9", INK + "50", 0.8)


def crown(c: Canvas, color: str) -> None:
    c.path("M-15 12L-20 -9 -9 -1 0 -17 9 -1 20 -9 15 12Q0 17 -15 12Z", c.linear(*GOLD))
    c.line("M-15 8Q0 13 15 8", GOLD[2], 1)
    c.path(star(0, 1, 6.5, 4.2), shaded(c, color))
    shine(c, 11, -13)


def boots(c: Canvas, color: str) -> None:
    for x, y in ((6, -3), (-4, 2)):
        with c.at(x, y):
            c.path("M-11 -15H3L2 3Q8 8 15 6Q16 15 6 15H-11Q-8 2 -11 -15Z", shaded(c, color))
            c.rect(-12, -16, 16, 5, c.linear(*GOLD), rx=1.5)
            c.line("M-10 14H8", "#f3ead7", 2)


def ring(c: Canvas, color: str) -> None:
    c.path("M-13 6a13 13 0 1 0 26 0a13 13 0 1 0 -26 0M-9 6a9 9 0 1 1 18 0a9 9 0 1 1 -18 0", c.linear(*GOLD))
    with c.at(0, -10, 0.52):
        gem(c, color)


def pendant(c: Canvas, color: str) -> None:
    c.line("M0 -21V-8M0 8V14M0 14L-3 21M0 14V22M0 14L3 21", "#e0523f", 2)
    c.path("M-13 -2a13 13 0 1 0 26 0a13 13 0 1 0 -26 0M-4 -2a4 4 0 1 1 8 0a4 4 0 1 1 -8 0", shaded(c, color))
    c.circle(0, -2, 8.5, "none", stroke="#ffffff80", stroke_dasharray="3 3")
    shine(c, -8, -10)


def gem(c: Canvas, color: str) -> None:
    c.path("M-10 -13H10L18 -3 0 18 -18 -3Z", shaded(c, color))
    c.path("M-7 -3L0 -13 7 -3 0 17Z", "#ffffff48", stroke="none")
    c.line("M-17 -3H17M-10 -12L-7 -3M10 -12L7 -3", "#ffffff90", 0.8)
    shine(c, -10, -11, 5)


def potion(c: Canvas, color: str) -> None:
    c.rect(-3.5, -21, 7, 6, "#b98a54", rx=1.5)
    c.path("M-4 -16H4Q12 -10 6 -3Q15 2 14 10Q12 20 0 20Q-12 20 -14 10Q-15 2 -6 -3Q-12 -10 -4 -16Z", shaded(c, color))
    c.line("M-6 -3H6M5 -3Q13 -4 16 2", GOLD[0], 2)
    c.line("M-9 10Q-9 4 -4 2", "#ffffffc0", 2)


def scroll(c: Canvas, color: str) -> None:
    with c.at(0, 0, 1, -14):
        c.rect(-13, -13, 26, 26, shaded(c, "#f0dcae"))
        c.line("M6 -8V7M1 -8V3M-4 -8V0", "#5a4030", 1.5)
        c.rect(-8, 4, 5, 5, "#d04a38", stroke="none")
        for x in (-18, 12):
            c.rect(x, -17, 6, 34, shaded(c, color), rx=3)


def herb(c: Canvas, color: str) -> None:
    for turn in (-52, 46, -4):
        with c.at(0, 14, 1, turn):
            c.path("M0 4Q-14 -14 0 -31Q14 -14 0 4Z", shaded(c, color), transform="scale(0.85)")
            c.line("M0 2V-19", "#ffffff80", 0.9)
    c.rect(-4, 11, 8, 4, "#e0523f", rx=1.5)


def peach(c: Canvas, color: str) -> None:
    fruit = c.linear(color, "#ffb9a8", "#fff0c8")
    c.path("M2 -18Q20 -6 16 7Q12 18 0 16Q-12 18 -16 7Q-19 -7 2 -18Z", fruit)
    c.line("M2 -16Q-7 0 0 14", "#c8485870", 1.2)
    c.path("M0 15Q-10 6 -20 15Q-10 23 0 15Q10 6 20 15Q10 23 0 15Z", shaded(c, "#58b060"))


def coin(c: Canvas, color: str) -> None:
    c.path("M-19 0a19 19 0 1 0 38 0a19 19 0 1 0 -38 0M-5 -5H5V5H-5Z", c.linear(*GOLD, to=(0.6, 1)))
    c.circle(0, 0, 14.5, "none", stroke=color, stroke_width=1.6)


def strike(c: Canvas, color: str) -> None:
    c.path("M-21 14Q-12 -24 22 -16Q-6 -14 -21 14ZM-8 21Q16 16 20 -8Q10 12 -8 21Z", color)
    with c.at(0, 0, 0.85), c.group(stroke=INK, stroke_width=0.8):
        sword(c, "#9fd4f0")


def flame(c: Canvas, color: str) -> None:
    shape = "M0 20Q-17 18 -15 2Q-14 -4 -9 -9Q-9 -3 -5 -2Q-7 -14 4 -22Q2 -12 10 -6Q12 -8 12 -11Q24 16 0 20Z"
    c.path(shape, c.linear("#ffc24a", "#ff6a2a"))
    c.path(shape, color, transform="translate(0 9) scale(0.52)")


def frost(c: Canvas, color: str) -> None:
    for turn in range(0, 360, 60):
        c.line("M0 0V-19M-5 -16L0 -11 5 -16", color, 2.2, transform=f"rotate({turn})")
    c.path(star(0, 0, 8, 4, 6), "#fff")


def thunder(c: Canvas, color: str) -> None:
    c.path("M4 -22L-13 3H-2L-6 22 14 -6H3L11 -22Z", c.linear("#ffffff", color))
    c.line("M-11 -16L-16 -9 -12 -8 -19 -1M17 4L12 11 16 12 10 18", color, 1.2)


def lotus(c: Canvas, color: str) -> None:
    for turn in (-72, 72, -38, 38, 0):
        with c.at(0, 13, 1 - abs(turn) / 260, turn):
            c.path("M0 0Q-15 -14 0 -30Q15 -14 0 0Z", c.linear("#ffffff", color), stroke="#1e7a54", stroke_width=0.8)
    shine(c, -15, -14)
    shine(c, 15, -16, 3)


def ward(c: Canvas, color: str) -> None:
    shape = "M0 -20Q8 -14 16 -15Q18 11 0 21Q-18 11 -16 -15Q-8 -14 0 -20Z"
    c.path(shape, c.linear(color, GOLD[1]))
    c.path(shape, c.linear("#b5772a", "#6a3f18"), transform="scale(0.74)")
    c.path(star(0, 0, 10, 3), color)


def moon(c: Canvas, color: str) -> None:
    c.path("M4 -18A18 18 0 1 0 18 6A14 14 0 0 1 4 -18Z", c.linear("#ffffff", color))
    shine(c, 11, -7, 6)


ITEMS: dict[str, tuple[Drawing, str]] = {
    "iron_sword": (sword, "#8792a4"),
    "frost_sword": (sword, "#4cb8f0"),
    "ember_sword": (sword, "#ff7a3c"),
    "linen_robe": (robe, "#b9ae96"),
    "cloud_robe": (robe, "#8a66d8"),
    "straw_hat": (hat, "#d8b064"),
    "moon_crown": (crown, "#7ad0ff"),
    "worn_boots": (boots, "#8a6444"),
    "wind_boots": (boots, "#38a8b0"),
    "ruby_ring": (ring, "#f0405c"),
    "jade_pendant": (pendant, "#4cc890"),
    "elixir": (potion, "#e8483c"),
    "dew": (potion, "#3c88f0"),
    "scroll": (scroll, "#3a7a9a"),
    "amethyst": (gem, "#b060f0"),
    "herb": (herb, "#62c058"),
    "peach": (peach, "#ff6a88"),
    "coin": (coin, GOLD[2]),
}
SKILLS: dict[str, tuple[Drawing, str]] = {
    "strike": (strike, "#3a78b8"),
    "flame": (flame, "#d0401c"),
    "frost": (frost, "#2a9ad8"),
    "thunder": (thunder, "#7a48e0"),
    "lotus": (lotus, "#28a870"),
    "ward": (ward, "#c88a28"),
    "moon": (moon, "#4a50c0"),
}


def draw() -> None:
    for name, (drawing, color) in ITEMS.items():
        c = Canvas(48, 48)
        with c.at(24, 24, 0.95), c.group(stroke=INK, stroke_width=1):
            drawing(c, color)
        c.save(f"items/{name}")
    for name, (drawing, color) in SKILLS.items():
        c = Canvas(56, 56)
        c.fill(c.radial(mix(color, "#ffffff", 0.25), color, mix(color, INK, 0.8), reach=0.72))
        with c.at(28, 28, 1.08):
            c.path(star(0, 0, 44, 12, 12), "#ffffff14")
            drawing(c, mix(color, "#ffffff", 0.8))
        c.save(f"skills/{name}")
