//! The panels' arrangement, assets, sample data and translations.

use crate::studio::{run_with_art, showcase};
use crate::{Desk, play, read_script};

#[test]
fn assets_are_deleted_duplicated_filed_and_imported() {
    let desk = run_with_art("organizing");
    assert!(
        ["art/spare@2x.png", "art/spare-2@2x.png", "界面/plan.png"].iter().all(|path| desk.root().join(path).exists())
    );
}

#[test]
fn data_is_made_up_through_components_rows_and_messages() {
    run_with_art("inventing");
}

#[test]
fn text_is_extracted_exported_and_imported() {
    run_with_art("translating");
}

const FLOAT: &str = "click('tab_assets') editor.run('float-panel')
    local box = ui.find('float_group1').rect
    by(30, 10, box.x + 200, box.y + 16) click('close_right') click('close_right') play.wait(1.1)
    editor.write('place.txt', tostring(box.x + 30))";

#[test]
fn the_arrangement_is_remembered_and_a_damaged_one_is_replaced() {
    let desk = Desk::new(&[("main.xml", b"<Layout/>")]);
    drop(play(desk.open(), "arrange", FLOAT));
    let check =
        "same(ui.find('float_group1').rect.x, tonumber(editor.read('place.txt'))) same(ui.find('pane_right'), nil)";
    drop(play(desk.open(), "arranged", check));

    let file = desk.0.path().join("state/editor.ini");
    let settings = std::fs::read_to_string(&file).expect("the settings");
    std::fs::write(&file, settings.replace("\"Canvas\"", "{\"Group\":\"left\"}")).expect("a writable folder");
    play(desk.open(), "damaged", "same(ui.find('float_group1'), nil) same(ui.find('pane_right').rect.width, 300)");
}

/// A copy of the showcase, without its sample data.
fn bare_showcase() -> Desk {
    let desk = Desk::new(&[]);
    let files = maodian::find_project(showcase()).expect("the showcase").vfs;
    for path in files.walk().expect("its files").iter().filter(|path| !path.starts_with('.')) {
        desk.write(path, &files.read(path).expect("a file").bytes);
    }
    desk
}

#[test]
fn data_is_made_up_for_the_showcases_screens() {
    let desk = bare_showcase();
    let mut editor = desk.open();
    let names = std::env::var("MAODIAN_SCREENS").unwrap_or("hud bag auction".into());
    for name in names.split(' ') {
        editor.open_document(&format!("screens/{name}.xml")).expect("the screen");
        editor.run("invent-data").unwrap_or_else(|fault| panic!("{name}: {fault}"));
        let faults: Vec<_> =
            editor.stage.problems().iter().filter(|it| it.is_error()).map(ToString::to_string).collect();
        assert!(faults.is_empty(), "{name}: {}", faults.join("\n"));
        if name == "hud" {
            editor.update(0.0);
            let ui = &editor.stage.view.ui;
            assert!(ui.data("units[1].max_health").as_number() >= ui.data("units[1].health").as_number());
            assert!(desk.root().join(format!("art/faces/{}@2x.webp", ui.data("units[1].kind"))).exists());
        }
        editor.run("undo").expect("undo");
    }
}

#[test]
fn the_showcases_sample_data_fills_its_screens() {
    let desk = Desk::new(&[]);
    let mut editor = desk.start();
    editor.open(&showcase()).expect("the showcase");
    let script = "play.key('ctrl+p') answer('hud.xml') same(editor.value('power', 'text'), '4,496') editor.picture('showcase-hud')
        play.key('ctrl+p') answer('screens/bag.xml') same(editor.value('bag', 'visible'), true) editor.picture('showcase-bag')";
    play(editor, "showcase", script);
}

#[test]
fn random_docking_and_filing_keep_the_canvas_and_undo_to_the_same_files() {
    let seeds = std::env::var("MAODIAN_SEEDS").ok().and_then(|count| count.parse().ok()).unwrap_or(1);
    for seed in 1..=seeds {
        play(Desk::new(&[]).open(), "random", &format!("math.randomseed({seed}) {}", read_script("random_workspace")));
    }
}
