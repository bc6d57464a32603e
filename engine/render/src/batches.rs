//! A draw list as few draw calls: culled, cut into triangles, and merged where neighbours draw alike.

use crate::View;
use crate::mesh::Mesh;
use crate::pipelines::Pipelines;
use crate::slices::{Cell, nine_slice};
use crate::textures::{Texture, Textures};
use crate::uniforms::{Uniforms, WearerBlock, extent, padded};
use bytemuck::Zeroable;
use pinwheel_draw::{Body, Item, Look, Origin, Source};
use pinwheel_geometry::{DVec2, Pose, Rect};
use pinwheel_text::Typesetter;
use std::ops::Range;

pub(crate) struct Batch {
    pub pipeline: wgpu::RenderPipeline,
    /// The item's own, and its shader's second.
    pub textures: [wgpu::BindGroup; 2],
    /// Of the wearer's and the source's uniforms.
    pub offsets: [u32; 2],
    pub shape: Shape,
}

pub(crate) enum Shape {
    Indices(Range<u32>),
    /// So many, with no vertex data at all.
    Particles(u32),
}

/// What an item shows of a texture.
struct Surface {
    binding: wgpu::BindGroup,
    /// The texels that a shader may sample, and those over which its uv runs from 0 to 1.
    frame: Rect,
    span: Rect,
    /// What Texture size gives.
    size: DVec2,
    is_sliced: bool,
}

impl Surface {
    fn of(texture: &Texture, frame: Rect, nearest: bool) -> Self {
        Self { binding: texture.binding(nearest).clone(), frame, span: frame, size: frame.size(), is_sliced: false }
    }
}

pub(crate) struct Batcher<'a> {
    pub mesh: &'a mut Mesh,
    pub textures: &'a mut Textures,
    pub pipelines: &'a mut Pipelines,
    pub uniforms: &'a mut Uniforms,
    pub typesetter: &'a Typesetter,
    pub view: View,
    pub visible: Rect,
    pub seconds: f64,
    pub batches: Vec<Batch>,
    /// The look and the texels of the last item, if another with that look can join its batch as one more quad.
    pub run: Option<(&'a Look, Rect)>,
}

impl<'a> Batcher<'a> {
    /// `None` if there is nothing of it to see.
    pub fn add(&mut self, item: &'a Item) -> Option<()> {
        if let Body::Particles(source) = &item.look.body {
            self.run = None;
            return self.add_particles(item, source);
        }
        let (pose, rect) = (item.pose(), item.rect(self.typesetter));
        self.is_in_view(item, &pose, rect).then_some(())?;
        if let Some((look, source)) = self.run
            && (std::ptr::eq(look, &*item.look) || *look == *item.look)
            && let Some(Batch { shape: Shape::Indices(indices), .. }) = self.batches.last_mut()
        {
            self.mesh.add(item, &pose, rect, &[Cell { target: rect, source }]);
            indices.end = self.mesh.index_count();
            return Some(());
        }

        let start = self.mesh.index_count();
        let (surface, end) = (self.add_triangles(item, pose, rect), self.mesh.index_count());
        let is_plain = item.look.shader.is_none() && !surface.is_sliced && !matches!(item.look.body, Body::Text(_));
        self.run = is_plain.then_some((&item.look, surface.frame));
        let (wearer, second) = self.wearer(item, &surface);
        let offsets = [wearer.map_or(self.uniforms.blank(), |block| self.uniforms.add_wearer(block)), 0];
        let (pipeline, textures) = (self.pipelines.get(None, &item.look)?, [surface.binding, second]);
        match self
            .batches
            .last_mut()
            .filter(|last| (&last.pipeline, &last.textures, last.offsets) == (pipeline, &textures, offsets))
        {
            Some(Batch { shape: Shape::Indices(indices), .. }) => indices.end = end,
            _ => self.batches.push(Batch {
                pipeline: pipeline.clone(),
                textures,
                offsets,
                shape: Shape::Indices(start..end),
            }),
        }
        Some(())
    }

