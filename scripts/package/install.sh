#!/bin/sh
# Installs Tidewell, its menu entry and its icon under ~/.local, or under $PREFIX.
set -eu
if [ $# != 0 ]; then
  echo "Usage: [PREFIX=FOLDER] $0" >&2
  exit 2
fi
here=$(dirname "$0")
prefix=$(realpath -ms -- "${PREFIX:-$HOME/.local}")
game=$prefix/bin/tidewell
entry=$prefix/share/applications/tidewell.desktop
icon=$prefix/share/icons/hicolor/scalable/apps/tidewell.svg

install -D -m 755 "$here/tidewell" "$game"
install -D -m 644 "$here/tidewell.svg" "$icon"
install -D -m 644 "$here/tidewell.desktop" "$entry"

# Exec is unescaped twice, as a string and then as a quoted argument, and % starts a field code.
quoted=$(printf '%s\n' "$game" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
# GLib looks for the program before it turns %% back into %.
case $game in *%*) launcher='/usr/bin/env ' ;; *) launcher= ;; esac
{
  grep -v '^Exec=' "$here/tidewell.desktop"
  printf 'Exec=%s"%s"\n' "$launcher" "$quoted"
} >"$entry"

echo "Installed these files. To uninstall, delete them."
printf '  %s\n' "$game" "$entry" "$icon"
