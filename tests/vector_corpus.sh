#!/usr/bin/env bash
# Compares other people's SVG and Lottie files with what independent renderers draw. Usage: vector_corpus.sh BRIO CORPUS
set -euo pipefail
if [ ! -f "$2/compare" ]; then
    echo "Skipped: there is no corpus in $2."
    exit 77
fi
exec "$2/compare" "$1"
