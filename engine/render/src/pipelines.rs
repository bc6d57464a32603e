use crate::mesh::Vertex;
use pinwheel_draw::Blend;
use pinwheel_model::Id;
use std::collections::BTreeMap;
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

/// One pipeline for each shader and blend mode, made when first drawn with.
pub(crate) struct Pipelines {
    device: wgpu::Device,
    layout: wgpu::PipelineLayout,
    format: wgpu::TextureFormat,
    plain: Shader,
    worn: BTreeMap<Id, Shader>,
}

struct Shader {
    module: wgpu::ShaderModule,
    by_blend: BTreeMap<Blend, wgpu::RenderPipeline>,
}

impl Shader {
    fn new(device: &wgpu::Device, wgsl: &str) -> Self {
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(wgsl.into()),
        });
        Self { module, by_blend: BTreeMap::new() }
    }
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat, groups: [&wgpu::BindGroupLayout; 2]) -> Self {
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &groups.map(Some),
            immediate_size: 0,
        });
        Self {
            device: device.clone(),
            layout,
            format,
            plain: Shader::new(device, &pinwheel_shading::plain()),
            worn: BTreeMap::new(),
        }
    }

    pub fn set_shader(&mut self, id: &Id, wgsl: Option<&str>) {
        match wgsl {
            Some(wgsl) => self.worn.insert(id.clone(), Shader::new(&self.device, wgsl)),
            None => self.worn.remove(id),
        };
    }

    /// A shader that has not been set draws plain.
    pub fn get(&mut self, shader: Option<&Id>, blend: Blend) -> &wgpu::RenderPipeline {
        let Shader { module, by_blend } = shader.and_then(|id| self.worn.get_mut(id)).unwrap_or(&mut self.plain);
        by_blend.entry(blend).or_insert_with(|| {
            let target = wgpu::ColorTargetState {
                format: self.format,
                blend: Some(blend_state(blend)),
                write_mask: wgpu::ColorWrites::COLOR,
            };
            self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: None,
                layout: Some(&self.layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some("vertex"),
                    compilation_options: Default::default(),
                    buffers: &[Some(Vertex::LAYOUT)],
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some("fragment"),
                    compilation_options: Default::default(),
                    targets: &[Some(target)],
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        })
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
