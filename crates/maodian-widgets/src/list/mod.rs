//! `List`, and the virtual rows that it shares with `Tree` and `Table`.

mod anchor;
mod arrange;
mod cross_size;
mod items;
mod laps;
mod lines;
mod metrics;
mod place;
mod properties;
mod recycle;
mod select;
mod source;

use std::collections::VecDeque;

use maodian_core::{
    AccessibleRole, Error, ErrorKind, Event, Input, ItemView, PadAction, PropertyKey, Reads, Result, Template, Ui,
    Value, Vec2, View, Widget, WidgetId, WidgetType, did_you_mean, props,
};

use self::arrange::Goal;
use self::cross_size::CrossSize;
pub(crate) use self::items::ListSource;
use self::lines::Lines;
use self::metrics::Metrics;
use self::properties::{COUNT, FIRST_VISIBLE, LAST_VISIBLE, LIST, SELECTED, SELECTION};
pub(crate) use self::properties::{COUNTED, ITEMS, KEY, ROW_HEIGHT, SELECT, Select, declare, declare_with_templates};
use self::recycle::Row;
pub(crate) use self::select::SelectAction;
use self::select::Selection;
pub(crate) use self::source::{ItemKey, Names, Source};
use crate::scroll::{POSITION, Scroller, direction_of, number_argument};

/// The key that `changed` receives when data that the visible rows show has changed, but no item has moved.
const ROW_CONTENT: PropertyKey = PropertyKey::of("row content");
/// How many lines beyond the view are searched for a focusable widget.
const MOST_SOUGHT: usize = 64;
const PLACES: [(&str, Option<f64>); 4] =
    [("nearest", None), ("start", Some(0.0)), ("center", Some(0.5)), ("end", Some(1.0))];

pub(crate) fn widget_type() -> WidgetType {
    let doc = "Shows a row, made from its child, for each of its `items`. Only the rows in view exist. With `layout` \
               it runs sideways (`row`) or is a `grid`. Events from its rows carry `index`, `item` and `key`.";
    declare_with_templates(
        WidgetType::new("List", doc, Rows::<ListSource>::default)
            .role(AccessibleRole::ListBox)
            .part_role("row", AccessibleRole::ListBoxOption),
    )
    .properties(COUNTED)
    .properties(ItemView::PROPERTIES)
    .properties(LIST)
    .theme(include_str!("list.xml"))
}

/// The widget behind `List` and `Tree`, and the rows of a `Table`.
#[derive(Default)]
pub(crate) struct Rows<S> {
    pub source: S,
    pub scroller: Scroller,
    templates: Vec<Template>,
    /// Whether a template has an `if` that reads data.
    has_conditions: bool,
    metrics: Metrics,
    /// In a grid, the width and the height that the templates set.
    template_size: [Option<f64>; 2],
    lines: Lines,
    cross_size: CrossSize,
    /// The rows that exist, in consecutive slots.
    live: VecDeque<Row>,
    /// Rows that have just left the view, to be reused for those that enter it.
    spare: Vec<Row>,
    pool: Vec<Row>,
    selection: Selection,
    /// The position in the whole content at which the content part starts.
    origin: f64,
    goal: Option<Goal>,
    /// Rows are also built up to this slot outside the view, so that the focus can move there.
    focus_slot: Option<usize>,
    /// What the source's view said of itself when the rows were last arranged.
    times_sorted: usize,
    /// The number of rows as of the last `recount` event.
    announced_count: Option<usize>,
    /// How many lines are built beyond the view while it is being filled.
    extra_lines: usize,
    /// How many times the size of unmeasured lines has been estimated from existing rows.
    samples: u8,
    /// A buffer for `measure`, kept to reuse its allocation.
    measured: Vec<(usize, f64)>,
    /// The rows don't match the source until the next layout.
    is_stale: bool,
    /// Building a row failed, and was reported. It is tried again with other items.
    has_failed: bool,
}

impl<S: Source> Rows<S> {
    /// Reads the items again. The rows follow with the next layout.
    pub(crate) fn reload(&mut self, ui: &mut Ui, me: WidgetId) {
        self.reload_rows(ui, me);
        self.prune_selection(ui, me);
    }

