"""Kaldi's binary matrices and text lattices."""

import struct

import numpy as np

SIGNATURE = rb"^[^\n]+(?: \0BFM |\n0\t1\t1\t1\t0,)"  # how either kind of file starts


def matrix(key: str, values: np.ndarray) -> bytes:
    """One entry of a binary archive, from `values` of shape `[T, C]`."""
    header = struct.pack("<bibi", 4, values.shape[0], 4, values.shape[1])
    return key.encode() + b" \0BFM " + header + values.astype("<f4").tobytes()


def lattice(key: str, values: np.ndarray, digits: int) -> bytes:
    """A chain of frames with one arc for each label, which costs minus its value."""
    arcs = [f"\t{label}\t{label}\t0,%.{digits}g\n" for label in range(1, values.shape[1] + 1)]
    frames = (
        f"{frame}\t{frame + 1}".join(["", *arcs]) % tuple(costs)
        for frame, costs in enumerate((-values).tolist())
    )
    return f"{key}\n{''.join(frames)}{len(values)}\t0,0\n\n".encode()
