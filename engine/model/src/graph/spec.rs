use crate::{Code, Error, Graph, Kind, Node, Result, Schema};
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphKind {
    Behavior,
    Shader,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PortKind {
    Exec,
    Number,
    Boolean,
    Text,
    Color,
    Object,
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
}

impl Port {
    pub const IN: Port = Port::exec("in");
    pub const OUT: Port = Port::exec("out");

    pub const fn new(name: &'static str, kind: PortKind) -> Self {
        Self { name: Cow::Borrowed(name), kind, inline: None }
    }

    pub const fn inline(name: &'static str, kind: PortKind, inline: Kind) -> Self {
        Self { name: Cow::Borrowed(name), kind, inline: Some(inline) }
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
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ports {
    pub inputs: Vec<Port>,
    pub outputs: Vec<Port>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Category {
    Events,
    Flow,
    Actions,
    Input,
    Objects,
    Physics,
    Texture,
    Values,
    Math,
    Output,
}

impl Category {
    pub fn label(self) -> String {
        format!("{self:?}")
    }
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
    pub derived_ports: Option<fn(&Graph, &Node, &mut Ports)>,
}

impl NodeSpec {
    pub const fn new(id: &'static str, name: &'static str, category: Category, help: &'static str) -> Self {
        Self { id, name, category, help, inputs: &[], outputs: &[], settings: Schema(&[]), derived_ports: None }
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
