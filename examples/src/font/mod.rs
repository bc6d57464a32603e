//! A pixel font of capitals, written as a TrueType file. At a size of 8, one of its pixels is one unit.

/// A character, then its rows from the top. The seventh row stands on the baseline.
const GLYPHS: &str = include_str!("glyphs.txt");
pub(crate) const FAMILY: &str = "Pinwheel Pixel";
const PIXEL: i32 = 128;
const EM: i32 = 8 * PIXEL;
const CAP_HEIGHT: i32 = 7 * PIXEL;
const DESCENT: i32 = 2 * PIXEL;

struct Glyph {
    character: char,
    advance: i32,
    /// Left, bottom, right and top of each lit pixel.
    squares: Vec<[i32; 4]>,
}

fn glyphs() -> Vec<Glyph> {
    let read = |line: &str| {
        let mut letters = line.chars();
        let (character, rows) = (letters.next()?, Vec::from_iter(letters.as_str().split_whitespace()));
        let mut squares = Vec::new();
        for (row, top) in rows.iter().zip((0..).map(|row| CAP_HEIGHT - row * PIXEL)) {
            let lit = row.match_indices('#').map(|(column, _)| column as i32 * PIXEL);
            squares.extend(lit.map(|left| [left, top - PIXEL, left + PIXEL, top]));
        }
        Some(Glyph { character, advance: (rows.first()?.len() as i32 + 1) * PIXEL, squares })
    };
    let missing = Glyph { character: '\0', advance: 6 * PIXEL, squares: Vec::new() };
    [missing].into_iter().chain(GLYPHS.lines().filter_map(read)).collect()
}

fn shorts(numbers: impl IntoIterator<Item = i32>) -> Vec<u8> {
    numbers.into_iter().flat_map(|number| (number as u16).to_be_bytes()).collect()
}

fn longs(numbers: impl IntoIterator<Item = u32>) -> Vec<u8> {
    numbers.into_iter().flat_map(u32::to_be_bytes).collect()
}

impl Glyph {
    fn bounds(&self) -> [i32; 4] {
        let side = |side: usize| self.squares.iter().map(move |square| square[side]);
        [side(0).min(), side(1).min(), side(2).max(), side(3).max()].map(Option::unwrap_or_default)
    }

    fn outline(&self) -> Vec<u8> {
        const ON_CURVE: u8 = 1;
        let count = self.squares.len() as i32;
        let corners =
            |&[left, bottom, right, top]: &[i32; 4]| [[left, bottom], [left, top], [right, top], [right, bottom]];
        let points: Vec<_> = [[0, 0]].into_iter().chain(self.squares.iter().flat_map(corners)).collect();
        let steps = |axis: usize| shorts(points.windows(2).map(|pair| pair[1][axis] - pair[0][axis]));
        let contour_ends = (0..count).map(|square| 4 * square + 3);
        let header = shorts([count].into_iter().chain(self.bounds()).chain(contour_ends).chain([0]));
        if count == 0 { Vec::new() } else { [header, vec![ON_CURVE; points.len() - 1], steps(0), steps(1)].concat() }
    }
}

/// Format 12, in which a small letter has the glyph of its capital.
fn character_map(glyphs: &[Glyph]) -> Vec<u8> {
    let cases = |(glyph, index): (&Glyph, u32)| {
        [glyph.character, glyph.character.to_ascii_lowercase()].map(|it| (it as u32, index))
    };
    let entries = std::collections::BTreeMap::from_iter(glyphs.iter().zip(0..).skip(1).flat_map(cases));
    let count = entries.len() as u32;
    let groups = longs(entries.into_iter().flat_map(|(code, index)| [code, code, index]));
    [shorts([0, 1, 3, 10, 0, 12, 12, 0]), longs([16 + 12 * count, 0, count]), groups].concat()
}

fn names() -> Vec<u8> {
    let names = [(1, FAMILY), (2, "Regular"), (4, FAMILY), (6, "PinwheelPixel")];
    let (mut records, mut texts) = (shorts([0, 4, 6 + 12 * 4]), Vec::new());
    for (id, name) in names {
        records.extend(shorts([3, 1, 0x409, id, 2 * name.len() as i32, texts.len() as i32]));
        texts.extend(shorts(name.bytes().map(i32::from)));
    }
    [records, texts].concat()
}

fn checksum(bytes: &[u8]) -> u32 {
    bytes.as_chunks().0.iter().fold(0, |sum, word| sum.wrapping_add(u32::from_be_bytes(*word)))
}

pub(crate) fn truetype() -> Vec<u8> {
    let glyphs = glyphs();
    let (count, outlines) = (glyphs.len() as i32, Vec::from_iter(glyphs.iter().map(Glyph::outline)));
    let ends = outlines.iter().scan(0, |end, outline| Some(*end + outline.len() as u32).inspect(|next| *end = *next));
    let most_squares = glyphs.iter().map(|glyph| glyph.squares.len() as i32).max().unwrap_or(0);
    let padded =
        |fields: &[i32], length: usize| shorts(fields.iter().copied().chain(std::iter::repeat(0)).take(length));
    let head = [padded(&[1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, EM], 18), shorts([0, -DESCENT, EM, EM, 0, 8, 2, 1, 0])];
    let tables = [
        (
            b"OS/2",
            [padded(&[0, 6 * PIXEL, 400, 5], 31), shorts([0x40, 0x20, 0x2193, EM, -DESCENT, 0, EM, DESCENT])].concat(),
        ),
        (b"cmap", character_map(&glyphs)),
        (b"glyf", outlines.concat()),
        (b"head", head.concat()),
        (b"hhea", [padded(&[1, 0, EM, -DESCENT, 0, EM, 0, 0, EM, 1], 17), shorts([count])].concat()),
        (b"hmtx", shorts(glyphs.iter().flat_map(|glyph| [glyph.advance, glyph.bounds()[0]]))),
        (b"loca", longs([0].into_iter().chain(ends))),
        (b"maxp", padded(&[1, 0, count, 4 * most_squares, most_squares, 0, 0, 1], 16)),
        (b"name", names()),
        (b"post", padded(&[3], 16)),
    ];
    let (mut directory, mut content, mut head_at) = (shorts([1, 0, 10, 128, 3, 32]), Vec::new(), 0);
    for (tag, mut table) in tables {
        let (offset, length) = (12 + 16 * 10 + content.len(), table.len());
        table.resize(length.next_multiple_of(4), 0);
        directory.extend([&tag[..], &longs([checksum(&table), offset as u32, length as u32])].concat());
        content.extend(table);
        head_at = if tag == b"head" { offset } else { head_at };
    }
    let mut font = [directory, content].concat();
    let adjustment = 0xb1b0_afba_u32.wrapping_sub(checksum(&font));
    font[head_at + 8..][..4].copy_from_slice(&adjustment.to_be_bytes());
    font
}
