//! The accessibility tree, read over D-Bus as a screen reader does.

use std::sync::Arc;

use ai_api::Cell;
use gtk::gio::{self, DBusCallFlags, DBusConnection, DBusConnectionFlags};
use gtk::glib::Variant;
use gtk::glib::variant::{FromVariant, ObjectPath, ToVariant};

pub const BOARD_NAMES: [&str; 2] = ["Board", "Доска"];
const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";
/// GTK 4.8 gives nothing of a field for the usual -1.
const LONGEST_TEXT: i32 = 10_000;

#[derive(Clone, Copy)]
pub enum State {
    Checked = 4,
    Editable = 7,
    Focusable = 11,
    Focused = 12,
    Pressed = 20,
    Sensitive = 24,
}

#[derive(Clone, Copy)]
pub enum Role {
    ComboBox = 11,
    Label = 29,
    Button = 43,
    Radio = 44,
    ToggleButton = 62,
}

/// One widget. The methods give `None` once the widget has gone.
#[derive(Clone)]
pub struct Node {
    bus: DBusConnection,
    owner: String,
    path: String,
    parent: Option<Arc<Node>>,
}

impl PartialEq for Node {
    fn eq(&self, other: &Node) -> bool {
        self.owner == other.owner && self.path == other.path
    }
}

fn connect(address: &str) -> DBusConnection {
    let flags =
        DBusConnectionFlags::AUTHENTICATION_CLIENT | DBusConnectionFlags::MESSAGE_BUS_CONNECTION;
    DBusConnection::for_address_sync(address, flags, None, gio::Cancellable::NONE).unwrap()
}

impl Node {
    /// The parent of every application in the session at `address`.
    pub fn root(address: &str) -> Node {
        let launcher = Node {
            bus: connect(address),
            owner: "org.a11y.Bus".into(),
            path: "/org/a11y/bus".into(),
            parent: None,
        };
        let address: String =
            launcher.call("org.a11y.Bus", "GetAddress", ()).expect("at-spi2-core");
        Node {
            bus: connect(&address),
            owner: "org.a11y.atspi.Registry".into(),
            path: "/org/a11y/atspi/accessible/root".into(),
            parent: None,
        }
    }

    fn call<T: FromVariant>(
        &self,
        interface: &str,
        method: &str,
        arguments: impl ToVariant,
    ) -> Option<T> {
        let arguments = arguments.to_variant();
        let flags = DBusCallFlags::NONE;
        let reply = self.bus.call_sync(
            Some(&self.owner),
            &self.path,
            interface,
            method,
            Some(&arguments),
            None,
            flags,
            20_000,
            gio::Cancellable::NONE,
        );
        reply.ok()?.try_child_value(0)?.get()
    }

    pub fn name(&self) -> Option<String> {
        self.call::<Variant>("org.freedesktop.DBus.Properties", "Get", (ACCESSIBLE, "Name"))?.get()
    }

    /// The text of the label that names this widget. In GTK 4.22 a menu item has no other name.
    pub fn label(&self) -> Option<String> {
        const LABELLED_BY: u32 = 2;
        let relations: Vec<(u32, Vec<(String, ObjectPath)>)> =
            self.call(ACCESSIBLE, "GetRelationSet", ())?;
        let (_, mut labels) = relations.into_iter().find(|(kind, _)| *kind == LABELLED_BY)?;
        self.at(labels.pop()?).text()
    }

    fn at(&self, (owner, path): (String, ObjectPath)) -> Node {
        Node { bus: self.bus.clone(), owner, path: path.to_string(), parent: None }
    }

    pub fn description(&self) -> String {
        let property = self.call::<Variant>(
            "org.freedesktop.DBus.Properties",
            "Get",
            (ACCESSIBLE, "Description"),
        );
        property.and_then(|text| text.get()).unwrap_or_default()
    }

    pub fn role_name(&self) -> String {
        self.call(ACCESSIBLE, "GetRoleName", ()).unwrap_or_default()
    }

    pub fn has_role(&self, role: Role) -> bool {
        self.call(ACCESSIBLE, "GetRole", ()) == Some(role as u32)
    }

    pub fn is(&self, state: State) -> bool {
        self.call::<Vec<u32>>(ACCESSIBLE, "GetState", ())
            .is_some_and(|bits| bits[0] >> state as u32 & 1 == 1)
    }

    /// Left, top, width and height in its window.
    pub fn extents(&self) -> Option<(i32, i32, i32, i32)> {
        self.call("org.a11y.atspi.Component", "GetExtents", (1u32,))
    }

    pub fn activate(&self) -> bool {
        self.call("org.a11y.atspi.Action", "DoAction", (0i32,)) == Some(true)
    }

    /// Performs the action that has this name, if the widget has it.
    pub fn perform(&self, action: &str) {
        let actions: Vec<(String, String, String)> =
            self.call("org.a11y.atspi.Action", "GetActions", ()).unwrap_or_default();
        if let Some(index) = actions.iter().position(|(name, ..)| name == action) {
            self.call::<bool>("org.a11y.atspi.Action", "DoAction", (index as i32,));
        }
    }

    /// Replaces the text of a field, and returns whether the field then holds it.
    pub fn set_text(&self, text: &str) -> bool {
        self.call::<bool>("org.a11y.atspi.EditableText", "SetTextContents", (text,));
        self.text().as_deref() == Some(text)
    }

    fn text(&self) -> Option<String> {
        self.call("org.a11y.atspi.Text", "GetText", (0, LONGEST_TEXT))
    }

    pub fn children(&self) -> Vec<Node> {
        let children: Vec<(String, ObjectPath)> =
            self.call(ACCESSIBLE, "GetChildren", ()).unwrap_or_default();
        let parent = Some(Arc::new(self.clone()));
        children
            .into_iter()
            .map(|child| Node { parent: parent.clone(), ..self.at(child) })
            .collect()
    }

    /// Whether the widget is still in the tree. A hidden one is not.
    pub fn is_shown(&self) -> bool {
        self.parent
            .as_ref()
            .is_none_or(|parent| parent.children().contains(self) && parent.is_shown())
    }

    /// One cell of a board. They are in reading order, so the last one tells the board's width.
    pub fn cell(&self, cell: Cell) -> Option<Node> {
        let cells = self.children();
        let last: Cell = cells.last()?.name()?.split_once(", ")?.0.parse().ok()?;
        let after = usize::from(cell.row) * usize::from(last.column + 1)
            + usize::from(last.column.checked_sub(cell.column)?);
        cells.into_iter().nth_back(after)
    }

    /// All that is below this node, parents first. Each is fetched only when it is reached. The cells
    /// of a large board are left out, since they would be most of the tree.
    pub fn descendants(&self) -> impl Iterator<Item = Node> + use<> {
        let mut waiting = vec![self.clone()];
        std::iter::from_fn(move || {
            let visited = waiting.pop()?;
            let children = visited.children();
            if children.len() < 42 || !visited.is_board() {
                waiting.extend(children.into_iter().rev());
            }
            waiting.last().cloned()
        })
    }

    fn is_board(&self) -> bool {
        self.name().is_some_and(|name| BOARD_NAMES.contains(&name.as_str()))
    }
}
