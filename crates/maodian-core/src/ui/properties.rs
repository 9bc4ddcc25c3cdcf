//! Reading and writing properties.

use std::rc::Rc;

use maodian_value::{Kind, Target, Text, Value, WidgetId};

use crate::property::{
    FromValue, Property, PropertyInfo, PropertyKey, PropertyName, Storage, meant_property, parse_value, plain,
    split_size,
};
use crate::props::{HEIGHT, ID, SIZE, TRANSITION, WIDTH};
use crate::tree::Ix;
use crate::{Error, ErrorKind, Handler, Result, Ui};

impl Ui {
    /// A property's stored value as of now. A removed widget gives the type's empty value.
    ///
    /// [`value`](Self::value) also reads by name, brings bindings up to date and reads computed properties.
    #[inline]
    pub fn get<T: FromValue>(&self, widget: WidgetId, property: Property<T>) -> T {
        self.tree.index(widget).map_or_else(|| T::from_value(&Value::Nil), |ix| self.read(ix, property))
    }

    #[inline]
    pub(crate) fn read<T: FromValue>(&self, ix: Ix, property: Property<T>) -> T {
        let value = self.tree.effective(&self.types.properties, ix, property.info());
        if property.info().storage.contains(Storage::SHOWN) {
            return T::from_value(&plain(value.clone()));
        }
        T::from_value(value)
    }

    /// A text property with the marks that isolate its values for direction, which [`get`](Self::get) leaves out. It is
    /// for a widget that hands the text on to one of its parts.
    pub fn shown_text(&self, widget: WidgetId, property: Property<Text>) -> Text {
        let value = |ix| Text::from_value(self.tree.effective(&self.types.properties, ix, property.info()));
        self.tree.index(widget).map(value).unwrap_or_default()
    }

    /// Any property or component parameter, up to date. [`Value::to_plain`] gives what a script sees.
    pub fn value(&mut self, widget: WidgetId, name: impl PropertyName) -> Result<Value> {
        self.refresh_bindings();
        let ix = self.index(widget)?;
        if let Some(value) = name.written().and_then(|name| self.parameter(ix, name)) {
            return Ok(plain(value));
        }
        let info = self.info_of(ix, name).ok_or_else(|| self.unknown_property(ix, name.shown()))?;
        if info.storage.contains(Storage::COMPUTED) {
            self.settle();
            let value = self.with_widget(widget, |own, ui| own.read(ui, widget, info.key));
            return Ok(value.unwrap_or_default());
        }
        let plain_size = |length| match self.tree.effective(&self.types.properties, ix, length) {
            Value::Unset => "auto".into(),
            length => length.to_plain(),
        };
        Ok(match info.key {
            key if key == SIZE => Value::list([WIDTH.info(), HEIGHT.info()].map(plain_size)),
            _ if info.kind == Kind::Size => plain_size(&info),
            _ => match self.tree.effective(&self.types.properties, ix, &info) {
                Value::Nil if matches!(info.kind, Kind::Text | Kind::Markup | Kind::Names) => "".into(),
                value if info.storage.contains(Storage::SHOWN) => plain(value.clone()),
                value => self.dereference(value),
            },
        })
    }

    /// Whether anything gives the widget a value for this property, rather than its default or an inherited one.
    pub fn is_set(&self, widget: WidgetId, property: impl PropertyName) -> bool {
        let find = |ix| self.tree[ix].find(self.info_of(ix, property)?.key);
        self.tree.index(widget).and_then(find).is_some()
    }

    /// Whether the widget has this property or component parameter.
    pub fn has_property(&self, widget: WidgetId, name: &str) -> bool {
        self.tree.index(widget).is_some_and(|ix| self.info_of(ix, name).is_some() || self.parameter(ix, name).is_some())
    }

