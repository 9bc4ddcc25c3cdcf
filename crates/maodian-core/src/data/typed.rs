//! Data from and to the game's own types.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{ToDataPath, refused};
use crate::{Result, Ui};

impl Ui {
    /// Writes any serialisable value as data. Only the bindings that read what differs run again, so a game can
    /// hand over a whole struct whenever any of it may have changed.
    pub fn set_data_from(&mut self, path: impl ToDataPath, value: &(impl Serialize + ?Sized)) -> Result {
        self.set_data(path, maodian_data::to_value(value).map_err(refused)?)
    }

    /// Reads the data at a path as a type of the game's.
    pub fn data_as<T: DeserializeOwned>(&self, path: impl ToDataPath) -> Result<T> {
        maodian_data::from_value(self.data_at(&*self.find_data(&path)?)).map_err(refused)
    }
}
