"""Choosing processors and precision, and fitting work into a GPU's memory."""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeVar

import torch

from htrkit.core.errors import HtrError, log
from htrkit.core.process import keep_freed_memory, one_torch_thread, prepare_torch_thread
from htrkit.nn.options import Gpus, Precision

T = TypeVar("T")
# cuDNN plans anew for each shape, so widths on a GPU are rounded up to a multiple of this.
GPU_WIDTH_STEP = 32
_GENERATOR_LOCK = threading.Lock()


def choose_gpus(wanted: Gpus, auto_select: bool = False) -> list[int]:
    """The ids of the GPUs to use; none for the CPU."""
    if not wanted:
        return []
    count = torch.cuda.device_count()
    if not count:
        built = "no CUDA GPU was found" if torch.version.cuda else "this torch has no CUDA support"
        raise HtrError(f"a GPU was asked for, but {built}", fix="ask for 0 GPUs to use the CPU")
    ids = wanted if isinstance(wanted, list) else list(range(count if wanted == -1 else wanted))
    if not ids or len(set(ids)) < len(ids) or not set(ids) <= set(range(count)):
        raise HtrError(f"cannot use GPUs {wanted}: this machine has {count}, numbered from 0")
    if auto_select and not isinstance(wanted, list) and len(ids) < count:
        # Every process of a run must choose alike, so the first one's choice is handed down.
        choice = os.environ.get("HTRKIT_CHOSEN_GPUS") or _emptiest(count)
        if len(ids) > 1:
            os.environ["HTRKIT_CHOSEN_GPUS"] = choice
        return sorted(map(int, choice.split(",")[: len(ids)]))
    return ids


def _emptiest(count: int) -> str:
    return ",".join(map(str, sorted(range(count), key=lambda i: -torch.cuda.mem_get_info(i)[0])))


def training_dtype(precision: Precision, on_gpu: bool) -> torch.dtype:
    """`auto` is the fastest type that the processor has its own instructions for."""
    has_bf16 = torch.cuda.is_bf16_supported(False) if on_gpu else _cpu_has_bf16()
    if precision == "int8":
        raise HtrError("int8 is for decoding only", fix="train with auto, 32, 16 or bf16")
    if precision == 32:
        return torch.float32
    if on_gpu:
        return torch.bfloat16 if has_bf16 and precision != 16 else torch.float16
    if precision != "auto" and not has_bf16:
        log.warning("this CPU has no 16-bit arithmetic, so 32 bits are used")
    return torch.bfloat16 if has_bf16 else torch.float32


def _cpu_has_bf16() -> bool:
    # The second test honours ONEDNN_MAX_CPU_ISA; alone, it would pass slow emulation.
    return torch.cpu._is_avx512_bf16_supported() and torch.ops.mkldnn._is_mkldnn_bf16_supported()


def autocast(device: torch.device, dtype: torch.dtype) -> AbstractContextManager[object]:
    if dtype == torch.float32:
        return nullcontext()
    return torch.autocast(device.type, dtype, cache_enabled=False)


@contextmanager
def thread_pool(threads: int) -> Iterator[ThreadPoolExecutor]:
    """Threads for training, with torch's own switched off meanwhile.

    Each works alone on its own lines, which scales better than sharing each kernel.
    """
    keep_freed_memory()
    with one_torch_thread(), ThreadPoolExecutor(threads, initializer=prepare_torch_thread) as pool:
        yield pool


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Borrow torch's global generator, from which layers draw their first weights."""
    with _GENERATOR_LOCK, torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        yield


class Splitter:
    """Runs a batch in as many pieces as memory demands, and remembers what did not fit."""

    def __init__(self) -> None:
        self._too_much = float("inf")

    def __call__(self, run: Callable[[slice], T], lines: int, pixels_each: int) -> Iterator[T]:
        start = 0
        while start < lines:
            count = lines - start
            while count > 1 and count * pixels_each >= self._too_much:
                count = (count + 1) // 2
            try:
                result = run(slice(start, start + count))
            except RuntimeError as error:  # on a CPU it has no class of its own
                if type(error) is not torch.OutOfMemoryError and "can't allocate" not in str(error):
                    raise
                if count == 1:
                    raise HtrError("a single line does not fit in memory") from None
                log.warning("%d lines do not fit in memory; such batches are split", count)
                self._too_much = 0.8 * count * pixels_each
                continue
            start += count
            yield result
