"""Recognition silhouettes, signs and counters, as SVG path data.

A ship is 100 by 30 with its bow to the right, and is a list of paths. All run clockwise, so that
they leave no holes when they are filled as one.
A sign is 24 square, and an aircraft's nose is up. A counter is centred on the origin.
"""

from typing import Final


def _turret(x: float, y: float, way: int, size: float = 1) -> str:
    """A gun house at x with its floor at y, trained forward (1) or aft (-1)."""
    barrel, rise = 8 * way * size, 1.3 * size
    thick = 0.9 * size
    start, across = (y - 2 * size, thick) if way > 0 else (y - 2 * size + thick, -thick)
    return (
        f"M{x - 3 * size:g} {y:g}v{-2.6 * size:g}h{6 * size:g}v{2.6 * size:g}z"
        f"M{x:g} {start:g}l{barrel:g} {-rise:g}v{across:g}l{-barrel:g} {rise:g}z"
    )


def _funnel(x: float, top: float, width: float, rake: float = 0) -> str:
    return f"M{x - rake:g} {top}l{width} -0.7L{x + width:g} 25H{x}z"


def _mast(x: float, top: float) -> str:
    return f"M{x} {top}h0.9V25h-0.9zM{x - 2} {top + 3}h4.9v0.8h-4.9z"


def _house(x: float, top: float, width: float) -> str:
    return f"M{x} {top}h{width}V25h{-width}z"


_CRUISER_HULL: Final = "M5 24H66Q84 23.5 97 21.5L93 29H8z"
_MERCHANT_HULL: Final = "M8 19H22v2.5H78V18.5L94 17.5 89 29H12L8 23z"
SHIPS: Final = {
    "CV": [
        "M0 15.5H100l-1 2H92v3h5L92 29H7L3 22l5-1V17.5H1z",
        _house(53, 10, 11),
        _house(57, 7, 5),
        _funnel(44, 7, 8),
        _mast(58.5, 0),
        _mast(39, 9),
    ],
    "CVL": [
        "M6 16H84v2H80v4l15-1.5L90 29H11L8 24h5V18H6z",
        _mast(34, 9),
        _mast(58, 9),
        _house(70, 14.5, 5),
    ],
    "BB": [
        "M1 22.5H70Q88 22 99 19.5L95 29H4z",
        _house(33, 17.5, 34),
        _house(57, 10, 8),
        _house(58.5, 5, 5),
        "M56.5 4.5h9v1.5h-9z",
        _mast(60.5, 0),
        _funnel(46, 10, 7),
        _house(35, 12.5, 5),
        _mast(37, 3),
        _house(68, 19.5, 7),
        _turret(71.5, 19.5, 1, 1.2),
        _turret(82, 22, 1, 1.2),
        _house(24, 20, 8),
        _turret(27.5, 20, -1, 1.2),
        _turret(16, 22.6, -1, 1.2),
    ],
    "CA": [
        _CRUISER_HULL,
        _house(31, 20.5, 35),
        _house(58, 14, 8),
        _house(59.5, 10.5, 4.5),
        _mast(56, 3),
        _funnel(48, 12.5, 6, 2),
        _funnel(40, 13.5, 4, 2),
        _mast(33, 6),
        _house(68, 21, 6),
        _turret(71, 21, 1),
        _turret(81, 23, 1),
        _house(23, 21.5, 6),
        _turret(26, 21.5, -1),
        _turret(17, 24, -1),
    ],
    "CL": [
        "M9 25H62V22.5L94 21.5 90 29H11z",
        _house(65, 15.5, 7),
        _mast(66, 4),
        _funnel(55, 15, 3.6, 1),
        _funnel(48, 15, 3.6, 1),
        _funnel(41, 15, 3.6, 1),
        _mast(30, 8),
        _house(26, 22, 36),
        _turret(79, 22.2, 1, 0.8),
        _turret(20, 25, -1, 0.8),
    ],
    "CLAA": [
        _CRUISER_HULL,
        _house(30, 19.5, 38),
        _house(56, 13, 7),
        _mast(55, 4),
        _funnel(47, 12.5, 4.5),
        _funnel(39, 12.5, 4.5),
        _mast(36, 7),
        _turret(66, 19.5, 1, 0.8),
        _house(68, 21.5, 8),
        _turret(73.5, 21.5, 1, 0.8),
        _turret(81, 23, 1, 0.8),
        _turret(32, 19.5, -1, 0.8),
        _house(22, 22, 8),
        _turret(25, 22, -1, 0.8),
        _turret(17, 24, -1, 0.8),
    ],
    "DD": [
        "M16 25H60V23L86 21.5 82 29H18z",
        _house(62, 16.5, 6),
        _mast(60.5, 8),
        _funnel(53, 17, 4.5, 1.6),
        _funnel(43, 18, 3.6, 1.6),
        _house(30, 22.5, 8),
        _mast(35, 15),
        _turret(74, 22.5, 1, 0.8),
        _turret(25, 25, -1, 0.8),
    ],
    "PB": [
        "M27 25.5H58V24L75 23 71 29H29z",
        _house(55, 19, 5),
        _mast(53, 11),
        _funnel(45, 19.5, 3, 1),
        _turret(65, 24, 1, 0.6),
    ],
    "AP": [
        _MERCHANT_HULL,
        _house(39, 16, 22),
        _house(52, 13, 8),
        _funnel(44, 8, 5, 0.6),
        _mast(28, 5),
        _mast(71, 5),
        "M28 20l-9-9 .6-.6 9 9zM29 20l8-8 .6.6-8 8zM71 20l-8-8 .6-.6 8 8zM72 20l9-9 .6.6-9 9z",
    ],
    "AO": [
        _MERCHANT_HULL,
        _house(12, 15.5, 15),
        _funnel(16, 9, 5, 0.6),
        _house(56, 14, 10),
        _mast(73, 7),
        _mast(42, 8),
        "M26 19H78v.8H26z",
    ],
    "AV": [
        _CRUISER_HULL,
        _house(66, 14, 9),
        _mast(65, 5),
        _funnel(55, 13, 5, 1),
        "M28 15H50v1.6H28z",
        _house(29, 16, 2),
        _house(47, 16, 2),
        "M19 24l-8-10 .8-.6L21 24z",
        _turret(82, 23, 1, 0.8),
    ],
}
# A designer's own type of ship borrows the shape of its role.
BY_ROLE: Final = {"carrier": "CV", "transport": "AP", "warship": "CL", "auxiliary": "PB"}

