import contextvars
import threading
from types import SimpleNamespace

from shelfcast.calls import Call, current_call, on_abandon


def test_a_long_stream_keeps_nothing_of_its_finished_queries():
    callbacks, interrupted, stale = [], threading.Event(), []
    line = SimpleNamespace(is_active=lambda: True, time_remaining=lambda: 600, add_callback=callbacks.append)

    def stream():
        current_call.set(Call("camera", line))
        for _ in range(1000):
            with on_abandon(lambda: stale.append(1)):
                pass
        with on_abandon(interrupted.set):
            [on_end] = callbacks
            on_end()
            assert interrupted.wait(60)

    contextvars.copy_context().run(stream)
    assert not stale
