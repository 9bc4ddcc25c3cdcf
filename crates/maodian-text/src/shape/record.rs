//! Records the runs of a text as a [`Shaped`].

use maodian_value::Vec2;
use smallvec::SmallVec;
use unicode_script::Script;

use super::character::is_ignorable;
use super::engine::RawGlyph;
use super::segment::{Content, Grapheme};
use super::shaped::{BoxSlot, Extras};
use super::{Flags, Item, Run, Shaped};
use crate::GlyphKey;
use crate::font::{FaceChoice, Glyphs, Library, LineMetrics};
use crate::key::nearest;
use crate::paragraph::Rows;
use crate::style::{FontSize, ShapingStyle};

const MAX_BOX_SIDE: f32 = 16_384.0;

/// How much wider synthetic bold makes a stem, in pixels.
pub(crate) fn bold_weight(size: FontSize) -> f32 {
    (size.pixels() / 24.0).max(0.5)
}

/// Whether a script may need a taller line than a Latin or CJK font gives. Text in the others never changes a line's
/// height, so that labels side by side keep one baseline.
fn may_be_tall(script: Script) -> bool {
    use Script::{Bopomofo, Common, Cyrillic, Greek, Han, Hangul, Hiragana, Inherited, Katakana, Latin};
    !matches!(script, Common | Inherited | Latin | Greek | Cyrillic | Han | Bopomofo | Hiragana | Katakana | Hangul)
}

/// What a style adds to the font's advances.
#[derive(Clone, Copy)]
struct Spacing {
    letters: f32,
    bold: f32,
}

impl Spacing {
    fn new(first: &Grapheme, style: ShapingStyle) -> Self {
        // Letter spacing would break the joins between cursive letters.
        let letters = if matches!(first.script, Script::Arabic | Script::Syriac) { 0.0 } else { style.spacing() };
        Self { letters, bold: if first.choice.embolden { bold_weight(style.size) } else { 0.0 } }
    }

    /// The advance of each of the `count` graphemes in a cluster, and whether the cluster keeps to whole pixels.
    #[inline]
    fn apply(self, first: &Grapheme, mut width: f32, is_bitmap: bool, count: f32) -> (f32, bool) {
        let whole_pixel = is_bitmap || first.flags.has(Flags::WHOLE_PIXEL);
        if width > 0.0 {
            // An ideograph's square already has room for synthetic bold, so its advance doesn't grow.
            width += self.letters + if whole_pixel && !is_bitmap { 0.0 } else { self.bold };
        }
        let steps = if whole_pixel && count == 1.0 { 1.0 } else { 64.0 };
        ((width.max(0.0) * steps / count + 0.5) as i32 as f32 / steps, whole_pixel)
    }
}

impl Item {
    fn blank(grapheme: &Grapheme, run: u32, advance: f32) -> Self {
        Self { offset: grapheme.start, advance, run, glyph: 0, x_offset: 0, y_offset: 0, flags: grapheme.flags }
    }

    /// The item with a glyph whose origin is `x` from the pen.
    #[inline]
    fn showing(mut self, glyph: &RawGlyph, x: f32, whole_pixel: bool) -> Self {
        self.glyph = glyph.id;
        if x + glyph.x_offset != 0.0 || glyph.y_offset != 0.0 {
            self.x_offset = ((x + glyph.x_offset) * 16.0) as i16;
            self.y_offset = nearest(glyph.y_offset) as i16;
        }
        self.flags.set(Flags::INK, !glyph.is_blank && !self.flags.has(Flags::SPACE));
        self.flags.set(Flags::WHOLE_PIXEL, whole_pixel);
        self
    }
}

