"""Passes a tensor through NumPy and back. Under NumPy 2 this backend corrupts it without an error."""

import triton_python_backend_utils as backend


class TritonPythonModel:
    def execute(self, requests):
        sent = [backend.get_input_tensor_by_name(request, "sent").as_numpy() for request in requests]
        return [backend.InferenceResponse([backend.Tensor("returned", tensor.copy())]) for tensor in sent]
