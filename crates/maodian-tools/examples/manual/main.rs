//! Writes the generated parts of the manual.
//!
//! With no argument it writes docs/reference. With `pictures [TEXT]` it draws the manual's pictures, or those whose
//! paths contain `TEXT`. Pictures with Chinese text need a font for it on the machine.

mod blocks;

use std::error::Error;
use std::path::Path;

use maodian_core::{Modifiers, MouseButton, Player, Pointer, Ui};

use self::blocks::Block;

/// Long enough for transitions and tooltips.
const SECONDS: f64 = 1.0;

fn new_ui() -> maodian_core::Result<Ui> {
    let mut ui = Ui::new();
    maodian_widgets::register_all(&mut ui)?;
    maodian_lua::install(&mut ui);
    Ok(ui)
}

fn draw(block: &Block, [width, height]: [u32; 2], path: &Path) -> Result<(), Box<dyn Error>> {
    let mut ui = new_ui()?;
    ui.files_mut().mount(blocks::art());
    ui.resize(width, height);
    ui.open_text(
        "backdrop.xml",
        r#"<Layout><Panel layer="world" hit="none" background="{palette.window}"/></Layout>"#,
    )?;
    ui.open_text("main.xml", &block.xml)?;
    Player::new().wait(&mut ui, SECONDS);
    let faults = ui.take_diagnostics();
    if !faults.is_empty() {
        return Err(format!("{}:{}\n{faults}", block.page.display(), block.line).into());
    }
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    save(&ui, path);
    Ok(())
}

/// The inspector over a new project.
fn draw_inspector() -> Result<(), Box<dyn Error>> {
    let mut ui = new_ui()?;
    let mut player = Player::new();
    let root = blocks::repository();
    ui.resize(1280, 720);
    // From there, the picture shows no path of this machine.
    std::env::set_current_dir(root.join("crates/maodian-cli/starter"))?;
    ui.open_project(maodian_vfs::Folder::new(".").into(), None)?;
    maodian_tools::show_inspector(&mut ui, true);
    player.wait(&mut ui, SECONDS);
    let button = ui.descendants(ui.root()).find(|widget| ui.type_name(*widget) == Some("Button")).ok_or("no button")?;
    ui.set_modifiers(Modifiers::CTRL | Modifiers::SHIFT);
    player.click(&mut ui, button)?;
    ui.set_modifiers(Modifiers::empty());
    player.click_at(&mut ui, Pointer::Mouse, [1000.0, 700.0], MouseButton::Primary);
    player.type_text(&mut ui, "self.rect");
    player.key(&mut ui, "enter")?;
    player.wait(&mut ui, SECONDS);
    save(&ui, &root.join("docs/pictures/inspector.png"));
    Ok(())
}

fn save(ui: &Ui, path: &Path) {
    maodian_testing::save_png(&maodian_soft::SoftRenderer::new().render(ui.frame()), path);
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    match (arguments.next().as_deref(), arguments.next().unwrap_or_default()) {
        (None, _) => {
            let folder = blocks::repository().join("docs/reference");
            std::fs::create_dir_all(&folder)?;
            for (name, text) in maodian_tools::reference::pages(&new_ui()?) {
                std::fs::write(folder.join(name), text)?;
            }
        }
        (Some("pictures"), wanted) => {
            if "inspector".contains(&wanted) {
                draw_inspector()?;
            }
            for block in blocks::all()? {
                let picture = block.picture.as_ref().filter(|(_, path)| path.to_string_lossy().contains(&wanted));
                if let Some(Err(error)) = picture.map(|(size, path)| draw(&block, *size, path)) {
                    eprintln!("{error}");
                    std::process::exit(1);
                }
            }
        }
        _ => return Err("usage: manual [pictures [TEXT]]".into()),
    }
    Ok(())
}
