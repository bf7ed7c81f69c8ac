//! For each form: what the student writes, held to the key.

use super::paper::{Rows, between, plain, tables};
use super::student::{Constraint, Node, State, Student};
use futoshiki_tracer::internals::{Domain, Var};

/// Commas differ between lists of numbers and of words, and are no part of an answer.
fn assert_same(written: &Rows, key: &Rows) {
    let bare = |rows: &Rows| rows.iter().map(|row| row.join(" | ").replace(',', "")).collect::<Vec<_>>();
    assert_eq!(bare(written), bare(key), "the student's rows, and the key's");
}

/// The domains that a sheet prints in place of the set-up: in its first row, or else in its picture.
fn printed_start(student: &Student, pictured: &State) -> State {
    let sheet = tables(&student.sheet.sheet).remove(0);
    let mut state = student.start();
    let mut read = |name: &str, values: &str| {
        state.domains.insert(student.problem.var_named(name).unwrap(), student.read_domain(values));
    };
    if sheet[1][0] == "start" {
        for (name, values) in sheet[0].iter().zip(&sheet[1]).skip(1).filter(|(_, values)| !values.is_empty()) {
            read(name, values);
        }
        return state;
    }
    pictured.clone()
}

/// `pictured` is what the picture of a large problem shows.
pub fn mark_search(student: &Student, pictured: impl FnOnce() -> State) {
    let sheet = student.sheet;
    let headings = tables(&sheet.key).remove(0).remove(0);
    let has_domains = student.says("Begin from the printed domains");
    let start = if has_domains { printed_start(student, &pictured()) } else { student.set_up() };
    let search = student.search(&start);
    let changed = |node: &Node, var: Var| {
        let is_unasked = node.is_dead_end && student.says("At a dead end, write no domains");
        let has_changed = var != node.var && node.after.domains[&var] != node.before.domains[&var];
        (has_changed && !is_unasked).then(|| student.domain(node.after.domains[&var]))
    };
    let row = |node: &Node| {
        let mut row = vec![student.problem.assignment(node.var, node.value)];
        if headings[1] == "clashes with" {
            row.push(student.problem.names(node.clashes.iter().copied()).join(", "));
            return row;
        }
        if headings[1] == "domains that change" {
            let named = |var| Some(format!("{}: {}", student.problem.name(var), changed(node, var)?));
            row.push(start.open().into_iter().filter_map(named).collect::<Vec<_>>().join("; "));
        } else if has_domains {
            row.extend(start.open().into_iter().map(|var| changed(node, var).unwrap_or_default()));
        }
        row.push(if node.is_dead_end { "yes" } else { "" }.to_owned());
        row
    };
    let mut key = sheet.key_rows();
    key.retain(|row| row[0] != "start");
    assert_same(&search.nodes.iter().map(row).collect(), &key);
    if student.says("Stop after ") {
        return;
    }
    assert_eq!(sheet.total("Assignments"), Some(search.nodes.len().to_string()));
    assert_eq!(sheet.total("Backtracks"), Some(search.backtracks.to_string()));
    let key = plain(&sheet.key).replace([' ', '/', ','], "");
    for solution in &search.solutions {
        let written = solution.domains.iter().map(|(&var, &value)| match student.problem.board() {
            Some(_) => student.domain(value),
            None => format!("{}={}", student.problem.name(var), student.domain(value)),
        });
        assert!(key.contains(&written.collect::<String>()), "the key lacks a solution");
    }
}

pub fn mark_crossout(student: &Student) {
    let sheet = student.sheet;
    let headings = tables(&sheet.sheet).remove(0).remove(0);
    let key = sheet.key_rows();
    let vars = student.start().open();
    let mut state = student.set_up();
    for (column, heading) in headings.iter().enumerate().skip(1) {
        assert!(column == 1 || state.empty().is_none(), "a column follows a dead end");
        if let Some(number) = heading.strip_prefix("after assignment ") {
            let var = student.next_var(&state).unwrap();
            let value = student.values(var, &state)[0];
            assert_eq!(sheet.total(&format!("Assignment {number}")), Some(student.problem.assignment(var, value)));
            state = student.assign(var, value, &state).after;
        } else if let [(var, value)] = student.assignments(heading)[..] {
            state = student.assign(var, value, &state).after;
        }
        if state.empty().is_some() && (student.cascades() || heading.starts_with("before")) {
            assert!(sheet.key.contains("so accept any"), "the key hides that there are other answers");
            continue;
        }
        let written = vars.iter().map(|var| vec![student.domain(state.domains[var]).replace('∅', "")]);
        let keyed = key.iter().map(|row| vec![row[column].trim_start_matches("= ").to_owned()]);
        assert_same(&written.collect(), &keyed.collect());
    }
    let verdict = if state.empty().is_some() { "yes" } else { "no" };
    assert_eq!(sheet.total("Is a domain empty at the end?").as_deref(), Some(verdict));
}

/// An arc as the student reads its name: its variable, and the number of its constraint.
type Arc = (Var, usize);

