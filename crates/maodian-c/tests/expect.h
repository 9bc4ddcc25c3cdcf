/* How the C tests check a call's status. */
#ifndef EXPECT_H
#define EXPECT_H

#include <maodian.h>
#include <stdio.h>
#include <stdlib.h>

#define IS(expected, call) expect(expected, call, __LINE__)
#define OK(call) IS(MAODIAN_OK, call)
#define YES(call) IS(MAODIAN_YES, call)

static void expect(MaodianStatus expected, MaodianStatus status, int line)
{
    if (status != expected) {
        fprintf(stderr, "line %d: status %d, not %d: %s\n", line, status, expected, maodian_last_error());
        exit(1);
    }
}

#endif
