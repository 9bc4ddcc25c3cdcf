//! Widget types by name.

use std::ops::Index;
use std::rc::Rc;

use maodian_value::{Text, WidgetId};
use rustc_hash::FxHashMap;

use crate::property::{Declared, PropertyInfo, PropertyKey, PropertyTables, TypeIx, parse_value};
use crate::{Error, ErrorKind, Result, Ui, WidgetType, did_you_mean};

pub(crate) struct Registry {
    types: Vec<WidgetType>,
    by_name: FxHashMap<Text, TypeIx>,
    pub properties: PropertyTables,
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
        Self { types: vec![screen], by_name: FxHashMap::default(), properties: PropertyTables::new() }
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
        self.after(0)
    }

    /// As [`iter`](Self::iter), for those that were registered after its [`len`](Self::len) was `count`.
    pub(crate) fn after(&self, count: usize) -> impl Iterator<Item = &WidgetType> {
        self.types.iter().skip(count.max(1)).filter(|ty| !ty.is_part_only)
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.types.len()
    }
}

impl Ui {
    /// Adds a widget type, for layouts, scripts and [`create`](Self::create) alike.
    pub fn register(&mut self, mut ty: WidgetType) -> Result {
        let index = TypeIx::try_from(self.types.types.len());
        let Some(index) = index.ok().filter(|_| self.types.named(ty.name()).is_none()) else {
            return Err(Error::of(ErrorKind::Value, format!("the widget type `{}` exists already", ty.name()), None));
        };
        for (info, written) in &ty.changed_defaults {
            ty.defaults.set_expanded(info.key, parse_value(info, written.as_ref().into(), "")?);
        }
        self.types.properties.add_type(ty.name(), ty.own_properties())?;
        self.types.by_name.insert(ty.name().into(), index);
        self.types.types.push(ty);
        Ok(())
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
