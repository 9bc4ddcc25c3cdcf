//! Renaming, moving and finding uses, and the problems of a whole project.

use crate::studio::picture;
use crate::{Desk, play};

const PARTS: &str = r#"<Layout>
  <Style name="gold" color="gold"/>
  <Component name="Slot" count="0"><Button size="40 40"><Label id="label" text="{count}" style="gold"/></Button></Component>
</Layout>"#;
const MAIN: &str = r#"<Layout>
  <Import src="parts.xml"/>
  <Slot id="first" count="2" pos="100 100"/>
  <Image id="coin" src="coin.png" to="first" side="right"/>
  <Image src="icons.xml#gem" pos="300 100"/>
  <Label id="title" text="@title" style="gold" tooltip="coin.png"/>
  <Timeline name="intro"><Track target="coin" property="opacity" from="0" duration="1s"/></Timeline>
  <Script>ui.find("first").count = 3 ui.play("intro") ui.find("first/label").bold = true</Script>
</Layout>"#;
const BAG: &str = r#"<Layout>
  <Import src="../parts.xml"/>
  <Slot count="5" on-click="ui.find('main:first'):focus()"/>
  <Image src="../coin.png"/>
  <Image src="../icons.xml#gem"/>
  <Label text="{msg('title')}" style="gold"/>
</Layout>"#;
const ATLAS: &str =
    r#"<TextureAtlas imagePath="icons.png"><SubTexture name="gem" x="0" y="0" width="8" height="8"/></TextureAtlas>"#;
const TEXTS: [(&str, &str); 6] = [
    ("parts.xml", PARTS),
    ("main.xml", MAIN),
    ("screens/bag.xml", BAG),
    ("icons.xml", ATLAS),
    ("languages/en.ftl", "title = Bag\n"),
    ("languages/fr.ftl", "title = Sac\n"),
];

fn desk() -> Desk {
    let desk = Desk::new(&TEXTS.map(|(path, text)| (path, text.as_bytes())));
    for path in ["coin.png", "coin@2x.png", "icons.png"].iter() {
        desk.write(path, &picture([8, 8], [220, 170, 40, 255]));
    }
    desk
}

fn assert_untouched(desk: &Desk) {
    for (path, text) in TEXTS {
        assert_eq!(String::from_utf8_lossy(&desk.read(path)), text, "{path}");
    }
    assert!(desk.root().join("coin.png").exists() && desk.root().join("coin@2x.png").exists());
}

