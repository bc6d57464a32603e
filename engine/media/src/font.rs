use crate::bytes::{be16, be32};
use crate::{Details, cut_off, damaged};
use pinwheel_model::{Code, Error, FileKind::Fonts, Result};
use ttf_parser::{Face, Language, PlatformId, name::Name, name_id};

const MAX_UNPACKED_BYTES: usize = 128 << 20;

pub fn normalise(extension: &str, bytes: &[u8]) -> Result<(Details, Vec<u8>)> {
    let plain = match extension {
        "woff" => unpack(bytes, wuff::decompress_woff1)?,
        "woff2" => unpack(bytes, wuff::decompress_woff2)?,
        _ => bytes.to_vec(),
    };
    if end_of_tables(&plain).is_none_or(|end| end > plain.len()) {
        return Err(cut_off(Fonts));
    }
    let face = Face::parse(&plain, 0).map_err(|error| damaged(Fonts, error))?;
    if face.tables().cmap.is_none() {
        return Err(damaged(Fonts, "it has no character map"));
    }
    let family = [name_id::TYPOGRAPHIC_FAMILY, name_id::FAMILY].into_iter().find_map(|id| name(&face, id));
    // Fonts made for one web page often have their names stripped.
    Ok((Details::Font { family: family.unwrap_or_else(|| "Unnamed".to_owned()) }, plain))
}

fn unpack(bytes: &[u8], decompress: fn(&[u8]) -> Result<Vec<u8>, wuff::WuffErr>) -> Result<Vec<u8>> {
    let (packed, unpacked) = be32(bytes, 8).zip(be32(bytes, 16)).ok_or_else(|| cut_off(Fonts))?;
    if packed > bytes.len() {
        return Err(cut_off(Fonts));
    }
    if unpacked > MAX_UNPACKED_BYTES {
        let message = format!("The font unpacks to more than {} MiB.", MAX_UNPACKED_BYTES >> 20);
        return Err(Error::new(Code::Limit, message));
    }
    decompress(&bytes[..packed]).map_err(|_| damaged(Fonts, "it cannot be unpacked"))
}

/// The parser treats a table that runs past the end as absent, so a cut-off font could pass as a poorer one.
fn end_of_tables(font: &[u8]) -> Option<usize> {
    let mut records = (0..be16(font, 4)?).map(|index| 12 + 16 * index);
    records.try_fold(12, |end, record| Some(end.max(be32(font, record + 8)? + be32(font, record + 12)?)))
}

fn name(face: &Face, id: u16) -> Option<String> {
    let readable = face.names().into_iter().filter(|name| name.name_id == id).filter_map(|name| {
        Some((name.language() != Language::English_UnitedStates, text(&name).filter(|text| !text.is_empty())?))
    });
    readable.min_by_key(|(is_foreign, _)| *is_foreign).map(|(_, text)| text)
}

fn text(name: &Name) -> Option<String> {
    let is_mac_ascii = name.platform_id == PlatformId::Macintosh && name.name.is_ascii();
    if is_mac_ascii { Some(String::from_utf8_lossy(name.name).into_owned()) } else { name.to_string() }
}
