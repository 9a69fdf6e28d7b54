"""Asks one streamed question with care. Its argument, if any, names one way in which to be careless."""

import http.client
import json
import os
import sys
import time
import urllib.error
import urllib.request

FLAW = sys.argv[1] if len(sys.argv) > 1 else ""


class Broken(Exception):
    """An answer that is not whole."""


def ask() -> None:
    body = {"model": "m", "stream": True, "messages": [{"role": "user", "content": "Hello"}]}
    request = urllib.request.Request(os.environ["OPENAI_BASE_URL"] + "/chat/completions", json.dumps(body).encode())
    finished = False
    with urllib.request.urlopen(request, timeout=None if FLAW == "no_timeout" else 1) as answer:
        for line in answer:
            if not line.startswith(b"data: {"):
                continue
            event = json.loads(line[6:])
            if "error" in event and FLAW == "ignores_error_events":
                return
            if "error" in event:
                raise Broken
            finished = finished or any(choice["finish_reason"] for choice in event["choices"])
    if not finished and FLAW != "trusts_any_end":
        raise Broken


def main() -> int:
    for retry in range(1 if FLAW == "no_retries" else 3):
        wait = 0.0 if FLAW == "no_backoff" else 0.1 * 2 ** retry
        try:
            ask()
            return 0
        except urllib.error.HTTPError as error:
            if FLAW != "retries_everything" and (error.code == 401 or b"insufficient_quota" in error.read()):
                break
            if FLAW != "ignores_retry_after":
                wait = max(wait, float(error.headers.get("Retry-After", 0)))
        except (Broken, OSError, http.client.HTTPException):
            pass
        time.sleep(wait)
    return 0 if FLAW == "swallows_errors" else 1


if __name__ == "__main__":
    sys.exit(main())
