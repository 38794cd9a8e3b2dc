# Sourced by the other scripts: moves to the project's root, picks a build folder, and defines
# `need`, which installs missing system packages.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 1

# Outside the checkout, so that every clone shares one build of Bevy.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/tidewell/target}"

# Debian's and Ubuntu's names.
BUILD_PACKAGES=(gcc libc6-dev pkg-config libasound2-dev libudev-dev libwayland-dev libxkbcommon-dev)
VULKAN_PACKAGES=(libvulkan1 mesa-vulkan-drivers)
WINDOW_PACKAGES=(libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6 libxrandr2)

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
