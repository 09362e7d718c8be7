"""The game's colours. Each is also a variable of the style sheets, by the same name."""

from typing import Final

# Red and blue stay apart for colour-blind readers.
PALETTE: Final = {
    "steel": "#141d26",
    "steel-light": "#24323f",
    "chalk": "#efe8d4",
    "chalk-dim": "#a9b4b9",
    "brass": "#d9b45f",
    "paper": "#f4eedd",
    "paper-light": "#fcf9ef",
    "paper-dark": "#e7dec6",
    "rule": "#cbbf9f",
    "ink": "#22272b",
    "ink-soft": "#5b5a50",
    "japan": "#a8322a",
    "us": "#24507f",
    "staff": "#6a3d96",
    "alarm": "#a3210f",
}
# The chart, and what is pencilled on it.
DAY: Final = {
    "sea": "#c5dcdc",
    "shelf": "#d0e4e0",
    "shoal": "#e0eee6",
    "land": "#e3d09c",
    "shore": "#7d6d44",
    "grid": "#8db0b4",
    "figures": "#7c9fa6",
    "lettering": "#4d4630",
    "water-names": "#4a7684",
    "sheet": "#efe6cc",
    "pencil": "#1d2b33",
    "pencil-japan": "#a8322a",
    "pencil-us": "#1d4a7c",
    "pencil-staff": "#6a3d96",
    "cloud": "#39465c",
    "lit": "#fff3b0",
    "lit-edge": "#a87b10",
}
NIGHT: Final = {
    "sea": "#1c3042",
    "shelf": "#20384b",
    "shoal": "#284457",
    "land": "#55584a",
    "shore": "#9a9876",
    "grid": "#34506a",
    "figures": "#4d6c85",
    "lettering": "#d0cbaa",
    "water-names": "#7397b0",
    "sheet": "#4b4c45",
    "pencil": "#e8e4d2",
    "pencil-japan": "#ff9484",
    "pencil-us": "#92c2f7",
    "pencil-staff": "#d3b1ff",
    "cloud": "#a9b6cc",
    "lit": "#f2d770",
    "lit-edge": "#f2d770",
}
# Counters: a fleet's face and its print, a sighted enemy's face, and an unknown marker's.
CARDBOARD: Final = {
    "japan": {"face": "#b5392e", "print": "#fff6dc", "pale": "#f6e3c4", "deep": "#8f2119"},
    "us": {"face": "#2a5a8e", "print": "#fff6dc", "pale": "#dfe8ee", "deep": "#193f69"},
}
