"""Bounded caches that live on the object they describe, and so die with it."""

from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
_lock = Lock()


def memoised(size: int) -> Callable[[Function], Function]:
    """Keep a function's latest `size` results on its first argument, keyed by the other positional ones.

    A process-wide cache would keep one visitor's corpus in memory after they have left.
    """

    def decorate(function: Function) -> Function:
        slot = f"_memoised:{function.__module__}.{function.__qualname__}"

        @wraps(function)
        def recall(owner: object, *key: Any, **unkeyed: Any) -> Any:
            with _lock:
                results = vars(owner).setdefault(slot, OrderedDict())
                if key in results:
                    results.move_to_end(key)
                    return results[key]
            result = function(owner, *key, **unkeyed)
            with _lock:
                results[key] = result
                while len(results) > size:
                    results.popitem(last=False)
            return result

        return cast(Function, recall)

    return decorate
