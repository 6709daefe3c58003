#!/usr/bin/env bash
# Builds the Android runtime into build/runtimes/android. `./dev runtimes` installs its tools, and runs this.
set -euo pipefail
cd "$(dirname "$0")"
out=../../build/runtimes/android
rm -rf $out
mkdir -p $out
smali assemble --api 24 --jobs 1 --output $out/classes.dex smali
[ -s $out/classes.dex ] # smali exits with 0 after an error
cp templates/* $out
