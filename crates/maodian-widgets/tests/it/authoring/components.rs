use maodian_core::Value;

use super::{ENTRY, harness, open};

const SLOT: &str = r#"
    <Component name="Slot" icon="" count="0" is-new="false">
      <Panel id="frame" size="40 40" tooltip="{count} held">
        <Image id="image" src="{icon}"/>
        <Label id="label" text="{count}" visible="{count > 1}" left="frame.right" tag="{is_new}"/>
      </Panel>
    </Component>"#;

#[test]
fn parameters_take_the_type_of_their_default() {
    let mut test = open(&format!(r#"{SLOT}<Slot id="a" count="12" is-new="TRUE"/><Slot id="b"/>"#));
    assert_eq!((test.value("a", "count"), test.value("a/label", "tag")), (12.into(), true.into()));
    assert_eq!((test.is_shown("a/label"), test.is_shown("b/label")), (true, false));
    test.set("b", "count", "3");
    test.set("a", "is_new", Value::Nil);
    assert_eq!((test.value("b", "count"), test.text("b/label").as_str()), (3.into(), "3"));
    assert_eq!(test.value("a/label", "tag"), false.into());
    assert!(test.ui.set(test.find("b"), "count", "many").is_err());
}

#[test]
fn a_bound_parameter_falls_back_to_its_default_until_it_is_written() {
    let mut test = open(&format!(r#"{SLOT}<Slot id="a" count="{{bag.potions}}"/>"#));
    for (data, text) in [(Value::Nil, "0"), (4.into(), "4"), (5.into(), "5"), ("6".into(), "6"), (Value::Nil, "0")] {
        test.ui.set_data("bag.potions", data).unwrap();
        assert_eq!(test.text("a/label"), text);
    }
    test.set("a", "count", 9);
    test.ui.set_data("bag.potions", 1).unwrap();
    assert_eq!(test.text("a/label"), "9");
}

#[test]
fn an_instance_overrides_its_root_and_keeps_ids_apart() {
    let mut test = open(&format!(r#"{SLOT}<Slot id="a" pos="100 0" width="60" tooltip="mine"/><Slot id="b"/>"#));
    assert_eq!(
        (test.rect("a"), test.rect("a/label")[0], test.rect("b/label")[0]),
        ([100.0, 0.0, 60.0, 40.0], 160.0, 40.0)
    );
    test.set("a", "count", 2);
    assert_eq!([test.string("a", "tooltip"), test.string("b", "tooltip")], ["mine", "0 held"]);
    assert_eq!((test.ui.find("label"), test.ui.find("frame"), test.find("a/frame")), (None, None, test.find("a")));
}

#[test]
fn a_path_is_relative_to_the_file_that_wrote_it() {
    let mut test = harness();
    test.allow_diagnostics().ui.set_data("icon", "from_data.png").unwrap();
    test.file(
        "parts/slot.xml",
        r#"<Layout><Component name="Slot" icon="blank.png"><Image src="{icon}"/></Component>
           <Component name="Outer" art=""><Slot icon="{art or 'x.png'}"/></Component>
           <Component name="Kind" kind=""><Image src="kinds/{kind}.png"/></Component></Layout>"#,
    );
    test.file(
        "ui/bag.xml",
        r#"<Layout><Import src="../parts/slot.xml"/><Slot id="a"/><Slot id="b" icon="b.png"/><Slot id="c" icon="{icon}"/>
           <Outer id="d" art="d.png"/><Kind id="e" kind="e"/><Image id="f" src="{if(icon, 'f.png')}"/></Layout>"#,
    );
    test.open_file("ui/bag.xml");
    let paths = ["a", "b", "c", "d", "e", "f"].map(|id| test.string(id, "src"));
    assert_eq!(paths, ["parts/blank.png", "ui/b.png", "from_data.png", "ui/d.png", "parts/kinds/e.png", "ui/f.png"]);
    test.set("b", "icon", "script.png");
    assert_eq!(test.string("b", "src"), "script.png");
    test.set("b", "icon", Value::Nil);
    assert_eq!(test.string("b", "src"), "parts/blank.png");
}

#[test]
fn children_go_to_the_slot_and_see_the_names_where_they_are_written() {
    let mut test = open(
        r#"<Component name="Card" title="inner"><Panel><Panel id="body"><Children/></Panel><Label/></Panel></Component>
           <Component name="Fancy" title="outer"><Card id="card"><Label id="own" text="{title}"/><Children/></Card></Component>
           <Component name="Plain"><Panel><Label/></Panel></Component>
           <Fancy id="a"><Label id="given" text="{title or 'none'}"/></Fancy><Plain id="b"><Label id="last"/></Plain>"#,
    );
    let body = test.find("a/body");
    assert_eq!(test.ui.children(body).collect::<Vec<_>>(), [test.find("a/own"), test.find("given")]);
    assert_eq!([test.text("a/own"), test.text("given")], ["outer", "none"]);
    assert_eq!(test.ui.children(test.find("b")).last(), Some(test.find("last")));
}

#[test]
fn a_component_can_wrap_the_widget_of_its_name() {
    let mut test = open(
        r#"<Component name="Label" text=""><Label text="[{text}]" tag="{text}"/></Component><Label id="a" text="x"/>"#,
    );
    assert_eq!(test.ui.get(test.find("a"), maodian_core::props::TAG), "x".into());
    let scope = test.ui.scope_of(test.find("a")).unwrap();
    let made = test.ui.create_in(&scope, "Label").unwrap();
    test.set(made, "text", "y");
    assert_eq!(test.value(made, "tag"), "y".into());
}

#[test]
fn the_game_makes_instances_by_name() {
    let mut test = open(SLOT);
    let slot = test.ui.create("Slot").unwrap();
    test.set(slot, "id", "made");
    test.ui.bind(slot, "count", "n * 2").unwrap();
    test.ui.add(test.ui.root(), slot).unwrap();
    test.ui.set_data("n", 4).unwrap();
    assert_eq!(test.text("made/label"), "8");
    assert!(test.ui.create("Slto").unwrap_err().to_string().contains("did you mean `Slot`?"));
}

#[test]
fn an_edit_writes_back_through_parameters() {
    let mut test = open(
        r#"<Component name="Field" value=""><Panel><Gadget id="g" entry="{value}"/><Label id="echo" text="{value}"/></Panel></Component>
           <Component name="Row" value=""><Panel><Field id="f" value="{value}"/></Panel></Component>
           <Row id="bound" value="{form.name}"/><Field id="loose" value="a"/>"#,
    );
    for text in ["first", "second"] {
        test.ui.edit(test.find("bound/f/g"), ENTRY, text);
        assert_eq!((test.ui.data("form.name"), test.text("bound/f/echo").as_str()), (text.into(), text));
    }
    test.ui.edit(test.find("loose/g"), ENTRY, "b");
    assert_eq!([test.string("loose", "value"), test.text("loose/echo")], ["b", "b"]);
}

#[test]
fn a_size_names_the_ids_of_the_place_where_it_is_written() {
    let mut test = crate::open(
        r#"<Component name="Tag"><Panel size="title.width title.height"><Panel id="title" size="30 20"/></Panel></Component>
           <Component name="Dial">
             <Slider><Part name="track" left="title.left" right="title.right"/><Panel id="title" size="40 9"/></Slider>
           </Component>
           <Panel id="title" size="300 200"/><Tag id="a"/><Tag id="b" height="title.height"/><Dial id="c"/>"#,
    );
    assert_eq!([test.rect("a"), test.rect("b")], [[0.0, 0.0, 30.0, 20.0], [0.0, 0.0, 30.0, 200.0]]);
    assert_eq!(test.rect(test.part("c", "track"))[2], 40.0);
}
