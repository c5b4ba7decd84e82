//! The modules of `src/` do not use each other in a circle, so each can be understood before those that build on it.
//!
//! The files and folders inside each folder are checked against each other. A `pub use` only passes a name on, so
//! whoever uses that name is taken to use the file that defines it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The names between the `::`s, from the crate's root.
type ModulePath = Vec<String>;
type Graph = BTreeMap<ModulePath, BTreeSet<ModulePath>>;

#[test]
fn no_modules_use_each_other_in_a_circle() {
    let mut sources = BTreeMap::new();
    read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut sources);
    let graph = Crate { sources }.graph();
    assert!(graph[&path_of("learn")].contains(&path_of("sample")), "the sources were not understood");
    assert_eq!(modules_in_circles(&graph), [""; 0]);
}

#[test]
fn a_circle_is_found_through_a_re_export_and_between_folders() {
    let circles = |last: &str| {
        let files = [
            ("", "mod a; mod b;"),
            ("a", "mod one; mod two; pub use one::One;"),
            ("a::one", "use super::two::{self, Two};"),
            ("a::two", last),
            ("b", "use crate::{a::One};"),
        ];
        let sources = files.map(|(module, text)| (path_of(module), text.into())).into();
        modules_in_circles(&Crate { sources }.graph())
    };
    assert_eq!(circles("// use super::One;"), [""; 0]);
    assert_eq!(circles("use super::One;"), ["a::one", "a::two"]);
    assert_eq!(circles("fn two() { crate::b::f() }"), ["a", "b"]);
}

/// `wasm/` may wrap a type under the same name, and each kind of error has its own `Result`.
#[test]
fn no_two_types_have_the_same_name() {
    let mut sources = BTreeMap::new();
    read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut sources);
    sources.values_mut().for_each(|code| *code = code.replace("#[wasm_bindgen]\npub struct", ""));
    let mut homes: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (module, code) in &sources {
        for line in code.lines() {
            let mut words = line.split(' ').skip_while(|word| word.starts_with("pub"));
            if let (Some("struct" | "enum" | "trait" | "type"), Some(rest)) = (words.next(), words.next()) {
                homes.entry(rest.split(is_boundary).next().unwrap()).or_default().push(module.join("::"));
            }
        }
    }
    assert_eq!(homes["Trainer"], ["learn::trainer"]);
    homes.retain(|name, modules| modules.len() > 1 && *name != "Result");
    assert_eq!(homes, BTreeMap::new());
}

fn path_of(text: &str) -> ModulePath {
    text.split("::").map(str::trim).filter(|name| !["", "self"].contains(name)).map(String::from).collect()
}

fn read_folder(folder: &Path, module: &[String], sources: &mut BTreeMap<ModulePath, String>) {
    for entry in folder.read_dir().unwrap() {
        let file = entry.unwrap().path();
        let name = file.file_stem().unwrap().to_str().unwrap();
        let path = if ["lib", "mod"].contains(&name) { module.to_vec() } else { [module, &[name.into()]].concat() };
        if file.is_dir() {
            read_folder(&file, &path, sources);
        } else if file.extension().is_some_and(|extension| extension == "rs") {
            sources.insert(path, std::fs::read_to_string(file).unwrap());
        }
    }
}

struct Crate {
    sources: BTreeMap<ModulePath, String>,
}

impl Crate {
    /// Which of its neighbours each file or folder uses. A folder's `mod.rs` is one of the files inside it.
    fn graph(&self) -> Graph {
        let mut graph = Graph::new();
        for user in self.sources.keys() {
            let (re_exports, code) = self.parts_of(user);
            let is_used_here = |path: &ModulePath| code.split(is_boundary).any(|word| word == path[path.len() - 1]);
            let paths = self.paths_in(user, &re_exports).into_iter().filter(is_used_here);
            for used in paths.chain(self.paths_in(user, &code)).map(|path| self.home_of(&path)) {
                let depth = user.iter().zip(&used).take_while(|(a, b)| a == b).count() + 1;
                let [from, to] =
                    [user, &used].map(|path| path.iter().chain([&"mod".into()]).take(depth).cloned().collect());
                if from != to {
                    graph.entry(from).or_default().insert(to);
                }
            }
        }
        graph
    }

    /// A file's `pub use` statements, and the rest of its code. Comments are left out.
    fn parts_of(&self, module: &[String]) -> (String, String) {
        let lines = self.sources[module].lines().map(|line| line.split("//").next().unwrap());
        let code = lines.collect::<Vec<_>>().join("\n").replace("pub(super) use ", "pub use ");
        code.split_inclusive(';').partition(|statement| statement.contains("pub use "))
    }

    /// The paths into this crate that `code` spells out, whether in a `use` or elsewhere.
    fn paths_in(&self, module: &[String], code: &str) -> Vec<ModulePath> {
        let starts = code.match_indices(is_boundary).filter(|(_, mark)| *mark != ":").map(|(at, mark)| at + mark.len());
        let written = starts.flat_map(|start| expand(&mut &code[start..])).filter(|path| path.len() > 1);
        let from_root = |path: ModulePath| match path[0].as_str() {
            "crate" => Some(path[1..].to_vec()),
            "super" => {
                let ups = path.iter().take_while(|name| *name == "super").count();
                Some([&module[..module.len().checked_sub(ups)?], &path[ups..]].concat())
            }
            _ => self.sources.contains_key(&[module, &path[..1]].concat()).then(|| [module, &path].concat()),
        };
        written.filter_map(from_root).collect()
    }

    /// The file that defines what `path` names.
    fn home_of(&self, path: &[String]) -> ModulePath {
        let depth = (0..=path.len()).rfind(|&depth| self.sources.contains_key(&path[..depth])).unwrap();
        let (module, item) = (&path[..depth], path.get(depth));
        let re_exports = self.paths_in(module, &self.parts_of(module).0);
        re_exports.iter().find(|origin| origin.last() == item).map_or(module.to_vec(), |origin| self.home_of(origin))
    }
}

fn is_boundary(letter: char) -> bool {
    !letter.is_alphanumeric() && letter != '_'
}

/// Takes one path from the start of `text`, and multiplies out its braces: `a::{b, c}` gives `a::b` and `a::c`.
fn expand(text: &mut &str) -> Vec<ModulePath> {
    let (stem, rest) = text.split_at(text.find(|letter| is_boundary(letter) && letter != ':').unwrap_or(text.len()));
    *text = rest;
    if !(stem.ends_with("::") && text.starts_with('{')) {
        return vec![path_of(stem)];
    }
    let mut paths = Vec::new();
    while !text.starts_with('}') {
        *text = text[1..].trim_start();
        paths.extend(expand(text).into_iter().map(|end| [path_of(stem), end].concat()));
        *text = &text[text.find([',', '}']).unwrap()..];
    }
    *text = &text[1..];
    paths
}

/// The modules that can be reached from themselves.
fn modules_in_circles(graph: &Graph) -> Vec<String> {
    let reaches_itself = |start: &&ModulePath| {
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![*start]);
        while let Some(module) = waiting.pop() {
            waiting.extend(graph.get(module).into_iter().flatten().filter(|next| reached.insert(*next)));
        }
        reached.contains(start)
    };
    graph.keys().filter(reaches_itself).map(|module| module.join("::")).collect()
}
