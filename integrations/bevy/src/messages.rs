//! Messages and data between the game and its UIs.

use bevy::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{MaodianSystems, Uis};

/// What a script sent with `ui.send`.
#[derive(Message, Debug)]
#[non_exhaustive]
pub struct FromUi {
    /// The entity that has the UI.
    pub entity: Entity,
    /// The message's name.
    pub name: String,
    /// Its value.
    pub value: serde_json::Value,
}

impl FromUi {
    /// The value as a type of the game's.
    pub fn read<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        T::deserialize(&self.value)
    }
}

/// A sound that a UI asks the game to play.
#[derive(Message, Debug)]
#[non_exhaustive]
pub struct UiSound {
    /// The entity that has the UI.
    pub entity: Entity,
    /// The sound's name.
    pub name: String,
}

/// A message for the scripts that listen with `ui.on`, in every UI.
#[derive(Message, Debug)]
pub struct ToUi {
    name: String,
    value: serde_json::Value,
}

impl ToUi {
    /// From a name and any value, such as one of `serde_json::json!`.
    pub fn new(name: impl Into<String>, value: impl Into<serde_json::Value>) -> Self {
        Self { name: name.into(), value: value.into() }
    }
}

/// Adds [`mirror_resource`](Self::mirror_resource) to an `App`.
pub trait MirrorResource {
    /// Copies a resource to `path` in the data of every UI, whenever it changes. Scripts' writes are not copied back.
    fn mirror_resource<R: Resource + Serialize>(&mut self, path: &'static str) -> &mut Self;
}

impl MirrorResource for App {
    fn mirror_resource<R: Resource + Serialize>(&mut self, path: &'static str) -> &mut Self {
        let mirror = move |resource: Option<Res<R>>, mut uis: NonSendMut<Uis>| {
            let Some(resource) = resource else { return };
            for hosted in uis.all.values_mut().filter(|hosted| hosted.is_new || resource.is_changed()) {
                let outcome = hosted.ui.set_data_from(path, &*resource);
                hosted.ui.report_failure(outcome);
            }
        };
        self.add_systems(PostUpdate, mirror.in_set(MaodianSystems::Mirror))
    }
}

pub(crate) fn take(mut uis: NonSendMut<Uis>, mut messages: MessageWriter<FromUi>, mut sounds: MessageWriter<UiSound>) {
    for (&entity, hosted) in &mut uis.all {
        for message in hosted.ui.take_messages() {
            match maodian::from_value(&message.value) {
                Ok(value) => _ = messages.write(FromUi { entity, name: message.name.to_string(), value }),
                Err(error) => error!("the message `{}` is not plain data: {error}", message.name),
            }
        }
        sounds
            .write_batch(hosted.ui.take_sounds().iter().map(|sound| UiSound { entity, name: sound.name.to_string() }));
    }
}

pub(crate) fn post(mut uis: NonSendMut<Uis>, mut messages: MessageReader<ToUi>) {
    for message in messages.read() {
        let value = maodian::to_value(&message.value).unwrap_or_default();
        uis.all.values_mut().for_each(|hosted| _ = hosted.ui.post(&message.name, value.clone()));
    }
}
