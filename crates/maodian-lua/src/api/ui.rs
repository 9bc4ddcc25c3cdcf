//! The `ui` table.

use maodian_core::{Function, Scope, TimerId, Ui, Value, Vec2, WidgetId};
use maodian_data::{escape_markup, escape_markup_lines, isolate_text};
use mlua::Value as LuaValue;

use super::{Library, LibraryKind, animation, described, field, function, loading, shared, windows, writable_field};
use crate::call::{Call, ReplyResult, reply, reply_rect};
use crate::failure::{CallResult, invalid};
use crate::{data, raw, widget};

pub(crate) const UI: Library = Library {
    name: "ui",
    kind: LibraryKind::Table,
    doc: "Widgets, data, time and the game.",
    entries: &[
        function(
            "find",
            "(id: string): Widget?",
            "The widget with this id, in the handler's row or component and then in the layout. `slot/label` reaches \
             into a component's instance, and `bag:first` into the open layout `bag.xml`.",
            |call| {
                let id = call.text(1)?;
                let context = call.vm.context()?;
                reply(call.ui.find_in(&context.scope, &id).or_else(|| context.is_outside.then(|| call.ui.find(&id))?))
            },
        ),
        function(
            "create",
            "(type: string, properties?: table): Widget",
            "Makes a widget or a component's instance, which is not on the screen until it is added. `properties` may \
             also hold `on_EVENT` handlers, and list children.",
            create,
        ),
        function(
            "open",
            "(path: string, args?: any, options?: {single?: boolean, stack?: boolean, back?: boolean, sandbox?: table}): Widget",
            "Opens a layout, and returns its first top-level widget, or if it has none, a hidden one that stands for it. \
             An error in the layout or in its scripts is raised here, and leaves it closed. With `single`, an open one \
             is raised instead; `stack` puts it on the navigation stack; `sandbox` makes it an add-on.",
            windows::open,
        ),
        function(
            "open_later",
            "(path: string, args?: any, options?: table, opened?: fun(first: Widget?, error: string?))",
            "As `ui.open`, but the layout's files are read in the background, and it opens in a later frame.",
            loading::open_later,
        ),
        function(
            "preload",
            "(paths: string|string[])",
            "Loads images before they are shown. The paths start at the project's root.",
            loading::preload,
        ),
        function(
            "preload_text",
            "(like: Widget, text: string)",
            "Rasterises glyphs before they are shown, in the font, size and effects of a widget.",
            loading::preload_text,
        ),
        field(
            "loading",
            "{ done: integer, total: integer, fraction: number }",
            "How many images, glyphs and files have loaded, and of how many. The message `ui:loading` gives each change.",
            |call| reply(call.ui.loading_progress()),
        ),
        function(
            "memory",
            "(): {kind: string, name: string, bytes: integer, device_bytes: integer}[]",
            "Where the UI's memory goes, by kind and asset, the largest first. The message `ui:low-memory` asks for some back.",
            |call| reply(call.ui.memory_report()),
        ),
        field("args", "any", "A copy of the arguments that the script's layout was opened with.", windows::args),
        function(
            "close",
            "(layout?: Widget|string): boolean",
            "Closes the layout that has this widget or path, by default the script's own, with all that it started. \
             Returns whether it was open.",
            windows::close,
        ),
        function(
            "back",
            "(): boolean",
            "Closes the layout on top of the navigation stack, as Escape does. Returns whether it did.",
            |call| reply(call.ui.go_back()),
        ),
        function(
            "shared",
            "(name: string): any",
            "As `require`, but the module runs once for the whole UI, with globals of its own, and belongs to no layout.",
            shared::shared,
        ),
        function(
            "store",
            "(key: string, value: any)",
            "Keeps plain data in the store, which the game saves between runs. `nil` removes it.",
            |call| reply(call.ui.store_in(&call.scope()?, &call.text(1)?, call.value(2)?)?),
        ),
        function("stored", "(key: string): any", "A copy of what `ui.store` has kept under a key.", |call| {
            reply(call.ui.stored_in(&call.scope()?, &call.text(1)?))
        }),
        function(
            "remember",
            "(path: string)",
            "Keeps the data at a path, such as `settings`, in the store from now on. What was kept there before is \
             written over the data, so set the defaults first.",
            |call| reply(call.ui.remember_in(&call.scope()?, call.text(1)?.as_str())?),
        ),
        field("screen", "Widget", "The parent of every top-level widget. An add-on has one of its own.", |call| {
            reply(call.ui.screen_of(&call.scope()?))
        }),
        writable_field(
            "focused",
            "Widget?",
            "The widget that gets the keys.",
            |call| reply(call.ui.focused()),
            |call| match call.optional(1, Call::widget)? {
                Some(widget) => reply(call.ui.focus(widget)),
                None if call.vm.may_see(&call.ui.focused().into()) => reply(call.ui.clear_focus()),
                None => reply(()),
            },
        ),
        field("hovered", "Widget?", "The innermost widget under the mouse.", |call| reply(call.ui.hovered())),
        field("pointer", "{x: number, y: number}", "Where the mouse or a finger last was.", |call| {
            let at = call.ui.pointer_position();
            reply(Value::map([("x", Value::from_f32(at.x)), ("y", Value::from_f32(at.y))]))
        }),
        field(
            "input_device",
            r#""mouse"|"touch"|"keyboard"|"pad""#,
            "The kind of device that the player last used. Expressions have it as `input_device()`.",
            |call| reply(call.ui.input_device().name()),
        ),
        function(
            "widget_at",
            "(x: number, y: number): Widget?",
            "The widget that takes the pointer at a point of the screen.",
            |call| reply(call.ui.widget_at(call.point(1)?)),
        ),
        function(
            "place",
            "(widgets: Widget[], coordinates: number[], depths?: number[])",
            "Sets the `pos` of many widgets at once, from `{x1, y1, x2, y2, …}`. With their \
             distances from the camera, nearer ones are drawn in front. Removed widgets are skipped.",
            place,
        ),
        field("scale", "number", "Device pixels to a logical unit.", |call| reply(Value::from_f32(call.ui.scale()))),
        field("safe_area", "Rect", "The screen without notches.", |call| reply_rect(Some(call.ui.safe_area()))),
        writable_field(
            "data",
            "table",
            "The data that `{…}` binds to, shared by all layouts and the game. Assigning a table copies it; writes at \
             any depth are seen.",
            |call| call.reply_lua(call.vm.proxy(call.vm.data.clone())?),
            data::set_root,
        ),
        function("copy", "(value: any): any", "A deep copy of a table of `ui.data`, as plain tables.", |call| {
            reply(call.value(1)?)
        }),
        function(
            "watch",
            "(expression: string, callback: fun(value: any, before: any)): Handle",
            "Calls a function in the next frame with the value of an expression, such as `hero.level`, and then in each \
             frame in which that has changed, until the layout is closed. A table stays as it was then, and writing to it \
             changes no data.",
            |call| {
                let expression = call.text(1)?;
                // An add-on gets plain copies, which count against its own memory.
                let observe = if call.vm.add_on().is_some() { Ui::observe } else { Ui::observe_snapshots };
                call.listen(|ui, scope, callback| Ok(observe(ui, scope, &expression, callback)?), Ui::stop_observing)
            },
        ),
        field("time", "number", "The seconds that the UI has run for, by the game's clock.", |call| {
            reply(call.ui.time())
        }),
        function(
            "after",
            "(seconds: number, callback: fun()): Handle",
            "Calls a function once, in the first frame at least that much later, unless the layout is closed.",
            |call| set_timer(call, Ui::after),
        ),
        function(
            "every",
            "(seconds: number, callback: fun()): Handle",
            "Calls a function again and again, at most once a frame, until it is cancelled or the layout is closed.",
            |call| set_timer(call, Ui::every),
        ),
        described(
            "wait",
            "(seconds?: number)",
            "Suspends the running coroutine for that long, by default until the next frame.",
        ),
        function(
            "timeline",
            "(name: string): Animation",
            "The `Timeline` of this name in the handler's row or component, and then in the layout.",
            |call| animation::reply_animation(call, call.ui.timeline_in(&call.scope()?, &call.text(1)?)?),
        ),
        function("play", "(name: string): Animation", "Plays that timeline from its start.", |call| {
            animation::play(call, call.ui.timeline_in(&call.scope()?, &call.text(1)?)?)
        }),
        function("sound", "(name: string)", "Asks the game to play a sound.", |call| {
            reply(call.ui.play_sound(call.text(1)?, call.vm.add_on().and_then(|add_on| add_on.screen())))
        }),
        function("send", "(name: string, value?: any)", "Sends a message to the game.", |call| {
            reply(call.ui.send_from(&call.scope()?, call.text(1)?, call.exact_value(2)?)?)
        }),
        function(
            "on",
            "(name: string, listener: fun(value: any)): Handle",
            "Calls a function for each message of this name from the game, until the layout is closed.",
            |call| {
                let name = call.text(1)?;
                call.listen(|ui, scope, callback| Ok(ui.subscribe(scope, name, callback)), Ui::unsubscribe)
            },
        ),
        function(
            "post",
            "(name: string, value?: any): integer",
            "Gives a message to the `ui.on` listeners of every layout, as the game does. Returns how many heard it.",
            |call| reply(call.ui.post_from(&call.scope()?, &call.text(1)?, call.value(2)?)),
        ),
        function(
            "escape",
            "(text: string, options?: { lines?: boolean }): string",
            "Makes a player's text safe as markup and as a tag's value, and keeps its direction inside it. Line breaks \
             become spaces, unless `lines` is true.",
            |call| {
                let keeps_lines =
                    call.optional(2, Call::plain_table)?.is_some() && call.value(2)?.field("lines").is_truthy();
                let escape = if keeps_lines { escape_markup_lines } else { escape_markup };
                reply(&*escape(&call.text(1)?))
            },
        ),
        function(
            "isolate",
            "(text: string): string",
            "Keeps the direction of a player's text inside it, for joining it into plain text.",
            |call| reply(&*isolate_text(&call.text(1)?)),
        ),
        function(
            "define_tag",
            "(name: string, expand: fun(value: string?): string?)",
            "Adds a tag to rich text until the layout is closed. `expand` gets the tag's value and returns markup; what \
             that leaves open, `[/name]` closes.",
            |call| {
                let name = call.text(1)?;
                let expand = call.vm.responder(&call.function(2)?)?;
                reply(call.ui.define_tag(&call.scope()?, &name, expand))
            },
        ),
        field("tooltip", "Widget?", "The tooltip that is shown.", |call| reply(call.ui.tooltip())),
        field("dragged", "any", "The payload, while something is being dragged.", |call| {
            reply(call.ui.dragged().cloned())
        }),
        function("cancel_drag", "(): boolean", "Ends the drag with no drop. Returns whether there was one.", |call| {
            reply(call.ui.cancel_drag())
        }),
        function(
            "navigate",
            "(direction: string): boolean",
            "Moves the focus `up`, `down`, `left` or `right`, as the gamepad does. Returns whether it did.",
            |call| {
                let direction = call.variant(1, maodian_core::PadAction::KIND)?;
                reply(call.ui.navigate(direction))
            },
        ),
        function("set_clipboard", "(text: string)", "Puts text on the clipboard. Scripts can't read it.", |call| {
            let text = call.text(1)?;
            reply(call.ui.clipboard().write(&text))
        }),
        writable_field(
            "theme",
            "string",
            "`dark`, `light`, or the path of a theme.",
            |call| reply(call.ui.theme()),
            |call| reply(call.ui.set_theme(&call.text(1)?)?),
        ),
        field("palette", "table<string, any>", "A copy of the entries that `{palette.NAME}` reads.", |call| {
            reply(call.ui.palette().clone())
        }),
        field("languages", "string[]", "The languages that the project has messages in.", |call| {
            reply(Value::list(call.ui.languages()))
        }),
        writable_field(
            "language",
            "string",
            "The language of messages, such as `zh-CN`.",
            |call| reply(call.ui.language()),
            |call| reply(call.ui.set_language(&call.text(1)?)),
        ),
        function(
            "translate",
            "(name: string, arguments?: table): string",
            "A message's text in the current language. Unlike `msg`, it doesn't follow a change of language.",
            |call| reply(call.ui.translate(&call.text(1)?, &call.value(2)?)?),
        ),
    ],
};

