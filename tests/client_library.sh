#!/usr/bin/env bash
# client_library.sh BUILD_FOLDER [CMAKE_OPTION...]: installs the client library, builds the example against that copy,
# and runs it against a mock whose first model is down.
set -euo pipefail
build=$1
shift
example=$(dirname "${BASH_SOURCE[0]}")/../resources/client-example
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cmake --install "$build" --component library --prefix "$scratch/installed" >/dev/null
cmake -S "$example" -B "$scratch/build" -G Ninja -DCMAKE_PREFIX_PATH="$scratch/installed" "$@"
cmake --build "$scratch/build"

cat >"$scratch/mock.toml" <<'END'
model = [{ name = "first" }, { name = "second" }]
mock.incident = [{ model = "first", fault = 503 }]
END
exec 3< <(exec "$build/bin/breakwater-cli" mock "$scratch/mock.toml" --port 0)
mock=$!
trap 'kill "$mock"; rm -rf "$scratch"' EXIT
read -r -t 60 announcement <&3
url=$(grep -o 'http://[0-9.:]*' <<<"$announcement")

output=$(API_KEY=none "$scratch/build/client-example" "$url" first second)
echo "$output"
# Twenty words from the fallback, after one attempt and two retries on the first model.
[[ $(head -n 1 <<<"$output" | wc -w) == 20 ]]
[[ $(tail -n 1 <<<"$output") == "ok after 4 attempts" ]]
