# SPDX-License-Identifier: GPL-2.0
# Pair the rows of costs/scale.c, and print by how much each grew.
#
# Exits 1 where one is missing, or is over 1.3 times what its kind should give. That
# much is left for buffers that grow by doubling, and for names of other lengths.

BEGIN {
	SLACK = 1.3
	printf "%-32s %6s %14s %14s %7s  %s\n", "row", "size", "usual", "tenfold", "growth", "kind"
}

!/^scale\./ { next }
!($1 in usual) { usual[$1] = $4; size[$1] = $2; next }

{
	growth = usual[$1] > 0 ? $4 / usual[$1] : 0
	verdict = !growth ? "MISSING" : growth > SLACK * ($3 == "flat" ? 1 : 10) ? "NOT " $3 : $3
	printf "%-32s %6d %14.1f %14.1f %7.2f  %s\n", $1, size[$1], usual[$1], $4, growth, verdict
	failed += verdict != $3
}

END { exit failed > 0 }
