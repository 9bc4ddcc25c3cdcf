/* Uses the API as a C game does, beside a Lua of the game's own. .ci/checks/c-api builds and runs it. */
#undef NDEBUG
#include <assert.h>
#include <lauxlib.h>
#include <maodian.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "expect.h"

static int releases, calls;
static char logged[1024];

static void release(void *user)
{
    (void)user;
    releases++;
}

static void note(void *user, uint32_t level, const char *text)
{
    (void)user;
    snprintf(logged, sizeof logged, "%u %s", level, text);
}

static MaodianUi open_ui(const char *widgets)
{
    char layout[1024];
    MaodianUi ui;
    snprintf(layout, sizeof layout, "<Layout>%s</Layout>", widgets);
    releases = calls = logged[0] = 0;
    OK(maodian_create_ui(&ui));
    OK(maodian_set_system_fonts(ui, false));
    OK(maodian_set_log(ui, note, NULL, NULL));
    OK(maodian_resize(ui, 200, 100));
    OK(maodian_open_text(ui, "main.xml", layout, NULL));
    OK(maodian_update(ui, 0));
    return ui;
}

static MaodianWidget find(MaodianUi ui, const char *id)
{
    MaodianWidget widget;
    OK(maodian_find(ui, id, &widget));
    return widget;
}

static MaodianValue get(MaodianUi ui, const char *id, const char *name)
{
    MaodianValue value;
    OK(maodian_get(ui, find(ui, id), name, &value));
    return value;
}

static bool is_text(MaodianValue value, const char *text)
{
    return value.kind == MAODIAN_TEXT && value.length == strlen(text) && strcmp(value.as.text, text) == 0;
}

static void click(MaodianUi ui, float x, float y)
{
    YES(maodian_pointer_down(ui, MAODIAN_MOUSE, x, y, MAODIAN_BUTTON_LEFT));
    YES(maodian_pointer_up(ui, MAODIAN_MOUSE, x, y, MAODIAN_BUTTON_LEFT));
}

static void *use_elsewhere(void *ui)
{
    IS(MAODIAN_ERROR_HANDLE, maodian_update(*(MaodianUi *)ui, 0));
    return NULL;
}

static void test_mistakes_are_error_codes(void)
{
    MaodianUi ui = open_ui("<Label id='a'/>");
    MaodianWidget label = find(ui, "a"), other;
    MaodianValue value = {.kind = 99}, loop = maodian_list(&loop, 1);
    IS(MAODIAN_ERROR_ARGUMENT, maodian_create_ui(NULL));
    IS(MAODIAN_ERROR_ARGUMENT, maodian_find(ui, NULL, &other));
    IS(MAODIAN_ERROR_ARGUMENT, maodian_get(ui, label, "text", NULL));
    IS(MAODIAN_ERROR_ARGUMENT, maodian_set(ui, label, "text", maodian_text("\xc4\xe3")));
    IS(MAODIAN_ERROR_ARGUMENT, maodian_set_data(ui, "a", value));
    IS(MAODIAN_ERROR_ARGUMENT, maodian_set_data(ui, "a", maodian_list(NULL, 2)));
    IS(MAODIAN_ERROR_ARGUMENT, maodian_pointer_down(ui, MAODIAN_MOUSE, 0, 0, 17));
    IS(MAODIAN_ERROR_ARGUMENT, maodian_on(ui, label, "click", NULL, NULL, release, NULL));
    IS(MAODIAN_ERROR_LIMIT, maodian_set_data(ui, "a", loop));
    IS(MAODIAN_ERROR_VALUE, maodian_set(ui, label, "width", maodian_text("wide")));
    IS(MAODIAN_ERROR_UNKNOWN, maodian_set(ui, label, "txet", maodian_nil()));
    assert(strstr(maodian_last_error(), "did you mean `text`?"));
    IS(MAODIAN_ERROR_FILE, maodian_open_text(ui, "b.xml", "<Layout>\n<Buton/></Layout>", NULL));
    assert(strstr(maodian_last_error(), "b.xml:2:2"));
    OK(maodian_set_limit(ui, "widgets", 1));
    IS(MAODIAN_ERROR_LIMIT, maodian_create(ui, "Label", &other));

    pthread_t thread;
    pthread_create(&thread, NULL, use_elsewhere, &ui);
    pthread_join(thread, NULL);

    OK(maodian_remove(ui, label));
    OK(maodian_is_alive(ui, label));
    IS(MAODIAN_ERROR_HANDLE, maodian_get(ui, label, "text", &value));
    IS(MAODIAN_ERROR_HANDLE, maodian_get(ui, 0, "text", &value));
    IS(MAODIAN_ERROR_HANDLE, maodian_get(ui, UINT64_MAX, "text", &value));
    IS(MAODIAN_ERROR_HANDLE, maodian_render(ui, ui));
    OK(maodian_destroy_ui(ui));
    IS(MAODIAN_ERROR_HANDLE, maodian_destroy_ui(ui));
    IS(MAODIAN_ERROR_HANDLE, maodian_register_function(ui, "f", NULL, NULL, release));
    assert(releases == 2);
}

