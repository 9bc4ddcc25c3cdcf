//! A text layer as a `Label`, or as a `RichText` if it has several styles.

use super::file::File;
use super::file::bytes::{Bytes, damaged};
use super::file::channels::to_byte;
use super::file::descriptor::Value;
use super::file::engine_data::read_engine_data;
use crate::spelling::{color, literal, number};
use crate::{Element, Result};

/// In a typical font, as fractions of its size: how far the baseline is below a line's middle, and the height of the
/// tallest letters, which Photoshop puts at the top of a box.
const BASELINE_BELOW_MIDDLE: f32 = 0.35;
const LETTER_HEIGHT: f32 = 0.75;
const MAX_FONT_SIZE: f32 = 1024.0;

/// The settings that no widget has: their keys, their neutral values, and their names for the report.
const LOST_SETTINGS: [(&str, f32, &str); 4] = [
    ("HorizontalScale", 1.0, "horizontal scale"),
    ("VerticalScale", 1.0, "vertical scale"),
    ("BaselineShift", 0.0, "baseline shift"),
    ("FontBaseline", 0.0, "superscript or subscript"),
];
const LOST_PARAGRAPH_SETTINGS: [&str; 5] = ["FirstLineIndent", "StartIndent", "EndIndent", "SpaceBefore", "SpaceAfter"];

pub(crate) struct Text {
    /// It has no id, font or place yet.
    pub element: Element,
    /// The PostScript names of its fonts, in the order of their first use.
    pub fonts: Vec<String>,
    /// The point of the widget that is at `origin`.
    pub pivot: [f32; 2],
    pub origin: [f32; 2],
    /// The box around its first line, or only as wide as a point if its width depends on the words.
    pub first_line: [f32; 4],
    /// What the widget doesn't reproduce.
    pub losses: Vec<&'static str>,
    /// Whether the element has attributes for a layer style.
    pub has_layer_style: bool,
}

#[derive(Clone, PartialEq)]
struct Style {
    size: f32,
    color: [u8; 4],
    /// Bold, italic, underlined and struck through.
    marks: [bool; 4],
    line_distance: f32,
    letter_spacing: f32,
}

struct Run {
    text: String,
    style: Style,
}

/// Settings that fall back on the document's defaults.
#[derive(Clone, Copy)]
struct Sheet<'a> {
    own: &'a Value,
    defaults: &'a Value,
}

impl<'a> Sheet<'a> {
    fn get(self, key: &str) -> &'a Value {
        Some(self.own.get(key)).filter(|value| value.exists()).unwrap_or_else(|| self.defaults.get(key))
    }
}

/// The sheets of a layer's character or paragraph runs, by the keys that lead to them.
fn sheets<'a>(runs: &'a Value, keys: [&str; 2], defaults: &'a Value) -> Vec<Sheet<'a>> {
    let defaults = defaults.items().first().unwrap_or(&Value::Missing).get(keys[1]);
    runs.get("RunArray").items().iter().map(|run| Sheet { own: run.get(keys[0]).get(keys[1]), defaults }).collect()
}

