/* SPDX-License-Identifier: GPL-2.0 */
/* The functions of subject.ko that other test modules hook. */
#ifndef _TEST_SUBJECT_H
#define _TEST_SUBJECT_H

long subject_leaf(long value);
long subject_sum(long a, long b, long c, long d, long e, long f, long g, long h);

#endif /* _TEST_SUBJECT_H */
