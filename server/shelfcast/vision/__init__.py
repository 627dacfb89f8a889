"""Cameras: counting people, reading the weather, and hiding faces."""

import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or ONNX Runtime would report to its makers, from its import on
