#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The ring on a CPU that orders memory weakly, which no guest shows. Spin searches the model
# in ordering/ for what a reader can see, and then again without each barrier in turn.
. "$(dirname "$0")/../kernel.sh"

# NAME READER TASK [INTERRUPT]. The reader follows lane 0 or 1, makes a (c)ut, or (z)eroes the
# books. The task writes on lane 0 and the interrupt on lane 1, a step for each character:
#
#   w    write a record               1 2 3   make a queue of so many pages
#   t    turn the page, and write     /       the reader has seen all up to here
#   d    find no lane                 !       the interrupt comes within the next write
scenes='
	lap          0  1/wwtwtwtw
	queue        0  2/wwtwtwtwtw
	odd_size     0  3/wttttt
	grow         0  2/wtt3ttt
	grow_small   0  1/wt2ttt
	shrink       0  2/wttt1t
	shrink_more  0  3/wttt1t
	interrupted  0  2/w!ttt   wttt
	nested       1  2/w!tt    wttt
	overrun      0  1/w!tt    wtt
	cut          c  1/w!wt    wt
	cut_turn     c  1/w!tw    wt
	clear        z  1/ddd
'

need spin gcc libc6-dev
model=$harness/native/ordering
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

accesses() { awk -f "$model/accesses.awk" "$model/ring.pml" "$@" | sort -s -k 1,1; }

# search SCENE LINES: without the barriers on those lines of the model, print the first check
# that fails, if any does, and leave the way there in the file "trail".
search() {
	local reader task interrupt last=0 after failed

	read -r _ reader task interrupt < <(grep -E "^\s$1 " <<<"$scenes") || die "no scene $1"
	# While it has its lane, a write makes 3 stores, and 10 more if it turns the page.
	[[ $task != *!w* ]] || last=3
	[[ $task != *!t* ]] || last=13
	for ((after = last > 0; after <= last; after++)); do
		export READER=$reader TASK=$task INTERRUPT=$interrupt AFTER=$after REMOVE=$2
		./pan -n -b -w19 >log || die "$1: $(cat log)"
		grep -q 'errors: 0$' log && ! grep -q 'not completed' log && continue
		# Anything but a named check is a fault of the model's own.
		failed=$(sed -En 's/^pan:1: assertion violated ([a-z_]+) \(at .*/\1/p' log)
		[[ $failed ]] || die "$1: $(cat log)"
		./pan -S | grep '^ring\.pml:' >trail
		echo "$failed"
		return
	done
}

accesses >in-model
accesses "$top"/kernel/trace/ring/*.[ch] >in-source
diff -u in-model in-source || die "the ring has changed; make ordering/ring.pml follow it"

cp "$model"/*.pml .
spin -a ring.pml
gcc -O1 -w -DSAFETY -DNOREDUCE -DMEMLIM=1024 -o pan pan.c

# LINE FUNCTION PRIMITIVE VERDICT [SCENE]
awk '/^(inline|proctype) / { name = $2; sub(/\(.*/, "", name) }
     match($0, /(smp_[a-z_]+|rcu_assign_pointer)\(/) && !/^[ \t:]*\/?\*/ {
	primitive = substr($0, RSTART, RLENGTH - 1)
	print NR, name, primitive, sub(/.*\/\* /, "") && gsub(/:| \*\//, "") ? $0 : "unmarked"
     }' ring.pml >barriers

# What holds without the spare barriers holds with them.
spare=$(awk '$4 == "spare" { print $1 }' barriers | xargs)
status=0
while read -r scene _; do
	[[ $scene ]] || continue
	failed=$(search "$scene" "$spare")
	echo "$scene: ${failed:+NOT }${failed:-all checks hold}"
	[[ ! $failed ]] || { cat trail; status=1; }
done <<<"$scenes"

while read -r line function primitive verdict scene; do
	what="$primitive() in $function(), ring.pml:$line"
	case $verdict in
	spare)
		echo "$what: spare" ;;
	needed)
		failed=$(search "$scene" "$line")
		echo "$what: ${failed:+needed for }${failed:-NOT NEEDED} in $scene"
		[[ $failed ]] || status=1 ;;
	*)
		die "$what is marked neither needed nor spare" ;;
	esac
done <barriers
exit $status
