use crate::sandbox::Sandbox;

/// A Photoshop file of 2×2 grey pixels, with no layers.
fn photoshop_file(grey: u8) -> Vec<u8> {
    [&b"8BPS\0\x01\0\0\0\0\0\0\0\x01\0\0\0\x02\0\0\0\x02\0\x08\0\x01"[..], &[0; 14], &[grey; 4]].concat()
}

#[test]
fn an_import_is_a_project_and_can_be_updated() {
    let sandbox = Sandbox::new();
    for grey in [50, 200] {
        sandbox.file("界面.psd", photoshop_file(grey));
        assert!(sandbox.run("import 界面.psd -o ui").passed().out.contains("0 dropped and 0 approximated"));
        assert!(sandbox.run("check ui").passed().out.contains("no faults"));
        assert_eq!(
            sandbox.render("ui --size 3x1").pixels,
            [[grey, grey, grey, 255], [grey, grey, grey, 255], [0; 4]].concat()
        );
    }
}

#[test]
fn a_refused_import_says_why_and_writes_nothing() {
    let sandbox = Sandbox::with_project("");
    sandbox.file("a.psd", photoshop_file(0)).file("b.psd", "text");
    sandbox.run("import a.psd -o ui").failed(1, &["main.xml", "--overwrite"]);
    sandbox.run("import b.psd -o new").failed(1, &["b.psd", "not a Photoshop file"]);
    sandbox.run("import absent.psd -o new").failed(1, &["can't read `absent.psd`"]);
    sandbox.run("import ui -o new").failed(1, &["not a FairyGUI project"]);
    assert!(!sandbox.path("new").exists() && !sandbox.path("ui/art").exists());
    sandbox.run("import a.psd -o ui --overwrite").passed();
}
