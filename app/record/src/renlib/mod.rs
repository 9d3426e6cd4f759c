//! RenLib's files: a library (`.lib`) is a tree of moves on 15×15, and a position (`.pos`) a line.

mod nodes;
mod pos;
mod tree;
mod write;

use ai_api::{Board, Rules};
use inarow_base::text_file;
use inarow_game::{Game, Mark};
use nodes::{End, SIGNATURE};
pub use pos::read as read_pos;
pub use write::{check, write};

use super::replay::Replay;
use super::{Record, RecordError, Result, RulesHint, Warning};

/// The root's property for the encoding of a library that is not in UTF-8. RenLib shows text in the
/// system's own encoding, so the library is saved in the one that it came in.
pub const CHARSET_PROPERTY: &str = "IRCHARSET";

/// RenLib has only one kind of mark, so the other shapes are these labels.
const SHAPE_LABELS: [(&str, Mark); 3] =
    [("/\\", Mark::Triangle), ("[]", Mark::Square), ("><", Mark::Cross)];

/// The first byte of the earliest libraries, which have no header and begin with the centre.
const CENTRE: u8 = 0x78;

/// Whether a library loses what this property of SGF says about a game.
pub fn loses_property(id: &str, values: &[String]) -> bool {
    match id {
        CHARSET_PROPERTY | tree::START_PROPERTY => false,
        // These are about the file: the program that wrote it, and how that shows variations.
        "AP" | "ST" => false,
        "RU" => !values.iter().all(|name| name.eq_ignore_ascii_case("renju")),
        _ => true,
    }
}

pub fn has_signature(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub fn may_be_bare(bytes: &[u8]) -> bool {
    matches!(bytes, [CENTRE, _, ..])
}

/// Whether every byte made sense, as it must for a file without a signature to be believed.
pub fn is_whole(record: &Record) -> bool {
    let is_damage = |warning: &Warning| {
        matches!(warning, Warning::CutShort | Warning::BytesLeftOut(_) | Warning::MovesLeftOut(_))
    };
    !record.is_blank() && !record.warnings.iter().any(is_damage)
}

pub fn read(bytes: &[u8], hint: RulesHint) -> Result<Record> {
    let library = nodes::parse(bytes)?;
    let texts = text_file::decode(&library.texts);
    let replay = Replay::understood(Rules::RENJU, hint);
    let build = |rules, most_left_out| {
        Some((rules, tree::build(&library.nodes, &texts, rules, most_left_out)?))
    };
    // Gomoku players keep libraries too, and theirs play on after fouls.
    let mut candidates = [replay.board.rules()].into_iter().chain(replay.alternatives());
    let (rules, built) = candidates
        .find_map(|rules| build(rules, 0))
        .or_else(|| build(replay.board.rules(), usize::MAX))
        .ok_or(RecordError::NoGame)?;
    let mut end = Board::new(rules);
    for id in built.tree.main_line() {
        end.play(built.tree.cell(id));
    }
    let game = Game::with_played_tree(end, built.tree);
    let mut record = Record::new(game, replay.warning().map(|_| Warning::RulesAssumed(rules)));
    match library.end {
        End::Whole => {}
        End::CutShort => record.warn(Warning::CutShort),
        End::Early(offset) => record.warn(Warning::BytesLeftOut(offset)),
    }
    if built.left_out > 0 {
        record.warn(Warning::MovesLeftOut(built.left_out));
    }
    if text_file::is_guessed(&library.texts) {
        record.warn(Warning::EncodingGuessed);
        record.keep(CHARSET_PROPERTY, text_file::guess(&library.texts).name());
    }
    Ok(record)
}
