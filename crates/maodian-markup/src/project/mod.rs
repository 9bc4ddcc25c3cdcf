//! `maodian.toml`.

mod widgets;

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use maodian_value::{Vec2, closest};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub use self::widgets::{MemberDescription, PropertyDescription, WidgetDescription};
use crate::lookalikes::first_lookalike_help;
use crate::{Diagnostic, Diagnostics, Place, Source};

/// How the scale follows from the window's size and the design size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fit {
    /// The device's own scale.
    #[default]
    None,
    /// The design's width fills the window's.
    Width,
    /// The design's height fills the window's.
    Height,
    /// All of the design is in the window.
    Contain,
    /// The design covers all of the window.
    Cover,
}

const FITS: [(&str, Fit); 5] = [
    ("none", Fit::None),
    ("width", Fit::Width),
    ("height", Fit::Height),
    ("contain", Fit::Contain),
    ("cover", Fit::Cover),
];

/// Every setting, as its table and its key.
const KEYS: [(&str, &str); 12] = [
    ("", "format"),
    ("", "entry"),
    ("", "widgets"),
    ("screen", "design"),
    ("screen", "fit"),
    ("text", "fonts"),
    ("text", "language"),
    ("look", "theme"),
    ("pack", "include"),
    ("pack", "exclude"),
    ("pack", "trim"),
    ("pack", "characters"),
];

/// `[pack]`: what a project ships.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PackSettings {
    /// The patterns of files that go in as they are, and where each is written.
    pub include: Vec<(String, Place)>,
    /// The patterns of files to leave out, and where each is written.
    pub exclude: Vec<(String, Place)>,
    /// Whether unused art stays out, and fonts are subset.
    pub trim: bool,
    /// What a subset font keeps, besides the project's text.
    pub characters: Vec<RangeInclusive<char>>,
}

/// A project's settings. Paths are as written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProjectFile {
    /// The layout to open first.
    pub entry: String,
    /// Where `entry` is written, if it is.
    pub entry_place: Option<Place>,
    /// The size that the layouts were made for.
    pub design: Option<Vec2>,
    /// How the design size gives the scale. It is [`Fit::None`] when there is no design size.
    pub fit: Fit,
    /// Font files in fallback order, and where each is named.
    pub fonts: Vec<(String, Place)>,
    /// `[look] theme`.
    pub theme: Option<String>,
    /// Where `theme` is written, if it is.
    pub theme_place: Option<Place>,
    /// `[text] language`.
    pub language: Option<String>,
    /// `[pack]`.
    pub pack: PackSettings,
    /// `[widgets]`: the types of the game's and of the project's scripts.
    pub widgets: Vec<WidgetDescription>,
}

impl Default for ProjectFile {
    fn default() -> Self {
        Self {
            entry: "main.xml".into(),
            entry_place: None,
            design: None,
            fit: Fit::None,
            fonts: Vec::new(),
            theme: None,
            theme_place: None,
            language: None,
            pack: PackSettings::default(),
            widgets: Vec::new(),
        }
    }
}

impl ProjectFile {
    /// The newest `format` that this version reads.
    pub const FORMAT: u32 = 1;

    /// Reads the settings. An invalid setting keeps its default. Malformed TOML or a newer format gives all the
    /// defaults.
    pub fn parse(source: &Rc<Source>) -> (Self, Diagnostics) {
        let mut reader = Reader { source, project: Self::default(), faults: Diagnostics::new() };
        match DeTable::parse(source.text()) {
            Ok(table) => reader.document(table.get_ref()),
            Err(error) => reader.faults.push(malformed(source, &error)),
        }
        (reader.project, reader.faults)
    }
}

fn malformed(source: &Rc<Source>, error: &toml::de::Error) -> Diagnostic {
    let place = source.place(error.span().unwrap_or_default());
    let line = source.slice(source.line_span(place.line()));
    let help = if source.text().contains('\r') && !source.text().contains('\n') {
        Some("save the file with LF or CRLF line breaks".into())
    } else if line.contains('\\') {
        Some("in double quotes `\\` starts an escape: write a path with `/`".into())
    } else {
        first_lookalike_help(line)
    };
    Diagnostic::error(error.message()).at(place).maybe_help(help)
}

type Item<'a> = Spanned<DeValue<'a>>;

