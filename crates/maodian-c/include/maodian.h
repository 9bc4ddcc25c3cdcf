/* Maodian, a game UI toolkit. docs/c-api.md is the guide.
 *
 * - Every function checks its handles and pointers, and returns a MaodianStatus. No panic leaves the library.
 * - Strings are UTF-8. What you pass is copied. What you are given belongs to the UI, and lasts until its next
 *   maodian_update; what a callback is given lasts until it returns.
 * - A UI or a renderer stays on the thread that made it. Only a snapshot crosses threads.
 * - Callbacks run inside your calls, and may use the UI unless they say otherwise. They must not throw or longjmp.
 *
 * Generated from the crate's source: run `MAODIAN_UPDATE=1 cargo test -p maodian-c`. */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct MaodianField MaodianField;

// The stick that moves the focus.
#define MAODIAN_STICK_LEFT 0

// The stick that scrolls.
#define MAODIAN_STICK_RIGHT 1

// The pointer that is the mouse or a pen. Any other number is a finger, for as long as it is down.
#define MAODIAN_MOUSE -1

// The primary button. A finger counts as this.
#define MAODIAN_BUTTON_LEFT 0

// The secondary button.
#define MAODIAN_BUTTON_RIGHT 1

// The wheel.
#define MAODIAN_BUTTON_MIDDLE 2

// The side button that goes back.
#define MAODIAN_BUTTON_BACK 3

// The side button that goes forward.
#define MAODIAN_BUTTON_FORWARD 4

// Shift.
#define MAODIAN_MODIFIER_SHIFT 1

// Control.
#define MAODIAN_MODIFIER_CTRL 2

// Alt, or Option.
#define MAODIAN_MODIFIER_ALT 4

// Command, or the Windows key.
#define MAODIAN_MODIFIER_META 8

// Images and glyphs are loaded in the frame that needs them. A new UI does this.
#define MAODIAN_LOADING_IMMEDIATE 0

// They are loaded on the UI's thread, a little in each update.
#define MAODIAN_LOADING_SPREAD 1

// They are loaded on up to four threads of Maodian's own, which end with the UI.
#define MAODIAN_LOADING_THREADS 2

// A field for one line of any text.
#define MAODIAN_PURPOSE_LINE 0

// For several lines.
#define MAODIAN_PURPOSE_MULTILINE 1

// For a number.
#define MAODIAN_PURPOSE_NUMBER 2

// For a secret, which an input method must not compose or remember.
#define MAODIAN_PURPOSE_PASSWORD 3

// The scale is the device's.
#define MAODIAN_FIT_NONE 0

// The design's width fills the window's.
#define MAODIAN_FIT_WIDTH 1

// The design's height fills the window's.
#define MAODIAN_FIT_HEIGHT 2

// All of the design is in the window.
#define MAODIAN_FIT_CONTAIN 3

// The design covers all of the window.
#define MAODIAN_FIT_COVER 4

// A script's `print`.
#define MAODIAN_LOG_PRINT 0

// A fault that was worked around, such as a missing image.
#define MAODIAN_LOG_WARNING 1

// An error that no call could return, such as a handler's.
#define MAODIAN_LOG_ERROR 2

// The most quads in one draw, so that 16-bit indices reach them all.
#define MAODIAN_MAX_QUADS_PER_DRAW 16383

// 0, as a blend factor.
#define MAODIAN_FACTOR_ZERO 0

// 1, as a blend factor.
#define MAODIAN_FACTOR_ONE 1

// 1 less the source's colour, as a blend factor.
#define MAODIAN_FACTOR_ONE_MINUS_SOURCE_COLOR 2

// 1 less the source's alpha, as a blend factor.
#define MAODIAN_FACTOR_ONE_MINUS_SOURCE_ALPHA 3

// The target's colour, as a blend factor.
#define MAODIAN_FACTOR_TARGET_COLOR 4

// The target's alpha, as a blend factor.
#define MAODIAN_FACTOR_TARGET_ALPHA 5

// 1 less the target's alpha, as a blend factor.
#define MAODIAN_FACTOR_ONE_MINUS_TARGET_ALPHA 6

// The texel as it is.
#define MAODIAN_SHADING_PLAIN 0

// Red, green and blue are the texel's dot products with the first three parameters, each kept between 0 and the
// texel's largest channel.
#define MAODIAN_SHADING_COLORS 1

// The texel x `p[0].z`, plus the samples at uv +- `p[0].xy` x distance for the six pairs of distance and weight in `p[1]` to `p[3]`.
#define MAODIAN_SHADING_BLUR 2

// The texel of `MAODIAN_SCENE`, with an alpha of 1.
#define MAODIAN_SHADING_SCENE 3

// The game's shader named `material`. `p[0]` is its values, `p[1]` its colour, and `p[2]` the widget's rectangle in uv.
#define MAODIAN_SHADING_MATERIAL 4

// A texel of one of the game's textures: from linear light to sRGB if `p[0].y` is 1, then times its alpha if `p[0].x` is 1,
// then grey by its dot product with `p[2]` if `p[0].z` is 1. `p[1]` is the texture's width and height and their inverses.
#define MAODIAN_SHADING_CONVERT 5

// The number of the host texture that holds the game's scene, for a `backdrop` to see.
#define MAODIAN_SCENE 5999715331055026176

// No value. Writing it to a property brings back the default.
#define MAODIAN_NIL 0

// `as.boolean`
#define MAODIAN_BOOL 1

// `as.integer`
#define MAODIAN_INT 2

// `as.number`
#define MAODIAN_NUMBER 3

// `as.text`, `length` bytes of UTF-8. Text from Maodian also ends in a zero.
#define MAODIAN_TEXT 4

// `as.items`, `length` of them.
#define MAODIAN_LIST 5

// `as.fields`, `length` of them.
#define MAODIAN_MAP 6

// `as.widget`
#define MAODIAN_WIDGET 7

// `as.function`
#define MAODIAN_FUNCTION 8

// `as.bytes`, `length` of them: a string that need not be UTF-8. One that is comes back from Maodian as text, which
// `as.bytes` reads too.
#define MAODIAN_BYTES 9

// With `hit="auto"` its widgets let the pointer through, unless they have a handler, tooltip or background.
#define MAODIAN_TYPE_DECORATION 1

// Outside a flow, the `auto` size of its widgets is their parent's.
#define MAODIAN_TYPE_FILLS_PARENT 2

// Its widgets draw `background` and `border` themselves.
#define MAODIAN_TYPE_DRAWS_OWN_BOX 4

// Its widgets get draws of their own, so that moving or fading one repaints nothing.
#define MAODIAN_TYPE_ISOLATED 8

// Add-ons may use it. Set this only if its widgets reach nothing outside themselves.
#define MAODIAN_TYPE_FOR_ADD_ONS 16

// A press. Using it keeps it from the ancestors' widgets; `press` and `click` are still emitted.
#define MAODIAN_INPUT_DOWN 0

// A move: over the widget, or anywhere after a press on it. Using it keeps the views around it from scrolling.
#define MAODIAN_INPUT_MOVE 1

// A release, which goes where the press went.
#define MAODIAN_INPUT_UP 2

// The press of `pointer` is over without a release.
#define MAODIAN_INPUT_CANCEL 3

// A finger rested on it.
#define MAODIAN_INPUT_LONG_PRESS 4

// The wheel turned by `dx` and `dy` notches.
#define MAODIAN_INPUT_WHEEL 5

// The key that `text` names went down, or repeats, while it has the focus.
#define MAODIAN_INPUT_KEY 6

// `text` was typed while it has the focus.
#define MAODIAN_INPUT_TEXT 7

// The gamepad's action that `text` names, such as `left` or `accept`, while it has the focus.
#define MAODIAN_INPUT_PAD 8

// Escape, or the gamepad's back.
#define MAODIAN_INPUT_BACK 9

// A piece of loading, for the game's job system.
typedef struct MaodianJob MaodianJob;

// `MAODIAN_OK`, `MAODIAN_YES`, or a negative error, which `maodian_last_error` explains.
typedef int32_t MaodianStatus;

// The game's memory. Its functions are called from any thread that uses Maodian or runs its jobs, until the process
// ends, and must not call Maodian. `size` is never 0, and `alignment` is a power of two, which may be above `malloc`'s.
typedef struct MaodianAllocator {
  // Is passed to the functions.
  void *user;
  // Returns a block. If it returns null, the process is aborted.
  void *(*allocate)(void *user, size_t size, size_t alignment);
  // Frees a block, which has this size and alignment.
  void (*deallocate)(void *user, void *block, size_t size, size_t alignment);
  // Resizes a block as `realloc` does, keeping its alignment. If this is null, the other two are used.
  void *(*reallocate)(void *user, void *block, size_t size, size_t new_size, size_t alignment);
} MaodianAllocator;

// A UI. It can only be used on the thread that made it.
typedef uint64_t MaodianUi;

// Gets one warning, error or printed line. It must not use the UI.
typedef void (*MaodianLog)(void *user, uint32_t level, const char *text);

// Frees a callback's `user`. It may be null. Otherwise it is called exactly once, even if the call that took it
// fails, and must not use the UI.
typedef void (*MaodianRelease)(void *user);

// A widget of one UI; 0 is none. Once the widget is removed, the handle names nothing.
typedef uint64_t MaodianWidget;

// A function of a script's or the game's.
typedef uint64_t MaodianFunction;

// What a value holds.
typedef union MaodianContent {
  int64_t integer;
  bool boolean;
  double number;
  const char *text;
  const struct MaodianValue *items;
  const MaodianField *fields;
  MaodianWidget widget;
  MaodianFunction function;
  const uint8_t *bytes;
} MaodianContent;

// Plain data that owns nothing. Zeroed, it is nil.
typedef struct MaodianValue {
  // One of `MAODIAN_NIL` to `MAODIAN_BYTES`.
  uint32_t kind;
  // For text, bytes, a list or a map.
  size_t length;
  // Read the member that `kind` names.
  union MaodianContent as;
} MaodianValue;

