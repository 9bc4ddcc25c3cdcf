//! What the targets share.

use maodian_core::{Key, MouseButton, PadAction, Player, Pointer, Ui};
use maodian_vfs::Memory;

/// A sheet of 16×16 pixels.
pub fn png() -> Vec<u8> {
    maodian_sprites::encode_png(16, 16, &[200; 16 * 16 * 4])
}

/// Splits an input into files, at each line `--`.
pub fn split_files(mut bytes: &[u8]) -> Vec<&[u8]> {
    let mut files = Vec::new();
    while let Some(at) = bytes.windows(4).position(|window| window == b"\n--\n") {
        files.push(&bytes[..at]);
        bytes = &bytes[at + 4..];
    }
    files.push(bytes);
    files
}

/// A small UI with `a.png`, and with limits low enough that a slow input is a fault.
pub fn ui() -> Ui {
    let mut ui = Ui::new();
    maodian_widgets::register_all(&mut ui).expect("the types are sound");
    ui.set_system_fonts(false);
    ui.add_font(maodian_text::test_font()).expect("the font is sound");
    ui.files_mut().mount(Memory::new().with("a.png", png()));
    ui.resize(320, 240);
    let limits = ui.limits_mut();
    (limits.widgets, limits.load_elements, limits.load_text_bytes, limits.atlas_page) = (2000, 2000, 1 << 16, 512);
    ui
}

/// Uses whatever is on the screen, checks the picture's numbers, and prints every diagnostic to nowhere.
pub fn exercise(ui: &mut Ui) {
    let mut player = Player::new();
    player.frame(ui);
    player.click_at(ui, Pointer::Mouse, [24.0, 24.0], MouseButton::Primary);
    player.input(ui, |ui| {
        (ui.key_down(Key::Tab), ui.type_text("你a"), ui.pad(PadAction::Down), ui.pad(PadAction::Accept))
    });
    player.wheel(ui, [0.0, 1.0]);
    ui.update(0.6);
    for draw in ui.frame().draws() {
        assert!(draw.transform.iter().all(|number| number.is_finite()), "{draw:?}");
    }
    std::hint::black_box(ui.take_diagnostics().to_string());
}

/// Removes every widget, and checks that none is left anywhere.
pub fn clear(ui: &mut Ui) {
    let top: Vec<_> = ui.children(ui.root()).collect();
    top.into_iter().for_each(|widget| _ = ui.remove(widget));
    assert_eq!(ui.stats().widgets, 0);
}
