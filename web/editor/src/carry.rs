//! Dragging an asset out of the Assets panel, into the view or the hierarchy.

use crate::graph::{GraphCommand, NewNode};
use crate::hierarchy::RowDrop;
use crate::input::Gesture;
use crate::tabs::StageKind;
use crate::{Editor, Feedback, Over, Pointer, console};
use pinwheel_geometry::{DVec2, Pose, Rect};
use pinwheel_model::types::{character, collider, grid, rigidbody, shader, texture};
use pinwheel_model::{Asset, Edit, Id, NewObject, Position, Result};

const SYMBOL_FOOTPRINT: f64 = 32.0;

/// What letting go would do.
enum Landing {
    Place {
        parent: Option<Id>,
        index: Option<usize>,
        position: DVec2,
    },
    /// A shader, on this object.
    Wear(Id),
    /// In the staged graph.
    Node(NewNode, DVec2),
}

impl Editor {
    pub fn press_asset(&mut self, id: &Id, pointer: &Pointer) {
        self.commit();
        self.begin(pointer, CarryAsset { asset: id.clone() });
    }

    pub(crate) fn place_in_view(&mut self, asset: &Id) -> Result<()> {
        let centre = self.viewports.get(&self.require_holder()?.id).map_or(DVec2::ZERO, |viewport| viewport.centre);
        let corner = self.project.asset_of(&grid::TYPE, asset).map(|asset| grid::rect(&asset.values()).centre());
        let centre = centre - corner.unwrap_or_default();
        self.land(asset, Landing::Place { parent: None, index: None, position: self.snapped(centre) })
    }

    fn landing(&self, asset: &Asset, pointer: &Pointer) -> Result<Option<Landing>> {
        let on_stage = pointer.over == Over::Stage && self.stage_kind() == StageKind::Objects;
        let (point, row) = (self.viewport().to_content(pointer.stage), self.row_drop(&pointer.over));
        if pointer.over == Over::Stage && self.stage_kind() == StageKind::Graph {
            return Ok(Some(Landing::Node(self.node_for_asset(asset)?, point)));
        }
        if !on_stage && row.is_none() {
            return Ok(None);
        }
        let under = match &row {
            Some(RowDrop::Into(id)) => Some(id.clone()),
            _ => self.drawn_at(point).into_iter().next().filter(|_| on_stage),
        };
        let can_wear =
            |id: &Id| self.stage().get(id).is_some_and(|object| object.asset_type.schema.find("shader").is_some());
        if let Some(wearer) = under.clone().filter(|id| asset.is(&shader::TYPE) && can_wear(id)) {
            return Ok(Some(Landing::Wear(wearer)));
        }
        let holder = self.require_holder()?;
        if !asset.is(&texture::TYPE) {
            self.project.check_placement(&holder.id, &asset.id)?;
        }
        let attaches = asset.is(&collider::TYPE) || asset.is(&rigidbody::TYPE) || asset.asset_type.is_behavior();
        let (parent, index, position) = match (row, under.filter(|id| attaches && holder.objects.get(id).is_some())) {
            (Some(row), _) => self.drop_slot(&row).map(|(parent, index)| (parent, Some(index), DVec2::ZERO))?,
            (None, Some(owner)) => (Some(owner), None, DVec2::ZERO),
            (None, None) => (None, None, self.snapped(point)),
        };
        Ok(Some(Landing::Place { parent, index, position }))
    }

    fn land(&mut self, asset: &Id, landing: Landing) -> Result<()> {
        let (edit, object) = match landing {
            Landing::Node(node, at) => return self.run_graph_command(GraphCommand::Add { node, at, wire: None }),
            Landing::Wear(wearer) => (Edit::set(&wearer, "shader", asset), wearer),
            Landing::Place { parent, index, position } => {
                let (asset, create) =
                    self.plan_sprite(asset).map_or((asset.clone(), None), |(sprite, edit)| (sprite, Some(edit)));
                let id = self.ids.fresh();
                let new = NewObject {
                    parent_id: parent,
                    index,
                    position: Position::tidy(position, 0.0),
                    ..NewObject::new(&self.require_holder()?.id, &id, &asset)
                };
                let is_actor = new.parent_id.is_none()
                    && index.is_none()
                    && self.project.asset_of(&character::TYPE, &asset).is_some();
                let place = if is_actor { self.plan_actor(new)? } else { vec![Edit::AddObject(new)] };
                (Edit::batch(create.into_iter().chain(place)), id)
            }
        };
        if self.perform(edit) {
            self.select_and_reveal(vec![object]);
        }
        Ok(())
    }

    /// What a placed asset would cover, around its position.
    fn asset_footprint(&self, asset: &Asset) -> [DVec2; 4] {
        let (values, template) = (asset.values(), self.stage_of(Some(asset)));
        let content = (0..template.scene.objects.len()).filter_map(|index| self.world_corners(&template, index));
        let own = asset.asset_type.shape.map(|shape| (shape.rect)(&values));
        let own = own.or_else(|| pinwheel_draw::drawn_rect(&self.project, asset, &self.typesetter));
        let size = self.picture_size(&asset.id).unwrap_or(DVec2::splat(SYMBOL_FOOTPRINT));
        let pose = Pose::IDENTITY.child(DVec2::ZERO, asset.asset_type.transform(&values));
        own.or_else(|| Rect::around(content.flatten()))
            .unwrap_or(Rect::centred(DVec2::ZERO, size))
            .corners()
            .map(|corner| pose.point(corner))
    }
}

struct CarryAsset {
    asset: Id,
}

impl Gesture for CarryAsset {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let Some(asset) = editor.project.asset(&self.asset) else { return };
        let landing = editor.landing(asset, pointer);
        let name_of = |id: &Id| editor.object_row(id).unwrap_or_default().name;
        let (label, at) = match &landing {
            Err(refusal) => (console::sentence(refusal), Some(Pose::at(editor.viewport().to_content(pointer.stage)))),
            Ok(Some(Landing::Node(node, _))) => (format!("{}: {}", node.spec.name, asset.name), None),
            Ok(None) => (asset.name.to_string(), None),
            Ok(Some(Landing::Wear(wearer))) => (format!("Put {} on {}", asset.name, name_of(wearer)), None),
            Ok(Some(Landing::Place { parent: None, position, .. })) => {
                (asset.name.to_string(), Some(Pose::at(*position)))
            }
            Ok(Some(Landing::Place { parent: Some(parent), .. })) => (
                format!("Add {} to {}", asset.name, name_of(parent)),
                editor.stage().get(parent).map(|parent| parent.world),
            ),
        };
        editor.feedback = Feedback {
            label: Some((pointer.window, label)),
            footprint: at
                .filter(|_| pointer.over == Over::Stage)
                .map(|at| editor.asset_footprint(asset).map(|corner| at.point(corner))),
            row_drop: editor.row_drop(&pointer.over),
            is_refused: landing.is_err(),
            ..Feedback::default()
        };
    }

    fn drop(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let landing = editor.project.asset(&self.asset).and_then(|asset| editor.landing(asset, pointer).transpose());
        if let Some(Err(refusal)) = landing.map(|landing| editor.land(&self.asset, landing?)) {
            editor.console.refuse(&refusal);
        }
    }

    fn click(&mut self, editor: &mut Editor) {
        editor.select([self.asset.clone()]);
    }
}
