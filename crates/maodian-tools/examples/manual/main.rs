//! Writes the generated parts of the manual.
//!
//! With no argument it writes docs/reference. With `pictures [TEXT]` it draws the manual's pictures, or those whose
//! paths contain `TEXT`. Pictures with Chinese text need a font for it on the machine.

mod blocks;

use std::error::Error;
use std::path::Path;

use maodian_core::{Player, Ui};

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
    maodian_testing::save_png(&maodian_soft::SoftRenderer::new().render(ui.frame()), path);
    Ok(())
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
