//! Pixel art as rows of letters, in the one palette that all the games share.

pub(crate) const PALETTE: &[(char, u32)] = &[
    ('k', 0x1a1626),
    ('n', 0x292540),
    ('m', 0x353152),
    ('d', 0x4a4668),
    ('s', 0x8b8fb0),
    ('l', 0xc9d1e6),
    ('w', 0xfff7ec),
    ('r', 0xe5484d),
    ('R', 0x9c2f4b),
    ('o', 0xf7893b),
    ('O', 0xc25a2e),
    ('y', 0xffd24d),
    ('Y', 0xd99a2b),
    ('g', 0x6fce5a),
    ('G', 0x3a9454),
    ('h', 0x25604a),
    ('b', 0x4fa9f2),
    ('B', 0x2f62b8),
    ('c', 0x7be8e0),
    ('C', 0x2fa5a8),
    ('p', 0xb06ee8),
    ('P', 0x6b3fa0),
    ('t', 0xc98f5a),
    ('T', 0x8f5a3c),
    ('u', 0x6b4234),
    ('i', 0xff9eb5),
];
const CLEAR: char = '.';
const INK: char = 'k';

#[derive(Clone)]
pub(crate) struct Canvas {
    pub width: usize,
    pub height: usize,
    letters: Vec<char>,
}

impl Canvas {
    pub fn paint(width: usize, height: usize, letter_at: impl Fn(usize, usize) -> char) -> Self {
        Self { width, height, letters: (0..width * height).map(|at| letter_at(at % width, at / width)).collect() }
    }

    /// Rows have white space between them.
    pub fn draw(rows: &str) -> Self {
        let rows = Vec::from_iter(rows.split_whitespace().map(str::as_bytes));
        assert!(rows.iter().all(|row| row.len() == rows[0].len()), "the rows differ in length");
        Self::paint(rows[0].len(), rows.len(), |x, y| rows[y][x].into())
    }

    /// Clear outside the picture.
    pub fn at(&self, x: usize, y: usize) -> char {
        if x < self.width && y < self.height { self.letters[y * self.width + x] } else { CLEAR }
    }

    /// One pixel larger on each side.
    pub fn outlined(&self) -> Self {
        let inner = |x: usize, y: usize| self.at(x.wrapping_sub(1), y.wrapping_sub(1));
        Self::paint(self.width + 2, self.height + 2, |x, y| {
            let neighbours = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
            if inner(x, y) == CLEAR && neighbours.iter().any(|&(x, y)| inner(x, y) != CLEAR) {
                INK
            } else {
                inner(x, y)
            }
        })
    }

    /// Each letter of `old` becomes that of `new` in the same place.
    pub fn recolored(&self, old: &str, new: &str) -> Self {
        let swap = |letter| old.find(letter).and_then(|at| new.chars().nth(at)).unwrap_or(letter);
        Self::paint(self.width, self.height, |x, y| swap(self.at(x, y)))
    }

    /// With another picture on top, at this offset.
    pub fn with(&self, top: &Canvas, [left, upper]: [usize; 2]) -> Self {
        Self::paint(self.width, self.height, |x, y| match top.at(x.wrapping_sub(left), y.wrapping_sub(upper)) {
            CLEAR => self.at(x, y),
            letter => letter,
        })
    }

    pub fn blank(width: usize, height: usize) -> Self {
        Self::paint(width, height, |_, _| CLEAR)
    }

    pub fn pixels(&self, palette: &[(char, u32)]) -> (u32, u32, Vec<u8>) {
        let color = |letter| palette.iter().find(|(key, _)| *key == letter).map_or(0, |(_, rgb)| rgb << 8 | 0xff);
        (
            self.width as u32,
            self.height as u32,
            self.letters.iter().flat_map(|letter| color(*letter).to_be_bytes()).collect(),
        )
    }
}

/// From 0 to `bound`, and always the same for one place.
pub(crate) fn speckle(x: usize, y: usize, bound: u32) -> u32 {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b9) ^ (y as u32).wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35) >> 12) % bound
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
