use super::{Project, has, png};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

/// A clip of 20 by 10 at 10 frames a second: a red half on the left, and then for twice as long a blue one on the right.
pub(super) fn clip() -> Vec<u8> {
    let shorts = |values: &[i16]| values.iter().flat_map(|value| value.to_be_bytes()).collect::<Vec<_>>();
    let mut file = [b"\0\x05yytou\0\0\0\x66\x0a\0\0\0".to_vec(), shorts(&[0, 0, 20, 10]), vec![1, 0, 0]].concat();
    file.extend(shorts(&[2, 0, 0, 0, 10, 10, 0, 1, 10, 0, 10, 10, 1, 2]));
    for picture in [png([10, 10], RED), png([10, 10], BLUE)] {
        file.extend((picture.len() as i32).to_be_bytes());
        file.extend(picture);
    }
    file
}

#[test]
fn a_clip_keeps_its_offsets_and_delays() {
    let mut test =
        Project::of_objects(r#"<movieclip id="fx" src="fx"/>"#).resource("movieclip", "fx.jta", "", clip()).show();
    let mut halves_after = |seconds| {
        test.wait(seconds);
        [test.pixel(5, 5), test.pixel(15, 5)]
    };
    assert_eq!(
        [0.0, 0.12, 0.1, 0.1].map(&mut halves_after),
        [[RED, CLEAR], [CLEAR, BLUE], [CLEAR, BLUE], [RED, CLEAR]]
    );
}

#[test]
fn a_font_of_pictures_keeps_its_own_size_and_colours() {
    let font = "info creator=UIBuilder\r\nchar id=49 img=one xadvance=12\r\nchar id=50 img=two\r\nchar id=51 img=gone";
    let project = Project::of_objects(r#"<text id="n" font="ui://Kit/digits" fontSize="40" text="12"/>"#)
        .resource("font", "digits.fnt", "", font)
        .image("one", "", [10, 10], RED)
        .image("two", "", [8, 10], BLUE);
    has(&project.notes(), &["character 51"]);
    let mut test = project.show();
    assert_eq!(test.rect("m/n"), [0.0, 0.0, 24.0, 14.0]);
    assert_eq!([3, 13, 15].map(|x| test.pixel(x, 7)), [RED, CLEAR, BLUE]);
}

#[test]
fn loaders_align_and_icons_keep_their_nine_grids() {
    let project = Project::of_objects(
        r#"<loader id="a" size="30,30" url="ui://Kit/frame" align="right" vAlign="bottom"/>
           <component id="b" src="Slot" xy="50,0"><Label icon="ui://Kit/frame"/></component>"#,
    )
    .component(
        "Slot",
        r#"size="30,30" extention="Label""#,
        r#"<displayList><loader id="icon" size="30,30" fill="scaleFree"/></displayList>"#,
    )
    .image("frame", r#"scale="9grid" scale9grid="2,3,4,5""#, [10, 10], RED);
    has(project.import().text("Kit/Main.xml").unwrap(), &[r#"slice="2 3 4 2""#, r#"icon="/Kit/frame.9.png""#]);
    let mut test = project.show();
    assert_eq!([test.pixel(15, 15), test.pixel(25, 25), test.pixel(78, 28)], [CLEAR, RED, RED]);
}

#[test]
fn masks_filters_and_hit_areas_apply() {
    let objects = r##"<displayList><graph id="fill" size="40,40" type="rect" lineSize="0" fillColor="#ffff0000"/>
        <graph id="disc" size="40,40" type="eclipse" lineSize="0"/></displayList>"##;
    let mut test = Project::of_objects(
        r#"<component id="a" src="Masked" filter="color" filterData="0.2,0,0,0"/><component id="b" src="Round" xy="50,0"/>"#,
    )
    .component("Masked", r#"size="40,40" mask="disc" reversedMask="true""#, objects)
    .component("Round", r#"size="40,40" hitTest="disc""#, &objects.replace("type=\"ecl", "visible=\"false\" type=\"ecl"))
    .show();
    let corner = test.pixel(2, 2);
    assert!(corner[0] == 255 && corner[1].abs_diff(51) <= 2, "{corner:?}");
    assert_eq!(test.pixel(20, 20), CLEAR);
    let clicks = test.record("m/b", &["click"]);
    test.click_at([52.0, 2.0]);
    assert!(clicks.take().is_empty());
    test.click_at([70.0, 20.0]);
    assert_eq!(clicks.take_names(), ["click"]);
}

#[test]
fn variants_branches_and_settings_carry_over() {
    let imported = Project::of("")
        .image("logo", "", [2, 2], RED)
        .image("logo@2x", "", [4, 4], RED)
        .file("assets_en/Kit/logo.png", png([2, 2], BLUE))
        .file(
            "settings/Adaptation.json",
            r#"{"designResolutionX":800,"designResolutionY":600,"screenMathMode":"MatchHeight"}"#,
        )
        .import();
    assert_eq!(imported.copied_from("Kit/logo@2x.png"), Some("assets/Kit/logo@2x.png"));
    assert_eq!(imported.copied_from("languages/en/Kit/logo.png"), Some("assets_en/Kit/logo.png"));
    has(imported.text("maodian.toml").unwrap(), &["design = [800, 600]", r#"fit = "height""#]);
}

#[test]
fn a_skew_turns_each_axis_and_keeps_its_length() {
    let mut test =
        Project::of_objects(r#"<graph id="a" xy="100,0" size="200,100" skew="60,30" rotation="-30"/>"#).show();
    let drawn = "local r = ui.find('m/a').drawn_rect return ('%.0f %.0f %.0f'):format(r.x, r.width, r.height)";
    assert_eq!(super::lua(&mut test, drawn).to_string(), "50 250 87");
}

#[test]
fn the_entry_lists_the_components_and_shows_the_chosen_one() {
    let mut test = Project::of_objects(r#"<text id="hello" text="Hello"/>"#).load();
    test.open_file("main.xml");
    test.click_at([1100.0, 14.0]);
    assert_eq!(test.text("shown/hello"), "Hello");
}

#[test]
fn a_text_multiplies_the_colours_of_a_font_that_allows_it() {
    let mut test = Project::of_objects(r##"<text id="n" font="ui://Kit/digits" color="#ff0000" text="1"/>"##)
        .resource("font", "digits.fnt", "", "info colored=true\nchar id=49 img=one")
        .image("one", "", [10, 10], [255, 255, 0, 255])
        .show();
    assert_eq!(test.pixel(7, 7), RED);
}
