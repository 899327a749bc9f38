use super::*;

/// Each record as `context> label=value; ...`, with `!` before a cell that asserts nothing.
fn records(text: &str) -> Vec<String> {
    let cell = |cell: &Cell| format!("{}{}={}", if cell.is_asserted() { "" } else { "!" }, cell.label, cell.text);
    let record = |record: &Record| {
        let context = if record.context.is_empty() { String::new() } else { format!("{}> ", record.context) };
        context + &record.cells.iter().map(cell).collect::<Vec<_>>().join("; ")
    };
    read(text).records.iter().map(record).collect()
}

fn wording(text: &str) -> String {
    read(text).records.iter().map(Record::wording).collect::<Vec<_>>().join(" ")
}

const ROWS: [&str; 2] = ["Item=Hex bolt; Qty=2; Unit price=4.00", "Item=Nut; Qty=15; Unit price=0.30"];
const TABLES: [&str; 8] = [
    "| Item | Qty | Unit price |\n|---|--:|--:|\n| Hex bolt | 2 | 4.00 |\n| **Nut** | 15 | 0.30 |",
    "Item | Qty | Unit price\n--- | --- | ---\nHex bolt | 2 | 4.00\nNut | 15 | 0.30",
    "\u{FEFF}Item,Qty,Unit price\r\n\"Hex bolt\",2,4.00\r\nNut,15,0.30\r\n",
    "Item;Qty;Unit price\nHex bolt;2;4.00\nNut;15;0.30",
    "Item\tQty\tUnit price\nHex bolt\t2\t4.00\nNut\t15\t0.30",
    "Item       Qty   Unit price\n---------------------------\nHex bolt     2         4.00\nNut         15         0.30",
    "Item Qty Unit price\nHex bolt 2 4.00\nNut 15 0.30",
    "<table>\n<tr><th>Item<th>Qty<th>Unit price\n<tr><td>Hex&nbsp;bolt</td><td>2</td><td><b>4.00</b></td></tr>\n\
     <tr><td>Nut</td><td>15</td><td>0.30</td></tr></table>",
];

#[test]
fn every_way_of_drawing_a_table_reads_alike() {
    for table in TABLES {
        assert_eq!(records(table), ROWS, "{table}");
        assert_eq!(read(table).records[1].cells[2].span.of(table), "0.30");
    }
}

#[test]
fn totals_under_a_table_are_fields() {
    let barred = "| Item | Qty | Total |\n|---|---|---|\n| Nut | 2 | 8 |\n| | Subtotal | 8 |";
    assert_eq!(records(barred), ["Item=Nut; Qty=2; Total=8", "Subtotal=8"]);
    let spaced = "Item   Qty   Total\nNut      2       8\n   VAT (20%)   1.60\nAmount due 9.60";
    assert_eq!(records(spaced), ["Item=Nut; Qty=2; Total=8", "VAT (20%)=1.60", "Amount due=9.60"]);
}

#[test]
fn an_empty_cell_does_not_shift_its_row() {
    let text = "Test      Result   Flag   Units\nSodium    140             mmol/L\nUrea      9.1      H      mmol/L";
    assert_eq!(records(text), ["Test=Sodium; Result=140; Units=mmol/L", "Test=Urea; Result=9.1; Flag=H; Units=mmol/L"]);
}

#[test]
fn a_table_of_two_columns_may_list_fields() {
    assert_eq!(records("| Field | Value |\n|-|-|\n| Colour | Red |"), ["Colour=Red"]);
    assert_eq!(records("| Invoice no | 88 |\n|-|-|\n| Status | Open |"), ["Invoice no=88", "Status=Open"]);
    assert_eq!(records("Name      Ada Rook\nGrade     Senior"), ["Name=Ada Rook", "Grade=Senior"]);
}

#[test]
fn labels_take_values_on_their_line_or_the_next() {
    assert_eq!(records("**Total:** $5\nDue date\n14 March 2026"), ["Total=$5", "Due date=14 March 2026"]);
    assert_eq!(records("Invoice #88\nTotal ........ 5.00\nTime: 14:22"), ["Invoice #=88", "Total=5.00", "Time=14:22"]);
    assert_eq!(records("Fax: ____\nDo you smoke? No"), ["!Fax=", "Do you smoke?=No"]);
}

