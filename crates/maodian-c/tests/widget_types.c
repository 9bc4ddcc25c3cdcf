/* Implements widget types as a C game does. .ci/checks/c-api builds and runs it. */
#undef NDEBUG
#include <assert.h>
#include <maodian.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "expect.h"

#define RED 0xff0000ffu
#define GREEN 0x00ff00ffu
#define BLUE 0x0000ffffu
#define WHITE 0xffffffffu

static MaodianUi ui;
static MaodianRenderer renderer;
static char logged[1024];
static int alive, releases, measures, paints;

static void note(void *user, uint32_t level, const char *text)
{
    (void)user;
    snprintf(logged, sizeof logged, "%u %s", level, text);
}

static void release(void *user)
{
    (void)user;
    assert(alive == 0);
    releases++;
}

static void start(void)
{
    releases = measures = paints = logged[0] = 0;
    OK(maodian_create_ui(&ui));
    OK(maodian_set_log(ui, note, NULL, NULL));
    OK(maodian_resize(ui, 400, 200));
    OK(maodian_create_software_renderer(&renderer));
}

static void finish(void)
{
    assert(logged[0] == 0 || !fprintf(stderr, "the log has: %s\n", logged));
    OK(maodian_destroy_renderer(renderer, false));
    OK(maodian_destroy_ui(ui));
    assert(alive == 0);
}

static void open_widgets(const char *widgets)
{
    char layout[1024];
    snprintf(layout, sizeof layout, "<Layout>\n%s</Layout>", widgets);
    OK(maodian_open_text(ui, "main.xml", layout, NULL));
    OK(maodian_update(ui, 0));
}

static void mount(const char *path, const char *text)
{
    OK(maodian_mount_file(ui, path, (const uint8_t *)text, strlen(text)));
}

static void expect_log(const char *part)
{
    assert(strstr(logged, part) || !fprintf(stderr, "the log has: %s\n", logged));
    logged[0] = 0;
}

static MaodianWidget find(const char *id)
{
    MaodianWidget widget;
    OK(maodian_find(ui, id, &widget));
    return widget;
}

static double eval(const char *code)
{
    MaodianValue value;
    OK(maodian_eval(ui, code, &value));
    return maodian_to_number(value, -1);
}

