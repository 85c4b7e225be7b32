#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Replay the fuzzers' seeds and the inputs that once failed, and fuzz briefly, the same way each time.
. "$(dirname "$0")/../common.sh"

need clang libclang-rt-dev libelf-dev
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
T='' python3 -B "$harness/native/fuzz/main.py" "$1" "$work" 0
