/* Maodian in a C game, with SDL3 and OpenGL ES 2. usage: example-sdl3 PROJECT */

/* This gives SDL_GL_GetProcAddress the type that maodian_create_gl_renderer takes. */
#define SDL_FUNCTION_POINTER_IS_VOID_POINTER
#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>

#include "sdl_shared.h"

static uint32_t modifiers_of(SDL_Keymod held)
{
    return (held & SDL_KMOD_SHIFT ? MAODIAN_MODIFIER_SHIFT : 0) | (held & SDL_KMOD_CTRL ? MAODIAN_MODIFIER_CTRL : 0) |
           (held & SDL_KMOD_ALT ? MAODIAN_MODIFIER_ALT : 0) | (held & SDL_KMOD_GUI ? MAODIAN_MODIFIER_META : 0);
}

/* SDL reports each axis of a stick by itself, and the triggers as axes too. */
static MaodianStatus give_axis(MaodianUi ui, const SDL_GamepadAxisEvent *event)
{
    if (event->axis >= SDL_GAMEPAD_AXIS_LEFT_TRIGGER) {
        const char *trigger = event->axis == SDL_GAMEPAD_AXIS_LEFT_TRIGGER ? "left-trigger" : "right-trigger";
        return maodian_pad_button(ui, trigger, event->value > SDL_JOYSTICK_AXIS_MAX / 2);
    }
    SDL_Gamepad *pad = SDL_GetGamepadFromID(event->which);
    bool is_left = event->axis <= SDL_GAMEPAD_AXIS_LEFTY;
    float x = SDL_GetGamepadAxis(pad, is_left ? SDL_GAMEPAD_AXIS_LEFTX : SDL_GAMEPAD_AXIS_RIGHTX);
    float y = SDL_GetGamepadAxis(pad, is_left ? SDL_GAMEPAD_AXIS_LEFTY : SDL_GAMEPAD_AXIS_RIGHTY);
    return maodian_pad_stick(ui, is_left ? MAODIAN_STICK_LEFT : MAODIAN_STICK_RIGHT, x / SDL_JOYSTICK_AXIS_MAX,
                             y / SDL_JOYSTICK_AXIS_MAX);
}

/* SDL counts the preedit's caret in characters, or gives -1 for none. Maodian counts it in bytes. */
static size_t preedit_caret(const SDL_TextEditingEvent *event)
{
    if (event->start < 0) {
        return SIZE_MAX;
    }
    const char *caret = event->text;
    for (int character = 0; character < event->start; character++) {
        SDL_StepUTF8(&caret, NULL);
    }
    return (size_t)(caret - event->text);
}

/* Returns whether the UI consumed the event. */
static bool give_event(MaodianUi ui, Host *host, const SDL_Event *event)
{
    /* SDL_GetModState would already tell of keys whose events are still in the queue. */
    if (event->type == SDL_EVENT_KEY_DOWN || event->type == SDL_EVENT_KEY_UP) {
        maodian_set_modifiers(ui, modifiers_of(event->key.mod));
    }
    float density = host->density;
    MaodianStatus status = MAODIAN_OK;
    switch (event->type) {
    case SDL_EVENT_MOUSE_MOTION:
        status = maodian_pointer_move(ui, MAODIAN_MOUSE, event->motion.x * density, event->motion.y * density);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        status = give_mouse_button(ui, host, event->button.button, event->button.down, event->button.x, event->button.y);
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        status = maodian_wheel(ui, event->wheel.x, -event->wheel.y, false);
        break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        status = maodian_key(ui, SDL_GetKeyName(event->key.key), SDL_GetScancodeName(event->key.scancode), event->key.down);
        break;
    case SDL_EVENT_GAMEPAD_ADDED:
        SDL_OpenGamepad(event->gdevice.which);
        break;
    case SDL_EVENT_GAMEPAD_REMOVED:
        SDL_CloseGamepad(SDL_GetGamepadFromID(event->gdevice.which));
        maodian_pad_cancel(ui);
        break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        if (event->gbutton.button < SDL_arraysize(pad_buttons)) {
            status = maodian_pad_button(ui, pad_buttons[event->gbutton.button], event->gbutton.down);
        }
        break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        status = give_axis(ui, &event->gaxis);
        break;
    case SDL_EVENT_TEXT_EDITING:
        host->is_composing = event->edit.text[0] != 0;
        status = maodian_ime_preedit(ui, event->edit.text, preedit_caret(&event->edit));
        break;
    case SDL_EVENT_TEXT_INPUT:
        host->is_composing = false;
        status = maodian_ime_commit(ui, event->text.text);
        break;
    case SDL_EVENT_WINDOW_MOUSE_LEAVE:
        maodian_pointer_leave(ui);
        break;
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        maodian_window_blurred(ui);
        break;
    }
    return status == MAODIAN_YES;
}