    /// As [`reload`](Self::reload), for a change of the view alone, which can't make a selected item go.
    fn reload_rows(&mut self, ui: &mut Ui, me: WidgetId) {
        self.templates = ui.templates(me);
        self.source.reload(ui, me);
        let mut reads = Reads::default();
        self.source.add_reads(&mut reads);
        ui.watch(me, ITEMS, &reads);
        self.request_refill(ui, me);
        self.focus_slot = None;
        self.empty_pool(ui);
    }

    fn announce_count(&mut self, ui: &mut Ui, me: WidgetId) {
        let count = self.source.len();
        if self.announced_count.replace(count) != Some(count) && ui.has_handler(me, "recount") {
            ui.emit(Event::new("recount", me).with("count", count).without_bubbling());
        }
    }

    /// Builds rows beyond the view until one can take the focus.
    fn seek(&mut self, ui: &mut Ui, me: WidgetId, action: PadAction) -> bool {
        let way = match (action, direction_of(ui, me, action)) {
            // Tab has to be able to leave a list that has no end.
            (PadAction::Previous | PadAction::Next, _) if self.metrics.lap.is_some() => return false,
            (PadAction::Previous, _) => -1,
            (PadAction::Next, _) => 1,
            (_, Some((axis, way))) if axis == self.metrics.axis => way,
            _ => return false,
        };
        let columns = self.metrics.columns;
        for _ in 0..MOST_SOUGHT {
            let live = self.live_range();
            let next = if way < 0 { live.start.checked_sub(columns) } else { Some(live.end) };
            let Some(next) = next.filter(|next| *next < self.slot_count()) else { break };
            self.focus_slot = Some(next);
            self.follow(ui, me);
            if (next..next + columns).filter_map(|slot| self.row_in(slot)).any(|row| ui.has_focusable(row.holder)) {
                return true;
            }
        }
        self.focus_slot = None;
        self.scroller.input(ui, me, &Input::Seek(action))
    }

    /// Scrolls wide rows across the list, for a direction that did not move the cursor.
    fn scroll_across(&mut self, ui: &mut Ui, me: WidgetId, direction: Option<PadAction>) -> bool {
        let Some(direction) = direction else { return false };
        let is_across = direction_of(ui, me, direction).is_some_and(|(axis, _)| axis != self.metrics.axis);
        is_across && self.scroller.input(ui, me, &Input::Seek(direction))
    }

    pub(crate) fn index_argument(method: &str, arguments: &[Value]) -> Result<usize> {
        let missing = || Error::of(ErrorKind::Value, format!("`{method}` needs a row's index"), None);
        Ok((number_argument(method, arguments, 0)?.ok_or_else(missing)? - 1.0) as usize)
    }

    /// Scrolls to a row, using a method's optional `place` and `animated` arguments.
    pub(crate) fn scroll_as_asked(&mut self, ui: &mut Ui, me: WidgetId, index: usize, arguments: &[Value]) -> Result {
        let name =
            arguments.get(1).filter(|place| !place.is_nil()).map_or("nearest", |place| place.as_str().unwrap_or(""));
        let Some((_, place)) = PLACES.into_iter().find(|(known, _)| *known == name) else {
            let help = did_you_mean(name, PLACES.map(|(known, _)| known));
            return Err(Error::of(ErrorKind::Value, "the place must be `nearest`, `start`, `center` or `end`", help));
        };
        self.scroll_to_row(ui, me, index, place, arguments.get(2).is_some_and(Value::is_truthy));
        Ok(())
    }
}

