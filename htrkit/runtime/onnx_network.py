"""The CPU backend."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from htrkit.core.architecture import Architecture
from htrkit.core.model import Weights
from htrkit.core.process import no_telemetry
from htrkit.parallel import chunked
from htrkit.runtime.graph import build_graph, build_rnn_graph
from htrkit.runtime.integrity import check_output

if TYPE_CHECKING:
    import onnxruntime

_TOGETHER = 4


def session(graph: bytes) -> "onnxruntime.InferenceSession":
    with no_telemetry():
        import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # no two lines have one shape
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


class OnnxNetwork:
    """Runs each line alone, on the calling thread, so that no core waits for another.

    Large LSTMs in 32 bits are the exception. Their weights outgrow the cache, so a few lines share
    each pass over them. Each line's sums are still its own, and end at its own length.
    """

    on_gpu = False

    def __init__(self, architecture: Architecture, weights: Weights, int8: bool = False) -> None:
        self._architecture = net = architecture
        self._weights, self._int8 = weights, int8
        large = net.rnn_type == "LSTM" and net.rnn_layers > 0 and net.rnn_units > 128
        shared = large and not int8 and not net.width
        self._line = session(build_graph(net, weights, int8, whole=not shared))
        self._rnn = session(build_rnn_graph(net, weights)) if shared else None
        self.batch_size = 4 * _TOGETHER if shared else 4

    def __reduce__(self) -> tuple[type["OnnxNetwork"], tuple[Architecture, Weights, bool]]:
        """A session cannot be pickled, so another process builds its own."""
        return OnnxNetwork, (self._architecture, self._weights, self._int8)

    def __call__(self, lines: Sequence[np.ndarray]) -> list[np.ndarray]:
        outputs = [self._run(line) for line in lines]
        order = sorted(range(len(lines)), key=lambda index: len(outputs[index]))
        for group in chunked(order, _TOGETHER) if self._rnn else ():
            lengths = np.array([len(outputs[index]) for index in group], np.int32)
            frames = np.zeros((lengths.max(), len(group), self._architecture.frame_size), "f4")
            for column, index in enumerate(group):
                frames[: lengths[column], column] = outputs[index]
            assert self._rnn
            (logits,) = self._rnn.run(None, {"frames": frames, "lengths": lengths})
            for column, index in enumerate(group):
                outputs[index] = logits[: lengths[column], column]
        return [check_output(logits) for logits in outputs]

    def _run(self, line: np.ndarray) -> np.ndarray:
        network = self._architecture
        inputs = {"ink": line.transpose(2, 0, 1)[None] / np.float32(255)}
        if network.pooling != "none":
            inputs["windows"] = network.pooling_table(network.output(len(line), axis=0))
        return self._line.run(None, inputs)[0][:, 0]
