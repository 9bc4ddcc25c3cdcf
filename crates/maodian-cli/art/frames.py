"""The interface's own pieces: frames to slice, rings and ornaments."""

import props
from canvas import GOLD, Canvas, star


def window() -> None:
    c = Canvas(96, 96)
    c.path("M8 1H88L95 8V88L88 95H8L1 88V8Z", c.linear("#1d2a40", "#101828"), stroke="#a98748", stroke_width=1.5)
    c.rect(5.5, 5.5, 85, 85, "none", stroke="#e2b76228", rx=4)
    for turn in range(0, 360, 90):
        with c.group(transform=f"rotate({turn} 48 48)"):
            c.line("M1.5 24V8L8 1.5H24", GOLD[0], 2)
            c.line("M5.5 20V11.5H11.5V5.5H20", GOLD[1], 1.2)
    c.save("frames/window", quality=100)


def button() -> None:
    c = Canvas(96, 44)
    c.path(
        "M12 1H84L95 22 84 43H12L1 22Z", c.linear("#ffe9ad", "#e9bb62", "#c98c3a"), stroke="#fff3cf", stroke_width=1.2
    )
    c.line("M14.5 5H81.5L90.5 22 81.5 39H14.5L5.5 22Z", "#7a4c1860", 1)
    c.save("frames/button", quality=100)


def rings() -> None:
    for name, side, width in (("ring", 84, 4), ("compass", 172, 5)):
        c, middle = Canvas(side, side), side / 2
        c.circle(middle, middle, middle - 7, "none", stroke="#0c1220", stroke_width=width + 3)
        c.circle(middle, middle, middle - 7, "none", stroke=c.linear(*GOLD, GOLD[1]), stroke_width=width - 1)
        for turn in range(0, 360, 90):
            jewel = "#e0523f" if turn == 0 and name == "compass" else GOLD[0]
            c.path(star(middle, 7, 6.5, 3.4), jewel, stroke="#0c1220", transform=f"rotate({turn} {middle} {middle})")
        c.save(f"frames/{name}", quality=100)


def ornaments() -> None:
    c = Canvas(240, 12)
    c.rect(0, 5.5, 240, 1, c.linear(GOLD[1] + "00", GOLD[1], GOLD[1] + "00", to=(1, 0)))
    c.path(star(120, 6, 6, 2.4) + star(108, 6, 3, 1.5) + star(132, 6, 3, 1.5), GOLD[0])
    c.save("frames/rule", quality=100)

    c = Canvas(64, 64)
    c.glow(32, 32, 32, 32, "#ffffff")
    c.save("glow", quality=100)

    c = Canvas(80, 80)
    with c.at(40, 40):
        props.lantern(c)
    c.save("lantern")

    c = Canvas(96, 36)
    c.glow(48, 18, 48, 18, "#ffffff", 0.5)
    c.ellipse(48, 18, 42, 13, "none", stroke="#fff", stroke_width=2.2, stroke_dasharray="38 8")
    c.save("frames/target", quality=100)


def draw() -> None:
    window()
    button()
    rings()
    ornaments()