// Describes a tween. Zero what you don't need.
typedef struct MaodianTween {
  // A map of properties and the values that they go to.
  struct MaodianValue to;
  // A map of the values that some of them start from, or nil.
  struct MaodianValue from;
  // How long it takes.
  double seconds;
  // How long it waits first.
  double delay;
  // The easing, as written in a layout, or null.
  const char *easing;
  // How many more times it plays; negative is for ever.
  int32_t repeats;
  // Whether each loop goes there and back.
  bool ping_pong;
} MaodianTween;

// A tween, until it ends, or a timeline, until its widget is removed.
typedef uint64_t MaodianAnimation;

// A function of the game's. The arguments last until it returns. To answer, it calls `maodian_return`; a negative
// status is an error for its caller.
typedef MaodianStatus (*MaodianCallback)(void *user, MaodianUi ui, const struct MaodianValue *arguments, size_t count);

// Names an observer of the data, to stop it.
typedef uint64_t MaodianObserver;

// Something that happened to a widget. It lasts until the handler returns.
typedef struct MaodianEvent {
  // Such as `click`.
  const char *name;
  // The widget that it happened to.
  MaodianWidget target;
  // The widget that has the handler.
  MaodianWidget current;
  // `MAODIAN_MOUSE`, or a finger's number.
  int64_t pointer;
  // One of `MAODIAN_BUTTON_*`.
  uint32_t button;
  // Flags of `MAODIAN_MODIFIER_*`.
  uint32_t modifiers;
  // The pointer's x on the screen, in logical units.
  float x;
  // The pointer's y on the screen, in logical units.
  float y;
  // A map of this kind of event's own fields, such as `link`.
  struct MaodianValue fields;
} MaodianEvent;

// Answers an event. `MAODIAN_YES` keeps it from bubbling further; a negative status is logged.
typedef MaodianStatus (*MaodianHandler)(void *user, MaodianUi ui, const struct MaodianEvent *event);

// Names a handler, to remove it.
typedef uint64_t MaodianListener;

// Names a timer, to cancel it.
typedef uint64_t MaodianTimer;

// Reads a file for the UI, by its path from the project's root. It returns `MAODIAN_YES` with bytes that last until
// it is next called, `MAODIAN_OK` if it has no such file, `MAODIAN_LATER` if the file is on its way, or a negative
// status. It is only called on the UI's thread, and must not use the UI.
typedef MaodianStatus (*MaodianReader)(void *user, const char *path, const void **bytes, size_t *size);

// A text field's whole state. Offsets are in bytes.
typedef struct MaodianTextState {
  // The text, with what is being composed.
  const char *text;
  // The selection's start and end, which are equal for a caret.
  size_t selection[2];
  // The start and end of what is being composed, which are equal if nothing is.
  size_t composing[2];
} MaodianTextState;

// Gives the clipboard's text, which must last until the next call, or null. It must not use the UI.
typedef const char *(*MaodianClipboardRead)(void *user);

// Puts text on the clipboard. It must not use the UI.
typedef void (*MaodianClipboardWrite)(void *user, const char *text);

// Has `maodian_run_job` called for `job`, exactly once. It is called on the UI's thread, and must not use the UI.
typedef void (*MaodianSpawn)(void *user, struct MaodianJob *job);

// An upright rectangle.
typedef struct MaodianRect {
  float x;
  float y;
  float width;
  float height;
} MaodianRect;

// The focused field's request for the input method and the soft keyboard.
typedef struct MaodianTextRequest {
  // The caret in the window, in device pixels.
  struct MaodianRect caret;
  // One of `MAODIAN_PURPOSE_*`.
  uint32_t purpose;
  // What the field holds.
  struct MaodianTextState state;
} MaodianTextRequest;

// What a UI holds, and what its last frame cost.
typedef struct MaodianStats {
  // Live widgets, without the screen and the parts of composite widgets.
  size_t widgets;
  // The frame's draws.
  size_t draw_calls;
  // The vertices in them.
  size_t vertices;
  // How many times a widget's rectangle was solved.
  size_t laid_out;
  // How many widgets were painted.
  size_t painted;
  // What a back end had to upload.
  size_t uploaded_bytes;
  // What all live textures hold.
  size_t texture_bytes;
  // What the pictures of masks, effects, backdrops and tilts hold, besides that.
  size_t group_bytes;
  // How many of those pictures had to be drawn.
  size_t groups_drawn;
  // How many widgets had their anchors' targets looked up.
  size_t linked;
  // How many widgets were tested against a pointer.
  size_t hit_tested;
  // How many items were given a place in a sorted or filtered view.
  size_t items_sorted;
  // How many items were tested by a `where`.
  size_t items_filtered;
  // Hit testing and events, with their handlers. This and the times below are 0 until `maodian_start_profiling`,
  // and each is without the passes that it set off.
  double input_seconds;
  // Timers and widgets' ticks, with their scripts.
  double timers_seconds;
  // Transitions, tweens and timelines.
  double animation_seconds;
  // Bindings to data that changed.
  double bindings_seconds;
  // Measuring, shaping and placing.
  double layout_seconds;
  // Painting, rasterising and listing the draws.
  double paint_seconds;
} MaodianStats;

// Opens or closes a zone of the game's profiler. `pass` is a name such as `maodian.layout`, whose address is always the
// same and always valid. It must not use the UI.
typedef void (*MaodianMarker)(void *user, const char *pass);

// One of the game's textures, or a region of one, as an image. Zero is the default of every field after `height`.
typedef struct MaodianTexture {
  // What the renderer knows the texture by.
  uint64_t number;
  // The whole texture's width in texels.
  uint32_t width;
  // Its height.
  uint32_t height;
  // The image's x, y, width and height in texels, if the texture is an atlas.
  uint32_t region[4];
  // The left, top, right and bottom borders that don't stretch, in texels.
  float slice[4];
  // Texels to a logical unit; 0 counts as 1.
  float density;
  // Its colours are not premultiplied by its alpha. Its draws have `MAODIAN_SHADING_CONVERT`.
  bool is_straight;
  // Sampling it gives linear light, as a view that decodes sRGB does. Its draws have `MAODIAN_SHADING_CONVERT`.
  bool is_linear;
} MaodianTexture;

// A widget needs `host:NAME`. It fills in `texture`, which is zeroed, and returns `MAODIAN_YES`; or returns `MAODIAN_OK`
// and calls `maodian_provide_texture` later; or returns a negative status if there is none. It must not use the UI.
typedef MaodianStatus (*MaodianTextureRequest)(void *user, const char *name, struct MaodianTexture *texture);

// The game may free a texture, or stop loading it. This comes once for each request that got no negative status: a
// second or two after the texture was last drawn, or when the UI is destroyed. It must not use the UI.
typedef void (*MaodianTextureRelease)(void *user, const char *name);

// A position for `maodian_place_many`.
typedef struct MaodianPlace {
  // Skipped if it has been removed.
  MaodianWidget widget;
  // The x of its `pos`, in logical units.
  float x;
  // The y of its `pos`.
  float y;
  // Its distance from the camera.
  float depth;
} MaodianPlace;

// Draws one UI's frames, uploading only what changed. It can only be used on the thread that made it.
typedef uint64_t MaodianRenderer;

// Premultiplied RGBA rows from the top, with no padding.
typedef struct MaodianPicture {
  uint32_t width;
  uint32_t height;
  const uint8_t *pixels;
} MaodianPicture;

// Finds an OpenGL function, as `SDL_GL_GetProcAddress` does. It must find OpenGL 1.1's too.
typedef void *(*MaodianGlLoader)(const char *name);

// A vertex. Every four make a quad, of the triangles 0 1 2 and 0 2 3.
typedef struct MaodianVertex {
  // Device pixels, before the draw's transform.
  float position[2];
  // From 0 to 1; v = 0 is the texture's first row.
  float uv[2];
  // Premultiplied red, green, blue and alpha.
  uint8_t color[4];
} MaodianVertex;

// One draw call: texel x colour x tint, filtered linearly and blended with ONE, ONE_MINUS_SRC_ALPHA.
typedef struct MaodianDraw {
  // Its vertices in memory, for a back end that keeps no buffers.
  const struct MaodianVertex *vertices;
  // The number of vertices.
  uint32_t vertex_count;
  // The buffer that holds them.
  uint32_t buffer;
  // The index of the first one in that buffer.
  uint32_t first_vertex;
  // Whether `texture` is the number of one of the game's.
  bool is_host_texture;
  // The texture that it samples.
  uint64_t texture;
  // a, b, c, d, e, f put a vertex at (a x + c y + e, b x + d y + f), in device pixels from the top left.
  float transform[6];
  // Premultiplied.
  uint8_t tint[4];
  // x, y, width and height in device pixels from the top left.
  uint32_t scissor[4];
  // For the full tier, the `MAODIAN_FACTOR_` of the source's colour, the target's colour, the source's alpha and the
  // target's alpha.
  uint8_t blend[4];
  // For the full tier, a `MAODIAN_SHADING_`: what replaces the texel.
  uint32_t shading;
  // The shading's parameters, p.
  float parameters[4][4];
  // The name of the material, or null.
  const char *material;
} MaodianDraw;

// The game's own back end. Any function may be null, and none may use the UI. Textures and buffers have small
// numbers, which are used again after a destroy. All changes come before the first draw.
typedef struct MaodianBackend {
  // Asks for finished vertices, with no buffers, transforms or tints, at a cost in proportion to the whole picture.
  bool is_flat;
  // Makes an RGBA texture.
  void (*create_texture)(void *user, uint32_t texture, uint32_t width, uint32_t height);
  // Writes a picture into a texture at x, y.
  void (*write_texture)(void *user, uint32_t texture, uint32_t x, uint32_t y, const struct MaodianPicture *picture);
  // Frees a texture.
  void (*destroy_texture)(void *user, uint32_t texture);
  // Makes a vertex buffer, or replaces all of it.
  void (*set_buffer)(void *user, uint32_t buffer, const struct MaodianVertex *vertices, size_t count);
  // Writes part of a vertex buffer.
  void (*write_buffer)(void *user, uint32_t buffer, size_t first, const struct MaodianVertex *vertices, size_t count);
  // Frees a vertex buffer.
  void (*destroy_buffer)(void *user, uint32_t buffer);
  // Draws, back to front.
  void (*draw)(void *user, const struct MaodianDraw *draw);
  // Makes an RGBA texture that can be drawn into, which `destroy_texture` frees. A back end that has this and
  // `begin_pass`, and is not flat, is of the full tier; any other gets effects baked into textures.
  void (*create_target)(void *user, uint32_t texture, uint32_t width, uint32_t height);
  // Has the draws that follow go to a target, which it clears to transparent black. The last pass is the screen's,
  // for which `target` is null and nothing is cleared.
  void (*begin_pass)(void *user, const uint32_t *target, uint32_t width, uint32_t height);
} MaodianBackend;

