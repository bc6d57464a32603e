use crate::textures::{FORMAT, descriptor};
use crate::{FrameStats, Image, Renderer, View};
use pinwheel_draw::DrawList;

use pinwheel_model::{Code, Error, FileKind, Project, Result};
use pinwheel_text::Typesetter;

/// Gives the normalised bytes of a stored file.
type Files<'a> = &'a dyn Fn(FileKind, &str) -> Result<Vec<u8>>;

/// A renderer without a window. Its calls block.
pub struct Offscreen {
    pub renderer: Renderer,
    typesetter: Typesetter,
}

impl Offscreen {
    pub fn new() -> Result<Self> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default())).map_err(|_| {
            Error::new(Code::RendererUnavailable, "No graphics adapter was found.")
                .hint("Without a GPU, install a software Vulkan driver; on Debian, mesa-vulkan-drivers and libvulkan1.")
        })?;
        Ok(Self { renderer: pollster::block_on(Renderer::new(&adapter, FORMAT))?, typesetter: Typesetter::default() })
    }

    /// Loads a project's pictures, fonts and shaders. A shader that does not compile draws plain.
    pub fn load(&mut self, project: &Project, files: Files) -> Result<()> {
        for (kind, file) in project.files() {
            match kind {
                FileKind::Textures => self.renderer.add_picture(&file, Image::from_png(&files(kind, &file)?)?)?,
                FileKind::Fonts if !self.typesetter.add_font(&file, files(kind, &file)?) => {
                    return Err(Error::new(Code::AssetIo, format!("The font {file} could not be read.")));
                }
                FileKind::Fonts | FileKind::Sounds => {}
            }
        }
        for asset in project.assets().filter(|asset| asset.asset_type.declares_parameters()) {
            self.renderer
                .set_shader(&asset.id, pinwheel_shading::compile(asset.asset_type, &asset.graph).ok().as_deref());
        }
        Ok(())
    }

    pub fn draw(&mut self, list: &DrawList, view: View) -> Result<(Image, FrameStats)> {
        let ([width, height], device) = (view.size, self.renderer.device().clone());
        let limit = device.limits().max_texture_dimension_2d;
        if width.max(height) > limit {
            return Err(Error::new(Code::Limit, format!("This graphics adapter draws up to {limit} pixels a side.")));
        }
        let target = device.create_texture(&descriptor(
            width,
            height,
            wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        ));
        let stats = self.renderer.render(&target.create_view(&Default::default()), list, view, &self.typesetter);

        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(stride * height),
            usage,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            target.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            target.size(),
        );
        self.renderer.queue().submit([encoder.finish()]);

        let lost = |cause: &dyn std::fmt::Display| {
            Error::new(Code::RendererUnavailable, format!("The frame could not be read back: {cause}."))
        };
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| lost(&error))?;
        let rows = buffer.get_mapped_range(..).map_err(|error| lost(&error))?;
        let pixels = rows.chunks(stride as usize).map(|row| &row[..width as usize * 4]).collect::<Vec<_>>().concat();
        Ok((Image { width, height, pixels }, stats))
    }
}

/// What the active camera sees, as a PNG.
pub fn capture(project: &Project, list: &DrawList, files: Files) -> Result<Vec<u8>> {
    let no_camera = || {
        Error::new(Code::RuntimeArg, "The scene has no active camera to capture through.").hint("Place a camera in it.")
    };
    let view = View::through(&list.camera.ok_or_else(no_camera)?, 1.0);
    let mut offscreen = Offscreen::new()?;
    offscreen.load(project, files)?;
    offscreen.draw(list, view)?.0.to_png()
}
