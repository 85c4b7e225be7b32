// SPDX-License-Identifier: GPL-2.0
/*
 * Functions with awkward types. Only the BTF that the compiler makes of this is used.
 */
struct opaque;

enum mood { CALM, CROSS = -1 };

struct id {
	unsigned int val;
};

struct pair {
	long first;
	int second;
	short third;
	char fourth[2];
};

struct tight {
	char lead;
	unsigned int low : 3;
	unsigned int across : 31;
	long wide : 63;
	long after;
} __attribute__((packed));

struct node {
	struct node *next;
	const char *name;
	char label[8];
	unsigned char *bytes;
	char **names;
	int numbers[4];
	struct id owner;
	struct pair pair;
	struct tight tight;
	struct opaque *opaque;
	void *any;
	long (*call)(int n);
	enum mood mood;
	_Bool flag;
	int sign : 1;
	unsigned char bits : 5;
	__int128 huge;
	union {
		short half;
		struct {
			char one, two;
		};
	};
	char tail[];
};

struct empty {
};

long vfs_read(struct node *node, char *buf, unsigned long count, const long *pos)
{
	return node->next->flag;
}

struct node *vfs_write(struct id id, struct pair pair, _Bool flag)
{
	return 0;
}

struct id odd(struct tight tight, struct empty empty, int arg1, signed char common_pid,
	      __int128 huge)
{
	return (struct id){};
}

struct node many(int a, int b, int c, int d, struct pair split, int e, int f, int g, int h, int i,
		 int j, int k, int l, int m, int a_name_of_more_than_thirty_two_letters)
{
	return (struct node){};
}

void __probestub_sample(void *data, struct node *node, enum mood mood)
{
}

void ext4_write(void)
{
}
