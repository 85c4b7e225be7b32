#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # variables of histograms
# Variables pass from one event to another, and actions keep them or make events of them.
. "$FILES/lib.sh"

event=events/teller/count
marker=events/ftrace/print

load teller
pin 0
put synthetic_events 'pair s64 sum; u8 low; char[3] cut; char word[]; char mark[]; s8 minus'
reads synthetic_events 'pair s64 sum; u8 low; char[3] cut; char[] word; char[] mark; s8 minus'
cat synthetic_events > /tmp/lines
cat /tmp/lines > synthetic_events || fail "cannot write back"
has 'field:char cut\[3\];	offset:24;	size:3;' events/synthetic/pair/format
put set_event synthetic:pair
put events/synthetic/pair/trigger hist:keys=word:vals=sum

put $event/trigger hist:keys=common_pid:first=n,said=word
action='onmatch(teller.count).trace(pair,$s,$first,$said,word,buf,teller.count.minus)'
put $marker/trigger "hist:keys=common_pid:s=\$first+1000:$action"
has 'synthetic_word=word' $event/trigger

# A variable that has been calculated with is gone, and another task has none.
put trace_marker early
tell one 257
sh -c 'echo stranger > trace_marker'
put trace_marker once
put trace_marker twice
tell one 2
tell one 3
put trace_marker latest
same "pairs" "$(bodies | grep '^pair')" <<'END'
pair: sum=1257 low=1 cut=fi word=five mark=once minus=-1
pair: sum=1003 low=3 cut=th word=three mark=latest minus=-3
END
same "their histogram" "$(rows events/synthetic/pair)" <<'END'
{ word: five } hitcount: 1 sum: 1257
{ word: three } hitcount: 1 sum: 1003
END

refuses EINVAL $marker/trigger 'hist:keys=common_pid:onmatch(teller.count).pair(1,2)'
refuses EINVAL $marker/trigger 'hist:keys=common_pid:onmatch(teller.count).pair(buf,1,buf,buf,buf,1)'
refuses EINVAL $marker/trigger 'hist:keys=buf:vals=$first'
refuses EINVAL events/synthetic/pair/trigger \
	'hist:keys=sum:onmatch(synthetic.pair).pair(sum,low,cut,word,mark,minus)'
has 'would cause itself' error_log
put $marker/trigger
lacks synthetic_ $event/trigger

put $event/trigger 'hist:keys=parity:v=n:onmax($v).save(word,minus):onchange($v).save(four)'
add $event/trigger 'hist:keys=parity:w=n:onmax($w).snapshot()'
put set_event teller:count
put trace
for n in 3 5 4 1; do
	tell one $n
done
same "records" "$(grep -A 2 '^{ parity: *1' $event/hist | head -n 3 | tr -s '\t ' ' ' | sed 's/ $//')" <<'END'
{ parity: 1 } hitcount: 3
 max: 5 word: five minus: -5
 changed: 1 four: one
END
has 'onmax\(\$w\) \}: +5	triggered by event with key: \{ parity: +1 \}$' $event/hist
is "before the highest" "$(told snapshot)" 3

# The time between two events, and the stack of the first.
add dynamic_events 's:waited u64 time; long[] stack'
put set_event synthetic:waited
put events/synthetic/waited/trigger hist:keys=stack.stacktrace
put $event/trigger hist:keys=common_pid:t=common_timestamp.usecs,s=common_stacktrace
put $marker/trigger 'hist:keys=common_pid:d=common_timestamp.usecs-$t:onmatch(teller.count).waited($d,$s)'
tell one 1
sleep 0.2
put trace_marker 'done'
between "microseconds" "$(sed -n 's/.* waited: time=\([0-9]*\) stack=STACK:$/\1/p' trace)" 200000 100000000
has '=> teller_one\+0x.* \[teller\]$'
has '^ +teller_one\+0x' events/synthetic/waited/hist
has '^\[local\]' trace_clock
