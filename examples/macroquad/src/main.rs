//! A small game whose HUD, pause menu and settings are Maodian: `cargo run -p example-macroquad`

mod sky;

use macroquad::prelude::*;
use maodian::Value;
use maodian_macroquad::Overlay;

use self::sky::Sky;

fn window() -> Conf {
    Conf { window_title: "Lanterns".into(), window_width: 960, window_height: 540, high_dpi: true, ..Conf::default() }
}

#[macroquad::main(window)]
async fn main() -> maodian::Result {
    let mut overlay = Overlay::new(maodian::open(concat!(env!("CARGO_MANIFEST_DIR"), "/ui"))?)?;
    let mut sky = Sky::new();
    loop {
        overlay.update();
        for message in overlay.ui.take_messages() {
            match message.name.as_str() {
                "restart" => sky = Sky::new(),
                "quit" => return Ok(()),
                _ => {}
            }
        }
        if overlay.is_key_pressed(KeyCode::Escape) {
            overlay.ui.set_data("menu", "pause")?;
        }
        if overlay.is_mouse_button_pressed(MouseButton::Left) {
            sky.catch(mouse_position().into());
        }

        let ui = &mut overlay.ui;
        if ui.data("menu").is_nil() && sky.lives > 0 {
            let speed = ui.data("settings.speed").as_number().unwrap_or(1.0) as f32;
            sky.step(get_frame_time().min(0.1) * speed);
        }
        ui.set_data("game", Value::map([("score", sky.score), ("lives", sky.lives), ("most_lives", sky::LIVES)]))?;
        ui.take_diagnostics().iter().for_each(|fault| eprintln!("{fault}"));

        sky.draw(ui.data("settings.stars").is_truthy());
        overlay.draw();
        next_frame().await;
    }
}