impl<S: Source> Widget for Rows<S> {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        self.scroller.created(ui, me)?;
        // The list's `layout` is about its rows, so the viewport must stay out of that flow.
        ui.set(self.scroller.viewport(), props::POS, Vec2::ZERO)?;
        self.reload(ui, me);
        for property in [SELECTED, SELECTION] {
            if !ui.get(me, property).is_nil() {
                self.selection_changed(ui, me, property.key());
            }
        }
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        if POSITION.iter().any(|info| info.key == property) {
            let before = self.scroller.offset();
            self.scroller.changed(ui, me, property);
            if self.scroller.offset() != before {
                self.goal = None;
                self.focus_slot = None;
                self.follow(ui, me);
            }
        } else if S::reads(property) {
            self.reload(ui, me);
        } else if ItemView::hears(property) {
            if self.source.view_mut().is_some_and(|view| view.changed(ui, me, property)) {
                self.reload_rows(ui, me);
            }
        } else if property == ROW_CONTENT {
            self.request_refill(ui, me);
        } else if property == SELECTED || property == SELECTION {
            self.selection_changed(ui, me, property);
        } else if !self.scroller.changed(ui, me, property) {
            ui.request_laid_out(me);
        }
    }

    fn measure(&mut self, view: &mut View, _: Option<f32>) -> Vec2 {
        // An `auto` size stops at this length, so that a very long list doesn't build all its rows.
        const LONGEST: f64 = 2048.0;
        let axis = self.metrics.axis;
        let mut size = Vec2::ZERO;
        // A page is as large as the view, so the view's size can't come from its pages.
        if self.metrics.page.is_none() {
            size[axis] = self.extent().min(LONGEST) as f32 * view.scale() - view.padding().total()[axis];
        }
        size
    }

    fn laid_out(&mut self, ui: &mut Ui, me: WidgetId) {
        self.arrange(ui, me);
        let selects = ui.get(me, SELECT) != Select::None;
        _ = ui.set_state(me, "can-select", selects);
        self.scroller.show_overflow(ui, me);
        self.announce_count(ui, me);
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        let has_cursor = ui.focused() == Some(me) && ui.get(me, SELECT) != Select::None && self.source.len() > 0;
        let before = self.scroller.destination();
        let is_used = match input {
            Input::Key(key, modifiers) if has_cursor => {
                return self.key(ui, me, *key, *modifiers)
                    || self.scroll_across(ui, me, key.direction().filter(|_| modifiers.is_empty()));
            }
            Input::Pad(action) if has_cursor => {
                return self.pad(ui, me, *action) || self.scroll_across(ui, me, Some(*action));
            }
            Input::Seek(action) => self.seek(ui, me, *action),
            _ => self.scroller.input(ui, me, input),
        };
        if self.scroller.destination() != before {
            self.goal = None;
            self.focus_slot = self.focus_slot.filter(|_| matches!(input, Input::Reveal(_)));
        }
        self.follow(ui, me);
        is_used
    }

    fn event(&mut self, ui: &mut Ui, me: WidgetId, event: &mut Event) {
        if event.name == "focus" && ui.has_state(me, "focus-visible") && ui.get(me, SELECT) != Select::None {
            self.place_cursor(ui, me);
        }
        // The row's own handler may have changed the items, or removed the row.
        let Some(row) = self.row_around(ui, event.source).filter(|_| event.name != "row") else { return };
        let key = row.key.clone();
        let hint = self.index_at(row.slot);
        if self.source.view_mut().is_some_and(|view| view.catch_up(ui, me)) {
            self.reload(ui, me);
        }
        let Some(index) = self.source.find(ui, &key, hint) else { return };
        if event.field("index").is_nil() && !matches!(event.name.as_str(), "key" | "key-up") {
            *event = self.describe(ui, event.clone(), index);
        }
        self.row_event(ui, me, index, event);
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        self.scroller.tick(ui, me);
        self.follow(ui, me);
    }

    fn reserves(&self) -> Vec<WidgetId> {
        self.pool.iter().map(|row| row.root).collect()
    }

    fn read(&mut self, _: &mut Ui, _: WidgetId, property: PropertyKey) -> Value {
        let ends = if self.live.is_empty() { None } else { self.ends_of(self.visible()) };
        match property {
            _ if property == COUNT => self.source.len().into(),
            _ if property == FIRST_VISIBLE => ends.map_or(0, |[first, _]| first + 1).into(),
            _ if property == LAST_VISIBLE => ends.map_or(0, |[_, last]| last + 1).into(),
            _ => self.scroller.read(property),
        }
    }

    fn call(&mut self, ui: &mut Ui, me: WidgetId, method: &str, arguments: &[Value]) -> Result<Value> {
        match method {
            "scroll_to_index" => self.scroll_as_asked(ui, me, Self::index_argument(method, arguments)?, arguments)?,
            "row" => return Ok(self.root_at(Self::index_argument(method, arguments)?).into()),
            "index_of" => {
                let row = arguments.first().and_then(Value::as_widget).and_then(|widget| self.row_around(ui, widget));
                return Ok(row.map(|row| self.index_at(row.slot) + 1).into());
            }
            "refresh" => self.reload(ui, me),
            _ => {
                if let Some(result) = S::call(self, ui, me, method, arguments) {
                    return result;
                }
                self.goal = self.goal.filter(|_| method == "attach_bar");
                let result = self.scroller.call(ui, me, method, arguments);
                self.follow(ui, me);
                return result;
            }
        }
        Ok(Value::Nil)
    }
}
