from lexflow_models.text.lower_case import lowered


def test_lower_case_keeps_the_offsets():
    assert lowered("İzmir ÉÉN € 5") == "izmir één € 5"
