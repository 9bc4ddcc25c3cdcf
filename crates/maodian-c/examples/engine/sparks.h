// The engine's own particles, which it draws at the widget that has `host-draw`.
#pragma once

#include <algorithm>
#include <cmath>

#include "support.h"

// Adds light to the software renderer's picture. On a GPU, this is where the engine would make its own draw calls.
inline void draw_sparks(const MaodianHostDraw &place, uint32_t picture_width, double time)
{
    const int count = 260;
    const float glow[3] = {255, 170, 60};
    const auto [left, top, width, height] = place.scissor;
    const float *to_screen = place.transform;
    for (int spark = 0; spark < count; spark++) {
        // Each flies from the middle to the edge, and starts again.
        float age = float(std::fmod(time * 0.5 + double(spark) / count, 1.0)), angle = spark * 2.39996f;
        float x = place.size[0] * (0.5f + 0.48f * age * std::cos(angle));
        float y = place.size[1] * (0.5f + 0.45f * age * std::sin(angle));
        float screen_x = to_screen[0] * x + to_screen[2] * y + to_screen[4];
        float screen_y = to_screen[1] * x + to_screen[3] * y + to_screen[5];

        const int radius = 4;
        for (int row = int(screen_y) - radius; row <= int(screen_y) + radius; row++) {
            for (int column = int(screen_x) - radius; column <= int(screen_x) + radius; column++) {
                if (uint32_t(column) - left >= width || uint32_t(row) - top >= height) continue;
                float nearness = std::max(0.0f, 1 - std::hypot(column + 0.5f - screen_x, row + 0.5f - screen_y) / radius);
                float light = nearness * nearness * 2 * (1 - age * age) * place.opacity;
                uint8_t *pixel = place.pixels + (size_t(row) * picture_width + column) * 4;
                for (int channel = 0; channel < 3; channel++) {
                    pixel[channel] = uint8_t(std::min(255.0f, pixel[channel] + glow[channel] * light));
                }
            }
        }
    }
}
