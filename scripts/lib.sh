# shellcheck shell=bash disable=SC2034  # The scripts that source this use its variables.
# What the other scripts share. Sourced, never run.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
    ninja-build ccache mold libc6-dev
    qt6-base-dev qt6-charts-dev qt6-tools-dev qt6-tools-dev-tools qt6-l10n-tools qt6-qpa-plugins
    qt6-translations-l10n libgl-dev fonts-inter fonts-wqy-microhei ca-certificates
    libcli11-dev libcsv-dev libfmt-dev libjemalloc-dev libkainjow-mustache-dev libsimdjson-dev
    libsqlite3-dev libssl-dev libtomlplusplus-dev prometheus-cpp-dev qtkeychain-qt6-dev libsecret-1-0
)
if grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release; then
    # Its default Boost is too old, and its qt6-base-dev lacks the OpenGL module that Qt Charts needs.
    build_packages+=(libboost1.81-dev libqt6opengl6-dev)
else
    build_packages+=(libboost-dev)
fi

# The last three are what nginx needs.
test_packages=(librapidcheck-dev dbus-bin dbus-daemon dbus-session-bus-common gnome-keyring openssl python3 tinyproxy-bin microsocks libcrypt1 libpcre2-8-0 zlib1g)

# need PACKAGE...: installs those that are missing, as root or through sudo.
need() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt-get, so nothing is installed. If the next step fails, install what matches: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Ask an administrator to run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    echo "Installing: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Puts an nginx on the PATH. Installing Debian's package would start a web server, now and at every boot, so its
# program alone is unpacked in the build folder.
unpack_nginx() {
    local folder=$root/build-tools
    export PATH=$PATH:/usr/sbin:$folder/usr/sbin
    if command -v nginx >/dev/null || ! command -v apt-get >/dev/null; then
        return
    fi
    mkdir -p "$folder/lists/partial"
    # With package lists of its own, this needs no root and finds the current version.
    local apt=(apt-get -qq -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update >&2
    (cd "$folder" && "${apt[@]}" download nginx >&2 && dpkg-deb -x nginx_*.deb . && rm -rf nginx_*.deb lists ./*.bin)
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
    local folder=$1 options=()
    shift
    export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
    # Without these, ccache runs the preprocessor and hashes the precompiled header again for each file.
    export CCACHE_DEPEND=1 CCACHE_INODECACHE=1
    if command -v ccache >/dev/null; then options+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
    if command -v mold >/dev/null; then options+=(-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=mold); fi
    cmake -S "$root" -B "$root/$folder" -G Ninja --log-level=WARNING "${options[@]}" "$@" >&2
}

# compile FOLDER [TARGET...]
compile() {
    ninja -C "$root/$1" -j "$(nproc)" "${@:2}" >&2
}

# run_phase NAME COMMAND...: runs the command and prints its wall time, which it also appends to $BREAKWATER_PHASE_LOG.
run_phase() {
    local name=$1 start_time=$SECONDS
    echo "Phase: $name" >&2
    "${@:2}"
    printf '%5d s  %s\n' $((SECONDS - start_time)) "$name" | tee -a "${BREAKWATER_PHASE_LOG:-/dev/null}" >&2
}
