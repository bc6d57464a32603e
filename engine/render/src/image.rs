use pinwheel_model::{Code, Error, Result};
use std::io::Cursor;

/// RGBA, eight bits a channel, with straight alpha.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<u8>,
}

impl Image {
    /// Reads the normalised copy that the asset service keeps of every image.
    pub fn from_png(bytes: &[u8]) -> Result<Self> {
        let invalid = |cause: &dyn std::fmt::Display| {
            Error::new(Code::ImageInvalid, format!("The image could not be read: {cause}."))
        };
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().map_err(|error| invalid(&error))?;
        let (width, height) = reader.info().size();
        if reader.output_color_type() != (png::ColorType::Rgba, png::BitDepth::Eight) || width.max(height) > 8192 {
            return Err(invalid(&"it is not a normalised copy"));
        }
        let mut pixels = vec![0; width as usize * height as usize * 4];
        reader.next_frame(&mut pixels).map_err(|error| invalid(&error))?;
        Ok(Self { width, height, pixels })
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&self.pixels));
        written.map_err(|error| Error::new(Code::Internal, format!("The image could not be encoded: {error}.")))?;
        Ok(bytes)
    }

    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels.as_chunks().0[(y * self.width + x) as usize]
    }
}
