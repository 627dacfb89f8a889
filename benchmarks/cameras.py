"""Frames a second through gRPC and Triton, and what a flood of them does to PredictStock.

Run: python -m benchmarks.cameras [--senders N] [--seconds N]
"""

import argparse
import multiprocessing
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import numpy as np

from benchmarks.common import AS_OF, blotches
from benchmarks.processes import simulated_service
from shelfcast_client import Client


def flood(address, store, senders, stop, sent):
    image = blotches()
    noon = datetime(AS_OF.year, AS_OF.month, AS_OF.day, 12).timestamp()

    def send(camera):
        client.set_camera(store, camera)
        while not stop.is_set():
            client.send_frame(store, camera, image, datetime.fromtimestamp(noon + sent.value / 10))
            with sent.get_lock():
                sent.value += 1

    with Client(address) as client, ThreadPoolExecutor(senders) as pool:
        list(pool.map(send, map(str, range(senders))))


def latency(client, series, seconds):
    times, end = [], time.perf_counter() + seconds
    while (started := time.perf_counter()) < end:
        client.predict_stock([series])
        times.append(1000 * (time.perf_counter() - started))
        time.sleep(0.005)
    return "PredictStock takes {:.2f} ms at the median, and {:.2f} ms at p99".format(
        *np.percentile(times, (50, 99))
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--senders", type=int, default=32)
    parser.add_argument("--seconds", type=int, default=10)
    args = parser.parse_args()
    with simulated_service(stores=10, items=100, days=365) as server, Client(server.address) as client:
        [worst] = client.at_risk(limit=1)
        series, context = (worst.store, worst.sku), multiprocessing.get_context("spawn")
        print(f"With no frames, {latency(client, series, args.seconds)}")
        stop, sent = context.Event(), context.Value("q")
        cameras = context.Process(target=flood, args=(server.address, worst.store, args.senders, stop, sent))
        cameras.start()
        while cameras.is_alive() and sent.value < args.senders:
            time.sleep(0.1)
        before, under_flood = sent.value, latency(client, series, args.seconds)
        rate = (sent.value - before) / args.seconds
        stop.set()
        cameras.join()
        print(f"With {args.senders} senders and {rate:.1f} frames of 800 x 600 a second, {under_flood}")


if __name__ == "__main__":
    main()
