from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import lexflow
from lexflow import catalog
from lexflow.code_version import model_files, recipe_files
from lexflow.recipes.statutes.term_table import term_table
from lexflow.recipes.statutes.training_text import bags_of
from lexflow.training.definition import Example
from lexflow.training.kit.calibration import calibrate
from lexflow.training.kit.folds import folds_by_case
from lexflow.training.kit.vocabulary import common_terms
from lexflow_models.logistic import sigmoid
from lexflow_models.statutes.fields import read_charge
from lexflow_models.statutes.masking import mask

EXAMPLES = [Example(str(at), "", at // 2 % 4 == 0, None, str(at // 2)) for at in range(40)]


def test_folds_keep_a_case_together_and_spread_each_stratum():
    folds = folds_by_case(EXAMPLES, 5, stratum=lambda case: case[0].label)
    assert folds[::2].tolist() == folds[1::2].tolist()
    assert np.bincount(folds).tolist() == [8] * 5
    assert np.bincount(folds, [example.label for example in EXAMPLES]).tolist() == [2] * 5


def test_a_lone_case_still_gives_folds():
    assert set(folds_by_case([replace(one, group="a") for one in EXAMPLES], 4)) == {0, 1, 2, 3}


def test_a_name_in_the_judgments_of_five_co_defendants_is_no_term():
    def terms(cases):
        texts = [bags_of(read_charge(mask("De getuige Zebrastra heeft verklaard.")).terms)] * 5
        return len(term_table(texts, cases).keys), common_terms([["zebrastra"]] * 5, cases)

    assert terms("aaaaa") == terms("abcdd") == (0, set())
    count, words = terms("abcde")
    assert count > 0
    assert words == {"zebrastra"}


def test_calibration_finds_the_true_chances_and_ignores_a_misleading_score():
    random = np.random.default_rng(0)
    scores = random.normal(size=(5000, 2))
    truth = random.random(scores.shape) < sigmoid(scores * [2, -2] + 1)
    slopes, intercepts = calibrate(scores, truth, np.ones_like(truth))
    assert slopes == pytest.approx([2, 0], abs=0.15)
    assert intercepts[0] == pytest.approx(1, abs=0.15)
    assert sigmoid(intercepts)[1] == pytest.approx(truth[:, 1].mean())


def test_a_recipes_hash_covers_what_fits_it_and_nothing_else():
    root = Path(lexflow.__file__).parent
    covered = {"/".join(file.parts[-2:]) for file in recipe_files(root / "recipes/charges")}
    assert covered >= {
        "charges/fitting.py", "invented_accounts/property.txt", "statutes/stacking.py",
        "kit/vocabulary.py", "citations/applied.py", "data/acts.tsv", "text/ngrams.py",
    }  # fmt: skip
    others = (
        "registry/", "training/trainer", "paper/", "costs/fitting", "outcomes/", "statutes/display",
    )  # fmt: skip
    assert not [name for name in covered if name.startswith(others)]


@pytest.mark.parametrize("model", catalog.MODELS)
def test_a_version_carries_only_the_models_package(model):
    files = model_files(catalog.definition_of(model).predictor.partition(":")[0])
    assert len(files) > 2
    assert all("lexflow_models" in file.parts for file in files)
