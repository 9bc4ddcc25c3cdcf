//! Converts values to a property's [`Kind`], and explains why a conversion fails.

use smol_str::ToSmolStr;
use unicode_normalization::UnicodeNormalization;

use crate::scan::{self, LARGEST};
use crate::{
    Color, DerivedSize, Edge, Kind, Length, POINT_NAMES, RESERVED_IDS, Sides, Target, Value, ValueError, closest, is_id,
};
use crate::{Shadow, gradient, shadow};

impl Kind {
    /// Turns plain data, or an already parsed value, into this kind's parsed form. `Nil` stays `Nil`.
    #[inline]
    pub fn coerce(self, value: Value) -> Result<Value, ValueError> {
        let small = |number: f32| number.abs() <= LARGEST as f32;
        match (self, &value) {
            (_, Value::Nil) | (Self::Data, _) | (Self::Bool, Value::Bool(_)) | (Self::Integer, Value::Int(_)) => {
                Ok(value)
            }
            (Self::Text | Self::Markup, Value::Text(_)) | (Self::Color | Self::Fill, Value::Color(_)) => Ok(value),
            (Self::Text, Value::Int(whole)) => Ok(itoa::Buffer::new().format(*whole).into()),
            (Self::Fraction, Value::Number(number)) if (0.0..=1.0).contains(number) => Ok(value),
            (Self::Lengths, Value::Pair(pair)) if small(pair.x) && small(pair.y) => {
                Ok(Value::Lengths([Length::units(pair.x), Length::units(pair.y)]))
            }
            (Self::Size, Value::Length(length)) if small(length.fraction * 100.0) && small(length.units) => Ok(value),
            _ => self.convert(value),
        }
    }

    fn convert(self, value: Value) -> Result<Value, ValueError> {
        let converted = match (self, &value) {
            (_, Value::Text(text)) => return self.parse(text),
            (Self::Numbers | Self::Points | Self::Colors, _) => return self.series(&value),
            (Self::Text | Self::Markup, Value::Int(_) | Value::Number(_) | Value::Bool(_)) => {
                Some(Value::Text(value.to_smolstr()))
            }
            (_, Value::Int(whole)) => self.fit_number(*whole as f64),
            (_, Value::Number(number)) => self.fit_number(*number),
            (Self::Image | Self::Fill | Self::Font | Self::Icon, Value::Path(_)) => return Ok(value),
            (Self::Target, Value::Widget(widget)) => Some(Target::Handle(*widget).into()),
            (Self::Target, Value::Target(Target::Handle(_))) => return Ok(value),
            (Self::Edge(..), Value::Edge(edge)) if matches!(edge.target, Target::Handle(_)) => {
                [edge.place.fraction, edge.place.units]
                    .iter()
                    .all(|part| part.abs() <= LARGEST as f32)
                    .then(|| value.clone())
            }
            (Self::Text | Self::Markup, Value::List(_))
            | (_, Value::Map(_) | Value::Table(_) | Value::Widget(_) | Value::Opaque(_)) => {
                return Err(self.mismatch(value.describe(), None));
            }
            (_, Value::List(items)) => self.fit_numbers(items),
            (_, Value::Pair(pair)) => self.fit_numbers(&[pair.x.into(), pair.y.into()]),
            (Self::Lengths, Value::Lengths([x, y])) => {
                let parts = [x.fraction, x.units, y.fraction, y.units];
                parts.iter().all(|part| part.abs() <= LARGEST as f32).then(|| value.clone())
            }
            _ => None,
        };
        // Any other value is printed and parsed again, so that it follows the same rules as text in a layout.
        converted.map_or_else(|| self.parse(&value.to_string()), Ok)
    }

    fn fit_number(self, number: f64) -> Option<Value> {
        if number.is_nan() || number.abs() > LARGEST {
            return None;
        }
        match self {
            Self::Number | Self::Angle => Some(Value::Number(number)),
            Self::Distance | Self::Time if number >= 0.0 => Some(Value::Number(number)),
            Self::Ratio if number >= 1.0 / LARGEST => Some(Value::Number(number)),
            Self::Fraction => Some(Value::Number(number.clamp(0.0, 1.0))),
            Self::Integer => Value::Number(number).as_int().map(Value::Int),
            Self::Size => Some(Length::units(number as f32).into()),
            Self::Edge(_, end) => {
                Some(Edge { target: Target::Parent, place: Length::new(f32::from(end), number as f32) }.into())
            }
            _ => None,
        }
    }

    fn fit_numbers(self, items: &[Value]) -> Option<Value> {
        let number = |item: &Value| item.as_number().filter(|number| number.abs() <= LARGEST).map(|n| n as f32);
        let [x, y] = items else { return None };
        let pair = [number(x)?, number(y)?];
        match self {
            Self::Lengths => Some(pair.map(Length::units).into()),
            Self::Sizes => Some(Value::list(pair.map(Length::units))),
            Self::Pair | Self::Pivot | Self::Angles => Some(pair.into()),
            _ => None,
        }
    }

