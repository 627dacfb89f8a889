"""The one way that ONNX Runtime is loaded."""

import os
from typing import Any

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or it would report to its makers, from its import on


def cpu_session(graph: bytes, threads: int) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4  # errors come as exceptions
    options.add_session_config_entry("session.force_spinning_stop", "1")  # other work shares the cores
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