// A widget with `host-draw`, at its place in the drawing order.
typedef struct MaodianHostDraw {
  // Its `id`.
  const char *id;
  // The widget.
  MaodianWidget widget;
  // Its width and height in its own pixels.
  float size[2];
  // a, b, c, d, e, f put a point of the widget at (a x + c y + e, b x + d y + f), in device pixels from the top left.
  float transform[6];
  // Its clip: x, y, width and height in device pixels from the top left.
  uint32_t scissor[4];
  // From 0 to 1.
  float opacity;
  // A software renderer's picture so far, to draw into; otherwise null.
  uint8_t *pixels;
} MaodianHostDraw;

// Draws for the game, with the game's own device state. It may not use the UI or the renderer.
typedef void (*MaodianHostDrawer)(void *user, const struct MaodianHostDraw *place);

// A copy of a UI's frame, which any thread may use. Calls on the same one wait for each other.
typedef uint64_t MaodianSnapshot;

// A widget while it is measured or painted. It lasts until the callback returns. Here and in the functions that take
// it, lengths are in device pixels from the widget's corner, and colours are `0xRRGGBBAA` with straight alpha.
typedef struct MaodianView {
  // Tells it from the views of other callbacks.
  uint64_t handle;
  // The widget.
  MaodianWidget widget;
  // Its width, as last laid out.
  float width;
  // Its height, as last laid out.
  float height;
  // Device pixels to a logical unit. Properties are in those.
  float scale;
  // Its padding: left, top, right and bottom.
  float padding[4];
  // In `paint`, its `radius`, clockwise from the top left.
  float radii[4];
  // Its inherited text colour.
  uint32_t color;
  // Whether it is laid out from right to left.
  bool is_mirrored;
} MaodianView;

// How text is drawn. Zeroed, it has the widget's own `font`, `font-size` and `color`.
typedef struct MaodianTextStyle {
  // A font's file or family, or null.
  const char *font;
  // The font's size, or 0.
  float size;
  // The letters' colour, or 0.
  uint32_t color;
  // The width of a line around the letters, or 0.
  float outline_width;
  // That line's colour.
  uint32_t outline_color;
  // The point of the text's box that is placed, in fractions of its width and height.
  float pivot[2];
  // The width at which it wraps, or 0.
  float wrap_width;
  // Whether it is bold.
  bool is_bold;
  // Whether it is italic.
  bool is_italic;
} MaodianTextStyle;

// A property of a widget type.
typedef struct MaodianPropertyInfo {
  // In kebab case.
  const char *name;
  // The values that it takes, such as `number`, `fraction`, `color`, `text` or `image`; or words, such as `arc|bar`.
  const char *kind;
  // Its default, spelt as in a layout, or null.
  const char *initial;
  // What it does, or null.
  const char *doc;
  // A change never alters the widget's size, so it isn't measured again.
  bool only_paints;
} MaodianPropertyInfo;

// An event, method or part of a widget type, or one of its defaults.
typedef struct MaodianMemberInfo {
  // In kebab case, or for a method in snake case.
  const char *name;
  // What it is, or null. For a default, the value, spelt as in a layout.
  const char *text;
} MaodianMemberInfo;

// Paints a widget, or a part of it that is cut. `user` is the widget's instance, or what the cutting call was given.
typedef MaodianStatus (*MaodianPaint)(void *user, const struct MaodianView *view);

// Input for a widget. What its kind doesn't have is zero.
typedef struct MaodianInput {
  // One of `MAODIAN_INPUT_*`. Ignore any that you don't know.
  uint32_t kind;
  // `MAODIAN_MOUSE`, or a finger's number.
  int64_t pointer;
  // One of `MAODIAN_BUTTON_*`.
  uint32_t button;
  // Flags of `MAODIAN_MODIFIER_*`.
  uint32_t modifiers;
  // 2 for the second press of a double click, and so on.
  uint32_t clicks;
  // Whether the pointer is pressed.
  bool is_down;
  // Whether it has moved too far for a click.
  bool is_drag;
  // The pointer's x from the widget's corner, in logical units, through every transform.
  float x;
  // Its y, likewise.
  float y;
  // How far right the wheel turned, or the pointer has moved on the screen since its press.
  float dx;
  // How far down, likewise.
  float dy;
  // A key's or an action's name, or what was typed. Never null.
  const char *text;
} MaodianInput;

// A widget type. Zero it first: all but `name` may stay so. A callback's negative status is logged, or from `create`
// and `call` goes to their caller. Events that a callback emits, and its changes to the widget's own properties, are
// delivered once it returns.
typedef struct MaodianWidgetType {
  // Its element's name.
  const char *name;
  // What it is for.
  const char *doc;
  // Its own properties.
  const struct MaodianPropertyInfo *properties;
  // How many of those there are.
  size_t property_count;
  // The common properties that have another default for this type, such as `focusable`.
  const struct MaodianMemberInfo *defaults;
  // How many of those there are.
  size_t default_count;
  // The events that it emits with `maodian_emit`.
  const struct MaodianMemberInfo *events;
  // How many of those there are.
  size_t event_count;
  // The methods that `call` runs.
  const struct MaodianMemberInfo *methods;
  // How many of those there are.
  size_t method_count;
  // The parts that it makes with `maodian_add_part`.
  const struct MaodianMemberInfo *parts;
  // How many of those there are.
  size_t part_count;
  // Its default look: the XML of a layout that holds `<Style for="...">` elements.
  const char *theme;
  // Flags of `MAODIAN_TYPE_*`.
  uint32_t flags;
  // A widget exists, with its constant values but no bindings, children or parent. `*instance` is what the other
  // callbacks get for it, and starts as `user`.
  MaodianStatus (*create)(void *user, MaodianUi ui, MaodianWidget widget, void **instance);
  // A widget is gone. It isn't called if `create` failed, and must not use the UI.
  void (*destroy)(void *user, void *instance);
  // One of its own properties changed. It is measured and painted again without asking.
  MaodianStatus (*changed)(void *instance, MaodianUi ui, MaodianWidget widget, const char *property);
  // Its size, its font, the scale or a child's rectangle changed. What it moves here is laid out in the same frame.
  MaodianStatus (*laid_out)(void *instance, MaodianUi ui, MaodianWidget widget);
  // Writes the width and height of its content to `size`, in device pixels and without padding. `width` is what it
  // has to fill, or negative for no limit. It can use only the view.
  MaodianStatus (*measure)(void *instance, const struct MaodianView *view, float width, float *size);
  // Draws over its background and under its border and children. The result is kept until its size, a state or a
  // property changes. It can use only the view.
  MaodianPaint paint;
  // For `hit="shape"`: answers whether it covers a point, in device pixels from its corner. Without this, that is
  // where its paths and images are opaque. It can use only the view.
  MaodianStatus (*covers)(void *instance, const struct MaodianView *view, float x, float y);
  // Input for it, or for a descendant that didn't use it. `MAODIAN_YES` keeps it from the ancestors' widgets.
  MaodianStatus (*input)(void *instance, MaodianUi ui, MaodianWidget widget, const struct MaodianInput *input);
  // The time that it asked for with `maodian_request_tick` has come. `seconds` is the length of this frame.
  MaodianStatus (*tick)(void *instance, MaodianUi ui, MaodianWidget widget, double seconds);
  // Runs one of its methods. To answer, it calls `maodian_return`.
  MaodianStatus (*call)(void *instance,
                        MaodianUi ui,
                        MaodianWidget widget,
                        const char *method,
                        const struct MaodianValue *arguments,
                        size_t count);
} MaodianWidgetType;

// A corner of a mesh's triangles.
typedef struct MaodianMeshVertex {
  // Its x.
  float x;
  // Its y.
  float y;
  // Its x in the image, from 0 to 1.
  float u;
  // Its y in the image, from 0 to 1.
  float v;
  // Multiplies the image's colours.
  uint32_t color;
} MaodianMeshVertex;

// How an image is drawn. Zeroed, all of it is stretched, but for the slice borders that its file marks.
typedef struct MaodianImageStyle {
  // As an `Image`'s `mode`, such as `tile` or `contain`; or null.
  const char *mode;
  // The left, top, right and bottom borders that don't stretch, in logical units; or all 0.
  float slice[4];
  // Rounds the corners, clockwise from the top left.
  float radii[4];
  // The part of the image to use, in fractions of its size; or empty.
  struct MaodianRect frame;
  // Mirrors it horizontally, and vertically.
  bool flip[2];
} MaodianImageStyle;

// How a line follows a path, as in SVG. All but `width` may be zero.
typedef struct MaodianStrokeStyle {
  // The line's width, half of which lies on each side of the path.
  float width;
  // `butt`, `round` or `square`.
  const char *cap;
  // `miter`, `round` or `bevel`.
  const char *join;
  // The lengths of dashes and gaps in turn.
  const float *dashes;
  // How many of those there are.
  size_t dash_count;
  // How far into the dashes the path starts.
  float dash_offset;
} MaodianStrokeStyle;

// One copy of an image, with the image's proportions.
typedef struct MaodianSprite {
  // The x of its middle.
  float x;
  // The y of its middle.
  float y;
  // Its width.
  float width;
  // How far it is turned clockwise, in degrees.
  float angle;
  // Multiplies the image's colours.
  uint32_t color;
} MaodianSprite;

// Success. From a question it means no, and from an input call it means that the game may use the input.
#define MAODIAN_OK 0

// Success. From a question it means yes, and from an input call it means that the UI consumed the input.
#define MAODIAN_YES 1

// Only a `MaodianReader` returns it: the file is on its way, and is to be asked for again in later updates.
#define MAODIAN_LATER 2

