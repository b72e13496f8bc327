#!/usr/bin/env bash
# Makes dist/ anew, with an sdist and a wheel built from that for each target. Nothing here can
# run the macOS wheels, so they stay in build/wheels/.
# Usage: build_wheels.sh PYTHON [linux|arm|windows|macos-arm|macos-intel]...
set -euo pipefail
python=$(realpath --no-symlinks "$1")
shift
source tools/targets.sh
checkout=$PWD work=$PWD/build/wheels
zig="$python -m ziglang cc"

# `make against WHEEL=...` measures this choice. The other is "$zig -target x86_64-linux-gnu.2.17".
linux_compiler=${LINUX_COMPILER:-gcc}
oldest_linux=manylinux_2_17

# Shows the output only of a failure, and a warning about our own code is one.
quietly() {
    local ours='(fastboard|tiles_)[^ ]*\.(c|h|pyx|pxd):[0-9:]+ *warning|^warning: .*\.(pyx|pxd):'
    "$@" >"$work/log" 2>&1 || { tail -n 50 "$work/log" && exit 1; }
    if grep -E "$ours|did not compile" "$work/log"; then exit 1; fi
}

# Fails if a name on standard input is not a line of the second argument.
holds_all() { ! grep -vxFf <(echo "$2") | sed "s/^/$1 lacks /" | grep .; }

build_wheel() {
    local built=$work/$1/wheel
    local build=("$python" -m build --wheel --no-isolation --outdir "$built" "$work/source")
    rm -rf "$built" "$work"/source/build/{lib,temp}.*
    if [[ $1 != linux ]]; then
        choose_target "$1" "$work/$1"
        fetch_python --no-deps
    fi
    case $1 in
    linux)
        tools/need_packages.sh gcc libc6-dev
        CC=$linux_compiler LDSHARED="$linux_compiler -shared -s" quietly "${build[@]}"
        ;;
    arm | windows)
        choose_gcc
        quietly cross_compile "$gcc -s" "${build[@]}"
        ;;
    macos-arm) quietly cross_compile "$zig -target aarch64-macos.11.0" "${build[@]}" ;;
    macos-intel) quietly cross_compile "$zig -target x86_64-macos.11.0" "${build[@]}" ;;
    esac
    git -C src ls-files ':!*.pyx' ':!*.pxd' ':!*.h' ':!*.po' |
        holds_all "the wheel" "$("$python" -m zipfile --list "$built"/*.whl | cut -d' ' -f1)"
    case $1 in
    linux) label_as "${oldest_linux}_x86_64" "$built"/*.whl ;;
    arm) label_as "${oldest_linux}_aarch64" "$built"/*.whl ;;
    windows) cp "$built"/*.whl dist ;;
    esac
}

# auditwheel refuses a wheel that needs a newer system than its label says.
label_as() {
    [[ -x $checkout/build/patchelf/bin/patchelf ]] ||
        micromamba create --quiet --yes --prefix "$checkout/build/patchelf" \
            --override-channels --channel conda-forge patchelf >/dev/null
    PATH=$checkout/build/patchelf/bin:$PATH quietly "$python" -m auditwheel repair --wheel-dir dist "$2"
    compgen -G "dist/*$1*.whl" >/dev/null || { echo "The wheel is not fit for $1." >&2 && exit 1; }
}

# An old list of sources would hide a file that MANIFEST.in has come to leave out.
rm -rf dist "$work/source" src/*.egg-info/SOURCES.txt
mkdir -p "$work/source"
quietly "$python" -m build --sdist --no-isolation
git ls-files ':!.gitignore' | holds_all "the sdist" "$(tar -tf dist/*.tar.gz | cut -d/ -f2-)"
tar -xf dist/*.tar.gz --strip-components 1 --directory "$work/source"
for name; do
    echo "building the wheel for $name"
    build_wheel "$name"
done
ls dist
