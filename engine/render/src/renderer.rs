use crate::Image;
use crate::batches::{Batch, Batcher, Shape};
use crate::mesh::Mesh;
use crate::pipelines::Pipelines;
use crate::textures::Textures;
use crate::uniforms::Uniforms;
use pinwheel_draw::preview::{TEST_IMAGE, TEST_IMAGE_SIDE, test_image};
use pinwheel_draw::{Camera, DrawList};
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::{Code, Error, Id, Result};
use pinwheel_text::Typesetter;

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

    pub(crate) fn visible(&self) -> Rect {
        Rect::centred(self.centre, DVec2::from(self.size.map(f64::from)) / self.pixels_per_unit)
    }

    pub(crate) fn to_nearest_pixel(self, point: DVec2) -> DVec2 {
        let origin = self.visible().min;
        origin + ((point - origin) * self.pixels_per_unit).round() / self.pixels_per_unit
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FrameStats {
    pub draw_calls: usize,
    pub items_drawn: usize,
    /// Of vertices, indices and uniforms.
    pub bytes_uploaded: usize,
}

pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Pipelines,
    textures: Textures,
    uniforms: Uniforms,
    mesh: Mesh,
}

impl Renderer {
    /// Asks for no more than WebGL2 has, so that what draws on one backend draws on all.
    pub async fn new(adapter: &wgpu::Adapter, format: wgpu::TextureFormat) -> Result<Self> {
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let opened = adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() }).await;
        let (device, queue) = opened.map_err(|error| {
            Error::new(Code::RendererUnavailable, format!("The graphics device did not open: {error}."))
        })?;

        let (uniforms, mut textures) = (Uniforms::new(&device), Textures::new(&device, &queue));
        textures
            .add_picture(TEST_IMAGE, Image { width: TEST_IMAGE_SIDE, height: TEST_IMAGE_SIDE, pixels: test_image() })?;
        let pipelines = Pipelines::new(&device, format, [&uniforms.layout, textures.layout(), textures.layout()]);
        Ok(Self { mesh: Mesh::new(&device), device, queue, pipelines, textures, uniforms })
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

    /// For a shader or a particles asset. Without WGSL, whatever wears the shader draws plain, and a source nothing.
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
        let (uniforms, uniform_bytes) = self.uniforms.upload(&self.device, &self.queue);
        let bytes_uploaded = uniform_bytes + self.mesh.upload(&self.device, &self.queue);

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

        pass.set_vertex_buffer(0, self.mesh.vertices.buffer.slice(..));
        pass.set_index_buffer(self.mesh.indices.buffer.slice(..), wgpu::IndexFormat::Uint32);
        for batch in &batches {
            pass.set_pipeline(&batch.pipeline);
            pass.set_bind_group(0, uniforms, &batch.offsets);
            (1..).zip(&batch.textures).for_each(|(group, texture)| pass.set_bind_group(group, texture, &[]));
            match &batch.shape {
                Shape::Indices(indices) => pass.draw_indexed(indices.clone(), 0, 0..1),
                Shape::Particles(count) => pass.draw(0..6 * count, 0..1),
            }
        }
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.textures.end_frame();
        FrameStats { draw_calls: batches.len(), items_drawn, bytes_uploaded }
    }

    fn build_batches(&mut self, list: &DrawList, view: View, typesetter: &Typesetter) -> (Vec<Batch>, usize) {
        let (room, mut drawn) = (self.device.limits().max_buffer_size as usize / 2, 0);
        self.mesh.begin(room);
        self.uniforms.begin(dvec2(2.0, -2.0) / view.visible().size(), view.centre);
        let Self { mesh, textures, pipelines, uniforms, .. } = self;
        let seconds = list.seconds.unwrap_or_default();
        let (visible, batches) = (view.visible(), Vec::new());
        let mut batcher =
            Batcher { mesh, textures, pipelines, uniforms, typesetter, view, visible, seconds, batches, run: None };
        for item in list.items.iter().filter(|item| item.opacity > 0.0) {
            if batcher.mesh.size().max(batcher.uniforms.size()) > room {
                break;
            }
            drawn += usize::from(batcher.add(item).is_some());
        }
        (batcher.batches, drawn)
    }
}
