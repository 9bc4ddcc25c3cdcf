//! Bindings: each is a reader of the store, and runs again only when it is woken.

use std::rc::Rc;

use maodian_data::{Interpolation, Reads};
use maodian_markup::Diagnostic;
use maodian_value::{Kind, Text, Value, WidgetId};

use super::items::reference;
use super::{Data, Formula, Holder, STYLES_READER, refused};
use crate::props::{HEIGHT, SIZE, WIDTH};
use crate::tree::Ix;
use crate::widget::Notice;
use crate::{Error, ErrorKind, PropertyInfo, PropertyKey, PropertyName, Result, Scope, Storage, Ui};

/// Limits the rounds of one refresh. A change takes one round for each parameter that it passes through.
const MAX_ROUNDS: usize = 4096;

/// Where a binding's value goes.
#[derive(Clone)]
pub(crate) enum Sink {
    Property(Rc<PropertyInfo>),
    Parameter(Scope, usize),
    /// A value of one of the widget's own `When`s.
    WhenValue(usize, Rc<PropertyInfo>),
    WhenTest(usize),
    /// A timeline's `play-while`.
    Timeline(crate::AnimationId),
}

pub(super) enum Binding {
    Formula {
        ix: Ix,
        sink: Sink,
        formula: Rc<Formula>,
        scope: Scope,
        /// The value that a player's edit wrote to the data. The binding must not write it to the property again.
        echo: Option<Value>,
    },
    /// Only tells a widget that what it read has changed.
    Watch(Ix, PropertyKey),
    Observer(super::ObserverId),
}

/// Whether writing one property overwrites the other.
pub(crate) fn overlaps(a: PropertyKey, b: PropertyKey) -> bool {
    let is_side = |key| key == WIDTH || key == HEIGHT;
    a == b || a == SIZE && is_side(b) || b == SIZE && is_side(a)
}

impl Ui {
    /// Binds a property or a component's parameter to an expression, written without braces.
    pub fn bind(&mut self, widget: WidgetId, name: &str, expression: &str) -> Result {
        self.bind_by_name(widget, name, Formula::parse(expression)?)
    }

    /// Binds a property or a component's parameter to a message, so that it follows the language.
    pub fn bind_message(&mut self, widget: WidgetId, name: &str, message: &str) -> Result {
        self.load_languages_once();
        self.bind_by_name(widget, name, Formula::unplaced(Interpolation::message(message), format!("@{message}")))
    }

    /// Whether a property has a binding.
    pub fn is_bound(&self, widget: WidgetId, property: impl PropertyName) -> bool {
        self.tree.index(widget).is_some_and(|ix| self.formula_of(ix, property.to_key()).is_some())
    }

    fn bind_by_name(&mut self, widget: WidgetId, name: &str, formula: Formula) -> Result {
        let ix = self.index(widget)?;
        let sink = match (self.find_parameter(ix, name), self.info_of(ix, name)) {
            (Some((scope, at)), _) => {
                self.end_parameter_binding(ix, &scope, at);
                Sink::Parameter(scope, at)
            }
            (_, Some(info)) if info.storage.contains(Storage::READ_ONLY) => {
                return Err(Error::of(ErrorKind::Value, format!("`{}` is read-only", info.name), None));
            }
            (_, Some(info)) => {
                self.end_binding(ix, info.key);
                Sink::Property(info)
            }
            _ => return Err(self.unknown_property(ix, name)),
        };
        self.note_outside_change(ix);
        self.add_binding(ix, sink, Rc::new(formula), self.tree[ix].scope.clone());
        self.deliver_notices();
        Ok(())
    }

