from . import draft, forecast, product, purchase, settings, terms, transfer  # noqa: F401
