use super::{Project, has, lua};

fn list(attributes: &str, items: &str) -> Project {
    let list = format!(r#"<list id="list" size="250,70" defaultItem="ui://Kit/Row" {attributes}>{items}</list>"#);
    Project::of(&format!(r#"<controller name="c" pages="0,a,1,b,2,c"/><displayList>{list}</displayList>"#))
        .button("Row", r#"mode="Radio""#)
}

/// Where the rows are, from the first to the fourth.
fn corners(project: &Project) -> String {
    let code = "local all = {} for at = 1, 4 do local r = ui.find('m/list'):row(at).rect all[at] = ('%g,%g'):format(r.x, r.y) end \
                return table.concat(all, ' ')";
    lua(&mut project.show(), code).to_string()
}

#[test]
fn each_layout_places_its_rows() {
    let items = "<item/>".repeat(4);
    assert_eq!(corners(&list(r#"layout="flow_hz" colGap="2" lineGap="5""#, &items)), "0,0 82,0 164,0 0,35");
    assert_eq!(corners(&list(r#"layout="flow_vt" colGap="2" lineGap="5""#, &items)), "0,0 0,35 82,0 82,35");
    assert_eq!(corners(&list(r#"layout="pagination" lineItemCount="2""#, &items)), "0,0 80,0 0,30 80,30");
    assert_eq!(corners(&list(r#"layout="row" colGap="-30" align="center""#, &items)), "10,0 60,0 110,0 160,0");
    assert_eq!(
        corners(&list(r#"lineGap="-20" autoItemSize="false" align="right""#, &items)),
        "170,0 170,10 170,20 170,30"
    );
}

#[test]
fn a_list_scrolls_selects_and_mixes_components() {
    let items = r#"<item title="One"/><item title="Two"/><item url="ui://Kit/Other" title="Three"/><item/>"#;
    let mut test = list(r#"overflow="scroll" selectionController="c""#, items).button("Other", "").show();
    test.click_at([40.0, 45.0]);
    assert_eq!(test.number("m", "c"), 1.0);
    let lit =
        "local list = ui.find('m/list') return list:row(2):find('lit').shown and not list:row(1):find('lit').shown";
    assert!(lua(&mut test, lit).is_truthy());
    test.drag([40.0, 65.0], [40.0, 5.0]);
    test.wait(1.0);
    assert_eq!(test.number("m/list", "scroll-y"), 50.0);
    let titles =
        "local list = ui.find('m/list') return list:row(3):find('title').text .. list:row(4):find('title').text";
    assert_eq!(lua(&mut test, titles).to_string(), "ThreeTitle");
}

#[test]
fn items_that_publishing_clears_are_sample_data() {
    let project = list(r#"autoClearItems="true""#, r#"<item title="Example"/>"#);
    has(project.import().text(".editor/sample.json").unwrap(), &["Example"]);
    assert_eq!(project.show().number("m/list", "count"), 0.0);
}

#[test]
fn a_tree_expands_on_a_click() {
    let items = r#"<item title="Folder" level="0"/><item title="Leaf" level="1"/><item title="Last" level="0"/>"#;
    let mut test = list(r#"treeView="true" clickToExpand="1" overflow="scroll""#, items).show();
    assert_eq!(lua(&mut test, "return ui.find('m/list'):row(2).rect.x").as_number(), Some(15.0));
    test.click_at([100.0, 15.0]);
    assert_eq!(lua(&mut test, "return ui.find('m/list'):row(2):find('title').text").to_string(), "Last");
}

#[test]
fn a_scroll_bar_is_drawn_by_its_component() {
    let bar = r##"<displayList><graph id="bar" size="10,100" type="rect" lineSize="0" fillColor="#ff0000ff"/>
        <graph id="grip" size="10,20" type="rect" lineSize="0" fillColor="#ff00ff00"/></displayList>"##;
    let mut test = list(r#"overflow="scroll" scrollBarRes="ui://Kit/Bar,""#, &"<item/>".repeat(5))
        .component("Bar", r#"size="10,100" extention="ScrollBar""#, bar)
        .show();
    assert_eq!([test.pixel(245, 10), test.pixel(245, 60)], [[0, 255, 0, 255], [0, 0, 255, 255]]);
    test.drag([245.0, 10.0], [245.0, 69.0]);
    assert_eq!(test.number("m/list", "scroll-y"), 80.0);
}
