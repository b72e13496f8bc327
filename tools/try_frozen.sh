#!/usr/bin/env bash
# Freezes a script with PyInstaller, outside the checkout. The frozen program must print what the
# script does: the same kernels, costs and Chinese message. Usage: try_frozen.sh PYTHON
set -euo pipefail
python=$(realpath --no-symlinks "$1")
"$python" tools/requirements.py freeze | xargs "$python" -m pip install --quiet
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cat >script.py <<'END'
import fastboard

board = fastboard.families.maze(700, seed=1)
print(fastboard.__version__, fastboard.draw(board, route=fastboard.route(board)).size)
print({kernel: fastboard.solve(board, kernel=kernel) for kernel in fastboard.kernels()})
print(fastboard.solve_random(50, seeds=[1, (2, 3)]), fastboard.loads("2 1  1 1 0").shape)
fastboard.language.choose("zh")
print(ascii(fastboard.language._("the file is empty")))
END
# The optional libraries are left out only to save time.
"$python" -m PyInstaller --log-level ERROR --exclude-module={matplotlib,scipy} script.py
"$python" script.py >expected
dist/script/script | tee found
diff expected found
