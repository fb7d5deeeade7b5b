//! Files as people save and paste them.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{assert_reads, assert_refused, greedy, outline, read, saved_variously, write};
use crate::Format;
use seamstress_core::puzzle::Clues;

fn wrapped(text: &str, width: usize, between: &str) -> String {
    text.as_bytes().chunks(width).map(|part| str::from_utf8(part).unwrap()).collect::<Vec<_>>().join(between)
}

#[test]
fn every_format_reads_however_it_was_saved() {
    let board = greedy(1, Clues::All);
    for &format in Format::ALL {
        let text = write(&board, format);
        saved_variously(&text).into_iter().for_each(|saved| drop(assert_reads(saved, &board)));
    }
}

#[test]
fn any_separator_and_quotes_will_do() {
    let board = greedy(2, Clues::All);
    for (format, own) in [(Format::Csv, ','), (Format::E555, ','), (Format::Pejic, ' '), (Format::Hints, ' ')]
    {
        let text = write(&board, format).replace('"', "");
        for separator in ["\t", ";", ",", ", ", " ", "|"] {
            assert_reads(text.replace(own, separator), &board);
            let quote = |line: &str| format!("\"{}\"\n", line.replace(own, &format!("\"{separator}\"")));
            assert_reads(text.lines().map(quote).collect::<String>(), &board);
        }
    }
}

#[test]
fn a_link_survives_encoding_and_markup() {
    let board = greedy(3, Clues::Centre);
    let link = write(&board, Format::Libblackwood).trim().to_owned();
    let encode = |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
    let posts = [
        encode(&link),
        format!("https://example.org/go?to={}&from=mail", encode(&encode(&link))),
        format!("Hi all, a new one: <{link}>. What do you think?"),
        format!("[url={link}]{}...[/url]", &link[..120]),
        format!("[{link}]({link})"),
        format!("<p><a href=\"{}\">{}…</a></p>", link.replace('&', "&amp;"), &link[..120]),
        link.replace('_', "\\_"),
        format!("'{link}'"),
        format!("[2026-12-25 10:30:00] \x1b[32mscore=380\x1b[0m {link}"),
        format!("# {link}"),
        link[link.find('#').unwrap()..].to_owned(),
        wrapped(&link, 50, "\u{200b}"),
        wrapped(&link, 60, "<wbr>"),
        wrapped(&link, 80, " "),
        wrapped(&encode(&link), 76, "\n"),
    ];
    posts.iter().for_each(|post| drop(assert_reads(post, &board)));
}

#[test]
fn letters_can_be_wrapped_at_any_width() {
    let board = greedy(4, Clues::All);
    let links = [Format::Libblackwood, Format::Kajfik]
        .map(|format| write(&board, format).lines().last().unwrap().to_owned());
    for width in (16..130).chain([1000, 1090]) {
        for text in links.iter().chain([&board.edges()]) {
            assert_reads(format!("See this\n{}\nthanks\n", wrapped(text, width, "\n")), &board);
            assert_reads(format!("> > {}\n", wrapped(text, width, "\r\n> > ")), &board);
        }
    }
    assert_reads(wrapped(&wrapped(&board.edges(), 4, " "), 80, "\n"), &board);
}

#[test]
fn a_link_cut_short_says_how_many_letters_are_missing() {
    let link = write(&greedy(5, Clues::All), Format::Url).trim().to_owned();
    for missing in [2, 7, 100, 1000, 1024] {
        let (cut, hint) = (&link[..link.len() - missing], format!(" {missing} letters are missing"));
        for text in
            [cut.into(), format!("{cut} is my best\nThanks\n"), format!("{cut}..."), wrapped(cut, 72, "\n")]
        {
            assert_refused(text, &hint);
        }
    }
    assert_refused(&link[..link.find("&board_edges").unwrap()], "1024 letters are missing");
    assert_refused(format!("{link}abc"), "3 more than");
}

#[test]
fn a_bad_board_has_its_line_and_spoils_no_other() {
    let board = greedy(6, Clues::All);
    for format in [Format::Url, Format::Edges, Format::Json, Format::Anjou, Format::E555] {
        let line = write(&board, format);
        for kept in [90, 300, line.len() - 9] {
            let found = read(format!("{line}{}\n{line}", &line[..kept]));
            let lines: Vec<_> = found.iter().map(|entry| (entry.line, entry.board.is_some())).collect();
            assert_eq!(lines, [(Some(1), true), (Some(2), false), (Some(3), true)], "{format} {kept}");
        }
    }
    let grid = write(&board, Format::Grid);
    let short = grid.split_once('\n').unwrap().1;
    let found = outline(&read(format!("{short}\n{grid}\n{}", grid.replacen("/1", "/x", 1))));
    assert!(
        found[0].1.contains("15 of the 16 rows") && found[2].1.contains("/x` is not a piece"),
        "{found:?}"
    );
    assert_eq!((found.len(), &found[1]), (3, &(17, board.edges())));
}

#[test]
fn json_lists_give_each_board_with_its_line_and_name() {
    let edges = greedy(7, Clues::All).edges();
    let text = format!(
        "{{\"boards\": [\n{{\"id\": \"a\", \"edges\": \"{edges}\", \"rate\": NaN}},\n{{\"id\": \"b\" \"edges\": 1}},\n\
         {{\"Name\": \"c\", \"Board_Edges\": \"{edges}\", \"parent\": {{\"edges\": \"\"}}}},\n\"{edges}\",\n], \"count\": 4}}"
    );
    let found: Vec<_> = read(text)
        .into_iter()
        .map(|entry| (entry.line.unwrap(), entry.name, entry.board.is_some()))
        .collect();
    assert_eq!(
        found,
        [(2, Some("a".into()), true), (3, None, false), (4, Some("c".into()), true), (5, None, true)]
    );
}

#[test]
fn a_report_that_spells_its_board_twice_has_one_board() {
    let board = greedy(8, Clues::All);
    let both = write(&board, Format::Libblackwood) + &write(&board, Format::Url);
    assert_reads(format!("score 380/480\nthread 3\n{both}"), &board);
    assert_eq!(read(both).len(), 2);
}

#[test]
fn clue_files_may_name_their_columns() {
    let centre = Clues::Centre.board(&seamstress_core::puzzle::Puzzle::eternity2());
    for text in [
        "139 8 7 2",
        "135 139 0",
        "1\n139 7 7 3",
        "8 7 139 2",
        "piece,row,col,turns,a,b,c,d\n139,8,7,2,i,j,j,m",
        "Run 3 2026\n139 8 7 2 # centre",
        "x,y,rot,piece\n7,8,2,139",
        "piece,cell\n139,135",
    ] {
        assert_reads(text, &centre);
    }
    assert_refused("139 8 7 2\n#N/A 2 2 3\n", "`#N/A` is not a number");
    assert_refused("piece 139 8 7 2\n208 2 2 3\n", "no board");
    assert_refused("139 8 7 2\nabout 208 2 2 3\n", "5 values where 4 are due");
    assert_refused("139 8 7 2\n300 2 2 3\n", "no piece 300");
}

#[test]
fn text_between_boards_is_mentioned_once() {
    let link = write(&greedy(9, Clues::All), Format::Url);
    let said: Vec<_> = read(format!("Title\n{link}oops\n{link}again\n{link}"))
        .into_iter()
        .map(|entry| entry.reading)
        .collect();
    assert_eq!(said, [None, Some("passed over text that holds no board, first on line 3".into()), None]);
}
