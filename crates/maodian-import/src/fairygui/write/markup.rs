//! Translates UBB and HTML to the tags of rich text.

use std::fmt::Write as _;

use crate::fairygui::read::{parse_color, parse_number};
use crate::spelling::{color, number};

/// No tag is longer, so a bracket that starts none costs only a short search.
const LONGEST_TAG: usize = 2000;

/// Finds what markup names by a URL.
pub(super) trait Resources {
    fn image(&mut self, url: &str) -> Option<String>;
    fn font(&mut self, name: &str) -> Option<String>;
}

#[derive(Default)]
pub(super) struct Translation {
    pub markup: String,
    /// A gradient that colours the whole text.
    pub gradient: Option<String>,
    /// What was approximated.
    pub losses: Vec<String>,
    /// The source's tags that are open, each with those that it has opened here.
    open: Vec<(String, Vec<&'static str>)>,
}

pub(super) fn translate(text: &str, reads_ubb: bool, reads_html: bool, resources: &mut dyn Resources) -> Translation {
    let mut translation = Translation::default();
    let mut rest = text;
    if let Some((gradient, inside)) = whole_gradient(text).filter(|_| reads_ubb) {
        translation.gradient = Some(gradient);
        rest = inside;
    }
    while let Some(first) = rest.chars().next() {
        let after = match first {
            '\\' if reads_ubb && rest.starts_with("\\[") => {
                translation.push_text('[');
                Some(&rest[2..])
            }
            '[' if reads_ubb => tag_of(rest, ']').and_then(|(tag, after)| translation.ubb(tag, after, resources)),
            '<' if reads_html => {
                tag_of(rest, '>').and_then(|(tag, after)| translation.html(tag, resources).then_some(after))
            }
            '&' if reads_html => tag_of(rest, ';').and_then(|(name, after)| {
                translation.push_text(entity(name)?);
                Some(after)
            }),
            _ => None,
        };
        rest = after.unwrap_or_else(|| {
            translation.push_text(first);
            &rest[first.len_utf8()..]
        });
    }
    translation.close_from(0);
    translation
}

/// What lies between the first character and `end`, and what follows that.
fn tag_of(text: &str, end: char) -> Option<(&str, &str)> {
    let at = text[..text.floor_char_boundary(LONGEST_TAG)].find(end)?;
    Some((&text[1..at], &text[at + 1..]))
}

fn whole_gradient(text: &str) -> Option<(String, &str)> {
    let (colors, inside) = text.strip_prefix("[color=")?.strip_suffix("[/color]")?.split_once(']')?;
    let colors: Vec<_> = colors.split(',').map(|text| parse_color(text).map(color)).collect::<Option<_>>()?;
    // Four colours are those of the corners: top left, bottom left, top right and bottom right.
    let gradient = match &colors[..] {
        [top, bottom] => format!("linear-gradient({top}, {bottom})"),
        [left, below, right, _] if left == below => format!("linear-gradient(90deg, {left}, {right})"),
        [top, bottom, _, _] => format!("linear-gradient({top}, {bottom})"),
        _ => return None,
    };
    (!inside.contains("[/color]")).then_some((gradient, inside))
}

fn entity(name: &str) -> Option<char> {
    Some(match name {
        "amp" => '&',
        "lt" => '<',
        "gt" => '>',
        "quot" => '"',
        "apos" => '\'',
        "nbsp" => '\u{a0}',
        _ => {
            let digits = name.strip_prefix('#')?;
            char::from_u32(digits.strip_prefix('x').map_or(digits.parse(), |hex| u32::from_str_radix(hex, 16)).ok()?)?
        }
    })
}

/// The value of an HTML attribute, with or without quotes.
fn html_attribute<'t>(attributes: &'t str, name: &str) -> Option<&'t str> {
    let lower = attributes.to_ascii_lowercase();
    let is_whole = |at: &usize| !lower[..*at].ends_with(|c: char| c.is_alphanumeric());
    let mut starts = lower.match_indices(name).map(|(at, _)| at).filter(is_whole);
    let value = starts.find_map(|at| attributes[at + name.len()..].trim_start().strip_prefix('='))?.trim_start();
    match value.chars().next()? {
        quote @ ('"' | '\'') => value[1..].split(quote).next(),
        _ => value.split_whitespace().next(),
    }
}

fn escaped(value: &str) -> String {
    value
        .chars()
        .map(|c| {
            if c == '[' {
                "[[".into()
            } else if c == ']' {
                "[]".into()
            } else {
                c.to_string()
            }
        })
        .collect()
}

impl Translation {
    fn push_text(&mut self, c: char) {
        match c {
            '[' => self.markup.push_str("[["),
            _ => self.markup.push(c),
        }
    }

