"""The time and size of every shipped battle's kit: `python benchmarks/kits.py [RULES]`."""

import subprocess
import sys
import tempfile
from itertools import cycle
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage

from kubosen.files.battles import shipped_scenarios

# Each battle in both languages, with the papers and backs taking turns.
CHOICES = cycle([("a4", "fold"), ("letter", "duplex"), ("letter", "fold"), ("a4", "duplex")])


def spent() -> float:
    usage = getrusage(RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main(rules: str = "standard") -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "kit.pdf")
        for scenario in shipped_scenarios():
            for language, (paper, backs) in zip(("en", "ja"), CHOICES, strict=False):
                options = {"rules": rules, "language": language, "paper": paper, "backs": backs}
                command = [sys.executable, "-m", "kubosen", "print", scenario, f"--output={path}"]
                before = spent()
                words = [f"--{name}={value}" for name, value in options.items()]
                subprocess.run([*command, *words], check=True, stdout=subprocess.DEVNULL)
                size = path.stat().st_size / 1e6
                print(scenario, language, paper, backs, f"{spent() - before:.1f} s, {size:.1f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
