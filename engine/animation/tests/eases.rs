use pinwheel_animation::{Ease, blend, preset};
use pinwheel_geometry::{DVec2, dvec2};
use pinwheel_model::types::animation::EASES;
use pinwheel_model::{Curve, CurvePoint, Value};

fn times() -> impl Iterator<Item = f64> {
    (0..=200).map(|step| f64::from(step) / 200.0)
}

/// The In form at t = 0.3 and 0.8, worked out apart from the code, from Penner's equations.
const KNOWN: [(&str, [f64; 2]); 10] = [
    ("sine", [0.1089935, 0.690983]),
    ("quad", [0.09, 0.64]),
    ("cubic", [0.027, 0.512]),
    ("quart", [0.0081, 0.4096]),
    ("quint", [0.00243, 0.32768]),
    ("expo", [0.0078125, 0.25]),
    ("circ", [0.0460608, 0.4]),
    ("back", [-0.0801995, 0.2941978]),
    ("elastic", [-0.0039062, -0.125]),
    ("bounce", [0.069375, 0.6975]),
];

#[test]
fn each_ease_has_its_known_values() {
    for (family, values) in KNOWN {
        for (t, value) in [0.3, 0.8].into_iter().zip(values) {
            let forms = [
                ("In", t, value),
                ("Out", 1.0 - t, 1.0 - value),
                ("InOut", t / 2.0, value / 2.0),
                ("InOut", 1.0 - t / 2.0, 1.0 - value / 2.0),
            ];
            for (form, t, expected) in forms {
                let actual = Ease::built_in(&format!("{family}{form}")).at(t);
                assert!((actual - expected).abs() < 1e-6, "{family}{form} at {t} is {actual}, not {expected}");
            }
        }
    }
    assert_eq!(EASES.len(), 3 * KNOWN.len() + 3);
    assert!(EASES.iter().all(|name| [0.0, 1.0].map(|t| Ease::built_in(name).at(t)) == [0.0, 1.0]));
    assert_eq!(["linear", "step", "curve"].map(|name| Ease::built_in(name).at(0.99)), [0.99, 0.0, 0.99]);
}

#[test]
fn each_preset_is_within_a_hundredth_of_its_ease() {
    for name in EASES {
        let ease = Ease::built_in(name);
        let curve = preset(&ease);
        let worst = times().map(|t| (curve.at(t) - ease.at(t)).abs()).fold(0.0, f64::max);
        assert!(worst < 0.01, "{name} is off by {worst}");
        assert_eq!([curve.at(0.0), curve.at(1.0)], [0.0, 1.0], "{name}");
    }
}

#[test]
fn a_curve_is_the_bezier_through_its_handles() {
    let [start, end] = [(DVec2::ZERO, [DVec2::ZERO, dvec2(0.25, 0.1)]), (DVec2::ONE, [dvec2(-0.75, 0.0), DVec2::ZERO])];
    let curve = Curve::new([start, end].map(|(at, handles)| CurvePoint { at, handles }).into());
    // This is the `ease` of CSS.
    assert!((curve.at(0.5) - 0.802_403).abs() < 1e-6);
    assert_eq!([curve.at(-1.0), curve.at(2.0)], [0.0, 1.0]);
}

#[test]
fn however_handles_are_pulled_t_never_runs_backwards() {
    let pulls = [dvec2(9.0, 1.0), dvec2(-9.0, 5.0), dvec2(0.3, -1e9), DVec2::NAN];
    for handles in pulls.into_iter().flat_map(|before| pulls.map(|after| [before, after])) {
        let curve = Curve::new([0.0, 0.4, 1.0].map(|t| CurvePoint { at: DVec2::splat(t), handles }).into());
        for [a, b, c, d] in curve.segments() {
            assert!([b, c].iter().all(|control| (a.x - 1e-6..=d.x + 1e-6).contains(&control.x)), "{handles:?}");
        }
        assert!(times().all(|t| curve.at(t).is_finite()));
    }
}

#[test]
fn an_overshoot_stays_inside_each_channel_of_a_colour() {
    assert_eq!(blend(&Value::Color(0x80_00_ff), &Value::Color(0xff_40_00), 1.5), Value::Color(0xff_60_00));
}