    fn open(&mut self, source_name: &str, tags: Vec<(&'static str, Option<String>)>) {
        for (name, value) in &tags {
            _ = match value {
                Some(value) => write!(self.markup, "[{name}={}]", escaped(value)),
                None => write!(self.markup, "[{name}]"),
            };
        }
        self.open.push((source_name.into(), tags.into_iter().map(|(name, _)| name).collect()));
    }

    fn close(&mut self, source_name: &str) {
        if let Some(at) = self.open.iter().rposition(|(name, _)| name == source_name) {
            self.close_from(at);
        }
    }

    fn close_from(&mut self, depth: usize) {
        for name in self.open.drain(depth..).flat_map(|(_, names)| names).rev() {
            _ = write!(self.markup, "[/{name}]");
        }
    }

    fn start_line(&mut self) {
        if !self.markup.is_empty() && !self.markup.ends_with('\n') {
            self.markup.push('\n');
        }
    }

    /// Our tag for one that both UBB and HTML have, or for an attribute of HTML's `font`.
    fn format(
        &mut self,
        name: &str,
        value: Option<&str>,
        resources: &mut dyn Resources,
    ) -> Option<(&'static str, Option<String>)> {
        let plain = ["b", "i", "u", "sup", "sub"].into_iter().find(|known| *known == name);
        let (name, value) = match (name, value) {
            ("strike", _) => return Some(("s", None)),
            ("color", Some(colors)) => {
                if colors.contains(',') {
                    self.losses.push("a gradient on part of a text is drawn in its first colour".into());
                }
                ("color", parse_color(colors.split(',').next()?).map(color))
            }
            ("size", Some(size)) => ("size", parse_number(size).map(|size| number(size.clamp(1.0, 1024.0)))),
            ("font" | "face", Some(font)) => ("font", resources.font(font)),
            ("align", Some(align)) => ("align", ["left", "center", "right"].contains(&align).then(|| align.into())),
            ("url" | "href", Some(target)) => ("link", Some(target.into())),
            _ => return plain.map(|name| (name, None)),
        };
        if value.is_none() {
            self.losses.push(format!("a `{name}` tag has no usable value, and is left out"));
        }
        Some((name, Some(value?)))
    }

    fn image(&mut self, url: &str, height: Option<f32>, resources: &mut dyn Resources) {
        let Some(path) = resources.image(url) else { return };
        _ = match height.filter(|height| (1.0..=1024.0).contains(height)) {
            Some(height) => write!(self.markup, "[size={}][img={}][/size]", number(height), escaped(&path)),
            None => write!(self.markup, "[img={}]", escaped(&path)),
        };
    }

    /// Returns the text after the tag, or `None` if it is no tag.
    fn ubb<'t>(&mut self, tag: &str, after: &'t str, resources: &mut dyn Resources) -> Option<&'t str> {
        const NAMES: [&str; 12] =
            ["b", "i", "u", "strike", "sup", "sub", "size", "font", "align", "color", "url", "img"];
        let (name, value) = tag.split_once('=').map_or((tag, None), |(name, value)| (name, Some(value)));
        let lower = name.trim_start_matches('/').to_ascii_lowercase();
        if !NAMES.contains(&lower.as_str()) {
            return None;
        }
        let (enclosed, beyond) = after.split_at(after.find('[').unwrap_or(after.len()));
        if name.starts_with('/') {
            self.close(&lower);
        } else if lower == "img" {
            self.image(enclosed, None, resources);
            return Some(beyond);
        } else {
            let value = value.or((lower == "url").then_some(enclosed));
            let tags = self.format(&lower, value, resources).into_iter().collect();
            self.open(&lower, tags);
        }
        Some(after)
    }

    /// Returns whether it is a tag.
    fn html(&mut self, tag: &str, resources: &mut dyn Resources) -> bool {
        let is_closing = tag.starts_with('/');
        let tag = tag.trim_matches('/');
        let (name, attributes) = tag.split_once(char::is_whitespace).unwrap_or((tag, ""));
        let name = name.to_ascii_lowercase();
        if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return false;
        }
        if is_closing {
            self.close(&name);
        }
        if ["p", "div", "li", "ul"].contains(&name.as_str()) {
            self.start_line();
        }
        match name.as_str() {
            _ if is_closing => {}
            "br" => self.markup.push('\n'),
            "img" => {
                let height = html_attribute(attributes, "height").and_then(parse_number);
                self.image(html_attribute(attributes, "src").unwrap_or_default(), height, resources);
            }
            "font" | "a" | "p" | "div" | "li" | "ul" | "html" | "body" => {
                let given =
                    ["face", "size", "color", "href", "align"].map(|name| (name, html_attribute(attributes, name)));
                let present = given.into_iter().filter(|(_, value)| value.is_some());
                let tags = present.filter_map(|(name, value)| self.format(name, value, resources)).collect();
                self.open(&name, tags);
            }
            _ => match self.format(&name, None, resources) {
                Some(format) => self.open(&name, vec![format]),
                None => self.losses.push(format!("the HTML tag `{name}` is left out")),
            },
        }
        true
    }
}
