"""The two clients. Their methods are those of `Operations`."""

import asyncio
import time
from typing import Any

import grpc

from shelfcast_client.cameras import CameraOperations
from shelfcast_client.connection import Connection, ShelfcastError, plain_errors
from shelfcast_client.operations import Operations
from shelfcast_client.steps import Ask, Pause, Result, Steps


class Client(Connection, CameraOperations, Operations):
    """Safe to share between threads."""

    _channels = grpc

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._channel.close()

    def _run(self, steps: Steps[Result]) -> Result:
        try:
            step = next(steps)
            while True:
                try:
                    answer = self._take(step)
                except ShelfcastError as error:
                    step = steps.throw(error)
                else:
                    step = steps.send(answer)
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]

    def _take(self, step: Ask | Pause) -> Any:
        if isinstance(step, Pause):
            return time.sleep(step.seconds)
        with plain_errors():
            answer = self._start(step.method, step.request, step.timeout)
            if not step.each:
                return answer
            for piece in answer:
                step.each(piece)


class AsyncClient(Connection, CameraOperations, Operations):
    """Make it inside its event loop. Cancelling a task cancels its call."""

    _channels = grpc.aio

    async def __aenter__(self) -> "AsyncClient":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._channel.close()

    async def _run(self, steps: Steps[Result]) -> Result:
        try:
            step = next(steps)
            while True:
                try:
                    answer = await self._take(step)
                except ShelfcastError as error:
                    step = steps.throw(error)
                else:
                    step = steps.send(answer)
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]

    async def _take(self, step: Ask | Pause) -> Any:
        if isinstance(step, Pause):
            return await asyncio.sleep(step.seconds)
        with plain_errors():
            answer = self._start(step.method, step.request, step.timeout)
            if not step.each:
                return await answer
            async for piece in answer:
                step.each(piece)
