from . import draft, forecast, plan_now, product, purchase, settings, terms, transfer  # noqa: F401
