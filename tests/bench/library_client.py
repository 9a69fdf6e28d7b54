"""Sends streamed requests through exported settings, and prints their success, p99 and attempts for each."""

import asyncio
import importlib
import os
import runpy
import sys
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

LIBRARY, EXPORTED = sys.argv[1:3]
RATE, REQUESTS, TOKENS = map(int, sys.argv[3:6])
REQUEST = {"model": "a", "messages": [{"role": "user", "content": "Hello"}], "max_tokens": TOKENS, "stream": True}
attempts: list[object] = []


def count_attempts() -> None:
    """Below every layer that could retry."""
    httpx = importlib.import_module("httpx")
    for client in (httpx.Client, httpx.AsyncClient):
        def counted(self: object, *arguments: object, send: Any = client.send, **options: object) -> Any:
            attempts.append(self)
            return send(self, *arguments, **options)
        client.send = counted


def require_complete(chunks: list[Any]) -> None:
    text = "".join(choice.delta.content or "" for chunk in chunks for choice in chunk.choices)
    if len(text.split()) < TOKENS:
        raise ValueError("The answer broke off.")


def python_caller() -> Callable[[], Awaitable[None]]:
    code = runpy.run_path(EXPORTED)
    pool = ThreadPoolExecutor(200)

    def ask(client: Any) -> None:
        require_complete(list(client.chat.completions.create(**REQUEST)))

    async def call() -> None:
        work = (code["with_retries"], ask) if LIBRARY == "tenacity" else (ask, code["client"])
        await asyncio.wrap_future(pool.submit(*work))

    return call


def litellm_caller() -> Callable[[], Awaitable[None]]:
    os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
    with open(EXPORTED, encoding="utf-8") as file:
        settings = importlib.import_module("yaml").safe_load(file)
    router = importlib.import_module("litellm").Router(model_list=settings["model_list"], **settings["router_settings"])

    async def call() -> None:
        require_complete([chunk async for chunk in await router.acompletion(**REQUEST)])

    return call


async def main() -> None:
    count_attempts()
    call = litellm_caller() if LIBRARY == "litellm" else python_caller()

    async def timed(index: int) -> float:
        await asyncio.sleep(index / RATE)
        began = time.monotonic()
        await call()
        return time.monotonic() - began

    results = await asyncio.gather(*map(timed, range(REQUESTS)), return_exceptions=True)
    times = sorted(each for each in results if isinstance(each, float))
    print(f"{len(times) / REQUESTS:.1%}, {times[len(times) * 99 // 100]:.2f} s, {len(attempts) / REQUESTS:.2f}")


asyncio.run(main())
