//! Compares a type of the game's with its description, which the tools go by.

use maodian_markup::{Diagnostic, Place, PropertyDescription, WidgetDescription};
use maodian_value::{Kind, Value};

use super::described::{members_of, property_info};
use super::names::Member;
use crate::property::{name_of_kind, parse_value};
use crate::{PropertyInfo, WidgetType};

/// A warning for each difference, at its place in the description. Documentation may differ.
pub(super) fn mismatches(description: &WidgetDescription, real: &WidgetType) -> Vec<Diagnostic> {
    let mut comparison = Comparison { description, real, warnings: Vec::new() };
    comparison.properties();
    comparison.defaults();
    comparison.members();
    if description.has_templates != real.has_templates() {
        comparison.warn(&description.place, format!("has `templates = {}`", real.has_templates()));
    }
    comparison.warnings
}

struct Comparison<'a> {
    description: &'a WidgetDescription,
    real: &'a WidgetType,
    warnings: Vec<Diagnostic>,
}

impl Comparison<'_> {
    fn warn(&mut self, place: &Place, difference: String) {
        let message = format!("the game's `{}` differs from this description: it {difference}", self.real.name());
        self.warnings.push(Diagnostic::warning(message).at(place.clone()));
    }

    fn properties(&mut self) {
        let Self { description, real, .. } = *self;
        for described in &description.properties {
            match real.own_properties().iter().find(|info| info.is_named(&described.name)) {
                Some(info) => self.property(described, info),
                None => self.warn(&described.place, format!("has no property `{}`", described.name)),
            }
        }
        for info in real.own_properties() {
            if !description.properties.iter().any(|described| info.is_named(&described.name)) {
                self.warn(&description.place, format!("also has the property `{}`", info.name));
            }
        }
    }

    fn property(&mut self, described: &PropertyDescription, real: &PropertyInfo) {
        // A faulty description has its own error.
        let Ok(info) = property_info(described) else { return };
        match name_of_kind(real.kind) {
            Some(kind) if !is_same_kind(info.kind, real.kind) => {
                self.warn(&described.place, format!("gives `{}` the kind `{kind}`", real.name));
            }
            _ => self.default(&described.place, real, &described.default),
        }
    }

    fn defaults(&mut self) {
        let Self { description, real, .. } = *self;
        for described in &description.defaults {
            if let Ok(info) = real.property_named(&described.name) {
                self.default(&described.place, info, &described.text);
            }
        }
    }

    fn default(&mut self, place: &Place, info: &PropertyInfo, described: &str) {
        let changed = self.real.changed_defaults().iter().rfind(|(changed, _)| changed.key == info.key);
        let real = changed.map_or(&info.default, |(_, default)| default);
        let parse = |text: &str| match text {
            "" => Value::Nil,
            _ => parse_value(info, text.into(), "").unwrap_or_default(),
        };
        if parse(real) != parse(described) {
            let default = if real.is_empty() { "no default".to_owned() } else { format!("the default `{real}`") };
            self.warn(place, format!("gives `{}` {default}", info.name));
        }
    }

    fn members(&mut self) {
        let Self { description, real, .. } = *self;
        for (member, list) in members_of(description) {
            let real = match member {
                Member::Event => real.own_events(),
                Member::Method => real.methods(),
                _ => real.parts(),
            };
            for described in list {
                if real.iter().all(|info| info.name != member.spell(&described.name)) {
                    self.warn(&described.place, format!("has no {} `{}`", member.noun(), described.name));
                }
            }
            for info in real {
                if list.iter().all(|described| info.name != member.spell(&described.name)) {
                    self.warn(&description.place, format!("also has the {} `{}`", member.noun(), info.name));
                }
            }
        }
    }
}

/// The order of keywords doesn't matter to a layout.
fn is_same_kind(first: Kind, second: Kind) -> bool {
    match (first, second) {
        (Kind::Keyword(first), Kind::Keyword(second)) => {
            first.len() == second.len() && first.iter().all(|word| second.contains(word))
        }
        _ => first == second,
    }
}
