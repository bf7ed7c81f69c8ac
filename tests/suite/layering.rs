//! The shape of the code itself.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

type Module = Vec<String>;

/// Each file of the window, by its module's path, with its text.
fn files_of_the_window() -> BTreeMap<Module, String> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = BTreeMap::new();
    for entry in walkdir::WalkDir::new(source.join("app")).into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(&source).unwrap().with_extension("");
            let parts = path.iter().map(|part| part.to_str().unwrap().to_owned());
            files.insert(parts.filter(|part| part != "mod").collect(), std::fs::read_to_string(entry.path()).unwrap());
        }
    }
    files
}

/// Every path in `text`, with one level of braces spread out.
fn paths(text: &str) -> Vec<String> {
    let is_part = |c: char| c.is_alphanumeric() || "_:".contains(c);
    let mut paths: Vec<String> =
        text.split(|c| !is_part(c)).filter(|word| word.contains("::")).map(Into::into).collect();
    for (at, _) in text.match_indices("::{") {
        let stem = text[..at].rsplit(|c| !is_part(c)).next().unwrap();
        let items = text[at + 3..].split('}').next().unwrap().split(',');
        paths.extend(items.map(|item| format!("{stem}::{}", item.trim())));
    }
    paths.retain(|path| !path.ends_with("::"));
    paths
}

fn imports(files: &BTreeMap<Module, String>, module: &Module) -> BTreeSet<Module> {
    let file_of = |path: String| {
        let mut whole = module.clone();
        for part in path.split("::") {
            match part {
                "crate" => whole.clear(),
                "super" => drop(whole.pop()),
                _ => whole.push(part.to_owned()),
            }
        }
        (1..=whole.len()).rev().map(|end| whole[..end].to_vec()).find(|start| files.contains_key(start))
    };
    paths(&files[module]).into_iter().filter_map(file_of).filter(|other| other != module).collect()
}

#[test]
fn the_window_has_no_circle_of_imports() {
    let files = files_of_the_window();
    let mut left: BTreeMap<_, _> = files.keys().map(|module| (module.clone(), imports(&files, module))).collect();
    // A folder's own file passes on what is in the folder.
    for module in files.keys() {
        if let Some(parent) = left.get_mut(&module[..module.len() - 1]) {
            parent.insert(module.clone());
        }
    }
    while let Some(leaf) = left.iter().find(|entry| entry.1.iter().all(|used| !left.contains_key(used))) {
        left.remove(&leaf.0.clone());
    }
    assert!(files.len() > 30 && left.is_empty(), "these are in or above a circle: {:?}", left.keys());
}
