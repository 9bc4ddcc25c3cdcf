//! Reads the scenes. Each is a name after `==`, widgets, a line of `--`, and HTML:
//!
//! ```text
//! == red-box
//! <Panel style="box" background="red"/>
//! --
//! <div class="box" style="background: red"></div>
//! ```
//!
//! The style and the class `box` are 160×110 at 20, 20. Every element is placed absolutely. A scene that rightly differs
//! more on average gives its own bound after its name, and the reason: `== fine-stripes 4 Chromium doesn't antialias`.

use std::fs;
use std::path::Path;

pub(super) struct Scene {
    pub name: String,
    pub most_mean: Option<f32>,
    pub widgets: String,
    pub html: String,
}

/// The names and the bytes of a folder's files of one type, in the order of their names.
pub(super) fn files_in(folder: &Path, extension: &str) -> Vec<(String, Vec<u8>)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<(String, Vec<u8>)> = paths
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .map(|path| (path.file_name().unwrap().to_string_lossy().into(), fs::read(&path).unwrap()))
        .collect();
    files.sort();
    files
}

pub(super) fn read_all(folder: &Path) -> Vec<Scene> {
    let mut scenes = Vec::new();
    for (_, bytes) in files_in(folder, "txt") {
        let text = String::from_utf8(bytes).unwrap().replace('\r', "");
        scenes.extend(format!("\n{text}").split("\n== ").skip(1).map(parse));
    }
    scenes
}

fn parse(text: &str) -> Scene {
    let (heading, body) = text.split_once('\n').expect("widgets follow a scene's name");
    let (widgets, html) = body.split_once("\n--\n").unwrap_or_else(|| panic!("`{heading}` has no line of `--`"));
    let mut words = heading.split_whitespace();
    let name = words.next().expect("a scene has a name").into();
    let most_mean = words.next().map(|bound| bound.parse().expect("only a number may follow a scene's name"));
    Scene { name, most_mean, widgets: widgets.into(), html: html.into() }
}
