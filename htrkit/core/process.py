"""Settings that hold for a whole process.

Our own programs and their workers make them for good. A library call may only borrow one, and
gives it back when it returns. No import makes any.
"""

import atexit
import ctypes
import functools
import gc
import importlib
import logging
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext

Setting = Callable[[], AbstractContextManager[object]]
# Our own workers fill the cores; a pool of BLAS or OpenCV under each would only fight them.
PROGRAM_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
    "ORT_DISABLE_TELEMETRY": "1",
    "HF_HUB_DISABLE_TELEMETRY": "1",
}
_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4  # from glibc's malloc.h
_LARGEST_BLOCK_THAT_GLIBC_LEARNS = 31 << 20
_GARBAGE_THRESHOLDS = 5000, 10, 100
_is_our_program = False


def configure_program() -> None:
    """To be called before NumPy is imported."""
    global _is_our_program
    _is_our_program = True
    for name, value in PROGRAM_ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    # Importing numba or torch makes many objects and no garbage, so looking for it only takes time.
    gc.set_threshold(*_GARBAGE_THRESHOLDS)
    atexit.register(gc.freeze)


def _shared(borrow: Callable[[], Iterator[None]]) -> Setting:
    """A setting that calls may borrow side by side: the first makes it, the last gives it back."""
    lock, held, borrowers = threading.Lock(), ExitStack(), 0

    @functools.wraps(borrow)
    def share() -> Iterator[None]:
        nonlocal borrowers
        with lock:
            if not borrowers:
                held.enter_context(contextmanager(borrow)())
            borrowers += 1
        try:
            yield
        finally:
            with lock:
                borrowers -= 1
                if not borrowers:
                    held.close()

    return contextmanager(share)


@_shared
def _limit_blas() -> Iterator[None]:
    from threadpoolctl import threadpool_limits

    importlib.import_module("numpy")  # only a BLAS that is loaded can be told
    with threadpool_limits(1, "blas"):
        yield


def one_blas_thread() -> AbstractContextManager[object]:
    return nullcontext() if os.environ.get("OPENBLAS_NUM_THREADS") == "1" else _limit_blas()


@_shared
def _limit_opencv() -> Iterator[None]:
    import cv2

    before = cv2.getNumThreads()
    cv2.setNumThreads(0)
    yield
    cv2.setNumThreads(before)


def one_opencv_thread() -> AbstractContextManager[object]:
    # Only OpenCV's own pool, which it uses on Linux, is sure to obey the variable.
    if sys.platform == "linux" and os.environ.get("OPENCV_FOR_THREADS_NUM") == "1":
        return nullcontext()
    return _limit_opencv()


@contextmanager
def no_inner_threads() -> Iterator[None]:
    """What a library call borrows, so that it is as quick as the program."""
    with one_blas_thread(), one_opencv_thread():
        yield


@_shared
def one_torch_thread() -> Iterator[None]:
    import torch

    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)


def prepare_torch_thread() -> None:
    """For a thread of our own, while `one_torch_thread` holds. Both settings end with it."""
    import torch

    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # tiny gradients would otherwise slow an LSTM severalfold


@contextmanager
def faiss_threads(count: int) -> Iterator[None]:
    import faiss

    before = faiss.omp_get_max_threads()
    faiss.omp_set_num_threads(count)
    try:
        yield
    finally:
        faiss.omp_set_num_threads(before)


@_shared
def no_tf32() -> Iterator[None]:
    """With it, what a GPU makes of a line would depend on the line's batch."""
    import torch

    before = torch.backends.cudnn.allow_tf32
    torch.backends.cudnn.allow_tf32 = False
    yield
    torch.backends.cudnn.allow_tf32 = before


@_shared
def quiet_lightning() -> Iterator[None]:
    loggers = [logging.getLogger(name) for name in ("pytorch_lightning", "lightning_fabric")]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.ERROR)
    yield
    for logger, level in zip(loggers, levels, strict=True):
        logger.setLevel(level)


@_shared
def no_telemetry() -> Iterator[None]:
    """Around the import of onnxruntime or of the Hugging Face client, which read these once."""
    unset = [name for name in PROGRAM_ENVIRONMENT if "TELEMETRY" in name and name not in os.environ]
    os.environ.update(dict.fromkeys(unset, "1"))
    yield
    for name in unset:
        os.environ.pop(name, None)


def keep_freed_memory() -> None:
    """Stop glibc from returning each large tensor to the system, only to fault it in again.

    `mallopt` cannot be undone, so it is for our own program. In another, one large block is taken
    and freed, as any array might be: glibc then keeps blocks up to that size of its own accord.
    """
    if sys.platform != "linux" or not hasattr(libc := ctypes.CDLL(None), "gnu_get_libc_version"):
        return
    if _is_our_program:
        libc.mallopt(_M_TRIM_THRESHOLD, 1 << 29)
        libc.mallopt(_M_MMAP_MAX, 0)
    else:
        bytes(_LARGEST_BLOCK_THAT_GLIBC_LEARNS)


def forget_kernels() -> None:
    """In our own program, stop oneDNN from keeping a kernel for each shape, if it has not begun.

    On large lines of many widths that saves no time, and doubles the memory.
    """
    if _is_our_program:
        os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "0")
        os.environ.setdefault("LRU_CACHE_CAPACITY", "1")
