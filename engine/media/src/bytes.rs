//! Reads that answer `None` past the end of a file.

pub fn has_at(bytes: &[u8], at: usize, expected: &[u8]) -> bool {
    bytes.get(at..).is_some_and(|rest| rest.starts_with(expected))
}

pub fn array<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}

pub fn be16(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u16::from_be_bytes(array(bytes, at)?).into())
}

pub fn be32(bytes: &[u8], at: usize) -> Option<usize> {
    u32::from_be_bytes(array(bytes, at)?).try_into().ok()
}

pub fn be64(bytes: &[u8], at: usize) -> Option<usize> {
    u64::from_be_bytes(array(bytes, at)?).try_into().ok()
}

pub fn le32(bytes: &[u8], at: usize) -> Option<usize> {
    u32::from_le_bytes(array(bytes, at)?).try_into().ok()
}