static void test_widgets_and_data(void)
{
    MaodianUi ui = open_ui("<Panel id='bag'><Label id='gold' text='{bag.items[2].name}'/></Panel>");
    MaodianWidget bag = find(ui, "bag"), plate, found;
    MaodianField sword[] = {{"name", maodian_text("剑")}, {"id", maodian_int(INT64_MAX)}};
    MaodianValue item = maodian_map(sword, 2), value;
    OK(maodian_set_data(ui, "bag.items", maodian_list(&item, 1)));
    OK(maodian_insert_data(ui, "bag.items", 0, maodian_bool(true)));
    assert(is_text(get(ui, "gold", "text"), "剑"));
    OK(maodian_get_data(ui, "bag.items", &value));
    OK(maodian_remove_data(ui, "bag.items", 1));
    assert(value.length == 2 && value.as.items[0].as.boolean && maodian_field(value.as.items[1], "id").as.integer == INT64_MAX);

    MaodianField by_id[] = {{"1001", maodian_text("number")}, {"'1001'", maodian_text("string")}};
    OK(maodian_set_data(ui, "names", maodian_map(by_id, 2)));
    OK(maodian_eval(ui, "{ [-7] = ui.data.names[1001], ['8'] = ui.data.names['1001'] }", &value));
    assert(is_text(maodian_field(value, "-7"), "number") && is_text(maodian_field(value, "'8'"), "string"));

    MaodianValue doubled[60][2] = {{{0}}};
    for (int level = 1; level < 60; level++) doubled[level][0] = doubled[level][1] = maodian_list(doubled[level - 1], 2);
    assert(maodian_set_data(ui, "doubled", maodian_list(doubled[59], 2)) == MAODIAN_ERROR_LIMIT);

    MaodianValue size[] = {maodian_int(30), maodian_number(10)};
    MaodianRect rect;
    OK(maodian_create(ui, "Button", &plate));
    OK(maodian_set(ui, plate, "size", maodian_list(size, 2)));
    OK(maodian_insert(ui, bag, plate, 0));
    MaodianPlace places[] = {{plate, 40, 50, 1}, {0, 0, 0, 0}};
    OK(maodian_place_many(ui, places, 2, true));
    OK(maodian_rect(ui, plate, false, &rect));
    assert(rect.x == 40 && rect.y == 50 && rect.width == 30);
    YES(maodian_widget_at(ui, 45, 55, &found));
    assert(found == plate);
    YES(maodian_first_child(ui, bag, &found));
    YES(maodian_next_sibling(ui, found, &found));
    assert(found == find(ui, "gold"));
    OK(maodian_next_sibling(ui, found, &found));
    OK(maodian_set_state(ui, plate, "locked", true));
    YES(maodian_has_state(ui, plate, "locked"));
    OK(maodian_destroy_ui(ui));
}

