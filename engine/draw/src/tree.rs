//! What a running scene looked like in the last frame, so that the next one costs only what has changed.

use crate::looks::{Paint, painter_of};
use crate::order::{Order, Seat};
use crate::shown::{Inherited, Paints, source_of};
use crate::table::PAGE;
use crate::{Camera, DrawTable, ObjectView, SceneView};
use pinwheel_geometry::DVec3;
use pinwheel_model::Value;
use pinwheel_model::types::{camera, particles};
use std::{collections::BTreeMap, sync::Arc};

/// A view whose objects can be looked at one by one.
pub trait SceneTree: SceneView {
    /// `None` unless it is active.
    fn placed(&self, id: u32) -> Option<Placed<'_>>;
    /// `None` for an id that is not in use.
    fn parent(&self, id: u32) -> Option<u32>;
    fn visit_children(&self, id: u32, visit: &mut dyn FnMut(u32));
}

pub struct Placed<'a> {
    /// Its depth plays no part.
    pub object: ObjectView<'a>,
    /// Orders siblings.
    pub rank: u64,
    pub has_children: bool,
}

/// It holds for one version of the project.
#[derive(Default)]
pub struct DrawTree {
    slots: Vec<Slot>,
    order: Order,
    cameras: BTreeMap<u32, Camera>,
    /// How many objects look different as time passes.
    timed: usize,
    table: DrawTable,
}

#[derive(Default)]
struct Slot {
    /// Of an active object that is drawn, is a camera, or has children.
    node: Option<Node>,
    /// How many nodes have it as their parent.
    child_nodes: u32,
    is_stale: bool,
}

struct Node {
    own: Inherited,
    parent: Option<u32>,
    local_z: f64,
    has_item: bool,
    /// With the values that it was made from.
    paint: Option<(Arc<[Value]>, Arc<Paint>)>,
}

/// The work of one update.
#[derive(Default)]
struct Pass {
    paints: Paints,
    /// Each with whether something above it has another seat.
    pending: Vec<(u32, bool)>,
    seats: Vec<(u32, Seat)>,
}

impl Pass {
    fn hand_down(&mut self, view: &dyn SceneTree, id: u32, is_needed: bool, is_displaced: bool) {
        if is_needed {
            view.visit_children(id, &mut |child| self.pending.push((child, is_displaced)));
        }
    }
}

impl DrawTree {
    /// Catches up with a view. Since the last call, those that `moved` differ at most in their `positions`,
    /// and those that are neither moved nor `changed` differ in nothing.
    pub fn update(&mut self, view: &dyn SceneTree, moved: &[u32], positions: &[DVec3], mut changed: Vec<u32>) {
        let count = changed.iter().map(|&id| id as usize + 1).fold(positions.len().max(self.slots.len()), usize::max);
        self.slots.resize_with(count, Slot::default);
        self.slide(moved, positions, &mut changed);
        changed.iter().for_each(|&id| self.slots[id as usize].is_stale = true);

        let (mut pass, mut lineage) = (Pass::default(), Vec::new());
        for id in changed {
            if self.slots[id as usize].is_stale {
                lineage.extend(std::iter::successors(Some(id), |&id| view.parent(id)));
            }
            while let Some(id) = lineage.pop() {
                pass.pending.extend(self.slots[id as usize].is_stale.then_some((id, false)));
                while let Some((id, is_displaced)) = pass.pending.pop() {
                    self.redraw(view, id, is_displaced, &mut pass);
                }
            }
        }
        self.order.reseat(&pass.seats, &mut self.table);

        let first_camera = self.cameras.iter().min_by(|a, b| self.order.seats.hierarchy_order(*a.0, *b.0));
        self.table.camera = first_camera.map(|(_, camera)| *camera);
        (self.table.background, self.table.seconds) = (view.background(), (self.timed > 0).then(|| view.seconds()));
    }

    pub fn table(&self) -> &DrawTable {
        &self.table
    }

