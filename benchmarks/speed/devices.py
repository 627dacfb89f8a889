"""Training and the three models by themselves: on the CPU, and on CUDA where there is a GPU."""

import json
import os
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import AS_OF, blotches
from benchmarks.processes import run
from benchmarks.speed.chains import HORIZON
from benchmarks.speed.table import Timing, in_turns

SERIES, STEPS = 400, 20


def models(table):
    """Each device has a process of its own, since training takes any GPU that it sees."""
    found = _measured(os.environ)
    on_cpu = _measured(os.environ | {"CUDA_VISIBLE_DEVICES": ""}) if found["gpu"] else found
    for work, seconds in on_cpu["seconds"].items():
        timings = {"CPU": Timing(seconds)} | (
            {found["gpu"]: Timing(found["seconds"][work])} if found["gpu"] else {}
        )
        table.add(f"In process: {work}", "", {}, timings)


def _measured(environment):
    with TemporaryDirectory() as scratch:
        run(sys.executable, "-m", __name__, result := Path(scratch, "result.json"), environment=environment)
        return json.loads(result.read_text())


def _measure():
    """As Triton runs each model on that device."""
    import torch

    from shelfcast.forecasting.prediction import Forecaster
    from shelfcast.forecasting.training import train
    from shelfcast.inference.backend.batching import run_in_parts
    from shelfcast.periods import Calendar
    from shelfcast.simulation import simulate_chain
    from shelfcast.vision.climate.classes import MODEL_FILE, SHIPPED
    from shelfcast.vision.climate.reader import WeatherReader
    from shelfcast.vision.counting.counter import Counter
    from shelfcast.vision.images import decode

    cuda, calendar = torch.cuda.is_available(), Calendar(AS_OF)
    tables = simulate_chain(AS_OF, stores=4, items=SERIES // 4, days=365).tables
    model = train(tables, calendar, steps=1)
    network = model.learner.run if cuda else partial(run_in_parts, model.run)
    inputs = Forecaster(tables, calendar, HORIZON, model.card, network).inputs(slice(None))
    counter, frame = Counter.load(cuda=cuda), decode(blotches())
    reader = WeatherReader.from_files({MODEL_FILE: (SHIPPED / MODEL_FILE).read_bytes()}, cuda=cuda)
    calls = {
        f"the demand model on {SERIES} series": lambda: network(inputs),
        "the counter on 800 x 600": lambda: counter.count(frame),
        "the weather reader on 800 x 600": lambda: reader.weather(frame),
    }
    timings = {f"{STEPS} steps of training": Timing().add(lambda: train(tables, calendar, steps=STEPS))}
    timings[f"a whole training on {SERIES} series"] = Timing().add(lambda: train(tables, calendar))
    seconds = {work: timing.seconds for work, timing in (timings | in_turns(calls, rounds=3)).items()}
    return {"gpu": torch.cuda.get_device_name() if cuda else "", "seconds": seconds}


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(_measure()))
