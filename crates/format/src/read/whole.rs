//! A file that is one board as a whole, in a layout whose syntax does not show by itself.

use seamstress_core::puzzle::Puzzle;
use seamstress_core::{Error, Result};

use super::choose::{Chosen, of_numbers};
use super::context::Context;
use crate::layout::FileLayout;
use crate::sheet::{Nearest, Records, Sheet, follow, forms};
use crate::{Format, Numbering, PieceTable};

/// The line and the board, or its fault. The error is for a text that has nothing like a board in it.
pub(super) fn read(
    context: &Context,
    text: &str,
    numbering: Option<Numbering>,
) -> Result<(usize, Result<Chosen>)> {
    let (mut context, mut nearest) = (context.clone(), Nearest::default());
    let (sheet, from) = (Sheet::new((1..).zip(text.lines())).unwrap_or_default(), context.options.from);
    let given = context.given.clone().filter(|layout| !layout.is_scanned());
    let mut all = given.map_or_else(|| forms(&sheet, |row| !row.is_pieces), |only| vec![only]);
    all.retain(|it| {
        from.is_none_or(|from| from.takes(if it.is_hints() { Format::Hints } else { Format::Grid }))
    });
    let fit = |form: FileLayout| {
        nearest.note(&form, follow(&sheet, &form)).map(|it| (form, Records { numbering, ..it }))
    };
    let followed = Vec::from_iter(all.into_iter().filter_map(fit));
    let coloured = context.given.as_ref().filter(|layout| !layout.has_pieces());
    let own = PieceTable::judge(&sheet, "the board's own puzzle", None, coloured).ok();
    let own = own.filter(|_| numbering.is_none());
    let is_official = context.puzzle == Puzzle::eternity2();
    let official = own.as_ref().and_then(|own| own.as_official.clone()).filter(|_| is_official);
    let alone = own.as_ref().filter(|_| official.is_none() && context.options.own_puzzle);
    let alone = alone.and_then(|own| as_its_own(own, &context, &followed));
    context.alphabets.splice(..0, official.map(|colours| (None, colours.into())));
    let line = followed.first().map_or(0, |form| form.1.line);
    let chosen = alone.or_else(|| of_numbers(&context, &followed, None, &mut nearest).transpose());
    // A few pieces of a piece file may pass for hints, but its lines do not match as those of a board do.
    let is_board = |it: &Chosen| it.board.is_some() || it.layout.score() > it.layout.breaks().len();
    let is_near = |distance| distance <= 2 * sheet.rows.len() + 1 && sheet.titles.len() <= 6;
    let is_near = context.given.is_some() || nearest.distance().is_some_and(is_near);
    let cause = match (chosen, nearest.refusal("board").filter(|_| is_near), from) {
        (Some(Ok(mut chosen)), ..) if own.is_none() || is_board(&chosen) => {
            chosen.remarks.extend(sheet.passed_over(&FileLayout::default()).map(|it| format!("and {it}")));
            return Ok((line, Ok(chosen)));
        }
        (Some(Err(error)), ..) => return Ok((line, Err(error))),
        _ if own.is_some() => "this is a piece file, or a board of other pieces. Give it to --puzzle".into(),
        (_, Some((line, error)), _) => return Ok((line, Err(error))),
        _ if text.is_empty() => "it is empty".into(),
        (.., Some(format)) => format!("there is no board in it in the {format} format"),
        _ => "there is no board in it: no link, edges, grid, JSON or layout that `seamstress layouts` lists"
            .into(),
    };
    Err(Error::new(cause))
}

/// The board of colours that the file is, if it is a legal one of the pieces that it shows.
fn as_its_own(
    own: &PieceTable,
    context: &Context,
    forms: &[(FileLayout, Records)],
) -> Option<Result<Chosen>> {
    let coloured = Vec::from_iter(forms.iter().filter(|form| !form.0.has_pieces()).cloned());
    let context = Context::new(own, context.options, context.given.clone());
    let mut chosen = of_numbers(&context, &coloured, None, &mut Nearest::default()).transpose()?;
    chosen
        .iter_mut()
        .for_each(|it| it.remarks.push("as a puzzle of its own, which --puzzle takes too".into()));
    chosen.iter().all(|it| it.board.is_some()).then_some(chosen)
}