# Aircraft are named for their roles, chits for their steps, and emblems for their sides.
SIGNS: Final = {
    "fighter": (
        "M12 3q1.3.5 1.4 4l8.1 1.6q1 1.4 0 2.4l-8.3 1.7-.6 5 3.4 1.3v1.4L12 21l-4-.6V19"
        "l3.4-1.3-.6-5L2.5 11q-1-1 0-2.4L10.6 7q.1-3.5 1.4-4z"
    ),
    "dive": (
        "M12 2q1.5.3 1.5 4.5L23 8.5q.8 1.5-.5 2.3l-9.2 1.4-.6 5.8 4.3 1v1.7L12 22l-5-1.3V19"
        "l4.3-1-.6-5.8-9.2-1.4Q.2 10 1 8.5l9.5-2Q10.5 2.3 12 2z"
    ),
    "torpedo": (
        "M12 1.5q1.7.3 1.7 5H17l7 1.7v2.3l-7 2h-3.6l-.7 6.2 4.8.8v2L12 22.5l-5.5-1v-2"
        "l4.8-.8-.7-6.2H7l-7-2V8.2l7-1.7h3.3q0-4.7 1.7-5z"
    ),
    "level": (
        "M12 1q1.4 1 1.4 6.3l1.8.2V5h1.6v2.8l1.6.3V6H20v2.4l4 .8v1.9l-10.7 1.6-.5 6 4.7 1.5v1.4"
        "L12 22.5l-5.5-.9v-1.4l4.7-1.5-.5-6L0 11.1V9.2l4-.8V6h1.6v2.1l1.6-.3V5h1.6v2.5l1.8-.2"
        "Q10.6 2 12 1z"
    ),
    "search": (
        "M5.5 3h4v3h1v3h3V6h1V3h4v3l1.3 1 3 8.5A5 5 0 1 1 13.5 16v-3h-3v3A5 5 0 1 1 1.2 15.5"
        "L4.2 7l1.3-1zM6 14.2a2.8 2.8 0 1 0 .01 0zM18 14.2a2.8 2.8 0 1 0 .01 0z"
    ),
    "fleet": (
        "M12 1a3 3 0 0 1 1.2 5.75V8H17v2h-3.8v9.3q4.3-.6 5.6-4.3L17 14.5l4-3 1 5-1.2-.8"
        "Q19 21.5 12 23q-7-1.5-8.8-7.3L2 16.5l1-5 4 3-1.8.5q1.3 3.7 5.6 4.3V10H7V8h3.8V6.75"
        "A3 3 0 0 1 12 1zM12 2.8a1.2 1.2 0 1 0 .01 0z"
    ),
    "carrier": (
        "M0 14h11v-3h2V8h1v3h2v3h8l-.5 1.6h-2L19.5 20h-16l-1-4.4h-2zM2 7.5 7 6l-1-2.5 1.2-.3"
        "L9.5 5.3l2-.5q1.2.5.2 1.2L3.8 8.7 1 6.5l.8-.3z"
    ),
    "base": (
        "M3 2h1.6v20H3zM5.5 3 11 4v7l-5.5 1zM12.2 4.2 16.5 5v5l-4.3.8zM17.7 5.2 22 6v3l-4.3.8z"
        "M1 20.5h22V22H1z"
    ),
    "runway": "M2.5 18 18 2.5 21.5 6 6 21.5zM2 8l1.5-3.2L22 14l-1.5 3.2z",
    "cloud": (
        "M6.5 15a4.5 4.5 0 0 1-.4-9 6 6 0 0 1 11.5.5A4.3 4.3 0 0 1 18 15z"
        "M7 17h1.6L7 22H5.4zM12 17h1.6L12 22h-1.6zM17 17h1.6L17 22h-1.6z"
    ),
    "wind": "M12 1l7 9h-5v13h-4V10H5z",
    "submarine": (
        "M0 14.5q1.5-2 5-2h4.5l.5-4h1V5h2.2v1H12v2.5h2.3l.7 4h4l2.5.8L23 11h1v7h-1l-1.5-2.2"
        "Q17 17.5 11 17.5H5q-4 0-5-3z"
    ),
    "night": "M14 2a10 10 0 1 0 8 14A9 9 0 0 1 14 2z",
    "day": (
        "M12 7a5 5 0 1 0 .01 0zM11 1h2v4h-2zM11 19h2v4h-2zM1 11h4v2H1zM19 11h4v2h-4z"
        "M3.5 5 5 3.5 7.8 6.3 6.3 7.8zM16.2 17.7l1.5-1.5 2.8 2.8-1.5 1.5zM19 3.5 20.5 5"
        "l-2.8 2.8-1.5-1.5zM6.3 16.2l1.5 1.5L5 20.5 3.5 19z"
    ),
    "eye": (
        "M12 5q7 0 11 7-4 7-11 7T1 12q4-7 11-7zM12 7.5a4.5 4.5 0 1 0 .01 0zM12 9.7"
        "a2.3 2.3 0 1 0 .01 0z"
    ),
    "burst": (
        "M12 0l2.2 6.8L20 3l-2.3 6.3L24 11l-6 2.7 3.5 6-6.7-2.2L13 24l-3-6.3-6 3.8 2.3-6.7"
        "L0 12.5l6.3-2.3L3 4l6.5 3z"
    ),
    "wreck": (
        "M3 15.5 15 4l2.5 6.5-5.5 5zM6.5 6.5l.8-.8 4 4-.8.8zM0 17q2-1.6 4 0t4 0 4 0 4 0 4 0 4 0"
        "v1.8q-2 1.6-4 0t-4 0-4 0-4 0-4 0-4 0z"
    ),
    "frame": (
        "M2 2h7v2H4v5H2zM22 2v7h-2V4h-5V2zM2 22v-7h2v5h5v2zM22 22h-7v-2h5v-5h2zM12 9"
        "a3 3 0 1 0 .01 0z"
    ),
    "printer": (
        "M6 2h12v5H6zM2 8h20v9h-3v-4H5v4H2zM6.5 14.5h11V22h-11zM8.5 16.5v1h7v-1zM8.5 19v1h7v-1z"
    ),
    "menu": "M3 5h18v2H3zM3 11h18v2H3zM3 17h18v2H3z",
    "us": "M12 1l2.7 8h8.3l-6.7 5 2.5 8L12 17l-6.8 5 2.5-8L1 9h8.3z",
    "japan": "M12 4a8 8 0 1 0 .01 0z",
    "ruler": (
        "M1 17 17 1l6 6L7 23zM5.2 14.8l2.6 2.6 1-1-2.6-2.6zM8.4 11.6l1.6 1.6 1-1-1.6-1.6z"
        "M11.6 8.4l2.6 2.6 1-1-2.6-2.6zM14.8 5.2l1.6 1.6 1-1-1.6-1.6z"
    ),
    "pencil": (
        "M2 22l1.6-6.4 4.8 4.8zM4.7 14.3 15 4l5 5L9.7 19.3zM16.2 2.8l1.3-1.3q1-.9 2 0l3 3"
        "q.9 1 0 2l-1.3 1.3z"
    ),
}
# These have holes, and are filled by the even-odd rule.
PIERCED: Final = ("search", "fleet", "eye", "ruler", "printer")

# A counter's width, and its outline. Japan's have clipped corners, and the US's are square.
COUNTER: Final = 76
OUTLINES: Final = {
    "japan": "M-26-38H26L38-26V26L26 38H-26L-38 26V-26Z",
    "us": "M-34-38H34Q38-38 38-34V34Q38 38 34 38H-34Q-38 38-38 34V-34Q-38-38-34-38Z",
}
