/* Times a few frames through the C API, to compare builds of the library. See docs/performance.md. */
#define _POSIX_C_SOURCE 200809L
#include <time.h>

#include "../crates/maodian-c/tests/expect.h"
#include "../crates/maodian-c/tests/state.h"

enum { RUNS = 21 };

static MaodianUi ui;
static State state;
static MaodianValue whole_state;

static const char *const LAYOUT =
    "<Layout>"
    "  <Repeat id='raid' items='{game.units}' layout='row' wrap='true' width='50%'>"
    "    <Progress size='160 32' max='{item.max_health}' value='{item.health}' text='{item.name} {item.health}'/>"
    "  </Repeat>"
    "  <Repeat items='{game.slots}' layout='row' wrap='true' left='50%' right='0'>"
    "    <Button size='48 48'><Label side='bottom-right' text='{item.count}'/></Button>"
    "  </Repeat>"
    "  <Script>"
    "    function sum() local n = 0 for _, slot in ipairs(ui.data.game.slots) do n = n + slot.count end return n end"
    "  </Script>"
    "</Layout>";

static void open_ui(void)
{
    OK(maodian_create_ui(&ui));
    OK(maodian_set_system_fonts(ui, false));
    OK(maodian_set_data(ui, "game", whole_state));
    OK(maodian_open_text(ui, "main.xml", LAYOUT, NULL));
    OK(maodian_update(ui, 0));
}

static void send_unchanged(int frame)
{
    (void)frame;
    OK(maodian_set_data(ui, "game", whole_state));
}

static void send_one_change(int frame)
{
    state.unit_fields[UNITS / 2][UNIT_HEALTH].value = maodian_int(frame);
    OK(maodian_set_data(ui, "game", whole_state));
}

static void hurt_everyone(int frame)
{
    char path[32];
    for (int unit = 1; unit <= UNITS; unit++) {
        snprintf(path, sizeof path, "game.units[%d].health", unit);
        OK(maodian_set_data(ui, path, maodian_int((frame * 131 + unit * 977) % 12000)));
    }
    OK(maodian_update(ui, 1.0 / 60));
}

static void resize(int frame)
{
    OK(maodian_resize(ui, 1280 + frame % 2 * 120, 720));
    OK(maodian_update(ui, 1.0 / 60));
}

static void run_script(int frame)
{
    (void)frame;
    OK(maodian_call_script(ui, "sum", NULL, 0, NULL));
}

static void load(int frame)
{
    (void)frame;
    OK(maodian_destroy_ui(ui));
    open_ui();
}

static double microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure(const char *name, void (*step)(int), int frames)
{
    double times[RUNS];
    for (int run = 0; run < RUNS; run++) {
        double start = microseconds();
        for (int frame = 0; frame < frames; frame++) step(run * frames + frame);
        times[run] = (microseconds() - start) / frames;
    }
    qsort(times, RUNS, sizeof *times, compare_times);
    printf("%-12s %8.1f us (%.1f to %.1f)\n", name, times[RUNS / 2], times[0], times[RUNS - 1]);
}

int main(void)
{
    whole_state = make_state(&state);
    open_ui();
    measure("unchanged", send_unchanged, 100);
    measure("one-change", send_one_change, 100);
    measure("health", hurt_everyone, 50);
    measure("resize", resize, 20);
    measure("script", run_script, 20);
    measure("load", load, 1);
    return maodian_destroy_ui(ui);
}
