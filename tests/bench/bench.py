"""Prints the tables of docs/performance.md. Run it through tests/bench/run."""

import argparse
import csv
import json
import os
import re
import shutil
import socket
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from harness import (BIN, CLI, RIVAL_PYTHON, SCRATCH, Server, Settings, aiohttp, breakwater, free_port, gateway,
                     measure, mock, nginx_before, paced_server, scenario, serving)

USERS = 50
WHOLE = {"prompt.stream": False, "prompt.output_tokens": 180, "load.users": USERS}
BODY = {"model": "gpt-4.1", "max_tokens": 180, "messages": [{"role": "user", "content": "the " * 200}]}
PACED_TTFT_MS = 200
PACED_SECONDS = 0.2 + 99 * 0.02
WARMUP_SECONDS = 4
ROUNDS = 5


def row(measured: str, figure: str) -> None:
    print(f"| {measured} | {figure} |", flush=True)


def all_ok(summary: dict[str, Any]) -> dict[str, Any]:
    assert summary["success_rate"] == 1, summary["errors"]
    return summary


def cpu_for_each(*clients: tuple[Callable[[int], float], int]) -> list[float]:
    """For each client and count, in microseconds: the median of five runs, each less a run of a tenth the size, which
    takes out start-up. The clients take turns, so that a slow spell of the machine falls on all of them."""
    rounds = [[(run(count) - run(count // 10)) / (count - count // 10) * 1e6 for run, count in clients]
              for _ in range(ROUNDS)]
    return [statistics.median(runs) for runs in zip(*rounds)]


def our_cpu(server: Server, settings: Settings) -> Callable[[int], float]:
    def run(count: int) -> float:
        usage = measure([CLI, "run", scenario(server.url, {**settings, "load.requests": count})])
        assert "100% of" in usage.output, usage.output
        return usage.cpu
    return run


def hey(url: str, count: int, users: int) -> list[object]:
    return ["hey", "-n", count, "-c", users, "-m", "POST", "-T", "application/json", "-d", json.dumps(BODY),
            url + "/chat/completions"]


def k6_cpu(server: Server, count: int) -> float:
    script = SCRATCH / "k6.js"
    script.write_text(
        f"import http from 'k6/http'; const body = {json.dumps(BODY)};"
        f"export default function () {{ const answer = http.post('{server.url}/chat/completions', JSON.stringify(body),"
        "{ headers: { 'Content-Type': 'application/json' } }); if (!answer.json().choices) throw 'no answer'; }")
    return measure(["k6", "run", "--no-usage-report", "--quiet", "--address", "", "--vus", USERS,
                    "--iterations", count, script]).cpu


def compare_whole(name: str, server: Server, peers: dict[str, Callable[[int], float]]) -> None:
    peers = {"aiohttp": lambda n: aiohttp(server.url, "--users", USERS, "--requests", n, "--tokens", 180).cpu, **peers}
    ours, *others = cpu_for_each((our_cpu(server, WHOLE), 60_000), *[(run, 15_000) for run in peers.values()])
    figures = [f"{peer} {theirs:.1f} µs, ratio {ours / theirs:.2f}" for peer, theirs in zip(peers, others)]
    row(f"CPU for a whole request, {name}", "; ".join([f"{ours:.1f} µs", *figures]))


def requests() -> None:
    with mock() as server, nginx_before(server, "https") as secure:
        peers: dict[str, Callable[[int], float]] = {
            "k6": lambda n: k6_cpu(server, n), "hey": lambda n: measure(hey(server.url, n, USERS)).cpu}
        compare_whole("HTTP", server, {name: run for name, run in peers.items() if shutil.which(name)})
        compare_whole("HTTPS", secure, {})
        summary = all_ok(breakwater(server.url, {**WHOLE, "load.requests": 100_000})[1])
        row(f"Whole requests a second, {USERS} users", f"{summary['ok_per_s']:,.0f}")


def chunks() -> None:
    length = 1000
    with mock() as plain, nginx_before(plain, "https") as secure:
        for name, server in (("HTTP", plain), ("HTTPS", secure)):
            ours, theirs = cpu_for_each(
                (our_cpu(server, {"prompt.output_tokens": length, "load.users": 10}), 2000),
                (lambda n: aiohttp(server.url, "--stream", "--users", 10, "--requests", n, "--tokens", length).cpu,
                 400))
            row(f"CPU for a chunk in a burst, {name}",
                f"{ours / length:.2f} µs; aiohttp {theirs / length:.2f} µs; ratio {ours / theirs:.3f}")


def our_paced(server: Server, streams: int, transport: str = "auto") -> str:
    usage, summary = breakwater(server.url, {
        "prompt.output_tokens": 100, "load.rate": streams / PACED_SECONDS, "load.arrivals": "constant",
        "load.duration": "12s", "load.warmup": f"{WARMUP_SECONDS}s", "endpoint.transport": transport})
    return (f"{all_ok(summary)['ttft_ms']['p99'] - PACED_TTFT_MS:.1f} ms, {usage.megabytes:.0f} MB"
            + ("" if summary["client"]["kept_up"] else ", flagged as lagging"))


def their_paced(server: Server, streams: int) -> str:
    rate = streams / PACED_SECONDS
    usage = aiohttp(server.url, "--stream", "--tokens", 100, "--rate", rate, "--requests", int(rate * 12),
                    "--warmup", WARMUP_SECONDS)
    return f"{json.loads(usage.output)['p99_ms'] - PACED_TTFT_MS:.1f} ms"


def paced() -> None:
    for scheme, counts in (("http", (1000, 4000)), ("https", (1000,))):
        name = scheme.upper()
        with paced_server(scheme) as server:
            for streams in counts:
                row(f"p99 TTFT error, {streams:,} paced streams, {name}",
                    f"{our_paced(server, streams)}; aiohttp {their_paced(server, streams)}")
            row(f"The same on Qt's own stack, 500 streams, {name}", our_paced(server, 500, "qt"))


def bodies() -> None:
    """A request of 200 KB: generated, replayed from a file, and sent by aiohttp from the same file."""
    words = Path(__file__).read_text() * 20
    messages = [{"role": "assistant" if turn % 2 else "user", "content": words[turn * 4700:][:4700]}
                for turn in range(41)]
    file = SCRATCH / "bodies.jsonl"
    file.write_text("".join(json.dumps({**BODY, "messages": messages, "seed": line}) + "\n" for line in range(50)))
    size = file.stat().st_size // 50
    with mock() as server:
        generated, ours, theirs = cpu_for_each(
            (our_cpu(server, {**WHOLE, "prompt.input_tokens": size // 4}), 20_000),
            (our_cpu(server, {"load.users": USERS, "prompt.file": str(file)}), 20_000),
            (lambda n: aiohttp(server.url, "--users", USERS, "--requests", n, "--bodies", file).cpu, 4000))
    row(f"CPU for a body of {size / 1000:.0f} KB from a file", f"{ours:.0f} µs; generated {generated:.0f} µs, ratio "
        f"{ours / generated:.2f}; aiohttp {theirs:.0f} µs, ratio {ours / theirs:.2f}")


def prompt_files() -> None:
    def megabytes(settings: Settings) -> float:
        return measure([CLI, "run", scenario("mock", {"load.requests": 1, **settings}), "--simulate"]).megabytes
    for name, line, count in (("short prompts", "What is {} times seven?", 4_000_000),
                              ("short bodies", json.dumps(BODY).replace("the", "{}", 1), 100_000),
                              ("long bodies", json.dumps(BODY).replace("the", "{}" + "a" * 1300, 1), 50_000)):
        file = SCRATCH / "prompts.txt"
        file.write_text("".join(line.replace("{}", str(number)) + "\n" for number in range(count)))
        size = file.stat().st_size / 1e6
        added = megabytes({"prompt.file": str(file)}) - megabytes({})
        row(f"Memory for a file of {count:,} {name}", f"{added:.0f} MB for {size:.0f} MB; ratio {added / size:.2f}")


def arrivals(seconds: int = 30) -> None:
    with mock() as server:
        breakwater(server.url, {"prompt.stream": False, "load.rate": 1000, "load.duration": f"{seconds}s"})

    def column(file: str, name: str) -> list[float]:
        with open(SCRATCH / "out" / file, encoding="utf-8-sig") as rows:
            return [float(each[name]) for each in csv.DictReader(rows)]
    late = [sent - due for sent, due in zip(column("attempts.csv", "sent_ms"), column("requests.csv", "due_ms"))]
    tenth = len(late) // 10
    row(f"Arrivals at 1,000 a second for {seconds} s",
        f"p99 {statistics.quantiles(late, n=100)[98]:.2f} ms late; median {statistics.median(late[:tenth]):.2f} ms "
        f"in the first tenth, {statistics.median(late[-tenth:]):.2f} ms in the last")


def drift() -> None:
    arrivals(600)


def memory() -> None:
    with mock() as server:
        for count in (300_000, 3_000_000):
            usage = measure([CLI, "run", scenario(server.url, {**WHOLE, "load.requests": count})])
            row(f"Memory after {count:,} requests", f"{usage.megabytes:.0f} MB")


def window() -> None:
    load = {"prompt.stream": False, "load.rate": 10_000, "load.duration": "10s"}
    measure([BIN / "window_bench", "store-week"])
    monitor = json.loads(measure([BIN / "window_bench", "monitor"]).output)
    row("Window: a week on the Monitor page", f"{monitor['monitor_ms']:.0f} ms")
    with mock("20ms") as server:
        alone = all_ok(breakwater(server.url, load)[1])
        launched = time.time() * 1000
        figures = json.loads(measure([BIN / "window_bench", "run", scenario(server.url, load)]).output)
    shown = all_ok(figures["summary"])
    row("Window: launch to first paint", f"{figures['painted_at_epoch_ms'] - launched:.0f} ms")
    row("Window: longest stall at 10,000 requests a second, while watching", f"{figures['longest_stall_ms']:.0f} ms")
    row("That run's latency p50 and p99, with and without the window", "; ".join(
        f"{each['latency_ms']['p50']:.1f} and {each['latency_ms']['p99']:.1f} ms" for each in (shown, alone)))


def stored() -> None:
    million = {"load.rate": 1000, "load.requests": 1_000_000, "mock.error_rate": 0.02}
    measure([CLI, "run", scenario("mock", million), "--simulate", "--out", SCRATCH / "out"])
    row("Export a million requests", f"{measure([CLI, 'export', 'last', '--out', SCRATCH / 'out']).wall:.1f} s")
    usage = measure([BIN / "window_bench", "open"])
    figures = json.loads(usage.output)
    row("Window: a million stored requests",
        f"open {figures['open_ms']:.0f} ms, list {figures['list_ms']:.0f} ms, sort {figures['sort_ms']:.0f} ms, "
        f"filter {figures['filter_ms']:.0f} ms, slowest scroll frame {figures['longest_scroll_frame_ms']:.0f} ms, "
        f"{usage.megabytes:.0f} MB")
    trace = SCRATCH / "trace.csv"
    trace.write_text("TIMESTAMP,ContextTokens,GeneratedTokens\n" + "".join(
        f"2023-11-16 {n // 360000:02}:{n // 6000 % 60:02}:{n // 100 % 60:02}.{n % 100:02}00000,"
        f"{n % 7000 + 1},{n % 500}\n" for n in range(1_000_000)))
    usage = measure([CLI, "run", scenario("mock", {"load.trace": str(trace), "load.requests": 1}), "--simulate"])
    row("Load a trace of a million rows", f"{usage.wall:.2f} s, {usage.megabytes:.0f} MB")


def lab() -> None:
    usage = measure([CLI, "run", "--simulate", "--rate", 100, "--duration", "1h"])
    row("Simulate an hour at 100 a second", f"{usage.cpu:.2f} s of CPU")
    for example in ("primary-outage", "retry-storm"):
        row(f"Tune {example}", f"{measure([CLI, 'tune', example]).wall:.1f} s")


def server_alone() -> None:
    script = SCRATCH / "post.lua"
    script.write_text(f"wrk.method = 'POST'\nwrk.body = [[{json.dumps(BODY)} ]]\n")
    with mock() as server:
        report = measure(["wrk", "-t", 1, "-c", USERS, "-d", "3s", "-s", script, server.url + "/chat/completions"])
    row("The mock alone, under wrk", f"{float(report.output.split('Requests/sec:')[1].split()[0]):,.0f} a second")


def shapes() -> None:
    short: Settings = {"prompt.output_tokens": 20, "load.users": USERS, "load.requests": 20_000}
    twenty = "[" + ", ".join(f'{{name = "m{n}", price = 0}}' for n in range(20)) + "]"
    cases: list[tuple[str, float, Settings]] = [
        ("20-chunk streams, openai", 0, short),
        ("20-chunk streams, anthropic", 0, {**short, "endpoint.api": "anthropic"}),
        ("20-chunk streams, responses", 0, {**short, "endpoint.api": "responses"}),
        ("100,000-token prompts", 0, {**short, "prompt.input_tokens": 100_000, "load.requests": 2000}),
        ("8,000-chunk answers", 0, {**short, "prompt.output_tokens": 8000, "load.requests": 200}),
        ("Every attempt a 503", 1, {**short, "policy.preset": "none"}),
        ("Twenty models, half of all attempts failing", 0.5,
         {**short, "model": twenty, "policy.retry.max_retries": 0, "policy.breaker.enabled": False}),
        ("A full limiter queue", 0, {"load.rate": 10_000, "load.requests": 30_000, "policy.limit.rpm": 60_000,
                                     "prompt.output_tokens": 20}),
    ]
    for name, error_rate, settings in cases:
        with mock(error_rate=error_rate) as server:
            usage, summary = breakwater(server.url, settings)
        row(name, f"{usage.cpu / summary['requests']['total'] * 1e6:,.0f} µs a request, {usage.megabytes:.0f} MB")


def median_latency_ms(url: str, count: int) -> float:
    """One request at a time over a bare socket, since hey rounds to a tenth of a millisecond."""
    body = json.dumps(BODY)
    request = (f"POST /v1/chat/completions HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
               f"Content-Length: {len(body)}\r\n\r\n{body}").encode()
    times = []
    with socket.create_connection(("127.0.0.1", int(re.findall(r":(\d+)", url)[0]))) as connection:
        for _ in range(count):
            start = time.perf_counter()
            connection.sendall(request)
            answer = b""
            while not answer.endswith(b"}"):
                answer += connection.recv(65536)
            times.append((time.perf_counter() - start) * 1000)
            assert answer.startswith(b"HTTP/1.1 200"), answer
    return statistics.median(times)


def proxy_figures(proxy: Server, provider: Server, count: int) -> tuple[float, float]:
    """The latency that it adds in milliseconds, and its CPU for a request in microseconds."""
    added = median_latency_ms(proxy.url, count // 10) - median_latency_ms(provider.url, count // 10)
    before = proxy.cpu()
    assert f"[200]\t{count} responses" in measure(hey(proxy.url, count, 10)).output
    return added, (proxy.cpu() - before) / count * 1e6


def serve() -> None:
    with mock() as provider:
        with gateway(provider) as proxy:
            added, ours = proxy_figures(proxy, provider, 30_000)
        row("Gateway: added at p50, and CPU a request", f"{added:.2f} ms, {ours:.0f} µs")
        if shutil.which("litellm"):
            port = free_port()
            os.environ.update(LITELLM_LOCAL_MODEL_COST_MAP="True", LITELLM_MODE="PRODUCTION", LITELLM_LOG="ERROR")
            config = SCRATCH / "litellm.yaml"
            config.write_text(json.dumps({"model_list": [{"model_name": "gpt-4.1", "litellm_params": {
                "model": "openai/gpt-4.1", "api_base": provider.url, "api_key": "none"}}]}))
            with serving(["litellm", "--host", "127.0.0.1", "--port", port, "--config", config,
                          "--telemetry", "False"], port) as proxy:
                added, theirs = proxy_figures(proxy, provider, 1500)
            row("The LiteLLM proxy", f"{added:.2f} ms, {theirs:,.0f} µs; CPU ratio {ours / theirs:.3f}")
        else:
            row("The LiteLLM proxy", "not installed")
    with mock("200ms", "20ms") as provider, gateway(provider) as proxy:
        error = our_paced(proxy, 1000).split(",")[0]
        row("Gateway: 1,000 paced streams", f"{proxy.megabytes():.0f} MB, p99 TTFT error {error}")


def passing_cpu(proxy: Server, body: Path, count: int) -> float:
    """The proxy's CPU for each request, in microseconds."""
    before = proxy.cpu()
    sent = measure(["hey", "-n", count, "-c", 20, "-m", "POST", "-T", "application/json", "-D", body,
                    proxy.url + "/chat/completions"])
    assert re.search(rf"\[200\]\s+{count} responses", sent.output), sent.output
    return (proxy.cpu() - before) / count * 1e6


def beside_nginx() -> None:
    text = 'def area(shape):\n    """The "area" of a shape."""\n    return shape.width * shape.height\n' * 10
    body = SCRATCH / "body.json"
    with mock() as provider, gateway(provider) as ours, nginx_before(provider, "http") as nginx:
        for size, count in [(1, 20_000), (200, 4000)]:
            for stream in [False, True]:
                messages = [{"role": ["assistant", "user"][turn % 2], "content": text} for turn in range(size)]
                body.write_text(json.dumps({**BODY, "max_tokens": 20, "stream": stream, "messages": messages}))
                runs = [[passing_cpu(proxy, body, count) for proxy in (ours, nginx)] for _ in range(ROUNDS)]
                our, their = (statistics.median(each) for each in zip(*runs))
                row(f"Gateway: CPU for {size} KB, {'streamed' if stream else 'whole'}",
                    f"{our:.0f} µs; nginx {their:.0f} µs; ratio {our / their:.2f}")


def main() -> None:
    usual = [requests, chunks, paced, bodies, prompt_files, arrivals, memory, window, stored, lab, server_alone, shapes,
             serve, beside_nginx]
    sections: dict[str, Callable[[], None]] = {each.__name__: each for each in [*usual, drift]}  # type: ignore[misc]
    parser = argparse.ArgumentParser(description="Sections: " + ", ".join(sections) + ". The default is all but drift.")
    parser.add_argument("sections", nargs="*")
    chosen = parser.parse_args().sections or list(sections)[:-1]
    if unknown := set(chosen) - set(sections):
        parser.error(f"no such section: {', '.join(unknown)}")
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    version = measure([RIVAL_PYTHON, "-c", "import aiohttp; print(aiohttp.__version__)"]).output
    print(f"{os.cpu_count()} cores of {processor[0] if processor else 'an unnamed processor'}; aiohttp {version}")
    row("Measure", "Result")
    print("|---|---|")
    for name in chosen:
        sections[name]()


if __name__ == "__main__":
    main()
