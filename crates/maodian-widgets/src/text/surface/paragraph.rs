//! The part that paints one paragraph.

use std::ops::Range;
use std::rc::Rc;

use maodian_core::text::Paragraph;
use maodian_core::{
    Color, ImageStyle, Painter, Rect, Shadow, Stroke, TextPaint, Ui, Vec2, Widget, WidgetId, WidgetType,
};

use crate::text::format::Format;
use crate::text::styled::Styled;

pub(super) const TYPE_NAME: &str = "TextParagraph";

pub(in crate::text) fn paragraph_type() -> WidgetType {
    WidgetType::new(TYPE_NAME, "A paragraph of an `Edit` or of rich text.", ParagraphPart::default)
        .decoration()
        .part_only()
        .hears_showing()
}

/// What all of a widget's paragraphs share.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Look {
    pub outline: Option<Stroke>,
    pub shadow: Option<Shadow>,
    pub link: Option<Color>,
    pub hot_link: Option<Color>,
}

/// How one paragraph differs from its plain self. Offsets and rectangles are its own.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Variation {
    /// All that is painted of it.
    pub window: Option<Rect>,
    /// The typewriter has not come further.
    pub limit: Option<usize>,
    pub hot_link: Option<Range<usize>>,
}

#[derive(Default)]
pub(super) struct ParagraphPart {
    pub paragraph: Paragraph,
    pub text: Rc<Styled>,
    pub look: Look,
    pub variation: Variation,
    /// From the part's corner to the paragraph's.
    pub origin: Vec2,
    /// The time that animated images show.
    pub time: f64,
}

impl ParagraphPart {
    /// Asks for a tick when the next frame of an image is due. A hidden paragraph sleeps.
    pub(super) fn animate(&mut self, ui: &mut Ui, me: WidgetId) {
        self.time = ui.time();
        let waits = self.text.runs().filter_map(|(_, format)| format.image()?.time_to_next_frame(self.time));
        if let Some(wait) = waits.reduce(f64::min).filter(|_| ui.is_shown(me)) {
            ui.request_tick(me, wait);
            ui.request_paint(me);
        }
    }

    fn is_hot(&self, offset: usize) -> bool {
        self.variation.hot_link.as_ref().is_some_and(|link| link.contains(&offset))
    }

    fn paint_of(&self, inherited: Color, offset: usize, format: &Format) -> TextPaint {
        let hot = self.look.hot_link.filter(|_| self.is_hot(offset) && format.color.is_none());
        let link = self.look.link.filter(|_| format.link().is_some());
        let mut paint = TextPaint::default();
        paint.color = hot.or(format.color).or(link).unwrap_or(inherited);
        (paint.outline, paint.shadow) = (format.outline().or(self.look.outline), self.look.shadow);
        paint
    }

    fn paint_all(&self, painter: &mut Painter) {
        let (color, limit) = (painter.color(), self.variation.limit.unwrap_or(usize::MAX));
        let mut runs = self.text.runs();
        if let (Some((_, format)), None, true) = (runs.next(), runs.next(), self.variation == Variation::default()) {
            painter.text(&self.paragraph, self.origin, &self.paint_of(color, 0, format));
        } else {
            // Glyphs that are cut away anyway are kept out of the atlas.
            let reach = self.paragraph.lines().map(|line| line.bottom - line.top).fold(0.0, f32::max) * 2.0;
            let near = self.variation.window.map(|window| window.inset(maodian_core::Sides::all(-reach)));
            painter.text_with(&self.paragraph, self.origin, |glyph| {
                let (offset, is_near) =
                    (glyph.offset as usize, near.is_none_or(|near| near.contains(Vec2::new(glyph.x, glyph.y))));
                let format = self.text.format_at(offset).filter(|_| is_near && offset < limit)?;
                Some(self.paint_of(color, offset, format))
            });
        }
        for (range, format) in self.text.runs_in(0..limit.min(self.text.len())) {
            let is_underlined = format.underline || self.is_hot(range.start) && format.image().is_none();
            let under = is_underlined.then(|| self.paragraph.underline_rects(range.clone()));
            let through = format.strike.then(|| self.paragraph.strike_rects(range.clone()));
            for rect in under.into_iter().chain(through).flatten() {
                painter.fill(rect.offset(self.origin), self.paint_of(color, range.start, format).color);
            }
        }
        for placed in self.paragraph.boxes().filter(|placed| placed.offset < limit) {
            if let Some(picture) = self.text.format_at(placed.offset).and_then(Format::image) {
                let (image, mut style) = (painter.image_named(&picture.path), ImageStyle::default());
                style.frame = picture.frame_at(self.time);
                painter.image(placed.rect.offset(self.origin), image, &style);
            }
        }
    }
}

impl Widget for ParagraphPart {
    fn paint(&mut self, painter: &mut Painter) {
        match self.variation.window {
            Some(window) => painter.clipped(window.offset(self.origin), |painter| self.paint_all(painter)),
            None => self.paint_all(painter),
        }
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, _: maodian_core::PropertyKey) {
        self.animate(ui, me);
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        self.animate(ui, me);
    }
}