// A null pointer, text that is not UTF-8, or a number that is not one of the constants.
#define MAODIAN_ERROR_ARGUMENT -1

// The handle is 0, what it named is gone, or it belongs to another UI or thread.
#define MAODIAN_ERROR_HANDLE -2

// There is no such id, type, property, method, event or function, or the library was built without a feature.
#define MAODIAN_ERROR_UNKNOWN -3

// A value doesn't fit.
#define MAODIAN_ERROR_VALUE -4

// A limit was reached.
#define MAODIAN_ERROR_LIMIT -5

// A file is missing or faulty.
#define MAODIAN_ERROR_FILE -6

// The graphics device refused.
#define MAODIAN_ERROR_DEVICE -7

// The call is not allowed from inside this callback.
#define MAODIAN_ERROR_BUSY -8

// A bug in Maodian. The UI can only be destroyed now.
#define MAODIAN_ERROR_PANIC -9

// Anything else, such as a script's error.
#define MAODIAN_ERROR_OTHER -10

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Has all memory, Lua's too, come from the game. It is for the whole process, and has to be the first call into
// Maodian. `size` is `sizeof *allocator`.
MaodianStatus maodian_set_allocator(const struct MaodianAllocator *allocator, size_t size);

// Makes an empty 1280x720 UI with the standard widgets and Lua.
MaodianStatus maodian_create_ui(MaodianUi *ui);

// Frees a UI and all that it holds. Not from a callback.
MaodianStatus maodian_destroy_ui(MaodianUi ui);

// Lets time pass, and makes the next frame. It frees the strings and values that calls have returned since the last
// update. Not from a callback.
MaodianStatus maodian_update(MaodianUi ui, double seconds);

// Sends warnings, errors and `print` to `log`, or with null to standard error again.
MaodianStatus maodian_set_log(MaodianUi ui, MaodianLog log, void *user, MaodianRelease release);

// Sets the window's size in device pixels.
MaodianStatus maodian_resize(MaodianUi ui, uint32_t width, uint32_t height);

// Sets the device's scale, such as 1.25 at 125%.
MaodianStatus maodian_set_device_scale(MaodianUi ui, float scale);

// Gives the device pixels to a logical unit.
MaodianStatus maodian_get_scale(MaodianUi ui, float *scale);

// Sets how far notches and system bars reach in from the window's edges, in device pixels.
MaodianStatus maodian_set_safe_insets(MaodianUi ui, float left, float top, float right, float bottom);

// Sets how much of the window's bottom the soft keyboard covers, in device pixels.
MaodianStatus maodian_set_keyboard_height(MaodianUi ui, float height);

// Swaps the theme: `dark`, `light`, or a theme's path.
MaodianStatus maodian_set_theme(MaodianUi ui, const char *theme);

// Gives the theme file's path, or else the palette's name.
MaodianStatus maodian_theme(MaodianUi ui, const char **theme);

// Chooses a palette by name, such as `dark` or `light`, and keeps the theme file.
MaodianStatus maodian_set_palette(MaodianUi ui, const char *name);

// Gives the name of the palette in use.
MaodianStatus maodian_palette_name(MaodianUi ui, const char **name);

// Gives a colour of the palette in use, as 0xRRGGBBAA; it is 0 if there is none of that name.
MaodianStatus maodian_palette_color(MaodianUi ui, const char *name, uint32_t *color);

// Shows another language, such as `zh-CN`.
MaodianStatus maodian_set_language(MaodianUi ui, const char *language);

// Gives the language that was chosen, or else the project's default.
MaodianStatus maodian_language(MaodianUi ui, const char **language);

// Gives a list of the languages that the project has messages in.
MaodianStatus maodian_languages(MaodianUi ui, struct MaodianValue *languages);

// Gives a message's text in the present language. `variables` is a map or nil.
MaodianStatus maodian_translate(MaodianUi ui, const char *message, struct MaodianValue variables, const char **result);

// Changes a limit: `file_bytes`, `nesting`, `widgets`, `load_elements`, `load_text_bytes`, `image_side`,
// `one_image_bytes`, `image_bytes`, `atlas_bytes`, `atlas_page`, `atlas_texture`, `group_bytes`, `data_bytes`,
// `timers`, `script_bytes` or `script_milliseconds`.
MaodianStatus maodian_set_limit(MaodianUi ui, const char *name, uint64_t limit);

// Starts a tween. `size` is `sizeof *tween`, and `animation` may be null.
MaodianStatus maodian_tween(MaodianUi ui,
                            MaodianWidget widget,
                            const struct MaodianTween *tween,
                            size_t size,
                            MaodianAnimation *animation);

// Gives the timeline of this name in a widget, its row, component or layout; with 0, in the open layouts.
MaodianStatus maodian_timeline(MaodianUi ui, MaodianWidget widget, const char *name, MaodianAnimation *animation);

// Plays an animation from its start, or from its end.
MaodianStatus maodian_play(MaodianUi ui, MaodianAnimation animation, bool backwards);

// Pauses or resumes an animation.
MaodianStatus maodian_pause(MaodianUi ui, MaodianAnimation animation, bool paused);

// Ends an animation where it is, or jumps to its end and finishes it.
MaodianStatus maodian_stop(MaodianUi ui, MaodianAnimation animation, bool at_end);

// Shows an animation as it is after `seconds`.
MaodianStatus maodian_seek(MaodianUi ui, MaodianAnimation animation, double seconds);

// Makes an animation run this many times faster than the clock.
MaodianStatus maodian_set_speed(MaodianUi ui, MaodianAnimation animation, double speed);

// Answers whether an animation is playing.
MaodianStatus maodian_is_playing(MaodianUi ui, MaodianAnimation animation);

// Calls `callback` once when an animation reaches its end, unless it is stopped or played anew first.
MaodianStatus maodian_when_finished(MaodianUi ui,
                                    MaodianAnimation animation,
                                    MaodianCallback callback,
                                    void *user,
                                    MaodianRelease release);

// Calls `callback` once, however an animation ends: with true at its end, or with false if it is stopped, replaced or
// removed. Answers whether the animation is playing or paused.
MaodianStatus maodian_when_ended(MaodianUi ui,
                                 MaodianAnimation animation,
                                 MaodianCallback callback,
                                 void *user,
                                 MaodianRelease release);

// Gives how many seconds of an animation have played, and of how many.
MaodianStatus maodian_animation_time(MaodianUi ui, MaodianAnimation animation, double *time, double *duration);

// Stops a widget's tweens, and the timelines that are written in it.
MaodianStatus maodian_stop_animations(MaodianUi ui, MaodianWidget widget);

// Answers whether a widget is only still drawn for a timeline with `play-on="hide"`.
MaodianStatus maodian_is_leaving(MaodianUi ui, MaodianWidget widget);

// Reads the data at a path such as `bag.slots[3].count`, where lists count from 1. What is missing is nil.
MaodianStatus maodian_get_data(MaodianUi ui, const char *path, struct MaodianValue *value);

// Writes data, making missing tables; nil removes. Only the bindings that read what differs run again, and only what
// differs is copied, so a game can send its whole state in every frame.
MaodianStatus maodian_set_data(MaodianUi ui, const char *path, struct MaodianValue value);

// Puts a value into a list before the item at `index`, from 0, or at the end if that is the length.
MaodianStatus maodian_insert_data(MaodianUi ui, const char *list, size_t index, struct MaodianValue value);

// Takes the item at `index`, from 0, out of a list.
MaodianStatus maodian_remove_data(MaodianUi ui, const char *list, size_t index);

// Calls `callback` in the next update with the value of an expression, written without braces. After that it is called
// with the new and the former value in each update that finds a change. `observer` may be null.
MaodianStatus maodian_observe(MaodianUi ui,
                              const char *expression,
                              MaodianCallback callback,
                              void *user,
                              MaodianRelease release,
                              MaodianObserver *observer);

// Stops what `maodian_observe` started.
MaodianStatus maodian_stop_observing(MaodianUi ui, MaodianObserver observer);

// Makes a player's text safe to put into markup, and keeps its direction inside it. Line breaks become spaces.
MaodianStatus maodian_escape(MaodianUi ui, const char *plain, const char **markup);

// As `maodian_escape`, but line breaks are kept.
MaodianStatus maodian_escape_lines(MaodianUi ui, const char *plain, const char **markup);

// Keeps the direction of a player's text inside it, for joining it into plain text.
MaodianStatus maodian_isolate(MaodianUi ui, const char *plain, const char **isolated);

// As `maodian_key_down` and `maodian_key_up`, with the key's place on the keyboard: `w`, `left-shift`, `numpad-1` and
// so on. The names of SDL's scan codes work. `code` may be null.
MaodianStatus maodian_key(MaodianUi ui, const char *key, const char *code, bool is_down);

// A gamepad's button is down or up: `south`, `east`, `west`, `north`, `up`, `down`, `left`, `right`, `left-shoulder`,
// `right-shoulder`, `left-trigger`, `right-trigger`, `left-stick`, `right-stick`, `select`, `start` or `home`. Only a
// change counts, so a game that polls may call it in each frame. A held direction or trigger repeats by itself.
MaodianStatus maodian_pad_button(MaodianUi ui, const char *button, bool is_down);

// One of `MAODIAN_STICK_*` is tilted from -1 to 1, with positive values to the right and down.
MaodianStatus maodian_pad_stick(MaodianUi ui, uint32_t stick, float x, float y);

// Releases every button and centres the sticks, as when the gamepad is unplugged.
MaodianStatus maodian_pad_cancel(MaodianUi ui);

// Gives the kind of device that the player last used: `mouse`, `touch`, `keyboard` or `pad`.
MaodianStatus maodian_input_device(MaodianUi ui, const char **name);

// Sets that device until the next input: at the start on a console, or for input that the game keeps to itself.
MaodianStatus maodian_set_input_device(MaodianUi ui, const char *name);

// Takes the oldest direction that the left stick or a held button has made and the UI did not consume: `up`, `down`,
// `left` or `right`. Answers whether there was one.
MaodianStatus maodian_next_unused_pad_action(MaodianUi ui, const char **name);

