//! Tweens and timelines, as scripts start and hold them.

use std::rc::Rc;

use maodian_core::{AnimationId, AnimationInfo, Easing, Error, ErrorKind, Tween, Value, did_you_mean};
use mlua::{Table, UserDataFields, Value as LuaValue};

use super::{Library, LibraryKind, described, expose, field, function, writable_field};
use crate::call::{Call, ReplyResult, reply};
use crate::failure::{CallResult, invalid};
use crate::vm::Vm;

const OPTIONS: [&str; 6] = ["from", "easing", "delay", "loop", "ping_pong", "on_finish"];

pub(super) const ANIMATION: Library = Library {
    name: "Animation",
    kind: LibraryKind::Class,
    doc: "A timeline or a tween. A tween that has ended is no longer `playing`, and can't be played again.",
    entries: &[
        field("playing", "boolean", "Whether it is neither paused, stopped nor over.", |call| {
            reply(info(call)?.is_some_and(|info| info.is_playing))
        }),
        writable_field(
            "time",
            "number?",
            "The seconds from its first key. Writing it jumps there, and gives no cues on the way.",
            |call| reply(info(call)?.map(|info| info.time)),
            |call| reply(call.ui.seek(this(call)?, call.number(3)?)?),
        ),
        field("duration", "number?", "The seconds of one way through its keys.", |call| {
            reply(info(call)?.map(|info| info.duration))
        }),
        writable_field(
            "speed",
            "number?",
            "How many times faster than the clock it runs.",
            |call| reply(info(call)?.map(|info| info.speed)),
            |call| reply(call.ui.set_speed(this(call)?, call.number(3)?)?),
        ),
        function("play", "(): Animation", "Plays it from its start.", |call| play(call, this(call)?)),
        function("play_backwards", "(): Animation", "Plays it from its end to its start.", |call| {
            let animation = this(call)?;
            call.ui.play_backwards(animation)?;
            reply_animation(call, animation)
        }),
        function("pause", "()", "Holds it where it is.", |call| reply(call.ui.pause(this(call)?))),
        function("resume", "()", "Goes on after a pause.", |call| reply(call.ui.resume(this(call)?))),
        function(
            "stop",
            "()",
            "Ends it without calling `on_finish`. A tween leaves its properties where they are; a timeline restores them.",
            |call| reply(call.ui.stop(this(call)?)),
        ),
        function("finish", "()", "Jumps to its end and finishes it.", |call| reply(call.ui.finish(this(call)?)?)),
        function(
            "on_finish",
            "(callback: fun()): Animation",
            "Calls a function once, when it reaches its end, unless it is stopped or played anew before that.",
            |call| {
                let animation = this(call)?;
                let callback = call.vm.listener(&call.function(2)?)?;
                call.ui.when_finished(animation, callback);
                reply_animation(call, animation)
            },
        ),
        described(
            "wait",
            "(): boolean",
            "Suspends the running coroutine until it ends. Returns `false` if it was cut short meanwhile: stopped, played \
             anew, replaced by another animation, or removed with its widget.",
        ),
    ],
};

pub(crate) fn register(vm: &Rc<Vm>, libraries: &Table) -> mlua::Result<()> {
    let methods: Table = libraries.raw_get(ANIMATION.name)?;
    let index = expose(vm, ANIMATION.name, move |call| {
        let name = call.text(2)?;
        match ANIMATION.entry(&name) {
            Some(entry) if let Some(read) = entry.reader() => read(call),
            Some(_) => call.reply_lua(methods.raw_get::<LuaValue>(name.as_str())?),
            None => Err(unknown("an animation has no", &name, ANIMATION.entries.iter().map(|entry| entry.name))),
        }
    })?;
    let new_index = expose(vm, ANIMATION.name, |call| {
        let name = call.text(2)?;
        let write = ANIMATION.entry(&name).and_then(|entry| entry.writer());
        write.ok_or_else(|| invalid(format!("an animation's `{name}` can't be written")))?(call)
    })?;
    let equal = vm.lua.create_function(|_, (a, b): (LuaValue, LuaValue)| Ok(id_of(&a) == id_of(&b)))?;
    vm.lua.register_userdata_type::<AnimationId>(|animation| {
        animation.add_meta_field("__name", ANIMATION.name);
        animation.add_meta_field("__index", index);
        animation.add_meta_field("__newindex", new_index);
        animation.add_meta_field("__eq", equal);
    })
}

