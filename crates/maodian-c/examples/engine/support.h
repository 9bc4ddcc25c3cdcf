// What every part of the example uses.
#pragma once

#include <maodian.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

inline void check(MaodianStatus status)
{
    if (status < 0) {
        std::fprintf(stderr, "%s\n", maodian_last_error());
        std::exit(1);
    }
}

// Premultiplied RGBA rows from the top.
struct Bitmap {
    uint32_t width = 0, height = 0;
    std::vector<uint8_t> pixels;
};
