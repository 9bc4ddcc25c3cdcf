//! Makes up the values that a layout needs and the sample data lacks.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::needs::{Need, Use};
use crate::model::attributes::binding::{Formula, Step};

const ROWS: usize = 6;
/// Lists within lists multiply.
const MOST_PLACES: usize = 2000;
const COLORS: [&str; ROWS] = ["#62b4ff", "#6fe39a", "#ffb040", "#c98cff", "#ff8468", "#f2d088"];
/// Names that are shown as text, and stand for numbers.
const COUNTED: [&str; 8] = ["count", "price", "gold", "level", "amount", "cost", "score", "rank"];
const ANY_ENTRY: &str = "*";

/// A path with [`ANY_ENTRY`] for each row and computed key.
type Pattern = Vec<String>;

/// The keys that lead to one value. A list's are its numbers from 1.
type Place = Vec<String>;

fn pattern(steps: &[Step]) -> Pattern {
    steps.iter().map(|step| if let Step::Name(name) = step { name.clone() } else { ANY_ENTRY.into() }).collect()
}

/// What suits two uses best.
fn both(one: Need, other: Need) -> Need {
    match (one.clone().min(other.clone()), one.max(other)) {
        (Need::Word(some), Need::Word(mut all)) => {
            all.extend(some.into_iter().filter(|word| !all.contains(word)).collect::<Vec<_>>());
            Need::Word(all)
        }
        (Need::Word(liked) | Need::OneOf(liked), Need::OneOf(valid)) => {
            let shared: Vec<_> = valid.iter().filter(|word| liked.contains(word)).cloned().collect();
            Need::OneOf(if shared.is_empty() { valid } else { shared })
        }
        // As a number, a key must still find an entry.
        (Need::Key, Need::Number) => Need::Key,
        (_, stronger) => stronger,
    }
}

struct Inventor<'a> {
    data: &'a mut Json,
    needs: BTreeMap<Pattern, Need>,
}

/// Adds to `data`, and changes nothing that it has.
pub(super) fn fill_in(data: &mut Json, uses: &[Use]) {
    let mut needs = BTreeMap::new();
    for (steps, need) in uses {
        let lists = (1..steps.len()).filter(|at| steps[*at] == Step::Row).map(|at| (&steps[..at], &Need::List));
        for (steps, need) in lists.chain([(&steps[..], need)]) {
            let known = needs.remove(&pattern(steps)).unwrap_or(Need::Nothing);
            needs.insert(pattern(steps), both(known, need.clone()));
        }
    }
    let mut inventor = Inventor { data, needs };
    for (steps, _) in uses {
        inventor.places(steps);
    }
}

fn entry<'a>(table: &'a mut Json, key: &str) -> Option<&'a mut Json> {
    match table {
        Json::Array(items) => items.get_mut(key.parse::<usize>().ok()?.checked_sub(1)?),
        Json::Object(fields) => fields.get_mut(key),
        _ => None,
    }
}

impl Inventor<'_> {
    /// Every place that a path can lead to, after giving a value to each that lacks one.
    fn places(&mut self, steps: &[Step]) -> Vec<Place> {
        let mut places = vec![Place::new()];
        for (at, step) in steps.iter().enumerate() {
            let keys = match step {
                Step::Name(name) => Some(vec![name.clone()]),
                Step::Computed(Formula::Path(name, inner)) => {
                    Some(self.keys(&[vec![Step::Name(name.clone())], inner.clone()].concat()))
                }
                _ => None,
            };
            let pattern = pattern(&steps[..=at]);
            let mut next = Vec::new();
            for place in places {
                let length = self.at(&place).and_then(|table| table.as_array()).map_or(0, Vec::len);
                let rows = || (1..=length).map(|row| row.to_string()).collect();
                for key in keys.clone().unwrap_or_else(rows) {
                    next.extend((next.len() < MOST_PLACES).then(|| self.ensure(&place, key, &pattern)).flatten());
                }
            }
            places = next;
        }
        places
    }

    /// The values that a computed key takes.
    fn keys(&mut self, steps: &[Step]) -> Vec<String> {
        let mut keys = Vec::new();
        for place in self.places(steps) {
            keys.extend(match self.at(&place) {
                Some(Json::String(word)) => Some(word.clone()),
                Some(Json::Number(number)) => Some(number.to_string()),
                _ => None,
            });
        }
        keys.sort();
        keys.dedup();
        keys
    }

    fn at(&mut self, place: &[String]) -> Option<&mut Json> {
        place.iter().try_fold(&mut *self.data, |table, key| entry(table, key))
    }

    fn ensure(&mut self, outer: &[String], key: String, pattern: &Pattern) -> Option<Place> {
        let place = [outer, std::slice::from_ref(&key)].concat();
        if self.at(&place).is_none_or(|value| value.is_null()) {
            let value = self.invent(&place, pattern)?;
            match self.at(outer)? {
                Json::Object(fields) => _ = fields.insert(key, value),
                list => *entry(list, &key)? = value,
            }
        }
        Some(place)
    }

    fn invent(&self, place: &[String], pattern: &Pattern) -> Option<Json> {
        let need = self.needs.get(pattern).unwrap_or(&Need::Nothing);
        let has_entries = self.needs.keys().any(|other| other.len() > pattern.len() && other.starts_with(pattern));
        // Entries of one table differ, whether their keys are numbers or words.
        let position = |key: &String| key.parse().map_or(key.len(), |number: usize| number.saturating_sub(1));
        let row =
            place.iter().zip(pattern).rfind(|(_, step)| *step == ANY_ENTRY).map_or(0, |(key, _)| position(key)) % ROWS;
        let name = pattern.iter().rfind(|step| *step != ANY_ENTRY)?;
        let says = |words: &[&str]| words.iter().any(|word| name.contains(word));
        Some(match need {
            Need::List if !has_entries => (1..=ROWS).map(|row| format!("{name} {row}")).collect(),
            Need::List => json!(vec![Json::Null; ROWS]),
            _ if has_entries => json!({}),
            Need::Nothing => return None,
            Need::Key => json!(row + 1),
            Need::Number if says(&["max", "total", "goal"]) => json!(100),
            Need::Something | Need::Text | Need::Number if says(&COUNTED) => json!(10 * (row + 1)),
            Need::Number => json!(60 - 8 * row),
            Need::Fraction => json!(0.6),
            Need::Flag => json!(true),
            Need::Something if name.starts_with("is_") || name.starts_with("has_") => json!(true),
            Need::Something | Need::Text => json!(format!("{name} {}", row + 1)),
            Need::Color => json!(COLORS[row]),
            Need::Word(words) | Need::OneOf(words) => json!(words.get(row % words.len().max(1))?),
        })
    }
}