    /// Parses a value as it is written in a layout.
    pub fn parse(self, text: &str) -> Result<Value, ValueError> {
        if matches!(self, Self::Text | Self::Markup | Self::Data) {
            return Ok(text.into());
        }
        let text = text.trim();
        match self {
            Self::Numbers | Self::Points | Self::Colors => return self.series(&text.into()),
            Self::PathData if text.eq_ignore_ascii_case("none") => return Ok("".into()),
            Self::PathData => {
                crate::VectorPath::parse(text)?;
            }
            Self::Easing => {
                crate::Easing::parse(text)?;
            }
            Self::Effects => {
                let is_none = crate::Effect::parse_list(text)?.is_empty();
                return Ok(if is_none { "" } else { text }.into());
            }
            Self::Transition => {
                for entry in crate::Transition::parse_list(text) {
                    entry?;
                }
            }
            _ => {}
        }
        self.scan(text).ok_or_else(|| {
            let shown: String = text.chars().take(60).collect();
            self.mismatch(&if text.is_empty() { "nothing".to_owned() } else { format!("`{shown}`") }, self.help(text))
        })
    }

    fn scan(self, text: &str) -> Option<Value> {
        let is_off = |text: &str| scan::keyword(text, &["", "none", "auto"]).is_some();
        let distance = |text: &str| scan::units(text).filter(|units| *units >= 0.0).map(|units| units as f32);
        match self {
            Self::Ratio | Self::Edge(..) | Self::Image | Self::Fill | Self::Stroke | Self::Shadow if is_off(text) => {
                Some(Value::Unset)
            }
            Self::Size if !text.is_empty() && is_off(text) => Some(Value::Unset),
            Self::Bool => scan::keyword(text, &["false", "true"]).map(|index| Value::Bool(index == 1)),
            Self::Integer => text.parse().ok().map(Value::Int).or_else(|| self.fit_number(scan::number(text)?)),
            Self::Number | Self::Distance => self.fit_number(scan::units(text)?),
            Self::Fraction => self.fit_number(scan::fraction(text)?),
            Self::Time => self.fit_number(scan::seconds(text)?),
            Self::Times => {
                scan::items(text).map(|item| Self::Time.scan(item)).collect::<Option<Vec<_>>>().map(Value::from)
            }
            Self::Angle => self.fit_number(scan::degrees(text)?),
            Self::Angles => match scan::list(text, |item| Some(scan::degrees(item)? as f32))? {
                ([x, y, ..], 1 | 2) => Some([x, y].into()),
                _ => None,
            },
            Self::Ratio => self.fit_number(scan::ratio(text)?),
            Self::Text | Self::Markup | Self::Data | Self::Easing | Self::Transition | Self::PathData => {
                Some(text.into())
            }
            Self::Numbers | Self::Points | Self::Colors => self.series(&text.into()).ok(),
            Self::Id => (text.is_empty() || is_id(text) && !is_reserved(text)).then(|| text.into()),
            Self::Names => Some(scan::items(text).collect::<Vec<_>>().join(" ").into()),
            Self::Keyword(words) => scan::keyword(text, words).map(|index| Value::Keyword(index as u8, words[index])),
            Self::Keywords(words) => {
                let chosen = scan::items(text).map(|item| Some(words[scan::keyword(item, words)?]));
                Some(chosen.collect::<Option<Vec<_>>>()?.join(" ").into())
            }
            Self::Color => Color::parse(text).map(Value::Color),
            Self::Size => scan::length(text).map(Value::Length).or_else(|| DerivedSize::parse(text).map(Value::from)),
            Self::Sizes => {
                let mut sizes = scan::items(text).map(|item| Self::Size.scan(item));
                let width = sizes.next()??;
                let height = sizes.next().unwrap_or_else(|| Some(width.clone()))?;
                sizes.next().is_none().then(|| Value::list([width, height]))
            }
            Self::Lengths => scan::pair(text, scan::length).map(Value::Lengths),
            Self::Pair => scan::pair(text, |item| Some(scan::units(item)? as f32)).map(Value::from),
            Self::Pivot => scan::pivot(text).map(Value::Pair),
            Self::Sides => match scan::list(text, distance)? {
                ([all, ..], 1) => Some(Sides::all(all).into()),
                ([x, y, ..], 2) => Some(Sides::new(x, y, x, y).into()),
                ([left, top, right, bottom], 4) => Some(Sides::new(left, top, right, bottom).into()),
                _ => None,
            },
            Self::Radius => match scan::list(text, distance) {
                Some(([a, b, c, d], 4)) => Some(Sides::new(a, b, c, d).into()),
                _ => {
                    scan::length(text).filter(|radius| radius.fraction > 0.0 || radius.units >= 0.0).map(Value::Length)
                }
            },
            Self::Edge(axis, end) => scan::edge(text, axis, end).map(Value::from),
            Self::Target => Target::parse(text).map(Value::Target),
            Self::Image => Some(Value::Path(text.into())),
            Self::Icon if is_off(text) => Some(Value::Unset),
            Self::Font | Self::Icon => Some(if is_path(text) { Value::Path(text.into()) } else { text.into() }),
            Self::Fill if is_path(text) => Some(Value::Path(text.into())),
            Self::Fill => Color::parse(text).map(Value::Color).or_else(|| gradient::parse(text)?.ok().map(Value::from)),
            Self::Stroke => scan::stroke(text).map(Value::Stroke),
            Self::Shadow => shadow::parse_list(text).map(Value::Shadows),
            Self::Effects => Some(text.into()),
        }
    }

