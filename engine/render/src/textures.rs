use crate::Image;
use pinwheel_draw::Picture;
use pinwheel_geometry::{DVec2, Rect, dvec2};
use pinwheel_model::{Code, Error, Result};
use pinwheel_text::{TextBlock, Typesetter};
use std::collections::BTreeMap;
use wgpu::util::DeviceExt;

/// A text that has not been drawn for this many frames gives up its texture.
const TEXT_LIFETIME_FRAMES: u64 = 4;

pub(crate) struct Texture {
    pub size: DVec2,
    linear: wgpu::BindGroup,
    nearest: wgpu::BindGroup,
}

impl Texture {
    pub fn binding(&self, nearest: bool) -> &wgpu::BindGroup {
        if nearest { &self.nearest } else { &self.linear }
    }
}

pub(crate) struct RasterisedText {
    pub texture: Texture,
    /// What the texture covers, from the top left of the text's box.
    pub rect: Rect,
    last_frame: u64,
}

/// The block, the bits of its scale, whether its edges are hard, and the typesetter's generation.
type TextKey = (TextBlock, u32, bool, u32);

pub(crate) struct Textures {
    uploader: Uploader,
    pub white: Texture,
    pictures: BTreeMap<String, Texture>,
    texts: BTreeMap<TextKey, RasterisedText>,
    frame: u64,
}

impl Textures {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let uploader = Uploader::new(device, queue);
        Self {
            white: uploader.upload(1, 1, &[255; 4]),
            uploader,
            pictures: BTreeMap::new(),
            texts: BTreeMap::new(),
            frame: 0,
        }
    }

    pub fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.uploader.layout
    }

    pub fn add_picture(&mut self, file: &str, Image { width, height, mut pixels }: Image) -> Result<()> {
        let limit = self.uploader.device.limits().max_texture_dimension_2d;
        if width.max(height) > limit {
            return Err(Error::new(
                Code::Limit,
                format!("This graphics card draws images of up to {limit} pixels a side."),
            ));
        }
        // Premultiplied, so that filtering does not pull in the colour of invisible pixels.
        for [color @ .., alpha] in pixels.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] != 255) {
            *color = color.map(|channel| ((u32::from(channel) * u32::from(*alpha) + 127) / 255) as u8);
        }
        self.pictures.insert(file.to_owned(), self.uploader.upload(width, height, &pixels));
        Ok(())
    }

    /// The texture of a picture, and the texels of its frame. One that is absent or not loaded is white.
    pub fn frame(&self, picture: Option<&Picture>) -> (&Texture, Rect) {
        let loaded = picture.and_then(|picture| Some((self.pictures.get(&*picture.file)?, picture.frame)));
        let (texture, frame) = loaded.unwrap_or((&self.white, None));
        let frame = frame
            .map(|frame| frame.map(f64::from))
            .map(|[x, y, width, height]| Rect::new(dvec2(x, y), dvec2(width, height)));
        let frame = frame.unwrap_or(Rect::new(DVec2::ZERO, texture.size));
        (texture, Rect { min: frame.min.min(texture.size - 1.0), max: frame.max.min(texture.size) })
    }

    pub fn text(
        &mut self,
        typesetter: &Typesetter,
        block: &TextBlock,
        pixels_per_unit: f32,
        hard_edges: bool,
    ) -> &RasterisedText {
        let text = self
            .texts
            .entry((block.clone(), pixels_per_unit.to_bits(), hard_edges, typesetter.generation()))
            .or_insert_with(|| {
                let bitmap = typesetter.rasterise(block, pixels_per_unit, hard_edges);
                let texture = self.uploader.upload(bitmap.width, bitmap.height, &bitmap.pixels);
                let (origin, scale) = (DVec2::from(bitmap.origin.map(f64::from)), f64::from(bitmap.pixels_per_unit));
                RasterisedText { rect: Rect::new(origin / scale, texture.size / scale), texture, last_frame: 0 }
            });
        text.last_frame = self.frame;
        text
    }

    pub fn end_frame(&mut self) {
        self.frame += 1;
        self.texts.retain(|_, text| self.frame - text.last_frame <= TEXT_LIFETIME_FRAMES);
    }
}

struct Uploader {
    device: wgpu::Device,
    queue: wgpu::Queue,
    layout: wgpu::BindGroupLayout,
    samplers: [wgpu::Sampler; 2],
}

impl Uploader {
    fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty,
            count: None,
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: Default::default(),
            view_dimension: Default::default(),
            multisampled: false,
        };
        let entries = [entry(0, texture), entry(1, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering))];
        let layout =
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
        let samplers = [wgpu::FilterMode::Linear, wgpu::FilterMode::Nearest].map(|filter| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            })
        });
        Self { device: device.clone(), queue: queue.clone(), layout, samplers }
    }

    fn upload(&self, width: u32, height: u32, pixels: &[u8]) -> Texture {
        let descriptor = descriptor(width, height, wgpu::TextureUsages::TEXTURE_BINDING);
        let view = self
            .device
            .create_texture_with_data(&self.queue, &descriptor, Default::default(), pixels)
            .create_view(&Default::default());
        let [linear, nearest] = self.samplers.each_ref().map(|sampler| {
            let entries = [
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(sampler) },
            ];
            self.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &self.layout,
                entries: &entries,
            })
        });
        Texture { size: dvec2(width.into(), height.into()), linear, nearest }
    }
}

/// Not an sRGB format: colours blend as stored, which gives the same bytes on every backend.
pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(crate) fn descriptor(width: u32, height: u32, usage: wgpu::TextureUsages) -> wgpu::TextureDescriptor<'static> {
    let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
    wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}
