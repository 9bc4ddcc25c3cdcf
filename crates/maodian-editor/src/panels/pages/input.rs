//! Clicks and drags in the bar.

use maodian::{Event, Rect, Vec2, WidgetId};
use maodian_document::NodeId;

use super::{Bar, Widgets, paged_selection, show};
use crate::context::Context;
use crate::context::dragging::Phase;
use crate::context::handles::Handles;
use crate::edits::pages::{self, STEP};
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};
use crate::model::pages::condition::is_shown_on;
use crate::model::pages::{Switch, snake_case};

/// A field that is typed in place is at least this wide.
const FIELD_WIDTH: f32 = 140.0;

pub(super) fn install(context: &mut Context) -> Result {
    let Widgets { page_sets, page_parameters, pages_more, menu_pages, .. } = Widgets::of(context);
    context.on(page_sets, "click", click_in_set)?;
    context.on(page_sets, "press", start_reordering)?;
    context.on(page_sets, "context", open_menu_in_set)?;
    context.on(page_parameters, "click", click_parameter)?;
    context.on(page_parameters, "context", |context, event| open_parameter_menu(context, event.target))?;
    context.on(pages_more, "click", move |context, _| open_under(context, menu_pages, pages_more))
}

fn open_under(context: &mut Context, menu: WidgetId, button: WidgetId) -> Result {
    let rect = context.ui.rect(button).unwrap_or_default();
    context.ui.call(menu, "open", &[rect.origin.x.into(), (rect.origin.y + rect.size.y + 2.0).into()])?;
    Ok(())
}

fn field_over(context: &mut Context, button: WidgetId) -> Rect {
    let rect = context.ui.rect(button).unwrap_or_default();
    Rect { origin: rect.origin - Vec2::new(0.0, 1.0), size: Vec2::new(rect.size.x.max(FIELD_WIDTH), 26.0) }
}

/// The switch that a widget of the bar belongs to, and the page if it is in a page's chip.
fn subject_of(context: &Context, widget: WidgetId) -> Option<(Switch, Option<String>)> {
    let rows = context.rows_of(Widgets::of(context).page_sets, widget);
    let set = context.peek::<Bar>()?.sets.get(*rows.first()?)?;
    Some((set.switch.clone(), rows.get(1).and_then(|page| set.pages.get(*page)).map(|page| page.value.clone())))
}

fn click_in_set(context: &mut Context, event: &Event) -> Result {
    let Some((button, role)) = context.named_around(event.target) else { return Ok(()) };
    let Some((switch, page)) = subject_of(context, button) else { return Ok(()) };
    context.ui.clear_focus();
    match (role.as_str(), page) {
        ("page_eye", Some(page)) => toggle_selection_on(context, &switch, &page),
        ("page_chip", Some(page)) if event.field("clicks").as_int() == Some(2) => {
            let set = context.page_set(&switch)?;
            let title = set.position(&page).map_or("", |at| set.pages[at].title());
            let rect = field_over(context, button);
            context.type_in_place(rect, title, move |context, name| {
                pages::rename_page(context, &switch, &page, name.trim())
            })
        }
        ("page_chip", Some(page)) => {
            context.show_page(&switch, &page);
            Ok(())
        }
        ("page_add", _) => {
            let name = pages::next_name(context.document(), &context.page_set(&switch)?);
            let rect = field_over(context, button);
            context.type_in_place(rect, &name, move |context, name| pages::add_page(context, &switch, name.trim()))
        }
        ("set_name", _) => open_menu_in_set(context, event),
        _ => Ok(()),
    }
}

/// Hides the selected widgets on a page, or shows them if any is hidden there.
pub(super) fn toggle_selection_on(context: &mut Context, switch: &Switch, page: &str) -> Result {
    let selection = paged_selection(context, switch);
    let is_shown = selection.iter().all(|widget| is_shown_on(*widget, switch, page));
    let widgets: Vec<_> = selection.iter().map(|widget| widget.id()).collect();
    let toggle =
        |context: &mut Context| widgets.iter().try_for_each(|it| context.show_on_page(*it, switch, page, !is_shown));
    context.edit(STEP, |context| context.keeping_pages(toggle))
}

fn open_menu_in_set(context: &mut Context, event: &Event) -> Result {
    let Some((switch, page)) = subject_of(context, event.target) else { return Ok(()) };
    let Widgets { menu_page, menu_parameter, .. } = Widgets::of(context);
    let button = context.named_around(event.target).map_or(event.target, |(button, _)| button);
    match page {
        Some(page) => {
            context.show_page(&switch, &page);
            open_under(context, menu_page, button)
        }
        None => {
            set_subject(context, switch);
            open_under(context, menu_parameter, button)
        }
    }
}

fn set_subject(context: &mut Context, switch: Switch) {
    context.state::<Bar>().subject = Some(switch);
    context.changed(Changes::MODE);
}

/// Lets a press on a page's chip become a drag to the place of another.
fn start_reordering(context: &mut Context, event: &Event) -> Result {
    let Some((switch, Some(page))) = subject_of(context, event.target) else { return Ok(()) };
    let chip = context.named_around(event.target).filter(|(_, role)| role == "page_chip");
    let Some(strip) = chip.and_then(|(chip, _)| context.ui.parent(chip)) else { return Ok(()) };
    context.track_drag(context.ui.pointer_position(), move |context, drag| {
        let chips: Vec<_> = context.ui.children(strip).collect();
        let is_passed = |chip: &&WidgetId| context.ui.rect(**chip).is_some_and(|rect| rect.origin.x <= drag.position.x);
        let to = chips.iter().filter(is_passed).count().saturating_sub(1);
        let under = context.page_set(&switch)?.pages.get(to).map(|under| (switch.clone(), under.value.clone()));
        context.state::<Bar>().drop = under.filter(|_| drag.phase == Phase::Moved);
        show(context)?;
        if drag.phase == Phase::Ended { pages::move_page(context, &switch, &page, to) } else { Ok(()) }
    });
    Ok(())
}

/// The component, and the attribute of the parameter that a widget of the bar belongs to.
fn parameter_of(context: &Context, widget: WidgetId) -> Result<(NodeId, String)> {
    let name = context.row_of(widget).and_then(|row| context.peek::<Bar>()?.parameters.get(row).cloned());
    context.page_scope().map(|scope| scope.id()).zip(name).ok_or(Fault::refused("misplaced"))
}

fn open_parameter_menu(context: &mut Context, widget: WidgetId) -> Result {
    let (holder, name) = parameter_of(context, widget)?;
    set_subject(context, Switch { holder, parameter: Some(snake_case(&name)) });
    open_under(context, Widgets::of(context).menu_parameter, widget)
}

fn click_parameter(context: &mut Context, event: &Event) -> Result {
    let Some((button, role)) = context.named_around(event.target) else { return Ok(()) };
    if role != "parameter_value" {
        return open_parameter_menu(context, button);
    }
    let (component, name) = parameter_of(context, button)?;
    let value = context.document().get(component, &name).unwrap_or_default().to_owned();
    let set_default = move |context: &mut Context, value: &str| {
        context.edit("step-parameter", |context| Ok(context.document_mut()?.set(component, &name, value)?))
    };
    match value.parse::<bool>() {
        Ok(is_on) => set_default(context, &(!is_on).to_string()),
        Err(_) => {
            let rect = field_over(context, button);
            context.type_in_place(rect, &value, set_default)
        }
    }
}
