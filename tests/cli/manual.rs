//! The manual: its examples, done as they are written, and its links.

use super::*;
use std::path::Path;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let each = paths.flat_map(|path| if path.is_dir() { pages_in(&path) } else { vec![path] });
    each.filter(|path| path.extension().is_some_and(|ending| ending == "md")).collect()
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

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

/// Runs each `sh` block, and looks for each `text` block in what the last command printed. A block of TOML or CSV is a
/// file, which its first line names.
fn follow(desk: &Desk, page: &str) {
    let mut printed = String::new();
    let text = fs::read_to_string(Path::new(ROOT).join(format!("docs/guide/{page}.md"))).unwrap();
    for block in text.split("```").skip(1).step_by(2) {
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
                }
            }
            ("text", lines) => {
                lines.lines().for_each(|line| assert!(printed.contains(line), "no `{line}` in\n{printed}"))
            }
            ("diff", diff) => apply(desk, diff),
            ("toml" | "csv", text) => desk.write(&text.lines().next().unwrap()[2..], text),
            // These need a scheduler, or GitHub.
            (language, _) => assert!(["console", "yaml"].contains(&language), "{page}: {language}"),
        }
    }
    assert!(!printed.is_empty(), "{page}");
}

#[test]
fn the_guide_reads_a_verdict_writes_a_scenario_and_splits_a_run_as_it_says() {
    ["read-a-verdict", "write-a-scenario", "go-to-a-cluster"]
        .iter()
        .for_each(|page| follow(&Desk::new(), page));
}

/// These pages have one scenario, so they share a cache.
#[test]
fn the_guide_evens_prices_calibrates_and_guards_as_it_says() {
    let mut desk = Desk::new();
    for page in ["even-it", "price-a-variant", "use-playtests", "guard-it-in-ci"] {
        follow(&desk, page);
        desk.0 = tempfile::tempdir().unwrap();
    }
}

#[test]
fn the_readme_shows_what_its_run_prints() {
    let shown =
        include_str!("../../README.md").split_once("$ sandtable ").unwrap().1.split_once("```").unwrap().0;
    let (line, lines) = shown.split_once('\n').unwrap();
    let printed = String::from_utf8(Desk::new().exact_command(line).output().unwrap().stdout).unwrap();
    lines
        .lines()
        .filter(|&line| line != "...")
        .for_each(|line| assert!(printed.contains(line), "no `{line}` in\n{printed}"));
}

#[test]
fn the_guide_is_at_most_6000_words() {
    let words = |page: &PathBuf| fs::read_to_string(page).unwrap().split_whitespace().count();
    assert!(pages_in(&Path::new(ROOT).join("docs/guide")).iter().map(words).sum::<usize>() <= 6000);
}

/// As GitHub makes them of the headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_somewhere() {
    let root = Path::new(ROOT);
    let top = ["README.md", "CHANGELOG.md"].map(|name| root.join(name));
    let mut broken = Vec::new();
    for page in [pages_in(&root.join("docs")), pages_in(&root.join("reports")), top.into()].concat() {
        let text = prose(&page);
        let links = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if !target.exists() || !anchor.is_empty() && !anchors(&target).iter().any(|known| known == anchor)
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}
