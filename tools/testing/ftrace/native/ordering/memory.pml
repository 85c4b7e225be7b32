/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Weak memory, for one CPU that stores and another that only loads.
 *
 * The writer learns nothing from the reader, so it runs first, to its end, and
 * leaves a history of its stores. Each load of the reader may then return any
 * store to its place, however old or new, but for these rules. Every
 * interleaving is among those choices, and so is a writer that stops half way.
 *
 * - Coherence: a load returns nothing older than an earlier load of its place did.
 * - Each store has a floor. For a release, that is all the stores before it. For
 *   any other, even a later one to the same place, it is those before the last
 *   smp_wmb().
 * - A load that is ordered after another returns nothing that was overwritten
 *   below the floor of the store that the other returned. Only three things order
 *   loads: the first is an acquire, an smp_rmb() lies between them, or the first
 *   gave the pointer that the second goes through. A branch orders nothing.
 *
 * In the terms of Linux's tools/memory-model/linux-kernel.cat, these are the axiom
 * "coherence", and those cycles of "happens-before" that have one "prop" edge (fre,
 * then wmb or po-rel, then rfe) and a chain of acq-po, rmb and addr.
 *
 * This allows more than Linux's model does, which can only raise a false alarm:
 * - Cycles with several "prop" edges are not ruled out.
 * - An address depends on a pointer, but not on an index.
 * - local_t orders nothing, as Documentation/core-api/local_ops.rst has it, though
 *   on ARM local_cmpxchg() happens to be a full barrier.
 *
 * And it leaves out:
 * - The compiler. A plain access is taken for READ_ONCE() or WRITE_ONCE(), so none
 *   is torn, repeated or invented, and no data race is flagged. Linux's model would
 *   flag the loads that was_reused() discards, as it does a seqcount's. An interrupt
 *   sees its own CPU's stores in program order, so barrier() has no part here.
 * - Stores by the reader and a third CPU, and with them load buffering,
 *   cumulativity, smp_mb(), locks and grace periods.
 *
 * The includer defines PLACES, and an inline after_store().
 */
#define STORES_MAX	255
#define LINES_MAX	1000

#define larger(a, b)	((a) > (b) -> (a) : (b))

/* Barriers are known by their line in the includer. A removed one leaves a relaxed access. */
hidden byte removed[LINES_MAX];

/* The writer takes one path, once, so what it leaves need not be in the checker's states. */
typedef Store {
	byte place;
	byte value;
	byte floor;	/* the stores before this index come first */
	byte next;	/* the one that overwrites it, or 0 */
	byte era
};
hidden Store history[STORES_MAX];
hidden byte newest[PLACES];
hidden byte fenced;
byte stores;

/* The includer's clock. The writer has come at least as far as era_reached. */
hidden byte era;
byte era_reached;

byte oldest[PLACES];	/* the oldest store that a load may return */
byte seen;		/* the floor that holds for every load from here on */
byte pending;		/* the floor that an smp_rmb() would make hold */
byte pick;

#define own(at)				history[newest[at]].value
#define store_plain(at, v)		store(__LINE__, at, v, false)
#define WRITE_ONCE(at, v)		store(__LINE__, at, v, false)
#define local_cmpxchg(at, v)		store(__LINE__, at, v, false)
#define local_inc(at)			store(__LINE__, at, own(at) + 1, false)
#define smp_store_release(at, v)	store(__LINE__, at, v, !removed[__LINE__])
#define rcu_assign_pointer(at, v)	smp_store_release(at, v)
#define smp_wmb()			fenced = (removed[__LINE__] -> fenced : stores)

/*
 * A load of @at into @to. @via is the floor that came with the pointer in its
 * address, or 0. A load of a pointer leaves that floor in @gives.
 */
hidden byte unused;
#define load_plain(at, to, via)			load(__LINE__, at, to, via, unused, false)
#define local_read(at, to)			load(__LINE__, at, to, 0, unused, false)
#define READ_ONCE(at, to, via, gives)		load(__LINE__, at, to, via, gives, false)
#define rcu_dereference(at, to, gives)		load(__LINE__, at, to, 0, gives, false)
#define rcu_access_pointer(at, to)		load(__LINE__, at, to, 0, unused, false)
#define smp_load_acquire(at, to, via, gives)	\
	load(__LINE__, at, to, via, gives, !removed[__LINE__])
#define smp_rmb()				d_step { catch_up(!removed[__LINE__] * pending) }

/* Memory starts as zeroes. */
inline start_memory()
{
	for (stores : 0 .. PLACES - 1) {
		history[stores].place = stores;
		newest[stores] = stores;
		oldest[stores] = stores
	}
}

inline store(store_line, store_at, store_value, releases)
{
	d_step {
		assert(stores < STORES_MAX);
		history[stores].place = store_at;
		history[stores].value = store_value;
		history[stores].floor = (releases -> stores : fenced);
		history[stores].era = era;
		history[newest[history[stores].place]].next = stores;
		newest[history[stores].place] = stores;
		printf("ring.pml:%d: store %d, of %d\n", store_line, stores, history[stores].value);
		stores++
	}
	after_store()
}

inline catch_up(upto)
{
	do
	:: seen < upto ->
		oldest[history[seen].place] = larger(oldest[history[seen].place], seen);
		seen++
	:: else -> break
	od;
	skip
}

hidden byte brought;

inline load(load_line, load_at, load_to, load_via, load_gives, acquires)
{
	atomic {
		pick = oldest[load_at];
		do
		:: history[pick].next -> pick = history[pick].next
		:: !history[pick].next || history[pick].next >= load_via -> break
		od;
		skip;
		d_step {
			oldest[history[pick].place] = pick;
			era_reached = larger(era_reached, history[pick].era);
			brought = larger(history[pick].floor, load_via);
			pending = larger(pending, brought);
			catch_up(acquires * brought);
			load_to = history[pick].value;
			load_gives = (brought > seen -> brought : 0);
			printf("ring.pml:%d: loads %d, from store %d\n", load_line, load_to, pick);
			pick = 0
		}
	}
}
