use pinwheel_e2e::workspace_root;
use std::fs;
use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn each_test_that_the_page_names_exists() {
    let files =
        Vec::from_iter(["e2e", "engine", "web"].iter().flat_map(|folder| sources(&workspace_root().join(folder))));
    let page = fs::read_to_string(workspace_root().join("docs/acceptance.md")).unwrap();
    let named = Vec::from_iter(page.split('`').skip(1).step_by(2).filter_map(|quoted| quoted.split_once("::")));
    for (file, test) in &named {
        let mut candidates = files.iter().filter(|path| path.ends_with(format!("{file}.rs")));
        let is_there = |path: &PathBuf| {
            let source = fs::read_to_string(path).unwrap().replace("async fn", "fn");
            source.contains(&format!("]\nfn {test}()"))
        };
        assert!(candidates.any(is_there), "{file}.rs has no test {test}");
    }
    assert!(named.len() >= 20 && page.contains("\n| 20 |"));
}
