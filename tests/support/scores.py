"""What must hold of the ledger in any position."""

from collections import Counter

from kubosen.model.terms import ENEMY, SIDES

PARTS = {
    "sunk": "sunk",
    "damaged": "damaged",
    "shot_down": "aircraft",
    "written_off": "aircraft",
    **dict.fromkeys(("land", "stop", "close", "station", "take", "sink"), "objectives"),
}


def margin(lines):
    return sum(line["points"] * (1 if line["side"] == "japan" else -1) for line in lines)


def check_sums(view):
    """Each part of each score is the sum of its lines. Returns the lines."""
    score = view.to_dict()["score"]
    lines, sums = score["ledger"], Counter()
    for line in lines:
        if line["kind"] != "handicap" and not line["provisional"]:
            sums[line["side"], PARTS[line["kind"]]] += line["points"]
    for side, points in ((view.side, score["known"]), (ENEMY[view.side], score["against"])):
        for part in set(PARTS.values()):
            assert sums[side, part] == points[part], f"the lines for {side}'s {part} do not add up"
    assert margin(lines) == score["if_ended"]["margin"]
    if end := view.result:
        assert score["if_ended"] == {"winner": end.winner, "level": end.level, "margin": end.margin}
    else:
        assert all(line["hidden_from"] != view.side for line in lines), "a secret line"
    return lines


def _occasion(report):
    target = report.get("target", report.get("base", ""))
    return report["kind"], report["side"], target, report.get("earlier"), *report["hex"]


def check_ledgers(umpire):
    """In a game that was played from its start, every line also has its occasion."""
    ledgers = [check_sums(umpire.view(side)) for side in SIDES]
    if not umpire.result:
        return
    assert ledgers[0] == ledgers[1]
    events = [event.to_dict() for event in umpire.view(SIDES[0]).scoring]
    told = Counter((e["turn"], e["phase"], *_occasion(e)) for e in events if "hex" in e)
    unseen = {(e["turn"], e["phase"]) for e in events if e["kind"] in ("air_lost", "sunk")}
    for line in ledgers[0]:
        when, report = (line["turn"], line["phase"]), line["report"]
        if report:
            assert told[*when, *_occasion(report)] == 1
        elif line["kind"] not in ("handicap", "stop", "close", "station"):
            assert when in unseen, f"nothing explains {line}"
