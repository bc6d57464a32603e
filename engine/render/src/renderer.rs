use crate::Image;
use crate::mesh::Mesh;
use crate::pipelines::Pipelines;
use crate::slices::{Cell, nine_slice};
use crate::textures::Textures;
use pinwheel_draw::{Body, Camera, DrawList, Item, Picture};
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::{Code, Error, Id, Result};
use pinwheel_text::Typesetter;
use std::ops::Range;

/// Which part of the world a target shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub centre: DVec2,
    pub pixels_per_unit: f64,
    /// Of the target, in pixels.
    pub size: [u32; 2],
}

impl View {
    pub fn through(camera: &Camera, scale: f64) -> Self {
        let size = (camera.size.as_dvec2() * scale).round().max(DVec2::ONE).to_array().map(|side| side as u32);
        Self { centre: camera.centre.as_dvec2(), pixels_per_unit: f64::from(camera.zoom) * scale, size }
    }

    fn visible(&self) -> Rect {
        Rect::centred(self.centre, DVec2::from(self.size.map(f64::from)) / self.pixels_per_unit)
    }

    fn to_nearest_pixel(self, point: DVec2) -> DVec2 {
        let origin = self.visible().min;
        origin + ((point - origin) * self.pixels_per_unit).round() / self.pixels_per_unit
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FrameStats {
    pub draw_calls: usize,
    pub items_drawn: usize,
}

struct Batch {
    pipeline: wgpu::RenderPipeline,
    texture: wgpu::BindGroup,
    indices: Range<u32>,
}

pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Pipelines,
    textures: Textures,
    view_buffer: wgpu::Buffer,
    view_binding: wgpu::BindGroup,
    mesh: Mesh,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

fn buffer(device: &wgpu::Device, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

impl Renderer {
    /// Asks for no more than WebGL2 has, so that what draws on one backend draws on all.
    pub async fn new(adapter: &wgpu::Adapter, format: wgpu::TextureFormat) -> Result<Self> {
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let opened = adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() }).await;
        let (device, queue) = opened.map_err(|error| {
            Error::new(Code::RendererUnavailable, format!("The graphics device did not open: {error}."))
        })?;

        let ty = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let entries =
            [wgpu::BindGroupLayoutEntry { binding: 0, visibility: wgpu::ShaderStages::VERTEX, ty, count: None }];
        let layout =
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
        let view_buffer = buffer(&device, 16, wgpu::BufferUsages::UNIFORM);
        let entries = [wgpu::BindGroupEntry { binding: 0, resource: view_buffer.as_entire_binding() }];
        let view_binding =
            device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &layout, entries: &entries });

