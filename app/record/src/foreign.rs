//! Formats that are known but not read. They are refused by name, since some would pass for a move
//! list.

use tr::tr;

use super::find_line;

/// How far into a file the signs of a format are looked for.
const HEAD_BYTES: usize = 64 << 10;
/// The least board side that cannot be a column of four in a row.
const LEAST_SURE_SIDE: usize = 10;
/// The commas between a ShowRenju game's seven fields.
const SHOWRENJU_COMMAS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foreign {
    RenjuNet,
    Kaggle,
    Contest,
    ShowRenju,
    Yixin,
    PlayOkBase64,
}

impl Foreign {
    /// The format that `text` is in, and where that first shows.
    pub(super) fn find(text: &str) -> Option<(usize, Foreign)> {
        let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
        let found = [
            (renju_net(head), Foreign::RenjuNet),
            (kaggle(text), Foreign::Kaggle),
            (contest(head), Foreign::Contest),
            (find_line(head, &['='], is_showrenju), Foreign::ShowRenju),
            (yixin(head), Foreign::Yixin),
            (playok_base64(head), Foreign::PlayOkBase64),
        ];
        let found = found.into_iter().filter_map(|(start, format)| Some((start?, format)));
        found.min_by_key(|&(start, _)| start)
    }

    /// Why the file is refused.
    pub(super) fn refusal(self) -> String {
        match self {
            Foreign::RenjuNet => tr!("this is a RenjuNet database (RIF), which cannot be read yet"),
            Foreign::Kaggle => tr!("this is a Kaggle episode, which cannot be read yet"),
            Foreign::Contest => {
                tr!("this is a record of the Chinese contest (C5), which cannot be read yet")
            }
            Foreign::ShowRenju => tr!("this is a ShowRenju file (BDT), which cannot be read yet"),
            Foreign::Yixin => tr!("this is a game saved by Yixin (.sav), which cannot be read yet"),
            Foreign::PlayOkBase64 => tr!(
                "this PlayOK link holds its game in Base64, which cannot be read yet: download the game from its page, and open that file"
            ),
        }
    }
}

fn renju_net(head: &str) -> Option<usize> {
    let is_xml = head.trim_start().starts_with('<');
    let has_games = head.contains("<database") || head.contains("bresult=");
    (is_xml && has_games).then_some(0)
}

/// Finds a Kaggle episode. Its keys come in any order, so the whole text is searched.
fn kaggle(text: &str) -> Option<usize> {
    let is_json = text.trim_start().starts_with(['{', '[']);
    let is_episode = || text.contains("\"connectx\"") || text.contains("\"inarow\"");
    (is_json && text.contains("\"steps\"") && is_episode()).then_some(0)
}

fn contest(head: &str) -> Option<usize> {
    let is_record = |line: &str| {
        let inside = line.trim_start().strip_prefix('{').map(str::trim_start);
        inside.and_then(|it| it.get(..4)).is_some_and(|tag| tag.eq_ignore_ascii_case("[C5]"))
    };
    find_line(head, &['{'], is_record)
}

fn is_showrenju(line: &str) -> bool {
    let Some((_, game)) = line.split_once("=[") else { return false };
    let fields = Vec::from_iter(game.splitn(SHOWRENJU_COMMAS + 1, ','));
    fields.len() > SHOWRENJU_COMMAS
        && !line.starts_with('#')
        && ["+", "-", "=", ""].contains(&fields[2].trim())
        && fields[3].trim().bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Finds a Yixin game: a line each for the height, the width and the number of moves, and then `row
/// column` lines.
fn yixin(head: &str) -> Option<usize> {
    let mut lines = head.lines().filter(|line| !line.trim().is_empty());
    let mut number = || lines.next()?.trim().parse::<usize>().ok();
    let height = number()?;
    let width = number()?;
    let count = number()?;
    let mut moves = 0;
    for line in lines {
        let (row, column) = line.trim().split_once(char::is_whitespace)?;
        row.parse::<i32>().ok()?;
        column.trim().parse::<i32>().ok()?;
        moves += 1;
    }
    let is_large = height.min(width) >= LEAST_SURE_SIDE;
    let fits = if moves == 0 { count == 0 && is_large } else { count == moves || is_large };
    fits.then_some(0)
}

fn playok_base64(head: &str) -> Option<usize> {
    let is_link = |line: &str| {
        let line = line.to_ascii_lowercase();
        !line.starts_with('#')
            && line.contains("playok.com/")
            && (line.contains("g=gm.") || line.contains("g=gm%2e"))
    };
    find_line(head, &['='], is_link)
}
