//! The tutorial, done as it is written.

use super::*;

/// Replaces a diff's `-` and context lines with its context and `+` lines, in the file that each `---` names.
fn apply(desk: &Desk, diff: &str) {
    for part in diff.split("--- ").skip(1) {
        let (file, lines) = part.split_once('\n').unwrap();
        let side = |mark: char| -> String {
            lines
                .lines()
                .filter_map(|line| line.strip_prefix([mark, ' ']))
                .flat_map(|line| [line, "\n"])
                .collect()
        };
        assert!(desk.read(file).contains(&side('-')), "{file} lacks {}", side('-'));
        desk.write(file, &desk.read(file).replace(&side('-'), &side('+')));
    }
}

#[test]
fn every_command_exits_and_prints_as_the_tutorial_says() {
    let desk = Desk::new();
    let mut printed = String::new();
    let mut commands = 0;
    for block in include_str!("../../docs/guide/write-a-scenario.md").split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", lines) => {
                for line in lines.lines() {
                    let (command, code) = line.split_once("# exits ").unwrap_or((line, "0"));
                    let output = desk
                        .exact_command(command.trim().strip_prefix("sandtable ").unwrap())
                        .output()
                        .unwrap();
                    printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
                    assert_eq!(output.status.code(), code.parse().ok(), "{line}: {printed}");
                    commands += 1;
                }
            }
            ("text", lines) => {
                lines.lines().for_each(|line| assert!(printed.contains(line), "no `{line}` in\n{printed}"))
            }
            ("diff", diff) => apply(&desk, diff),
            (_, text) => desk.write(&text.lines().next().unwrap()[2..], text),
        }
    }
    assert_eq!(commands, 14);
}
