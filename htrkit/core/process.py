"""Settings that hold for a whole process.

Our own programs and their workers make them for good. A library call may only borrow one, and
gives it back when it returns.
"""

import importlib
import os
from contextlib import AbstractContextManager, nullcontext

# Our own workers fill the cores; a BLAS pool under each would only fight them.
PROGRAM_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1"}


def configure_program() -> None:
    """To be called before NumPy is imported."""
    for name, value in PROGRAM_ENVIRONMENT.items():
        os.environ.setdefault(name, value)


def one_blas_thread() -> AbstractContextManager[object]:
    if os.environ.get("OPENBLAS_NUM_THREADS") == "1":
        return nullcontext()
    from threadpoolctl import threadpool_limits

    importlib.import_module("numpy")  # only a BLAS that is loaded can be told
    return threadpool_limits(1, "blas")
