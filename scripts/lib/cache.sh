# shellcheck shell=bash
# Installs things in the cache, one set-up at a time.

scratch=$MINDTRACK_CACHE/.scratch
locked=''

# Holds the lock until the script ends. The system takes it back however that happens.
lock_cache() {
    [[ $locked ]] && return
    mkdir -p "$MINDTRACK_CACHE"
    exec 9>"$MINDTRACK_CACHE/.setup.lock"
    if have flock; then
        flock --nonblock 9 || { say "waiting for another set-up" && flock 9; }
    else
        perl -e 'flock(STDIN, 2) or die $!' <&9
    fi
    locked=yes
    trap 'rm -rf "$scratch"' EXIT
}

# Prints an empty folder on the cache's file system, from which a rename is atomic.
scratch_folder() {
    rm -rf "$scratch" && mkdir "$scratch" && printf '%s\n' "$scratch"
}

# Runs a command that fills a prefix. A conda prefix cannot be renamed into place once it is
# whole, so a file beside it marks it as unfinished until then.
install_into() {
    local prefix=$1
    shift
    touch "$prefix.partial" && rm -rf "$prefix" && "$@" && rm "$prefix.partial"
}

is_installed() { [[ -d $1 && ! -e $1.partial ]]; }

# Takes a prefix and a package of conda-forge's. Fails if there is no conda client.
conda_create() {
    local client
    for client in micromamba "${MAMBA_EXE:-mamba}" "${CONDA_EXE:-conda}"; do
        have "$client" || continue
        say "installing $2 from conda-forge into $1"
        install_into "$1" "$client" create --yes --prefix "$1" \
            --override-channels --channel conda-forge "$2" && return
        say "$client could not install $2"
        break
    done
    return 1
}

# Puts a conda-forge package's programs on the PATH, installing it first if need be.
use_conda_package() {
    local prefix=$MINDTRACK_CACHE/${1%%=*}
    if ! is_installed "$prefix"; then
        is_offline && return 1
        # The subshell gives the lock back.
        (lock_cache && { is_installed "$prefix" || conda_create "$prefix" "$1"; }) || return
    fi
    PATH=$prefix/bin:$PATH
}
