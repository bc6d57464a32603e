use crate::{Code, Error, Id, Kind, Node, Project, Result, Schema, Scope, Value, ValueKind, Variable};
use std::{borrow::Cow, sync::Arc};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphKind {
    Behavior,
    Shader,
    Particles,
    StateMachine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PortKind {
    Exec,
    Number,
    Boolean,
    Text,
    Color,
    Object,
    List,
    Struct,
    Any,
}

impl PortKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Exec => "exec",
            Self::Number => "number",
            Self::Boolean => "boolean",
            Self::Text => "text",
            Self::Color => "color",
            Self::Object => "object",
            Self::List => "list",
            Self::Struct => "struct",
            Self::Any => "any",
        }
    }

    pub fn can_feed(self, input: PortKind) -> bool {
        match (self, input) {
            _ if self == input => true,
            (Self::Exec, _) | (_, Self::Exec) => false,
            (Self::Any, _) | (_, Self::Any) | (Self::Number, Self::Color) => true,
            _ => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Port {
    /// Permanent: edges and inline values use it.
    pub name: Cow<'static, str>,
    pub kind: PortKind,
    /// The value that an input takes while nothing is connected, if the user can set one.
    pub inline: Option<Kind>,
    /// Shown as it is, in place of the name.
    pub label: Option<Arc<str>>,
    /// The fields of the typed struct that it carries.
    pub fields: Option<Arc<[Variable]>>,
    /// Its inline value until one is typed in, if that is not the default of its kind.
    pub declared: Option<Value>,
}

impl Port {
    pub const IN: Port = Port::exec("in");
    pub const OUT: Port = Port::exec("out");

    pub const fn new(name: &'static str, kind: PortKind) -> Self {
        Self { name: Cow::Borrowed(name), kind, inline: None, label: None, fields: None, declared: None }
    }

    pub const fn inline(name: &'static str, kind: PortKind, inline: Kind) -> Self {
        Self { name: Cow::Borrowed(name), kind, inline: Some(inline), label: None, fields: None, declared: None }
    }

    pub const fn exec(name: &'static str) -> Self {
        Self::new(name, PortKind::Exec)
    }

    pub const fn number(name: &'static str) -> Self {
        Self::number_or(name, 0.0)
    }

    pub const fn number_or(name: &'static str, default: f64) -> Self {
        Self::inline(name, PortKind::Number, Kind::number(default))
    }

    pub const fn boolean(name: &'static str) -> Self {
        Self::inline(name, PortKind::Boolean, Kind::switch(false))
    }

    pub const fn text(name: &'static str) -> Self {
        Self::inline(name, PortKind::Text, Kind::line(""))
    }

    pub const fn object(name: &'static str) -> Self {
        Self::new(name, PortKind::Object)
    }

    pub const fn list(name: &'static str) -> Self {
        Self::new(name, PortKind::List)
    }

    pub const fn any(name: &'static str) -> Self {
        Self::inline(name, PortKind::Any, Kind::Any)
    }

    /// An input that takes an id, and offers a picker while nothing is wired to it.
    pub const fn reference(name: &'static str, kind: ValueKind) -> Self {
        Self::inline(name, PortKind::Text, kind.picker())
    }

    /// A data port with a name that the user chose. The `$` keeps it apart from fixed ports and settings.
    pub fn named(name: &str, kind: PortKind, inline: Option<Kind>) -> Self {
        Self { name: format!("${name}").into(), kind, inline, label: Some(name.into()), fields: None, declared: None }
    }

    pub fn of_variable(project: &Project, variable: &Variable) -> Self {
        let can_be_typed_in = !variable.is_collection() && variable.kind != ValueKind::Object;
        let fields = variable.shape(project).filter(|_| variable.kind == ValueKind::Struct).map(Arc::from);
        Self {
            fields,
            ..Self::named(&variable.name, variable.kind.port(), can_be_typed_in.then(|| variable.kind.picker()))
        }
    }

    /// For a field or an argument, which has its declared value unless it is given another.
    pub fn with_default(project: &Project, variable: &Variable) -> Self {
        Self { declared: variable.value.as_ref().map(Value::untagged), ..Self::of_variable(project, variable) }
    }

    /// The name without the mark of a derived port.
    pub fn bare_name(&self) -> &str {
        self.name.strip_prefix(['$', '@']).unwrap_or(&self.name)
    }

    /// What this input of `node` holds while nothing is wired to it.
    pub fn inline_value(&self, node: &Node) -> Option<Value> {
        let kind = self.inline?;
        Some(
            node.values
                .get(&*self.name)
                .or(self.declared.as_ref())
                .and_then(|value| kind.coerce(value))
                .unwrap_or_else(|| kind.default_value()),
        )
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ports {
    pub inputs: Vec<Port>,
    pub outputs: Vec<Port>,
}

impl Ports {
    pub fn drop_flow(&mut self) {
        self.inputs.retain(|port| port.kind != PortKind::Exec);
        self.outputs.retain(|port| port.kind != PortKind::Exec);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Category {
    Events,
    Flow,
    Actions,
    Animation,
    Input,
    Objects,
    States,
    Game,
    Physics,
    Sound,
    Data,
    Texture,
    Values,
    Math,
    Logic,
    Text,
    Lists,
    Output,
    Layout,
}

impl Category {
    pub fn label(self) -> String {
        format!("{self:?}")
    }
}

/// A variable or a property that a node can pick, to read it and to set it.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub port: Port,
    /// The one asset whose variable it is.
    pub declared_by: Option<Id>,
}

/// What the palette, the inspector, validation and the docs know of a node type.
#[derive(Debug)]
pub struct NodeSpec {
    /// Permanent: documents use it.
    pub id: &'static str,
    pub name: &'static str,
    pub category: Category,
    pub help: &'static str,
    pub inputs: &'static [Port],
    pub outputs: &'static [Port],
    pub settings: Schema,
    /// Adds the ports that depend on the node's settings or on the graph around it.
    /// A derived data port's name starts with `$`, and a derived exec port's with `@` or `then`.
    pub derived_ports: Option<fn(Scope, &Node, &mut Ports)>,
    /// What its `picks` setting may name. Each pick is an output, and each that is in `sets` too is also an input.
    pub offers: Option<fn(Scope, &Node) -> Vec<Offer>>,
    /// Whether the user declares ports on it, as [`Node::variables`].
    pub declares: bool,
}

impl NodeSpec {
    pub const fn new(id: &'static str, name: &'static str, category: Category, help: &'static str) -> Self {
        Self {
            id,
            name,
            category,
            help,
            inputs: &[],
            outputs: &[],
            settings: Schema(&[]),
            derived_ports: None,
            offers: None,
            declares: false,
        }
    }

    pub fn has_derived_ports(&self) -> bool {
        self.derived_ports.is_some() || self.offers.is_some()
    }

    /// A pure node has no flow through it, and is computed when something asks for its value.
    pub fn is_pure(&self) -> bool {
        self.inputs.iter().chain(self.outputs).all(|port| port.kind != PortKind::Exec)
    }
}

impl PartialEq for NodeSpec {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// The node types that each kind of graph allows.
#[derive(Debug, Default)]
pub struct NodeCatalog(pub Vec<(GraphKind, &'static NodeSpec)>);

impl NodeCatalog {
    pub fn of(&self, kind: GraphKind) -> impl Iterator<Item = &'static NodeSpec> {
        self.0.iter().filter(move |(graph, _)| *graph == kind).map(|(_, spec)| *spec)
    }

    pub fn find(&self, kind: GraphKind, id: &str) -> Result<&'static NodeSpec> {
        self.of(kind).find(|spec| spec.id == id).ok_or_else(|| {
            Error::new(Code::TypeUnknown, format!("This kind of graph has no node type {id:?}."))
                .hint("`pinwheel catalog` lists them.")
        })
    }
}
