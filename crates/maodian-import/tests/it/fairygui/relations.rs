use super::{Project, has, lua};

/// The start and the width of a box at 100 that is 50 wide, once its parent has grown from 400 to 600.
fn after_widening(pairs: &str) -> [f32; 2] {
    let object = format!(r#"<graph id="a" xy="100,0" size="50,20"><relation target="" sidePair="{pairs}"/></graph>"#);
    let project = Project::of_objects(&object);
    assert_eq!(project.notes(), "");
    let mut test = project.show();
    assert_eq!(test.rect("m/a"), [100.0, 0.0, 50.0, 20.0], "{pairs}");
    test.set("m", "width", 600);
    let [x, _, width, _] = test.rect("m/a");
    [x, width]
}

#[test]
fn every_relation_to_the_parent_moves_as_in_fairygui() {
    for (pairs, expected) in [
        ("left-left", [100.0, 50.0]),
        ("left-center", [200.0, 50.0]),
        ("right-right", [300.0, 50.0]),
        ("left-left%", [150.0, 50.0]),
        ("right-right%", [175.0, 50.0]),
        ("width", [100.0, 250.0]),
        ("width-width%", [100.0, 75.0]),
        ("width-width,center-center", [100.0, 250.0]),
        ("width-width%,left-left%", [150.0, 75.0]),
        ("leftext-left%", [150.0, 0.0]),
        ("rightext-right", [100.0, 250.0]),
        ("rightext-right%", [100.0, 125.0]),
    ] {
        assert_eq!(after_widening(pairs), expected, "{pairs}");
    }
}

#[test]
fn relations_are_written_as_a_person_would() {
    let imported = Project::of_objects(
        r#"<graph id="back" size="400,300"><relation target="" sidePair="width-width,height-height"/></graph>
           <graph id="close" xy="370,10" size="20,20"><relation target="" sidePair="right-right"/></graph>
           <graph id="hint" xy="340,10" size="20,20"><relation target="close" sidePair="right-left"/></graph>"#,
    )
    .import();
    has(
        imported.text("Kit/Main.xml").unwrap(),
        &[
            r#"<Panel id="back" size="100% 100%"/>"#,
            r#"<Panel id="close" side="top-right" pos="-10 10" size="20 20"/>"#,
            r#"<Panel id="hint" right="close.left-10" top="10" size="20 20"/>"#,
        ],
    );
}

#[test]
fn a_component_and_its_background_grow_with_their_text() {
    let mut test = Project::of(
        r#"<displayList>
             <graph id="back" size="60,30"><relation target="say" sidePair="width-width"/></graph>
             <text id="say" xy="10,5" size="40,20" text=""/>
           </displayList><relation target="back" sidePair="rightext-right"/>"#,
    )
    .show();
    assert_eq!([test.rect("m/back")[2], test.rect("m")[2]], [60.0, 400.0], "an empty text keeps its saved size");
    test.set("m/say", "text", "A good deal longer than before");
    let text = test.rect("m/say")[2];
    assert!(text > 100.0);
    assert_eq!([test.rect("m/back")[2], test.rect("m")[2]], [text + 20.0, text + 360.0]);
}

#[test]
fn a_cycle_is_reported_and_still_follows_the_parent() {
    let project = Project::of_objects(
        r#"<graph id="a" xy="10,0" size="20,20"><relation target="b" sidePair="left-left"/></graph>
           <graph id="b" xy="50,0" size="20,20">
             <relation target="a" sidePair="left-left"/><relation target="" sidePair="right-right"/>
           </graph>"#,
    );
    has(&project.notes(), &["Main.xml:2:13", "cycle"]);
    let mut test = project.show();
    test.set("m", "width", 500);
    assert_eq!([test.rect("m/a")[0], test.rect("m/b")[0]], [110.0, 150.0]);
}

#[test]
fn a_member_follows_both_its_group_and_the_component() {
    let mut test = Project::of(
        r#"<controller name="side" pages="0,,1,"/><displayList>
             <graph id="a" xy="350,10" size="20,20" group="plain"><relation target="" sidePair="right-right"/></graph>
             <group id="plain" group="g" visible="false"/>
             <group id="g" xy="350,10" size="20,20" advanced="true">
               <gearXY controller="side" pages="1" values="300,40"/>
             </group>
           </displayList>"#,
    )
    .show();
    lua(&mut test, "ui.find('m'):set { width = 200, side_state = 1 }");
    assert_eq!(test.rect("m/a"), [100.0, 40.0, 20.0, 20.0]);
    assert!(test.is_shown("m/a"), "a plain group hides nothing");
}

#[test]
fn a_group_with_a_layout_closes_up_and_stays_centred() {
    let mut test = Project::of(
        r#"<controller name="c" pages="0,,1,"/><displayList>
             <graph id="a" xy="150,10" size="40,20" group="g"><gearDisplay controller="c" pages="0"/></graph>
             <graph id="b" xy="200,14" size="50,10" group="g"/>
             <group id="g" xy="150,10" size="100,20" advanced="true" layout="hz" colGap="10" excludeInvisibles="true">
               <relation target="" sidePair="center-center"/>
             </group>
           </displayList>"#,
    )
    .show();
    assert_eq!(test.rect("m/b"), [200.0, 14.0, 50.0, 10.0]);
    test.set("m", "c", 1);
    assert_eq!(test.rect("m/b"), [175.0, 14.0, 50.0, 10.0]);
}

#[test]
fn a_stretched_group_shares_its_length() {
    let mut test = Project::of_objects(
        r#"<graph id="a" size="100,20" group="g"/><graph id="b" xy="100,0" size="300,20" group="g"/>
           <group id="g" size="400,20" advanced="true" layout="hz"><relation target="" sidePair="width,height"/></group>"#,
    )
    .show();
    test.set("m", "size", "200 310");
    assert_eq!([test.rect("m/a"), test.rect("m/b")], [[0.0, 0.0, 50.0, 30.0], [50.0, 0.0, 150.0, 30.0]]);
}

#[test]
fn a_component_reaches_past_a_chain_of_children() {
    let project = Project::of(
        r#"<displayList>
             <loader id="a" xy="0,10" size="20,20" autoSize="true"/>
             <graph id="b" xy="0,40" size="20,30"><relation target="a" sidePair="top-bottom"/></graph>
             <graph id="far" xy="0,500" size="20,30"/>
           </displayList><relation target="b" sidePair="bottomext-bottom"/>"#,
    );
    assert_eq!(project.notes(), "");
    let mut test = project.image("tall", "", [20, 50], [255; 4]).show();
    assert_eq!(test.rect("m")[3], 300.0);
    test.set("m/a", "src", "Kit/tall.png");
    test.set("m/b", "height", 35);
    assert_eq!(test.rect("m")[3], 335.0);
}
