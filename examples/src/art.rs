/// Pixel art as rows of letters, each a key of `palette`; any other character is transparent.
pub(crate) fn pixel_art(rows: &[&str], palette: &[(char, u32)]) -> (u32, u32, Vec<u8>) {
    let color = |letter| palette.iter().find(|(key, _)| *key == letter).map_or(0, |(_, rgb)| rgb << 8 | 0xff);
    let pixels = rows.iter().flat_map(|row| row.chars()).flat_map(|letter| color(letter).to_be_bytes());
    (rows[0].len() as u32, rows.len() as u32, pixels.collect())
}

/// Uncompressed, so that the file's hash, which is its name, does not hang on a compressor's version.
pub(crate) fn png(width: u32, height: u32, rgba: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::NoCompression);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(rgba)).expect("the pixels fill the image");
    bytes
}
