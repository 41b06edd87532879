"""The CPU backend."""

import os
from collections.abc import Sequence

import numpy as np

from htrkit.core.architecture import Architecture
from htrkit.core.model import Weights
from htrkit.runtime.graph import build_graph

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # only read on import
import onnxruntime  # noqa: E402


class OnnxNetwork:
    """Runs each line alone, on the calling thread: nothing is padded, and no core waits."""

    batch_size = 4

    def __init__(self, architecture: Architecture, weights: Weights, int8: bool = False) -> None:
        self._architecture = architecture
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # no two lines have one shape
        options.log_severity_level = 3
        graph = build_graph(architecture, weights, int8)
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])

    def __call__(self, lines: Sequence[np.ndarray]) -> list[np.ndarray]:
        return [self._run(line) for line in lines]

    def _run(self, line: np.ndarray) -> np.ndarray:
        network = self._architecture
        inputs = {"ink": line.transpose(2, 0, 1)[None] / np.float32(255)}
        if network.pooling != "none":
            inputs["windows"] = network.pooling_table(network.output(len(line), axis=0))
        return self._session.run(None, inputs)[0][:, 0]
