/* What an engine hooks into, and what sending data costs. It is a program of its own because it sets the allocator. */
#define _POSIX_C_SOURCE 200809L
#undef NDEBUG
#include <assert.h>
#include <string.h>

#include "expect.h"
#include "state.h"

/* No test here starts a thread. */
static size_t allocations, live_bytes;

static void *allocate(void *user, size_t size, size_t alignment)
{
    void *block = NULL;
    assert(user == &allocations && size > 0);
    assert(posix_memalign(&block, alignment < sizeof block ? sizeof block : alignment, size) == 0);
    allocations++;
    live_bytes += size;
    return block;
}

static void deallocate(void *user, void *block, size_t size, size_t alignment)
{
    assert(user == &allocations && (uintptr_t)block % alignment == 0 && size <= live_bytes);
    live_bytes -= size;
    free(block);
}

static MaodianUi open_ui(const char *layout)
{
    MaodianUi ui;
    OK(maodian_create_ui(&ui));
    OK(maodian_set_system_fonts(ui, false));
    OK(maodian_open_text(ui, "main.xml", layout, NULL));
    OK(maodian_update(ui, 0));
    return ui;
}

static void test_the_allocator_has_all_memory(void)
{
    MaodianAllocator allocator = {&allocations, allocate, deallocate, NULL};
    OK(maodian_set_allocator(&allocator, sizeof allocator));
    IS(MAODIAN_ERROR_OTHER, maodian_set_allocator(&allocator, sizeof allocator));

    /* The first UI leaves what the process and the thread keep. */
    const char *layout = "<Layout><Label text='Gold'/><Script>x = 1</Script></Layout>";
    OK(maodian_destroy_ui(open_ui(layout)));
    size_t without_ui = live_bytes;
    MaodianUi ui = open_ui(layout);
    size_t with_ui = live_bytes;
    OK(maodian_eval(ui, "kept = string.rep('x', 3000000)", NULL));
    assert(with_ui > without_ui && live_bytes > with_ui + 2900000);
    OK(maodian_destroy_ui(ui));
    assert(live_bytes == without_ui);
}

static void test_an_unchanged_state_allocates_nothing(void)
{
    static State state;
    MaodianValue shown;
    MaodianWidget label;
    MaodianUi ui = open_ui("<Layout><Label id='health' text='{game.units[3].health}'/></Layout>");
    OK(maodian_set_data(ui, "game", make_state(&state)));
    size_t before = allocations;
    OK(maodian_set_data(ui, "game", make_state(&state)));
    OK(maodian_set_data(ui, "game.units[2]", state.units[1]));
    assert(allocations == before);

    /* One number copies the three tables that lead to it. */
    state.unit_fields[2][UNIT_HEALTH].value = maodian_int(7);
    OK(maodian_set_data(ui, "game", maodian_map(state.fields, 2)));
    assert(allocations - before < 30);
    OK(maodian_find(ui, "health", &label));
    OK(maodian_get(ui, label, "text", &shown));
    assert(strcmp(shown.as.text, "7") == 0);

    /* Items by id, with gaps that are nil. */
    static char ids[300][12];
    MaodianField items[300];
    for (int at = 0; at < 300; at++) {
        snprintf(ids[at], sizeof ids[at], "%d", at * 7919 % 1009);
        items[at] = (MaodianField){ids[at], at % 9 ? state.slots[at % SLOTS] : maodian_nil()};
    }
    OK(maodian_set_data(ui, "items", maodian_map(items, 300)));
    OK(maodian_set_data(ui, "items", maodian_map(items, 300)));
    before = allocations;
    OK(maodian_set_data(ui, "items", maodian_map(items, 300)));
    assert(allocations == before);
    OK(maodian_destroy_ui(ui));
}

typedef struct Dice {
    uint32_t seed;
    /* The roll with this number comes out differently. */
    int rolls, changed_roll;
    size_t used;
    MaodianValue items[64][3];
    MaodianField fields[64][3];
} Dice;

static uint32_t roll(Dice *dice, uint32_t sides)
{
    dice->seed = dice->seed * 1664525 + 1013904223;
    return ((dice->seed >> 16) + (dice->rolls++ == dice->changed_roll)) % sides;
}

static MaodianValue random_value(Dice *dice, int depth)
{
    static const char *names[] = {"a", "ab", "b", "", "1", "2", "'1'", "-1", "1x"};
    switch (depth == 0 ? 7 + roll(dice, 2) : roll(dice, depth < 3 ? 10 : 7)) {
    case 0: return maodian_nil();
    case 1: return maodian_bool(roll(dice, 2));
    case 2: return maodian_int(roll(dice, 2));
    case 3: return maodian_number(roll(dice, 2));
    case 4: return maodian_number(roll(dice, 2) ? -0.0 : 0.0);
    case 5: return maodian_text(names[roll(dice, 4)]);
    case 6: return maodian_bytes("a\xff", roll(dice, 3));
    case 7: {
        MaodianValue *items = dice->items[dice->used++];
        size_t count = roll(dice, 4);
        for (size_t at = 0; at < count; at++) items[at] = random_value(dice, depth + 1);
        return maodian_list(items, count);
    }
    default: {
        MaodianField *fields = dice->fields[dice->used++];
        size_t count = roll(dice, 4);
        for (size_t at = 0; at < count; at++) {
            fields[at].name = names[roll(dice, 9)];
            fields[at].value = random_value(dice, depth + 1);
        }
        return maodian_map(fields, count);
    }
    }
}

