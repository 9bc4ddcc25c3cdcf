use maodian_core::{Loading, Value};

use crate::{Scripted, open};

#[test]
fn a_script_preloads_and_hears_of_progress() {
    let mut test = open(r#"<Label id="a"/>"#);
    test.image("a.png", [4, 4], |_, _| [255; 4]);
    test.ui.set_loading(Loading::Spread);
    let left = test.lua(
        r#"ui.on("ui:loading", function(progress) heard = progress end)
           ui.preload { "a.png" }
           ui.preload_text(ui.find("a"), "xy")
           return ui.loading.total - ui.loading.done"#,
    );
    assert_eq!(left, Value::from(3));
    test.ui.update(0.0);
    assert_eq!(test.lua("return heard.done == 3 and heard.fraction == 1"), Value::from(true));
    assert!(test.failure("ui.preload { 1 }").contains("a list of paths"));
}

#[test]
fn a_layout_that_is_opened_later_gives_its_widget_or_its_error() {
    let mut test = open("");
    test.file("bag.xml", r#"<Layout><Label id="bag" text="{args.title}"/></Layout>"#);
    test.lua(
        r#"ui.open_later("bag.xml", { title = "Bag" }, nil, function(first) title = first.text end)
           ui.open_later("absent.xml", nil, nil, function(first, fault) failure = not first and fault end)
           assert(not title)"#,
    );
    test.ui.update(0.0);
    assert_eq!(test.lua("return title"), Value::from("Bag"));
    assert!(test.lua("return failure").to_string().contains("absent.xml"));
}

#[test]
fn low_memory_collects_what_a_script_lets_go_of() {
    let mut test = open("");
    test.lua(
        r#"hoard = ("x"):rep(4 << 20)
           ui.on("ui:low-memory", function() hoard = nil end)
           function held()
             for _, use in ipairs(ui.memory()) do if use.kind == "scripts" then return use.bytes >> 20 end end
           end"#,
    );
    assert!(test.lua("return held() >= 4") == Value::from(true));
    test.ui.low_memory();
    assert_eq!(test.lua("return held()"), Value::from(0));
}
