//! A problem typed as a paper writes it is read as its writer meant it, or refused with the line and what to write.

use crate::brute_force::solutions;
use crate::support::*;
use futoshiki_tracer::internals::{files::*, *};

/// Each text, and the same problem in the plainest notation.
pub const AS_WRITTEN: &[(&str, &str)] = &[
    (
        "Question 3 [12 marks]\nVariables: F, H, K\nDomain: 1..3\n(i) F, H and K are all different.",
        "F, H, K in 1..3; alldiff(F, H, K)",
    ),
    ("F, H in 1..2\nF\u{a0}and\u{a0}H are\u{a0}all different", "F, H in 1..2; alldiff(F, H)"),
    ("s1, · · ·, s3 in 1 to 2\ns1 < s3", "s1, s2, s3 in 1..2; s1 < s3"),
    ("s1 ⋯ s2 in 1 to 2\ns1 < s2", "s1, s2 in 1..2; s1 < s2"),
    ("T1, T2, T3 in 1..4\nTi < Ti+1 for all i", "T1, T2, T3 in 1..4; T1 < T2; T2 < T3"),
    ("Variables: T1, T2\nDomain: 1..3\nTi < Ti+1 for all i", "T1, T2 in 1..3; T1 < T2"),
    ("S1, S2, K in 1..2\nSi ≠ K for each i", "S1, S2, K in 1..2; S1 != K; S2 != K"),
    ("P, Q in 1..3\n⟨(P, Q), P < Q⟩\n⟨(Q, P), {(2, 1)}⟩", "P, Q in 1..3; P < Q; (Q, P) in {(2, 1)}"),
    ("two binary variables P and Q\nP < Q", "P, Q in 0..1; P < Q"),
    ("P ∈ {1, 2}   Q ∈ {1, 2, 3}\nP ≠ 1\tP < Q", "P in 1..2; Q in 1..3; P != 1; P < Q"),
    ("warm-up, talk in 1..2\nall different(warm-up, talk)", "warm_up, talk in 1..2; alldiff(warm_up, talk)"),
    ("D_P = {1, 2}\nD_D = {2, 3}\n2P < D", "P in 1..2; D in 2..3; 2 * P < D"),
    (
        "3 variables {r1, ..., r3} where the domain of each is {1, 2, 3}\no ri + i ≠ rj + j for all i < j",
        "r1, r2, r3 in 1..3; r1 != r2 + 1; r1 != r3 + 2; r2 != r3 + 1",
    ),
    ("variables P, Q with domains {1, 2} for P and {2, 3} for Q\nconstraints P < Q", "P in 1..2; Q in 2..3; P < Q"),
    (
        "There are 2 variables: P, Q, with the domains:\n$D_P = \\{1, 2\\}$,\n$D_Q = \\{2\\}$.\nP < Q",
        "P in 1..2; Q in {2}; P < Q",
    ),
    (
        "2 variables: Y1, Y2\nDomains:\n– D2 = {2, 3}\n– D1 = {1, 2}\nBinary constraints:\n• Y1 < Y2",
        "Y1 in 1..2; Y2 in 2..3; Y1 < Y2",
    ),
    ("X = {p, q}\nD(p) = {1, 2}\nD(q) = {2}\nC = {c1}\nc1 : p < q", "p in 1..2; q in {2}; p < q"),
    ("V = {p, q}\nD = {1, 2}\nC = {p < q,\n q != 1}", "p, q in 1..2; p < q; q != 1"),
    ("Variables: V = {p, q}.\nDomains: for all v ∈ V: Dv = {1, 2}.\nConstraints: p < q.", "p, q in 1..2; p < q"),
    ("variables: n_1, n_2, n_3\ndomains: D_1 = ... = D_3 = {0, 1}\nn_1 < n_3", "n_1, n_2, n_3 in 0..1; n_1 < n_3"),
    ("C, D, and E, each with domain {1, 2}\nC < D, D > E", "C, D, E in 1..2; C < D; D > E"),
    ("P with domain {1, 2}, Q with domain {2, 3}\nunary constraints: P != 1", "P in 1..2; Q in 2..3; P != 1"),
    ("Variables: {C, D}\nDomains: C = {1, 2}, D = {3}\n(C, D) = {(1, 3)}", "C in 1..2; D in {3}; (C, D) in {(1, 3)}"),
    ("Variables: C, D\nD = {1, 2}\nR_DC = {(1, 2)}", "C, D in 1..2; (D, C) in {(1, 2)}"),
    ("Art, Law in 1..2\nArt \\neq Law (they can't share a room)", "Art, Law in 1..2; Art != Law"),
    ("Variables: A, B\nDomain: {1, 2}\nConstraints: A < B", "A, B in 1..2; A < B"),
    ("Variables = {X1, ..., X3}\nDomains = 1..2\nX1 < X3", "X1, X2, X3 in 1..2; X1 < X3"),
    ("Variables: A, B\nDomains: A in {1, 2}, B in {2}\nA < B", "A in 1..2; B in {2}; A < B"),
    (
        "P in bool; Q in {True, False}; alldiff(P, Q)",
        "P in {false, true}; Q in {True, False}; (P = true) != (Q = True)",
    ),
    ("x in {0, 1}, y, z in 1..2\nx ≠ y, y ≠ z, and x < z.", "x in 0..1; y, z in 1..2; x != y; y != z; x < z"),
    ("A in 1, 2, B, C in 2, 3, A in 1, 2, |A - B| > 0,", "A in 1..2; B, C in 2..3; A < 3; A != B"),
    ("A, B in 1..3; given A = 1, B = 2", "A, B in 1..3; given A = 1; given B = 2"),
    ("P, Q in {True, False}\n¬P ∨ Q, P", "P, Q in {True, False}; P = False or Q = True; P = True"),
    ("a in BOOL; n in 0..3; a -> n <= 2", "a in {false, true}; n in 0..3; a = false or n <= 2"),
    ("a, b in bool; a + b = 1; a = 1", "a, b in {false, true}; a != b; a = true"),
    ("a in 0..1; b in bool; a = True; b <-> a", "a in 0..1; b in {false, true}; a = 1; b = true"),
    (
        "a in bool; b in {True, False}; a = b",
        "a in {false, true}; b in {True, False}; (a, b) in {(true, True), (false, False)}",
    ),
    ("A, B in 1..4; if A in {1, 2}, then\nB is even", "A, B in 1..4; A > 2 or B % 2 = 0"),
    ("A, B in 1..4; A is not odd; B is not 2; A + B is odd", "A, B in 1..4; A % 2 = 0; B != 2; B % 2 = 1"),
    ("M, N in 1..6; M = 5 or 6; N != 1 or 6", "M, N in 1..6; M > 4; (1 < N < 6)"),
    ("M, N in 1..3; M = 1 or 2 = N", "M, N in 1..3; M = 1 or N = 2"),
    ("A, B in {r, g, b}; A = r or g or B = b", "A, B in {r, g, b}; A != b or B = b"),
    ("c, d in -3..9; d = 2c^2 - 2(c + 1)", "c, d in -3..9; d = 2*c*c - 2*c - 2"),
    ("X, Y in -5..5; -X² + -2^2 = Y", "X, Y in -5..5; 0 - X*X - 4 = Y"),
    ("X1, ..., X3 in 0..2; sum(X1..X3) = 2", "X1, X2, X3 in 0..2; X1 + X2 + X3 = 2"),
    ("X1, X3, …, X7 in 1..4; alldiff(X1, X3, ..., X7)", "X1, X3, X5, X7 in 1..4; alldiff(X1, X3, X5, X7)"),
    ("A..C in {c₁, ..., c₃}; A < C", "A, B, C in {c₁, c₂, c₃}; A < C"),
    ("A, B and C in 1 to 3; A < B < C", "A, B, C in 1..3; A < B; B < C"),
    ("A, B in {x, y, z}; count(A, B in {x, y}) = 1", "A, B in {x, y, z}; (A = z) != (B = z)"),
    ("a, b, c in 0..3; alldiff(b - a, c - b, 1)", "a, b, c in 0..3; b - a != c - b; b - a != 1; c - b != 1"),
    ("T, O, G in 0..9; TO + GO = 46", "T, O, G in 0..9; 10*T + 10*G + 2*O = 46"),
    ("Days = {Mon, Tue}; End = {Tue}; A, B in Days; A not in End", "A, B in {Mon, Tue}; A != Tue"),
    ("C1 = {A}, C2 = {A, C}, C1 ̸= C2", "C1 in {A}; C2 in {A, C}; C1 != C2"),
    ("dom(A) = {1, 2}\nB: 1..2\nA 6= B", "A, B in 1..2; A != B"),
    (
        "A in 0..1; P in {(0, x), (1, y)}; P[1] = A; P[2] = y",
        "A in 0..1; P in {\"(0, x)\", \"(1, y)\"}; A = 1; P = \"(1, y)\"",
    ),
    ("P in {(0,0), (0,1)}; P != (0, 0)", "P in {\"(0, 0)\", \"(0, 1)\"}; P = \"(0, 1)\""),
    ("A, B in 1..2; (A, B) != (1, 2)", "A, B in 1..2; A >= B"),
    ("A in {New York, Room 1, 9am}; A != New York", "A in {\"New York\", \"Room 1\", \"9am\"}; A != \"New York\""),
    (
        "Domains:\n1. A, B in 1..3\nRules:\n- A != B,\n– A < 3\n• B < 3\n(a) A > 1",
        "A, B in 1..3; A = 2; A != B; A < 3; B = 1",
    ),
    ("A, B in -1..1\n-A < B\n(A) + B = 1; - B < 0", "A, B in -1..1; 0 - A < B; A + B = 1; B > 0"),
    ("𝐴, 𝑏 in 1..3; ∣A ‐ b∣ ∗ 2 = 2; A =\u{338} 1", "A, b in 1..3; |A - b| = 1; A != 1"),
    ("A in {Wed, Thu}; B in {Mon, Tue, Wed}; B < A", "A in {Wed, Thu}; B in {Mon, Tue, Wed}; B != A"),
    ("A, B, C in 1..3; A < B ∧ B < C", "A, B, C in 1..3; A < B; B < C"),
    ("A, B in {100,200}; A < B", "A, B in {100, 200}; A < B"),
];

