//! The keys of a recipe, each with its place in the file.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;

use crate::search::dfs::Adjacent;
use crate::search::order::{By, Corner};

/// Points joined by straight lines.
pub(in crate::search) type Curve = Spanned<Vec<(usize, f32)>>;

/// What is read first, so that a newer file is not refused for its new keys.
#[derive(Deserialize)]
pub(super) struct Version {
    pub(super) format: Option<Spanned<u64>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(in crate::search) struct Keys {
    #[serde(rename = "format")]
    _format: Option<u64>,
    pub(super) turn: Option<Spanned<usize>>,
    #[serde(default)]
    pub(super) start: Corner,
    pub(super) order: Spanned<Vec<Spanned<Part>>>,
    pub(in crate::search) beam: Option<BeamKeys>,
    pub(in crate::search) depth_first: Option<DepthFirstKeys>,
    pub(in crate::search) endgame: Option<EndgameKeys>,
}

/// One entry of an order.
#[derive(Clone, Copy, Debug)]
pub(super) enum Part {
    Cell(usize, usize),
    Sweep(Sweep),
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sweep {
    pub(super) by: By,
    pub(super) rows: Option<(i32, i32)>,
    pub(super) cols: Option<(i32, i32)>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(in crate::search) struct BeamKeys {
    pub(in crate::search) width: Spanned<usize>,
    pub(in crate::search) shape: Option<Curve>,
    pub(in crate::search) price: Curve,
    pub(in crate::search) noise: Option<Curve>,
    pub(in crate::search) look_ahead: Option<Spanned<usize>>,
    pub(in crate::search) root: Option<Spanned<usize>>,
    pub(in crate::search) split: Option<Spanned<Split>>,
    #[serde(default)]
    pub(in crate::search) second_looks: Vec<Spanned<SecondLook>>,
    pub(in crate::search) until: Option<Spanned<usize>>,
}

/// One beam as wide as all the `branches` together runs until so many cells are `left`, and is then shared out.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::search) struct Split {
    pub(in crate::search) left: usize,
    pub(in crate::search) branches: usize,
}

/// A board among the `top` share of those so far has its last cells, those `left`, refilled by a wider beam.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::search) struct SecondLook {
    pub(in crate::search) top: f64,
    pub(in crate::search) left: usize,
    pub(in crate::search) width: usize,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(in crate::search) struct DepthFirstKeys {
    pub(in crate::search) breaks: Spanned<Vec<usize>>,
    pub(in crate::search) ring_breaks: Option<Spanned<usize>>,
    #[serde(default)]
    pub(in crate::search) adjacent_breaks: Adjacent,
    pub(in crate::search) tail_bound: Option<Spanned<usize>>,
    pub(in crate::search) root: Option<Spanned<usize>>,
    pub(in crate::search) probe: Option<Spanned<usize>>,
    pub(in crate::search) restart: Spanned<u64>,
    #[serde(default)]
    pub(in crate::search) stalls: Vec<Spanned<Stall>>,
    pub(in crate::search) quota: Option<QuotaKeys>,
}

/// An attempt that has not reached `depth` within `placements` is given up.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::search) struct Stall {
    pub(in crate::search) depth: usize,
    pub(in crate::search) placements: u64,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::search) struct QuotaKeys {
    pub(in crate::search) colours: Spanned<Vec<usize>>,
    pub(in crate::search) ramp: Curve,
    pub(in crate::search) scale: Option<Spanned<f32>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::search) struct EndgameKeys {
    pub(in crate::search) target: Spanned<usize>,
    pub(in crate::search) ladder: Spanned<Vec<Spanned<Rung>>>,
}

/// A board within `gap` of the target is lifted from depth `rewind` on, and refilled by the exact search.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::search) struct Rung {
    pub(in crate::search) gap: usize,
    pub(in crate::search) rewind: usize,
    pub(in crate::search) placements: u64,
}

impl QuotaKeys {
    /// The fewest half-edges of its colours that must be placed once the cell at `depth` is.
    pub(in crate::search) fn at(&self, depth: usize) -> usize {
        let ramp = self.ramp.get_ref();
        if ramp.first().is_none_or(|first| depth < first.0) {
            return 0;
        }
        (super::along(ramp, depth) * self.scale.as_ref().map_or(1.0, |scale| *scale.get_ref())) as usize
    }
}

// Written out because an untagged enum would hide which key of a sweep is misspelt.
impl<'de> Deserialize<'de> for Part {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = Part;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a cell such as [0, 1], or a sweep such as { by = \"rows\" }")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, numbers: A) -> Result<Part, A::Error> {
                match Vec::deserialize(SeqAccessDeserializer::new(numbers))?[..] {
                    [row, col] => Ok(Part::Cell(row, col)),
                    _ => Err(A::Error::custom("a cell is two numbers: [row, col]")),
                }
            }

            fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<Part, A::Error> {
                Sweep::deserialize(MapAccessDeserializer::new(keys)).map(Part::Sweep)
            }
        }

        deserializer.deserialize_any(Either)
    }
}
