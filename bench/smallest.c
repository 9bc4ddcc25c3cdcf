/* The least that a game does: opens a project, and draws it with OpenGL. bench/size links it, and never runs it. */
#include <maodian.h>
#include <stddef.h>

static void *find_gl_function(const char *name)
{
    (void)name;
    return NULL;
}

int main(int count, char **arguments)
{
    MaodianUi ui;
    MaodianRenderer renderer;
    if (count != 2 || maodian_create_ui(&ui) < 0 || maodian_open_path(ui, arguments[1]) < 0) return 1;
    if (maodian_create_gl_renderer(find_gl_function, false, &renderer) < 0) return 1;
    maodian_pointer_down(ui, MAODIAN_MOUSE, 10, 10, MAODIAN_BUTTON_LEFT);
    maodian_pointer_up(ui, MAODIAN_MOUSE, 10, 10, MAODIAN_BUTTON_LEFT);
    maodian_key_down(ui, "enter");
    maodian_type_text(ui, "hello");
    maodian_set_data(ui, "player.health", maodian_int(100));
    maodian_update(ui, 1.0 / 60);
    maodian_render(ui, renderer);
    return maodian_destroy_ui(ui);
}
