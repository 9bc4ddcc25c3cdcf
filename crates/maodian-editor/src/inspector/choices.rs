//! What can be picked for a field: images, fonts, styles, targets, names to bind to.

use maodian::files::{extension, resolve, split_region};
use maodian::{Easing, Kind, Target, Value};
use maodian_document::{Node, NodeId, relative_path};

use super::Field;
use crate::panels::icon_of;
use crate::studio::assets::slicing;
use crate::{Choice, Editor, Fault, Result};

pub(crate) const IMAGES: [&str; 5] = ["png", "jpg", "jpeg", "webp", "tga"];
const FONTS: [&str; 4] = ["ttf", "otf", "ttc", "fnt"];
const THEME_STYLES: [&str; 4] = ["primary", "danger", "ghost", "switch"];

/// A style, the first type that it is for, and its file.
pub(crate) struct NamedStyle {
    pub(crate) name: String,
    pub(crate) ty: Option<String>,
    pub(crate) path: String,
}

pub(crate) fn is_image(path: &str) -> bool {
    let (file, region) = split_region(path);
    region.is_some() || IMAGES.contains(&extension(file).as_str())
}

pub(super) fn takes_file(field: &Field, path: &str) -> bool {
    match field.kind {
        Kind::Image | Kind::Icon | Kind::Fill => is_image(path),
        Kind::Font => FONTS.contains(&extension(path).as_str()),
        _ => false,
    }
}

/// An image's path from the root, if it exists. A value that is not written here is from the root already.
pub(super) fn from_root(editor: &Editor, node: NodeId, name: &str, value: &str) -> Option<String> {
    let is_own = editor.written(node, name) == Some(value);
    resolve(if is_own { &editor.sheet.path } else { "" }, value).ok().filter(|path| editor.has_asset(path))
}

/// The icon of a field's button for picking, if it has one.
pub(super) fn icon(field: &Field) -> Option<&'static str> {
    match field.kind {
        Kind::Image | Kind::Icon | Kind::Fill => Some("image"),
        Kind::Font => Some("a-large-small"),
        Kind::Edge(..) | Kind::Target => Some("crosshair"),
        Kind::Easing | Kind::Pivot => Some("chevron-down"),
        Kind::Names if field.name == "style" => Some("palette"),
        _ => None,
    }
}

pub(super) fn pick(editor: &mut Editor, field: Field) -> Result {
    let (name, plain) = (field.name, |name: &str| Choice::new(name, name));
    let (hint, choices): (_, Vec<_>) = match field.kind {
        Kind::Edge(..) | Kind::Target => return pick_target(editor, name),
        Kind::Easing => ("pick-value", Easing::NAMES.iter().copied().map(plain).collect()),
        Kind::Pivot => {
            let Kind::Keyword(sides) = maodian::Side::KIND else { return Ok(()) };
            ("pick-value", sides.iter().copied().map(plain).collect())
        }
        Kind::Names => {
            let mut names: Vec<_> = editor.styles().into_iter().map(|style| style.name).collect();
            names.extend(THEME_STYLES.map(str::to_owned));
            ("pick-style", names.iter().map(|name| plain(name).icon("palette")).collect())
        }
        Kind::Font => {
            let choices = editor.paths(&FONTS).iter().map(|path| plain(path).icon("type")).collect();
            return editor.pick("pick-font", choices, move |editor, path| editor.set_file(&name, path));
        }
        _ => return editor.pick_image("pick-image", move |editor, path| editor.set_file(&name, path)),
    };
    editor.pick_or_type(hint, choices, move |editor, value| editor.set_attribute(&name, Some(value)))
}

