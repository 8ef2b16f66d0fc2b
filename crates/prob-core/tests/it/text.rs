use prob_core::text::find_named;

fn refusal(name: &str, known: &[&str]) -> String {
    find_named("game", name, known, |known| [**known]).unwrap_err().to_string()
}

#[test]
fn a_name_is_guessed_only_when_one_is_near() {
    let known = ["stardust", "fantasy"];
    assert_eq!(
        refusal("crystal", &known),
        "unknown game `crystal`. Choose from: stardust, fantasy"
    );
    assert_eq!(
        refusal("fantsy", &known),
        "unknown game `fantsy`; did you mean `fantasy`? Choose from: stardust, fantasy"
    );
}

#[test]
fn a_long_list_of_choices_is_cut_to_the_most_alike() {
    let known: Vec<&str> = "a b c d e f g h i j k l m n zoo".split(' ').collect();
    assert_eq!(
        refusal("zzz", &known),
        "unknown game `zzz`. Choose from: a, b, c, d, e, f, g, h, i, j, k, zoo and 3 more"
    );
}
