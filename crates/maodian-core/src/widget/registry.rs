//! Widget types by name.

use std::borrow::Cow;
use std::ops::Index;
use std::rc::Rc;

use maodian_value::{Text, WidgetId};
use rustc_hash::FxHashMap;

use super::described::Bases;
use super::mismatch::mismatches;
use crate::property::{Declared, PropertyInfo, PropertyKey, PropertyTables, TypeIx, parse_value};
use crate::{Error, ErrorKind, Result, Ui, WidgetType, did_you_mean};

pub(crate) struct Registry {
    types: Vec<WidgetType>,
    by_name: FxHashMap<Text, TypeIx>,
    pub properties: PropertyTables,
    /// The numbers of the types that a project describes or once did. Styles and compiled layouts hold them, so a name
    /// keeps its number when its description changes, and passes it on to the game's own type.
    described: FxHashMap<Text, TypeIx>,
    pub(super) bases: Bases,
    /// The themes that have not been read yet, each with its type's name.
    pub unread_themes: Vec<(String, Cow<'static, str>)>,
}

impl Index<TypeIx> for Registry {
    type Output = WidgetType;

    #[inline]
    fn index(&self, ty: TypeIx) -> &WidgetType {
        &self.types[usize::from(ty)]
    }
}

impl Registry {
    /// The screen's type is the first, and has no name that a layout can use.
    pub(crate) fn new() -> Self {
        let screen = WidgetType::new("Screen", "The root of the tree.", || ()).decoration().for_add_ons();
        Self {
            types: vec![screen],
            by_name: FxHashMap::default(),
            properties: PropertyTables::new(),
            described: FxHashMap::default(),
            bases: Bases::default(),
            unread_themes: Vec::new(),
        }
    }

    /// Adds a type, in the place of a described one of its name if there is any.
    pub(super) fn insert(&mut self, mut ty: WidgetType) -> Result<TypeIx> {
        let too_many =
            || Error::of(ErrorKind::Limit, format!("there can be at most {} widget types", TypeIx::MAX), None);
        let index = self.described.get(ty.name()).copied().or_else(|| TypeIx::try_from(self.types.len()).ok());
        let index = index.ok_or_else(too_many)?;
        for (info, written) in &ty.changed_defaults {
            ty.defaults.set_expanded(info.key, parse_value(info, written.as_ref().into(), "")?);
        }
        self.properties.set_type(index, ty.name(), ty.own_properties())?;
        self.by_name.insert(ty.name().into(), index);
        if ty.is_described() {
            self.described.insert(ty.name().into(), index);
        } else {
            self.described.remove(ty.name());
        }
        self.unread_themes.extend(ty.theme.iter().map(|xml| (ty.name().to_owned(), xml.clone())));
        match self.types.get_mut(usize::from(index)) {
            Some(described) => *described = ty,
            None => self.types.push(ty),
        }
        Ok(index)
    }

    /// Takes the names from the described types, whose widgets live on. Returns whether there were any.
    pub(super) fn withdraw_described(&mut self) -> bool {
        for (name, index) in &self.described {
            self.by_name.remove(name);
            self.types[usize::from(*index)].is_part_only = true;
        }
        !self.described.is_empty()
    }

    #[inline]
    pub(crate) fn named(&self, name: &str) -> Option<TypeIx> {
        self.by_name.get(name).copied()
    }

    #[inline]
    pub(crate) fn declared(&self, ty: TypeIx, key: PropertyKey) -> Option<&Declared> {
        self.properties.declared(ty, key)
    }

    pub(crate) fn info(&self, ty: TypeIx, name: &str) -> Option<Rc<PropertyInfo>> {
        let info = &self.declared(ty, PropertyKey::of(name))?.info;
        info.is_named(name).then(|| info.clone())
    }

    /// Each type's own property of this name, for the types that [`iter`](Self::iter) gives.
    pub(crate) fn infos_named(&self, name: &str) -> impl Iterator<Item = Rc<PropertyInfo>> {
        let key = PropertyKey::of(name);
        let types = (0..=TypeIx::MAX).zip(&self.types).skip(1).filter(|(_, ty)| !ty.is_part_only);
        let declared = types.filter_map(move |(ty, _)| self.declared(ty, key));
        declared.filter(move |declared| declared.info.is_named(name)).map(|declared| declared.info.clone())
    }

    /// The last registered type for which `wanted` holds, so that a game's type can take over from a standard one.
    pub(crate) fn latest(&self, wanted: impl Fn(&WidgetType) -> bool) -> Option<&WidgetType> {
        self.types.iter().rfind(|ty| wanted(ty))
    }

    /// Every type except the screen's and those that only serve as parts.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &WidgetType> {
        self.types.iter().skip(1).filter(|ty| !ty.is_part_only)
    }
}

impl Ui {
    /// Adds a widget type, for layouts, scripts and [`create`](Self::create) alike.
    ///
    /// If `maodian.toml` describes it, it takes the placeholder's place, and each difference is
    /// [reported](Self::take_diagnostics).
    pub fn register(&mut self, ty: WidgetType) -> Result {
        let Some(known) = self.types.named(ty.name()) else { return self.types.insert(ty).map(drop) };
        let Some(description) = self.types[known].description.clone().filter(|it| it.script.is_none()) else {
            return Err(Error::of(ErrorKind::Value, format!("the widget type `{}` exists already", ty.name()), None));
        };
        let index = self.types.insert(ty)?;
        self.env.diagnostics.extend(mismatches(&description, &self.types[index]));
        self.replace_placeholders(index);
        Ok(())
    }

    /// Makes real the widgets that were built before the game registered their type.
    fn replace_placeholders(&mut self, ty: TypeIx) {
        self.load_built_in_theme();
        self.restyle_all();
        let placeholders = self.tree.live().into_iter().filter(|ix| self.tree[*ix].ty == ty);
        let placeholders: Vec<_> = placeholders.map(|ix| self.tree.id(ix)).collect();
        for widget in &placeholders {
            let Some(ix) = self.tree.index(*widget) else { continue };
            self.tree[ix].flags |= self.types[ty].flags();
            self.install_widget(ix);
            let created = self.with_widget(*widget, |own, ui| own.created(ui, *widget));
            self.report_failure(created.unwrap_or(Ok(())));
        }
        if !placeholders.is_empty() {
            self.invalidate_all();
        }
        self.deliver_notices();
    }

    /// The registered types, in the order of their registration.
    pub fn widget_types(&self) -> impl Iterator<Item = &WidgetType> {
        self.types.iter()
    }

    /// A widget's type.
    pub fn widget_type_of(&self, widget: WidgetId) -> Option<&WidgetType> {
        Some(&self.types[self.tree[self.tree.index(widget)?].ty])
    }

    pub(crate) fn unknown_type<'a>(&'a self, name: &str, others: impl IntoIterator<Item = &'a str>) -> Error {
        let known = self.types.iter().map(WidgetType::name).chain(others);
        Error::of(ErrorKind::Unknown, format!("there is no widget or component `{name}`"), did_you_mean(name, known))
    }
}