fn arc_named(student: &Student, name: &str) -> Arc {
    let (from, rest) = name.split_once(" → ").unwrap();
    let (into, which) = rest.split_once(" (").unwrap_or((rest, ""));
    let (which, number) = which.split_once(", no. ").unwrap_or((which, ""));
    let var = student.problem.var_named(from).unwrap();
    let mut scope: Vec<Var> = into.split(", ").map(|name| student.problem.var_named(name).unwrap()).collect();
    scope.push(var);
    let fits = |constraint: &Constraint| {
        let caption = constraint.id.map_or("all differ".to_owned(), |id| student.problem.caption(id));
        let bare = |text: &str| text.replace([' ', '{', '}', ')', '\\'], "");
        let is_named = which.is_empty() || bare(which) == bare(&caption);
        let others = constraint.scope.iter().filter(|&&other| other != var);
        is_named && constraint.has(var) && others.eq(&scope[..scope.len() - 1])
    };
    let mut found: Vec<usize> = (0..student.constraints.len()).filter(|&at| fits(&student.constraints[at])).collect();
    // On a board, a sign says all that its line says of the two cells.
    if student.problem.board().is_some() && found.len() > 1 {
        found.retain(|&at| student.constraints[at].id.is_some());
    }
    // Constraints that are written alike are numbered.
    if let Ok(number) = number.trim_end_matches(')').parse::<usize>() {
        found = vec![found[number - 1]];
    }
    assert_eq!(found.len(), 1, "which arc is {name}?");
    (var, found[0])
}

fn arcs_named(student: &Student, list: &str) -> Vec<Arc> {
    let names = list.trim_end_matches('.').split("; ").filter(|name| name.contains('→'));
    names.map(|name| arc_named(student, name)).collect()
}

/// `state` is what the picture shows.
pub fn mark_arcs(student: &Student, mut state: State) {
    let sheet = student.sheet;
    let constraints = &student.constraints;
    let has_sign = |pair: &Constraint| {
        constraints.iter().any(|sign| sign.id.is_some() && pair.scope.iter().all(|&var| sign.has(var)))
    };
    let has_arcs =
        |at: &usize| constraints[*at].id.is_some() || student.problem.board().is_none() || !has_sign(&constraints[*at]);
    let open = state.open();
    let arcs_from = |var: Var| (0..constraints.len()).filter(has_arcs).map(move |at| (var, at));
    let mut all: Vec<Arc> = open.iter().copied().flat_map(arcs_from).collect();
    all.retain(|&(var, at)| constraints[at].has(var));

    let mut queue = arcs_named(student, &sheet.rule("The first queue"));
    let order = if student.says("earliest in the first queue") {
        Some(queue.clone())
    } else if student.says("earliest in the order of arcs") {
        Some(arcs_named(student, &sheet.rule("The order of arcs")))
    } else {
        assert!(student.says("Always take the arc at the front"), "the sheet does not say which arc is next");
        None
    };
    let limit = between(&sheet.rule("Your task"), "Stop after ", " arc").map_or(500, |limit| limit.parse().unwrap());
    let mut key = sheet.key_rows().into_iter();
    for _ in 0..limit {
        if queue.is_empty() || state.empty().is_some() {
            break;
        }
        if let Some(order) = &order {
            queue.sort_by_key(|arc| order.iter().position(|listed| listed == arc).unwrap());
        }
        let (var, at) = queue.remove(0);
        let removed = student.unsupported(&constraints[at], var, &state);
        state.domains.insert(var, state.domains[&var] - removed);
        let is_left_out = match constraints[at].scope.len() {
            2 => student.says("Leave out Y → X"),
            _ => student.says("all arcs of the constraint on three or more"),
        };
        let is_due = |arc: &Arc| {
            arc.0 != var && constraints[arc.1].has(var) && !(is_left_out && arc.1 == at) && !queue.contains(arc)
        };
        let adds = !removed.is_empty() && state.empty().is_none();
        let added: Vec<Arc> = if adds { all.iter().copied().filter(is_due).collect() } else { Vec::new() };

        let row = key.next().expect("the key stops too soon");
        let keyed = if row[1] == "–" { Domain::EMPTY } else { student.read_domain(&row[1]) };
        assert!(arc_named(student, &row[0]) == (var, at) && keyed == removed, "{row:?}");
        assert!(arcs_named(student, &row[2]) == added, "{row:?}");
        assert_eq!(row[2] == "wipe-out", state.empty().is_some());
        queue.extend(added);
    }
    assert_eq!(key.next(), None);
    for var in open {
        if let Some(keyed) = sheet.total(&format!("{} at the end", student.problem.name(var))) {
            assert_eq!(keyed.replace(',', ""), student.domain(state.domains[&var]));
        }
    }
}

pub fn mark_repair(student: &Student) {
    assert!(student.says("its present value too, and write every value that ties"));
    let printed = tables(&student.sheet.sheet).remove(0).split_off(1);
    let start: Vec<_> = printed.iter().flat_map(|row| student.assignments(&row[0])).collect();
    let state = start.iter().fold(student.start(), |state, &(var, value)| state.with(var, value));
    let mut rows = Rows::new();
    for &(var, value) in &start {
        let cost = |value| student.conflicts(var, &state.with(var, value));
        let mut row = vec![student.problem.assignment(var, value), cost(value).to_string()];
        let values = student.csp.declared[var];
        let fewest = values.into_iter().map(cost).min().unwrap();
        let best = values.into_iter().filter(|&other| cost(other) == fewest).collect();
        row.extend(if cost(value) > 0 { [student.domain(best), fewest.to_string()] } else { Default::default() });
        rows.push(row);
    }
    assert_same(&rows, &student.sheet.key_rows());
    let is_broken = |own: &&Constraint| !student.unsupported(own, own.scope[0], &state).is_empty();
    let broken = student.constraints.iter().filter(is_broken).count();
    assert_eq!(student.sheet.total("Broken in all"), Some(broken.to_string()));
}
