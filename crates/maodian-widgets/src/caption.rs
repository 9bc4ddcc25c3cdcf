//! Measures and paints the `text` property in one style, for every widget that shows plain text.

use maodian_core::props::{SHADOW, WRAP};
use maodian_core::text::{Align, BaseDirection, Flow, Paragraph, TextStyle};
use maodian_core::{FromValue, Kind, Painter, Rect, Sides, Stroke, Text, TextPaint, Value, Vec2, View};
use maodian_data::without_isolation;

use crate::lettering::Lettering;
use crate::writing_mode::{WRITING_MODE, WritingMode};

/// `overflow="shrink"` stops at this share of the font's size, and cuts what still doesn't fit.
const LEAST_SHRINK: f32 = 0.25;

maodian_core::keywords! {
    /// The horizontal alignment of the lines.
    pub enum TextAlign {
        /// Where the text's own direction starts; in a mirrored widget, at the right.
        Start = "start",
        /// At the left.
        Left = "left",
        /// In the middle.
        Center = "center",
        /// At the right.
        Right = "right",
        /// Where the text's own direction ends; in a mirrored widget, at the left.
        End = "end",
    }

    /// The vertical alignment of the text.
    pub enum VerticalAlign {
        /// In the middle; from the top if it is too tall.
        Center = "center",
        /// At the top.
        Top = "top",
        /// At the bottom.
        Bottom = "bottom",
    }

    /// What happens to text that doesn't fit.
    pub enum Overflow {
        /// It is cut at the widget's edge.
        Clip = "clip",
        /// It ends in "…".
        Ellipsis = "ellipsis",
        /// It gets smaller.
        Shrink = "shrink",
        /// It sticks out.
        Visible = "visible",
    }
}

impl TextAlign {
    /// In a mirrored widget all text starts at the right, whatever its own direction.
    pub(crate) fn within(self, is_mirrored: bool) -> Align {
        match self {
            Self::Start if is_mirrored => Align::Right,
            Self::End if is_mirrored => Align::Left,
            Self::Start => Align::Start,
            Self::Left => Align::Left,
            Self::Center => Align::Center,
            Self::Right => Align::Right,
            Self::End => Align::End,
        }
    }
}

maodian_core::properties! {
    /// The properties that a [`Caption`] reads.
    pub CAPTION;

    /// The text, which is always plain.
    TEXT: Text = "text", Kind::Text, "", [TEXT] [SHOWN];
    /// The horizontal alignment of the lines. Columns of vertical text start at the top.
    TEXT_ALIGN: TextAlign = "text-align", TextAlign::KIND, "start", [PAINT];
    /// The vertical alignment of the text. For vertical text it is across the columns, and `top` is the right side.
    VERTICAL_ALIGN: VerticalAlign = "vertical-align", VerticalAlign::KIND, "center", [PAINT];
    /// What happens to text that doesn't fit.
    OVERFLOW: Overflow = "overflow", Overflow::KIND, "clip", [TEXT];
    /// A line around the glyphs: `1 black`.
    OUTLINE: Option<Stroke> = "outline", Kind::Stroke, "none", [PAINT];
    /// Uses the font's bold face, or thickens the regular one.
    BOLD: bool = "bold", Kind::Bool, "false", [TEXT];
    /// Uses the font's italic face, or slants the upright one.
    ITALIC: bool = "italic", Kind::Bool, "false", [TEXT];
    /// The distance between lines as a multiple of the font's size. By default, the font's own.
    LINE_HEIGHT: Option<f32> = "line-height", Kind::Ratio, "none", [TEXT];
    /// Extra room between one line and the next, which may be negative.
    LINE_SPACING: f32 = "line-spacing", Kind::Number, "0", [TEXT];
    /// Draws a line under the text.
    UNDERLINE: bool = "underline", Kind::Bool, "false", [PAINT];
    /// A gradient or an image for the letters, instead of `color`. It is laid over the box around the lines.
    TEXT_FILL: Option<Value> = "text-fill", Kind::Fill, "none", [PAINT];
    /// Extra room after each character.
    LETTER_SPACING: f32 = "letter-spacing", Kind::Number, "0", [TEXT];
}