static MaodianStatus remove_self(void *user, MaodianUi ui, const MaodianEvent *event)
{
    (void)user;
    assert(strcmp(event->name, "click") == 0 && event->x == 5 && event->modifiers == MAODIAN_MODIFIER_SHIFT);
    assert(maodian_to_number(maodian_field(event->fields, "clicks"), 0) == 1);
    IS(MAODIAN_ERROR_BUSY, maodian_update(ui, 0));
    IS(MAODIAN_ERROR_BUSY, maodian_destroy_ui(ui));
    OK(maodian_remove(ui, event->target));
    return MAODIAN_YES;
}

static void test_events_and_messages(void)
{
    MaodianUi ui = open_ui("<Panel on-click='error(1)'><Button id='ok' size='20 20'/></Panel>"
                           "<Script>ui.on('loot', function(n) ui.send('got', {n + 1}) ui.send('done') print('hi') end)</Script>");
    MaodianWidget button = find(ui, "ok");
    OK(maodian_on(ui, button, "click", remove_self, NULL, release, NULL));
    OK(maodian_set_modifiers(ui, MAODIAN_MODIFIER_SHIFT));
    click(ui, 5, 5);
    OK(maodian_update(ui, 0));
    assert(releases == 1 && !logged[0]);
    click(ui, 50, 50);
    assert(strstr(logged, "2 error") == logged && strstr(logged, "main.xml:1"));

    const char *first, *second;
    MaodianValue value;
    YES(maodian_post(ui, "loot", maodian_int(6)));
    YES(maodian_next_message(ui, &first, &value));
    YES(maodian_next_message(ui, &second, NULL));
    OK(maodian_next_message(ui, &second, NULL));
    assert(!strcmp(first, "got") && !strcmp(second, "done") && value.as.items[0].as.integer == 7 && !strcmp(logged, "0 hi"));
    OK(maodian_destroy_ui(ui));
}

static MaodianStatus ask(void *user, MaodianUi ui, const MaodianValue *arguments, size_t count)
{
    char answer[16];
    MaodianValue twice;
    if (count != 2) {
        return maodian_fail("not enough gold");
    }
    OK(maodian_keep_function(ui, arguments[1].as.function, user));
    OK(maodian_call_script(ui, "twice", arguments, 1, &twice));
    snprintf(answer, sizeof answer, "#%d", (int)twice.as.integer);
    return maodian_return(ui, maodian_text(answer));
}

static MaodianStatus count_call(void *user, MaodianUi ui, const MaodianValue *arguments, size_t count)
{
    (void)user, (void)ui, (void)arguments, (void)count;
    calls++;
    return MAODIAN_OK;
}

