struct Wearer {
    seconds: f32,
    is_sliced: f32,
    is_nearest: f32,
    is_second_nearest: f32,
    size: vec2<f32>,
    clip_edges: f32,
    // Each is x, y, width and height in texels. The span is what uv covers from 0 to 1.
    frame: vec4<f32>,
    span: vec4<f32>,
    second_frame: vec4<f32>,
    values: array<vec4<f32>, $VALUE_ROWS>,
    clip: array<vec4<f32>, $CLIP_EDGES>,
}

@group(0) @binding(1) var<uniform> wearer: Wearer;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

@vertex
fn vertex(
    @location(0) world: vec2<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) texel: vec2<f32>,
    @location(3) bounds: vec4<f32>,
    @location(4) tint: vec4<f32>,
) -> Fragment {
    return Fragment(on_screen(world), uv, texel, bounds, tint);
}

// Textures and the target hold premultiplied alpha; the graph works on straight colours.
fn straight(stored: vec4<f32>) -> vec4<f32> {
    return vec4(stored.rgb / max(stored.a, 1e-6), stored.a);
}

fn paint(in: Fragment) -> vec4<f32> {
    // Staying half a texel inside the bounds keeps a neighbouring frame out of the filter.
    let texel = clamp(in.texel, in.bounds.xy + 0.5, in.bounds.zw - 0.5);
    let stored = textureSampleLevel(picture, picture_sampler, texel / vec2<f32>(textureDimensions(picture)), 0.0);
    let shaded = saturate(shade(in, straight(stored) * vec4(in.tint.rgb, 1.0)));
    return vec4(shaded.rgb, 1.0) * shaded.a * in.tint.a;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    return paint(in);
}

// Sprites and texts are cut by clip areas before they get here. Particles cannot be.
@fragment
fn particle_fragment(in: Fragment, @location(4) world: vec2<f32>) -> @location(0) vec4<f32> {
    var inside = 1.0;
    for (var edge = 0; edge < i32(wearer.clip_edges); edge++) {
        inside *= step(wearer.clip[edge].z, dot(wearer.clip[edge].xy, world));
    }
    return paint(in) * inside;
}
