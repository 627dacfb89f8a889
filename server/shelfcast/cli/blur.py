"""The `blur` command."""

from pathlib import Path

from shelfcast.cli.images import Images, for_each_image
from shelfcast.cli.options import Out
from shelfcast.cli.terminal import counted
from shelfcast.errors import InputError


def blur(images: Images, out: Out) -> None:
    """Copy images with every head painted over, and without their EXIF data."""
    from shelfcast.report.files import all_or_nothing
    from shelfcast.vision.images import FORMATS, Pixels, encode
    from shelfcast.vision.privacy import anonymise

    originals = {path.resolve() for path in images}
    written: dict[str, Path] = {}

    def copy(path: Path, pixels: Pixels) -> None:
        target = out / path.name
        if target.resolve() in originals or (target.exists() and target.samefile(path)):
            raise InputError(f"{path}: its copy would replace an original. Choose another --out")
        if written.setdefault(path.name, path).resolve() != path.resolve():
            raise InputError(f"{path}: {written[path.name]} has the same name. Give each its own --out")
        try:
            content = encode(anonymise(pixels), FORMATS.get(path.suffix.lower(), "JPEG"))
        except (OSError, ValueError) as error:  # each format has a largest size
            raise InputError(f"cannot write {target}: {getattr(error, 'strerror', None) or error}") from error
        with all_or_nothing(out) as draft:
            (draft / path.name).write_bytes(content)

    for_each_image("Painting", images, copy)
    print(f"Wrote {counted(len(written), 'image')} to {out}. Heads can be missed: look before you publish.")
