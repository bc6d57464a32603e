//! Seeded runs of random edits, valid and not.

use crate::random_variables::assert_variables_fit;
use pinwheel_catalog::{NODES, load};
use pinwheel_geometry::{DVec2, dvec2};
use pinwheel_model::types::{ASSET_TYPES, Content, animation, container, sprite, texture};
use pinwheel_model::{
    Asset, Edge, Edit, Id, IdSource, Kind, NewKey, NewObject, NewRow, PortRef, Project, ResolvedScene, Schema, Scope,
    Value, parse_json,
};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

pub struct Dice(Pcg64Mcg, pub IdSource);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed), IdSource::new(seed.into()))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    /// Few distinct values, so that overrides often meet their bases.
    fn point(&mut self) -> DVec2 {
        dvec2(self.below(3) as f64 * 12.3, self.below(2) as f64)
    }

    fn set(&mut self, id: &Id, schema: Schema) -> Option<Edit> {
        let transform = schema.0.iter().take(5);
        let property = self.pick(schema.0.iter().chain(transform.clone()).chain(transform))?;
        let value: Value = match property.kind {
            Kind::Boolean { .. } => (self.below(2) == 0).into(),
            Kind::Choice(choices) => self.pick(choices.iter().copied())?.into(),
            Kind::Number { default, .. } => self.pick([default, 1.0, 0.5, 3.0, -45.0])?.into(),
            _ => self.pick(["", "#123456", "Left"])?.into(),
        };
        Some(Edit::Set { id: Some(id.clone()), key: property.key.into(), value: (self.below(6) > 0).then_some(value) })
    }

    pub fn graph_edit(&mut self, project: &Project, asset: &Asset) -> Option<Edit> {
        let scope = Scope::of(project, asset);
        let (Content::Graph(kind), graph) = (asset.asset_type.content, &asset.graph) else { return None };
        Some(match self.below(12) {
            0..3 => Edit::add_node(&asset.id, &self.1.fresh(), self.pick(NODES.of(kind))?.id, 0.0, 0.0),
            3 => Edit::Disconnect(self.pick(graph.edges())?.clone()),
            4 => self.pick(graph.nodes()).and_then(|node| self.set(&node.id, node.spec.settings))?,
            _ => {
                let (from, to) = (self.pick(graph.nodes())?, self.pick(graph.nodes())?);
                let (output, input) = (self.pick(scope.ports(from).outputs)?, self.pick(scope.ports(to).inputs)?);
                Edit::Connect(Edge {
                    from: PortRef::new(&from.id, &output.name),
                    to: PortRef::new(&to.id, &input.name),
                })
            }
        })
    }

    fn timeline_edit(&mut self, project: &Project) -> Option<Edit> {
        let (id, frame) = (self.1.fresh(), self.below(6) as u32);
        let Some(animation) = self.pick(project.assets_of(&animation::TYPE)) else {
            return Some(Edit::add_asset(&id, &animation::TYPE, "New"));
        };
        let (root, row) = (project.root_of(animation), self.pick(animation.rows.values()));
        Some(match (self.below(10), root, row) {
            (0, ..) | (_, None, _) => {
                Edit::set(&animation.id, "root", &self.pick(project.assets().filter(|it| !it.objects.is_empty()))?.id)
            }
            (1..4, Some(root), _) | (_, Some(root), None) => {
                let object = self.pick(ResolvedScene::new(project, root).objects).map(|object| object.id);
                let property = self.pick(project.keyables(root, object.as_ref()))?.key;
                Edit::AddRow(NewRow::new(&animation.id, &id, object.as_ref(), &property))
            }
            (4, _, Some(row)) => Edit::remove(self.pick(row.keys.keys().chain([&row.id]))?),
            (5, _, Some(row)) => Edit::set(self.pick(row.keys.keys())?, "frame", f64::from(frame)),
            (.., Some(row)) => {
                Edit::AddKey(NewKey::new(&row.id, &id, frame, self.pick([3.into(), true.into(), "".into()])?))
            }
        })
    }

    /// With whether the edit must leave every sprite of the start scene where it is.
    fn edit(&mut self, project: &Project) -> Option<(Edit, bool)> {
        let holder = self.pick(project.assets().filter(|asset| asset.asset_type.content == Content::Objects))?;
        let objects = ResolvedScene::new(project, holder).objects;
        let (asset, object, other) =
            (self.pick(project.assets())?, self.pick(&objects), self.pick(&objects).map(|other| &other.id));
        let (id, index, both) = (
            self.1.fresh(),
            Some(self.below(4)),
            object.map(|object| &object.id).into_iter().chain(other).cloned().collect(),
        );
        let keeps_places = holder.id == project.start_scene()?.id;
        if self.below(8) == 0 {
            return Some((self.timeline_edit(project)?, false));
        }
        if self.below(3) == 0 {
            return Some((self.variable_edit(project, &objects)?, false));
        }
        let edit = match self.below(if objects.len() > 60 { 21 } else { 32 }) {
            0 => Edit::add_asset(
                &id,
                self.pick(ASSET_TYPES.iter().copied().chain([&sprite::TYPE; 6]).chain([&container::TYPE; 4]))?,
                "New",
            ),
            1 if self.below(4) == 0 && asset.id != project.start_scene()?.id => Edit::remove(&asset.id),
            1 => {
                self.pick(project.assets().flat_map(|asset| asset.graph.nodes())).map(|node| Edit::remove(&node.id))?
            }
            2 => Edit::remove(&object?.id),
            3 | 4 => self.set(&asset.id, asset.asset_type.schema)?,
            5..10 => self.set(&object?.id, object?.asset_type.schema)?,
            10 | 11 => Edit::move_to(&object?.id, self.point()),
            12 => Edit::Rename { id: Some(object?.id.clone()), name: self.pick(["New", "Other", ""])?.into() },
            13 | 14 => {
                return Some((Edit::reparent(&object?.id, other.filter(|_| self.below(4) > 0), index), keeps_places));
            }
            15 => {
                return Some((
                    project.create_container(holder, &both, "Group", &id, &self.1.fresh()).ok()?,
                    keeps_places,
                ));
            }
            16 => return Some((project.unpack(&object?.id).ok()?.0, keeps_places)),
            17 => Edit::batch([self.edit(project)?.0, self.edit(project)?.0]),
            18 => Edit::AddFrame {
                texture: self.pick(project.assets_of(&texture::TYPE).chain([asset]))?.id.clone(),
                id,
                name: "Frame".into(),
                properties: Default::default(),
                index,
            },
            19 | 20 => self
                .pick(project.assets().filter(|asset| matches!(asset.asset_type.content, Content::Graph(_))))
                .and_then(|asset| self.graph_edit(project, asset))?,
            21 | 22 => {
                project
                    .paste_objects(&holder.id, &project.copy_objects(holder, &both), self.point(), &mut self.1)
                    .ok()?
                    .0
            }
            _ => Edit::AddObject(NewObject {
                parent_id: other.filter(|_| self.below(2) == 0).cloned(),
                index,
                ..NewObject::new(&holder.id, &id, &asset.id)
            }),
        };
        Some((edit, false))
    }
}

