from lexflow_models.text.lower_case import latin_lowered, lowered


def test_lower_case_keeps_the_offsets():
    assert lowered("İzmir ÉÉN € 5") == "izmir één € 5"
    assert latin_lowered("İzmir ÉÉN € 5 \ud800") == "?zmir één ? 5 ?"
