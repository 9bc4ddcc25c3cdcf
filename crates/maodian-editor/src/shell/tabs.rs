//! A tab for each open document.

use crate::context::Context;
use crate::context::command::Command;
use crate::context::handles::{Handles, handles};
use crate::model::changes::Changes;
use crate::model::fault::Result;

handles! {
    struct Widgets {
        tabs,
    }
}

pub(super) fn install(context: &mut Context) -> Result {
    Widgets::install(context)?;
    let strip = Widgets::of(context).tabs;
    context.on(strip, "change", |context, event| context.open_document(&event.field("value").to_string()))?;
    context.on(strip, "close", |context, event| context.request_close(&event.field("value").to_string()))?;
    context.watch(Changes::TABS | Changes::DOCUMENT, show);
    let step = |name, keys, is_back: bool| {
        let go = move |context: &mut Context| {
            let tabs = &context.project.tabs;
            let at = tabs.iter().position(|tab| *tab == context.tab.path).unwrap_or(0);
            let next = tabs[(at + if is_back { tabs.len() - 1 } else { 1 }) % tabs.len()].clone();
            context.open_document(&next)
        };
        Command::new(name, go).keys(keys).when(|context| context.project.tabs.len() > 1)
    };
    context.add_commands("", [step("next-tab", &["ctrl+tab"], false), step("previous-tab", &["ctrl+shift+tab"], true)])
}

fn show(context: &mut Context, _: Changes) -> Result {
    let strip = Widgets::of(context).tabs;
    let paths = context.project.tabs.clone();
    let mut tabs: Vec<_> = context.ui.children(strip).collect();
    if !tabs.iter().map(|tab| context.read(*tab, "value")).eq(paths.iter().cloned()) {
        context.clear(strip)?;
        let made =
            paths.iter().map(|path| context.make(strip, "Tab", &[("value", path.into()), ("closable", true.into())]));
        tabs = made.collect::<Result<_>>()?;
    }
    for (tab, path) in tabs.into_iter().zip(&paths) {
        let name = |path| str::rsplit(path, '/').next().unwrap_or(path);
        let is_ambiguous = paths.iter().filter(|other| name(other) == name(path)).count() > 1;
        let mark = if context.workspace().is_unsaved(path) { " •" } else { "" };
        context.ui.set(tab, "text", format!("{}{mark}", if is_ambiguous { path } else { name(path) }))?;
    }
    context.put(Widgets::of(context).tabs, "value", context.tab.path.clone())
}
