//! A tab for each open document.

use crate::{Changes, Command, Editor, Result};

pub(super) fn install(editor: &mut Editor) -> Result {
    let strip = editor.find("tabs")?;
    editor.on(strip, "change", |editor, event| editor.open_document(&event.field("value").to_string()))?;
    editor.on(strip, "close", |editor, event| editor.request_close(&event.field("value").to_string()))?;
    editor.watch(Changes::TABS | Changes::DOCUMENT, show);
    let step = |name, keys, is_back: bool| {
        let go = move |editor: &mut Editor| {
            let tabs = &editor.project.tabs;
            let at = tabs.iter().position(|tab| *tab == editor.sheet.path).unwrap_or(0);
            let next = tabs[(at + if is_back { tabs.len() - 1 } else { 1 }) % tabs.len()].clone();
            editor.open_document(&next)
        };
        Command::new(name, go).keys(keys).when(|editor| editor.project.tabs.len() > 1)
    };
    editor.add_commands("", [step("next-tab", &["ctrl+tab"], false), step("previous-tab", &["ctrl+shift+tab"], true)])
}

fn show(editor: &mut Editor, _: Changes) -> Result {
    let (strip, paths) = (editor.find("tabs")?, editor.project.tabs.clone());
    let mut tabs: Vec<_> = editor.ui.children(strip).collect();
    if !tabs.iter().map(|tab| editor.read(*tab, "value")).eq(paths.iter().cloned()) {
        editor.clear(strip)?;
        let made =
            paths.iter().map(|path| editor.make(strip, "Tab", &[("value", path.into()), ("closable", true.into())]));
        tabs = made.collect::<Result<_>>()?;
    }
    for (tab, path) in tabs.into_iter().zip(&paths) {
        let name = |path| str::rsplit(path, '/').next().unwrap_or(path);
        let is_ambiguous = paths.iter().filter(|other| name(other) == name(path)).count() > 1;
        let mark = if editor.workspace().is_unsaved(path) { " •" } else { "" };
        editor.ui.set(tab, "text", format!("{}{mark}", if is_ambiguous { path } else { name(path) }))?;
    }
    editor.put("tabs", "value", editor.sheet.path.clone())
}
