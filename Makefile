# SPDX-License-Identifier: GPL-2.0
#
# The front door. The work is done by the scripts in scripts/series and
# tools/testing/ftrace, which find the variables in their environment.

harness := tools/testing/ftrace

.PHONY: image kbuild clean
.NOTPARALLEL:

image:
	@$(harness)/image

kbuild:
	@$(harness)/kbuild $(K)

clean:
	rm -rf build
