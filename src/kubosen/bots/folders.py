"""Importing a bot's file, so that the modules beside it are its own.

Each folder becomes a package with a made-up name, and in its modules `import tuning` means that
package's `tuning`. So two versions of a bot can meet, though all their files have the same names.
"""

import builtins
import os
import sys
from collections.abc import Sequence
from functools import cache, partial
from hashlib import sha256
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

_folders: dict[str, Path] = {}  # by the name of the package
_aliases: set[str] = set()


def import_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise ImportError("there is no such file")
    return import_module(f"{_package(path.parent.resolve())}.{path.stem}")


def is_folder(package: str) -> bool:
    """Whether a top-level package is one of those made here."""
    return package in _folders


@cache
def _package(folder: Path) -> str:
    if not _folders:
        sys.meta_path.insert(0, _Insiders())
        sys.meta_path.append(_Aliases())
    name = f"_bots_{sha256(os.fsencode(folder)).hexdigest()[:12]}"
    spec = ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = [str(folder)]
    sys.modules[name], _folders[name] = module_from_spec(spec), folder
    while _aliases:  # this folder may have the same names
        sys.modules.pop(_aliases.pop(), None)
    return name


@cache
def _has(package: str, name: str) -> bool:
    if name == "kubosen" or name in sys.stdlib_module_names:
        return False
    spec = PathFinder.find_spec(name, [str(_folders[package])])
    # A folder with no __init__.py may be only data, and must not hide an installed package.
    return spec is not None and (spec.has_location or PathFinder.find_spec(name) is None)


def _owners(name: str) -> list[str]:
    return [package for package in _folders if _has(package, name)]


def _import(
    package: str,
    name: str,
    globals: Any = None,
    locals: Any = None,
    fromlist: Sequence[str] | None = (),
    level: int = 0,
) -> ModuleType:
    top = name.partition(".")[0]
    # C code, such as pickle's, passes [], and then looks for the plain name in sys.modules.
    owners = [] if level or fromlist == [] else _owners(top)
    if package in owners:
        module = builtins.__import__(f"{package}.{name}", globals, locals, fromlist)
        return module if fromlist else sys.modules[f"{package}.{top}"]
    if owners and PathFinder.find_spec(top) is None:  # only another bot has it
        raise ModuleNotFoundError(f"No module named {top!r}", name=top)
    return builtins.__import__(name, globals, locals, fromlist, level)


class _InsiderLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        own_import = partial(_import, self.name.partition(".")[0])
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": own_import}
        super().exec_module(module)


class _Insiders(MetaPathFinder):
    """Finds the modules of a folder's package."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if not is_folder(name.partition(".")[0]):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _InsiderLoader(name, spec.loader.path)
        return spec


class _Aliases(MetaPathFinder, Loader):
    """The last resort for `import_module` and `pickle`, which do not say who is asking."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        owners = _owners(name) if path is None else []
        if len(owners) > 1:
            places = " and ".join(str(_folders[package]) for package in owners)
            raise ImportError(f"{name!r} is in {places}. Only an import statement can tell which.")
        return ModuleSpec(name, self, loader_state=owners[0]) if owners else None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        name, package = module.__name__, module.__spec__.loader_state
        sys.modules[name] = import_module(f"{package}.{name}")
        _aliases.add(name)
