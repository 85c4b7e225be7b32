#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Each example in the manual is named by a test, or by a module or program that includes it.
. "$(dirname "$0")/../common.sh"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$harness/examples/extract" "$work"
cd "$work"
status=0
for name in */*; do
	# Those are commands of the repository, and not of a guest.
	[[ $name != readme/* || $(<"$name") != 'make '* ]] || continue
	grep -qE "$name([^-a-z0-9_]|$)" "$harness"/{guest/manual-*,modules/*,programs/*} && continue
	echo "No test runs the example $name"
	status=1
done
exit $status
