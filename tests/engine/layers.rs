//! Each folder of the library uses only those before it.

use std::path::{Path, PathBuf};

const LAYERS: [&str; 11] = [
    "text", "dice", "game", "rulebook", "campaign", "content", "engine", "rules", "view",
    "forecast", "exchange",
];

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// The folders that a source names, from `crate::a::b`, `crate::{a, b::c}` and `super::super::a`.
fn folders_named(source: &str, depth: usize) -> Vec<&str> {
    let word = |text| str::split(text, |it: char| !it.is_alphanumeric() && it != '_').next();
    let root = "super::".repeat(depth);
    let mut named = Vec::new();
    for path in source.split("crate::").skip(1).chain(source.split(&root).skip(1)) {
        match path.strip_prefix('{') {
            Some(group) => {
                let group = group.split(';').next().unwrap();
                named.extend(group.split(',').filter_map(|part| word(part.trim())));
            }
            None => named.extend(word(path)),
        }
    }
    named
}

#[test]
fn every_way_of_naming_a_folder_is_seen() {
    let source =
        "use crate::{rules, engine::Play}; use super::super::exchange; crate::dice::roll()";
    assert_eq!(folders_named(source, 2), ["rules", "engine", "dice", "exchange"]);
}

#[test]
fn layers_point_one_way() {
    let declared = include_str!("../../src/lib.rs").matches("pub mod ").count();
    assert_eq!(declared, LAYERS.len(), "a new folder needs its place among the layers");
    for (place, layer) in LAYERS.iter().enumerate() {
        for file in files_in(&Path::new("src").join(layer)) {
            let source = std::fs::read_to_string(&file).unwrap();
            let depth = file.components().count() - 1 - usize::from(file.ends_with("mod.rs"));
            for named in folders_named(&source, depth) {
                assert!(!LAYERS[place + 1..].contains(&named), "{} uses {named}", file.display());
            }
        }
    }
}
