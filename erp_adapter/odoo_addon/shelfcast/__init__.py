import sys
from pathlib import Path

from . import models  # noqa: F401

# `shelfcast odoo-addon` puts the Python client of the same version there.
sys.path.append(str(Path(__file__).with_name("lib")))