#[test]
fn several_fields_share_a_line() {
    let expected = ["Name=Ada Rook", "Date of birth=1/2/90", "Sex=F"];
    for gap in ["    ", "\t", " | ", ", ", " "] {
        assert_eq!(records(&["Name: Ada Rook", "Date of birth: 1/2/90", "Sex: F"].join(gap)), expected, "{gap:?}");
    }
}

#[test]
fn blocks_side_by_side_keep_their_own_lines() {
    let text = "Bill to:          Ship to:\nFenwick Ltd       Orla Docks\n1 Quay St         4 Dock Rd\nPhone: 0123       Phone: 0456";
    let expected = [
        "Bill to=Fenwick Ltd; Bill to=1 Quay St",
        "Ship to=Orla Docks; Ship to=4 Dock Rd",
        "Bill to> Phone=0123",
        "Ship to> Phone=0456",
    ];
    assert_eq!(records(text), expected);
}

#[test]
fn particulars_belong_to_the_party_above_and_totals_do_not() {
    let text = "Landlord: Ada Rook\nPhone: 1\nTenant: Tom Vale\nPhone: 2\nTotal: 3";
    assert_eq!(
        records(text),
        ["Landlord=Ada Rook", "Landlord> Phone=1", "Tenant=Tom Vale", "Tenant> Phone=2", "Total=3"]
    );
    assert_eq!(
        records("engine:\n  power: 90\n  fuel: diesel\ndoors: 5"),
        ["engine> power=90", "engine> fuel=diesel", "doors=5"]
    );
}

#[test]
fn prose_is_not_structure() {
    for text in [
        "She had one rule: never lend money.",
        "The causes were as follows: drought, war and debt.",
        "Myth: vaccines cause autism",
        "Q: refunds within 30 days",
        "See https://example.com at 10:30, or the ratio 3:1.",
        "He was born in Leeds, England\nand died in Cork, Ireland",
        "The first sentence ends right here.  The second one starts after two spaces.\nThe third one ends right here.  So there.",
        "The committee met on Tuesday and, after a long debate about the\nbudget: nothing",
        "[1] Smith, 2019. Use list[x] if a < b and c > d.",
        "The office con-\nfirmed  **4,310** pallets.",
        "Date palms grow in 12 countries",
    ] {
        assert_eq!(records(text), [""; 0], "{text}");
    }
    for text in ["Star Trek: Voyager", "Summary: The firm was sold in 2019. It closed a year later."] {
        assert!(read(text).layout.is_empty(), "{text}");
    }
}

#[test]
fn tick_boxes_say_which_options_hold() {
    assert_eq!(records("Cover: ☐ Basic ☑ Full"), ["!Cover=Basic; Cover=Full"]);
    assert_eq!(records("Smoker? Yes [ ] No [x]"), ["!Smoker?=Yes; Smoker?=No"]);
    assert_eq!(records("Extras:\n- [x] Parking\n- [ ] Breakfast"), ["Extras=Parking; !Extras=Breakfast"]);
    assert_eq!(wording("Cover: ☐ Basic ☑ Full"), "The Cover is not Basic. The Cover is Full.");
}

#[test]
fn struck_out_words_are_no_part_of_a_value() {
    for text in ["Price: ~~$50~~ $40", "<p>Price: <del>$50</del> $40</p>", "Price: $\u{336}5\u{336}0\u{336} $40"] {
        assert_eq!(records(text), ["Price=$40"]);
        let (structure, at) = (read(text), |digit| Span::new(0, 1).shift(text.find(digit).unwrap()));
        assert!(structure.is_struck(at('5')) && !structure.is_struck(at('4')));
    }
}

