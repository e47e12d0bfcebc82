"""Works something out on another core, from the model that this process has built."""

import os
import pickle
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

Result = TypeVar("Result")


@contextmanager
def meanwhile(work: Callable[[], Result]) -> Iterator[Callable[[], Result]]:
    """Gives a function that waits for the result.

    `work` must have no effects. If the child fails, it is done again here, and raises its error.
    """
    if threading.active_count() > 1:  # a child could inherit a lock that nobody will release
        yield work
        return
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.close(reading)
            with os.fdopen(writing, "wb") as pipe:
                pickle.dump(work(), pipe)
        finally:
            os._exit(0)
    os.close(writing)

    def result() -> Result:
        try:
            return cast(Result, pickle.load(source))
        except (EOFError, pickle.UnpicklingError):
            return work()

    try:
        with os.fdopen(reading, "rb") as source:
            yield result
    finally:
        os.waitpid(child, 0)
