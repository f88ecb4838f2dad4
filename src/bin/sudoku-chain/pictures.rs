//! The pictures of a run. They make one document, so they wait for its end, and must be limited.

use sudoku_chain::{Booklet, Picture};

use crate::report::Report;

const MAX_ON_A_SHEET: usize = 600;
const MAX_IN_A_BOOKLET: usize = 2000;

pub struct Exhibit {
    pub picture: Picture,
    /// What a booklet prints beside its number.
    pub remark: &'static str,
    pub answer: Option<Picture>,
}

#[derive(Default)]
pub struct Pictures {
    /// Without one, they go on a sheet of SVG.
    booklet: Option<Booklet>,
    sheet: Vec<Picture>,
    count: usize,
}

impl Pictures {
    pub fn new(booklet: Option<Booklet>) -> Self {
        Self { booklet, ..Self::default() }
    }

    /// Takes a report's pictures, and ends the run there if they are too many.
    pub fn take_from(&mut self, report: &mut Report) {
        for Exhibit { picture, remark, answer } in std::mem::take(&mut report.pictures) {
            self.count += 1 + usize::from(answer.is_some() && self.booklet.is_none());
            if let Err(message) = check_count(self.count, self.booklet.is_some()) {
                report.error(message);
                report.is_last = true;
                return;
            }
            match &mut self.booklet {
                Some(booklet) => booklet.add(picture, remark, answer),
                None => self.sheet.extend([picture].into_iter().chain(answer)),
            }
        }
    }

    /// The document, if there is any picture.
    pub fn finish(self) -> Report {
        let mut report = Report::default();
        match self.booklet {
            _ if self.count == 0 => {}
            None => report.text = Picture::sheet(&self.sheet).into(),
            Some(booklet) => match to_pdf(&booklet) {
                Ok(pdf) => report.text = pdf,
                Err(message) => report.error(message),
            },
        }
        report
    }
}

/// Refuses more pictures than a booklet or a sheet holds.
pub fn check_count(count: usize, is_booklet: bool) -> Result<(), String> {
    let (name, most) = match is_booklet {
        true => ("booklet", MAX_IN_A_BOOKLET),
        false => ("sheet", MAX_ON_A_SHEET),
    };
    if count > most {
        return Err(format!("a {name} ends at {most} pictures; ask for fewer, as with --limit"));
    }
    Ok(())
}

/// Characters that a font lacks would all print as the same box.
pub fn check_font(booklet: &Booklet) -> Result<(), String> {
    let missing = String::from_iter(booklet.missing_characters());
    if missing.is_empty() {
        return Ok(());
    }
    Err(format!("the font lacks {missing:?}; give another with --font"))
}

fn to_pdf(booklet: &Booklet) -> Result<Vec<u8>, String> {
    check_font(booklet)?;
    booklet.to_pdf().map_err(|error| format!("cannot make the PDF: {error}"))
}
