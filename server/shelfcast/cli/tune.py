"""The `tune` command."""

from typing import Annotated, Literal

import typer

from shelfcast.cli.options import AsOf, Folder, Out, PeriodName, Seed, Steps


def tune(
    folder: Folder,
    out: Out,
    model: Annotated[
        str, typer.Option(metavar="NAME", help="The model to tune. Settings in the name stay as they are.")
    ] = "tcn",
    sampler: Annotated[Literal["bcho", "tpe", "random"], typer.Option(help="How to search.")] = "bcho",
    trials: Annotated[
        int, typer.Option(min=1, max=10_000, metavar="N", help="Each trains the model once.")
    ] = 30,
    as_of: AsOf = None,
    period: PeriodName = None,
    steps: Steps = None,
    seed: Seed = None,
) -> None:
    """Search for a model's best settings on a folder's history, and give the name to pass to --model."""
    from shelfcast.cli.folders import calendar_for, read_and_warn
    from shelfcast.cli.terminal import progress
    from shelfcast.report.files import all_or_nothing, write_csv

    tables = read_and_warn(folder)
    calendar = calendar_for(tables, as_of, period)

    from shelfcast.tuning.tune import tune

    with all_or_nothing(out) as draft, progress("Tuning") as advance:
        tuned = tune(tables, calendar, model, sampler, trials, steps, seed or 0, advance)
        write_csv(tuned.trials, draft / "trials.csv")
        (draft / "model.txt").write_text(tuned.model + "\n", encoding="utf-8")
    first, best = tuned.trials["loss"][0], tuned.trials.sort("loss")["loss"][0]
    print(f"Quantile loss on the weeks searched: {first:.4f} untuned, {best:.4f} in the best trial.")
    print(f"On the weeks after them: {tuned.untuned_loss:.4f} untuned, {tuned.best_loss:.4f} tuned.")
    if tuned.model == tuned.untuned:
        print("Tuning gained nothing that lasted, so the settings stay as they were.")
    print(f"Wrote the trials to {out}. Give train, plan, backtest or serve: --model {tuned.model}")
