"""The fitting functions as scikit-learn estimators, for `Pipeline` and `GridSearchCV`."""

from typing import Any, Literal, Self, get_args

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets, type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data

from shrinkage.api.fit import fit
from shrinkage.api.labels import column_names, match_rows
from shrinkage.api.selection.cross_validation import cross_validate
from shrinkage.api.selection.scoring import Scoring
from shrinkage.api.validation import Convention, Family, Groups, check_choice
from shrinkage.solver import Array

Lam = float | Literal["min", "1se"]


class _Penalized(BaseEstimator):
    def __init__(
        self,
        lam: Lam = "min",
        l1_ratio: float = 1.0,
        *,
        penalty_factor: ArrayLike | None = None,
        groups: Groups | None = None,
        standardize: bool = True,
        convention: Convention = "sum",
        cv: Any = 5,
        scoring: Scoring = "deviance",
        random_state: int = 0,
    ) -> None:
        self.lam, self.l1_ratio = lam, l1_ratio
        self.penalty_factor, self.groups = penalty_factor, groups
        self.standardize, self.convention = standardize, convention
        self.cv, self.scoring, self.random_state = cv, scoring, random_state

    def _fit(self, X: Any, y: Any, sample_weight: Any, family: Family) -> None:
        # scikit-learn's checks leave plain arrays, so match labels first, and keep a frame.
        y, weights = match_rows("y", y, X), match_rows("sample_weight", sample_weight, X)
        array, y = validate_data(self, X, y, ensure_min_samples=1 + isinstance(self.lam, str))
        X = X if column_names(X) else array
        self._check_target(y)
        check_choice("scoring", self.scoring, get_args(Scoring))
        shared = ("l1_ratio", "penalty_factor", "groups", "standardize", "convention")
        options: dict[str, Any] = {name: getattr(self, name) for name in shared}
        options |= {"family": family, "sample_weight": weights}
        if isinstance(self.lam, str):
            check_choice("lam, if not a number,", self.lam, ("min", "1se"))
            folds = 5 if self.cv is None else self.cv  # as everywhere in scikit-learn
            options |= {"folds": folds, "seed": self.random_state, "scoring": self.scoring}
            cv = cross_validate(X, y, progress=False, **options)
            self.model_ = cv.model_min if self.lam == "min" else cv.model_1se
        else:
            cv, self.model_ = None, fit(X, y, self.lam, **options)
        self.cv_, self.lam_ = cv, self.model_.lam

    def _check_target(self, y: Any) -> None:
        pass

    def _rows(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        return validate_data(self, X, reset=False)


class PenalizedRegressor(RegressorMixin, _Penalized):
    """Ridge, lasso or elastic net, with squared or Poisson loss.

    `lam` is a number, or "min" or "1se" to choose it by `cross_validate`, whose `folds` and `seed`
    are here called `cv` and `random_state`. The other parameters are those of `fit`.
    """

    def __init__(
        self,
        lam: Lam = "min",
        l1_ratio: float = 1.0,
        *,
        family: Literal["gaussian", "poisson"] = "gaussian",
        penalty_factor: ArrayLike | None = None,
        groups: Groups | None = None,
        standardize: bool = True,
        convention: Convention = "sum",
        cv: Any = 5,
        scoring: Scoring = "deviance",
        random_state: int = 0,
    ) -> None:
        # scikit-learn finds the parameters in this signature, so each must be spelt out.
        self.family = family
        super().__init__(
            lam,
            l1_ratio,
            penalty_factor=penalty_factor,
            groups=groups,
            standardize=standardize,
            convention=convention,
            cv=cv,
            scoring=scoring,
            random_state=random_state,
        )

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        check_choice("family", self.family, ("gaussian", "poisson"))
        self._fit(X, y, sample_weight, self.family)
        self.coef_, self.intercept_ = self.model_.coef, self.model_.intercept
        return self

    def predict(self, X: ArrayLike) -> Array:
        rows = self._rows(X)
        return self.model_.predict(rows)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.positive_only = self.family == "poisson"
        return tags


class PenalizedClassifier(ClassifierMixin, _Penalized):
    """Penalized logistic regression for two classes, with the regressor's parameters."""

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        self._fit(X, y, sample_weight, "binomial")
        self.coef_, self.intercept_ = self.model_.coef[None], np.array([self.model_.intercept])
        return self

    def _check_target(self, y: Any) -> None:
        check_classification_targets(y)
        if type_of_target(y) != "binary":
            raise ValueError("Only binary classification is supported: y has over two classes.")
        self.classes_ = np.unique(y)

    def decision_function(self, X: ArrayLike) -> Array:
        """The log odds of `classes_[1]`."""
        return self._rows(X) @ self.coef_[0] + self.intercept_[0]

    def predict_proba(self, X: ArrayLike) -> Array:
        rows = self._rows(X)
        chance = self.model_.predict(rows)
        return np.column_stack([1 - chance, chance])

    def predict(self, X: ArrayLike) -> np.ndarray:
        is_second = self.decision_function(X) > 0
        return self.classes_[is_second.astype(int)]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
