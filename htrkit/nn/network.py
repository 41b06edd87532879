"""The torch backend, for reading on GPUs."""

from collections.abc import Sequence
from queue import SimpleQueue

import numpy as np
import torch

from htrkit.core.process import no_tf32
from htrkit.nn.crnn import Crnn, stack
from htrkit.nn.devices import GPU_WIDTH_STEP, Splitter, autocast
from htrkit.parallel import chunked
from htrkit.runtime.integrity import check_output
from htrkit.runtime.models import Model

_BYTES_FOR_A_PIXEL = 400  # a generous guess; a batch that is too large is split anyway


def read_lines(
    crnn: Crnn, lines: Sequence[np.ndarray], dtype: torch.dtype, split: Splitter
) -> list[np.ndarray]:
    """The logits of each line, from one padded batch."""
    device = crnn.linear.weight.device
    ink, sizes = stack(lines, GPU_WIDTH_STEP if device.type == "cuda" else 1)

    def run(part: slice) -> list[np.ndarray]:
        with torch.no_grad(), autocast(device, dtype):
            logits, lengths = crnn(ink[part].to(device), sizes[part])
        return [line[:n] for line, n in zip(logits.float().cpu().numpy(), lengths, strict=True)]

    return [logits for piece in split(run, len(ink), ink[0].numel()) for logits in piece]


class TorchNetwork:
    """A copy of the network on each device. Callers' threads take whichever copy is free."""

    batch_size, on_gpu = 256, True

    def __init__(self, model: Model, devices: Sequence[str], dtype: torch.dtype) -> None:
        self._dtype = dtype
        self._split = Splitter()
        self._free: SimpleQueue[Crnn] = SimpleQueue()
        for device in devices:
            crnn = Crnn(model.spec.architecture, len(model.spec.symbols))
            crnn.load_weights(model.weights)
            self._free.put(crnn.to(device).eval())
        memory = (torch.cuda.mem_get_info(d)[0] for d in devices if d.startswith("cuda"))
        self._pixels = min(memory, default=2**30) // _BYTES_FOR_A_PIXEL

    def __call__(self, lines: Sequence[np.ndarray]) -> list[np.ndarray]:
        order = sorted(range(len(lines)), key=lambda index: lines[index].shape[1])
        largest = max((line.size for line in lines), default=1)
        results: dict[int, np.ndarray] = {}
        crnn = self._free.get()
        try:
            for batch in chunked(order, min(max(self._pixels // largest, 1), 128)):
                with no_tf32():
                    logits = read_lines(crnn, [lines[i] for i in batch], self._dtype, self._split)
                results.update(zip(batch, map(check_output, logits), strict=True))
        finally:
            self._free.put(crnn)
        return [results[index] for index in range(len(lines))]
