"""Passes a tensor through NumPy and back, to show that the backend works."""


def load(folder, cuda):
    return lambda requests: [{"returned": tensors["sent"].copy()} for tensors in requests]