    /// Writes a property or a component's parameter, and ends its binding. `Nil` brings back the default.
    ///
    /// The value may be plain data or text as written in a layout, but is never taken as a binding or a message. Paths start
    /// at the project's root. `on-EVENT` takes a [`Handler`].
    #[inline]
    pub fn set(&mut self, widget: WidgetId, name: impl PropertyName, value: impl Into<Value>) -> Result {
        let ix = self.index(widget)?;
        let value = value.into();
        if let Some(name) = name.written()
            && self.parameter(ix, name).is_some()
        {
            return self.set_parameter(ix, name, value);
        }
        match self.info_of(ix, name) {
            Some(info) => self.write(ix, &info, value, true),
            None => self.set_handler(ix, name.shown(), &value),
        }
    }

    /// Writes a property as a player's edit: a binding to a plain path is written back, and any binding stays.
    /// Returns whether the value changed. It is for widgets, which then [`emit`](Self::emit) `change`.
    pub fn edit(&mut self, widget: WidgetId, property: impl PropertyName, value: impl Into<Value>) -> bool {
        let Some(ix) = self.tree.index(widget) else { return false };
        let Some(info) = self.info_of(ix, property) else { return false };
        let Ok(value) = info.kind.coerce(value.into()) else { return false };
        if *self.tree.effective(&self.types.properties, ix, &info) == value {
            return false;
        }
        self.note_rewrite(ix, info.key);
        self.remember_edit(ix, &info, &value);
        let as_number = edge_as_number(info.kind, &value);
        self.write_back(ix, info.key, as_number.as_ref().unwrap_or(&value));
        self.write(ix, &info, value, false).is_ok()
    }

    /// As [`edit`](Self::edit), but it fails if there is no such property or the value doesn't fit.
    pub fn try_edit(&mut self, widget: WidgetId, property: impl PropertyName, value: impl Into<Value>) -> Result<bool> {
        let ix = self.index(widget)?;
        let info = self.info_of(ix, property).ok_or_else(|| self.unknown_property(ix, property.shown()))?;
        let value = value.into();
        parse_value(&info, value.clone(), "")?;
        Ok(self.edit(widget, info.key, value))
    }

    /// Writes a property for a widget's own purposes, such as placing its parts: any binding stays, and a fault is
    /// reported instead of returned. A removed widget is ignored.
    #[inline]
    pub fn put(&mut self, widget: WidgetId, name: impl PropertyName, value: impl Into<Value>) {
        let Some(ix) = self.tree.index(widget) else { return };
        let written = match self.info_of(ix, name) {
            Some(info) => self.write(ix, &info, value.into(), false),
            None => Err(self.unknown_property(ix, name.shown())),
        };
        self.report_failure(written);
    }

    #[inline]
    pub(crate) fn info_of(&self, ix: Ix, name: impl PropertyName) -> Option<Rc<PropertyInfo>> {
        let info = &self.types.declared(self.tree[ix].ty, name.to_key())?.info;
        name.written().is_none_or(|name| info.is_named(name)).then(|| info.clone())
    }

    fn write(&mut self, ix: Ix, info: &PropertyInfo, value: Value, ends_binding: bool) -> Result {
        if info.storage.contains(Storage::READ_ONLY) {
            return Err(Error::of(ErrorKind::Value, format!("`{}` is read-only", info.name), None));
        }
        // Scripts and data can't make parsed paths. Those come from a widget that passes the theme's image to its part.
        let is_parsed = matches!(value, Value::Path(_) | Value::Target(_));
        let value = parse_value(info, value, "")?;
        if !is_parsed && let Some(add_on) = self.tree[ix].scope.add_on() {
            add_on.check_value(info.key, &value)?;
        }
        self.count_held(ix, crate::data::Holder::Property(info.key), &value)?;
        if ends_binding {
            self.note_outside_change(ix);
            self.note_rewrite(ix, info.key);
        }
        if ends_binding && self.attachments[ix].is_some() {
            self.end_binding(ix, info.key);
        }
        self.write_local(ix, info, value);
        self.deliver_notices();
        Ok(())
    }