#[test]
fn each_kind_is_renamed_with_its_uses_and_undone() {
    let desk = desk();
    let script = r#"
        local function clean() same(editor.problems()[1], nil) end
        local function undo() play.key("ctrl+z") play.frame() clean() end
        local function bag() return editor.read("screens/bag.xml") end
        clean()
        click(editor.row("first")) play.key("f2") play.frame() same(#ui.data.effects.rows, 4)
        play.type("front") play.frame() has(ui.data.effects.summary, "5 places") editor.picture("editor-rename")
        play.key("enter") play.frame() clean()
        has(bag(), "main:front") has(editor.read("main.xml"), 'ui.find("front/label")') same(selected(), "front") undo()

        click(editor.row("intro")) play.key("f2") answer("opening") clean()
        has(editor.text(), 'ui.play("opening")') has(editor.read("main.xml"), "intro") undo()

        click(editor.row("first")) field("count", "rename") answer("amount") clean()
        has(bag(), 'amount="5"') has(editor.read("parts.xml"), "{amount}") has(editor.text(), ".amount = 3") undo()

        click("add_Slot", "right") play.wait(0.3) editor.picture("palette-menu") click("component_rename") answer("Cell") clean()
        has(bag(), "<Cell ") play.frame() assert(ui.find("add_Cell")) undo()

        click(asset("gem")) play.key("f2") answer("ruby") clean()
        has(bag(), "icons.xml#ruby") has(editor.read("icons.xml"), 'name="ruby"') undo()

        click(asset("coin.png")) play.key("f2") answer("art/money.png") clean()
        has(bag(), "../art/money.png") has(editor.text(), 'tooltip="coin.png"') undo()

        editor.run("show-languages") click(showing("title", "messages")) play.key("f2") play.type("heading") play.frame()
        editor.run("language-chinese") play.type("s") play.frame() editor.picture("rename-message") editor.run("language-english")
        play.key("enter") play.frame() clean()
        same(editor.read("languages/fr.ftl"), "headings = Sac\n") has(bag(), "msg('headings')") undo()

        play.key("ctrl+p") answer("parts.xml") click(editor.row("gold")) set("name", "rare") clean()
        has(bag(), 'style="rare"') undo()
        click(editor.row("Slot")) set("name", "Cell") clean() has(editor.read("main.xml"), "<Cell ") undo()
        play.key("ctrl+y") play.frame() has(bag(), "<Cell ") undo()
    "#;
    play(desk.open(), "kinds", script);
    assert_untouched(&desk);
}

#[test]
fn a_name_in_the_source_is_renamed_and_its_uses_are_found() {
    let desk = desk();
    let script = r#"
        click(editor.row("first")) play.key("shift+f12") play.frame() same(#ui.data.picker.rows, 4) editor.picture("uses")
        answer("bag") same(editor.path(), "screens/bag.xml") same(selected(), "Slot")
        editor.run("show-source") click("source") play.key("ctrl+home") play.key("down") play.key("end")
        for _ = 1, 5 do play.key("left") end
        play.key("f2") answer("lib/parts.xml")
        has(editor.text(), "../lib/parts.xml") has(editor.read("main.xml"), '"lib/parts.xml"') same(#editor.problems(), 0)
    "#;
    play(desk.open(), "source", script);
}

#[test]
fn a_folder_moves_with_its_tabs_their_unsaved_work_and_their_history() {
    let desk = desk();
    desk.write(".editor/slices.toml", b"\"screens/frame.png\" = \"4\"\n");
    desk.write(".editor/mockups/screens/bag.xml.png", &picture([8, 8], [0, 0, 0, 255]));
    let script = r#"
        play.key("ctrl+p") answer("bag.xml") click(editor.row("Label")) set("rotate", "5")
        editor.run("show-assets") click(showing("screens", "assets")) play.key("f2") play.type("ui/windows") play.frame()
        has(ui.data.effects.summary, "with your edits to screens/bag.xml") editor.picture("rename-folder")
        play.key("enter") play.frame()
        same(editor.path(), "ui/windows/bag.xml") same(selected(), "Label") same(#editor.problems(), 0)
        has(editor.read("ui/windows/bag.xml"), 'rotate="5"') has(editor.text(), "../../coin.png")
        has(editor.read(".editor/slices.toml"), "ui/windows/frame.png") same(ui.find("mockup").visible, true)
        play.key("ctrl+z") play.frame() same(editor.path(), "screens/bag.xml") has(editor.text(), 'rotate="5"')
        has(editor.read(".editor/slices.toml"), "screens/frame.png")
        play.key("ctrl+z") play.key("ctrl+s") play.frame()
    "#;
    play(desk.open(), "folder", script);
    assert_untouched(&desk);
}

#[test]
fn undo_never_takes_later_work() {
    let desk = desk();
    let script = r#"
        local function refused(why) play.key("ctrl+z") play.frame() has(editor.complaint(), why) has(editor.text(), "money") end
        click(asset("coin.png")) play.key("f2") answer("money.png")

        local renamed = editor.read("screens/bag.xml")
        editor.write("screens/bag.xml", renamed .. "<!-- later -->")
        refused("bag.xml") has(editor.read("screens/bag.xml"), "later")
        editor.write("screens/bag.xml", renamed)

        editor.write("shop.xml", '<Layout><Image src="money.png"/></Layout>')
        refused("shop.xml")
        editor.write("shop.xml", "<Layout/>")

        play.key("ctrl+p") answer("bag.xml") click(editor.row("Label")) set("rotate", "5")
        play.key("ctrl+p") answer("main.xml") refused("bag.xml")
        play.key("ctrl+p") answer("bag.xml") play.key("ctrl+z") play.frame()
        play.key("ctrl+p") answer("main.xml") play.key("ctrl+z") play.frame()
        has(editor.text("screens/bag.xml"), "../coin.png") same(#editor.problems(), 0)
    "#;
    play(desk.open(), "later", script);
    assert_untouched(&desk);
}

#[test]
fn a_move_that_cannot_be_written_everywhere_changes_nothing() {
    let desk = desk();
    let file = desk.root().join("screens/bag.xml");
    let mut permissions = std::fs::metadata(&file).expect("the file").permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&file, permissions).expect("the file");
    let script = r#"click(asset("coin.png")) play.key("f2") answer("art/money.png") has(editor.complaint(), "bag.xml")
        editor.picture("rename-refused") has(editor.text(), 'src="coin.png"')"#;
    play(desk.open(), "read-only", script);
    assert_untouched(&desk);
}

#[test]
fn what_cannot_be_followed_is_shown_first() {
    let desk = desk();
    desk.write("art/gem.png", &picture([8, 8], [0, 0, 0, 255]));
    desk.write("shop.xml", br#"<Layout><Image src="art/{kind}.png"/><Image src="art/gem.png"/></Layout>"#);
    let script = r#"click(asset("gem.png")) play.key("f2") play.type("gem.png") play.frame()
        local first = ui.data.effects.rows[1]
        same(first.warning, true) same(first.place, "shop.xml:1") editor.picture("rename-unfollowed")
        play.key("escape") play.frame()"#;
    play(desk.open(), "unfollowed", script);
    assert!(desk.root().join("art/gem.png").exists());
}

#[test]
fn a_file_in_another_encoding_keeps_it() {
    let gbk = |id: &str| {
        let start = b"<?xml version=\"1.0\" encoding=\"GBK\"?>\r\n<Layout><Label text=\"\xb5\xc7\xc2\xbc\" id=\"";
        [start, id.as_bytes(), b"\"/></Layout>"].concat()
    };
    let desk = Desk::new(&[("main.xml", &gbk("a")), ("bag.xml", br#"<Layout><Label to="main:a"/></Layout>"#)]);
    let editor = play(desk.open(), "gbk", "click(editor.row('a')) play.key('f2') answer('ok') same(selected(), 'ok')");
    assert_eq!(desk.read("main.xml"), gbk("ok"));
    play(editor, "gbk-undone", "play.key('ctrl+z') play.frame() same(selected(), 'a')");
    assert_eq!(desk.read("main.xml"), gbk("a"));
}

#[test]
fn problems_are_the_whole_projects_and_a_click_goes_there() {
    let desk = desk();
    desk.write("logic.lua", b"local x = 1\nui.open('nope.xml')\n");
    let script = r#"
        local function row(place)
          for number, row in ipairs(ui.data.problems.rows) do
            if row.place:find(place, 1, true) then return ui.find("problems"):row(number) end
          end
        end
        editor.write("screens/bag.xml", '<Layout>\n<Label/>\n<Label id="lost" style="silver"/></Layout>')
        editor.run("show-problems") play.wait(2) editor.picture("problems")
        same(#ui.data.problems.rows, 2) same(#editor.problems("main.xml"), 0)
        click(row("screens/bag.xml:3:")) same(editor.path(), "screens/bag.xml") same(selected(), "lost")
        set("style", "") play.wait(1) same(#ui.data.problems.rows, 1)
        click(row("logic.lua:2:")) same(editor.path(), "logic.lua") editor.picture("problem-in-script")
        click("source") play.key("ctrl+a") play.key("backspace") play.wait(1) same(#ui.data.problems.rows, 0)
        editor.write("case.xml", '<Layout><Image src="Coin.png"/></Layout>') editor.run("open-layout") answer("case.xml")
        same(editor.path(), "case.xml") play.wait(1) same(#ui.data.problems.rows, 1)
    "#;
    play(desk.open(), "problems", script);
}

#[test]
fn a_deleted_widget_takes_its_tracks_in_every_file() {
    let track = |target: &str| format!(r#"<Track target="{target}" property="opacity" from="0" duration="1s"/>"#);
    let bag = format!(
        r#"<Layout><Component name="Slot"><Panel><Label id="label"/></Panel></Component>
        <Panel id="box"><Slot id="slot"/></Panel><Label id="stays"/><Timeline>{}{}{}</Timeline></Layout>"#,
        track("box"),
        track("slot/label"),
        track("stays")
    );
    let main =
        format!(r#"<Layout><Import src="bag.xml"/><Timeline>{}{}</Timeline></Layout>"#, track("slot"), track("stays"));
    let desk = Desk::new(&[("main.xml", main.as_bytes()), ("bag.xml", bag.as_bytes())]);
    let script = r#"
        local function tracks(path) return select(2, editor.text(path):gsub("<Track", "")) end
        play.key("ctrl+p") answer("bag.xml")
        for id, left in pairs { box = "1 1", label = "2 2" } do
          click(editor.row(id)) play.key("delete") play.frame()
          same(tracks("bag.xml") .. " " .. tracks("main.xml"), left) same(#editor.problems(), 0)
          play.key("ctrl+z") play.frame() same(tracks("bag.xml") + tracks("main.xml"), 5)
        end
        click(editor.row("box")) editor.run("ungroup") same(tracks("bag.xml"), 2)
        click(editor.row("slot")) play.key("delete") play.frame() same(tracks("main.xml"), 1)
        play.key("ctrl+w") click("answer_discard") same(tracks("main.xml"), 2)
    "#;
    play(desk.open(), "tracks", script);
}
