use crate::sandbox::Sandbox;

fn project() -> Sandbox {
    let sandbox = Sandbox::with_project(r#"<Image src="art/a.png" size="16 16"/><Script src="main.lua"/>"#);
    let pixels: Vec<u8> = (0..64).flat_map(|at| [at * 4, 0, 255 - at, 255]).collect();
    sandbox.file("ui/art/a.png", maodian_sprites::encode_png(8, 8, &pixels));
    sandbox.file("ui/main.lua", "ui.screen:add(ui.create('Label', { id = 'hi', text = 'Hi', side = 'right' }))");
    sandbox.file("ui/tests/a.lua", "assert(ui.find('hi'))");
    sandbox
}

#[test]
fn a_pack_is_reproducible_and_serves_every_command() {
    let sandbox = project();
    assert!(sandbox.run("pack ui -o a.pack").passed().out.contains("1 image on 1 page"));
    sandbox.run("pack ui/main.xml -o b.pack").passed();
    assert_eq!(sandbox.read("a.pack"), sandbox.read("b.pack"));
    assert_eq!(sandbox.render("a.pack --size 64x32"), sandbox.render("ui --size 64x32"));
    sandbox.run("check a.pack").passed();
    sandbox.run("inspect a.pack --play ui/tests/a.lua").passed();
}

#[test]
fn what_is_left_out_is_listed() {
    let sandbox = project();
    sandbox.file("ui/hero.psd", "").file("ui/spare.png", sandbox.read("ui/art/a.png"));
    let out = sandbox.run("pack ui -o a.pack --trim").passed().out;
    let listed = "left out hero.psd (not a UI file)\nleft out spare.png (unused)\nleft out tests/a.lua (a test)\n";
    assert!(out.starts_with(listed) && out.contains("`[pack] include`"), "{out}");
    sandbox.file("ui/maodian.toml", "[pack]\ninclude = ['tests']").run("pack ui -o a.pack").passed();
    sandbox.run("test a.pack").passed();
}

#[test]
fn a_file_of_the_project_is_not_written_over() {
    let sandbox = project();
    let before = sandbox.read("ui/main.xml");
    sandbox.run("pack ui -o ui/main.xml").failed(1, &["the project's file `main.xml`"]);
    assert_eq!(sandbox.read("ui/main.xml"), before);
}

#[test]
fn a_pack_written_into_the_project_does_not_hold_itself() {
    let sandbox = project();
    sandbox.run("pack ui -o ui/ui.pack").passed();
    let first = sandbox.read("ui/ui.pack");
    sandbox.run("pack ui -o ui/ui.pack").passed();
    assert_eq!(sandbox.read("ui/ui.pack"), first);
}

#[test]
fn a_fault_leaves_the_old_pack() {
    let sandbox = project();
    sandbox.file("a.pack", "old").file("ui/main.lua", "if");
    sandbox.run("pack ui -o a.pack").failed(1, &["ui/main.lua:1", "nothing was packed"]);
    assert_eq!(sandbox.read("a.pack"), b"old");
}

#[test]
fn a_truncated_pack_is_a_clear_error() {
    let sandbox = project();
    sandbox.run("pack ui -o a.pack").passed();
    let bytes = sandbox.read("a.pack");
    sandbox.file("a.pack", &bytes[..bytes.len() / 2]).run("inspect a.pack").failed(1, &["a.pack", "truncated"]);
}
