//! The part that paints one paragraph.

use std::ops::Range;
use std::rc::Rc;

use maodian_core::text::{Paragraph, PlacedGlyph};
use maodian_core::{
    Color, Painter, Rect, Shadow, Sides, Stroke, TextPaint, Ui, Value, Vec2, Widget, WidgetId, WidgetType,
};

use crate::lettering::{paint_rule, text_box};
use crate::text::format::Format;
use crate::text::styled::Styled;
use crate::writing_mode::Turn;

pub(super) const TYPE_NAME: &str = "TextParagraph";

pub(in crate::text) fn paragraph_type() -> WidgetType {
    WidgetType::new(TYPE_NAME, "A paragraph of an `Edit` or of rich text.", ParagraphPart::default)
        .decoration()
        .part_only()
        .hears_showing()
}

/// What all of a widget's paragraphs share.
#[derive(Clone, Default, PartialEq)]
pub(super) struct SharedPaint {
    pub outline: Option<Stroke>,
    pub shadows: Option<Rc<[Shadow]>>,
    pub fill: Option<Value>,
    pub link: Option<Color>,
    pub active_link: Option<Color>,
}

/// The painting state that belongs to one paragraph. Offsets and rectangles are relative to that paragraph.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Variation {
    /// The clip rectangle, if only part of the paragraph is painted.
    pub window: Option<Rect>,
    /// The offset up to which the typewriter has revealed the text.
    pub limit: Option<usize>,
    pub active_link: Option<Range<usize>>,
}

/// A paragraph with all that decides how it is painted.
#[derive(Clone, Default)]
pub(super) struct PaintedParagraph {
    /// Identifies the paragraph and its text.
    pub stamp: u64,
    pub paragraph: Paragraph,
    pub text: Rc<Styled>,
    pub shared_paint: SharedPaint,
    pub variation: Variation,
    /// From the part's corner to the paragraph's.
    pub origin: Vec2,
    /// From there to where it is shown in the part.
    pub turn: Turn,
}

impl PartialEq for PaintedParagraph {
    fn eq(&self, other: &Self) -> bool {
        (self.stamp, &self.shared_paint, &self.variation, self.origin, self.turn)
            == (other.stamp, &other.shared_paint, &other.variation, other.origin, other.turn)
    }
}

#[derive(Default)]
pub(super) struct ParagraphPart {
    pub shown: PaintedParagraph,
    /// The time that animated images show.
    time: f64,
}

impl ParagraphPart {
    /// Asks for a tick when the next frame of an image is due. A hidden paragraph asks for none.
    pub(super) fn animate(&mut self, ui: &mut Ui, me: WidgetId) {
        self.time = ui.time();
        let waits = self.shown.text.runs().filter_map(|(_, format)| format.image()?.time_to_next_frame(ui, self.time));
        if let Some(wait) = waits.reduce(f64::min).filter(|_| ui.is_shown(me)) {
            ui.request_tick(me, wait);
            ui.request_paint(me);
        }
    }
}

impl PaintedParagraph {
    fn is_active_link(&self, offset: usize) -> bool {
        self.variation.active_link.as_ref().is_some_and(|link| link.contains(&offset))
    }

    fn color_of(&self, inherited: Color, offset: usize, format: &Format) -> Color {
        self.own_color(offset, format).unwrap_or(inherited)
    }

    /// The fill of the text at `offset`, unless it is drawn in a colour.
    fn fill_of(&self, offset: usize) -> Option<&Value> {
        let fill = self.shared_paint.fill.as_ref()?;
        self.own_color(offset, self.text.format_at(offset)?).is_none().then_some(fill)
    }

    fn own_color(&self, offset: usize, format: &Format) -> Option<Color> {
        let active = self.shared_paint.active_link.filter(|_| self.is_active_link(offset) && format.color.is_none());
        let link = self.shared_paint.link.filter(|_| format.link().is_some());
        active.or(format.color).or(link)
    }

