"""ImageNet's Inception v3, frozen, as 2,048 features. Its weights are downloaded on first use."""

from collections.abc import Iterable

import cv2
import numpy as np
import torch

from htrkit.core.errors import HtrError
from htrkit.core.process import no_telemetry
from htrkit.core.progress import track
from htrkit.nn import devices
from htrkit.parallel import chunked, parallel_map

MODEL, SIDE, FEATURES = "inception_v3.tv_in1k", 299, 2048


class Inception:
    def __init__(self, threads: int) -> None:
        try:
            with no_telemetry():
                import huggingface_hub.constants  # noqa: F401
                import timm
        except (ImportError, RuntimeError) as error:
            fix = "install htrkit with its inception extra, and a torchvision that matches torch"
            raise HtrError(f"timm cannot be used: {error}", fix=fix) from error
        try:
            network = timm.create_model(MODEL, pretrained=True, num_classes=0)
        except (OSError, RuntimeError) as error:
            raise HtrError(f"cannot download timm/{MODEL}: {error}") from error
        self._network, self._threads = network.eval().to(memory_format=torch.channels_last), threads

    def _batch(self, images: list[np.ndarray]) -> np.ndarray:
        scaled = np.stack([cv2.resize(image, (SIDE, SIDE)) for image in images])
        pixels = torch.from_numpy(scaled)[..., None].expand(-1, -1, -1, 3) / 127.5 - 1
        with torch.no_grad():
            return self._network(pixels.permute(0, 3, 1, 2)).numpy()

    def __call__(self, images: Iterable[np.ndarray], total: int) -> np.ndarray:
        """Of grey uint8 images, stretched to a square."""
        with devices.thread_pool(1):
            batches = parallel_map(self._batch, chunked(images, 4), self._threads)
            done = track(batches, "Inception", -(-total // 4))
            return np.vstack([np.zeros((0, FEATURES), np.float32), *done])
