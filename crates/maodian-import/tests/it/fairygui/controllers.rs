use super::{Project, lua};

#[test]
fn controllers_are_parameters_and_the_index_tells_which() {
    let project = Project::of(
        r##"<controller name="page" pages="a,buy,b,sell" homePageType="specific" homePage="1"/>
           <controller name="等级" pages="0,,1,,2,"/><displayList>
             <text id="n1" name="price" text="Buy" color="#ff0000">
               <gearText controller="page" pages="b" values="Sell {now}"/>
               <gearColor controller="等级" pages="1,2" values="#00ff00|#00ff00"/>
             </text>
             <graph id="n2" name="price" size="9,9">
               <gearDisplay controller="page" pages="a"/><gearDisplay2 controller="等级" pages="2" condition="1"/>
             </graph>
           </displayList>"##,
    );
    let index: serde_json::Value =
        serde_json::from_str(project.import().text(".maodian/import.json").unwrap()).unwrap();
    let expected = serde_json::json!({
        "file": "Kit/Main.xml", "component": "Main", "ids": { "n1": "price", "n2": "price_2" },
        "controllers": {
            "page": { "parameter": "page_state", "values": ["buy", "sell"] },
            "等级": { "parameter": "等级", "values": [0, 1, 2] },
        },
    });
    assert_eq!(index["ui://kit00000Main"], expected);

    let mut test = project.show();
    assert_eq!((test.text("m/price"), test.is_shown("m/price_2")), ("Sell {now}".into(), false));
    lua(&mut test, "ui.find('m')['等级'] = 2");
    assert_eq!((test.string("m/price", "color"), test.is_shown("m/price_2")), ("#00ff00".into(), true));
    lua(&mut test, "ui.find('m'):set { page_state = 'buy', ['等级'] = 0 }");
    assert_eq!((test.text("m/price"), test.is_shown("m/price_2")), ("Buy".into(), true));
}

#[test]
fn two_controllers_move_and_resize_one_object() {
    let mut test = Project::of(
        r#"<controller name="a" pages="0,,1,"/><controller name="b" pages="0,,1,"/><displayList>
             <graph id="box" xy="10,10" size="100,20">
               <gearXY controller="a" pages="1" values="30,10"/><gearSize controller="b" pages="1" values="150,20"/>
               <relation target="" sidePair="width-width"/>
             </graph>
           </displayList>"#,
    )
    .show();
    lua(&mut test, "ui.find('m'):set { a = 1, b = 1, width = 410 }");
    assert_eq!(test.rect("m/box"), [30.0, 10.0, 160.0, 20.0]);
}

#[test]
fn actions_turn_other_controllers_and_play_transitions() {
    let mut test = Project::of(
        r#"<controller name="c" pages="0,,1,,2,">
             <action type="change_page" objectId="inner" controller="tab" targetPage="~1"/>
             <action type="change_page" toPage="2" controller="seen" targetPage="1"/>
             <action type="play_transition" fromPage="2" toPage="1" transition="fade"/>
           </controller><controller name="seen" pages="0,,1,"/>
           <displayList><component id="inner" src="Inner"/></displayList>
           <transition name="fade"><item type="Alpha" target="inner" value="0.5"/></transition>"#,
    )
    .component("Inner", r#"size="10,10""#, r#"<controller name="tab" pages="0,x,1,y,2,z"/>"#)
    .show();
    let mut turn = |page: i32| {
        test.set("m", "c", page);
        test.wait(0.1);
        (test.string("m/inner", "tab"), test.number("m", "seen"), test.number("m/inner", "opacity"))
    };
    assert_eq!(turn(1), ("y".into(), 0.0, 1.0), "it doesn't come from page 2");
    assert_eq!(turn(2), ("z".into(), 1.0, 1.0));
    assert_eq!(turn(1), ("y".into(), 1.0, 0.5));
}

#[test]
fn settings_and_properties_reach_nested_children() {
    let label = r#"<displayList><component id="title" src="Ok"><Button title="100"/></component>
        <text id="note" text="none"/></displayList>"#;
    let mut test = Project::of(
        r##"<controller name="c" pages="0,,1,"/><displayList>
             <component id="a" src="Sign">
               <Label title="Hello" titleColor="#112233"/><property target="note" propertyId="0" value="@all"/>
               <gearText controller="c" pages="1" values="It's {1}"/>
             </component>
             <component id="b" src="Sign"/>
           </displayList>"##,
    )
    .component("Sign", r#"size="80,30" extention="Label""#, label)
    .button("Ok", "")
    .show();
    assert_eq!(
        ["a/title/title", "a/note", "b/title/title", "b/note"].map(|id| test.text(&format!("m/{id}"))),
        ["Hello", "@all", "100", "none"]
    );
    assert_eq!(test.string("m/a/title/title", "color"), "#112233");
    lua(&mut test, "ui.find('m').c = 1; ui.find('m/b').title = 'words'");
    assert_eq!([test.text("m/a/title/title"), test.text("m/b/title/title")], ["It's {1}", "words"]);
}

#[test]
fn the_first_pages_action_gives_a_default_that_an_instance_can_override() {
    let mut test = Project::of_objects(
        r#"<component id="a" src="Pair"/><component id="b" src="Pair" controller="follower,0"/>"#,
    )
    .component(
        "Pair",
        "",
        r#"<controller name="leader" pages="0,,1,"><action type="change_page" toPage="0" controller="follower" targetPage="1"/>
           </controller><controller name="follower" pages="0,,1,"/>"#,
    )
    .show();
    assert_eq!([test.number("m/a", "follower"), test.number("m/b", "follower")], [1.0, 0.0]);
    for page in [1, 0] {
        test.set("m/b", "leader", page);
        test.wait(0.05);
    }
    assert_eq!(test.number("m/b", "follower"), 1.0);
}
