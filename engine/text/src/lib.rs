//! Shapes, measures and rasterises text, with the same result in the browser and on the server.

mod face;

use face::Face;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, btree_map::Entry};
use std::sync::Arc;

/// No side of a bitmap is longer; a larger text is drawn coarser.
pub const MAX_BITMAP_SIDE: u32 = 2048;
const MAX_REMEMBERED_SIZES: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TextBlock {
    pub text: Arc<str>,
    /// A stored font file. The default face stands in for none, and for one that has not been added.
    pub font: Option<Arc<str>>,
    size_bits: u32,
    pub align: Align,
}

impl TextBlock {
    pub fn new(text: &str, font: Option<&str>, size: f32, align: Align) -> Self {
        Self { text: text.into(), font: font.map(Arc::from), size_bits: size.max(1.0).to_bits(), align }
    }

    pub fn size(&self) -> f32 {
        f32::from_bits(self.size_bits)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Align {
    Left,
    Center,
    Right,
}

impl Align {
    pub fn name(self) -> &'static str {
        ["left", "center", "right"][self as usize]
    }

    pub fn parse(name: &str) -> Self {
        [Self::Center, Self::Right].into_iter().find(|align| align.name() == name).unwrap_or(Self::Left)
    }
}

/// White glyphs, or coloured ones where the font has them, as premultiplied RGBA.
#[derive(Clone, Debug, PartialEq)]
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<u8>,
    /// The top left corner, in pixels from that of the measured box. Glyphs may reach outside the box.
    pub origin: [i32; 2],
    pub pixels_per_unit: f32,
}

#[derive(Default)]
pub struct Typesetter {
    faces: RefCell<BTreeMap<Option<Arc<str>>, Face>>,
    sizes: RefCell<BTreeMap<TextBlock, [f32; 2]>>,
    generation: Cell<u32>,
}

impl Typesetter {
    /// Takes a plain TTF or OTF, and answers whether it could be read.
    pub fn add_font(&self, file: &str, bytes: Vec<u8>) -> bool {
        let Some(face) = Face::new(Some(bytes)) else { return false };
        self.faces.borrow_mut().insert(Some(file.into()), face);
        self.sizes.borrow_mut().clear();
        self.generation.set(self.generation.get() + 1);
        true
    }

    pub fn has_font(&self, file: &str) -> bool {
        self.faces.borrow().contains_key(&Some(file.into()))
    }

    /// Changes whenever earlier results may have become stale.
    pub fn generation(&self) -> u32 {
        self.generation.get()
    }

    /// The width of the longest line and the height of all lines, in world units.
    pub fn measure(&self, block: &TextBlock) -> [f32; 2] {
        let mut sizes = self.sizes.borrow_mut();
        if sizes.len() >= MAX_REMEMBERED_SIZES {
            sizes.clear();
        }
        *sizes.entry(block.clone()).or_insert_with(|| self.with_face(block, |face| face.lay_out(block).size))
    }

    /// The characters that neither the font nor the default face can show.
    pub fn missing_characters(&self, block: &TextBlock) -> String {
        self.with_face(block, |face| face.lay_out(block).missing)
    }

    /// With `hard_edges`, every pixel is either on or off.
    pub fn rasterise(&self, block: &TextBlock, pixels_per_unit: f32, hard_edges: bool) -> Bitmap {
        self.with_face(block, |face| face.rasterise(block, pixels_per_unit, hard_edges))
    }

    fn with_face<T>(&self, block: &TextBlock, read: impl FnOnce(&mut Face) -> T) -> T {
        let mut faces = self.faces.borrow_mut();
        let key = if faces.contains_key(&block.font) { block.font.clone() } else { None };
        read(match faces.entry(key) {
            Entry::Occupied(face) => face.into_mut(),
            Entry::Vacant(slot) => slot.insert(Face::new(None).expect("the embedded font is readable")),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn block(text: &str, align: Align) -> TextBlock {
        TextBlock::new(text, None, 20.0, align)
    }

    /// The first and last inked column in the lower half.
    fn last_line_span(bitmap: &Bitmap) -> (i32, i32) {
        let pixels = bitmap.pixels.chunks(4).enumerate().skip((bitmap.width * (bitmap.height / 2)) as usize);
        let columns: Vec<_> =
            pixels.filter(|(_, pixel)| pixel[3] > 0).map(|(at, _)| at as i32 % bitmap.width as i32).collect();
        (columns.iter().min().unwrap() + bitmap.origin[0], columns.iter().max().unwrap() + bitmap.origin[0])
    }

    #[test]
    fn a_block_is_as_wide_as_its_longest_line_and_grows_by_lines() {
        let typesetter = Typesetter::default();
        let [width, height] = typesetter.measure(&block("HHHHHH", Align::Left));
        assert_eq!(typesetter.measure(&block("H\r\nHHHHHH\n", Align::Right)), [width, 3.0 * height]);
        assert_eq!(typesetter.measure(&block("", Align::Left)), [0.0, height]);
    }

    #[test]
    fn a_short_line_sits_where_the_alignment_says() {
        let typesetter = Typesetter::default();
        let width = typesetter.measure(&block("HHHHHH", Align::Left))[0] as i32;
        let span = |align| last_line_span(&typesetter.rasterise(&block("HHHHHH\nH", align), 1.0, false));
        assert!(span(Align::Left).0 < 3);
        assert!((span(Align::Center).0 + span(Align::Center).1 - width).abs() < 3);
        assert!(span(Align::Right).1 > width - 4);
    }

    #[test]
    fn hard_edges_leave_no_grey_and_huge_text_stays_bounded() {
        let typesetter = Typesetter::default();
        let has_grey =
            |hard| typesetter.rasterise(&block("So", Align::Left), 1.0, hard).pixels.iter().any(|&v| v > 0 && v < 255);
        assert_eq!((has_grey(false), has_grey(true)), (true, false));
        let huge = typesetter.rasterise(&block(&"W".repeat(500), Align::Left), 50.0, false);
        assert!(huge.width <= MAX_BITMAP_SIDE && huge.width > MAX_BITMAP_SIDE / 2);
    }

    #[test]
    fn an_added_font_replaces_the_fallback_and_missing_glyphs_are_named() {
        let typesetter = Typesetter::default();
        let bold = TextBlock::new("Hello 猫", Some("bold"), 20.0, Align::Left);
        let before = typesetter.measure(&bold);
        assert!(!typesetter.add_font("bold", b"not a font".to_vec()));
        assert!(typesetter.add_font("bold", ttf_noto_sans::BOLD.to_vec()));
        assert!(typesetter.measure(&bold)[0] > before[0]);
        assert_eq!(typesetter.missing_characters(&bold), "猫");
    }

    #[test]
    fn a_font_without_names_draws_like_the_same_font_with_them() {
        let (typesetter, mut stripped) = (Typesetter::default(), ttf_noto_sans::BOLD.to_vec());
        let table_record = stripped.windows(4).position(|tag| tag == b"name").unwrap();
        stripped[table_record + 3] += 1;
        assert!(typesetter.add_font("named", ttf_noto_sans::BOLD.to_vec()) && typesetter.add_font("not", stripped));
        let draw = |font| typesetter.rasterise(&TextBlock::new("Hello", Some(font), 20.0, Align::Left), 1.0, false);
        assert!(draw("not") == draw("named"));
    }
}
