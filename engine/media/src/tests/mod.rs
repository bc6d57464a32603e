mod fonts;
mod images;
mod sounds;

use crate::{import, is_stored_name, stored_name};
use pinwheel_model::{Code, FileKind};

/// Cuts the file at points all along its length, after the signature.
#[track_caller]
fn check_cut_off(kind: FileKind, whole: &[u8], cuts: impl IntoIterator<Item = usize>) {
    import(kind, whole).unwrap();
    for length in cuts {
        let error = import(kind, &whole[..length]).map(|it| it.details).expect_err(&format!("{length} bytes passed"));
        assert!(error.message.contains("cut off"), "{length} of {} bytes: {error}", whole.len());
    }
}

/// Forty lengths from just after the signature to one byte short.
fn spread(file: &[u8]) -> impl Iterator<Item = usize> {
    (20..file.len()).step_by(file.len() / 39 + 1).chain([file.len() - 1])
}

#[test]
fn unknown_empty_and_misfiled_content_is_refused_with_the_formats_to_use() {
    for kind in FileKind::ALL {
        for bytes in [&b""[..], b"<svg/>", b"BMW is a make of car.", b"true or false", &[0; 64]] {
            let error = import(kind, bytes).unwrap_err();
            assert_eq!(error.code, Code::ImportUnsupported, "{bytes:?}");
            assert!(error.hint.unwrap().starts_with("Use "));
        }
    }
    let error = import(FileKind::Sounds, ttf_noto_sans::REGULAR).unwrap_err();
    assert_eq!(error.message, "The file is TTF data, which is no sound.");
}

#[test]
fn a_stored_name_is_the_hash_and_the_true_extension() {
    let name = stored_name(FileKind::Textures, b"GIF89a").unwrap();
    assert_eq!(name, "610f5ae4d76e332636a17bd357fd6ce99029316a99d320280d4d77a746bf29e8.gif");
    assert!(is_stored_name(FileKind::Textures, &name));
    assert!(!is_stored_name(FileKind::Fonts, &name));
    assert!(!is_stored_name(FileKind::Textures, &format!("../{name}")));
}
