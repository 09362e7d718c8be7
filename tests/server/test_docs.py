import re
from pathlib import Path

from kubosen.server.problems import STATUS
from kubosen.server.routing import all_routes

HTTP = (Path(__file__).parents[2] / "docs/http.md").read_text(encoding="utf-8")


def test_the_documented_routes_and_errors_are_the_servers():
    def pattern(path):
        return re.sub(r"\{\w+\}", "{}", path)

    served = {
        (method, pattern(route.path))
        for route in all_routes()
        for method in route.methods - {"HEAD"}
    }
    listed = re.findall(r"^\| `([A-Z]+) (/\S+)`", HTTP, re.MULTILINE)
    assert {(method, pattern(path)) for method, path in listed} == served
    assert [code for code in STATUS if f"`{code}`" not in HTTP] == []


def test_the_example_plays_a_whole_game(server, capsys, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    example = re.search(r"```python\n(.*?)```", HTTP, re.DOTALL)[1]
    here, count = re.subn(r"http://127\.0\.0\.1:\d+\"", f'{server.url}", timeout=120', example)
    assert count == 1
    exec(here, names := {})
    names["http"].close()
    assert capsys.readouterr().out.strip() in ("japan", "us", "None")
