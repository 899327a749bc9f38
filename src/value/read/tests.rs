use crate::value::{Locale, Mention, number_at, parse, read};

fn show(mention: &Mention) -> String {
    mention.alternative.as_ref().map_or(mention.to_string(), |other| format!("{mention} or {other}"))
}

/// Checks lines of `text => values`, where the values are as messages show them, between semicolons.
#[track_caller]
fn reads(tag: &str, table: &str) {
    let locale = Locale::parse(tag).unwrap_or_default();
    let wrong: Vec<String> = table
        .lines()
        .filter_map(|line| {
            let (text, wanted) = line.split_once(" =>")?;
            let found = read(text.trim(), &locale).iter().map(show).collect::<Vec<_>>().join("; ");
            (found != wanted.trim()).then(|| format!("{} => {found}", text.trim()))
        })
        .collect();
    assert!(wrong.is_empty(), "misread in {tag:?}:\n{}", wrong.join("\n"));
}

#[test]
fn digits_with_signs_and_separators() {
    reads(
        "",
        "4,315 pallets and 1,500 => 4,315 or 4.315; 1,500
        1,234,567.89 and 1.234.567,89 => 1,234,567.89; 1,234,567.89
        12,34,567 or 1'250'000 => 1,234,567; 1,250,000
        -7.5, +240 and −3 => -7.5; 240; -3
        hit .500 and 0,125 => 0.5; 0.125
        Widget 2 100 => 2; 100
        10 000 and 1 250,50 => 10,000; 1,250.5
        Widget,2,40.00,80.00 => 2; 40; 80
        [1,2] and 3,4,5 => 1; 2; 3; 4; 5
        ٣٫٥ १२ ４２ => 3.5; 12; 42
        1.5e-3 => 0.0015
        2½, 1 1/2 cups and 3/4 inch => 2.5; 1.5; 0.75 in
        **4,310 pallets**, 10^6 and 10³ => 4,310; 1,000,000; 1,000",
    );
    reads("en", "4,310 and 1.250 => 4,310; 1.25");
}

#[test]
fn number_words_scales_and_ordinals() {
    reads(
        "",
        "twenty-one of them => 21
        two hundred and five thousand => 205,000
        three million four hundred thousand and six => 3,400,006
        a hundred, a dozen, half a million => 100; 12; 500,000
        two and a half million => 2,500,000
        three point one four => 3.14
        3.2 million, 5k and 2bn => 3,200,000; 5,000; 2,000,000,000
        3.2m => 3,200,000 or 3.2 m
        3 million and two others => 3,000,000; 2
        three quarters of voters => 0.75
        through three quarters => 3
        the 21st, twenty-third and second => 21st; 23rd; 2nd
        a third time in the first half of play => 3rd; 1st
        no one saw one of the millions =>
        thirty (30) days in nineteen ninety-five => 30 days; 1995 or 1,995
        five six => 5; 6",
    );
}

#[test]
fn money_percentages_and_measures() {
    reads(
        "",
        "$3,450.00 and €1,250 => USD 3,450; EUR 1,250
        USD100, 120 € and 5 million euros => USD 100; EUR 120; EUR 5,000,000
        -$5, $-6 and C$2.5B => USD -5; USD -6; CAD 2,500,000,000
        $5 CAD and Rs. 500 => CAD 5; INR 500
        2 €40.00 => 2; EUR 40
        $5-$10 and 20,- € => USD 5 to USD 10; EUR 20
        $(1,250) and ($3) => USD -1,250; USD 3 or USD -3
        50 cents => USD 0.50
        20 pounds => GBP 20 or 20 lb
        30% or 4.5 per cent => 30%; 4.5%
        a 30-day trial of 5kg at 20°C => 30 days; 5 kg; 20 °C
        5 ft 10 in and 1h30m => 70 in; 90 minutes
        17 second-half points => 17; 2nd
        within a week, $20 a month => at most 1 week; USD 20
        TOP 10 => 10",
    );
}

