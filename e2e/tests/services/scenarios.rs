//! `pinwheel test`

use pinwheel_e2e::pinwheel;
use serde_json::{Value, json};
use std::{fs, path::Path};

/// Whether it passed, and what it printed.
fn test(dir: &Path, flags: &str) -> (bool, String) {
    let output = pinwheel(&["test", "example:first-game"]).args(flags.split(' ')).current_dir(dir).output().unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap())
}

fn write(dir: &Path, file: &str, scenario: Value) {
    fs::write(dir.join(file), scenario.to_string()).unwrap();
}

#[test]
fn a_failure_shows_the_step_and_both_values_and_the_rest_still_run() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    let expect = |width| json!({ "name": "<Wide> & \"true\"\u{1}", "steps": [{ "step": 2 }, { "expect": "/Hero/width", "equals": width }] });
    write(dir, "a.json", expect(65));
    write(dir, "b.json", expect(64));
    let (has_passed, report) = test(dir, "a.json missing.json b.json --junit reports/junit.xml");
    for part in [
        r#"step 2    {"expect": "/Hero/width", "equals": 65}"#,
        "expected  65\n  actual    64\n  image     test-results/a/frame.actual.png",
        "E_SCENARIO_IO",
        "ok   b.json",
        "1 passed, 2 failed",
    ] {
        assert!(!has_passed && report.contains(part), "{part} is not in {report}");
    }
    assert_eq!(image::image_dimensions(dir.join("test-results/a/frame.actual.png")).unwrap(), (640, 360));
    let junit = fs::read_to_string(dir.join("reports/junit.xml")).unwrap();
    for part in [
        r#"tests="3" failures="2""#,
        r#"<failure type="E_ASSERT_FAILED""#,
        "&#60;Wide&#62; &#38; &#34;true&#34;\u{fffd}",
    ] {
        assert!(junit.contains(part), "{part} is not in {junit}");
    }
}

#[test]
fn a_golden_image_is_compared_within_its_tolerance() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path();
    let check = |tolerance: u8, pixels: u32, flags: &str| {
        write(
            dir,
            "look.json",
            json!({ "steps": [{ "step": 5 }, { "image": "golden/start.png", "tolerance": tolerance, "pixels": pixels }] }),
        );
        test(dir, flags)
    };
    let fails_with =
        |(has_passed, report): (bool, String), part| assert!(!has_passed && report.contains(part), "{report}");
    fails_with(check(0, 0, "."), "E_GOLDEN_MISSING");
    assert!(check(0, 0, ". --update").0);
    let path = dir.join("golden/start.png");
    assert_eq!(fs::read(&path).unwrap(), fs::read(dir.join("test-results/look/start.actual.png")).unwrap());

    let mut golden = image::open(&path).unwrap().into_rgb8();
    (0..3).for_each(|x| golden.get_pixel_mut(x, 7).0[0] += 10);
    golden.save(&path).unwrap();
    fails_with(check(9, 2, "."), "actual    3 pixels, by up to 10 at x 2, y 7");
    assert!(check(10, 0, ".").0 && check(0, 3, ".").0);
    image::RgbImage::new(2, 2).save(&path).unwrap();
    fails_with(check(0, 0, "."), "E_GOLDEN_SIZE");
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_graphics_adapter_a_capture_is_a_coded_error() {
    let dir = tempfile::tempdir().unwrap();
    let mut run = pinwheel(&["run", "example:first-game", "--capture", "frame.png"]);
    let output =
        run.env("VK_DRIVER_FILES", "none").env("VK_ICD_FILENAMES", "none").current_dir(dir.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("E_RENDERER_UNAVAILABLE"), "{output:?}");
}
