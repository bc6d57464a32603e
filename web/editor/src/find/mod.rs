//! Finding things by name or by use, and going to them.

mod uses;

pub use uses::Used;

use crate::graph::{GraphCommand, icon_of};
use crate::icons::{self, *};
use crate::library::ready_items;
use crate::menus::{item, main_items};
use crate::popup::MenuItem;
use crate::run::TimeCommand;
use crate::tabs::StageKind;
use crate::{Command, Editor, Viewport, assets, shortcuts};
use pinwheel_model::types::{ASSET_TYPES, behavior, collider, joint, rigidbody};
use pinwheel_model::{Asset, AssetType, Category, Id, Node, Place, Project, Value};

/// Below this, an object is too small to be made out.
const LEAST_ZOOM: f64 = 0.5;
const MAX_CAPTION_CHARS: usize = 240;

impl Editor {
    pub(crate) fn open_finder(&mut self) {
        let (mut commands, mut seen) = (self.commands(), vec![Command::Find]);
        commands.retain(|item| {
            let is_new = !seen.contains(&item.command);
            seen.push(item.command.clone());
            is_new
        });
        commands.sort_by_key(|item| self.check(&item.command).is_err());
        let assets = assets::by_name(self.project.assets());
        let places = |group: &str, ids: fn(&Asset) -> Vec<&Id>| {
            let ids = assets.iter().flat_map(|asset| ids(asset));
            Vec::from_iter(ids.filter_map(|id| self.item_for(id)).map(|item| item.group(group)))
        };
        let new_nodes = self.palette_items(self.viewport().centre, &None).into_iter();
        let items = [
            commands.into_iter().map(|item| item.group("Commands")).collect(),
            places("Assets", |asset| [&asset.id].into_iter().chain(asset.frames.keys()).collect()),
            assets.iter().flat_map(|asset| variable_items(asset)).collect(),
            places("Objects", |asset| asset.objects.walk().map(|(_, object)| &object.id).collect()),
            places("Nodes", |asset| asset.graph.nodes().filter(|node| has_words(node)).map(|node| &node.id).collect()),
            new_nodes.map(|item| item.group("Add to this graph").detail("Add to this graph")).collect(),
        ];
        self.open_central_popup("Find a command, an asset, an object or a node", items.into_iter().flatten().collect());
    }