static void follow_window(MaodianUi ui, Host *host)
{
    int width, height;
    SDL_GetWindowSizeInPixels(host->window, &width, &height);
    host->density = SDL_GetWindowPixelDensity(host->window);
    maodian_resize(ui, (uint32_t)width, (uint32_t)height);
    maodian_set_device_scale(ui, SDL_GetWindowDisplayScale(host->window));
}

/* The purpose chooses a phone's keyboard, and keeps an input method from remembering a password. */
static void start_text_input(Host *host, uint32_t purpose)
{
    SDL_TextInputType type = SDL_TEXTINPUT_TYPE_TEXT;
    if (purpose == MAODIAN_PURPOSE_NUMBER) {
        type = SDL_TEXTINPUT_TYPE_NUMBER;
    } else if (purpose == MAODIAN_PURPOSE_PASSWORD) {
        type = SDL_TEXTINPUT_TYPE_TEXT_PASSWORD_HIDDEN;
    }
    SDL_PropertiesID properties = SDL_CreateProperties();
    SDL_SetNumberProperty(properties, SDL_PROP_TEXTINPUT_TYPE_NUMBER, type);
    SDL_SetBooleanProperty(properties, SDL_PROP_TEXTINPUT_MULTILINE_BOOLEAN, purpose == MAODIAN_PURPOSE_MULTILINE);
    SDL_StartTextInputWithProperties(host->window, properties);
    SDL_DestroyProperties(properties);
    host->purpose = purpose;
}

static void follow_caret(MaodianUi ui, Host *host)
{
    MaodianTextRequest request;
    bool wants_text = maodian_text_request(ui, &request, sizeof request) == MAODIAN_YES;
    if (SDL_TextInputActive(host->window) && (!wants_text || request.purpose != host->purpose)) {
        SDL_StopTextInput(host->window);
        host->is_composing = false;
    }
    if (!wants_text) {
        return;
    }
    if (is_composition_abandoned(host, &request)) {
        SDL_ClearComposition(host->window);
        host->is_composing = false;
    }
    SDL_Rect caret = caret_area(host, &request);
    SDL_SetTextInputArea(host->window, &caret, 0);
    if (!SDL_TextInputActive(host->window)) {
        start_text_input(host, request.purpose);
    }
}

int main(int count, char **arguments)
{
    /* Maodian draws the preedit in its field. The system still draws the candidates. */
    SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition");
    SDL_Init(SDL_INIT_VIDEO);
    SDL_InitSubSystem(SDL_INIT_GAMEPAD);
    ask_for_gles2();
    SDL_WindowFlags flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY;
    Host host = {0};
    host.window = SDL_CreateWindow("Maodian with SDL3", 640, 360, flags);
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

    Uint64 before = SDL_GetTicksNS();
    for (bool is_running = true; is_running; SDL_Delay(10)) {
        follow_window(game.ui, &host);
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (!give_event(game.ui, &host, &event)) {
                bool is_escape = event.type == SDL_EVENT_KEY_DOWN && event.key.key == SDLK_ESCAPE;
                is_running = is_running && event.type != SDL_EVENT_QUIT && !is_escape;
            }
        }
        Uint64 now = SDL_GetTicksNS();
        game_update(&game, (double)(now - before) / SDL_NS_PER_SECOND);
        before = now;
        follow_caret(game.ui, &host);
        draw_frame(game.ui, renderer, host.window);
    }

    check(maodian_destroy_renderer(renderer, false));
    check(maodian_destroy_ui(game.ui));
    SDL_free(host.pasted);
    SDL_GL_DestroyContext(context);
    SDL_DestroyWindow(host.window);
    SDL_Quit();
    return 0;
}
