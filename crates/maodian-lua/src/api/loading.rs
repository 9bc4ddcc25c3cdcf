//! Loading ahead of time, and opening a layout once its files have been read.

use maodian_core::{Result, Ui, Value, WidgetId};

use super::windows::args_and_options;
use crate::call::{Call, ReplyResult, reply};

pub(super) fn preload(call: &mut Call) -> ReplyResult {
    let list = call.value(1)?;
    let paths: Option<Vec<&str>> = match list.as_str() {
        Some(path) => Some(vec![path]),
        None if list.is_table() && list.entry_count() == list.items().len() => {
            list.items().iter().map(Value::as_str).collect()
        }
        None => None,
    };
    let preload = call.ui.preload_images(paths.ok_or_else(|| call.expected(1, "a path or a list of paths"))?);
    call.ui.start_preload(preload);
    reply(Value::Nil)
}

pub(super) fn preload_text(call: &mut Call) -> ReplyResult {
    let preload = call.ui.preload_text(call.widget(1)?, &call.text(2)?)?;
    call.ui.start_preload(preload);
    reply(Value::Nil)
}

pub(super) fn open_later(call: &mut Call) -> ReplyResult {
    let path = call.text(1)?;
    let (args, options) = args_and_options(call)?;
    let listener = if call.has(4) { Some(call.vm.listener(&call.function(4)?)?) } else { None };
    let scope = call.scope()?;
    let when_opened = move |ui: &mut Ui, opened: Result<WidgetId>| {
        let result = match (listener.filter(|_| !scope.is_closed()), opened) {
            (Some(listener), Ok(first)) => listener.call(ui, &[first.into()]).map(drop),
            (Some(listener), Err(error)) => {
                listener.call(ui, &[Value::Nil, error.to_string().as_str().into()]).map(drop)
            }
            (None, opened) => opened.map(drop),
        };
        ui.report_failure(result);
    };
    call.ui.open_later(&path, args, &options, when_opened)?;
    reply(Value::Nil)
}
