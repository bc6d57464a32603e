//! The images in a save, and what stands in for those that are not in it.

use crate::Importer;
use base64::Engine;
use pinwheel_media::Details;
use pinwheel_model::types::texture;
use pinwheel_model::{Code, Edit, FileKind, Id};
use std::collections::BTreeMap;

/// Stands in for a background that is elsewhere.
const SKY: u32 = 0x9fd0ee;

#[derive(Default)]
pub(crate) struct Pictures {
    pub files: Vec<(FileKind, String, Vec<u8>)>,
    /// By file.
    textures: BTreeMap<String, Id>,
}

pub(crate) enum Background {
    Color(u32),
    Picture(Id),
}

fn embedded(url: &str) -> Option<Vec<u8>> {
    let (_, data) = url.trim().strip_prefix("data:")?.split_once(";base64,")?;
    let data = String::from_iter(data.chars().filter(|letter| !letter.is_whitespace() && *letter != '='));
    base64::engine::general_purpose::STANDARD_NO_PAD.decode(data).ok()
}

/// A chequered square.
fn placeholder() -> Vec<u8> {
    let (mut bytes, shades) = (Vec::new(), [[0xd9, 0x5f, 0xb8], [0x4a, 0x3d, 0x5c]]);
    let pixels = Vec::from_iter((0..16).flat_map(|index: usize| shades[(index + index / 4) % 2]));
    let mut encoder = png::Encoder::new(&mut bytes, 4, 4);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)).expect("the pixels fill the image");
    bytes
}

impl Importer<'_> {
    fn texture(&mut self, name: &str, bytes: Vec<u8>) -> Option<Id> {
        let file = pinwheel_media::stored_name(FileKind::Textures, &bytes).ok()?;
        if let Some(known) = self.pictures.textures.get(&file) {
            return Some(known.clone());
        }
        let Details::Image { width, height } = pinwheel_media::import(FileKind::Textures, &bytes).ok()?.details else {
            return None;
        };
        let id = self.add_asset(&format!("picture-{}", &file[..10]), &texture::TYPE, name);
        self.edits.extend([
            Edit::set(&id, "file", file.as_str()),
            Edit::set(&id, "width", f64::from(width)),
            Edit::set(&id, "height", f64::from(height)),
            Edit::set(&id, "filter", "nearest"),
        ]);
        self.pictures.textures.insert(file.clone(), id.clone());
        self.pictures.files.push((FileKind::Textures, file, bytes));
        Some(id)
    }

    /// `None`, with a warning, for an image that is damaged or only an address.
    fn embedded_texture(&mut self, name: &str, url: &str, path: &str) -> Option<Id> {
        let texture = embedded(url).and_then(|bytes| self.texture(name, bytes));
        if texture.is_none() {
            let (code, cause) = match url.trim().starts_with("data:") {
                true => (Code::ImageInvalid, "is damaged".into()),
                false => (Code::AssetIo, format!("is the web address {:.120}, which is never fetched", url.trim())),
            };
            self.warn(code, path, format!("The image of {name} {cause}. A placeholder stands in for it."));
        }
        texture
    }

    pub fn picture(&mut self, name: &str, url: &str, path: &str) -> Option<Id> {
        self.embedded_texture(name, url, path).or_else(|| self.texture("Placeholder", placeholder()))
    }

    /// A CSS colour or `url(…)`; `None` for anything else.
    pub fn background(&mut self, name: &str, css: &str, path: &str) -> Option<Background> {
        let Some((_, url)) = css.split_once("url(") else {
            let [red, green, blue, _] = csscolorparser::parse(css).ok()?.to_rgba8();
            return Some(Background::Color(u32::from_be_bytes([0, red, green, blue])));
        };
        let url = url.trim_end().trim_end_matches(')').trim().trim_matches(['"', '\'']);
        Some(self.embedded_texture(name, url, path).map_or(Background::SKY, Background::Picture))
    }
}

impl Background {
    pub const SKY: Self = Self::Color(SKY);

    /// As rules read and write it.
    pub fn text(&self) -> String {
        match self {
            Self::Color(color) => format!("#{color:06x}"),
            Self::Picture(texture) => texture.to_string(),
        }
    }
}
