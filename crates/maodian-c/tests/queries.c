/* Asks a UI about its widgets, screen and settings, as a C game does. */
#undef NDEBUG
#include <assert.h>
#include <string.h>

#include "expect.h"

static MaodianUi ui;

static void open_ui(const char *layout)
{
    OK(maodian_create_ui(&ui));
    OK(maodian_set_system_fonts(ui, false));
    OK(maodian_resize(ui, 200, 100));
    OK(maodian_open_text(ui, "main.xml", layout, NULL));
    OK(maodian_update(ui, 0));
}

static MaodianWidget find(const char *id)
{
    MaodianWidget widget;
    OK(maodian_find(ui, id, &widget));
    return widget;
}

static void mount(const char *path, const char *text)
{
    OK(maodian_mount_file(ui, path, text, strlen(text)));
}

static bool is_list_of(MaodianValue list, const char *only)
{
    return list.kind == MAODIAN_LIST && list.length == 1 && strcmp(list.as.items[0].as.text, only) == 0;
}

/* Keeps its first argument, which must point at nothing, in `user`. */
static MaodianStatus keep_argument(void *user, MaodianUi caller, const MaodianValue *arguments, size_t count)
{
    assert(caller == ui && count > 0);
    *(MaodianValue *)user = arguments[0];
    return MAODIAN_OK;
}

static void test_widgets(void)
{
    open_ui("<Layout><Component name='Card'><Panel><Label id='title' text='{gold}'/></Panel></Component>"
            "<Panel id='box' pos='10 10' size='100 80'><Card id='card'/><Slider id='volume' pos='5 6' size='150 20'/></Panel>"
            "<Panel id='cover' modal='true' visible='false'/></Layout>");
    MaodianWidget box = find("box"), volume = find("volume"), title = find("card/title"), found;
    MaodianRect rect;
    float width, height;
    YES(maodian_previous_sibling(ui, volume, &found));
    assert(found == find("card"));
    YES(maodian_part(ui, volume, "thumb", &found));
    YES(maodian_is_within(ui, found, box));
    OK(maodian_is_within(ui, box, found));
    OK(maodian_find_in(ui, title, "title", &found));
    assert(found == title);
    IS(MAODIAN_ERROR_UNKNOWN, maodian_find_in(ui, box, "title", &found));
    OK(maodian_tooltip(ui, &found));

    OK(maodian_local_rect(ui, volume, &rect));
    OK(maodian_content_extent(ui, box, &width, &height));
    assert(rect.x == 5 && rect.y == 6 && width == 155);
    OK(maodian_set_animated(ui, box, "width", maodian_int(60)));
    OK(maodian_local_rect(ui, box, &rect));
    assert(rect.width == 60);

    YES(maodian_has_property(ui, volume, "max"));
    OK(maodian_has_property(ui, box, "max"));
    YES(maodian_is_bound(ui, title, "text"));
    YES(maodian_is_set(ui, box, "pos"));
    OK(maodian_is_set(ui, box, "opacity"));
    OK(maodian_is_leaving(ui, box));

    const char *sound;
    OK(maodian_play_sound(ui, "ping", box));
    YES(maodian_next_sound(ui, &sound, &found));
    assert(strcmp(sound, "ping") == 0 && found == box);

    YES(maodian_navigate(ui, "down"));
    YES(maodian_focused(ui, &found));
    OK(maodian_offer_key(ui, "f5"));
    OK(maodian_is_behind_modal(ui, volume));
    OK(maodian_set(ui, find("cover"), "visible", maodian_bool(true)));
    YES(maodian_is_behind_modal(ui, volume));
    OK(maodian_detach(ui, volume));
    YES(maodian_is_alive(ui, volume));
    OK(maodian_is_shown(ui, volume));
    OK(maodian_destroy_ui(ui));
}

static void test_observers_and_animation(void)
{
    open_ui("<Layout><Panel id='a' size='10 10'/></Layout>");
    MaodianValue heard = maodian_nil();
    MaodianObserver observer;
    OK(maodian_set_data(ui, "gold", maodian_int(3)));
    OK(maodian_observe(ui, "gold * 2", keep_argument, &heard, NULL, &observer));
    OK(maodian_update(ui, 0));
    assert(maodian_to_number(heard, 0) == 6);
    OK(maodian_stop_observing(ui, observer));
    IS(MAODIAN_ERROR_HANDLE, maodian_stop_observing(ui, observer));
    OK(maodian_set_data(ui, "gold", maodian_int(4)));
    OK(maodian_update(ui, 0));
    assert(maodian_to_number(heard, 0) == 6);

    MaodianField faded[] = {{"opacity", maodian_int(0)}};
    MaodianTween tween = {.to = maodian_map(faded, 1), .seconds = 2};
    MaodianAnimation fade;
    double time, duration;
    OK(maodian_tween(ui, find("a"), &tween, sizeof tween, &fade));
    YES(maodian_when_ended(ui, fade, keep_argument, &heard, NULL));
    OK(maodian_update(ui, 0.5));
    OK(maodian_animation_time(ui, fade, &time, &duration));
    assert(time == 0.5 && duration == 2);
    OK(maodian_stop_animations(ui, find("a")));
    OK(maodian_update(ui, 0.25));
    assert(heard.kind == MAODIAN_BOOL && !heard.as.boolean);
    OK(maodian_time(ui, &time));
    assert(time == 0.75);
    OK(maodian_destroy_ui(ui));
}

