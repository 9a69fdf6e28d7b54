"""A load client on aiohttp + uvloop, doing the least that a truthful one must: it builds each body, parses each
answer or chunk, and times the first token from when the request was due. It has no policy, ledger or storage."""

import argparse
import asyncio
import json
import ssl
import time
from pathlib import Path

import aiohttp
import uvloop


async def ask(session: aiohttp.ClientSession, options: argparse.Namespace, number: int, due: float) -> float:
    """Returns the seconds from `due` to the first output."""
    body = {
        "model": "gpt-4.1",
        "stream": options.stream,
        "max_tokens": options.tokens,
        "messages": [{"role": "user", "content": f"{number} " + "the " * 197}],
    }
    if options.stream:
        body["stream_options"] = {"include_usage": True}
    if options.bodies:
        body = {**options.bodies[number % len(options.bodies)], "model": "gpt-4.1"}
    first = 0.0
    async with session.post(options.url + "/chat/completions", json=body) as response:
        response.raise_for_status()
        if not options.stream:
            assert json.loads(await response.read())["choices"][0]["message"]["content"]
            return time.monotonic() - due
        pending = b""
        async for piece in response.content.iter_any():
            *events, pending = (pending + piece).split(b"\n\n")
            for event in events:
                if event == b"data: [DONE]":
                    continue
                choices = json.loads(event[6:])["choices"]
                if not first and choices and choices[0]["delta"].get("content"):
                    first = time.monotonic() - due
    return first


async def load(options: argparse.Namespace) -> list[float]:
    connector = aiohttp.TCPConnector(limit=0, ssl=ssl.create_default_context(cafile=options.ca_file))
    async with aiohttp.ClientSession(connector=connector) as session:
        if options.rate:
            start = time.monotonic()
            tasks = []
            for number in range(options.requests):
                due = start + number / options.rate
                if due > time.monotonic():
                    await asyncio.sleep(due - time.monotonic())
                tasks.append(asyncio.create_task(ask(session, options, number, due)))
            return (await asyncio.gather(*tasks))[int(options.warmup * options.rate):]

        numbers = iter(range(options.requests))

        async def user() -> list[float]:
            return [await ask(session, options, number, time.monotonic()) for number in numbers]

        return [each for times in await asyncio.gather(*(user() for _ in range(options.users))) for each in times]


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("url")
    parser.add_argument("--stream", action="store_true")
    parser.add_argument("--ca-file")
    parser.add_argument("--bodies", type=lambda path: list(map(json.loads, Path(path).read_text().splitlines())))
    for name in ("--users", "--requests", "--tokens"):
        parser.add_argument(name, type=int)
    for name in ("--rate", "--warmup"):
        parser.add_argument(name, type=float, default=0)
    uvloop.install()
    times = sorted(asyncio.run(load(parser.parse_args())))
    print(json.dumps({"p99_ms": 1000 * times[(len(times) * 99 + 99) // 100 - 1]}))


if __name__ == "__main__":
    main()
