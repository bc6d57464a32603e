//! Loading replays the document as edits, so whatever loads obeys the same rules as whatever is edited.

use super::declarations::{fit_to_shape, read_variables};
use super::fields::{Fields, Repairs};
use super::timelines::read_row;
use super::{FORMAT, parse_json};
use crate::edit::{AXES, Transaction};
use crate::types::placeable::SHADER;
use crate::types::{Content, frame, settings};
use crate::variable::holds_variables;
use crate::{
    Asset, AssetType, Bag, Code, Edge, Edit, Error, GraphKind, Id, InstanceEdit, Kind, NewObject, NodeCatalog, PortRef,
    Position, Project, Result, Schema,
};
use serde_json::Value as Json;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug)]
pub struct Loaded {
    pub project: Project,
    /// What was dropped or coerced, each with its path.
    pub repairs: Vec<Error>,
}

pub fn load(bytes: &[u8], nodes: &NodeCatalog) -> Result<Loaded> {
    let (json, repairs) = (parse_json::<Json>(bytes)?, Repairs::default());
    let root = Fields::new(&json, String::new(), &repairs)?;
    check_format(&root)?;
    // A server's answer lists its own repairs beside the document, and may be sent back as it is.
    root.expect_only(&["format", "id", "revision", "name", "settings", "assets", "repairs"]);

    let mut project = Project::empty();
    project.id = root.get("id").and_then(Json::as_str).unwrap_or_default().to_owned();
    project.revision =
        root.get("revision").map_or(Some(0), whole_number).ok_or_else(|| root.invalid("revision", "a whole number"))?;
    project.name = root.name("Untitled");
    Reader { edits: Transaction::new(&mut project, nodes), nodes }.document(&root)?;
    Ok(Loaded { project, repairs: repairs.take() })
}

/// Reads the `graph` of an asset of this type, as a project of that one asset.
/// With nobody to report repairs to, it refuses instead.
pub fn load_graph(bytes: &[u8], asset_type: &AssetType, nodes: &NodeCatalog) -> Result<Project> {
    let Content::Graph(kind) = asset_type.content else {
        return Err(Error::new(Code::ParamsInvalid, format!("A {} has no graph.", asset_type.id)));
    };
    let (json, repairs) = (parse_json::<Json>(bytes)?, Repairs::default());
    let (mut project, id) = (Project::empty(), Id::from("-"));
    let mut reader = Reader { edits: Transaction::new(&mut project, nodes), nodes };
    reader.edits.run(&Edit::add_asset(&id, asset_type, asset_type.label))?;
    reader.graph(&id, kind, &Fields::new(&json, String::new(), &repairs)?)?;
    repairs.take().into_iter().next().map_or(Ok(project), Err)
}

fn whole_number(json: &Json) -> Option<u64> {
    json.as_u64()
        .or_else(|| json.as_f64().filter(|number| number.fract() == 0.0 && *number >= 0.0).map(|number| number as u64))
}

fn check_format(root: &Fields) -> Result<()> {
    match root.get("format").and_then(whole_number) {
        Some(format) if format > FORMAT => {
            let message =
                format!("The project has format {format}, and this version of Pinwheel reads up to {FORMAT}.");
            Err(Error::new(Code::SceneVersion, message).at("/format").hint("Update Pinwheel to open it."))
        }
        Some(FORMAT) if root.get("assets").is_some() => Ok(()),
        Some(FORMAT) => Err(root.invalid("assets", "a list")),
        _ => Err(root.invalid("format", &format!("the number {FORMAT}, as in every Pinwheel project"))),
    }
}

fn kinds(schema: Schema) -> impl Fn(&str) -> Result<Kind> {
    move |key| Ok(schema.property(key)?.kind)
}

struct Reader<'a> {
    edits: Transaction<'a>,
    nodes: &'a NodeCatalog,
}

