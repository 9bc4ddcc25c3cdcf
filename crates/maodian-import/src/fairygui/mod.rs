//! Converts a FairyGUI project.

use crate::{Error, Imported, Options, Progress, Result, Source};

pub(crate) fn convert(_: &Source, _: &Options, _: &mut dyn FnMut(Progress<'_>)) -> Result<Imported> {
    Err(Error::new("FairyGUI projects can't be imported yet"))
}