static bool are_equal(MaodianValue a, MaodianValue b)
{
    if (a.kind != b.kind || a.length != b.length) return false;
    for (size_t at = 0; at < a.length; at++) {
        bool is_equal = a.kind == MAODIAN_LIST ? are_equal(a.as.items[at], b.as.items[at])
            : a.kind == MAODIAN_MAP ? strcmp(a.as.fields[at].name, b.as.fields[at].name) == 0
                && are_equal(a.as.fields[at].value, b.as.fields[at].value)
            : a.as.bytes[at] == b.as.bytes[at];
        if (!is_equal) return false;
    }
    if (a.kind == MAODIAN_BOOL) return a.as.boolean == b.as.boolean;
    return (a.kind != MAODIAN_INT && a.kind != MAODIAN_NUMBER) || a.as.integer == b.as.integer;
}

static void test_writing_over_similar_data_is_as_writing_afresh(void)
{
    static Dice dice;
    MaodianUi ui = open_ui("<Layout/>");
    for (int round = 0; round < 4000; round++) {
        MaodianValue over, afresh;
        dice = (Dice){.seed = round / 20 * 2654435761u, .changed_roll = -1};
        OK(maodian_set_data(ui, "over", random_value(&dice, 0)));
        dice = (Dice){.seed = round / 20 * 2654435761u, .changed_roll = round % 20};
        MaodianValue similar = random_value(&dice, 0);
        OK(maodian_set_data(ui, "over", similar));
        OK(maodian_set_data(ui, "afresh", similar));
        OK(maodian_get_data(ui, "over", &over));
        OK(maodian_get_data(ui, "afresh", &afresh));
        assert(are_equal(over, afresh));
        OK(maodian_set_data(ui, "", maodian_nil()));
    }

    /* A field that is given twice doesn't stand in for a missing one, and mistakes are still found. */
    MaodianValue found;
    MaodianField fields[] = {{"a", maodian_int(1)}, {"b", maodian_int(1)}};
    OK(maodian_set_data(ui, "pair", maodian_map(fields, 2)));
    fields[1].name = NULL;
    IS(MAODIAN_ERROR_ARGUMENT, maodian_set_data(ui, "pair", maodian_map(fields, 2)));
    IS(MAODIAN_ERROR_ARGUMENT, maodian_set_data(ui, "pair", maodian_map(NULL, 2)));
    fields[1].name = "a";
    OK(maodian_set_data(ui, "pair", maodian_map(fields, 2)));
    OK(maodian_get_data(ui, "pair.b", &found));
    assert(found.kind == MAODIAN_NIL);
    OK(maodian_destroy_ui(ui));
}

typedef struct Zones {
    const char *open[16];
    int depth, layouts, releases;
} Zones;

static void begin_zone(void *user, const char *pass)
{
    Zones *zones = user;
    zones->open[zones->depth++] = pass;
    zones->layouts += strcmp(pass, "maodian.layout") == 0;
}

static void end_zone(void *user, const char *pass)
{
    Zones *zones = user;
    assert(zones->open[--zones->depth] == pass);
}

static void release_zones(void *user)
{
    ((Zones *)user)->releases++;
}

static void test_markers_and_timings(void)
{
    Zones zones = {0};
    MaodianStats stats;
    MaodianUi ui = open_ui("<Layout><Label text='{gold}'/></Layout>");
    OK(maodian_stats(ui, &stats, sizeof stats));
    assert(stats.layout_seconds == 0 && stats.painted > 0);

    IS(MAODIAN_ERROR_ARGUMENT, maodian_set_markers(ui, begin_zone, NULL, &zones, release_zones));
    OK(maodian_set_markers(ui, begin_zone, end_zone, &zones, release_zones));
    OK(maodian_start_profiling(ui));
    OK(maodian_set_data(ui, "gold", maodian_int(12)));
    OK(maodian_update(ui, 0));
    OK(maodian_stats(ui, &stats, sizeof stats));
    assert(stats.bindings_seconds > 0 && stats.layout_seconds > 0 && stats.paint_seconds > 0);
    assert(zones.depth == 0 && zones.layouts > 0 && zones.releases == 1);
    OK(maodian_set_markers(ui, NULL, NULL, NULL, NULL));
    assert(zones.releases == 2);

    /* The first release's structure had seven counters, and nothing may be written past them. */
    size_t first[8] = {[7] = 99};
    OK(maodian_stats(ui, (MaodianStats *)first, 7 * sizeof(size_t)));
    assert(first[0] == stats.widgets && first[6] == stats.texture_bytes && first[7] == 99);
    IS(MAODIAN_ERROR_ARGUMENT, maodian_stats(ui, &stats, sizeof stats + 8));

    OK(maodian_stop_profiling(ui));
    OK(maodian_stats(ui, &stats, sizeof stats));
    assert(stats.paint_seconds == 0);
    OK(maodian_destroy_ui(ui));
}