pub(super) struct Recorder<'a> {
    library: &'a Library,
    text: &'a str,
    styles: &'a [ShapingStyle],
    items: Vec<Item>,
    runs: SmallVec<[Run; 1]>,
    extras: Extras,
    /// The span whose metrics were last needed, and those metrics.
    metrics: (u32, LineMetrics),
    /// Whether the glyphs that come next lie on their side in a column.
    pub(super) is_sideways: bool,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(library: &'a Library, text: &'a str, styles: &'a [ShapingStyle], graphemes: usize) -> Self {
        Self {
            library,
            text,
            styles,
            items: Vec::with_capacity(graphemes),
            runs: SmallVec::new(),
            extras: Extras::default(),
            metrics: (0, library.metrics(styles[0])),
            is_sideways: false,
        }
    }

    /// Records a run, given its glyphs from left to right.
    pub(super) fn glyphs(&mut self, graphemes: &[Grapheme], mut glyphs: &[RawGlyph]) {
        let first = &graphemes[0];
        let mut run = self.run_for(first, first.choice);
        let style = self.styles[first.span as usize];
        if may_be_tall(first.script) && style.line_height().is_none() {
            self.make_room_for_fallback(&mut run.metrics, first.choice, glyphs, style);
        }
        let spacing = Spacing::new(first, style);
        let rtl = first.is_rtl();
        let index = self.enter(run);
        if !rtl && glyphs.len() == graphemes.len() && glyphs.iter().zip(0..).all(|(g, i)| g.cluster == i && g.id != 0) {
            // Most runs have one glyph for each grapheme.
            let items = graphemes.iter().zip(glyphs).map(|(grapheme, glyph)| {
                let (advance, whole_pixel) = spacing.apply(grapheme, glyph.advance, glyph.is_bitmap, 1.0);
                Item::blank(grapheme, index, advance).showing(glyph, 0.0, whole_pixel)
            });
            self.items.extend(items);
            return;
        }
        let mut start = 0;
        while start < graphemes.len() {
            let cluster = take_cluster(&mut glyphs, rtl);
            let next = if rtl { glyphs.last() } else { glyphs.first() };
            let end = next.map_or(usize::MAX, |glyph| glyph.cluster as usize).clamp(start + 1, graphemes.len());
            self.cluster(&graphemes[start..end], cluster, &run, spacing);
            start = end;
        }
    }

    /// Grows a line until it holds the glyphs of a fallback font. That font's own line is the limit, so that a player
    /// can't stretch a line by piling up marks.
    fn make_room_for_fallback(
        &self,
        line: &mut LineMetrics,
        choice: FaceChoice,
        glyphs: &[RawGlyph],
        style: ShapingStyle,
    ) {
        let Some(face) = self.library.face(choice.face) else { return };
        let Glyphs::Scalable(font) = &face.glyphs else { return };
        let limit = face.proportions.at(style);
        if limit.above <= line.above && limit.below <= line.below {
            return;
        }
        let inked = glyphs.iter().filter(|glyph| glyph.id != 0).map(|glyph| (glyph.id, glyph.y_offset));
        let (above, below) = font.ink_extent(inked, style.size);
        line.above = line.above.max(limit.above.min(above.round() as i16));
        line.below = line.below.max(limit.below.min(below.round() as i16));
    }

    /// Records the glyphs that together draw one grapheme, or several as a ligature.
    fn cluster(&mut self, graphemes: &[Grapheme], glyphs: &[RawGlyph], run: &Run, spacing: Spacing) {
        let first = &graphemes[0];
        let is_bitmap = glyphs.iter().any(|glyph| glyph.is_bitmap);
        let width = glyphs.iter().map(|glyph| glyph.advance).sum();
        let (advance, whole_pixel) = spacing.apply(first, width, is_bitmap, graphemes.len() as f32);
        let blank = Item::blank(first, self.runs.len() as u32 - 1, advance);
        if glyphs.is_empty() {
            self.items.push(blank);
        }
        // Shifts count from where the pen is on reaching an item, which for right-to-left text is in reverse order.
        let mut x = if first.is_rtl() { -advance * (graphemes.len() - 1) as f32 } else { 0.0 };
        for (index, glyph) in glyphs.iter().enumerate() {
            let item = if index == 0 { blank } else { Item { advance: 0.0, flags: Flags::ATTACHED, ..blank } };
            let mut item = item.showing(glyph, x, whole_pixel);
            if glyph.id == 0 {
                self.mark_missing(&mut item, graphemes, run);
            } else {
                item.run = self.runs.len() as u32 - 1;
            }
            self.items.push(item);
            x += glyph.advance - if index == 0 && !first.is_rtl() { advance } else { 0.0 };
        }
        for grapheme in &graphemes[1..] {
            let run = self.runs.len() as u32 - 1;
            self.items.push(Item { offset: grapheme.start, run, flags: Flags::JOINED, ..blank });
        }
    }

    #[cold]
    fn mark_missing(&mut self, item: &mut Item, graphemes: &[Grapheme], run: &Run) {
        let first = &graphemes[0];
        // A grapheme with many marks is reported once, not once for each of its glyphs.
        let mut earlier = self.items.iter().rev().take_while(|own| own.offset == item.offset);
        if !earlier
            .any(|own| own.flags.has(Flags::INK) && self.runs[own.run as usize].key.choice() == FaceChoice::PLACEHOLDER)
        {
            let face = self.library.face(first.choice.face);
            let characters = graphemes.iter().flat_map(|grapheme| grapheme.text(self.text).chars());
            let lacks = |&c: &char| !is_ignorable(c) && face.is_none_or(|face| face.glyph(c).is_none());
            self.extras.missing.extend(characters.filter(lacks));
        }
        if self.extras.missing.last().is_some_and(|&lacking| self.library.awaits(lacking)) {
            item.flags.set(Flags::INK, false);
        }
        item.glyph = first.flags.has(Flags::WHOLE_PIXEL).into();
        item.flags.set(Flags::WHOLE_PIXEL, true);
        let key = GlyphKey::new(FaceChoice::PLACEHOLDER, run.key.font_size()).sideways(self.is_sideways);
        item.run = self.enter(Run { key, ..*run });
        self.enter(*run);
    }

    pub(super) fn gap(&mut self, grapheme: &Grapheme) {
        let quarters = if let Content::Gap(quarters) = grapheme.content { f32::from(quarters) } else { 0.0 };
        let run = self.blank_run(grapheme);
        self.push_blank(grapheme, run, quarters * run.key.size() / 4.0);
    }

    pub(super) fn inline_box(&mut self, grapheme: &Grapheme, index: u32, size: Vec2) {
        let size = size.map(|side| if side > 0.0 { side.min(MAX_BOX_SIDE) } else { 0.0 });
        let mut run = self.blank_run(grapheme);
        let LineMetrics { above, below, .. } = run.metrics;
        let height = size.y.ceil();
        let rise = ((height + f32::from(above) - f32::from(below)) / 2.0).floor();
        run.metrics.above = above.max(rise as i16);
        run.metrics.below = below.max((height - rise) as i16);
        self.extras.boxes.push(BoxSlot { item: self.items.len() as u32, index, size, rise });
        self.push_blank(grapheme, run, size.x.ceil());
    }

    pub(super) fn finish(mut self) -> Shaped {
        if self.runs.is_empty() {
            let key = GlyphKey::new(FaceChoice::PLACEHOLDER, self.styles[0].size);
            self.runs.push(Run { key, span: 0, metrics: self.metrics.1, level: 0, in_rtl_paragraph: false });
        }
        self.extras.missing.sort_unstable();
        self.extras.missing.dedup();
        let has_extras = !self.extras.missing.is_empty() || !self.extras.boxes.is_empty();
        let mut shaped = Shaped {
            text: self.text.into(),
            items: self.items,
            runs: self.runs,
            extras: has_extras.then(|| Box::new(self.extras)),
            line_spacing: self.styles[0].line_spacing,
            is_vertical: self.styles[0].is_vertical,
            natural: Rows::default(),
        };
        shaped.natural = Rows::unlimited(&shaped);
        shaped
    }

    fn push_blank(&mut self, grapheme: &Grapheme, run: Run, advance: f32) {
        let run = self.enter(run);
        self.items.push(Item::blank(grapheme, run, advance));
    }

    /// A run in the style's first font, which an ellipsis after it can use.
    fn blank_run(&mut self, grapheme: &Grapheme) -> Run {
        let request = self.styles[grapheme.span as usize].request;
        let choice = self.library.styled(self.library.primary(request.font), request, &[]);
        self.run_for(grapheme, choice.unwrap_or(FaceChoice::PLACEHOLDER))
    }

    fn run_for(&mut self, grapheme: &Grapheme, choice: FaceChoice) -> Run {
        let Grapheme { span, level, in_rtl_paragraph, .. } = *grapheme;
        let style = self.styles[span as usize];
        if self.metrics.0 != span {
            self.metrics = (span, self.library.metrics(style));
        }
        let key = GlyphKey::new(choice, style.size).sideways(self.is_sideways);
        Run { key, span, metrics: self.metrics.1, level, in_rtl_paragraph }
    }

    /// Makes `run` the last run and returns its index.
    fn enter(&mut self, run: Run) -> u32 {
        if self.runs.last() != Some(&run) {
            self.runs.push(run);
        }
        self.runs.len() as u32 - 1
    }
}

/// Takes the glyphs of the cluster that comes first in the text.
#[inline]
fn take_cluster<'a>(glyphs: &mut &'a [RawGlyph], rtl: bool) -> &'a [RawGlyph] {
    let mut clusters = glyphs.chunk_by(|one, other| one.cluster == other.cluster);
    let cluster = if rtl { clusters.next_back() } else { clusters.next() }.unwrap_or_default();
    *glyphs = if rtl { &glyphs[..glyphs.len() - cluster.len()] } else { &glyphs[cluster.len()..] };
    cluster
}
