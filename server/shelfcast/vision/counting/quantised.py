"""network.py's network in 8 bits under ONNX Runtime, for a CPU.

The graph is built here and never read from a file, so a saved counter holds nothing but numbers.
"""

from typing import Any, NamedTuple

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from shelfcast.arrays import Floats, Tensors
from shelfcast.onnx_sessions import cpu_session
from shelfcast.vision.counting.grid import USUAL_HEAD, Mapper
from shelfcast.vision.images import GREY, MEAN, SPREAD, Pixels

STEM_PADDING = 3
TWICE = np.array([1, 1, 2, 2], np.float32)
LARGEST_WEIGHT = 63  # with all 8 bits, sums overflow on processors without VNNI


class Bytes(NamedTuple):
    """A tensor of the graph whose values are (byte - zero) * step."""

    name: str
    step: Any
    zero: Any


class Graph:
    def __init__(self, weights: Tensors) -> None:
        self.weights: Tensors = {name: values.astype(np.float32) for name, values in weights.items()}
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """Adds a node, and names its result. An input is a result's name, or a constant."""
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        self.nodes.append(helper.make_node(kind, names, [result := f"node{len(self.nodes)}"], **attributes))
        return result

    def _constant(self, values: Any) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(values), name))
        return name

    def _grid(self, name: str, relu: bool = False) -> tuple[Any, Any]:
        """A range that starts at zero cuts off what is below, which is all that a ReLU does."""
        low, high = self.weights[f"range.{name}"]
        low = 0 if relu else min(low, 0)
        step = max(max(high, 0) - low, 1e-6) / 255
        return np.float32(step), np.uint8(round(-low / step))

    def to_bytes(self, floats: str, layer: str) -> Bytes:
        grid = self._grid(f"{layer}.input")
        return Bytes(self.op("QuantizeLinear", floats, *grid), *grid)

    def conv(self, layer: str, given: Bytes, relu: bool = False, stride: int = 1, dilation: int = 1) -> Bytes:
        kernel, bias = self.weights[f"{layer}.weight"], self.weights[f"{layer}.bias"]
        steps = np.maximum(np.abs(kernel).max((1, 2, 3)) / LARGEST_WEIGHT, np.abs(bias) / given.step / 2**30)
        steps = np.maximum(steps, 1e-12).astype(np.float32)
        rounded = (kernel / steps[:, None, None, None]).round().astype(np.int8)
        grid, padding = self._grid(layer, relu), dilation * (kernel.shape[2] == 3)
        inputs = (*given, rounded, steps, np.zeros(len(steps), np.int8), *grid)
        shape = {"strides": [stride] * 2, "dilations": [dilation] * 2, "pads": [padding] * 4}
        lost = (kernel - rounded * steps[:, None, None, None]).sum((2, 3))  # or rounding would bias the count
        bias = bias + lost @ self.weights[f"mean.{layer}.input"]
        offsets = (bias / steps / given.step).round().astype(np.int32)
        return Bytes(self.op("QLinearConv", *inputs, offsets, **shape), *grid)

    def float_conv(self, layer: str, floats: str, relu: bool = False, dilation: int = 1) -> str:
        return self.op("DequantizeLinear", *self.conv(layer, self.to_bytes(floats, layer), relu, 1, dilation))

    def block(self, layer: str, given: Bytes) -> Bytes:
        halves = f"{layer}.downsample.weight" in self.weights
        change = self.conv(f"{layer}.conv2", self.conv(f"{layer}.conv1", given, True, 2 if halves else 1))
        kept = self.conv(f"{layer}.downsample", given, stride=2) if halves else given
        grid = self._grid(layer)
        return Bytes(self.op("QLinearAdd", *change, *kept, *grid, domain="com.microsoft"), *grid)

    def linear(self, layer: str, floats: str) -> str:
        matrix = self.weights[f"{layer}.weight"]
        product = self.op("MatMul", floats, matrix.reshape(len(matrix), -1).T)
        return self.op("Add", product, self.weights.get(f"{layer}.bias", np.float32(0)))


