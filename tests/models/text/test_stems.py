import pytest

from lexflow_models.text.stems import Stems

TEXT = "€ 5 \ud800 😀 kosten; Het hof: proceskosten in eur, ? 5 of:"
STEMS = ["€", "€ 5", "5", "of:", "eur", "kost", "kosten", "Het hof", "Het Hof", "griffierecht"]
LISTS = Stems({"all": STEMS, "one": ["of:"], "none": []})


@pytest.mark.parametrize("start", range(0, len(TEXT) + 5, 4))
def test_every_stem_is_found_that_lies_wholly_in_the_span(start):
    for end in range(len(TEXT) + 3):
        plain = [at for at in range(start, end) for s in STEMS if TEXT[:end].startswith(s, at)]
        assert LISTS.places("all", TEXT, start, end) == plain


def test_the_whole_text_is_searched_unless_told():
    assert LISTS.places("one", TEXT) == [TEXT.index("of:"), len(TEXT) - 3]
    assert LISTS.places("all", "") == LISTS.places("none", TEXT) == []
