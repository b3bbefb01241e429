//! Which of a crate's top-level modules use which, read from their tokens.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};

use crate::rust_files;

const DEFINING: [&str; 7] = ["struct", "enum", "trait", "fn", "type", "const", "static"];

/// For each module, the modules that it uses, each with one of the names by which it does.
pub(crate) struct Graph(BTreeMap<String, BTreeMap<String, String>>);

impl Graph {
    pub(crate) fn of(root: &Path) -> Self {
        let folder = root.parent().unwrap();
        let mut files = BTreeMap::<String, Vec<_>>::new();
        for file in rust_files(folder).into_iter().filter(|file| file != root) {
            let path = file.strip_prefix(folder).unwrap().with_extension("");
            let depth = path.iter().filter(|part| *part != "mod").count();
            let module = path.iter().next().unwrap().to_string_lossy().into();
            if !path.ends_with("tests") {
                files.entry(module).or_default().push((depth, tokens(&file)));
            }
        }
        let homes = homes(&words(&tokens(root)), &files);
        let edges = files.iter().map(|(module, files)| {
            let names = files.iter().flat_map(|(depth, tokens)| names_at_root(tokens, *depth));
            let used = names.filter_map(|name| Some((homes.get(&name)?.clone(), name)));
            (module.clone(), used.filter(|(home, _)| home != module).collect())
        });
        Self(edges.collect())
    }

    pub(crate) fn used_by(&self, module: &str) -> Vec<&str> {
        self.0[module].keys().map(String::as_str).collect()
    }

    pub(crate) fn edges_in_cycles(&self) -> Vec<String> {
        let edges = self.0.iter().flat_map(|(from, used)| used.iter().map(move |to| (from, to)));
        let circular = edges.filter(|(from, (to, _))| self.reachable_from(to).contains(&***from));
        circular.map(|(from, (to, name))| format!("{from} uses {to} ({name})")).collect()
    }

    fn reachable_from<'a>(&'a self, module: &'a str) -> BTreeSet<&'a str> {
        let (mut seen, mut next) = (BTreeSet::new(), vec![module]);
        while let Some(module) = next.pop() {
            next.extend(self.used_by(module).into_iter().filter(|used| seen.insert(*used)));
        }
        seen
    }
}

/// A file without its unit tests, which may use anything.
fn tokens(file: &Path) -> Vec<TokenTree> {
    let text = fs::read_to_string(file).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    code.parse::<TokenStream>().unwrap().into_iter().collect()
}

fn inside(token: &TokenTree) -> Option<Vec<TokenTree>> {
    let TokenTree::Group(group) = token else { return None };
    Some(group.stream().into_iter().collect())
}

fn words(tokens: &[TokenTree]) -> Vec<String> {
    let of = |token| inside(token).map_or_else(|| vec![token.to_string()], |inner| words(&inner));
    tokens.iter().flat_map(of).collect()
}

/// The module that each name at the root of the crate comes from.
fn homes(
    root: &[String],
    files: &BTreeMap<String, Vec<(usize, Vec<TokenTree>)>>,
) -> BTreeMap<String, String> {
    let mut homes = BTreeMap::new();
    for statement in root.split(|word| word == ";") {
        let Some(start) = statement.iter().position(|word| word == "use") else { continue };
        let path = &statement[start + 1..];
        let Some((module, files)) = files.get_key_value(&path[0]) else { continue };
        let mut names = path[1..].to_vec();
        if path.ends_with(&["*".into()]) {
            let all = Vec::from_iter(files.iter().flat_map(|(_, tokens)| words(tokens)));
            let defined = all.windows(2).filter(|pair| DEFINING.contains(&&*pair[0]));
            names.extend(defined.map(|pair| pair[1].clone()));
        }
        names.retain(|name| name.starts_with(char::is_alphabetic));
        homes.extend(names.into_iter().map(|name| (name, module.clone())));
    }
    homes.extend(files.keys().map(|module| (module.clone(), module.clone())));
    homes
}

/// What code at this depth below the root names through `crate::`, or through enough of `super::`.
fn names_at_root(tokens: &[TokenTree], depth: usize) -> Vec<String> {
    let is = |at: usize, word: &str| {
        tokens.get(at).is_some_and(|token| inside(token).is_none() && token.to_string() == word)
    };
    let mut names = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        if let Some(inner) = inside(token) {
            names.extend(names_at_root(&inner, depth + usize::from(at > 1 && is(at - 2, "mod"))));
        }
        let steps = (0..).take_while(|step| is(at + 3 * step, "super")).count();
        let next = at + 3 * steps.max(1);
        if (is(at, "crate") || steps == depth) && is(next - 1, ":") && is(next - 2, ":") {
            match inside(&tokens[next]) {
                Some(list) => {
                    let items = list.split(|token| token.to_string() == ",");
                    names.extend(items.filter_map(|item| Some(item.first()?.to_string())));
                }
                None if is(next, "*") => {
                    names.extend(words(tokens).into_iter().filter(|word| is_item_name(word)));
                }
                None => names.push(tokens[next].to_string()),
            }
        }
    }
    names
}

/// After a glob import, a short word in lower case is likelier a variable.
fn is_item_name(word: &str) -> bool {
    word.starts_with(char::is_uppercase) || word.ends_with("_t")
}