fn read(text: &str) -> Problem {
    let contents =
        read_bytes(String::from(text)).unwrap_or_else(|error| panic!("{}\n{text}", error.report("the text")));
    contents.into_reading().puzzles.remove(0)
}

#[test]
fn each_notation_means_what_its_plain_form_does() {
    for (written, plain) in AS_WRITTEN {
        let facts = |problem: Problem| {
            let typed = problem.typed().unwrap();
            (typed.names.clone(), typed.values.clone(), typed.constraints.len(), solutions(&problem))
        };
        let problem = read(written);
        assert!(!solutions(&problem).is_empty(), "{written}");
        assert!(problem.without_comments().is_same_as(&problem), "{written}");
        assert_eq!(facts(problem), facts(typed(plain)), "{written}");
    }
}

#[test]
fn each_notation_survives_a_trace_and_a_log() {
    for (written, _) in AS_WRITTEN {
        let trace = record(typed(written), Strategy::FC_NAIVE, MAX_EVENTS);
        for ending in [".ron", ".log"] {
            let again = load(saved(&trace, ending));
            assert!(again.trace.problem.is_same_as(&trace.problem), "{ending} of {written}");
            assert_eq!(verdict_on(&again), Verdict::Correct, "{ending} of {written}");
        }
    }
}

