//! The root at the playhead. It is posed in a copy of the project, so it looks just as an edit would make it look.

use super::Edition;
use crate::input::Gesture;
use crate::overlay::{Overlay, Pen};
use crate::scene::Stage;
use crate::{Editor, Pointer};
use pinwheel_animation::Track;
use pinwheel_catalog::NODES;
use pinwheel_draw::DrawList;
use pinwheel_geometry::{DVec2, Pose, Rect};
use pinwheel_model::types::scene;
use pinwheel_model::{Edit, Id, NewKey, NewObject, Project, Value};
use std::rc::Rc;

/// The poses that Fit looks at, beside the first.
const FIT_SAMPLES: u32 = 16;

pub(super) struct Preview {
    made_for: Edition,
    copy: Project,
    scene: Id,
    /// Where the root is placed, unless it is a scene.
    placement: Option<Id>,
    /// With its frame.
    posed: Option<(f64, Rc<Stage>)>,
}

impl Preview {
    fn id_of(&self, object: Option<&Id>) -> Id {
        match (&self.placement, object) {
            (Some(placement), Some(object)) => placement.content(object),
            (placement, object) => object.or(placement.as_ref()).unwrap_or(&self.scene).clone(),
        }
    }

    /// The reverse.
    fn object_of(&self, id: &Id) -> Option<Id> {
        let levels = self.copy.template_levels(id);
        if self.placement.is_some() { levels.into_iter().next().map(|level| level.object) } else { Some(id.clone()) }
    }
}

impl Editor {
    fn new_preview(&self, made_for: Edition) -> Option<Preview> {
        let (root, mut copy, mut ids) = (self.animation_root()?, self.project.clone(), self.ids.clone());
        if root.is(&scene::TYPE) {
            return Some(Preview { made_for, copy, scene: root.id.clone(), placement: None, posed: None });
        }
        let (scene, placement) = (ids.fresh(), ids.fresh());
        let edits = [
            Edit::add_asset(&scene, &scene::TYPE, "Preview"),
            Edit::AddObject(NewObject::new(&scene, &placement, &root.id)),
        ];
        copy.apply(&Edit::batch(edits), &NODES).ok()?;
        Some(Preview { made_for, copy, scene, placement: Some(placement), posed: None })
    }

    fn with_preview<T>(&self, frame: f64, read: impl FnOnce(&Preview, &Stage) -> T) -> Option<T> {
        let (made_for, mut kept) =
            ((self.document_version, self.animation()?.id.clone()), self.timelines.preview.borrow_mut());
        if kept.as_ref().is_none_or(|preview| preview.made_for != made_for) {
            *kept = self.new_preview(made_for);
        }
        let preview = kept.as_mut()?;
        if preview.posed.as_ref().is_none_or(|(posed, _)| *posed != frame) {
            let edits =
                Vec::from_iter(self.clip().tracks.iter().filter_map(|track| self.pose_edit(preview, track, frame)));
            // One row may rule out another, as when it swaps the shader whose parameter that one sets.
            if preview.copy.apply(&Edit::batch(edits.clone()), &NODES).is_err() {
                edits.iter().for_each(|edit| drop(preview.copy.apply(edit, &NODES)));
            }
            let stage = Stage::new(&preview.copy, Some(preview.copy.asset(&preview.scene)?));
            preview.posed = Some((frame, stage.into()));
        }
        Some(read(preview, &preview.posed.as_ref()?.1))
    }

    fn pose_edit(&self, preview: &Preview, track: &Track, frame: f64) -> Option<Edit> {
        let (aim, id) = (self.aim(&track.row).filter(|aim| !aim.is_variable)?, preview.id_of(track.object.as_ref()));
        let value = aim.kind.coerce(&track.over(aim.value.number(), frame).untagged())?;
        Some(match ["x", "y", "z"].map(|axis| (*track.property == *axis).then(|| value.number())) {
            [None, None, None] => Edit::set(&id, &track.property, value),
            [x, y, z] => Edit::Move { id, x, y, z },
        })
    }

    pub(crate) fn timeline_picture(&self, pixel_ratio: f64) -> DrawList {
        let empty = || DrawList { background: DrawList::background_of(None), ..DrawList::default() }.into();
        let list = self.with_preview(self.playhead(), |_, stage| stage.list.clone()).unwrap_or_else(empty);
        let seconds = list.seconds.map(|start| start + self.playhead() / self.clip().fps);
        DrawList { seconds, ..self.over_grid(&list, list.items.iter().cloned(), pixel_ratio) }
    }

