//! The kinds that hold any count of numbers, points or colours.

use crate::vector_path::{FARTHEST, MOST_SEGMENTS};
use crate::{Color, Kind, Value, ValueError, Vec2, scan};

/// Enough for as many points as a path may have.
const MOST_ITEMS: usize = 2 * MOST_SEGMENTS;

impl Kind {
    /// Converts text or plain data to [`Numbers`](Self::Numbers), [`Points`](Self::Points) or [`Colors`](Self::Colors).
    pub(crate) fn series(self, value: &Value) -> Result<Value, ValueError> {
        let mut items = Vec::new();
        self.gather(value, 0, &mut items)?;
        if self == Self::Points && items.len() % 2 == 1 {
            let help = "each point takes two numbers".to_owned();
            return Err(self.mismatch(&format!("{} numbers", items.len()), Some(help)));
        }
        Ok(items.into())
    }

    fn gather(self, value: &Value, depth: u8, items: &mut Vec<Value>) -> Result<(), ValueError> {
        match value {
            Value::Text(text) if text.trim().eq_ignore_ascii_case("none") => Ok(()),
            Value::Text(text) => scan::items(text).try_for_each(|word| {
                let item = match self {
                    Self::Colors => Color::parse(word).map(Value::Color),
                    _ => scan::units(word).map(Value::Number),
                };
                let shown = || format!("`{}`", word.chars().take(60).collect::<String>());
                self.add_item(item.ok_or_else(|| self.mismatch(&shown(), None))?, items)
            }),
            Value::List(list) if depth < 2 => list.iter().try_for_each(|item| self.gather(item, depth + 1, items)),
            // A script's empty table is not known to be a list.
            Value::Map(_) | Value::Table(_) if depth == 0 && value.entries().next().is_none() => Ok(()),
            Value::Map(_) if self == Self::Points => {
                ["x", "y"].into_iter().try_for_each(|name| self.add_item(value.field(name).clone(), items))
            }
            Value::Pair(pair) => [pair.x, pair.y].into_iter().try_for_each(|part| self.add_item(part.into(), items)),
            _ => self.add_item(value.clone(), items),
        }
    }

    fn add_item(self, item: Value, items: &mut Vec<Value>) -> Result<(), ValueError> {
        let refusal = |message| Err(ValueError { message, help: None });
        if items.len() == MOST_ITEMS {
            return refusal(format!("the list is past the limit of {MOST_ITEMS} entries"));
        }
        match (self, item.as_number()) {
            (Self::Colors, _) if matches!(item, Value::Color(_)) => items.push(item),
            (Self::Colors, _) | (_, None) => return Err(self.mismatch(item.describe(), None)),
            (_, Some(number)) if number.abs() <= FARTHEST => items.push(number.into()),
            (_, Some(number)) => return refusal(format!("{number} is past the limit of {FARTHEST}")),
        }
        Ok(())
    }
}

impl Value {
    /// The numbers of a list, such as a value of [`Kind::Numbers`].
    pub fn numbers(&self) -> impl Iterator<Item = f32> + '_ {
        self.as_list().unwrap_or_default().iter().filter_map(Self::as_number).map(|number| number as f32)
    }

    /// The points of a value of [`Kind::Points`].
    pub fn points(&self) -> impl Iterator<Item = Vec2> + '_ {
        let pairs = self.as_list().unwrap_or_default().as_chunks().0.iter();
        pairs.filter_map(|[x, y]| Some(Vec2::new(x.as_number()? as f32, y.as_number()? as f32)))
    }

    /// The colours of a value of [`Kind::Colors`].
    pub fn colors(&self) -> impl Iterator<Item = Color> + '_ {
        let items = self.as_list().unwrap_or_default().iter();
        items.filter_map(|item| if let Self::Color(color) = item { Some(*color) } else { None })
    }
}
