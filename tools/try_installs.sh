#!/usr/bin/env bash
# Builds dist/, then runs the main job outside the checkout from each kind of install,
# each in a clean environment. Usage: try_installs.sh PYTHON
set -euo pipefail
python=$(realpath --no-symlinks "$1") checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

rm -rf dist
"$python" -m build >"$scratch/build.log" 2>&1 || { cat "$scratch/build.log"; exit 1; }
if grep -E '\.(c|h|pyx|pxd):[0-9:]+ *warning|^warning: .*\.(pyx|pxd):' "$scratch/build.log"; then
    exit 1
fi
wheel=$(echo "$checkout"/dist/*.whl) sdist=$(echo "$checkout"/dist/*.tar.gz)

# Fails if a name on standard input is not a line of the second argument.
holds_all() { ! grep -vxFf <(echo "$2") | sed "s/^/the $1 lacks /" | grep .; }
git ls-files ':!.gitignore' | holds_all sdist "$(tar -tf "$sdist" | cut -d/ -f2-)"
git -C src ls-files ':!*.pyx' ':!*.pxd' ':!*.h' |
    holds_all wheel "$("$python" -m zipfile --list "$wheel" | cut -d' ' -f1)"

try() {
    local label=$1 interpreter=$2 bin=$scratch/venv/bin
    shift 2
    "$interpreter" -m venv --clear "$scratch/venv"
    "$bin/python" -m pip install --quiet "$@" hypothesis pytest
    (
        cd "$scratch"
        [ "$("$bin/fastboard" solve "$checkout/examples/sample.in")" = 8 ]
        "$bin/fastboard" generate --size 1000 --solvable | "$bin/fastboard" show -o board.png
        "$bin/pytest" -q -p no:cacheprovider -m "not isolated" "${tests[@]}" | tail -n 15 | grep -v '%\]$'
        "$bin/python" -c 'import sys, numpy, fastboard
print("ok:", sys.argv[1], sys.version.split()[0], "NumPy", numpy.__version__, fastboard.kernels())
' "$label"
    )
}

tests=("$checkout/tests" --ignore="$checkout"/tests/{bench,cli,judge,test_docs.py})
oldest=$(grep -oE 'numpy>=[0-9.]+' pyproject.toml | tr '>' '=')
try "wheel, newest NumPy," "$python" "$wheel"
if "$python" -c 'import sys; sys.exit(sys.version_info >= (3, 12))'; then
    try "wheel, oldest NumPy," "$python" "$wheel" "$oldest"
else
    echo "not tried: $oldest, which needs Python 3.11"
fi
tests=("$checkout"/tests/{core,released})
try "git URL," "$python" "git+file://$checkout"
for interpreter in ${PYTHONS:-python3.11 python3.12 python3.13}; do
    if "$interpreter" -c '' 2>/dev/null; then
        try "sdist," "$interpreter" "$sdist"
    else
        echo "not tried: $interpreter, which does not run here"
    fi
done
