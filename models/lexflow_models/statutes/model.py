"""The predictors of `nl-statutes` and `nl-charges`."""

from collections.abc import Mapping
from pathlib import Path

from ..answers import Answer, CannotJudge
from ..arrays import load
from ..rulings.convictions import criminal_outcome, other_area, shows_no_conviction
from ..text.language import require_language
from ..text.ngrams import Vocabulary
from .accounts import AccountClassifier, account_terms
from .charge import Outline
from .classifier import Classifier
from .evidence import Passages
from .fields import is_legal_language, read_charge, read_judgment
from .laws import laws_of, ranked
from .masking import Masked, Span, commas_deleted, mask, with_commas
from .offences import OFFENCES
from .period import period_of
from .reading import Reading
from .terms import Terms, joined

CLASSIFIER_FILE = "classifier.npz"
ACCOUNTS_FILE = "accounts.npz"
_LIKELY = 0.5
# Where an account tells an offence, the best guess applies unless it is below this.
_LEAST_BEST_GUESS = 0.1


class StatutesModel:
    def __init__(self, folder: Path) -> None:
        self._judgments = _LegalTexts(folder)

    def predict(self, text: str) -> Answer:
        plain = _dutch(text)
        if area := other_area(plain):
            raise CannotJudge(f"the text is of {area} law, not of a criminal case")
        if shows_no_conviction(plain, outcome := criminal_outcome(plain)):
            return {"laws": []}
        masked = mask(plain)
        return self._judgments.answer(text, masked, read_judgment(masked, outcome))


class ChargesModel:
    def __init__(self, folder: Path) -> None:
        self._charges, self._accounts = _LegalTexts(folder), _Accounts(folder)

    def predict(self, text: str) -> Answer:
        plain = _dutch(text)
        outline, charge = Outline(plain), None
        if outline.has_findings and not (charge := next(iter(outline.charges()), None)):
            raise CannotJudge("the text is a judgment that does not give its charge")
        masked = mask(plain, only=charge)
        if not is_legal_language(masked):
            return self._accounts.answer(text, masked)
        laws = self._charges.answer(text, masked, read_charge(masked))["laws"]
        return {"laws": laws, "offence_told": max((law["probability"] for law in laws), default=0)}


def _dutch(text: str) -> str:
    require_language(plain := commas_deleted(text), "Dutch")
    return plain


class _Known:
    """The terms of one text that a classifier knows."""

    def __init__(self, masked: Masked, vocabulary: Vocabulary, fields: Mapping[str, Terms]) -> None:
        terms = joined(fields.values())
        known, self.columns = vocabulary.known(terms.keys)
        self._passages = Passages(masked, self.columns, terms.places[known])

    def evidence(self, classifier: Classifier | AccountClassifier, label: int) -> list[Span]:
        return self._passages.strongest(classifier.term_weights(label, self._passages.columns))


class _LegalTexts:
    def __init__(self, folder: Path) -> None:
        self._classifier = load(Classifier, folder / CLASSIFIER_FILE)
        self._vocabulary = Vocabulary(self._classifier.keys)
        self._kinds: list[str] = self._classifier.labels.tolist()
        self._thresholds = dict(zip(self._kinds, self._classifier.thresholds.tolist(), strict=True))

    def answer(self, text: str, masked: Masked, reading: Reading) -> Answer:
        classifier, period = self._classifier, period_of(masked.text)
        known = _Known(masked, self._vocabulary, reading.terms)
        worded, as_given = reading.by_kind(), with_commas(text)

        def evidence(kind: str) -> list[Span]:
            spans = []
            if kind in self._kinds:
                spans = known.evidence(classifier, self._kinds.index(kind))
            if not spans and kind in worded:
                spans = [worded[kind].span]
            return [*map(as_given, spans)]

        chances = classifier.probabilities(known.columns, reading.levels())
        guesses = ranked(chances, lambda kind: period.numbering(kind, reading.worded))
        least = self._thresholds
        likely = {one.kind for one in guesses if one.probability >= least.get(one.kind, _LIKELY)}
        return {"laws": laws_of(guesses, likely, evidence, period.day)}


class _Accounts:
    def __init__(self, folder: Path) -> None:
        self._classifier = load(AccountClassifier, folder / ACCOUNTS_FILE)
        self._vocabulary = Vocabulary(self._classifier.keys)
        self._kinds: list[str] = self._classifier.labels.tolist()

    def answer(self, text: str, masked: Masked) -> Answer:
        classifier, period = self._classifier, period_of(masked.text)
        known, as_given = _Known(masked, self._vocabulary, account_terms(masked)), with_commas(text)
        told, if_told = classifier.probabilities(known.columns)
        chances = dict(zip(self._kinds, (told * if_told).tolist(), strict=True))
        # A penalty clause is as likely as the likeliest offence that it punishes.
        sources = {
            OFFENCES[kind].penalty: kind for kind in sorted(chances, key=chances.__getitem__)
        }
        chances |= {clause: chances[kind] for clause, kind in sources.items() if clause}

        def evidence(kind: str) -> list[Span]:
            label = self._kinds.index(sources.get(kind, kind))
            return [*map(as_given, known.evidence(classifier, label))]

        guesses = ranked(chances, period.nearest)
        least = max(min(guesses[0].probability, told * _LIKELY), _LEAST_BEST_GUESS)
        likely = {one.kind for one in guesses if told >= _LIKELY and one.probability >= least}
        laws = laws_of(guesses, likely, evidence, period.day)
        return {"laws": laws, "offence_told": round(told, 4)}
