//! A project with widget types of its own.

use crate::sandbox::Sandbox;

const SETTINGS: &str = r#"[widgets.Minimap]
properties = { zoom = "number" }

[widgets.Dot]
script = "widgets/dot.lua"
defaults = { size = 20 }
"#;

const DOT: &str =
    "return { draw = function(self, width, height) self:draw_image('widgets/dot.svg', 0, 0, width, height) end }";
const RED: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"><path d="M0 0h4v4h-4z" fill="red"/></svg>"#;

#[test]
fn the_commands_accept_them() {
    let sandbox = Sandbox::with_project(r#"<Dot/><Minimap pos="40 0" zoom="2"/>"#);
    sandbox.file("ui/maodian.toml", SETTINGS).file("ui/widgets/dot.lua", DOT).file("ui/widgets/dot.svg", RED);
    sandbox.run("check ui").passed();
    sandbox.run("pack ui --trim -o ui.pack").passed();
    assert_eq!(sandbox.render("ui.pack --size 160x60").pixel(10, 10), [255, 0, 0, 255]);
    sandbox.run("new --editor-files ui").passed();
    assert!(String::from_utf8_lossy(&sandbox.read("ui/.maodian/maodian.lua")).contains("---@class Minimap"));

    sandbox.file("ui/main.xml", "<Layout>\n<Minimap zom='2'/></Layout>");
    sandbox.run("check ui").failed(1, &["main.xml:2", "did you mean `zoom`?"]);
}
