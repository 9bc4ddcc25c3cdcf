// A widget type of the engine's own: `<Radar bearing="40" blips="3"/>`.
#pragma once

#include <cmath>
#include <iterator>

#include "support.h"

namespace radar {

inline double number(const MaodianView *view, const char *property)
{
    MaodianValue value;
    check(maodian_view_get(view, property, &value));
    return maodian_to_number(value, 0);
}

inline MaodianStatus measure(void *, const MaodianView *view, float, float *size)
{
    size[0] = size[1] = 104 * view->scale;
    return MAODIAN_OK;
}

inline MaodianStatus paint(void *, const MaodianView *view)
{
    const uint32_t dark = 0x0F2A22FF, green = 0x43B977FF, faint = 0x43B97755, red = 0xFF6B5EFF;
    const float middle = view->width / 2;
    // A square whose corners are rounded by this much is a circle.
    const float round[4] = {middle, middle, middle, middle};
    auto square = [](float x, float y, float radius) { return MaodianRect{x - radius, y - radius, radius * 2, radius * 2}; };

    check(maodian_paint_rect(view, square(middle, middle, middle), round, dark));
    check(maodian_paint_border(view, square(middle, middle, middle), round, 2 * view->scale, green));
    check(maodian_paint_border(view, square(middle, middle, middle / 2), round, view->scale, faint));

    const float bearing = float(number(view, "bearing")) * 3.14159f / 180, reach = middle * 0.95f;
    const float tip_x = middle + reach * std::sin(bearing), tip_y = middle - reach * std::cos(bearing);
    check(maodian_paint_line(view, middle, middle, tip_x, tip_y, 2 * view->scale, green));

    const int blips = int(number(view, "blips"));
    for (int blip = 0; blip < blips; blip++) {
        float x = middle * (1 + 0.7f * std::cos(blip * 2.4f)), y = middle * (1 + 0.7f * std::sin(blip * 2.4f));
        check(maodian_paint_rect(view, square(x, y, 4 * view->scale), round, red));
    }
    return MAODIAN_OK;
}

inline void register_type(MaodianUi ui)
{
    const MaodianPropertyInfo properties[] = {
        {"bearing", "number", "0", "Where the player looks, in degrees from north.", true},
        {"blips", "integer", "0", "How many enemies are near.", true},
    };
    MaodianWidgetType type{};
    type.name = "Radar";
    type.doc = "Shows where the player looks, and the enemies nearby.";
    type.properties = properties;
    type.property_count = std::size(properties);
    type.measure = measure;
    type.paint = paint;
    check(maodian_register_widget_type(ui, &type, sizeof type, nullptr, nullptr));
}

} // namespace radar