#[test]
fn a_name_may_start_with_a_digit() {
    let problem = read("1A, 2D in {AFT, ALE, EELS}\nlen(2D) = 4; 1A[3] = 2D[1]");
    let trace = record(problem.clone(), Strategy::FC_NAIVE, MAX_EVENTS);
    assert_has(saved_text(&trace, ".log"), "assign 1A ALE");
    assert_eq!((solutions(&problem).len(), verdict_on(&load(saved(&trace, ".log")))), (1, Verdict::Correct));
}

#[test]
fn words_are_ordered_as_the_sets_list_them() {
    for (text, order) in [
        ("X in {c}; Y in {a, b, c}", "a b c"),
        ("X in {p, q}; Y in {a, q}; Z in {b, 2}", "2 p a q b"),
        ("X in {z}; Y in {a, b, z}; Z in {b, a}", "z a b"),
        ("Late = {c, d}; Early = {a, b}; X in Early; Y in Late", "c d a b"),
    ] {
        assert_eq!(words::join(&typed(text).typed().unwrap().values, " "), order, "{text}");
    }
}

#[test]
fn and_parts_a_statement_only_over_three_or_more_variables() {
    let texts = |statement: &str| {
        let problem = typed(&format!("P, Q, R in bool; {statement}"));
        words::join(problem.typed().unwrap().constraints.iter().map(|constraint| &constraint.text), "; ")
    };
    assert_eq!(texts("(P or Q) and (not Q or R) and P"), "(P or Q); (not Q or R); P");
    for one in ["P and Q", "(P and Q and R)", "P and Q or R", "P and Q → R", "if P then Q and R", "P and Q ↔ R"] {
        assert_eq!(texts(one), one);
    }
}

#[test]
fn a_queue_may_be_written_as_it_is_printed() {
    let with = |queue| typed(&format!("A, B in 1..3; A < B\n{queue}"));
    for queue in ["queue [B→A, A→B]", "queue B -> A, A -> B", "Queue: (B → A), (A → B)", "queue [(B, A), (A, B)]"]
    {
        assert!(with(queue).is_same_as(&with("queue (B, A) (A, B)")), "{queue}");
    }
}

