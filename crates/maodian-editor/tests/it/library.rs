//! Components in files of their own: making, moving, swapping and detaching them, and their thumbnails.

use maodian::soft::SoftRenderer;
use maodian_editor::Editor;

use crate::studio::{picture, showcase};
use crate::{Desk, play};

const SCREEN: &str = r##"<Layout>
  <Palette rare="#c98cff"/>
  <Style name="base" radius="6"/>
  <Style name="framed" style="base" border="2 {palette.rare}"/>
  <Style name="unrelated" bold="true"/>
  <Component name="Badge" count="0"><Label text="{count}" side="bottom-right"/></Component>
  <!-- One place in the bag. -->
  <Component name="ItemSlot" icon="art/gem.png">
    <Button size="48 48" style="framed" on-click="self.background = 'screens/art/gem.png'">
      <Image src="{icon}" side="center"/>
      <Badge count="3"/>
    </Button>
  </Component>
  <Component name="Buy"><Button text="Buy" on-click="purchase()"/></Component>
  <Dialog id="bag" title="Bag" size="300 200"><ItemSlot id="first"/><Buy/></Dialog>
  <Script>function purchase() end</Script>
</Layout>
"##;

fn desk(main: &str) -> Desk {
    let desk = Desk::new(&[("main.xml", main.as_bytes()), ("screens/bag.xml", SCREEN.as_bytes())]);
    desk.write("screens/art/gem.png", &picture([24, 24], [40, 200, 160, 255]));
    desk
}

fn pixels(editor: &mut Editor) -> Vec<u8> {
    editor.update(0.0);
    SoftRenderer::new().render(editor.stage.view.ui.update(0.0)).pixels
}

#[test]
fn a_component_of_a_screen_comes_without_the_screen() {
    let desk = desk("<Layout>\n</Layout>\n");
    let script = r#"
        carry("add_ItemSlot", editor.point(300, 200)) editor.picture("dragged-in")
        has(editor.text(), '<Import src="components/item_slot.xml"/>') lacks(editor.text(), "bag")
        same(pcall(editor.value, "bag", "visible"), false) same(editor.problems()[1], nil)
        local own = editor.text("components/item_slot.xml")
        has(own, "One place") has(own, '"framed"') has(own, '"base"') has(own, "rare=") lacks(own, "unrelated")
        has(own, 'icon="../screens/art/gem.png"') has(own, "= 'screens/art/gem.png'") has(own, '<Import src="badge.xml"/>')
        play.key("ctrl+z") play.frame() same(editor.text("components/item_slot.xml"), nil)
        play.key("ctrl+y") play.key("ctrl+s") play.frame()
        has(editor.read("screens/bag.xml"), "../components/item_slot.xml") has(editor.read("components/badge.xml"), "Badge")

        carry("add_Buy", editor.point(500, 200)) has(editor.complaint(), "purchase") lacks(editor.text(), "Buy")
        play.key("ctrl+z") play.frame() same(editor.problems()[1], nil)
    "#;
    play(desk.open(), "drag-in", script);
    assert_eq!(desk.read("screens/bag.xml"), SCREEN.as_bytes());
    assert!(!desk.root().join("components/item_slot.xml").exists());
}

#[test]
fn a_component_moves_to_a_file_and_its_screen_looks_the_same() {
    let desk = desk("<Layout/>");
    desk.write("lib/parts.xml", b"<Layout>\r\n\t<Style name='x'/>\r\n</Layout>\r\n");
    let mut editor = play(desk.open(), "before", "play.key('ctrl+p') answer('bag.xml')");
    let before = pixels(&mut editor);
    let script = r#"
        click(editor.row("first")) command("Move the component") answer("screens/bag2") play.key("ctrl+z")
        command("Move the component") answer("lib/parts.xml") play.key("ctrl+s") play.frame()
        has(editor.read("lib/parts.xml"), '\r\n\t<Component name="ItemSlot"') lacks(editor.text(), 'name="ItemSlot"')
        same(editor.problems()[1], nil) same(editor.read("screens/bag2.xml"), nil)
        click("add_ItemSlot", "right") click("component_move") answer("screens/bag.xml")
        has(ui.find("question_fault").text, "Choose another") editor.picture("move-component") play.key("escape")
    "#;
    assert!(pixels(&mut play(editor, "move", script)) == before);
}