#[test]
fn a_contract_defines_its_terms() {
    let text = "This Lease is made on 1 May 2025 (the \"Start Date\") between Acme Ltd, a company of Leeds (“Landlord”), and \
                Ada Rook (hereinafter the \"Tenant\"). \"Rent\" means £900 a month.";
    let expected = [
        "Start Date=1 May 2025",
        "Landlord=Acme Ltd; Landlord=a company of Leeds",
        "Tenant=Ada Rook",
        "Rent=£900 a month",
    ];
    assert_eq!(records(text), expected);
}

#[test]
fn json_objects_are_records_and_null_is_not_false() {
    let text =
        r#"{"name": "Caf\u00e9 Rosa", "attributes": {"OutdoorSeating": false, "WiFi": null}, "tags": ["tea", "cake"]}"#;
    assert_eq!(
        wording(text),
        "The name is Café Rosa. The tags of Café Rosa is tea, cake. Café Rosa has no outdoor seating."
    );
    assert_eq!(read(text).records[0].cells[1].span.of(text), "tea");
    assert_eq!(records("Result: [{'id': 7, 'paid': True}]\nDone."), ["id=7; paid=true"]);
}

#[test]
fn headings_nest() {
    let text = "# Plans\n## Basic\nNo support.\n## Pro\nPhone support.\n\nWORK EXPERIENCE\nNone.";
    let structure = read(text);
    let over = |words| {
        structure.headings_at(text.find(words).unwrap()).map(|heading| heading.text.as_str()).collect::<Vec<_>>()
    };
    assert_eq!(over("Phone"), ["Pro", "Plans"]);
    assert_eq!(over("None")[0], "WORK EXPERIENCE");
    assert!(!structure.headings[1].section.of(text).contains("Phone"));
}

#[test]
fn a_row_is_worded_with_its_headers() {
    let expected = "The Item is Hex bolt. The Qty of Hex bolt is 2. The Unit price of Hex bolt is 4.00.";
    assert_eq!(read(TABLES[0]).records[0].wording(), expected);
}

#[test]
fn any_jumble_of_marks_gives_spans_that_slice() {
    const PIECES: &str = "\n¦\n¦\n¦\r\n¦ ¦ ¦   ¦\t¦:¦: ¦：¦,¦|¦---¦\"¦“¦(¦)¦{¦}¦[¦]¦[x]¦☐¦~~¦\u{336}¦**¦# ¦\
        é¦東¦🙂¦Total¦Bill to¦Item¦Qty¦12¦<table>¦</table>¦<tr>¦<td rowspan=2>¦</p>¦&euro;¦\\¦(\"Term\")¦ means ¦. ¦....¦?";
    let pieces: Vec<&str> = PIECES.split('¦').collect();
    let mut seed = 1_u64;
    let mut pick = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        pieces[(seed >> 33) as usize % pieces.len()]
    };
    for round in 0..4000 {
        let text: String = (0..round % 40).map(|_| pick()).collect();
        let structure = read(&text);
        let of_records =
            structure.records.iter().flat_map(|record| record.cells.iter().map(|cell| cell.span).chain([record.span]));
        let of_headings = structure.headings.iter().flat_map(|heading| [heading.span, heading.section]);
        for span in of_records.chain(of_headings).chain(structure.layout).chain(structure.struck) {
            assert!(text.get(span.start..span.end).is_some(), "{text:?}");
        }
    }
}

#[test]
fn no_break_spaces_lay_a_text_out_as_plain_ones_do() {
    for table in TABLES.iter().filter(|table| !table.contains(['<', '\t']) && !table.starts_with("Item Qty")) {
        assert_eq!(records(&table.replace(' ', "\u{A0}")).len(), ROWS.len(), "{table}");
    }
    let text = "Bill\u{A0}to:\u{A0}\u{A0} \u{A0}Ship to:\nZoë Rook\u{A0} \u{A0}\u{A0}Orla\u{A0}Docks\n\nWeight: 1\u{A0}200\u{A0}kg";
    assert_eq!(records(text), ["Bill to=Zoë Rook", "Ship to=Orla Docks", "Weight=1\u{A0}200\u{A0}kg"]);
    assert_eq!(read(text).records[1].cells[0].span.of(text), "Orla\u{A0}Docks");
}
