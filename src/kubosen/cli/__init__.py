"""The `kubosen` command. Each command imports what it needs when it runs, so help is quick."""

import io
import sys

import typer

from kubosen.cli import backups, calibrate, chance, design, kit, lab, maps, saves, serve, train
from kubosen.files.errors import FileError, printable
from kubosen.words.extras import MissingExtra

app = typer.Typer(
    help="Kubosen: carrier battles of 1942. With no command, it starts the game in your browser.",
    add_completion=False,
    context_settings={"help_option_names": ["--help", "-h"]},
    pretty_exceptions_enable=False,
)

# Commands, in the order that help lists them.
app.callback(invoke_without_command=True)(serve.play)
app.command()(serve.serve)
app.command()(backups.backup)
app.command()(backups.restore)
app.command()(design.scenarios)
app.command()(design.new)
app.command()(design.check)
app.command()(design.pack)
app.command()(chance.chance)
app.command("map")(maps.make)
app.command(context_settings={"ignore_unknown_options": True})(maps.locate)  # -9.3 is south
app.command("print")(kit.print_kit)
app.command()(saves.replay)
app.command()(saves.verify)
app.command()(lab.balance)
app.command()(lab.simulate)
app.command()(lab.compare)
app.command(context_settings={"ignore_unknown_options": True})(lab.sweep)  # -1 is a value
app.command()(lab.tournament)
app.command()(lab.campaign)
app.command()(train.train)
app.command()(calibrate.calibrate)


def main() -> None:
    # A console that cannot show Japanese names must not crash on them.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            app(prog_name="kubosen")
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except (FileError, MissingExtra) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except OSError as error:  # such as a full disk under redirected output
        if not isinstance(error, BrokenPipeError):
            print(printable(f"Kubosen had to stop: {error}"), file=sys.stderr)
        sys.stdout = None  # or Python flushes it again as it leaves
        sys.exit(2)
