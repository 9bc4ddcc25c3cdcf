//! Actions, pages, keys and editor scripts, where a play script alone is not enough.

use maodian_editor::Editor;

use crate::{Desk, play, read_script};

const LAYOUT: &str =
    "<Layout>\n  <Button id=\"a\" size=\"80 40\"/>\n  <Button id=\"b\" pos=\"0 60\" size=\"80 40\"/>\n</Layout>\n";
const TRUST: &str = "command(\"Trust this\") click('answer_trust')";

/// The example in the manual.
fn example() -> &'static str {
    let manual = include_str!("../../../../docs/editor/scripts.md");
    manual.split("```").nth(1).and_then(|block| block.strip_prefix("lua")).expect("the example")
}

fn desk_with_script(script: &str) -> Desk {
    let other = b"<Layout><Button/></Layout>";
    Desk::new(&[("main.xml", LAYOUT.as_bytes()), ("other.xml", other), (".editor/scripts/tidy.lua", script.as_bytes())])
}

fn has_script_commands(mut editor: Editor) -> bool {
    editor.update(0.0);
    editor.command_names().contains(&"script-1")
}

#[test]
fn the_pages_of_imported_controllers_are_switched_and_edited() {
    let package = br#"<packageDescription id="abcdefgh"><resources>
        <component id="c1" name="Window.xml" path="/" exported="true"/><component id="c2" name="Go.xml" path="/"/>
        <component id="c3" name="Main.xml" path="/" exported="true"/>
    </resources></packageDescription>"#;
    let window = br#"<component size="400,300">
        <controller name="c1" pages="0,,1,,2,,3,"/><controller name="tab" pages="0,buy,1,sell,2,mend"/>
        <displayList>
          <graph id="n1" name="box" xy="10,10" size="60,60" type="rect">
            <gearXY controller="c1" pages="1,2" values="100,10|100,10" default="10,10" tween="true"/>
          </graph>
          <text id="n2" name="note" xy="10,100" size="80,20" text="Note">
            <gearDisplay controller="c1" pages="1"/>
          </text>
          <component id="n3" name="go" src="c2" xy="10,200">
            <gearText controller="tab" pages="1" values="Sell" default="Buy"/><Button title="Buy" controller="tab" page="1"/>
          </component>
        </displayList></component>"#;
    let button = br#"<component size="100,30" extention="Button"><displayList>
        <text id="n1" name="title" xy="0,0" size="100,30" text=""/>
    </displayList><Button/></component>"#;
    let main = br#"<component size="400,300"><displayList>
        <component id="n1" name="window" src="c1" xy="0,0" controller="tab,1"/>
    </displayList></component>"#;
    let desk = Desk::new(&[
        ("game.fairy", b"<projectDescription/>"),
        ("assets/Shop/package.xml", package),
        ("assets/Shop/Window.xml", window),
        ("assets/Shop/Go.xml", button),
        ("assets/Shop/Main.xml", main),
    ]);
    let project = desk.0.path().join("imported");
    maodian_import::import(&desk.root(), &project, &Default::default(), &mut |_| {}).expect("the import");
    let mut editor = desk.start();
    editor.open(&project).expect("the imported project");
    play(editor, "controllers", &read_script("controllers"));
}

#[test]
fn random_behaviour_leaves_a_valid_file_and_undoes_to_the_same_bytes() {
    let seeds = std::env::var("MAODIAN_SEEDS").ok().and_then(|count| count.parse().ok()).unwrap_or(1);
    for seed in 1..=seeds {
        let script = format!("math.randomseed({seed}) {}", read_script("random_behaviour"));
        play(Desk::new(&[]).open(), "random_behaviour", &script);
    }
}

