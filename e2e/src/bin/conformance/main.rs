//! `cargo xtask conformance DIR`: uploads each file of `DIR/files/expected.json` to a real studio and compares what
//! comes back; then plays each Codako world of `DIR/rule-cases`.

mod rule_cases;

use pinwheel_e2e::Studio;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::Path;
use std::process::ExitCode;

type Check<T = ()> = Result<T, Box<dyn std::error::Error>>;

#[tokio::main]
async fn main() -> Check<ExitCode> {
    let dir = std::env::args_os().nth(1).ok_or("usage: conformance DIR")?;
    let (files, rule_cases) = (Path::new(&dir).join("files"), Path::new(&dir).join("rule-cases"));
    if !Path::new(&dir).is_dir() {
        return Err(format!("{dir:?} is not a folder").into());
    }
    let cases: Vec<Value> = match files.join("expected.json") {
        path if path.exists() => pinwheel_model::parse_json(&std::fs::read(path)?)?,
        _ => Vec::new(),
    };

    let studio = Studio::serve().await;
    let (mut passed, mut failed, mut skipped) = (0, 0, 0);
    for case in &cases {
        let path = case["path"].as_str().ok_or("a case has no path")?;
        let kinds = [("image", "textures"), ("font", "fonts"), ("sound", "sounds")];
        let Some((_, kind)) = kinds.into_iter().find(|(name, _)| case["kind"] == *name) else {
            println!("skip  {path}: files of the kind {} are not supported", case["kind"]);
            skipped += 1;
            continue;
        };
        match check(&studio, kind, &files.join(path), case).await {
            Ok(()) => (passed += 1, println!("pass  {path}")),
            Err(cause) => (failed += 1, println!("FAIL  {path}: {cause}")),
        };
    }
    let folders = std::fs::read_dir(rule_cases).into_iter().flatten().flatten().map(|entry| entry.path());
    for folder in BTreeSet::from_iter(folders.filter(|path| path.is_dir())) {
        let name = folder.file_name().unwrap_or_default().display();
        match rule_cases::check(&studio, &folder).await {
            Ok(()) => (passed += 1, println!("pass  rule-cases/{name}")),
            Err(cause) => (failed += 1, println!("FAIL  rule-cases/{name}: {cause}")),
        };
    }
    println!("{passed} passed, {failed} failed, {skipped} skipped");
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

async fn check(studio: &Studio, kind: &str, path: &Path, case: &Value) -> Check {
    let original = std::fs::read(path)?;
    let route = format!("{}/api/files/{kind}", studio.url);
    let stored: Value =
        studio.http.post(format!("{route}?name=upload")).body(original.clone()).send().await?.json().await?;
    let file = stored["file"].as_str().ok_or_else(|| format!("refused: {stored}"))?;
    let fetch = async |query| studio.http.get(format!("{route}/{file}{query}")).send().await?.bytes().await;
    same("whether the original comes back", fetch("").await? == original, &json!(true))?;
    same("format", file.rsplit('.').next().map(|it| it.replace("jpg", "jpeg")), &case["format"])?;
    for key in ["width", "height", "family", "channels"] {
        same(key, stored[key].clone(), &case[key])?;
    }

    let normalised = fetch("?normalised=true").await?;
    match kind {
        "textures" => check_image(&normalised, case),
        "fonts" => same("glyphs", ttf_parser::Face::parse(&normalised, 0)?.number_of_glyphs(), &case["glyphs"]),
        _ => check_sound(&normalised, stored["duration"].as_f64().ok_or("the answer has no duration")?, case),
    }
}

fn check_image(png: &[u8], case: &Value) -> Check {
    let image = image::load_from_memory_with_format(png, image::ImageFormat::Png)?;
    let image = image.as_rgba8().ok_or("the normalised copy is not RGBA8")?;
    same("normalised width", image.width(), &case["width"])?;
    same("normalised height", image.height(), &case["height"])?;
    for pixel in case["pixels"].as_array().into_iter().flatten() {
        let (x, y, expected): (u32, u32, [u8; 4]) =
            serde_json::from_value(json!([pixel["x"], pixel["y"], pixel["rgba"]]))?;
        let actual = image.get_pixel_checked(x, y).ok_or("a pixel lies outside the image")?.0;
        let tolerance = case["pixelTolerance"].as_u64().unwrap_or(0);
        if actual.iter().zip(expected).any(|(actual, expected)| u64::from(actual.abs_diff(expected)) > tolerance) {
            return Err(format!("the pixel at {x}, {y} is {actual:?}, not {expected:?}").into());
        }
    }
    Ok(())
}

fn check_sound(wav: &[u8], reported_seconds: f64, case: &Value) -> Check {
    /// A thousandth of full scale: above a codec's noise, and below anything meant to be heard.
    const SILENCE: u16 = 33;
    let mut reader = hound::WavReader::new(wav)?;
    same("sample rate", reader.spec().sample_rate, &case["sampleRate"])?;
    same("normalised channels", reader.spec().channels, &case["channels"])?;

    let tolerance = case["durationTolerance"].as_f64().unwrap_or(0.001);
    for seconds in [reported_seconds, f64::from(reader.duration()) / f64::from(reader.spec().sample_rate)] {
        if let Some(expected) = case["duration"].as_f64().filter(|expected| (seconds - expected).abs() > tolerance) {
            return Err(format!("the duration is {seconds}, not {expected} ± {tolerance}").into());
        }
    }
    let peak = reader.samples::<i16>().try_fold(0, |peak, sample| sample.map(|it| it.unsigned_abs().max(peak)))?;
    same(&format!("silent (with a peak of {peak})"), peak < SILENCE, &case["silent"])
}

/// A case need not state every fact.
fn same(what: &str, actual: impl Into<Value>, expected: &Value) -> Check {
    let actual = actual.into();
    if expected.is_null() || actual == *expected {
        Ok(())
    } else {
        Err(format!("{what} is {actual}, not {expected}").into())
    }
}
