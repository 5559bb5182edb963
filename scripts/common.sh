# shellcheck shell=bash
# What the scripts share: the Debian packages that they need, and the build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

say() { echo "dealproof: $*" >&2; }

# Prints the packages of the named groups in scripts/packages.txt, one a line.
packages_of() {
  for group; do sed -n "s/^$group: *//p" "$root/scripts/packages.txt"; done | tr ' ' '\n' | sort -u
}

debian_release() { sed -n 's/^VERSION_CODENAME=//p' /etc/os-release; }

# Where this system gets its packages.
debian_mirror() {
  # shellcheck disable=SC2016 # The placeholder is apt's.
  apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' "Codename: $(debian_release)" \
    'Identifier: Packages' | sed -n 1p
}

# Installs the missing packages of the named groups.
install_packages() {
  local packages missing sudo=()
  if ! command -v dpkg-query > /dev/null; then
    return 0 # Not Debian: CMake will name whatever is missing.
  fi
  mapfile -t packages < <(packages_of "$@")
  mapfile -t missing < <(comm -23 <(printf '%s\n' "${packages[@]}") \
    <(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${packages[@]}" 2> /dev/null |
      sed -n 's/^installed //p' | sort -u))
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || sudo=(sudo)
  say "installing Debian packages${sudo:+ with sudo}: ${missing[*]}"
  "${sudo[@]}" apt-get update -qq >&2 < /dev/null &&
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
      --no-install-recommends "${missing[@]}" >&2 < /dev/null
}

# Puts a program that Debian lacks on PATH, from its conda-forge package if it is not there.
need_from_conda_forge() {
  local program=$1 package=${2:-$1}
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/dealproof/$package
  PATH=$PATH:$prefix/bin
  command -v "$program" > /dev/null && return 0
  if ! command -v micromamba > /dev/null; then
    say "$program is needed: put it on PATH, or install micromamba to have it fetched"
    return 1
  fi
  say "installing $package from conda-forge into $prefix"
  micromamba create -q -y -p "$prefix" -c conda-forge "$package" >&2
}

# Installs the tools of package.json unless they are up to date, and puts their programs on PATH.
install_node_tools() {
  PATH=$root/node_modules/.bin:$PATH
  need_from_conda_forge npm nodejs || return
  [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] && return 0
  say "installing the Node tools into $root/node_modules"
  npm ci --prefix "$root" --no-audit --no-fund --loglevel=error >&2
}

# Configures a build directory, with Ninja unless it already has another generator.
configure() {
  local directory=$1 generator=(-G Ninja)
  shift
  [[ -f $directory/CMakeCache.txt ]] && generator=()
  cmake -S "$root" -B "$directory" "${generator[@]}" --log-level=WARNING "$@" > /dev/null
}

# Builds the two programs. It is silent when they are up to date.
build_programs() {
  local compile=(cmake --build "$build" --parallel "$(nproc)" --target dealproof dealproof-server)
  install_packages build || return
  mkdir -p "$build"
  (
    flock 9
    if [[ ! -x $build/dealproof ]]; then
      say "building; the first time takes a few minutes"
      configure "$build" && "${compile[@]}" >&2
    elif ! output=$("${compile[@]}" 2>&1); then
      echo "$output" >&2
      exit 1
    fi
  ) 9> "$build/.lock" < /dev/null
}

# Starts a server, given as a command, and sets server_pid, server_address and, if it serves HTTP,
# server_url.
start_server() {
  local log port=
  log=$(mktemp)
  "$@" 2> "$log" &
  server_pid=$!
  while [[ -z $port ]]; do
    kill -0 "$server_pid" 2> /dev/null || { cat "$log" >&2 && return 1; }
    sleep 0.05
    port=$(sed -n 's/.* listening .* port=\([0-9]*\).*/\1/p' "$log")
  done
  # shellcheck disable=SC2034 # For the caller.
  server_url=$(sed -n 's|.* listening .* http_port=\([0-9]*\).*|http://127.0.0.1:\1|p' "$log")
  rm "$log"
  # shellcheck disable=SC2034 # For the caller.
  server_address=127.0.0.1:$port
}

# Makes $scratch, which is removed at exit, when background jobs are stopped too.
make_scratch() {
  scratch=$(mktemp -d)
  trap 'jobs -p | xargs -r kill 2> /dev/null; wait; rm -rf "$scratch"' EXIT
}