    /// For a widget that reads data itself: also has it told that `property` changed whenever something in `reads`
    /// does. It replaces what was watched for that property before. To tell several sets of reads apart, a widget may
    /// also use keys that name no property.
    pub fn watch(&mut self, widget: WidgetId, property: impl PropertyName, reads: &Reads) {
        let (Some(ix), key) = (self.tree.index(widget), property.to_key()) else { return };
        let known = self.find_binding(ix, |binding| matches!(binding, Binding::Watch(_, ours) if *ours == key));
        if let Some(reader) =
            known.or_else(|| (!reads.is_empty()).then(|| self.store_binding(ix, Binding::Watch(ix, key))))
        {
            self.data.store.watch(reader, reads);
        }
    }

    /// Adds a binding, and gives it its first value.
    pub(crate) fn add_binding(&mut self, ix: Ix, sink: Sink, formula: Rc<Formula>, scope: Scope) {
        let reader = self.store_binding(ix, Binding::Formula { ix, sink, formula, scope, echo: None });
        self.run_binding(reader);
    }

    fn store_binding(&mut self, ix: Ix, binding: Binding) -> u32 {
        let reader = self.data.add_reader(binding);
        self.attachments.get_or_add(ix).bindings.push(reader);
        reader
    }

    fn find_binding(&self, ix: Ix, wanted: impl Fn(&Binding) -> bool) -> Option<u32> {
        let mut readers = self.attachments.get(ix)?.bindings.iter().copied();
        readers.find(|reader| self.data.bindings[*reader as usize].as_ref().is_some_and(&wanted))
    }

    fn binding_to(&self, ix: Ix, wanted: impl Fn(&Sink) -> bool) -> Option<u32> {
        self.find_binding(ix, |binding| matches!(binding, Binding::Formula { sink, .. } if wanted(sink)))
    }

    /// The formula that a property is bound to.
    pub(crate) fn formula_of(&self, ix: Ix, key: PropertyKey) -> Option<&Formula> {
        let reader = self.binding_to(ix, |sink| matches!(sink, Sink::Property(info) if overlaps(info.key, key)))?;
        if let Some(Binding::Formula { formula, .. }) = &self.data.bindings[reader as usize] {
            Some(formula)
        } else {
            None
        }
    }

    fn end_bindings(&mut self, ix: Ix, wanted: impl Fn(&Sink) -> bool) {
        while let Some(reader) = self.binding_to(ix, &wanted) {
            self.attachments.get_or_add(ix).bindings.retain(|ours| *ours != reader);
            self.drop_binding(reader);
        }
    }

    pub(crate) fn end_binding(&mut self, ix: Ix, key: PropertyKey) {
        self.end_bindings(ix, |sink| matches!(sink, Sink::Property(info) if overlaps(info.key, key)));
    }

    pub(crate) fn end_timeline_binding(&mut self, ix: Ix, timeline: crate::AnimationId) {
        self.end_bindings(ix, |sink| matches!(sink, Sink::Timeline(ours) if *ours == timeline));
    }

    pub(super) fn end_parameter_binding(&mut self, ix: Ix, scope: &Scope, at: usize) {
        self.end_bindings(ix, |sink| sink.is_parameter(scope, at));
    }

    pub(crate) fn drop_binding(&mut self, reader: u32) {
        self.data.store.unwatch(reader);
        self.data.bindings[reader as usize] = None;
        self.data.free.push(reader);
    }

    /// Runs the bindings whose data has changed, so that [`get`](Self::get) is up to date. [`value`](Self::value),
    /// [`rect`](Self::rect) and [`update`](Self::update) do this by themselves.
    #[inline]
    pub fn refresh_bindings(&mut self) {
        if self.data.store.has_changes() {
            self.run_woken_bindings();
        }
    }

