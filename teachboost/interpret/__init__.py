"""Reading a fitted model: which features it uses, and what it does with them."""

from teachboost.interpret.additive import AdditiveModel, additive_components
from teachboost.interpret.dependence import partial_dependence
from teachboost.interpret.importance import (
    gains_by_round,
    predictors_used,
    relative_importance,
)
from teachboost.interpret.shapley import ShapleyValues, shap_values

__all__ = [
    "ShapleyValues",
    "shap_values",
    "AdditiveModel",
    "additive_components",
    "gains_by_round",
    "partial_dependence",
    "predictors_used",
    "relative_importance",
]
