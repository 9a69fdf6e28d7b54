"""Tunes each example, and runs its choices and `recommended` live against the batching provider."""

import json
import math
import statistics
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import Settings, assignments
from predictions import batching_provider, cli, figure_of

EXAMPLES = ("primary-outage", "rate-limit-squeeze", "flaky-provider", "retry-storm", "slow-tail", "ci-gate")
# Fast enough for every example's load.
PROVIDER: Settings = {"step-ms": 15, "per-stream-ms": 0.15, "prefill-ms": 0.02, "max-streams": 128, "flush": 20}
TROUBLES: dict[str, Settings] = {
    "Healthy": {},
    "Bursts": {"good-seconds": 10, "bad-seconds": 1.5},
    "Down for 8 s": {"outage-at": 10, "outage-seconds": 8},
    "Slow 504s": {"error-rate": 0.1, "error-status": 504, "error-delay": 8},
    "A quota": {"rpm": 240, "bucket-seconds": 30},
}
LOAD: Settings = {"load.max_spend": False, "load.duration": "40s", "load.requests": 100_000}
# Every policy meets the same bursts and the same arrivals for a seed.
SEEDS = (1, 2, 3, 4, 5, 6)
T_95 = 2.02  # one-sided, for six seeds
BASELINE = "`recommended`"
Runs = list[tuple[float, float]]


def run(folder: Path, scenario: Path, policy: str, trouble: str, seed: int) -> tuple[float, float]:
    """Success, and the p99 in seconds. Only the first model has the trouble."""
    first = next(json.loads(line.split(" = ")[1]) for line in scenario.read_text().split("[[model]]")[1].splitlines()
                 if line.startswith("name = "))
    with batching_provider({**PROVIDER, **TROUBLES[trouble], "faulty-model": first, "seed": seed}) as url:
        cli(folder, "compare", scenario, "--policies", policy, "--url", url, "--out", folder,
            *assignments({**LOAD, "seed": seed}))
    (folder / policy).rename(folder / "out")
    return figure_of(folder, "success_rate"), figure_of(folder, "latency_ms.p99") / 1000


def contenders_of(example: str, folder: Path) -> dict[str, tuple[Path, str]]:
    cli(folder, "tune", example, "--out", folder)
    contenders = {BASELINE: (folder / "tuned.toml", "recommended")}
    for goal in ("most-reliable", "fastest", "cheapest"):
        file = folder / f"tuned-{goal}.toml"
        if all(policy != "current" or other.read_text() != file.read_text() for other, policy in contenders.values()):
            contenders[goal] = (file, "current")
    return contenders


def cell(runs: Runs) -> str:
    """The means, each with its standard error."""
    success, p99 = ([run[figure] for run in runs] for figure in (0, 1))
    root = len(runs) ** 0.5
    return (f"{statistics.mean(success):.1%} ± {100 * statistics.stdev(success) / root:.1f}, "
            f"{statistics.mean(p99):.1f} ± {statistics.stdev(p99) / root:.1f} s")


def is_clearly_positive(differences: list[float]) -> bool:
    return statistics.mean(differences) > T_95 * statistics.stdev(differences) / math.sqrt(len(differences))


def is_worse(runs: Runs, baseline: Runs) -> bool:
    """Seed by seed, it answers fewer requests; or it answers no more, and its p99 is a tenth longer."""
    pairs = list(zip(runs, baseline, strict=True))
    lost = [other[0] - run[0] for run, other in pairs]
    is_slower = is_clearly_positive([run[1] - 1.1 * other[1] for run, other in pairs])
    return is_clearly_positive(lost) or (is_slower and not is_clearly_positive([-each for each in lost]))


def main() -> None:
    print("| Example | Policy | " + " | ".join(TROUBLES) + " |\n|" + "---|" * (len(TROUBLES) + 2))
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(20) as pool:
        tuned = {example: contenders_of(example, Path(scratch, example)) for example in EXAMPLES}
        rows = {(example, name): [[pool.submit(run, Path(scratch, example, f"{name} {trouble} {seed}"),
                                               file, policy, trouble, seed) for seed in SEEDS]
                                  for trouble in TROUBLES]
                for example, contenders in tuned.items() for name, (file, policy) in contenders.items()}
        for (example, name), row in rows.items():
            own, baseline = ([[each.result() for each in runs] for runs in pending]
                             for pending in (row, rows[example, BASELINE]))
            cells = (cell(runs) + (" **worse**" if is_worse(runs, other) else "")
                     for runs, other in zip(own, baseline, strict=True))
            print(f"| `{example}` | {name} | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
