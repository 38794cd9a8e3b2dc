# Sourced by the other scripts: moves to the project's root, picks a build folder, and defines
# `need`, which installs missing system packages.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 1

# Outside the checkout, so that every clone shares one build of Bevy.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/tidewell/target}"

# Debian's and Ubuntu's names.
BUILD_PACKAGES=(gcc libc6-dev pkg-config libasound2-dev libudev-dev libwayland-dev libxkbcommon-dev)
VULKAN_PACKAGES=(libvulkan1 mesa-vulkan-drivers)
WINDOW_PACKAGES=(libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6 libxrandr2)

WEB_TARGET=wasm32-unknown-unknown
OTHER_DESKTOPS=(x86_64-pc-windows-msvc aarch64-apple-darwin)
# The oldest that conda-forge has all three targets for.
OTHER_RUST=1.96.0

if ! command -v cargo >/dev/null; then
  echo "Tidewell needs Rust 1.95 or newer: see https://rustup.rs" >&2
  exit 1
fi

need() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    if [ "$(uname)" = Linux ]; then
      echo "This needs your system's equivalents of these Debian packages: $*" >&2
    fi
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  echo "Installing missing system packages: ${missing[*]}" >&2
  if [ "$(id -u)" != 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      exit 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Makes `cargo` one that can build for these targets. Where rustup cannot add them, a second Rust is
# installed beside the build folder, and has a build folder of its own.
need_targets() {
  local target missing=() other=$CARGO_TARGET_DIR/../cross packages=("rust=$OTHER_RUST")
  for target in "$@"; do
    [ -d "$(rustc --print sysroot)/lib/rustlib/$target" ] || missing+=("$target")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  if [ ! -x "$other/bin/cargo" ]; then
    echo "Installing Rust's targets: ${missing[*]}" >&2
    rustup target add "${missing[@]}" >&2 && return
    if ! command -v micromamba >/dev/null; then
      echo "Neither rustup nor micromamba could install them." >&2
      exit 1
    fi
    echo "Installing Rust $OTHER_RUST with micromamba instead, in $other" >&2
    for target in "$WEB_TARGET" "${OTHER_DESKTOPS[@]}"; do
      packages+=("rust-std-$target=$OTHER_RUST")
    done
    micromamba create -q -y -p "$(realpath -m "$other")" -c conda-forge "${packages[@]}" >&2
  fi
  export PATH=$other/bin:$PATH CARGO_TARGET_DIR=$CARGO_TARGET_DIR/cross
}

# Installs what tests/browser/package.json lists, and puts its commands on the path.
need_node_packages() {
  command -v npm >/dev/null || need nodejs npm
  if ! cmp -s tests/browser/package-lock.json tests/browser/node_modules/.installed; then
    echo "Installing the packages of tests/browser/package.json" >&2
    npm ci --prefix tests/browser --no-audit --no-fund >&2
    cp tests/browser/package-lock.json tests/browser/node_modules/.installed
  fi
  export PATH=$PWD/tests/browser/node_modules/.bin:$PATH
}
