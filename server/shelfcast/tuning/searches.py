"""Running one of the searches over a model's settings."""

from collections.abc import Callable, Mapping

from shelfcast.errors import InputError
from shelfcast.forecasting.models import Setting

try:
    import optuna

    from shelfcast.tuning.bcho import BCHOSampler
except ModuleNotFoundError as error:
    raise InputError(
        "Tuning needs Optuna, which comes with the extra `tune`. "
        "In shelfcast's source folder, run: pip install '.[tune]'"
    ) from error

type Settings = dict[str, float]

SAMPLERS: dict[str, Callable[[int, int], optuna.samplers.BaseSampler]] = {
    "bcho": lambda trials, seed: BCHOSampler(trials, seed=seed),
    "tpe": lambda trials, seed: optuna.samplers.TPESampler(seed=seed),
    "random": lambda trials, seed: optuna.samplers.RandomSampler(seed),
}


def search(
    loss: Callable[[Settings], float], space: Mapping[str, Setting], sampler: str, trials: int, seed: int
) -> list[tuple[Settings, float]]:
    """Each trial's settings and loss, in order. The first trial is of the defaults."""
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(sampler=SAMPLERS[sampler](trials, seed))
    study.enqueue_trial({key: setting.default for key, setting in space.items()})
    ranges: dict[str, optuna.distributions.BaseDistribution] = {
        key: optuna.distributions.IntDistribution(int(setting.low), int(setting.high), log=setting.log)
        if setting.whole
        else optuna.distributions.FloatDistribution(setting.low, setting.high, log=setting.log)
        for key, setting in space.items()
    }
    results = []
    for _ in range(trials):
        trial = study.ask(ranges)
        results.append((trial.params, loss(trial.params)))
        study.tell(trial, results[-1][1])
    return results
