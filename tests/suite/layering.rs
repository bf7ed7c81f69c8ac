//! The shape of the code itself.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

type Module = Vec<String>;

/// The paths of a `use`, with its braces spread out.
fn spread(tree: &str) -> Vec<String> {
    let Some((stem, rest)) = tree.trim().split_once('{') else {
        return tree.split_whitespace().take(1).map(Into::into).collect();
    };
    let mut depth = 0;
    let branches = rest[..rest.len() - 1].split(|symbol| {
        depth += i32::from(symbol == '{') - i32::from(symbol == '}');
        symbol == ',' && depth == 0
    });
    branches.flat_map(spread).map(|path| format!("{stem}{path}")).collect()
}

fn absolute(module: &Module, path: &str) -> Module {
    let mut whole = module.clone();
    for part in path.split("::") {
        match part {
            "crate" => whole.clear(),
            "super" => drop(whole.pop()),
            "self" => {}
            _ => whole.push(part.to_owned()),
        }
    }
    whole
}

#[derive(Default)]
struct Source {
    /// The paths that each file uses, other than to pass them on.
    uses: BTreeMap<Module, Vec<Module>>,
    /// What each imported name stands for.
    imported: BTreeMap<Module, Module>,
}

impl Source {
    fn read() -> Self {
        let (root, mut source) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Self::default());
        for entry in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap) {
            let path = entry.path().strip_prefix(&root).unwrap().with_extension("");
            let module: Module =
                path.iter().map(|part| part.to_str().unwrap().into()).filter(|part| part != "mod").collect();
            if entry.file_type().is_file() && !["lib", "main"].contains(&module.last().unwrap().as_str()) {
                source.add(module, &std::fs::read_to_string(entry.path()).unwrap());
            }
        }
        source
    }

    fn add(&mut self, module: Module, text: &str) {
        let (mut imports, mut code) = (Vec::new(), String::new());
        let mut lines = text
            .lines()
            .filter(|line| !line.trim().starts_with("//") && !line.trim_start_matches("pub ").starts_with("mod "));
        while let Some(line) = lines.next() {
            let Some(mut tree) = line.trim_start_matches("pub ").strip_prefix("use ").map(String::from) else {
                code += &format!("{line}\n");
                continue;
            };
            while !tree.ends_with(';') {
                tree += lines.next().unwrap();
            }
            imports.extend(spread(tree.trim_end_matches(';')));
        }
        let words: BTreeSet<&str> =
            code.split(|symbol: char| !symbol.is_alphanumeric() && !"_:".contains(symbol)).collect();
        let names: BTreeSet<&str> = words.iter().flat_map(|word| word.split(':')).collect();
        let mut uses: Vec<_> =
            words.iter().filter(|word| word.contains("::")).map(|path| absolute(&module, path)).collect();
        for path in imports.iter().map(|path| absolute(&module, path)) {
            let name = path.last().unwrap();
            uses.extend(names.contains(name.as_str()).then(|| path.clone()));
            self.imported.insert([&module[..], std::slice::from_ref(name)].concat(), path);
        }
        self.uses.insert(module, uses);
    }

    /// The file that defines what `path` names.
    fn file_of(&self, path: &[String]) -> Option<Module> {
        (1..=path.len()).rev().map(|end| &path[..end]).find_map(|start| match self.imported.get(start) {
            Some(origin) if !origin.starts_with(start) => self.file_of(&[origin, &path[start.len()..]].concat()),
            _ => self.uses.contains_key(start).then(|| start.to_vec()),
        })
    }

    fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
        let source = Self::read();
        let others = |file: &Module| {
            source.uses[file].iter().filter_map(|path| source.file_of(path)).filter(|other| other != file).collect()
        };
        source.uses.keys().map(|file| (file.clone(), others(file))).collect()
    }
}

#[test]
fn each_module_uses_only_those_above_it_in_the_table() {
    let table = "input words glossary random deadline disk csp problem trace rules solver files replay marking course library playback compare \
        generate editing practice lesson worksheet workspace figure export api app cli";
    let rank = |file: &Module| table.split(' ').position(|layer| layer == file[0]).unwrap();
    let all_imports = Source::imports();
    assert!(all_imports.values().map(BTreeSet::len).sum::<usize>() > 1_000, "the imports were not found");
    for (file, imports) in all_imports {
        for used in imports {
            assert!(rank(&used) <= rank(&file), "{file:?} uses {used:?}");
            assert!(
                used[0] != "solver" || !["replay", "marking"].contains(&file[0].as_str()),
                "{file:?} uses {used:?}"
            );
            assert!(file[0] != "solver" || used[0] != "rules", "{file:?} uses {used:?}");
            assert!(file[0] != "rules" || used[0] != "words", "{file:?} uses {used:?}");
            assert!(file[0] != "csp" || used[0] == "csp", "{file:?} uses {used:?}");
        }
    }
}

#[test]
fn no_test_is_where_it_would_never_run() {
    let files =
        walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).into_iter().map(Result::unwrap);
    for file in files.filter(|entry| entry.file_type().is_file()) {
        assert!(
            !std::fs::read_to_string(file.path()).unwrap().contains("#[test]"),
            "{file:?}: tests go in tests/suite"
        );
    }
}

/// Otherwise a test that a phrase is absent would pass for ever once the phrase was reworded.
#[test]
fn each_phrase_that_a_window_test_finds_absent_is_one_that_another_finds_present() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/window");
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let code: String = files.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let phrases_of =
        |call: &str| -> Vec<&str> { code.split(call).skip(1).filter_map(|rest| rest.split('"').next()).collect() };
    let present = [phrases_of(".shows(\""), phrases_of(".click(\"")].concat();
    let absent = phrases_of(".lacks(\"");
    assert!(absent.len() > 20, "the calls were not found");
    for phrase in absent {
        assert!(present.iter().any(|shown| shown.contains(phrase)), "no test shows {phrase:?}");
    }
}
