#!/bin/sh
# Install `pango`, `venv` or `chromium` with this system's package manager.
set -eu

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

has() {
    command -v "$1" >/dev/null
}

echo "Installing $1 with the system's package manager." >&2
if has apt-get; then
    case $1 in
        pango) set -- libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-dejavu-core ;;
        venv) set -- python3-venv ;;
    esac
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes "$@"
elif [ "$1" != pango ]; then
    echo "Install $1, and try again." >&2
    exit 1
elif has dnf; then
    as_root dnf install --assumeyes pango dejavu-sans-fonts
elif has pacman; then
    as_root pacman --sync --needed --noconfirm pango ttf-dejavu
elif has zypper; then
    as_root zypper --non-interactive install libpango-1_0-0 dejavu-fonts
elif has apk; then
    as_root apk add pango font-dejavu
elif has brew; then
    brew install pango
else
    echo "No known package manager was found." >&2
    exit 1
fi
