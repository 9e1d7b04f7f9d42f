"""Heavy work on a file runs in a process of its own, at low priority and under caps, so that it can't delay a tap.
Only a few run at once, and the rest wait in order.

The parent pickles a function and its arguments to the child's standard input. The child answers with pickled
messages, each after its length: numbers for progress, and last the outcome.
"""

import asyncio
import gc
import logging
import os
import pickle
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeVar, cast

from kb import language
from kb.language import _
from kb.problems import KBError, Problem

T = TypeVar("T")
log = logging.getLogger(__name__)

WORKERS = 2
SECONDS = 300
MEMORY_BYTES = 3 * 2**30


async def isolated(
    function: Callable[..., T],
    *arguments: Any,
    progress: Callable[[float], Awaitable[None]] | None = None,
    queued: Callable[[], Awaitable[None]] | None = None,
) -> T:
    """Call a function in a worker. Any failure becomes a KBError.

    With `progress`, the function gets a last argument to call. `queued` is called if no worker is free.
    """
    places = _places(asyncio.get_running_loop())
    if queued and places.locked():
        await queued()
    async with places:
        return await _run(function, arguments, progress)


@lru_cache(1)
def _places(loop: asyncio.AbstractEventLoop) -> asyncio.Semaphore:
    return asyncio.Semaphore(WORKERS)


async def _run(
    function: Callable[..., T], arguments: tuple[Any, ...], progress: Callable[[float], Awaitable[None]] | None
) -> T:
    environment = {key: value for key, value in os.environ.items() if not key.startswith("LIKELIER_")}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        env=environment | {"OPENBLAS_NUM_THREADS": "1"},
    )
    assert process.stdin and process.stdout
    try:
        async with asyncio.timeout(SECONDS):
            job = language.current.get(), function, arguments, bool(progress)
            process.stdin.write(await asyncio.to_thread(pickle.dumps, job))
            while isinstance(message := await _receive(process.stdout), float):
                if progress:
                    await progress(message)
    except TimeoutError:
        text = _("Working on this file took longer than the limit of {limit} seconds. Try a smaller one.")
        raise KBError(Problem("", text.format(limit=SECONDS))) from None
    except asyncio.IncompleteReadError:
        log.error("a worker stopped without an answer")
        text = _("Work on this file stopped unexpectedly, perhaps at the memory limit of {limit} GB. Nothing changed.")
        raise KBError(Problem("", text.format(limit=MEMORY_BYTES // 2**30))) from None
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        process.stdin.close()
        await process.wait()
    problems, outcome = message
    if problems:
        raise KBError(*problems)
    return cast(T, outcome)


async def _receive(stream: asyncio.StreamReader) -> Any:
    return pickle.loads(await stream.readexactly(int.from_bytes(await stream.readexactly(8))))


def _send(message: object) -> None:
    data = pickle.dumps(message)
    sys.stdout.buffer.write(len(data).to_bytes(8) + data)
    sys.stdout.buffer.flush()


def _cap() -> None:
    with suppress(ImportError, ValueError, OSError):  # not every system allows these
        import resource

        os.nice(19)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))  # ends it even if the parent is killed
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


def _work() -> None:
    _cap()
    gc.set_threshold(50_000)  # a KB or its cases are a great many small objects, and nearly all of them last
    code, function, arguments, reports = pickle.load(sys.stdin.buffer)
    with language.speaking(code):
        try:
            _send(((), function(*arguments, *([lambda share: _send(float(share))] if reports else []))))
        except KBError as error:
            _send((error.problems, None))


if __name__ == "__main__":
    _work()
