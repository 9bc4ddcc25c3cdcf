//! The bar over the canvas that shows the pages and parameters of a component or a layout, and switches them.

mod commands;
mod input;

use maodian::Value;
use maodian_document::Node;

use crate::context::Context;
use crate::context::handles::{Handles, handles};
use crate::model::changes::Changes;
use crate::model::fault::Result;
use crate::model::pages::condition::is_shown_on;
use crate::model::pages::declaration::Page;
use crate::model::pages::imported::ImportedPages;
use crate::model::pages::sets::PageSet;
use crate::model::pages::{Switch, parameters, snake_case};

#[derive(Default)]
struct Bar {
    sets: Vec<PageSet>,
    /// The attributes of the parameters that have no pages.
    parameters: Vec<String>,
    /// The switch or the parameter whose menu was opened last.
    subject: Option<Switch>,
    /// The page whose place a dragged one would take.
    drop: Option<(Switch, String)>,
}

handles! {
    struct Widgets {
        canvas_bar,
        menu_page,
        menu_pages,
        menu_parameter,
        page_parameters,
        page_sets,
        pages_bar,
        pages_more,
    }
}

pub(crate) fn install(context: &mut Context) -> Result {
    let bar = context.ui.open("pages.xml")?;
    Widgets::install(context)?;
    let above = Widgets::of(context).canvas_bar;
    if let Some(parent) = context.ui.parent(above) {
        let position = context.ui.children(parent).take_while(|child| *child != above).count();
        context.ui.insert(parent, bar, position + 1)?;
    }
    input::install(context)?;
    commands::install(context)?;
    context
        .watch(Changes::PROJECT | Changes::RELOADED | Changes::SELECTION | Changes::MODE | Changes::LANGUAGE, follow);
    Ok(())
}

fn follow(context: &mut Context, changes: Changes) -> Result {
    if changes.contains(Changes::PROJECT) {
        *context.state() = ImportedPages::read(&context.files());
    }
    if changes.intersects(Changes::PROJECT | Changes::RELOADED) {
        let sets = context.page_sets();
        // Undo, or leaving a component, can take away a page that is shown.
        let mut view = context.tab.pages.clone();
        view.picked
            .retain(|(switch, page)| sets.iter().any(|set| set.switch == *switch && set.position(page).is_some()));
        view.edits_all &= !view.picked.is_empty();
        context.set_page_view(view);
        context.state::<Bar>().sets = sets;
    }
    show(context)
}

/// The selected widgets that can be shown on some of a switch's pages and not on others.
fn paged_selection<'a>(context: &'a Context, switch: &Switch) -> Vec<Node<'a>> {
    let selected = context.tab.selection.iter().filter_map(|node| context.document().node(*node));
    selected.filter(|widget| context.can_be_on_pages(*widget, switch)).collect()
}

fn describe_set(context: &Context, set: &PageSet, drop: Option<&(Switch, String)>) -> Value {
    let switch = &set.switch;
    let selection = paged_selection(context, switch);
    let describe = |page: &Page| {
        let value = page.value.as_str();
        let is_start = switch.start(context.document()) == Some(value);
        let has_selection = selection.iter().all(|widget| is_shown_on(*widget, switch, value));
        Value::map([
            ("title", Value::from(page.title())),
            ("number", Some(value).filter(|_| !page.label.is_empty()).into()),
            ("hint", context.text(if is_start { "pages-start-hint" } else { "pages-page-hint" }).into()),
            ("is_start", is_start.into()),
            ("is_shown", (context.shown_page(switch) == Some(value)).into()),
            ("is_active", (context.tab.pages.active() == Some((switch, value))).into()),
            ("is_drop", drop.is_some_and(|(known, page)| known == switch && page == value).into()),
            ("has_selection", Some(has_selection).filter(|_| !selection.is_empty()).into()),
        ])
    };
    Value::map([
        ("title", set.title(context.document()).into()),
        ("pages", Value::list(set.pages.iter().map(describe))),
    ])
}

fn show(context: &mut Context) -> Result {
    let Bar { sets, drop, .. } = context.state();
    let (sets, drop) = (sets.clone(), drop.clone());
    let component = context.page_scope().filter(|scope| scope.name() == "Component");
    let has_pages = |name: &str| sets.iter().any(|set| set.switch.parameter == Some(snake_case(name)));
    let plain: Vec<_> = component.into_iter().flat_map(parameters).filter(|(name, _)| !has_pages(name)).collect();
    let describe_parameter = |(name, value): &(&str, &str)| Value::map([("name", *name), ("value", *value)]);
    let data = Value::map([
        ("is_shown", Value::from(component.is_some() || !sets.is_empty())),
        ("is_component", component.is_some().into()),
        ("is_editing", context.tab.pages.active().is_some().into()),
        ("sets", Value::list(sets.iter().map(|set| describe_set(context, set, drop.as_ref())))),
        ("parameters", Value::list(plain.iter().map(describe_parameter))),
    ]);
    context.state::<Bar>().parameters = plain.iter().map(|(name, _)| (*name).to_owned()).collect();
    context.put(Widgets::of(context).pages_bar, "enabled", !context.stage.is_playing())?;
    context.show("page_bar", data)
}
