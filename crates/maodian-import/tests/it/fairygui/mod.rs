//! Small FairyGUI projects are imported, checked and played.

mod controllers;
mod controls;
mod faults;
mod lists;
mod relations;
mod resources;
mod text;
mod transitions;

use std::fmt::Write as _;

use maodian_core::Value;
use maodian_import::{Imported, Options, Source, convert_fairygui};
use maodian_sprites::encode_png;
use maodian_testing::Harness;
use maodian_vfs::{Memory, Vfs};

/// A project with one package, `Kit`. An item's id is its file's stem, so `Main.xml` is `ui://kit00000Main`.
#[derive(Clone, Default)]
struct Project {
    resources: String,
    files: Vec<(String, Vec<u8>)>,
}

const BUTTON_PAGES: &str = r#"<controller name="button" pages="0,up,1,down,2,over,3,selectedOver"/>"#;

impl Project {
    /// A project whose component `Main` is 400 by 300, and holds `inside`.
    fn of(inside: &str) -> Self {
        Self::default().component("Main", r#"size="400,300""#, inside)
    }

    /// As [`Self::of`], with only a display list.
    fn of_objects(objects: &str) -> Self {
        Self::of(&format!("<displayList>{objects}</displayList>"))
    }

    fn component(self, name: &str, attributes: &str, inside: &str) -> Self {
        self.resource("component", &format!("{name}.xml"), "", format!("<component {attributes}>{inside}</component>"))
    }

    /// A button of 80 by 30 with a `title`, and a graph `lit` that shows while it is down.
    fn button(self, name: &str, settings: &str) -> Self {
        let objects = r#"<graph id="lit" size="80,30" type="rect"><gearDisplay controller="button" pages="1,3"/></graph>
            <text id="title" size="80,30" autoSize="none" text="Title"/>"#;
        let inside = format!("{BUTTON_PAGES}<displayList>{objects}</displayList><Button {settings}/>");
        self.component(name, r#"size="80,30" extention="Button""#, &inside)
    }

    fn image(self, name: &str, attributes: &str, [width, height]: [u32; 2], color: [u8; 4]) -> Self {
        self.resource("image", &format!("{name}.png"), attributes, png([width, height], color))
    }

    fn resource(mut self, kind: &str, file: &str, attributes: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let id = file.split('.').next().unwrap();
        write!(self.resources, r#"<{kind} id="{id}" name="{file}" path="/" {attributes}/>"#).unwrap();
        self.file(&format!("assets/Kit/{file}"), bytes)
    }

    fn file(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.files.push((path.into(), bytes.into()));
        self
    }

    fn source(&self) -> Source {
        let package = format!(
            r#"<packageDescription id="kit00000"><resources>{}</resources></packageDescription>"#,
            self.resources
        );
        let files = Memory::new().with("assets/Kit/package.xml", package);
        Source::in_memory(self.files.iter().fold(files, |files, (path, bytes)| files.with(path, bytes)))
    }

    fn import(&self) -> Imported {
        convert_fairygui(&self.source(), &Options::default()).unwrap()
    }

    /// The report, a note to a line.
    fn notes(&self) -> String {
        self.import().report.notes().iter().map(|note| format!("{note}\n")).collect()
    }

    /// A UI that has the imported project, with nothing open.
    fn load(&self) -> Harness {
        let (source, imported) = (self.source(), self.import());
        let mut files = Memory::new();
        for path in imported.paths() {
            let copied = imported.copied_from(path).map(|from| source.read(from).unwrap());
            files = files.with(path, copied.as_deref().or(imported.bytes(path)).unwrap());
        }
        let mut test = Harness::with(|ui| {
            maodian_lua::install(ui);
            maodian_widgets::register_all(ui)
        });
        test.ui.load_project(Vfs::from(files)).unwrap();
        test
    }

    /// Checks the imported project, and shows an instance of `Main` with the id `m`.
    #[track_caller]
    fn show(&self) -> Harness {
        let mut test = self.load();
        let faults = test.ui.check_project();
        assert!(faults.is_empty(), "{faults}");
        test.file("probe.xml", r#"<Layout><Import src="Kit/Main.xml"/><Main id="m"/></Layout>"#);
        test.open_file("probe.xml");
        test
    }
}

fn png([width, height]: [u32; 2], color: [u8; 4]) -> Vec<u8> {
    encode_png(width, height, &color.repeat((width * height) as usize))
}

/// Runs Lua, and then a frame.
#[track_caller]
fn lua(test: &mut Harness, code: &str) -> Value {
    let value = maodian_lua::eval(&mut test.ui, code).unwrap_or_else(|error| panic!("{error}"));
    test.frame();
    value
}

#[track_caller]
fn has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}