// As `maodian_key_down`, but the UI consumes the key only if it uses it. It is for the shortcuts that a text field or a
// modal widget must not take from the game.
MaodianStatus maodian_offer_key(MaodianUi ui, const char *key);

// Says whether text follows a Mac's shortcuts. Until then, it does in builds for Apple's systems.
MaodianStatus maodian_set_mac_keyboard(MaodianUi ui, bool is_mac);

// Calls `handler` when an event happens to a widget or bubbles up to it, until the widget is removed. `listener` may
// be null.
MaodianStatus maodian_on(MaodianUi ui,
                         MaodianWidget widget,
                         const char *event,
                         MaodianHandler handler,
                         void *user,
                         MaodianRelease release,
                         MaodianListener *listener);

// Removes a handler.
MaodianStatus maodian_off(MaodianUi ui, MaodianWidget widget, MaodianListener listener);

// Sends an event up from a widget. `fields` is a map or nil.
MaodianStatus maodian_emit(MaodianUi ui, MaodianWidget widget, const char *event, struct MaodianValue fields);

// Gives a message to the scripts that listen with `ui.on`, now. Answers whether any did.
MaodianStatus maodian_post(MaodianUi ui, const char *name, struct MaodianValue value);

// Calls `callback` after `seconds` of the UI's time: once, or again and again. `timer` may be null.
MaodianStatus maodian_after(MaodianUi ui,
                            double seconds,
                            bool repeats,
                            MaodianCallback callback,
                            void *user,
                            MaodianRelease release,
                            MaodianTimer *timer);

// Gives the seconds that updates have let pass in all.
MaodianStatus maodian_time(MaodianUi ui, double *seconds);

// Stops a timer, unless it has ended.
MaodianStatus maodian_cancel_timer(MaodianUi ui, MaodianTimer timer);

// Starts to drag `data` from a widget. Answers no if nothing is pressed or a drag is under way.
MaodianStatus maodian_start_drag(MaodianUi ui, MaodianWidget source, struct MaodianValue data);

// Answers whether something is being dragged, and gives its data, or nil.
MaodianStatus maodian_dragged(MaodianUi ui, struct MaodianValue *data);

// Ends the drag with no drop. Answers whether there was one.
MaodianStatus maodian_cancel_drag(MaodianUi ui);

// Opens a project's folder, a zip, APK or pack, or a lone layout file, in place of any mounts.
MaodianStatus maodian_open_path(MaodianUi ui, const char *path);

// Adds the files of a folder, zip, APK or pack. A later mount overrides an earlier one.
MaodianStatus maodian_mount_path(MaodianUi ui, const char *path);

// Adds the files of a zip, APK or pack in memory, which is copied. `name` is for messages.
MaodianStatus maodian_mount_archive(MaodianUi ui, const char *name, const void *bytes, size_t size);

// Adds one file, which is copied.
MaodianStatus maodian_mount_file(MaodianUi ui, const char *path, const void *bytes, size_t size);

// Adds the game's own way to read files. `paths` may list them all, which is needed to find the languages and to
// ignore letter case.
MaodianStatus maodian_mount_reader(MaodianUi ui,
                                   const char *const *paths,
                                   size_t count,
                                   MaodianReader reader,
                                   void *user,
                                   MaodianRelease release);

// Applies the mounted `maodian.toml`, and opens `layout`, or with null the project's entry.
MaodianStatus maodian_open_project(MaodianUi ui, const char *layout);

// Applies the mounted `maodian.toml` and opens nothing. Gives the path of its entry layout; `entry` may be null.
MaodianStatus maodian_load_project(MaodianUi ui, const char **entry);

// Opens a layout of the project, and gives its first top-level widget, or if it has none, one that only stands for it.
// `first` may be null.
MaodianStatus maodian_open(MaodianUi ui, const char *path, MaodianWidget *first);

// As `maodian_open`, with `source` in place of the file. The path's extension gives its format.
MaodianStatus maodian_open_text(MaodianUi ui, const char *path, const char *source, MaodianWidget *first);

// Closes the layout that a widget belongs to, with all that it started. Answers whether it belongs to one.
MaodianStatus maodian_close(MaodianUi ui, MaodianWidget widget);

// Reads the open layouts and their files again. If one is faulty, the UI goes on as it was. Not from a callback.
MaodianStatus maodian_reload(MaodianUi ui);

// Reads every image again, after its file or the mounts have changed.
MaodianStatus maodian_reload_images(MaodianUi ui);

// Adds a fallback font, which is copied: once, for all UIs that share their resources.
MaodianStatus maodian_add_font(MaodianUi ui, const void *bytes, size_t size);

// Adds a font that is only used where `font` names its family. It is copied.
MaodianStatus maodian_register_font(MaodianUi ui, const void *bytes, size_t size);

// Allows or forbids the machine's fonts as last fallbacks. They are allowed at first.
MaodianStatus maodian_set_system_fonts(MaodianUi ui, bool allowed);

// Lets layouts show `host:NAME`: the premultiplied texture that a renderer knows by `number`.
MaodianStatus maodian_set_host_texture(MaodianUi ui,
                                       const char *name,
                                       uint64_t number,
                                       uint32_t width,
                                       uint32_t height);

// A pointer moved. Like every input call, it answers whether the UI consumed the input.
MaodianStatus maodian_pointer_move(MaodianUi ui, int64_t pointer, float x, float y);

// A button or finger went down.
MaodianStatus maodian_pointer_down(MaodianUi ui, int64_t pointer, float x, float y, uint32_t button);

// A button or finger came up.
MaodianStatus maodian_pointer_up(MaodianUi ui, int64_t pointer, float x, float y, uint32_t button);

// Ends a pointer's presses without a click.
MaodianStatus maodian_pointer_cancel(MaodianUi ui, int64_t pointer);

// The mouse left the window.
MaodianStatus maodian_pointer_leave(MaodianUi ui);

// The wheel turned by notches, or a touchpad scrolled by pixels. Positive goes right and down.
MaodianStatus maodian_wheel(MaodianUi ui, float x, float y, bool is_in_pixels);

// A touchpad's pinch changed the zoom by `factor`.
MaodianStatus maodian_pinch(MaodianUi ui, float factor);

// Sets the flags of `MAODIAN_MODIFIER_*` that are held, for the input that follows.
MaodianStatus maodian_set_modifiers(MaodianUi ui, uint32_t modifiers);

// A key went down, or repeats: a character, `f1`, `enter`, `escape`, `left`, `page-up` and so on, in any letter case.
// SDL's names work. A key that the UI doesn't know is left to the game.
MaodianStatus maodian_key_down(MaodianUi ui, const char *key);

// A key came up.
MaodianStatus maodian_key_up(MaodianUi ui, const char *key);

// The keyboard typed text.
MaodianStatus maodian_type_text(MaodianUi ui, const char *typed);

// The input method is composing; empty text ends that. `caret` is in bytes, and may lie past the end.
MaodianStatus maodian_ime_preedit(MaodianUi ui, const char *preedit, size_t caret);

// The input method finished some text.
MaodianStatus maodian_ime_commit(MaodianUi ui, const char *finished);

// Replaces the focused field's whole state, as a phone's keyboard does.
MaodianStatus maodian_ime_replace(MaodianUi ui, const struct MaodianTextState *state);

// Shows one page of the input method's candidates by the caret, where the system doesn't; a `count` of 0 hides them.
// `selected` and `page` count from 0. `selected` is negative for none, and `page_count` is 0 if it isn't known.
MaodianStatus maodian_ime_candidates(MaodianUi ui,
                                     const char *const *items,
                                     size_t count,
                                     int32_t selected,
                                     uint32_t page,
                                     uint32_t page_count);

// A gamepad's button went down, or repeats: `up`, `down`, `left`, `right`, `accept`, `back`, `previous` or `next`.
// It is for a game that reports no releases; others use `maodian_pad_button`.
MaodianStatus maodian_pad(MaodianUi ui, const char *action);

// Moves the focus `up`, `down`, `left` or `right`. Answers whether it did, or scrolled instead.
MaodianStatus maodian_navigate(MaodianUi ui, const char *direction);

// The window lost the focus: every press is cancelled, and held keys and buttons are released.
MaodianStatus maodian_window_blurred(MaodianUi ui);

// Connects the system's clipboard. Without one, copying and pasting work within the UI.
MaodianStatus maodian_set_clipboard(MaodianUi ui,
                                    MaodianClipboardRead read,
                                    MaodianClipboardWrite write,
                                    void *user,
                                    MaodianRelease release);

// Chooses where images are decoded and glyphs are rasterised: one of `MAODIAN_LOADING_*`.
MaodianStatus maodian_set_loading(MaodianUi ui, uint32_t loading);

// Has loading done by the game's own job system.
MaodianStatus maodian_set_job_system(MaodianUi ui, MaodianSpawn spawn, void *user, MaodianRelease release);

// Does a job and frees it, on any thread. If its UI has been destroyed, it only frees it.
MaodianStatus maodian_run_job(struct MaodianJob *job);

// Answers whether anything is loading, and gives how many images, glyphs and files are ready, and of how many. Either
// pointer may be null.
MaodianStatus maodian_loading_progress(MaodianUi ui, size_t *done, size_t *total);

// Has the next update load all that it needs at once, as for a screenshot.
MaodianStatus maodian_finish_loading(MaodianUi ui);

// Loads images before they are shown. The paths start at the project's root.
MaodianStatus maodian_preload_images(MaodianUi ui, const char *const *paths, size_t count);

// Rasterises the glyphs of `characters` before they are shown, in the font, size, weight, outline and shadow of the
// widget `like`, which may be hidden.
MaodianStatus maodian_preload_text(MaodianUi ui, MaodianWidget like, const char *characters);

// Has the next update look again for the images and fonts that were missing, as after a download.
MaodianStatus maodian_files_arrived(MaodianUi ui);

// As `maodian_open_with`, but a job reads the layout's files, late ones are waited for, and a later update opens it.
// `when_opened` gets its first widget, or else nil and the error's text. If it is null, an error is logged.
MaodianStatus maodian_open_later(MaodianUi ui,
                                 const char *path,
                                 struct MaodianValue args,
                                 struct MaodianValue options,
                                 MaodianCallback when_opened,
                                 void *user,
                                 MaodianRelease release);

