#!/usr/bin/env bash
# Installs the Python package around the library of the build in $1, and compares all the fronts.
set -euo pipefail
source "$(dirname "$0")/../../scripts/common.sh"
make_scratch

# pip builds inside the source tree, so it gets a copy.
cd "$root"
cp -r --parents pyproject.toml setup.py CMakeLists.txt LICENSE docs/python.md bindings proto "$scratch"
DEALPROOF_LIBRARY=$1/libdealproof.so /usr/bin/python3 -m pip --isolated --quiet --no-cache-dir \
  install --root-user-action=ignore --no-index --find-links /usr/share/python-wheels \
  --target "$scratch/site" "$scratch"
cd tests/fronts
DEALPROOF_BUILD=$1 PYTHONPATH=$scratch/site /usr/bin/python3 -m unittest test_same_answers