        let textures = Textures::new(&device, &queue);
        let pipelines = Pipelines::new(&device, format, [&layout, textures.layout()]);
        let [vertices, indices] =
            [wgpu::BufferUsages::VERTEX, wgpu::BufferUsages::INDEX].map(|usage| buffer(&device, 4096, usage));
        Ok(Self {
            device,
            queue,
            pipelines,
            textures,
            view_buffer,
            view_binding,
            mesh: Mesh::default(),
            vertices,
            indices,
        })
    }

    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// Until a picture is added, sprites that show it draw as plain boxes.
    pub fn add_picture(&mut self, file: &str, image: Image) -> Result<()> {
        self.textures.add_picture(file, image)
    }

    /// Without WGSL, whatever wears the shader draws plain.
    pub fn set_shader(&mut self, id: &Id, wgsl: Option<&str>) {
        self.pipelines.set_shader(id, wgsl);
    }

    pub fn render(
        &mut self,
        target: &wgpu::TextureView,
        list: &DrawList,
        view: View,
        typesetter: &Typesetter,
    ) -> FrameStats {
        let (batches, items_drawn) = self.build_batches(list, view, typesetter);
        let scale = dvec2(2.0, -2.0) / view.visible().size();
        self.queue.write_buffer(
            &self.view_buffer,
            0,
            bytemuck::cast_slice(&[scale, view.centre].map(|pair| pair.as_vec2().to_array())),
        );
        for (target, bytes) in [
            (&mut self.vertices, bytemuck::cast_slice(&self.mesh.vertices)),
            (&mut self.indices, bytemuck::cast_slice(&self.mesh.indices)),
        ] {
            let bytes: &[u8] = bytes;
            if target.size() < bytes.len() as u64 {
                *target = buffer(&self.device, bytes.len().next_power_of_two() as u64, target.usage());
            }
            self.queue.write_buffer(target, 0, bytes);
        }

        let [_, r, g, b] = list.background.to_be_bytes().map(|channel| f64::from(channel) / 255.0);
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
            store: wgpu::StoreOp::Store,
        };
        let color_attachments =
            &[Some(wgpu::RenderPassColorAttachment { view: target, depth_slice: None, resolve_target: None, ops })];
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass =
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() });
        pass.set_bind_group(0, &self.view_binding, &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        for batch in &batches {
            pass.set_pipeline(&batch.pipeline);
            pass.set_bind_group(1, &batch.texture, &[]);
            pass.draw_indexed(batch.indices.clone(), 0, 0..1);
        }
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.textures.end_frame();
        FrameStats { draw_calls: batches.len(), items_drawn }
    }

    fn build_batches(&mut self, list: &DrawList, view: View, typesetter: &Typesetter) -> (Vec<Batch>, usize) {
        self.mesh.vertices.clear();
        self.mesh.indices.clear();
        let room = self.device.limits().max_buffer_size as usize / 2;
        let (mut batches, mut drawn) = (Vec::<Batch>::new(), 0);
        for item in list.items.iter().filter(|item| item.opacity > 0.0) {
            if size_of_val(&*self.mesh.vertices) > room {
                break;
            }
            let start = self.mesh.indices.len() as u32;
            let Some(texture) = add_item(&mut self.mesh, &mut self.textures, item, view, typesetter) else { continue };
            let (pipeline, end) =
                (self.pipelines.get(item.look.shader.as_ref(), item.look.blend), self.mesh.indices.len() as u32);
            drawn += 1;
            match batches.last_mut().filter(|last| last.pipeline == *pipeline && last.texture == *texture) {
                Some(last) => last.indices.end = end,
                None => {
                    batches.push(Batch { pipeline: pipeline.clone(), texture: texture.clone(), indices: start..end })
                }
            }
        }
        (batches, drawn)
    }
}

/// Gives the texture to draw the new triangles with, unless the item is out of view.
fn add_item<'a>(
    mesh: &mut Mesh,
    textures: &'a mut Textures,
    item: &Item,
    view: View,
    typesetter: &Typesetter,
) -> Option<&'a wgpu::BindGroup> {
    let (mut pose, rect, nearest) = (item.pose(), item.rect(typesetter), item.look.nearest);
    let overhang = if let Body::Text(block) = &item.look.body { f64::from(block.size()) } else { 0.0 };
    let reach = Rect::around(
        Rect::centred(rect.centre(), rect.size() + 2.0 * overhang).corners().map(|corner| pose.point(corner)),
    )?;
    if rect.size().min_element() <= 0.0 || !reach.overlaps(&view.visible()) {
        return None;
    }
    match &item.look.body {
        Body::Text(block) => {
            let pixels_per_unit = if nearest { 1.0 } else { (view.pixels_per_unit * pose.scale) as f32 };
            let text = textures.text(typesetter, block, pixels_per_unit, nearest);
            if pose.degrees() % 90.0 == 0.0 {
                let corner = pose.point(rect.min);
                pose.position += view.to_nearest_pixel(corner) - corner;
            }
            let cell = Cell {
                target: Rect::new(rect.min + text.rect.min, text.rect.size()),
                source: Rect::new(DVec2::ZERO, text.texture.size),
            };
            mesh.add(item, &pose, rect, &[cell]);
            Some(text.texture.binding(nearest))
        }
        Body::Picture(Picture { file, frame, borders, repeat }) if textures.pictures.contains_key(&**file) => {
            let texture = &textures.pictures[&**file];
            let frame = frame
                .map(|frame| frame.map(f64::from))
                .map(|[x, y, width, height]| Rect::new(dvec2(x, y), dvec2(width, height)));
            let source = frame.unwrap_or(Rect::new(DVec2::ZERO, texture.size));
            let cell = Cell {
                target: rect,
                source: Rect { min: source.min.min(texture.size - 1.0), max: source.max.min(texture.size) },
            };
            match borders {
                Some(borders) => mesh.add(item, &pose, rect, &nine_slice(cell, *borders, *repeat)),
                None => mesh.add(item, &pose, rect, &[cell]),
            }
            Some(texture.binding(nearest))
        }
        Body::Box | Body::Picture(_) => {
            mesh.add(item, &pose, rect, &[Cell { target: rect, source: Rect::new(DVec2::ZERO, DVec2::ONE) }]);
            Some(textures.white.binding(false))
        }
    }
}
