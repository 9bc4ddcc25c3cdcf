"""The two backdrops, wide enough for 21:9, and the map."""

import math
from random import Random

import props
from canvas import Canvas, mix, outline

WIDTH, HEIGHT = 1720, 720


def lake() -> None:
    c, rng, shore = Canvas(WIDTH, HEIGHT), Random(5), 548
    c.rect(0, 0, WIDTH, shore + 1, c.linear("#0b1030", "#1d2556", "#4a3c78", "#b2688a", "#f6b18a"))
    x: float
    size: float
    for _ in range(240):
        y = rng.uniform(0, 330)
        c.circle(rng.uniform(0, WIDTH), y, rng.uniform(0.4, 1.2), "#fff", opacity=rng.uniform(0.3, 1) * (1 - y / 340))
    c.glow(850, 340, 400, 400, "#ffd9b0", 0.6)
    c.circle(850, 340, 104, c.linear("#fff8e4", "#ffd2a4"))
    for x, y, size in ((816, 304, 40), (884, 350, 46), (826, 376, 26)):
        c.glow(x, y, size, size * 0.8, "#e0a98e", 0.35)
    for x, y, width in ((700, 350, 330), (1010, 300, 280), (330, 250, 380), (1420, 200, 420)):
        props.cloud(c, rng, x, y, width, "#f3b5b0")

    def land() -> None:
        hills = Random(12)
        props.mountain_range(c, hills, 520, 270, "#6c5590", "#e9a091", 15)
        props.mountain_range(c, hills, 540, 220, "#3d3970", "#b87890", 11)
        for x, width, height in ((110, 210, 350), (1610, 220, 400), (1400, 170, 190), (430, 230, 112)):
            props.peak(c, hills, x, 556, width, height, "#1b1d45", "#4d3f73")
        with c.at(430, 456, 0.72):
            props.pagoda(c, "#2b2148", "#14152f")

    land()
    with c.group(clip_path=c.clip(f"M0 {shore}H{WIDTH}V{HEIGHT}H0Z")):
        c.rect(0, shore, WIDTH, HEIGHT - shore, c.linear("#d8918c", "#5c4478", "#1c2050"))
        with c.group(transform=f"translate(0 {shore * 1.62}) scale(1 -0.62)", opacity=0.7, filter=c.blur(2.5)):
            land()
        c.rect(0, shore, WIDTH, HEIGHT - shore, c.linear("#1a1c4820", "#0b1030e0"))
    c.glow(850, shore, 800, 16, "#f6b8a0", 0.6)
    for _ in range(150):
        depth = rng.random() ** 1.5
        x, length = 850 + rng.gauss(0, 34 + depth * 70), rng.uniform(8, 46) * (0.6 + depth)
        c.ellipse(x, shore + 5 + depth * 150, length, 0.5 + depth, "#ffe2b8", opacity=0.55 * (1 - depth))
    with c.at(700, 626):
        c.glow(0, 12, 110, 14, "#0b1030", 0.9)
        c.path("M-84 -14Q-40 4 20 0Q60 -2 88 -18Q70 12 20 12H-30Q-66 10 -84 -14Z", "#0e0f26")
        c.path("M-44 0Q-44 -27 -20 -27H4Q22 -27 22 0ZM42 0L45 -30H53L58 -2ZM35 -33L49 -44 63 -33Z", "#0e0f26")
        c.line("M49 -34V-28M54 -24L96 -56V-44", "#0e0f26", 2)
        with c.at(96, -36, 0.7):
            props.lantern(c)
        c.glow(96, 26, 14, 34, "#ffa24a", 0.5)
    for x, y, size in ((930, 268, 1), (966, 250, 0.8), (992, 276, 0.6)):
        with c.at(x, y, size, -12):
            c.path("M-15 -5Q-5 -7 0 0Q6 -10 17 -9Q7 -5 1 4Q-5 -3 -15 -5Z", "#2a2450")
    props.bough(c, Random(3), -10, 20, 0.2, 15)
    props.bough(c, Random(8), WIDTH + 10, 10, math.pi - 0.25, 13)
    c.save("lake", (1, 2), 88)


