"""A trained counter: running it, saving it and loading it. On a CPU it needs no torch."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import safetensors.numpy

from shelfcast.arrays import Floats, Tensors
from shelfcast.errors import InputError
from shelfcast.vision.counting.calibration import Calibration
from shelfcast.vision.counting.grid import DENSITY, Mapper
from shelfcast.vision.images import Pixels

SHIPPED = Path(__file__).parent / "weights"
FILES = WEIGHTS_FILE, CALIBRATION_FILE = "counting.safetensors", "calibration.json"
GAIN = "density_gain"  # among the weights of an adapted counter


@dataclass(frozen=True)
class Counter:
    weights: Tensors  # float16: the network's, and the `range.` and `mean.` of each layer's values
    calibration: Calibration
    cuda: bool = False
    threads: int = 0  # 0 is one for each core

    def count(self, pixels: Pixels, calibration: Calibration | None = None) -> float:
        view = (calibration or self.calibration).view(pixels)
        return view.count(self.maps(view.pixels))

    def maps(self, pixels: Pixels) -> Floats:
        """From a frame in whole cells to grid's maps, (3, rows, columns)."""
        maps = self._run(pixels)
        maps[DENSITY] *= abs(self.weights.get(GAIN, 1))
        return maps

    @cached_property
    def _run(self) -> Mapper:
        if self.cuda:
            from shelfcast.vision.counting.export import in_torch

            return in_torch(self.weights, "cuda")
        from shelfcast.vision.counting.quantised import in_onnx

        return in_onnx(self.weights, self.threads)

    def files(self) -> dict[str, bytes]:
        calibration = self.calibration.to_json().encode()
        return {WEIGHTS_FILE: safetensors.numpy.save(self.weights), CALIBRATION_FILE: calibration}

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in self.files().items():
            (folder / name).write_bytes(content)

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], cuda: bool = False, threads: int = 0) -> Counter:
        if missing := [name for name in FILES if name not in files]:
            raise InputError(f"{missing[0]} is missing. `shelfcast adapt counting` saves a counter.")
        calibration = Calibration.from_json(files[CALIBRATION_FILE], CALIBRATION_FILE)
        try:
            counter = cls(safetensors.numpy.load(files[WEIGHTS_FILE]), calibration, cuda, threads)
            sound = counter._is_sound()
        except ImportError:
            raise
        except Exception:  # ONNX Runtime's errors have no base class of their own
            sound = False
        if not sound:
            raise InputError(f"{WEIGHTS_FILE} is damaged, or not a counter's weights. Adapt again.")
        return counter

    def _is_sound(self) -> bool:
        finite = all(np.isfinite(values).all() for values in self.weights.values())
        return finite and self.maps(np.zeros((16, 24, 3), np.uint8)).shape == (3, 2, 3)

    @classmethod
    def load(cls, folder: Path | None = None, cuda: bool = False, threads: int = 0) -> Counter:
        """With no folder, the counter that ships."""
        folder = folder or SHIPPED
        try:
            files = {name: (folder / name).read_bytes() for name in FILES if (folder / name).exists()}
            return cls.from_files(files, cuda, threads)
        except OSError as error:
            raise InputError(f"{error.filename}: {error.strerror}") from error
        except InputError as error:
            raise InputError(f"{folder}: {error}") from None
