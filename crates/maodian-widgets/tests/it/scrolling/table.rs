//! `Table` and `Column`.

use maodian_core::{PadAction, Ui};

use super::*;

const COLUMNS: &str = r#"
    <Column id="name" title="Name" field="name"/>
    <Column id="price" title="Price" field="price" width="{price_width or 80}" descending="true"/>
    <Column id="buy" width="70" sortable="false"><Button height="24" text="b{item.id}"/></Column>"#;

/// A table `v` of 300×132, which shows four rows. Its prices fall and rise again with the ids.
fn table(attributes: &str, columns: &str) -> Harness {
    let ware = |id: i64| {
        Value::map([("id", Value::Int(id)), ("name", format!("n{id:04}").into()), ("price", (id - 3).abs().into())])
    };
    let xml = format!(
        r#"<Table id="v" size="300 132" items="{{list}}" key="id" row-height="25" {attributes}>{columns}</Table>"#
    );
    with_list(Value::list((1..=1000).map(ware)), &xml)
}

fn cell(h: &mut Harness, index: i64, column: &str) -> WidgetId {
    let column = h.ui.find(column).map_or(column.into(), Value::from);
    h.call("v", "cell", &[index.into(), column]).as_widget().expect("the cell exists")
}

fn column_texts(h: &mut Harness, column: &str) -> String {
    let [first, last] = visible(h);
    let cells: Vec<WidgetId> = (first..=last).map(|index| cell(h, index, column)).collect();
    cells.into_iter().map(|cell| h.text(cell)).collect::<Vec<_>>().join(" ")
}

/// Where each column starts and how wide it is. The first row in view must agree.
#[track_caller]
fn spans(h: &mut Harness) -> [[f32; 2]; 3] {
    let first = visible(h)[0];
    ["name", "price", "buy"].map(|column| {
        let [x, _, width, _] = h.rect(column);
        let content = cell(h, first, column);
        let inner = h.rect(content);
        assert_eq!([inner[0], inner[2]], [x + 10.0, width - 20.0], "{column}");
        [x, width]
    })
}

fn focus(ui: &Ui) -> String {
    ui.get(ui.focused().unwrap(), maodian_core::props::ID).to_string()
}

#[test]
fn only_the_rows_in_view_exist_under_a_header_that_stays() {
    let mut h = table("", COLUMNS);
    assert_eq!(
        (spans(&mut h), column_texts(&mut h, "price")),
        ([[0.0, 150.0], [150.0, 80.0], [230.0, 70.0]], "2 1 0 1".into())
    );
    h.set("v", "scroll-y", 1e9);
    h.frame();
    let last = cell(&mut h, 1000, "name");
    assert_eq!((column_texts(&mut h, "buy"), h.rect("name")[1]), ("b997 b998 b999 b1000".into(), 0.0));
    assert!((h.middle(last).y - 119.5).abs() <= 0.5 && h.stats().widgets < 12, "{:?}", h.rect(last));
    h.ui.set_data("list[999].name", "near").unwrap();
    assert_eq!((h.frame().painted, column_texts(&mut h, "name")), (1, "n0997 n0998 near n1000".into()));
    h.ui.set_data("list[5].name", "far").unwrap();
    assert_eq!((h.frame().painted, h.stats().laid_out), (0, 0));
}

