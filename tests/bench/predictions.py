"""Prints what a calibrated simulation predicts beside what a server that we did not write then does.

Each question has two live runs on loopback. The mock is fitted to the first, and asked about the second.
"""

import argparse
import contextlib
import json
import os
import random
import statistics
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from harness import CLI, HERE, RIVAL_PYTHON, Settings, assignments

SHARED = HERE.parents[2] / "shared"
MODEL = "[[model]]\nname = 'tiny'\nprice = { input = 2, cached_input = 0.5, output = 8 }\n"
COMMON: Settings = {"load.max_spend": False, "policy.preset": "none"}


@dataclass
class Question:
    title: str
    figure: str
    seen: Settings  # the run that is fitted
    asked: Settings  # what differs in the run that is predicted
    flags: Settings = field(default_factory=dict)
    repeats: int = 1  # of the predicted run, where one run is mostly luck
    tunes: bool = False


def as_toml(settings: Settings) -> str:
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items())


def cli(folder: Path, *arguments: object) -> str:
    done = subprocess.run([CLI, *map(str, arguments)], capture_output=True, text=True, check=False, timeout=1800,
                          env={**os.environ, "BREAKWATER_DATA": str(folder)})
    if done.returncode not in (0, 99):
        raise RuntimeError(f"{arguments}: {done.stdout}{done.stderr}")
    return done.stdout


