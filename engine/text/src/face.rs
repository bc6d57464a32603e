use crate::{Bitmap, MAX_BITMAP_SIDE, TextBlock};
use cosmic_text::fontdb::{Database, FaceInfo, ID, Language, Source};
use cosmic_text::{
    Attrs, Buffer, CacheKeyFlags, Family, FontSystem, LayoutGlyph, Metrics, Shaping, SwashCache, SwashContent, Wrap,
};
use std::sync::Arc;

const LINE_HEIGHT_EMS: f32 = 1.25;

/// One font with the default face behind it, and no other: a text never depends on which fonts happen to be loaded.
pub(crate) struct Face {
    system: FontSystem,
    info: FaceInfo,
    scaler: SwashCache,
}

pub(crate) struct Layout {
    pub size: [f32; 2],
    pub missing: String,
    /// Each with where its line's baseline starts.
    glyphs: Vec<(LayoutGlyph, [f32; 2])>,
}

impl Face {
    pub fn new(font: Option<Vec<u8>>) -> Option<Self> {
        let mut database = Database::new();
        let own = font.map(|bytes| add(&mut database, Source::Binary(Arc::new(bytes))));
        let default = add(&mut database, Source::Binary(Arc::new(ttf_noto_sans::REGULAR)));
        let info = database.face(own.unwrap_or(default))?.clone();
        let mut system = FontSystem::new_with_locale_and_db("en-US".into(), database);
        system.get_font(info.id, info.weight)?;
        Some(Self { system, info, scaler: SwashCache::new() })
    }

    pub fn lay_out(&mut self, block: &TextBlock) -> Layout {
        let FaceInfo { families, weight, style, stretch, .. } = &self.info;
        let family = families.first().map_or(Family::SansSerif, |(name, _)| Family::Name(name));
        let attributes = Attrs::new().family(family).weight(*weight).style(*style).stretch(*stretch);
        let attributes = attributes.cache_key_flags(CacheKeyFlags::DISABLE_HINTING);
        let line_height = block.size() * LINE_HEIGHT_EMS;
        let mut buffer = Buffer::new_empty(Metrics::new(block.size(), line_height));
        buffer.set_wrap(Wrap::None);
        buffer.set_text(&block.text, &attributes, Shaping::Advanced, None);
        buffer.shape_until_scroll(&mut self.system, false);

        let width = buffer.layout_runs().map(|line| line.line_w).fold(0.0, f32::max);
        let lines = buffer.layout_runs().count().max(block.text.split('\n').count());
        let mut layout =
            Layout { size: [width, lines as f32 * line_height], missing: String::new(), glyphs: Vec::new() };
        for line in buffer.layout_runs() {
            let left = line.glyphs.iter().map(|glyph| glyph.x).fold(f32::INFINITY, f32::min);
            let start = (width - line.line_w) * f32::from(block.align as u8) / 2.0 - left;
            for glyph in line.glyphs {
                let characters = &line.text[glyph.start..glyph.end];
                if glyph.glyph_id == 0 && !characters.trim().is_empty() && !layout.missing.contains(characters) {
                    layout.missing.push_str(characters);
                }
                layout.glyphs.push((glyph.clone(), [start, line.line_y]));
            }
        }
        layout
    }

    pub fn rasterise(&mut self, block: &TextBlock, pixels_per_unit: f32, hard_edges: bool) -> Bitmap {
        let layout = self.lay_out(block);
        let margin = block.size() * 0.75;
        let longest = layout.size[0].max(layout.size[1]) + 2.0 * margin;
        let pixels_per_unit = pixels_per_unit.min((MAX_BITMAP_SIDE - 4) as f32 / longest);
        let margin = (margin * pixels_per_unit).ceil() as i32;
        let [width, height] = layout.size.map(|side| (side * pixels_per_unit).ceil() as i32 + 2 * margin);

        let mut pixels = vec![0; (width * height * 4) as usize];
        for (glyph, [start, baseline]) in layout.glyphs {
            // Pixel fonts only come out whole when each glyph starts on a pixel.
            let snap = if hard_edges { (start + glyph.x).round() - glyph.x } else { start };
            let placed =
                glyph.physical((snap * pixels_per_unit, (baseline * pixels_per_unit).round()), pixels_per_unit);
            let Some(image) = self.scaler.get_image(&mut self.system, placed.cache_key) else { continue };
            let (left, top) = (margin + placed.x + image.placement.left, margin + placed.y - image.placement.top);
            let channels = if image.content == SwashContent::Mask { 1 } else { 4 };
            for (index, source) in (0..).zip(image.data.chunks_exact(channels)) {
                let (x, y) = (left + index % image.placement.width as i32, top + index / image.placement.width as i32);
                if (0..width).contains(&x) && (0..height).contains(&y) {
                    blend(&mut pixels[((y * width + x) * 4) as usize..][..4], source, hard_edges);
                }
            }
        }
        self.scaler.image_cache.clear();
        Bitmap { width: width as u32, height: height as u32, pixels, origin: [-margin; 2], pixels_per_unit }
    }
}

/// The database turns down a font without names, and fonts made for one web page often have theirs stripped.
fn add(database: &mut Database, source: Source) -> ID {
    const NAME: &str = "Unnamed";
    database.load_font_source(source.clone()).first().copied().unwrap_or_else(|| {
        database.push_face_info(FaceInfo {
            id: ID::dummy(),
            source,
            index: 0,
            families: vec![(NAME.into(), Language::English_UnitedStates)],
            post_script_name: NAME.into(),
            style: Default::default(),
            weight: Default::default(),
            stretch: Default::default(),
            monospaced: false,
        })
    })
}

/// Lays a mask value, or a straight RGBA pixel, over a premultiplied one.
fn blend(target: &mut [u8], source: &[u8], hard_edges: bool) {
    let (color, alpha) = match *source {
        [red, green, blue, alpha] => ([red, green, blue, 255], alpha),
        _ => ([255; 4], source[0]),
    };
    let alpha = u32::from(if hard_edges { alpha / 128 * 255 } else { alpha });
    for (under, over) in target.iter_mut().zip(color) {
        *under = ((u32::from(over) * alpha + u32::from(*under) * (255 - alpha) + 127) / 255) as u8;
    }
}
