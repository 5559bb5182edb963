#!/usr/bin/env bash
# Builds a wheel around the library of the build in $1, installs it in a new environment outside the
# checkout, and runs its tests there. With $2, pip builds and installs that instead: a path or a URL.
set -euo pipefail
source "$(dirname "$0")/../../scripts/common.sh"
built=$(realpath "$1")
make_scratch
cd "$scratch"
unset PYTHONPATH

/usr/bin/python3 -m venv --without-pip environment
python=$scratch/environment/bin/python
# Debian keeps setuptools as a wheel, so the build is isolated as usual, and needs no network.
pip=(/usr/bin/python3 -m pip --isolated --python "$python" --quiet --no-cache-dir)
offline=(--no-index --find-links /usr/share/python-wheels)
if (($# == 1)); then
  # pip builds inside the source tree, so it gets a copy.
  mkdir source
  (cd "$root" && cp -r --parents pyproject.toml setup.py CMakeLists.txt LICENSE docs/python.md \
    bindings proto "$scratch/source")
  DEALPROOF_LIBRARY=$built/libdealproof.so "${pip[@]}" wheel "${offline[@]}" ./source
  rm -r source
fi
"${pip[@]}" install "${offline[@]}" "${2:-$(echo dealproof-*.whl)}"

expect() { grep -e "$1" > /dev/null || { say "the output lacks '$1'" && return 1; }; }
"$python" "$root/examples/python/play_by_advice.py" golf 2 | expect '^\(won\|lost\) after [0-9]* moves$'
("$python" -c 'import dealproof; dealproof.describe(server="")' 2>&1 || true) | expect 'install grpcio'

# From here on, the environment sees Debian's grpcio and Protobuf.
sed -i '/include-system-site-packages/s/false/true/' environment/pyvenv.cfg
cp -r "$root/tests/python" tests
mkdir stubs
/usr/bin/protoc -I "$root/proto" --python_out=stubs dealproof/v1/dealproof.proto
start_server "$built/dealproof-server" --listen 127.0.0.1:0
DEALPROOF_TEST_SERVER=$server_address DEALPROOF_TEST_STUBS=$scratch/stubs \
  DEALPROOF_TEST_DATA=$root/tests/data "$python" -m unittest discover -s tests
