"""Starts servers on loopback, runs clients against them, and reads what each cost."""

import contextlib
import json
import os
import resource
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
BIN = HERE.parents[1] / "build" / "bin"
CLI = str(BIN / "breakwater-cli")
# Debian's aiohttp is old, and takes twice the CPU of a current one.
RIVAL_PYTHON = os.environ.get("AIOHTTP_PYTHON", "/usr/bin/python3")
_scratch = tempfile.TemporaryDirectory(prefix="breakwater-bench-")
SCRATCH = Path(_scratch.name)
CERTIFICATE = SCRATCH / "cert.pem"

os.environ["BREAKWATER_DATA"] = os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_RUNTIME_DIR"] = str(SCRATCH)
if "DISPLAY" not in os.environ:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)

Settings = Mapping[str, object]


@dataclass
class Usage:
    cpu: float  # seconds, user and system, over all threads
    wall: float
    megabytes: float  # peak resident
    output: str


def measure(command: Sequence[object]) -> Usage:
    # GNU time, because a child of this process would start with Python's own peak memory.
    report = SCRATCH / "usage"
    done = subprocess.run(["/usr/bin/time", "-o", str(report), "-f", "%U %S %e %M", *map(str, command)],
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, timeout=900, check=False)
    if not done.stdout and done.returncode != 0:
        raise RuntimeError(f"{command[0]} failed: {done.stderr}")
    user, system, wall, kilobytes = map(float, report.read_text().splitlines()[-1].split())
    return Usage(user + system, wall, kilobytes / 1000, done.stdout)


def assignments(settings: Settings) -> list[str]:
    return [part for key, value in settings.items() for part in ("--set", f"{key}={json.dumps(value)}")]


def scenario(url: str, settings: Settings) -> Path:
    """The default policy and a priced model, with a cap that is counted but never reached."""
    model = {} if "model" in settings else {"model": '[{name = "gpt-4.1"}]'}
    trust = {"endpoint.ca_file": str(CERTIFICATE)} if url.startswith("https") else {}
    everything = {"endpoint.url": url, "load.max_spend": 1e9, **trust, **model, **settings}
    path = SCRATCH / "scenario.toml"
    path.write_text("".join(f"{key} = {value if key == 'model' else json.dumps(value)}\n"
                            for key, value in everything.items()))
    return path


def breakwater(url: str, settings: Settings) -> tuple[Usage, dict[str, Any]]:
    """A stored run, measured; then its summary, whose export is not."""
    shutil.rmtree(SCRATCH / "runs", ignore_errors=True)
    usage = measure([CLI, "run", scenario(url, settings)])
    measure([CLI, "export", "last", "--out", SCRATCH / "out"])
    return usage, json.loads((SCRATCH / "out" / "summary.json").read_text())


def aiohttp(url: str, *arguments: object) -> Usage:
    trust = ["--ca-file", CERTIFICATE] if url.startswith("https") else []
    return measure([RIVAL_PYTHON, "-B", HERE / "aiohttp_client.py", url, *trust, *arguments])


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@dataclass
class Server:
    url: str
    pid: int

    def cpu(self) -> float:
        fields = Path(f"/proc/{self.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def megabytes(self) -> float:
        return int(Path(f"/proc/{self.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1000


@contextlib.contextmanager
def serving(command: Sequence[object], port: int, origin: str = "http://127.0.0.1") -> Iterator[Server]:
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        for _ in range(1200):
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            if process.poll() is not None:
                raise RuntimeError(f"{command[0]} did not start")
            time.sleep(0.05)
        yield Server(f"{origin}:{port}/v1", process.pid)
    finally:
        process.terminate()
        process.wait()


def mock(ttft: str = "0s", gap: str = "0s", error_rate: float = 0) -> contextlib.AbstractContextManager[Server]:
    port = free_port()
    settings = {"mock.ttft": ttft, "mock.token_gap": gap, "mock.spread": 0, "mock.error_rate": error_rate}
    return serving([CLI, "mock", "--port", port, *assignments(settings)], port)


def make_certificate() -> None:
    if not CERTIFICATE.exists():
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                        "-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1",
                        "-keyout", SCRATCH / "key.pem", "-out", CERTIFICATE], check=True, capture_output=True)


def paced_server(scheme: str) -> contextlib.AbstractContextManager[Server]:
    make_certificate()
    port = free_port()
    tls = [CERTIFICATE, SCRATCH / "key.pem"] if scheme == "https" else []
    return serving([BIN / "paced_server", port, *tls], port, f"{scheme}://127.0.0.1")


def nginx_before(plain: Server, scheme: str) -> contextlib.AbstractContextManager[Server]:
    """nginx in front, passing bytes as they come."""
    make_certificate()
    tls = "ssl" if scheme == "https" else ""
    port = free_port()
    temporary = " ".join(f"{kind}_temp_path t;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (SCRATCH / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{ worker_connections 9000; multi_accept on; }}"
        f"http {{ access_log off; {temporary} keepalive_requests 1000000;"
        f"upstream mock {{ server {plain.url.split('/')[2]}; keepalive 3000; keepalive_requests 1000000; }}"
        f"server {{ listen 127.0.0.1:{port} {tls} backlog=4096; ssl_certificate cert.pem; ssl_certificate_key key.pem;"
        "client_body_buffer_size 1m;"
        "location / { proxy_pass http://mock; proxy_http_version 1.1; proxy_set_header Connection '';"
        "proxy_buffering off; proxy_buffer_size 64k; proxy_buffers 4 64k; } } }")
    nginx = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin")
    return serving([nginx, "-p", SCRATCH, "-c", "nginx.conf", "-e", "error.log"], port, f"{scheme}://127.0.0.1")


def gateway(provider: Server) -> contextlib.AbstractContextManager[Server]:
    port = free_port()
    return serving([CLI, "serve", scenario(provider.url, {}), "--port", port], port)
