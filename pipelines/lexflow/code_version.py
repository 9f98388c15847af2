"""Versions of code, taken from the code itself so that nobody has to remember to raise them."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

import lexflow_models

MODELS_ROOT = Path(lexflow_models.__file__).parent
_SHIPPED_SUFFIXES = (".py", ".json", ".csv", ".tsv", ".txt")


def files_under(path: Path) -> Iterator[Path]:
    """Code and data files, and none that an editor or Python leaves beside them."""
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.suffix in _SHIPPED_SUFFIXES and not file.name.startswith("."):
            yield file


def model_files(packages: Iterable[str]) -> list[Path]:
    """These subpackages of `lexflow_models`, with the modules at its top."""
    files = sorted(MODELS_ROOT.glob("*.py"))
    for package in sorted(packages):
        files += files_under(MODELS_ROOT / package)
    return files


def hash_of(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        digest.update(f"{file.parent.name}/{file.name}\0".encode() + file.read_bytes())
    return digest.hexdigest()[:16]
