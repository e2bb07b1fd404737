//! What every built-in problem must do, so that a new one is tested by being listed.

mod oracle;

use std::time::Duration;

use twotone_builtin::{ALL, Block, Builtin, Reader, find};
use twotone_exec::{Ending, Interrupt, Run, Start};
use twotone_format::{Size, seeded};
use twotone_problem::{Call, Case, Origin};
use twotone_search::{Budget, Examiner, Inputs, Options, Runner, Session, draw, search};
use twotone_text::{Lang, Result};
use twotone_why::{History, MistakeModel, known_mistake};

/// So many tiny, medium and largest inputs, each with its index.
fn sizes(counts: [u64; 3]) -> impl Iterator<Item = (Size, u64)> {
    let sizes = [Size::Tiny, Size::Medium, Size::Max].into_iter().zip(counts);
    sizes.flat_map(|(size, count)| (0..count).map(move |index| (size, index)))
}

/// The examples, many small inputs and a few at the limits.
fn inputs(builtin: &'static Builtin) -> Vec<Case> {
    let (problem, interrupt) = (builtin.problem(), Interrupt::default());
    let session = Session::new(&problem, Start::Warm, Lang::En, &interrupt);
    let examples = problem
        .tests
        .read()
        .unwrap()
        .into_iter()
        .map(|it| Case { origin: Origin::Sample, input: it.input.read().unwrap() });
    let thin = (0..60).flat_map(|at| problem.generators[0].generate_thin(at, &mut seeded(1, at)));
    let drawn = sizes([300, 60, 5])
        .flat_map(|(size, at)| draw(&session, size, at, &mut seeded(1, at)).unwrap());
    examples.chain(thin).chain(drawn).collect()
}

#[test]
fn every_name_finds_its_own_problem() {
    for problem in ALL {
        for name in problem.facts.names() {
            assert_eq!(find(&name.to_uppercase()).unwrap().facts.name, problem.facts.name);
        }
    }
}

#[test]
fn every_input_is_valid_and_both_methods_answer_it() {
    for builtin in ALL {
        let (problem, name) = (builtin.problem(), builtin.facts.name);
        for Case { origin, input } in inputs(builtin) {
            assert!(problem.clean(&input).unwrap() == input, "{name} {origin:?}");
            for solve in [builtin.solve_fast, builtin.solve_plain] {
                let answer = solve(&mut Reader::from_text(&input)).unwrap().text();
                assert!(oracle::is_right(name, &input, &answer), "{name} {origin:?}");
                assert_eq!(
                    builtin.check(&mut Reader::from_text(&input), &answer, Lang::En),
                    Ok(None)
                );
            }
        }
    }
}

#[test]
fn the_first_shape_at_the_limits_is_decided_in_the_last_place() {
    let first = |name| {
        let shapes = &find(name).unwrap().problem().generators[0];
        shapes.generate(Size::Max, 0, &mut seeded(1, 0), Call::default()).unwrap().input
    };
    let room = first("spread");
    assert!(room.starts_with("1000 1000 100000\n") && room.ends_with("\n1000 1000\n"));
    let answer = (find("xor").unwrap().solve_fast)(&mut Reader::from_text(&first("xor")));
    assert_eq!(answer.unwrap().text(), format!("TAK\n{}500\n", "1 ".repeat(499)));
}

#[test]
fn balance_shapes_break_just_what_they_are_named_for() {
    let problem = find("balance").unwrap();
    for Case { origin, input } in inputs(problem) {
        let evidence =
            (problem.explain)(&mut Reader::from_text(&input), Lang::En).unwrap().evidence;
        let found = evidence["violations"].as_array().unwrap();
        let counts =
            ["unbalanced", "run"].map(|kind| found.iter().filter(|it| it["kind"] == kind).count());
        match origin.name() {
            "valid" | "valid-with-equal-lines" => assert_eq!(counts, [0, 0], "{input}"),
            "one-run" => assert_eq!(counts, [0, 1], "{input}"),
            "two-lines-unbalanced" => assert_eq!(counts, [2, 0], "{input}"),
            _ => {}
        }
    }
}

fn is_korean(text: &str) -> bool {
    text.contains(|letter| ('가'..='힣').contains(&letter))
}