static void test_functions_timers_and_tweens(void)
{
    MaodianUi ui = open_ui("<Label id='a'/><Script>function twice(n) return 2 * n end</Script>");
    MaodianFunction later;
    MaodianValue value;
    OK(maodian_register_function(ui, "ask", ask, &later, release));
    OK(maodian_eval(ui, "host.ask(21, function() return _VERSION end)", &value));
    assert(is_text(value, "#42"));
    OK(maodian_update(ui, 0));
    OK(maodian_call_function(ui, later, NULL, 0, &value));
    assert(is_text(value, "Lua 5.4"));
    OK(maodian_release_function(ui, later));
    IS(MAODIAN_ERROR_HANDLE, maodian_call_function(ui, later, NULL, 0, NULL));
    IS(MAODIAN_ERROR_OTHER, maodian_eval(ui, "host.ask()", NULL));
    assert(strstr(maodian_last_error(), "not enough gold"));

    MaodianField to = {"opacity", maodian_number(0)};
    MaodianTween tween = {.to = maodian_map(&to, 1), .seconds = 1, .easing = "linear"};
    MaodianAnimation fade;
    MaodianTimer timer;
    double sleep;
    IS(MAODIAN_ERROR_ARGUMENT, maodian_tween(ui, find(ui, "a"), &tween, sizeof tween + 8, &fade));
    OK(maodian_tween(ui, find(ui, "a"), &tween, sizeof tween, &fade));
    OK(maodian_when_finished(ui, fade, count_call, NULL, release));
    OK(maodian_after(ui, 0.4, true, count_call, NULL, release, &timer));
    OK(maodian_update(ui, 0));
    OK(maodian_update(ui, 0.5));
    assert(fabs(maodian_to_number(get(ui, "a", "opacity"), 0) - 0.5) < 0.01 && calls == 1);
    OK(maodian_cancel_timer(ui, timer));
    OK(maodian_update(ui, 1));
    OK(maodian_sleep_time(ui, &sleep));
    assert(calls == 2 && isinf(sleep));
    IS(MAODIAN_ERROR_HANDLE, maodian_pause(ui, fade, true));
    OK(maodian_destroy_ui(ui));
    assert(releases == 3);
}

static void test_devices(void)
{
    MaodianUi ui = open_ui("<Panel id='map' pos='10 20' size='50 50' scale='2'/><Script>"
                           "for _, name in ipairs { 'key', 'key-up', 'pad', 'stick' } do ui.screen:on(name, function(_, e) "
                           "print(name, e.code or e.tilt_x or e.button) e:stop() end) end</Script>");
    const char *device;
    MaodianWidget map;
    float x = 30, y = 40;
    YES(maodian_key(ui, "Z", "W", true));
    assert(strstr(logged, "key\tw"));
    YES(maodian_key_down(ui, "Keypad 1"));
    YES(maodian_key_up(ui, "Keypad 1"));
    assert(strstr(logged, "key-up\tnumpad-1"));
    YES(maodian_pad_button(ui, "north", true));
    assert(strstr(logged, "pad\tnorth"));
    YES(maodian_pad_stick(ui, MAODIAN_STICK_RIGHT, 0.5f, 0));
    assert(strstr(logged, "stick\t0.5"));
    IS(MAODIAN_ERROR_ARGUMENT, maodian_pad_button(ui, "jump", true));
    OK(maodian_input_device(ui, &device));
    assert(!strcmp(device, "pad"));
    OK(maodian_set_input_device(ui, "touch"));
    IS(MAODIAN_ERROR_ARGUMENT, maodian_set_input_device(ui, "wand"));
    map = find(ui, "map");
    OK(maodian_to_local(ui, map, &x, &y));
    assert(x == 10 && y == 10);
    OK(maodian_to_screen(ui, map, &x, &y));
    assert(x == 30 && y == 40);
    OK(maodian_destroy_ui(ui));
}

static void test_typing(void)
{
    MaodianUi ui = open_ui("<Edit id='chat' pos='10 40' size='150 30'/>");
    MaodianTextRequest request;
    OK(maodian_key_down(ui, "W"));
    OK(maodian_text_request(ui, &request, sizeof request));
    click(ui, 50, 50);
    YES(maodian_type_text(ui, "ab"));
    YES(maodian_key_down(ui, "Backspace"));
    YES(maodian_ime_preedit(ui, "ni", SIZE_MAX));
    OK(maodian_update(ui, 0));
    YES(maodian_text_request(ui, &request, sizeof request));
    assert(!strcmp(request.state.text, "ani") && request.state.composing[0] == 1 && request.caret.y > 40);
    YES(maodian_text_request(ui, NULL, 0));
    IS(MAODIAN_ERROR_ARGUMENT, maodian_text_request(ui, &request, sizeof &request));
    MaodianStats stats;
    IS(MAODIAN_ERROR_ARGUMENT, maodian_stats(ui, &stats, 0));
    OK(maodian_stats(ui, &stats, sizeof stats));
    assert(stats.draw_calls > 0);
    YES(maodian_ime_commit(ui, "你"));
    assert(is_text(get(ui, "chat", "text"), "a你"));
    YES(maodian_ime_replace(ui, &(MaodianTextState){"好", {99, 1}, {0, 0}}));
    assert(is_text(get(ui, "chat", "selected_text"), "好"));
    OK(maodian_destroy_ui(ui));
}

