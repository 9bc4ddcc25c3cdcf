//! The editor's own layouts and messages.

use std::sync::LazyLock;

use maodian::files::{Memory, Vfs};
use maodian::{Ui, Value};
use rustc_hash::FxHashSet;

use super::fluent;

macro_rules! files {
    ($($path:literal),* $(,)?) => { &[$(($path, include_bytes!(concat!("../../chrome/", $path)))),*] };
}

const FILES: &[(&str, &[u8])] = files![
    "maodian.toml",
    "languages/en/main.ftl",
    "languages/en/canvas.ftl",
    "languages/en/looks.ftl",
    "languages/en/behaviour.ftl",
    "languages/en/workspace.ftl",
    "languages/zh-CN/main.ftl",
    "languages/zh-CN/canvas.ftl",
    "languages/zh-CN/looks.ftl",
    "languages/zh-CN/behaviour.ftl",
    "languages/zh-CN/workspace.ftl",
    "languages/zh-CN/terms.ftl",
    "languages/zh-CN/problems.ftl",
    "theme.xml",
    "common.xml",
    "docking.xml",
    "shell.xml",
    "dialogs.xml",
    "import.xml",
    "hierarchy.xml",
    "palette.xml",
    "inspector.xml",
    "pen.xml",
    "problems.xml",
    "console.xml",
    "assets.xml",
    "slices.xml",
    "source.xml",
    "data.xml",
    "devices.xml",
    "styles.xml",
    "languages.xml",
    "timeline.xml",
    "actions.xml",
    "pages.xml",
    "project.xml",
];

pub(crate) fn files() -> Vfs {
    FILES.iter().fold(Memory::new(), |files, (path, bytes)| files.with_embedded(path, bytes)).into()
}

/// Each message's language and name.
static MESSAGES: LazyLock<FxHashSet<(&str, &str)>> = LazyLock::new(|| {
    let texts = FILES.iter().filter_map(|(path, bytes)| {
        Some((path.strip_prefix("languages/")?.split('/').next()?, std::str::from_utf8(bytes).ok()?))
    });
    texts
        .flat_map(|(language, text)| fluent::entries(text).into_iter().map(move |(name, _)| (language, name)))
        .collect()
});

/// A message that the chrome's language may lack. Asking the UI itself would have it search for a similar name.
pub(crate) fn optional_message(chrome: &Ui, name: &str, variables: &Value) -> Option<String> {
    let without_attribute = name.split('.').next()?;
    let known: &FxHashSet<(&str, &str)> = &MESSAGES;
    let exists = known.contains(&(chrome.language(), without_attribute));
    exists.then(|| chrome.translate(name, variables).ok()).flatten().map(|text| text.to_string())
}
