//! Reads attributes' values, and explains the attributes that don't belong.

use std::rc::Rc;

use maodian_data::{Interpolation, SyntaxError, is_literal};
use maodian_markup::{Attribute, AttributeValue, Diagnostic, Element, Span};
use maodian_value::{Kind, Target, Text, Value};

use super::Compiler;
use crate::data::{Formula, Written};
use crate::load::Purpose;
use crate::load::check_assets::NamedAssets;
use crate::load::plan::Action;
use crate::property::{meant_property, parse_value};
use crate::props::{ID, STYLE};
use crate::{Handler, PropertyInfo, Storage};

impl Compiler<'_> {
    #[inline]
    pub(super) fn written(&mut self, attribute: &Attribute) -> Option<Written> {
        match &attribute.value {
            AttributeValue::Written(text) if is_literal(text) => Some(Written::Fixed(text.clone().into())),
            AttributeValue::Plain(value) => Some(Written::Fixed(value.clone())),
            AttributeValue::Written(text) => self.formula(attribute, text, text.clone(), Interpolation::parse(text)),
            AttributeValue::Bind(text) => {
                self.formula(attribute, text, format!("{{{text}}}").into(), Interpolation::from_expression(text))
            }
            AttributeValue::Message(name) => {
                self.formula(attribute, name, format!("@{name}").into(), Ok(Interpolation::message(name)))
            }
        }
    }

    fn formula(
        &mut self,
        attribute: &Attribute,
        source: &str,
        text: Text,
        parsed: Result<Interpolation, SyntaxError>,
    ) -> Option<Written> {
        let place = self.place(attribute.value_span);
        let expression = match parsed {
            Ok(expression) => expression,
            Err(error) => {
                // Escapes make the offsets differ from the file's, so the whole value is marked if it has any.
                let start = place.text().find(source).map(|offset| place.span.start as usize + offset);
                let span =
                    start.map_or(place.span, |start| Span::from(start + error.range.start..start + error.range.end));
                self.error(span, error.message, error.help);
                return None;
            }
        };
        if let Some(literal) = expression.as_literal() {
            return Some(Written::Fixed(literal.into()));
        }
        self.out.uses.messages.extend(expression.message_names().map(|name| (name.into(), place.clone())));
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        for (at, prefix) in text.match_indices("palette.") {
            if !text[..at].ends_with(|c| is_word(c) || c == '.') && text[..at].rfind('{') > text[..at].rfind('}') {
                let entry = text[at + prefix.len()..].split(|c| !is_word(c)).next().unwrap_or_default();
                self.out.uses.palette_entries.entry(entry.into()).or_insert_with(|| place.clone());
            }
        }
        Some(Written::Bound(Rc::new(Formula {
            expression,
            text,
            file: self.file.module.path().into(),
            place: Some(place),
            add_on: self.file.module.scope().add_on().cloned(),
        })))
    }

    /// An attribute that can't be bound.
    pub(super) fn constant(&mut self, attribute: &Attribute, kind: Kind) -> Option<Text> {
        let Written::Fixed(value) = self.written(attribute)? else {
            self.error(attribute.value_span, format!("`{}` can't be bound", attribute.name), None);
            return None;
        };
        let invalid =
            |error: maodian_value::ValueError| (format!("invalid `{}`: {}", attribute.name, error.message), error.help);
        match kind.coerce(value).map_err(invalid) {
            Ok(value) => value.as_str().map(Text::from),
            Err((message, help)) => {
                self.error(attribute.value_span, message, help);
                None
            }
        }
    }

    /// Compiles an `if` attribute.
    pub(super) fn test(&mut self, attribute: &Attribute) -> Option<Rc<Formula>> {
        let Written::Bound(formula) = self.written(attribute)? else {
            let help = attribute.value.as_str().map(|text| format!("did you mean `{{{text}}}`?"));
            self.error(attribute.value_span, format!("`{}` takes an expression in braces", attribute.name), help);
            return None;
        };
        Some(formula)
    }

    /// The value of a property, parsed unless it is bound.
    #[inline]
    pub(super) fn property(&mut self, info: &PropertyInfo, attribute: &Attribute) -> Option<Written> {
        if info.storage.contains(Storage::READ_ONLY) {
            self.error(attribute.name_span, format!("`{}` is read-only", info.name), None);
            return None;
        }
        let value = match self.written(attribute)? {
            Written::Fixed(value) => value,
            bound => return Some(bound),
        };
        let is_costly = matches!(
            info.kind,
            Kind::Image | Kind::Fill | Kind::Font | Kind::Sizes | Kind::Names | Kind::Stroke | Kind::Shadow
        );
        let key = match &value {
            Value::Text(text) if is_costly => Some((self.within.unit, std::ptr::from_ref(info), text.clone())),
            _ => None,
        };
        if let Some(known) = key.as_ref().and_then(|key| self.parsed.get(key)) {
            return Some(Written::Fixed(known.clone()));
        }
        let value = self.accept(attribute.value_span, self.parse(info, value))?;
        self.note_uses(info, &value, attribute.value_span);
        if let Some(key) = key {
            self.parsed.insert(key, value.clone());
        }
        Some(Written::Fixed(value))
    }

    /// Fits a value that is written in the present file to a property.
    #[inline]
    pub(super) fn parse(&self, info: &PropertyInfo, value: Value) -> crate::Result<Value> {
        let module = &self.file.module;
        crate::AddOn::admit(module.scope().add_on(), info.key, parse_value(info, value, module.path())?)
    }

    #[inline]
    pub(super) fn note_uses(&mut self, info: &PropertyInfo, value: &Value, span: Span) {
        match value {
            Value::Text(id) if info.key == ID && !id.is_empty() => self.note_id(id, span),
            Value::Text(names) if info.key == STYLE => self.note_styles(names, span),
            Value::Text(text) if info.kind == Kind::Transition => self.check_transition(text, span),
            _ if self.purpose == Purpose::Open => {}
            _ if NamedAssets::may_be_in(info.kind, value) => {
                let place = self.place(span);
                self.out.uses.assets.note(info.kind, value, &place);
            }
            Value::Edge(edge) => self.note_target(&edge.target, span),
            Value::DerivedSize(size) => {
                if let Some(target) = size.target() {
                    self.note_target(target, span);
                }
            }
            Value::List(sizes) if info.kind == Kind::Sizes => {
                for size in sizes.iter() {
                    self.note_uses(info, size, span);
                }
            }
            Value::Target(target) => self.note_target(target, span),
            _ => {}
        }
    }

    fn note_id(&mut self, id: &Text, span: Span) {
        if let Some(first) = self.within.ids.insert(id.clone(), span) {
            let fault = Diagnostic::error(format!("two widgets have the id `{id}`")).at(self.place(span));
            self.out.faults.push(fault.note_at(self.place(first), "the other is here"));
        }
    }

    pub(super) fn note_styles(&mut self, names: &str, span: Span) {
        let place = self.place(span);
        self.style_uses[self.within.unit].extend(names.split_whitespace().map(|name| (name.into(), place.clone())));
    }

    fn note_target(&mut self, target: &Target, span: Span) {
        if let Target::Widget(id) = target
            && (self.within.is_component || self.within.is_template)
        {
            self.out.uses.targets.push((Text::clone(id), self.place(span)));
        }
    }

    /// An `on-EVENT` attribute.
    pub(super) fn handler(&mut self, event: &str, attribute: &Attribute, is_instance: bool) -> Option<(Text, Action)> {
        let event = Text::from(event.replace('_', "-"));
        let known = self.accept(attribute.name_span, self.ui.check_event(&event, is_instance));
        let action = match &attribute.value {
            AttributeValue::Plain(value @ Value::Opaque(_)) if self.purpose == Purpose::Open => {
                Handler::from_value(value).map(Action::Call)
            }
            AttributeValue::Plain(Value::Opaque(_)) => None,
            other => match other.as_str() {
                Some(code) => {
                    self.code(code.into(), self.place(attribute.value_span), attribute.name_span).map(Action::Code)
                }
                None => {
                    self.error(attribute.value_span, format!("`{}` takes code or a function", attribute.name), None);
                    None
                }
            },
        };
        known.and(action).map(|action| (event, action))
    }

    #[cold]
    pub(super) fn unknown_attribute<'n>(
        &mut self,
        owner: &str,
        attribute: &Attribute,
        known: impl IntoIterator<Item = &'n str>,
    ) {
        let name = attribute.name.as_str();
        let event =
            name.strip_prefix("on").map(str::to_lowercase).filter(|event| self.ui.check_event(event, false).is_ok());
        let help = match (name, event) {
            (_, Some(event)) => Some(format!("did you mean `on-{event}`?")),
            ("if", _) => Some("only a `When` or a row's template has `if`; a widget has `visible`".into()),
            _ => meant_property(name, known).map(|meant| format!("did you mean `{meant}`?")),
        };
        self.error(attribute.name_span, format!("{owner} has no attribute `{name}`"), help);
    }

    pub(super) fn only_attributes(&mut self, element: &Element, known: &[&str]) {
        for attribute in element.attributes.iter().filter(|attribute| !known.contains(&attribute.name.as_str())) {
            self.unknown_attribute(&format!("`{}`", element.name), attribute, known.iter().copied());
        }
    }

    pub(super) fn required<'e>(&mut self, element: &'e Element, name: &str) -> Option<&'e Attribute> {
        let found = element.attribute(name);
        if found.is_none() {
            self.error(element.span, format!("`{}` needs a `{name}`", element.name), None);
        }
        found
    }

    #[inline]
    pub(super) fn no_text(&mut self, element: &Element) {
        if let Some(content) = &element.text {
            let help = "text to show goes in an attribute, such as `text=\"…\"`; code goes in a <Script>";
            self.error(content.span, format!("`{}` can't hold text", element.name), Some(help.into()));
        }
    }

    pub(super) fn no_content(&mut self, element: &Element) {
        self.no_text(element);
        if let Some(child) = element.children.first() {
            self.error(child.span, format!("`{}` can't hold elements", element.name), None);
        }
    }
}