static MaodianStatus echo(void *user, MaodianUi ui, const MaodianValue *arguments, size_t count)
{
    (void)user;
    assert(count == 1 && arguments[0].kind == MAODIAN_BYTES);
    return maodian_return(ui, arguments[0]);
}

static void test_binary_strings(void)
{
    MaodianUi ui = open_ui("<Layout><Script>function seal(body) return host.echo(body .. '\\0\\254') end</Script></Layout>");
    MaodianValue packet = maodian_bytes("\xff\0a", 3), result;
    OK(maodian_register_function(ui, "echo", echo, NULL, NULL));
    OK(maodian_call_script(ui, "seal", &packet, 1, &result));
    assert(result.kind == MAODIAN_BYTES && result.length == 5 && memcmp(result.as.bytes, "\xff\0a\0\xfe", 5) == 0);
    OK(maodian_set_data(ui, "packet", maodian_bytes("a\0b", 3)));
    OK(maodian_get_data(ui, "packet", &result));
    assert(result.kind == MAODIAN_TEXT && result.length == 3 && memcmp(result.as.bytes, "a\0b", 3) == 0);
    IS(MAODIAN_ERROR_ARGUMENT, maodian_set_data(ui, "packet", maodian_bytes(NULL, 3)));
    OK(maodian_destroy_ui(ui));
}

static void test_a_handle_from_another_ui(void)
{
    const char *layout = "<Layout><Label id='a' text='mine'/></Layout>";
    MaodianUi first = open_ui(layout), second = open_ui(layout);
    MaodianWidget stranger, own;
    MaodianValue text;
    OK(maodian_find(first, "a", &stranger));
    OK(maodian_find(second, "a", &own));
    IS(MAODIAN_ERROR_HANDLE, maodian_set(second, stranger, "text", maodian_text("theirs")));
    assert(strstr(maodian_last_error(), "not one of this UI's"));
    IS(MAODIAN_ERROR_HANDLE, maodian_add(second, own, stranger));
    OK(maodian_is_alive(second, stranger));
    OK(maodian_get(second, own, "text", &text));
    assert(strcmp(text.as.text, "mine") == 0);
    OK(maodian_destroy_ui(first));
    OK(maodian_destroy_ui(second));
}

static char font[1 << 20];
static size_t font_size;

static void read_font(void)
{
    FILE *file = fopen("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "rb");
    assert(file);
    font_size = fread(font, 1, sizeof font, file);
    assert(feof(file) && fclose(file) == 0);
}

static void test_a_font_is_held_once_even_if_it_was_added_before_sharing(void)
{
    MaodianUi first = open_ui("<Layout/>"), second = open_ui("<Layout/>");
    size_t without_font = live_bytes;
    OK(maodian_add_font(first, font, font_size));
    OK(maodian_share_resources(second, first));
    OK(maodian_register_font(second, font, font_size));
    assert(live_bytes > without_font + font_size && live_bytes < without_font + font_size * 3 / 2);
    OK(maodian_destroy_ui(first));
    OK(maodian_destroy_ui(second));
}

/* Gives the UI the font, counts the allocations that 26 new glyphs take, and destroys it. */
static size_t cost_of_glyphs(MaodianUi ui)
{
    OK(maodian_add_font(ui, font, font_size));
    size_t before = allocations;
    OK(maodian_open_text(ui, "a.xml", "<Layout><Label text='abcdefghijklmnopqrstuvwxyz'/></Layout>", NULL));
    OK(maodian_update(ui, 0));
    OK(maodian_finish_loading(ui));
    size_t cost = allocations - before;
    OK(maodian_destroy_ui(ui));
    return cost;
}

static void test_a_lone_ui_with_a_font_files_no_glyph_for_sharing(void)
{
    MaodianUi other = open_ui("<Layout/>"), sharing = open_ui("<Layout/>");
    OK(maodian_share_resources(sharing, other));
    /* The first text leaves what the process and the thread keep. */
    cost_of_glyphs(open_ui("<Layout/>"));
    assert(cost_of_glyphs(open_ui("<Layout/>")) + 26 <= cost_of_glyphs(sharing));
    OK(maodian_destroy_ui(other));
}

int main(void)
{
    test_the_allocator_has_all_memory();
    test_an_unchanged_state_allocates_nothing();
    test_writing_over_similar_data_is_as_writing_afresh();
    test_markers_and_timings();
    test_binary_strings();
    test_a_handle_from_another_ui();
    read_font();
    test_a_font_is_held_once_even_if_it_was_added_before_sharing();
    test_a_lone_ui_with_a_font_files_no_glyph_for_sharing();
    puts("hooks: passed");
    return 0;
}
