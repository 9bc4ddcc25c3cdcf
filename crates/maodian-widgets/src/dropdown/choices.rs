//! What a drop-down list offers: its `Option` children, then its `items`.

use maodian_core::props::{ENABLED, HIT, SIDE, SIZE, VISIBLE};
use maodian_core::{Kind, Map, PropertyKey, Text, Ui, Value, Widget, WidgetId, WidgetType};
use maodian_data::without_isolation;

use crate::controls::{LABEL, LABELLED, ancestors, icon_name, is_a};
use crate::icon::{ICON, WITH_ICON};

maodian_core::properties! {
    OPTION;
    /// What the `Dropdown`'s `value` becomes when this is picked. By default, its text.
    OPTION_VALUE: Value = "value", Kind::Data, "", [NOTIFY];
}

pub(crate) fn option_type() -> WidgetType {
    WidgetType::new("Option", "A choice of a `Dropdown`. It is not drawn itself.", || OptionElement)
        .properties(LABELLED)
        .properties(WITH_ICON)
        .properties(OPTION)
        .default(SIDE, "top-left")
        .default(SIZE, "0 0")
        .default(HIT, "none")
        .hears(ENABLED)
        .hears_showing()
}

struct OptionElement;

impl Widget for OptionElement {
    fn changed(&mut self, ui: &mut Ui, me: WidgetId, _: PropertyKey) {
        let dropdown = ancestors(ui, me).find(|above| is_a(ui, *above, "Dropdown"));
        if let Some(dropdown) = dropdown {
            ui.request_laid_out(dropdown);
        }
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Choice {
    pub value: Value,
    pub text: Text,
    pub icon: Value,
    pub is_enabled: bool,
    /// The table in `items` that it was made from, if any.
    source: Value,
}

impl Choice {
    fn new(value: Value, text: Text, icon: Value, is_enabled: bool) -> Self {
        let text = if text.is_empty() && !value.is_nil() { value.to_string().into() } else { text };
        let value = if value.is_nil() { (*without_isolation(&text)).into() } else { value };
        Self { value, text, icon, is_enabled, source: Value::Nil }
    }

    /// What the widgets in its row read as `item`: its value, text and icon, with any other fields of its table.
    pub(super) fn item(&self) -> Value {
        let mut fields = match &self.source {
            Value::Map(fields) => Map::clone(fields),
            Value::Table(table) => table.named().clone(),
            _ => Map::new(),
        };
        let own = [
            ("value", self.value.clone()),
            ("text", self.text.clone().into()),
            ("icon", icon_name(&self.icon)),
            ("enabled", self.is_enabled.into()),
        ];
        fields.extend(own.into_iter().filter(|(_, value)| !value.is_nil()).map(|(name, value)| (name.into(), value)));
        fields.into()
    }

    /// Its text without isolation marks.
    pub(super) fn plain_text(&self) -> Text {
        without_isolation(&self.text).into()
    }

    fn of_item(item: &Value) -> Self {
        if !matches!(item, Value::Map(_) | Value::Table(_)) {
            return Self::new(item.clone(), Text::default(), Value::Nil, true);
        }
        let text = Some(item.field("text")).filter(|text| !text.is_nil()).map(|text| text.to_string().into());
        let is_enabled = *item.field("enabled") != Value::Bool(false);
        let choice =
            Self::new(item.field("value").clone(), text.unwrap_or_default(), item.field("icon").clone(), is_enabled);
        Self { source: item.clone(), ..choice }
    }

    pub(super) fn all(ui: &Ui, dropdown: WidgetId, items: &Value) -> Vec<Self> {
        let options = ui.descendants(dropdown).filter(|option| is_a(ui, *option, "Option") && ui.get(*option, VISIBLE));
        let of_option = |option| {
            Self::new(
                ui.get(option, OPTION_VALUE),
                ui.shown_text(option, LABEL),
                ui.get(option, ICON),
                ui.get(option, ENABLED),
            )
        };
        let mut choices: Vec<Self> = options.map(of_option).collect();
        match items {
            Value::List(_) | Value::Table(_) => choices.extend(items.items().iter().map(Self::of_item)),
            Value::Text(items) => {
                let names = items.split(',').map(str::trim).filter(|name| !name.is_empty());
                choices.extend(names.map(|name| Self::of_item(&name.into())));
            }
            _ => {}
        }
        choices
    }
}
