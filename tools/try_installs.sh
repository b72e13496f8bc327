#!/usr/bin/env bash
# Tries what is in dist/ with other versions of Python, and tries a git URL, each outside
# the checkout in a clean environment. Usage: try_installs.sh PYTHON
set -euo pipefail
python=$(realpath --no-symlinks "$1") checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

wheel=$(echo "$checkout"/dist/*manylinux*x86_64.whl) sdist=$(echo "$checkout"/dist/*.tar.gz)

try() {
    local label=$1 interpreter=$2 bin=$scratch/venv/bin
    shift 2
    "$interpreter" -m venv --clear "$scratch/venv"
    "$bin/python" -m pip install --quiet "$@" hypothesis polib pytest
    (
        cd "$scratch"
        "$bin/python" "$checkout/tools/main_job.py"
        "$bin/pytest" -q -p no:cacheprovider -m "not isolated" "${tests[@]}" | tail -n 15 | grep -v '%\]$'
        "$bin/python" -c 'import sys, numpy, fastboard
print("ok:", sys.argv[1], sys.version.split()[0], "NumPy", numpy.__version__, fastboard.kernels())
' "$label"
    )
}

tests=("$checkout/tests" --ignore="$checkout"/tests/{bench,cli,judge,test_docs.py})
try "wheel," "$python" "$wheel"
tests=("$checkout"/tests/{core,released})
try "git URL," "$python" "git+file://$checkout"
for interpreter in ${PYTHONS:-python3.11 python3.12 python3.13}; do
    if "$interpreter" -c '' 2>/dev/null; then
        try "sdist," "$interpreter" "$sdist"
    else
        echo "not tried: $interpreter, which does not run here"
    fi
done
