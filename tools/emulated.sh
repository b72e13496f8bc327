#!/usr/bin/env bash
# Cross-compiles the package with setup.py, and runs the tests under qemu or Wine.
# Usage: emulated.sh PYTHON arm|windows [ARGUMENT...]
set -euo pipefail
python=$1 target=$2
shift 2
folder=$PWD/build/$target
home=$folder/python
unset PYTHONDONTWRITEBYTECODE  # compiling at every start is slow under emulation

case $target in
arm)
    tools/need_packages.sh qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    platform=linux-aarch64 conda_platform=linux-aarch64 suffix=.cpython-312-aarch64-linux-gnu.so
    wheels=(--platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64)
    compiler=aarch64-linux-gnu-gcc headers=$home/include/python3.12 library=
    packages=$home/lib/python3.12/site-packages
    ;;
windows)
    tools/need_packages.sh wine wine64 gcc-mingw-w64-x86-64-win32
    platform=win-amd64 conda_platform=win-64 suffix=.cp312-win_amd64.pyd
    # pip reads markers as on Linux, and later NumPy calls functions that Debian's Wine lacks.
    wheels=(--platform win_amd64 colorama tzdata 'numpy<2.3')
    compiler=x86_64-w64-mingw32-gcc headers=$home/include library=$home/python312.dll
    packages=$home/Lib/site-packages
    ;;
esac

requirements=$("$python" tools/requirements.py run test)
if [[ $requirements != "$(cat "$home/requirements.txt" 2>/dev/null)" ]]; then
    rm -rf "$home"
    micromamba create --quiet --yes --prefix "$home" --platform $conda_platform \
        --override-channels --channel conda-forge python=3.12
    "$python" -m pip install --quiet --upgrade --no-compile --target "$packages" \
        --python-version 3.12 --only-binary :all: "${wheels[@]}" --requirement <(echo "$requirements")
    echo "$requirements" >"$home/requirements.txt"
fi

# The modules lie beside this machine's own, under the other platform's suffix.
find src -name "*$suffix" -delete
_PYTHON_HOST_PLATFORM=$platform SETUPTOOLS_EXT_SUFFIX=$suffix CC=$compiler \
    CFLAGS="-DNDEBUG -Wall" LDSHARED="$compiler -shared $library" \
    "$python" setup.py --quiet egg_info build_ext --inplace --include-dirs "$headers" \
    --build-temp "$folder/objects" --build-lib "$folder/modules"
realpath --relative-to "$packages" src >"$packages/fastboard.pth"

case $target in
arm)
    # Tests start sys.executable and the commands beside it, so those must be scripts.
    scripts=$home/scripts
    mkdir -p "$scripts"
    export UNDER_QEMU=1
    # In qemu 7.2 a fork can abort if its parent has other threads, and Dask's would outlive a test.
    export DASK_SCHEDULER=synchronous
    printf '#!/bin/sh\nexec "%s" -0 "%s" -L /usr/aarch64-linux-gnu "%s" "$@"\n' \
        "$(command -v qemu-aarch64)" \
        "$scripts/python" "$home/bin/python" >"$scripts/python"
    printf '#!/bin/sh\nexec "%s" -m fastboard "$@"\n' "$scripts/python" >"$scripts/fastboard"
    chmod +x "$scripts"/*
    "$scripts/python" -m pytest "$@"
    ;;
windows)
    export WINEPREFIX=$folder/wine WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml="
    # These two abort under Debian's Wine, and the standard library works without them.
    echo 'import sys, _winapi; sys.modules["_wmi"] = None; del _winapi.CopyFile2' >"$packages/wine.pth"
    trap 'wineserver --wait' EXIT
    [[ -d $WINEPREFIX ]] || wine winecfg -v win10
    # Under Wine, Python starts only if its standard streams are of these kinds.
    wine "$home/python.exe" -m pytest "$@" </dev/null 2>&1 | cat
    ;;
esac