fn unknown<'a>(start: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> crate::failure::CallError {
    Error::of(ErrorKind::Unknown, format!("{start} `{name}`"), did_you_mean(name, known)).into()
}

fn id_of(value: &LuaValue) -> Option<AnimationId> {
    value.as_userdata()?.borrow::<AnimationId>().ok().map(|animation| *animation)
}

fn this(call: &Call) -> CallResult<AnimationId> {
    id_of(call.raw(1)).ok_or_else(|| invalid(format!("`{0}` needs its animation: write `a:{0}(…)`", call.name)))
}

fn info(call: &Call) -> CallResult<Option<AnimationInfo>> {
    Ok(call.ui.animation(this(call)?))
}

pub(super) fn reply_animation(call: &Call, animation: AnimationId) -> ReplyResult {
    call.reply_lua(call.vm.lua.create_any_userdata(animation)?)
}

pub(super) fn play(call: &mut Call, animation: AnimationId) -> ReplyResult {
    call.ui.play(animation)?;
    reply_animation(call, animation)
}

/// Implements `wait`: registers a function to call when the animation ends. Returns whether the animation is running.
pub(crate) fn when_ended(call: &mut Call) -> ReplyResult {
    call.name = "wait";
    let animation = this(call)?;
    let callback = call.vm.listener(&call.function(2)?)?;
    reply(call.ui.when_ended(animation, callback))
}

/// `w:tween(to, seconds, options)`.
pub(super) fn tween(call: &mut Call) -> ReplyResult {
    let to = call.value(1)?;
    let mut tween = Tween::new(call.number(2)?);
    let options = call.optional(3, Call::value)?.unwrap_or_default();
    let ends = entries(&to).ok_or_else(|| call.expected(1, "a table of properties"))?;
    let mut starts = Vec::new();
    for (name, value) in entries(&options).ok_or_else(|| call.expected(3, "a table of options"))? {
        let wrong = |wanted: &str| invalid(format!("a tween's `{name}` must be {wanted}"));
        match (name, value) {
            ("from", _) => starts = entries(value).ok_or_else(|| wrong("a table of properties"))?,
            ("easing", _) => {
                let easing = Easing::parse(value.as_str().ok_or_else(|| wrong("a string"))?);
                tween = tween.easing(easing.map_err(|error| invalid(format!("invalid `easing`: {error}")))?);
            }
            ("delay", _) => tween = tween.delay(value.as_number().ok_or_else(|| wrong("a number of seconds"))?),
            ("loop", Value::Bool(is_endless)) => tween = tween.loops((!is_endless).then_some(1)),
            ("loop", _) => {
                let count = value.as_int().and_then(|count| u32::try_from(count).ok()).filter(|count| *count > 0);
                tween = tween.loops(Some(count.ok_or_else(|| wrong("`true` or a count from 1"))?));
            }
            ("ping_pong", _) => tween = tween.ping_pong(value.is_truthy()),
            ("on_finish", _) => {
                if maodian_core::Function::from_value(value).is_none() {
                    return Err(wrong("a function"));
                }
            }
            _ => return Err(unknown("a tween has no option", name, OPTIONS)),
        }
    }
    for (name, end) in &ends {
        tween = tween.between(name, options.field("from").field(name).clone(), (*end).clone());
    }
    for (name, start) in starts.into_iter().filter(|(name, _)| to.field(name).is_nil()) {
        tween = tween.between(name, start.clone(), Value::Nil);
    }
    call.ui.check_timer_limit()?;
    let animation = call.ui.tween(call.this, tween)?;
    call.ui.end_tween_with(animation, &call.scope()?);
    if !options.field("on_finish").is_nil() {
        let callback = call.vm.listener(&call.plain_table(3)?.raw_get("on_finish")?)?;
        call.ui.when_finished(animation, callback);
    }
    reply_animation(call, animation)
}

/// The named fields of a table, which may be empty or missing.
fn entries(table: &Value) -> Option<Vec<(&str, &Value)>> {
    match table {
        Value::Map(fields) => Some(fields.iter().map(|(name, value)| (name.as_str(), value)).collect()),
        Value::List(items) if items.is_empty() => Some(Vec::new()),
        Value::Nil => Some(Vec::new()),
        _ => None,
    }
}
