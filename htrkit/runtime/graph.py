"""Building a recogniser's ONNX graph from its weights.

This takes a few hundredths of a second, so no graph is stored: a model folder holds data only,
and a read-only folder needs no cache.
"""

from typing import Any

import numpy as np

from htrkit.core.architecture import MIXER_KERNEL, Architecture, Block
from htrkit.core.model import Weights
from htrkit.runtime.onnx_writer import MICROSOFT, GraphWriter

# Where ONNX wants each of torch's gates.
_GATES = {"LSTM": [0, 3, 1, 2], "GRU": [1, 0, 2], "RNN": [0]}


def _quantized(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Weights, scales and zero points for each column of `[..., inputs, outputs]`.

    Seven bits: without VNNI, two products are summed in 16 bits, and must not overflow. So the
    result is also the same on every processor.
    """
    scale = np.maximum(np.abs(matrix).max(axis=-2), 1e-12) / 63
    values = np.rint(matrix / scale[..., None, :]).astype(np.int8)
    return values, scale, np.zeros(scale.shape, np.int8)


class _Layers(GraphWriter):
    def __init__(self, weights: Weights, int8: bool) -> None:
        super().__init__()
        self.weights, self.int8 = weights, int8

    def pair(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def activation(self, x: str, name: str) -> str:
        match name:
            case "ReLU6" | "Hardtanh":
                return self("Clip", x, *((0.0, 6.0) if name == "ReLU6" else (-1.0, 1.0)))
            case "Hardsigmoid":
                return self("HardSigmoid", x, alpha=1 / 6)
            case "SiLU":
                return self("Mul", x, self("Sigmoid", x))
        spellings = {"LeakyReLU": "LeakyRelu", "Hardswish": "HardSwish"}
        return self(spellings.get(name, name.capitalize()), x)

    def block(self, x: str, name: str, block: Block, first: bool, last: bool) -> str:
        kernel = self.weights[f"{name}.conv.weight"]
        if block.batchnorm:
            gain, shift = self.pair(f"{name}.batchnorm")
            gain = gain / np.sqrt(self.weights[f"{name}.batchnorm.running_var"] + 1e-5)
            kernel = kernel * gain[:, None, None, None]
            bias = shift - gain * self.weights[f"{name}.batchnorm.running_mean"]
        else:
            bias = self.weights[f"{name}.conv.bias"]
        # onnxruntime keeps its fast layout only while the maps come in eights.
        outputs, inputs = -kernel.shape[0] % 8 * (not last), -kernel.shape[1] % 8 * (not first)
        kernel = np.pad(kernel, [(0, outputs), (0, inputs), (0, 0), (0, 0)])
        bias = np.pad(bias, (0, outputs))
        sizes: dict[str, Any] = {
            "strides": block.stride,
            "dilations": block.dilation,
            "pads": block.padding * 2,
        }
        x = self.activation(self("Conv", x, kernel, bias, **sizes), block.activation)
        if block.pool != (1, 1):
            x = self("MaxPool", x, kernel_shape=block.pool, strides=block.pool)
        return x

    def linear(self, x: str, name: str) -> str:
        weight, bias = self.pair(name)
        if self.int8 and name != "linear":
            return self("DynamicQuantizeMatMul", x, *_quantized(weight.T), bias, domain=MICROSOFT)
        return self("Add", self("MatMul", x, weight.T), bias)

    def norm(self, x: str, name: str) -> str:
        return self("LayerNormalization", x, *self.pair(name))

    def mixer(self, x: str, name: str) -> str:
        """`x` is `[T, 1, width]`. Shifted sums spare the transposes that a convolution needs."""
        kernel, bias = self.pair(f"{name}.conv")
        reach = MIXER_KERNEL // 2
        padded = self("Pad", x, [reach, 0, 0, reach, 0, 0])
        mixed: Any = bias
        for tap in range(MIXER_KERNEL):
            shifted = self("Slice", padded, [tap], [tap - 2 * reach or 2**31], [0])
            mixed = self("Add", self("Mul", shifted, kernel[:, 0, 0, tap]), mixed)
        hidden = self("Relu", self.linear(self.norm(mixed, f"{name}.norm"), f"{name}.up"))
        return self("Add", x, self.linear(hidden, f"{name}.down"))

    def rnn(self, x: str, name: str, network: Architecture, lengths: str = "") -> str:
        kind, units = network.rnn_type, network.rnn_units
        order = (np.array(_GATES[kind])[:, None] * units + np.arange(units)).ravel()

        def both(part: str) -> np.ndarray:
            ways = ("l0", "l0_reverse")
            return np.stack([self.weights[f"{name}.{part}_{way}"][order] for way in ways])

        bias = np.hstack([both("bias_ih"), both("bias_hh")])
        options: dict[str, Any] = {"direction": "bidirectional", "hidden_size": units}
        if self.int8 and kind == "LSTM":
            w, r = (_quantized(both(part).swapaxes(1, 2)) for part in ("weight_ih", "weight_hh"))
            inputs = (x, w[0], r[0], bias, "", "", "", "", *w[1:], *r[1:])
            x = self("DynamicQuantizeLSTM", *inputs, domain=MICROSOFT, **options)
        else:
            options |= {"linear_before_reset": 1} if kind == "GRU" else {}
            x = self(kind, x, both("weight_ih"), both("weight_hh"), bias, lengths, **options)
        return self("Reshape", self("Transpose", x, perm=[0, 2, 1, 3]), [0, 0, -1])


def build_graph(network: Architecture, weights: Weights, int8: bool, whole: bool = True) -> bytes:
    """A graph from one line, `ink` as `[1, C, H, W]`, to its logits, `[T, 1, symbols]`.

    If it is not `whole`, it stops at the frames that `build_rnn_graph` takes.
    With adaptive pooling it also takes `windows`, the architecture's pooling table.
    """
    add = _Layers(weights, int8)
    x = add.input("ink", "float32", [1, network.channels, "H", "W"])
    for index, block in enumerate(network.blocks):
        x = add.block(x, f"conv.{index}", block, index == 0, index == len(network.blocks) - 1)
    if network.pooling == "avgpool":
        x = add("MatMul", add.input("windows", "float32", [network.rows, "h"]), x)
    elif network.pooling == "maxpool":
        windows = add.input("windows", "int64", [network.rows, "k"])
        x = add("ReduceMax", add("Gather", x, windows, axis=2), [3], keepdims=0)
    x = add("Transpose", add("Reshape", x, [1, network.frame_size, -1]), perm=[2, 0, 1])
    if not whole:
        return add.finish(x)
    if network.width:
        x = add.norm(add.linear(x, "project"), "project_norm")
        for index in range(network.mixers):
            x = add.mixer(x, f"mixers.{index}")
        for index in range(network.rnn_layers):
            x = add("Add", x, add.rnn(add.norm(x, f"rnn_norms.{index}"), f"rnn.{index}", network))
        x = add.norm(x, "final_norm")
    else:
        for index in range(network.rnn_layers):
            x = add.rnn(x, f"rnn.{index}", network)
    return add.finish(add.linear(x, "linear"))


def build_rnn_graph(network: Architecture, weights: Weights) -> bytes:
    """PyLaia's stack of RNNs, from `frames`, `[T, B, F]`, and their `lengths` to logits."""
    add = _Layers(weights, int8=False)
    x = add.input("frames", "float32", ["T", "B", network.frame_size])
    lengths = add.input("lengths", "int32", ["B"])
    for index in range(network.rnn_layers):
        x = add.rnn(x, f"rnn.{index}", network, lengths)
    return add.finish(add.linear(x, "linear"))