    fn run_woken_bindings(&mut self) {
        let mut woken = std::mem::take(&mut self.data.woken);
        for _ in 0..MAX_ROUNDS {
            self.data.store.take_changed(&mut woken);
            // Lists run first, so that a row that is removed or moved never reads the item now at its old index.
            if let Some(first) = woken.iter().position(|reader| self.data.feeds_list(*reader)) {
                for reader in woken.extract_if(first.., |reader| self.data.feeds_list(*reader)).collect::<Vec<_>>() {
                    self.run_binding(reader);
                    self.deliver_notices();
                }
            }
            for reader in woken.drain(..) {
                if reader == STYLES_READER {
                    self.restyle_all();
                } else if !self.rerun_from_slots(reader) {
                    self.run_binding(reader);
                }
            }
            // Widgets hear of changes once the values have settled, and may answer with more.
            if !self.data.store.has_changes() {
                self.deliver_notices();
            }
            if !self.data.store.has_changes() {
                self.data.woken = woken;
                return;
            }
        }
        self.data.store.take_changed(&mut woken);
        self.report(Diagnostic::error("bindings and widgets keep changing each other without end"));
    }

    /// Which values are isolated depends on the direction, so a change of it makes shown texts stale.
    pub(crate) fn rerun_text_bindings(&mut self, ix: Ix) {
        let Some(attached) = self.attachments.get(ix) else { return };
        for reader in attached.bindings.clone() {
            if self.gives_other_text(reader) {
                self.run_binding(reader);
            }
        }
    }

    /// Writing `markup` starts a log or a typewriter afresh, so it is only written again if it differs.
    fn gives_other_text(&mut self, reader: u32) -> bool {
        let Some(Binding::Formula { ix, sink, formula, scope, .. }) = &self.data.bindings[reader as usize] else {
            return false;
        };
        let (Sink::Property(info) | Sink::WhenValue(_, info)) = sink else { return false };
        if info.kind != Kind::Markup {
            return info.storage.contains(Storage::SHOWN);
        }
        let ix = *ix;
        let info = info.clone();
        let formula = formula.clone();
        let scope = scope.clone();
        if self.types[self.tree[ix].ty].edits_text {
            return false;
        }
        let direction = self.tree[ix].inherited.text_direction;
        let value = self.compute_directed_property(&formula, Some(&scope), &info, direction, &mut Reads::default());
        *self.tree[ix].find(info.key).unwrap_or(&Value::Nil) != value
    }

    fn run_binding(&mut self, reader: u32) {
        let (ix, sink, formula, scope, echo) = match &mut self.data.bindings[reader as usize] {
            Some(Binding::Formula { ix, sink, formula, scope, echo }) => {
                (*ix, sink.clone(), formula.clone(), scope.clone(), echo.take())
            }
            &mut Some(Binding::Watch(ix, key)) => {
                match self.info_of(ix, key) {
                    Some(info) => self.property_changed(ix, &info),
                    None => self.notify(ix, Notice::Changed(key)),
                }
                return;
            }
            Some(Binding::Observer(id)) => {
                self.data.observers.woken.extend([*id]);
                return;
            }
            None => return,
        };
        let mut reads = std::mem::take(&mut self.data.reads);
        reads.clear();
        // An edit's echo is compared as plain data, and a list's binding reads where the list is.
        let is_list = matches!(&sink, Sink::Property(info) if info.storage.contains(Storage::ITEMS));
        if echo.is_none() && !is_list {
            reads.keep_slots();
        }
        match sink {
            Sink::Property(_) if echo.is_some_and(|echo| self.compute(&formula, Some(&scope), &mut reads) == echo) => {}
            Sink::Property(info) => {
                let list =
                    info.storage.contains(Storage::ITEMS).then(|| self.data.locate(&formula, &scope, &mut reads));
                let value = match list.flatten() {
                    Some(path) => {
                        reads.shape(&path);
                        reference(path)
                    }
                    None => {
                        let direction = self.tree[ix].inherited.text_direction;
                        self.compute_directed_property(&formula, Some(&scope), &info, direction, &mut reads)
                    }
                };
                let value = self.held_or_nil(ix, Holder::Property(info.key), value, &formula);
                self.write_local(ix, &info, value);
            }
            Sink::Parameter(holder, at) => self.compute_parameter(&formula, &scope, &holder, at, &mut reads),
            Sink::WhenValue(at, info) => {
                let direction = self.tree[ix].inherited.text_direction;
                let value = self.compute_directed_property(&formula, Some(&scope), &info, direction, &mut reads);
                let value = self.held_or_nil(ix, Holder::When(at, info.key), value, &formula);
                let when = &mut self.attachments.get_or_add(ix).whens[at];
                when.values.set_expanded(info.key, value);
                when.applied = when.applied.filter(|applied| !applied);
                self.restyle(ix);
            }
            Sink::Timeline(id) => {
                let holds = self.compute(&formula, Some(&scope), &mut reads).is_truthy();
                self.timeline_condition_changed(id, holds);
            }
            Sink::WhenTest(at) => {
                let passes = self.compute(&formula, Some(&scope), &mut reads).is_truthy();
                self.set_when_test(ix, at, passes);
            }
        }
        self.data.store.watch(reader, &reads);
        self.data.reads = reads;
    }

