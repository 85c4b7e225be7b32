/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _HIST_LINES_H
#define _HIST_LINES_H

void test_lines(void);

#endif /* _HIST_LINES_H */
