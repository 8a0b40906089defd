# shellcheck shell=bash source-path=SCRIPTDIR
# What every step starts from.

source "$(dirname -- "${BASH_SOURCE[0]}")/../scripts/lib/common.sh"
cd "$root" || exit

export CI_PYTHON=$MINDTRACK_CACHE/ci-python
# With ccache's compilers, libtorch's C++ bindings are compiled once for all the builds.
[[ $PATH == /usr/lib/ccache:* ]] || PATH=/usr/lib/ccache:$PATH
