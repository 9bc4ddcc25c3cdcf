//! A skinned button, bar or slider from the selected images, in one step.

use maodian::{Sides, Vec2};
use maodian_document::{escape, relative_path};

use super::slicing;
use super::state::{Browser, name_of};
use crate::context::Context;
use crate::context::command::Command;
use crate::edits::layout::insertion::takes;
use crate::edits::slices;
use crate::model::attributes::{is_image, number};
use crate::model::fault::{Fault, Result};

const BARE: &str = r#"radius="0" border="none""#;

/// An image, with the attributes that show it in a style.
struct SkinImage {
    name: String,
    size: Vec2,
    /// `background` and `slice`.
    fill: String,
    path: String,
}

/// Builds a style from images. It returns the style's attributes, its children, and the size for the first widget.
type BuildStyle = fn(&mut Vec<SkinImage>) -> (String, String, Vec2);

pub(super) fn install(context: &mut Context) -> Result {
    let commands = [
        Command::new("skin-button", |context| make(context, "Button", button))
            .when(|it| it.can_edit() && !images(it).is_empty()),
        Command::new("skin-bar", |context| make(context, "Progress", bar))
            .when(|it| it.can_edit() && images(it).len() > 1),
        Command::new("skin-slider", |context| make(context, "Slider", slider))
            .when(|it| it.can_edit() && images(it).len() > 1),
    ];
    context.add_commands("", commands)
}

fn images(context: &Context) -> Vec<String> {
    context.peek::<Browser>().into_iter().flat_map(|it| &it.selection).filter(|path| is_image(path)).cloned().collect()
}

/// Takes the image whose name has one of these words, unless it is the last one left.
fn named(art: &mut Vec<SkinImage>, words: &[&str]) -> Option<SkinImage> {
    art.iter().position(|it| art.len() > 1 && words.iter().any(|word| it.name.contains(word))).map(|at| art.remove(at))
}

fn button(art: &mut Vec<SkinImage>) -> (String, String, Vec2) {
    let states = [("hover", ["hover", "over"]), ("pressed", ["press", "down"]), ("disabled", ["disabled", "off"])];
    let found = states.map(|(state, words)| (state, named(art, &words)));
    let normal = art.remove(0);
    let mut rest = art.drain(..);
    let whens = found.map(|(state, image)| match (state, image.or_else(|| rest.next())) {
        (_, Some(image)) => format!("<When state=\"{state}\" {} tint=\"white\"/>", image.fill),
        ("hover", None) => "<When state=\"hover\" tint=\"#e8e8e8\"/>".into(),
        _ => String::new(),
    });
    let whens: Vec<_> = whens.into_iter().filter(|when| !when.is_empty()).collect();
    (format!("{} {BARE}", normal.fill), whens.join("\n\t"), normal.size)
}

fn bar(art: &mut Vec<SkinImage>) -> (String, String, Vec2) {
    let back = named(art, &["back", "bg", "track", "frame"]).unwrap_or_else(|| art.remove(0));
    let fill = format!("<Part name=\"fill\" {} {BARE}/>", art[0].fill);
    (format!("{} {BARE}", back.fill), fill, Vec2::new(back.size.x.max(200.0), back.size.y))
}

fn slider(art: &mut Vec<SkinImage>) -> (String, String, Vec2) {
    let thumb = named(art, &["thumb", "knob", "handle"]);
    let track = named(art, &["track", "back", "bg", "horizontal"]).unwrap_or_else(|| art.remove(0));
    let thumb = thumb.unwrap_or_else(|| art.remove(0));
    let [width, height, thickness] = [thumb.size.x, thumb.size.y, track.size.y].map(number);
    let parts = [
        format!("<Part name=\"track\" size=\"100%-{width} {thickness}\" {} {BARE}/>", track.fill),
        format!("<Part name=\"fill\" {} radius=\"0\"/>", art.first().map_or("background=\"none\"", |fill| &fill.fill)),
        format!(
            "<Part name=\"thumb\" size=\"{width} {height}\" background=\"{}\" {BARE} shadow=\"none\" ring=\"none\"/>",
            thumb.path
        ),
    ];
    (String::new(), parts.join("\n\t"), Vec2::new(track.size.x.max(200.0), thumb.size.y.max(track.size.y)))
}

fn make(context: &mut Context, ty: &'static str, build_style: BuildStyle) -> Result {
    let mut art = Vec::new();
    for path in images(context) {
        let sprite = slicing::load(context, &path)?;
        let size = sprite.size();
        let written = escape(&relative_path(&context.tab.path, &path));
        let guess = Sides::all((size.x.min(size.y) / 3.0).floor().min(16.0));
        let slice =
            sprite.slice.is_none().then(|| slices::to_text(slices::remembered(context, &path).unwrap_or(guess)));
        let fill =
            format!("background=\"{written}\"{}", slice.map(|slice| format!(" slice=\"{slice}\"")).unwrap_or_default());
        art.push(SkinImage { name: name_of(&path).to_lowercase(), size, fill, path: written });
    }
    let stem = art[0].name.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default().to_owned();
    let taken = context.styles();
    let mut names = (1..).map(|count| if count == 1 { stem.clone() } else { format!("{stem}{count}") });
    let name = names.find(|name| taken.iter().all(|style| style.name != *name)).unwrap_or_default();
    let (attributes, children, size) = build_style(&mut art);
    let head = format!("name=\"{name}\" for=\"{ty}\" {attributes}");
    context.edit("step-add", |context| {
        let is_inside = context.selected().is_some_and(|node| takes(node, ty));
        let (parent, position) = context.insertion_point(is_inside)?;
        let node = context.add_widget(ty, parent, position, None)?;
        let position = context.definitions_end();
        let document = context.document_mut()?;
        let root = document.root().ok_or(Fault::refused("broken"))?.id();
        document.insert(
            root,
            position,
            &document.in_own_style(&format!("<Style {}>\n\t{children}\n</Style>", head.trim_end())),
        )?;
        document.unset(node, "width")?;
        document.set(node, "size", &format!("{} {}", number(size.x), number(size.y)))?;
        Ok(document.set(node, "style", &name)?)
    })
}
