"""The `regions` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from shelfcast.cli.options import AsOf, Folder, Out, PeriodName
from shelfcast.cli.terminal import progress

if TYPE_CHECKING:
    from shelfcast.analysis.regions import Regions

_PRINTED = 3  # products of each region


def regions(
    folder: Folder,
    out: Out = Path("regions"),
    as_of: AsOf = None,
    period: PeriodName = None,
    top: Annotated[
        int, typer.Option(min=1, max=100, metavar="N", help="Products to list for each region.")
    ] = 10,
) -> None:
    """Sort each store's items into low, medium and high demand, and list each region's best sellers."""
    from dataclasses import asdict

    import polars as pl

    from shelfcast.cli.folders import calendar_for, read_and_warn
    from shelfcast.report.files import all_or_nothing, write_csv

    tables = read_and_warn(folder)
    calendar = calendar_for(tables, as_of, period)

    from shelfcast.analysis.plot import plot_classes
    from shelfcast.analysis.regions import demand_by_locality

    with progress("Classifying"):
        found = demand_by_locality(tables, calendar)
    scores = pl.DataFrame([asdict(found.silhouettes)]).cast(pl.Float64).select(pl.all().round(4))
    with all_or_nothing(out) as draft:
        write_csv(found.classes, draft / "classes.csv")
        write_csv(found.top_products(top), draft / "top_products.csv")
        write_csv(scores, draft / "silhouette.csv")
        (draft / "classes.png").write_bytes(plot_classes(found))
    print(*_summary(found, min(top, _PRINTED)), sep="\n")
    print(f"Wrote the classes and the top products to {out}. Open {out / 'classes.png'}")


def _summary(found: Regions, top: int) -> list[str]:
    from shelfcast.classes.clustering import CLASS_NAMES

    counts = {name: (found.classes["demand_class"] == name).sum() for name in CLASS_NAMES}
    unknown = counts.pop("unknown")
    lines = [
        "Series by demand: "
        + ", ".join(f"{count:,} {name}" for name, count in counts.items())
        + (f", and {unknown:,} on sale too briefly to tell." if unknown else ".")
    ]
    scores = found.silhouettes
    if scores.with_pca is None or scores.without_pca is None:
        lines.append("Silhouette: too few series, or too alike, to compare.")
    else:
        lines.append(f"Silhouette: {scores.with_pca:.2f} with PCA, {scores.without_pca:.2f} without.")
    for (region,), rows in found.top_products(top).group_by("region", maintain_order=True):
        products = rows.select("sku", "name", "daily_demand").iter_rows()
        listed = ", ".join(f"{name or sku} ({demand:,.1f} a day)" for sku, name, demand in products)
        lines.append(f"Top in {region or 'the stores with no region'}: {listed}")
    return ["".join(letter if letter.isprintable() else " " for letter in line) for line in lines]
