struct View {
    scale: vec2<f32>,
    centre: vec2<f32>,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) texel: vec2<f32>,
    @location(2) bounds: vec4<f32>,
    @location(3) tint: vec4<f32>,
}

@vertex
fn vertex(
    @location(0) world: vec2<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) texel: vec2<f32>,
    @location(3) bounds: vec4<f32>,
    @location(4) tint: vec4<f32>,
) -> Fragment {
    return Fragment(vec4((world - view.centre) * view.scale, 0.0, 1.0), uv, texel, bounds, tint);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    // Staying half a texel inside the bounds keeps a neighbouring frame out of the filter.
    let texel = clamp(in.texel, in.bounds.xy + 0.5, in.bounds.zw - 0.5);
    let stored = textureSampleLevel(picture, picture_sampler, texel / vec2<f32>(textureDimensions(picture)), 0.0);
    // Textures and the target hold premultiplied alpha; the graph works on straight colours.
    let own = vec4(stored.rgb / max(stored.a, 1e-6) * in.tint.rgb, stored.a);
    let shaded = saturate(shade(own, in.uv));
    return vec4(shaded.rgb, 1.0) * shaded.a * in.tint.a;
}