    fn add_particles(&mut self, item: &Item, source: &Source) -> Option<()> {
        let origin = Origin::from(&item.pose());
        let field = item.emission.as_ref()?.field(self.seconds, source.lifetime, source.max_particles, origin);
        let pipeline = self.pipelines.get(Some(&source.graph), &item.look).filter(|_| field.count > 0)?.clone();
        let (texture, frame) = self.textures.frame(source.picture.as_ref());
        let size = frame.size() / frame.size().max_element() * f64::from(item.size.x);
        let mut surface = Surface::of(texture, frame, item.look.nearest);
        if std::ptr::eq(texture, &self.textures.white) {
            surface.size = size;
        }
        let (wearer, second) = self.wearer(item, &surface);
        let mut wearer = wearer.unwrap_or_else(WearerBlock::zeroed);
        item.clip_polygon().inspect(|polygon| wearer.cut_by(polygon));
        let offsets = [self.uniforms.add_wearer(wearer), self.uniforms.add_source(item, source, &field, size, frame)];
        let (textures, shape) = ([surface.binding, second], Shape::Particles(field.count));
        self.batches.push(Batch { pipeline, textures, offsets, shape });
        Some(())
    }

    /// What the item's shader reads, if it has one that is ready, and the second texture to bind.
    fn wearer(&self, item: &Item, surface: &Surface) -> (Option<WearerBlock>, wgpu::BindGroup) {
        let look = &*item.look;
        let (second, second_frame) = self.textures.frame(look.second.as_ref());
        let block = look.shader.as_ref().and_then(|shader| self.pipelines.reads_frame(shader)).map(|reads_frame| {
            let block = WearerBlock {
                seconds: self.seconds as f32,
                is_second_nearest: look.is_second_nearest.into(),
                second_frame: extent(second_frame),
                values: padded(&look.values),
                ..WearerBlock::zeroed()
            };
            if !reads_frame {
                return block;
            }
            let (is_sliced, is_nearest) = (surface.is_sliced.into(), look.nearest.into());
            let (size, frame, span) = (surface.size.as_vec2().to_array(), extent(surface.frame), extent(surface.span));
            WearerBlock { is_sliced, is_nearest, size, frame, span, ..block }
        });
        (block, second.binding(true).clone())
    }

    fn is_in_view(&self, item: &Item, pose: &Pose, rect: Rect) -> bool {
        let overhang = if let Body::Text(block) = &item.look.body { f64::from(block.size()) } else { 0.0 };
        let size = rect.size() + 2.0 * overhang;
        let reach = pose.vector(size * DVec2::X).abs() + pose.vector(size * DVec2::Y).abs();
        rect.size().min_element() > 0.0 && Rect::centred(pose.point(rect.centre()), reach).overlaps(&self.visible)
    }

    fn add_triangles(&mut self, item: &Item, mut pose: Pose, rect: Rect) -> Surface {
        let nearest = item.look.nearest;
        if let Body::Text(block) = &item.look.body {
            let pixels_per_unit = if nearest { 1.0 } else { (self.view.pixels_per_unit * pose.scale) as f32 };
            let text = self.textures.text(self.typesetter, block, pixels_per_unit, nearest);
            if pose.degrees() % 90.0 == 0.0 {
                let corner = pose.point(rect.min);
                pose.position += self.view.to_nearest_pixel(corner) - corner;
            }
            let (source, density) = (Rect::new(DVec2::ZERO, text.texture.size), text.texture.size / text.rect.size());
            let target = Rect::new(rect.min + text.rect.min, text.rect.size());
            self.mesh.add(item, &pose, rect, &[Cell { target, source }]);
            let span = Rect::new(-text.rect.min * density, rect.size() * density);
            return Surface { span, size: rect.size(), ..Surface::of(&text.texture, source, nearest) };
        }
        let picture = item.look.picture();
        let (texture, source) = self.textures.frame(picture);
        let (cell, mut surface) = (Cell { target: rect, source }, Surface::of(texture, source, nearest));
        let is_box = std::ptr::eq(texture, &self.textures.white);
        match picture.and_then(|picture| Some(nine_slice(cell, picture.borders.filter(|_| !is_box)?, picture.repeat))) {
            Some(cells) => {
                self.mesh.add(item, &pose, rect, &cells);
                surface.is_sliced = true;
            }
            None => self.mesh.add(item, &pose, rect, &[cell]),
        }
        if is_box { Surface { size: rect.size(), ..surface } } else { surface }
    }
}
