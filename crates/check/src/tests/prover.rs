//! A plain SAT solver that writes LRAT, for formulas of a few cells.

use std::io::Write;

use crate::encode::{Cnf, Lit};

/// A compressed proof that `cnf` has no model, or `None` if it has one.
pub fn refutation(cnf: &Cnf) -> Option<Vec<u8>> {
    let (mut clauses, mut decisions) = (Vec::from_iter(cnf.clauses().map(<[Lit]>::to_vec)), Vec::new());
    let mut proof = Vec::new();
    loop {
        let mut values = vec![0; cnf.variables() + 1];
        decisions.iter().for_each(|&variable| values[variable as usize] = 1);
        let mut hints = Vec::new();
        while !reaches_conflict(&clauses, &mut values, &mut hints) {
            let variable = (1..values.len()).find(|&variable| values[variable] == 0)?;
            values[variable] = 1;
            decisions.push(variable as Lit);
        }
        let learnt = Vec::from_iter(decisions.iter().map(|decision| -decision));
        proof.push(b'a');
        for number in [&[clauses.len() as Lit + 1], &learnt[..], &[0], &hints, &[0]].concat() {
            let mut coded = 2 * number.unsigned_abs() + u32::from(number < 0);
            while coded >= 0x80 {
                proof.push(coded as u8 | 0x80);
                coded >>= 7;
            }
            proof.push(coded as u8);
        }
        clauses.push(learnt);
        if decisions.pop().is_none() {
            let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
            gzip.write_all(&proof).unwrap();
            return gzip.finish().ok();
        }
    }
}

/// Sets the literals that clauses force, and notes the number of each such clause.
fn reaches_conflict(clauses: &[Vec<Lit>], values: &mut [Lit], hints: &mut Vec<Lit>) -> bool {
    loop {
        let before = hints.len();
        'clauses: for (number, clause) in (1..).zip(clauses) {
            let mut unit = None;
            for &lit in clause {
                match values[lit.unsigned_abs() as usize] * lit {
                    ..0 => {}
                    0 if unit.is_none() => unit = Some(lit),
                    _ => continue 'clauses,
                }
            }
            hints.push(number);
            let Some(unit) = unit else { return true };
            values[unit.unsigned_abs() as usize] = unit.signum();
        }
        if hints.len() == before {
            return false;
        }
    }
}