    /// The commonest change: an item that moves in the plane and takes nothing along. Any other move is `changed`.
    fn slide(&mut self, moved: &[u32], positions: &[DVec3], changed: &mut Vec<u32>) {
        for ids in moved.chunk_by(|a, b| *a as usize / PAGE == *b as usize / PAGE) {
            let page = self.table.positions.page_mut(ids[0] as usize / PAGE);
            for &id in ids {
                let (slot, local) = (&self.slots[id as usize], positions[id as usize]);
                let Some(node) = &slot.node else { continue };
                let position = inherited(&self.slots, node.parent).map(|parent| parent.pose.point(local.truncate()));
                let is_alone = node.has_item && slot.child_nodes == 0 && node.local_z.to_bits() == local.z.to_bits();
                match (position, &mut self.slots[id as usize].node) {
                    (Some(position), Some(node)) if is_alone && position.as_vec2().is_finite() => {
                        (node.own.pose.position, page[id as usize % PAGE]) = (position, position.as_vec2());
                    }
                    _ => changed.push(id),
                }
            }
        }
    }

    fn redraw(&mut self, view: &dyn SceneTree, id: u32, is_displaced: bool, pass: &mut Pass) {
        let old = self.take_node(id);
        let matters = |Placed { object, has_children, .. }: &Placed| {
            *has_children || painter_of(object.asset_type).is_some() || object.asset_type.is(&camera::TYPE)
        };
        let (placed, parent) = (view.placed(id).filter(matters), view.parent(id));
        let Some((Placed { object, rank, .. }, inherited)) = placed.zip(inherited(&self.slots, parent)) else {
            self.table.set(id, None);
            pass.seats.extend(old.map(|_| (id, Seat::default())));
            return pass.hand_down(view, id, self.slots[id as usize].child_nodes > 0, true);
        };

        let (source, emission) = source_of(view, &object).unzip();
        let lacks_source = source.is_none() && object.asset_type.is(&particles::TYPE);
        let (old_own, old_paint) = old.map(|old| (old.own, old.paint)).unzip();
        let paint = old_paint.flatten().filter(|(values, _)| Arc::ptr_eq(values, object.values) && !lacks_source);
        let paint = paint.or_else(|| Some((object.values.clone(), pass.paints.of(view, &object, source)?.clone())));
        let shown = inherited.show(&object, paint.as_ref().map(|(_, paint)| &**paint), emission);

        let (family_z, has_item) = (parent.and(shown.family_z), shown.item.is_some());
        let z = family_z.unwrap_or(shown.own.z).to_bits();
        let seat = Seat { parent, rank, z, is_in_family: family_z.is_some(), has_item };
        let is_displaced = is_displaced || seat != self.order.seats.get(id);
        pass.seats.extend(is_displaced.then_some((id, seat)));
        let reaches_children =
            old_own.is_none_or(|old| self.slots[id as usize].child_nodes > 0 && (is_displaced || old != shown.own));
        pass.hand_down(view, id, reaches_children, is_displaced);

        self.table.set(id, shown.item);
        self.cameras.extend(shown.camera.map(|camera| (id, camera)));
        self.put_node(id, Node { own: shown.own, parent, local_z: object.position.z, has_item, paint });
    }

    fn take_node(&mut self, id: u32) -> Option<Node> {
        self.slots[id as usize].is_stale = false;
        let node = self.slots[id as usize].node.take()?;
        node.parent.inspect(|&parent| self.slots[parent as usize].child_nodes -= 1);
        self.timed -= usize::from(node.is_timed());
        self.cameras.remove(&id);
        Some(node)
    }

    fn put_node(&mut self, id: u32, node: Node) {
        node.parent.inspect(|&parent| self.slots[parent as usize].child_nodes += 1);
        self.timed += usize::from(node.is_timed());
        self.slots[id as usize].node = Some(node);
    }
}

fn inherited(slots: &[Slot], parent: Option<u32>) -> Option<&Inherited> {
    match parent {
        Some(parent) => slots[parent as usize].node.as_ref().map(|node| &node.own),
        None => Some(&Inherited::TOP),
    }
}

impl Node {
    fn is_timed(&self) -> bool {
        self.paint.as_ref().is_some_and(|(_, paint)| paint.is_timed)
    }
}
