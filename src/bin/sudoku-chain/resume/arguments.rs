//! The user's command line, changed and written out for a shell.

use std::ffi::{OsStr, OsString};
use std::fmt::{self, Display};

use itertools::{Itertools, chain};

use super::start::OPTIONS;

#[derive(Clone)]
pub(super) struct Arguments {
    words: Vec<OsString>,
    /// `--` and the inputs after it, where no option can go.
    tail: Vec<OsString>,
}

impl Arguments {
    /// Those of this process.
    pub fn given() -> Self {
        let mut given = std::env::args_os().skip(1).peekable();
        Self {
            words: given.peeking_take_while(|word| word != "--").collect(),
            tail: given.collect(),
        }
    }

    pub fn without_place(self) -> Self {
        let (mut given, mut words) = (self.words.into_iter(), Vec::new());
        while let Some(word) = given.next() {
            let text = word.to_string_lossy();
            let name = text.split_once('=').map_or(&*text, |(name, _)| name);
            if OPTIONS[1..].contains(&&*text) {
                given.next();
            } else if !OPTIONS.contains(&name) {
                words.push(word);
            }
        }
        Self { words, ..self }
    }

    pub fn flag(&mut self, name: &str) {
        self.words.push(name.into());
    }

    pub fn option(&mut self, name: &str, value: impl Display) {
        self.words.push(format!("{name}={value}").into());
    }

    /// Standard input may have had no argument to replace.
    pub fn replace_input(&mut self, old: &OsStr, new: String) {
        match chain(&mut self.words, &mut self.tail).find(|word| *word == old) {
            Some(word) => *word = new.into(),
            None => self.words.push(new.into()),
        }
    }
}

impl Display for Arguments {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = chain(&self.words, &self.tail).map(|word| quote(word));
        write!(f, "sudoku-chain {}", words.format(" "))
    }
}

fn quote(word: &OsStr) -> String {
    let Some(text) = word.to_str() else {
        let octal = word.as_encoded_bytes().iter().map(|byte| format!("\\{byte:03o}")).join("");
        return format!("\"$(printf '{octal}')\"");
    };
    let quote = |text| shlex::try_quote(text).expect("an argument holds no NUL");
    match text.split_once('=').filter(|_| text.starts_with("--")) {
        Some((name, value)) => format!("{}={}", quote(name), quote(value)),
        None => quote(text).into(),
    }
}
