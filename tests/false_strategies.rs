//! Attempts to get a false claim past the rules for strategies, criteria and Croft's game.

mod support;

use pairwright::{ErrorKind, Limits};
use support::{accepted, rejected, sealed};

/// A step: the fields of its game, its rule, its verdict, and its data with blanks between lines.
type Step<'a> = (&'a str, &'a str, &'a str, &'a str);

const STRONG: &str = r#","rules":"strong""#;

/// A certificate whose last step has all the others as its premises.
fn proof(steps: &[Step]) -> String {
    let (game, _, verdict, _) = steps[steps.len() - 1];
    let mut lines = vec![format!(r#"{{{game},"verdict":"{verdict}"}}"#)];
    for ((game, rule, verdict, data), number) in steps.iter().zip(1..) {
        let premises: Vec<_> = (1..number).filter(|_| number == steps.len()).collect();
        lines.push(format!(
            r#"{{"step":{number},"rule":"{rule}","premises":{premises:?},{game},"verdict":"{verdict}"}}"#
        ));
        lines.extend(data.split_whitespace().map(String::from));
    }
    lines.join("\n")
}

/// A game on the cells a, b, c and d. `setup` holds more fields, each after a comma.
fn board(sets: &str, setup: &str) -> String {
    format!(r#""game":"board","board":{{"cells":["a","b","c","d"],"sets":{sets}}}{setup}"#)
}

fn scheduled(sets: &str, plies: &str, white_sets: &str, first_moves: &str) -> String {
    let fields = format!(r#""plies":"{plies}","white_sets":{white_sets}"#);
    board(sets, &format!(r#","schedule":{{{fields},"first_moves":{first_moves}}}"#))
}

/// A strategy on the cells whose names are these letters.
fn strategy(game: &str, verdict: &str, cells: &str, nodes: &str) -> String {
    let cells = serde_json::json!(cells.chars().collect::<Vec<_>>());
    let count = nodes.split_whitespace().count();
    let data = format!(r#"[{{"cells":{cells},"nodes":{count}}}] {nodes}"#);
    proof(&[(game, "strategy", verdict, &data)])
}

#[track_caller]
fn says(lines: &str, words: &str) {
    let statement = accepted(lines);
    assert!(statement.contains(words), "{statement}");
}

#[track_caller]
fn too_large(lines: &str, reason: &str) {
    let error = pairwright::check(sealed(lines).as_bytes(), &Limits::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge, "{error}");
    assert!(error.to_string().contains(reason), "{error}");
}

const TAKE_THE_FIRST: &str = r#"["end"] ["move",0,0]"#;
/// On the sets {a,b} and {a,c}: take a, and then whichever of b and c is left.
const FORK: &str =
    r#"["end"] ["move",1,0] ["move",2,0] ["replies","f",[["2",1],["4",2]]] ["move",0,3]"#;

#[test]
fn a_statement_names_the_terms_on_which_black_loses() {
    // Black would win each of these games at once by taking a, were it not for the terms.
    let limited = scheduled("[[0]]", "BWB", "[]", "[1,1]");
    let answer = r#"["end"] ["move",0,0] ["replies","f",[["1",1]]]"#;
    says(
        &strategy(&limited, "no-win-within", "abcd", answer),
        "1 winning set, where the first move is limited to 1 cell.",
    );
    let second = scheduled("[[0]]", "WB", "[[1]]", "[]");
    says(
        &strategy(&second, "no-win-within", "ba", TAKE_THE_FIRST),
        ", where the order of play is WB and White has 1 winning set of his own.",
    );
    let long = scheduled("[[0]]", &"B".repeat(41), "[]", "[]");
    says(&strategy(&long, "win-within", "a", TAKE_THE_FIRST), "order of play is the given one.");
    let unlimited = scheduled("[[0]]", "BWB", "[]", "[]");
    rejected(&strategy(&unlimited, "no-win-within", "abcd", answer), "0 (a) is not answered");
}

#[test]
fn a_statement_says_who_is_first_in_a_game_that_maker_may_have_begun() {
    let note = "Here the first player is Breaker";
    let begun = board("[[0]]", r#","rules":"strong","maker":["d"],"first":"breaker""#);
    says(&strategy(&begun, "first", "a", TAKE_THE_FIRST), note);
    assert!(
        !accepted(&strategy(&board("[[0]]", STRONG), "first", "a", TAKE_THE_FIRST)).contains(note)
    );

    let win = format!(r#"[{{"cells":["a"],"nodes":2}}] {TAKE_THE_FIRST}"#);
    let map = r#"["a","a"] ["b","b"] ["c","c"] ["d","d"]"#;
    let steps =
        [(&begun[..], "strategy", "first", &win[..]), (&begun, "isomorphism", "first", map)];
    says(&proof(&steps), note);
}

#[test]
fn a_first_move_that_is_not_allowed_cannot_be_disguised() {
    let game = scheduled("[[0]]", "B", "[]", "[1]");
    let reason = "does not start with one of the first moves";
    rejected(&strategy(&game, "win-within", "ab", TAKE_THE_FIRST), reason);
    let renamed = r#"["end"] ["move",1,0] ["rename",[[0,1],[1,0]],1]"#;
    rejected(&strategy(&game, "win-within", "ab", renamed), reason);
}

#[test]
fn only_the_first_ply_is_limited_to_the_first_moves() {
    // Black must start with b, but may then take a.
    let game = scheduled("[[0]]", "BBW", "[]", "[1]");
    let nodes = r#"["end"] ["move",0,0] ["replies","f",[["1",1]]] ["replies","f",[["d",2]]]"#;
    rejected(&strategy(&game, "no-win-within", "abcd", nodes), "node 2: the reply 0 (a)");
}

#[test]
fn uneven_plies_defeat_pairs_potentials_and_forks() {
    let twice = scheduled("[[0,1]]", "BBW", "[]", "[]");
    let pairs = r#"["end"] ["pairs",[[0,1]],0]"#;
    rejected(&strategy(&twice, "no-win-within", "ab", pairs), "who moves in turn");
    rejected(&strategy(&twice, "no-win-within", "ab", r#"["potential"]"#), "who moves in turn");

    let fork = |plies| {
        strategy(&scheduled("[[0,1],[0,2]]", plies, "[]", "[]"), "win-within", "abcd", FORK)
    };
    accepted(&fork("BWB"));
    rejected(&fork("BWWB"), "not the prover's turn");
    rejected(&fork("BW"), "the opponent has won");
    let forced = r#"["end"] ["move",2,0] ["force",1,1] ["move",0,2]"#;
    let game = scheduled("[[0,1],[0,2]]", "BWWB", "[]", "[]");
    rejected(&strategy(&game, "win-within", "abcd", forced), "there is no threat");
}

#[test]
fn a_set_of_the_opponents_counts_wherever_it_lies() {
    let game = scheduled("[[0,1],[0,2]]", "BWB", "[[3]]", "[]");
    rejected(&strategy(&game, "win-within", "abcd", FORK), "the opponent has won");
    let unlisted = FORK.replace(r#""f""#, r#""7""#);
    rejected(&strategy(&game, "win-within", "abc", &unlisted), "the opponent has won");
    let inside = FORK.replace(r#"["2",1],["4",2]"#, r#"["a",1],["c",2]"#);
    rejected(&strategy(&game, "win-within", "abcd", &inside), "3 (d) is not answered");
}

#[test]
fn two_replies_do_not_excuse_each_other() {
    // a and b dominate each other, and neither is answered.
    let nodes = r#"["end"] ["move",0,0] ["replies","f",[["3",1]]]"#;
    let game = board("[[0,1]]", "");
    rejected(&strategy(&game, "breaker", "abcd", nodes), "0 (a) is not answered");
    rejected(&strategy(&game, "breaker", "abcd", r#"["replies","f",[]]"#), "no reply is answered");
}

#[test]
fn a_game_that_has_ended_is_not_played_on() {
    let lost = board("[[0],[1]]", r#","rules":"strong","breaker":["b"]"#);
    rejected(&strategy(&lost, "first", "a", TAKE_THE_FIRST), "the opponent has won");
    rejected(&strategy(&board("[[]]", ""), "breaker", "", r#"["end"]"#), "the opponent has won");
    rejected(&strategy(&board("[[]]", STRONG), "first", "", r#"["end"]"#), "both players");
    rejected(&proof(&[(&board("[[]]", ""), "erdos-selfridge", "breaker", "")]), "may reach 1");
    let isolated =
        r#""game":"total-domination:graph","rules":"strong","graph":{"vertices":["v"],"edges":[]}"#;
    rejected(&proof(&[(isolated, "stealing", "first-or-draw", "")]), "a winning set is empty");
}

#[test]
fn no_criterion_takes_a_game_of_listed_plies() {
    let game = scheduled("[[0,1,2]]", "BBB", "[]", "[]");
    for (rule, verdict) in
        [("erdos-selfridge", "breaker"), ("beck", "maker"), ("stealing", "first-or-draw")]
    {
        rejected(&proof(&[(&game, rule, verdict, "")]), "alternating single moves");
    }
}

#[test]
fn a_premise_with_a_head_start_does_not_carry() {
    let gift = (r#""game":"Q(2,2)","maker":["00","01","10"]"#, "beck", "maker", "");
    let carried = (r#""game":"Q(3,2)""#, "carry", "maker", "");
    rejected(&proof(&[gift, carried]), "from an empty Q(n,k)");
    let crowded = (r#""game":"Q(5,2)","breaker":["00000"]"#, "stages", "maker", "");
    rejected(&proof(&[gift, crowded]), "need an empty Q(n,k)");
    let strong = (r#""game":"Q(5,2)","rules":"strong""#, "stages", "maker", "");
    rejected(&proof(&[gift, strong]), "need an empty Q(n,k)");
    let window = (
        r#""game":"mnk:1,9,9","maker":["(1,1)","(1,2)","(1,3)","(1,4)","(1,5)","(1,6)","(1,7)","(1,8)"]"#,
        "beck",
        "maker",
        "",
    );
    let plane = (r#""game":"row:9""#, "window-win", "maker", "");
    rejected(&proof(&[window, plane]), "not an empty window");
}

#[test]
fn a_wider_zone_does_not_bring_back_a_cell_that_may_be_taken() {
    let tree = "[[0,0],[[0,1]]] [[0,1],[[0,2]]] [[0,2],null]";
    rejected(&proof(&[(r#""game":"row:3""#, "zones", "maker", tree)]), "(0,2) may be taken");
}

#[test]
fn a_game_too_large_to_hold_is_refused() {
    let cells = serde_json::json!((1..=257).map(|cell| cell.to_string()).collect::<Vec<_>>());
    let data = format!(r#"[{{"cells":{cells},"nodes":1}}] ["end"]"#);
    let step = (r#""game":"progression:1048600,1""#, "strategy", "breaker", &data[..]);
    too_large(&proof(&[step]), "the sets of a strategy's game");
}

#[test]
fn cases_of_crofts_game_cannot_pile_up() {
    let plan = r#"[{"look":[0,0]}] ["forget"] "#.repeat(1 << 14);
    too_large(&proof(&[(r#""game":"croft:3""#, "croft", "second", &plan)]), "16384 open cases");
}