fn create(call: &mut Call) -> ReplyResult {
    let name = call.text(1)?;
    let properties = call.optional(2, Call::plain_table)?;
    let widget = call.ui.create_in(&call.scope()?, &name)?;
    if let Some(Err(fault)) = properties.map(|properties| widget::fill(call, widget, &properties)) {
        let _ = call.ui.remove(widget);
        return Err(fault);
    }
    reply(widget)
}

fn set_timer(call: &mut Call, set: fn(&mut Ui, &Scope, f64, Function) -> TimerId) -> ReplyResult {
    let seconds = call.number(1)?;
    call.ui.check_timer_limit()?;
    call.listen(|ui, scope, callback| Ok(set(ui, scope, seconds, callback)), Ui::cancel_timer)
}

fn place(call: &mut Call) -> ReplyResult {
    let widgets = call.plain_table(1)?;
    let coordinates = call.plain_table(2)?;
    let places = raw::read_places(call.vm, &widgets, &coordinates)?;
    for number in (1..).zip(&places).filter(|(_, place)| place.is_none()).map(|(number, _)| number) {
        match widget::id_of(&widgets.raw_get::<LuaValue>(number)?) {
            Some(widget) if !call.ui.is_alive(widget) => {}
            Some(_) => return Err(invalid(format!("`place` has no two numbers for widget #{number}"))),
            None => return Err(invalid(format!("item #{number} of the widgets for `place` is not a widget"))),
        }
    }
    let Some(depths) = call.optional(3, Call::plain_table)? else {
        return reply(call.ui.place_many(places.into_iter().flatten()));
    };
    let with_depth = |(number, place): (usize, Option<(WidgetId, Vec2)>)| {
        let depth = depths.raw_get(number).map_err(|_| invalid(format!("`place` has no depth for widget #{number}")));
        place.map(|(widget, position)| Ok((widget, position, depth?)))
    };
    let places: Vec<_> = (1..).zip(places).filter_map(with_depth).collect::<CallResult<_>>()?;
    reply(call.ui.place_by_depth(places))
}