/// Picks what an anchor is attached to. The widget stays where it is.
fn pick_target(editor: &mut Editor, name: String) -> Result {
    let (own, model) = (editor.selected().ok_or(Fault::refused("misplaced"))?, &editor.stage.model);
    let mut choices: Vec<_> =
        ["parent", "screen", "safe", "keyboard", "pointer"].map(|it| Choice::new(it, it).icon("frame")).into();
    let others = editor.document().nodes().filter(|node| !own.contains(*node) && model.widget(node.id()).is_some());
    choices.extend(
        others.filter_map(|it| {
            Some(Choice::new(it.get("id")?, it.get("id")?).detail(it.name()).icon(icon_of(it.name())))
        }),
    );
    editor.pick("pick-target", choices, move |editor, picked| {
        let widgets = editor.selected_widgets();
        match Target::parse(picked)
            .filter(|_| !widgets.is_empty() && ["to", "left", "top", "right", "bottom"].contains(&&*name))
        {
            Some(target) => editor.edit("step-anchor", |editor| {
                widgets.into_iter().try_for_each(|node| editor.retarget(node, &name, target.clone()))
            }),
            None => editor.set_attribute(&name, Some(picked)),
        }
    })
}

/// What an expression in an element can name: parameters, the row's item, data and messages.
pub(super) fn names_in_scope(editor: &Editor, node: NodeId) -> Vec<Choice> {
    fn add(path: String, value: &Value, choices: &mut Vec<Choice>) {
        if !path.is_empty() {
            let detail = if value.is_table() { value.describe().into() } else { value.to_string() };
            choices.push(Choice::new(&path, &path).detail(detail).icon("braces"));
        }
        if matches!(value, Value::Map(_) | Value::Table(_)) {
            for (key, inner) in value.entries() {
                let key = key.to_string();
                let dot = if path.is_empty() || key.starts_with('[') { "" } else { "." };
                add(format!("{path}{dot}{key}"), inner, choices);
            }
        }
    }
    let (model, mut choices) = (&editor.stage.model, Vec::new());
    if let Some(scope) = model.widget(node).and_then(|widget| model.ui.scope_of(widget)) {
        for (name, named) in model.ui.names(&scope).iter().filter_map(|name| Some((name, model.ui.name(&scope, name)?)))
        {
            add(name.to_string(), model.ui.named_value(&named), &mut choices);
        }
    }
    add(String::new(), &model.ui.data(""), &mut choices);
    choices.extend(
        model
            .ui
            .message_names()
            .iter()
            .map(|name| Choice::new(format!("@{name}"), format!("@{name}")).icon("languages")),
    );
    choices
}

impl Editor {
    /// Lets the user pick one of the project's images. `answer` gets its path from the root.
    pub(crate) fn pick_image(&mut self, hint: &str, answer: impl Fn(&mut Self, &str) -> Result + 'static) -> Result {
        let choice = |path: &String| {
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
            Choice::new(path, name).detail(folder).image(path)
        };
        self.pick(hint, self.files_and_regions().iter().filter(|path| is_image(path)).map(choice).collect(), answer)
    }

    /// Makes an attribute of the selected elements name a file, given from the root. An image brings its borders.
    pub(crate) fn set_file(&mut self, name: &str, path: &str) -> Result {
        let slice = slicing::remembered(self, path).filter(|_| ["src", "background"].contains(&name));
        self.edit("step-property", |editor| {
            editor.set_attribute(name, Some(&relative_path(&editor.sheet.path, path)))?;
            slice.map_or(Ok(()), |slice| editor.set_attribute("slice", Some(&slicing::spell(slice))))
        })
    }

    /// The named styles of the active document, the files that it imports, and the theme.
    pub(crate) fn styles(&self) -> Vec<NamedStyle> {
        let mut paths = vec![self.sheet.path.clone()];
        paths.extend(self.project_file().theme);
        let (mut names, mut next) = (Vec::new(), 0);
        while let Some(path) = paths.get(next).cloned() {
            next += 1;
            let Ok(file) = self.files().read(&path) else { continue };
            let document = maodian_document::Document::new(&path, file.bytes.to_vec());
            for node in document.root().into_iter().flat_map(Node::children) {
                let ty = node.get("for").and_then(|types| types.split_whitespace().next()).map(str::to_owned);
                let name = node.get("name").filter(|_| node.name() == "Style");
                names.extend(name.map(|name| NamedStyle { name: name.into(), ty, path: path.clone() }));
                let import =
                    node.get("src").filter(|_| node.name() == "Import").and_then(|src| resolve(&path, src).ok());
                paths.extend(import.filter(|import| !paths.contains(import)));
            }
        }
        names
    }
}
