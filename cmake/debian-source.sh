#!/usr/bin/env bash
# usage: debian-source.sh PACKAGE
# Prints the folder of the system's source package of that name, unpacked with its patches. The first call downloads it
# into the user's cache, from the mirrors that apt uses. It needs neither root nor deb-src lines in apt's settings.
set -euo pipefail
package=$1
cache=${XDG_CACHE_HOME:-$HOME/.cache}/brio/sources
# shellcheck source=/dev/null
folder=$cache/$package-$(. /etc/os-release && echo "$ID-${VERSION_CODENAME:-}")

if [ ! -d "$folder" ]; then
    echo "Fetching the source of $package" >&2
    mkdir -p "$cache"
    work=$(mktemp -d "$cache/.fetch-XXXXXX")
    trap 'rm -rf "$work"' EXIT
    mkdir -p "$work"/{lists/partial,cache,parts}
    # shellcheck disable=SC2016 # these are apt's fields
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' |
        grep -E ' (main|universe)$' | sort -u >"$work/sources.list"
    apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/parts"
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update >&2 || true # a vendor's repository may have no sources
    # apt has checked the files against the signed index.
    (cd "$work" && "${apt[@]}" source --download-only --only-source "$package" && dpkg-source -q --no-check -x ./*.dsc source) >&2
    mv -T "$work/source" "$folder" || [ -d "$folder" ] # another build may have been quicker
fi
echo "$folder"
