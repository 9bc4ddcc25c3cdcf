/* Maodian in a C game, with SDL2 and OpenGL ES 2. usage: example-sdl2 PROJECT */
#include <GLES2/gl2.h>
#include <SDL.h>

#include "game.h"

typedef struct Host {
    SDL_Window *window;
    /* Pixels to a unit of SDL's coordinates, which differ on some dense displays. */
    float density;
    char *pasted;
    /* The input method holds a preedit. */
    bool is_composing;
} Host;

static const char *read_clipboard(void *user)
{
    Host *host = user;
    SDL_free(host->pasted);
    return host->pasted = SDL_GetClipboardText();
}

static void write_clipboard(void *user, const char *text)
{
    (void)user;
    SDL_SetClipboardText(text);
}

static uint32_t held_modifiers(void)
{
    SDL_Keymod held = SDL_GetModState();
    return (held & KMOD_SHIFT ? MAODIAN_MODIFIER_SHIFT : 0) | (held & KMOD_CTRL ? MAODIAN_MODIFIER_CTRL : 0) |
           (held & KMOD_ALT ? MAODIAN_MODIFIER_ALT : 0) | (held & KMOD_GUI ? MAODIAN_MODIFIER_META : 0);
}

/* Returns whether the UI consumed the event. */
static bool give_event(MaodianUi ui, Host *host, const SDL_Event *event)
{
    static const uint32_t buttons[] = {MAODIAN_BUTTON_LEFT, MAODIAN_BUTTON_MIDDLE, MAODIAN_BUTTON_RIGHT,
                                       MAODIAN_BUTTON_BACK, MAODIAN_BUTTON_FORWARD};
    float density = host->density;
    MaodianStatus status = maodian_set_modifiers(ui, held_modifiers());
    switch (event->type) {
    case SDL_MOUSEMOTION:
        status = maodian_pointer_move(ui, MAODIAN_MOUSE, event->motion.x * density, event->motion.y * density);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button <= SDL_BUTTON_X2) {
            status = (event->button.state == SDL_PRESSED ? maodian_pointer_down : maodian_pointer_up)(
                ui, MAODIAN_MOUSE, event->button.x * density, event->button.y * density,
                buttons[event->button.button - 1]);
        }
        break;
    case SDL_MOUSEWHEEL:
        status = maodian_wheel(ui, event->wheel.preciseX, -event->wheel.preciseY, false);
        break;
    case SDL_KEYDOWN:
        status = maodian_key_down(ui, SDL_GetKeyName(event->key.keysym.sym));
        break;
    case SDL_KEYUP:
        status = maodian_key_up(ui, SDL_GetKeyName(event->key.keysym.sym));
        break;
    case SDL_TEXTEDITING:
        host->is_composing = event->edit.text[0] != 0;
        status = maodian_ime_preedit(ui, event->edit.text, SIZE_MAX);
        break;
    case SDL_TEXTINPUT:
        host->is_composing = false;
        status = maodian_ime_commit(ui, event->text.text);
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE) {
            maodian_pointer_leave(ui);
        } else if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            maodian_window_blurred(ui);
        }
        break;
    }
    return status == MAODIAN_YES;
}

static void follow_window(MaodianUi ui, Host *host)
{
    int width, height, units;
    SDL_GL_GetDrawableSize(host->window, &width, &height);
    SDL_GetWindowSize(host->window, &units, NULL);
    host->density = (float)width / (float)units;
    maodian_resize(ui, (uint32_t)width, (uint32_t)height);
    maodian_set_device_scale(ui, host->density);
}

static void follow_caret(MaodianUi ui, Host *host)
{
    MaodianTextRequest request;
    if (maodian_text_request(ui, &request, sizeof request) == MAODIAN_YES) {
        /* If the UI ended a composition, as on a click, the input method must not go on with it. */
        bool is_composing = request.state.composing[0] != request.state.composing[1];
        if (host->is_composing && !is_composing) {
            SDL_ClearComposition();
            host->is_composing = false;
        }
        SDL_Rect caret = {(int)(request.caret.x / host->density), (int)(request.caret.y / host->density), 1,
                          (int)(request.caret.height / host->density)};
        SDL_SetTextInputRect(&caret);
        if (!SDL_IsTextInputActive()) {
            SDL_StartTextInput();
        }
    } else if (SDL_IsTextInputActive()) {
        SDL_StopTextInput();
    }
}

int main(int count, char **arguments)
{
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 2);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    Host host = {SDL_CreateWindow("Maodian with SDL2", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, 640, 360, flags),
                 1, NULL, false};
    SDL_GLContext context = host.window ? SDL_GL_CreateContext(host.window) : NULL;
    if (!context) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return 1;
    }

    Game game;
    MaodianRenderer renderer;
    game_start(&game, count > 1 ? arguments[1] : "ui");
    check(maodian_set_clipboard(game.ui, read_clipboard, write_clipboard, &host, NULL));
    check(maodian_create_gl_renderer(SDL_GL_GetProcAddress, false, &renderer));

    Uint64 before = SDL_GetTicks64();
    for (bool is_running = true; is_running; SDL_Delay(10)) {
        follow_window(game.ui, &host);
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (!give_event(game.ui, &host, &event)) {
                bool is_escape = event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE;
                is_running = is_running && event.type != SDL_QUIT && !is_escape;
            }
        }
        Uint64 now = SDL_GetTicks64();
        game_update(&game, (double)(now - before) / 1000);
        before = now;
        follow_caret(game.ui, &host);

        glClearColor(0.0f, 0.2f, 0.2f, 1.0f);
        glClear(GL_COLOR_BUFFER_BIT);
        check(maodian_render(game.ui, renderer));
        SDL_GL_SwapWindow(host.window);
    }

    check(maodian_destroy_renderer(renderer, false));
    check(maodian_destroy_ui(game.ui));
    SDL_free(host.pasted);
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(host.window);
    SDL_Quit();
    return 0;
}
