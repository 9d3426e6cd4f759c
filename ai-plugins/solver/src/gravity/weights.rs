//! What each feature of a move is worth in the ordering. `examples/fit_ordering.rs` fits them.

/// A feature's worth to the side that does not get the board's last cell, and to the other.
pub type Weight = [i32; 2];

macro_rules! weights {
    ($($name:ident: $weight:expr,)*) => {
        /// A weight for each feature.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Weights {
            $(pub(super) $name: Weight,)*
        }

        impl Weights {
            /// The weights that the solver uses.
            pub const FITTED: Weights = Weights { $($name: $weight,)* };

            /// Each weight with its name, in the order of this file.
            pub fn by_name(&mut self) -> Vec<(&'static str, &mut Weight)> {
                vec![$((stringify!($name), &mut self.$name),)*]
            }
        }
    };
}

weights! {
    threat_for_later: [141, 100],
    // A threat on the rows that fall to this side when the columns fill up evenly.
    threat_on_own_row: [28, 129],
    threat_under_own_threat: [34, 46],
    threat_to_answer_now: [9, 12],
    threat_one_cell_up: [107, 114],
    // A move under one's own threat, which the opponent then blocks for nothing.
    opens_own_threat: [-407, -426],
    safe_reply: [-85, -81],
    on_upper_row: [0, 46],
    own_line: [24, 20],
    own_line_begun: [39, 34],
    own_line_half_made: [5, -4],
    their_line: [7, 12],
    their_line_begun: [21, 17],
    their_line_half_made: [16, 8],
}