#[test]
fn every_sentence_comes_in_both_languages() {
    for problem in ALL {
        let facts = problem.facts;
        let advice = problem.mistakes.advice().into_iter().map(|(_, advice)| advice);
        let fixed = [facts.title, facts.statement, facts.input, facts.output, facts.idea];
        for words in advice.chain(fixed) {
            assert!(
                is_korean(words.in_lang(Lang::Ko)) && words.in_lang(Lang::En).is_ascii(),
                "{words:?}"
            );
        }
        for (Case { input, .. }, lang) in
            inputs(problem).into_iter().zip([Lang::En, Lang::Ko].into_iter().cycle())
        {
            let explanation = (problem.explain)(&mut Reader::from_text(&input), lang).unwrap();
            let sentences = explanation.blocks.into_iter().flat_map(|block| match block {
                Block::Text(text) => vec![text],
                Block::List(items) => items,
                Block::Pictures(_) => Vec::new(),
            });
            for sentence in sentences.chain([explanation.headline]) {
                assert_eq!(is_korean(&sentence), lang == Lang::Ko, "{sentence}");
            }
        }
    }
}

fn models(builtin: &Builtin, sample: &str) -> Vec<Box<dyn MistakeModel>> {
    // The output gives `starting-minimum-too-low` the minimum to start from.
    builtin.mistakes.models(sample, "31")
}

#[test]
fn the_shapes_catch_every_model_on_many_seeds() {
    for (builtin, seed) in ALL.into_iter().flat_map(|it| (0..20).map(move |seed| (it, seed))) {
        let problem = builtin.problem();
        let mut uncaught = models(builtin, &problem.tests.read().unwrap()[0].input.read().unwrap());
        for (size, index) in sizes([300, 50, 40]) {
            if uncaught.is_empty() {
                break;
            }
            let Case { input, .. } = problem.generators[0]
                .generate(size, index, &mut seeded(seed, index), Call::default())
                .unwrap();
            let is_right = |output: String| {
                builtin.check(&mut Reader::from_text(&input), &output, Lang::En) == Ok(None)
            };
            uncaught.retain(|model| model.prints(&input).is_none_or(is_right));
        }
        let names: Vec<_> = uncaught.iter().map(|model| model.mistake()).collect();
        assert_eq!(names, [""; 0], "{} with seed {seed}", problem.name);
    }
}

/// A program that follows one model, and is right wherever that is silent.
struct Modelled<'a>(&'a Builtin, &'a str, usize);

impl Runner for Modelled<'_> {
    fn run_on(&self, input: &str, _: Start) -> Result<Run> {
        let Self(builtin, sample, index) = *self;
        let stdout = match models(builtin, sample)[index].prints(input) {
            Some(text) => text.into(),
            None => (builtin.solve_fast)(&mut Reader::from_text(input))?.text().into(),
        };
        let (stderr, cpu, peak_memory_kb) = Default::default();
        Ok(Run { ending: Ending::Exited(0), stdout, stderr, cpu, peak_memory_kb })
    }

    fn has_warm_start(&self) -> bool {
        true
    }
}

#[test]
fn every_known_mistake_is_named_and_as_no_other() {
    let (budget, overtime, inputs) =
        (Budget { time: Duration::MAX, cases: 2_000 }, Duration::ZERO, Inputs::All(Vec::new()));
    let options = &Options { seed: 1, budget, overtime, jobs: 1, inputs, shrink: true };
    for builtin in ALL {
        let (problem, interrupt) = (builtin.problem(), Interrupt::default());
        let session =
            Session::new(&problem, Start::Warm, Lang::En, &interrupt).with_tests().unwrap();
        let sample = &problem.tests.read().unwrap()[0].input.read().unwrap();
        for (id, _) in builtin.mistakes.advice() {
            let mut forms = models(builtin, sample)
                .into_iter()
                .enumerate()
                .filter(|(_, it)| it.mistake() == id);
            let named = forms.find_map(|(index, _)| {
                let program = Modelled(builtin, sample, index);
                let history = History::new(&program);
                let examiner = Examiner::new(&session, &history);
                let failure = search(&examiner, options, &|_| ()).unwrap().failure?;
                let models = builtin
                    .mistakes
                    .models(&failure.case.input, str::from_utf8(&failure.run.stdout).unwrap());
                known_mistake(&examiner, &history, &failure, &models, options).unwrap()
            });
            assert_eq!(named, Some(id), "{}", problem.name);
        }
    }
}
