/* With only Lua and OpenGL, whatever needs another feature names it. bench/size runs this on the library it built. */
#include <string.h>

#include "../crates/maodian-c/tests/expect.h"

static char logged[4096];

static void note(void *user, uint32_t level, const char *text)
{
    (void)user;
    (void)level;
    strncat(logged, text, sizeof logged - strlen(logged) - 1);
}

/* The call's error, or else what has been logged since the last check, must name the feature. */
static void expect_named(const char *feature, MaodianStatus status)
{
    char quoted[32];
    const char *message = status < 0 ? maodian_last_error() : logged;
    snprintf(quoted, sizeof quoted, "`%s`", feature);
    if (!strstr(message, quoted)) {
        fprintf(stderr, "the feature %s is not named in: %s\n", quoted, message);
        exit(1);
    }
    logged[0] = 0;
}

static MaodianStatus show(MaodianUi ui, const char *widget)
{
    char layout[256];
    snprintf(layout, sizeof layout, "<Layout>%s</Layout>", widget);
    MaodianStatus status = maodian_open_text(ui, "main.xml", layout, NULL);
    return status < 0 ? status : maodian_update(ui, 0);
}

int main(void)
{
    static const char *const images[][3] = {
        {"gif", "a.gif", "GIF89a......"},  {"jpeg", "a.jpg", "\xFF\xD8\xFF\xE0"}, {"tga", "a.tga", "no signature"},
        {"webp", "a.webp", "RIFF....WEBP"}, {"svg", "a.svg", "<svg/>"},           {"gpu-textures", "a.dds", "DDS ...."},
    };
    const char *legacy = "<?xml version='1.0' encoding='GBK'?><Layout/>";
    MaodianUi ui;
    MaodianRenderer renderer;
    OK(maodian_create_ui(&ui));
    OK(maodian_set_log(ui, note, NULL, NULL));
    for (size_t at = 0; at < sizeof images / sizeof *images; at++) {
        char image[64];
        snprintf(image, sizeof image, "<Image src='%s'/>", images[at][1]);
        OK(maodian_mount_file(ui, images[at][1], images[at][2], strlen(images[at][2])));
        expect_named(images[at][0], show(ui, image));
    }
    expect_named("soft", maodian_create_software_renderer(&renderer));
    expect_named("tools", maodian_show_inspector(ui, true));
    expect_named("archive", maodian_mount_archive(ui, "a.zip", "PK", 2));
    expect_named("system-fonts", maodian_set_system_fonts(ui, true));
    expect_named("system-fonts", show(ui, "<Label text='锚点'/>"));
    expect_named("icons", show(ui, "<Icon name='sword'/>"));
    expect_named("dictionaries", maodian_set_language(ui, "th"));
    OK(maodian_mount_file(ui, "legacy.xml", legacy, strlen(legacy)));
    expect_named("encodings", maodian_open(ui, "legacy.xml", NULL));
    OK(maodian_mount_file(ui, "languages/en/main.ftl", "a = b", 5));
    OK(maodian_mount_file(ui, "main.xml", "<Layout/>", 9));
    expect_named("fluent", maodian_open_project(ui, NULL));
    puts("left_out: passed");
    return maodian_destroy_ui(ui);
}
