//! Items as triangles. Clipping happens here, so that clip areas may turn and nest without breaking a batch.

use crate::slices::Cell;
use bytemuck::{Pod, Zeroable};
use pinwheel_draw::Item;
use pinwheel_geometry::{DVec2, Pose, Rect, clip_convex};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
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

#[derive(Default)]
pub(crate) struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Mesh {
    /// `whole` is the item's rectangle, over which a shader's uv runs from 0 to 1.
    pub fn add(&mut self, item: &Item, pose: &Pose, whole: Rect, cells: &[Cell]) {
        let tint = tint(item);
        let window =
            item.clip_polygon().map(|clip| clip.into_iter().map(|corner| pose.local_point(corner)).collect::<Vec<_>>());
        for Cell { target, source } in cells {
            // A sliver of a repeated tile still needs one whole texel to stay inside.
            let bounds = [source.min, source.max.max(source.min + 1.0)].map(|corner| corner.as_vec2().to_array());
            let vertex = |local: &DVec2| Vertex {
                world: pose.point(*local).as_vec2().to_array(),
                uv: ((*local - whole.min) / whole.size()).as_vec2().to_array(),
                texel: (source.min + (*local - target.min) / target.size() * source.size()).as_vec2().to_array(),
                bounds: bytemuck::cast(bounds),
                tint,
            };
            let first = self.vertices.len() as u32;
            match &window {
                Some(window) => self.vertices.extend(clip_convex(&target.corners(), window).iter().map(vertex)),
                None => self.vertices.extend(target.corners().iter().map(vertex)),
            }
            self.indices.extend((first + 2..self.vertices.len() as u32).flat_map(|corner| [first, corner - 1, corner]));
        }
    }
}

pub(crate) fn tint(item: &Item) -> [f32; 4] {
    let [_, red, green, blue] = item.color.to_be_bytes().map(|channel| f32::from(channel) / 255.0);
    [red, green, blue, item.opacity]
}
