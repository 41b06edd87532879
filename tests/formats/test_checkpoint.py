import os
import pickle
import random
import zipfile

import numpy as np
import pytest
import torch
from helpers import GOLDEN, needs_shared

from htrkit.core.errors import HtrError
from htrkit.formats.checkpoint import read_checkpoint
from htrkit.formats.pylaia import read_architecture


def archive(path, pickled):
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("archive/data.pkl", pickled)
    return path


def test_tensors_come_back_whatever_their_layout(tmp_path):
    base = torch.arange(24.0).reshape(2, 3, 4)
    tensors = {"view": base[1, 1:, ::2], "turned": base.permute(2, 0, 1), "one": torch.tensor(3)}
    torch.save(tensors, tmp_path / "c")
    for name, array in read_checkpoint(tmp_path / "c").items():
        assert np.array_equal(array, tensors[name].numpy())


def test_nothing_in_a_pickle_runs(tmp_path):
    class Maker:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    assert read_checkpoint(archive(tmp_path / "c", pickle.dumps({"x": Maker(), "y": 1})))["y"] == 1
    assert not (tmp_path / "ran").exists()


def test_a_file_of_another_kind_is_named(tmp_path):
    (tmp_path / "c").write_text("text")
    with pytest.raises(HtrError, match="c: not a whole torch zip file"):
        read_checkpoint(tmp_path / "c")


@needs_shared
def test_damaged_model_files_give_errors(tmp_path):
    with zipfile.ZipFile(GOLDEN / "b/model") as file:
        whole = file.read(next(name for name in file.namelist() if name.endswith("data.pkl")))
    rng, refused = random.Random(0), 0
    for _ in range(300):
        damaged = bytearray(whole)
        damaged[rng.randrange(len(whole))] = rng.randrange(100)
        try:
            read_architecture(archive(tmp_path / "model", damaged))
        except HtrError:
            refused += 1
    assert refused > 150
