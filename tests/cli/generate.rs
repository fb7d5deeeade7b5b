use crate::common::{Scratch, seamstress};

#[test]
fn the_piece_file_is_the_same_printed_or_saved() {
    let scratch = Scratch::new();
    let pieces = scratch.path("pieces.txt");
    let answer = seamstress(&["generate", "--size", "3x5", "-o", &pieces, "--json"]).json(0);
    assert_eq!(answer["edges"].as_str().unwrap().len(), 60);
    assert_eq!(std::fs::read_to_string(pieces).unwrap(), seamstress(&["generate", "--size", "3x5"]).out);
}

#[test]
fn impossible_designs_are_refused() {
    seamstress(&["generate", "--size", "1000x1000"]).refused("1024 cells");
    seamstress(&["generate", "--size", "six"]).refused("ROWSxCOLUMNS");
    seamstress(&["generate", "--size", "4x4", "--inner-colours", "40"]).refused("25 colours");
}