// Keeps one copy of each font file, image and glyph between `ui`, `from` and all that share with `from`. Call it before
// `ui` loads anything. Either may be destroyed first. Both must belong to this thread.
MaodianStatus maodian_share_resources(MaodianUi ui, MaodianUi from);

// Answers the system's warning that memory is low: all that is not on the screen is freed, and the next update shrinks
// the atlas. Scripts get the message `ui:low-memory` first.
MaodianStatus maodian_low_memory(MaodianUi ui);

// Gives a list of maps, the largest first, each with the `kind` and `name` of an asset, its `bytes` in main memory and
// its `device_bytes`.
MaodianStatus maodian_memory_report(MaodianUi ui, struct MaodianValue *report);

// Takes the oldest message that a script sent with `ui.send`. Answers whether there was one. `value` may be null.
MaodianStatus maodian_next_message(MaodianUi ui, const char **name, struct MaodianValue *value);

// Takes the oldest sound that the UI asked for. Answers whether there was one. `widget` may be null.
MaodianStatus maodian_next_sound(MaodianUi ui, const char **name, MaodianWidget *widget);

// Adds a sound to those that `maodian_next_sound` gives, as a widget type's code may. `widget` may be 0.
MaodianStatus maodian_play_sound(MaodianUi ui, const char *name, MaodianWidget widget);

// Answers whether a field wants the input method and the soft keyboard. `size` is `sizeof *request`, or
// `request` is null.
MaodianStatus maodian_text_request(MaodianUi ui, struct MaodianTextRequest *request, size_t size);

// Answers whether the UI has a shape for the mouse pointer, and gives its name as the `cursor` property spells it.
MaodianStatus maodian_cursor(MaodianUi ui, const char **name);

// Answers whether the game should ignore the keyboard: a text field has the focus, or a modal widget is shown.
MaodianStatus maodian_holds_keys(MaodianUi ui);

// Gives how many seconds the game may wait for the next update if it has no input; it may be infinity.
MaodianStatus maodian_sleep_time(MaodianUi ui, double *seconds);

// Gives the UI's counters and timings. `size` is `sizeof *stats`.
MaodianStatus maodian_stats(MaodianUi ui, struct MaodianStats *stats, size_t size);

// Starts to time each frame's passes, for `maodian_stats`.
MaodianStatus maodian_start_profiling(MaodianUi ui);

// Stops timing the passes.
MaodianStatus maodian_stop_profiling(MaodianUi ui);

// Calls `begin` and `end` around each pass, or with two nulls stops. A pass may run several times in a frame, inside
// another, and outside `maodian_update`, as input does. The calls always nest.
MaodianStatus maodian_set_markers(MaodianUi ui,
                                  MaodianMarker begin,
                                  MaodianMarker end,
                                  void *user,
                                  MaodianRelease release);

// Reads a property or a component's parameter, by its kebab-case or snake_case name, as a script sees it.
MaodianStatus maodian_get(MaodianUi ui, MaodianWidget widget, const char *name, struct MaodianValue *value);

// Writes a property, which ends its binding. Text is never taken as a binding or a message.
MaodianStatus maodian_set(MaodianUi ui, MaodianWidget widget, const char *name, struct MaodianValue value);

// For the game's own animation: gives a property a value that overrides every other source, or with nil ends that.
MaodianStatus maodian_set_animated(MaodianUi ui, MaodianWidget widget, const char *name, struct MaodianValue value);

// Answers whether a widget has this property or component parameter.
MaodianStatus maodian_has_property(MaodianUi ui, MaodianWidget widget, const char *name);

// Answers whether anything gives a property a value, other than its default or an inherited one.
MaodianStatus maodian_is_set(MaodianUi ui, MaodianWidget widget, const char *name);

// Answers whether a property has a binding.
MaodianStatus maodian_is_bound(MaodianUi ui, MaodianWidget widget, const char *name);

// Binds a property to an expression, written without braces.
MaodianStatus maodian_bind(MaodianUi ui, MaodianWidget widget, const char *name, const char *expression);

// Binds a property to a message, so that it follows the language.
MaodianStatus maodian_bind_message(MaodianUi ui, MaodianWidget widget, const char *name, const char *message);

// Turns a state on or off, for `<When state="...">`.
MaodianStatus maodian_set_state(MaodianUi ui, MaodianWidget widget, const char *state, bool on);

// Answers whether a widget is in a state, such as `hover`.
MaodianStatus maodian_has_state(MaodianUi ui, MaodianWidget widget, const char *state);

// Calls a method of a widget's type, such as a rich text's `append`. `result` may be null.
MaodianStatus maodian_call_method(MaodianUi ui,
                                  MaodianWidget widget,
                                  const char *method,
                                  const struct MaodianValue *arguments,
                                  size_t count,
                                  struct MaodianValue *result);

// Picks the scale from the size that the layouts were designed for, as `[screen]` in `maodian.toml` does. `fit` is one
// of `MAODIAN_FIT_*`.
MaodianStatus maodian_set_fit(MaodianUi ui, uint32_t fit, float width, float height);

// Gives the window's size in device pixels.
MaodianStatus maodian_window_size(MaodianUi ui, uint32_t *width, uint32_t *height);

// Gives what `maodian_set_device_scale` set.
MaodianStatus maodian_device_scale(MaodianUi ui, float *scale);

// Gives the screen less notches, in logical units.
MaodianStatus maodian_safe_area(MaodianUi ui, struct MaodianRect *area);

// Gives the safe area less the soft keyboard, in logical units.
MaodianStatus maodian_keyboard_area(MaodianUi ui, struct MaodianRect *area);

// Gives where the mouse or a finger last was, in logical units.
MaodianStatus maodian_pointer_position(MaodianUi ui, float *x, float *y);

// Draws the frame of the UI `inner` over a widget's background and under its children, cut to the widget; with 0, stops
// that. The frame is enlarged by `scale`, and its corner is `x` and `y` device pixels from the widget's. Call it after
// each of `inner`'s updates: only what changed is copied.
MaodianStatus maodian_embed(MaodianUi ui, MaodianWidget widget, MaodianUi inner, float x, float y, float scale);

// Gives scripts a function, as `host.NAME(...)`. It replaces an earlier one of that name.
MaodianStatus maodian_register_function(MaodianUi ui,
                                        const char *name,
                                        MaodianCallback callback,
                                        void *user,
                                        MaodianRelease release);

// Copies the running callback's answer, which may therefore point at its locals: `return maodian_return(ui, value);`
MaodianStatus maodian_return(MaodianUi ui, struct MaodianValue value);

// Adds a tag to rich text. `callback` gets the value of `[name=value]`, and returns markup of built-in tags.
MaodianStatus maodian_define_tag(MaodianUi ui,
                                 const char *name,
                                 MaodianCallback callback,
                                 void *user,
                                 MaodianRelease release);

// Calls a script's global function, in the first open layout that has it. `result` may be null.
MaodianStatus maodian_call_script(MaodianUi ui,
                                  const char *name,
                                  const struct MaodianValue *arguments,
                                  size_t count,
                                  struct MaodianValue *result);

// Runs a Lua expression or statements with the first open layout's globals. `result` may be null.
MaodianStatus maodian_eval(MaodianUi ui, const char *code, struct MaodianValue *result);

// Calls a function that came in a value. `result` may be null.
MaodianStatus maodian_call_function(MaodianUi ui,
                                    MaodianFunction function,
                                    const struct MaodianValue *arguments,
                                    size_t count,
                                    struct MaodianValue *result);

// A function's handle lasts as long as the value that it came in. This gives one that lasts until it is released.
MaodianStatus maodian_keep_function(MaodianUi ui, MaodianFunction function, MaodianFunction *kept);

// Makes a function to pass in a value. The handle lasts until it is released.
MaodianStatus maodian_create_function(MaodianUi ui,
                                      MaodianCallback callback,
                                      void *user,
                                      MaodianRelease release,
                                      MaodianFunction *function);

// Releases a function's handle. Scripts that hold the function keep it.
MaodianStatus maodian_release_function(MaodianUi ui, MaodianFunction function);

// Has `request` asked for each `host:` image that the game has not named. `release_texture` may be null. The former
// provider's textures are released.
MaodianStatus maodian_set_texture_provider(MaodianUi ui,
                                           MaodianTextureRequest request,
                                           MaodianTextureRelease release_texture,
                                           void *user,
                                           MaodianRelease release);

// Answers a request that was pending, or with null says that loading failed. `size` is `sizeof(MaodianTexture)`.
// Answers whether the name is still wanted; if not, it has been released, and nothing is done.
MaodianStatus maodian_provide_texture(MaodianUi ui,
                                      const char *name,
                                      const struct MaodianTexture *texture,
                                      size_t size);

// As `maodian_set_host_texture`, with a region, slices or straight alpha. `size` is `sizeof(MaodianTexture)`.
MaodianStatus maodian_set_host_image(MaodianUi ui, const char *name, const struct MaodianTexture *texture, size_t size);

// From now on, an update reloads the UI if one of its files on disk has been saved, and then calls `on_reload`,
// which may be null, for the game to find its widgets again. It needs a library built with the `tools` feature.
MaodianStatus maodian_hot_reload(MaodianUi ui, MaodianCallback on_reload, void *user, MaodianRelease release);

// Lets a Lua debugger that knows `token` attach on `port` of 127.0.0.1, or with 0 on any free port, which
// `chosen_port` gets unless it is null. It needs a library built with the `tools` feature.
MaodianStatus maodian_listen_for_debugger(MaodianUi ui, uint16_t port, const char *token, uint16_t *chosen_port);

// Waits for a debugger to attach and set its breakpoints, and returns `MAODIAN_YES` if one has in time. It needs a
// library built with the `tools` feature.
MaodianStatus maodian_wait_for_debugger(MaodianUi ui, uint32_t milliseconds);

// Opens or closes the live inspector. After this, F12 does too. It needs a library built with the `tools` feature.
MaodianStatus maodian_show_inspector(MaodianUi ui, bool is_open);

