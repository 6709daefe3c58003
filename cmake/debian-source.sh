#!/usr/bin/env bash
# usage: debian-source.sh [--backport] PACKAGE...
# Prints the folder of each of the system's source packages of those names, unpacked with its patches; with --backport,
# that of the binary package from the release's backports, unpacked and not installed. The first call downloads them
# into the user's cache, from the mirrors that apt uses. It needs neither root nor any change to apt's settings.
# PACKAGE/RELEASE is the source that a later release has.
set -euo pipefail
backport=false
if [ "$1" = --backport ]; then backport=true && shift; fi
cache=${XDG_CACHE_HOME:-$HOME/.cache}/brio/sources
# shellcheck source=/dev/null
system=$(. /etc/os-release && echo "$ID-${VERSION_CODENAME:-}")
work=""
listed="" # the release that our apt knows

# Makes an apt of our own, with its lists in $work.
start_apt() {
    mkdir -p "$cache"
    [ -z "$work" ] || rm -rf "$work"
    listed=$release
    work=$(mktemp -d "$cache/.fetch-XXXXXX")
    trap 'rm -rf "$work"' EXIT
    mkdir -p "$work"/{lists/partial,cache,parts}
    local line='s/^/deb-src /p'
    if [ "$release" != "${system#*-}" ]; then line="s/^(.*) ${system#*-} /deb-src \\1 $release /p"; fi
    if $backport; then line="s/^(.*) $release /deb \\1 $release-backports /p"; fi
    # shellcheck disable=SC2016 # these are apt's fields
    apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' |
        grep -E ' (main|universe)$' | sed -nE "$line" | sort -u >"$work/sources.list"
    apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/parts"
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update || true # a vendor's repository may have no sources
}

# fetch PACKAGE: into ./unpacked. apt checks the files against the signed index.
fetch() {
    if $backport; then
        "${apt[@]}" download "$1/$release-backports"
        dpkg-deb -x ./*.deb unpacked
    else
        # Some mirrors list the sources of security updates, but do not carry them.
        "${apt[@]}" source --download-only --only-source "$1" || {
            echo "Taking the version of $1 that the release itself has"
            rm -f ./*
            "${apt[@]}" source --download-only --only-source "$1/$release"
        }
        dpkg-source -q --no-check -x ./*.dsc unpacked
    fi
}

for package in "$@"; do
    release=${system#*-}
    if [[ $package = */* ]]; then release=${package#*/} && package=${package%/*}; fi
    folder=$cache/$package-${system%%-*}-$release
    if $backport; then folder+=-backports; fi
    if [ ! -d "$folder" ]; then
        echo "Fetching $package" >&2
        [ "$listed" = "$release" ] || start_apt >&2
        mkdir "$work/$package"
        (
            cd "$work/$package"
            fetch "$package" >&2
        )
        mv -T "$work/$package/unpacked" "$folder" || [ -d "$folder" ] # another build may have been quicker
    fi
    echo "$folder"
done
