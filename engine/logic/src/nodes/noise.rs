use super::{Body, NodeDef};
use crate::call::Call;
use crate::noise::{cellular, perlin, simplex};
use crate::values::finite;
use pinwheel_geometry::{DVec3, dvec2};
use pinwheel_model::{Code, Error, Kind, MAX_LIST_ITEMS, Port, Property, Result, Schema, Value};

const X: Port = Port::number("x");
const Y: Port = Port::number("y");
const Z: Port = Port::number("z");
const SEED: Port = Port::number("seed");
const RESULT: Port = Port::number("result");
const LAYERS: Schema = Schema(&[
    Property::new(
        "kind",
        "Kind",
        Kind::Choice(&["simplex", "perlin", "perlin3", "cellular"]),
        "What each octave is. Only perlin3 reads z.",
    ),
    Property::new(
        "mode",
        "Mode",
        Kind::Choice(&["fbm", "ridged", "turbulence"]),
        "Hills from -1 to 1, or crests or billows from 0 to 1.",
    ),
    Property::new("octaves", "Octaves", Kind::range(5.0, 1.0, 12.0, 1.0), "How many layers are summed."),
    Property::new(
        "frequency",
        "Frequency",
        Kind::range(1.0, 0.0, 1e6, 0.01),
        "Multiplies the position for the first octave.",
    ),
    Property::new(
        "lacunarity",
        "Lacunarity",
        Kind::range(2.0, 0.0, 100.0, 0.1),
        "Multiplies the frequency for each further octave.",
    ),
    Property::new("gain", "Gain", Kind::range(0.5, 0.0, 100.0, 0.05), "Multiplies the weight for each further octave."),
]);

pub(super) static NODES: &[NodeDef] = &[
    node!("perlin_noise", "Perlin noise", Math, "A smooth field from -1 to 1, which is 0 at whole numbers.", [X, Y, Z, SEED] -> [RESULT];
        Body::Query(|call| call.set_number(0, perlin(call.vector(0).extend(call.number(2)), call.number(3))))),
    node!("simplex_noise", "Simplex noise", Math, "A smooth field from -1 to 1, with no grain along the axes.", [X, Y, SEED] -> [RESULT];
        Body::Math(|x, y, seed| simplex(dvec2(x, y), seed))),
    node!("cellular_noise", "Cellular noise", Math, "The distances to the two nearest of some scattered points, and a number from 0 to 1 for the region of the nearest.",
        [X, Y, SEED] -> [Port::number("nearest"), Port::number("second"), Port::number("region")];
        Body::Query(|call| cellular(call.vector(0), call.number(2)).into_iter().enumerate().for_each(|(output, number)| call.set_number(output, number)))),
    node!("fractal_noise", "Fractal noise", Math, "Octaves of noise, each finer than the last, summed.", [X, Y, Z, SEED] -> [RESULT], settings: LAYERS;
        Body::Query(|call| { let value = fractal(call, call.vector(0).extend(call.number(2)), call.number(3)); call.set_number(0, value) })),
    node!("noise_grid", "Noise grid", Math, "Fractal noise at columns times rows points, step apart from x and y, row by row.",
        [X, Y, Port::number_or("columns", 16.0), Port::number_or("rows", 16.0), Port::number_or("step", 1.0), Z, SEED] -> [Port::list("values")], settings: LAYERS;
        Body::Build(grid)),
];

fn fractal(call: &mut Call, at: DVec3, seed: f64) -> f64 {
    let [octaves, frequency, lacunarity, gain] = [2, 3, 4, 5].map(|setting| call.setting(setting).number());
    let (mut at, mut weight, mut sum, mut total) = (at * frequency, 1.0, 0.0, 0.0);
    for octave in 0..octaves as u32 {
        let seed = seed + f64::from(octave) * 1013.0;
        let value = match call.choice(0) {
            0 => simplex(at.truncate(), seed),
            1 => perlin(at.with_z(0.0), seed),
            2 => perlin(at, seed),
            _ => cellular(at.truncate(), seed)[0].min(1.0) * 2.0 - 1.0,
        };
        sum += weight * [value, 1.0 - value.abs(), value.abs()][call.choice(1)];
        (total, weight, at) = (total + weight, weight * gain, at * lacunarity);
    }
    call.work += octaves as u64;
    finite(sum / total)
}

fn grid(call: &mut Call) -> Result<Value> {
    let [columns, rows] = [2, 3].map(|input| call.index(input).unwrap_or_default());
    if columns.saturating_mul(rows) > MAX_LIST_ITEMS {
        return Err(Error::new(Code::Limit, format!("A grid of noise has at most {MAX_LIST_ITEMS} points.")));
    }
    let value = |index: usize| {
        let at = call.vector(0) + dvec2((index % columns) as f64, (index / columns) as f64) * call.number(4);
        Value::from(fractal(call, at.extend(call.number(5)), call.number(6)))
    };
    Ok((0..columns * rows).map(value).collect())
}