    /// Stores a parsed value, and invalidates what it affects.
    #[inline]
    pub(crate) fn write_local(&mut self, ix: Ix, info: &PropertyInfo, value: Value) {
        if info.key == SIZE {
            let [(_, width), (_, height)] = split_size(&value);
            self.write_local(ix, WIDTH.info(), width);
            self.write_local(ix, HEIGHT.info(), height);
            return;
        }
        if info.key == ID {
            self.rename(ix, value);
            return;
        }
        let node = &mut self.tree[ix];
        node.mask |= info.key.bits();
        let before = node.find(TRANSITION.key()).map(|_| node.find_resting(info.key).cloned());
        if node.locals.set(info.key, value) || info.storage.intersects(Storage::COMPUTED | Storage::ITEMS) {
            if let Some(before) = before {
                self.written_value_changed(ix, info, before);
            }
            self.property_changed(ix, info);
        }
    }

    /// As [`write_local`](Self::write_local), for a number or a short text in place of another. Neither counts against
    /// the data limit. Returns `false`, and does nothing, if it takes more than that.
    #[inline]
    pub(crate) fn overwrite_local(&mut self, ix: Ix, info: &PropertyInfo, value: &Value) -> bool {
        let node = &mut self.tree[ix];
        if info.key == ID
            || info.storage.intersects(Storage::COMPUTED | Storage::ITEMS)
            || node.find(TRANSITION.key()).is_some()
        {
            return false;
        }
        let differs = match (node.locals.get_mut(info.key), value) {
            (Some(Value::Number(old)), Value::Number(new)) => std::mem::replace(old, *new) != *new,
            (Some(Value::Text(old)), Value::Text(new)) if !old.is_heap_allocated() && !new.is_heap_allocated() => {
                let differs = old != new;
                old.clone_from(new);
                differs
            }
            _ => return false,
        };
        if differs {
            self.property_changed(ix, info);
        }
        true
    }

    /// Sets or, with `Nil`, clears the value that an animation gives a property. It overrides every other source.
    pub fn set_animated(&mut self, widget: WidgetId, name: impl PropertyName, value: impl Into<Value>) -> Result {
        let ix = self.index(widget)?;
        let info = self.info_of(ix, name).ok_or_else(|| self.unknown_property(ix, name.shown()))?;
        let value = parse_value(&info, value.into(), "")?;
        if info.key == SIZE {
            for (key, value) in split_size(&value) {
                self.write_animated(ix, key, value);
            }
        } else {
            self.write_animated(ix, info.key, value);
        }
        self.deliver_notices();
        Ok(())
    }

    pub(crate) fn write_animated(&mut self, ix: Ix, key: PropertyKey, value: Value) {
        let node = &mut self.tree[ix];
        node.mask |= key.bits();
        if node.extra_mut().animated.set(key, value) {
            self.key_changed(ix, key);
        }
    }

    #[cold]
    fn set_handler(&mut self, ix: Ix, name: &str, value: &Value) -> Result {
        let Some(event) = name.strip_prefix("on-").or_else(|| name.strip_prefix("on_")) else {
            return Err(self.unknown_property(ix, name));
        };
        let handler = Handler::from_value(value);
        if handler.is_none() && !value.is_nil() {
            let message = format!("`{name}` takes a function, not {}", value.describe());
            return Err(Error::of(ErrorKind::Value, message, None));
        }
        self.replace_attribute_handler(ix, Text::from(event.replace('_', "-")), handler)
    }

    #[cold]
    pub(crate) fn unknown_property(&self, ix: Ix, name: &str) -> Error {
        let ty = &self.types[self.tree[ix].ty];
        let meant = meant_property(name, ty.all_properties().map(|info| &*info.name));
        let meant = meant.map(|meant| if name.contains('-') { meant.to_owned() } else { meant.replace('-', "_") });
        let help = meant.map(|meant| format!("did you mean `{meant}`?"));
        Error::of(ErrorKind::Unknown, format!("`{}` has no property `{name}`", ty.name()), help)
    }
}

/// An edge that is only an offset from the parent's same edge, so that data which gave a number gets one back.
fn edge_as_number(kind: Kind, value: &Value) -> Option<Value> {
    let (Kind::Edge(_, is_end), Value::Edge(edge)) = (kind, value) else { return None };
    (edge.target == Target::Parent && edge.place.fraction == f32::from(is_end))
        .then(|| Value::from_f32(edge.place.units))
}
