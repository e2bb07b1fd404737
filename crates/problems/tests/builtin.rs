//! What every built-in problem must do, so that a new one is tested by being listed.

use std::time::Duration;

use twotone_format::{Size, seeded};
use twotone_judge::program::{Ending, Interrupt, Run, Start};
use twotone_judge::search::{Inputs, Options, Runner, Search, draw};
use twotone_judge::{Case, Suspect};
use twotone_problems::{Advice, Block, Builtin, Method, all, find};
use twotone_text::{Lang, Reader, Result};

fn problems() -> impl Iterator<Item = &'static dyn Builtin> {
    all().iter().map(Box::as_ref)
}

/// So many tiny, medium and largest inputs, each with its index.
fn sizes(counts: [u64; 3]) -> impl Iterator<Item = (Size, u64)> {
    let sizes = [Size::Tiny, Size::Medium, Size::Max].into_iter().zip(counts);
    sizes.flat_map(|(size, count)| (0..count).map(move |index| (size, index)))
}

/// The examples, many small inputs and a few at the limits.
fn inputs(problem: &dyn Builtin) -> impl Iterator<Item = Case> {
    let examples =
        problem.samples().into_iter().map(|it| Case { origin: "sample", input: it.input });
    let thin = (0..60).map(|at| problem.thin_shape(at, &mut seeded(1, at)).unwrap());
    examples.chain(thin).chain(
        sizes([300, 60, 5])
            .map(|(size, at)| draw(problem, size, at, &mut seeded(1, at)).unwrap().unwrap()),
    )
}

#[test]
fn every_name_finds_its_own_problem() {
    for problem in problems() {
        for name in problem.facts().names() {
            assert_eq!(find(&name.to_uppercase()).unwrap().key(), problem.key());
        }
    }
}

#[test]
fn every_input_is_valid_and_both_methods_answer_it() {
    for problem in problems() {
        for Case { origin, input } in inputs(problem) {
            let name = format!("{} {origin}", problem.key());
            assert!(problem.clean(&input).expect(&name) == input, "{name}");
            for method in [Method::Fast, Method::Plain] {
                let answer = problem.solve(&mut Reader::from_text(&input), method).unwrap().text();
                let fault = problem.refute(&mut Reader::from_text(&input), &answer, Lang::En);
                assert_eq!(fault.unwrap(), None, "{name} {method:?}");
            }
        }
    }
}

#[test]
fn the_first_shape_at_the_limits_is_decided_in_the_last_place() {
    let first =
        |name| find(name).unwrap().shape(0, Size::Max, &mut seeded(1, 0)).unwrap().unwrap().input;
    let room = first("spread");
    assert!(room.starts_with("1000 1000 100000\n") && room.ends_with("\n1000 1000\n"));
    let answer = find("xor").unwrap().solve(&mut Reader::from_text(&first("xor")), Method::Fast);
    assert_eq!(answer.unwrap().text(), format!("TAK\n{}500\n", "1 ".repeat(499)));
}

#[test]
fn balance_shapes_break_just_what_they_are_named_for() {
    let problem = find("balance").unwrap();
    for Case { origin, input } in inputs(problem) {
        let evidence = problem.explain(&mut Reader::from_text(&input), Lang::En).unwrap().evidence;
        let found = evidence["violations"].as_array().unwrap();
        let counts =
            ["unbalanced", "run"].map(|kind| found.iter().filter(|it| it["kind"] == kind).count());
        match origin {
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
    for problem in problems() {
        let facts = problem.facts();
        let advice = problem.known_mistakes().into_iter().flat_map(|it| [it.mistake, it.remedy]);
        let fixed = [facts.title, facts.statement, facts.input, facts.output, facts.idea];
        for words in advice.chain(fixed) {
            assert!(
                is_korean(words.in_lang(Lang::Ko)) && words.in_lang(Lang::En).is_ascii(),
                "{words:?}"
            );
        }
        for (Case { input, .. }, lang) in
            inputs(problem).zip([Lang::En, Lang::Ko].into_iter().cycle())
        {
            let explanation = problem.explain(&mut Reader::from_text(&input), lang).unwrap();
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

fn models(problem: &'static dyn Builtin) -> Vec<Box<dyn Suspect>> {
    // The output gives `starting-minimum-too-low` the minimum to start from.
    problem.suspects(&problem.samples()[0].input, "31")
}

#[test]
fn the_shapes_catch_every_model_on_many_seeds() {
    for (problem, seed) in problems().flat_map(|problem| (0..20).map(move |seed| (problem, seed))) {
        let mut uncaught = models(problem);
        for (size, index) in sizes([300, 50, 40]) {
            if uncaught.is_empty() {
                break;
            }
            let Case { input, .. } =
                problem.shape(index, size, &mut seeded(seed, index)).unwrap().unwrap();
            let is_right = |output: String| {
                problem.refute(&mut Reader::from_text(&input), &output, Lang::En) == Ok(None)
            };
            uncaught.retain(|model| model.prints(&input).is_none_or(is_right));
        }
        let names: Vec<_> = uncaught.iter().map(|model| model.mistake()).collect();
        assert_eq!(names, [""; 0], "{} with seed {seed}", problem.key());
    }
}

/// A program that follows one model, and is right wherever that is silent.
struct Modelled {
    problem: &'static dyn Builtin,
    index: usize,
}

impl Runner for Modelled {
    fn run_on(&self, input: &str, _: Start) -> Result<Run> {
        let stdout = match models(self.problem)[self.index].prints(input) {
            Some(text) => text.into(),
            None => self.problem.solve(&mut Reader::from_text(input), Method::Fast)?.text().into(),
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
    let options = &Options {
        seed: 1,
        cases: 2_000,
        budget: Duration::MAX,
        jobs: 1,
        inputs: Inputs::All(Vec::new()),
        shrink: true,
        start: Start::Warm,
        lang: Lang::En,
    };
    let interrupt = &Interrupt::default();
    for problem in problems() {
        for Advice { id, .. } in problem.known_mistakes() {
            let mut forms =
                models(problem).into_iter().enumerate().filter(|(_, it)| it.mistake() == *id);
            let named = forms.find_map(|(index, _)| {
                let runner = &Modelled { problem, index };
                let search = Search { problem, runner, options, interrupt, progress: &|_| () };
                search.run().unwrap().failure?.mistake
            });
            assert_eq!(named, Some(*id), "{}", problem.key());
        }
    }
}
