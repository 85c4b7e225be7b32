# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Says which mitigations are on, and stops the guest unless those are among them that
# change calls and returns. Runs before costs/, in the distro flavour.
flaws=/sys/devices/system/cpu/vulnerabilities

grep -r '^Mitigation' $flaws | sed 's,.*/vulnerabilities/,# ,; s/:Mitigation//' | sort
if ! grep -q '^Mitigation: Retpolines' $flaws/spectre_v2 || ! grep -q '^Mitigation' $flaws/retbleed; then
	echo "retpolines or return thunks are off"
	exit 1
fi