    pub(crate) fn mismatch(self, found: &str, help: Option<String>) -> ValueError {
        ValueError { message: format!("expected {}, found {found}", self.expects()), help }
    }

    fn help(self, text: &str) -> Option<String> {
        let ascii: String = text.nfkc().filter(|c| !"“”‘’".contains(*c)).map(ascii_punctuation).collect();
        if ascii != text && self.scan(ascii.trim()).is_some() {
            return Some(format!("it has full-width or curly characters; did you mean `{}`?", ascii.trim()));
        }
        let meant = match self {
            Self::Id if is_reserved(text) => return Some(format!("`{text}` is reserved for anchors")),
            Self::Id => Some(text.replace(['-', ' ', '.'], "_")),
            Self::Bool => closest(text, ["true", "false"]).map(str::to_owned),
            Self::Keyword(words) => closest_words(text, words),
            Self::Size => match text.rsplit_once('.') {
                Some((target, rest)) => {
                    let (word, after) = rest.split_at(rest.find(['*', '+', '-', ' ']).unwrap_or(rest.len()));
                    closest(word, ["width", "height"]).map(|word| format!("{target}.{word}{after}"))
                }
                None => closest(text, ["auto", "fit"]).map(str::to_owned),
            },
            Self::Pivot => closest_words(text, POINT_NAMES),
            Self::Fill if let Some(parsed) = gradient::parse(text) => return parsed.err(),
            Self::Shadow if scan::arguments(text).count() > Shadow::MOST_IN_LIST => {
                return Some(format!("it is past the limit of {} shadows", Shadow::MOST_IN_LIST));
            }
            Self::Color | Self::Fill if Color::parse(&format!("#{text}")).is_some() => Some(format!("#{text}")),
            Self::Color | Self::Fill => closest(text, Color::names()).map(str::to_owned),
            Self::Edge(axis, end) => {
                let (target, place) = scan::split_target(text);
                let word = place.split(['+', '-', ' ']).next().unwrap_or(place);
                if scan::keyword(word, &scan::places(axis.other())).is_some_and(|index| index != 1) {
                    let [start, _, end] = scan::places(axis);
                    return Some(format!(
                        "`{word}` is on the other axis; use `{start}`, `center`, `{end}` or a percentage"
                    ));
                }
                let before = &text[..text.len() - place.len()];
                let after = &place[word.len()..];
                match closest(word, scan::places(axis)) {
                    Some(place) => Some(format!("{before}{place}{after}")),
                    None if target.is_none() => {
                        Some(format!("{word}.{}{after}", scan::places(axis)[usize::from(end) * 2]))
                    }
                    None => None,
                }
            }
            _ => None,
        };
        meant.filter(|meant| self.scan(meant).is_some()).map(|meant| format!("did you mean `{meant}`?"))
    }
}

/// The keyword closest to `text`. Swapped words match too: `left top` finds `top-left`.
fn closest_words(text: &str, words: &[&str]) -> Option<String> {
    let swapped = text.rsplit(['-', ' ', '_']).collect::<Vec<_>>().join("-");
    let exact = scan::keyword(&swapped, words).map(|index| words[index]);
    exact.or_else(|| closest(text, words.iter().copied())).map(str::to_owned)
}

/// Maps the punctuation that Chinese input methods type, and that NFKC normalisation leaves unchanged, to ASCII.
fn ascii_punctuation(c: char) -> char {
    match c {
        '。' => '.',
        '、' => ',',
        '—' | '–' | '−' => '-',
        _ => c,
    }
}

fn is_reserved(name: &str) -> bool {
    RESERVED_IDS.iter().any(|reserved| reserved.eq_ignore_ascii_case(name))
}

fn is_path(text: &str) -> bool {
    let file = text.split('#').next().unwrap_or(text);
    let extension = file.rsplit_once('.').map(|(_, extension)| extension);
    text.starts_with("host:")
        || extension.is_some_and(|extension| {
            extension.starts_with(|c: char| c.is_ascii_alphabetic())
                && extension.chars().all(|c| c.is_ascii_alphanumeric())
        })
}