#[test]
fn the_manuals_editor_script_runs_as_one_step_once_it_is_trusted() {
    let desk = desk_with_script(example());
    let script = r#"
        local before = editor.text()
        has(ui.find("notice").text, "don't run until") same(ui.find("do_script_1"), nil)
        click("notice_fix") editor.picture("trust") click("answer_cancel") same(ui.find("do_script_1"), nil)
        command("Trust this") click("answer_trust")
        click(editor.row("a")) play.hold("ctrl") click(editor.row("b")) play.hold()
        command("Number the selection") answer("slot")
        has(editor.text(), '<Button id="slot2" pos="0 60" size="80 40">\n    <Label font-size="12" side="top-right" text="2"/>')
        play.key("ctrl+z") same(editor.text(), before)
        click("menu_project") click("menu_scripts") editor.picture("scripts") click("do_script_2")
        has(ui.find("notice").text, "3 buttons") has(editor.text("other.xml"), "ui/click")
        play.key("ctrl+z") same(editor.text(), before) lacks(editor.text("other.xml"), "ui/click")
        editor.write(".editor/scripts/tidy.lua", "editor.command { title = 'Newer', run = print }") play.wait(1.1)
        same(ui.find("do_script_1").text, "Newer") same(ui.find("do_script_2"), nil)
        command("New editor script") answer("more") has(editor.text(), "editor.command") same(#editor.problems(), 0)
        assert(ui.find("do_script_2"))"#;
    play(desk.open(), "editor-script", script);
}

#[test]
fn trust_is_the_users_own_for_one_folder_and_can_be_withdrawn() {
    let desk = desk_with_script(example());
    let files = || maodian::files::Vfs::new().with(maodian::files::Folder::new(desk.root())).walk_where(|_| true).ok();
    let before = files();
    assert!(!has_script_commands(desk.open()));
    let mut editor = play(desk.open(), "trust", TRUST);
    assert!(has_script_commands(desk.open()));
    assert_eq!(files(), before);

    let copy = desk_with_script(example());
    editor.open(&copy.root()).expect("the copy");
    assert!(!has_script_commands(editor));

    assert!(!has_script_commands(play(desk.open(), "distrust", "command('Stop trusting')")));
    assert!(!has_script_commands(desk.open()));
}

#[test]
fn a_script_that_fails_or_exceeds_a_limit_changes_nothing() {
    let cases = [
        ("error('boom')", "tidy.lua:3: boom"),
        ("editor.find('b'):set('no name', 1)", "tidy.lua:3: "),
        ("editor.find('b'):set('opacity', 'much')", "opacity"),
        ("editor.root('maodian.toml')", "not one of the project's XML layouts"),
        ("editor.root('../other.xml')", "not one of the project's XML layouts"),
        ("local b = editor.find('b') b:remove() b:get('id')", "no longer there"),
        ("local text = ('x'):rep(100 << 20)", "memory limit"),
        ("editor.find('b'):set('text', ('x'):rep(17 << 20))", "16 MiB"),
        ("while true do pcall(function() while true do end end) end", "time limit"),
    ];
    let desk = desk_with_script("editor.find('a')");
    let mut script = format!("{TRUST} has(editor.complaint(), 'while a command runs') local before = editor.text()");
    for (code, complaint) in cases {
        script += &format!(
            "\neditor.write('.editor/scripts/tidy.lua', [[editor.command {{ title = 'Break', run = function()
               editor.find('a'):remove() editor.root('other.xml'):add('Label')
               {code} end }}]])
             play.wait(1.1) command('Break') has(editor.complaint(), [[{complaint}]])
             same(editor.text(), before) lacks(editor.text('other.xml'), 'Label') same(ui.find('tool_undo').enabled, false)"
        );
    }
    play(desk.open(), "failing-scripts", &script);
}

#[test]
fn editor_scripts_are_neither_checked_nor_packed() {
    let desk = desk_with_script("editor.command { this is not Lua");
    play(desk.open(), "publish", "same(#editor.problems(), 0) editor.run('publish')");
    let pack = maodian::find_project(desk.root().join("dist/game.pack")).expect("the pack").vfs;
    assert!(pack.exists("main.xml") && !pack.exists(".editor/scripts/tidy.lua"));
}

#[test]
fn a_stray_backtick_is_a_problem_and_not_a_crash() {
    let script = r#"
        layout("a.xml", '<Button id="a" pos="20 20" size="80 40" text="{hero.`name}" on-click="ui.send(`x`)"/><Label text="{hero.level}"/>')
        editor.run("show-actions") pick("a") same(selected(), "a")
        assert(#editor.problems() >= 2)
        command("Fill in from bindings")
        same(editor.attribute("a", "on-click"), "ui.send(`x`)")
    "#;
    play(Desk::new(&[]).open(), "backtick", script);
}