    /// Around all that is drawn during the animation.
    pub(crate) fn preview_bounds(&self) -> Option<Rect> {
        let corners = |_: &Preview, stage: &Stage| {
            let drawn = stage.list.items.iter().filter_map(|item| self.world_corners(stage, item.id as usize));
            Vec::from_iter(drawn.flatten().filter(|corner| corner.is_finite()))
        };
        let frames = (0..=FIT_SAMPLES).map(|step| self.clip().length * f64::from(step) / f64::from(FIT_SAMPLES));
        Rect::around(frames.filter_map(|frame| self.with_preview(frame, corners)).flatten())
    }

    /// Outlines the object of the selected row or key.
    pub(crate) fn timeline_overlay(&self) -> Overlay {
        let (mut overlay, viewport) = (Overlay::default(), self.viewport());
        let row = self.selection.first().and_then(|id| self.project.timeline_row(id));
        let corners =
            row.filter(|(_, row)| row.object.is_some() && !self.is_timeline_playing()).and_then(|(_, row)| {
                self.with_preview(self.playhead(), |preview, stage| {
                    self.world_corners(stage, stage.index_of(&preview.id_of(row.object.as_ref()))?)
                })?
            });
        corners
            .into_iter()
            .for_each(|corners| overlay.outline(corners.map(|corner| viewport.to_screen(corner)), Pen::Selected));
        overlay
    }

    /// Dragging what is drawn keys its position at the playhead.
    pub(super) fn press_preview(&mut self, pointer: &Pointer) {
        let point = self.viewport().to_content(pointer.stage);
        let hit = self.with_preview(self.playhead(), |preview, stage| {
            let item = stage.list.items.iter().rev().find(|item| item.contains(point, &self.typesetter))?;
            let object = &stage.scene.objects[item.id as usize];
            Some((preview.object_of(&object.id), stage.scene.parent_pose(object)))
        });
        match hit.flatten().filter(|_| !pointer.shift && !self.is_timeline_playing()) {
            Some((object, parent)) => {
                self.begin(pointer, PoseObject { object, parent, grabbed: point, keys: Vec::new() })
            }
            None => self.begin_pan(pointer, None),
        }
    }

    /// The keys that move an object along one axis. A new row also keeps on frame 0 where the object was.
    fn plan_move(&mut self, object: Option<&Id>, axis: &str, offset: f64) -> Option<(Id, Edit)> {
        let frame = self.playhead() as u32;
        if let Some(row) = self.row_for(object, axis) {
            let (row, from) = (row.id.clone(), self.row_value(row, frame.into())?.number());
            return Some(self.plan_key(&row, frame, (from + offset).into()));
        }
        let keyables = self.project.keyables(self.animation_root()?, object);
        let from = keyables.iter().find(|keyable| keyable.key == axis)?.value.number();
        let (row, add) = self.plan_row(object, axis)?;
        let first = (frame > 0).then(|| Edit::AddKey(NewKey::new(&row, &self.ids.fresh(), 0, Value::from(from))));
        let (id, key) = self.plan_key(&row, frame, (from + offset).into());
        Some((id, Edit::batch([add].into_iter().chain(first).chain([key]))))
    }
}

struct PoseObject {
    object: Option<Id>,
    parent: Pose,
    grabbed: DVec2,
    keys: Vec<Id>,
}

impl Gesture for PoseObject {
    fn drag(&mut self, editor: &mut Editor, pointer: &Pointer) {
        editor.cancel();
        let offset = self.parent.local_vector(editor.viewport().to_content(pointer.stage) - self.grabbed).round();
        let moved = ["x", "y"].into_iter().zip(offset.to_array()).filter(|(_, offset)| *offset != 0.0);
        let (keys, edits): (_, Vec<_>) =
            moved.filter_map(|(axis, offset)| editor.plan_move(self.object.as_ref(), axis, offset)).unzip();
        self.keys = keys;
        editor.preview(Ok(Edit::batch(edits)));
    }

    fn drop(&mut self, editor: &mut Editor, _: &Pointer) {
        editor.select(self.keys.drain(..));
    }
}
