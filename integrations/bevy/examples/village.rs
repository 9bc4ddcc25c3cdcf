//! A HUD, name plates and a shop's sign in a 3D world: `cargo run --example village`
//!
//! Edit the files in `assets/ui` while it runs.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use maodian_bevy::{FromUi, MaodianPlugin, MirrorResource, NamePlate, Screen, Surface, ToUi};
use serde::Serialize;

#[derive(Resource, Serialize)]
struct Player {
    gold: u32,
    potions: u32,
}

#[derive(Component)]
struct Slime {
    angle: f32,
    health: f32,
}

fn main() -> AppExit {
    let window = Window { title: "Village".into(), resolution: (960, 540).into(), ..default() };
    App::new()
        .add_plugins((
            DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }),
            MaodianPlugin::default(),
        ))
        .insert_resource(ClearColor(Color::srgb_u8(0x9c, 0xc8, 0xe8)))
        .insert_resource(Player { gold: 30, potions: 0 })
        .mirror_resource::<Player>("player")
        .add_systems(Startup, build_village)
        .add_systems(Update, (wander, answer, forage))
        .run()
}

fn build_village(
    mut commands: Commands,
    assets: Res<AssetServer>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut images: ResMut<Assets<Image>>,
) {
    let eye = Transform::from_xyz(0.0, 3.5, 9.0).looking_at(Vec3::Y, Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::None, eye, Screen::new(assets.load("ui/hud.xml"))));
    commands.spawn((
        DirectionalLight { illuminance: 3000.0, ..default() },
        Transform::from_xyz(2.0, 5.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    commands.spawn((
        Mesh3d(meshes.add(Cylinder::new(7.0, 0.01))),
        MeshMaterial3d(materials.add(Color::srgb_u8(0x5f, 0x94, 0x52))),
    ));

    let (ball, jelly) = (meshes.add(Sphere::new(0.4)), materials.add(Color::srgb_u8(0xe8, 0x7a, 0x9a)));
    for (name, angle) in [("Mochi", 0.0), ("Tangyuan", 2.1), ("Jelly", 4.2)] {
        let plate = NamePlate::new("Plate", Vec3::Y * 0.6).with("title", name);
        commands.spawn((Slime { angle, health: 1.0 }, plate, Mesh3d(ball.clone()), MeshMaterial3d(jelly.clone())));
    }

    let size = Vec2::new(3.6, 2.4);
    let mut sign = Surface::new(assets.load("ui/shop.xml"), size, UVec2::new(450, 300), &mut images);
    sign.scale = 1.5;
    let paint = StandardMaterial {
        base_color_texture: Some(sign.image()),
        unlit: true,
        alpha_mode: AlphaMode::Premultiplied,
        ..default()
    };
    let place = Transform::from_xyz(3.2, 1.6, 1.0).with_rotation(Quat::from_rotation_y(-0.6));
    commands.spawn((sign, place, Mesh3d(meshes.add(Rectangle::from_size(size))), MeshMaterial3d(materials.add(paint))));
}

fn wander(time: Res<Time>, mut slimes: Query<(&mut Slime, &mut Transform)>) {
    for (mut slime, mut transform) in &mut slimes {
        slime.angle += time.delta_secs() * 0.4;
        transform.translation = Vec3::new(slime.angle.cos() * 2.0 - 1.8, 0.4, slime.angle.sin() * 2.0);
    }
}

fn answer(
    mut messages: MessageReader<FromUi>,
    mut news: MessageWriter<ToUi>,
    mut player: ResMut<Player>,
    mut slimes: Query<(&mut Slime, &mut NamePlate)>,
) {
    for message in messages.read() {
        info!("{} {}", message.name, message.value);
        match (message.name.as_str(), message.read::<u32>()) {
            ("buy", Ok(price)) if price <= player.gold => {
                (player.gold, player.potions) = (player.gold - price, player.potions + 1)
            }
            ("attack", _) => {
                for (mut slime, mut plate) in &mut slimes {
                    slime.health = if slime.health > 0.3 { slime.health - 0.25 } else { 1.0 };
                    plate.set("health", slime.health);
                }
            }
            ("say", _) => _ = news.write(ToUi::new("heard", message.value.clone())),
            _ => {}
        }
    }
}

/// A click that a UI consumed never gets here.
fn forage(buttons: Res<ButtonInput<MouseButton>>, mut player: ResMut<Player>) {
    if buttons.just_pressed(MouseButton::Left) {
        player.gold += 1;
        info!("found a coin, and has {}", player.gold);
    }
}
