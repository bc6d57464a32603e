//! What naga makes of a module.

use crate::nodes::kind_of;
use naga::back::glsl::{Options, PipelineOptions, Version, Writer};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ShaderStage};
use pinwheel_model::{AssetType, Code, Error, GraphKind, Result};

fn refused(report: impl std::fmt::Display) -> Error {
    Error::new(Code::GraphInvalid, format!("The shader does not pass validation: {report}"))
}

/// Without optional capabilities, since the module must run on WebGL2.
fn validated(wgsl: &str) -> Result<(Module, ModuleInfo)> {
    let module = naga::front::wgsl::parse_str(wgsl).map_err(|error| refused(error.emit_to_string(wgsl)))?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
    Ok((module, info.map_err(|error| refused(error.emit_to_string(wgsl)))?))
}

pub fn check(wgsl: &str) -> Result<()> {
    validated(wgsl).map(drop)
}

/// The stage that the graph defines, as GLSL ES 3.00: a shader's fragment stage, or the vertex stage of particles.
pub fn to_glsl(asset_type: &AssetType, wgsl: &str) -> Result<String> {
    let ((module, info), mut glsl) = (validated(wgsl)?, String::new());
    let (shader_stage, entry_point) = match kind_of(asset_type) {
        GraphKind::Particles => (ShaderStage::Vertex, "vertex".into()),
        _ => (ShaderStage::Fragment, "fragment".into()),
    };
    let options = Options { version: Version::Embedded { version: 300, is_webgl: true }, ..Options::default() };
    let stage = PipelineOptions { shader_stage, entry_point, multiview: None };
    let writer = Writer::new(&mut glsl, &module, &info, &options, &stage, Default::default());
    writer.and_then(|mut writer| writer.write()).map_err(refused)?;
    Ok(glsl)
}
