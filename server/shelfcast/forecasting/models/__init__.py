"""The models that `--model` names. Each is a Learner in a module of its own, imported only when asked for.

A name may carry settings: `lightgbm:leaves=63,rate=0.05`.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from shelfcast.errors import InputError

if TYPE_CHECKING:
    from shelfcast.forecasting.models.learner import Learner

_LEARNERS = {
    "tcn": "tcn.TCNEnsemble",
    "mlp": "mlp.MLPEnsemble",
    "lstm": "lstm.LSTMEnsemble",
    "lstm-attention": "lstm.AttentiveLSTMEnsemble",
    "lightgbm": "lightgbm.LightGBM",
    "tcn-lightgbm": "hybrid.Hybrid",
    "aggdeepar": "aggdeepar.AggDeepAR",
    "linear": "regression.Linear",
    "knn": "knn.Neighbours",
    "xgboost": "xgboost.XGBoost",
    "poly2": "regression.Quadratic",
    "rack": "rack.Rack",
    "auto": "auto.Auto",
}
NAMES = tuple(_LEARNERS)
_EXTRA = {"sklearn": "scikit-learn", "xgboost": "xgboost-cpu"}


@dataclass(frozen=True)
class Setting:
    default: float
    low: float
    high: float
    log: bool = False  # a search should space its trials by ratio
    whole: bool = False
    tuned: bool = True  # false where it picks a variant or a cost, so that a search leaves it alone


def switch(on: bool) -> Setting:
    return Setting(int(on), 0, 1, whole=True, tuned=False)


def family_of(name: str) -> str:
    return name.partition(":")[0]


def named(family: str, settings: Mapping[str, float]) -> str:
    stated = ",".join(f"{key}={value:.6g}" for key, value in settings.items())
    return f"{family}:{stated}" if stated else family


def learner_named(name: str) -> type[Learner]:
    family = family_of(name)
    if family not in _LEARNERS:
        raise InputError(f"There is no model named {family!r}. Known models: {', '.join(NAMES)}.")
    module, _, learner = _LEARNERS[family].partition(".")
    try:
        found: type[Learner] = getattr(import_module(f"{__name__}.{module}"), learner)
    except ModuleNotFoundError as error:
        library = (error.name or "").partition(".")[0]
        if library not in _EXTRA:
            raise
        raise InputError(
            f"The model {family} needs {_EXTRA[library]}, which comes with the extra `models`. "
            "In shelfcast's source folder, run: pip install '.[models]'"
        ) from None
    return found


def space_of(name: str) -> dict[str, Setting]:
    return dict(learner_named(name).space)


def settings_of(name: str) -> dict[str, float]:
    """Every setting of the model: as the name states it, or else its default."""
    space, stated = space_of(name), dict[str, float]()
    for pair in name.partition(":")[2].split(",") if ":" in name else []:
        key, _, text = pair.partition("=")
        if key not in space:
            raise InputError(f"{family_of(name)} has no setting {key!r}. Its settings: {', '.join(space)}.")
        if key in stated:
            raise InputError(f"{family_of(name)}: {key} is given twice")
        stated[key] = _checked(text, space[key], f"{family_of(name)}: {key}")
    return {key: stated.get(key, setting.default) for key, setting in space.items()}


def _checked(text: str, setting: Setting, label: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not setting.low <= value <= setting.high or (setting.whole and value % 1):
        kind = "a whole number" if setting.whole else "a number"
        raise InputError(f"{label} is {text!r}, and must be {kind} from {setting.low:g} to {setting.high:g}")
    return int(value) if setting.whole else value
