"""A plan made with mlforecast, in its own environment: plan.py FOLDER AS_OF OUT, on Parquet files.

It fits LightGBM once, forecasts 28 days, and orders up to that demand. It gives no quantiles, risks,
alerts or report, so it does less than `shelfcast plan`.
"""

import os
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from lightgbm import LGBMRegressor
from mlforecast import MLForecast
from mlforecast.lag_transforms import RollingMean, SeasonalRollingMean

HORIZON, MOST_DAYS, COVER_DAYS = 28, 730, 14
KEY = ["store", "sku"]


def discounts(folder, series, dates):
    """Shape (series, dates). A promotion that states no discount counts as a tenth off."""
    steps = np.zeros((len(series), len(dates) + 1), np.float32)
    if (path := folder / "promotions.parquet").exists():
        rows = pd.read_parquet(path).reindex(columns=[*KEY, "start", "end", "discount"])
        local, everywhere = rows.dropna(subset="store"), rows[rows.store.isna()].drop(columns="store")
        rows = pd.concat([local.astype({"store": str}).merge(series), everywhere.merge(series)])
        for column, side, sign in (("start", "left", 1), ("end", "right", -1)):
            day = dates.searchsorted(pd.to_datetime(rows[column]), side)
            np.add.at(steps, (rows.unique_id.astype(int), day), sign * rows.discount.fillna(0.1))
    return steps.cumsum(1)[:, :-1].round(3)


def main(folder, as_of, out):
    stock = pd.read_parquet(folder / "stock.parquet")
    series = stock[KEY].assign(unique_id=range(len(stock)))
    sales = pd.read_parquet(folder / "sales.parquet", columns=["date", *KEY, "quantity"]).merge(series)
    ago = (as_of - pd.to_datetime(sales.date)).dt.days
    past = min(ago.max(), MOST_DAYS)
    sold, recent = np.zeros((len(series), past), np.float32), ago.between(1, past)
    np.add.at(sold, (sales.unique_id[recent], past - ago[recent]), sales.quantity[recent].clip(lower=0))
    dates = as_of + pd.to_timedelta(range(-past, HORIZON), "D")
    days = pd.MultiIndex.from_product([series.unique_id, dates], names=["unique_id", "ds"]).to_frame(False)
    days["discount"] = discounts(folder, series, dates).ravel()

    trees = LGBMRegressor(
        objective="tweedie", n_estimators=300, num_leaves=63, learning_rate=0.05, verbose=-1
    )
    means = {1: [RollingMean(size, 1) for size in (7, 28, 91)], 7: [SeasonalRollingMean(7, 8, 1)]}
    model = MLForecast(
        trees, "D", [1, 2, 7, 14, 28], means, ["dayofweek", "month"], num_threads=os.cpu_count()
    )
    model.fit(days[days.ds < as_of].assign(y=sold.ravel()), static_features=[], dropna=False)
    forecast = model.predict(HORIZON, X_df=days[days.ds >= as_of]).merge(series)
    forecast = forecast.rename(columns={"ds": "date", "LGBMRegressor": "demand"}).round({"demand": 4})

    out.mkdir(parents=True, exist_ok=True)
    forecast[[*KEY, "date", "demand"]].to_csv(out / "forecast.csv", index=False)
    needed = forecast.demand.to_numpy().reshape(-1, HORIZON)[:, :COVER_DAYS].sum(1)
    orders = stock[KEY].assign(quantity=np.ceil(needed - stock.on_hand))
    orders[orders.quantity > 0].to_csv(out / "orders.csv", index=False)


if __name__ == "__main__":
    main(Path(sys.argv[1]), pd.Timestamp(sys.argv[2]), Path(sys.argv[3]))
