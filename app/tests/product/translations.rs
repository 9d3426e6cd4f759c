//! The catalogues against the source. With `INAROW_WRITE_TEMPLATE=FILE`, also writes the template
//! that `msginit` and `msgmerge` take.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use inarow_base::po_file::parse;
use inarow_coach::course::Course;
use inarow_game::RenjuOpening;
use proc_macro2::{TokenStream, TokenTree};
use tr::Translator;

use crate::catalogues::CATALOGUES;

/// Each English text with its plural, if it has one, and the file that it is first met in.
type Messages = BTreeMap<(String, Option<String>), PathBuf>;

fn strings(tokens: impl IntoIterator<Item = TokenTree>) -> Vec<String> {
    let string = |token| match token {
        TokenTree::Literal(literal) => match syn::Lit::new(literal) {
            syn::Lit::Str(text) => Some(text.value()),
            _ => None,
        },
        _ => None,
    };
    tokens.into_iter().filter_map(string).collect()
}

/// Collects the text that `tr!` and `translate!` mark, and that of a plugin's descriptor.
fn marked(stream: TokenStream, in_plugin: bool, found: &mut Vec<(String, Option<String>)>) {
    let tokens: Vec<TokenTree> = stream.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        let follows = |words: &[&str]| {
            let before = index.checked_sub(words.len()).map(|start| &tokens[start..index]);
            before.is_some_and(|before| {
                before.iter().map(ToString::to_string).eq(words.iter().copied())
            })
        };
        let singly = |texts: Vec<String>| texts.into_iter().map(|text| (text, None));
        if in_plugin
            && ["NAME", "DESCRIPTION"].iter().any(|name| follows(&[name, ":", "&", "str", "="]))
        {
            found.extend(singly(strings([token.clone()])));
        }
        let TokenTree::Group(group) = token else { continue };
        let mut texts = strings(group.stream());
        if follows(&["tr", "!"]) || follows(&["translate", "!"]) {
            let has_plural = group.stream().into_iter().any(|token| token.to_string() == "%");
            found.push((texts[0].clone(), has_plural.then(|| texts[1].clone())));
        } else if ["Level", "Setting"].iter().any(|name| follows(&[name, ":", ":", "new"])) {
            found.extend(singly(texts.split_off(1)));
        }
        marked(group.stream(), in_plugin, found);
    }
}

fn messages() -> Messages {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut waiting = vec![root.join("ai-api/src/options.rs")];
    for folder in ["ai-plugins", "app"] {
        let crates = fs::read_dir(root.join(folder)).unwrap();
        waiting.extend(crates.map(|entry| entry.unwrap().path().join("src")));
    }
    let mut messages = Messages::new();
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            waiting.sort();
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let mut found = Vec::new();
            let file = path.strip_prefix(&root).unwrap();
            let source = fs::read_to_string(&path).unwrap();
            marked(source.parse().unwrap(), file.starts_with("ai-plugins"), &mut found);
            messages.extend(found.into_iter().map(|message| (message, file.to_owned())));
        }
    }
    for opening in RenjuOpening::all() {
        messages.insert((opening.name().to_owned(), None), "app/game/src/renju_opening.rs".into());
    }
    for game in Course::games() {
        let file = PathBuf::from(format!("data/course/{game}.toml"));
        for lesson in &Course::of(game).unwrap().lessons {
            let texts = [&lesson.title, &lesson.text]
                .into_iter()
                .chain(lesson.tasks.iter().map(|it| &it.text));
            messages.extend(texts.map(|text| ((text.english().to_owned(), None), file.clone())));
        }
    }
    messages
}

fn write_template(messages: &Messages, path: &Path) {
    let mut text =
        String::from("msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n");
    let mut by_file: Vec<_> = messages.iter().collect();
    by_file.sort_by_key(|&(_, file)| file);
    for ((english, plural), file) in by_file {
        write!(text, "\n#: {}\nmsgid {english:?}\n", file.display()).unwrap();
        match plural {
            Some(plural) => {
                writeln!(text, "msgid_plural {plural:?}\nmsgstr[0] \"\"\nmsgstr[1] \"\"")
            }
            None => writeln!(text, "msgstr \"\""),
        }
        .unwrap();
    }
    fs::write(path, text).unwrap();
}

