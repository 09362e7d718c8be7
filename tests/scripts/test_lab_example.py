import sys

from scripts import lab_example


def test_it_rewrites_the_worked_example_and_nothing_else(tmp_path, monkeypatch):
    before = lab_example.PAGE.read_text(encoding="utf-8")
    page = tmp_path / "lab.md"
    page.write_text(f"{before}After.\n", encoding="utf-8")
    monkeypatch.setattr(lab_example, "PAGE", page)
    monkeypatch.setattr(sys, "argv", ["lab_example.py", "--games", "1", "--jobs", "1"])
    lab_example.main()
    head, _, section = page.read_text(encoding="utf-8").partition(lab_example.BEGIN)
    assert head == before.partition(lab_example.BEGIN)[0]
    assert section.count("--games 1\n") == section.count("No shift in the balance shows") == 3
    assert section.endswith(f"{lab_example.END}\nAfter.\n")
