use crate::brute_force::solutions;
use crate::support::*;
use futoshiki_tracer::internals::{diagnosis::*, puzzles::*, *};
use proptest::prelude::{any, proptest};

fn counts(puzzle: &Puzzle, strategy: Strategy) -> Counts {
    solve(puzzle, strategy, false, u64::MAX).counts
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_generated_puzzle_has_one_solution_and_the_weakest_grade_that_fits(size in 2..=5usize, seed in any::<u64>()) {
        let puzzle = generated(size, seed);
        assert_eq!(solutions(&puzzle.clone().into()).len(), 1);
        let smooth = |&inference: &Inference| counts(&puzzle, Strategy::new(inference, VarOrder::Mrv)).backtracks == 0;
        assert_eq!(grade(&puzzle), [Inference::Fc, Inference::Mac, Inference::Gac].into_iter().find(smooth));
    }

    #[test]
    fn a_diagnosis_agrees_with_brute_force(puzzle in wild_puzzles(2..=4)) {
        let (mut diagnosis, all) = (Diagnosis::new(&puzzle), solutions(&puzzle.clone().into()));
        let solvable = |clues: Vec<Clue>| !solutions(&Puzzle::from_clues(puzzle.size(), clues).into()).is_empty();
        match std::iter::repeat_with(|| diagnosis.advance(3)).flatten().next().unwrap() {
            BoardFinding::One => assert_eq!(all.len(), 1),
            BoardFinding::Several(cells) => {
                assert!(!cells.is_empty() && cells.iter().all(|&cell| all.iter().any(|other| other[cell.0] != all[0][cell.0])))
            }
            BoardFinding::None(clues) => {
                assert!(all.is_empty() && !solvable(clues.clone()));
                assert!((0..clues.len()).all(|spared| solvable([&clues[..spared], &clues[spared + 1..]].concat())));
            }
        }
    }
}

#[test]
fn a_seed_means_the_same_puzzle_on_every_machine() {
    assert_eq!(formats::unequal_id(&generated(4, 1)).unwrap(), "4:0,0,0,0,0,0D,0,0L,3,0,1,0,0U,0,0,0,\n");
}

#[test]
fn puzzles_are_found_by_what_they_teach() {
    let halved = Criteria { nodes: Some(20..=40), beaten_by: Some((Strategy::FC_MRV, 2.0)), ..Criteria::default() };
    let found: Vec<Puzzle> = PuzzleGenerator::new(5, 1, halved).take(3).collect();
    assert_eq!(found.len(), 3);
    for puzzle in &found {
        let [naive, mrv] = [Strategy::FC_NAIVE, Strategy::FC_MRV].map(|strategy| counts(puzzle, strategy).nodes);
        assert!((20..=40).contains(&naive) && 2 * mrv <= naive, "{naive} against {mrv}");
    }
    let loses =
        Criteria { strategy: Strategy::FC_MRV, beaten_by: Some((Strategy::FC_NAIVE, 1.0)), ..Criteria::default() };
    let puzzle = PuzzleGenerator::new(4, 1, loses).next().unwrap();
    assert!(counts(&puzzle, Strategy::FC_NAIVE).nodes < counts(&puzzle, Strategy::FC_MRV).nodes);
}

#[test]
fn the_search_for_an_impossible_wish_ends() {
    let mut generator = PuzzleGenerator::new(3, 1, Criteria { nodes: Some(5_000..=6_000), ..Criteria::default() });
    generator.most_attempts = 50;
    assert_eq!(generator.next(), None);
}

#[test]
fn the_bundled_boards_have_one_solution_each_and_all_problems_a_line_on_what_they_show() {
    let files = |folder| std::fs::read_dir(fixture("../../assets").join(folder)).unwrap().count();
    assert_eq!(files("puzzles") + files("problems"), library::puzzles().count());
    const NODES: &str = "nodes";
    assert!(library::puzzles().any(|entry| entry.shows().contains(NODES)));
    for entry in library::puzzles() {
        let unique = solve(&bundled(entry.name), Strategy::FASTEST, true, u64::MAX).unique;
        assert!(unique.is_some_and(|unique| unique || bundled(entry.name).board().is_none()), "{}", entry.name);
        assert!(entry.shows().ends_with('.'), "{}", entry.name);
        // The line quotes the nodes of the two runs that the puzzle opens with, if it quotes any.
        for strategy in [entry.strategy(), entry.rival()].map(Option::unwrap) {
            let nodes = solve(&bundled(entry.name), strategy, false, u64::MAX).counts.nodes;
            let quoted = entry.shows().replace(',', "");
            let mut numbers = quoted.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse::<u64>().ok());
            assert!(
                !quoted.contains(NODES) || numbers.any(|number| number == nodes),
                "{} under {strategy}",
                entry.name
            );
        }
    }
}
