# SPDX-License-Identifier: GPL-2.0
# Given the list of layers and then source files, names each #include that breaks their order.

function complain(what) {
	print FILENAME ":" FNR ": " what
}

FNR == NR {
	rank[$1] = FNR
	next
}

FNR == 1 {
	split(FILENAME, path, "/")
	layer = path[3]
	if (!(layer in rank))
		complain(layer " is not in layers.list")
}

# ../trace.h only declares what Linux's own clients call.
/^[ \t]*#[ \t]*include[ \t]*["<]\.\.\// && !/"\.\.\/trace\.h"/ {
	split($0, quoted, /["<>]/)
	split(quoted[2], path, "/")
	other = path[2]
	if (!(other in rank) || rank[other] >= rank[layer])
		complain(layer " may not use " other ", which is not above it")
	else if (quoted[2] != "../" other "/" other ".h")
		complain(layer " may use " other " only through " other ".h")
}