// Gives the widget with this id, such as `ok`, `first/label` or `bag:first`. An unknown id gives 0 and an error.
MaodianStatus maodian_find(MaodianUi ui, const char *id, MaodianWidget *widget);

// As `maodian_find`, but as a script of `widget` finds it: in its row or component, then in its layout.
MaodianStatus maodian_find_in(MaodianUi ui, MaodianWidget widget, const char *id, MaodianWidget *found);

// Gives the screen, which is the parent of every top-level widget.
MaodianStatus maodian_root(MaodianUi ui, MaodianWidget *root);

// Gives a widget's parent, or 0. Like the next seven, it answers whether there is one.
MaodianStatus maodian_parent(MaodianUi ui, MaodianWidget widget, MaodianWidget *parent);

// Gives a widget's first child.
MaodianStatus maodian_first_child(MaodianUi ui, MaodianWidget widget, MaodianWidget *child);

// Gives the sibling after a widget.
MaodianStatus maodian_next_sibling(MaodianUi ui, MaodianWidget widget, MaodianWidget *sibling);

// Gives the sibling before a widget.
MaodianStatus maodian_previous_sibling(MaodianUi ui, MaodianWidget widget, MaodianWidget *sibling);

// Gives a composite widget's first part of this name, such as a slider's `thumb`.
MaodianStatus maodian_part(MaodianUi ui, MaodianWidget widget, const char *name, MaodianWidget *part);

// Gives the widget that takes the pointer at a point of the screen, in logical units.
MaodianStatus maodian_widget_at(MaodianUi ui, float x, float y, MaodianWidget *widget);

// Gives the innermost widget under the mouse.
MaodianStatus maodian_hovered(MaodianUi ui, MaodianWidget *widget);

// Gives the widget that gets the keys.
MaodianStatus maodian_focused(MaodianUi ui, MaodianWidget *widget);

// Answers whether a tooltip is shown, and gives it.
MaodianStatus maodian_tooltip(MaodianUi ui, MaodianWidget *tooltip);

// Gives a widget the focus, or with 0 takes it away. Answers whether a widget took it.
MaodianStatus maodian_focus(MaodianUi ui, MaodianWidget widget);

// Scrolls a widget into view.
MaodianStatus maodian_reveal(MaodianUi ui, MaodianWidget widget);

// Answers whether a handle names a widget that has not been removed.
MaodianStatus maodian_is_alive(MaodianUi ui, MaodianWidget widget);

// Answers whether a widget is on the screen, and neither it nor an ancestor is hidden.
MaodianStatus maodian_is_shown(MaodianUi ui, MaodianWidget widget);

// Answers whether a widget is `ancestor`, or a descendant or part of it.
MaodianStatus maodian_is_within(MaodianUi ui, MaodianWidget widget, MaodianWidget ancestor);

// Answers whether a modal widget keeps the player from a widget.
MaodianStatus maodian_is_behind_modal(MaodianUi ui, MaodianWidget widget);

// Gives the name of a widget's type.
MaodianStatus maodian_type_name(MaodianUi ui, MaodianWidget widget, const char **name);

// Makes a widget or a component's instance, which is not on the screen until it is added.
MaodianStatus maodian_create(MaodianUi ui, const char *type_name, MaodianWidget *widget);

// Makes `child` the last child of `parent`, taking it from where it was.
MaodianStatus maodian_add(MaodianUi ui, MaodianWidget parent, MaodianWidget child);

// Makes `child` the child of `parent` at `index`, from 0, or the last if there are fewer.
MaodianStatus maodian_insert(MaodianUi ui, MaodianWidget parent, MaodianWidget child, size_t index);

// Takes a widget out of its parent and off the screen. It lives on, as if it had just been made.
MaodianStatus maodian_detach(MaodianUi ui, MaodianWidget widget);

// Removes a widget with its descendants, and releases their handlers.
MaodianStatus maodian_remove(MaodianUi ui, MaodianWidget widget);

// Gives a widget's rectangle on the screen, in logical units, up to date. With `as_drawn`, it is the box around the
// widget after `translate`, `rotate` and `scale`.
MaodianStatus maodian_rect(MaodianUi ui, MaodianWidget widget, bool as_drawn, struct MaodianRect *rect);

// Gives a widget's rectangle from its parent's corner, in logical units.
MaodianStatus maodian_local_rect(MaodianUi ui, MaodianWidget widget, struct MaodianRect *rect);

// Gives how far a widget's shown children reach from its content's corner, with its padding, in logical units.
MaodianStatus maodian_content_extent(MaodianUi ui, MaodianWidget widget, float *width, float *height);

// Converts a point of the screen, in place, to one from a widget's corner, through every transform. Both are in
// logical units.
MaodianStatus maodian_to_local(MaodianUi ui, MaodianWidget widget, float *x, float *y);

// The reverse of `maodian_to_local`.
MaodianStatus maodian_to_screen(MaodianUi ui, MaodianWidget widget, float *x, float *y);

// Moves many widgets at once, as for name plates. With `by_depth`, nearer ones are drawn in front of their siblings.
MaodianStatus maodian_place_many(MaodianUi ui, const struct MaodianPlace *places, size_t count, bool by_depth);

// As `maodian_open`, with `args` for the layout's `ui.args`. `options` is nil, or a map with the fields of Lua's
// `ui.open`: `single`, `stack`, `back`, and `sandbox` for an add-on.
MaodianStatus maodian_open_with(MaodianUi ui,
                                const char *path,
                                struct MaodianValue args,
                                struct MaodianValue options,
                                MaodianWidget *first);

// Closes the add-on that was opened from a path, whatever it has done with its widgets. Answers whether it was open.
MaodianStatus maodian_close_add_on(MaodianUi ui, const char *path);

// Closes the layout on top of the navigation stack, as Escape does. Answers whether it did.
MaodianStatus maodian_back(MaodianUi ui);

// Gives a list of the paths of the open layouts, oldest first.
MaodianStatus maodian_layouts(MaodianUi ui, struct MaodianValue *paths);

// Gives a list of the paths of the layouts on the navigation stack. The last one is shown.
MaodianStatus maodian_stack(MaodianUi ui, struct MaodianValue *paths);

// Gives a list of the paths of the open add-ons, oldest first.
MaodianStatus maodian_add_ons(MaodianUi ui, struct MaodianValue *paths);

// Answers whether a widget belongs to an add-on, and gives that add-on's path, or an empty string.
MaodianStatus maodian_add_on_of(MaodianUi ui, MaodianWidget widget, const char **path);

// Keeps plain data in the store. Nil removes it.
MaodianStatus maodian_store(MaodianUi ui, const char *key, struct MaodianValue value);

// Reads what the store has under a key. What is missing is nil.
MaodianStatus maodian_stored(MaodianUi ui, const char *key, struct MaodianValue *value);

// Keeps the data at a path in the store from now on. What was kept there before is written over the data.
MaodianStatus maodian_remember(MaodianUi ui, const char *path);

// Loads the store from a file, and saves it there after changes and when the UI is destroyed. Call it before opening.
MaodianStatus maodian_keep_store(MaodianUi ui, const char *path);

// For a game that saves the store itself: answers whether it has changed, and if so gives all of it as text.
MaodianStatus maodian_take_store(MaodianUi ui, const char **saved);

// Reads text that `maodian_take_store` gave. Call it before opening layouts.
MaodianStatus maodian_load_store(MaodianUi ui, const char *saved);

// Draws the UI's latest frame over the bound target, and restores the state that it changed. Not from a callback.
MaodianStatus maodian_render(MaodianUi ui, MaodianRenderer renderer);

// Frees a renderer with its textures and buffers. With `is_lost`, its context or device is not called.
MaodianStatus maodian_destroy_renderer(MaodianRenderer renderer, bool is_lost);

// Makes a renderer that needs no device.
MaodianStatus maodian_create_software_renderer(MaodianRenderer *renderer);

// Gives what a software renderer last drew. It lasts until that draws again or is destroyed.
MaodianStatus maodian_software_picture(MaodianRenderer renderer, struct MaodianPicture *picture);

// Makes a renderer for the current context of OpenGL ES 2 or OpenGL 2.1 or later, which must be current whenever it is
// used. `is_linear` says that the target holds linear light: floating point, or sRGB on OpenGL ES.
MaodianStatus maodian_create_gl_renderer(MaodianGlLoader loader, bool is_linear, MaodianRenderer *renderer);

#if defined(_WIN32)
// Makes a renderer for an `ID3D11Device`, which draws with its immediate context.
MaodianStatus maodian_create_d3d11_renderer(void *device, MaodianRenderer *renderer);
#endif

#if defined(_WIN32)
// Makes a renderer for an `IDirect3DDevice9`. Render between `BeginScene` and `EndScene`.
MaodianStatus maodian_create_d3d9_renderer(void *device, MaodianRenderer *renderer);
#endif

#if defined(_WIN32)
// Releases what keeps `IDirect3DDevice9::Reset` from succeeding. Give the host textures again afterwards.
MaodianStatus maodian_d3d9_before_reset(MaodianRenderer renderer);
#endif

// Gives a built-in renderer the host texture `number`, or with 0 takes it away. `texture` is an OpenGL name, or the
// address of an `ID3D11ShaderResourceView`, an `IDirect3DTexture9` or a `MaodianPicture`, which is copied.
MaodianStatus maodian_set_renderer_texture(MaodianRenderer renderer, uint64_t number, size_t texture);

// Makes a renderer that gives frames to the game's own back end, which is copied. `size` is `sizeof *backend`.
MaodianStatus maodian_create_custom_renderer(const struct MaodianBackend *backend,
                                             size_t size,
                                             void *user,
                                             MaodianRelease release,
                                             MaodianRenderer *renderer);

// As `maodian_render`, and calls `draw` at each widget that has `host-draw`. A baseline renderer never calls it.
MaodianStatus maodian_render_with(MaodianUi ui, MaodianRenderer renderer, MaodianHostDrawer draw, void *user);

// Gives `material="host:NAME"` its shader: the body of a function, in GLSL for OpenGL and in HLSL for Direct3D 11.
MaodianStatus maodian_set_material(MaodianRenderer renderer, const char *name, const char *body);