static void test_the_screen_and_input(void)
{
    open_ui("<Layout><Button id='a' size='20 20'/></Layout>");
    uint32_t width, height;
    float scale, x, y;
    MaodianRect area;
    MaodianValue data;
    const char *action;
    OK(maodian_pad_stick(ui, MAODIAN_STICK_LEFT, 1, 0));
    OK(maodian_update(ui, 0.1));
    IS(MAODIAN_ERROR_ARGUMENT, maodian_next_unused_pad_action(ui, NULL));
    while (maodian_next_unused_pad_action(ui, &action) == MAODIAN_YES) assert(strcmp(action, "right") == 0);
    OK(maodian_pad_cancel(ui));

    OK(maodian_set_fit(ui, MAODIAN_FIT_WIDTH, 100, 100));
    IS(MAODIAN_ERROR_ARGUMENT, maodian_set_fit(ui, 5, 100, 100));
    OK(maodian_window_size(ui, &width, &height));
    OK(maodian_device_scale(ui, &scale));
    assert(width == 200 && height == 100 && scale == 1);
    OK(maodian_set_safe_insets(ui, 20, 0, 0, 0));
    OK(maodian_safe_area(ui, &area));
    assert(area.x == 10 && area.height == 50);
    OK(maodian_set_keyboard_height(ui, 40));
    OK(maodian_keyboard_area(ui, &area));
    assert(area.height == 30);

    OK(maodian_update(ui, 0));
    YES(maodian_pointer_down(ui, MAODIAN_MOUSE, 30, 10, MAODIAN_BUTTON_LEFT));
    OK(maodian_pointer_position(ui, &x, &y));
    assert(x == 15 && y == 5);
    OK(maodian_dragged(ui, &data));
    YES(maodian_start_drag(ui, find("a"), maodian_int(7)));
    YES(maodian_dragged(ui, &data));
    assert(data.as.integer == 7);
    OK(maodian_destroy_ui(ui));
}

static void test_projects_and_settings(void)
{
    MaodianValue list;
    MaodianWidget widget;
    const char *name;
    uint32_t color;
    OK(maodian_create_ui(&ui));
    mount("maodian.toml", "format = 1");
    mount("main.xml", "<Layout><Panel/></Layout>");
    mount("meter/main.xml", "<Layout><Panel/></Layout>");
    mount("languages/de/main.ftl", "hello = Hallo");
    OK(maodian_load_project(ui, &name));
    OK(maodian_layouts(ui, &list));
    assert(strcmp(name, "main.xml") == 0 && list.length == 0);

    MaodianField stacked[] = {{"stack", maodian_bool(true)}}, confined[] = {{"sandbox", maodian_bool(true)}};
    OK(maodian_open_with(ui, name, maodian_nil(), maodian_map(stacked, 1), &widget));
    OK(maodian_layouts(ui, &list));
    assert(is_list_of(list, "main.xml"));
    OK(maodian_stack(ui, &list));
    assert(is_list_of(list, "main.xml"));
    OK(maodian_add_on_of(ui, widget, &name));
    OK(maodian_open_with(ui, "meter/main.xml", maodian_nil(), maodian_map(confined, 1), &widget));
    YES(maodian_add_on_of(ui, widget, &name));
    OK(maodian_add_ons(ui, &list));
    assert(is_list_of(list, name));

    OK(maodian_languages(ui, &list));
    assert(is_list_of(list, "de"));
    OK(maodian_set_language(ui, "de"));
    OK(maodian_language(ui, &name));
    assert(strcmp(name, "de") == 0);
    OK(maodian_set_palette(ui, "light"));
    OK(maodian_palette_name(ui, &name));
    assert(strcmp(name, "light") == 0);
    OK(maodian_theme(ui, &name));
    assert(strcmp(name, "light") == 0);
    OK(maodian_palette_color(ui, "surface", &color));
    assert(color == 0xFFFFFFFF);
    assert(maodian_register_font(ui, "no font", 7) < 0);
    OK(maodian_set_limit(ui, "group_bytes", 1 << 20));
    OK(maodian_destroy_ui(ui));
}

static void test_one_ui_inside_another(void)
{
    open_ui("<Layout><Panel size='10 10' background='#ff0000'/></Layout>");
    MaodianUi inner = ui;
    open_ui("<Layout><Panel id='window' pos='20 0' size='50 50' background='#0000ff'/></Layout>");
    MaodianRenderer renderer;
    MaodianPicture picture;
    OK(maodian_create_software_renderer(&renderer));
    IS(MAODIAN_ERROR_ARGUMENT, maodian_embed(ui, find("window"), ui, 0, 0, 1));
    for (int is_shown = 1; is_shown >= 0; is_shown--) {
        OK(maodian_embed(ui, find("window"), is_shown ? inner : 0, 5, 0, 2));
        OK(maodian_update(ui, 0));
        OK(maodian_render(ui, renderer));
        OK(maodian_software_picture(renderer, &picture));
        const uint8_t *row = picture.pixels + 15 * picture.width * 4;
        assert(row[22 * 4] == 0 && row[42 * 4] == 255 * is_shown && row[47 * 4] == 0);
    }
    OK(maodian_destroy_renderer(renderer, false));
    OK(maodian_destroy_ui(inner));
    OK(maodian_destroy_ui(ui));
}

int main(void)
{
    test_widgets();
    test_observers_and_animation();
    test_the_screen_and_input();
    test_projects_and_settings();
    test_one_ui_inside_another();
    puts("queries: passed");
    return 0;
}
