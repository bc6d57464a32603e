// Brings a whole texel inside a frame: edge 0 clamps, 1 mirrors and 2 repeats.
fn wrap(texel: vec2<f32>, size: vec2<f32>, edge: i32) -> vec2<f32> {
    let period = select(size, 2.0 * size, edge == 1);
    let repeated = texel - period * floor((texel + 0.5) / period);
    let wrapped = select(repeated, min(repeated, period - 1.0 - repeated), edge == 1);
    return clamp(select(wrapped, texel, edge == 0), vec2(0.0), size - 1.0);
}

// Filters by hand, so that each of the four texels follows the edge and none is a neighbouring frame's.
fn sample_frame(
    image: texture_2d<f32>,
    image_sampler: sampler,
    frame: vec4<f32>,
    texel: vec2<f32>,
    is_nearest: f32,
    edge: i32,
) -> vec4<f32> {
    let at = texel - frame.xy - 0.5 * (1.0 - is_nearest);
    let share = fract(at) * (1.0 - is_nearest);
    let size = vec2<f32>(textureDimensions(image));
    let low = (frame.xy + wrap(floor(at), frame.zw, edge) + 0.5) / size;
    let high = (frame.xy + wrap(floor(at) + 1.0, frame.zw, edge) + 0.5) / size;
    let top = mix(
        textureSampleLevel(image, image_sampler, low, 0.0),
        textureSampleLevel(image, image_sampler, vec2(high.x, low.y), 0.0),
        share.x,
    );
    let bottom = mix(
        textureSampleLevel(image, image_sampler, vec2(low.x, high.y), 0.0),
        textureSampleLevel(image, image_sampler, high, 0.0),
        share.x,
    );
    return straight(mix(top, bottom, share.y));
}
