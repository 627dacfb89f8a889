"""Decoding the images that users bring. No error quotes an image's content."""

import io
import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from shelfcast.errors import InputError, blaming

type Pixels = NDArray[np.uint8]  # (height, width, 3), RGB

FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".png": "PNG", ".webp": "WEBP", ".bmp": "BMP"}
MEAN, SPREAD = (123.675, 116.28, 103.53), (58.395, 57.12, 57.375)  # of ImageNet's pixels
GREY = (124, 116, 104)  # MEAN, which the networks take for nothing at all
MOST_BYTES, MOST_PIXELS = 64 * 2**20, 50_000_000
TOO_MANY_BYTES = f"too large: over {MOST_BYTES // 2**20} MiB"
TOO_MANY_PIXELS = f"too large: over {MOST_PIXELS // 10**6} megapixels"

# Pillow's warnings may quote metadata, and MOST_PIXELS is below the size that it warns of.
warnings.filterwarnings("ignore", module=r"PIL\.")


def decode(content: bytes, name: str = "image") -> Pixels:
    """The picture, upright. An InputError starts with `name`."""
    if len(content) > MOST_BYTES:
        raise InputError(f"{name}: {TOO_MANY_BYTES}")
    try:
        with Image.open(io.BytesIO(content), formats=list(FORMATS.values())) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)
            return _rgb(image)
    except Image.DecompressionBombError:
        cause = TOO_MANY_PIXELS
    except UnidentifiedImageError:
        cause = "not a JPEG, PNG, WebP or BMP image" if content else "empty"
    except Exception:  # decoders raise many kinds, and their messages may quote the content
        cause = "the image is damaged or cut short"
    raise InputError(f"{name}: {cause}")


def _rgb(image: Image.Image) -> Pixels:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    return np.array(image.convert("RGB"))


def encode(pixels: Pixels, format: str = "JPEG") -> bytes:
    """An image file with the pixels alone: no EXIF data, thumbnail or comment."""
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, format, quality=92)
    return file.getvalue()


def read_image(path: Path) -> Pixels:
    with blaming(path), path.open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    return decode(content, str(path))


def images_in(folder: Path) -> list[Path]:
    """The image files in a folder and below it, hidden ones aside."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in FORMATS
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def resized(pixels: Pixels, height: int, width: int) -> Pixels:
    if pixels.shape[:2] == (height, width):
        return pixels
    return np.array(Image.fromarray(pixels).resize((width, height), Image.Resampling.BILINEAR, None, 3.0))