def meadow(c: Canvas, rng: Random, horizon: int) -> None:
    c.path(
        f"M0 {horizon}Q400 {horizon - 18} 860 {horizon}T{WIDTH} {horizon - 6}V{HEIGHT}H0Z",
        c.linear("#b9cf7e", "#74ab62", "#468a5c", "#27604f"),
    )
    for _ in range(70):
        y, color = rng.uniform(horizon + 30, HEIGHT), rng.choice(("#d6e388", "#2c6e55"))
        c.glow(rng.uniform(0, WIDTH), y, rng.uniform(90, 240), y / 22, color, 0.4)

    def middle(depth: float) -> float:
        return 800 + math.sin(depth * 5.2) * 100 * math.sqrt(depth) + depth * 60

    def verge(side: int) -> list[tuple[float, float]]:
        depths = [step / 50 for step in range(51)]
        return [(middle(d) + side * (34 + d * 130 + rng.uniform(-5, 5)), horizon + 4 + d * 450) for d in depths]

    c.path(outline(verge(-1) + verge(1)[::-1]), c.linear("#ecdca8", "#c2ac7c", "#7e7c5e"), filter=c.blur(2))
    for row in range(22):
        depth = (row / 21) ** 1.35
        for column in (-1, 0, 1):
            x = middle(depth) + (column + rng.uniform(-0.15, 0.15) + row % 2 * 0.4 - 0.2) * (18 + depth * 72)
            y, size = horizon + 12 + depth * 440 + rng.uniform(-2, 2), (7 + depth * 24) * rng.uniform(0.7, 1.1)
            c.ellipse(x, y + 1.5, size, size * 0.33, "#4c503c", opacity=0.25)
            c.ellipse(x, y, size, size * 0.33, mix("#f3ead0", "#8f9886", depth), opacity=0.75)
    for _ in range(620):
        depth, x = rng.random(), rng.uniform(0, WIDTH)
        if abs(x - middle(depth)) > 36 + depth * 130:
            with c.at(x, horizon + 8 + depth * 450, 0.4 + depth * 0.9):
                props.grass(c, rng, mix(rng.choice(("#d3e08a", "#7fae5c")), "#1f5a48", depth * rng.uniform(0.5, 1)))
                if rng.random() < 0.16:
                    with c.at(3, -12, 0.45):
                        props.blossom(c, rng.choice(("#fff6e0", "#ffc2d4", "#ffe08a")))


def valley() -> None:
    c, rng, horizon = Canvas(WIDTH, HEIGHT), Random(21), 276
    c.rect(0, 0, WIDTH, horizon + 20, c.linear("#3f7fae", "#8fc0cc", "#fde9c0"))
    c.glow(690, 170, 420, 260, "#fff3cf", 0.95)
    for x, y in ((380, 60), (900, 84), (1330, 50), (620, 130)):
        props.cloud(c, rng, x, y, 360, "#ffffff")
    props.mountain_range(c, rng, 262, 230, "#7ba5b8", "#f1e6c8", 16)
    props.mountain_range(c, rng, 280, 190, "#487f8c", "#d5e0bc", 11)
    props.peak(c, rng, 1080, 286, 150, 96, "#336b6c", "#b5cfa4")
    with c.at(1080, 200, 0.52):
        props.pagoda(c, "#a8493c", "#23485a")
    for x in range(-10, WIDTH + 20, 13):
        if abs(x - 800) > 80:
            size = rng.uniform(10, 24)
            c.circle(x, horizon - size * 0.2, size, c.linear(mix("#6fa57c", "#3f7d68", rng.random()), "#9dbd84"))
    meadow(c, rng, horizon)
    with c.at(802, 304, 0.95):
        props.gate(c)
    pink, green, amber = ("#b8507e", "#ffdbe2"), ("#1f5a50", "#9ccb6e"), ("#b0502e", "#ffd377")
    trees = ((600, 300, 0.5, green), (1230, 304, 0.6, amber), (300, 312, 0.7, green), (470, 345, 0.95, pink))
    for x, y, size, leaves in (*trees, (1420, 370, 1.05, pink), (90, 420, 1.3, amber), (1660, 470, 1.4, green)):
        with c.at(x, y, size):
            props.tree(c, rng, *leaves)
    for x, y, size in ((690, 330, 0.75), (945, 332, 0.75)):
        with c.at(x, y, size):
            props.stone_lamp(c)
    for x, y, size in ((540, 352, 0.7), (1330, 392, 0.9), (1365, 402, 0.5), (250, 520, 1.3), (1290, 610, 1.2)):
        with c.at(x, y, size):
            props.rock(c)
    for x, spread in ((560, 70), (760, 50), (900, 90)):
        beam = outline([(x, 0), (x + spread, 0), (x + 330 + spread * 2, 620), (x + 300, 620)])
        c.path(beam, c.linear("#fff6d030", "#fff6d014", "#fff6d000"), filter=c.blur(10))
    c.fill(c.radial("#0b1a2a00", "#0b1a2a00", "#0b1a2a20", "#0b1a2a90", at=(0.5, 0.42), reach=0.72))
    c.save("valley", (1, 2), 88)


def chart() -> None:
    c, rng = Canvas(160, 160), Random(2)
    c.fill(c.radial("#7aa868", "#3d7358"))
    for _ in range(16):
        c.glow(rng.uniform(0, 160), rng.uniform(0, 160), 34, 26, rng.choice(("#c4d585", "#245848")), 0.6)
    for color, width in (("#cfe3b8", 13), ("#4f9cc0", 10)):
        c.line("M-5 112Q30 104 48 128T110 138T170 120", color, width)
    for color, width in (("#5c6a44", 7), ("#e5d3a0", 5)):
        c.line("M76 -5Q72 40 86 66T80 118T90 170M86 66Q120 60 165 78", color, width)
    for _ in range(46):
        x, y = rng.uniform(0, 160), rng.uniform(0, 104)
        if math.hypot(x - 82, y - 80) > 46 and abs(x - 76) > 12:
            c.circle(x + 1, y + 1.5, 5.5, "#1c463a80")
            c.circle(x, y, 5, rng.choice(("#2f6f52", "#3f8458", "#e79ab4")))
    c.rect(66, 32, 22, 5, "#c2452f", rx=1)
    c.save("map")


def draw() -> None:
    lake()
    valley()
    chart()
