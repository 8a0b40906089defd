# shellcheck shell=bash
# Lets one set-up at a time write to the cache.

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
