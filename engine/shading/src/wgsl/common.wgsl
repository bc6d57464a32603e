struct View {
    scale: vec2<f32>,
    centre: vec2<f32>,
}

@group(0) @binding(0) var<uniform> view: View;

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) texel: vec2<f32>,
    @location(2) bounds: vec4<f32>,
    @location(3) tint: vec4<f32>,
}

fn on_screen(world: vec2<f32>) -> vec4<f32> {
    return vec4((world - view.centre) * view.scale, 0.0, 1.0);
}
