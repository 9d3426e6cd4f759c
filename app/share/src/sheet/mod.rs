//! Problems to print: pages of diagrams, and then pages of answers.

mod diagram;
mod lettering;
mod paper;

use ai_api::{Attack, Side};
use diagram::{Diagram, LABEL_ROOM, shade_of};
use inarow_coach::Naming;
use inarow_coach::problem::Problem;
use paper::{BLACK, FONTS, GREY, Paper, Point, Type};
use pdf_writer::{Name, Pdf, Rect, Ref, TextStr};
use tr::tr;

/// A4, in points. The margins leave the drawing whole on Letter too.
const PAGE: Point = (595.0, 842.0);
const MARGIN: f32 = 48.0;
const HEADING_ROOM: f32 = 30.0;
const CAPTION_ROOM: f32 = 16.0;

pub struct Sheet {
    pub pdf: Vec<u8>,
    pub pages: usize,
}

/// How a page is divided.
#[derive(Clone, Copy)]
struct Layout {
    columns: usize,
    rows: usize,
    /// The side of a diagram, with its coordinates.
    side: f32,
    shows_answers: bool,
}

const QUESTIONS: Layout = Layout { columns: 2, rows: 3, side: 212.0, shows_answers: false };
const ANSWERS: Layout = Layout { columns: 3, rows: 4, side: 156.0, shows_answers: true };

/// A problem that has no solution is printed with no task, and its answer says so.
pub fn sheet(title: &str, problems: &[Problem]) -> Sheet {
    let mut pages = Vec::new();
    let mut paper = Paper::new();
    for (layout, heading) in [(QUESTIONS, title.to_owned()), (ANSWERS, tr!("Answers"))] {
        let on_a_page = layout.columns * layout.rows;
        for (index, problems) in problems.chunks(on_a_page).enumerate() {
            paper.text(
                &heading,
                (MARGIN, PAGE.1 - MARGIN - 14.0),
                Type { size: 15.0, is_bold: true, shade: BLACK },
            );
            for (place, problem) in problems.iter().enumerate() {
                layout.draw(&mut paper, place, index * on_a_page + place + 1, problem);
            }
            let foot = (PAGE.0 / 2.0, MARGIN - 14.0);
            paper.sign(
                &(pages.len() + 1).to_string(),
                foot,
                Type { size: 9.0, is_bold: false, shade: GREY },
            );
            pages.push(paper.finish_page());
        }
    }
    Sheet { pdf: bind(title, &pages), pages: pages.len() }
}

impl Layout {
    fn draw(self, paper: &mut Paper, place: usize, number: usize, problem: &Problem) {
        let across = (PAGE.0 - 2.0 * MARGIN - self.side) / (self.columns - 1) as f32;
        let down = (PAGE.1 - 2.0 * MARGIN - HEADING_ROOM) / self.rows as f32;
        let left = MARGIN + across * (place % self.columns) as f32;
        let top = PAGE.1 - MARGIN - HEADING_ROOM - down * (place / self.columns) as f32;

        let size = if self.shows_answers { 8.5 } else { 10.5 };
        let baseline = top - CAPTION_ROOM + 4.0;
        let number = format!("{number}.");
        let mut x = left + LABEL_ROOM + 4.0;
        paper.text(&number, (x, baseline), Type { size, is_bold: true, shade: BLACK });
        x += 0.56 * size * number.len() as f32 + 0.5 * size;
        paper.disc((x, baseline + 0.35 * size), 0.45 * size, shade_of(problem.start.to_move()));
        x += size;
        let plain = Type { size, is_bold: false, shade: BLACK };
        let sign = self.sign(problem);
        paper.text(&sign, (x, baseline), plain);
        x += 0.6 * size * sign.len() as f32 + if sign.is_empty() { 0.0 } else { size };
        paper.text(&self.words(problem), (x, baseline), Type { shade: GREY, ..plain });

        let line = if self.shows_answers { &problem.solution[..] } else { &[] };
        Diagram::within(problem.start.rules(), (left, top - CAPTION_ROOM), self.side).draw(
            paper,
            &problem.start,
            line,
        );
    }

    /// The first move of an answer, or what renju players everywhere call the task.
    fn sign(self, problem: &Problem) -> String {
        match (problem.solution.first(), problem.attack) {
            (None, _) if self.shows_answers => "?".to_owned(),
            (Some(&first), _) if self.shows_answers => {
                Naming::of(problem.start.rules()).label(first)
            }
            (_, Some(Attack::Fours)) => "VCF".to_owned(),
            (_, Some(Attack::Threats)) => "VCT".to_owned(),
            (_, None) => String::new(),
        }
    }

    fn words(self, problem: &Problem) -> String {
        let piece =
            if problem.start.to_move() == Side::First { tr!("Black") } else { tr!("White") };
        match (problem.solution.is_empty(), problem.attack) {
            (true, _) if self.shows_answers => tr!("No Win Found"),
            (true, _) => tr!("{piece} to Move", piece),
            _ if self.shows_answers => String::new(),
            (false, attack) => inarow_model::wording::problem_task(attack, &piece),
        }
    }
}

fn bind(title: &str, pages: &[Vec<u8>]) -> Vec<u8> {
    let mut next = Ref::new(1);
    let [catalog, tree, info, plain_font, bold_font] = [(); 5].map(|()| next.bump());
    let fonts = FONTS.into_iter().zip([plain_font, bold_font]);
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(title)).creator(TextStr("In a Row"));
    for ((_, base), id) in fonts.clone() {
        pdf.type1_font(id).base_font(base).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    let mut ids = Vec::new();
    for drawing in pages {
        let [id, contents] = [(); 2].map(|()| next.bump());
        pdf.stream(contents, drawing);
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, PAGE.0, PAGE.1)).contents(contents);
        page.resources().fonts().pairs(fonts.clone().map(|((name, _), id)| (name, id)));
        ids.push(id);
    }
    pdf.pages(tree).count(ids.len() as i32).kids(ids);
    pdf.finish()
}
