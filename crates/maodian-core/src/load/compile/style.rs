//! `Style`, `When`, `Part` and `Palette`.

use std::rc::Rc;

use maodian_markup::{Attribute, Element};
use maodian_value::{Color, Kind, Text, Value};
use smallvec::SmallVec;

use super::component::typed;
use super::widget::Role;
use super::{Compiler, DEFINITIONS};
use crate::data::Written;
use crate::load::PartContent;
use crate::load::plan::{Attachment, Cost, Plan};
use crate::property::TypeIx;
use crate::props::{ID, STYLE};
use crate::style::{Condition, Palette, Rules, Setting, SettingValue, StyleSet, When};
use crate::tree::States;
use crate::{PropertyInfo, WidgetType, did_you_mean};

const CONDITIONS: [&str; 3] = ["state", "if", "if-page"];

impl<'a> Compiler<'a> {
    pub(super) fn style(&mut self, element: &'a Element, styles: &mut StyleSet) {
        let name = element.attribute("name").and_then(|name| {
            let text = self.constant(name, Kind::Names)?;
            if text.is_empty() || text.contains(' ') {
                self.error(name.value_span, "a style's name is one word".into(), None);
            }
            Some(text)
        });
        if element.attribute("name").or(element.attribute("for")).is_none() {
            self.error(element.span, "a `Style` needs a `name`, or the types that it is `for`".into(), None);
        }
        let types = element.attribute("for").map(|types| self.styled_types(types)).unwrap_or_default();
        let rules = self.with_own_ids(|compiler| compiler.rules(element, &types, &["name", "for"]));
        styles.add(name, Rules { types, ..rules });
    }

    fn styled_types(&mut self, attribute: &Attribute) -> Vec<TypeIx> {
        let names = self.constant(attribute, Kind::Names).unwrap_or_default();
        let find = |name: &str| {
            let found = self.ui.types.named(name).or((name == self.ui.types[0].name()).then_some(0));
            if found.is_none() {
                let help = did_you_mean(name, self.ui.types.iter().map(WidgetType::name));
                self.error(attribute.value_span, format!("there is no widget type `{name}`"), help);
            }
            found
        };
        names.split_whitespace().filter_map(find).collect()
    }

    /// With no `types`, the rules may be used on any.
    fn rules(&mut self, element: &'a Element, types: &[TypeIx], own_attributes: &[&str]) -> Rules {
        let mut rules = Rules { base: self.settings(element, types, own_attributes), ..Rules::default() };
        if let Some(attribute) = element.attribute("style") {
            rules.builds_on = self.constant(attribute, Kind::Names).unwrap_or_default();
            self.note_styles(&rules.builds_on, attribute.value_span);
        }
        let mut plans = Vec::new();
        let mut cost = Cost::default();
        for child in &element.children {
            match child.name.as_str() {
                "When" => {
                    let when = self.when(child, types, &mut rules.parts);
                    rules.whens.push(when);
                }
                "Part" => {
                    if let Some((name, part)) = self.part(child, types) {
                        rules.parts.push((name, Rc::new(part)));
                    }
                }
                _ if element.name != "Part" => self.misplaced(element, child, &["When", "Part"]),
                name if self.is_attachment(child) || DEFINITIONS.contains(&name) => {
                    self.error(child.span, format!("a `Part` holds widgets, `When` and `Part`, not `{name}`"), None);
                }
                _ => cost = cost.beside(self.widget(child, Role::Child, &mut plans)),
            }
        }
        if !plans.is_empty() {
            rules.content = Some(Rc::new(PartContent { plans, cost, place: self.place(element.span) }));
        }
        rules
    }

    #[cold]
    pub(super) fn misplaced(&mut self, parent: &Element, child: &Element, allowed: &[&str]) {
        let message = format!("a `{}` holds only `{}`, not `{}`", parent.name, allowed.join("` and `"), child.name);
        self.error(child.span, message, did_you_mean(&child.name, allowed.iter().copied()));
    }

