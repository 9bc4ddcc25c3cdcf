//! The editor's own layouts and messages.

use maodian::files::{Memory, Vfs};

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
    "theme.xml",
    "common.xml",
    "shell.xml",
    "dialogs.xml",
    "import.xml",
    "hierarchy.xml",
    "palette.xml",
    "inspector.xml",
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
    "project.xml",
];

pub(crate) fn files() -> Vfs {
    FILES.iter().fold(Memory::new(), |files, (path, bytes)| files.with_embedded(path, bytes)).into()
}
