//! Maodian as a Bevy plug-in.
//!
//! Add [`MaodianPlugin`], and put a [`Screen`] on a camera or a [`Surface`] on anything in the world.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use maodian_bevy::{MaodianPlugin, Screen};
//!
//! fn start(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn((Camera3d::default(), Screen::new(assets.load("ui/hud.xml"))));
//! }
//! App::new().add_plugins((DefaultPlugins, MaodianPlugin::default())).add_systems(Startup, start).run();
//! ```

mod asset;
mod images;
mod input;
mod messages;
mod output;
mod plates;
mod render;
mod uis;

use std::sync::Arc;

use bevy::camera::CameraUpdateSystems;
use bevy::input::InputSystems;
use bevy::prelude::*;
use bevy::transform::TransformSystems;
pub use maodian;

pub use self::asset::Layout;
pub use self::images::{HostImage, HostImages};
pub use self::input::Consumed;
pub use self::messages::{FromUi, MirrorResource, ToUi, UiSound};
pub use self::plates::NamePlate;
pub use self::render::Materials;
pub use self::uis::{Screen, Surface, Uis};

/// Loads, runs and draws UIs. Add it after `DefaultPlugins`.
#[derive(Default)]
pub struct MaodianPlugin {
    preparations: Vec<uis::Preparation>,
}

impl MaodianPlugin {
    /// Calls `prepare` on each new UI before its layout opens, to register functions and widget types.
    pub fn prepare(mut self, prepare: impl Fn(&mut maodian::Ui) + Send + Sync + 'static) -> Self {
        self.preparations.push(Arc::new(prepare));
        self
    }
}

/// The plug-in's systems.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MaodianSystems {
    /// In `PreUpdate`: opens layouts, forwards input, and writes [`FromUi`].
    Input,
    /// In `PostUpdate`: copies resources into `ui.data`.
    Mirror,
    /// In `PostUpdate`, after that: places name plates, reads [`ToUi`], and makes each UI's frame.
    Update,
}

impl Plugin for MaodianPlugin {
    fn build(&self, app: &mut App) {
        let input = (uis::create_and_remove, uis::fit, input::forward, input::forward_gamepads, messages::take).chain();
        let update = (
            uis::open,
            messages::post,
            plates::follow,
            images::provide,
            uis::update,
            images::stay_awake,
            output::tell_window,
        )
            .chain();
        let sets = (MaodianSystems::Mirror, MaodianSystems::Update).chain();
        asset::register(app);
        app.insert_non_send(Uis::new(self.preparations.clone()))
            .init_resource::<Consumed>()
            .init_resource::<HostImages>()
            .add_message::<FromUi>()
            .add_message::<ToUi>()
            .add_message::<UiSound>()
            .configure_sets(PostUpdate, sets.after(TransformSystems::Propagate).after(CameraUpdateSystems))
            .add_systems(PreUpdate, input.in_set(MaodianSystems::Input).after(InputSystems))
            .add_systems(PostUpdate, update.in_set(MaodianSystems::Update));
        render::add(app);
    }
}
