"""A scikit-learn transformer. It works without scikit-learn too."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from functools import cached_property
from inspect import Parameter, Signature
from os import PathLike
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from wordheft.corpus.corpus import Corpus
from wordheft.counts.counting import NothingLeftError, count_with
from wordheft.counts.counts import Counts
from wordheft.errors import WordheftError
from wordheft.files.cell_text import cell_text
from wordheft.ranking.recipe import Recipe, load_recipe
from wordheft.references.fitted import FittedReference, fitted_to
from wordheft.references.named_references import open_reference
from wordheft.scoring.arguments import as_weighting
from wordheft.scoring.cells import Cells
from wordheft.scoring.early_subjects import settled
from wordheft.scoring.expression import names_in
from wordheft.scoring.formula import formula_of
from wordheft.scoring.scores import Scored, corpus_faults, matrix_of, pivot_of, score_matrix, warn_of_faults
from wordheft.scoring.weighting import SETTINGS, Weighting
from wordheft.text.word_options import WordOptions, word_options
from wordheft.wording import suggestion

try:
    from sklearn.base import BaseEstimator, TransformerMixin
    from sklearn.exceptions import NotFittedError
except ImportError:
    BaseEstimator = type("BaseEstimator", (), {})
    TransformerMixin = type("TransformerMixin", (), {"__init_subclass__": lambda cls, **options: None})
    NotFittedError = WordheftError

_WORD_OPTIONS = tuple(field.name for field in fields(WordOptions))
_PARAMETERS = ("preset", "recipe", "reference", *_WORD_OPTIONS, *SETTINGS)
# The value that overrides nothing.
_UNSET = dict.fromkeys(_PARAMETERS) | {"norm": "preset", "stop_words": "preset"}
# A corpus skips a blank text, but here it keeps its row and counts towards N, as in scikit-learn.
_NO_WORDS = "."


# Like TfidfVectorizer it opts out of `set_output`, since a sparse matrix cannot become a DataFrame.
class Vectorizer(TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """Turn texts into a sparse matrix of scores, by the terms and rarities of the texts of `fit`.

    It starts from a `preset`, a `recipe`, or else "classic". Every word option and every setting of a
    weighting is a parameter too, and overrides them unless it is None.

    Parameters
    ----------
    preset : Weighting or str, optional
        A weighting from `wordheft.preset`, or a preset's name. It takes the place of the recipe's.
    recipe : Recipe, str or path, optional
        A recipe, its file, or "keyphrases".
    reference : "everyday" or path, optional
        Rarity then comes from there, and only the terms from `fit`.
    stop_words, norm : default "preset"
        As in `wordheft.count` and `wordheft.preset`. As in scikit-learn, None means none, so here it is
        "preset" that overrides nothing.
    language, extra_stop_words, kept_words, leave_out, tokens, keep_case, keep_numbers : optional
        Which words are counted, as in `wordheft.count`.
    stem, lemmas, merges, renames, phrases, min_df, max_df : optional
        Which terms they make, as in `wordheft.count`.
    tf, idf, base, formula, letters : optional
        The formula, as in `wordheft.preset`.
    tf_weight, idf_weight, rarity_boost, df_threshold, K, k1, b, slope : optional
        Its sliders, as in `wordheft.preset`.
    early_words, opening, clustered_words : optional
        The sliders for where a term stands, as in `wordheft.preset`.
    longer_phrases, whole_phrases, keyphrase_shape, full_names : optional
        The sliders for how it is worded, as in `wordheft.preset`.

    Attributes
    ----------
    terms_ : list of str
        The term of each column.
    weighting_ : Weighting
        The one that `fit` settled on.

    Examples
    --------
    >>> vectorizer = wordheft.Vectorizer(tf="raw", idf="inverse", language="en")
    >>> vectorizer.fit(["ferry ferry quay", "quay"]).get_feature_names_out().tolist()
    ['ferry', 'quay']
    >>> vectorizer.transform(["The ferry and the tide"]).toarray().tolist()
    [[2.0, 0.0]]
    """

    def __init__(
        self,
        preset: Weighting | str | None = None,
        *,
        recipe: Recipe | str | PathLike[str] | None = None,
        reference: str | PathLike[str] | None = None,
        **settings: Any,
    ) -> None:
        self.set_params(**_UNSET | {"preset": preset, "recipe": recipe, "reference": reference} | settings)

    # scikit-learn and help() read the parameters from here.
    __init__.__signature__ = Signature(  # type: ignore[attr-defined]
        [
            Parameter("self", Parameter.POSITIONAL_OR_KEYWORD),
            Parameter("preset", Parameter.POSITIONAL_OR_KEYWORD, default=None),
            *(Parameter(name, Parameter.KEYWORD_ONLY, default=_UNSET[name]) for name in _PARAMETERS[1:]),
        ]
    )

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _PARAMETERS}

    def set_params(self, **parameters: Any) -> Vectorizer:
        for name in parameters.keys() - _PARAMETERS:
            raise WordheftError(f"A Vectorizer has no parameter “{name}”; {suggestion(name, _PARAMETERS)}")
        for name, value in parameters.items():
            setattr(self, name, value)
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def fit(self, X: Corpus | Iterable[str], y: object = None) -> Vectorizer:
        """Learn the terms and their rarities.

        Parameters
        ----------
        X : Corpus or list of str
            The texts. A blank one keeps its row.
        y : None
            Ignored.

        Returns
        -------
        Vectorizer
            Itself.

        Examples
        --------
        >>> wordheft.Vectorizer(language="en").fit(["the ferry", "the quay"]).terms_
        ['ferry', 'quay']
        """
        self._fit(X)
        return self

    def fit_transform(self, X: Corpus | Iterable[str], y: object = None) -> csr_matrix:
        """Fit, and score the same texts, which are counted only once.

        Parameters
        ----------
        X : Corpus or list of str
            The texts. A blank one keeps its row.
        y : None
            Ignored.

        Returns
        -------
        scipy.sparse.csr_matrix
            A row for each text, and a column for each fitted term.

        Examples
        --------
        >>> vectorizer = wordheft.Vectorizer(tf="raw", idf="inverse", language="en")
        >>> vectorizer.fit_transform(["ferry ferry quay", "quay"]).toarray().tolist()
        [[4.0, 1.0], [0.0, 1.0]]
        """
        counts = self._fit(X)
        if counts.with_copies:
            return self.transform(counts.with_copies.corpus)
        warn_of_faults(corpus_faults(counts, self.weighting_))
        return score_matrix(counts, self.weighting_)

    def transform(self, X: Corpus | Iterable[str]) -> csr_matrix:
        """Score texts, each whatever the others are. Terms that `fit` did not see have no column.

        Parameters
        ----------
        X : Corpus or list of str
            The texts. A blank one keeps its row.

        Returns
        -------
        scipy.sparse.csr_matrix
            A row for each text, and a column for each fitted term.

        Examples
        --------
        >>> vectorizer = wordheft.Vectorizer(tf="raw", idf="inverse", language="en")
        >>> vectorizer.fit(["ferry quay", "quay"]).transform(["ferry tide"]).toarray().tolist()
        [[2.0, 0.0]]
        """
        reference, texts = self._fitted(), _texts(X)
        shape = (len(texts), len(self.terms_))
        try:
            counts = count_with(_corpus(texts), reference.counting, reference=reference) if shape[0] else None
        except NothingLeftError:
            counts = None
        if counts is None:
            return csr_matrix(shape)
        columns = reference.columns_of(counts)
        scored = _KnownTerms(Cells.everywhere(counts), self.weighting_, columns >= 0)
        warn_of_faults(scored.faults())
        scores = matrix_of(counts, np.array(scored.scores))
        return csr_matrix((scores.data, columns[scores.indices], scores.indptr), shape).sorted_indices()

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        """Give the term of each column, as in `counts.terms`.

        Parameters
        ----------
        input_features : None
            Ignored.

        Returns
        -------
        ndarray of str

        Examples
        --------
        >>> wordheft.Vectorizer(language="en").fit(["the ferry"]).get_feature_names_out().tolist()
        ['ferry']
        """
        self._fitted()
        return np.array(self.terms_, dtype=object)

    def _given(self, names: Iterable[str]) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in names}
        return {
            name: "none" if value is None else value
            for name, value in values.items()
            if not (isinstance(value, str | None) and value == _UNSET[name])
        }

    def _fit(self, given: Corpus | Iterable[str]) -> Counts:
        recipe = self.recipe or Recipe()
        recipe = recipe if isinstance(recipe, Recipe) else load_recipe(recipe)
        words = word_options(recipe.words, **self._given(_WORD_OPTIONS))
        weighting = as_weighting(self.preset or recipe.weighting).changed(**self._given(SETTINGS))
        reference = open_reference(self.reference or recipe.reference)
        counts = count_with(_corpus(_texts(given)), words, reference=reference)
        weighting = settled(weighting, counts).fixed()

        used = names_in(formula_of(weighting).score)
        fitted = fitted_to(counts, weighting.df_threshold)
        self.reference_ = replace(fitted, mean_l2=pivot_of(counts, weighting) if "mean_L2" in used else None)
        self.weighting_, self.terms_ = weighting, counts.terms
        return counts

    def _fitted(self) -> FittedReference:
        if not hasattr(self, "reference_"):
            raise NotFittedError("This Vectorizer is not fitted yet; call fit with some texts first.")
        return self.reference_


@dataclass(frozen=True, eq=False)
class _KnownTerms(Scored):
    """Other terms add to a text's length, but not to its norm, since they are no part of its vector."""

    is_known: np.ndarray

    @cached_property
    def before_norm(self) -> np.ndarray:
        return self.part(self.formula.before_norm) * self.is_known[self.cells.terms]


def _texts(given: Corpus | Iterable[str]) -> Corpus | list[str]:
    if isinstance(given, Corpus):
        return given
    is_table = getattr(given, "ndim", 1) > 1
    if is_table and np.asarray(given).shape[1:] == (1,):
        given = np.asarray(given).ravel()
    elif is_table or isinstance(given, str | bytes | dict) or not isinstance(given, Iterable):
        raise WordheftError(
            f"A Vectorizer takes a list or a column of texts, not a {type(given).__name__}; "
            "put a single text in a list, and choose one column of a table."
        )
    texts = (each if isinstance(each, bytes) else cell_text(each) for each in given)
    return [text if text and not text.isspace() else _NO_WORDS for text in texts]  # type: ignore[misc]


def _corpus(texts: Corpus | list[str]) -> Corpus:
    return texts if isinstance(texts, Corpus) else Corpus.from_texts(texts)