@contextlib.contextmanager
def batching_provider(flags: Settings) -> Iterator[str]:
    options = [str(part) for name, value in flags.items() for part in (f"--{name}", value)]
    command = [RIVAL_PYTHON, str(SHARED / "cases" / "batching_provider.py"), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


def figure_of(folder: Path, path: str) -> float:
    value: Any = json.loads((folder / "out" / "summary.json").read_text())
    for key in path.split("."):
        value = value[key]
    return float(value)


def run_live(folder: Path, scenario: Path, settings: Settings, flags: Settings, url: str | None) -> Path:
    """A run that the folder already has is kept."""
    if not (folder / "out" / "summary.json").exists():
        with contextlib.nullcontext(url) if url else batching_provider(flags) as address:
            cli(folder, "run", scenario, "--url", address, "--out", folder / "out", *assignments(settings))
    return folder


def answer(question: Question, folder: Path, url: str | None = None) -> tuple[float, float]:
    """The predicted figure and the real one."""
    folder.mkdir(parents=True, exist_ok=True)
    scenario = folder / "scenario.toml"
    scenario.write_text(as_toml({**COMMON, **question.seen}) + MODEL)

    def asked(repeat: int) -> Settings:
        return {**question.asked, "seed": 100 + repeat}

    def real(repeat: int, source: Path) -> float:
        flags: Settings = {**question.flags, "seed": f"{question.flags.get('seed', 0)}{repeat}"}
        return figure_of(run_live(folder / f"real-{repeat}", source, asked(repeat), flags, url), question.figure)

    def predicted(repeat: int) -> float:
        cli(folder, "run", fitted, "--simulate", "--out", folder / "out", *assignments(asked(repeat)))
        return figure_of(folder, question.figure)

    with ThreadPoolExecutor(question.repeats) as pool:
        waits = question.tunes or url
        reals = [] if waits else [pool.submit(real, repeat, scenario) for repeat in range(question.repeats)]
        seen = run_live(folder / "seen", scenario, {}, question.flags, url)
        cli(seen, "calibrate", "last", "--into", scenario, "--out", folder)
        fitted = folder / "calibrated.toml"
        if question.tunes:
            cli(folder, "tune", fitted, "--out", folder)
            fitted = folder / "tuned.toml"
        reals = reals or [pool.submit(real, 0, fitted)]
        seeds = 1 if question.repeats == 1 else 40
        return statistics.mean(map(predicted, range(seeds))), statistics.mean(each.result() for each in reals)


def batching_questions(setting: int) -> list[Question]:
    luck = random.Random(setting)
    step, per_stream, prefill = luck.uniform(8, 30), luck.uniform(0.3, 1.2), luck.uniform(0.03, 0.12)
    streams, prompt, output = luck.choice([32, 48, 64]), luck.randint(200, 600), luck.randint(50, 120)
    flags = {"seed": setting, "step-ms": step, "per-stream-ms": per_stream, "prefill-ms": prefill,
             "max-streams": streams, "overhead-ms": luck.uniform(80, 400), "spread": luck.uniform(0.1, 0.5)}

    def capacity(input_tokens: int) -> float:
        return 1000 / (prefill * input_tokens + output * (step / streams + per_stream))

    rate = round(min(capacity(prompt) * 0.15, capacity(10 * prompt) * 0.6), 2)
    light = {"load.rate": rate, "load.duration": "120s", "prompt.input_tokens": prompt, "prompt.output_tokens": output}
    long = {"load.rate": 2 * rate, "load.duration": "300s"}
    bursts = {"good-seconds": luck.uniform(12, 30), "bad-seconds": luck.uniform(1, 3)}
    tight = {"prompt.stream": False, "policy.preset": "recommended", "thresholds.success_rate": ">= 0.99"}
    return [
        Question("Four times the load, p50", "latency_ms.p50", light, {"load.rate": 4 * rate}, flags),
        Question("Prompts ten times as long, p99", "latency_ms.p99", light,
                 {"prompt.input_tokens": 10 * prompt}, flags),
        Question("Errors in bursts, success under `exponential-breaker`", "success_rate", light | long,
                 {"policy.preset": "exponential-breaker"}, flags | bursts, repeats=6),
        Question("504s that take 8 s, p99 with retries", "latency_ms.p99", light | long, {"policy.preset": "fixed"},
                 flags | {"error-rate": luck.uniform(0.03, 0.06), "error-status": 504, "error-delay": 8}),
        Question("A token-bucket quota at twice the load, success", "success_rate", light | {"load.rate": 2 * rate},
                 {"load.rate": 4 * rate}, flags | {"rpm": rate * luck.uniform(80, 100), "bucket-seconds": 10}),
        Question("A cached prefix, cost", "cost.total", light | {"prompt.shared_prefix": luck.randint(1500, 4000)},
                 {"load.rate": 2 * rate}, flags),
        Question("The tuned policy, answers twice as long, success", "success_rate", light | tight,
                 {"prompt.output_tokens": 2 * output}, flags | {"error-rate": 0.02}, tunes=True),
    ]


def llama_questions(rate: float) -> list[Question]:
    def four_times(prompt: int, output: int, share: float) -> Question:
        seen = {"load.rate": rate * share, "load.duration": "60s", "prompt.input_tokens": prompt,
                "prompt.output_tokens": output, "endpoint.key_env": "LLAMA_KEY"}
        return Question(f"llama.cpp at four times the load, p50 ({prompt} tokens in, {output} out)", "latency_ms.p50",
                        seen, {"load.rate": 4 * rate * share, "load.duration": "30s"})

    return [four_times(100, 100, 1), four_times(40, 200, 0.5), four_times(150, 60, 0.3)]


def spelled(figure: str, value: float) -> str:
    if figure == "success_rate":
        return f"{value:.1%}"
    return f"${value:.3f}" if figure.startswith("cost") else f"{value / 1000:.2f} s"


def print_table(rows: Mapping[tuple[str, str], Sequence[tuple[float, float]]]) -> None:
    print("| Question | Predicted / real, for each setting | Median error |\n|---|---|---|")
    latency_errors = []
    for (title, figure), pairs in rows.items():
        errors = [abs(predicted / real - 1) for predicted, real in pairs]
        latency_errors += errors if figure.startswith("latency") else []
        cells = "; ".join(f"{spelled(figure, predicted)} / {spelled(figure, real)}" for predicted, real in pairs)
        print(f"| {title} | {cells} | {statistics.median(errors):.1%} |")
    print(f"\nThe median error in latency is {statistics.median(latency_errors):.1%}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("settings", nargs="*", type=int, default=[11, 12, 13], help="each draws a provider's settings")
    parser.add_argument("--llama", metavar="URL", help="ask this llama.cpp server instead, with the key in LLAMA_KEY")
    parser.add_argument("--llama-rate", type=float, default=5, help="about half of what it can serve, a second")
    parser.add_argument("--keep", type=Path, help="a folder for the live runs, which are not made twice")
    options = parser.parse_args()
    if options.llama:
        jobs = [(question, f"llama-{index}") for index, question in enumerate(llama_questions(options.llama_rate))]
    else:
        jobs = [(question, f"{setting}-{index}") for setting in options.settings
                for index, question in enumerate(batching_questions(setting))]
    rows: dict[tuple[str, str], list[tuple[float, float]]] = {}
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(1 if options.llama else len(jobs)) as pool:
        root = options.keep or Path(scratch)
        for (question, _), pair in zip(jobs, pool.map(lambda job: answer(job[0], root / job[1], options.llama), jobs)):
            rows.setdefault((question.title, question.figure), []).append(pair)
    print_table(rows)


if __name__ == "__main__":
    main()
