// SPDX-License-Identifier: GPL-2.0
#include "machine.h"

int main(void)
{
	if (STEPPED) {
		test_resets_at_any_moment();
		return 0;
	}
	test_version_1();
	test_resets();
	test_damage();
	return 0;
}
