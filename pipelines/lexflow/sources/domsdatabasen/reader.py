"""Danish rulings from a user's files."""

import re

from lexflow.judgment import Judgment, canonical_id
from lexflow.sources.domsdatabasen.cases import case_key, copy_key
from lexflow.sources.domsdatabasen.inference import complete
from lexflow.sources.reader import Reader

_CASE_IN_ID = re.compile(r"DK-DDB-(\d+)(?:-\d+)?")


class DanishReader(Reader):
    def complete(self, judgment: Judgment) -> Judgment:
        """A copy that names its case or ECLI is withdrawn when the court revokes that."""
        named = _CASE_IN_ID.fullmatch(judgment.id)
        if case := judgment.metadata.get("case_id") or (named and named[1]):
            judgment.kinship += [case_key(case), copy_key(case)]
        if ecli := canonical_id(judgment.metadata.get("ecli") or ""):
            judgment.kinship += [ecli, copy_key(ecli)]
        return complete(judgment)
