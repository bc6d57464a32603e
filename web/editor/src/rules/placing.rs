//! Grids in the scene view: actors land on them, and stay on their squares.

use crate::Editor;
use crate::overlay::{Overlay, Pen};
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::rules::Square;
use pinwheel_model::types::{character, grid};
use pinwheel_model::{Edit, Id, NewObject, Position, Project, Result};

const MIN_SQUARE_PIXELS: f64 = 8.0;

/// Where an actor is, and the size of its grid's squares.
pub(crate) fn footing(project: &Project, id: &Id) -> Option<(DVec2, f64)> {
    let actor = project.object(id).filter(|it| project.asset_of(&character::TYPE, &it.asset_id).is_some())?;
    let grid =
        project.object(actor.parent_id.as_ref()?).filter(|it| project.asset_of(&grid::TYPE, &it.asset_id).is_some())?;
    Some((actor.position.xy(), project.object_values(&grid)[grid::SQUARE_SIZE].number()))
}

fn square_of(project: &Project, id: &Id) -> Option<Square> {
    footing(project, id).map(|(position, size)| grid::square_at(position, size))
}

/// The actors that an edit concerns, each with the square that it must keep; without one, it takes the nearest.
pub(crate) fn actors_to_snap(project: &Project, edit: &Edit) -> Vec<(Id, Option<Square>)> {
    let (mut pending, mut actors) = (vec![edit], Vec::new());
    while let Some(edit) = pending.pop() {
        match edit {
            Edit::Batch { edits } => pending.extend(edits),
            Edit::Move { id, .. } | Edit::Reparent { id, .. } | Edit::AddObject(NewObject { id, .. }) => {
                actors.push((id.clone(), None))
            }
            Edit::Set { key, .. } if key == grid::SCHEMA.0[grid::SQUARE_SIZE].key => {
                let objects = project.assets().flat_map(|asset| asset.objects.all());
                actors.extend(objects.filter_map(|it| Some((it.id.clone(), Some(square_of(project, &it.id)?)))));
            }
            _ => {}
        }
    }
    actors
}

/// For once that edit is applied.
pub(crate) fn snapping(project: &Project, actors: Vec<(Id, Option<Square>)>) -> Edit {
    let has_grids = project.assets_of(&grid::TYPE).next().is_some();
    Edit::batch(actors.into_iter().filter(|_| has_grids).filter_map(|(id, kept)| {
        let (position, size) = footing(project, &id)?;
        let centre = grid::centre_of(kept.unwrap_or(grid::square_at(position, size)), size);
        (centre != position).then(|| Edit::move_to(&id, centre))
    }))
}

impl Editor {
    /// Puts a new actor on the grid at its position. A scene without any grid gets one, under its camera.
    pub(crate) fn plan_actor(&mut self, actor: NewObject) -> Result<Vec<Edit>> {
        let (stage, point) = (self.stage(), actor.position.xy());
        let mut grids = stage.scene.objects.iter().filter(|object| object.asset_type.is(&grid::TYPE));
        if grids.clone().next().is_some() || self.is_editing_template() {
            let under = grids.rfind(|it| {
                it.active && !it.is_container_content && grid::rect(&it.values).contains(it.world.local_point(point))
            });
            let position = under.map_or(actor.position, |grid| Position::tidy(grid.world.local_point(point), 0.0));
            return Ok(vec![Edit::AddObject(NewObject {
                position,
                parent_id: under.map(|it| it.id.clone()),
                ..actor
            })]);
        }
        let ((asset, create), id) = (self.plan_asset(&grid::TYPE, grid::TYPE.label, &[]), self.ids.fresh());
        let rect = grid::rect(&grid::SCHEMA.resolve(&[]));
        let corner = stage.list.camera.map_or(point, |camera| camera.centre.as_dvec2()) - rect.centre();
        let grid = NewObject {
            position: Position::tidy(corner, -1.0),
            ..NewObject::new(&self.require_holder()?.id, &id, &asset)
        };
        let position = Position::tidy((point - corner).clamp(rect.min + 1.0, rect.max - 1.0), 0.0);
        Ok(vec![create, Edit::AddObject(grid), Edit::AddObject(NewObject { position, parent_id: Some(id), ..actor })])
    }

    pub(crate) fn draw_squares(&self, overlay: &mut Overlay) {
        let (stage, viewport) = (self.stage(), self.viewport());
        for object in stage.scene.objects.iter().filter(|object| object.active && object.asset_type.is(&grid::TYPE)) {
            let (size, Rect { min, max }) = (object.values[grid::SQUARE_SIZE].number(), grid::rect(&object.values));
            if size * object.world.scale * viewport.zoom < MIN_SQUARE_PIXELS {
                continue;
            }
            let steps = |from: f64, to: f64| {
                (0..=((to - from) / size).round() as u32).map(move |step| from + f64::from(step) * size)
            };
            let upright = steps(min.x, max.x).map(|x| [dvec2(x, min.y), dvec2(x, max.y)]);
            for ends in upright.chain(steps(min.y, max.y).map(|y| [dvec2(min.x, y), dvec2(max.x, y)])) {
                overlay.line(ends.map(|end| viewport.to_screen(object.world.point(end))), Pen::Squares);
            }
        }
    }
}