static MaodianStatus read_file(void *user, const char *path, const void **bytes, size_t *size)
{
    *bytes = "<Layout><Label id='a' text='base'/><Script src='patched.lua'/></Layout>";
    *size = strlen(*bytes);
    IS(MAODIAN_ERROR_BUSY, maodian_holds_keys(*(MaodianUi *)user));
    return strcmp(path, "main.xml") == 0 ? MAODIAN_YES : strcmp(path, "locked.xml") == 0 ? MAODIAN_ERROR_FILE : MAODIAN_OK;
}

static void test_files(void)
{
    static MaodianUi ui;
    const char *patch = "ui.find('a').text = 'patched'";
    OK(maodian_create_ui(&ui));
    OK(maodian_mount_reader(ui, NULL, 0, read_file, &ui, NULL));
    OK(maodian_mount_file(ui, "patched.lua", patch, strlen(patch)));
    OK(maodian_open_project(ui, NULL));
    assert(is_text(get(ui, "a", "text"), "patched"));
    IS(MAODIAN_ERROR_FILE, maodian_open(ui, "locked.xml", NULL));
    IS(MAODIAN_ERROR_FILE, maodian_mount_archive(ui, "a.zip", "PK", 2));
    IS(MAODIAN_ERROR_FILE, maodian_mount_path(ui, "no such folder"));
    YES(maodian_close(ui, find(ui, "a")));
    OK(maodian_destroy_ui(ui));
}

static pthread_t ui_thread;
static bool has_downloaded;
static MaodianJob *jobs[64];
static int job_count;

static MaodianStatus download(void *user, const char *path, const void **bytes, size_t *size)
{
    (void)user;
    assert(pthread_equal(pthread_self(), ui_thread));
    if (strcmp(path, "late.svg") == 0)
        *bytes = "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><circle r='8'/></svg>";
    else if (strcmp(path, "late.xml") == 0)
        *bytes = "<Layout><Label id='late' text='Here'/></Layout>";
    else
        return MAODIAN_OK;
    *size = strlen(*bytes);
    return has_downloaded ? MAODIAN_YES : MAODIAN_LATER;
}

static void queue_job(void *user, MaodianJob *job)
{
    (void)user;
    jobs[job_count++] = job;
}

static void *run_jobs(void *unused)
{
    while (job_count > 0)
        OK(maodian_run_job(jobs[--job_count]));
    return unused;
}

/* Runs the jobs on another thread, and then a frame. Returns how many vertices that has. */
static size_t load_for_a_frame(MaodianUi ui)
{
    pthread_t worker;
    MaodianStats stats;
    assert(pthread_create(&worker, NULL, run_jobs, NULL) == 0 && pthread_join(worker, NULL) == 0);
    OK(maodian_update(ui, 0));
    OK(maodian_stats(ui, &stats, sizeof stats));
    return stats.vertices;
}

