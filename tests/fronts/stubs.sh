#!/usr/bin/env bash
# Generates stubs in Java, Go and JavaScript as a user would, and runs the Node clients against the
# server of the build in $1.
set -euo pipefail
source "$(dirname "$0")/../../scripts/common.sh"
make_scratch
cd "$scratch"
proto=dealproof/v1/dealproof.proto
skip() { printf 'stubs.sh: Skipped\n%s\n' "$1"; }

# Every Java class of the last release is where it was.
mkdir released current
protoc --descriptor_set_in="$root/proto/released.binpb" --java_out=released $proto
protoc -I "$root/proto" --java_out=current $proto
java_names() {
  (cd "$1" && grep -rEo '^package .*|^ *public (static )?(final )?(class|enum|interface) \w+' . | sort -u)
}
java_names released | grep 'Dealproof.java:  public static final class SolveRequest$'
diff /dev/null <(comm -23 <(java_names released) <(java_names current))

if command -v protoc-gen-go > /dev/null; then
  protoc -I "$root/proto" --go_out=. $proto
  grep '^package dealproofv1$' dealproof/v1/dealproof.pb.go
else
  skip "the Go stubs: protoc-gen-go is not on PATH"
fi

if [[ ! -d $root/node_modules ]]; then
  skip "the Node clients: run npm ci"
  exit
fi
ln -s "$root/node_modules" "$root/package.json" .
cp "$root/examples/node/solve_deals.js" "$root/tests/fronts/connect_client.test.js" .
PATH=node_modules/.bin:$PATH protoc -I "$root/proto" -I "$root/proto/standard" --es_out=. \
  $proto google/rpc/error_details.proto
start_server "$1/dealproof-server" --listen 127.0.0.1:0 --http-listen 127.0.0.1:0
node solve_deals.js "$server_url" > said
grep '^deal 2 is WINNABLE$' said
diff <(sed -n 's/^deal \(.*\) can be won$/\1/p' said) \
  <("$1/dealproof" survey --preset golf --deals 1..10 --csv - | sed -n 's/,winnable,.*//p')
SERVER_URL=$server_url node --test connect_client.test.js
