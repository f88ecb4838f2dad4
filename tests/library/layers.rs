//! The source keeps to the table of layers in docs/how-it-works.md.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn each_folder_uses_only_what_the_manual_allows() {
    let table = include_str!("../../docs/how-it-works.md").split("| Folder |").nth(1).unwrap();
    let rows = table.lines().skip(2).take_while(|line| line.starts_with('|'));
    let rows = rows.map(|row| row.split('|').collect_vec()).collect_vec();
    let layers = rows.iter().map(|row| row[1].trim_matches([' ', '`'])).collect_vec();
    assert!(layers.len() >= 8);
    for (row, own) in rows.iter().zip(&layers) {
        for file in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(own)) {
            let text = fs::read_to_string(&file).unwrap();
            let is_test = file.ends_with("tests.rs");
            let paths = text.lines().filter_map(|line| line.strip_prefix("use crate::"));
            let is_by_folder = |path: &str| layers.iter().any(|layer| path.starts_with(layer));
            assert!(
                is_test || *own == "bin" || paths.clone().all(is_by_folder),
                "{}",
                file.display()
            );
            for other in layers.iter().filter(|other| !is_test && other != &own) {
                let is_used = text.contains(&format!("crate::{other}::"));
                assert!(!is_used || row[3].contains(other), "{} uses {other}", file.display());
            }
        }
    }
}
