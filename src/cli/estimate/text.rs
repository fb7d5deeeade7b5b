//! What `estimate` prints.

use seamstress::estimate::{Case, Magnitude, Mean, NO_BOUNDS};
use seamstress::format::Plot;

use crate::cli::output::wants_colour;
use crate::cli::words::{duration, table};

/// More curves than this cannot be told apart.
const MOST_PLOTTED: usize = 8;

/// What tells each case from the others.
fn names(cases: &[Case]) -> Vec<String> {
    let one_order = cases.iter().all(|case| case.order == cases[0].order);
    let one_board = cases.iter().all(|case| case.board == cases[0].board);
    let name = |case: &Case| match (&case.board, one_board, one_order) {
        (Some(board), false, true) => board.clone(),
        (Some(board), false, false) => format!("{board}, {}", case.order),
        _ => case.order.clone(),
    };
    cases.iter().map(name).collect()
}

pub fn plot(cases: &[Case]) -> Plot {
    let shown = MOST_PLOTTED / (1 + usize::from(cases[0].sample.is_some()));
    let which = if cases.len() > shown { format!(", for the best {shown}") } else { String::new() };
    let mut plot = Plot::new(&format!("Estimated partial boards at each depth{which}"));
    for (case, name) in cases.iter().zip(names(cases)).take(shown) {
        plot.add(&name, case.funnel.widths.iter().map(|width| width.log10()));
        if let Some(sample) = &case.sample {
            plot.add(&format!("{name}, sampled"), sample.widths.iter().map(|width| width.value.log10()));
        }
    }
    plot
}

fn with_error(mean: &Mean) -> String {
    format!("{:.3} ± {:.0}%", mean.value, 100.0 * (mean.error / mean.value).to_f64())
}

fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).to_vec()
}

fn summary(cases: &[Case], names: &[String], rate: f64) -> String {
    let mut rows = vec![row(["", "breaks", "solutions", "nodes", "peak", "at", "whole tree", "a solution"])];
    rows.extend(cases.iter().zip(names).map(|(case @ Case { funnel, .. }, name)| {
        vec![
            name.clone(),
            case.breaks.len().to_string(),
            funnel.solutions.to_string(),
            funnel.nodes.to_string(),
            funnel.peak.to_string(),
            funnel.peak_depth.to_string(),
            duration(funnel.nodes.to_f64() / rate),
            case.nodes_per_solution().map_or("-".into(), |nodes| duration(nodes.to_f64() / rate)),
        ]
    }));
    format!("{}\nTimes are for {:.0} million placements a second.", table(&rows), rate / 1e6)
}

fn samples(cases: &[Case], names: &[String]) -> Option<String> {
    let mut rows = vec![row(["sampled", "probes", "deepest", "nodes", "of the theory's", "solutions"])];
    for (case, name) in cases.iter().zip(names) {
        let sample = case.sample.as_ref()?;
        rows.push(vec![
            name.clone(),
            sample.probes.to_string(),
            sample.widths.len().to_string(),
            with_error(&sample.nodes),
            format!("{:.3}", sample.nodes.value / case.funnel.nodes),
            sample.solutions.as_ref().map_or("none met".into(), with_error),
        ]);
    }
    Some(format!("{}\nEach ± is one standard error.", table(&rows)))
}

fn widths(cases: &[Case], names: &[String]) -> String {
    let depths = cases.iter().map(|case| case.funnel.widths.len()).max().unwrap_or(0);
    let mut rows: Vec<Vec<String>> = (0..=depths).map(|depth| vec![depth.to_string()]).collect();
    rows[0] = row(["depth"]);
    let mut add = |head: &str, cells: Vec<String>| {
        let column = [head.to_owned()].into_iter().chain(cells).chain(std::iter::repeat("-".into()));
        rows.iter_mut().zip(column).for_each(|(row, cell)| row.push(cell));
    };
    for (case, name) in cases.iter().zip(names) {
        add(name, case.funnel.widths.iter().map(Magnitude::to_string).collect());
        case.sample.iter().for_each(|sample| add("sampled", sample.widths.iter().map(with_error).collect()));
    }
    table(&rows)
}

fn ladder(case: &Case) -> Option<String> {
    let (rungs, mut rows) = (
        case.scores.as_ref()?,
        vec![row(["score", "breaks", "boards (Owen)", "for each perfect", "boards (Max)", "step (Max)"])],
    );
    let ratio = |one: Magnitude, other: Magnitude| {
        if other.log10().is_finite() { (one / other).to_string() } else { "-".into() }
    };
    rows.extend(rungs.iter().map(|rung| {
        let step = rung.breaks.checked_sub(1).map_or("-".into(), |above| ratio(rung.max, rungs[above].max));
        let (score, breaks) = (rung.score.to_string(), rung.breaks.to_string());
        vec![
            score,
            breaks,
            rung.owen.to_string(),
            ratio(rung.owen, rungs[0].owen),
            rung.max.to_string(),
            step,
        ]
    }));
    let board = case.board.as_ref().map_or(String::new(), |name| format!(" for {name}"));
    Some(format!("Boards at each score{board}, with no break on the ring\n{}", table(&rows)))
}

pub fn text(cases: &[Case], every_width: bool) -> String {
    let names = names(cases);
    let mut parts = vec![plot(cases).to_terminal(wants_colour()).trim_end().to_owned()];
    parts.extend(every_width.then(|| widths(cases, &names)));
    parts.push(summary(cases, &names, cases[0].rate));
    parts.extend(samples(cases, &names));
    parts.extend(cases.iter().filter_map(ladder));
    parts.push(NO_BOUNDS.into());
    parts.join("\n\n")
}
