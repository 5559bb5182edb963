#!/usr/bin/env bash
# Installs the build in $1 outside the checkout, and uses it as a user would: the programs, the C++
# and Python example clients against a real server, the C library, and bash completion.
set -euo pipefail
source "$(dirname "$0")/../../scripts/common.sh"
make_scratch

cmake --install "$1" --prefix "$scratch/usr" > /dev/null
cd "$scratch"
PATH=$scratch/usr/bin:$PATH
examples=$scratch/usr/share/doc/dealproof/examples
expect() { grep -e "$1" > /dev/null || { say "the output lacks '$1'" && return 1; }; }

dealproof solve "$examples/golf.txt" | expect '^Verdict: winnable'
python3 -m json.tool usr/share/dealproof/service_config.json | expect retryPolicy
start_server dealproof-server --listen 127.0.0.1:0

cmake -S "$examples/cpp" -B cpp -G Ninja -DCMAKE_PREFIX_PATH="$scratch/usr" > /dev/null
cmake --build cpp
cpp/solve_deal "$server_address" 2 | expect VERDICT_WINNABLE
cpp/solve_deal "$server_address" 1 | expect VERDICT_UNWINNABLE

library=$(find "$scratch/usr" -name libdealproof.so)
nm --dynamic --defined-only --format=just-symbols "$library" | paste -sd' ' |
  expect '^dealproof_call\( dealproof_[a-z_]*\)*$'
[[ $(ldd "$library") != *grpc* ]] || { say "the C library links gRPC" && exit 1; }
golf='{"instance": {"preset": "golf", "deal": "2"}}'
cmake -S "$examples/c" -B c -G Ninja -DCMAKE_PREFIX_PATH="$scratch/usr" > /dev/null
cmake --build c
c/call Solve "$golf" | expect VERDICT_WINNABLE
read -ra flags < <(PKG_CONFIG_PATH=${library%/*}/pkgconfig pkg-config --cflags --libs dealproof)
cc -std=c99 -Wall -Wextra -Wpedantic -Werror "$examples/c/call.c" -o call "${flags[@]}"
LD_LIBRARY_PATH=${library%/*} ./call Solve "$golf" | expect VERDICT_WINNABLE

mkdir stubs
/usr/bin/protoc -I usr/include --python_out=stubs --grpc_out=stubs \
  --plugin=protoc-gen-grpc=/usr/bin/grpc_python_plugin dealproof/v1/dealproof.proto
PYTHONPATH=stubs /usr/bin/python3 "$examples/python/winnable_deal.py" "$server_address" |
  expect '^start with [1-9][0-9]* on pile [1-4]$'

# shellcheck source=client/dealproof.bash
source usr/share/bash-completion/completions/dealproof
complete_words() {
  COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
  _dealproof
  echo "${COMPREPLY[*]}"
}
complete_words dealproof su | expect '^survey$'
complete_words dealproof solve --be | expect '^--best$'
complete_words dealproof solve --preset bl | expect '^black-hole$'
complete_words dealproof solve --engine s | expect '^sat search$'
complete_words dealproof-server --lis | expect '^--listen$'
