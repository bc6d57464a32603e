use super::{check_cut_off, spread};
use crate::bytes::{be16, be32};
use crate::{Details, import};
use flate2::{Compression, write::ZlibEncoder};
use pinwheel_model::FileKind::Fonts;
use std::io::Write;
use ttf_noto_sans::REGULAR;

fn tables(font: &[u8]) -> Vec<(&[u8], &[u8])> {
    let records = (0..be16(font, 4).unwrap()).map(|index| &font[12 + 16 * index..]);
    records.map(|record| (&record[..4], &font[be32(record, 8).unwrap()..][..be32(record, 12).unwrap()])).collect()
}

fn words<const N: usize>(values: [usize; N]) -> Vec<u8> {
    values.into_iter().flat_map(|value| (value as u32).to_be_bytes()).collect()
}

fn woff(font: &[u8]) -> Vec<u8> {
    let tables = tables(font);
    let (mut directory, mut data, start) = (Vec::new(), Vec::new(), 44 + 20 * tables.len());
    for (tag, table) in &tables {
        let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
        zlib.write_all(table).unwrap();
        let packed = Some(zlib.finish().unwrap()).filter(|it| it.len() < table.len()).unwrap_or(table.to_vec());
        directory.extend([*tag, &words([start + data.len(), packed.len(), table.len(), 0])].concat());
        data.extend(packed);
        data.resize(data.len().next_multiple_of(4), 0);
    }
    let header = words([start + data.len(), tables.len() << 16, font.len(), 0, 0, 0, 0, 0, 0]);
    [b"wOFF", &font[..4], &header, &directory, &data].concat()
}

/// Without transforms, in Brotli's stored form.
fn woff2(font: &[u8]) -> Vec<u8> {
    let tables = tables(font);
    let mut directory = Vec::new();
    for (tag, table) in &tables {
        directory.push(if matches!(*tag, b"glyf" | b"loca") { 0xff } else { 0x3f });
        directory.extend(*tag);
        let high_digits = (1..4).rev().map(|place| table.len() >> (7 * place)).filter(|&rest| rest > 0);
        directory.extend(high_digits.map(|digit| digit as u8 | 0x80).chain([table.len() as u8 & 0x7f]));
    }
    let data: Vec<u8> = tables.iter().flat_map(|(_, table)| *table).copied().collect();
    let stored_block = (1 << 2 | (data.len() as u32 - 1) << 4 | 1 << 24).to_le_bytes();
    let brotli = [&stored_block, data.as_slice(), &[3]].concat();

    let length = (48 + directory.len() + brotli.len()).next_multiple_of(4);
    let header = words([length, tables.len() << 16, font.len(), brotli.len(), 0, 0, 0, 0, 0, 0]);
    let mut file = [b"wOF2", &font[..4], &header, &directory, &brotli].concat();
    file.resize(length, 0);
    file
}

#[test]
fn every_wrapping_gives_the_family_and_a_plain_font_with_the_same_tables() {
    for (bytes, extension) in [(REGULAR.to_vec(), ".ttf"), (woff(REGULAR), ".woff"), (woff2(REGULAR), ".woff2")] {
        let imported = import(Fonts, &bytes).unwrap();
        assert!(imported.file.ends_with(extension));
        assert_eq!(imported.details, Details::Font { family: "Noto Sans".into() });
        // `head` holds a checksum of the whole file.
        let without_head = |font| tables(font).into_iter().filter(|(tag, _)| tag != b"head").collect::<Vec<_>>();
        assert!(without_head(&imported.normalised) == without_head(REGULAR), "{extension}");
    }
}

#[test]
fn a_cut_off_font_is_refused_wherever_the_cut_is() {
    // Up to three bytes of padding at the very end are no part of a plain font.
    check_cut_off(Fonts, REGULAR, spread(&REGULAR[..REGULAR.len() - 3]));
    for whole in [woff(REGULAR), woff2(REGULAR)] {
        check_cut_off(Fonts, &whole, spread(&whole));
    }
}