impl Text {
    /// Reads a layer's `TySh` block. `pixels` is the box of Photoshop's own rendering.
    pub(crate) fn read(file: &File<'_>, block: &[u8], pixels: [f32; 4]) -> Result<Self> {
        let mut bytes = Bytes(block);
        bytes.u16()?;
        let mut matrix = [0.0; 6];
        for entry in &mut matrix {
            *entry = bytes.f64()?.clamp(-1e6, 1e6) as f32;
        }
        let [xx, xy, yx, yy, x, y] = matrix;
        let scale = yx.hypot(yy).max(0.001);
        let settings = Value::read_from(&mut bytes, 2)?;
        let warp = Value::read_from(&mut bytes, 2).unwrap_or_default();
        let Value::Raw(engine_data) = settings.get("EngineData") else { return Err(damaged("it has no characters")) };
        let data = read_engine_data(engine_data)?;
        let (engine, resources) = (data.get("EngineDict"), data.get("ResourceDict"));

        let mut text = Self {
            element: Element::default(),
            fonts: Vec::new(),
            pivot: [0.0; 2],
            origin: [0.0; 2],
            first_line: pixels,
            losses: Vec::new(),
            has_layer_style: false,
        };
        let paragraphs =
            sheets(engine.get("ParagraphRun"), ["ParagraphSheet", "Properties"], resources.get("ParagraphSheetSet"));
        let auto_leading = paragraphs.first().map_or(1.2, |sheet| sheet.get("AutoLeading").number_or(1.2));
        let runs = text.read_runs(file, &data, scale, auto_leading);
        let first = &runs.first().ok_or_else(|| damaged("it has no characters"))?.style;
        text.describe(&runs, first);
        let alignment = text.align(&paragraphs);
        text.lose_if(!matches!(warp.get("warpStyle").text(), "" | "warpNone"), "warp");
        text.lose_if(((xx - yy).abs() + (xy + yx).abs()) / scale > 0.02, "stretch or slant");

        let shape = engine.get("Rendered").get("Shapes").get("Children").items().first().unwrap_or(&Value::Missing);
        let bounds = shape.get("Cookie").get("Photoshop").get("BoxBounds").items();
        let above_baseline = first.line_distance / 2.0 + BASELINE_BELOW_MIDDLE * first.size;
        let (corner, width) = if let [left, top, right, _] = bounds {
            let [left, top, right] = [left, top, right].map(|edge| edge.number_or(0.0) * scale);
            // The box's height is left out, so that an extra line in another font is not cut off.
            let width = (right - left).ceil().max(1.0);
            text.element.set("width", number(width));
            ([left, top + LETTER_HEIGHT * first.size - above_baseline], width)
        } else {
            text.pivot = [alignment, 0.0];
            ([0.0, -above_baseline], 0.0)
        };
        let angle = (-yx).atan2(yy);
        let (sine, cosine) = angle.sin_cos();
        text.origin =
            [x + corner[0] * cosine - corner[1] * sine, y + corner[0] * sine + corner[1] * cosine].map(f32::round);
        text.first_line =
            [text.origin[0], text.origin[1], text.origin[0] + width, text.origin[1] + first.line_distance];
        if matches!(settings.get("Ornt").text(), "Vrtc" | "vertical") {
            text.element.set("writing-mode", "vertical");
            text.element.remove("text-align");
            if text.element.remove("width").is_some() {
                text.element.set("height", number(pixels[3] - pixels[1] + first.size / 2.0));
            }
            text.pivot = [1.0, 0.0];
            text.origin = [pixels[2], pixels[1]];
            text.first_line = pixels;
        } else if angle.to_degrees().abs() > 0.05 {
            text.element.set("rotate", number(angle.to_degrees()));
        }
        Ok(text)
    }

    pub(crate) fn is_rich(&self) -> bool {
        self.element.name == "RichText"
    }

    fn lose_if(&mut self, is_lost: bool, what: &'static str) {
        if is_lost && !self.losses.contains(&what) {
            self.losses.push(what);
        }
    }

    fn read_runs(&mut self, file: &File<'_>, data: &Value, scale: f32, auto_leading: f32) -> Vec<Run> {
        let (engine, resources) = (data.get("EngineDict"), data.get("ResourceDict"));
        // Every text ends in a paragraph mark, and the runs' lengths count UTF-16 units.
        let units: Vec<_> = engine.get("Editor").get("Text").text().trim_end_matches('\r').encode_utf16().collect();
        let mut rest = units.as_slice();
        let styles = sheets(engine.get("StyleRun"), ["StyleSheet", "StyleSheetData"], resources.get("StyleSheetSet"));
        let mut runs: Vec<Run> = Vec::new();
        for (index, sheet) in styles.iter().enumerate() {
            let length = engine.get("StyleRun").get("RunLengthArray").items().get(index).and_then(Value::number);
            let length =
                length.filter(|_| index + 1 < styles.len()).map_or(rest.len(), |it| rest.len().min(it as usize));
            let Some(own) = rest.split_off(..length).filter(|own| !own.is_empty()) else { continue };
            // U+0003 is a line break within a paragraph.
            let mut text = String::from_utf16_lossy(own).replace(['\r', '\u{3}'], "\n");
            let capitals = sheet.get("FontCaps").number_or(0.0);
            if capitals != 0.0 {
                text = text.to_uppercase();
            }
            self.lose_if(capitals == 1.0, "small capitals");
            for (key, neutral, what) in LOST_SETTINGS {
                self.lose_if((sheet.get(key).number_or(neutral) - neutral).abs() > 0.005, what);
            }
            let font = resources.get("FontSet").items().get(sheet.get("Font").number_or(0.0) as usize);
            let font = font.map_or("", |font| font.get("Name").text());
            if !font.is_empty() && !self.fonts.iter().any(|known| known == font) {
                self.fonts.push(font.into());
            }
            let style = read_style(file, *sheet, font, scale, auto_leading);
            match runs.last_mut() {
                Some(last) if last.style == style => last.text.push_str(&text),
                _ => runs.push(Run { text, style }),
            }
        }
        runs
    }

