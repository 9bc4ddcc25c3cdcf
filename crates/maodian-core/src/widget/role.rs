//! The roles that widget types declare for screen readers.

/// What a widget is to a screen reader. Declare it with [`WidgetType::role`](crate::WidgetType::role).
///
/// Each role says which of the widget's properties and states are read. A type need not have them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AccessibleRole {
    /// A button if it can be focused or has a `click` handler, else a group if it has an `alt`, else left out.
    Automatic,
    /// Always left out. Its parts and children are still described.
    Hidden,
    /// As `Automatic`, but an image in place of a group.
    Image,
    /// A group of related widgets.
    Group,
    /// Text to read. Reads `text`.
    Label,
    /// Something to click. Reads `text` and `toggle`.
    Button,
    /// Something that is on or off, by its states `checked` and `mixed`.
    CheckBox,
    /// One choice of several, by its state `checked`.
    RadioButton,
    /// A number in a range, which the left and right keys step. Reads `value`, `min`, `max` and `vertical`.
    Slider,
    /// A number in a range, which the up and down keys step. Reads `value`, `min` and `max`.
    SpinButton,
    /// Progress. Reads `value`, `min`, `max`, `indeterminate` and `text`.
    ProgressIndicator,
    /// A choice from a list that drops down. Reads `text` and the state `open`.
    ComboBox,
    /// A text field. Reads `text`, `placeholder`, `password` and `multiline`.
    TextInput,
    /// A row of menus.
    MenuBar,
    /// An entry that opens a menu. Reads `text` and the state `open`.
    MenuOpener,
    /// The list of a menu's entries.
    Menu,
    /// An entry of a menu. Reads `text`, `checkable` and `group`. As a part, it is left out.
    MenuItem,
    /// A window. Reads `title`.
    Dialog,
    /// A tooltip.
    Tooltip,
    /// A strip of tab headers.
    TabList,
    /// A tab's header, with the state `selected`.
    Tab,
    /// A tab's page. Reads `text`.
    TabPanel,
    /// An area that scrolls.
    ScrollView,
    /// A list.
    ListBox,
    /// A row of a list, with the state `selected`.
    ListBoxOption,
    /// A tree.
    Tree,
    /// A row of a tree, with the state `selected`.
    TreeItem,
    /// A table. Reads `count`.
    Table,
    /// A row of a table, with the state `selected`.
    Row,
    /// A cell of a table's row.
    Cell,
    /// The title of a table's column, with the states `sorted` and `descending`.
    ColumnHeader,
    /// A divider that can be moved.
    Splitter,
}
