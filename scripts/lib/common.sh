# shellcheck shell=bash
# What every script starts from. Written for bash 3.2, which is what macOS has.

set -euo pipefail

say() { printf 'mindtrack: %s\n' "$*" >&2; }
die() {
    say "$@"
    exit 1
}
have() { command -v "$1" >/dev/null 2>&1; }

absolute() {
    case $1 in
        /*) printf '%s\n' "$1" ;;
        *) printf '%s\n' "$PWD/$1" ;;
    esac
}

# Reads the two variables as the crate mindtrack-files does.
is_offline() {
    printf '%s\n' "${MINDTRACK_OFFLINE:-0}" "${HF_HUB_OFFLINE:-0}" | grep -qivxE '0|false|no|off'
}

# Sets up for a build of the command line tool, and sets `features` to those that it is to have.
# shellcheck disable=SC2034
set_up_tool() {
    if [[ ${MINDTRACK_LIBTORCH:-0} == 0 ]]; then
        features='' && "$root/scripts/setup"
    else
        features=libtorch && "$root/scripts/setup" --libtorch
    fi
}

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)

# Absolute, since the scripts change folder and the caller's paths must keep their meaning.
MINDTRACK_CACHE=$(absolute "${MINDTRACK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/mindtrack}")
CARGO_TARGET_DIR=$(absolute "${CARGO_TARGET_DIR:-$root/target}")
export MINDTRACK_CACHE CARGO_TARGET_DIR
if [[ ${LIBTORCH:-} ]]; then LIBTORCH=$(absolute "$LIBTORCH"); else unset LIBTORCH; fi
if [[ ${MINDTRACK_MODELS:-} ]]; then MINDTRACK_MODELS=$(absolute "$MINDTRACK_MODELS"); fi
if is_offline; then export CARGO_NET_OFFLINE=true; fi
