//! The single files that options name, and errors as JSON.

use super::*;

const SUITE: &str = "format = 1\n[[case]]\nname = \"a\"\nscenario = \"s/scenario.toml\"\nplayouts = 5\n";

/// Each ends with the option that names its file, and comes with how that file starts.
const WRITERS: [(&str, &str); 6] = [
    ("check suite.toml --junit", "<?xml"),
    ("check suite.toml --markdown", "## Passed"),
    ("show s --map", "<svg"),
    ("replay s --playout 0 --chance-playouts 2 --html", "<!doctype html>"),
    ("replay s --playout 0 --at-turn 1 --save-position", "format = 1"),
    ("train s --side invader -n 560 --save", "# Written by `sandtable train`"),
];

fn with_suite() -> Desk {
    let desk = Desk::new();
    desk.text("new s --system firestorm");
    desk.write("suite.toml", SUITE);
    desk.text("check suite.toml --update");
    desk
}

#[test]
fn no_output_replaces_an_input_even_by_force() {
    let desk = with_suite();
    fs::hard_link(desk.path("s/sectors.csv"), desk.path("alias.svg")).unwrap();
    let before = folders::contents(&desk.path(""));
    for (writer, _) in WRITERS {
        for input in ["s/scenario.toml", "s/../s/garrison.csv --force", "alias.svg --force"] {
            assert!(
                desk.exits(&format!("{writer} {input}"), 2).contains("it is an input"),
                "{writer} {input}"
            );
        }
    }
    for input in ["suite.toml", "suite.baseline.json"] {
        assert!(
            desk.exits(&format!("check suite.toml --junit {input} --force"), 2).contains("it is an input")
        );
    }
    assert!(
        desk.exits("check suite.toml --junit a --markdown ./a", 2).contains("writes something else there")
    );
    assert!(folders::contents(&desk.path("")) == before);
}

#[test]
fn an_output_replaces_only_its_own_kind_as_it_was_written() {
    let desk = with_suite();
    let file = "new/folder/out.svg";
    for (at, (writer, start)) in WRITERS.into_iter().enumerate() {
        let line = format!("{writer} {file}");
        if at > 0 {
            assert!(desk.exits(&line, 2).contains("did not write what is there"), "{line}");
            fs::remove_dir_all(desk.path("new")).unwrap();
        }
        desk.text(&line);
        let written = desk.read(file);
        assert!(written.starts_with(start), "{line}");
        desk.write(file, &written.replace('\n', "\r\n"));
        desk.text(&line);
        for edited in [written.replacen('\n', "\n\n# mine\n", 1), format!("{written}mine\n")] {
            desk.write(file, &edited);
            assert!(desk.exits(&line, 2).contains("edited since"), "{line}");
            assert_eq!(desk.read(file), edited);
        }
        desk.text(&format!("{line} --force"));
        assert!(!desk.read(file).ends_with("mine\n"));
    }
    let again = format!("{} {file} --policy invader={file}", WRITERS[5].0);
    assert!(desk.exits(&again, 2).contains("it is an input"));
    desk.text(&format!("{again} --force"));
}

#[test]
#[cfg(unix)]
fn an_output_goes_through_standard_output_a_pipe_and_a_link() {
    let desk = with_suite();
    assert!(Command::new("mkfifo").arg(desk.path("pipe")).status().unwrap().success());
    std::os::unix::fs::symlink("real/file.svg", desk.path("link.svg")).unwrap();
    for (writer, start) in WRITERS {
        assert!(desk.text(&format!("{writer} -")).starts_with(start), "{writer}");
        assert!(desk.exits(&format!("{writer} - --json"), 2).contains("standard output takes one document"));

        let pipe = desk.path("pipe");
        let reader = std::thread::spawn(|| fs::read_to_string(pipe).unwrap());
        desk.text(&format!("{writer} pipe"));
        assert!(reader.join().unwrap().starts_with(start), "{writer}");

        desk.text(&format!("{writer} link.svg"));
        assert!(desk.path("link.svg").is_symlink() && desk.read("real/file.svg").starts_with(start));
        fs::remove_file(desk.path("real/file.svg")).unwrap();
    }
    assert!(!desk.path("-").exists());
    let sent = fs::File::create(desk.path("sent.xml")).unwrap();
    assert!(
        desk.command("check suite.toml --junit /dev/stdout").stdout(sent).output().unwrap().status.success()
    );
    assert!(desk.read("sent.xml").starts_with("<?xml") && desk.read("sent.xml").ends_with("</testsuites>\n"));
}

#[test]
fn the_step_summary_is_added_to() {
    let desk = with_suite();
    desk.write("steps.md", "# Build\n");
    for _ in 0..2 {
        let mut check = desk.command("check suite.toml --markdown steps.md");
        assert!(check.env("GITHUB_STEP_SUMMARY", desk.path("steps.md")).output().unwrap().status.success());
    }
    let summary = desk.read("steps.md");
    assert!(
        summary.starts_with("# Build\n## Passed") && summary.matches("## Passed").count() == 2,
        "{summary}"
    );
}

#[test]
#[cfg(unix)]
fn an_interrupted_training_is_saved_beside_a_finished_one() {
    let desk = with_suite();
    desk.text(&format!("{} p.toml", WRITERS[5].0));
    let finished = desk.read("p.toml");
    // It reads its scenario only once it is catching signals.
    assert!(Command::new("mkfifo").arg(desk.path("gate.csv")).status().unwrap().success());
    desk.write("gated.toml", "format = 1\ninclude = \"s\"\nsectors.include = \"gate.csv\"\n");
    let child = desk.start("train gated.toml --side invader -n 1e9 --save p.toml --json");
    let gate = fs::File::options().write(true).open(desk.path("gate.csv")).unwrap();
    fs::copy(desk.path("s/sectors.csv"), desk.path("plain.csv")).unwrap();
    fs::rename(desk.path("plain.csv"), desk.path("gate.csv")).unwrap();
    std::io::Write::write_all(&mut { gate }, desk.read("s/sectors.csv").as_bytes()).unwrap();
    assert_eq!(interrupted(child)["stopped"], "interrupt");
    assert_eq!(desk.read("p.toml"), finished);
    desk.text("run s -n 5 --policy invader=p.interrupted-1.toml --out a");
}

#[test]
fn with_json_an_error_is_the_one_document() {
    let desk = with_suite();
    desk.write("bad.toml", "format = 1\ninclude = \"s\"\n\ntitel = \"A slip\"\n");
    let error = |line: &str| {
        let output = desk.output(&format!("{line} --json"));
        let error = serde_json::from_slice::<Value>(&output.stdout).unwrap()["error"].clone();
        assert_eq!((output.status.code(), &error["exit_code"]), (Some(2), &json!(2)), "{line}");
        assert!(String::from_utf8(output.stderr).unwrap().contains(error["message"].as_str().unwrap()));
        error
    };
    for command in ["run", "show", "compare", "replay --playout 0", "tournament", "sensitivity"] {
        let fault = &error(&format!("{command} bad.toml"))["faults"][0];
        assert_eq!(
            [&fault["file"], &fault["line"], &fault["path"]],
            [&json!("bad.toml"), &json!(4), &json!("titel")]
        );
    }
    assert_eq!(error("run s -n 10.000")["kind"], "usage");
    assert_eq!(error("run s --out suite.toml")["kind"], "output");
    assert_eq!(error("merge here there --out all")["faults"].as_array().unwrap().len(), 2);
}
