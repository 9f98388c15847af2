"""Which of a table's columns, or a record's keys, holds which field."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from lexflow.errors import BadDocument, LexflowError
from lexflow.formats.nested_text import flattened

# English, Dutch and Danish. Of two that a table has, the earlier counts.
_USUAL = {
    "id": "itemid id documentid docid judgmentid judgementid dokumentid identifier caseid zaakid "
    "sagsid domsid domsdatabasenssagsnummer",
    "ecli": "ecli eclinummer eclinr eclinumber eclicode ecliid",
    "date": "decisiondate datedecision dateofdecision judgmentdate judgementdate dateofjudgment "
    "verdictdate verdictdatetime uitspraakdatum datumuitspraak afgørelsesdato domsdato "
    "afsigelsesdato date datum dato afsagt year jaar år",
    "court": "court courtname instantie gerecht rechtbank ret domstol officename creator",
    "summary": "summary abstract inhoudsindicatie samenvatting resumé resume domsresumé",
    "subject": "subjects subject rechtsgebied rechtsgebieden faggruppe retsområde onderwerp emne "
    "sagstype",
    "kind": "kind documenttype dokumenttype afgørelsestype soortuitspraak soort type",
    "instance": "instance instans aanleg procedure proceduresoort",
    "area": "area",
    "case_number": "casenumber caseno zaaknummer zaaknr sagsnummer sagsnr rettenssagsnummer "
    "courtcasenumber",
    "case_id": "caseid",
    "title": "title titel headline overskrift",
    "participants": "participants parties partijen sagsdeltagere parter",
    "url": "url link",
}
# Two of one rank are a choice for the user. An anonymised text goes before its original.
_TEXT_RANKS = (
    "textanonymized textanonymised anonymizedtext anonymisedtext geanonimiseerdetekst "
    "anonymiserettekst",
    "text",
    "tekst fulltext plaintext judgmenttext judgementtext decisiontext documenttext body content "
    "contents volledigetekst uitspraaktekst inhoud fuldtekst domstekst afgørelsestekst indhold",
    "facts",
)
# These may as well hold an outcome or a title.
VAGUE = ("judgment", "judgement", "ruling", "uitspraak", "vonnis", "dom", "afgørelse")
FIELDS = ("text", *_USUAL)
# Only beside one of these is `case_id` Domsdatabasen's, whose revocation erases the row.
_OF_DOMSDATABASEN = {"textanonymized", "faggruppe", "domsdatabasenssagsnummer"}
# From our own exports, and from HUDOC's search results.
_PASSED_ON = ("metadata", "inferred", "columns")
# LexGLUE and the ECtHR cases of 2021 are published with these columns, and without ids.
_WITHOUT_IDS = ({"text", "labels"}, {"facts", "labels", "silverrationales"})
_YEAR = re.compile(r"[12]\d{3}(?:\.0)?")
_NAMES_SHOWN = 40
# A longer cell is a text, in a row that is no header.
_LONGEST_NAME = 300
_MOST_NAMES_NOTED = 1000
_SHORT_TEXT = 200
_CHOOSE = "choose with --column text=NAME"


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())


def key_of(name: str) -> str:
    """A column's name without its letter case, spaces and punctuation."""
    return _key(name[:_LONGEST_NAME])


