/* Maodian in a C game, with SDL2 and OpenGL ES 2. usage: example-sdl2 PROJECT */
#include <SDL.h>

#include "sdl_shared.h"

static uint32_t modifiers_of(Uint16 held)
{
    return (held & KMOD_SHIFT ? MAODIAN_MODIFIER_SHIFT : 0) | (held & KMOD_CTRL ? MAODIAN_MODIFIER_CTRL : 0) |
           (held & KMOD_ALT ? MAODIAN_MODIFIER_ALT : 0) | (held & KMOD_GUI ? MAODIAN_MODIFIER_META : 0);
}

/* SDL reports each axis of a stick by itself, and the triggers as axes too. */
static MaodianStatus give_axis(MaodianUi ui, const SDL_ControllerAxisEvent *event)
{
    if (event->axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        const char *trigger = event->axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT ? "left-trigger" : "right-trigger";
        return maodian_pad_button(ui, trigger, event->value > SDL_JOYSTICK_AXIS_MAX / 2);
    }
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(event->which);
    bool is_left = event->axis <= SDL_CONTROLLER_AXIS_LEFTY;
    float x = SDL_GameControllerGetAxis(pad, is_left ? SDL_CONTROLLER_AXIS_LEFTX : SDL_CONTROLLER_AXIS_RIGHTX);
    float y = SDL_GameControllerGetAxis(pad, is_left ? SDL_CONTROLLER_AXIS_LEFTY : SDL_CONTROLLER_AXIS_RIGHTY);
    return maodian_pad_stick(ui, is_left ? MAODIAN_STICK_LEFT : MAODIAN_STICK_RIGHT, x / SDL_JOYSTICK_AXIS_MAX,
                             y / SDL_JOYSTICK_AXIS_MAX);
}

/* Returns whether the UI consumed the event. */
static bool give_event(MaodianUi ui, Host *host, const SDL_Event *event)
{
    /* SDL_GetModState would already tell of keys whose events are still in the queue. */
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        maodian_set_modifiers(ui, modifiers_of(event->key.keysym.mod));
    }
    float density = host->density;
    MaodianStatus status = MAODIAN_OK;
    switch (event->type) {
    case SDL_MOUSEMOTION:
        status = maodian_pointer_move(ui, MAODIAN_MOUSE, event->motion.x * density, event->motion.y * density);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        status = give_mouse_button(ui, host, event->button.button, event->button.state == SDL_PRESSED,
                                   (float)event->button.x, (float)event->button.y);
        break;
    case SDL_MOUSEWHEEL:
        status = maodian_wheel(ui, event->wheel.preciseX, -event->wheel.preciseY, false);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        status = maodian_key(ui, SDL_GetKeyName(event->key.keysym.sym), SDL_GetScancodeName(event->key.keysym.scancode),
                             event->key.state == SDL_PRESSED);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        maodian_pad_cancel(ui);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button < SDL_arraysize(pad_buttons)) {
            status = maodian_pad_button(ui, pad_buttons[event->cbutton.button], event->cbutton.state == SDL_PRESSED);
        }
        break;
    case SDL_CONTROLLERAXISMOTION:
        status = give_axis(ui, &event->caxis);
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
        if (is_composition_abandoned(host, &request)) {
            SDL_ClearComposition();
            host->is_composing = false;
        }
        SDL_Rect caret = caret_area(host, &request);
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
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    ask_for_gles2();
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    Host host = {0};
    host.window = SDL_CreateWindow("Maodian with SDL2", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, 640, 360, flags);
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
        draw_frame(game.ui, renderer, host.window);
    }

    check(maodian_destroy_renderer(renderer, false));
    check(maodian_destroy_ui(game.ui));
    SDL_free(host.pasted);
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(host.window);
    SDL_Quit();
    return 0;
}
