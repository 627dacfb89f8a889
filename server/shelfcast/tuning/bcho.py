"""BCHO as an Optuna sampler."""

from typing import Any

import numpy as np
from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution, IntDistribution
from optuna.samplers import BaseSampler, RandomSampler
from optuna.search_space import intersection_search_space
from optuna.study import Study, StudyDirection
from optuna.trial import FrozenTrial, TrialState

from shelfcast.tuning.moves import next_position


class BCHOSampler(BaseSampler):
    """The members of a flock take turns, and each keeps the best place that it has found.

    `trials` is the length of the study: the search narrows as they run out. All else is read from the
    study, so one that is stored can be resumed.
    """

    def __init__(self, trials: int, members: int | None = None, seed: int = 0) -> None:
        self._members = max(round(1.5 * trials**0.5), 3) if members is None else members
        if trials < 1 or self._members < 2:
            raise ValueError("BCHO needs a trial, and two members or more")
        self._trials, self._seed, self._random = trials, seed, RandomSampler(seed)

    def infer_relative_search_space(self, study: Study, trial: FrozenTrial) -> dict[str, BaseDistribution]:
        space = intersection_search_space(study.get_trials(deepcopy=False))
        return {name: values for name, values in space.items() if not values.single()}

    def sample_relative(
        self, study: Study, trial: FrozenTrial, search_space: dict[str, BaseDistribution]
    ) -> dict[str, Any]:
        sign = 1 if study.direction is StudyDirection.MINIMIZE else -1
        done = study.get_trials(deepcopy=False, states=[TrialState.COMPLETE])
        worst_first = sorted(done, key=lambda past: sign * past.values[0], reverse=True)
        kept = {past.number % self._members: past for past in worst_first}
        member = trial.number % self._members
        if not search_space or member not in kept or len(kept) < 2:
            return {}  # a member starts at random
        flock = [
            [_to_unit(values, past.params[name]) for name, values in search_space.items()]
            for past in kept.values()
        ]
        position = next_position(
            np.array(flock),
            np.array([sign * past.values[0] for past in kept.values()]),
            list(kept).index(member),
            min(trial.number / self._trials, 1),
            np.random.default_rng([self._seed, trial.number]),
        )
        places = zip(search_space.items(), position, strict=True)
        return {name: _from_unit(values, place) for (name, values), place in places}

    def sample_independent(
        self, study: Study, trial: FrozenTrial, param_name: str, param_distribution: BaseDistribution
    ) -> Any:
        return self._random.sample_independent(study, trial, param_name, param_distribution)

    def reseed_rng(self) -> None:
        self._random.reseed_rng()


def _as_range(values: BaseDistribution) -> FloatDistribution | IntDistribution:
    if isinstance(values, CategoricalDistribution):
        return IntDistribution(0, len(values.choices) - 1)
    assert isinstance(values, FloatDistribution | IntDistribution)
    return values


def _to_unit(values: BaseDistribution, value: Any) -> float:
    span = _as_range(values)
    numbers = np.array([span.low, values.to_internal_repr(value), span.high], float)
    low, number, high = np.log(numbers) if span.log else numbers
    return float((number - low) / (high - low))


def _from_unit(values: BaseDistribution, place: float) -> Any:
    span = _as_range(values)
    low, high = span.low, span.high
    number = low * (high / low) ** place if span.log else low + place * (high - low)
    if span.step:
        number = low + round((number - low) / span.step) * span.step
    return values.to_external_repr(float(np.clip(number, low, high)))
