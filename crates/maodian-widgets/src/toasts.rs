//! `Toasts`: a queue of short notices, of which a few are shown at a time.

use std::collections::VecDeque;

use maodian_core::{
    DataCharge, Error, ErrorKind, Kind, Named, PropertyKey, Reads, Result, Ui, Value, Widget, WidgetId, WidgetType,
    properties, props,
};

properties! {
    PROPERTIES;

    /// How many toasts are shown at once. The others wait for their turn.
    LIMIT: i64 = "limit", Kind::Integer, "3", [NOTIFY];
    /// How long a toast is shown, unless `push` says otherwise.
    DURATION: f64 = "duration", Kind::Time, "3s", [];
}

/// Beyond this many, the oldest waiting toast is dropped, since it would be shown minutes late.
const MAX_WAITING: usize = 100;
/// Allows for rounding in the sum of the frames' times.
const TOLERANCE: f64 = 1e-6;

pub(crate) fn widget_type() -> WidgetType {
    let doc = "Shows notices one after another, each for a while. Its child is the template of a toast, which sees \
               `item`. Without one, a toast is a `Label` in the style `toast`.";
    WidgetType::new("Toasts", doc, Toasts::default)
        .properties(PROPERTIES)
        .default(props::LAYOUT, "column")
        .default(props::ALIGN, "center")
        .default(props::GAP, "8")
        .default(props::LAYER, "tooltip")
        .default(props::HIT, "children")
        .method("push", "`push(item, seconds?)` adds a toast to the end of the queue.")
        .method("dismiss", "`dismiss(widget?)` ends the toast that holds a widget, by default the oldest one shown.")
        .method("clear", "Ends the toasts that are shown, and forgets those that wait.")
        .takes_templates()
        .decoration()
        .theme(include_str!("toasts.xml"))
}

#[derive(Default)]
struct Toasts {
    waiting: VecDeque<Toast>,
    shown: Vec<ShownToast>,
}

struct Toast {
    item: Value,
    seconds: f64,
    /// Counts the item against the data limit.
    _charge: DataCharge,
}

struct ShownToast {
    widget: WidgetId,
    /// The UI's time at which it ends.
    ends: f64,
    _toast: Toast,
}

impl Toasts {
    fn push(&mut self, ui: &mut Ui, me: WidgetId, arguments: &[Value]) -> Result {
        let invalid = |message: &str| Error::of(ErrorKind::Value, message, None);
        let item = arguments.first().filter(|item| !item.is_nil()).ok_or_else(|| invalid("`push` needs an item"))?;
        if item.is_table() && ui.templates(me).is_empty() {
            return Err(invalid("a `Toasts` needs a child as its template to show a table"));
        }
        let seconds = match arguments.get(1).filter(|seconds| !seconds.is_nil()) {
            Some(seconds) => seconds.as_number().filter(|seconds| *seconds >= 0.0),
            None => Some(ui.get(me, DURATION)),
        };
        let seconds = seconds.ok_or_else(|| invalid("a toast's time must be a number of seconds, from 0"))?;
        let scope = ui.scope_of(me).unwrap_or_else(|| ui.host_scope().clone());
        let account = ui.data_account_of(&scope);
        let charge = account.reserve(account.check_size(item)?)?;
        if self.waiting.len() == MAX_WAITING {
            self.waiting.pop_front();
        }
        self.waiting.push_back(Toast { item: item.clone(), seconds, _charge: charge });
        Ok(())
    }

    /// Ends the toasts whose time is up, and shows waiting ones in their place.
    fn advance(&mut self, ui: &mut Ui, me: WidgetId) {
        let now = ui.time();
        let is_over = |toast: &mut ShownToast| toast.ends <= now + TOLERANCE || !ui.is_alive(toast.widget);
        for toast in self.shown.extract_if(.., is_over).collect::<Vec<_>>() {
            // Hiding it first lets it play its closing animation.
            ui.put(toast.widget, props::VISIBLE, false);
            _ = ui.remove(toast.widget);
        }
        let limit = usize::try_from(ui.get(me, LIMIT)).unwrap_or(0);
        while self.shown.len() < limit
            && let Some(toast) = self.waiting.pop_front()
        {
            let built = build(ui, me, &toast.item);
            if let Some(widget) = ui.report_failure(built).flatten() {
                self.shown.push(ShownToast { widget, ends: now + toast.seconds, _toast: toast });
            }
        }
        if let Some(next) = self.shown.iter().map(|toast| toast.ends).reduce(f64::min) {
            ui.request_tick(me, next - now);
        }
    }
}

/// Adds the widget for an item, unless no template's `if` takes it.
fn build(ui: &mut Ui, me: WidgetId, item: &Value) -> Result<Option<WidgetId>> {
    let templates = ui.templates(me);
    let names = [("item", Named::Value(item.clone()))];
    let widget = if templates.is_empty() {
        let Some(scope) = ui.scope_of(me) else { return Ok(None) };
        let label = ui.create_in(&scope, "Label")?;
        ui.put(label, props::STYLE, "toast");
        ui.put(label, "text", item.clone());
        label
    } else {
        let Some(chosen) = ui.choose_template(&templates, &names, &mut Reads::default()) else { return Ok(None) };
        ui.create_row(&templates[chosen], &names)?
    };
    ui.add(me, widget).inspect_err(|_| _ = ui.remove(widget))?;
    Ok(Some(widget))
}

impl Widget for Toasts {
    fn changed(&mut self, ui: &mut Ui, me: WidgetId, _: PropertyKey) {
        self.advance(ui, me);
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        self.advance(ui, me);
    }

    fn call(&mut self, ui: &mut Ui, me: WidgetId, method: &str, arguments: &[Value]) -> Result<Value> {
        let now = ui.time();
        match method {
            "push" => self.push(ui, me, arguments)?,
            "dismiss" => {
                let inside = arguments.first().and_then(Value::as_widget);
                let is_meant = |toast: &&mut ShownToast| inside.is_none_or(|inside| ui.is_within(inside, toast.widget));
                if let Some(toast) = self.shown.iter_mut().find(is_meant) {
                    toast.ends = now;
                }
            }
            _ => {
                self.waiting.clear();
                for toast in &mut self.shown {
                    toast.ends = now;
                }
            }
        }
        self.advance(ui, me);
        Ok(Value::Nil)
    }
}
