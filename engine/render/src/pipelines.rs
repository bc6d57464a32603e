use crate::mesh::Vertex;
use pinwheel_draw::{Blend, Look};
use pinwheel_model::Id;
use std::collections::BTreeMap;
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

/// The particles asset, if it is for a source; the shader, unless it is plain; and the blend mode.
type Key = (Option<Id>, Option<Id>, Blend);

/// One pipeline for each [`Key`], made when first drawn with.
pub(crate) struct Pipelines {
    device: wgpu::Device,
    layout: wgpu::PipelineLayout,
    format: wgpu::TextureFormat,
    plain: Module,
    modules: BTreeMap<Id, Module>,
    made: BTreeMap<Key, wgpu::RenderPipeline>,
}

struct Module {
    code: wgpu::ShaderModule,
    reads_frame: bool,
}

impl Module {
    fn new(device: &wgpu::Device, wgsl: &str) -> Self {
        let descriptor = wgpu::ShaderModuleDescriptor { label: None, source: wgpu::ShaderSource::Wgsl(wgsl.into()) };
        Self { code: device.create_shader_module(descriptor), reads_frame: pinwheel_shading::reads_frame(wgsl) }
    }
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat, groups: [&wgpu::BindGroupLayout; 3]) -> Self {
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &groups.map(Some),
            immediate_size: 0,
        });
        let plain = Module::new(device, &pinwheel_shading::plain());
        Self { device: device.clone(), layout, format, plain, modules: BTreeMap::new(), made: BTreeMap::new() }
    }

    pub fn set_shader(&mut self, id: &Id, wgsl: Option<&str>) {
        self.made.retain(|(source, shader, _), _| source.as_ref() != Some(id) && shader.as_ref() != Some(id));
        match wgsl {
            Some(wgsl) => self.modules.insert(id.clone(), Module::new(&self.device, wgsl)),
            None => self.modules.remove(id),
        };
    }

    /// `None` for a shader that has not been set.
    pub fn reads_frame(&self, shader: &Id) -> Option<bool> {
        self.modules.get(shader).map(|module| module.reads_frame)
    }

    /// A shader that has not been set draws plain. A source whose graph has not cannot be drawn.
    pub fn get(&mut self, source: Option<&Id>, look: &Look) -> Option<&wgpu::RenderPipeline> {
        let worn = look.shader.as_ref().and_then(|id| self.modules.get_key_value(id));
        let shader = &worn.map_or(&self.plain, |(_, module)| module).code;
        let (vertices, buffers, entry_point): (_, &[_], _) = match source {
            Some(source) => (&self.modules.get(source)?.code, &[], "particle_fragment"),
            None => (shader, &[Some(Vertex::LAYOUT)], "fragment"),
        };
        let key = (source.cloned(), worn.map(|(id, _)| id.clone()), look.blend);
        Some(self.made.entry(key).or_insert_with(|| {
            let target = wgpu::ColorTargetState {
                format: self.format,
                blend: Some(blend_state(look.blend)),
                write_mask: wgpu::ColorWrites::COLOR,
            };
            self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: None,
                layout: Some(&self.layout),
                vertex: wgpu::VertexState {
                    module: vertices,
                    entry_point: Some("vertex"),
                    compilation_options: Default::default(),
                    buffers,
                },
                fragment: Some(wgpu::FragmentState {
                    module: shader,
                    entry_point: Some(entry_point),
                    compilation_options: Default::default(),
                    targets: &[Some(target)],
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        }))
    }
}

/// Shaders put out premultiplied alpha.
fn blend_state(blend: Blend) -> BlendState {
    let (src_factor, dst_factor) = match blend {
        Blend::Normal => (BlendFactor::One, BlendFactor::OneMinusSrcAlpha),
        Blend::Add => (BlendFactor::One, BlendFactor::One),
        Blend::Multiply => (BlendFactor::Dst, BlendFactor::OneMinusSrcAlpha),
        Blend::Screen => (BlendFactor::One, BlendFactor::OneMinusSrc),
    };
    BlendState {
        color: BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add },
        alpha: BlendComponent::OVER,
    }
}