#[test]
fn a_place_is_rewritten_where_it_stands_after_an_equations_letters() {
    let problem = typed("𝐴, 𝐵 in 1..3\nat 𝐴 1 2\n𝐴 < 𝐵");
    let text = problem.typed().unwrap().text_with_places(&[(Var::from_slot(0), [3.0, 4.0])]);
    assert_eq!(text, "𝐴, 𝐵 in 1..3\nat A 3 4\n𝐴 < 𝐵");
}

#[test]
fn what_could_be_misread_is_refused_with_its_line_and_what_to_write() {
    for (statement, advice) in [
        ("X in Colours", "Colours = {"),
        ("Variables: A, Z", "Z in 1..3"),
        ("Variables: B, A", "one order"),
        ("X in [1, 7]", "1..7"),
        ("A in [1, 3]", "{1, 3}"),
        ("X in {1, 2, 4, ..., 16}", "even step"),
        ("X1, X2, X4, ..., X8 in 1..2", "even step"),
        ("X11, ..., X33 in 1..2", "X11..X13"),
        ("X in {1,000, 2,000}", "1000"),
        ("X in {1,500, 2,500}", "1000"),
        ("A * B < 1,000", "1000"),
        ("X in {1 2, 3}", "commas"),
        ("X in {red, green and blue}", "quotes"),
        ("X in {New York}; Y in {New York, Rome}", "\"New York\""),
        ("X in range(3)", "comma"),
        ("X in 1..3 each", "comma"),
        ("Variables X, Y in 1..3", "comma"),
        ("W[0] = W[1]", "count from 1"),
        ("W[P] = W[1]", "count from 1"),
        ("W[1] = A", "quotes"),
        ("W[1] in {0, 1}", "quotes"),
        ("X in {dog}; X < W", "lists both"),
        ("X in {dog}; min(X, W) = dog", "lists both"),
        ("X in {cow, cat}; X < W", "lists both"),
        ("A != B, P", "in full"),
        ("P, Q > 0", "in full"),
        ("P ^ Q = 1", "and"),
        ("A = 1 ^ B = 2", "and"),
        ("¬P + Q = 1", "brackets"),
        ("6 / 2A = B", "brackets"),
        ("2A in {2, 4}", "2 * A"),
        ("x, y in 1..3; xy = 2", "x * y"),
        ("− A < B", "bullet"),
    ] {
        let error = refusal(format!("A, B in 1..3; P, Q in 0..1; W in {{cat, cow}}\n{statement}\n"));
        assert_eq!(error.line, Some(2), "{statement}");
        assert!(error.cause.contains(advice), "{statement}: {error}");
    }
}

#[test]
fn a_typed_text_never_gets_a_message_about_grids() {
    const ROWS: &str = "rows";
    assert_has(refusal("1 2\n2 1\n1 2").report("it"), ROWS);
    for text in ["a in bool\n1 2\n3 4", "- 1A, 2D in 1..3\n1A < Z", "A = 1..3\nA < Z", "A, B in 1 2\n1 2\n3 4"] {
        let error = refusal(text);
        assert!(error.line == Some(2) && !error.report("it").contains(ROWS), "{}", error.report(text));
    }
}

#[test]
fn short_forms_cannot_ask_for_endless_work() {
    let text = format!("S = {{{}}}\nA in 1..2\n{}", "1, ".repeat(50_000), "A in S\n".repeat(1_000));
    assert_has(refusal(text).cause, "too long");
    assert_has(refusal("X1..X4000000000 in 1..2").cause, "1,024");
}

#[test]
fn prose_under_a_heading_is_refused_and_never_dropped() {
    for text in [
        "Variables: A, B\nDomains: D = {1, 2} except for A\nA < B",
        "Variables: A, B, C\nDomains: D_A = D_B = {1, 2}\nA < B",
        "Variables: A, B\nDomain: {1, 2}\nConstraints:\nA comes before B",
        "Variables: A, B\nDomain: {1, 2}\nA = B (unless both are even)",
        "Variables: A, B\nDomain: {1, 2}\nAll variables differ",
        "Variables: X1, X2, X3\nDomain: {1, 2}\nXi ≠ Xi+2 for all i",
        "Variables: X1, X2, X3\nDomain: {1, 2}\nXi+1 ≠ Xj for all i < j",
        "start, talk in 1..3\nstart-end in {1, 2}",
        "Consider some A, B with domain {1, 2}\nA < B",
        "Variables: X1, X2\nDi = {1, 2} for i = 1\nX1 < X2",
    ] {
        assert!(refusal(text).line.is_some(), "{text}");
    }
}
