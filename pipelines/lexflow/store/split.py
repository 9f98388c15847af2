"""Which side of the split a judgment with no stored relative takes."""

import hashlib

from lexflow.judgment import Judgment

HOLDOUT_SHARE = 0.2


def hashes_to_holdout(judgment: Judgment) -> bool:
    key = judgment.kinship[0] if judgment.kinship else judgment.id
    return int.from_bytes(hashlib.sha256(key.encode()).digest()[:4]) < HOLDOUT_SHARE * 2**32
