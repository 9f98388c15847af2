"""A champion's answers for the texts in a user's files."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from lexflow import catalog
from lexflow.errors import BadDocument, LexflowError
from lexflow.judgment import MAX_DOCUMENT_BYTES
from lexflow.sources.files import TOO_LARGE, FileWalker, Piece, suffixes_of
from lexflow.sources.json_lines import fields_of
from lexflow.sources.reader import Reader
from lexflow.training.registry import open_registry
from lexflow_models.answers import Answer

_BATCH_SIZE = 64


def predict_files(model: str, paths: Sequence[Path]) -> Iterator[tuple[Answer, bool]]:
    """One answer an input, in order, and whether the input could be read."""
    with open_registry() as registry:
        champion = registry.champion(model)
        if champion is None:
            raise LexflowError(f"{model} has no champion yet. Run `lexflow train {model}`.")
        predict = registry.load(champion)
    reader = catalog.reader_of(catalog.definition_of(model).corpus)
    inputs = (text for path in paths for text in _texts(path, reader))
    while batch := list(islice(inputs, _BATCH_SIZE)):
        answers = iter(predict([text for text in batch if isinstance(text, str)]))
        for text in batch:
            yield (next(answers), True) if isinstance(text, str) else ({"error": str(text)}, False)


def _texts(path: Path, reader: Reader) -> Iterator[str | BadDocument]:
    walker = FileWalker(reader.suffixes, "text")
    if not path.is_dir() and suffixes_of(path.name)[0] not in walker.suffixes:
        yield _plain_text(path)
        return
    for piece in walker.read(path):
        try:
            yield _record_text(piece) if piece.is_record else reader.read(piece).text
        except BadDocument as error:
            yield BadDocument(f"{piece.place}: {error}")


def _plain_text(path: Path) -> str | BadDocument:
    if path.stat().st_size > MAX_DOCUMENT_BYTES:
        return BadDocument(f"{path}: {TOO_LARGE}")
    try:
        # From bytes, so that offsets count the line ends that the file has.
        return path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        return BadDocument(f"{path}: not UTF-8 text; save the file as UTF-8")


def _record_text(piece: Piece) -> str:
    text = fields_of(piece).get("text")
    if not isinstance(text, str):
        raise BadDocument("the record has no `text`")
    return text