#[test]
fn dates_keep_what_is_stated() {
    reads(
        "",
        "14 March 2026, March 14th, 2026 => 14 March 2026; 14 March 2026
        the 3rd of May and Sept. 5 => 3 May; 5 September
        3/4/25 => 4 March 2025 or 3 April 2025
        11/28/2025, 28.11.2025, 28-Nov-25 => 28 November 2025; 28 November 2025; 28 November 2025
        2025-01-02T19:30:00-05:00 => 2 January 2025 19:30 UTC-05:00
        2025-01-02T19:30:00.000Z => 2 January 2025 19:30 UTC
        2024-03 and Q3 2024 => March 2024; Q3 2024
        born in 1962 => 1962 or 1,962
        the 1990s, '80s and 19th century => the 1990s; the 80s; the 19th century
        14 Mar 24, FY2023 => 14 March 2024; 2023 or 2,023
        5th-7th May, Jan-Mar 2024 => 5 May to 7 May; January 2024 to March 2024
        44 BC => 44 BC
        You may march. May I ask June Carter? =>
        in May, by mid-October => May; October
        Thu, Jan 2 at 7:30 PM ET => Thursday; 2 January; 19:30
        The Sun sat on Monday => Monday
        in March 20% left => March; 20%",
    );
    reads("en-GB", "3/4/2025 => 3 April 2025");
    reads("en-US", "3/4/2025 => 4 March 2025");
}

#[test]
fn times_of_day() {
    reads(
        "",
        "7:30 => 07:30 or 19:30
        07:30, 19:30, 7pm, 12 a.m. and noon => 07:30; 19:30; 19:00; 00:00; 12:00
        9.15am GMT+2 => 09:15 UTC+02:00
        half past seven => 07:30 or 19:30
        8:0-15:30, 12:0-0:0 and Mon-Fri => 08:00 to 15:30; 12:00 to 00:00; Monday to Friday
        I am 7 =>  7",
    );
}

#[test]
fn ranges_pairs_and_bounds() {
    reads(
        "",
        "won 102-95 to go 30–18 => 102-95; 30-18
        5-of-9, 3 out of 4 and 2:1 => 5-9; 3-4; 2-1
        5–10 km and $5-10 million => 5 km to 10 km; USD 5,000,000 to USD 10,000,000
        between 1990 and 1995, 2019-20 => 1990 to 1995; 2019 to 2020
        between two hundred and three hundred => 200 to 300
        March 3–5, 2026 and 3-5 May => 3 March 2026 to 5 March 2026; 3 May to 5 May
        9-11am, 2-4 pm, Monday to Friday => 09:00 to 11:00; 14:00 to 16:00; Monday to Friday
        rose from 3 to 5 percent => 3%; 5%
        an hour and 20 minutes => 80 minutes
        more than 5, no more than $6, 18+ => more than 5; at most USD 6; at least 18
        before 1967 => before 1967 or 1,967
        > 5 people said => 5
        Celtics -7.5 (BOS-7.5) => -7.5; -7.5",
    );
}

#[test]
fn identifiers_and_phone_numbers_are_not_quantities() {
    reads(
        "",
        "order A17, v2.1.3, B-52s and 5G => a17; 2.1.3; b52s; 5g
        COVID-19, 4x4, 192.168.0.1 => covid19; 4x4; 192.168.0.1
        +44 (0)20 7946 0958 or (555) 010-4477 => +442079460958; 5550104477
        555-010-4477, 020 7946 0958 => 5550104477; 02079460958
        invoice 0042 => 0042 or 42
        a top-10 3-pointer, 2x => 10; 3; 2",
    );
}

#[test]
fn spans_cover_the_value_and_extents_its_bound() {
    let text = "É costs more than $3.2 million.";
    let mention = &read(text, &Locale::default())[0];
    assert_eq!((mention.span.of(text), mention.extent.of(text)), ("$3.2 million", "more than $3.2 million"));
}

#[test]
fn parsing_needs_the_whole_text() {
    let parses = |text| parse(text, &Locale::default()).is_some();
    assert!(parses(" about 5 km. ") && parses("2026-03-14"));
    assert!(!parses("5 widgets") && !parses("5 6") && !parses(""));
}

#[test]
fn a_bare_number_is_read_from_any_position() {
    let at = |text, start| number_at(text, start, &Locale::default()).map(|(number, end)| (number.to_f64(), end));
    assert_eq!([at("o224.5-110", 1), at("seven and a half points", 0)], [Some((224.5, 6)), Some((7.5, 16))]);
    assert_eq!([at("é5", 1), at("points", 0), at("5", 1)], [None; 3]);
}

