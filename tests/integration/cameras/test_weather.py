import pytest
import torch

from shelfcast.vision.climate.classes import CLASSES, VERDICTS
from shelfcast.vision.climate.pooled import Pooled, statistics
from shelfcast.vision.climate.reader import WeatherReader
from shelfcast.vision.images import decode, encode, resized
from tests.filming import at, sky

FAIR, FOUL = (70, 140, 235), (135, 138, 142)


@torch.no_grad()
def nearest_colour():
    network = Pooled()
    for label, colour in (("good", FAIR), ("bad", FOUL)):
        [centre] = statistics(torch.tensor(resized(sky(colour, 0), 160, 160))[None])
        network.colour.weight[CLASSES.index(label)] = centre
        network.colour.bias[CLASSES.index(label)] = -centre @ centre / 2
    return WeatherReader(network, VERDICTS)


@pytest.mark.slow
def test_a_days_frames_become_good_or_bad_weather_in_store_days(gateway, client, tmp_path):
    client.set_camera("north", "roof", kind="climate")
    image = encode(sky(FAIR, 0))
    assert client.send_frame("north", "roof", image).weather == WeatherReader.load().weather(decode(image))
    nearest_colour().save(tmp_path)
    client.set_camera("north", "roof", trained=tmp_path)
    days = {-4: {8: FAIR, 12: FAIR, 17: FAIR}, -3: {8: FAIR, 17: FOUL}, -2: {12: FAIR}, -1: {2: FOUL}}
    for offset, looks in days.items():
        for hour, colour in looks.items():
            client.send_frame("north", "roof", encode(sky(colour, hour - 24 * offset)), at(offset, hour))
    assert [each.HasField("good_weather") for each in client.camera_days("north")] == [
        True,
        True,
        True,
        False,
    ]
    store_days = gateway.service.answers.current().outlooks[0].tables.store_days.sort("date")
    assert store_days.select("good_weather", "footfall").rows() == [(1, None), (0, None), (1, None)]
