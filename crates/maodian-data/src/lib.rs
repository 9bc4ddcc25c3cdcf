//! The data that layouts bind to, the `{…}` expressions that read it, and translated messages.
//!
//! Evaluating an [`Interpolation`] records its [`Reads`]. The [`Store`] keeps them under a reader's number, and gives
//! that number back once something that was read has changed.
//!
//! ```
//! use maodian_data::{DataPath, Evaluation, Interpolation, Messages, Purpose, Reads, Store};
//!
//! let mut store = Store::default();
//! let messages = Messages::default();
//! let mut reads = Reads::default();
//! let gold = DataPath::parse("bag.gold")?;
//! store.set(&gold, 1200.into())?;
//!
//! let caption = Interpolation::parse("Gold: {thousands(bag.gold)}")?;
//! let purpose = Purpose::Data;
//! let mut evaluation = Evaluation { store: &store, names: &(), messages: &messages, reads: &mut reads, purpose };
//! assert_eq!(caption.evaluate(&mut evaluation)?, "Gold: 1,200".into());
//! store.watch(7, &reads);
//!
//! store.set(&gold, 900.into())?;
//! let mut woken = Vec::new();
//! store.take_changed(&mut woken);
//! assert_eq!(woken, [7]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod account;
#[cfg(feature = "serde")]
mod deserialize;
mod error;
mod expression;
mod footprint;
mod interpolation;
mod isolation;
mod locale;
mod markup;
mod messages;
mod output;
mod path;
#[cfg(feature = "serde")]
mod serialize;
mod store;
mod view;

pub use account::{DataAccount, DataCharge};
#[cfg(feature = "serde")]
pub use deserialize::from_value;
pub use error::{DataError, EvalError, SyntaxError};
pub use expression::{Evaluation, Expression, Named, Names, Purpose, TextDirection, function_names};
pub use footprint::Footprint;
pub use interpolation::{Interpolation, is_literal};
pub use isolation::{is_isolation_mark, isolate_text, without_isolation};
pub use locale::Locale;
pub use markup::{MarkupPiece, escape_brackets, escape_markup, escape_markup_lines, scan_markup, unescape_markup};
pub use messages::Messages;
pub use path::{DataPath, Step};
#[cfg(feature = "serde")]
pub use serialize::to_value;
pub use store::{DistinctReads, Journal, ListEdit, PathSite, Reads, ShallowValue, Snapshot, Store, same};
pub use view::{FieldPath, ListView, SortOrder};