static void test_loading(void)
{
    const char *paths[] = {"late.svg"};
    size_t done, total;
    MaodianUi ui = open_ui("<Image id='a' size='20 20'/><Label id='b'/>");
    ui_thread = pthread_self();
    IS(MAODIAN_ERROR_ARGUMENT, maodian_set_loading(ui, 99));
    IS(MAODIAN_ERROR_ARGUMENT, maodian_run_job(NULL));
    OK(maodian_set_loading(ui, MAODIAN_LOADING_THREADS));
    OK(maodian_set_job_system(ui, queue_job, NULL, release));
    OK(maodian_mount_reader(ui, NULL, 0, download, NULL, release));
    OK(maodian_preload_images(ui, paths, 1));
    OK(maodian_preload_text(ui, find(ui, "b"), "abc"));
    OK(maodian_set(ui, find(ui, "a"), "src", maodian_text("late.svg")));
    OK(maodian_open_later(ui, "late.xml", maodian_nil(), maodian_nil(), NULL, NULL, NULL));
    for (int frame = 0; frame < 10; frame++)
        assert(load_for_a_frame(ui) == 0);
    YES(maodian_loading_progress(ui, &done, &total));
    assert(done == 3 && total == 5);

    has_downloaded = true;
    for (int frame = 0; frame < 20; frame++)
        load_for_a_frame(ui);
    OK(maodian_loading_progress(ui, NULL, NULL));
    assert(load_for_a_frame(ui) >= 20 && is_text(get(ui, "late", "text"), "Here") && !logged[0]);

    OK(maodian_preload_text(ui, find(ui, "b"), "xyz"));
    OK(maodian_destroy_ui(ui));
    assert(releases == 2 && job_count == 1);
    run_jobs(NULL);
}

static void test_memory(void)
{
    MaodianValue report;
    MaodianUi first = open_ui("<Label text='Gold'/>"), second = open_ui("");
    OK(maodian_share_resources(second, first));
    OK(maodian_low_memory(first));
    OK(maodian_update(first, 0));
    OK(maodian_memory_report(first, &report));
    OK(maodian_set_data(first, "report", report));
    OK(maodian_get_data(first, "report[1].kind", &report));
    assert(is_text(report, "spare"));
    OK(maodian_destroy_ui(first));
    assert(maodian_share_resources(second, first) < 0);
    OK(maodian_destroy_ui(second));
}

typedef struct Device {
    int textures, uploads, draws;
    float left;
} Device;

static void create_texture(void *device, uint32_t texture, uint32_t width, uint32_t height)
{
    (void)texture;
    ((Device *)device)->textures += width > 0 && height > 0;
}

static void destroy_texture(void *device, uint32_t texture)
{
    (void)texture;
    ((Device *)device)->textures--;
}

static void set_buffer(void *device, uint32_t buffer, const MaodianVertex *vertices, size_t count)
{
    (void)buffer;
    ((Device *)device)->uploads += vertices && count > 0;
}

static void draw(void *user, const MaodianDraw *call)
{
    Device *device = user;
    device->draws++;
    device->left = call->vertices[0].position[0] * call->transform[0] + call->transform[4];
}

static void *render_elsewhere(void *snapshot)
{
    MaodianRenderer renderer;
    MaodianPicture picture, green = {1, 1, (const uint8_t[]){0, 255, 0, 255}};
    OK(maodian_create_software_renderer(&renderer));
    OK(maodian_set_renderer_texture(renderer, 7, (size_t)&green));
    OK(maodian_render_snapshot(*(MaodianSnapshot *)snapshot, renderer));
    OK(maodian_software_picture(renderer, &picture));
    assert(picture.width == 200 && !memcmp(picture.pixels + 9 * 4, "\0\0\0\0\xff\0\0\xff", 8));
    assert(!memcmp(picture.pixels + 199 * 4, green.pixels, 4));
    OK(maodian_destroy_renderer(renderer, false));
    return NULL;
}

