use mindtrack_chunk::{check_english, check_opening};

const GERMAN: &str = "Die Stadt will im nächsten Jahr eine neue Brücke bauen, weil die alte den \
                      Verkehr nicht mehr trägt. Der Rat hat das Geld dafür schon bewilligt.";

#[test]
fn other_languages_are_refused_by_name() {
    for (language, text) in [
        ("German", GERMAN),
        (
            "German",
            "Künstliche Intelligenz verändert die Arbeitswelt. Viele Unternehmen setzen neue Programme ein, um die Kosten zu senken.",
        ),
        (
            "French",
            "La ville veut construire un nouveau pont l'année prochaine, car l'ancien ne supporte plus la circulation.",
        ),
        (
            "Spanish",
            "La ciudad quiere construir un puente nuevo el año que viene, porque el viejo ya no soporta el tráfico.",
        ),
        (
            "Italian",
            "La città vuole costruire un nuovo ponte il prossimo anno, perché quello vecchio non regge più il traffico.",
        ),
        (
            "Dutch",
            "De stad wil volgend jaar een nieuwe brug bouwen, omdat de oude het verkeer niet meer kan dragen of verwerken.",
        ),
        (
            "Portuguese",
            "A cidade quer construir uma nova ponte no próximo ano, porque a antiga já não suporta um trânsito tão pesado.",
        ),
        (
            "Russian",
            "Город хочет построить новый мост в следующем году, потому что старый уже не выдерживает движения.",
        ),
        ("Thai", "เมืองนี้ต้องการสร้างสะพานใหม่ในปีหน้า เพราะสะพานเก่ารับการจราจรไม่ไหวแล้ว"),
        ("Mandarin", "这座城市计划明年修建一座新桥，因为旧桥已经无法承受现在的交通量。"),
    ] {
        let error = check_english(text).expect_err(language);
        assert_eq!(error.language, language);
        assert!(error.to_string().contains("mindtrack reads English"));
    }
    assert!(check_english(&GERMAN.repeat(5000)).is_err());
}

#[test]
fn whatever_is_english_or_in_doubt_passes() {
    for text in [
        "",
        "?!",
        "Batteries",
        "Guten Morgen",
        "Um, okay, um, so my idea is, um, a titanium case, um, plus rubber buttons, um, maybe a scroll wheel as well.",
        "Er, so, er, er, a plastic casing, er, maybe, er, some rubber buttons, er, plus a, er, er, docking station, er.",
        "Meet Jean de la Fontaine, Maria de los Santos, Ludwig von Mises, Oscar de la Renta at Café de la Paix tomorrow.",
        "Invite Ana dos Santos, Rio de Janeiro office, plus Ursula von der Leyen, Leonardo di Caprio, Charles de Gaulle.",
        "Call Владимир Константинович Иванов, Екатерина Александровна Смирнова, Сергей Петрович Кузнецов today.",
        "Order crème brûlée, soufflé, pâté, purée, canapés, éclairs, consommé, entrées, crêpes, café frappé.",
        "José García de la Peña, François Müller, Łukasz Żółć, Ludwig van der Rohe, Søren Ødegård, Đặng Thị Hoa",
        "Merkel said “wir schaffen das, und wir sind nicht allein”, and the phrase followed her for years.",
        "The sign read 这座城市计划明年修建一座新桥, which means that a new bridge is planned.",
        "quantum entanglement, decoherence, tomography, fidelity, ion traps, error correction, superposition",
        "de novo assembly; in vivo imaging; et cetera; lasso regression; principal component analysis; a priori",
        "∂ψ/∂t = αψ + βφ − γ∇²ψ; λ = σ²/μ; θ ∈ [0, π]; δ = ε·κ/ρ; ω = τ + η + ξ + ζ + χ; Δφ = Ωτ; Σα = Πβ",
        "Battery prices fell sharply last quarter. Suppliers blamed weak demand. Analysts expect more cuts soon.",
    ] {
        assert_eq!(check_english(text), Ok(()), "{text}");
    }
}

#[test]
fn a_foreign_opening_does_not_condemn_a_long_text() {
    let english = "The council voted for the bridge, and work on it starts in May. ";
    assert_eq!(check_english(&(GERMAN.repeat(4) + &english.repeat(200))), Ok(()));
}

#[test]
fn turns_that_pass_one_at_a_time_pass_together() {
    let turns = [vec!["Battery prices fell sharply."; 40], vec![GERMAN; 1000]].concat();
    assert!(check_english(&turns.join("\n")).is_err());
    assert_eq!(check_opening("", turns.into_iter()), Ok(()));
    assert!(check_opening("", [GERMAN; 2].into_iter()).is_err());
    assert!(check_opening("Hello.", [GERMAN].into_iter()).is_err());
}