struct Reader<'a> {
    source: &'a Rc<Source>,
    project: ProjectFile,
    faults: Diagnostics,
}

impl Reader<'_> {
    fn document(&mut self, root: &DeTable<'_>) {
        if let Some(fault) = root.get("format").and_then(|format| self.format(format).err()) {
            self.faults.push(fault);
            return;
        }
        self.table("", root);
        let screen = root.get("screen").map(Spanned::get_ref);
        if self.project.fit != Fit::None && self.project.design.is_none() {
            self.project.fit = Fit::None;
            if let Some(fit) =
                screen.filter(|screen| screen.get("design").is_none()).and_then(|screen| screen.get("fit"))
            {
                let fault = Diagnostic::error("`fit` needs a design size").at(self.source.place(fit.span()));
                self.faults.push(fault.help("add one to [screen], such as `design = [1280, 720]`"));
            }
        }
    }

    fn format(&self, item: &Item<'_>) -> Result<(), Diagnostic> {
        let newest = ProjectFile::FORMAT;
        match number(item).filter(|format| format.fract() == 0.0 && *format >= 1.0) {
            Some(format) if format <= f64::from(newest) => Ok(()),
            Some(format) => Err(Diagnostic::error(format!(
                "this project is in format {format}, but this version of Maodian reads only up to format {newest}"
            ))
            .at(self.source.place(item.span()))
            .help("update Maodian")),
            None => Err(self.expected("a format's number, such as 1", item)),
        }
    }

    fn table(&mut self, name: &str, table: &DeTable<'_>) {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        for (key, item) in entries {
            if let Err(fault) = self.setting(name, key.get_ref(), key.span(), item) {
                self.faults.push(fault);
            }
        }
    }

    fn setting(&mut self, table: &str, key: &str, key_span: Range<usize>, item: &Item<'_>) -> Result<(), Diagnostic> {
        match (table, key) {
            ("", "format") => {}
            ("", "entry") => {
                let (entry, place) = self.path(item)?;
                self.project.entry = entry;
                self.project.entry_place = Some(place);
            }
            ("", "widgets") => self.project.widgets = self.widgets(item),
            ("", "screen" | "text" | "look" | "pack") => {
                let inner = item.get_ref().as_table();
                self.table(key, inner.ok_or_else(|| self.expected(&format!("a table, written [{key}]"), item))?);
            }
            ("screen", "design") => self.project.design = Some(self.design(item)?),
            ("screen", "fit") => self.project.fit = self.fit(item)?,
            ("text", "fonts") => self.project.fonts = self.list(item, Self::path),
            ("text", "language") => self.project.language = Some(self.text(item, r#"a language, such as "zh-CN""#)?),
            ("look", "theme") => {
                let (theme, place) = self.path(item)?;
                self.project.theme = Some(theme);
                self.project.theme_place = Some(place);
            }
            ("pack", "include") => self.project.pack.include = self.list(item, Self::path),
            ("pack", "exclude") => self.project.pack.exclude = self.list(item, Self::path),
            ("pack", "trim") => self.project.pack.trim = self.flag(item)?,
            ("pack", "characters") => self.project.pack.characters = self.list(item, Self::characters).concat(),
            _ => return Err(unknown_key(table, key).at(self.source.place(key_span))),
        }
        Ok(())
    }

    /// An array's items, or a lone item. Those with a fault are reported and left out.
    fn list<T>(&mut self, item: &Item<'_>, read: fn(&Self, &Item<'_>) -> Result<T, Diagnostic>) -> Vec<T> {
        let items = item.get_ref().as_array().map_or(std::slice::from_ref(item), |items| &items[..]);
        let mut list = Vec::new();
        for item in items {
            match read(self, item) {
                Ok(value) => list.push(value),
                Err(fault) => self.faults.push(fault),
            }
        }
        list
    }

    /// Ranges as CSS writes them, such as `U+20-7E, U+3000`; or else the characters themselves.
    fn characters(&self, item: &Item<'_>) -> Result<Vec<RangeInclusive<char>>, Diagnostic> {
        const EXPECTED: &str = r#"a range such as "U+4E00-9FFF", or the characters themselves in quotes"#;
        let text = self.text(item, EXPECTED)?;
        let upper = text.to_ascii_uppercase();
        // Text such as `4E00-9FFF` or `a-z` is meant as a range, so report it instead of taking its characters
        // literally.
        let is_bare_range = text.is_ascii() && text.trim_matches('-').contains('-');
        if !upper.starts_with("U+") && !is_bare_range {
            return Ok(text.chars().map(|character| character..=character).collect());
        }
        let character = |digits: &str| char::from_u32(u32::from_str_radix(digits.trim(), 16).ok()?);
        let range = |written: &str| {
            let ends = written.trim().strip_prefix("U+")?.replace("U+", "");
            let (first, last) = ends.split_once(['-', '–']).unwrap_or((&ends, &ends));
            Some(character(first)?..=character(last)?).filter(|range| !range.is_empty())
        };
        upper.split(',').map(range).collect::<Option<_>>().ok_or_else(|| self.expected(EXPECTED, item))
    }

    fn flag(&self, item: &Item<'_>) -> Result<bool, Diagnostic> {
        item.get_ref().as_bool().ok_or_else(|| self.expected("true or false, without quotes", item))
    }

    fn text(&self, item: &Item<'_>, what: &str) -> Result<String, Diagnostic> {
        let text = item.get_ref().as_str().map(str::trim).filter(|text| !text.is_empty());
        text.map(String::from).ok_or_else(|| self.expected(what, item))
    }

    fn path(&self, item: &Item<'_>) -> Result<(String, Place), Diagnostic> {
        let path = self.text(item, "a file's path in quotes")?;
        let place = self.source.place(item.span());
        // "fonts\title.ttf" is valid TOML, with a tab in it.
        if item.get_ref().as_str().is_some_and(|written| written.contains(char::is_control)) {
            let fault = Diagnostic::error("the `\\` in this path starts an escape").at(place);
            return Err(fault.help("write the path with `/`"));
        }
        Ok((path, place))
    }

    fn design(&self, item: &Item<'_>) -> Result<Vec2, Diagnostic> {
        let side = |item| number(item).map(|side| side as f32).filter(|side| side.is_normal() && *side > 0.0);
        match item.get_ref().as_array().map(|sides| &sides[..]) {
            Some([width, height]) => side(width).zip(side(height)).map(|(x, y)| Vec2::new(x, y)),
            _ => None,
        }
        .ok_or_else(|| self.expected("a width and a height above zero, such as [1280, 720]", item))
    }

    fn fit(&self, item: &Item<'_>) -> Result<Fit, Diagnostic> {
        let written = item.get_ref().as_str().unwrap_or_default().trim();
        let found = FITS.iter().find(|(name, _)| name.eq_ignore_ascii_case(written));
        found.map(|(_, fit)| *fit).ok_or_else(|| {
            self.expected(r#""none", "width", "height", "contain" or "cover""#, item)
                .maybe_help(closest(written, FITS.map(|(name, _)| name)).map(|name| format!("did you mean `{name}`?")))
        })
    }

    fn expected(&self, what: &str, item: &Item<'_>) -> Diagnostic {
        let place = self.source.place(item.span());
        let quotes_a_number =
            place.text().split(['"', '\'']).skip(1).step_by(2).any(|text| text.parse::<f64>().is_ok());
        let help = quotes_a_number.then(|| "write a number without quotes".into());
        let help = help.or_else(|| first_lookalike_help(place.text()));
        Diagnostic::error(format!("expected {what}")).at(place).maybe_help(help)
    }
}

fn number(item: &Item<'_>) -> Option<f64> {
    match item.get_ref() {
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64),
        DeValue::Float(number) => number.as_str().parse().ok(),
        _ => None,
    }
}

fn unknown_key(table: &str, key: &str) -> Diagnostic {
    let mut here: Vec<_> = KEYS.iter().filter(|(home, _)| *home == table).map(|(_, key)| *key).collect();
    if table.is_empty() {
        here.extend(KEYS.iter().map(|(home, _)| *home).filter(|home| !home.is_empty()));
        here.dedup();
    }
    let help = match (KEYS.iter().find(|(_, known)| *known == key), closest(key, here.iter().copied())) {
        (Some(("", _)), _) => format!("`{key}` belongs at the top of the file, before any [table]"),
        (Some((home, _)), _) => format!("`{key}` belongs under [{home}]"),
        (None, Some(near)) => format!("did you mean `{near}`?"),
        (None, None) => format!("the settings here are {}", here.join(", ")),
    };
    Diagnostic::error(format!("unknown setting `{key}`")).help(help)
}
