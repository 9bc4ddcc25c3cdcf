//! Importing from the start page.

use crate::{Desk, play, read_script};

/// A Photoshop file of 4×4 pixels in CMYK, with no layers and no profile.
fn flat_photoshop_file() -> Vec<u8> {
    let header = b"8BPS\0\x01\0\0\0\0\0\0\0\x04\0\0\0\x04\0\0\0\x04\0\x08\0\x04";
    [&header[..], &[0; 14], &[200; 64]].concat()
}

/// Runs a part of `tests/play/importing.lua`, which finds the sources' folder in `sources`.
fn run(desk: &Desk, part: &str) {
    let script = format!("sources = [[{}/]] {}\n{part}()", desk.root().display(), read_script("importing"));
    play(desk.start(), part, &script);
}

#[test]
fn a_photoshop_file_becomes_a_project() {
    let desk = Desk::new(&[("hud.psd", &flat_photoshop_file())]);
    run(&desk, "photoshop");
    assert!(desk.read("hud-ui/art/Background.png").starts_with(b"\x89PNG"));
}

#[test]
fn a_fairygui_project_becomes_a_project() {
    let package = br#"<packageDescription id="abcdefgh"><resources>
        <component id="c1" name="Window.xml" path="/" exported="true"/>
    </resources></packageDescription>"#;
    let window = br#"<component size="200,100"><displayList>
        <image id="n1" name="gone" src="missing" xy="0,0"/>
    </displayList></component>"#;
    let desk = Desk::new(&[
        ("old/Old.fairy", b"<projectDescription/>"),
        ("old/assets/Bag/package.xml", package),
        ("old/assets/Bag/Window.xml", window),
    ]);
    run(&desk, "fairygui");
    assert!(!desk.read("old-ui/Bag/Window.xml").is_empty());
}

#[test]
fn files_are_overwritten_only_when_asked() {
    let desk = Desk::new(&[("hud.psd", &flat_photoshop_file()), ("bad.psd", b"hello"), ("hud-ui/main.xml", b"mine")]);
    run(&desk, "refusals");
    assert_eq!(desk.read("hud-ui/main.xml"), b"mine");
    run(&desk, "overwriting");
    assert!(desk.read("hud-ui/main.xml").starts_with(b"<Layout"));
}
