"""Runs exported settings in the real libraries against the batching provider, beside what each export predicts.

LIBRARY_PYTHON names a Python that has openai, tenacity, litellm and PyYAML.
"""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import HERE, Settings
from predictions import as_toml, batching_provider, cli

RATE, REQUESTS, TOKENS = 5, 400, 20
PROVIDER: Settings = {"per-stream-ms": 0, "prefill-ms": 0, "max-streams": 1000, "faulty-model": "a"}
SCENARIO: Settings = {"load.rate": RATE, "load.requests": REQUESTS, "load.arrivals": "constant",
                      "prompt.output_tokens": TOKENS, "policy.retry.max_retries": 2, "policy.timeout.first_token": "2s",
                      "mock.ttft": "215ms", "mock.token_gap": "15ms"}
# The provider's flags, and the same for the mock.
TROUBLES: dict[str, tuple[Settings, str]] = {
    "40% are 503": ({"error-rate": 0.4}, "models.a.error_rate = 0.4"),
    "40% are 408": ({"error-rate": 0.4, "error-status": 408}, "models.a = { error_rate = 0.4, error_status = 408 }"),
    "30% hang": ({"error-rate": 0.3, "error-delay": 60}, "incident = [{ model = 'a', fault = 'hang', share = 0.3 }]"),
    "20% are cut": ({"cut-share": 0.2}, "incident = [{ model = 'a', fault = 'cut_stream', share = 0.2 }]"),
    "A quota": ({"rpm": 200, "bucket-seconds": 5}, "models.a = { rpm = 200, quota = 'token_bucket', bucket = '5s' }"),
}


def check(folder: Path, library: str, trouble: str) -> str:
    flags, mock = TROUBLES[trouble]
    folder.mkdir()
    with batching_provider({**PROVIDER, **flags}) as url:
        settings = as_toml({**SCENARIO, "endpoint.url": url})
        (folder / "scenario.toml").write_text(f"{settings}mock.{mock}\nmodel = [{{ name = 'a' }}, {{ name = 'b' }}]\n")
        exported = cli(folder, "policy", folder / "scenario.toml", "--for", library)
        (folder / "exported").write_text(exported)
        command = [os.environ.get("LIBRARY_PYTHON", sys.executable), "-B", HERE / "library_client.py", library,
                   folder / "exported", RATE, REQUESTS, TOKENS]
        real = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True).stdout
    predicted = re.search(r"settings: (.*) success, a p99 of (.*), (.*) attempts", exported)
    assert predicted
    return f"| {library} | {trouble} | {', '.join(predicted.groups())} | {real.splitlines()[-1]} |"


def main() -> None:
    print("| Library | Trouble | Predicted success, p99, attempts | Real |\n|---|---|---|---|")
    jobs = [(library, trouble) for library in sys.argv[1:] or ("openai", "tenacity", "litellm") for trouble in TROUBLES]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(len(jobs)) as pool:
        for row in pool.map(lambda job: check(Path(scratch, " ".join(job)), *job), jobs):
            print(row, flush=True)


if __name__ == "__main__":
    main()
