//! Bevy's images in a layout, over a 2D camera: `cargo run --example images`
//!
//! Any loader can make them. This game keeps its art as text, so you can edit `assets/art` while it runs.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use maodian_bevy::maodian::Sides;
use maodian_bevy::{FromUi, HostImage, HostImages, MaodianPlugin, Screen};

/// Regions of `art/atlas.dots`.
const FRAME: URect = URect { min: UVec2::new(0, 0), max: UVec2::new(5, 5) };
const RUBY: URect = URect { min: UVec2::new(5, 0), max: UVec2::new(7, 2) };
const JADE: URect = URect { min: UVec2::new(5, 3), max: UVec2::new(7, 5) };

fn main() -> AppExit {
    let window = Window { title: "Images".into(), resolution: (480, 120).into(), ..default() };
    App::new()
        .add_plugins((
            DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }),
            MaodianPlugin::default(),
        ))
        .register_asset_loader(DotsLoader)
        .insert_resource(ClearColor(Color::srgb_u8(0x20, 0x40, 0x60)))
        .add_systems(Startup, start)
        .add_systems(Update, swap_gem)
        .run()
}

fn start(mut commands: Commands, assets: Res<AssetServer>, mut names: ResMut<HostImages>) {
    commands.spawn((Camera2d, Screen::new(assets.load("images/main.xml"))));
    let atlas = HostImage::from(assets.load("art/atlas.dots"));
    names.0.insert("gem".into(), HostImage { region: Some(RUBY), ..atlas.clone() });
    names.0.insert("frame".into(), HostImage { region: Some(FRAME), slice: Some(Sides::all(2.0)), ..atlas });
}

fn swap_gem(mut messages: MessageReader<FromUi>, mut names: ResMut<HostImages>) {
    for _ in messages.read().filter(|message| message.name == "swap") {
        if let Some(gem) = names.0.get_mut("gem") {
            gem.region = Some(if gem.region == Some(RUBY) { JADE } else { RUBY });
        }
    }
}

/// Reads a line of colours for each row of texels.
#[derive(TypePath)]
struct DotsLoader;

impl AssetLoader for DotsLoader {
    type Asset = Image;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, (): &(), _: &mut LoadContext<'_>) -> Result<Image> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let text = String::from_utf8(bytes)?;
        let mut texels = Vec::new();
        for color in text.split_whitespace() {
            texels.push(Srgba::hex(color)?.to_u8_array());
        }
        let height = text.lines().count();
        if texels.is_empty() || !texels.len().is_multiple_of(height) {
            return Err("the rows must have the same number of colours".into());
        }
        let size = Extent3d { width: (texels.len() / height) as u32, height: height as u32, depth_or_array_layers: 1 };
        Ok(Image::new(size, TextureDimension::D2, texels.concat(), TextureFormat::Rgba8UnormSrgb, default()))
    }

    fn extensions(&self) -> &[&str] {
        &["dots"]
    }
}
