"""The orders of each puzzle's right idea, and of the wrong ones that tempt. See `following`."""

BOMBERS = ("saratoga.sbd.1", "saratoga.sbd.2", "saratoga.sbd.3", "saratoga.tbf.1")
SEARCHES = [f"1 search henderson-field {label} air" for label in "ABC"]
BOMBARD = "1 orders F2 avoid warships bombard"
CONVOY = ["1 move F1 2815", "2 move F1 2816"]


def strike(turn, label):
    return [f"{turn} strike {unit} {label}" for unit in BOMBERS]


RIGHT = {
    "patience": [*SEARCHES, *strike(2, "A")],
    "bluff": ["1 move D1 3517"],
    "escape": ["1 dash F1 2910"],
    "convoy": [BOMBARD, "1 move F2 2816", *CONVOY],
    "night": ["1 move F1 2715", "1 search F1 A fleet", "2 move F1 2815"],
}
WRONG = {
    "patience": {
        "strike blind, and guess well": strike(1, "A"),
        "strike blind, and guess badly": [*strike(1, "B"), *SEARCHES],
        "wait without searching": strike(2, "A"),
    },
    "bluff": {
        "run away": ["1 move F1 3420"],
        "hang back on station": ["1 move F1 3419"],
    },
    "escape": {
        "turn away at a walk": ["1 move F1 3010"],
        "dash towards the airfield": ["1 dash F1 2913"],
    },
    "convoy": {
        "escort the convoy": ["1 move F2 2815", "2 move F2 2816", *CONVOY],
        "hold fire": ["1 move F2 2816", *CONVOY],
        "bombard, and leave the convoy": [BOMBARD, "1 move F2 2816"],
    },
    "night": {
        "charge": ["1 move F1 2815"],
        "close, and do not search": ["1 move F1 2715", "2 move F1 2815"],
    },
}