#[test]
fn a_new_component_gets_a_file_unless_its_handlers_need_this_one() {
    let main = r#"<Layout>
  <Panel id="card" pos="40 40" size="90 60"><Image id="face" src="screens/art/gem.png"/></Panel>
  <Button id="go" pos="200 40" text="Go" on-click="start()"/>
  <Script>function start() ui.find("face").visible = false end</Script>
</Layout>"#;
    let script = r#"
        click(editor.row("card")) command("Make a component") answer("Card") same(selected(), "card")
        has(editor.text(), 'ui.find("card/face")') has(editor.text("components/card.xml"), '"../screens/art/gem.png"')
        twice(editor.at("card", 0.6, 0.6)) same(editor.path(), "components/card.xml") click("mode_done")
        play.key("ctrl+s") play.frame() has(editor.read("components/card.xml"), 'name="Card"')
        click(editor.row("go")) command("Make a component") answer("Go")
        has(editor.text(), '<Component name="Go">') has(ui.find("notice").text, "start") same(editor.problems()[1], nil)
        play.key("ctrl+z") play.frame()

        editor.write("shop.xml", '<Layout><Import src="components/card.xml"/><Card/></Layout>')
        play.key("ctrl+z") play.frame() has(editor.complaint(), "shop.xml")
        editor.write("shop.xml", "<Layout/>")
        play.key("ctrl+z") play.frame() same(editor.read("components/card.xml"), nil) same(editor.problems()[1], nil)
    "#;
    let desk = desk(main);
    play(desk.open(), "make", script);
    assert_eq!(desk.read("main.xml"), main.as_bytes());
}

#[test]
fn long_and_deeply_nested_scripts_are_read_for_their_globals() {
    let nested = |depth: usize| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    let main =
        r#"<Layout><Button id="go" on-click="start()"/><Script src="deep.lua"/><Script src="too_deep.lua"/></Layout>"#;
    let desk = desk(main);
    desk.write("deep.lua", format!("-- a <comment>\rfunction start() return {} end", nested(150)).as_bytes());
    desk.write("too_deep.lua", format!("x = {}", nested(100_000)).as_bytes());
    let script =
        r#"click(editor.row("go")) command("Make a component") answer("Go") has(ui.find("notice").text, "start")"#;
    play(desk.open(), "deep", script);
}

#[test]
fn a_swapped_instance_keeps_what_the_new_component_takes() {
    let main = r#"<Layout>
  <Component name="Chip" icon="" level="1"><Button size="30 30"/></Component>
  <Chip id="a" pos="40 40" icon="screens/art/gem.png" level="3" on-click="print(1)"><Label text="!"/></Chip>
</Layout>"#;
    let script = r#"
        click(editor.row("a")) command("Swap the component") editor.picture("swap") answer("ItemSlot")
        has(editor.text(), '<ItemSlot id="a" pos="40 40" icon="screens/art/gem.png" on-click="print(1)"><Label text="!"/></ItemSlot>')
        has(ui.find("notice").text, "level") same(rect("a"), "40 40 48 48") same(editor.problems()[1], nil)
    "#;
    play(desk(main).open(), "swap", script);
}

