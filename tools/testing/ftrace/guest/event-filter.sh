#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Every kind of comparison selects exactly what it should, and a mistake is pointed at.
. "$FILES/lib.sh"

filter=events/teller/count/filter

# selects FILTER WANTED: of the counts from 1 to 6.
selects() {
	put $filter "$1"
	reads $filter "$1"
	put trace
	tell count 6
	is "$1" "$(told)" "$2"
}

# mistake FILTER CAUSE: a '^' in FILTER marks where the caret must be.
mistake() {
	refuses EINVAL $filter "$(echo "$1" | tr -d ^)"
	tail -n 3 error_log > /tmp/error
	has "event filter parse error: error: .*$2" /tmp/error
	before=${1%^*}
	is "the caret of $1" "$(tail -n 1 error_log | wc -c)" $((${#before} + 13))
	reads $filter 'n == 5'
}

load teller
pin 0
name tester
put set_event teller:count
all='1 2 3 4 5 6'

selects 'n == 3' 3
selects 'n != 3' '1 2 4 5 6'
selects 'n < 3' '1 2'
selects 'n <= 3' '1 2 3'
selects 'n > 0x4' '5 6'
selects 'n >= 04' '4 5 6'
selects 'n & 2' '2 3 6'
selects 'minus < -4' '5 6'
selects 'minus == 0xff' 1
selects 'minus < 1000' "$all"
selects 'thousands > 4999' '5 6'
selects 'n == 1 || n > 2 && n < 5' '1 3 4'
selects '(n == 1 || n > 2) && !(n < 5 && n != 1)' '1 5 6'
selects '!!n==2' 2

selects 'word == "two"' 2
selects "again != 'two'" '1 3 4 5 6'
selects 'word ~ "t*"' '2 3'
selects 'word ~ "!*o*"' '3 5 6'
selects 'word ~ "[fs]i?*"' '5 6'
selects 'four == "thre"' 3
selects 'four ~ "*e"' '1 3 5'
selects 'pointer == "six"' 6
selects 'pointer.ustring != "six"' ''
selects 'word == "a # b" || n == 1' 1

selects 'comm == "tester" && COMM ~ "test*"' "$all"
selects 'comm != "tester"' ''
selects "common_pid == $$ && cpu == 0 && CPU & CPUS{0-1}" "$all"
selects 'common_cpu == 1' ''
selects 'cpus == CPUS{0-1}' '3 4 5 6'
selects 'cpus & CPUS{1}' '1 3 4 5 6'
selects 'cpus != 0' '1 3 4 5 6'
selects 'parity == CPUS{1}' '1 3 5'
selects 'n & CPUS{0,1}' 1

selects 'caller.function == teller_count' "$all"
tell one 7
is "another caller" "$(told)" "$all"
selects 'caller.function != teller_count' ''

printf '# why\r\n  n == 5  # five\r\n\r\n' > $filter
mistake 'n == 1 && nope ^== 2' 'Field not found'
mistake 'n ^= 1' 'Expected one of'
mistake 'n == ^one' 'Expected a number'
mistake 'n == ^99999999999999999999' 'too large'
mistake 'minus == ^256' 'does not fit'
mistake 'thousands > ^-1' unsigned
mistake 'n ^~ "a"' 'for strings'
mistake 'word ^< "a"' 'A string takes'
mistake 'word == ^two' 'in quotes'
mistake 'word == ^"two' 'closing quote'
mistake '^(n == 1' 'never closed'
mistake 'n == 1^)' 'has no'
mistake 'n == 1 ^n == 2' "Expected '&&'"
mistake 'n == 1 &&^' 'name of a field'
mistake 'cpus & CPUS{^9999}' 'list of'
mistake 'caller.function == ^no_such_function' 'No such function'
mistake 'minus^.function == schedule' address
open=$(printf '(%.0s' $(seq 32)) close=$(printf ')%.0s' $(seq 32))
mistake "$open^(n == 1)$close" 'More than 32'
refuses EINVAL $filter "$(printf 'n == 1 || %.0s' $(seq 410))n == 1"
has 'longer than 4095' error_log
selects "${open}n == 1$close" 1
selects "$(printf 'n == 9 || %.0s' $(seq 400))n == 1" 1

for nothing in 0 none ''; do
	put $filter 'n == 1'
	put $filter "$nothing"
	reads $filter none
done

# A system's filter goes to the events that have its fields.
put events/teller/pieces/filter 'value == 1'
put events/teller/filter 'text == "x"'
reads events/teller/text/filter 'text == "x"'
reads events/teller/fussy/filter 'text == "x"'
reads events/teller/pieces/filter 'value == 1'
refuses EINVAL events/teller/filter 'nope == 1'
reads events/teller/text/filter 'text == "x"'
put events/teller/filter 0
is cleared "$(cat events/teller/*/filter | sort -u)" none

# What is rejected displaces nothing, and is no loss.
put $filter 'n == 1'
put buffer_size_kb 8
put trace
tell count 100000
is kept "$(told)" 1
is overrun "$(cpu_stat 0 overrun)" 0