// Lets a `backdrop` see what is in the target of an OpenGL or Direct3D 11 renderer, which must not be multisampled.
MaodianStatus maodian_set_copies_scene(MaodianRenderer renderer, bool copies);

// Makes an empty snapshot.
MaodianStatus maodian_create_snapshot(MaodianSnapshot *snapshot);

// Frees a snapshot.
MaodianStatus maodian_destroy_snapshot(MaodianSnapshot snapshot);

// Makes a snapshot equal to the UI's latest frame, copying only what changed since it last was. Not from a callback.
MaodianStatus maodian_take_snapshot(MaodianUi ui, MaodianSnapshot snapshot);

// As `maodian_render`, on the renderer's thread. A custom back end must not use the snapshot meanwhile.
MaodianStatus maodian_render_snapshot(MaodianSnapshot snapshot, MaodianRenderer renderer);

// As `maodian_render_with`, on the renderer's thread.
MaodianStatus maodian_render_snapshot_with(MaodianSnapshot snapshot,
                                           MaodianRenderer renderer,
                                           MaodianHostDrawer draw,
                                           void *user);

// What went wrong in this thread's latest failed call, with file and line where it has them. Never null. It is valid
// until the next call into Maodian.
const char *maodian_last_error(void);

// For a callback to fail with a reason: `return maodian_fail("not enough gold");`
MaodianStatus maodian_fail(const char *reason);

// The library's version, such as `0.1.0`.
const char *maodian_version(void);

// Nil.
struct MaodianValue maodian_nil(void);

// True or false.
struct MaodianValue maodian_bool(bool boolean);

// A whole number.
struct MaodianValue maodian_int(int64_t integer);

// Any number.
struct MaodianValue maodian_number(double number);

// Points at a string; null gives nil. A property also takes any value spelt as in a layout, such as `"120 40"`.
struct MaodianValue maodian_text(const char *text);

// Points at any bytes, such as a packet. Scripts get them as a string.
struct MaodianValue maodian_bytes(const void *bytes, size_t size);

// Points at the items of a list.
struct MaodianValue maodian_list(const struct MaodianValue *items, size_t count);

// Points at the fields of a map.
struct MaodianValue maodian_map(const MaodianField *fields, size_t count);

// A widget; 0 gives nil.
struct MaodianValue maodian_widget(MaodianWidget widget);

// A function.
struct MaodianValue maodian_function(MaodianFunction function);

// A map's field of this name, or nil.
struct MaodianValue maodian_field(struct MaodianValue map, const char *name);

// A whole or other number as a double, or else `otherwise`.
double maodian_to_number(struct MaodianValue value, double otherwise);

// Reads one of the widget's properties. The value lasts until the callback returns.
MaodianStatus maodian_view_get(const struct MaodianView *view, const char *name, struct MaodianValue *value);

// Reads a property that holds a colour. With no value, that is 0.
MaodianStatus maodian_view_color(const struct MaodianView *view, const char *name, uint32_t *color);

// Answers whether the widget is in a state, such as `hover`.
MaodianStatus maodian_view_has_state(const struct MaodianView *view, const char *state);

// Writes the width and height of plain text to `size`. `style` may be null.
MaodianStatus maodian_measure_text(const struct MaodianView *view,
                                   const char *plain,
                                   const struct MaodianTextStyle *style,
                                   float *size);

// Writes to `size` the width and height that an image has when nothing sizes it.
MaodianStatus maodian_measure_image(const struct MaodianView *view, const char *path, float *size);

// Adds a widget type, for layouts, scripts and `maodian_create` alike. `size` is `sizeof *description`, which is
// copied with its strings. `user` is released with the UI.
MaodianStatus maodian_register_widget_type(MaodianUi ui,
                                           const struct MaodianWidgetType *description,
                                           size_t size,
                                           void *user,
                                           MaodianRelease release);

// The pointer that `create` gave a widget. It fails for a widget of any other type than the one named, and inside the
// widget's own callbacks, which are given the pointer.
MaodianStatus maodian_instance(MaodianUi ui, MaodianWidget widget, const char *type_name, void **instance);

// A rectangle in one colour. Here and below, `radii` is null or four numbers, clockwise from the top left.
MaodianStatus maodian_paint_rect(const struct MaodianView *view,
                                 struct MaodianRect rect,
                                 const float *radii,
                                 uint32_t color);

// A rectangle with a colour, a gradient or an image, which is spelt as a `background` is.
MaodianStatus maodian_paint_fill(const struct MaodianView *view,
                                 struct MaodianRect rect,
                                 const float *radii,
                                 const char *fill);

// A line just inside a rectangle's edge.
MaodianStatus maodian_paint_border(const struct MaodianView *view,
                                   struct MaodianRect rect,
                                   const float *radii,
                                   float width,
                                   uint32_t color);

// A rectangle whose edge fades over `blur` pixels on either side.
MaodianStatus maodian_paint_shadow(const struct MaodianView *view,
                                   struct MaodianRect rect,
                                   const float *radii,
                                   float blur,
                                   uint32_t color);

// A smooth line with round ends.
MaodianStatus maodian_paint_line(const struct MaodianView *view,
                                 float x1,
                                 float y1,
                                 float x2,
                                 float y2,
                                 float width,
                                 uint32_t color);

// A convex shape with smooth edges, from its four corners. Their `u` and `v` are not used.
MaodianStatus maodian_paint_quad(const struct MaodianView *view, const struct MaodianMeshVertex *corners);

// An image, by its path from the project's root or as `host:NAME`. `tint` multiplies its colours, and `style` may be
// null.
MaodianStatus maodian_paint_image(const struct MaodianView *view,
                                  const char *path,
                                  struct MaodianRect rect,
                                  uint32_t tint,
                                  const struct MaodianImageStyle *style);

// Plain text at a point. `style` may be null.
MaodianStatus maodian_paint_text(const struct MaodianView *view,
                                 const char *plain,
                                 float x,
                                 float y,
                                 const struct MaodianTextStyle *style);

// The inside of SVG path data, antialiased. `fill` is spelt as a `background` is, and is laid over the path's box.
MaodianStatus maodian_paint_path(const struct MaodianView *view, const char *data, const char *fill, bool is_even_odd);

// A line along SVG path data, with a `fill` as for `maodian_paint_path`.
MaodianStatus maodian_paint_stroke(const struct MaodianView *view,
                                   const char *data,
                                   const char *fill,
                                   const struct MaodianStrokeStyle *style);

// Triangles with an image on them, or with only their colours if `image` is null. Each takes three of `indices`, which
// count from 0. Their edges are not antialiased. `is_additive` adds light to what is behind them.
MaodianStatus maodian_paint_triangles(const struct MaodianView *view,
                                      const struct MaodianMeshVertex *vertices,
                                      size_t vertex_count,
                                      const uint32_t *indices,
                                      size_t index_count,
                                      const char *image,
                                      bool is_additive);

// Many copies of an image, or of a soft dot if `image` is null. `is_additive` adds light to what is behind them.
MaodianStatus maodian_paint_sprites(const struct MaodianView *view,
                                    const struct MaodianSprite *sprites,
                                    size_t count,
                                    const char *image,
                                    bool is_additive);

// Cuts what `inner` paints to a rectangle. It must paint with the view that it is given.
MaodianStatus maodian_paint_clipped(const struct MaodianView *view,
                                    struct MaodianRect rect,
                                    MaodianPaint inner,
                                    void *user);

// Cuts what `inner` paints to a fraction of a rectangle, as a bar or a cooldown is. `from` is `left`, `right`, `top`,
// `bottom`, `clockwise` or `counterclockwise`. `inner` must paint with the view that it is given.
MaodianStatus maodian_paint_filled(const struct MaodianView *view,
                                   struct MaodianRect rect,
                                   float fraction,
                                   const char *from,
                                   MaodianPaint inner,
                                   void *user);

// Tells that the widget draws in all of `rect`, which may reach outside its own rectangle.
MaodianStatus maodian_paint_extent(const struct MaodianView *view, struct MaodianRect rect);

// Paints a widget again, because something changed that is not a property.
MaodianStatus maodian_request_paint(MaodianUi ui, MaodianWidget widget);

// Measures a widget again, because something changed that is not a property.
MaodianStatus maodian_request_measure(MaodianUi ui, MaodianWidget widget);

// Has a widget's `tick` called once after `seconds`, or in the next update with 0. The earliest request wins.
MaodianStatus maodian_request_tick(MaodianUi ui, MaodianWidget widget, double seconds);

// Writes a property as a player's edit: a binding stays, and one to a plain path is written back. Answers whether the
// value changed.
MaodianStatus maodian_edit(MaodianUi ui, MaodianWidget widget, const char *name, struct MaodianValue value);

// Makes a part, which styles can skin by its name, inside a widget or one of its parts. `part` may be null.
MaodianStatus maodian_add_part(MaodianUi ui,
                               MaodianWidget parent,
                               const char *type_name,
                               const char *name,
                               MaodianWidget *part);

// Gives a widget the rest of a pointer's press, and cancels the click.
MaodianStatus maodian_capture_pointer(MaodianUi ui, MaodianWidget widget, int64_t pointer);

#if defined(_WIN32)
// Connects a UI to an `HWND` of this thread: size, scale, clipboard, mouse pointer and input method. `code_page` is
// that of an ANSI window's `WM_CHAR`, such as 936, or 0 for the keyboard layout's.
MaodianStatus maodian_win32_attach(MaodianUi ui, void *window, uint32_t code_page);
#endif

#if defined(_WIN32)
// Chooses who draws the input method's candidates. By default the UI does while the window fills its monitor, since
// exclusive full screen hides the system's window, and the system does otherwise.
MaodianStatus maodian_win32_set_draws_candidates(MaodianUi ui, bool is_drawn_by_ui);
#endif

#if defined(_WIN32)
// Turns any message of the window into input. On `MAODIAN_YES` the window procedure must return `result` and do
// nothing else; on any other status it goes on as usual.
MaodianStatus maodian_win32_message(MaodianUi ui, uint32_t message, size_t wparam, intptr_t lparam, intptr_t *result);
#endif

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

// One entry of a map.
struct MaodianField {
  const char *name;
  struct MaodianValue value;
};
