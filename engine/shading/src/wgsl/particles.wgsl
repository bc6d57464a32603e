// A moment of the source's past, with how many particles it had made by then, counted from the first that lives.
struct Mark {
    age: f32,
    emitted: f32,
    position: vec2<f32>,
    degrees: f32,
    scale: f32,
    handedness: f32,
    unused: f32,
}

struct Source {
    first: u32,
    seed: u32,
    marks_used: u32,
    seconds: f32,
    size: vec2<f32>,
    lifetime: f32,
    bounds: vec4<f32>,
    tint: vec4<f32>,
    values: array<vec4<f32>, $VALUE_ROWS>,
    marks: array<Mark, $MARKS>,
}

@group(0) @binding(2) var<uniform> source: Source;

struct Particle {
    offset: vec2<f32>,
    scale: vec2<f32>,
    degrees: f32,
    color: f32,
    alpha: f32,
}

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) texel: vec2<f32>,
    @location(2) bounds: vec4<f32>,
    @location(3) tint: vec4<f32>,
    @location(4) world: vec2<f32>,
}

fn heading(degrees: f32) -> vec2<f32> {
    let angle = radians(degrees - 360.0 * round(degrees / 360.0));
    return vec2(cos(angle), sin(angle));
}

fn turned(point: vec2<f32>, degrees: f32) -> vec2<f32> {
    let axis = heading(degrees);
    return axis * point.x + vec2(-axis.y, axis.x) * point.y;
}

// The source as it was when its nth living particle was born.
fn birth(nth: f32) -> Mark {
    var low = 0u;
    var high = source.marks_used - 1u;
    while high - low > 1u {
        let middle = (low + high) / 2u;
        if source.marks[middle].emitted <= nth {
            low = middle;
        } else {
            high = middle;
        }
    }
    let before = source.marks[low];
    let after = source.marks[high];
    let share = saturate((nth - before.emitted) / max(after.emitted - before.emitted, 1e-9));
    let turn = after.degrees - before.degrees;
    return Mark(
        mix(before.age, after.age, share),
        nth,
        before.position + (after.position - before.position) * share,
        before.degrees + (turn - 360.0 * round(turn / 360.0)) * share,
        mix(before.scale, after.scale, share),
        before.handedness,
        0.0,
    );
}

@vertex
fn vertex(@builtin(vertex_index) number: u32) -> Corner {
    let nth = number / 6u;
    // The bits spell the corners of two triangles.
    let uv = vec2(f32((0x1au >> (number % 6u)) & 1u), f32((0x34u >> (number % 6u)) & 1u));
    let born = birth(f32(nth));
    let own = particle(source.first + nth, born.age);
    let local = own.offset + turned((uv - 0.5) * source.size * own.scale, own.degrees);
    let world = born.position + turned(local * vec2(1.0, born.handedness) * born.scale, born.degrees);
    let tint = source.tint * vec4(unpack(own.color), saturate(own.alpha));
    return Corner(on_screen(world), uv, mix(source.bounds.xy, source.bounds.zw, uv), source.bounds, tint, world);
}
