//! Graphs written as text, for the library, the games and the tests, which would otherwise take pages for each.
//!
//! Statements have semicolons between them.
//!
//! | Statement | Does |
//! |---|---|
//! | `var speed:2`, `private left:0` | Declares variables of the asset |
//! | `a = add b:2` | Makes a node. A value is JSON, a bare word, or `@Name` for an asset, with `_` for a space |
//! | `a declares x:0` | Declares the ports or fields of a node |
//! | `a.result > b.message` | Wires two ports. `@Idle` is the port of a state |
//! | `on_start > b = branch .false > log` | Makes nodes along a flow, which leaves by the first way or the one named |
//! | `set speed:2 Score.best<…` | A Variables node that sets these. Properties picks what is named in the same way |
//! | `group "Title" "Comment"` | Holds the nodes that follow. A graph with groups is tidied |
//!
//! `input<source` wires an input:
//!
//! | Source | Is |
//! |---|---|
//! | `tick.dt`, `sum` | An output of a node, or its first |
//! | `speed`, `Score.best` | A variable of the asset, or of a Variables asset |
//! | `(get_position).x` | A new node |
//! | `{speed * tick.dt}` | A Formula, with its names wired as sources |

mod words;

use pinwheel_catalog::NODES;
use pinwheel_diagram::{Homes, tidy};
use pinwheel_model::layout_nodes::{COMMENT, GROUP};
use pinwheel_model::types::variables;
use pinwheel_model::{
    Code, Edge, Edit, Error, Id, IdSource, PICKS, Port, PortKind, PortRef, Project, Result, SETS, SPLIT, Scope, Value,
    Variable,
};
use std::collections::BTreeMap;
use words::{label_and_port, name_the_sources, prose, split, words};

const GROUP_COLORS: [&str; 4] = ["#4f8fd9", "#4fb08a", "#c9973f", "#9a74d6"];
const COMMENT_WIDTH: f64 = 552.0;

/// An asset or a frame.
pub fn find_named(project: &Project, name: &str) -> Option<Id> {
    let frames = project.assets().flat_map(|asset| asset.frames.values()).map(|frame| (&frame.id, &frame.name));
    let mut all = project.assets().map(|asset| (&asset.id, &asset.name)).chain(frames);
    all.find(|(_, own)| ***own == *name || ***own == name.replace('_', " ")).map(|(id, _)| id.clone())
}

fn read_value(project: &Project, key: &str, text: &str) -> Result<Value> {
    Ok(match text.strip_prefix('@') {
        Some(name) => (&find_named(project, name).ok_or_else(|| mistake(format!("Nothing is called {name}.")))?).into(),
        None if [PICKS, SETS].contains(&key) => text.split(',').map(Value::from).collect(),
        None => serde_json::from_str(text).unwrap_or_else(|_| text.into()),
    })
}

/// Reads `key:value` pairs with spaces between them.
pub fn read_values(project: &Project, pairs: &str) -> Result<Vec<(String, Value)>> {
    let read = |pair: &str| {
        let (key, text) = pair.split_once(':').ok_or_else(|| mistake(format!("{pair} has no value.")))?;
        Ok((key.to_owned(), read_value(project, key, text)?))
    };
    words(pairs).into_iter().map(read).collect()
}

fn mistake(message: String) -> Error {
    Error::new(Code::GraphInvalid, message)
}

/// Writes into one graph of a project.
pub struct Draft<'a> {
    project: &'a mut Project,
    ids: &'a mut IdSource,
    asset: Id,
    /// All that it has applied.
    pub edits: Vec<Edit>,
    pub labels: BTreeMap<String, Id>,
    /// The Variables node that reads for a node, by that node and the asset that is read.
    readers: BTreeMap<(Id, Option<Id>), Id>,
    groups: Vec<Id>,
    homes: Homes,
    nodes: usize,
}

/// One link of a flow.
struct Stop<'a> {
    node: Id,
    input: Option<&'a str>,
    output: Option<&'a str>,
}

impl<'a> Draft<'a> {
    pub fn new(project: &'a mut Project, ids: &'a mut IdSource, asset: &Id) -> Self {
        let (edits, labels, readers, groups, homes) = Default::default();
        Self { project, ids, asset: asset.clone(), edits, labels, readers, groups, homes, nodes: 0 }
    }

    pub fn write(mut self, source: &str) -> Result<Self> {
        for statement in split(source, |letter| letter == ';') {
            self.statement(&words(statement)).map_err(|error| error.hint(format!("In: {}", statement.trim())))?;
        }
        if !self.groups.is_empty() {
            self.apply(tidy(self.scope(), &self.homes))?;
        }
        Ok(self)
    }