static void test_rendering(void)
{
    MaodianUi ui = open_ui("<Panel pos='10 0' size='20 20' background='red'/>");
    for (int is_flat = 0; is_flat < 2; is_flat++) {
        Device device = {0};
        MaodianBackend backend = {is_flat, create_texture, NULL, destroy_texture, set_buffer, NULL, NULL, draw, NULL, NULL};
        MaodianRenderer renderer;
        OK(maodian_create_custom_renderer(&backend, sizeof backend, &device, NULL, &renderer));
        OK(maodian_render(ui, renderer));
        OK(maodian_update(ui, 0));
        OK(maodian_render(ui, renderer));
        assert(device.textures == 1 && device.uploads == !is_flat && device.draws == 2 && device.left == 10);
        OK(maodian_destroy_renderer(renderer, false));
        assert(device.textures == 0);
    }

    MaodianSnapshot snapshot;
    pthread_t thread;
    OK(maodian_set_host_texture(ui, "map", 7, 1, 1));
    OK(maodian_eval(ui, "ui.screen:add(ui.create('Image', {src = 'host:map', side = 'top-right', size = {9, 9}}))", NULL));
    OK(maodian_update(ui, 0));
    OK(maodian_create_snapshot(&snapshot));
    OK(maodian_take_snapshot(ui, snapshot));
    OK(maodian_destroy_ui(ui));
    pthread_create(&thread, NULL, render_elsewhere, &snapshot);
    pthread_join(thread, NULL);
    OK(maodian_destroy_snapshot(snapshot));
}

typedef struct FullDevice {
    int targets, passes, blurs, materials, models;
} FullDevice;

static void create_target(void *device, uint32_t texture, uint32_t width, uint32_t height)
{
    (void)texture;
    ((FullDevice *)device)->targets += width > 0 && height > 0;
}

static void begin_pass(void *device, const uint32_t *target, uint32_t width, uint32_t height)
{
    ((FullDevice *)device)->passes += target && width > 0 && height > 0;
}

static void draw_full(void *user, const MaodianDraw *draw)
{
    FullDevice *device = (FullDevice *)user;
    assert(draw->blend[0] == MAODIAN_FACTOR_ONE && draw->blend[1] == MAODIAN_FACTOR_ONE_MINUS_SOURCE_ALPHA);
    device->blurs += draw->shading == MAODIAN_SHADING_BLUR;
    device->materials += draw->material && strcmp(draw->material, "wipe") == 0 && draw->parameters[0][0] == 3;
}

static void draw_model(void *device, const MaodianHostDraw *place)
{
    ((FullDevice *)device)->models += strcmp(place->id, "hero") == 0 && place->transform[4] == 30 && place->size[0] == 8;
}

static void test_both_tiers(void)
{
    MaodianUi ui = open_ui("<Panel size='20 20' background='red' effects='blur(2)' material='host:wipe' material-x='3'/>"
                           "<Panel id='hero' pos='30 0' size='8 8' host-draw='true'/>");
    FullDevice full = {0};
    MaodianBackend backend = {.draw = draw_full, .create_target = create_target, .begin_pass = begin_pass};
    MaodianRenderer renderer;
    OK(maodian_create_custom_renderer(&backend, sizeof backend, &full, NULL, &renderer));
    for (int frame = 0; frame < 2; frame++) {
        OK(maodian_update(ui, 0));
        OK(maodian_render_with(ui, renderer, draw_model, &full));
    }
    assert(full.targets == 4 && full.passes == 4 && full.blurs == 2 && full.materials == 1 && full.models == 2);
    IS(MAODIAN_ERROR_ARGUMENT, maodian_set_material(renderer, "wipe", ""));
    OK(maodian_destroy_renderer(renderer, false));

    /* The first release's structure is shorter, and gets the atlas and one baked picture. */
    Device baseline = {0};
    backend.create_texture = create_texture;
    backend.draw = draw;
    OK(maodian_create_custom_renderer(&backend, offsetof(MaodianBackend, create_target), &baseline, NULL, &renderer));
    OK(maodian_render(ui, renderer));
    assert(baseline.textures == 2 && baseline.draws == 1);
    OK(maodian_destroy_renderer(renderer, false));
    OK(maodian_destroy_ui(ui));
}

