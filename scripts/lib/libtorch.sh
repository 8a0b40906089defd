# shellcheck shell=bash
# Finds or installs libtorch, and tells Cargo where it is.

# Each release of the crate tch works with exactly one release of libtorch.
torch_version=2.13.0
cargo_config=.cargo/config.toml
conda_prefix=$MINDTRACK_CACHE/libtorch-$torch_version
pypi_prefix=$MINDTRACK_CACHE/torch-$torch_version-pypi

is_libtorch() {
    local header=$1/include/torch/headeronly/version.h version
    [[ -f $header && (-f $1/lib/libtorch.so || -f $1/lib/libtorch.dylib) ]] || return 1
    version=$(awk '$2 ~ /^TORCH_VERSION_(MAJOR|MINOR)$/ { printf "%s.", $3 }' "$header")
    [[ $version && $torch_version == "$version"* ]]
}

# Prints the first of: the libtorch that Cargo already knows, and those installed here.
known_libtorch() {
    local configured='' folder
    if [[ -f $cargo_config ]]; then
        configured=$(sed -n 's/^LIBTORCH *= *"\(.*\)"$/\1/p' "$cargo_config")
    fi
    for folder in "$configured" "$conda_prefix" "$pypi_prefix/torch"; do
        if is_installed "${folder%/torch}" && is_libtorch "$folder"; then
            printf '%s\n' "$folder"
            return
        fi
    done
    return 1
}

install_from_conda() {
    local build=cpu_generic
    if [[ $(uname -sm) == 'Linux x86_64' ]]; then build=cpu_mkl; fi
    conda_create "$conda_prefix" "libtorch=$torch_version=$build*"
}

install_from_pypi() {
    python3 -m pip --version >/dev/null 2>&1 || return 1
    say "installing torch $torch_version from PyPI into $pypi_prefix"
    if [[ $(uname -s) == Linux ]]; then
        say "that is the CUDA build, of several GB; with micromamba on the PATH, 260 MB would do"
    fi
    # pip unpacks in TMPDIR, and /tmp is often too small for that.
    TMPDIR=$(scratch_folder) install_into "$pypi_prefix" python3 -m pip install \
        --no-compile --only-binary :all: --target "$pypi_prefix" "torch==$torch_version"
}

# Sets LIBTORCH under [env], and keeps whatever else the user has put in the file.
tell_cargo() {
    local value=${1//\\/\\\\}
    local line="LIBTORCH = \"${value//\"/\\\"}\""
    grep -qsxF "$line" "$cargo_config" && return
    mkdir -p .cargo
    touch "$cargo_config"
    line=$line awk '
        /^LIBTORCH *=/ { next }
        { print }
        /^\[env\]/ { print ENVIRON["line"]; done = 1 }
        END { if (!done) print "[env]\n" ENVIRON["line"] }
    ' "$cargo_config" >"$cargo_config.$$"
    mv "$cargo_config.$$" "$cargo_config"
    say "Cargo will use the libtorch in $1"
}

set_up_libtorch() {
    local folder=${LIBTORCH:-}
    if [[ $folder ]]; then
        is_libtorch "$folder" ||
            die "LIBTORCH is $folder, which does not hold the lib/ and include/ of libtorch" \
                "$torch_version. Correct it, or unset it to have that version installed."
    elif ! folder=$(known_libtorch); then
        is_offline && die "libtorch $torch_version is missing, and offline mode forbids a" \
            "download. Set LIBTORCH to a copy of it."
        lock_cache
        known_libtorch >/dev/null || install_from_conda || install_from_pypi || true
        folder=$(known_libtorch) ||
            die "could not install libtorch $torch_version. Install micromamba, or Python 3 with" \
                "pip, and try again; or set LIBTORCH to a copy of it."
    fi
    tell_cargo "$folder"
}
