use super::{BUTTON_PAGES, Project};

#[test]
fn a_button_shows_its_pages_and_plays_its_sound() {
    let mut test = Project::of_objects(r#"<component id="ok" src="Ok"/>"#)
        .button("Ok", r#"sound="ui://Kit/tick" downEffect="scale" downEffectValue="0.5""#)
        .resource("sound", "tick.wav", "", "RIFF")
        .show();
    let clicks = test.record("m/ok", &["click"]);
    assert_eq!(test.rect("m/ok"), [0.0, 0.0, 80.0, 30.0]);
    assert!(!test.is_shown("m/ok/lit"));
    test.down([40.0, 15.0]);
    assert!(test.is_shown("m/ok/lit"));
    assert_eq!(super::lua(&mut test, "return ui.find('m/ok').drawn_rect.width").as_number(), Some(40.0));
    test.up([40.0, 15.0]);
    assert_eq!(clicks.take_names(), ["click"]);
    assert_eq!(test.ui.take_sounds()[0].name, "Kit/tick.wav");
}

#[test]
fn radios_and_checks_follow_their_controllers() {
    let mut test = Project::of(
        r#"<controller name="tab" pages="0,one,1,two"/><controller name="on" pages="0,,1,"/><displayList>
             <component id="a" src="Choice"><Button controller="tab" page="0"/></component>
             <component id="b" src="Choice" xy="100,0"><Button controller="tab" page="1"/></component>
             <component id="c" src="Tick" xy="200,0"><Button controller="on" page="1" selectedTitle="Yes"/></component>
           </displayList>"#,
    )
    .button("Choice", r#"mode="Radio""#)
    .button("Tick", r#"mode="Check""#)
    .show();
    for id in ["m/b", "m/b", "m/c"] {
        test.click(id);
    }
    assert_eq!(["m/a/lit", "m/b/lit", "m/c/lit"].map(|id| test.is_shown(id)), [false, true, true]);
    assert_eq!(
        (test.string("m", "tab"), test.number("m", "on_state"), test.text("m/c/title")),
        ("two".into(), 1.0, "Yes".into())
    );
    test.click("m/c");
    test.click("m/a");
    assert_eq!(["m/a/lit", "m/b/lit", "m/c/lit"].map(|id| test.is_shown(id)), [true, false, false]);
}

#[test]
fn a_button_in_a_button_follows_the_outer_ones_pages() {
    let objects = r#"<component id="x" src="Ok" xy="100,0"><gearLook controller="button" pages="2" values="0.5,0,0"/></component>"#;
    let mut test = Project::of_objects(r#"<component id="tab" src="Outer"/>"#)
        .component(
            "Outer",
            r#"size="200,30" extention="Button""#,
            &format!("{BUTTON_PAGES}<displayList>{objects}</displayList>"),
        )
        .button("Ok", "")
        .show();
    test.move_to([10.0, 10.0]);
    assert_eq!(test.number("m/tab/x_box", "opacity"), 0.5);
    assert_eq!(test.rect("m/tab/x"), [100.0, 0.0, 80.0, 30.0]);
}

const BAR: &str = r#"<displayList><graph id="bar" xy="10,0" size="200,10" type="rect"/>
    <component id="grip" src="Ok" xy="170,0"><relation target="bar" sidePair="right-right"/></component>
    <text id="title" text=""/></displayList>"#;

#[test]
fn a_progress_bar_grows_with_its_component_and_from_its_far_end() {
    let mut test = Project::of_objects(
        r#"<component id="hp" src="Health" size="420,30"><ProgressBar value="5" max="20"/></component>"#,
    )
    .component(
        "Health",
        r#"size="220,30" extention="ProgressBar""#,
        &format!(r#"{BAR}<ProgressBar reverse="true" titleType="valueAndmax"/>"#),
    )
    .button("Ok", "")
    .show();
    assert_eq!((test.rect("m/hp/bar"), test.text("m/hp/title")), ([310.0, 0.0, 100.0, 10.0], "5/20".into()));
    assert!(super::lua(&mut test, "return ui.find('m/hp').value == 5").is_truthy(), "it is a number");
    test.set("m/hp", "max", 0);
    test.set("m/hp", "value", 0);
    assert_eq!(test.rect("m/hp/bar")[2], 0.0);
}

#[test]
fn a_slider_slides_by_its_grip_without_a_jump() {
    let mut test =
        Project::of_objects(r#"<component id="volume" src="Volume"><Slider value="50" max="100"/></component>"#)
            .component(
                "Volume",
                r#"size="220,30" extention="Slider""#,
                &format!(r#"{BAR}<Slider wholeNumbers="true"/>"#),
            )
            .button("Ok", "")
            .show();
    assert_eq!(test.rect("m/volume/grip")[0], 70.0);
    test.drag([80.0, 20.0], [120.0, 20.0]);
    assert_eq!((test.number("m/volume", "value"), test.text("m/volume/title")), (70.0, "70%".into()));
    assert_eq!(test.rect("m/volume/grip")[0], 110.0);
}

#[test]
fn a_combo_box_drops_down_its_own_rows() {
    let mut test = Project::of(
        r#"<controller name="c" pages="0,,1,"/><displayList><component id="pick" src="Combo">
             <ComboBox selectionController="c"><item title="Low" value="1"/><item title="High" value="9"/></ComboBox>
           </component></displayList>"#,
    )
    .component(
        "Combo",
        r#"size="80,30" extention="ComboBox""#,
        r#"<displayList><text id="title"/></displayList><ComboBox dropdown="ui://Kit/Popup"/>"#,
    )
    .component(
        "Popup",
        r#"size="80,60""#,
        r#"<displayList><list id="list" size="80,60" defaultItem="ui://Kit/Row"/></displayList>"#,
    )
    .button("Row", r#"mode="Radio""#)
    .show();
    assert_eq!(test.text("m/pick/title"), "Low");
    test.click("m/pick");
    test.click_at([40.0, 75.0]);
    assert_eq!(
        (test.text("m/pick/title"), test.string("m/pick", "value"), test.number("m", "c")),
        ("High".into(), "9".into(), 1.0)
    );
}

#[test]
fn a_bar_with_no_value_is_as_drawn_until_it_is_resized() {
    let mut test =
        Project::default().component("Main", r#"size="220,30" extention="ProgressBar""#, BAR).button("Ok", "").show();
    assert_eq!(test.rect("m/bar")[2], 200.0);
    test.set("m", "width", 320);
    test.frame();
    assert_eq!((test.rect("m/bar")[2], test.text("m/title")), (150.0, "50%".into()));
}
