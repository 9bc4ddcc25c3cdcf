//! What every widget has beside its properties.

use maodian_core::{Event, Value, Vec2, props};

use super::{Library, LibraryKind, animation, described, field, function};
use crate::call::{Call, ReplyResult, reply, reply_rect};
use crate::widget::fill;

pub(crate) const WIDGET: Library = Library {
    name: "Widget",
    kind: LibraryKind::Class,
    doc: "A widget. Every property is read and written by its snake_case name; writing `nil` brings back the default.",
    entries: &[
        described(
            "alive",
            "boolean",
            "Whether it has not been removed. Any other use of a removed widget is an error.",
        ),
        field("type", "string", "Its type's name, such as `Button`.", |call| reply(call.ui.type_name(call.this))),
        field("shown", "boolean", "Whether it is on the screen, and neither it nor an ancestor is hidden.", |call| {
            reply(call.ui.is_shown(call.this))
        }),
        field("rect", "Rect", "Where it is on the screen, in logical units, up to date.", |call| {
            reply_rect(Some(call.ui.rect(call.this).unwrap_or_default()))
        }),
        field("local_rect", "Rect", "Where it is from its parent's corner.", |call| {
            reply_rect(Some(call.ui.local_rect(call.this).unwrap_or_default()))
        }),
        field("drawn_rect", "Rect", "The box around it after `translate`, `rotate` and `scale`.", |call| {
            reply_rect(Some(call.ui.drawn_rect(call.this).unwrap_or_default()))
        }),
        function(
            "to_local",
            "(x: number, y: number): number, number",
            "A point of the screen, as measured from its corner, through every scroll, zoom and transform.",
            |call| {
                // `to_local` goes by the last layout, which reading a rectangle brings up to date.
                call.ui.local_rect(call.this);
                reply_point(call, call.ui.to_local(call.this, call.point(1)?))
            },
        ),
        function("to_screen", "(x: number, y: number): number, number", "The reverse of `to_local`.", |call| {
            let point = call.point(1)?;
            let on_screen = call.ui.to_screen(call.this, point);
            reply_point(call, on_screen)
        }),
        field("own", "table", "A table that stays with it, for what the script of its type has to remember.", own),
        field("parent", "Widget?", "Its parent.", |call| reply(call.ui.parent(call.this))),
        field("children", "Widget[]", "A new list of its children.", |call| {
            call.ui.refresh_bindings();
            reply(Value::list(call.ui.children(call.this)))
        }),
        field("next_sibling", "Widget?", "The sibling after it.", |call| reply(call.ui.next_sibling(call.this))),
        field("previous_sibling", "Widget?", "The sibling before it.", |call| {
            reply(call.ui.previous_sibling(call.this))
        }),
        field(
            "instance",
            "Widget?",
            "The instance of the component that it is written in, which has the parameters.",
            |call| reply(call.ui.scope_of(call.this).and_then(|scope| scope.instance())),
        ),
        function(
            "find",
            "(id: string): Widget?",
            "Its first descendant with this id; in an instance, the component's own before those of the components in it. \
             `a/b` finds `b` below `a`.",
            |call| {
                let path = call.text(1)?;
                let ui = &*call.ui;
                let below = |above, id: &str| {
                    let mut found =
                        ui.descendants(above).filter(|widget| !id.is_empty() && ui.get(*widget, props::ID) == id);
                    let first = found.next()?;
                    let instance_of = |widget| ui.scope_of(widget).and_then(|scope| scope.instance());
                    let is_own = |widget: &_| instance_of(*widget) == Some(above);
                    let is_in_other_instance = !is_own(&first) && instance_of(first) != instance_of(above);
                    Some(if is_in_other_instance { found.find(is_own).unwrap_or(first) } else { first })
                };
                reply(path.split('/').try_fold(call.this, below))
            },
        ),
        function("add", "(child: Widget): Widget", "Makes a widget its last child, and returns that widget.", |call| {
            let child = call.widget(1)?;
            call.ui.add(call.this, child)?;
            reply(child)
        }),
        function(
            "insert",
            "(child: Widget, position: integer): Widget",
            "Makes a widget its child at a position from 1, or the last if it has fewer, and returns that widget.",
            |call| {
                let child = call.widget(1)?;
                let position = usize::try_from(call.integer(2)?).ok();
                let index = position.and_then(|position| position.checked_sub(1));
                call.ui.insert(call.this, child, index.ok_or_else(|| call.expected(2, "a position from 1"))?)?;
                reply(child)
            },
        ),
        function("remove", "()", "Removes it with its descendants, and frees their handlers.", |call| {
            reply(call.ui.remove(call.this)?)
        }),
        function("remove_children", "()", "Removes all its children.", |call| {
            for child in call.ui.children(call.this).collect::<Vec<_>>() {
                // Removing one may run a handler that removes another.
                let _ = call.ui.remove(child);
            }
            reply(())
        }),
        function("set", "(properties: table): Widget", "Writes several properties, as `ui.create` does.", |call| {
            fill(call, call.this, &call.plain_table(1)?)?;
            reply(call.this)
        }),
        function("focus", "(): boolean", "Gives it the focus. Returns `false` if it can't take it.", |call| {
            reply(call.ui.focus(call.this))
        }),
        function(
            "start_drag",
            "(data?: any): boolean",
            "Turns the present press into a drag of it, with `data` or else its `drag-data`. Returns `false` if nothing is \
             pressed.",
            |call| {
                let data = call.value(1)?;
                reply(call.ui.start_drag(call.this, data))
            },
        ),
        function("reveal", "()", "Scrolls it into view.", |call| reply(call.ui.reveal(call.this, None))),
        function("set_state", "(name: string, on?: boolean)", "Turns a state on, or off, for its `When`s.", |call| {
            let is_on = call.arguments.len() < 2 || call.flag(2);
            reply(call.ui.set_state(call.this, &call.text(1)?, is_on)?)
        }),
        function("has_state", "(name: string): boolean", "Whether it is in a state.", |call| {
            reply(call.ui.has_state(call.this, &call.text(1)?))
        }),
        function(
            "on",
            "(event: string, handler: fun(self: Widget, event: Event)): Handle",
            "Adds a handler for an event that happens to it or bubbles up to it. It ends with the script's layout.",
            |call| {
                let widget = call.this;
                let event = call.text(1)?;
                let handler = call.vm.event_handler(&call.function(2)?, false)?;
                let listener = call.ui.on_in(&call.vm.context()?.scope, widget, &event, handler)?;
                call.reply_handle(move |ui| ui.off(widget, listener))
            },
        ),
        function(
            "tween",
            "(to: table, seconds: number, options?: {from?: table, easing?: string, delay?: number, loop?: boolean|integer, ping_pong?: boolean, on_finish?: fun()}): Animation",
            "Animates properties or a component's parameters to new values, and writes them at its end. A property \
                 that is only in `from` animates back to the widget's own value.",
            animation::tween,
        ),
        function(
            "timeline",
            "(name: string): Animation",
            "The `Timeline` of this name that is written in it, or else in its row, component or layout.",
            |call| animation::reply_animation(call, call.ui.timeline(call.this, &call.text(1)?)?),
        ),
        function("play", "(name: string): Animation", "Plays that timeline from its start.", |call| {
            animation::play(call, call.ui.timeline(call.this, &call.text(1)?)?)
        }),
        function("stop_animations", "()", "Stops its tweens and the timelines that are written in it.", |call| {
            reply(call.ui.stop_animations(call.this))
        }),
        function("off", "(handle: Handle)", "Removes a handler that `on` added.", |call| call.cancel(1)),
        function(
            "emit",
            "(event: string, fields?: table)",
            "Sends an event up from it, once the running handler has returned. A component's instance can hear events \
             of any name.",
            emit,
        ),
    ],
};

fn reply_point(call: &Call, point: Vec2) -> ReplyResult {
    call.reply_lua((call.vm.to_lua(&Value::from_f32(point.x))?, call.vm.to_lua(&Value::from_f32(point.y))?))
}

fn emit(call: &mut Call) -> ReplyResult {
    let event = Event::new(call.text(1)?.replace('_', "-"), call.this);
    let fields = call.value(2)?;
    if !fields.is_nil() && !fields.is_table() {
        return Err(call.expected(2, "a table of fields"));
    }
    let event = fields.fields().fold(event, |event, (name, value)| event.with(name, value.clone()));
    reply(call.ui.try_emit(event)?)
}

fn own(call: &mut Call) -> ReplyResult {
    let lua = &call.vm.lua;
    let handle = call.vm.widgets.handle(lua, call.this)?;
    let Some(handle) = handle.as_userdata() else { return reply(()) };
    let table = match handle.user_value::<Option<mlua::Table>>()? {
        Some(table) => table,
        None => lua.create_table()?,
    };
    handle.set_user_value(&table)?;
    call.reply_lua(table)
}