#[test]
fn it_fills_its_parent_or_is_as_tall_as_its_rows_in_a_flow() {
    let xml = r#"<Table id="v" items="{list}" row-height="20"><Column title="Name" field="name"/></Table>"#;
    assert_eq!(with_list(items(1..=3), xml).rect("v"), [0.0, 0.0, 480.0, 320.0]);
    let mut h = with_list(items(1..=3), &format!(r#"<Panel layout="column" width="200">{xml}</Panel>"#));
    assert_eq!((h.rect("v"), h.number("v", "scroll-max-y")), ([0.0, 0.0, 200.0, 92.0], 0.0));
}

#[test]
fn a_table_that_fits_its_columns_gives_them_no_spare_room() {
    let mut h = table("", COLUMNS);
    h.set("v", "width", "fit");
    assert_eq!((h.rect("v")[2], h.rect("name")[2]), (214.0, 64.0));
}

#[test]
fn a_click_on_a_title_sorts_and_the_next_reverses() {
    let mut h = table(r#"sort-by="{by}" descending="{down}" select="single" selected="2" scroll-y="300""#, COLUMNS);
    let log = h.record("v", &["sort"]);
    h.click("price");
    assert_eq!(
        (column_texts(&mut h, "price"), h.ui.data("by"), h.ui.data("down")),
        ("997 996 995 994".into(), "price".into(), true.into())
    );
    assert!(h.ui.has_state(h.find("price"), "descending") && !h.ui.has_state(h.find("name"), "sorted"));
    h.tap("price");
    h.click("buy");
    assert_eq!((column_texts(&mut h, "buy"), log.take().len()), ("b3 b2 b4 b1".into(), 2));
    let chosen = cell(&mut h, 2, "buy");
    assert!(h.ui.has_state(chosen, "selected"));
}

#[test]
fn events_from_a_cell_name_its_item_and_column() {
    let mut h = table(r#"sort-by="price""#, COLUMNS);
    let log = h.record("v", &["click"]);
    for column in ["buy", "name"] {
        let cell = cell(&mut h, 1, column);
        h.click(cell);
        let event = log.take().remove(0);
        assert_eq!((event.field("key"), event.field("column")), (&3.into(), &h.find(column).into()));
    }
}

#[test]
fn dragging_an_edge_resizes_and_a_wide_table_scrolls_sideways() {
    let mut h = table("", &COLUMNS.replace("price_width or 80", "price_width"));
    h.ui.set_data("price_width", 80).unwrap();
    h.frame();
    let log = h.record("v", &["sort", "column-move"]);
    h.drag([232.0, 15.0], [292.0, 15.0]);
    assert_eq!(
        (spans(&mut h), h.ui.data("price_width").to_string()),
        ([[0.0, 150.0], [150.0, 140.0], [290.0, 70.0]], "140".into())
    );
    h.move_to([100.0, 80.0]);
    h.wheel(5.0, 0.0);
    assert_eq!((spans(&mut h), h.number("v", "scroll-x")), ([[-60.0, 150.0], [90.0, 140.0], [230.0, 70.0]], 60.0));
    h.set("v", "scroll-x", 0);
    h.frame();
    slide(&mut h, [160.0, 15.0], [-50.0, 0.0], 3);
    assert_eq!((spans(&mut h)[0], log.take().len()), ([0.0, 24.0], 0));
}

#[test]
fn dragging_a_title_moves_its_column() {
    let mut h = table(r#"column-order="{order}""#, COLUMNS);
    let log = h.record("v", &["sort", "column-move"]);
    h.drag([60.0, 15.0], [260.0, 15.0]);
    assert_eq!(
        (spans(&mut h), h.ui.data("order")),
        ([[150.0, 150.0], [0.0, 80.0], [80.0, 70.0]], "price 3 name".into())
    );
    assert_eq!((log.take_names(), column_texts(&mut h, "price")), (vec!["column-move".to_owned()], "2 1 0 1".into()));
    h.set("price", "reorderable", false);
    slide(&mut h, [220.0, 15.0], [-50.0, 0.0], 4);
    assert_eq!(h.ui.data("order"), "price name 3".into());
    h.ui.set_data("order", "3 name price").unwrap();
    h.frame();
    assert_eq!(spans(&mut h).map(|[x, _]| x), [70.0, 220.0, 0.0]);
}

#[test]
fn right_to_left_mirrors_the_columns_and_their_gestures() {
    let mut h = table(r#"direction="rtl""#, COLUMNS);
    assert_eq!(spans(&mut h), [[150.0, 150.0], [70.0, 80.0], [0.0, 70.0]]);
    h.drag([150.0, 15.0], [180.0, 15.0]);
    assert_eq!(spans(&mut h), [[180.0, 120.0], [100.0, 80.0], [30.0, 70.0]]);
    h.drag([240.0, 15.0], [130.0, 15.0]);
    assert_eq!(h.string("v", "column-order"), "price name 3");
}

#[test]
fn keys_and_the_gamepad_reach_the_titles_and_come_back() {
    use PadAction::{Accept, Down, Next, Right, Up};
    let mut h = table(r#"select="single""#, COLUMNS);
    h.key("tab");
    let mut walk = |actions: &[PadAction]| {
        actions.iter().for_each(|action| _ = h.pad(*action));
        (focus(&h.ui), h.string("v", "sort-by"), h.string("v", "column-order"))
    };
    assert_eq!(walk(&[Down, Up, Up]), ("name".into(), "".into(), "".into()));
    assert_eq!(walk(&[Right, Accept, Next]), ("price".into(), "price".into(), "name 3 price".into()));
    assert_eq!(walk(&[Down]).0, "v");
    ["home", "up", "ctrl+left", "shift+right"].into_iter().for_each(|key| _ = h.key(key));
    assert_eq!(
        (focus(&h.ui), spans(&mut h)[1], h.value("v", "selected")),
        ("price".into(), [150.0, 96.0], 1000.into())
    );
}

#[test]
fn without_a_selection_the_focus_walks_the_cells() {
    let mut h = table("", COLUMNS);
    h.ui.focus(h.find("buy"));
    (0..9).for_each(|_| _ = h.pad(PadAction::Down));
    let focused = h.ui.focused().unwrap();
    assert!(h.text(focused) == "b9" && (32.0..=108.0).contains(&h.rect(focused)[1]), "{}", h.text(focused));
    (0..9).for_each(|_| _ = h.pad(PadAction::Up));
    assert_eq!((focus(&h.ui), top(&mut h)), ("buy".into(), 0.0));
}

#[test]
fn columns_come_go_and_choose_templates() {
    let mut h = table(
        "",
        r#"<Column id="price" field="price"><Label if="{item.price == 0}" text="free"/></Column><Column id="name" field="name"/>"#,
    );
    assert_eq!(column_texts(&mut h, "price"), "2 1 free 1");
    h.ui.set_data("list[1].price", 0).unwrap();
    h.set("name", "visible", false);
    let added = h.ui.create("Column").unwrap();
    h.set(added, "field", "id");
    h.ui.add(h.find("v"), added).unwrap();
    h.frame();
    assert_eq!((column_texts(&mut h, "price"), column_texts(&mut h, "id")), ("free 1 free 1".into(), "1 2 3 4".into()));
    assert_eq!(h.call("v", "cell", &[1.into(), "name".into()]), Value::Nil);
    h.ui.remove(h.find("price")).unwrap();
    assert_eq!((h.frame().widgets, h.rect(added)[2]), (3, 300.0));
}
