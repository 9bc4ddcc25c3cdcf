//! Runs a woken binding from its slots, which hold the values of its paths. It looks nothing up, and stays subscribed.

use maodian_data::Purpose;
use maodian_value::{Kind, Value};

use super::formula::purpose_of;
use super::{Binding, Holder, Sink};
use crate::{PropertyInfo, Ui};

impl Ui {
    /// Returns false, having changed nothing, if the binding has to be run in full.
    #[inline]
    pub(super) fn rerun_from_slots(&mut self, reader: u32) -> bool {
        let data = &self.data;
        let Some(Binding::Formula { ix, sink, formula, scope, echo: None }) = &data.bindings[reader as usize] else {
            return false;
        };
        let ix = *ix;
        let reevaluate = |kind, purpose| {
            data.store.reevaluate(reader, &data.messages, purpose, |evaluation| formula.evaluate(kind, evaluation))
        };
        match sink {
            Sink::Property(info) => {
                let Some(purpose) = purpose_of(info, self.tree[ix].inherited.text_direction) else { return false };
                // The value is borrowed where it was made. Moving it would wait for its last stores.
                let mut result = data.store.reevaluate_numbers(reader, &formula.expression);
                if result.is_none() {
                    result = reevaluate(info.kind, purpose);
                }
                let Some(value) = &mut result else { return false };
                let info = info.clone();
                let needs_no_check =
                    fits_as_it_is(info.kind, purpose, value) && formula.add_on_in(Some(scope)).is_none();
                if needs_no_check && self.overwrite_local(ix, &info, value) {
                    self.data.count_text(value);
                } else {
                    self.check_and_write(reader, &info, purpose, std::mem::take(value));
                }
            }
            &Sink::WhenTest(at) => {
                let Some(value) = reevaluate(Kind::Data, Purpose::Data) else { return false };
                self.set_when_test(ix, at, value.is_truthy());
            }
            _ => return false,
        }
        true
    }

    #[inline(never)]
    fn check_and_write(&mut self, reader: u32, info: &PropertyInfo, purpose: Purpose, value: Value) {
        let Some(Binding::Formula { ix, formula, scope, .. }) = &self.data.bindings[reader as usize] else { return };
        let ix = *ix;
        let formula = formula.clone();
        let scope = scope.clone();
        let value = self.fit_to_property(&formula, Some(&scope), info, purpose, value);
        let value = self.held_or_nil(ix, Holder::Property(info.key), value, &formula);
        self.data.count_text(&value);
        self.write_local(ix, info, value);
    }
}

/// Whether it is a label's text or a bar's fill, which need no conversion.
#[inline]
fn fits_as_it_is(kind: Kind, purpose: Purpose, value: &Value) -> bool {
    match (kind, value) {
        (Kind::Text, Value::Text(_)) => purpose != Purpose::Data,
        (Kind::Fraction, Value::Number(number)) => (0.0..=1.0).contains(number),
        _ => false,
    }
}
