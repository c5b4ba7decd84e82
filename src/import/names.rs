//! What the names of files and arrays say.

use std::collections::BTreeSet;

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// In small letters, and with run-together names such as `trainX` and `ytest` taken apart.
pub fn words(name: &str) -> BTreeSet<String> {
    let taken_apart = |word: &str| {
        ["train", "test"].into_iter().find_map(|split| {
            let rest = word.strip_prefix(split).or(word.strip_suffix(split))?;
            ["x", "y", "data", "images", "labels"].contains(&rest).then(|| vec![split.into(), rest.into()])
        })
    };
    let words = name.split(|c: char| !c.is_alphanumeric()).map(str::to_ascii_lowercase);
    words.flat_map(|word| taken_apart(&word).unwrap_or_else(|| vec![word])).collect()
}

/// What operating systems and notebooks leave in folders.
pub fn is_hidden(path: &str) -> bool {
    let is_litter = |name: &str| name.starts_with('.') || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name);
    is_litter(file_name(path)) || path.split('/').skip(1).any(is_litter)
}

pub fn is_documentation(path: &str) -> bool {
    ["readme", "license", "licence", "md"].iter().any(|word| words(file_name(path)).contains(*word))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Split {
    Training,
    Test,
    Validation,
}

impl Split {
    pub fn of(name: &str) -> Option<Self> {
        words(name).iter().find_map(|word| match word.as_str() {
            "train" | "training" => Some(Self::Training),
            "test" | "testing" | "t10k" => Some(Self::Test),
            "val" | "valid" | "validation" => Some(Self::Validation),
            _ => None,
        })
    }
}