static uint32_t pixel(uint32_t x, uint32_t y)
{
    MaodianPicture picture;
    OK(maodian_update(ui, 0));
    OK(maodian_render(ui, renderer));
    OK(maodian_software_picture(renderer, &picture));
    const uint8_t *at = picture.pixels + 4 * (y * picture.width + x);
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

/* A bar that the pointer and the right arrow fill. */
typedef struct {
    MaodianWidget knob;
    int ticks;
    char changed[32];
} Gauge;

static MaodianStatus gauge_create(void *user, MaodianUi ui, MaodianWidget me, void **instance)
{
    Gauge *gauge = calloc(1, sizeof *gauge);
    assert(user == &alive && *instance == user);
    alive++;
    *instance = gauge;
    return maodian_add_part(ui, me, "Panel", "knob", &gauge->knob);
}

static void gauge_destroy(void *user, void *instance)
{
    --*(int *)user;
    free(instance);
}

static MaodianStatus gauge_changed(void *instance, MaodianUi ui, MaodianWidget me, const char *property)
{
    Gauge *gauge = instance;
    MaodianValue level;
    snprintf(gauge->changed, sizeof gauge->changed, "%s", property);
    OK(maodian_get(ui, me, "level", &level));
    return maodian_to_number(level, 0) == 1 ? maodian_emit(ui, me, "full", maodian_nil()) : MAODIAN_OK;
}

static MaodianStatus gauge_laid_out(void *instance, MaodianUi ui, MaodianWidget me)
{
    MaodianRect rect;
    OK(maodian_rect(ui, me, false, &rect));
    return maodian_set(ui, ((Gauge *)instance)->knob, "left", maodian_number(rect.width - 4));
}

static MaodianStatus gauge_measure(void *instance, const MaodianView *view, float width, float *size)
{
    MaodianValue length;
    (void)instance;
    measures++;
    OK(maodian_view_get(view, "length", &length));
    IS(MAODIAN_ERROR_BUSY, maodian_paint_rect(view, (MaodianRect){0, 0, 1, 1}, NULL, RED));
    size[0] = (float)maodian_to_number(length, 0) * view->scale;
    size[1] = (width < 0 || width >= size[0] ? 20 : 40) * view->scale;
    return MAODIAN_OK;
}

static MaodianStatus gauge_paint(void *instance, const MaodianView *view)
{
    MaodianValue level, shape;
    uint32_t fill;
    (void)instance;
    paints++;
    OK(maodian_view_get(view, "level", &level));
    OK(maodian_view_get(view, "shape", &shape));
    OK(maodian_view_color(view, "fill", &fill));
    assert(strcmp(shape.as.text, "bar") == 0);
    IS(MAODIAN_ERROR_BUSY, maodian_remove(ui, view->widget));
    MaodianRect bar = {0, 0, view->width * (float)maodian_to_number(level, 0), view->height};
    return maodian_paint_rect(view, bar, view->radii, maodian_view_has_state(view, "hover") ? GREEN : fill);
}

static MaodianStatus gauge_input(void *instance, MaodianUi ui, MaodianWidget me, const MaodianInput *input)
{
    (void)instance;
    if (input->kind == MAODIAN_INPUT_KEY && strcmp(input->text, "right") == 0) {
        YES(maodian_edit(ui, me, "level", maodian_int(1)));
    } else if (input->kind == MAODIAN_INPUT_KEY && strcmp(input->text, "delete") == 0) {
        OK(maodian_remove(ui, me));
        assert(alive == 1);
    } else if (input->kind == MAODIAN_INPUT_MOVE && input->is_down) {
        OK(maodian_capture_pointer(ui, me, input->pointer));
        YES(maodian_edit(ui, me, "level", maodian_number(input->x / 100)));
    } else {
        return MAODIAN_OK;
    }
    return MAODIAN_YES;
}

static MaodianStatus gauge_tick(void *instance, MaodianUi ui, MaodianWidget me, double seconds)
{
    assert(seconds == 0.5);
    ((Gauge *)instance)->ticks++;
    return maodian_request_paint(ui, me);
}

static MaodianStatus gauge_call(
    void *instance, MaodianUi ui, MaodianWidget me, const char *method, const MaodianValue *arguments, size_t count)
{
    (void)instance;
    assert(strcmp(method, "ring_in") == 0);
    if (count == 0) return maodian_fail("say when");
    OK(maodian_request_tick(ui, me, maodian_to_number(arguments[0], 0)));
    return maodian_return(ui, maodian_int(7));
}

static const MaodianPropertyInfo gauge_properties[] = {
    {"level", "fraction", "0.5", "How full it is.", true},
    {"length", "distance", "100", NULL, false},
    {"fill", "color", "red", NULL, true},
    {"shape", "arc|bar", "bar", NULL, true},
};

static const MaodianWidgetType gauge_type = {
    .name = "Gauge",
    .properties = gauge_properties,
    .property_count = 4,
    .defaults = &(MaodianMemberInfo){"focusable", "true"},
    .default_count = 1,
    .events = &(MaodianMemberInfo){"full", "It has become full."},
    .event_count = 1,
    .methods = &(MaodianMemberInfo){"ring_in", NULL},
    .method_count = 1,
    .parts = &(MaodianMemberInfo){"knob", NULL},
    .part_count = 1,
    .theme = "<Layout><Style for='Gauge'><Part name='knob' size='4 4' background='white'/></Style></Layout>",
    .create = gauge_create,
    .destroy = gauge_destroy,
    .changed = gauge_changed,
    .laid_out = gauge_laid_out,
    .measure = gauge_measure,
    .paint = gauge_paint,
    .input = gauge_input,
    .tick = gauge_tick,
    .call = gauge_call,
};

static MaodianStatus add_type(MaodianWidgetType type)
{
    return maodian_register_widget_type(ui, &type, sizeof type, &alive, release);
}

static void test_measuring_and_painting(void)
{
    start();
    OK(add_type(gauge_type));
    open_widgets("<Gauge id='a'/><Gauge id='b' pos='0 50' width='60' fill='blue'/>");
    assert(eval("ui.find('a').rect.width") == 100 && eval("ui.find('b').rect.height") == 40);
    assert(pixel(45, 10) == RED && pixel(55, 10) != RED && pixel(25, 80) == BLUE && pixel(98, 2) == WHITE);

    measures = paints = 0;
    OK(maodian_set(ui, find("a"), "level", maodian_number(0.75)));
    assert(pixel(70, 10) == RED && pixel(80, 10) != RED && paints == 1 && measures == 0);
    OK(maodian_set(ui, find("a"), "length", maodian_int(120)));
    OK(maodian_set_device_scale(ui, 2));
    assert(pixel(178, 38) == RED && pixel(182, 38) != RED && pixel(238, 2) == WHITE);
    YES(maodian_pointer_move(ui, MAODIAN_MOUSE, 10, 10));
    assert(pixel(178, 38) == GREEN);

    void *instance;
    OK(maodian_instance(ui, find("a"), "Gauge", &instance));
    assert(strcmp(((Gauge *)instance)->changed, "length") == 0);
    IS(MAODIAN_ERROR_VALUE, maodian_instance(ui, find("a"), "Dial", &instance));
    finish();
    assert(releases == 1);
}

static void test_input_methods_and_events(void)
{
    void *instance;
    start();
    OK(add_type(gauge_type));
    open_widgets("<Gauge id='a' pos='20 0' level='{hp}' on-full='ui.data.fulls = 1'/>");
    YES(maodian_pointer_down(ui, MAODIAN_MOUSE, 30, 10, MAODIAN_BUTTON_LEFT));
    YES(maodian_pointer_move(ui, MAODIAN_MOUSE, 45, 90));
    YES(maodian_pointer_up(ui, MAODIAN_MOUSE, 45, 90, MAODIAN_BUTTON_LEFT));
    assert(eval("ui.data.hp") == 0.25);
    eval("ui.find('a'):focus()");
    OK(maodian_key_down(ui, "x"));
    YES(maodian_key_down(ui, "right"));
    assert(eval("ui.data.hp") == 1 && eval("ui.data.fulls") == 1);
    IS(MAODIAN_ERROR_VALUE, maodian_edit(ui, find("a"), "level", maodian_text("much")));

    assert(eval("ui.find('a'):ring_in(1)") == 7);
    OK(maodian_instance(ui, find("a"), "Gauge", &instance));
    for (int frame = 1; frame < 5; frame++) {
        OK(maodian_update(ui, 0.5));
        assert(((Gauge *)instance)->ticks == (frame >= 2));
    }
    IS(MAODIAN_ERROR_OTHER, maodian_call_method(ui, find("a"), "ring_in", NULL, 0, NULL));
    assert(strstr(maodian_last_error(), "say when"));

    YES(maodian_key_down(ui, "delete"));
    assert(alive == 0);
    finish();
}

static MaodianStatus fill_green(void *user, const MaodianView *view)
{
    IS(MAODIAN_ERROR_HANDLE, maodian_paint_rect(user, (MaodianRect){0, 0, 1, 1}, NULL, RED));
    return maodian_paint_rect(view, (MaodianRect){0, 0, 400, 400}, NULL, GREEN);
}

/* One thing in each square of 20 along the top. */
static MaodianStatus paint_sampler(void *instance, const MaodianView *view)
{
    const float round[4] = {10, 10, 10, 10};
    const MaodianMeshVertex quad[4] = {{100, 0, 0, 0, RED}, {120, 0, 1, 0, RED}, {120, 20, 1, 1, RED}, {100, 20, 0, 1, RED}};
    const MaodianMeshVertex mesh[3] = {{180, 0, 0, 0, WHITE}, {200, 0, 1, 0, WHITE}, {180, 20, 0, 1, WHITE}};
    const uint32_t indices[3] = {0, 1, 2};
    const MaodianSprite sprite = {210, 10, 14, 45, WHITE};
    const MaodianStrokeStyle dashed = {.width = 6, .dashes = (float[]){8, 4}, .dash_count = 2};
    const MaodianTextStyle title = {.size = 32, .color = WHITE, .pivot = {0, 1}};
    float small[2], large[2];
    (void)instance;
    OK(maodian_paint_rect(view, (MaodianRect){0, 0, 20, 20}, round, RED));
    OK(maodian_paint_fill(view, (MaodianRect){20, 0, 20, 20}, NULL, "linear-gradient(red 50%, blue 50%)"));
    OK(maodian_paint_border(view, (MaodianRect){40, 0, 20, 20}, NULL, 3, GREEN));
    OK(maodian_paint_shadow(view, (MaodianRect){62, 2, 16, 16}, NULL, 2, BLUE));
    OK(maodian_paint_line(view, 83, 3, 97, 17, 5, GREEN));
    OK(maodian_paint_quad(view, quad));
    OK(maodian_paint_image(view, "blue.svg", (MaodianRect){120, 0, 20, 20}, WHITE, &(MaodianImageStyle){.mode = "contain"}));
    OK(maodian_paint_path(view, "M140 0h20v20h-20z M145 5h10v10h-10z", "lime", true));
    OK(maodian_paint_stroke(view, "M160 10h20", "red", &dashed));
    OK(maodian_paint_triangles(view, mesh, 3, indices, 3, "blue.svg", false));
    OK(maodian_paint_sprites(view, &sprite, 1, "blue.svg", false));
    OK(maodian_paint_clipped(view, (MaodianRect){220, 0, 10, 20}, fill_green, (void *)view));
    OK(maodian_paint_filled(view, (MaodianRect){0, 0, 400, 400}, 0, "left", fill_green, (void *)view));
    OK(maodian_paint_text(view, "Gauge", 0, 80, &title));
    OK(maodian_measure_text(view, "Gauge", NULL, small));
    OK(maodian_measure_text(view, "Gauge", &title, large));
    assert(small[0] > 0 && large[0] > 1.5 * small[0]);
    OK(maodian_measure_image(view, "blue.svg", small));
    assert(small[0] == 8 && small[1] == 8);

    IS(MAODIAN_ERROR_ARGUMENT, maodian_paint_rect(view, (MaodianRect){NAN, 0, 1, 1}, NULL, RED));
    IS(MAODIAN_ERROR_ARGUMENT, maodian_paint_triangles(view, mesh, 2, indices, 3, NULL, false));
    IS(MAODIAN_ERROR_ARGUMENT, maodian_paint_quad(view, NULL));
    IS(MAODIAN_ERROR_VALUE, maodian_paint_path(view, "no path", "red", false));
    IS(MAODIAN_ERROR_UNKNOWN, maodian_view_color(view, "absent", &(uint32_t){0}));
    return maodian_paint_extent(view, (MaodianRect){0, 0, 240, 80});
}

static MaodianStatus covers_left(void *instance, const MaodianView *view, float x, float y)
{
    (void)instance;
    (void)y;
    return x < view->width / 2 ? MAODIAN_YES : MAODIAN_OK;
}

static void test_all_that_it_can_paint(void)
{
    start();
    mount("blue.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><path d='M0 0h8v8h-8z' fill='#00f'/></svg>");
    OK(add_type((MaodianWidgetType){.name = "Sampler", .paint = paint_sampler, .covers = covers_left}));
    open_widgets("<Sampler size='240 80' hit='shape'/>");
    const uint32_t none = pixel(399, 199);
    const uint32_t expected[][3] = {
        {10, 10, RED},    {1, 1, none},    {30, 3, RED},    {30, 17, BLUE},  {41, 10, GREEN},  {50, 10, none},
        {70, 10, BLUE},   {90, 10, GREEN}, {110, 10, RED},  {130, 10, BLUE}, {142, 10, GREEN}, {150, 10, none},
        {164, 10, RED},   {170, 10, none}, {184, 4, BLUE},  {196, 16, none}, {210, 10, BLUE},  {203, 3, none},
        {225, 10, GREEN}, {235, 10, none},
    };
    for (size_t at = 0; at < sizeof expected / sizeof *expected; at++) {
        uint32_t found = pixel(expected[at][0], expected[at][1]);
        assert(found == expected[at][2] || !fprintf(stderr, "%08x at %u %u\n", found, expected[at][0], expected[at][1]));
    }
    int lit = 0;
    for (uint32_t x = 0; x < 40; x++) lit += pixel(x, 62) != none;
    assert(lit > 4);
    YES(maodian_pointer_move(ui, MAODIAN_MOUSE, 100, 40));
    OK(maodian_pointer_move(ui, MAODIAN_MOUSE, 140, 40));
    finish();
}

static MaodianView kept_view;

static MaodianStatus paint_badly(void *instance, const MaodianView *view)
{
    (void)instance;
    kept_view = *view;
    return maodian_paint_fill(view, (MaodianRect){0, 0, 1, 1}, NULL, "linear-gradient(");
}

static MaodianStatus create_badly(void *user, MaodianUi ui, MaodianWidget me, void **instance)
{
    (void)user, (void)ui, (void)me, (void)instance;
    return maodian_fail("no memory for it");
}

static void test_mistakes(void)
{
    const MaodianPropertyInfo faulty[] = {
        {"zoom", "nubmer", NULL, NULL, false},
        {"zoom", "number", "near", NULL, false},
        {"opacity", "number", NULL, NULL, false},
        {"two words", "number", NULL, NULL, false},
    };
    MaodianWidget widget;
    MaodianStats stats;
    start();
    IS(MAODIAN_ERROR_ARGUMENT, maodian_register_widget_type(ui, &gauge_type, 8, NULL, release));
    IS(MAODIAN_ERROR_ARGUMENT, add_type((MaodianWidgetType){0}));
    IS(MAODIAN_ERROR_ARGUMENT, add_type((MaodianWidgetType){.name = "Map", .flags = 1 << 20}));
    IS(MAODIAN_ERROR_VALUE, add_type((MaodianWidgetType){.name = "Button"}));
    IS(MAODIAN_ERROR_VALUE, add_type((MaodianWidgetType){.name = "Style"}));
    for (int at = 0; at < 4; at++) {
        MaodianWidgetType type = {.name = "Map", .properties = faulty + at, .property_count = 1};
        IS(at == 0 ? MAODIAN_ERROR_UNKNOWN : MAODIAN_ERROR_VALUE, add_type(type));
    }
    assert(releases == 9);

    OK(add_type((MaodianWidgetType){.name = "Unmade", .create = create_badly, .destroy = gauge_destroy}));
    IS(MAODIAN_ERROR_OTHER, maodian_create(ui, "Unmade", &widget));
    assert(strstr(maodian_last_error(), "no memory for it"));
    OK(maodian_stats(ui, &stats, sizeof stats));
    assert(stats.widgets == 0);

    OK(add_type((MaodianWidgetType){.name = "Map", .paint = paint_badly}));
    open_widgets("<Map size='9 9'/>");
    expect_log("main.xml:2");
    IS(MAODIAN_ERROR_HANDLE, maodian_paint_rect(&kept_view, (MaodianRect){0, 0, 1, 1}, NULL, RED));
    finish();
}

static void test_it_replaces_its_description(void)
{
    start();
    mount("maodian.toml", "[widgets.Sampler]\nproperties = { zoom = 'number' }");
    mount("main.xml", "<Layout><Sampler size='240 80' hit='shape'/></Layout>");
    OK(maodian_open_project(ui, NULL));
    OK(maodian_update(ui, 0));
    YES(maodian_pointer_move(ui, MAODIAN_MOUSE, 140, 40));
    OK(add_type((MaodianWidgetType){.name = "Sampler", .covers = covers_left}));
    expect_log("has no property `zoom`");
    OK(maodian_pointer_move(ui, MAODIAN_MOUSE, 141, 40));
    finish();
}

static void test_candidates(void)
{
    const char *items[] = {"one", "two"};
    start();
    open_widgets("<Style for='ImeCandidates' background='red' padding='20'/><Edit id='e' size='100 30'/>");
    eval("ui.find('e'):focus()");
    YES(maodian_ime_preedit(ui, "o", 1));
    OK(maodian_ime_candidates(ui, items, 2, -1, 0, 0));
    assert(pixel(60, 45) == RED);
    IS(MAODIAN_ERROR_ARGUMENT, maodian_ime_candidates(ui, NULL, 2, 0, 0, 0));
    OK(maodian_ime_candidates(ui, NULL, 0, 0, 0, 0));
    assert(pixel(60, 45) != RED);
    finish();
}

int main(void)
{
    test_measuring_and_painting();
    test_input_methods_and_events();
    test_all_that_it_can_paint();
    test_mistakes();
    test_it_replaces_its_description();
    test_candidates();
    puts("widget types: passed");
    return 0;
}
