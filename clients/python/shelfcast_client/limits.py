"""What fits the 4 MiB that gRPC clients accept by default. The gateway refuses more; the client splits."""

MAX_SERIES = 10_000
MAX_SERIES_PERIODS = 400_000
