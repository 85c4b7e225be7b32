# SPDX-License-Identifier: GPL-2.0
# Set two files of "name value" lines side by side: .../ours, and then stock's.
# Lines that begin with '#' describe the machine, and must be the same in both.
#
# calls_seen shows that both recorded the same work (the slower tracer sees more timer ticks).
# Exits 1 where it does not, or where ours is slower with tracing off. On arm, stock's graph
# leaves out many small functions. So there function_graph.round counts: what is added to a
# round, in which ours records more.

function row(name, theirs, mine) {
	printf "%-42s %12s %12s %8s\n", name, theirs, mine,
		(theirs + 0 > 0 && mine + 0 > 0 ? sprintf("%.2f", theirs / mine) : "-")
}

function figure(value) {
	return sprintf(value < 1 ? "%.4f" : "%.2f", value)
}

BEGIN { printf "%-42s %12s %12s %8s\n", "row", "stock", "ours", "ratio" }

FILENAME ~ /ours$/ && /^#/ { said[$0]; print; next }
FILENAME ~ /ours$/ { ours[$1] = $2; order[++rows] = $1; next }

/^#/ { if (!($0 in said)) void = "stock's " $0; next }
{ stock[$1] }
!(ours[$1] > 0) { row($1, figure($2), "missing"); next }
{ ratio = $2 / ours[$1]; row($1, figure($2), figure(ours[$1])) }

$1 == "function_graph.call" { call = $2 }
$1 == "function_graph.calls_seen" && arch == "arm" && ratio < 1 {
	row("function_graph.round", figure(call * $2), figure(ours["function_graph.call"] * ours[$1]))
	next
}
$1 ~ /calls_seen/ && (ratio < 0.9 || ratio > 1.3) { void = $1 }
$1 ~ /off\.round$/ && ratio < 0.98 && !ENVIRON["WALL"] { void = $1 }

END {
	for (i = 1; i <= rows; i++)
		if (!(order[i] in stock))
			row(order[i], "-", figure(ours[order[i]]))
	if (void) { print "not comparable: see " void; exit 1 }
}
