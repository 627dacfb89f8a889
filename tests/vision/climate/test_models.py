import numpy as np
import pytest
import safetensors.torch
import torch
from PIL import Image, ImageDraw, ImageFilter
from typer.testing import CliRunner

from shelfcast.cli.main import app
from shelfcast.errors import InputError
from shelfcast.vision.climate import fitting
from shelfcast.vision.climate.adaptation import adapt
from shelfcast.vision.climate.classes import MODEL_FILE, SHIPPED, SKIES
from shelfcast.vision.climate.dense import Dense, NonLocal
from shelfcast.vision.climate.examples import read_examples
from shelfcast.vision.climate.reader import WeatherReader
from shelfcast.vision.climate.training import train
from tests.filming import sky

BLUE, GREY, ORANGE = (70, 140, 235), (135, 138, 142), (245, 140, 40)


def labelled(folder, frames=5, **colours):
    for label, colour in colours.items():
        (folder / label).mkdir(parents=True)
        for seed in range(frames):
            Image.fromarray(sky(colour, seed)).save(folder / label / f"{seed}.png")
    return folder


def with_sun(colour, height):
    image = Image.fromarray(sky(colour, 0))
    for radius in range(40, 6, -1):
        glow = np.interp(radius, (8, 40), (1, 0)) ** 2
        ImageDraw.Draw(image).circle((80, height), radius, tuple(int(c + glow * (255 - c)) for c in colour))
    return image


def test_climate_names_each_images_weather_and_a_broken_one_fails_alone(tmp_path):
    with_sun(BLUE, 40).save(tmp_path / "noon.webp")
    (tmp_path / "broken.jpg").write_bytes(b"\xff\xd8\xff no picture")
    upside_down = Image.Exif()
    upside_down[0x0112] = 3
    with_sun(ORANGE, 80).rotate(180).save(tmp_path / "dawn.jpg", exif=upside_down)
    paths = [str(tmp_path / name) for name in ("noon.webp", "broken.jpg", "dawn.jpg")]
    result = CliRunner().invoke(app, ["climate", *paths])
    assert result.stdout.splitlines() == ["image,weather", f"{paths[0]},shine", f"{paths[2]},sunrise"]
    assert result.exit_code == 2 and "broken.jpg" in result.stderr


def test_a_dark_image_has_no_weather(tmp_path):
    Image.fromarray(sky(BLUE, 0) // 20).save(night := tmp_path / "night.png")
    assert CliRunner().invoke(app, ["climate", str(night)]).stdout.splitlines()[1] == f"{night},"


def test_a_monochrome_camera_still_tells_sunshine_from_rain():
    streaks, rng = Image.fromarray(sky((90, 90, 90), 0)), np.random.default_rng(0)
    for x, y in rng.integers(-10, 160, (500, 2)).tolist():
        ImageDraw.Draw(streaks).line((x, y, x + 2, y + 12), (150, 150, 150))
    clear = with_sun(BLUE, 40).filter(ImageFilter.GaussianBlur(2))
    frames = (np.array(image.convert("L").convert("RGB")) for image in (clear, streaks))
    assert [WeatherReader.load().weather(frame) == "rain" for frame in frames] == [False, True]


def test_the_shipped_weights_are_within_25_mb():
    assert WeatherReader.load().classes == SKIES
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) <= 25e6


@pytest.mark.parametrize("fair, foul", [("good", "bad"), ("shine", "rain")])
def test_a_store_teaches_its_own_weather(tmp_path, monkeypatch, fair, foul):
    monkeypatch.setattr(fitting, "VIEWS", 2)
    adapt(labelled(tmp_path, **{fair: GREY, foul: ORANGE}), None, 0, lambda *_: None).save(tmp_path / "out")
    reader = WeatherReader.load(tmp_path / "out")
    assert [reader.weather(sky(colour, 99)) for colour in (GREY, ORANGE)] == [fair, foul]


@pytest.mark.parametrize(
    "colours, cause",
    [({}, "at least two"), ({"rain": GREY}, "at least two"), ({"rain": GREY, "good": BLUE}, "must be in")],
)
def test_frames_that_teach_nothing_are_refused(tmp_path, colours, cause):
    with pytest.raises(InputError, match=cause):
        read_examples(labelled(tmp_path, 1, **colours))


def test_a_damaged_or_foreign_model_is_refused(tmp_path):
    shipped = (SHIPPED / MODEL_FILE).read_bytes()
    weights = safetensors.torch.load(shipped)
    others = [
        {"grey.bias": weights["grey.bias"] * torch.nan},
        {"grey.bias": torch.zeros(2)},
        {"x": torch.ones(1)},
    ]
    for content in (b"", shipped[:-9], *(safetensors.torch.save(weights | other) for other in others)):
        (tmp_path / MODEL_FILE).write_bytes(content)
        with pytest.raises(InputError, match=MODEL_FILE):
            WeatherReader.load(tmp_path)


@pytest.mark.slow
def test_the_dense_network_learns_and_is_used_like_the_shipped_one(tmp_path):
    reader, held_out = train(
        read_examples(labelled(tmp_path, cloudy=GREY, shine=BLUE)), "dense", 0, epochs=25
    )
    reader.save(tmp_path / "out")
    assert held_out == 1 and WeatherReader.load(tmp_path / "out").weather(sky(BLUE, 99)) == "shine"


def test_the_dense_network_reads_every_frame_of_a_day():
    day = torch.tensor(np.stack([sky(colour, 0) for colour in (ORANGE, BLUE, GREY)]))
    scores = Dense().eval()(torch.stack([day, day[[1, 1, 2]], day[[0, 0, 2]], day[[0, 1, 1]]]))
    assert (scores[1:] != scores[0]).any(1).all()


def test_the_non_local_block_is_an_attention_weighted_mean_of_all_places():
    torch.manual_seed(0)
    block, features = NonLocal(8), torch.randn(1, 8, 2, 3, 4)
    torch.nn.init.normal_(block.out.weight)
    places = features[0].flatten(1).T
    query, key, value = block.embed(places).chunk(3, 1)
    affinity = (query @ key.T / 2).exp()
    expected = places + block.out(affinity @ value / affinity.sum(1, keepdim=True))
    torch.testing.assert_close(block(features)[0].flatten(1).T, expected)
