/* What is the same in SDL2 and SDL3. Include SDL's header before this one. */
#ifndef SDL_SHARED_H
#define SDL_SHARED_H

#include <GLES2/gl2.h>

#include "game.h"

typedef struct Host {
    SDL_Window *window;
    /* Pixels to a unit of SDL's coordinates, which differ on some dense displays. */
    float density;
    char *pasted;
    /* The input method holds a preedit. */
    bool is_composing;
    /* The MAODIAN_PURPOSE_* that text input was started for. Only SDL3 can be told. */
    uint32_t purpose;
} Host;

/* In the order of SDL's gamepad buttons. */
static const char *const pad_buttons[] = {
    "south", "east", "west", "north", "select", "home", "start", "left-stick", "right-stick",
    "left-shoulder", "right-shoulder", "up", "down", "left", "right",
};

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

/* `button` is one of SDL_BUTTON_*, and the point is in SDL's coordinates. */
static MaodianStatus give_mouse_button(MaodianUi ui, const Host *host, Uint8 button, bool is_down, float x, float y)
{
    static const uint32_t buttons[] = {MAODIAN_BUTTON_LEFT, MAODIAN_BUTTON_MIDDLE, MAODIAN_BUTTON_RIGHT,
                                       MAODIAN_BUTTON_BACK, MAODIAN_BUTTON_FORWARD};
    if (button < SDL_BUTTON_LEFT || button > SDL_BUTTON_X2) {
        return MAODIAN_OK;
    }
    return (is_down ? maodian_pointer_down : maodian_pointer_up)(ui, MAODIAN_MOUSE, x * host->density,
                                                                 y * host->density, buttons[button - SDL_BUTTON_LEFT]);
}

/* Whether the UI has ended a composition itself, as on a click. The input method must then not go on with it. */
static bool is_composition_abandoned(const Host *host, const MaodianTextRequest *request)
{
    return host->is_composing && request->state.composing[0] == request->state.composing[1];
}

/* The caret in SDL's coordinates. The input method puts its candidates beside it. */
static SDL_Rect caret_area(const Host *host, const MaodianTextRequest *request)
{
    SDL_Rect area = {(int)(request->caret.x / host->density), (int)(request->caret.y / host->density), 1,
                     (int)(request->caret.height / host->density)};
    return area;
}

static void ask_for_gles2(void)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 2);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
}

static void draw_frame(MaodianUi ui, MaodianRenderer renderer, SDL_Window *window)
{
    glClearColor(0.0f, 0.2f, 0.2f, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT);
    check(maodian_render(ui, renderer));
    SDL_GL_SwapWindow(window);
}

#endif