    /// A `When` or `Part` that is written in a widget. Returns what the widgets inside it cost.
    pub(super) fn own_rules(&mut self, element: &'a Element, plan: &mut Plan) -> Cost {
        let mut parts = Vec::new();
        if element.name == "When" {
            let when = self.when(element, &[plan.ty], &mut parts);
            plan.details_mut().whens.push(when);
        } else {
            if let Some((name, part)) = self.part(element, &[plan.ty]) {
                parts.push((name, Rc::new(part)));
            }
        }
        let mut contents = Vec::new();
        for (_, part) in &parts {
            part.collect_contents(&mut contents);
        }
        let cost = contents.iter().fold(Cost::default(), |cost, content| cost.beside(content.cost));
        if !contents.is_empty() {
            let note: Attachment = Box::new(move |ui, ix, context| ui.note_part_contents(ix, &contents, context));
            plan.details_mut().attachments.push(note);
        }
        if !parts.is_empty() {
            Rc::make_mut(plan.details_mut().rules.get_or_insert_default()).parts.extend(parts);
        }
        cost
    }

    fn part(&mut self, element: &'a Element, owners: &[TypeIx]) -> Option<(Text, Rules)> {
        let attribute = self.required(element, "name")?;
        let name = self.constant(attribute, Kind::Names)?;
        let known: Vec<_> = self.candidates(owners).flat_map(WidgetType::parts).map(|part| &*part.name).collect();
        if !known.contains(&name.as_str()) {
            let listed =
                (owners.len() == 1 && !known.is_empty()).then(|| format!("its parts are `{}`", known.join("`, `")));
            let message = format!("{} has no part `{name}`", self.subject(owners));
            self.error(attribute.value_span, message, did_you_mean(&name, known).or(listed));
        }
        let compile = |compiler: &mut Self| compiler.rules(element, &[], &["name"]);
        let is_repeated = owners.iter().any(|ty| self.ui.types[*ty].repeats_part(&name));
        Some((name, if is_repeated { self.with_own_ids(compile) } else { compile(self) }))
    }

    /// Its `Part`s are added to `parts`, with its condition.
    fn when(&mut self, element: &'a Element, types: &[TypeIx], parts: &mut Vec<(Text, Rc<Rules>)>) -> When {
        if CONDITIONS.iter().all(|name| element.attribute(name).is_none()) {
            self.error(element.span, "a `When` needs a `state`, an `if` or an `if-page`".into(), None);
        }
        if let Some(style) = element.attribute("style") {
            self.error(
                style.name_span,
                "a `When` can't set `style`".into(),
                Some("put the `When` in the style".into()),
            );
        }
        let condition = Rc::new(self.condition(element));
        let test = element.attribute("if").and_then(|test| self.test(test));
        for child in &element.children {
            if child.name != "Part" {
                self.misplaced(element, child, &["Part"]);
            } else if let Some((name, part)) = self.part(child, types) {
                if let Some(inner) = child.children.first() {
                    let help = "put widgets in a `Part` outside the `When`, and have the `When` set that part's `page`";
                    self.error(inner.span, "a `Part` in a `When` can't hold elements".into(), Some(help.into()));
                }
                let condition = Rc::new(Condition { is_of_owner: true, ..Condition::clone(&condition) });
                let when = When { condition, test: test.clone(), settings: part.base };
                parts.push((name, Rc::new(Rules { whens: vec![when], ..Rules::default() })));
            }
        }
        When { condition, test, settings: self.settings(element, types, &CONDITIONS) }
    }

    fn condition(&mut self, element: &Element) -> Condition {
        let pages = element.attribute("if-page").and_then(|pages| self.constant(pages, Kind::Names));
        let mut condition = Condition { pages: pages.unwrap_or_default(), ..Condition::default() };
        let Some(attribute) = element.attribute("state") else { return condition };
        for word in self.constant(attribute, Kind::Names).unwrap_or_default().split_whitespace() {
            let (name, on) = word.strip_prefix('!').map_or((word, true), |name| (name, false));
            match States::named(name) {
                Some(state) if on => condition.all |= state,
                Some(state) => condition.none |= state,
                None => {
                    let is_slip =
                        |known: &&str| known.len().abs_diff(name.len()) <= 2 && known.get(..2) == name.get(..2);
                    if let Some(help) = did_you_mean(name, States::NAMES.into_iter().filter(is_slip)) {
                        self.warn(attribute.value_span, format!("`{name}` is not a built-in state"), Some(help));
                    }
                    condition.custom.push((name.into(), on));
                }
            }
        }
        condition
    }

