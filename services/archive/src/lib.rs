//! A project with its files as one zip, and moving that into and out of the services.

mod format;
mod transfer;

pub use format::{Archive, File, MAX_ARCHIVE_BYTES};
pub use transfer::{Export, Studio, renamed};

/// Carries `Export::missing_files` over HTTP.
pub const MISSING_FILES_HEADER: &str = "pinwheel-missing-files";

/// A project's name as a file name that every system takes.
pub fn file_stem(project_name: &str) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || " -_".contains(letter);
    let stem: String = project_name.chars().take(60).map(|letter| if is_safe(letter) { letter } else { '_' }).collect();
    if stem.trim().is_empty() { "project".to_owned() } else { stem.trim().to_owned() }
}

#[test]
fn a_project_name_cannot_leave_its_folder_or_its_header() {
    assert_eq!(file_stem("../Größe \"2\"\r\n"), "___Größe _2___");
    assert_eq!(file_stem(" "), "project");
}
