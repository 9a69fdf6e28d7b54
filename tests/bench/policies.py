"""Simulates none, openai-sdk and recommended in each kind of trouble, and prints the tables of docs/studies.md."""

import csv
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import CLI

POLICIES = ("none", "openai-sdk", "recommended")
RATES = (0.2, 1, 10, 200)
RATE_SHOWN = 10


@dataclass
class Result:
    success: float
    attempts: float
    p99_ms: float | None

    def __str__(self) -> str:
        p99 = "–" if self.p99_ms is None else f"{self.p99_ms / 1000:.0f} s"
        return f"{self.success:.1%}, {self.attempts:.2f}, {p99}"


def seconds_at(rate: float) -> int:
    return 600 if rate < 2 else 120 if rate < 100 else 60


def troubles(rate: float) -> dict[str, str]:
    """Each kind as a line of TOML. All strike the first model only."""
    length = seconds_at(rate)

    def incidents(seconds: int, fields: str, every: int = 0) -> str:
        starts = range(every, length, every) if every else [length // 6]
        rows = (f"{{model='a', at='{at}s', duration='{seconds}s', {fields}}}" for at in starts)
        return f"mock.incident=[{', '.join(rows)}]"

    return {
        "503 for 2 s": incidents(2, "fault=503"),
        "503 for 1 s in every 5": incidents(1, "fault=503", every=5),
        "503 for 20 s": incidents(20, "fault=503"),
        "503 throughout": "mock.incident=[{model='a', fault=503}]",
        "Resets for 5 s": incidents(5, "fault='reset'"),
        "Cut streams for 10 s": incidents(10, "fault='cut_stream'"),
        "Hangs for 20 s": incidents(20, "fault='hang'"),
        "Hangs for 200 s": incidents(200, "fault='hang'"),
        "429 for 1 s in every 5": incidents(1, "fault=429", every=5),
        "429 for 20 s, naming 10 s": incidents(20, "fault=429, retry_after='10s'"),
        "A quota of half the load": f"mock.models.a.rpm={rate * 30}",
        "30% fail, to the end": incidents(1000, "share=0.3"),
        "60% fail, to the end": incidents(1000, "share=0.6"),
        "97% fail, to the end": incidents(1000, "share=0.97"),
    }


def compare(rate: float, models: int, trouble: str) -> list[Result]:
    names = ", ".join(f"{{name='{name}'}}" for name in "ab"[:models])
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder, "trouble.toml")
        scenario.write_text(f"model=[{names}]\nload={{rate={rate}, duration='{seconds_at(rate)}s'}}\n{trouble}\n")
        command = [CLI, "compare", str(scenario), "--simulate", "--policies", ",".join(POLICIES), "--out", folder]
        subprocess.run(command, capture_output=True, check=False)
        with Path(folder, "compare.csv").open(encoding="utf-8-sig") as table:
            return [
                Result(float(row["success_rate"]), float(row["amplification"]), float(row["p99_ms"] or 0) or None)
                for row in csv.DictReader(table)
            ]


def main() -> None:
    losses = []
    heading = " | ".join(f"`{policy}`" for policy in POLICIES)
    for models in (1, 2):
        print(f"\n| Trouble, with {'one model' if models == 1 else 'two models'} | {heading} |\n|---|---|---|---|")
        for rate in RATES:
            for name, trouble in troubles(rate).items():
                none, sdk, ours = compare(rate, models, trouble)
                if rate == RATE_SHOWN:
                    print(f"| {name} | {none} | {sdk} | {ours} |")
                if ours.success < max(none.success, sdk.success - 0.01):
                    rates = " | ".join(f"{result.success:.1%}" for result in (none, sdk, ours))
                    losses.append(f"| {name} | {models} | {rate} | {rates} |")
    print(f"\n| Where it loses | Models | Requests a second | {heading} |\n|---|---|---|---|---|---|")
    print("\n".join(sorted(losses)))


if __name__ == "__main__":
    main()
