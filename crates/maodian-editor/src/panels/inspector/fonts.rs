//! The list of fonts, each shown in its own letters.

use std::collections::BTreeSet;

use crate::context::Context;
use crate::context::picker::Choice;
use crate::model::attributes::is_bound;
use crate::model::fault::Result;

pub(super) const EXTENSIONS: [&str; 4] = ["ttf", "otf", "ttc", "fnt"];
const BUILT_IN: &str = "Noto Sans";
/// How much of the widget's own text a sample shows.
const SAMPLE_LETTERS: usize = 24;

/// The families on this machine. Listing them reads every font's header, so it is done once.
#[derive(Default)]
struct Installed(Option<BTreeSet<String>>);

fn installed(context: &mut Context) -> BTreeSet<String> {
    // Fonts that are given at the start replace the machine's.
    if !context.options.fonts.is_empty() {
        return BTreeSet::new();
    }
    let list = || {
        let mut database = fontdb::Database::new();
        database.load_system_fonts();
        let names = database.faces().filter_map(|face| Some(face.families.first()?.0.clone()));
        // A name that starts with a dot is private to macOS.
        names.filter(|name| !name.starts_with('.') && name != BUILT_IN).collect()
    };
    context.state::<Installed>().0.get_or_insert_with(list).clone()
}

/// The selected widget's own words, if it has any that are not bound.
fn sample(context: &Context) -> String {
    let own = context.selected().and_then(|node| node.get("text").or(node.get("title")));
    let own = own.filter(|text| !is_bound(text)).and_then(|text| text.lines().next()).filter(|line| !line.is_empty());
    own.map_or_else(|| context.text("font-sample"), |line| line.chars().take(SAMPLE_LETTERS).collect())
}

pub(super) fn pick(context: &mut Context, attribute: String) -> Result {
    let sample = sample(context);
    let files = context.paths(&EXTENSIONS);
    let mut choices = vec![Choice::new("", context.text("font-inherited")).icon("rotate-ccw")];
    for path in &files {
        let name = path.rsplit('/').next().unwrap_or(path);
        let choice = Choice::new(path, name).icon("file-type").detail(context.text("font-in-project"));
        choices.push(choice.sample(&sample, &Context::chrome_path(path)));
    }
    let families = [(BUILT_IN.to_owned(), "font-built-in")].into_iter();
    for (family, origin) in families.chain(installed(context).into_iter().map(|family| (family, "font-installed"))) {
        choices.push(Choice::new(&family, &family).icon("type").detail(context.text(origin)).sample(&sample, &family));
    }
    context.pick("pick-font", choices, move |context, font| {
        if files.iter().any(|path| path == font) {
            return context.set_file(&attribute, font);
        }
        context.set_attribute(&attribute, Some(font).filter(|font| !font.is_empty()))?;
        if !font.is_empty() && font != BUILT_IN {
            context.tell("font-not-shipped", font);
        }
        Ok(())
    })
}