    fn candidates<'s>(&'s self, types: &'s [TypeIx]) -> impl Iterator<Item = &'s WidgetType> {
        let any = types.is_empty().then(|| self.ui.types.iter()).into_iter().flatten();
        types.iter().map(|ty| &self.ui.types[*ty]).chain(any)
    }

    fn subject(&self, types: &[TypeIx]) -> String {
        if let [ty] = types { format!("`{}`", self.ui.types[*ty].name()) } else { "a styled widget".into() }
    }

    #[inline(never)]
    fn settings(&mut self, element: &Element, types: &[TypeIx], own_attributes: &[&str]) -> Vec<Setting> {
        self.no_text(element);
        let is_setting = |attribute: &&Attribute| {
            attribute.name != STYLE.name() && !own_attributes.contains(&attribute.name.as_str())
        };
        element
            .attributes
            .iter()
            .filter(is_setting)
            .filter_map(|attribute| self.setting(attribute, types, own_attributes))
            .collect()
    }

    fn setting(&mut self, attribute: &Attribute, types: &[TypeIx], own_attributes: &[&str]) -> Option<Setting> {
        let infos: SmallVec<[Rc<PropertyInfo>; 2]> = match self.ui.types.info(0, &attribute.name) {
            Some(common) => [common].into_iter().collect(),
            None if types.is_empty() => self.ui.types.infos_named(&attribute.name).collect(),
            None => types.iter().filter_map(|ty| self.ui.types.info(*ty, &attribute.name)).collect(),
        };
        let Some(first) = infos.first().filter(|info| info.key != ID) else {
            let known = self.candidates(types).flat_map(WidgetType::all_properties).filter(|info| info.key != ID);
            let known: Vec<_> = known.map(|info| info.name.clone()).collect();
            let subject = if infos.is_empty() { self.subject(types) } else { "a style".into() };
            self.unknown_attribute(
                &subject,
                attribute,
                known.iter().map(|name| &**name).chain(own_attributes.iter().copied()),
            );
            return None;
        };
        let written = if infos.len() == 1 { self.property(first, attribute)? } else { self.written(attribute)? };
        let value = match written {
            Written::Bound(formula) => SettingValue::Bound(formula),
            Written::Fixed(value) if infos.len() == 1 => SettingValue::Fixed([(first.kind, value)].into()),
            Written::Fixed(value) => {
                let parse = |info: &PropertyInfo| self.parse(info, value.clone());
                let parsed: SmallVec<_> =
                    infos.iter().filter_map(|info| Some((info.kind, parse(info).ok()?))).collect();
                if parsed.is_empty() {
                    self.accept(attribute.value_span, self.parse(first, value))?;
                }
                SettingValue::Fixed(parsed)
            }
        };
        Some(Setting { key: first.key, value, place: self.place(attribute.value_span) })
    }

    pub(super) fn palette(&mut self, element: &Element) -> Palette {
        self.no_content(element);
        let [name, base] = ["name", "base"].map(|name| self.constant(element.attribute(name)?, Kind::Names));
        let mut palette = Palette { name, base, entries: Vec::new() };
        for attribute in
            element.attributes.iter().filter(|attribute| !matches!(attribute.name.as_str(), "name" | "base"))
        {
            let entry = match self.written(attribute) {
                Some(Written::Fixed(value)) => Written::Fixed(self.palette_value(attribute, value)),
                Some(bound) => bound,
                None => continue,
            };
            palette.entries.push((attribute.name.replace('-', "_").into(), entry));
        }
        palette
    }

    fn palette_value(&mut self, attribute: &Attribute, value: Value) -> Value {
        let text = value.as_str().unwrap_or_default().trim();
        if let Some(color) = Color::parse(text) {
            return color.into();
        }
        if text.starts_with('#') {
            self.constant(attribute, Kind::Color);
        }
        typed(&attribute.value, value)
    }
}