#[test]
fn a_value_does_not_run_over_a_column_or_line() {
    let count = |text| read(text, &Locale::default()).len();
    assert_eq!([count("5\nMay 2020"), count("14 March   2026"), count("5\nmillion")], [2, 2, 1]);
}

#[test]
fn no_mix_of_pieces_panics_or_overlaps() {
    let pieces = "0|1|12|007|2024|99999999999999999999|-|–|+|.|,|:|/|'|(|)| | | |\n|$|%|m|e|T|Q|May|to|and|a|half|million|\
        hundred|one|third|am|s|between|over|万|年|点|分之|٣|و|é|\u{301}|½|ft|h|of|GMT|mille";
    let pieces: Vec<&str> = pieces.split('|').collect();
    let mut seed = 1_u64;
    for round in 0..30_000 {
        let mut pick = || {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            pieces[(seed >> 33) as usize % pieces.len()]
        };
        let text: String = (0..10).map(|_| pick()).collect();
        let mentions = read(&text, &Locale::parse(["", "zh", "ar", "fr", "de"][round % 5]).unwrap_or_default());
        assert!(mentions.windows(2).all(|two| two[0].extent.end <= two[1].extent.start), "{text:?}");
        for mention in &mentions {
            assert!(!mention.extent.of(&text).is_empty() && !show(mention).is_empty());
            assert!(crate::value::compare(mention, mention).supports(), "{text:?}");
            crate::value::best_match(mention, &mentions);
        }
    }
}

#[test]
fn european_languages() {
    reads(
        "de",
        "1.250,5 € und 3 Mio. Euro => EUR 1,250.50; EUR 3,000,000
        zweihundertdreiundfünfzig Gäste, ein Haus => 253
        am Montag, 3. März 2025 um 19.30 Uhr => Monday; 3 March 2025; 19:30
        anderthalb Milliarden, 3.4.2025 => 1,500,000,000; 3 April 2025",
    );
    reads(
        "fr",
        "quatre-vingt-dix-sept mille, le 1er mai à 19 h 30 => 97,000; 1 May; 19:30\n2,5 millions d’euros => EUR 2,500,000",
    );
    reads(
        "es",
        "dos mil quinientos millones => 2,500,000,000\nel 5 de mayo de 2021 => 5 May 2021\ntreinta y dos => 32",
    );
    reads("it", "duemilatrecento euro => EUR 2,300\nil 12 per cento => 12%");
    reads("pt", "cento e vinte reais, 2 bilhões => BRL 120; 2,000,000,000");
    reads("nl", "vierentwintig procent op 5 mei => 24%; 5 May");
    reads("pl", "dwadzieścia pięć tysięcy złotych => PLN 25,000\n5 maja 2020 r. mają => 5 May 2020");
    reads("cs", "dvě stě padesát, 1 200 Kč, 5. května => 250; CZK 1,200; 5 May");
    reads(
        "ru",
        "двадцать одну тысячу рублей => RUB 21,000\n9 мая 1945 года, 2,8 млрд. долларов => 9 May 1945; USD 2,800,000,000",
    );
    reads("uk", "п’ятдесят гривень у п'ятницю => UAH 50; Friday");
}

#[test]
fn asian_and_middle_eastern_languages() {
    reads(
        "zh",
        "三亿五千万美元，一百零五人 => USD 350,000,000; 105
        二〇二四年三月五日下午3点半 => 5 March 2024; 15:30
        百分之二十，三分之一，20多万，一起 => 20%; 0.333333333333; 200,000",
    );
    reads("ja", "2億5000万円、１２月３日（火）、5年間 => JPY 250,000,000; 3 December; Tuesday; 5 years");
    reads("ar", "ثلاثة وعشرون مليون دولار في ٥ أكتوبر => USD 23,000,000; 5 October\nلمدة يومين => 2 days");
    reads("fa", "دویست و پنجاه هزار یورو، ۱۲٫۵ درصد => EUR 250,000; 12.5%");
    reads("hi", "2 लाख 50 हज़ार रुपये, डेढ़ करोड़ => INR 250,000; 15,000,000");
}
