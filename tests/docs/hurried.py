"""`shelfcast` for the manual's examples: it trains briefly, and a service stops once it is serving."""

import logging
import os
import signal
import sys

from shelfcast.cli.main import main

BRIEFLY = dict.fromkeys(["plan", "train", "totals", "adapt", "serve", "demo"], "--steps 2")
BRIEFLY |= {"backtest": "--steps 2 --weeks 1", "tune": "--steps 2 --trials 2"}


def stop_once_serving(record):
    if record.getMessage().startswith("Serving on"):
        signal.raise_signal(signal.SIGINT)
    return True


sys.argv = ["auto:seconds=1" if each == "auto" else each for each in sys.argv]
if not {"--trained", "--server", "--write"} & set(sys.argv):
    sys.argv += BRIEFLY.get(sys.argv[1], "").split()
if sys.argv[1] == "serve":
    os.environ["SHELFCAST_PORT"] = "0"
    logging.getLogger("shelfcast.cli.running").addFilter(stop_once_serving)
main()