fn assert_sprites_stayed(before: &Project, after: &Project, context: &str) {
    let probes = |project: &Project| -> Vec<_> {
        let objects = ResolvedScene::new(project, project.start_scene().unwrap()).objects;
        objects
            .iter()
            .filter(|object| object.asset_type.is(&sprite::TYPE))
            .map(|object| object.world.point(dvec2(1.0, 2.0)))
            .collect()
    };
    let mut remaining = probes(after);
    for probe in probes(before) {
        let twin = remaining.iter().position(|other| other.abs_diff_eq(probe, 0.01));
        remaining.swap_remove(twin.unwrap_or_else(|| panic!("{context}: a sprite left {probe}")));
    }
}

/// Reading one object and weaving a whole holder are written apart, and must agree.
fn assert_both_readings_agree(project: &Project, context: &str) {
    for woven in project.assets().flat_map(|holder| ResolvedScene::new(project, holder).objects) {
        let object = project.object(&woven.id).unwrap_or_else(|| panic!("{context}: {} cannot be looked up", woven.id));
        let looked_up =
            (&object.name, object.position, project.object_values(&object), project.world_of(Some(&woven.id)).0);
        assert_eq!(looked_up, (&woven.name, woven.position, woven.values.to_vec(), woven.world), "{context}");
        let variables = object.overrides.iter().filter(|(key, _)| woven.asset_type.schema.find(key).is_none());
        assert!(variables.eq(&woven.variables), "{context}: the variables of {} differ", woven.id);
    }
}

#[test]
fn undo_restores_redo_repeats_and_saving_changes_nothing() {
    let (mut deep_edits, mut applied) = (0, std::collections::BTreeMap::new());
    for seed in 0..40 {
        let (mut dice, mut project) = (Dice::new(seed), load(include_bytes!("format-1.json")).unwrap().project);
        let (mut states, mut undos) = (vec![project.to_json()], Vec::new());
        for step in 0..410 {
            let (Some((edit, keeps_places)), before) = (dice.edit(&project), project.clone()) else { continue };
            let context = format!("seed {seed}, step {step}, {edit:?}");
            let sent: Edit = parse_json(&serde_json::to_vec(&edit).unwrap()).unwrap();
            match project.apply(&sent, &NODES) {
                Ok(undo) => undos.push(undo),
                Err(_) => {
                    assert_eq!(Some(&project.to_json()), states.last(), "{context}");
                    continue;
                }
            }
            states.push(project.to_json());
            assert_variables_fit(&project, &context);
            *applied.entry(serde_json::json!(edit)["op"].to_string()).or_insert(0) += 1;
            if keeps_places {
                assert_sprites_stayed(&before, &project, &context);
            }
            if step % 10 == 0 {
                let loaded = load(project.to_json().as_bytes()).unwrap();
                assert_eq!((loaded.repairs, Some(&loaded.project.to_json())), (vec![], states.last()), "{context}");
                assert_both_readings_agree(&project, &context);
            }
        }
        deep_edits += project
            .assets()
            .flat_map(|holder| holder.objects.all())
            .flat_map(|object| object.instance_edits.keys())
            .filter(|path| path.contains('/'))
            .count();

        let mut replay = |edits: Vec<Edit>, expected: Vec<&String>| -> Vec<Edit> {
            let check = |(edit, expected): (&Edit, &String)| {
                let inverse = project.apply(&parse_json(&serde_json::to_vec(edit).unwrap()).unwrap(), &NODES);
                assert!(inverse.is_ok() && project.to_json() == *expected, "seed {seed}: {edit:?} gave {inverse:?}");
                inverse.unwrap()
            };
            edits.iter().rev().zip(expected).map(check).collect()
        };
        let redos = replay(undos, states.iter().rev().skip(1).collect());
        replay(redos, states.iter().skip(1).collect());
    }
    assert!(applied.values().all(|count| *count > 10) && applied.len() >= 15, "{applied:?}");
    assert!(deep_edits > 20, "the runs reached only {deep_edits} edits inside nested containers");
}
