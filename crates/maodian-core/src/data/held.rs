//! Counts the values that widgets hold against the data limit.

use maodian_data::{DataCharge, Footprint};
use maodian_value::Value;

use super::Formula;
use crate::tree::Ix;
use crate::{Error, Function, PropertyKey, Result, Scope, Ui};

/// Smaller values are not counted. They take less than their widget, and the limit on widgets bounds them.
const SMALLEST_COUNTED: usize = 256;

/// What holds a value in a widget.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Holder {
    Property(PropertyKey),
    /// A component's parameter, by its signal.
    Parameter(u64),
    /// A property in one of the widget's own `When`s, by that `When`'s place.
    When(usize, PropertyKey),
    /// What a property had before an animation wrote to it.
    Leftover(PropertyKey),
    /// The name of a state that a script made up.
    State(PropertyKey),
}

impl Ui {
    /// Counts `value` in place of what `holder` has. It fails, and changes nothing, if that is past a limit.
    #[inline]
    pub(crate) fn count_held(&mut self, ix: Ix, holder: Holder, value: &Value) -> Result {
        if self.is_uncounted(ix, value) { Ok(()) } else { self.recount_held(ix, holder, value) }
    }

    /// Whether a value is too small to count, and the widget holds nothing that does.
    #[inline(always)]
    fn is_uncounted(&self, ix: Ix, value: &Value) -> bool {
        let is_small = match value {
            Value::Text(text) => !text.is_heap_allocated(),
            other => matches!(other, Value::Int(_) | Value::Number(_) | Value::Bool(_)),
        };
        is_small && self.attachments.get(ix).is_none_or(|attached| attached.held.is_empty())
    }

    fn recount_held(&mut self, ix: Ix, holder: Holder, value: &Value) -> Result {
        let bytes = if value.is_table() { Footprint::of(value, 0)?.bytes } else { Footprint::own_bytes(value) };
        if bytes >= SMALLEST_COUNTED {
            return self.resize_held(ix, holder, bytes);
        }
        if let Some(attached) = self.attachments.get_mut(ix) {
            attached.held.retain(|(ours, _)| *ours != holder);
        }
        Ok(())
    }

    /// The value, once it is counted. One that is past a limit is reported at its binding, and gives `Nil`.
    #[inline]
    pub(super) fn held_or_nil(&mut self, ix: Ix, holder: Holder, value: Value, formula: &Formula) -> Value {
        let Err(error) = self.count_held(ix, holder, &value) else { return value };
        _ = self.count_held(ix, holder, &Value::Nil);
        self.report_failure(Err(formula.place_error(error))).unwrap_or_default()
    }

    /// Makes a listener count as data, with its name, until it is dropped. One that is past the limit is reported.
    pub(crate) fn count_listener(&mut self, scope: &Scope, name: &str, listener: Function) -> Option<Function> {
        let reserved = self.data_account_of(scope).reserve(SMALLEST_COUNTED + name.len());
        let charge = self.report_failure(reserved.map_err(Error::from))?;
        Some(Function::new(move |ui, arguments| {
            let _held = &charge;
            listener.call(ui, arguments)
        }))
    }

    fn resize_held(&mut self, ix: Ix, holder: Holder, bytes: usize) -> Result {
        let account = self.data_account_of(&self.tree[ix].scope).clone();
        let held: &mut Vec<(Holder, DataCharge)> = &mut self.attachments.get_or_add(ix).held;
        match held.iter_mut().find(|(ours, _)| *ours == holder) {
            Some((_, charge)) => charge.try_resize(bytes)?,
            None => held.push((holder, account.reserve(bytes)?)),
        }
        Ok(())
    }
}