    pub(super) fn set_when_test(&mut self, ix: Ix, at: usize, passes: bool) {
        if std::mem::replace(&mut self.attachments.get_or_add(ix).whens[at].passes, passes) != passes {
            self.restyle(ix);
        }
    }

    /// Takes a player's edit to the data or parameter that the property is bound to, if that is a plain path.
    pub(crate) fn write_back(&mut self, ix: Ix, key: PropertyKey, value: &Value) {
        let reader = self.binding_to(ix, |sink| matches!(sink, Sink::Property(info) if info.key == key));
        let written = reader.and_then(|reader| self.write_through(reader, value.to_plain()));
        match reader.filter(|_| written.is_some()).and_then(|reader| self.data.bindings[reader as usize].as_mut()) {
            Some(Binding::Formula { echo, .. }) => *echo = written,
            _ => self.tree[ix].scope.touch(),
        }
    }

    /// Returns what was written.
    fn write_through(&mut self, reader: u32, value: Value) -> Option<Value> {
        let Some(Binding::Formula { formula, scope, .. }) = &self.data.bindings[reader as usize] else { return None };
        let formula = formula.clone();
        let scope = scope.clone();
        if let Some(path) = self.data.locate(&formula, &scope, &mut Reads::default()) {
            // A slider's 3.0 must not turn a script's integer into a float.
            let keeps_whole = matches!(self.data_at(&path), Value::Int(_) | Value::Nil);
            let value = value.as_int().filter(|_| keeps_whole).map_or(value, Value::Int);
            let written =
                self.data_store_mut().set(&path, value.clone()).map_err(|error| formula.place_error(refused(error)));
            return self.report_failure(written).map(|()| value);
        }
        let name =
            formula.expression.leading_name().filter(|name| formula.text.trim_matches(['{', '}', ' ']) == *name)?;
        let (holder, at) = scope.resolve(name)?;
        let root = self.tree.index(holder.0.root.get()?)?;
        let outer = self.binding_to(root, |sink| sink.is_parameter(holder, at));
        outer.and_then(|outer| self.write_through(outer, value.clone())).or_else(|| {
            holder.touch();
            self.write_parameter(holder, at, value.clone(), Text::default()).ok().map(|()| value)
        })
    }
}

impl Data {
    pub(super) fn add_reader(&mut self, binding: Binding) -> u32 {
        let reader = self.free.pop().unwrap_or_else(|| {
            self.bindings.push(None);
            self.bindings.len() as u32 - 1
        });
        self.bindings[reader as usize] = Some(binding);
        reader
    }

    #[inline]
    fn feeds_list(&self, reader: u32) -> bool {
        match self.bindings.get(reader as usize) {
            Some(Some(Binding::Formula { sink: Sink::Property(info), .. })) => info.storage.contains(Storage::ITEMS),
            Some(Some(Binding::Watch(..))) => true,
            _ => false,
        }
    }
}

impl Sink {
    fn is_parameter(&self, scope: &Scope, at: usize) -> bool {
        matches!(self, Self::Parameter(ours, position) if ours == scope && *position == at)
    }
}
