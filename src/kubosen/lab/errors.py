"""What stops a batch."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from kubosen.files.outputs import Kind, check_output


class LabError(Exception):
    """A batch cannot be played, or its results cannot be kept. The message names the cause."""


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise LabError(f"Cannot write {path}: {error.strerror}.") from None


def check_outputs(outputs: Iterable[tuple[Path, Kind]], inputs: Iterable[str], force: bool) -> None:
    """Find out before the batch, not after it, that a file cannot or should not be written."""
    with writing(Path()):
        taken = {Path(name).resolve() for name in inputs}
    for path, kind in outputs:
        with writing(path):
            if path.resolve() in taken:
                raise LabError(f"{path} is named twice. Give each output a file of its own.")
            taken.add(path.resolve())
            check_output(path, kind, force)
            existed = path.exists()
            if not path.is_fifo():
                path.open("a").close()
            if not existed:
                path.resolve().unlink()