static void test_windows_add_ons_and_the_store(void)
{
    const char *window = "<Layout><Label id='name' text='{args}'/>"
                         "<Script>ui.data.sees = ui.find 'main:secret' ~= nil</Script></Layout>";
    MaodianUi ui = open_ui("<Edit id='secret'/>");
    MaodianField single[] = {{"single", maodian_bool(true)}, {"stack", maodian_bool(true)}};
    MaodianField branch[] = {{"data", maodian_text("addons.meter")}};
    MaodianField confined[] = {{"sandbox", maodian_map(branch, 1)}};
    MaodianWidget first, again;
    MaodianValue value;
    const char *saved;
    char copy[256];

    OK(maodian_mount_file(ui, "meter/window.xml", window, strlen(window)));
    OK(maodian_open_with(ui, "meter/window.xml", maodian_text("one"), maodian_map(single, 2), &first));
    OK(maodian_open_with(ui, "meter/window.xml", maodian_text("two"), maodian_map(single, 2), &again));
    assert(first == again && is_text(get(ui, "name", "text"), "two"));
    YES(maodian_back(ui));
    OK(maodian_back(ui));

    OK(maodian_open_with(ui, "meter/window.xml", maodian_nil(), maodian_map(confined, 1), NULL));
    OK(maodian_get_data(ui, "addons.meter.sees", &value));
    assert(value.kind == MAODIAN_BOOL && !value.as.boolean);

    YES(maodian_close_add_on(ui, "meter/window.xml"));

    OK(maodian_take_store(ui, &saved));
    OK(maodian_store(ui, "volume", maodian_int(7)));
    YES(maodian_take_store(ui, &saved));
    snprintf(copy, sizeof copy, "%s", saved);
    OK(maodian_destroy_ui(ui));
    ui = open_ui("");
    OK(maodian_load_store(ui, copy));
    OK(maodian_stored(ui, "volume", &value));
    assert(maodian_to_number(value, 0) == 7);
    OK(maodian_destroy_ui(ui));
}

static MaodianStatus request_texture(void *user, const char *name, MaodianTexture *texture)
{
    ++*(int *)user;
    *texture = (MaodianTexture){.number = 7, .width = 64, .height = 64, .region = {8, 8, 16, 16}};
    return strcmp(name, "slow") == 0 ? MAODIAN_OK : MAODIAN_YES;
}

static void release_texture(void *user, const char *name)
{
    (void)name;
    --*(int *)user;
}

static void test_texture_provider(void)
{
    MaodianUi ui;
    int held = 0;
    MaodianTexture late = {.number = 8, .width = 4, .height = 4, .is_straight = true};
    OK(maodian_create_ui(&ui));
    OK(maodian_set_texture_provider(ui, request_texture, release_texture, &held, NULL));
    OK(maodian_open_text(ui, "a.xml", "<Layout><Image src='host:quick'/><Image src='host:slow'/></Layout>", NULL));
    OK(maodian_update(ui, 0));
    assert(held == 2);
    YES(maodian_provide_texture(ui, "slow", &late, sizeof late));
    OK(maodian_provide_texture(ui, "unwanted", &late, sizeof late));
    OK(maodian_set_host_image(ui, "map", &late, sizeof late));
    OK(maodian_destroy_ui(ui));
    assert(held == 0);
}

int main(void)
{
    lua_State *own = luaL_newstate();
    test_mistakes_are_error_codes();
    test_widgets_and_data();
    test_events_and_messages();
    test_functions_timers_and_tweens();
    test_devices();
    test_typing();
    test_files();
    test_loading();
    test_memory();
    test_windows_add_ons_and_the_store();
    test_rendering();
    test_both_tiers();
    test_texture_provider();
    assert(luaL_dostring(own, "return 6 * 7") == 0 && lua_tointeger(own, -1) == 42);
    lua_close(own);
    puts("api: passed");
    return 0;
}
