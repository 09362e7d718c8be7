import re
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

from msgspec.structs import replace

from kubosen.lab.pairing import Entrant, Pairing
from kubosen.lab.report.examples import examples
from kubosen.lab.report.findings import Findings, details_of
from kubosen.lab.simulation import Simulation
from tests.support.brawl import finished
from tests.support.lab import RANDOM, outcome, short_battle
from tests.support.positions import fleet, position

NASTY = "<script>$\\frac$ & {{7*7}} 空母</script>"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = Counter(), [], ""
        self.source = Path(path).read_text(encoding="utf-8")
        self.feed(self.source)

    def handle_starttag(self, tag, attrs):
        self.tags[tag] += 1
        self.links += [value for name, value in attrs if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.text += data


def test_the_page_has_every_plot_needs_no_network_and_keeps_names_as_text(kubosen, tmp_path):
    quoted = ('"Eastern Solomons"', '"Henderson Field"', '"Ryujo"')
    short_battle(tmp_path, 4, **{name: f"'{n}{NASTY}'" for n, name in enumerate(quoted)})
    words = ("simulate", "short.toml", *RANDOM, "--games", 4, "--jobs", 2)
    status, out, errors = kubosen(*words, "--report", "report.html")
    assert status == 0, errors
    assert out == kubosen(*words)[1]  # twins count in nothing else
    page = Page("report.html")
    assert page.tags["svg"] == 8
    assert not {"script", "link", "img", "iframe"} & set(page.tags)
    replays = [unquote(link.removesuffix("#replay")) for link in page.links if link[0] != "#"]
    assert len(replays) == 3 and all(Page(each).tags["iframe"] for each in replays)
    assert "http" not in page.source.replace("http-equiv", "")
    assert all(f"{n}{NASTY}" in page.text for n in range(3))
    assert "US carriers lost" in page.text and "Landing at 1<script>" in page.text
    assert len(set(re.findall(r">(\d{4})</text>", page.source))) > 6  # hexes
    assert "1942: 75" in page.text
    never = page.text.partition("Never used:")[2].partition("Either")[0]
    assert "Troops land (11.3)" in never
    assert "A marker moves" not in never


def test_the_page_goes_by_the_battles_year_and_names_its_optional_rules(kubosen, tmp_path):
    short_battle(tmp_path, 2, **{"1942-08-24T": "1943-08-24T"})
    Path("mine.toml").write_text("options.submarines = true")
    words = ("simulate", "short.toml", "--rules", "mine.toml", *RANDOM, "--games", 1)
    status, out, errors = kubosen(*words, "--report", "report.html")
    assert status == 0, errors
    text = Page("report.html").text
    assert "1943: 75" in text and "1942" not in text
    assert "(submarines on)" in text and "(submarines on)" in out
    assert re.search(r"patrol signals\s+(\d|never)", text)
    assert re.search(r"Dive bombers scout\s+not in this battle", text)


def test_one_bare_game_on_a_designers_own_map_still_gets_a_page(tmp_path):
    sea = position([fleet("0101", "Tone CA")], [fleet("1525", "Wasp CV")], turns=1, land=["1010"])
    idle = Entrant.named("tests.support.lab:Idle")
    match = Pairing(sea.battle, idle, idle)
    study = Simulation(match, 1, 50, report=tmp_path / "report.html")
    study.fold([study.batch.result(match, 1, 1)])
    study.write_report()
    text = Page(tmp_path / "report.html").text
    for words in ("stopped short of 50", "too few", "no dummies", "no historical losses"):
        assert words in text
    assert "Troops land" not in text.partition("Never used:")[2].partition("Either")[0]
    assert "not in this battle" in text


def test_the_examples_are_the_median_game_and_each_sides_best():
    game, findings = details_of(finished("savo-island", 1)), Findings()
    for margin, carriers in [(5, 2), (-80, 0), (7, 0), (90, 0), (2, 0), (-9, 0), (30, 0)]:
        findings.add(replace(game, outcome=outcome(margin, us_carriers_lost=carriers)))
    found = {example.kind: example.number for example in examples(findings)}
    assert found == {"best-us": 2, "typical": 3, "best-japan": 4}


def test_a_replay_beside_the_report_does_not_replace_a_file_of_another_kind(kubosen):
    Path("out-typical.html").write_text("<p>Mine</p>")
    status, _, errors = kubosen("simulate", "short.toml", "--report", "out.html")
    assert status == 2 and "out-typical.html" in errors
    assert Path("out-typical.html").read_text() == "<p>Mine</p>"
