//! Each folder of the library, and each of the app, uses only those before it.

use std::path::{Path, PathBuf};

const LAYERS: [&str; 12] = [
    "text", "dice", "game", "rulebook", "campaign", "content", "engine", "rules", "view",
    "forecast", "exchange", "live",
];

/// The first three know nothing of what the user does, and the last two list them all.
const APP_LAYERS: [&str; 23] = [
    "widgets",
    "kit",
    "shell",
    "homebrew",
    "actions",
    "health",
    "gear",
    "tools",
    "journal",
    "library",
    "rules",
    "sharing",
    "importing",
    "party",
    "downtime",
    "magic",
    "fight",
    "prep",
    "forecast",
    "live",
    "settings",
    "sheet_list",
    "routes",
];

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// The folders under `root` that a source names: `ROOT::a::b`, `ROOT::{a, b::c}`, `super::super::a`.
fn folders_named<'a>(source: &'a str, root: &str, depth: usize) -> Vec<&'a str> {
    let word = |text| str::split(text, |it: char| !it.is_alphanumeric() && it != '_').next();
    let upward = "super::".repeat(depth);
    let mut named = Vec::new();
    for path in source.split(root).skip(1).chain(source.split(&upward).skip(1)) {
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

/// `root` is the path in code of `parent`, the folder that holds the layers.
fn assert_one_way(parent: &str, root: &str, layers: &[&str]) {
    for (place, layer) in layers.iter().enumerate() {
        let path = Path::new(parent).join(layer);
        for file in if path.is_dir() { files_in(&path) } else { vec![path.with_extension("rs")] } {
            let source = std::fs::read_to_string(&file).unwrap();
            let steps = file.strip_prefix(parent).unwrap().components().count();
            for named in folders_named(&source, root, steps - usize::from(file.ends_with("mod.rs")))
            {
                assert!(!layers[place + 1..].contains(&named), "{} uses {named}", file.display());
            }
        }
    }
}

#[test]
fn every_way_of_naming_a_folder_is_seen() {
    let source =
        "use crate::{rules, engine::Play}; use super::super::exchange; crate::dice::roll()";
    assert_eq!(folders_named(source, "crate::", 2), ["rules", "engine", "dice", "exchange"]);
}

#[test]
fn layers_point_one_way() {
    let declared = include_str!("../../src/lib.rs").matches("pub mod ").count();
    assert_eq!(declared, LAYERS.len(), "a new folder needs its place among the layers");
    assert_one_way("src", "crate::", &LAYERS);
}

#[test]
fn the_apps_folders_point_one_way() {
    let declared = include_str!("../../src/app/mod.rs").matches("\nmod ").count();
    assert_eq!(declared, APP_LAYERS.len(), "a new folder needs its place among the layers");
    assert_one_way("src/app", "crate::app::", &APP_LAYERS);
    for file in files_in(Path::new("src/browser")) {
        let source = std::fs::read_to_string(&file).unwrap();
        assert!(!folders_named(&source, "crate::", 2).contains(&"app"), "{}", file.display());
    }
}

#[test]
fn each_kind_of_sheet_has_a_key_of_its_own() {
    let mut keys = Vec::new();
    for file in files_in(Path::new("src/app")) {
        let source = std::fs::read_to_string(file).unwrap();
        let declared = source.split("\nsheets! {").skip(1).filter_map(|it| it.split('}').next());
        keys.extend(declared.flat_map(|it| it.split('"').skip(1).step_by(2)).map(String::from));
    }
    keys.sort();
    assert!(keys.contains(&"hp".into()));
    assert_eq!(keys.windows(2).find(|pair| pair[0] == pair[1]), None);
}
