use crate::{Code, Error};
use pinwheel_drive::scenario::{Failure, Golden};
use pinwheel_model::FileKind;
use pinwheel_render::Image;
use std::path::Path;

pub fn compare(golden: &Golden, file: &Path, actual_png: &[u8]) -> Result<(), Failure> {
    let error = |code, message: String| {
        Error::new(code, message)
            .at(file.display().to_string())
            .hint("If the actual image is right, run with --update.")
    };
    let bytes = std::fs::read(file)
        .map_err(|cause| error(Code::GoldenMissing, format!("There is no golden image: {cause}.")))?;
    // An optimiser or a paint program may have saved it in any form.
    let normalised =
        pinwheel_media::import(FileKind::Textures, &bytes).map_err(|cause| error(cause.code, cause.message))?;
    let (expected, actual) = (Image::from_png(&normalised.normalised)?, Image::from_png(actual_png)?);
    let [expected_size, actual_size] = [&expected, &actual].map(|image| format!("{} × {}", image.width, image.height));
    if expected_size != actual_size {
        return Err(Failure::unmet(
            error(Code::GoldenSize, "The frame has another size.".into()),
            expected_size,
            actual_size,
        ));
    }
    let pixels = expected.pixels.chunks(4).zip(actual.pixels.chunks(4));
    let distances = pixels.map(|(a, b)| a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap_or_default());
    let (allowed, tolerance) = (golden.pixels, golden.tolerance());
    let off = Vec::from_iter((0..).zip(distances).filter(|(_, distance)| *distance > tolerance));
    let Some((worst, distance)) =
        off.iter().max_by_key(|(_, distance)| *distance).filter(|_| off.len() as u64 > allowed)
    else {
        return Ok(());
    };
    Err(Failure::unmet(
        error(Code::GoldenMismatch, "The frame differs from the golden image.".into()),
        format!("at most {allowed} pixels off by more than {tolerance}"),
        format!("{} pixels, by up to {distance} at x {}, y {}", off.len(), worst % actual.width, worst / actual.width),
    ))
}
