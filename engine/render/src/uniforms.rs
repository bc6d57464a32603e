//! What shaders and sources read, as blocks side by side in one buffer. The layouts are those of the WGSL modules.

use crate::mirror::Mirror;
use bytemuck::{Pod, Zeroable};
use pinwheel_draw::{Field, Item, Mark, Source};
use pinwheel_geometry::{DVec2, Rect, edges};
use pinwheel_shading::{MAX_CLIP_EDGES, MAX_MARKS, MAX_VALUES};

/// The view's block comes first, and then one of zeros for all that needs none.
const VIEW_BYTES: usize = 16;
const SOURCE_BYTES: usize = size_of::<SourceBlock>() + MAX_MARKS * size_of::<MarkBlock>();

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub(crate) struct WearerBlock {
    pub seconds: f32,
    pub is_sliced: f32,
    pub is_nearest: f32,
    pub is_second_nearest: f32,
    pub size: [f32; 2],
    pub clip_edges: f32,
    pub padding: f32,
    pub frame: [f32; 4],
    pub span: [f32; 4],
    pub second_frame: [f32; 4],
    pub values: [f32; MAX_VALUES],
    pub clip: [[f32; 4]; MAX_CLIP_EDGES],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct SourceBlock {
    first: u32,
    seed: u32,
    marks_used: u32,
    seconds: f32,
    size: [f32; 2],
    lifetime: f32,
    padding: f32,
    bounds: [f32; 4],
    tint: [f32; 4],
    values: [f32; MAX_VALUES],
}

type MarkBlock = [f32; 8];

/// x, y, width and height.
pub(crate) fn extent(rect: Rect) -> [f32; 4] {
    [rect.min.x, rect.min.y, rect.size().x, rect.size().y].map(|number| number as f32)
}

pub(crate) fn padded(values: &[f32]) -> [f32; MAX_VALUES] {
    std::array::from_fn(|slot| values.get(slot).copied().unwrap_or_default())
}

impl WearerBlock {
    /// Each edge of a convex polygon, as its inward normal and its distance along that.
    pub fn cut_by(&mut self, polygon: &[DVec2]) {
        let inside = polygon.iter().sum::<DVec2>() / polygon.len() as f64;
        for (plane, (from, to)) in self.clip.iter_mut().zip(edges(polygon)) {
            let normal = (to - from).perp().normalize_or_zero();
            let normal = normal * normal.dot(inside - from).signum();
            *plane = [normal.x, normal.y, normal.dot(from), 0.0].map(|number| number as f32);
            self.clip_edges += 1.0;
        }
    }
}

pub(crate) struct Uniforms {
    pub layout: wgpu::BindGroupLayout,
    alignment: usize,
    bytes: Vec<u8>,
    /// Neighbours with equal blocks share one, and so can share a draw call.
    last_wearer: (WearerBlock, u32),
    words: Mirror<[u8; 4]>,
    bound: Option<(wgpu::Buffer, wgpu::BindGroup)>,
}

impl Uniforms {
    pub fn new(device: &wgpu::Device) -> Self {
        let entry = |binding, visibility| {
            let (ty, has_dynamic_offset) = (wgpu::BufferBindingType::Uniform, binding > 0);
            let ty = wgpu::BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
            wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
        };
        let (vertex, fragment) = (wgpu::ShaderStages::VERTEX, wgpu::ShaderStages::FRAGMENT);
        let entries = [entry(0, vertex), entry(1, fragment), entry(2, vertex)];
        Self {
            layout: device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries }),
            alignment: device.limits().min_uniform_buffer_offset_alignment as usize,
            bytes: Vec::new(),
            last_wearer: (WearerBlock::zeroed(), 0),
            words: Mirror::new(device, wgpu::BufferUsages::UNIFORM),
            bound: None,
        }
    }

    pub fn begin(&mut self, scale: DVec2, centre: DVec2) {
        self.bytes.clear();
        self.add(bytemuck::cast_slice(&[scale, centre].map(|pair| pair.as_vec2().to_array())));
        self.last_wearer = (WearerBlock::zeroed(), self.add(bytemuck::bytes_of(&WearerBlock::zeroed())));
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// The offset of the block of zeros.
    pub fn blank(&self) -> u32 {
        VIEW_BYTES.next_multiple_of(self.alignment) as u32
    }

    fn add(&mut self, block: &[u8]) -> u32 {
        let offset = self.bytes.len().next_multiple_of(self.alignment);
        self.bytes.resize(offset, 0);
        self.bytes.extend(block);
        offset as u32
    }

    pub fn add_wearer(&mut self, block: WearerBlock) -> u32 {
        if self.last_wearer.0 != block {
            self.last_wearer = (block, self.add(bytemuck::bytes_of(&block)));
        }
        self.last_wearer.1
    }

    /// A particle is `size` large, and shows the texels within `frame`.
    pub fn add_source(&mut self, item: &Item, source: &Source, field: &Field, size: DVec2, frame: Rect) -> u32 {
        let block = SourceBlock {
            first: field.first as u32,
            seed: item.emission.as_ref().map_or(0, |emission| emission.seed),
            marks_used: field.marks.len().min(MAX_MARKS) as u32,
            seconds: field.now as f32,
            size: size.as_vec2().to_array(),
            lifetime: source.lifetime as f32,
            padding: 0.0,
            bounds: bytemuck::cast([frame.min, frame.max].map(|corner| corner.as_vec2().to_array())),
            tint: crate::mesh::tint(item),
            values: padded(&source.values),
        };
        let offset = self.add(bytemuck::bytes_of(&block));
        for Mark { time, emitted, origin } in field.marks.iter().take(MAX_MARKS) {
            let (age, emitted) = ((field.now - time) as f32, (emitted - field.first as f64) as f32);
            let ([x, y], handedness) = (origin.position.to_array(), if origin.flipped { -1.0 } else { 1.0 });
            let block: MarkBlock = [age, emitted, x, y, origin.degrees, origin.scale, handedness, 0.0];
            self.bytes.extend(bytemuck::bytes_of(&block));
        }
        offset
    }

    /// Also answers how many bytes it sent.
    pub fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) -> (&wgpu::BindGroup, usize) {
        // A source is bound with room for all marks, which reaches over the blocks after it and past the last.
        self.bytes.resize(self.bytes.len() + SOURCE_BYTES, 0);
        self.words.write(0, self.bytes.as_chunks().0);
        let (sent, buffer) = (self.words.upload(device, queue), &self.words.buffer);
        self.bound.take_if(|(bound, _)| bound != buffer);
        let (_, binding) = self.bound.get_or_insert_with(|| {
            let entries = [(0, VIEW_BYTES), (1, size_of::<WearerBlock>()), (2, SOURCE_BYTES)].map(|(binding, size)| {
                let range = wgpu::BufferBinding { buffer, offset: 0, size: wgpu::BufferSize::new(size as u64) };
                wgpu::BindGroupEntry { binding, resource: wgpu::BindingResource::Buffer(range) }
            });
            let descriptor = wgpu::BindGroupDescriptor { label: None, layout: &self.layout, entries: &entries };
            (buffer.clone(), device.create_bind_group(&descriptor))
        });
        (binding, sent)
    }
}