/// Reads a property without a look-up in the table. The property's declared default must equal `T::default()`.
#[inline]
fn get_or_default<T: FromValue + Default>(view: &View, property: maodian_core::Property<T>) -> T {
    view.find(property).map_or_else(T::default, T::from_value)
}

/// The shaped form of a widget's [`CAPTION`] properties. A widget keeps one, and calls it to measure and paint.
#[derive(Default)]
pub struct Caption {
    paragraph: Paragraph,
    /// For `overflow="shrink"`: the size that the text had to fit, and the text shaped to fit it.
    shrunk: Option<Box<(Vec2, Paragraph)>>,
}

impl Caption {
    /// The text's size, for [`Widget::measure`](maodian_core::Widget::measure).
    #[inline]
    pub fn measure(&mut self, view: &mut View, width: Option<f32>) -> Vec2 {
        self.refresh(view);
        if self.paragraph.is_vertical() {
            return self.measure_columns(view);
        }
        if width.is_none_or(|width| self.paragraph.natural_size().x <= width || !wraps(view)) {
            return self.paragraph.natural_size();
        }
        view.text_system().layout(&mut self.paragraph, Flow::wrapping(width));
        self.paragraph.size()
    }

    /// It asks for the height of its longest column unwrapped, and for the width that the columns take at the height
    /// that it got.
    #[cold]
    fn measure_columns(&mut self, view: &mut View) -> Vec2 {
        let height = view.height_to_fill().filter(|_| wraps(view));
        view.text_system().layout(&mut self.paragraph, Flow::wrapping(height));
        Vec2::new(self.paragraph.size().y, self.paragraph.natural_size().x)
    }

    /// As the text was last shaped.
    #[inline]
    fn writing_mode(&self) -> WritingMode {
        if self.paragraph.is_vertical() { WritingMode::Vertical } else { WritingMode::Horizontal }
    }

    /// Whether the text was empty when it was last measured or painted.
    pub fn is_empty(&self) -> bool {
        self.paragraph.text().is_empty()
    }

    /// Draws the text inside the widget's padding.
    #[inline]
    pub fn paint(&mut self, painter: &mut Painter) {
        self.paint_in(painter, painter.bounds().inset(painter.padding()), false);
    }

    /// Draws the text in `room`. With `casts_shadow`, the widget's `shadow` is drawn as the text's shadow.
    pub fn paint_in(&mut self, painter: &mut Painter, room: Rect, casts_shadow: bool) {
        let mut paint = TextPaint::new(painter.color());
        paint.outline = get_or_default(painter, OUTLINE);
        self.refresh(painter);
        let turn = self.writing_mode().turn(room.end().x);
        let room = turn.undo_rect(room);
        let lettering = Lettering {
            turn,
            paint,
            shadows: painter.find(SHADOW).filter(|_| casts_shadow).and_then(FromValue::from_value),
            fill: get_or_default(painter, TEXT_FILL),
            is_underlined: get_or_default(painter, UNDERLINE),
        };
        let paragraph = self.fitted(painter, room.size);
        let spare = room.size - paragraph.size();
        let down = match get_or_default(painter, VERTICAL_ALIGN) {
            VerticalAlign::Center if spare.y >= 0.0 || paragraph.lines().len() == 1 => ((spare.y * 0.5) as i32) as f32,
            VerticalAlign::Bottom => spare.y,
            _ => 0.0,
        };
        let origin = room.origin + Vec2::new(0.0, down);
        if spare.x >= 0.0 && spare.y >= 0.0 || get_or_default(painter, OVERFLOW) == Overflow::Visible {
            return lettering.paint(painter, paragraph, origin);
        }
        let window = turn.rect(window_for(paragraph, origin, turn.undo_rect(painter.bounds())));
        painter.clipped(window, |painter| lettering.paint(painter, paragraph, origin));
    }

    /// The text of each line, as wrapped inside the widget's padding.
    pub fn lines(&mut self, view: &mut View) -> Value {
        self.refresh(view);
        let room = self.writing_mode().size(view.bounds().inset(view.padding()).size);
        let paragraph = self.fitted(view, room);
        let lines = paragraph.lines().filter(|_| !paragraph.text().is_empty());
        let texts = lines.map(|line| without_isolation(paragraph.text().get(line.range).unwrap_or_default()));
        Value::list(texts.map(|text| Text::from(text.trim_end())))
    }

