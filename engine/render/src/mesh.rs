//! Items as triangles. Clipping happens here, so that clip areas may turn and nest without breaking a batch.

use crate::mirror::Mirror;
use crate::slices::Cell;
use bytemuck::{Pod, Zeroable};
use pinwheel_draw::Item;
use pinwheel_geometry::{DVec2, Pose, Rect, clip_convex};

/// So many may always stay in the buffer for items that are out of view or gone.
const IDLE_VERTICES: u32 = 65_536;

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub(crate) struct Vertex {
    world: [f32; 2],
    uv: [f32; 2],
    texel: [f32; 2],
    bounds: [f32; 4],
    tint: [f32; 4],
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32x4, 4 => Float32x4],
    };
}

/// Where an item's vertices are in the buffer.
#[derive(Clone, Copy, Default)]
struct Slot {
    first: u32,
    room: u32,
    /// The last frame that used it.
    frame: u64,
}

/// An item keeps its slot from frame to frame, so its vertices go up only when it changes, whatever comes and goes
/// around it. The order is in the indices alone.
pub(crate) struct Mesh {
    pub vertices: Mirror<Vertex>,
    pub indices: Mirror<u32>,
    /// By item id.
    slots: Vec<Slot>,
    /// For items whose id an earlier one of the frame has, such as the lines of a grid; with how many are taken.
    spare_slots: (Vec<Slot>, usize),
    /// In vertices: what all slots take, and what this frame draws.
    allocated: u32,
    used: u32,
    frame: u64,
    order: Vec<u32>,
    corners: Vec<Vertex>,
}

impl Mesh {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            vertices: Mirror::new(device, wgpu::BufferUsages::VERTEX),
            indices: Mirror::new(device, wgpu::BufferUsages::INDEX),
            slots: Vec::new(),
            spare_slots: (Vec::new(), 0),
            allocated: 0,
            used: 0,
            frame: 0,
            order: Vec::new(),
            corners: Vec::new(),
        }
    }

    /// Slots are handed out anew once most of them lie idle, or when they come near to `room`, in bytes.
    pub fn begin(&mut self, room: usize) {
        if self.allocated > 2 * self.used + IDLE_VERTICES || self.size() > room / 2 && self.allocated > self.used {
            (self.slots, self.spare_slots.0, self.allocated) = Default::default();
        }
        (self.frame, self.used, self.spare_slots.1) = (self.frame + 1, 0, 0);
        self.order.clear();
    }

    /// Of the vertices, in bytes.
    pub fn size(&self) -> usize {
        self.allocated as usize * size_of::<Vertex>()
    }

    pub fn index_count(&self) -> u32 {
        self.order.len() as u32
    }

    /// `whole` is the item's rectangle, over which a shader's uv runs from 0 to 1.
    pub fn add(&mut self, item: &Item, pose: &Pose, whole: Rect, cells: &[Cell]) {
        let (tint, first_index) = (tint(item), self.order.len());
        let window =
            item.clip_polygon().map(|clip| clip.into_iter().map(|corner| pose.local_point(corner)).collect::<Vec<_>>());
        self.corners.clear();
        for Cell { target, source } in cells {
            // A sliver of a repeated tile still needs one whole texel to stay inside.
            let (least, greatest) = (source.min.as_vec2(), source.max.max(source.min + 1.0).as_vec2());
            let vertex = |local: DVec2| Vertex {
                world: pose.point(local).as_vec2().to_array(),
                uv: ((local - whole.min) / whole.size()).as_vec2().to_array(),
                texel: (source.min + (local - target.min) / target.size() * source.size()).as_vec2().to_array(),
                bounds: [least.x, least.y, greatest.x, greatest.y],
                tint,
            };
            let (first, quad) = (self.corners.len() as u32, target.corners());
            let clipped = window.as_ref().map(|window| clip_convex(&quad, window));
            for corner in clipped.as_deref().unwrap_or(&quad) {
                self.corners.push(vertex(*corner));
            }
            for corner in first + 2..self.corners.len() as u32 {
                self.order.extend_from_slice(&[first, corner - 1, corner]);
            }
        }
        let first = self.claim_slot(item.id as usize, self.corners.len() as u32);
        self.vertices.write(first as usize, &self.corners);
        self.order[first_index..].iter_mut().for_each(|index| *index += first);
    }

    /// Answers its first vertex.
    fn claim_slot(&mut self, id: usize, count: u32) -> u32 {
        let (slots, number) = match (self.slots.get(id), &mut self.spare_slots) {
            (Some(own), (spare, taken)) if own.frame == self.frame => (spare, std::mem::replace(taken, *taken + 1)),
            _ => (&mut self.slots, id),
        };
        if slots.len() <= number {
            slots.resize(number + 1, Slot::default());
        }
        let slot = &mut slots[number];
        if slot.room < count {
            (slot.first, slot.room) = (self.allocated, count);
            self.allocated += count;
        }
        slot.frame = self.frame;
        self.used += count;
        slot.first
    }

    /// Answers how many bytes it sent.
    pub fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) -> usize {
        self.indices.write(0, &self.order);
        self.vertices.upload(device, queue) + self.indices.upload(device, queue)
    }
}

pub(crate) fn tint(item: &Item) -> [f32; 4] {
    let [_, red, green, blue] = item.color.to_be_bytes().map(|channel| f32::from(channel) / 255.0);
    [red, green, blue, item.opacity]
}