    fn commands(&self) -> Vec<MenuItem> {
        let bound = |it: shortcuts::Shortcut| Some(item(it.label, it.icon, it.command()?.clone()));
        let of_type = |verb: &str, asset_type: &'static AssetType, command| {
            item(&format!("{verb} {}", asset_type.label.to_lowercase()), icons::of_type(asset_type), command)
        };
        let new = ASSET_TYPES.iter().map(|it| of_type("New", it, Command::NewAsset(it)));
        let attachable = [&collider::TYPE, &rigidbody::TYPE, &joint::TYPE, &behavior::TYPE];
        let attach = attachable.map(|it| of_type("Add", it, Command::Attach(it, None)));
        let graph = |label, icon, command| item(label, icon, Command::Graph(command));
        let of_stage = match self.stage_kind() {
            StageKind::Graph => vec![
                graph("Tidy graph", LuWandSparkles, GraphCommand::Tidy),
                graph("Group", LuGroup, GraphCommand::Group),
                graph("Collapse to behavior", LuShrink, GraphCommand::Collapse),
            ],
            _ => vec![
                item("Unpack container", LuPackageOpen, Command::Unpack),
                item("Unparent", LuUnlink, Command::Unparent),
                item("Record a rule", LuCircleDot, crate::rules::RuleCommand::Record.into()),
            ],
        };
        let of_run = [
            item("Stop", LuSquare, Command::PlayOrStop),
            item("Loop", LuRepeat, Command::Time(TimeCommand::ToggleLoop)),
            item("Save as test", LuFlaskConical, Command::Time(TimeCommand::SaveAsTest)),
        ];
        let of_run = of_run.into_iter().filter(|_| self.run.is_some());
        let listed = of_run.chain(main_items()).chain(shortcuts::all().into_iter().filter_map(bound));
        let ready = ready_items(Command::NewReady)
            .map(|item| MenuItem { label: format!("Add {}", item.label), ..item.detail("Ready-made behavior") });
        listed.chain(of_stage).chain(attach).chain(new).chain(ready).collect()
    }

    /// A row that names something, says where it is, and goes there.
    fn item_for(&self, id: &Id) -> Option<MenuItem> {
        let project = &self.project;
        let inside = |noun: &str, home: &Id| Some(format!("{noun} in {}", project.asset(home)?.name));
        let (label, icon, detail) = match project.place(id)? {
            Place::Asset => {
                let Asset { name, asset_type, .. } = project.asset(id)?;
                (name.to_string(), icons::of_type(asset_type), format!("{} asset", asset_type.label))
            }
            Place::Object(home) | Place::Content(home) => {
                let object = project.object(id)?;
                let icon = icons::of_type(project.asset(&object.asset_id)?.asset_type);
                (object.name.to_string(), icon, inside("Object", &home)?)
            }
            Place::Node(home) => {
                let node = project.node(id)?;
                (caption(project, node), icon_of(node.spec), inside("Node", &home)?)
            }
            Place::Frame(home) => (project.picture(id)?.1?.name.to_string(), LuFrame, inside("Frame", &home)?),
            Place::Row(home) | Place::Key(home, _) => {
                (project.timeline_row(id)?.1.property.to_string(), LuDiamond, inside("Row", &home)?)
            }
        };
        Some(item(&label, icon, Command::Reveal(id.clone())).detail(detail))
    }

    pub(crate) fn reveal(&mut self, id: &Id) {
        match self.project.place(id) {
            Some(Place::Asset) => {
                self.open(id);
                self.reveal_asset(id);
            }
            Some(Place::Node(graph)) => self.reveal_node(&graph, id),
            Some(Place::Frame(home) | Place::Row(home) | Place::Key(home, _)) => {
                self.open(&home);
                self.select([id.clone()]);
            }
            Some(Place::Object(holder) | Place::Content(holder)) => {
                self.open(&holder);
                self.select_and_reveal(vec![id.clone()]);
                let (at, viewport) = (self.project.world_of(Some(id)).0.position, self.viewport());
                if !viewport.visible().contains(at) || viewport.zoom < LEAST_ZOOM {
                    self.set_viewport(Viewport { centre: at.round(), zoom: viewport.zoom.max(1.0), ..viewport });
                }
            }
            None => {}
        }
    }
}

fn variable_items(asset: &Asset) -> impl Iterator<Item = MenuItem> {
    asset.variables.iter().map(|variable| {
        let item = item(&variable.name, icons::of_kind(variable.kind), Command::Reveal(asset.id.clone()));
        item.group("Variables").detail(format!("Variable of {}", asset.name))
    })
}

/// A reroute point has none.
fn has_words(node: &Node) -> bool {
    node.spec.category != Category::Layout || node.values.values().any(|value| !value.text().is_empty())
}

/// The node's name, and the texts and assets that tell it from others of its type.
fn caption(project: &Project, node: &Node) -> String {
    let mut words = Vec::new();
    for value in node.values.values() {
        value.any_leaf(&mut |leaf: &Value| {
            let word = project.asset(leaf.text()).map_or(leaf.text(), |asset| &asset.name).replace('\n', " ");
            if !word.is_empty() && !words.contains(&word) {
                words.push(word);
            }
            words.len() > MAX_CAPTION_CHARS
        });
    }
    let caption =
        if words.is_empty() { node.spec.name.into() } else { format!("{}: {}", node.spec.name, words.join(", ")) };
    caption.chars().take(MAX_CAPTION_CHARS).collect()
}
