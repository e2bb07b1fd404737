//! What goes into a run, and each way in which it can end.

use std::hint::black_box;
use std::thread;
use std::time::Duration;

use twotone_exec::{Argument, Ending, Request, signal_name};

use crate::support::*;

const SHORT: Duration = Duration::from_millis(50);

#[test]
fn each_thread_gets_the_output_for_its_own_input() {
    isolated(|| {
        let scripted = &scripted();
        thread::scope(|scope| {
            for start in STARTS.repeat(2) {
                scope.spawn(move || {
                    for copies in [30_000, 0, 1, 500, 2].repeat(10) {
                        let input = format!("{:?}", thread::current().id()).repeat(copies);
                        let arguments = &[Argument::Word("echo")];
                        let request =
                            Request { input: input.as_bytes(), arguments, start, time: None };
                        assert!(printed(scripted.run(&request).unwrap()) == input);
                    }
                });
            }
        });
        assert!(scripted.can_start_warm());
    });
}

#[test]
fn input_is_a_regular_file_and_the_stack_is_large() {
    isolated(|| {
        let scripted = scripted();
        for start in STARTS {
            assert_eq!(printed(run_with(&scripted, start, &["measure"])), "5");
            assert_eq!(printed(run_with(&scripted, start, &["recurse"])), "20000");
        }
    });
}

#[test]
fn arguments_are_words_or_files() {
    isolated(|| {
        let scripted = scripted();
        for start in STARTS {
            for (word, contents) in [("흑 '백'", "a long file"), ("", "short")] {
                let file = Argument::File(contents.as_bytes());
                let arguments = &[Argument::Word("join"), Argument::Word(word), file];
                let run =
                    scripted.run(&Request { input: b"", arguments, start, time: None }).unwrap();
                assert_eq!(printed(run), format!("{word} {contents}"));
            }
        }
        assert!(scripted.can_start_warm());
    });
}

#[test]
fn exit_codes_and_signals_are_told_apart() {
    isolated(|| {
        let scripted = scripted();
        for start in STARTS {
            assert_eq!(run_with(&scripted, start, &["exit", "43"]).ending, Ending::Exited(43));
            let Ending::Signalled(signal) = run_with(&scripted, start, &["abort"]).ending else {
                panic!()
            };
            assert_eq!(signal_name(signal), "SIGABRT");
        }
    });
}

#[test]
fn spinning_and_sleeping_both_run_out_of_time() {
    isolated(|| {
        let scripted = scripted();
        for start in STARTS {
            for arguments in [&["spin"][..], &["delegate", "spin"], &["sleep"]] {
                let run = run_within(&scripted, start, arguments, Some(SHORT));
                assert_eq!(run.ending, Ending::TimeLimit, "{arguments:?}");
                assert_eq!(run.cpu > SHORT, arguments.contains(&"spin"), "{arguments:?}");
                assert_eq!(String::from_utf8_lossy(&run.stderr), "", "{arguments:?}");
            }
        }
    });
}

#[test]
fn a_hog_is_stopped_long_before_it_is_full() {
    isolated(|| {
        let scripted = scripted();
        for start in STARTS {
            for arguments in [&["hog", "86"][..], &["hog", "2000"], &["delegate", "hog", "2000"]] {
                let run = run_with(&scripted, start, arguments);
                assert_eq!(run.ending, Ending::MemoryLimit, "{arguments:?}");
                assert!(run.peak_memory_kb < 1500 << 10, "{arguments:?}");
            }
        }
    });
}

#[test]
fn memory_is_the_programs_own() {
    isolated(|| {
        let _large_parent = black_box(vec![1_u8; 100 << 20]);
        let scripted = scripted();
        for start in STARTS {
            for (megabytes, expected) in [("40", 40..56), ("1", 1..16)] {
                let peak = run_with(&scripted, start, &["hog", megabytes]).peak_memory_kb >> 10;
                assert!(expected.contains(&peak), "{peak} MB");
            }
        }
    });
}

#[test]
fn output_is_capped_and_standard_error_keeps_its_end() {
    isolated(|| {
        let scripted = scripted();
        for start in STARTS {
            let flood = run_with(&scripted, start, &["flood"]);
            assert_eq!((flood.ending, flood.stdout.len()), (Ending::OutputLimit, 80 << 20));

            let chatter = run_with(&scripted, start, &["chatter"]);
            assert_eq!((chatter.ending, chatter.stderr.len()), (SUCCESS, 64 << 10));
            assert!(chatter.stderr.ends_with(b"debug the end"));

            let next = run_with(&scripted, start, &["echo"]);
            assert_eq!([text(&next.stdout), text(&next.stderr)], ["input", ""]);
        }
    });
}
