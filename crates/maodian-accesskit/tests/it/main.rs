//! The standard widgets, as AccessKit's own consumer sees and drives them.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use accesskit::{Action, ActionData, ActionRequest, Role, TreeId};
use accesskit_consumer::{NodeRef, Tree, TreeChangeHandler};
use maodian_accesskit::{Description, act};
use maodian_core::PadAction;
use maodian_testing::Harness;

struct Reader {
    test: Harness,
    description: Description,
    tree: Tree,
}

struct Deaf;

impl TreeChangeHandler for Deaf {
    fn node_added(&mut self, _: &NodeRef) {}
    fn node_updated(&mut self, _: &NodeRef, _: &NodeRef) {}
    fn focus_moved(&mut self, _: Option<&NodeRef>, _: Option<&NodeRef>) {}
    fn node_removed(&mut self, _: &NodeRef) {}
}

fn line(node: &NodeRef) -> String {
    let number = node.numeric_value().map(|number| number.to_string());
    let toggled = node.toggled().map(|toggled| format!("{toggled:?}"));
    let words = [Some(format!("{:?}", node.role())), node.label(), node.value(), number, toggled];
    let words = words.into_iter().flatten().chain(node.is_disabled().then(|| "disabled".into()));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn flattened(node: NodeRef) -> Vec<NodeRef> {
    node.children().flat_map(|child| [child].into_iter().chain(flattened(child))).collect()
}

impl Reader {
    fn open(xml: &str) -> Self {
        let (mut test, mut description) = (Harness::with(maodian_widgets::register_all), Description::new("Game"));
        test.open(xml);
        Self { tree: Tree::new(description.update(&mut test.ui), true), test, description }
    }

    /// Returns how many nodes were sent.
    fn listen(&mut self) -> usize {
        self.test.frame();
        let update = self.description.update(&mut self.test.ui);
        let count = update.nodes.len();
        self.tree.update_and_process_changes(update, &mut Deaf);
        count
    }

    fn lines(&mut self) -> Vec<String> {
        self.listen();
        flattened(self.tree.state().root()).iter().map(line).collect()
    }

    fn focus(&mut self) -> String {
        self.listen();
        line(&self.tree.state().focus().unwrap())
    }

    fn request(&mut self, start: &str, action: Action, data: Option<ActionData>) -> ActionRequest {
        self.listen();
        let nodes = flattened(self.tree.state().root());
        let node = nodes.iter().find(|node| line(node).starts_with(start)).unwrap();
        let (target_node, _) = self.tree.state().locate_node(node.id()).unwrap();
        ActionRequest { action, target_tree: TreeId::ROOT, target_node, data }
    }

    fn ask(&mut self, start: &str, action: Action, data: Option<ActionData>) -> bool {
        let request = self.request(start, action, data);
        act(&mut self.test.ui, &request)
    }
}

const FORM: &str = r#"
    <Dialog title="Options" layout="column" width="400">
      <Label text="Name"/><Edit text="{name}" max-length="4"/>
      <Edit password="true" text="abc" alt="PIN"/>
      <Panel layout="row"><Label text="Volume"/><Slider value="{volume}" step="5"/></Panel>
      <Spinner value="{count}" max="9" tooltip="Count"/>
      <CheckBox text="Music" checked="{music}"/>
      <Image background="red" size="9 9"/><Image alt="Map" size="9 9"/><Label text="Hidden" visible="false"/>
      <Button><Label text="Buy"/><Label text="25 gold"/></Button><Button text="Sell" enabled="false"/>
    </Dialog>"#;

#[test]
fn controls_have_roles_names_and_values_and_decoration_is_left_out() {
    let expected = [
        "Dialog Options",
        "Button close",
        "Label Name",
        "TextInput Name",
        "PasswordInput PIN •••",
        "Label Volume",
        "Slider Volume 0",
        "SpinButton Count 0",
        "TextInput field 0",
        "CheckBox Music False",
        "Image Map",
        "Button Buy 25 gold",
        "Button Sell disabled",
    ];
    assert_eq!(Reader::open(FORM).lines(), expected);
}

#[test]
fn only_what_changed_is_sent() {
    let mut reader = Reader::open(FORM);
    assert_eq!(reader.listen(), 0);
    reader.test.ui.set_data("music", true).unwrap();
    assert_eq!(reader.listen(), 1);
}

#[test]
fn a_close_button_is_named_in_the_players_language_unless_it_has_an_alt() {
    let mut reader = Reader::open(r#"<Dialog title="A"/><Dialog title="B"><Part name="close" alt="Leave"/></Dialog>"#);
    for (language, name) in [("zh-CN", "关闭"), ("zh-TW", "關閉"), ("ja", "閉じる"), ("ko", "닫기"), ("en", "close")]
    {
        reader.test.ui.set_language(language);
        assert_eq!(reader.lines(), ["Dialog A", &format!("Button {name}"), "Dialog B", "Button Leave"]);
    }
}

#[test]
fn requests_are_a_players_edits_within_their_limits() {
    let mut reader = Reader::open(FORM);
    assert!(reader.ask("CheckBox", Action::Click, None));
    assert!(reader.ask("TextInput Name", Action::SetValue, Some(ActionData::Value("云溪 the Bold".into()))));
    assert!(reader.ask("Slider", Action::SetValue, Some(ActionData::NumericValue(500.0))));
    assert!(reader.ask("Slider", Action::Decrement, None));
    assert!(reader.ask("SpinButton", Action::Increment, None));
    assert!(!reader.ask("Slider", Action::SetValue, Some(ActionData::NumericValue(f64::NAN))));
    assert!(!reader.ask("Button Sell", Action::Click, None));
    let data = ["music", "name", "volume", "count"].map(|path| reader.test.ui.data(path).to_string());
    assert_eq!(data, ["true", "云溪 t", "95", "1"]);
    assert!(reader.ask("Button close", Action::Click, None) && reader.lines().is_empty());
}

#[test]
fn what_is_behind_a_modal_or_gone_is_out_of_reach() {
    let mut reader = Reader::open(
        r#"<Button id="b" text="Play"/><Dialog id="d" title="Quit?" modal="true" visible="false" closable="false"/>"#,
    );
    let click = reader.request("Button", Action::Click, None);
    reader.test.set("d", "visible", true);
    assert_eq!(reader.lines(), ["Dialog Quit?"]);
    assert!(!act(&mut reader.test.ui, &click));
    reader.test.set("d", "visible", false);
    assert!(act(&mut reader.test.ui, &click));
    reader.test.ui.remove(reader.test.find("b")).unwrap();
    assert!(!act(&mut reader.test.ui, &click) && reader.lines().is_empty());
}

#[test]
fn the_focus_follows_the_entries_of_tabs_lists_and_menus() {
    let mut reader = Reader::open(
        r#"<Tabs id="tabs" size="300 100"><Tab text="Gear"/><Tab text="Pets"/></Tabs>
           <List id="list" pos="0 120" size="200 100" count="100000" select="single"><Label text="Rank {index}"/></List>
           <Dropdown id="size" pos="400 0" items="S, M" value="S"/>
           <Menu id="menu" pos="600 0" text="Game"><MenuItem text="Save"/><MenuItem text="Hints" checkable="true"/></Menu>"#,
    );
    assert_eq!(reader.tree.state().focus().unwrap().role(), Role::Window);
    use PadAction::{Accept, Down, Right};
    for (id, actions, expected) in [
        ("tabs", &[Right][..], "Tab Pets"),
        ("list", &[Down, Down], "ListBoxOption Rank 3"),
        ("size", &[Accept, Down], "ListBoxOption M"),
        ("size", &[Accept], "ComboBox M"),
        ("menu", &[Accept, Down], "MenuItemCheckBox Hints False"),
    ] {
        reader.test.ui.focus(reader.test.find(id));
        actions.iter().for_each(|action| _ = reader.test.pad(*action));
        assert_eq!(reader.focus(), expected);
    }
    assert!(reader.lines().len() < 30);
    assert!(reader.ask("Tab Gear", Action::Click, None) && reader.lines().contains(&"TabPanel Gear".into()));
    assert!(reader.ask("ListBoxOption Rank 2", Action::Click, None));
    assert_eq!(reader.test.value("list", "selected"), 2.into());
}

#[test]
fn a_table_is_read_by_rows_and_can_be_sorted() {
    let mut reader = Reader::open(
        r#"<Table id="table" size="300 90" count="5000" row-height="58" select="single">
             <Column title="Rank" field="item" descending="true"/><Column title="Name"><Label text="n{item}"/></Column>
           </Table>"#,
    );
    let header = ["Grid", "Row Rank Name", "ColumnHeader Rank", "ColumnHeader Name"];
    assert_eq!(reader.lines()[..7], [&header[..], &["Row 1 n1", "GridCell 1", "GridCell n1"]].concat());
    assert!(reader.ask("ColumnHeader Rank", Action::Click, None));
    reader.test.ui.focus(reader.test.find("table"));
    for key in ["home", "down"] {
        reader.test.key(key);
    }
    assert_eq!(reader.focus(), "Row 4999 n4999");
    let nodes = flattened(reader.tree.state().root());
    assert_eq!(nodes[0].data().row_count(), Some(5001));
    assert_eq!(nodes[2].data().sort_direction(), Some(accesskit::SortDirection::Descending));
    assert_eq!(reader.tree.state().focus().unwrap().data().row_index(), Some(2));
}
