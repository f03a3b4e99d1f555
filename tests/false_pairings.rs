//! Attempts to get a false claim about pairings past the checker, or to misuse it.

mod support;

use pairwright::{ErrorKind, Limits};
use support::{accepted, rejected, sealed};

/// Two sets that share a cell and have no third: no pairing handles both.
const FORK: &str = r#""game":"board","board":{"cells":["a","b","c"],"sets":[[0,1],[0,2]]}"#;
const FORK_COUNT: &str = r#"[{"count":{"sets":[[1,[0,1]]],"cells":[[1,[0]]],"price":0}}]"#;
const SQUARE: &str = r#""game":"Q(2,2)""#;
const ONE_PAIR: &str = r#""verdict":"pairing","pairs":1"#;
const NO_PAIRING: &str = r#""verdict":"no-pairing""#;

/// A claim with one step. `rest` is the rule's own fields, each after a comma.
fn one_step(game: &str, answer: &str, rule: &str, rest: &str, data: &str) -> String {
    format!("{{{game},{answer}}}\n{{\"step\":1,\"rule\":\"{rule}\",{answer}{rest}}}\n{data}")
}

/// The claim of `premise` turned into the premise of a step about another game.
fn deduced(premise: &str, game: &str, answer: &str, rule: &str) -> String {
    let (claim, steps) = premise.split_once('\n').unwrap();
    let own_game = &claim[..claim.find(r#""verdict""#).unwrap()];
    let steps = steps.replacen('{', own_game, 1);
    format!(
        "{{{game},{answer}}}\n{steps}\n{{\"step\":2,\"rule\":\"{rule}\",\"premises\":[1],{answer}}}"
    )
}

fn square_pairing(game: &str) -> String {
    one_step(game, ONE_PAIR, "pairs", "", r#"["00","01"]"#)
}

fn refutation(game: &str, data: &str) -> String {
    one_step(game, NO_PAIRING, "refutation", "", data)
}

fn error(lines: &str) -> pairwright::Error {
    pairwright::check(sealed(lines).as_bytes(), &Limits::default()).unwrap_err()
}

#[track_caller]
fn too_large(lines: &str, reason: &str) {
    let error = error(lines);
    assert_eq!(error.kind(), ErrorKind::TooLarge, "{error}");
    assert!(error.to_string().contains(reason), "{error}");
}

#[test]
fn under_strong_rules_a_pairing_is_not_called_a_win() {
    let statement = accepted(&square_pairing(r#""game":"Q(2,2)","rules":"strong""#));
    assert!(statement.starts_with("Breaker keeps Maker from every winning set"), "{statement}");
}

#[test]
fn a_refutation_says_only_what_holds_under_other_rules() {
    // With one ply each, any pairing stops Black.
    let short = r#""schedule":{"plies":"BW","white_sets":[],"first_moves":[]}"#;
    for setting in [short, r#""rules":"strong""#] {
        let game = format!("{FORK},{setting}");
        let lifted = deduced(&refutation(FORK, FORK_COUNT), &game, NO_PAIRING, "sub-board");
        for statement in [accepted(&refutation(&game, FORK_COUNT)), accepted(&lifted)] {
            assert!(statement.starts_with("No pairing handles every live"), "{statement}");
        }
    }
}

#[test]
fn pairs_prove_nothing_if_black_moves_twice() {
    let game = r#""game":"board","board":{"cells":["00","01","c"],"sets":[[0,1]]},
        "schedule":{"plies":"WBB","white_sets":[],"first_moves":[]}"#
        .replace('\n', "");
    rejected(&square_pairing(&game), "Black moves twice");
}

#[test]
fn a_sub_board_counts_equal_live_sets_once() {
    let board = |sets: &str, maker: &str| {
        format!(r#""game":"board","board":{{"cells":["a","b","c"],"sets":{sets}}},"maker":{maker}"#)
    };
    let count = r#"[{"count":{"sets":[[1,[0]]],"cells":[],"price":0}}]"#;
    let small = refutation(&board("[[0,1],[0,2]]", r#"["b","c"]"#), count);
    let statement = accepted(&deduced(&small, &board("[[0]]", "[]"), NO_PAIRING, "sub-board"));
    assert!(statement.contains("a certain 1 of its winning sets"), "{statement}");
}

#[test]
fn a_set_that_breaker_has_blocked_is_no_part_of_a_sub_board() {
    let blocked = format!(r#"{FORK},"breaker":["b"]"#);
    let claim = deduced(&refutation(FORK, FORK_COUNT), &blocked, NO_PAIRING, "sub-board");
    rejected(&claim, "{a, b} is not a live winning set");
}

#[test]
fn the_allowed_pairs_are_as_many_as_the_claim_says() {
    let answer =
        r#""verdict":"no-restricted-pairing","restriction":"uses only the 2 allowed pairs""#;
    let among = |pairs: &str| {
        let among = format!(r#","among":{{"listed":{pairs}}}"#);
        one_step(FORK, answer, "refutation", &among, FORK_COUNT)
    };
    accepted(&among("[[0,1],[0,2]]"));
    for pairs in ["[[0,1],[0,1]]", "[[0,1],[0,3]]", "[[0,2],[0,1]]", "[[0,1],[2,2]]"] {
        rejected(&among(pairs), "the allowed pairs must be");
    }
}

#[test]
fn a_restricted_result_is_never_a_general_one() {
    let count = r#"[{"count":{"sets":[[1,[0]]],"cells":[],"price":0}}]"#;
    let among = r#","among":{"listed":[]}"#;
    rejected(&one_step(SQUARE, NO_PAIRING, "refutation", among, count), "no-restricted-pairing");
    let answer =
        r#""verdict":"no-restricted-pairing","restriction":"uses only the 0 allowed pairs""#;
    let restricted = one_step(SQUARE, answer, "refutation", among, count);
    for rule in ["facets", "sub-board"] {
        rejected(&deduced(&restricted, SQUARE, NO_PAIRING, rule), "must be no-pairing or");
    }
}

#[test]
fn a_result_with_stones_does_not_carry_to_empty_cubes() {
    let helped = square_pairing(r#""game":"Q(2,1)","breaker":["10","11"]"#);
    accepted(&helped);
    rejected(&deduced(&helped, r#""game":"Q(2,1)""#, ONE_PAIR, "lift"), "one empty Q(n,k)");
    rejected(&deduced(&helped, r#""game":"Q(2,1)""#, ONE_PAIR, "bounds"), "another game");
    rejected(&deduced(&helped, r#""game":"Q(n,n-1)""#, ONE_PAIR, "induction"), "an empty Q(n,k)");

    let count = r#"[{"count":{"sets":[[1,[0]]],"cells":[],"price":0}}]"#;
    let hindered = refutation(r#""game":"Q(2,2)","maker":["00","01","10"]"#, count);
    accepted(&hindered);
    rejected(&deduced(&hindered, SQUARE, NO_PAIRING, "facets"), "an empty Q(n,k)");
    let hindered = refutation(
        r#""game":"mnk:1,9,9","maker":["1,1","1,2","1,3","1,4","1,5","1,6","1,7","1,8"]"#,
        count,
    );
    rejected(&deduced(&hindered, r#""game":"row:9""#, NO_PAIRING, "window"), "not an empty window");
}

#[test]
fn a_weight_is_given_once_and_cannot_overflow() {
    let count = |sets: &str, cells: &str, price: u64| {
        refutation(
            SQUARE,
            &format!(r#"[{{"count":{{"sets":{sets},"cells":{cells},"price":{price}}}}}]"#),
        )
    };
    rejected(&count("[[0,[0]],[1,[0]]]", "[]", 0), "has two weights");
    rejected(&count("[[1,[0]],[0,[0]]]", "[]", 0), "has two weights");
    let most = u64::MAX;
    let (sets, cells) = (format!("[[{most},[0]]]"), format!("[[{most},[0,1,2,3]]]"));
    rejected(&count(&sets, &cells, most), "no contradiction");
    rejected(&count(&sets, "[[-1,[0]]]", 0), "garbled");
}

#[test]
fn a_tautology_or_a_clause_that_cites_itself_refutes_nothing() {
    // The formula of Q(1,1) is the one clause (1).
    let lrat = |lines: &str| refutation(r#""game":"Q(1,1)""#, &format!("[\"lrat\"]\n{lines}"));
    rejected(&lrat("[[1,-1],[1],[]]\n[[],[2],[]]"), "not a unit clause");
    rejected(&lrat("[[],[2],[]]"), "names no clause");
    rejected(&lrat("[[],[1,1],[]]"), "no conflict");
    rejected(&lrat("[[-2147483648],[1],[]]"), "no literal");
}

#[test]
fn a_certificate_cannot_write_over_the_verdict() {
    let forged = r"\u001b[2K\r\u009b2K\u202eBreaker wins";
    let is_plain = |text: &str| text.chars().all(|c| c == '\n' || c == ' ' || c.is_ascii_graphic());
    for lines in [
        one_step(SQUARE, &format!(r#""verdict":"{forged}""#), "pairs", "", ""),
        square_pairing(&format!(r#""game":"domination:{forged}""#)),
        refutation(SQUARE, &format!(r#"["{forged}"]"#)),
        square_pairing(SQUARE).replace(":1}", ":[\r\"\u{9b}\"]}"),
    ] {
        let error = error(&lines).to_string();
        assert!(is_plain(&error) && error.contains(r"\u"), "{error:?}");
    }
    let game = format!(
        r#""game":"board","board":{{"cells":["{forged}"],"sets":[]}},"maker":["{forged}"]"#
    );
    let statement = accepted(&one_step(&game, r#""verdict":"pairing","pairs":0"#, "pairs", "", ""));
    assert!(is_plain(&statement) && statement.contains(forged), "{statement:?}");
}

#[test]
fn one_pair_cannot_ask_for_billions_of_subcubes() {
    let pair = format!(r#"["{0}0","{0}1"]"#, "0".repeat(35));
    too_large(&one_step(r#""game":"Q(36,18)""#, ONE_PAIR, "pairs", "", &pair), "too many subcubes");
}

#[test]
fn statements_that_quote_each_other_cannot_fill_the_memory() {
    let mut lines = square_pairing(SQUARE);
    for step in 2..2000 {
        let (premise, bounds) = (step - 1, r#""lower_bound":0,"optimal":false"#);
        lines += &format!(
            "\n{{\"step\":{step},\"rule\":\"bounds\",\"premises\":[{premise}],{ONE_PAIR},{bounds}}}"
        );
    }
    too_large(&lines, "statements of all steps");
}
