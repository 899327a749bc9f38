use super::check;
use crate::jobs::translation::failure::{FailureCode, Findings};
use crate::jobs::translation::pair::{Pair, Side};

fn side(text: &str) -> Side<'_> {
    let (tag, text) = text.trim().split_once(' ').unwrap();
    Side { text, tag }
}

/// Checks `tag source | tag translation`.
fn findings(line: &str) -> Findings {
    let (source, target) = line.split_once(" | ").unwrap();
    let mut findings = Findings::default();
    check(Pair { source: side(source), target: side(target) }, &mut findings);
    findings
}

/// Every line must fail with `code` alone, or pass if there is none.
#[track_caller]
fn all(code: Option<FailureCode>, table: &str) {
    let wrong = table.lines().filter_map(|line| {
        let found = findings(line).found;
        let is_right = found.is_empty() == code.is_none() && found.iter().all(|finding| Some(finding.code) == code);
        (!is_right)
            .then(|| format!("{} {:?}", line.trim(), found.iter().map(|finding| &finding.message).collect::<Vec<_>>()))
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "wanted {code:?}:\n{}", wrong.join("\n"));
}

#[test]
fn values_in_another_form_pass() {
    all(
        None,
        "en It weighs 1,204.5 kg. | fr Il pèse 1 204,5 kg.
        en They lost $2.5 billion. | de Sie verloren 2,5 Milliarden Dollar.
        en They lost $2.5 billion. | es Perdieron 2500 millones de dólares.
        en It has 1.2 million users. | hi इसके 12 लाख उपयोगकर्ता हैं।
        en It has 340,000 users. | ja ユーザーは34万人です。
        en We sold 45 chairs. | fa ما چهل و پنج صندلی فروختیم.
        en We sold 23 chairs. | ar بعنا ٢٣ كرسيًا.
        en Both doors open. | nl De 2 deuren gaan open.
        en Walk 10 miles. | it Cammina per 16 km.
        en Put 5 mg in 5 ml. | de In 5 ml kommen 5 mg.
        en Take 2 tablets every 4 hours. | de Alle 4 Stunden 2 Tabletten nehmen.
        en It weighs 5 kg. | ja 重さは5キロです。
        en It does 60 km/h. | tr Saatte 60 km yapar.
        en It takes two weeks. | cs Trvá to 14 dní.
        en It is 80 km (50 miles) away. | pt Fica a 80 km.
        en-US Pay by 3/4/2027. | de Zahlen Sie bis zum 4. März 2027.
        en We open at 7:30 pm on Friday. | fr Nous ouvrons vendredi à 19 h 30.
        en We open at 3 pm on 9 June. | zh 我们6月9日下午3点开门。
        en Thursday's match was off. | pl Czwartkowy mecz odwołano.
        en It dates from the 17th century. | ru Он относится к XVII веку.
        en She was born in the 1980s. | es Nació en los años 80.
        en Lunch is at 12:30. | de Das Essen ist um halb eins.
        en It ends on 30 November. | de Es endet am 30.11.
        en Call 555-010-4477. | fr Appelez le 555 010 4477.
        en Take 15% off. | zh 享85折优惠。
        en It dates from the 1970s. | zh 它建于20世纪70年代。
        en It closed in 2008. | ja 平成20年に閉店した。
        en It has 4.5 million users since 5 March. | ko 3월 5일부터 사용자가 450만 명입니다.
        en Half of the 80 seats are free. | it Il 50% degli 80 posti è libero.
        en Sales fell 30%. | zh 销量下降了三成。",
    );
}

#[test]
fn changed_dropped_and_added_numbers_fail() {
    all(
        Some(FailureCode::HardNumberChanged),
        "en They lost 2.5 billion. | de Sie verloren 2,5 Billionen.
        en Take 1.500 g. | de Nehmen Sie 1.500 g.
        en Take 5 mg daily. | fr Prenez 5 g par jour.
        en Take 5 mg daily. | fr Prenez 5 ml par jour.
        en Save 20%. | de Sparen Sie 20 €.
        en Take 2 tablets every 4 hours. | de Nehmen Sie 4 Tabletten alle 2 Stunden.
        en Install version 2.10. | de Installieren Sie Version 2.1.
        en Install v2.10. | fr Installez v2.1.
        en It carries 5 kg. | de Es trägt 5 km.
        en Walk 10 miles. | it Cammina per 10 km.
        en It is -4 outside. | nl Het is 4 buiten.
        en We need seven chairs. | uk Нам потрібно вісім стільців.
        en It has 1.2 million users. | hi इसके 1.2 लाख उपयोगकर्ता हैं।
        en Order A17 has left. | es El pedido A71 ha salido.
        en Wait 45 minutes. | pt Aguarde alguns minutos.
        en Wait a little. | pt Aguarde 45 minutos.
        en Add 5 red and 5 blue. | fr Ajoutez 5 rouges et 6 bleus.
        en It has 120 rooms. | tr 210 odası var.",
    );
}

#[test]
fn a_floor_that_becomes_a_ceiling_is_doubted() {
    all(Some(FailureCode::SoftContradiction), "en Bring at least 5 people. | de Bringen Sie höchstens 5 Personen mit.");
    all(None, "en It must not be more than 5 kg. | de Es darf höchstens 5 kg wiegen.");
}

#[test]
fn a_changed_rate_sign_or_capital_fails() {
    all(Some(FailureCode::HardEntityMissing), "en Her blood type is AB+. | es Su grupo sanguíneo es AB-.");
    all(
        Some(FailureCode::HardNumberChanged),
        "en It costs €9 per month. | de Es kostet 9 € pro Jahr.
        en It costs €9/month. | ru Это стоит 9 € в год.
        en Give 5 mg/kg. | fr Donnez 5 mg.
        en It draws 5 mW. | de Es zieht 5 MW.",
    );
    all(
        None,
        "en It costs €9 per month. | de Es kostet 9 € im Monat.
        en It costs €9/month. | de Es kostet monatlich 9 €.
        en It cost €9 a month last year. | de Pro Monat kostete es 9 € im Jahr davor.
        en Give 5 mg/kg. | de Geben Sie pro Kilogramm 5 mg.
        en It costs €9/month. | de Es kostet monatlich 9 € für ein Jahr.
        en It costs €9 a night this month. | fr Ce mois-ci, il coûte 9 € par jour.
        en It costs €9 a week, from Monday. | ja 月曜日から週9ユーロです。
        en It costs €2/kg. | fr Il coûte 2 € le kilo.
        en It costs €2/l. | es Cuesta 2 € el litro.
        en It costs €2/kg. | it Costa 2 € al chilo.
        en It costs €2/kg. | de Der Kilopreis ist 2 €.
        en It costs €20/m². | de Der Quadratmeterpreis ist 20 €.
        en Give 5 mg/kg. | zh 每公斤给药5毫克。
        en Give 5 mg/kg. | ru Дайте 5 мг/кг.
        en Her blood type is AB+. | de Ihre Blutgruppe ist AB positiv.
        en It holds 5 MB. | fr Il contient 5 Mo.
        en Version 2.10 costs €2.10. | de Version 2.10 kostet 2,1 €.",
    );
}

#[test]
fn changed_dates_and_times_fail() {
    all(
        Some(FailureCode::HardDateChanged),
        "en Pay by 4 March. | cs Zaplaťte do 4. dubna.
        en-US Pay by 3/4/2027. | fr Payez avant le 3/4/2027.
        en We open on Friday. | ja 土曜日に開店します。
        en We open at 7:30 pm. | de Wir öffnen um 18:30 Uhr.
        en We open at 7 pm. | zh 我们上午7点开门。
        fr Elle est née en 1984. | ru Она родилась в 1948 году.",
    );
}

#[test]
fn changed_and_dropped_currencies_fail() {
    all(
        Some(FailureCode::HardCurrencyChanged),
        "en It costs $40. | de Es kostet 40 €.
        en It costs £3m. | ru Это стоит 3 млн долларов.
        en It costs €40. | zh 售价40美元。
        en It costs US$40. | fr Cela coûte 40 dollars canadiens.
        en It costs $40. | es Cuesta 40.
        en Pay in euros. | it Paga in dollari.",
    );
}

#[test]
fn inflected_transliterated_and_translated_names_pass() {
    all(
        None,
        "en We met Helena Novak in Munich. | pl Spotkaliśmy się z Heleną Novak w Monachium.
        en We wrote to Gregory Whitfield. | ru Мы написали Грегори Уитфилду.
        en We wrote to Gregory Whitfield. | ar كتبنا لغريغوري ويتفيلد.
        en We wrote to Gregory Whitfield. | hi हमने ग्रेगरी व्हिटफील्ड को लिखा।
        en Oliver Stanton flew to Germany. | ja オリバー・スタントンはドイツへ飛んだ。
        en The Supreme Court of Sweden agreed. | fr La Cour suprême suédoise a accepté.
        en Ask Helena Novak, not Ingrid Solberg. | de Fragen Sie Novak, nicht Solberg.
        en Open Google Calendar. | fr Ouvrez Google Agenda.
        en Aaargh! Come here, Tobias! | fr Viens ici !
        en Yeah, I've seen the Inbox. | es Sí, he visto la bandeja de entrada.
        de Die Bundesregierung lobte Österreich. | fr Le gouvernement fédéral a salué l'Autriche.",
    );
}

#[test]
fn replaced_and_dropped_names_fail() {
    all(
        Some(FailureCode::HardEntityMissing),
        "en We met Helena Novak. | de Wir trafen Helena Brandt.
        en Send it to Ingrid Solberg. | fr Envoyez-le.
        en Ingrid signed it. | es Carmen lo firmó.
        en We wrote to Whitfield. | ru Мы написали Петрову.
        en We ship to Austria. | zh 我们发货到澳大利亚。
        de Wir liefern nach Schweden. | en We deliver to Switzerland.
        de Gestern sprach Jonas Falkenrath. | it Ieri ha parlato Jonas Bellini.",
    );
}

#[test]
fn what_cannot_be_told_is_noted_instead() {
    for line in ["en Mr Takahashi agreed. | ja 高橋氏は同意した。", "en It has 12 rooms. | tr On iki odası var."]
    {
        let findings = findings(line);
        assert!(findings.found.is_empty() && !findings.limited.is_empty(), "{line}");
    }
}

#[test]
fn a_failure_points_at_both_texts() {
    let found = findings("en It costs $40. | de Es kostet 45 $.").found;
    assert_eq!(found[0].message, "\"$40\" became \"45 $\"");
    assert_eq!((found[0].source.unwrap().start, found[0].target.unwrap().start), (9, 10));
}
