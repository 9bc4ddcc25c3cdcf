//! The store, expressions and messages, through the public API.
#![allow(clippy::unwrap_used)]

mod expressions;
mod isolation;
mod locales;
mod memory;
#[cfg(feature = "fluent")]
mod messages;
#[cfg(feature = "fluent")]
mod numbers;
#[cfg(feature = "serde")]
mod rust_values;
mod slots;
mod store;
mod views;

use maodian_data::{
    DataPath, EvalError, Evaluation, Interpolation, Messages, Named, Names, Purpose, Reads, Store, TextDirection,
};
use maodian_value::Value;

const TEXT: Purpose = Purpose::Text(TextDirection::OfLanguage);
const MARKUP: Purpose = Purpose::Markup(TextDirection::OfLanguage);

fn path(text: &str) -> DataPath {
    DataPath::parse(text).unwrap()
}

/// The value of a constant expression.
fn data(expression: &str) -> Value {
    World::default().show(&format!("{{ {expression} }}")).unwrap()
}

fn jumble(random: &mut fastrand::Rng, pieces: &[&str], most: usize) -> String {
    (0..random.usize(..most)).map(|_| pieces[random.usize(..pieces.len())]).collect()
}

/// The second row of `slots`.
struct Row;

impl Names for Row {
    fn lookup(&self, name: &str, _: &mut Reads) -> Option<Named> {
        match name {
            "item" => Some(Named::Alias(path("slots[2]"))),
            "index" => Some(Named::Value(2.into())),
            _ => None,
        }
    }
}

#[derive(Default)]
struct World {
    store: Store,
    messages: Messages,
    reads: Reads,
    purpose: Purpose,
}

impl World {
    fn with(expression: &str) -> Self {
        let mut world = Self::default();
        world.set("", expression);
        world
    }

    fn set(&mut self, place: &str, expression: &str) {
        self.store.set(&path(place), data(expression)).unwrap();
    }

    fn evaluation(&mut self) -> Evaluation<'_> {
        self.reads.clear();
        let Self { store, messages, reads, purpose } = self;
        Evaluation { store, names: &Row, messages, reads, purpose: *purpose }
    }

    fn show(&mut self, source: &str) -> Result<Value, EvalError> {
        Interpolation::parse(source).unwrap().evaluate(&mut self.evaluation())
    }

    fn text(&mut self, source: &str) -> String {
        self.show(source).map_or_else(|error| error.to_string(), |value| value.to_string())
    }

    fn bind(&mut self, reader: u32, source: &str) -> String {
        let text = self.text(source);
        self.store.watch(reader, &self.reads);
        text
    }

    fn woken(&mut self) -> Vec<u32> {
        let (had_changes, mut readers) = (self.store.has_changes(), Vec::new());
        self.store.take_changed(&mut readers);
        assert_eq!(had_changes, !readers.is_empty());
        readers.sort_unstable();
        readers
    }
}
