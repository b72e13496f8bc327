#!/usr/bin/env bash
# Builds an instrumented copy of the package, and runs the tests, the fuzzer or the soak on it.
# Each copy is a checked build, which tests the core's invariants.
# Usage: instrumented.sh PYTHON address|thread|fuzzer|soak [ARGUMENT...]
set -euo pipefail
python=$(realpath --no-symlinks "$1") kind=$2
shift 2
folder=$PWD/build/$kind
launcher=()

case $kind in
address)
    compiler=gcc flags="-fsanitize=address,undefined -fno-sanitize-recover=all -fno-wrapv"
    # It must find C++'s library at its start, or an exception in matplotlib ends the process.
    runtime="$(gcc -print-file-name=libasan.so) $(gcc -print-file-name=libstdc++.so.6)"
    ;;
thread)
    compiler=gcc flags="-fsanitize=thread"
    runtime="$(gcc -print-file-name=libtsan.so) $(gcc -print-file-name=libstdc++.so.6)"
    launcher=(setarch --addr-no-randomize)  # ThreadSanitizer needs its own memory layout
    ;;
soak)
    compiler=${CC:-cc} flags=-O2 runtime=
    ;;
fuzzer)
    compiler=clang flags="-fsanitize=address,fuzzer-no-link"
    runtime=$("$python" -c 'import atheris; print(atheris.path())')/asan_with_fuzzer.so
    ;;
esac

# Only the compiled modules are kept from the last run, and only if they are up to date.
[[ ! -d $folder/lib ]] || find "$folder/lib" -type f ! -name '*.so' -delete
FASTBOARD_CHECKED=1 CC=$compiler LDSHARED="$compiler -shared" CFLAGS="-O1 -g1 $flags" \
    "$python" setup.py --quiet build --build-temp "$folder/objects" --build-lib "$folder/lib"

# The interpreter itself keeps memory at exit, so leaks have a test of their own.
instrumented=(
    "${launcher[@]}" env PYTHONPATH="$folder/lib" PYTHONMALLOC=malloc LD_PRELOAD="$runtime"
    ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 TSAN_OPTIONS=halt_on_error=1 "$python"
)
"${instrumented[@]}" -c 'import sys, fastboard; assert fastboard.__file__.startswith(sys.argv[1])' \
    "$folder"

# Reports go to the real standard error, which pytest's usual capture would swallow.
pytest=("${instrumented[@]}" -m pytest --capture=sys -m "not isolated" --numprocesses "$(nproc)")
case $kind in
address) "${pytest[@]}" -o testpaths=tests "$@" ;;
thread) "${pytest[@]}" -o testpaths="tests/core tests/search" "$@" ;;
soak) "${instrumented[@]}" -m tools.soak "$@" ;;
fuzzer)
    mkdir -p "$folder/corpus"
    cp examples/*.in "$folder/corpus"
    "${instrumented[@]}" tools/fuzz_scanner.py "$folder/corpus" -artifact_prefix="$folder/" \
        -max_len=400 -max_total_time=180 "$@"
    ;;
esac