@dataclass(frozen=True)
class Columns:
    named: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The user's choices, by field. Several columns can make one id."""
    ids_from_text: bool = False
    needs_id: bool = True
    own: Sequence[str] = ()
    """A publisher's own columns, its id first. With that id, a table needs no text."""
    unread: Sequence[str] = ()
    """Fields that the corpus has no use for."""
    ignored: dict[str, None] = field(default_factory=dict, compare=False)
    """Collects the names of the columns that were met and not used."""
    only_sheet: int | None = None
    """Counted from 0 among a workbook's sheets that are visible and not empty."""

    def pick(self, names: Iterable[str]) -> dict[str, list[str]]:
        """For each field that is present, the keys of its columns."""
        present = {key_of(name): name for name in names}
        chosen = {name: list(map(key_of, given)) for name, given in self.named.items()}
        picked = {name: keys for name, keys in chosen.items() if present.keys() >= set(keys)}
        for name, usual in USUAL_KEYS.items():
            if name not in self.named and (key := next(filter(present.get, usual), None)):
                picked[name] = [key]
        if "case_id" not in self.named and not _OF_DOMSDATABASEN & present.keys():
            picked.pop("case_id", None)
        if "text" not in self.named and (key := _text_key(present)):
            picked["text"] = [key]
        has_id = self.ids_from_text or {"id", "ecli"} & {*picked, *self.named}
        if not has_id and "case_number" in picked:
            picked["id"] = picked["case_number"]
        return picked

    def lacking(self, names: Sequence[str]) -> str:
        """Why these names are no header, or nothing if they are one."""
        picked = self.pick(names)
        shown = listed(names)
        for name in self.named.keys() - picked.keys():
            return f"no column `{'` and `'.join(self.named[name])}` among {shown}"
        describes = self.own and (picked.get("id") == [self.own[0]] or "id" in self.named)
        if "text" not in picked and not describes:
            return f"no text column among {shown}; name it with --column text=NAME"
        if self.needs_id and not {"id", "ecli"} & picked.keys() and not self._derives_ids(names):
            return (
                f"no id column among {shown}; name it with --column id=NAME, "
                "or give --ids-from-text"
            )
        return ""

    def wanted(self, names: Sequence[str]) -> list[str]:
        """The names whose values are used."""
        picked = self.pick(names)
        keys = {key for keys in picked.values() for key in keys}
        keys |= {*self.own, *_PASSED_ON, *_OF_DOMSDATABASEN, "year"}
        if not keys.intersection(picked.get("id", ())) and self._derives_ids(names):
            keys = keys.union(*_WITHOUT_IDS)
        found = [name for name in names if key_of(name) in keys]
        for key in keys:
            if sum(key_of(name) == key for name in found) > 1:
                raise BadDocument(f"the column `{key}` appears twice")
        return list(names) if self._is_vague(picked) else found

    def fitted(self, cells: list[str], names: Sequence[str]) -> list[str] | None:
        """A row with more or fewer cells than the header has, if it can still be read."""
        return None

    def note_ignored(self, names: Sequence[str]) -> None:
        self._note_ignored(names, self.pick(names))

    def _note_ignored(self, names: Iterable[str], picked: Mapping[str, list[str]]) -> None:
        used = {key for name, keys in picked.items() if name not in self.unread for key in keys}
        used |= {*self.own, *_PASSED_ON, "year", ""}
        if len(self.ignored) < _MOST_NAMES_NOTED:
            self.ignored.update(
                (name[: _LONGEST_NAME + 1], None) for name in names if key_of(name) not in used
            )

    def _derives_ids(self, names: Iterable[str]) -> bool:
        keys = set(map(key_of, names)) - {"goldrationales", "unnamed0", ""}
        return self.ids_from_text or keys in _WITHOUT_IDS

    def _is_vague(self, picked: Mapping[str, list[str]]) -> bool:
        return "text" in picked and "text" not in self.named and picked["text"][0] in VAGUE

    def fields(self, row: Mapping[str, Any]) -> dict[str, Any]:
        """Each field under our name for it, and the publisher's own columns under theirs."""
        if "id" not in self.named and _is_withdrawal(row):
            return {"id": row["id"], "withdrawn": True}
        # ECHR-OD keeps HUDOC's wording in `__conclusion`, beside its own `conclusion`.
        values = {
            key_of(name): row[name] for name in sorted(row, key=lambda name: name[:2] == "__")
        }
        found = {key: values[key] for key in (*self.own, *_PASSED_ON) if key in values}
        picked = self.pick(row)
        if self._is_vague(picked):
            _require_longest(row, picked)
        for name, keys in picked.items():
            found[name] = tuple(values[key] for key in keys) if keys[1:] else values[keys[0]]
        if not found.get("date") and _YEAR.fullmatch(str(values.get("year"))):
            found["date"] = values["year"]
        if "text" in found:
            found["text"] = flattened(found["text"], values.get("attachments"))
        self._note_ignored(row, picked)
        if "id" in self.named and "ecli" not in (*self.named, *self.own):
            found.pop("ecli", None)
        if not found.get("id") and self._derives_ids(row):
            found["id"] = hashlib.sha256(ascii(found.get("text")).encode()).hexdigest()[:16]
        return found


def listed(names: Iterable[str]) -> str:
    """Each name whole, since the user may have to type it."""
    whole = [f"`{name.strip()}`" for name in names if 0 < len(name.strip()) <= _LONGEST_NAME]
    more = f" and {len(whole) - _NAMES_SHOWN:,} more" if whole[_NAMES_SHOWN:] else ""
    return ", ".join(whole[:_NAMES_SHOWN]) + more


USUAL_KEYS = {name: usual.split() for name, usual in _USUAL.items()}
_TEXT_KEYS = [*(rank.split() for rank in _TEXT_RANKS), list(VAGUE)]


def _is_withdrawal(row: Mapping[str, Any]) -> bool:
    """Only as we write one. Beside anything else, `withdrawn` may be said of an appeal."""
    if row.get("withdrawn") is not True or not isinstance(row.get("id"), str):
        return False
    return row.keys() <= {"id", "withdrawn", "corpus", "text"} and row.get("text") is None


def _text_key(present: Mapping[str, str]) -> str | None:
    for rank in _TEXT_KEYS:
        found = [key for key in rank if key in present]
        if len(found) > 1:
            names = " or ".join(f"`{present[key]}`" for key in found)
            raise BadDocument(f"the text may be in {names}; {_CHOOSE}")
        if found:
            return found[0]
    return None


def _require_longest(row: Mapping[str, Any], picked: Mapping[str, list[str]]) -> None:
    text = next(name for name in row if [key_of(name)] == picked["text"])
    known = {key for keys in picked.values() for key in keys}
    for name, value in row.items():
        if key_of(name) not in known and len(str(value)) > max(len(str(row[text])), _SHORT_TEXT):
            raise BadDocument(f"the text may be in `{text}` or `{name}`; {_CHOOSE}")


def named_columns(choices: Iterable[str]) -> dict[str, list[str]]:
    """From the user's `FIELD=NAME`."""
    named: dict[str, list[str]] = {}
    by_key = {key_of(name): name for name in FIELDS} | {"itemid": "id"}
    for choice in choices:
        given, _, column = choice.partition("=")
        name = by_key.get(key_of(given))
        if name is None or not column.strip():
            raise LexflowError(
                f"--column takes FIELD=NAME, not {choice!r}. The fields are {', '.join(FIELDS)}."
            )
        if name in named and name != "id":
            raise LexflowError(f"--column names `{name}` twice.")
        named.setdefault(name, []).append(column.strip())
    return named