    #[inline]
    fn refresh(&mut self, view: &mut View) {
        if view.take_text_change() {
            let text = get_or_default(view, TEXT);
            let style = style_of(view);
            view.text_system().reshape(&mut self.paragraph, &text, &style);
            self.shrunk = None;
            view.warn_of_missing_glyphs(&self.paragraph);
        }
    }

    /// The text must have been refreshed.
    #[inline]
    fn fitted(&mut self, view: &mut View, room: Vec2) -> &Paragraph {
        let overflow = get_or_default(view, OVERFLOW);
        let align = get_or_default(view, TEXT_ALIGN).within(view.is_mirrored() && !self.paragraph.is_vertical());
        let ellipsis = overflow == Overflow::Ellipsis;
        let mut flow = Flow::wrapping(Some(room.x));
        flow.wrap = wraps(view);
        flow.align = align;
        flow.max_height = ellipsis.then_some(room.y);
        flow.ellipsis = ellipsis;
        view.text_system().layout(&mut self.paragraph, flow);
        if overflow != Overflow::Shrink || fits(&self.paragraph, room) {
            return &self.paragraph;
        }
        self.shrunk.take_if(|shrunk| shrunk.0 != room || shrunk.1.flow() != flow);
        &self.shrunk.get_or_insert_with(|| Box::new((room, shrink(view, self.paragraph.text(), flow, room)))).1
    }
}

/// The clip rectangle for overflowing text. It clips only on the sides of `bounds` that the lines cross, so that
/// outlines can stick out on the other sides.
fn window_for(paragraph: &Paragraph, origin: Vec2, bounds: Rect) -> Rect {
    // A single line's box is taller than its glyphs, so it is clipped only at the left and right.
    let has_lines = paragraph.lines().len() > 1;
    let is_cut = [
        paragraph.lines().any(|line| origin.x + line.left < bounds.origin.x),
        has_lines && origin.y < bounds.origin.y,
        paragraph.lines().any(|line| origin.x + line.right > bounds.end().x),
        has_lines && origin.y + paragraph.size().y > bounds.end().y,
    ];
    let [left, top, right, bottom] = is_cut.map(|is_cut| if is_cut { 0.0 } else { -4096.0 });
    bounds.inset(Sides::new(left, top, right, bottom))
}

#[inline]
fn wraps(view: &View) -> bool {
    get_or_default(view, WRAP) != Some(false)
}

fn fits(paragraph: &Paragraph, room: Vec2) -> bool {
    paragraph.size().x <= room.x && paragraph.size().y <= room.y
}

#[inline]
fn style_of(view: &mut View) -> TextStyle {
    let mut style = view.text_style();
    style.bold = get_or_default(view, BOLD);
    if get_or_default(view, WRITING_MODE).is_vertical() {
        style.vertical = true;
        style.direction = BaseDirection::LeftToRight;
    }
    style.italic = get_or_default(view, ITALIC);
    style.line_height = get_or_default(view, LINE_HEIGHT);
    style.line_spacing = get_or_default(view, LINE_SPACING) * view.scale();
    style.letter_spacing = get_or_default(view, LETTER_SPACING) * view.scale();
    style
}

/// The text at the largest size that fits, found by halving the interval.
fn shrink(view: &mut View, text: &str, flow: Flow, room: Vec2) -> Paragraph {
    let full = style_of(view);
    let mut shaped = |share: f32| {
        let mut style = full.clone();
        style.size = full.size * share;
        style.line_spacing = full.line_spacing * share;
        style.letter_spacing = full.letter_spacing * share;
        let mut paragraph = view.text_system().shape(text, &style);
        view.text_system().layout(&mut paragraph, flow);
        paragraph
    };
    let mut fitting = LEAST_SHRINK;
    let mut too_large = 1.0;
    for _ in 0..6 {
        let middle = (fitting + too_large) / 2.0;
        if fits(&shaped(middle), room) {
            fitting = middle;
        } else {
            too_large = middle;
        }
    }
    shaped(fitting)
}
