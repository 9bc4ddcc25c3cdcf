//! The figures that a widget keeps, within their limits.

use maodian_core::props::{CLIP, COLOR};
use maodian_core::{DataCharge, Error, ErrorKind, Painter, Result, Ui, Value, WidgetId};

use super::Figure;
use super::arguments::Arguments;
use super::methods::figures_of;

/// The most [pieces](Figure::pieces) in one drawing, which bounds the time that painting takes.
const MOST_PIECES: usize = 500_000;

#[derive(Default)]
pub(crate) struct Drawing {
    figures: Vec<Figure>,
    pieces: usize,
    /// Counts the figures against the limit on data.
    charge: Option<DataCharge>,
}

impl Drawing {
    pub(super) fn add(&mut self, ui: &mut Ui, me: WidgetId, figures: impl IntoIterator<Item = Figure>) -> Result {
        ui.request_paint(me);
        let scope =
            ui.scope_of(me).ok_or_else(|| Error::of(ErrorKind::Removed, "the widget has been removed", None))?;
        let charge = self.charge.get_or_insert_with(|| ui.data_account_of(&scope).charge(0));
        for figure in figures {
            if self.pieces + figure.pieces() > MOST_PIECES {
                let message = format!("the canvas is past its limit of {MOST_PIECES} pieces");
                return Err(Error::of(ErrorKind::Limit, message, Some("call `clear` before drawing anew".into())));
            }
            charge.try_resize(charge.bytes() + figure.bytes())?;
            self.pieces += figure.pieces();
            self.figures.push(figure);
        }
        Ok(())
    }

    /// Runs one of the `draw_…` methods.
    pub(crate) fn draw(&mut self, ui: &mut Ui, me: WidgetId, method: &str, arguments: &[Value]) -> Result {
        let figures = figures_of(method, &mut Arguments::new(ui, me, method, arguments), ui.get(me, COLOR))?;
        self.add(ui, me, figures)
    }

    pub(crate) fn clear(&mut self, ui: &mut Ui, me: WidgetId) {
        *self = Self::default();
        ui.request_paint(me);
    }

    pub(crate) fn paint(&self, painter: &mut Painter) {
        let paint_all = |painter: &mut Painter| {
            for figure in &self.figures {
                figure.paint(painter);
            }
        };
        let bounds = painter.bounds();
        if painter.get(CLIP) { painter.clipped(bounds, paint_all) } else { paint_all(painter) }
    }
}
