#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# scripts/recordmcount on ARM and Thumb-2 objects of both byte orders. The oracle is the
# disassembly of the linked program: its table must list each call of the hook, and no more.
ARCH=arm
. "$(dirname "$0")/../arch.sh"

need_compiler
need libelf-dev
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
gcc -O1 -Wall -Wextra -Werror -fsanitize=address,undefined -fno-sanitize-recover=all \
	"$top/scripts/recordmcount.c" -o recordmcount -lelf

cat >sample.c <<'END'
int g(int);
__attribute__((weak, section(".init.text"))) int early(int x) { return g(x) + 1; }
int first(int x) { return g(x) * 2; }
int leaf(int x) { return x * 3; }
__attribute__((cold)) int large(int x) { volatile char room[5000]; return room[g(x)]; }
__attribute__((no_instrument_function)) int g(int x) { return x; }
__attribute__((no_instrument_function)) void *address(void)
{
	extern void __gnu_mcount_nc(void);
	return __gnu_mcount_nc;
}
END
echo 'void __gnu_mcount_nc(void) { }' >hook.c

for flags in {-marm,-mthumb}\ {-mlittle-endian,-mbig-endian}\ {-g,-ffunction-sections}; do
	read -ra compile <<<"${cross}gcc -O2 -fno-pic -no-pie -nostdlib $flags"
	"${compile[@]}" -pg -c sample.c
	ASAN_OPTIONS=detect_leaks=0 ./recordmcount sample.o
	"${compile[@]}" -Wl,--fatal-warnings,-e,first sample.o hook.c -o program

	"${cross}objdump" -d program | awk '/\tbl\t.*<__gnu_mcount_nc>/ { print $1 }' | sort >calls
	"${cross}objcopy" -O binary -j __mcount_loc program table
	[[ $flags == *big* ]] && order=big || order=little
	od -An -v -w4 -tx4 --endian="$order" table | sed -E 's/^ 0*(.*)/\1:/' | sort >listed
	[[ $(wc -l <calls) == 4 ]] || die "$flags: the sample has not four calls"
	diff calls listed || die "$flags: the table differs"
done
