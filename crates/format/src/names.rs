//! The names of formats and conventions, as the command line spells them.

use std::path::Path;
use std::{fmt, str::FromStr};

use seamstress_core::error::{Error, Result, refuse};

/// The version of our JSON for a board, which is the value of its `seamstress` key.
pub(crate) const JSON_VERSION: u64 = 1;
/// The start of a comment that names the numbering of the next board.
pub(crate) const NUMBERING_TAG: &str = "numbering=";
/// The keys and columns that may hold a board's letters, then those for its link, and those for its name.
pub(crate) const BOARD_KEYS: [&str; 5] = ["boardedges", "edges", "url", "bucasurl", "link"];
pub(crate) const NAME_KEYS: [&str; 3] = ["name", "id", "label"];

/// An enum whose variants are parsed from any of their names and displayed as the first.
macro_rules! named {
    ($(#[$doc:meta])* $type:ident, $what:literal { $($(#[$about:meta])* $variant:ident = $names:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $type { $($(#[$about])* $variant,)* }

        impl $type {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) fn names(self) -> &'static [&'static str] {
                match self { $(Self::$variant => &$names,)* }
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(self.names()[0])
            }
        }

        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                let word = text.trim().to_lowercase();
                match Self::ALL.iter().find(|known| known.names().contains(&word.as_str())) {
                    Some(&known) => Ok(known),
                    None => {
                        let all: Vec<String> = Self::ALL.iter().map(Self::to_string).collect();
                        refuse!("`{text}` is not {}. Use one of: {}", $what, all.join(", "))
                    }
                }
            }
        }
    };
}

pub(crate) use named;

named! {
    /// A way to save a board.
    Format, "a format" {
        /// A link to Jef Bucas's viewer.
        Url = ["url", "link", "viewer", "bucas"],
        /// Four letters a cell.
        Edges = ["edges"],
        /// One JSON object a line.
        Json = ["json", "jsonl", "ndjson"],
        /// A header, then one board a line.
        Csv = ["csv"],
        /// Rows of `piece/turns`, against the puzzle's table.
        Grid = ["grid"],
        /// Lines of `piece row col turns`, against the puzzle's table.
        Hints = ["hints", "clues", "pejic-hints"],
        /// Joshua Blackwood's solver: a padded grid, then a link in his alphabet.
        Blackwood = ["blackwood"],
        /// A link in the alphabet of libblackwood.
        Libblackwood = ["libblackwood"],
        /// Igor Pejic's solver: a grid in the second numbering.
        Pejic = ["pejic"],
        /// Eternity2Puzzles.jl: a grid with six characters to a cell.
        Et2 = ["et2", "eternity2puzzles-jl"],
        /// kajfik/eternity2: rows of `piece:turns`, the edges and a link.
        Kajfik = ["kajfik"],
        /// kajfik/eternity2's clue file: lines of `cell piece turns`.
        KajfikClues = ["kajfik-clues", "kajfik-hints"],
        /// E555: a name, a score, then the position and the turn of each piece.
        E555 = ["e555"],
        /// The JSON of Eternity@Home, in the second numbering.
        EternityAtHome = ["eternityathome", "eternity@home"],
        /// The JSON of raphael-anjou/eternity2, against the half-turned table.
        Anjou = ["anjou"],
    }
}

named! {
    /// Which letter stands for which colour of the official puzzle.
    Alphabet, "an alphabet" {
        /// That of viewer links without `motifs_order`.
        Default = ["default"],
        /// That of Joshua Blackwood's solver.
        Jblackwood = ["jblackwood", "marie", "blackwood"],
        /// The viewer's `motifs_order=jef`.
        Jef = ["jef"],
        /// That of E555.
        E555 = ["e555"],
    }
}

named! {
    /// The table that piece numbers and turns refer to.
    Numbering, "a numbering" {
        /// The puzzle's own. For the official puzzle it is that of Blackwood's solver.
        Canonical = ["canonical"],
        /// That of Pejic and Eternity@Home, which differs in four pieces.
        Second = ["second"],
        /// That of Anjou: every piece is given a half turn.
        HalfTurned = ["half-turned"],
        /// That of kajfik/eternity2.
        Kajfik = ["kajfik"],
        /// That of E555.
        E555 = ["e555"],
        /// The order and turns of the piece file that was read.
        PieceFile = ["piece-file"],
        /// That of TheSil/edge_puzzle.
        TheSil = ["thesil"],
    }
}

impl Format {
    /// The format that the extension of `path` suggests, or else a link.
    pub fn for_path(path: &Path) -> Self {
        path.extension().and_then(|extension| extension.to_str()?.parse().ok()).unwrap_or(Self::Url)
    }

    /// Whether asking for this format takes a board that was `found` in that one. A solver's files may be in any.
    pub(crate) fn takes(self, found: Self) -> bool {
        match self {
            Self::Url | Self::Edges | Self::Json | Self::Grid | Self::Hints | Self::E555 => found == self,
            Self::Csv => matches!(found, Self::Url | Self::Edges | Self::E555),
            Self::KajfikClues => found == Self::Hints,
            _ => true,
        }
    }
}
