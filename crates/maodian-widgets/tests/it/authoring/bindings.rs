use maodian_core::Value;

use super::{ENTRY, brief, harness, open};

#[test]
fn one_changed_value_touches_only_its_readers() {
    let mut test = harness();
    test.ui.set_data("slots", Value::list((0..200).map(|_| Value::map([("count", 1)])))).unwrap();
    test.open(
        r#"<Component name="Slot" slot="{nil}"><Panel size="40 20"><Label size="40 20" text="{slot.count}"/></Panel></Component>
           <Repeat items="{slots}" layout="grid" columns="20"><Slot slot="{item}"/></Repeat>"#,
    );
    test.ui.set_data("slots[77].count", 2).unwrap();
    assert_eq!(test.frame().painted, 1);

    let mut whole: Vec<_> = test.ui.data("slots").as_list().unwrap().to_vec();
    whole[5] = Value::map([("count", 3)]);
    test.ui.set_data("slots", whole).unwrap();
    assert_eq!(test.frame().painted, 1);

    test.ui.set_data("slots[77].count", 2).unwrap();
    test.ui.set_data("unread", 1).unwrap();
    assert_eq!(test.ui.sleep_time(), None);
}

#[test]
fn nil_gives_the_default_and_a_write_ends_the_binding() {
    let mut test = open(r#"<Label id="a" text="{name}" opacity="{fade}" size="{box}"/>"#);
    assert_eq!((test.text("a").as_str(), test.number("a", "opacity")), ("", 1.0));
    test.ui
        .set_data("", Value::map([("name", Value::from("Li")), ("fade", 0.5.into()), ("box", Value::list([30, 20]))]))
        .unwrap();
    assert_eq!((test.text("a").as_str(), test.number("a", "opacity"), test.rect("a")[2]), ("Li", 0.5, 30.0));
    test.set("a", "text", "mine");
    test.set("a", "width", 70);
    test.ui.set_data("", Value::map([("name", "Wang"), ("box", "5 5")])).unwrap();
    assert_eq!((test.text("a").as_str(), test.number("a", "opacity"), test.rect("a")[2]), ("mine", 1.0, 70.0));
}

#[test]
fn a_path_or_size_with_missing_data_is_the_default_and_no_fault() {
    let mut test =
        open(r#"<Image id="a" src="icons/{kind}{if(is_lit, '-lit')}.png" size="{side} {side}" tooltip="a {kind}"/>"#);
    assert_eq!((test.rect("a"), test.string("a", "tooltip").as_str()), ([0.0; 4], "a "));
    test.image("icons/axe.png", [4, 4], |_, _| [255; 4]).ui.set_data("kind", "axe").unwrap();
    assert_eq!((test.rect("a")[2], test.string("a", "src").as_str()), (4.0, "icons/axe.png"));
}

#[test]
fn only_a_layouts_own_text_is_read_as_a_binding() {
    let mut test = open(r#"<Label id="a" text="{said}"/><Label id="b"/><Label id="c" text="@@{{said}}"/>"#);
    test.ui.set_data("said", "@secret {gold}").unwrap();
    test.set("b", "text", "{said}");
    assert_eq!(["a", "b", "c"].map(|id| test.text(id)), ["@secret {gold}", "{said}", "@{said}"]);
}

#[test]
fn an_edit_writes_back_only_to_a_plain_path() {
    let mut test = open(r#"<Gadget id="a" entry="{form.rows[n]}"/><Gadget id="b" entry="{n + 1}"/>"#);
    test.ui
        .set_data("", Value::map([("n", 2.into()), ("form", Value::map([("rows", Value::list([10, 20]))]))]))
        .unwrap();
    test.frame();
    test.ui.edit(test.find("a"), ENTRY, 21.0);
    test.ui.edit(test.find("b"), ENTRY, 9);
    assert_eq!((test.ui.data("form.rows"), test.ui.data("n")), (Value::list([10, 21]), 2.into()));
    test.ui.set_data("n", 1).unwrap();
    assert_eq!((test.value("a", "entry"), test.value("b", "entry")), (10.into(), 2.into()));
}

#[test]
fn data_that_does_not_fit_is_reported_in_place_and_gives_the_default() {
    let mut test = open("<Layout>\n<Label id='a' opacity='{v}' text='{v * 2}' visible='{v}'/></Layout>");
    test.allow_diagnostics().ui.set_data("v", "lots").unwrap();
    assert_eq!((test.number("a", "opacity"), test.is_shown("a")), (1.0, true));
    let faults = brief(&test.diagnostics());
    assert!(
        faults.len() == 2 && faults[0].starts_with("2:24 invalid `opacity`") && faults[1].starts_with("2:35 "),
        "{faults:?}"
    );
}

#[test]
fn a_removed_widget_reads_nothing() {
    let mut test = open(r#"<Panel id="a"><Label text="{v}"><When if="{v}" color="{c}"/></Label></Panel>"#);
    test.ui.set_data("v", 1).unwrap();
    test.ui.remove(test.find("a")).unwrap();
    test.frame();
    test.ui.set_data("v", 2).unwrap();
    assert_eq!(test.ui.sleep_time(), None);
}

#[test]
fn bad_paths_and_expressions_are_errors() {
    let mut test = open(r#"<Label id="a"/>"#);
    assert!(test.ui.set_data("a..b", 1).unwrap_err().to_string().contains("invalid data path"));
    assert!(test.ui.bind(test.find("a"), "text", "1 +").unwrap_err().to_string().contains("invalid expression"));
    assert!(test.ui.bind(test.find("a"), "txet", "1").unwrap_err().to_string().contains("did you mean `text`?"));
    assert!(test.ui.remove_data("none", 0).is_err());
}

#[test]
fn the_games_own_types_go_in_and_come_back_edited() {
    let mut test = open(
        r#"<Repeat items="{scores}"><Label text="{item[1]}: {item[2]}"/></Repeat><Gadget id="g" entry="{scores[1][2]}"/>"#,
    );
    let mut scores = vec![("Li".to_owned(), 10_u32), ("Wang".to_owned(), 20)];
    test.ui.set_data_from("scores", &scores).unwrap();
    test.frame();
    scores[1].1 = 21;
    test.ui.set_data_from("scores", &scores).unwrap();
    assert_eq!(test.frame().painted, 1);
    test.ui.edit(test.find("g"), ENTRY, 11);
    scores[0].1 = 11;
    assert_eq!(test.ui.data_as::<Vec<(String, u32)>>("scores").unwrap(), scores);
    assert!(test.ui.data_as::<Vec<bool>>("scores").is_err());
}
