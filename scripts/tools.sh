# shellcheck shell=bash
# Finds or installs each tool that ./dev needs. Downloads go into $cache, outside the checkout.

cache=${HOUSERULES_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/houserules}
wasm_target=wasm32-unknown-unknown
least_rust_version=1.88
conda_rust_version=1.96.0
trunk_version=0.21.14
wasm_split_version=0.2.4

has() { command -v "$1" >/dev/null; }
say() { printf '\n== %s\n' "$*" >&2; }
fail() {
  echo "dev: $*" >&2
  exit 1
}

# from_conda NAME PACKAGE...: installs the packages once, and puts them first on PATH.
from_conda() {
  local prefix=$cache/$1
  shift
  if [[ ! -f $prefix/.complete ]]; then
    has micromamba || return 1
    say "Installing $* with micromamba"
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "$@" || return 1
    touch "$prefix/.complete"
  fi
  PATH=$prefix/bin:$PATH
}

# from_cargo CRATE VERSION [FLAG...]: builds the crate once, and puts it first on PATH.
from_cargo() {
  local crate=$1 version=$2 prefix=$cache/$1-$2
  shift 2
  if [[ ! -d $prefix/bin ]]; then
    say "Building $crate $version, which takes a few minutes once"
    cargo install --root "$prefix" "$crate@$version" "$@"
  fi
  PATH=$prefix/bin:$PATH
}

# For a tool that runs for seconds: optimizing it would take minutes, and its output is the same.
from_cargo_unoptimized() { CARGO_PROFILE_RELEASE_OPT_LEVEL=0 from_cargo "$@"; }

from_system() {
  say "Installing $1 with the system's package manager"
  if has apt-get && [[ $EUID == 0 ]]; then
    apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$1"
  else
    has brew && brew install "$1"
  fi
}

# at_least WANTED FOUND: compares two version numbers.
at_least() { [[ $(printf '%s\n' "$1" "$2" | sort -V | head -n 1) == "$1" ]]; }

has_rust() {
  has rustc && [[ -d $(rustc --print sysroot)/lib/rustlib/$wasm_target ]] &&
    at_least "$least_rust_version" "$(rustc --version | cut -d ' ' -f 2)"
}

rust_from_rustup() {
  if ! has rustup; then
    export RUSTUP_HOME=$cache/rustup CARGO_HOME=$cache/cargo
    PATH=$CARGO_HOME/bin:$PATH
  fi
  has rustup || curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path || return 1
  # A system's own Rust may come first on PATH.
  PATH=$(dirname "$(rustup which rustc)"):$PATH
  has_rust || rustup target add "$wasm_target" || return 1
  has_rust || fail "Rust $least_rust_version or later is needed: run rustup update."
}

need_rust() {
  local conda_rust=("rust-$conda_rust_version" "rust=$conda_rust_version" "rust-std-$wasm_target=$conda_rust_version")
  has cc || from_system build-essential || fail "A C compiler is needed, for Rust to link with."
  if has_rust; then
    return
  elif [[ ! -d $cache/${conda_rust[0]} ]] && rust_from_rustup; then
    return
  fi
  from_conda "${conda_rust[@]}" || fail "Rust with the $wasm_target target is needed: install rustup or micromamba."
}

need_trunk() {
  need_rust
  cargo fetch --locked --quiet
  if ! has trunk || ! at_least "$trunk_version" "$(trunk --version | cut -d ' ' -f 2)"; then
    from_conda "trunk-$trunk_version" "trunk=$trunk_version" binaryen=121 || from_cargo trunk "$trunk_version" --locked
  fi
  # The tool's version must be exactly the library's.
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  if [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $version" ]]; then
    # Not --locked: its lock file pins a dependency that some mirrors do not serve.
    # Its default features are TLS, for a test runner that is not built.
    from_cargo_unoptimized wasm-bindgen-cli "$version" --bin wasm-bindgen --no-default-features
  fi
  from_cargo_unoptimized wasm_split_cli_support "$wasm_split_version" --features build-binary
  has_wasm_opt || from_conda binaryen binaryen=121 || wasm_opt_from_source
}

wasm_opt_from_source() {
  local version=0.116.1
  [[ -d $cache/wasm-opt-$version/bin ]] || has "${CXX:-c++}" || from_system g++ ||
    fail "A C++ compiler is needed, to build wasm-opt: install g++ or clang, or Binaryen 116 or later."
  from_cargo wasm-opt "$version"
}

has_wasm_opt() { has wasm-opt && at_least 116 "$(wasm-opt --version | cut -d ' ' -f 3)"; }

# Offline, since every tool that Trunk would download is on PATH.
run_trunk() { trunk "$@" --offline; }

need_linters() {
  { cargo clippy --version && cargo fmt --version; } >/dev/null 2>&1 || rustup component add clippy rustfmt
  has shellcheck || from_conda shellcheck shellcheck || from_system shellcheck || fail "Please install ShellCheck."
}

has_node() { has npm && at_least v20 "$(node --version)"; }

need_node() {
  has_node || from_conda node nodejs || from_system npm || true
  has_node || fail "Please install Node.js 20 or later."
}

need_node_packages() {
  need_node
  local prefix
  prefix=$cache/npm-$(cksum <package-lock.json | tr ' ' -)
  if [[ ! -f $prefix/.complete ]]; then
    say "Installing the JavaScript test tools"
    mkdir -p "$prefix"
    cp package.json package-lock.json "$prefix"
    (cd "$prefix" && npm ci --no-audit --no-fund)
    touch "$prefix/.complete"
  fi
  [[ -d node_modules && ! -L node_modules ]] || ln -sfn "$prefix/node_modules" node_modules
  PATH=$PWD/node_modules/.bin:$PATH
}

find_chromium() { command -v chromium || command -v chromium-browser || command -v google-chrome; }

# Leaves CHROMIUM empty where Playwright is to use its own download.
need_chromium() {
  export PLAYWRIGHT_BROWSERS_PATH=$cache/browsers
  CHROMIUM=${CHROMIUM:-$(find_chromium || true)}
  if [[ -z $CHROMIUM && $EUID == 0 ]] && from_system chromium; then CHROMIUM=$(find_chromium || true); fi
  [[ -n $CHROMIUM ]] || playwright install chromium
  export CHROMIUM
}

need_mosquitto() {
  # Debian and Homebrew put it in sbin, which a user's PATH may lack.
  PATH=$PATH:/usr/sbin:/usr/local/sbin:/opt/homebrew/sbin
  has mosquitto || from_system mosquitto || fail "Please install Mosquitto, as with: sudo apt install mosquitto"
}

# WebKit's driver is packaged for Linux only.
can_drive_other_engines() { has WebKitWebDriver || { has apt-get && [[ $EUID == 0 ]]; }; }

need_other_engines() {
  has WebKitWebDriver || from_system webkit2gtk-driver
  has xvfb-run || from_system xvfb
  has xauth || from_system xauth
  has firefox || has firefox-esr || from_system firefox-esr
  has geckodriver || from_conda geckodriver geckodriver || from_cargo geckodriver 0.36.0
}