    /// Gives each glyph's paint, or none if it is not revealed yet or far outside the window.
    fn paints(&self, inherited: Color) -> impl Fn(&PlacedGlyph) -> Option<TextPaint> {
        // Glyphs that are cut away anyway are kept out of the atlas.
        let near = self.variation.window.map(|window| {
            let tallest = self.paragraph.lines().map(|line| line.bottom - line.top).fold(0.0, f32::max);
            window.inset(Sides::all(tallest * -2.0))
        });
        move |glyph| {
            let offset = glyph.offset as usize;
            let is_near = near.is_none_or(|near| near.contains(Vec2::new(glyph.x, glyph.y)));
            if !is_near || self.variation.limit.is_some_and(|limit| offset >= limit) {
                return None;
            }
            let format = self.text.format_at(offset)?;
            let mut paint = TextPaint::new(self.color_of(inherited, offset, format));
            paint.outline = format.outline().or(self.shared_paint.outline);
            Some(self.fill_of(offset).map_or(paint, |fill| paint.behind_fill(fill)))
        }
    }

    /// The glyphs that are painted, placed from the part's corner.
    pub(super) fn painted_glyphs(&self, inherited: Color) -> impl Iterator<Item = (PlacedGlyph, TextPaint)> {
        let paint_of = self.paints(inherited);
        let origin = self.origin.map(f32::round);
        self.paragraph.glyphs().filter_map(move |glyph| Some((self.turn.glyph(glyph.moved(origin)), paint_of(&glyph)?)))
    }

    /// Where a rectangle of the paragraph is in the part.
    pub(super) fn placed(&self, rect: Rect) -> Rect {
        self.turn.rect(rect.offset(self.origin))
    }

    fn paint_filled_letters(&self, painter: &mut Painter, fill: &Value) {
        let is_filled = |glyph: &PlacedGlyph| self.fill_of(glyph.offset as usize).is_some();
        let filled: Vec<_> = self.painted_glyphs(painter.color()).map(|(glyph, _)| glyph).filter(is_filled).collect();
        painter.filled_glyphs(&filled, self.placed(text_box(&self.paragraph)), fill);
        painter.letters(self.painted_glyphs(painter.color()).filter(|(glyph, _)| !is_filled(glyph)));
    }

    /// Paints all but the outlines and shadows, which the effects part paints.
    fn paint(&self, painter: &mut Painter, time: f64) {
        let color = painter.color();
        let limit = self.variation.limit.unwrap_or(usize::MAX);
        let mut runs = self.text.runs();
        if let Some(fill) = &self.shared_paint.fill {
            self.paint_filled_letters(painter, fill);
        } else if !self.turn.is_none() {
            painter.letters(self.painted_glyphs(color));
        } else if let (Some((_, format)), None, true) =
            (runs.next(), runs.next(), self.variation == Variation::default())
        {
            painter.text(&self.paragraph, self.origin, &TextPaint::new(self.color_of(color, 0, format)));
        } else {
            let paint_of = self.paints(color);
            painter.text_with(&self.paragraph, self.origin, |glyph| Some(TextPaint::new(paint_of(glyph)?.color)));
        }
        for (range, format) in self.text.runs_in(0..limit.min(self.text.len())) {
            let is_underlined = format.underline || self.is_active_link(range.start) && format.image().is_none();
            let under = is_underlined.then(|| self.paragraph.underline_rects(range.clone()));
            let through = format.strike.then(|| self.paragraph.strike_rects(range.clone()));
            for rect in under.into_iter().chain(through).flatten() {
                let rule = self.placed(rect);
                match self.fill_of(range.start) {
                    Some(fill) => paint_rule(painter, rule, self.placed(text_box(&self.paragraph)), fill),
                    None => painter.fill(rule, self.color_of(color, range.start, format)),
                }
            }
        }
        for placed in self.paragraph.boxes().filter(|placed| placed.offset < limit) {
            if let Some(picture) = self.text.format_at(placed.offset).and_then(Format::image) {
                picture.paint(painter, self.placed(placed.rect), time);
            }
        }
    }
}

impl Widget for ParagraphPart {
    fn paint(&mut self, painter: &mut Painter) {
        let Self { shown, time } = self;
        match shown.variation.window {
            Some(window) => painter.clipped(shown.placed(window), |painter| shown.paint(painter, *time)),
            None => shown.paint(painter, *time),
        }
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, _: maodian_core::PropertyKey) {
        self.animate(ui, me);
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        self.animate(ui, me);
    }
}
