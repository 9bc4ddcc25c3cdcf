use serde_json::json;

use crate::sandbox::Sandbox;

const COUNTER: &str = r#"<Panel id="box" size="400 200" side="center">
  <Button id="ok" side="bottom" pos="0 -16" size="120 40" text="OK" on-click="self.text = 'Done'"/>
  <Label visible="false" text="Да"/>
</Panel>"#;

#[test]
fn the_tree_is_listed_in_order() {
    let tree = Sandbox::with_project(COUNTER).inspect("ui");
    assert_eq!((&tree["size"], &tree["scale"]), (&json!([1280, 720]), &json!(1)));
    let [panel, button, label] = &tree["widgets"].as_array().unwrap()[..] else { panic!("{tree}") };
    assert_eq!(
        *panel,
        json!({ "id": "box", "type": "Panel", "parent": null, "rect": [440, 260, 400, 200], "visible": true })
    );
    for (name, value) in [("parent", json!(0)), ("rect", json!([580, 404, 120, 40])), ("text", json!("OK"))] {
        assert_eq!(button[name], value);
    }
    assert_eq!((&label["id"], &label["visible"], &label["text"]), (&json!(null), &json!(false), &json!("Да")));
    assert_eq!((&tree["stats"]["widgets"], &tree["stats"]["draw_calls"]), (&json!(3), &json!(1)));
}

#[test]
fn rectangles_are_in_logical_units() {
    let sandbox = Sandbox::with_project(COUNTER);
    let tree = sandbox.inspect("ui --size 1000x500 --scale 1.25");
    assert_eq!((&tree["size"], &tree["scale"]), (&json!([1000, 500]), &json!(1.25)));
    assert_eq!(tree["widgets"][0]["rect"], json!([200, 100, 400, 200]));

    sandbox.file("ui/maodian.toml", "[screen]\ndesign = [400, 200]\nfit = \"contain\"");
    let tree = sandbox.inspect("ui --size 800x600");
    assert_eq!((&tree["scale"], &tree["widgets"][0]["rect"]), (&json!(2), &json!([0, 50, 400, 200])));
}

#[test]
fn ids_are_as_find_takes_them() {
    let sandbox = Sandbox::with_project(
        r#"<Component name="Slot"><Panel><Label id="count"/></Panel></Component>
<Slot id="first"/><Script>ui.open("bag.xml")</Script>"#,
    );
    sandbox.file("ui/bag.xml", r#"<Layout><Label id="gold"/></Layout>"#);
    let tree = sandbox.inspect("ui");
    let ids: Vec<_> = tree["widgets"].as_array().unwrap().iter().map(|widget| &widget["id"]).collect();
    assert_eq!(ids, ["first", "first/count", "bag:gold"]);
}

#[test]
fn a_play_script_runs_first_and_prints_to_standard_error() {
    let sandbox = Sandbox::with_project(COUNTER);
    sandbox.file("play.lua", "print(play.click('ok')) play.wait(1)");
    assert_eq!(sandbox.run("inspect ui --play play.lua").passed().err, "true\n");
    let tree = sandbox.inspect("ui --play play.lua");
    assert_eq!(tree["widgets"][1]["text"], "Done");
    for counter in ["laid_out", "painted", "uploaded_bytes"] {
        assert_eq!(tree["stats"][counter], 0, "{counter}");
    }
}

#[test]
fn stats_are_of_the_last_frame() {
    let sandbox = Sandbox::with_project(COUNTER);
    assert_ne!(sandbox.inspect("ui")["stats"]["painted"], 0);
    for script in ["ui.find('ok').text = 'No' play.frame()", "play.frame() ui.find('ok').text = 'No'"] {
        let tree = sandbox.file("play.lua", script).inspect("ui --play play.lua");
        assert_eq!(tree["stats"]["painted"], 1, "{script}");
    }
}

#[test]
fn after_a_handlers_error_the_script_goes_on_and_the_status_is_1() {
    let sandbox = Sandbox::with_project(r#"<Button id="ok" text="OK" on-click="missing()"/>"#);
    sandbox.file("play.lua", "play.click('ok')\nui.find('ok').text = 'later'");
    let run = sandbox.run("inspect ui --play play.lua").failed(1, &["ui/main.xml:2:", "missing"]);
    assert!(run.out.contains("\"later\""), "{}", run.out);
    sandbox.file("play.lua", "\nplay.click('okk')");
    sandbox.run("inspect ui --play play.lua").failed(1, &["play.lua:2", "did you mean `ok`?"]);
}

#[test]
fn the_three_spellings_agree() {
    let sandbox = Sandbox::new();
    sandbox.file("a.xml", r#"<Layout><Button id="ok" size="120 40" text="OK"/></Layout>"#);
    sandbox.file("a.lua", r#"return Layout { Button { id = "ok", size = { 120, 40 }, text = "OK" } }"#);
    sandbox.file(
        "a.json",
        r#"{ "type": "Layout", "children": [{ "type": "Button", "id": "ok", "size": [120, 40], "text": "OK" }] }"#,
    );
    assert_eq!(sandbox.inspect("a.xml"), sandbox.inspect("a.lua"));
    assert_eq!(sandbox.inspect("a.xml"), sandbox.inspect("a.json"));
}

#[test]
fn a_font_given_is_the_fallback() {
    let sandbox = Sandbox::with_project(r#"<Label text="背包背包" font-size="20"/>"#);
    sandbox.file("cjk.ttf", maodian_text::test_font());
    let run = sandbox.run("inspect ui --font cjk.ttf").passed();
    assert_eq!(run.err, "");
    assert!(run.out.contains("\"rect\": [0,0,80,"), "{}", run.out);
}