    fn describe(&mut self, runs: &[Run], first: &Style) {
        let [is_bold, is_italic, is_underlined, is_struck] = first.marks;
        if let ([run], false) = (runs, is_underlined || is_struck) {
            self.element = Element::new("Label").with("text", literal(&run.text));
            for (name, _) in [("bold", is_bold), ("italic", is_italic)].into_iter().filter(|(_, is_on)| *is_on) {
                self.element.set(name, true);
            }
            if first.letter_spacing != 0.0 {
                self.element.set("letter-spacing", number(first.letter_spacing));
            }
        } else {
            let markup: String = runs.iter().map(|run| markup(run, first)).collect();
            self.element = Element::new("RichText").with("markup", literal(&markup));
            self.lose_if(runs.iter().any(|run| run.style.letter_spacing != 0.0), "tracking");
        }
        let line_height = |style: &Style| number(style.line_distance / style.size);
        self.lose_if(runs.iter().any(|run| line_height(&run.style) != line_height(first)), "varying leading");
        self.element.set("font-size", number(first.size));
        self.element.set("color", color(first.color));
        self.element.set("line-height", line_height(first));
    }

    /// Returns the alignment as a fraction of the width.
    fn align(&mut self, paragraphs: &[Sheet<'_>]) -> f32 {
        let justification = |sheet: &Sheet<'_>| sheet.get("Justification").number_or(0.0) as u8;
        let first = paragraphs.first().map_or(0, justification);
        self.lose_if(first > 2, "justification");
        self.lose_if(paragraphs.iter().any(|sheet| justification(sheet) != first), "varying alignment");
        let is_indented =
            |sheet: &Sheet<'_>| LOST_PARAGRAPH_SETTINGS.iter().any(|key| sheet.get(key).number_or(0.0) != 0.0);
        self.lose_if(paragraphs.iter().any(is_indented), "indents and paragraph spacing");
        let (keyword, fraction) = match first {
            1 | 4 => ("right", 1.0),
            2 | 5 => ("center", 0.5),
            _ => return 0.0,
        };
        self.element.set("text-align", keyword);
        fraction
    }
}

fn read_style(file: &File<'_>, sheet: Sheet<'_>, font: &str, scale: f32, auto_leading: f32) -> Style {
    let size = ((sheet.get("FontSize").number_or(12.0) * scale * 100.0).round() / 100.0).clamp(1.0, MAX_FONT_SIZE);
    let is_automatic = sheet.get("AutoLeading").flag() != Some(false);
    let line_distance = if is_automatic { size * auto_leading } else { sheet.get("Leading").number_or(0.0) * scale };
    // Alpha comes first, and then grey, RGB or CMYK.
    let parts: Vec<_> = sheet.get("FillColor").get("Values").items().iter().map(|part| part.number_or(0.0)).collect();
    let color = match parts[..] {
        [alpha, grey] => [grey, grey, grey, alpha].map(to_byte),
        [alpha, red, green, blue] => [red, green, blue, alpha].map(to_byte),
        [_, cyan, magenta, yellow, black] => file.colors.of_inks([cyan, magenta, yellow, black]),
        _ => [0, 0, 0, 255],
    };
    let face = font.rsplit('-').next().unwrap_or_default();
    let is_bold =
        sheet.get("FauxBold").is_true() || ["Bold", "bold", "Black", "Heavy"].iter().any(|it| face.contains(it));
    let is_italic = sheet.get("FauxItalic").is_true()
        || face.contains("Italic")
        || face.contains("Oblique")
        || face.ends_with("It");
    Style {
        size,
        color,
        marks: [is_bold, is_italic, sheet.get("Underline").is_true(), sheet.get("Strikethrough").is_true()],
        line_distance: line_distance.clamp(size / 2.0, size * 10.0),
        letter_spacing: sheet.get("Tracking").number_or(0.0) * size / 1000.0,
    }
}

/// A run's text, in the tags for how it differs from the widget's own style.
fn markup(run: &Run, base: &Style) -> String {
    let Style { size, marks, .. } = run.style;
    let mut tags: Vec<_> = ["b", "i", "u", "s"]
        .into_iter()
        .zip(marks)
        .filter(|(_, is_on)| *is_on)
        .map(|(tag, _)| (tag, String::new()))
        .collect();
    if run.style.color != base.color {
        tags.push(("color", format!("={}", color(run.style.color))));
    }
    if size != base.size {
        tags.push(("size", format!("={}", number(size))));
    }
    let escaped = run.text.replace('[', "[[").replace(']', "[]");
    tags.iter().fold(escaped, |inner, (tag, value)| format!("[{tag}{value}]{inner}[/{tag}]"))
}
