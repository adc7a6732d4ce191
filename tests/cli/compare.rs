//! `compare`.

use super::*;

const BRIGADE: &str = "raging-storm/brigade-stands-firm";

#[test]
fn arms_of_every_kind_keep_their_order_and_each_is_the_run_that_it_names() {
    let desk = Desk::new();
    desk.write("long+late.toml", &format!("format = 1\ninclude = \"{MICKS}\"\nclock.turns = 12"));
    let arms = ["clock.turns=10", "policy:british=random", "long+late.toml", "naval-gunfire+clock.turns=12"];
    let line = format!("compare {MICKS} --arm {} -n 300 --seed 4", arms.join(" --arm "));
    let result = desk.json(&format!("{line} --out a --threads 1"));
    assert_eq!(keys(&result), "format base arms effects");
    assert_eq!(keys(&result["arms"][0]), "name summary delta verdict playouts_to_settle price");
    assert_eq!(keys(&result["arms"][0]["delta"]), "score outcomes vp steps_lost objectives");

    let runs = [
        MICKS.to_owned(),
        format!("{MICKS} --policy british=random"),
        "long+late.toml".to_owned(),
        format!("{MICKS} --variant naval-gunfire --set clock.turns=12"),
    ];
    let again = desk.json(&format!("{line} --out b --threads 3"));
    for (at, (name, run)) in arms.iter().zip(runs).enumerate() {
        let arm = &result["arms"][at];
        let alone = desk.json(&format!("run {run} -n 300 --seed 4 --out c"));
        assert!(
            arm["name"] == *name
                && arm["summary"]["fingerprint"] == alone["fingerprint"]
                && arm["price"].is_null()
        );
        let change = alone["vp"]["mean"].as_f64().unwrap() - result["base"]["vp"]["mean"].as_f64().unwrap();
        assert!((arm["delta"]["vp"]["value"].as_f64().unwrap() - change).abs() < 1e-12);
        assert_eq!(arm["delta"], again["arms"][at]["delta"]);
    }
    assert_eq!([0, 1].map(|at| &result["arms"][at]["verdict"]), ["no difference", "favours german"]);
    // The first arm equals the base.
    assert!(
        desk.read("a/report.html").contains("Clock › turns</span>=10, this changes nothing: its inputs are")
    );
    let deltas = desk.table("a/deltas.csv");
    assert_eq!(numbers(&deltas, "change")[..deltas.height() / 4], vec![0.0; deltas.height() / 4]);
}

#[test]
fn without_arms_each_variant_is_one_and_is_priced_for_its_buyer() {
    let desk = Desk::new();
    let result = desk.json(&format!("compare {BRIGADE} -n 30 --out out"));
    let arms = result["arms"].as_array().unwrap();
    assert_eq!(
        arms.iter().map(|arm| &arm["price"]["printed"]).collect::<Vec<_>>(),
        [&json!(2), &Value::Null, &json!(2), &json!(4)]
    );
    // The change in the German total is what the buyer gains, less what he pays, with the sign of his side.
    for (arm, sign) in [(&arms[0], -1.0), (&arms[3], 1.0)] {
        let [change, fair, printed] =
            [&arm["delta"]["vp"]["value"], &arm["price"]["fair"]["value"], &arm["price"]["printed"]]
                .map(|number| number.as_f64().unwrap());
        assert!((change - sign * (fair - printed)).abs() < 1e-9 && arm["price"]["paid"]["rate"] == 1.0);
    }
    let page = desk.read("out/report.html");
    assert!(
        page.matches("<figure").count() == 2
            && page.contains("Shared dice narrowed")
            && page.contains("not applicable")
    );
}

#[test]
fn a_factorial_design_plays_every_combination_and_its_effects_are_those_of_the_arms() {
    let desk = Desk::new();
    let result = desk.json(&format!(
        "compare {MICKS} --factorial --arm clock.turns=6 --arm policy:british=random -n 100 --out out"
    ));
    assert_eq!(result["arms"][2]["name"], "clock.turns=6+policy:british=random");
    let [a, b, both] = [0, 1, 2].map(|at| result["arms"][at]["delta"]["vp"]["value"].as_f64().unwrap());
    for (at, expected) in [(a + both - b) / 2.0, (b + both - a) / 2.0, both - a - b].into_iter().enumerate() {
        assert!((result["effects"][at]["vp"]["value"].as_f64().unwrap() - expected).abs() < 1e-9, "{at}");
    }
}

#[test]
fn precision_applies_to_the_differences_and_one_playout_gives_finite_figures() {
    let desk = Desk::new();
    let equal = desk.json(&format!("compare {MICKS} --arm clock.turns=10 --precision 2 --out a"));
    assert!(equal["base"]["stopped"] == "precision" && equal["base"]["playouts"] == 250);
    let text =
        desk.text(&format!("compare {MICKS} --factorial --arm clock.turns=6 --arm elefants -n 1 --out b"));
    assert!(
        !["NaN", "inf"].iter().any(|word| text.contains(word) || desk.read("b/deltas.csv").contains(word)),
        "{text}"
    );
}

#[test]
fn a_bad_arm_exits_2_and_is_named() {
    let desk = Desk::new();
    for (arms, words) in [
        ("--arm elephants", "--arm elephants: unknown variant `elephants`\n  help: did you mean `elefants`?"),
        ("--arm elefants+clock.turnz=3", "--arm elefants+clock.turnz=3: --set clock.turnz"),
        ("--arm policy:germn=best", "did you mean `german`"),
        ("--arm policy:german", "policy:SIDE=NAME"),
        ("--arm missing.toml", "cannot read missing.toml"),
        ("--arm elefants+", "unknown variant"),
        ("--factorial --arm a --arm b --arm c --arm d --arm e --arm f --arm g", "over the limit of 6"),
    ] {
        let message = desk.exits(&format!("compare {MICKS} {arms}"), 2);
        assert!(message.contains(words), "{message}");
    }
    assert!(!desk.path("reports").exists());
}

#[test]
fn a_price_beside_its_variant_is_paid_only_with_it() {
    let desk = Desk::with_template("lightning-war");
    let price = "options.phosphorus = { buyer = 'blue', price = 3 }";
    desk.write("beside.toml", &format!("format = 1\ninclude = 's'\n{price}\n"));
    desk.write("inside.toml", &format!("format = 1\ninclude = 's'\nvariants.phosphorus.patch.{price}\n"));
    let [beside, inside] = ["beside", "inside"].map(|name| desk.json(&format!("compare {name}.toml -n 50")));
    assert_eq!(beside["base"]["fingerprint"], desk.json("run s -n 50")["fingerprint"]);
    assert!(
        beside["arms"][0]["price"] == inside["arms"][0]["price"]
            && beside["arms"][0]["price"]["printed"] == 3
    );
}
