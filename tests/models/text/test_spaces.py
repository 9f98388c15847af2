import sys

from lexflow_models.text.spaces import single_spaced


def test_every_kind_of_white_space_becomes_one_space():
    for space in filter(str.isspace, map(chr, range(sys.maxunicode))):
        assert single_spaced(f"{space}de{space}raad{space}") == "de raad"
        assert single_spaced(f"de{space}{space}raad") == "de raad"
