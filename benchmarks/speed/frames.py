"""Camera frames, from a JPEG to a count or the weather. The size of the chain does not matter to them."""

import itertools
from datetime import datetime, time, timedelta
from functools import partial

from benchmarks.common import blotches
from benchmarks.processes import SHELFCAST, run
from benchmarks.speed.table import CLI, CLIENT, GRPC, Timing, in_turns
from shelfcast_client.v1.signals_pb2 import SendFrameRequest

SIZES = (320, 240), (800, 600)
KINDS = {
    "counting": ("count", "Count the people in a frame"),
    "climate": ("climate", "Read a frame's weather"),
}


def frames(session):
    store, noon = session.chain.series[0][0], datetime.combine(session.chain.as_of, time(12)).astimezone()
    times = (noon + timedelta(seconds=n) for n in itertools.count())

    def by_stub(camera, image):
        frame = {"store": store, "camera": camera, "image": image, "taken_at": next(times)}
        session.rpc.SendFrame(SendFrameRequest(frame=frame))

    def by_client(camera, image):
        session.client.send_frame(store, camera, image, next(times))

    for (kind, (command, work)), (width, height) in itertools.product(KINDS.items(), SIZES):
        image, path = blotches(width, height), session.chain.scratch / "frame.jpg"
        path.write_bytes(image)
        session.client.set_camera(store, kind, kind=kind)
        timings = in_turns({GRPC: partial(by_stub, kind, image), CLIENT: partial(by_client, kind, image)}, 4)
        timings[CLI] = Timing.of(run(SHELFCAST, command, path))
        session.table.add(work, f"{width} x {height}", timings)