#[test]
fn a_detached_instance_has_the_same_pixels_and_behaves_the_same() {
    let parts = r#"<Layout>
  <Component name="Offer" name-text="" price="0" is-new="false" icon="art/gem.png" stack="{nil}" volume="0">
    <Button id="root" size="160 70" on-click="ui.send('buy', price) ui.find('label').bold = true">
      <Label id="label" text="{name_text}: {price * 2}{if(is_new, '!')}" top="root.top"/>
      <Image src="{icon}" left="label.right+4" visible="{price > 1}"/>
      <RichText markup="{name_text}" top="20"/>
      <Label text="@cost" top="40"/>
      <Label text="@cost.5 { price } {'}'}" top="54"/>
      <Label text="{stack.count or msg('cost')}" top="40" left="90"/>
      <Slider id="slider" value="{volume}" width="40" side="right"/>
      <Children/>
      <When if="{is_new}" border="2 gold"/>
    </Button>
  </Component>
  <Component name="Pair" word="x"><Label text="{word}"/><Offer name-text="{word}" top="20"/></Component>
</Layout>"#;
    let main = r#"<Layout>
  <Import src="screens/parts.xml"/>
  <Label id="label" text="Taken"/>
  <Offer id="a" pos="40 40" width="200" name-text="[b]It's {{5}}" price="007" is-new="true" on-click="ui.send('also')">
    <Label text="{price}" side="bottom"/>
  </Offer>
  <Offer id="b" pos="40 140" name-text="Lv {hero.level}" price="{missing}" stack="{bag[1]}" volume="{hero.volume}"/>
  <Pair id="c" word="@cost" pos="40 240" size="200 100"/>
  <Label text="Tip" left="a/label.right+60" top="b/label.top"/>
  <Script>ui.find("a/label").italic = true</Script>
</Layout>"#;
    let desk = desk(main);
    desk.write("screens/parts.xml", parts.as_bytes());
    desk.write("languages/en.ftl", b"cost = Costs { $price }\n");
    desk.write(".editor/sample.json", br#"{"hero": {"level": 4, "volume": 30}, "price": 9, "bag": [{"count": 2}]}"#);
    let mut editor = desk.open();
    let before = pixels(&mut editor);
    let script = r#"
        for _, id in ipairs { "a", "b", "c" } do click(editor.row(id)) command("Detach") same(editor.complaint(), nil) same(selected(), id) end
        lacks(editor.text(), '<Offer id') lacks(editor.text(), "<Pair") has(editor.text(), 'value="{hero.volume}"')
        has(editor.text(), 'ui.find("label2").italic') same(editor.problems()[1], nil) play.key("ctrl+s") play.frame()
    "#;
    assert!(pixels(&mut play(editor, "detach", script)) == before);

    let mut game = maodian::new_ui();
    game.set_system_fonts(false);
    maodian::open_in(&mut game, desk.root()).expect("the saved project");
    let script = "play.click(50, 100) local sent = play.sent()
        assert(sent[1].value == 7 and sent[2].name == 'also' and ui.find('label2').bold and not ui.find('label').bold)";
    maodian::lua::play(&mut game, &maodian::markup::Source::new("game", script.into())).expect("the game");
}

#[test]
fn the_showcases_instances_detach_to_the_same_pixels() {
    // Nothing is saved, so the showcase itself can be opened.
    let mut editor = Desk::new(&[]).start();
    editor.open(&showcase()).expect("the showcase");
    let mut detached = Vec::new();
    for (path, components) in
        [("screens/bag.xml", &["Window", "Gear"][..]), ("screens/hud.xml", &["Portrait", "MenuButton"])]
    {
        editor.open_document(path).expect("the file");
        for component in components {
            let is_instance = |node: &maodian_document::Node<'_>| {
                node.name() == *component && node.outwards().all(|it| it.name() != "Component")
            };
            let instance = editor.document().nodes().find(is_instance).expect("an instance").id();
            editor.select(vec![instance]);
            let before = pixels(&mut editor);
            editor.run("detach-instance").unwrap_or_else(|fault| panic!("{component}: {fault}"));
            assert!(pixels(&mut editor) == before, "{component}");
            detached.extend(editor.selected().map(|node| node.name().to_owned()));
        }
    }
    assert_eq!(detached, ["Dialog", "Slot", "Panel", "Button"]);
}

#[test]
fn a_thumbnail_is_drawn_again_only_when_its_component_changes() {
    let main = r#"<Layout>
  <Component name="Chip"><Button id="body" size="30 30" background="red"/></Component>
  <Label id="a" pos="90 90" text="A"/>
</Layout>"#;
    let script = r#"
        local function frames() play.wait(0.5) for _ = 1, 5 do play.frame() end end
        frames() local first = ui.find("add_Chip").picture has(first, ".png") has(ui.find("add_ItemSlot").picture, ".png")
        pick("a") play.key("right") frames() same(ui.find("add_Chip").picture, first)
        click(editor.row("body")) set("background", "green") frames() assert(ui.find("add_Chip").picture ~= first)
    "#;
    play(desk(main).open(), "thumbnail", script);
}