def _backbone(graph: Graph) -> list[Bytes]:
    """The stem takes the pixels as they are: their normalising is folded into its weights."""
    weights = graph.weights
    kernel = weights["backbone.stem.weight"] = weights["backbone.stem.weight"] / _by_channel(SPREAD)
    weights["backbone.stem.bias"] += (kernel * (128 - _by_channel(MEAN))).sum((1, 2, 3))
    weights["mean.backbone.stem.input"] = _by_channel(MEAN).ravel() - 128
    pixels = Bytes(graph.op("Transpose", "pixels", perm=[0, 3, 1, 2]), np.float32(1), np.uint8(128))
    stem = graph.conv("backbone.stem", pixels, relu=True, stride=2)
    pooled = graph.op("MaxPool", stem.name, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    stages = [stem._replace(name=pooled)]
    for stage in (f"backbone.stages.{number}" for number in range(3)):
        stages.append(graph.block(f"{stage}.1", graph.block(f"{stage}.0", stages[-1])))
    return stages[1:]


def _by_channel(values: tuple[float, ...]) -> Floats:
    return np.array(values, np.float32)[:, None, None]


def _criss_cross(graph: Graph, features: str) -> str:
    op = graph.op

    def by_column(tensor: str) -> str:
        return op("Transpose", tensor, perm=[0, 2, 1, 3])

    query, key, value = (graph.linear(f"attention.{part}", features) for part in ("query", "key", "value"))
    query = op("Mul", query, np.float32(len(graph.weights["attention.key.weight"]) ** -0.5))
    rows, columns = (op("Shape", features, start=axis, end=axis + 1) for axis in (1, 2))
    itself = op("EyeLike", op("ConstantOfShape", op("Concat", rows, rows, axis=0)))
    across = op("MatMul", query, op("Transpose", key, perm=[0, 1, 3, 2]))
    down = op("MatMul", by_column(query), op("Transpose", key, perm=[0, 2, 3, 1]))
    down = by_column(op("Add", down, op("Mul", itself, np.float32(-1e4))))
    shares = op("Softmax", op("Concat", across, down, axis=3), axis=3)
    from_row = op("MatMul", op("Slice", shares, [0], columns, [3]), value)
    from_column = op("MatMul", by_column(op("Slice", shares, columns, [2**31], [3])), by_column(value))
    gathered = op("Add", from_row, by_column(from_column))
    return op("Add", features, op("Mul", gathered, graph.weights["attention.gain"]))


def _scores(graph: Graph) -> str:
    op = graph.op
    fine, middle, coarse = _backbone(graph)
    context = op("DequantizeLinear", *graph.conv("narrow.0", coarse, relu=True))
    for unit in ("surroundings.0.0", "surroundings.1.0"):
        context = op("Add", context, graph.float_conv(unit, context, relu=True, dilation=2))
    if "attention.gain" in graph.weights:
        context = _criss_cross(graph, _criss_cross(graph, op("Transpose", context, perm=[0, 2, 3, 1])))
        context = op("Transpose", context, perm=[0, 3, 1, 2])
    context = op("Resize", graph.float_conv("coarse", context), "", TWICE, mode="linear")
    merged = op(
        "Add",
        op("DequantizeLinear", *graph.conv("fine", fine, stride=2)),
        op("DequantizeLinear", *graph.conv("middle", middle)),
    )
    merged = op("Add", merged, op("Slice", context, [0, 0], op("Shape", merged, start=2), [2, 3]))
    detail = graph.conv("decoder.1.0", graph.to_bytes(merged, "decoder.1.0"), relu=True)
    detail = graph.conv("decoder.2.0", detail, relu=True)
    return graph.linear("readout", op("Transpose", op("DequantizeLinear", *detail), perm=[0, 2, 3, 1]))


def in_onnx(weights: Tensors, threads: int) -> Mapper:
    graph = Graph(weights)
    output = helper.make_tensor_value_info(_scores(graph), TensorProto.FLOAT, None)
    pixels = helper.make_tensor_value_info("pixels", TensorProto.UINT8, [1, "height", "width", 3])
    model = helper.make_model(
        helper.make_graph(graph.nodes, "counting", [pixels], [output], graph.constants),
        opset_imports=[helper.make_opsetid("", 19), helper.make_opsetid("com.microsoft", 1)],
        ir_version=9,
    )
    session = cpu_session(model.SerializeToString(), threads)

    def maps(pixels: Pixels) -> Floats:
        padded = np.empty((1, *np.add(pixels.shape[:2], 2 * STEM_PADDING), 3), np.uint8)
        padded[0, 0] = GREY
        padded[0, 1:] = padded[0, 0]
        padded[0, STEM_PADDING:-STEM_PADDING, STEM_PADDING:-STEM_PADDING] = pixels
        crowding, head, size = session.run(None, {"pixels": padded})[0][0].transpose(2, 0, 1)
        confidence = np.exp(-np.logaddexp(0, -head))
        return np.stack([np.logaddexp(0, crowding) * confidence, confidence, USUAL_HEAD * np.exp(size)])

    return maps