/// The names in braces. `{count}` is the number in English words, for which a translation has
/// `{n}`.
fn placeholders(text: &str) -> BTreeSet<&str> {
    let names = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    names.map(|name| if name == "count" { "n" } else { name }).collect()
}

#[test]
fn every_catalogue_has_all_the_text_of_the_source_and_no_other() {
    let messages = messages();
    if let Some(path) = std::env::var_os("INAROW_WRITE_TEMPLATE") {
        write_template(&messages, path.as_ref());
    }
    assert!(messages.len() > 300);
    for (language, text) in CATALOGUES {
        let entries = rspolib::pofile(*text).unwrap().entries;
        let key = |entry: &rspolib::POEntry| (entry.msgid.clone(), entry.msgid_plural.clone());
        let have = entries.iter().map(key).collect();
        let need = messages.keys().cloned().collect();
        let differing: Vec<_> = BTreeSet::symmetric_difference(&have, &need).collect();
        assert!(differing.is_empty(), "{language} lacks, or has too many: {differing:#?}");
        for entry in &entries {
            let english = entry.msgid_plural.as_ref().unwrap_or(&entry.msgid);
            let forms: Vec<&String> = entry.msgstr.iter().chain(&entry.msgstr_plural).collect();
            let fits =
                |form: &&String| !form.is_empty() && placeholders(form) == placeholders(english);
            assert!(!forms.is_empty() && forms.iter().all(fits), "{language}: {english:?}");
        }
    }
}

#[test]
fn russian_has_its_three_plural_forms() {
    let russian = parse(CATALOGUES[0].1).unwrap();
    let form = |count| russian.ntranslate(count, "{n} move", "{n} moves", None).into_owned();
    let expected = ["{n} ход", "{n} хода", "{n} ходов", "{n} ходов", "{n} ход", "{n} хода"];
    assert_eq!([1, 2, 5, 11, 21, 104].map(form), expected);
}

#[test]
fn a_plural_rule_that_could_not_be_worked_out_is_refused() {
    let is_read = |rule: &str| {
        parse(&format!("msgid \"\"\nmsgstr \"Plural-Forms: nplurals=2; plural={rule};\\n\""))
            .is_ok()
    };
    assert!(is_read("n % 10 != 1"));
    for rule in ["n%0", "n%n", "1%(n%2)", &"(".repeat(100_000)] {
        assert!(!is_read(rule), "{rule}");
    }
}

#[test]
fn a_missing_quote_or_keyword_is_refused_with_its_line() {
    let plural = "msgid \"a\"\nmsgid_plural \"b\"\n";
    for (before, line) in [
        (plural, "msgstr[0] \"ход"),
        (plural, "msgstr[0] \"move"),
        (plural, "msgstr[0] move"),
        ("\nmsgid \"a\"\n", "msgstr move\""),
        ("\nmsgid \"a\"\n", "msgstr \""),
        (plural, "msgstr[1] \"moves\""),
        (plural, "msgstr[4000000000] \"moves\""),
        ("\n# The original is missing.\n", "msgstr \"ход\""),
    ] {
        let error = parse(&format!("{before}{line}\n")).err().expect(line).to_string();
        assert!(error.starts_with("line 3 "), "{line}: {error}");
    }
}

#[test]
fn a_catalogue_reads_the_same_with_what_editors_leave_in_it() {
    let text = "# A comment with a \"\r\n#, fuzzy\r\n#| msgid \"old\"\r\nmsgid \"b\"\r\nmsgstr \"x\"\r\n\r\n\
                #: src/lib.rs:1\r\n  msgid\t\"\"\r\n\"a\"\r\nmsgstr \"\"\r\n\"ход\"  \r\n\r\n\
                #, fuzzy\r\n#~ msgid \"c\"\r\n#~ msgstr \"y\"\r\n\r\nmsgid \"d\"\r\nmsgstr \"z\"";
    let catalogue = parse(text).unwrap();
    assert_eq!(
        ["a", "b", "c", "d"].map(|text| catalogue.translate(text, None)),
        ["ход", "b", "c", "z"]
    );
}
