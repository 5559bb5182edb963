#!/usr/bin/env bash
# Runs every command in the README's sh blocks against the build in $1. scripts/run stands for the
# program that it would build, scripts/test is what is running, and the server gets a free port.
set -euo pipefail
source "$(dirname "$0")/../../scripts/common.sh"
make_scratch

cd "$scratch"
ln -s "$1" build
ln -s "$root/examples" examples
ran=0
server_address=
# shellcheck disable=SC2016 # The backquotes are Markdown's.
while read -r line; do
  line=${line//scripts\/run/build/dealproof}
  echo "\$ $line"
  case $line in
    scripts/test*) continue ;;
    build/dealproof-server*) start_server env DEALPROOF_LISTEN=127.0.0.1:0 build/dealproof-server ;;
    *)
      if [[ $line == grpcurl* ]] && ! command -v grpcurl > /dev/null; then
        printf 'readme.sh: Skipped\nthe grpcurl line of the README: grpcurl is not on PATH\n'
        continue
      fi
      bash -eo pipefail -c "${line//127.0.0.1:50051/$server_address}" > /dev/null < /dev/null
      ;;
  esac
  ran=$((ran + 1))
done < <(sed -n '/^```sh$/,/^```$/{/^```/d;p}' "$root/README.md")
((ran >= 5))