    fn scope(&self) -> Scope<'_> {
        self.project.asset(&self.asset).map(|asset| Scope::of(self.project, asset)).expect("a draft has its asset")
    }

    fn apply(&mut self, edit: Edit) -> Result<()> {
        self.project.apply(&edit, &NODES)?;
        self.edits.push(edit);
        Ok(())
    }

    fn statement(&mut self, words: &[&str]) -> Result<()> {
        match *words {
            [] => Ok(()),
            [keyword @ ("var" | "private"), ref pairs @ ..] => {
                self.declare(&self.asset.clone(), pairs, keyword == "private")
            }
            [label, "declares", ref pairs @ ..] => self.declare(&self.labelled(label)?, pairs, false),
            ["group", title, comment] => self.group(title, comment),
            _ => self.flow(words),
        }
    }

    fn labelled(&self, label: &str) -> Result<Id> {
        self.labels.get(label).cloned().ok_or_else(|| mistake(format!("No node is labelled {label}.")))
    }

    fn declare(&mut self, owner: &Id, pairs: &[&str], private: bool) -> Result<()> {
        let mut variables = self.project.variables_of(owner).unwrap_or_default().to_vec();
        let declared = read_values(self.project, &pairs.join(" "))?.into_iter();
        variables.extend(declared.map(|(name, value)| Variable { private, ..Variable::holding(&name, value) }));
        self.apply(Edit::declare(owner, variables))
    }

    fn add(&mut self, node_type: &str) -> Result<Id> {
        let (id, [column, row]) = (self.ids.fresh(), [self.nodes % 4, self.nodes / 4].map(|place| place as f64));
        self.apply(Edit::add_node(&self.asset, &id, node_type, column * 264.0, row * 192.0))?;
        self.homes.0.extend(self.groups.last().map(|group| (id.clone(), group.clone())));
        self.nodes += 1;
        Ok(id)
    }

    fn group(&mut self, title: &str, comment: &str) -> Result<()> {
        let (group, color) = (self.add(GROUP.id)?, GROUP_COLORS[self.groups.len() % GROUP_COLORS.len()]);
        self.homes.0.remove(&group);
        self.groups.push(group.clone());
        let card = self.add(COMMENT.id)?;
        self.apply(Edit::batch([
            Edit::set(&group, "title", prose(title).as_str()),
            Edit::set(&group, "color", color),
            Edit::set(&card, "text", prose(comment).as_str()),
            Edit::set(&card, "width", COMMENT_WIDTH),
        ]))
    }

    fn flow(&mut self, words: &[&str]) -> Result<()> {
        let mut before: Option<Stop> = None;
        for words in words.split(|word| *word == ">") {
            let stop = self.stop(words, before.is_none())?;
            if let Some(Stop { node, output, .. }) = before {
                let from = self.port(&node, output, true, true)?;
                let to = self.port(&stop.node, stop.input, false, true)?;
                self.apply(Edit::Connect(Edge { from, to }))?;
            }
            before = Some(stop);
        }
        Ok(())
    }

    fn stop<'w>(&mut self, words: &[&'w str], is_first: bool) -> Result<Stop<'w>> {
        let (words, output) = match words.split_last() {
            Some((last, rest)) if last.starts_with('.') => (rest, Some(&last[1..])),
            _ => (words, None),
        };
        Ok(match *words {
            [word] if self.labels.contains_key(label_and_port(word).0) => {
                let (label, port) = label_and_port(word);
                Stop { node: self.labelled(label)?, input: port, output: output.or(port.filter(|_| is_first)) }
            }
            [label, "=", ref call @ ..] => {
                let (node, input) = self.node(call, Some(label))?;
                Stop { node, input, output }
            }
            _ => self.node(words, None).map(|(node, input)| Stop { node, input, output })?,
        })
    }

    /// The node, and the input that its type names, as in `set_state.@Idle`.
    fn node<'w>(&mut self, words: &[&'w str], label: Option<&str>) -> Result<(Id, Option<&'w str>)> {
        let (first, arguments) = words.split_first().ok_or_else(|| mistake("A node is missing.".into()))?;
        let (node_type, input) = label_and_port(first);
        let node = self.add(if node_type == "set" { "variables" } else { node_type })?;
        self.labels.extend(label.map(|label| (label.to_owned(), node.clone())));
        let mut wires = Vec::new();
        for argument in arguments {
            let at = argument.find([':', '<']).ok_or_else(|| mistake(format!("{argument} has no value.")))?;
            let (mut key, text) = (&argument[..at], &argument[at + 1..]);
            if let Some((source, name)) = self.shared_variable(key) {
                self.apply(Edit::set(&node, "variables", &source))?;
                key = name;
            }
            if argument[at..].starts_with('<') {
                wires.push((self.port(&node, Some(key), false, false)?, text));
                continue;
            }
            let is_fixed = self.project.node(&node).is_some_and(|node| node.spec.value_kind(key).is_ok());
            let key = if is_fixed { key.to_owned() } else { self.port(&node, Some(key), false, false)?.port };
            self.apply(Edit::set(&node, &key, read_value(self.project, &key, text)?))?;
        }
        wires.into_iter().try_for_each(|(to, source)| self.feed(to, source))?;
        Ok((node, input))
    }

    fn shared_variable<'w>(&self, path: &'w str) -> Option<(Id, &'w str)> {
        let (asset, name) = path.split_once('.')?;
        self.project.assets_of(&variables::TYPE).find(|own| *own.name == *asset).map(|asset| (asset.id.clone(), name))
    }

    fn feed(&mut self, to: PortRef, source: &str) -> Result<()> {
        let (node, port) = match (source.chars().next(), label_and_port(source)) {
            (Some('{'), _) => (self.formula(source.trim_matches(['{', '}']))?, None),
            (Some('('), _) => {
                let (call, port) = source[1..].rsplit_once(')').unwrap_or((source, ""));
                (self.node(&words(call), None)?.0, port.strip_prefix('.'))
            }
            (_, (label, port)) if self.labels.contains_key(label) => (self.labelled(label)?, port),
            _ => {
                let (asset, name) =
                    self.shared_variable(source).map_or((None, source), |(asset, name)| (Some(asset), name));
                (self.reader(&to.node, asset)?, Some(name))
            }
        };
        let from = self.port(&node, port, true, false)?;
        self.apply(Edit::Connect(Edge { from, to }))
    }

    fn formula(&mut self, text: &str) -> Result<Id> {
        let (node, (formula, sources)) = (self.add("formula")?, name_the_sources(text));
        self.apply(Edit::set(&node, "formula", formula.as_str()))?;
        sources
            .into_iter()
            .try_for_each(|(name, source)| self.feed(PortRef::new(&node, &format!("${name}")), &source))?;
        Ok(node)
    }

    fn reader(&mut self, reading: &Id, asset: Option<Id>) -> Result<Id> {
        let key = (reading.clone(), asset);
        if !self.readers.contains_key(&key) {
            let node = self.add("variables")?;
            self.apply(Edit::batch(key.1.iter().map(|asset| Edit::set(&node, "variables", asset))))?;
            self.readers.insert(key.clone(), node);
        }
        Ok(self.readers[&key].clone())
    }

    fn list(&mut self, node: &Id, key: &str, name: &str) -> Result<()> {
        let Some(listed) = self.project.node(node).filter(|node| !node.lists(key, name)) else { return Ok(()) };
        let names: Value = listed.list(key).iter().cloned().chain([name.into()]).collect();
        self.apply(Edit::set(node, key, names))
    }

    fn find_port(&self, node: &Id, is_output: bool, fits: impl Fn(&Port) -> bool) -> Option<PortRef> {
        let ports = self.scope().ports(self.project.node(node)?);
        let port = if is_output { ports.outputs } else { ports.inputs }.into_iter().find(fits)?;
        Some(PortRef::new(node, &port.name))
    }

    /// Picks or splits what it must for the port to be there. A name with its mark is taken as it is.
    fn port(&mut self, node: &Id, name: Option<&str>, is_output: bool, is_flow: bool) -> Result<PortRef> {
        let Some(name) = name else {
            let first = self.find_port(node, is_output, |port| (port.kind == PortKind::Exec) == is_flow);
            return Ok(first.unwrap_or_else(|| PortRef::new(node, if is_output { "out" } else { "in" })));
        };
        let is_named = |port: &Port| match name.split_once('@') {
            Some((_, state)) => port.label.as_deref() == Some(state),
            None => port.name == name || port.bare_name() == name,
        };
        if let Some(port) = self.find_port(node, is_output, is_named) {
            return Ok(port);
        }
        if name.starts_with('$') || ["in", "out"].contains(&name) {
            return Ok(PortRef::new(node, name));
        }
        if let Some((whole, _)) = name.rsplit_once('.') {
            let whole = self.port(node, Some(whole), true, false)?;
            self.list(node, SPLIT, &whole.port)?;
        } else if self.project.node(node).is_some_and(|node| node.spec.offers.is_some()) {
            [PICKS, SETS][..if is_output { 1 } else { 2 }].iter().try_for_each(|key| self.list(node, key, name))?;
        }
        self.find_port(node, is_output, is_named).ok_or_else(|| mistake(format!("There is no port {name}.")))
    }
}