impl Reader<'_> {
    fn run(&mut self, at: &Fields, edit: Edit) -> Result<()> {
        self.edits.run(&edit).map_err(|error| error.at(&at.path))
    }

    fn document(&mut self, root: &Fields) -> Result<()> {
        for (key, value) in root.bag("settings", kinds(settings::SCHEMA))? {
            self.run(root, Edit::Set { id: None, key, value: Some(value) })?;
        }
        let assets = root.list("assets")?;
        let contents = assets.iter().map(|asset| self.asset(asset)).collect::<Result<Vec<_>>>()?;
        assets.iter().zip(&contents).try_for_each(|(asset, (id, _))| self.declarations(id, asset))?;
        assets.iter().zip(&contents).try_for_each(|(asset, (id, _))| self.fit_declarations(id, asset))?;
        let mut rows = Vec::new();
        for (asset, (id, content)) in assets.iter().zip(&contents) {
            match *content {
                Content::Nothing | Content::Variables | Content::Objects | Content::Curve => {}
                Content::Rules => self.character(id, asset)?,
                Content::Rows => rows.extend(asset.list("rows")?.into_iter().map(|row| (id.clone(), row))),
                Content::Graph(kind) => asset.child("graph")?.map_or(Ok(()), |graph| self.graph(id, kind, &graph))?,
                Content::Frames => asset.list("frames")?.iter().try_for_each(|frame| self.frame(id, frame))?,
                Content::Source => {
                    self.run(asset, Edit::SetSource { id: id.clone(), source: asset.lines("source")?.into() })?
                }
            }
        }
        // Only now is it known which parameters there are.
        assets.iter().zip(&contents).try_for_each(|(asset, (id, _))| self.wearer_properties(id, asset))?;
        let mut objects = Vec::new();
        for (asset, (id, _)) in assets.iter().zip(&contents).filter(|(_, (_, content))| *content == Content::Objects) {
            objects.extend(self.objects(id, asset.list("objects")?)?);
        }
        self.edits.project.check_woven_size()?;
        // An edit's parameters depend on the shader that the containers inside it give the object.
        objects.sort_by_cached_key(|object| self.nesting(object));
        objects.iter().try_for_each(|object| self.instance_edits(object))?;
        objects.iter().try_for_each(|object| self.report_dangling(object))?;
        rows.iter().try_for_each(|(animation, row)| read_row(&mut self.edits, animation, row))?;
        self.edits.tidy()
    }

    fn asset(&mut self, asset: &Fields) -> Result<(Id, Content)> {
        let id = asset.id("id")?;
        let asset_type = AssetType::find(asset.text("type")?).map_err(|error| error.at(asset.path_of("type")))?;
        let content_key = match asset_type.content {
            Content::Nothing | Content::Variables | Content::Curve => "id",
            Content::Rows => "rows",
            Content::Rules => "rules",
            Content::Objects => "objects",
            Content::Source => "source",
            Content::Graph(_) => "graph",
            Content::Frames => "frames",
        };
        asset.expect_only(&[
            "id",
            "name",
            "type",
            "properties",
            content_key,
            if asset_type.declares() { "variables" } else { "id" },
            if asset_type.content == Content::Rules { "appearances" } else { "id" },
        ]);
        let name = asset.name(asset_type.label);
        let properties =
            if asset_type.wears_shaders() { Bag::new() } else { asset.bag("properties", kinds(asset_type.schema))? };
        self.run(
            asset,
            Edit::AddAsset { id: id.clone(), asset_type: asset_type.id.into(), name, properties, index: None },
        )?;
        Ok((id, asset_type.content))
    }

    fn wearer_properties(&mut self, id: &Id, fields: &Fields) -> Result<()> {
        let asset = self.edits.project.require(id)?;
        if !asset.asset_type.wears_shaders() {
            return Ok(());
        }
        let properties = self.values(fields, "properties", asset, &Bag::new())?;
        self.run(fields, Edit::batch(properties.into_iter().map(|(key, value)| Edit::set(id, &key, value))))
    }

    /// Those of properties, parameters and variables, for something that lies over `base` and its asset.
    fn values(&self, owner: &Fields, part: &str, asset: &Asset, base: &Bag) -> Result<Bag> {
        let own = owner.child(part)?;
        let worn = own.as_ref().and_then(|own| own.text(SHADER.key).ok()).unwrap_or(asset.worn_shader(&[base]));
        owner.bag(part, |key| {
            if asset.public_variable(key).is_some() {
                return Ok(Kind::Data);
            }
            kinds(asset.asset_type.schema)(key).or_else(|unknown| {
                let parameters = self.edits.project.parameters_wearing(asset, worn);
                let parameter = parameters.iter().find(|it| *it.name == *key && asset.asset_type.wears_shaders());
                parameter.map(|parameter| parameter.kind).ok_or(unknown)
            })
        })
    }

    fn declarations(&mut self, id: &Id, owner: &Fields) -> Result<()> {
        if self.edits.project.variables_of(id).is_none() {
            return Ok(());
        }
        self.run(owner, Edit::declare(id, read_variables(owner, "variables")?))
    }

    /// For when every struct type is known.
    fn fit_declarations(&mut self, id: &Id, owner: &Fields) -> Result<()> {
        let Some(mut declared) = self.edits.project.variables_of(id).map(Vec::from) else { return Ok(()) };
        fit_to_shape(self.edits.project, &mut declared, owner, "variables")?;
        self.run(owner, Edit::declare(id, declared))
    }

    /// Tidying empties these references.
    fn report_dangling(&self, object: &Fields) -> Result<()> {
        let project = &*self.edits.project;
        let Some((holder, stored)) = project.stored_object(object.text("id")?) else { return Ok(()) };
        let edited = stored.instance_edits.values().map(|edit| ("instanceEdits", &edit.overrides));
        for (part, bag) in edited.chain([("overrides", &stored.overrides)]) {
            for (key, _) in bag.iter().filter(|(_, value)| project.without_dangling(holder, value) != **value) {
                object.repaired(
                    part,
                    Code::IdUnknown,
                    format!("Emptied an object in {key} that {} lacks.", holder.name),
                );
            }
        }
        Ok(())
    }

    fn overrides(&self, owner: &Fields, asset: &Asset, base: &Bag) -> Result<Bag> {
        let mut overrides = self.values(owner, "overrides", asset, base)?;
        for (key, value) in &mut overrides {
            let Some(variable) = asset.public_variable(key) else { continue };
            *value = variable.accept(self.edits.project, value).unwrap_or_else(|| {
                let fitted = variable.conform(self.edits.project, value);
                owner.repaired(
                    "overrides",
                    Code::ComponentValue,
                    format!("Read {key}, which was {value}, as {fitted}."),
                );
                fitted
            });
        }
        Ok(overrides)
    }

    /// A rule that cannot be read is refused rather than dropped: the others would then mean something else.
    fn character(&mut self, id: &Id, fields: &Fields) -> Result<()> {
        self.run(fields, Edit::SetAppearances { id: id.clone(), appearances: fields.typed_list("appearances")? })?;
        self.run(fields, Edit::SetRules { id: id.clone(), rules: fields.typed_list("rules")? })
    }

    fn frame(&mut self, texture: &Id, fields: &Fields) -> Result<()> {
        fields.expect_only(&["id", "name", "properties"]);
        let (id, name, properties) =
            (fields.id("id")?, fields.name("Frame"), fields.bag("properties", kinds(frame::SCHEMA))?);
        self.run(fields, Edit::AddFrame { texture: texture.clone(), id, name, properties, index: None })
    }

    fn graph(&mut self, asset: &Id, kind: GraphKind, graph: &Fields) -> Result<()> {
        graph.expect_only(&["nodes", "edges"]);
        for node in graph.list("nodes")? {
            let spec = self.nodes.find(kind, node.text("type")?).map_err(|error| error.at(node.path_of("type")))?;
            node.expect_only(&[
                "id",
                "type",
                "x",
                "y",
                "values",
                if holds_variables(spec) { "variables" } else { "id" },
            ]);
            let [x, y] = ["x", "y"].map(|axis| node.value(axis, Kind::number(0.0)).map_or(0.0, |value| value.number()));
            let (id, values) = (node.id("id")?, node.bag("values", |key| spec.value_kind(key))?);
            self.run(
                &node,
                Edit::AddNode {
                    graph: asset.clone(),
                    id: id.clone(),
                    node_type: spec.id.into(),
                    x,
                    y,
                    values,
                    index: None,
                },
            )?;
            self.declarations(&id, &node)?;
            self.fit_declarations(&id, &node)?;
        }
        for edge in graph.list("edges")? {
            edge.expect_only(&["from", "to"]);
            let end = |key: &str| {
                let end = edge.child(key)?.ok_or_else(|| edge.invalid(key, "a node and a port"))?;
                Ok::<_, Error>(PortRef::new(end.text("node")?, end.text("port")?))
            };
            let count = |reader: &Self| reader.edits.project.assets[asset].graph.edges().len();
            let before = count(self);
            match self.edits.run(&Edit::Connect(Edge { from: end("from")?, to: end("to")? })) {
                Err(error) => edge.dropped(error),
                Ok(()) if count(self) == before => {
                    edge.dropped(Error::new(Code::SceneSchema, "An earlier edge used the same port."))
                }
                Ok(()) => {}
            }
        }
        Ok(())
    }

    /// Adds parents before their children, whatever the order in the file, and returns the objects that stayed.
    fn objects<'f>(&mut self, holder: &Id, listed: Vec<Fields<'f>>) -> Result<Vec<Fields<'f>>> {
        let mut objects = Vec::new();
        for object in listed {
            match self.edits.project.check_placement(holder, object.text("assetId")?) {
                Ok(()) => objects.push(object),
                Err(error) => object.dropped(error),
            }
        }
        let ids = objects.iter().map(|object| object.text("id")).collect::<Result<BTreeSet<_>>>()?;
        let (mut roots, mut children) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (index, object) in objects.iter().enumerate() {
            match object.text("parentId").ok().filter(|parent| ids.contains(parent)) {
                Some(parent) => children.entry(parent).or_default().push(index),
                None => roots.push(index),
            }
        }
        // What the roots do not reach hangs in a cycle of parents, and is cut loose last.
        let mut added = vec![false; objects.len()];
        for root in roots.into_iter().chain(0..objects.len()) {
            let mut pending = vec![(root, None)];
            while let Some((index, parent)) = pending.pop() {
                if std::mem::replace(&mut added[index], true) {
                    continue;
                }
                let id = self.object(holder, &objects[index], parent)?;
                pending.extend(children.get(&*id).into_iter().flatten().rev().map(|&child| (child, Some(id.clone()))));
            }
        }
        Ok(objects)
    }

    fn object(&mut self, holder: &Id, object: &Fields, parent_id: Option<Id>) -> Result<Id> {
        object.expect_only(&["id", "assetId", "name", "position", "parentId", "overrides", "instanceEdits"]);
        if parent_id.is_none() && object.get("parentId").is_some() {
            object.repaired(
                "parentId",
                Code::IdUnknown,
                "The parent is missing or below this object, which is now at the top level.",
            );
        }
        let (id, asset) = (object.id("id")?, self.edits.project.require(object.text("assetId")?)?);
        let axes = AXES.resolve(&[&object.bag("position", kinds(AXES))?]);
        let new = NewObject {
            name: Some(object.name(&asset.name)),
            position: Position { x: axes[0].number(), y: axes[1].number(), z: axes[2].number() },
            parent_id,
            overrides: self.overrides(object, asset, &Bag::new())?,
            ..NewObject::new(holder, &id, &asset.id)
        };
        self.run(object, Edit::AddObject(new)).map(|()| id)
    }

    /// How many containers deep an object goes, if it has instance edits.
    fn nesting(&self, object: &Fields) -> usize {
        let project = &*self.edits.project;
        let stored = object.get("instanceEdits").and_then(|_| project.stored_object(object.text("id").ok()?));
        stored.map_or(0, |(_, stored)| project.nesting(&project.assets[&stored.asset_id]))
    }

    fn instance_edits(&mut self, placement: &Fields) -> Result<()> {
        let Some(edits) = placement.child("instanceEdits")? else { return Ok(()) };
        let id = placement.id("id")?;
        for path in edits.keys() {
            let Some(fields) = edits.child(path)? else { continue };
            fields.expect_only(&["name", "position", "overrides"]);
            let project = &*self.edits.project;
            let Some(base) = project.object(&id.content(&Id::from_path(path))) else {
                fields.dropped(Error::new(Code::IdUnknown, "The container has no such object."));
                continue;
            };
            let edit = InstanceEdit {
                name: fields.get("name").map(|_| fields.name(&base.name)),
                position: fields.bag("position", kinds(AXES))?,
                overrides: self.overrides(&fields, &project.assets[&base.asset_id], &base.overrides)?,
            };
            self.run(&fields, Edit::SetInstanceEdit { id: id.clone(), path: path.to_owned(), edit })?;
        }
        Ok(())
    }
}
