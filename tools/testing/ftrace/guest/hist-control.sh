#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # variables of histograms
# Adding, steering, sharing and removing histograms; a refused write changes nothing.
. "$FILES/lib.sh"

event=events/teller/count
trigger=$event/trigger
marker=events/ftrace/print

hits() {
	sed -n 's/^ *Hits: //p' "${1:-$event}/hist" | words
}

load teller
put $trigger hist:keys=n:pause
has 'size=2048 \[paused\]$' $trigger
tell count 3
add $trigger hist:keys=n:continue
tell count 2
is "after a pause" "$(hits)" 2
add $trigger hist:keys=n:clear
tell count 1
is "after clearing" "$(hits)" 1

# '>' replaces the histograms, and leaves other triggers.
add $trigger traceon
add $trigger 'hist:keys=parity if n > 1'
cat $trigger > /tmp/lines
refuses EINVAL $trigger "hist:keys=word${NL}hist:keys=nothing"
has 'hist:teller:count: error: No such field' error_log
refuses ENOENT $trigger hist:keys=n:clear
printf 'hist:keys=n:clear:pause\n!hist:keys=parity if n > 1\nbad\n' > /tmp/write
cat /tmp/write >> $trigger && fail "a bad line was accepted"
echo hist:keys=n:size=128 >> $trigger && fail "a histogram was added twice"
same "after refusals" "$(cat $trigger)" < /tmp/lines
is "hits after refusals" "$(hits)" '1 0'
: > $trigger
reads $trigger traceon:unlimited
put $trigger '!traceon'
cat /tmp/lines > $trigger || fail "cannot write back"
same "written back" "$(cat $trigger)" < /tmp/lines
sed 's/^/!/' /tmp/lines >> $trigger || fail "cannot remove what was shown"
reads $event/enable 0

printf '# two\r\n\r\n hist:keys=n:v=n \r\nhist:keys=n:vals=$v # and one\r\n' > $trigger ||
	fail "cannot write a file from another system"
tell count 2
is "a variable of the line before" "$(hits)" '2 2'
echo '!hist:keys=n:v=n' >> $trigger && fail "a variable was removed under its reader"

put $trigger hist:keys=n:pause
put $marker/trigger 'enable_hist:teller:count:1 if buf == "go"'
put events/teller/text/trigger disable_hist:teller:count
for _ in 1 2; do
	put trace_marker go
	tell count 2
	tell forge
	tell count 3
done
is "between enable_hist and disable_hist" "$(hits)" 2
reads $marker/trigger 'enable_hist:teller:count:count=0 if buf == "go"'
put events/teller/text/trigger
has '^# Available' events/teller/text/trigger

put $trigger hist:name=both:keys=common_pid
put $marker/trigger hist:name=both:keys=common_pid
refuses EINVAL events/teller/text/trigger hist:name=both:keys=text
tell count 2
put trace_marker one
is "shared" "$(hits) $(hits $marker)" '3 3'
unload teller
put trace_marker two
is "after the first owner has gone" "$(hits $marker)" 4

# An instance has its own variables, and takes its histograms with it.
load teller
put synthetic_events 'made long n'
put $trigger hist:keys=common_pid:outer=n
mkdir instances/inner
refuses EINVAL instances/inner/$marker/trigger 'hist:keys=common_pid:vals=$outer'
put instances/inner/$trigger hist:keys=common_pid:v=n
put instances/inner/$marker/trigger 'hist:keys=common_pid:vals=$v:onmatch(teller.count).made(n)'
rmmod teller && fail "an event went while its variable was read"
refuses EBUSY synthetic_events
rmdir instances/inner || fail "cannot remove the instance"
put synthetic_events
unload teller
